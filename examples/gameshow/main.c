/* Second Guess!, a rigged game show whose contestant owns a TAS timeline. */
#include "picture.h"
#include "production.h"

static const sound sounds[SOUND_COUNT] = {
    [SOUND_CLICK] = {WAVE_TRIANGLE, 660, 880, 0.06F, 0.5F, NULL},
    [SOUND_TALK] = {WAVE_TRIANGLE, 190, 250, 0.06F, 0.25F, NULL},
    [SOUND_HINT] = {WAVE_SINE, 0, 0, 0.24F, 0.45F, "E5 A5 C#6"},
    [SOUND_CURTAIN] = {WAVE_NOISE, 900, 2600, 0.7F, 0.12F, NULL},
    [SOUND_WIN] = {WAVE_SQUARE, 0, 0, 0.8F, 0.35F, "G4 C5 E5 G5 . E5 G5 -"},
    [SOUND_FAIL] = {WAVE_SAW, 0, 0, 1.1F, 0.3F, "Eb3 - D3 - Db3 - C3 - - -"},
    [SOUND_LAUGH] = {WAVE_TRIANGLE, 0, 0, 0.8F, 0.5F, "A4 . G#4 . G4 . F4 . E4 ."},
    [SOUND_APPLAUSE] = {WAVE_NOISE, 5000, 3500, 2.0F, 0.2F, NULL},
    [SOUND_FANFARE] = {WAVE_SAW, 0, 0, 1.4F, 0.3F, "C4 F4 A4 C5 - A4 C5 - F5 - - -"},
    [SOUND_TICK] = {WAVE_SQUARE, 1400, 1300, 0.03F, 0.25F, NULL},
    [SOUND_THROW] = {WAVE_SINE, 220, 660, 0.22F, 0.45F, NULL},
    [SOUND_BOUNCE] = {WAVE_SINE, 170, 70, 0.12F, 0.7F, NULL},
    [SOUND_RIM] = {WAVE_SQUARE, 520, 490, 0.16F, 0.25F, NULL},
    [SOUND_KEY] = {WAVE_NOISE, 4200, 1800, 0.04F, 0.35F, NULL},
    [SOUND_ERASE] = {WAVE_TRIANGLE, 520, 260, 0.08F, 0.45F, NULL},
    [SOUND_REEL_STOP] = {WAVE_SQUARE, 240, 110, 0.08F, 0.35F, NULL},
    [SOUND_JACKPOT] = {WAVE_SINE, 0, 0, 0.7F, 0.45F, "C6 E6 G6 C6 E6 G6 C7 -"},
    [SOUND_SHOT] = {WAVE_NOISE, 3800, 300, 0.18F, 0.5F, NULL},
    [SOUND_EMPTY] = {WAVE_SQUARE, 130, 110, 0.05F, 0.3F, NULL},
    [SOUND_QUACK] = {WAVE_SAW, 620, 380, 0.16F, 0.4F, NULL},
    [SOUND_BLOCKED] = {WAVE_TRIANGLE, 1900, 2500, 0.2F, 0.45F, NULL},
    [SOUND_HIT] = {WAVE_SQUARE, 330, 60, 0.22F, 0.45F, NULL},
    [SOUND_WIND_UP] = {WAVE_SAW, 110, 440, 0.45F, 0.2F, NULL},
    [SOUND_DASH] = {WAVE_NOISE, 1200, 6000, 0.2F, 0.3F, NULL},
    [SOUND_EXPLOSION] = {WAVE_NOISE, 1100, 50, 0.9F, 0.7F, NULL},
    [SOUND_REWIND] = {WAVE_SAW, 300, 2200, 0.5F, 0.2F, NULL},
};

static const game_flag flags[] = {
    {"start", "NAME", "run one minigame alone: choice, hoop, typing, slots, megaslots, duck, boss"},
};

static const game second_guess = {
    .name = "gameshow",
    .title = "Second Guess!",
    .version = SHOW_VERSION,
    .size = {STAGE_WIDTH, STAGE_HEIGHT},
    .input_size = sizeof(show_input),
    .input_fields = show_input_fields,
    .input_field_count = SHOW_INPUT_FIELD_COUNT,
    .pointer = {"x", "y", "click"},
    .flags = flags,
    .flag_count = TAS_COUNT(flags),
    .sounds = sounds,
    .sound_count = SOUND_COUNT,
    .tune = {5.6F,
             "A4 . C5 D5 . C5 A4 F4 G4 . A4 F4 - . . C4 "
             "D4 F4 G4 Bb4 . A4 G4 F4 G4 - C5 - . . . . "
             "A4 . C5 D5 . F5 D5 C5 D5 . C5 A4 - . F4 G4 "
             "Bb4 A4 G4 D4 E4 G4 C5 E4 F4 - . F5 . . . .",
             "F2 . A2 . C3 . A2 . D2 . F2 . A2 . F2 . G2 . Bb2 . D3 . Bb2 . C3 . G2 . C2 . E2 . "
             "F2 . A2 . C3 . A2 . D2 . F2 . A2 . F2 . G2 . Bb2 . C3 . C2 . F2 . C3 . F2 . . ."},
    .create = production_create,
    .destroy = production_destroy,
    .step = production_step,
    .result = production_result,
    .draw = picture_draw,
    .bot = production_bot,
    .bot_rewinds = true,
    .director = {production_direct, production_locks_timeline, picture_draw_overlay,
                 production_claim_click},
};

int main(int argc, char **argv) {
    return player_main(&second_guess, argc, argv);
}
