#include "icons.h"

#include <stdlib.h>

#define STROKE 1.5F

/* An icon is a list of shapes about its centre. Each is a letter and its numbers: a Line or a
 * filled Polygon through points, a Disc (x, y, radius), or an Arc (x, y, radius, from, to). */
static const char *const drawings[ICON_COUNT] = {
    [ICON_UNDO] = "L-3 -6 -6 -3 -3 0 L-6 -3 2 -3 A2 1 4 -90 90 L2 5 -2 5",
    [ICON_REDO] = "L3 -6 6 -3 3 0 L6 -3 -2 -3 A-2 1 4 90 270 L-2 5 2 5",
    [ICON_INSERT] = "L-6 -6 6 -6 L-6 6 6 6 L-3 0 3 0 L0 -3 0 3",
    [ICON_CLONE] = "P-6.5 -6.5 6.5 -6.5 6.5 -1.5 -6.5 -1.5 L-6 1.5 6 1.5 6 6 -6 6 -6 1.5",
    [ICON_DELETE] =
        "L-6 -4 6 -4 L-2 -4 -2 -6.5 2 -6.5 2 -4 L-4.5 -4 -4 6.5 4 6.5 4.5 -4 L0 -1 0 3.5",
    [ICON_CLEAR] = "L-3 6 -6.5 2.5 2 -6 6.5 -1.5 -1 6 L-3 6 6 6 L-3 -1 1.5 3.5",
    [ICON_SELECT] = ("L-6 -3 -6 -6 -3 -6 L3 -6 6 -6 6 -3 L6 3 6 6 3 6 L-3 6 -6 6 -6 3 "
                     "P-2.5 -2.5 2.5 -2.5 2.5 2.5 -2.5 2.5"),
    [ICON_CUT] = "A-4 4.5 2.2 0 360 A4 4.5 2.2 0 360 L-2.6 2.6 4 -6.5 L2.6 2.6 -4 -6.5",
    [ICON_COPY] = "L-2 -2 6 -2 6 6 -2 6 -2 -2 L-6 2 -6 -6 2 -6",
    [ICON_PASTE] = ("L-3 -5 -5.5 -5 -5.5 6.5 5.5 6.5 5.5 -5 3 -5 P-3 -7.5 3 -7.5 3 -3 -3 -3 "
                    "L-2 0 2 0 L-2 3 2 3"),
    [ICON_FLAG] = "L-4 -6 -4 6.5 P-4 -6.5 6.5 -2.5 -4 1.5",
    [ICON_RETURN] = "D-5 -5 2 L-5 -5 -5 -1 A-1 -1 4 90 180 L-1 3 6 3 L3 0 6 3 3 6",
    [ICON_START] = "L-5 -5 -5 5 P5.5 -5.5 5.5 5.5 -3.5 0",
    [ICON_END] = "L5 -5 5 5 P-5.5 -5.5 3.5 0 -5.5 5.5",
    [ICON_PREVIOUS_INPUT] = "D-4.5 0 2.3 L5.5 -5 0.5 0 5.5 5",
    [ICON_NEXT_INPUT] = "D4.5 0 2.3 L-5.5 -5 -0.5 0 -5.5 5",
    [ICON_LEFT] = "L2.5 -5 -2.5 0 2.5 5",
    [ICON_RIGHT] = "L-2.5 -5 2.5 0 -2.5 5",
    [ICON_UP] = "L-5 2.5 0 -2.5 5 2.5",
    [ICON_DOWN] = "L-5 -2.5 0 2.5 5 -2.5",
    [ICON_PLAY] = "P-4 -6.5 7 0 -4 6.5",
    [ICON_PAUSE] = "P-5 -6 -1.5 -6 -1.5 6 -5 6 P1.5 -6 5 -6 5 6 1.5 6",
    [ICON_RECORD] = "D0 0 5.5",
    [ICON_MINUS] = "L-4.5 0 4.5 0",
    [ICON_PLUS] = "L-4.5 0 4.5 0 L0 -4.5 0 4.5",
    [ICON_CLOSE] = "L-4 -4 4 4 L4 -4 -4 4",
    [ICON_LIST] = "D-5.5 -5 1.3 D-5.5 0 1.3 D-5.5 5 1.3 L-1.5 -5 6 -5 L-1.5 0 6 0 L-1.5 5 6 5",
    [ICON_HELP] = "A0 -3 3.5 180 420 L1.75 0 0 1.2 0 2.4 D0 6 1.2",
    [ICON_LOCK] = "P-5.5 -1 5.5 -1 5.5 7 -5.5 7 A0 -3 3.2 180 360 L-3.2 -3 -3.2 0 L3.2 -3 3.2 0",
    [ICON_BRANCH] = "L-4 -5 -4 5 D-4 -5 2 D-4 5 2 D4.5 -4 2 L4.5 -4 4.5 -1.5 -4 2.5",
    [ICON_PATTERN] = "L-7 4 -4 4 -4 -4 -0.5 -4 -0.5 4 3 4 3 -4 6.5 -4",
    [ICON_PENCIL] = "L-6 6 -5 2 3 -6 6 -3 -2 5 -6 6",
    [ICON_SEARCH] = "A-1.5 -1.5 4.5 0 360 L2 2 6 6",
    [ICON_PIN] = "P-3 -7 3 -7 3 1 -3 1 L-5 1 5 1 L0 1 0 7",
    [ICON_FILE] = "L-5 -6.5 1 -6.5 5 -2.5 5 6.5 -5 6.5 -5 -6.5 L1 -6.5 1 -2.5 5 -2.5",
    [ICON_FOLDER] = "L-6.5 -5 -2 -5 0 -3 6.5 -3 6.5 5.5 -6.5 5.5 -6.5 -5",
    [ICON_SAVE] = "L0 -6.5 0 2 L-3.5 -1 0 2.5 3.5 -1 L-6 2.5 -6 6 6 6 6 2.5",
    [ICON_SAVE_AS] = "L0 -6.5 0 2 L-3.5 -1 0 2.5 3.5 -1 D-5 6 1.3 D0 6 1.3 D5 6 1.3",
};

enum {
    MOST_POINTS = 8
};

static void draw_shape(canvas *pen, char shape, const float *numbers, size_t count, color ink) {
    const float degree = 0.017453292F;
    vec2 points[MOST_POINTS];
    for (size_t i = 0; i < MOST_POINTS; i++) {
        points[i] = (vec2){numbers[2 * i], numbers[2 * i + 1]};
    }
    if (shape == 'L') {
        canvas_polyline(pen, points, count / 2, STROKE, ink);
    } else if (shape == 'P') {
        canvas_polygon(pen, points, count / 2, ink);
    } else if (shape == 'D') {
        canvas_circle(pen, points[0], numbers[2], ink);
    } else {
        canvas_arc(pen, points[0], numbers[2], numbers[3] * degree, numbers[4] * degree, STROKE,
                   ink);
    }
}

void icon_draw(canvas *pen, icon which, vec2 center, float scale, color ink) {
    canvas_push(pen, center, 0, (vec2){scale, scale});
    for (const char *next = drawings[which]; *next;) {
        char shape = *next++;
        float numbers[2 * MOST_POINTS] = {0};
        size_t count = 0;
        while (*next && *next < 'A' && count < sizeof numbers / sizeof *numbers) {
            char *end = NULL;
            numbers[count++] = strtof(next, &end);
            next = end + (*end != '\0');
        }
        draw_shape(pen, shape, numbers, count, ink);
    }
    canvas_pop(pen);
}
