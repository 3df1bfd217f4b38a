embed = generator(
  find_program('embed_script.py'),
  output: '@BASENAME@_script.c',
  arguments: ['@INPUT@', '@OUTPUT@'],
)

rules = [
  files('moths.c', 'script.c', 'vm.c', 'world.c'),
  embed.process('bot.lua', 'rules.lua', 'sandbox.lua'),
]
front = [files('draw.c', 'main.c'), embed.process('draw.lua')]
game_deps = [lua_dep]
