/* The state inspector: the registered fields, live, with what changed picked out.
 *
 * It keeps the last two snapshots and lists only the lines in sight. It times that work and rests
 * in proportion, so a state that is large or slow to save is shown less often and the game keeps
 * its pace. */
#ifndef PANELS_INSPECTOR_H
#define PANELS_INSPECTOR_H

#include "../session.h"
#include "widgets.h"

enum {
    INSPECTOR_MOST_IN_SIGHT = 64,
    INSPECTOR_MOST_FOLDED = 32,
    INSPECTOR_MOST_PINS = 8,
    INSPECTOR_MOST_VALUES = 100000,
    INSPECTOR_TEXT_SIZE = 128
};

typedef struct inspector_line {
    char block[INSPECTOR_TEXT_SIZE];
    char name[INSPECTOR_TEXT_SIZE];
    char value[INSPECTOR_TEXT_SIZE];
    char before[INSPECTOR_TEXT_SIZE]; /* if it changed */
    bool is_block, folded, changed;
} inspector_line;

typedef struct inspector {
    bool open, only_changes;
    rect area, search_box, filter, pinned, list, track;
    char search[256]; /* words that a value's block and name must have between them */

    tas_snapshot *now, *before;
    tas_frame frame;
    char error[160];
    double rest; /* seconds until it may look again */

    char folded[INSPECTOR_MOST_FOLDED][INSPECTOR_TEXT_SIZE]; /* blocks' names, or empty */
    int64_t top, total;
    double wheel;
    bool needs_listing, needs_counting;
    bool steered;   /* it has been scrolled, by the person or to the first block that changed */
    bool cut_short; /* the state has more than INSPECTOR_MOST_VALUES */
    inspector_line lines[INSPECTOR_MOST_IN_SIGHT];
    size_t line_count;
    inspector_line pins[INSPECTOR_MOST_PINS]; /* in sight whatever the list shows */
    size_t pin_count;
} inspector;

/* Closing frees its snapshots. */
void inspector_set_open(inspector *view, bool open);
void inspector_place(inspector *view, rect area);
void inspector_update(inspector *view, const session *shown, double seconds);

scroll_bar inspector_scroll_bar(const inspector *view);
void inspector_scroll_to(inspector *view, int64_t top);
void inspector_search(inspector *view, const char *words);
/* Pins a value or lets it go, folds a block, or switches between all values and the changed ones.
 */
void inspector_press(inspector *view, vec2 at);
/* Null if there is none. */
const inspector_line *inspector_line_at(const inspector *view, vec2 at);

void inspector_draw(const inspector *view, canvas *pen, vec2 pointer);

#endif
