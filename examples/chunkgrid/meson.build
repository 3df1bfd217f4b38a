rules = files('blocks.c', 'bot.c', 'grid.c', 'moves.c', 'rules.c')
front = files('draw.c', 'draw_figures.c', 'draw_world.c', 'game.c', 'main.c')
