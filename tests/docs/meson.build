test('code-blocks', find_program('code_blocks.py'))
