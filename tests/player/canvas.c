#include "player/sdl/renderer.h"
#include "support/support.h"

#include <math.h>

#define WHITE 0xFFFFFFFF

enum {
    SIZE = 400
};

static SDL_Surface *surface;
static canvas *drawing;

static void open_canvas(void) {
    surface = SDL_CreateRGBSurfaceWithFormat(0, SIZE, SIZE, 32, SDL_PIXELFORMAT_RGB888);
    REQUIRE_OK(canvas_create(SDL_CreateSoftwareRenderer(surface), &drawing));
    canvas_begin(drawing, 2, 0xFF);
}

static void close_canvas(void) {
    SDL_Renderer *renderer = drawing->renderer;
    canvas_destroy(drawing);
    SDL_DestroyRenderer(renderer);
    SDL_FreeSurface(surface);
}

/* The white on the canvas, in square units. It starts the next picture. */
static float ink(void) {
    SDL_RenderFlush(drawing->renderer);
    const uint32_t *pixels = surface->pixels;
    uint32_t sum = 0;
    for (size_t i = 0; i < SIZE * SIZE; i++) {
        sum += pixels[i] & 0xFF;
    }
    canvas_begin(drawing, 2, 0xFF);
    return (float)sum / 255 / 4;
}

static void expect_ink(const char *shape, float wanted) {
    float got = ink();
    cr_assert(fabsf(got - wanted) <= wanted * 0.04f, "%s: %f, not %f", shape, got, wanted);
}

static void expect_areas(void) {
    const float pi = 3.14159f;
    canvas_circle(drawing, (vec2){100, 100}, 50, WHITE);
    expect_ink("circle", pi * 2500);
    canvas_rect(drawing, (rect){20, 20, 100, 60}, 20, WHITE);
    expect_ink("rounded", 6000 - (4 - pi) * 400);
    canvas_rect_outline(drawing, (rect){20, 20, 100, 60}, 0, 10, WHITE);
    expect_ink("outline", 3200);
    canvas_line(drawing, (vec2){40, 40}, (vec2){100, 120}, 20, WHITE);
    expect_ink("line", 2000 + pi * 100);
    canvas_arc(drawing, (vec2){100, 100}, 60, pi, 0, 20, 0xFFFFFF80);
    expect_ink("translucent arc", (pi * 60 * 20 + pi * 100) / 2);
    canvas_push(drawing, (vec2){100, 100}, 1, (vec2){-2, 1});
    canvas_polygon(drawing, (const vec2[]){{0, -40}, {30, 0}, {0, 40}, {-30, 0}}, 4, WHITE);
    expect_ink("mirrored diamond", 4800);
}

TestSuite(canvas, .init = open_canvas, .fini = close_canvas);

Test(canvas, shapes_cover_their_areas_with_hard_edges) {
    expect_areas();
}

Test(canvas, shapes_cover_their_areas_with_feathered_edges) {
    drawing->software = false;
    expect_areas();
}

Test(canvas, clips_nest_and_an_empty_one_hides_everything) {
    const rect all = {0, 0, 200, 200};
    canvas_push_clip(drawing, (rect){0, 0, 50, 50});
    canvas_push_clip(drawing, (rect){60, 60, 50, 50});
    canvas_rect(drawing, all, 0, WHITE);
    canvas_gradient(drawing, all, WHITE, WHITE);
    canvas_circle(drawing, (vec2){0, 0}, 200, WHITE);
    canvas_pop(drawing);
    canvas_push_clip(drawing, (rect){30, 40, 50, 50});
    canvas_rect(drawing, all, 0, WHITE);
    expect_ink("clip", 200);
}

Test(canvas, shapes_of_no_size_or_no_place_draw_nothing) {
    canvas_circle(drawing, (vec2){NAN, 0}, 10, WHITE);
    canvas_circle(drawing, (vec2){50, 50}, -1, WHITE);
    canvas_polyline(drawing, NULL, 0, 5, WHITE);
    canvas_line(drawing, (vec2){0, 0}, (vec2){INFINITY, 9}, 0, WHITE);
    canvas_text(drawing, (vec2){50, 50}, (text_style){.size = 20, .color = WHITE}, "");
    canvas_push(drawing, (vec2){50, 50}, 0, (vec2){0, 0});
    canvas_rect(drawing, (rect){0, 0, 9, 9}, 0, WHITE);
    canvas_text(drawing, (vec2){0, 0}, (text_style){.size = 20, .color = WHITE}, "unseen");
    cr_assert_eq(ink(), 0);
}

Test(canvas, text_wraps_inside_its_width_and_is_drawn_after_being_measured) {
    const char *text = "one two three four five six seven";
    text_style style = {.size = 16, .color = WHITE};
    vec2 line = canvas_text_size(drawing, style, text);
    style.wrap_width = line.x * 0.7f;
    vec2 wrapped = canvas_text_size(drawing, style, text);
    cr_assert(wrapped.x <= style.wrap_width && wrapped.y == 2 * line.y);
    cr_assert_eq(canvas_text(drawing, (vec2){0, 20}, style, text).x, wrapped.x);
    cr_assert_gt(ink(), 100);
}
