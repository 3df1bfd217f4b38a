/* Resting, by counted pictures and a made-up clock. */
#include "player/sdl/painter.h"
#include "player/sdl/easel.h"
#include "support/support.h"
#include "toy.h"

static game drawn;
static session played;
static panels *shown;
static easel stand;
static painter artist;
static double clock_now;
static int paintings, rehearsals;
static float nudges[7];

static void draw(const void *self, canvas *pen, const game_view *view) {
    (void)self;
    *(pen->rehearsing ? &rehearsals : &paintings) += 1;
    const uint32_t pixel = (uint32_t)nudges[0];
    canvas_picture(pen, (rect){0, 0, 9, 9}, &pixel, 1, 1);
    canvas_rect(pen, (rect){0, 0, 9, 9}, 0, 0xFF + (color)nudges[1] * 256);
    canvas_circle(pen, (vec2){50 + nudges[2], 50 + (float)view->seconds}, 9, 0xFF);
    canvas_textf(pen, (vec2){50, 50}, (text_style){20, 0xFF, .face = FACE_MONO}, "%g", nudges[3]);
    canvas_glow(pen, (vec2){50, 50}, 20 + nudges[4], 0xFF);
    canvas_push(pen, (vec2){50, 50}, 1 + nudges[5], (vec2){1, 1});
    canvas_gradient(pen, (rect){0, 0, 9, 9}, 0xFF, 0xFFFF);
    canvas_pop(pen);
    canvas_push_clip(pen, (rect){0, 0, 20 + nudges[6], 20});
    canvas_rect(pen, (rect){0, 0, 99, 99}, 0, 0xFF);
    canvas_pop(pen);
}

static void wait_seconds(int seconds) {
    paintings = rehearsals = 0;
    for (int tick = 0; tick < 60 * seconds; tick++) {
        clock_now += 1.0 / 60;
        session_tick(&played);
        if (painter_due(&artist, clock_now)) {
            painter_look(&artist, clock_now, 0.5F, &played, shown, NULL);
            artist.cost = 0;
        }
    }
}

static void open_painter(void) {
    static const char *const values[2] = {0};
    drawn = toy_game;
    drawn.draw = draw;
    REQUIRE_OK(session_open(&played, &drawn, &(game_setup){1, values}));
    played.paused = true;
    shown = panels_create(&played);
    REQUIRE_OK(easel_open(&stand, PANELS_WIDTH / 4, PANELS_HEIGHT / 4, 2));
    artist.canvas = stand.canvas;
    wait_seconds(1);
}

static void close_painter(void) {
    easel_close(&stand);
    panels_destroy(shown);
    session_close(&played);
}

TestSuite(painter, .init = open_painter, .fini = close_painter);

Test(painter, a_paused_picture_is_painted_once_and_again_only_if_the_screen_lost_it) {
    cr_assert_eq(paintings, 1);
    wait_seconds(5);
    cr_assert(paintings == 0 && rehearsals <= 50, "%d and %d", paintings, rehearsals);
    painter_forget(&artist);
    wait_seconds(1);
    cr_assert_eq(paintings, 1);
}

Test(painter, a_change_to_anything_drawn_is_painted_though_nobody_told_of_it) {
    for (size_t i = 0; i < TAS_COUNT(nudges); i++) {
        nudges[i] = 4;
        wait_seconds(1);
        cr_assert_eq(paintings, 1, "change %zu", i);
    }
    session_say(&played, "A message comes and goes");
    wait_seconds(6);
    cr_assert_eq(paintings, 2);
}
