/* Gives toy.c, which knows nothing of libtasline, hold-to-rewind. */
#include "toy.h"

#include <tasline/adopt/module.h>
#include <tasline/timeline.h>

static struct {
    void (*start)(void);
    void (*step)(int buttons);
    void (*draw)(SDL_Renderer *renderer);
} toy;

static tas_module *module;
static tas_state *state;
static tas_timeline *timeline;

static tas_status step(void *user, const void *buttons, tas_step *frame) {
    (void)user, (void)frame;
    toy.step(*(const Uint8 *)buttons);
    return TAS_OK;
}

static bool adopt(const char *path) {
    const char *libraries[] = {"libchipmunk", NULL};
    if (tas_state_create(NULL, &state) ||
        tas_module_load(&(tas_module_desc){.path = path, .state = state, .libraries = libraries},
                        &module) ||
        tas_module_find(module, "toy_start", &toy.start) ||
        tas_module_find(module, "toy_step", &toy.step) ||
        tas_module_find(module, "toy_draw", &toy.draw)) {
        return false;
    }
    toy.start();
    tas_timeline_desc desc = {.state = state, .step = step, .input_size = 1};
    return tas_timeline_create(&desc, &timeline) == TAS_OK;
}

static tas_status advance(const Uint8 *keys) {
    if (keys[SDL_SCANCODE_BACKSPACE]) {
        return tas_timeline_seek(timeline, tas_timeline_frame(timeline) - 1);
    }
    Uint8 buttons =
        (Uint8)(keys[SDL_SCANCODE_LEFT] * TOY_LEFT | keys[SDL_SCANCODE_RIGHT] * TOY_RIGHT |
                keys[SDL_SCANCODE_SPACE] * TOY_DROP);
    return tas_timeline_record(timeline, &buttons);
}

int main(int argc, char **argv) {
    (void)argc, (void)argv;
    SDL_Window *window = NULL;
    SDL_Renderer *renderer = NULL;
    if (SDL_CreateWindowAndRenderer(TOY_WIDTH, TOY_HEIGHT, 0, &window, &renderer) != 0) {
        SDL_Log("%s", SDL_GetError());
        return 1;
    }
    SDL_SetWindowTitle(window, "Arrows swing, Space drops a crate, Backspace rewinds");
    bool well = adopt(TOY_PATH);
    while (well && !SDL_QuitRequested()) {
        well = advance(SDL_GetKeyboardState(NULL)) == TAS_OK;
        toy.draw(renderer);
        SDL_RenderPresent(renderer);
        SDL_FlushEvents(SDL_QUIT + 1, SDL_LASTEVENT);
        SDL_Delay(16);
    }
    if (!well) {
        SDL_Log("%s", tas_last_error());
    }
    tas_timeline_destroy(timeline);
    tas_state_destroy(state);
    tas_module_destroy(module);
    SDL_DestroyRenderer(renderer);
    SDL_Quit();
    return well ? 0 : 1;
}
