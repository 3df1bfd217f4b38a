#include "window.h"

#include "../script.h"
#include "events.h"
#include "renderer.h"
#include "screenshot.h"

#include <math.h>
#include <string.h>

#define LONGEST_CATCH_UP 0.25
#define LONGEST_WITHOUT_PICTURE 0.05
#define LONGEST_NAP 0.025 /* so that the panels stay quick in a game of few frames a second */

enum {
    TITLE_MILLISECONDS = 100
};

static double now(void) {
    return (double)SDL_GetPerformanceCounter() / (double)SDL_GetPerformanceFrequency();
}

tas_status window_start_video(void) {
    SDL_SetHint("SDL_WINDOWS_DPI_SCALING", "1");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");
    /* Left to itself, SDL falls back on a driver that shows nothing. */
    if (SDL_Init(SDL_INIT_VIDEO) != 0 ||
        (strcmp(SDL_GetCurrentVideoDriver(), "offscreen") == 0 && !SDL_getenv("SDL_VIDEODRIVER"))) {
        return tas_fail("there is no display; --headless runs without one");
    }
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
    SDL_StopTextInput();
    return TAS_OK;
}

/* On X11 a window's units are pixels however dense the screen, so a large screen gets a larger
 * window, and a large window larger points. */
static float zoom_to_fit(int width, int height) {
    float fit = fminf((float)width / PANELS_WIDTH, (float)height / PANELS_HEIGHT);
    return fmaxf(1, floorf(fit * 2) / 2);
}

static tas_status open_window(window *window) {
    /* Closing may need an answer first. */
    SDL_SetHint("SDL_QUIT_ON_LAST_WINDOW_CLOSE", "0");
    SDL_Rect screen = {0, 0, PANELS_WIDTH, PANELS_HEIGHT};
    SDL_GetDisplayUsableBounds(0, &screen);
    float zoom = zoom_to_fit(screen.w * 4 / 5, screen.h * 4 / 5);
    window->handle =
        SDL_CreateWindow(window->session->game->title, SDL_WINDOWPOS_CENTERED,
                         SDL_WINDOWPOS_CENTERED, SDL_min((int)(PANELS_WIDTH * zoom), screen.w),
                         SDL_min((int)(PANELS_HEIGHT * zoom), screen.h),
                         SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI | SDL_WINDOW_HIDDEN);
    if (window->handle) {
        window->renderer = SDL_CreateRenderer(window->handle, -1, SDL_RENDERER_PRESENTVSYNC);
    }
    if (!window->renderer) {
        return tas_fail(SDL_GetError());
    }
    SDL_SetWindowMinimumSize(window->handle, PANELS_MIN_WIDTH, PANELS_MIN_HEIGHT);
    return canvas_create(window->renderer, &window->painter.canvas);
}

static void measure(window *window) {
    int width, height;
    SDL_GetWindowSize(window->handle, &width, &height);
    window->zoom = zoom_to_fit(width, height);
    vec2 size = {(float)width / window->zoom, (float)height / window->zoom};
    if (size.x != window->size.x || size.y != window->size.y) {
        window->size = size;
        panels_resize(window->panels, size);
    }
}

static void update_title(window *window) {
    char title[640];
    keeper_write_title(&window->keeper, title, sizeof title);
    /* Each change costs the window manager a redraw. */
    if (SDL_GetTicks64() >= window->titled_at + TITLE_MILLISECONDS &&
        strcmp(title, SDL_GetWindowTitle(window->handle)) != 0) {
        SDL_SetWindowTitle(window->handle, title);
        window->titled_at = SDL_GetTicks64();
    }
}

static void look(window *window) {
    measure(window);
    int width, height;
    SDL_GetRendererOutputSize(window->renderer, &width, &height);
    painter_look(&window->painter, now(), (float)width / window->size.x, window->session,
                 window->panels, window->pointer_inside ? &window->pointer : NULL);
}

static bool at_rest(const session *played) {
    return (played->paused || played->covered) && !played->seeking.active && !played->rewinding;
}

static bool worth_a_look(window *window) {
    const session *played = window->session;
    if (!at_rest(played) || session_frame(played) != window->painter.frame ||
        SDL_GetMouseState(NULL, NULL)) {
        painter_stir(&window->painter, now());
    }
    return !(SDL_GetWindowFlags(window->handle) & SDL_WINDOW_MINIMIZED) &&
           painter_due(&window->painter, now());
}

static void tick(window *window) {
    session *played = window->session;
    session_tick(played);
    played->rewinding = window->rewind_held;
    speaker_play_tune(&window->speaker, !played->paused && !played->covered && !played->rewinding &&
                                            !played->seeking.active && !session_ended(played));
}

/* A display near the game's rate gets exactly one tick a picture, or its jitter would show as
 * stutter. */
static double steadied(double seconds, double period) {
    return fabs(seconds - period) < period / 50 ? period : fmin(seconds, LONGEST_CATCH_UP);
}

static bool running(const window *window, int64_t ticks) {
    return !window->keeper.done && !script_is_over(window->session, window->options, ticks);
}

/* Presenting may wait out the rest of a frame, so the slack is reckoned from the work that was
 * done. Half of it is left, for a next frame that is harder. */
static void use_slack(window *window, double period, double work) {
    session_tidy(window->session, (fmin(period, LONGEST_NAP) - work) / 2);
}

static void run(window *window) {
    double period = 1 / game_frame_rate(window->session->game);
    double last = now(), owed = period;
    int64_t ticks = 0;
    while (running(window, ticks)) {
        for (SDL_Event event; SDL_PollEvent(&event);) {
            events_handle(window, &event);
            /* A stick is never quite still. */
            if (event.type != SDL_JOYAXISMOTION && event.type != SDL_CONTROLLERAXISMOTION) {
                painter_stir(&window->painter, now());
            }
        }
        double start = now();
        owed += steadied(start - last, period);
        last = start;
        int64_t ticks_before = ticks;
        for (; owed >= period && running(window, ticks); ticks++) {
            tick(window);
            owed = now() - start < LONGEST_WITHOUT_PICTURE ? owed - period : 0;
        }
        keeper_update(&window->keeper, now());
        update_title(window);
        double work = now() - start;
        if ((ticks > ticks_before || start >= window->painter.looked_at + LONGEST_NAP) &&
            worth_a_look(window)) {
            look(window);
            use_slack(window, period, work + window->painter.cost);
        } else if (ticks > ticks_before) {
            use_slack(window, period, work);
        } else {
            double nap = at_rest(window->session) ? fmin(period - owed, LONGEST_NAP) : 0;
            SDL_Delay(1 + (Uint32)(1000 * fmax(nap, 0)));
        }
    }
}

static tas_status run_with_a_person(window *window) {
    session *played = window->session;
    const options *given = window->options;
    speaker_open(&window->speaker, played->game);
    played->listener = (session_listener){speaker_hear, &window->speaker};
    measure(window);
    events_open(window);
    char *folder = SDL_GetPrefPath("libtasline", played->game->name);
    keeper_open(&window->keeper, played, window->panels, given, folder);
    SDL_free(folder);
    if (!played->message.text[0]) {
        session_say(played, "%s shows the keys", keymap_first(&played->keys, COMMAND_HELP).text);
    }
    SDL_ShowWindow(window->handle);
    run(window);

    /* Saving has its own say. */
    session_message last = played->message;
    tas_status status = keeper_close(&window->keeper);
    played->listener = (session_listener){0};
    speaker_close(&window->speaker);
    if (status == TAS_OK && last.is_error && options_scripted(given) && !window->keeper.done) {
        status = tas_fail(last.text);
    }
    if (status == TAS_OK && given->screenshot) {
        panels_update(window->panels, 1);
        status = view_save_png(played, window->panels, window->size, given->screenshot);
    }
    return status;
}

tas_status window_run(session *session, const options *options) {
    window shown = {session, options, .panels = panels_create(session)};
    tas_status status = shown.panels ? window_start_video() : tas_fail("out of memory");
    if (status == TAS_OK) {
        status = devices_open(&shown.devices, &session->controls);
    }
    if (status == TAS_OK && options->seek != TAS_NO_FRAME) {
        status = script_run(session, options);
        session->paused = true;
    }
    if (status == TAS_OK) {
        status = open_window(&shown);
    }
    if (status == TAS_OK) {
        status = run_with_a_person(&shown);
    }
    canvas_destroy(shown.painter.canvas);
    SDL_DestroyRenderer(shown.renderer);
    SDL_DestroyWindow(shown.handle);
    devices_close(&shown.devices);
    panels_destroy(shown.panels);
    SDL_Quit();
    return status;
}
