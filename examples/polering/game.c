/* The controls and sounds, as the player wants them. */
#include "rules.h"

#include <stdlib.h>

static const tas_field input_fields[] = {
    TAS_FIELD(polering_input, jump, TAS_BOOL),
    TAS_FIELD(polering_input, dive, TAS_BOOL),
};

static const game_binding bindings[] = {
    {"jump", "J", "Space,Up,W,Z,Return", "a", 0, false, "Jump; hold to spin"},
    {"dive", "D", "Down,S,X", "b,dpdown,+lefty", 0, false, "Dive"},
};

static const sound sounds[POLERING_EVENTS] = {
    [POLERING_ALL_ABOARD] = {WAVE_TRIANGLE, 0, 0, 0.6f, 0.5f, "A5 . A5 - - -"},
    [POLERING_SINGLE] = {WAVE_SQUARE, 0, 0, 0.2f, 0.3f, "G4 D5"},
    [POLERING_DOUBLE] = {WAVE_SQUARE, 0, 0, 0.35f, 0.3f, "G4 B4 D5 G5"},
    [POLERING_TRIPLE] = {WAVE_SQUARE, 0, 0, 0.6f, 0.35f, "G4 B4 D5 G5 B5 D6 - -"},
    [POLERING_WIPEOUT] = {WAVE_SAW, 260, 60, 0.45f, 0.4f, NULL},
    [POLERING_CROW] = {WAVE_SAW, 0, 0, 0.35f, 0.35f, "F5 E5 . F5 D#5"},
    [POLERING_YAWN] = {WAVE_SINE, 420, 170, 0.9f, 0.5f, NULL},
    [POLERING_GOLDEN_TICKET] = {WAVE_TRIANGLE, 0, 0, 1.3f, 0.6f, "D5 D5 D5 G5 - B5 - D6 - - -"},
    [POLERING_JUMP] = {WAVE_SINE, 240, 720, 0.18f, 0.4f, NULL},
    [POLERING_LAND] = {WAVE_TRIANGLE, 170, 90, 0.15f, 0.5f, NULL},
    [POLERING_POP] = {WAVE_NOISE, 4000, 1200, 0.07f, 0.4f, NULL},
    [POLERING_UNCOUPLE] = {WAVE_NOISE, 500, 80, 0.5f, 0.5f, NULL},
    [POLERING_LAST_STOP] = {WAVE_TRIANGLE, 0, 0, 1.4f, 0.6f, "D5 B4 G4 E4 D4 - G3 - -"},
};

static game_result result(const void *self) {
    const polering *world = self;
    if (world->phase != POLERING_OVER) {
        return GAME_PLAYING;
    }
    return world->run.score >= POLERING_GOAL ? GAME_WON : GAME_LOST;
}

static tas_status bot(void *self, tas_timeline *timeline, void *input, game_turn *turn) {
    (void)timeline;
    (void)turn;
    *(polering_input *)input = polering_bot(self);
    return TAS_OK;
}

const game polering_game = {
    .name = "polering",
    .title = "Pole Ring",
    .version = 1,
    .size = {RING_SCREEN_WIDTH, 600},
    .input_size = sizeof(polering_input),
    .input_fields = input_fields,
    .input_field_count = TAS_COUNT(input_fields),
    .bindings = bindings,
    .binding_count = TAS_COUNT(bindings),
    .sounds = sounds,
    .sound_count = TAS_COUNT(sounds),
    .tune =
        {5,
         "B4 - D5 B4 G4 - A4 B4 C5 - E5 C5 A4 - - . A4 - C5 A4 F#4 - G4 A4 B4 D5 B4 A4 G4 - - . "
         "E5 - G5 E5 C5 - D5 E5 D5 - B4 G4 D5 - - . C5 B4 A4 C5 F#4 - A4 - G4 - D4 - G4 - - .",
         "G2 . D3 . G2 . D3 . A2 . E3 . A2 . E3 . D3 . A2 . D3 . A2 . G2 . D3 . G2 A2 B2 . "
         "C3 . G2 . C3 . G2 . G2 . D3 . G2 . D3 . A2 . E3 . D3 . A2 . G2 . D3 . G2 . . ."},
    .create = polering_create,
    .destroy = free,
    .step = polering_step,
    .result = result,
    .bot = bot,
};
