#include "screen.h"

#include "../panels/theme.h"
#include "../sdl/renderer.h"
#include "../sdl/window.h"
#include "hud.h"

#include <math.h>

#define LONGEST_CATCH_UP 250.0 /* milliseconds */

typedef struct screen {
    referee *judge;
    devices devices;
    speaker speaker;
    SDL_Window *handle;
    SDL_Renderer *renderer;
    canvas *canvas;
    vec2 size; /* of the game and the bar, in the game's units */
    bool closing;
} screen;

static tas_status open_window(screen *shown) {
    static const char *const roles[] = {
        [ROLE_HOST] = "hosting", [ROLE_GUEST] = "playing", [ROLE_SPECTATOR] = "watching"};
    const netplay *play = shown->judge->play;
    char title[200];
    snprintf(title, sizeof title, "%s - %s at %s", play->net->game->title, roles[play->given->role],
             line_address(play->line));
    shown->handle = SDL_CreateWindow(title, SDL_WINDOWPOS_UNDEFINED, SDL_WINDOWPOS_UNDEFINED,
                                     (int)shown->size.x, (int)shown->size.y,
                                     SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (shown->handle) {
        shown->renderer = SDL_CreateRenderer(shown->handle, -1, SDL_RENDERER_PRESENTVSYNC);
    }
    return shown->renderer ? canvas_create(shown->renderer, &shown->canvas)
                           : tas_fail(SDL_GetError());
}

static void press_key(screen *shown, SDL_Keysym key) {
    if (key.sym == SDLK_ESCAPE || (key.sym == SDLK_q && (key.mod & (KMOD_CTRL | KMOD_GUI)))) {
        shown->closing = true;
    } else if (key.sym == SDLK_F9) {
        shown->speaker.muted = !shown->speaker.muted;
    } else if (key.sym == SDLK_F11) {
        bool full = (SDL_GetWindowFlags(shown->handle) & SDL_WINDOW_FULLSCREEN) != 0;
        SDL_SetWindowFullscreen(shown->handle, full ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
    }
}

static void handle_events(screen *shown) {
    for (SDL_Event event; SDL_PollEvent(&event);) {
        shown->closing |= event.type == SDL_QUIT;
        if (event.type == SDL_KEYDOWN && !event.key.repeat) {
            press_key(shown, event.key.keysym);
        }
        devices_handle(&shown->devices, &event);
    }
}

static void draw(screen *shown) {
    if (SDL_GetWindowFlags(shown->handle) & SDL_WINDOW_MINIMIZED) {
        return;
    }
    int width, height;
    SDL_GetRendererOutputSize(shown->renderer, &width, &height);
    float scale = fminf((float)width / shown->size.x, (float)height / shown->size.y);
    vec2 margin = {((float)width / scale - shown->size.x) / 2,
                   ((float)height / scale - shown->size.y) / 2};
    canvas_begin(shown->canvas, scale, THEME_WINDOW);
    canvas_push(shown->canvas, margin, 0, (vec2){1, 1});
    hud_draw(shown->canvas, shown->judge);
    canvas_pop(shown->canvas);
    SDL_RenderPresent(shown->renderer);
}

static void run(screen *shown) {
    referee *judge = shown->judge;
    const netplay *play = judge->play;
    bool closes_itself = play->given->common.frames != TAS_NO_FRAME;
    double due = (double)netplay_now();
    while (!shown->closing && !(judge->over && closes_itself)) {
        handle_events(shown);
        double now = (double)netplay_now();
        if (now < due) {
            SDL_Delay(1);
            continue;
        }
        due = fmax(due, now - LONGEST_CATCH_UP);
        while (due <= now) {
            referee_tick(judge, (int64_t)now);
            due += netplay_tick_milliseconds(play);
        }
        speaker_play_tune(&shown->speaker,
                          play->info.phase == TAS_MATCH_PLAYING && !judge->verdict);
        draw(shown);
    }
}

tas_status screen_run(referee *judge) {
    netplay *play = judge->play;
    const game *played = play->net->game;
    screen shown = {.judge = judge, .size = {played->size.x, played->size.y + HUD_BAR_HEIGHT}};
    tas_status status = window_start_video();
    if (status == TAS_OK) {
        status = devices_open(&shown.devices, &play->controls);
    }
    if (status == TAS_OK) {
        status = open_window(&shown);
    }
    if (status == TAS_OK) {
        speaker_open(&shown.speaker, played);
        play->listener = (session_listener){speaker_hear, &shown.speaker};
        run(&shown);
        play->listener = (session_listener){0};
        speaker_close(&shown.speaker);
    }
    canvas_destroy(shown.canvas);
    SDL_DestroyRenderer(shown.renderer);
    SDL_DestroyWindow(shown.handle);
    devices_close(&shown.devices);
    return status;
}
