/* Plays examples/adopt under SDL's dummy driver, seeing only its pixels and pressing its keys. */
#include "support/support.h"

#include <SDL.h>
#include <tasline/adopt/doctor.h>
#include <xxhash.h>

enum {
    SWING = 240, /* frames, after which crates have been made and have sunk */
    LOOK_EVERY = 20
};

static Uint8 held_keys[SDL_NUM_SCANCODES];
static void look_and_press(SDL_Renderer *renderer);

int run_game(int argc, char **argv);
#undef main
#define main run_game
#define SDL_GetKeyboardState(count) held_keys
#define SDL_RenderPresent look_and_press
#define SDL_Delay(time) (void)0
#include "../../examples/adopt/main.c" // NOLINT(bugprone-suspicious-include)

static uint64_t pictures[SWING / LOOK_EVERY + 1];
static int ticks;
static int comparisons;

static void press(tas_frame frame) {
    held_keys[SDL_SCANCODE_RIGHT] = frame > 0;
    held_keys[SDL_SCANCODE_SPACE] = frame > 100;
}

/* It swings, rewinds to the start, and swings again. */
static void look_and_press(SDL_Renderer *renderer) {
    static Uint32 pixels[TOY_HEIGHT][TOY_WIDTH];
    tas_frame frame = tas_timeline_frame(timeline);
    ticks++;
    if (frame > 0 && frame % LOOK_EVERY == 0) {
        SDL_RenderReadPixels(renderer, NULL, SDL_PIXELFORMAT_RGB888, pixels, sizeof pixels[0]);
        uint64_t picture = XXH3_64bits(pixels, sizeof pixels);
        uint64_t *known = &pictures[frame / LOOK_EVERY];
        REQUIRE(ticks <= SWING ? picture != known[-1] : picture == *known, "tick %d", ticks);
        comparisons += ticks > SWING;
        *known = picture;
    }
    press(frame);
    held_keys[SDL_SCANCODE_BACKSPACE] = ticks >= SWING && ticks < 2 * SWING;
    if (ticks == 3 * SWING) {
        SDL_PushEvent(&(SDL_Event){.type = SDL_QUIT});
    }
}

Test(adopt_example, rewinding_retraces_a_swing_and_a_second_swing_repeats_it) {
    SDL_setenv("SDL_VIDEODRIVER", "dummy", 1);
    SDL_setenv("SDL_RENDER_DRIVER", "software", 1);
    cr_assert_eq(run_game(0, NULL), 0);
    cr_assert_eq(comparisons, 2 * SWING / LOOK_EVERY - 1);
}

static bool note_sunken(void *user, const tas_value *value) {
    if (strcmp(value->path, "crates_sunk") == 0) {
        *(long *)user = strtol(value->text, NULL, 10);
    }
    return true;
}

static void print_finding(void *user, const tas_finding *finding) {
    fprintf(user, "%s\n", finding->text);
}

Test(adopt_example, the_toy_is_deterministic_named_and_whole) {
    REQUIRE(adopt(TOY_PATH), "%s", tas_last_error());
    for (tas_frame frame = 0; frame < SWING; frame++) {
        press(frame);
        REQUIRE_OK(advance(held_keys));
    }
    REQUIRE_OK(tas_timeline_check(timeline, SWING, NULL));
    tas_snapshot *snapshot = NULL;
    long sunken = 0;
    REQUIRE_OK(tas_snapshot_take(state, &snapshot));
    tas_snapshot_visit(snapshot, note_sunken, &sunken);
    tas_snapshot_destroy(snapshot);
    cr_expect_gt(sunken, 0);
    tas_timeline_destroy(timeline);

    FILE *log = tmpfile();
    tas_timeline_desc game = {.state = state, .step = step, .input_size = 1};
    tas_doctor_desc visit = {.game = &game, .frames = 60, .report = print_finding, .user = log};
    tas_status status = tas_doctor_run(&visit);
    REQUIRE_OK(status);
    rewind(log);
    for (char line[512]; fgets(line, sizeof line, log);) {
        /* Criterion talks to its runner from a thread. */
        cr_expect(strstr(line, "libnanomsg"), "%s", line);
    }
    fclose(log);
    tas_state_destroy(state);
    tas_module_destroy(module);
}
