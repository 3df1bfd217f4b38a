rules = files('bot.c', 'car.c', 'game.c', 'grid.c', 'rules.c', 'traffic.c')
front = files('draw.c', 'draw_cars.c', 'draw_town.c', 'main.c')
