#include "picker.h"

#include "theme.h"
#include "widgets.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define ENDING ".tasl"
#define ROW_HEIGHT 24.0F

enum {
    ROWS = 10
};

typedef struct picker_layout {
    rect card, title, folder, field, list, track, note, accept, cancel;
} picker_layout;

static picker_layout arrange(const picker *view) {
    const vec2 size = {560, 204 + ROWS * ROW_HEIGHT};
    vec2 center = area_center(view->window);
    picker_layout at = {
        .card = {floorf(center.x - size.x / 2), floorf(center.y - size.y / 2), size.x, size.y}};
    rect rest = area_inset(at.card, 24, 16);
    at.title = area_cut_top(&rest, 36);
    at.folder = area_cut_top(&rest, 24);
    at.field = area_inset(area_cut_top(&rest, 52), 0, 10);
    at.list = area_cut_top(&rest, ROWS * ROW_HEIGHT);
    at.track = area_cut_right(&at.list, THEME_BAR);
    at.note = area_inset(area_cut_bottom(&rest, 42), 0, 4);
    at.accept = area_cut_right(&at.note, 110);
    area_cut_right(&at.note, THEME_GAP);
    at.cancel = area_cut_right(&at.note, 110);
    return at;
}

static bool ends_with(const char *text, const char *ending) {
    size_t length = strlen(text);
    return length >= strlen(ending) && label_contains(text + length - strlen(ending), ending);
}

static disk_path in_folder(const picker *view, const char *name) {
    return disk_format("%s%s%s", view->folder.text, ends_with(view->folder.text, "/") ? "" : "/",
                       name);
}

static void add_item(void *user, const char *name) {
    picker *view = user;
    if ((name[0] == '.' && strcmp(name, "..") != 0) || strlen(name) + 1 >= sizeof(picker_item) ||
        (!view->field.selected && !label_contains(name, view->field.text))) {
        return;
    }
    bool is_folder = disk_look(in_folder(view, name).text).is_folder;
    if (!is_folder && !ends_with(name, ENDING)) {
        return;
    }
    if (view->count == view->capacity) {
        picker_item *more = realloc(view->items, (2 * view->capacity + 64) * sizeof *more);
        if (!more) {
            return;
        }
        view->items = more;
        view->capacity = 2 * view->capacity + 64;
    }
    snprintf(view->items[view->count++].name, sizeof(picker_item), "%s%s", name,
             is_folder ? "/" : "");
}

static int compare_items(const void *one, const void *other) {
    int folders = ends_with(other, "/") - ends_with(one, "/");
    return folders ? folders : strcmp(one, other);
}

void picker_list(picker *view) {
    view->count = 0;
    view->top = 0;
    view->lit = -1;
    view->complaint = NULL;
    disk_list(view->folder.text, add_item, view);
    if (view->count > 0) {
        qsort(view->items, view->count, sizeof *view->items, compare_items);
    }
}

static void enter_folder(picker *view, const char *folder, const char *name) {
    view->folder = disk_full_path(folder);
    text_field_set(&view->field, name, true);
    picker_list(view);
}

void picker_open(picker *view, const panels_picking *picking, const char *near) {
    const char *name = disk_name(near);
    view->picking = *picking;
    enter_folder(view, disk_format("%.*s.", (int)(name - near), near).text,
                 picking->saving ? name : "");
}

void picker_close(picker *view) {
    free(view->items);
    *view = (picker){.window = view->window};
}

static disk_path typed_path(const picker *view) {
    const char *text = view->field.text, *home = getenv("HOME");
    if (home && text[0] == '~' && (text[1] == '/' || text[1] == '\0')) {
        return disk_format("%s%s", home, text + 1);
    }
    return disk_is_absolute(text) ? disk_format("%s", text) : in_folder(view, text);
}

/* The picker is down before the choice is heard, so that a question may follow. */
static void choose(picker *view) {
    disk_path path = typed_path(view);
    if (disk_look(path.text).is_folder) {
        enter_folder(view, path.text, "");
        return;
    }
    if (!ends_with(path.text, ENDING) && (view->picking.saving || !disk_look(path.text).exists)) {
        path = disk_format("%s" ENDING, path.text);
    }
    if (!view->picking.saving && !disk_look(path.text).exists) {
        view->complaint = "There is no such file";
        return;
    }
    panels_picking picking = view->picking;
    picker_close(view);
    picking.chosen(picking.user, path.text);
}

static void light(picker *view, int64_t index) {
    view->lit = index;
    view->top = index_between(view->top, index - ROWS + 1, index);
    text_field_set(&view->field, view->items[index].name, true);
}

void picker_run(picker *view, player_command command) {
    int64_t count = (int64_t)view->count;
    if (command == COMMAND_CONFIRM) {
        choose(view);
    } else if (command == COMMAND_CANCEL) {
        picker_close(view);
    } else if (command == COMMAND_NEXT_CHOICE && count > 0) {
        light(view, (view->lit + 1) % count);
    } else if (command == COMMAND_PREVIOUS_CHOICE && count > 0) {
        light(view, (view->lit > 0 ? view->lit : count) - 1);
    }
}

rect picker_row(const picker *view, size_t index) {
    rect list = arrange(view).list;
    return (rect){list.x, list.y + (float)((int64_t)index - view->top) * ROW_HEIGHT, list.width,
                  ROW_HEIGHT};
}

static scroll_bar bar_of(const picker *view) {
    return (scroll_bar){arrange(view).track, (double)view->top, ROWS,
                        fmax((double)view->count - ROWS, 0)};
}

/* A click on a movie names it, and a second click chooses it. */
void picker_press(picker *view, vec2 at) {
    picker_layout layout = arrange(view);
    if (area_holds(layout.list, at)) {
        int64_t index = view->top + (int64_t)((at.y - layout.list.y) / ROW_HEIGHT);
        if (index < (int64_t)view->count) {
            bool chooses = index == view->lit || ends_with(view->items[index].name, "/");
            light(view, index);
            picker_run(view, chooses ? COMMAND_CONFIRM : COMMAND_NONE);
        }
    } else if (area_holds(layout.track, at)) {
        view->top = (int64_t)scroll_bar_drag(bar_of(view), at, 0);
    } else if (area_holds(layout.accept, at) || area_holds(layout.cancel, at)) {
        picker_run(view, area_holds(layout.accept, at) ? COMMAND_CONFIRM : COMMAND_CANCEL);
    }
}

void picker_scroll(picker *view, double rows) {
    view->top =
        index_between(view->top + whole_steps(&view->wheel, rows), 0, (int64_t)view->count - ROWS);
}

static void draw_items(const picker *view, canvas *pen, vec2 pointer) {
    for (size_t i = (size_t)view->top; i < view->count && i < (size_t)view->top + ROWS; i++) {
        rect row = picker_row(view, i);
        bool is_folder = ends_with(view->items[i].name, "/");
        if ((int64_t)i == view->lit || area_holds(row, pointer)) {
            canvas_rect(pen, row, 4, (int64_t)i == view->lit ? THEME_SELECTION : THEME_HOVER);
        }
        icon_draw(pen, is_folder ? ICON_FOLDER : ICON_FILE, area_left(row, 15), 0.85F,
                  is_folder ? THEME_MUTED : THEME_ACCENT);
        label_draw(pen, area_left(row, 30),
                   label_style(THEME_BODY, THEME_TEXT, FACE_REGULAR, ALIGN_LEFT), row.width - 34,
                   view->items[i].name);
    }
    scroll_bar_draw(bar_of(view), pen, false);
}

void picker_draw(const picker *view, canvas *pen, vec2 pointer) {
    if (!view->picking.chosen) {
        return;
    }
    picker_layout at = arrange(view);
    bool saving = view->picking.saving;
    canvas_rect(pen, view->window, 0, THEME_VEIL);
    card_draw(pen, at.card, THEME_PANEL);
    canvas_text(pen, area_left(at.title, 0),
                label_style(THEME_HEADING, THEME_TEXT, FACE_BOLD, ALIGN_LEFT),
                saving ? "Save the movie as" : "Open a movie");
    /* The end of a long path is what tells most. */
    text_style style = label_style(12, THEME_MUTED, FACE_REGULAR, ALIGN_LEFT);
    float hidden = fmaxf(canvas_text_size(pen, style, view->folder.text).x - at.folder.width, 0);
    canvas_push_clip(pen, at.folder);
    canvas_text(pen, area_left(at.folder, -hidden), style, view->folder.text);
    canvas_pop(pen);
    text_field_draw(&view->field, pen, at.field, ICON_FILE, THEME_ACCENT,
                    "Type a name or a path; Tab picks from the list");
    draw_items(view, pen, pointer);
    if (view->complaint) {
        style.color = THEME_ERROR;
        canvas_text(pen, area_left(at.note, 0), style, view->complaint);
    }
    push_button_draw(pen, at.cancel, "Cancel", false, pointer);
    push_button_draw(pen, at.accept, saving ? "Save" : "Open", true, pointer);
}
