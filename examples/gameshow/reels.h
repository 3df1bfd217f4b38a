/* The slot machine that slots and megaslots share. */
#ifndef GAMESHOW_REELS_H
#define GAMESHOW_REELS_H

#include "scene.h"

/* In the order of the strip. */
typedef enum reel_symbol {
    SYMBOL_STAR,
    SYMBOL_CHERRIES,
    SYMBOL_BELL,
    SYMBOL_GEM,
    SYMBOL_SOCK,
    SYMBOL_COUNT
} reel_symbol;

enum {
    MOST_REELS = 13,
    SYMBOL_PITCH = 60, /* from one symbol to the next, along the strip */
    STRIP_LENGTH = SYMBOL_COUNT * SYMBOL_PITCH,
    REELS_VERDICT_FRAMES = 24 /* from the last stop */
};

typedef struct reel_state {
    int32_t position;   /* the place on the strip that is on the pay line */
    int32_t stopped_at; /* by the show's clock */
    bool all_socks;
} reel_state;

typedef struct slot_machine {
    reel_state reels[MOST_REELS];
    uint8_t count, stopped;
    uint8_t speed; /* a frame */
} slot_machine;

enum {
    SLOT_MACHINE_FIELD_COUNT = 4
};

extern const tas_field slot_machine_fields[SLOT_MACHINE_FIELD_COUNT];
bool slot_machine_is_sound(const void *self);

/* Each symbol is the one nearest to the pay line for `frames_per_symbol`: 3 or 5. */
void reels_start(slot_machine *machine, uint8_t count, uint8_t frames_per_symbol, show_state *show);
/* Returns true on the one frame on which the verdict is due. */
bool reels_step(slot_machine *machine, const show_input *input, show_state *show);
/* How many reels, from the first on, show the same symbol. */
int reels_matching(const slot_machine *machine);

/* What is printed in a cell of the strip. Cells count on past its end. */
reel_symbol reel_symbol_in(const reel_state *reel, int32_t cell);
/* The cell nearest to the pay line. It follows from the position alone, so that what is judged is
 * what is drawn, after a load too. */
int32_t reel_cell(const reel_state *reel);
reel_symbol reel_showing(const reel_state *reel);

#endif
