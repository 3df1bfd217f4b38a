/* Floodfill as the player sees it: keys, sounds and flags. */
#include "game.h"

#include "draw.h"
#include "levels.h"

#include <stdlib.h>

static const game_binding bindings[] = {
    {"players[0].left", "←", "Left", "dpleft,-leftx", 0, false, "Player 1: left"},
    {"players[0].up", "↑", "Up", "dpup,-lefty", 0, false, "Player 1: up"},
    {"players[0].down", "↓", "Down", "dpdown,+lefty", 0, false, "Player 1: down"},
    {"players[0].right", "→", "Right", "dpright,+leftx", 0, false, "Player 1: right"},
    {"players[0].start", "Go", "Space,Return", "a", 0, true, "Player 1: start"},
    {"players[1].left", "A", "A", "dpleft,-leftx", 1, false, "Player 2: left"},
    {"players[1].up", "W", "W", "dpup,-lefty", 1, false, "Player 2: up"},
    {"players[1].down", "S", "S", "dpdown,+lefty", 1, false, "Player 2: down"},
    {"players[1].right", "D", "D", "dpright,+leftx", 1, false, "Player 2: right"},
    {"players[1].start", "E", "E", "a", 1, true, "Player 2: start"},
};

static const game_flag flags[] = {{"level", "FILE", "play a map from Tiled (JSON, 16 by 16)"}};

static const sound sounds[HEAR_COUNT] = {
    [HEAR_LIGHT] = {WAVE_SINE, 880, 1175, 0.05f, 0.16f, NULL},
    [HEAR_FILL] = {WAVE_TRIANGLE, 0, 0, 0.36f, 0.5f, "D5 F#5 A5 D6 F#6 A6"},
    [HEAR_ZAP] = {WAVE_SAW, 1500, 110, 0.3f, 0.3f, NULL},
    [HEAR_MUNCH] = {WAVE_SQUARE, 170, 90, 0.07f, 0.14f, NULL},
    [HEAR_HURT] = {WAVE_NOISE, 900, 90, 0.45f, 0.5f, NULL},
    [HEAR_JOIN] = {WAVE_TRIANGLE, 0, 0, 0.16f, 0.4f, "A5 D6"},
    [HEAR_READY] = {WAVE_SQUARE, 0, 0, 1.8f, 0.16f, ". . A4 . . A4 . . A4 . . A5"},
    [HEAR_HURRY] = {WAVE_SQUARE, 1320, 1320, 0.06f, 0.2f, NULL},
    [HEAR_CLEARED] = {WAVE_SQUARE, 0, 0, 1.0f, 0.25f, "D5 F#5 A5 D6 - A5 D6 - -"},
    [HEAR_LOST] = {WAVE_TRIANGLE, 0, 0, 1.3f, 0.5f, "B4 A4 F#4 E4 D4 - B3 - -"},
    [HEAR_WON] = {WAVE_SQUARE, 0, 0, 2.0f, 0.25f, "D5 D5 A5 - G5 F#5 G5 B5 - A5 D6 - - -"},
};

static tas_status create(const game_setup *setup, tas_state *state, void **self) {
    floodfill *made = *self = calloc(1, sizeof(floodfill));
    if (!made) {
        return tas_fail("out of memory");
    }
    const char *path = setup->values ? setup->values[0] : NULL;
    tas_status status = path ? floodfill_load_file(path, &made->campaign)
                             : floodfill_load_built_in(&made->campaign);
    if (status != TAS_OK) {
        return status;
    }
    floodfill_begin(made, setup->seed);
    return floodfill_add_blocks(made, state);
}

static game_result result(const void *self) {
    uint8_t phase = ((const floodfill *)self)->shift.phase;
    return phase == SHIFT_WON ? GAME_WON : phase == SHIFT_LOST ? GAME_LOST : GAME_PLAYING;
}

static tas_status bot(void *self, tas_timeline *timeline, void *input, game_turn *turn) {
    (void)timeline, (void)turn;
    for (int i = 0; i < FLOODFILL_PLAYERS; i++) {
        ((floodfill_input *)input)->players[i] = floodfill_bot(self, i);
    }
    return TAS_OK;
}

const game floodfill_game = {
    .name = FLOODFILL_NAME,
    .title = "Floodfill",
    .version = FLOODFILL_VERSION,
    .size = {800, 600},
    .input_size = sizeof(floodfill_input),
    .input_fields = floodfill_input_fields,
    .input_field_count = TAS_COUNT(floodfill_input_fields),
    .bindings = bindings,
    .binding_count = TAS_COUNT(bindings),
    .flags = flags,
    .flag_count = TAS_COUNT(flags),
    .sounds = sounds,
    .sound_count = TAS_COUNT(sounds),
    .tune =
        {6.5f,
         "B4 . D5 F#5 - E5 D5 . B4 . D5 G5 - F#5 D5 . A4 . D5 F#5 - A5 F#5 . E5 - C#5 A4 - . . . "
         "B4 . D5 F#5 - B5 A5 . G5 . F#5 D5 - E5 F#5 . A5 - F#5 D5 - E5 F#5 . E5 - - C#5 - . . .",
         "B2 . B2 . F#3 . B2 . G2 . G2 . D3 . G2 . D3 . D3 . A2 . D3 . A2 . A2 . E3 . A2 ."},
    .create = create,
    .destroy = free,
    .step = floodfill_step,
    .result = result,
    .draw = floodfill_draw,
    .bot = bot,
};
