/* The controls and sounds, as the player wants them. */
#include "rules.h"

static const tas_field input_fields[] = {
    TAS_FIELD(car_controls, left, TAS_BOOL),      TAS_FIELD(car_controls, right, TAS_BOOL),
    TAS_FIELD(car_controls, forward, TAS_BOOL),   TAS_FIELD(car_controls, reverse, TAS_BOOL),
    TAS_FIELD(car_controls, handbrake, TAS_BOOL),
};

static const game_binding bindings[] = {
    {"left", "L", "Left,A", "dpleft,-leftx", 0, false, "Steer left"},
    {"right", "R", "Right,D", "dpright,+leftx", 0, false, "Steer right"},
    {"forward", "F", "Up,W", "a,dpup", 0, false, "Drive"},
    {"reverse", "B", "Down,S", "b,dpdown", 0, false, "Brake, then reverse"},
    {"handbrake", "H", "Space,Z,Return", "x", 0, false, "Handbrake"},
};

static const sound sounds[ROUNDABOUT_EVENTS] = {
    [ROUNDABOUT_START] = {WAVE_SAW, 50, 190, 0.5f, 0.35f, NULL},
    [ROUNDABOUT_HOME] = {WAVE_SINE, 0, 0, 0.7f, 0.6f, "A5 - F5 - - -"},
    [ROUNDABOUT_CRASH] = {WAVE_NOISE, 1600, 90, 0.55f, 0.7f, NULL},
    [ROUNDABOUT_KERB] = {WAVE_TRIANGLE, 130, 50, 0.12f, 0.6f, NULL},
    [ROUNDABOUT_SCREECH] = {WAVE_SAW, 1250, 1080, 0.24f, 0.07f, NULL},
    [ROUNDABOUT_PURR] = {WAVE_SAW, 58, 66, 0.2f, 0.12f, NULL},
    [ROUNDABOUT_ROAR] = {WAVE_SAW, 87, 93, 0.2f, 0.12f, NULL},
    [ROUNDABOUT_TICK] = {WAVE_SQUARE, 1047, 1047, 0.07f, 0.3f, NULL},
    [ROUNDABOUT_VICTORY] = {WAVE_SQUARE, 0, 0, 1.5f, 0.35f, "F4 A4 C5 F5 - C5 F5 A5 - - -"},
    [ROUNDABOUT_DEFEAT] = {WAVE_TRIANGLE, 0, 0, 1.3f, 0.6f, "C5 - B4 - Bb4 - A4 - - -"},
};

static game_result result(const void *self) {
    uint8_t phase = ((const roundabout_world *)self)->trip.phase;
    return phase < ROUNDABOUT_WON ? GAME_PLAYING : phase == ROUNDABOUT_WON ? GAME_WON : GAME_LOST;
}

static tas_status bot(void *self, tas_timeline *timeline, void *input, game_turn *turn) {
    (void)timeline;
    (void)turn;
    *(car_controls *)input = roundabout_bot(self);
    return TAS_OK;
}

const game roundabout_game = {
    .name = "roundabout",
    .title = "Roundabout",
    .version = 1,
    .size = {800, 600},
    .input_size = sizeof(car_controls),
    .input_fields = input_fields,
    .input_field_count = TAS_COUNT(input_fields),
    .bindings = bindings,
    .binding_count = TAS_COUNT(bindings),
    .sounds = sounds,
    .sound_count = TAS_COUNT(sounds),
    /* Round the circle of fifths, and home. */
    .tune =
        {6,
         "A4 . C5 F5 . E5 F5 . D5 . F5 Bb4 . C5 D5 . G4 . Bb4 E5 . D5 E5 . C5 . E5 A4 . Bb4 C5 . "
         "F4 . A4 D5 . C5 D5 . Bb4 . D5 G4 . A4 Bb4 . C5 - G4 - E5 - G5 - F5 - - . C5 . Bb4 .",
         "F2 . F3 F2 . F2 C3 . Bb2 . Bb3 Bb2 . Bb2 F3 . E2 . E3 E2 . E2 Bb2 . A2 . A3 A2 . A2 E3 . "
         "D2 . D3 D2 . D2 A2 . G2 . G3 G2 . G2 D3 . C3 . C3 G2 . G2 E2 . F2 . C3 . F3 . C3 ."},
    .create = roundabout_create,
    .destroy = roundabout_destroy,
    .step = roundabout_step,
    .result = result,
    .bot = bot,
};
