/* Floodfill's look: solar roofs at night. Everything is drawn from the state. */
#ifndef FLOODFILL_DRAW_H
#define FLOODFILL_DRAW_H

#include "player/game.h"
#include "rules.h"

#define CELL_SIZE 34.0f
#define SUNLIGHT 0xFFC94AFFU
#define NIGHT 0x0B1030FFU
#define PAPER 0xFFF8E8FFU

void floodfill_draw(const void *self, canvas *canvas, const game_view *view);
/* With the board's corner at the origin. */
void floodfill_draw_board(canvas *canvas, const shift *now);

/* Figures are about a cell wide. `look` is where their eyes point, and `beat` is in radians. */
void floodfill_draw_player(canvas *canvas, int index, vec2 at, vec2 look, float beat, bool dazed);
void floodfill_draw_enemy(canvas *canvas, enemy_kind kind, vec2 at, vec2 look, float beat);
color floodfill_player_color(int index);

/* From 0 to 1 over `ticks`, fast at first. */
static inline float ease_out(uint32_t age, float ticks) {
    float left = (float)age < ticks ? 1 - (float)age / ticks : 0;
    return 1 - left * left * left;
}

/* An angle that turns once in `ticks`, and stays precise however long the game runs. */
static inline float cycle(uint32_t clock, uint32_t ticks) {
    return (float)(clock % ticks) / (float)ticks * 6.2831853f;
}

#endif
