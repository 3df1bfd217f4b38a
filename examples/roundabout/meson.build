rules = files('bot.c', 'car.c', 'game.c', 'grid.c', 'rules.c', 'traffic.c')
roundabout_drawing = files('draw.c', 'draw_cars.c', 'draw_town.c')
front = roundabout_drawing + files('main.c')
