/* Plays examples/minimal under SDL's dummy driver, seeing only its pixels and pressing its keys. */
#include "support/support.h"

#include <SDL.h>

enum {
    MAX_FRAMES = 1500,
    PLAYER_X = 100,
    PLAYER_COLOUR = 0xFFCD75,
    WALL_COLOUR = 0x38B764
};

typedef struct sight {
    int player_y;
    int wall_x; /* the nearest wall that is not behind the player */
    int gap_y;
} sight;

static Uint8 held_keys[SDL_NUM_SCANCODES];
static sight seen[MAX_FRAMES];
static int frames_seen;
static int frames_wanted;
static void (*press_keys)(int frame);

static Uint32 colour_at(const SDL_Surface *screen, int x, int y) {
    return ((const Uint32 *)screen->pixels)[y * screen->pitch / 4 + x] & 0xFFFFFF;
}

static void look_and_press(SDL_Window *window) {
    const SDL_Surface *screen = SDL_GetWindowSurface(window);
    sight now = {.wall_x = PLAYER_X};
    while (now.player_y < 479 && colour_at(screen, PLAYER_X, now.player_y) != PLAYER_COLOUR) {
        now.player_y++;
    }
    while (now.wall_x < 639 && colour_at(screen, now.wall_x, 479) != WALL_COLOUR) {
        now.wall_x++;
    }
    while (now.gap_y < 479 && colour_at(screen, now.wall_x, now.gap_y) == WALL_COLOUR) {
        now.gap_y++;
    }
    seen[frames_seen++] = now;
    press_keys(frames_seen);
    if (frames_seen == frames_wanted) {
        SDL_PushEvent(&(SDL_Event){.type = SDL_QUIT});
    }
}

int run_game(int argc, char **argv);
#undef main
#define main run_game
#define SDL_GetKeyboardState(count) held_keys
#define SDL_UpdateWindowSurface look_and_press
#define SDL_Delay(time) (void)0
#include "../../examples/minimal/main.c" // NOLINT(bugprone-suspicious-include)

static void play(void (*player)(int frame), int frames) {
    press_keys = player;
    frames_wanted = frames;
    SDL_setenv("SDL_VIDEODRIVER", "dummy", 1);
    cr_assert_eq(run_game(0, NULL), 0);
    cr_assert_eq(frames_seen, frames);
}

static bool same_sight(int frame, int other) {
    return memcmp(&seen[frame], &seen[other], sizeof(sight)) == 0;
}

static void steer_for_the_gap(int frame) {
    const sight *now = &seen[frame - 1];
    int speed = frame > 1 ? now->player_y - now[-1].player_y : 0;
    held_keys[SDL_SCANCODE_SPACE] = now->player_y + speed * 10 > now->gap_y + 65;
}

Test(minimal, a_careful_player_clears_wall_after_wall) {
    play(steer_for_the_gap, MAX_FRAMES);
    cr_assert_eq(game.distance, -400 + 3 * MAX_FRAMES);
}

static void crash_then_rewind_then_steer(int frame) {
    held_keys[SDL_SCANCODE_BACKSPACE] = frame >= 300 && frame < 400;
    if (frame >= 400) {
        steer_for_the_gap(frame);
    }
}

Test(minimal, rewinding_retraces_a_crash_and_gives_another_try) {
    play(crash_then_rewind_then_steer, 700);
    int crash = 299;
    while (crash > 0 && same_sight(crash - 1, 299)) {
        crash--;
    }
    cr_assert(crash > 100 && crash < 290, "the picture froze at frame %d", crash);
    for (int back = 1; back <= 100; back++) {
        cr_assert(same_sight(299 + back, crash - back), "%d frames back", back);
    }
    cr_assert_eq(game.distance, -400 + 3 * (crash + 1 - 100 + 300));
}
