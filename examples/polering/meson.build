rules = files('bot.c', 'game.c', 'ring.c', 'rules.c', 'surfer.c')
polering_drawing = files('draw.c', 'draw_scenery.c', 'draw_train.c')
front = polering_drawing + files('main.c')
