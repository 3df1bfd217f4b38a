/* The toy in the real player. It draws one of each thing that a canvas can.
 * `tasline-toy print FILE` prints a movie, for the scripts to compare. */
#include "toy.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void draw_shapes(canvas *canvas) {
    static const vec2 star[] = {{0, -50}, {12, -16}, {48, -15}, {19, 6},    {29, 40},
                                {0, 20},  {-29, 40}, {-19, 6},  {-48, -15}, {-12, -16}};
    static const vec2 zigzag[] = {{40, 300}, {100, 240}, {160, 300}, {220, 290}, {280, 260}};
    static const uint32_t pixels[] = {0xFF0000, 0x00FF00, 0x0000FF, 0xFFFFFF};
    canvas_rect(canvas, (rect){40, 120, 120, 80}, 16, 0xFF6B6BFF);
    canvas_rect_outline(canvas, (rect){180, 120, 120, 80}, 16, 4, 0xFFFFFF80);
    canvas_circle(canvas, (vec2){360, 160}, 40, 0xFFD166FF);
    canvas_ellipse(canvas, (vec2){470, 160}, (vec2){50, 25}, 0x06D6A080);
    canvas_glow(canvas, (vec2){590, 160}, 60, 0xFFFFFFFF);
    canvas_polyline(canvas, zigzag, TAS_COUNT(zigzag), 12, 0x4CC9F0FF);
    canvas_line(canvas, (vec2){320, 300}, (vec2){420, 240}, 0.5f, 0xFFFFFFFF);
    canvas_arc(canvas, (vec2){480, 270}, 36, 0.5f, 5, 10, 0xF7258580);
    canvas_picture(canvas, (rect){560, 240, 60, 60}, pixels, 2, 2);
    canvas_push(canvas, (vec2){710, 160}, 0.3f, (vec2){-1, 1});
    canvas_polygon(canvas, star, TAS_COUNT(star), 0xFFD166FF);
    canvas_pop(canvas);
    canvas_push_clip(canvas, (rect){660, 240, 100, 40});
    canvas_circle(canvas, (vec2){710, 280}, 50, 0xB388FFFF);
    canvas_pop(canvas);
}

static void draw(const void *self, canvas *canvas, const game_view *view) {
    const toy_state *state = &((const toy *)self)->state;
    canvas_gradient(canvas, (rect){0, 0, 800, 600}, 0x22304FFF, 0x4A2A55FF);
    draw_shapes(canvas);
    text_style title = {48, 0xFFFFFFFF, FACE_BOLD, ALIGN_CENTER, 0, 0x000000A0};
    canvas_textf(canvas, (vec2){400, 60}, title, "Toy at %d", (int)state->place);
    canvas_text(canvas, (vec2){200, 360},
                (text_style){18, 0xFFFFFFFF, FACE_REGULAR, ALIGN_CENTER, 260, 0},
                "Walk right to win, and mind the cliff on the left.\nÉlan → × …");
    canvas_push(canvas, (vec2){560, 380}, -0.2f, (vec2){1, 1});
    canvas_text(canvas, (vec2){0, 0}, (text_style){20, 0x06D6A0FF, FACE_MONO, ALIGN_CENTER, 0, 0},
                view->paused ? "paused" : "running");
    canvas_pop(canvas);
    canvas_circle(canvas, (vec2){200 + 4 * (float)state->place, 520}, 20, 0xFFFFFFFF);
    canvas_circle(canvas, (vec2){state->x, state->y}, 6, 0xFF6B6BFF);
}

/* A word for each frame: "." or its buttons' initials, and after a colon, its marker's note. */
static int print_movie(const char *path) {
    tas_movie *movie;
    if (tas_movie_open_file(path, NULL, &movie) != TAS_OK) {
        return EXIT_FAILURE;
    }
    for (tas_frame frame = 0; frame < tas_movie_length(movie); frame++) {
        uint8_t input[sizeof(toy_input)];
        char word[4] = ".";
        tas_movie_copy(movie, frame, 1, input);
        for (size_t i = 0, length = 0; i <= TOY_HOP; i++) {
            if (input[tas_movie_control(movie, i)->offset]) {
                word[length++] = tas_movie_control(movie, i)->name[0];
            }
        }
        const char *note = tas_movie_marker(movie, frame);
        printf("%s%s%s%s", frame > 0 ? " " : "", word, note ? ":" : "", note ? note : "");
    }
    printf("\n");
    tas_movie_destroy(movie);
    return EXIT_SUCCESS;
}

int main(int argc, char **argv) {
    if (argc == 3 && strcmp(argv[1], "print") == 0) {
        return print_movie(argv[2]);
    }
    game drawn = toy_game;
    drawn.frame_rate = getenv("TOY_AT_50") ? 50 : 0;
    drawn.draw = draw;
    return player_main(&drawn, argc, argv);
}
