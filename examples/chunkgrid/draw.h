/* Chunkgrid's look: stepping stones on a bright sea. Everything is drawn from the state. */
#ifndef CHUNKGRID_DRAW_H
#define CHUNKGRID_DRAW_H

#include "player/game.h"
#include "rules.h"

#define INK 0x23304AFFU
#define CREAM 0xFFFBF0FFU
#define DANGER 0xE8384FFFU
#define GOLD 0xFFC531FFU
#define CHARGE 0x4ED964FFU

void chunkgrid_draw(const void *self, canvas *canvas, const game_view *view);
void chunkgrid_draw_world(canvas *canvas, const chunkgrid *self, const game_view *view);
/* The ground's colour, which changes as the enemies get harder. */
color chunkgrid_land_color(spot place);

/* Figures stand on `feet`, and are stretched by `pose`. */
void chunkgrid_draw_stomper(canvas *canvas, vec2 feet, vec2 pose, const trek *now);
void chunkgrid_draw_thing(canvas *canvas, thing kind, vec2 feet, vec2 pose, bool awake);
color chunkgrid_thing_color(thing kind);
/* The three poses of a bounce, in turn: rest, squash and pop. */
vec2 chunkgrid_bounce(uint32_t beat);

/* From 0 to 1, as `age` goes from `first` over `ticks`. */
static inline float progress(uint32_t age, uint32_t first, uint32_t ticks) {
    return age <= first ? 0 : age - first >= ticks ? 1 : (float)(age - first) / (float)ticks;
}

static inline float eased(float share) {
    return 1 - (1 - share) * (1 - share) * (1 - share);
}

#endif
