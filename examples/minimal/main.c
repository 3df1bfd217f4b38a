/* Hold Space to climb through the gaps. Crashed? Hold Backspace to rewind. */
#include <SDL.h>
#include <tasline/tasline.h>

static struct { int distance, y, speed; } game = {.distance = -400, .y = 230};

static SDL_Rect gap(int wall) {
    return (SDL_Rect){wall * 300 - game.distance, 40 + wall % 97 * 137 % 250, 60, 150};
}

static tas_status step(void *user, const void *climbing, tas_step *frame) {
    (void)user;
    game.speed += *(const Uint8 *)climbing ? -1 : 1;
    game.speed = SDL_clamp(game.speed, game.y > 0 ? -20 : 0, game.y < 460 ? 20 : 0);
    game.y = SDL_clamp(game.y + game.speed / 4, 0, 460);
    game.distance += 3;
    SDL_Rect next = gap(SDL_max(1, game.distance / 300 + 1));
    if (next.x < 120 && next.x > 40 && (game.y < next.y || game.y + 20 > next.y + next.h)) {
        tas_step_end(frame);
    }
    return TAS_OK;
}

static void draw(SDL_Surface *screen, Uint32 sky) {
    SDL_FillRect(screen, NULL, sky);
    for (int wall = SDL_max(1, game.distance / 300); gap(wall).x < 640; wall++) {
        SDL_FillRect(screen, &(SDL_Rect){gap(wall).x, 0, 60, 480}, 0x38B764);
        SDL_FillRect(screen, (SDL_Rect[]){gap(wall)}, sky);
    }
    SDL_FillRect(screen, &(SDL_Rect){100, game.y, 20, 20}, 0xFFCD75);
}

int main(int argc, char **argv) {
    (void)argc, (void)argv;
    SDL_Window *window = SDL_CreateWindow("Space climbs, Backspace rewinds", 99, 99, 640, 480, 0);
    tas_block_desc block = {.name = "game", .data = &game, .size = sizeof game};
    tas_timeline_desc desc = {.step = step, .input_size = 1};
    tas_timeline *timeline = NULL;
    if (!window || tas_state_create(NULL, &desc.state) || tas_state_add(desc.state, &block) ||
        tas_timeline_create(&desc, &timeline)) {
        SDL_Log("%s", window ? tas_last_error() : SDL_GetError());
        return 1;
    }
    for (const Uint8 *keys = SDL_GetKeyboardState(NULL); !SDL_QuitRequested(); SDL_Delay(16)) {
        if (keys[SDL_SCANCODE_BACKSPACE]) {
            tas_timeline_seek(timeline, tas_timeline_frame(timeline) - 1);
        } else {
            tas_timeline_record(timeline, &keys[SDL_SCANCODE_SPACE]); /* refused after a crash */
        }
        draw(SDL_GetWindowSurface(window), keys[SDL_SCANCODE_BACKSPACE] ? 0x5D275D : 0x1A1C2C);
        SDL_UpdateWindowSurface(window);
        SDL_FlushEvents(SDL_QUIT + 1, SDL_LASTEVENT);
    }
    tas_timeline_destroy(timeline);
    tas_state_destroy(desc.state);
    SDL_Quit();
    return 0;
}
