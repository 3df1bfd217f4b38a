/* Chunkgrid as the player sees it: keys, sounds and the undo key. */
#include "game.h"

#include "draw.h"

#include <stdlib.h>

static const game_binding bindings[] = {
    {"up", "↑", "Up,W", "dpup", 0, true, "Move up"},
    {"right", "→", "Right,D", "dpright", 0, true, "Move right"},
    {"down", "↓", "Down,S", "dpdown", 0, true, "Move down"},
    {"left", "←", "Left,A", "dpleft", 0, true, "Move left"},
    {"start", "Go", "Space,Return", "a", 0, true, "Start"},
    {"gait[0]", "1", "1", "x", 0, true, "Gait: Step"},
    {"gait[1]", "2", "2", "y", 0, true, "Gait: Slant"},
    {"gait[2]", "3", "3", "-righty", 0, true, "Gait: Vault"},
    {"gait[3]", "4", "4", "-rightx", 0, true, "Gait: Left hook"},
    {"gait[4]", "5", "5", "+rightx", 0, true, "Gait: Right hook"},
    {"undo", "Z", "Z", "b", 0, true, "Undo a move"},
};

static const sound sounds[NOISE_COUNT] = {
    [NOISE_HOP] = {WAVE_TRIANGLE, 260, 520, 0.09f, 0.4f, NULL},
    [NOISE_LAST_HOP] = {WAVE_SQUARE, 0, 0, 0.3f, 0.2f, "E5 . E5 ."},
    [NOISE_BUMP] = {WAVE_SQUARE, 120, 90, 0.08f, 0.2f, NULL},
    [NOISE_BATTERY] = {WAVE_SINE, 0, 0, 0.22f, 0.45f, "C5 G5 C6 E6"},
    [NOISE_STOMP] = {WAVE_NOISE, 700, 70, 0.22f, 0.55f, NULL},
    [NOISE_GAIT] = {WAVE_SINE, 700, 900, 0.04f, 0.2f, NULL},
    [NOISE_UNLOCK] = {WAVE_SQUARE, 0, 0, 0.7f, 0.22f, "F5 A5 C6 F6 - C6 F6 -"},
    [NOISE_CROWN] = {WAVE_SQUARE, 0, 0, 1.8f, 0.25f, "C5 C5 C5 F5 - A5 - G5 A5 C6 - F6 - - -"},
    [NOISE_FLAT] = {WAVE_SAW, 420, 40, 0.9f, 0.3f, NULL},
    [NOISE_CAUGHT] = {WAVE_SQUARE, 0, 0, 0.9f, 0.25f, ". C4 B3 Bb3 A3 - -"},
    [NOISE_START] = {WAVE_TRIANGLE, 0, 0, 0.3f, 0.4f, "F4 A4 C5 F5"},
};

static tas_status create(const game_setup *setup, tas_state *state, void **self) {
    chunkgrid *made = *self = calloc(1, sizeof(chunkgrid));
    tas_status status = made ? chunkgrid_begin(made, setup->seed) : tas_fail("out of memory");
    return status == TAS_OK ? chunkgrid_add_blocks(made, state) : status;
}

static void destroy(void *self) {
    grid_free(&((chunkgrid *)self)->world);
    free(self);
}

static game_result result(const void *self) {
    const trek *now = &((const chunkgrid *)self)->trek;
    if (now->score >= CROWN_POINTS) {
        return GAME_WON;
    }
    return now->phase == TREK_FLAT || now->phase == TREK_CAUGHT ? GAME_LOST : GAME_PLAYING;
}

static tas_status bot(void *self, tas_timeline *timeline, void *input, game_turn *turn) {
    (void)timeline, (void)turn;
    *(chunkgrid_input *)input = chunkgrid_bot(self);
    return TAS_OK;
}

/* The key's frame is not recorded, so the movie holds only the turns that were kept. An undo that
 * was painted into the movie is passed over, or playing it back would never end. */
static tas_status direct(void *self, tas_timeline *timeline, void *input, game_turn *turn) {
    chunkgrid_input stored;
    tas_status status = tas_timeline_get_input(timeline, tas_timeline_frame(timeline), &stored);
    if (status != TAS_OK || !((const chunkgrid_input *)input)->undo || stored.undo) {
        return status;
    }
    *turn = TURN_TAKEN;
    return chunkgrid_undo(self, timeline);
}

const game chunkgrid_game = {
    .name = CHUNKGRID_NAME,
    .title = "Chunkgrid",
    .version = CHUNKGRID_VERSION,
    .size = {800, 600},
    .input_size = sizeof(chunkgrid_input),
    .input_fields = chunkgrid_input_fields,
    .input_field_count = TAS_COUNT(chunkgrid_input_fields),
    .bindings = bindings,
    .binding_count = TAS_COUNT(bindings),
    .pointer = {"x", "y", "click"},
    .sounds = sounds,
    .sound_count = TAS_COUNT(sounds),
    .tune = {4.5f,
             "A4 . C5 . F5 - E5 C5 D5 . Bb4 . D5 - . . G4 . Bb4 . E5 - D5 Bb4 C5 . A4 . F4 - . . "
             "A4 . C5 . F5 - G5 A5 Bb5 . F5 . D5 - . . C5 E5 G5 . Bb4 - E5 . F5 - - . . . . .",
             "F2 . C3 . F2 . C3 . Bb2 . F3 . Bb2 . F3 . C3 . G3 . C3 . G2 . F2 . C3 . F2 G2 A2 ."},
    .create = create,
    .destroy = destroy,
    .step = chunkgrid_step,
    .result = result,
    .draw = chunkgrid_draw,
    .bot = bot,
    .director = {.tick = direct},
};
