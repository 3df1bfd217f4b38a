/* Rectangles, labels and scroll bars, which every panel is made of. */
#ifndef PANELS_WIDGETS_H
#define PANELS_WIDGETS_H

#include "../canvas.h"

#include <stdbool.h>

bool area_holds(rect area, vec2 point);
vec2 area_center(rect area);
/* The middle of a side, moved inwards. */
vec2 area_left(rect area, float margin);
vec2 area_right(rect area, float margin);
rect area_inset(rect area, float across, float down);
/* Each takes a strip off `*area`, and returns the strip. */
rect area_cut_top(rect *area, float height);
rect area_cut_bottom(rect *area, float height);
rect area_cut_left(rect *area, float width);
rect area_cut_right(rect *area, float width);

float length_between(float length, float least, float most);
int64_t index_between(int64_t index, int64_t least, int64_t most);

/* How many letters UTF-8 text has. */
size_t label_letters(const char *text);
/* Copies as many whole letters as fit. Returns whether that was all. */
bool label_copy(char *to, size_t capacity, const char *text);
/* Whatever the case of their ASCII letters. */
bool label_contains(const char *text, const char *part);
text_style label_style(float size, color ink, text_face face, text_align align);
/* Draws one line, cut short with an ellipsis if it is wider than `room`. Returns its width. */
float label_draw(canvas *pen, vec2 at, text_style style, float room, const char *text);

typedef struct short_text {
    char text[32];
} short_text;

short_text label_count(int64_t count); /* 1,234,567 */
short_text label_bytes(double bytes);  /* 1.2 MB */
short_text label_time(double seconds); /* 1:02.50, or from an hour on, 1:00:02 */

/* A box that floats over the panels. */
void card_draw(canvas *pen, rect area, color fill);

/* A button with a word on it. The lit one is what Return presses. */
void push_button_draw(canvas *pen, rect area, const char *word, bool lit, vec2 pointer);

#define DRAWER_HEADING 34.0F
/* A panel under the piano roll, with its title. Returns what the title leaves of the heading. */
rect drawer_draw(canvas *pen, rect area, const char *title);

/* It runs along its track's longer side. The three lengths are in any one unit. */
typedef struct scroll_bar {
    rect track;
    double position, visible, last_position;
} scroll_bar;

void scroll_bar_draw(scroll_bar bar, canvas *pen, bool lit);
/* Where on the thumb a press takes hold: its middle, if the press missed it. */
float scroll_bar_grip(scroll_bar bar, vec2 pointer);
double scroll_bar_drag(scroll_bar bar, vec2 pointer, float grip);

/* Adds to `*remainder`, and takes out the whole part, so that slow scrolling adds up. */
int64_t whole_steps(double *remainder, double steps);

#endif
