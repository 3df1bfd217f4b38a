#include "inspector.h"

#include "theme.h"

#include <math.h>
#include <string.h>
#include <time.h>

/* Seconds of rest for each second of work. */
#define REST 15.0

/* One pass over a snapshot's values, or over two snapshots' differences. */
typedef struct listing {
    inspector *view;
    bool comparing; /* it counts lines, and leaves those in sight as they are */
    char block[INSPECTOR_TEXT_SIZE];
    bool begun, folded;
    int64_t lines, values;
    bool stopped;
} listing;

static int64_t lines_in_sight(const inspector *view) {
    return index_between((int64_t)(view->list.height / THEME_ROW), 1, INSPECTOR_MOST_IN_SIGHT);
}

static char *find_folded(inspector *view, const char *block) {
    for (size_t i = 0; i < INSPECTOR_MOST_FOLDED; i++) {
        if (strcmp(view->folded[i], block) == 0) {
            return view->folded[i];
        }
    }
    return NULL;
}

/* Rows of bytes come as "00 ff 00 ...", too wide for the panel, so they close up into fours. */
static void copy_value(char *to, const char *text) {
    label_copy(to, INSPECTOR_TEXT_SIZE, text);
    if (to[strspn(to, "0123456789abcdef ")] != '\0') {
        return;
    }
    size_t spaces = 0;
    for (const char *from = to; (*to = *from); from++) {
        to += *from != ' ' || ++spaces % 4 == 0;
    }
}

/* Counts a line. Returns it, blank, if it is in sight. */
static inspector_line *add_line(listing *pass, const char *name) {
    inspector *view = pass->view;
    int64_t index = pass->lines++ - view->top;
    if (pass->comparing || index < 0 || index >= lines_in_sight(view)) {
        return NULL;
    }
    inspector_line *line = &view->lines[view->line_count++];
    *line = (inspector_line){0};
    label_copy(line->name, sizeof line->name, name);
    return line;
}

static bool is_sought(const inspector *view, const char *block, const char *path) {
    for (const char *words = view->search; *(words += strspn(words, " "));) {
        char word[sizeof view->search];
        size_t length = strcspn(words, " ");
        label_copy(word, length + 1, words);
        if (!label_contains(path, word) && !label_contains(block, word)) {
            return false;
        }
        words += length;
    }
    return true;
}

static inspector_line *add_value(listing *pass, const char *block, const char *path,
                                 const char *text) {
    pass->values++;
    if (!is_sought(pass->view, block, path)) {
        return NULL;
    }
    char name[INSPECTOR_TEXT_SIZE];
    label_copy(name, sizeof name, block);
    if (!pass->begun || strcmp(name, pass->block) != 0) {
        pass->begun = true;
        memcpy(pass->block, name, sizeof name);
        pass->folded = find_folded(pass->view, name) != NULL;
        inspector_line *heading = add_line(pass, name);
        if (heading) {
            heading->is_block = true;
            heading->folded = pass->folded;
        }
    }
    inspector_line *line = pass->folded ? NULL : add_line(pass, path);
    if (line) {
        memcpy(line->block, name, sizeof name);
        copy_value(line->value, text);
    }
    return line;
}

/* It looks a page further than it shows, so that scrolling finds the end of a list that grew. */
static bool goes_on(listing *pass) {
    const inspector *view = pass->view;
    bool far_enough = pass->lines >= view->top + 2 * lines_in_sight(view);
    pass->stopped = pass->values >= INSPECTOR_MOST_VALUES || (far_enough && !view->needs_counting);
    return !pass->stopped;
}

static bool list_value(void *user, const tas_value *value) {
    add_value(user, value->block, value->path, value->text);
    return goes_on(user);
}

static bool list_difference(void *user, const tas_difference *difference) {
    inspector_line *line = add_value(user, difference->block, difference->path, difference->after);
    if (line) {
        line->changed = true;
        copy_value(line->before, difference->before);
    }
    return goes_on(user);
}

/* Lines are matched by their place. Where an array before them grew, the names differ, and they
 * count as unchanged. */
static bool compare_value(void *user, const tas_value *value) {
    listing *pass = user;
    int64_t before = pass->lines;
    add_value(pass, value->block, value->path, value->text);
    int64_t index = pass->lines - 1 - pass->view->top;
    if (pass->lines > before && !pass->folded && index >= 0 &&
        index < (int64_t)pass->view->line_count) {
        inspector_line *line = &pass->view->lines[index];
        copy_value(line->before, value->text);
        line->changed = !line->is_block && strcmp(line->name, value->path) == 0 &&
                        strcmp(line->value, line->before) != 0;
    }
    return index < (int64_t)pass->view->line_count && pass->values < INSPECTOR_MOST_VALUES;
}

static void list_lines(inspector *view) {
    listing pass = {.view = view};
    view->line_count = 0;
    if (!view->only_changes) {
        tas_snapshot_visit(view->now, list_value, &pass);
        tas_snapshot_visit(view->before, compare_value,
                           &(listing){.view = view, .comparing = true});
    } else if (view->before &&
               tas_snapshot_diff(view->before, view->now, list_difference, &pass) != TAS_OK) {
        label_copy(view->error, sizeof view->error, tas_last_error());
    }
    bool at_limit = pass.values >= INSPECTOR_MOST_VALUES;
    if (!pass.stopped || at_limit || pass.lines > view->total) {
        view->total = pass.lines;
        view->cut_short = at_limit;
    }
    view->needs_counting = view->needs_listing = false;
    inspector_scroll_to(view, view->top);
}

static bool note_block(void *user, const tas_difference *difference) {
    label_copy(user, INSPECTOR_TEXT_SIZE, difference->block);
    return false;
}

typedef struct block_search {
    listing pass;
    char block[INSPECTOR_TEXT_SIZE];
} block_search;

static bool find_block(void *user, const tas_value *value) {
    block_search *search = user;
    int64_t line = search->pass.lines;
    add_value(&search->pass, value->block, value->path, value->text);
    if (strcmp(search->pass.block, search->block) == 0) {
        inspector_scroll_to(search->pass.view, line);
        return false;
    }
    return search->pass.values < INSPECTOR_MOST_VALUES;
}

/* Blocks come in name order, and the first may well be idle. */
static void show_first_change(inspector *view) {
    block_search search = {.pass = {.view = view, .comparing = true}};
    if (tas_snapshot_diff(view->before, view->now, note_block, search.block) == TAS_OK &&
        search.block[0]) {
        view->steered = true;
        tas_snapshot_visit(view->now, find_block, &search);
    }
}

/* Null if it is not pinned. The names are cut short as a line's are. */
static inspector_line *find_pin(inspector *view, const char *block, const char *path) {
    for (inspector_line *pin = view->pins; pin < view->pins + view->pin_count; pin++) {
        if (strncmp(pin->name, path, INSPECTOR_TEXT_SIZE - 1) == 0 &&
            strncmp(pin->block, block, INSPECTOR_TEXT_SIZE - 1) == 0) {
            return pin;
        }
    }
    return NULL;
}

static bool read_pin(void *user, const tas_value *value) {
    listing *pass = user;
    inspector_line *pin = find_pin(pass->view, value->block, value->path);
    if (pin) {
        copy_value(pin->value, value->text);
        pass->lines++;
    }
    return pass->lines < (int64_t)pass->view->pin_count && ++pass->values < INSPECTOR_MOST_VALUES;
}

/* One that the state no longer has shows a dash. */
static void read_pins(inspector *view) {
    for (inspector_line *pin = view->pins; pin < view->pins + view->pin_count; pin++) {
        memcpy(pin->before, pin->value, sizeof pin->before);
        label_copy(pin->value, sizeof pin->value, "–");
    }
    tas_snapshot_visit(view->now, read_pin, &(listing){.view = view});
    for (inspector_line *pin = view->pins; pin < view->pins + view->pin_count; pin++) {
        pin->changed = view->before && strcmp(pin->value, pin->before) != 0;
    }
}

static void take_snapshot(inspector *view, const session *shown) {
    uint64_t hash = 0;
    if (view->now && view->frame == session_frame(shown) &&
        tas_state_hash(shown->state, &hash) == TAS_OK && hash == tas_snapshot_hash(view->now)) {
        return;
    }
    tas_snapshot *taken = NULL;
    if (tas_snapshot_take(shown->state, &taken) != TAS_OK) {
        label_copy(view->error, sizeof view->error, tas_last_error());
        return;
    }
    view->error[0] = '\0';
    tas_snapshot_destroy(view->before);
    view->before = view->now;
    view->now = taken;
    view->frame = session_frame(shown);
    view->needs_listing = true;
    read_pins(view);
    if (view->before && !view->steered && !view->only_changes) {
        show_first_change(view);
    }
}

void inspector_update(inspector *view, const session *shown, double seconds) {
    if (!view->open) {
        return;
    }
    clock_t start = clock();
    view->rest -= seconds;
    bool due = view->rest <= 0 && !shown->seeking.active;
    if (due) {
        take_snapshot(view, shown);
    }
    /* A list that has shrunk scrolls back, and is listed once more. */
    while (view->now && view->needs_listing) {
        list_lines(view);
    }
    if (due) {
        view->rest = REST * (double)(clock() - start) / CLOCKS_PER_SEC;
    }
}

void inspector_set_open(inspector *view, bool open) {
    tas_snapshot_destroy(view->now);
    tas_snapshot_destroy(view->before);
    view->now = view->before = NULL;
    view->open = open;
    view->steered = false;
    view->line_count = 0;
    view->rest = 0;
    view->needs_counting = true;
}

void inspector_place(inspector *view, rect area) {
    int64_t lines = lines_in_sight(view);
    view->area = area;
    rect heading = area_cut_top(&area, DRAWER_HEADING);
    view->filter = area_inset(area_cut_right(&heading, 104), 6, 6);
    view->search_box = area_inset(area_cut_right(&heading, floorf(heading.width - 110)), 0, 5);
    view->list = area_inset(area, 1, 4);
    view->pinned = area_cut_top(&view->list, (float)view->pin_count * THEME_ROW);
    area_cut_right(&view->pinned, THEME_BAR);
    area_cut_top(&view->list, view->pin_count > 0 ? 5 : 0);
    view->needs_listing |= lines != lines_in_sight(view);
    view->track = area_cut_right(&view->list, THEME_BAR);
}

scroll_bar inspector_scroll_bar(const inspector *view) {
    int64_t visible = lines_in_sight(view);
    return (scroll_bar){view->track, (double)view->top, (double)visible,
                        (double)index_between(view->total - visible, 0, INT64_MAX)};
}

void inspector_scroll_to(inspector *view, int64_t top) {
    top = index_between(top, 0, view->total - lines_in_sight(view));
    view->needs_listing |= top != view->top;
    view->steered |= top != view->top;
    view->top = top;
}

void inspector_search(inspector *view, const char *words) {
    label_copy(view->search, sizeof view->search, words);
    view->top = 0;
    view->steered = view->needs_listing = view->needs_counting = true;
}

const inspector_line *inspector_line_at(const inspector *view, vec2 at) {
    if (view->open && area_holds(view->pinned, at)) {
        size_t pin = (size_t)((at.y - view->pinned.y) / THEME_ROW);
        return pin < view->pin_count ? &view->pins[pin] : NULL;
    }
    if (!view->open || !area_holds(view->list, at)) {
        return NULL;
    }
    size_t index = (size_t)((at.y - view->list.y) / THEME_ROW);
    return index < view->line_count ? &view->lines[index] : NULL;
}

/* With no room for another, the oldest makes way. */
static void toggle_pin(inspector *view, inspector_line line) {
    inspector_line *pinned = find_pin(view, line.block, line.name);
    if (pinned || view->pin_count == INSPECTOR_MOST_PINS) {
        size_t gone = pinned ? (size_t)(pinned - view->pins) : 0;
        memmove(&view->pins[gone], &view->pins[gone + 1], (--view->pin_count - gone) * sizeof line);
    }
    if (!pinned) {
        view->pins[view->pin_count++] = line;
    }
    inspector_place(view, view->area);
}

void inspector_press(inspector *view, vec2 at) {
    const inspector_line *line = inspector_line_at(view, at);
    if (area_holds(view->filter, at)) {
        view->only_changes = !view->only_changes;
        view->top = 0;
    } else if (line && line->is_block) {
        char *slot = find_folded(view, line->folded ? line->name : "");
        if (slot) {
            label_copy(slot, INSPECTOR_TEXT_SIZE, line->folded ? "" : line->name);
        }
    } else if (line) {
        toggle_pin(view, *line);
    } else {
        return;
    }
    view->needs_listing = view->needs_counting = true;
}
