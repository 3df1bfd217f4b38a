#include "costs.h"

#include "theme.h"

#include <math.h>
#include <stdio.h>

#define REST_SECONDS 0.25 /* slow enough to read */
#define FIGURE_WIDTH 70.0F

/* The costliest blocks, in order. */
typedef struct ranking {
    tas_block_cost blocks[COSTS_MOST_BLOCKS];
    size_t count;
} ranking;

static bool costs_more(const tas_block_cost *one, const tas_block_cost *other) {
    return one->stored_bytes != other->stored_bytes ? one->stored_bytes > other->stored_bytes
                                                    : one->changed_bytes > other->changed_bytes;
}

static void rank(ranking *top, const tas_block_cost *cost) {
    size_t place = top->count;
    top->count += top->count < COSTS_MOST_BLOCKS;
    for (; place > 0 && costs_more(cost, &top->blocks[place - 1]); place--) {
        if (place < COSTS_MOST_BLOCKS) {
            top->blocks[place] = top->blocks[place - 1];
        }
    }
    if (place < COSTS_MOST_BLOCKS) {
        top->blocks[place] = *cost;
    }
}

static cost_line *add_line(cost_list *view, const tas_block_cost *block, uint64_t changed,
                           double all_changed) {
    cost_line *line = &view->lines[view->line_count++];
    *line = (cost_line){.changed = (double)changed / fmax((double)block->captures, 1),
                        .share = (float)fmin((double)changed / fmax(all_changed, 1), 1)};
    return line;
}

static void list_block(cost_list *view, const tas_block_cost *block, double all_changed) {
    cost_line *line = add_line(view, block, block->changed_bytes, all_changed);
    line->is_block = true;
    line->stored = block->stored_bytes;
    label_copy(line->name, sizeof line->name, block->block);
    for (size_t i = 0; i < block->range_count; i++) {
        const tas_busy_range *range = &block->ranges[i];
        line = add_line(view, block, range->changed_bytes, all_changed);
        label_copy(line->name, sizeof line->name, range->path);
        if (!range->path[0]) {
            snprintf(line->name, sizeof line->name, "0x%zx to 0x%zx", range->offset,
                     range->offset + range->size - 1);
        }
    }
}

void costs_update(cost_list *view, const tas_timeline *timeline, double seconds) {
    view->rest -= seconds;
    if (view->rest <= 0) {
        ranking top = {.count = 0};
        tas_block_cost cost;
        double all_changed = 0;
        for (view->block_count = 0; tas_timeline_get_cost(timeline, view->block_count, &cost);
             view->block_count++) {
            rank(&top, &cost);
            all_changed += (double)cost.changed_bytes;
        }
        view->line_count = 0;
        for (size_t i = 0; i < top.count; i++) {
            list_block(view, &top.blocks[i], all_changed);
        }
        view->rest = REST_SECONDS;
    }
    costs_scroll_to(view, view->top);
}

static rect list_area(const cost_list *view) {
    rect area = view->area;
    area_cut_top(&area, DRAWER_HEADING);
    area = area_inset(area, 1, 4);
    area_cut_right(&area, THEME_BAR);
    return area;
}

scroll_bar costs_bar(const cost_list *view) {
    rect list = list_area(view);
    double visible = fmax(floorf(list.height / THEME_ROW), 1);
    return (scroll_bar){{list.x + list.width, list.y, THEME_BAR, list.height},
                        (double)view->top,
                        visible,
                        fmax((double)view->line_count - visible, 0)};
}

void costs_scroll_to(cost_list *view, int64_t top) {
    view->top = index_between(top, 0, (int64_t)costs_bar(view).last_position);
}

/* Takes the two columns of figures off a row. */
static void draw_figures(canvas *pen, rect *row, color ink, const char *changed,
                         const char *stored) {
    text_style style = label_style(THEME_SMALL, ink, FACE_MONO, ALIGN_RIGHT);
    canvas_text(pen, area_right(area_cut_right(row, FIGURE_WIDTH), 4), style, stored);
    canvas_text(pen, area_right(area_cut_right(row, FIGURE_WIDTH), 4), style, changed);
}

static void draw_line(const cost_line *line, canvas *pen, rect row) {
    rect bar = area_inset(row, 0, 1);
    bar.width *= line->share;
    canvas_rect(pen, bar, 0, color_fade(line->is_block ? THEME_ACCENT : THEME_CHANGED, 0.13F));
    draw_figures(pen, &row, line->is_block ? THEME_TEXT : THEME_MUTED,
                 label_bytes(line->changed).text,
                 line->is_block ? label_bytes((double)line->stored).text : "");
    area_cut_left(&row, line->is_block ? THEME_GAP : 26);
    text_style style = line->is_block
                           ? label_style(THEME_SMALL, THEME_ACCENT, FACE_BOLD, ALIGN_LEFT)
                           : label_style(THEME_SMALL, THEME_MUTED, FACE_MONO, ALIGN_LEFT);
    label_draw(pen, area_left(row, 0), style, row.width, line->name);
}

void costs_draw(const cost_list *view, canvas *pen) {
    rect heading = drawer_draw(pen, view->area, "History"), rest = list_area(view);
    area_cut_right(&heading, THEME_BAR + 1);
    draw_figures(pen, &heading, THEME_FAINT, "changed/frame", "stored");
    if (view->block_count > COSTS_MOST_BLOCKS) {
        canvas_textf(pen, area_left(heading, 0),
                     label_style(THEME_SMALL, THEME_FAINT, FACE_REGULAR, ALIGN_LEFT), "%d of %zu",
                     COSTS_MOST_BLOCKS, view->block_count);
    } else if (view->block_count == 0) {
        canvas_text(pen, area_center(rest),
                    label_style(THEME_BODY, THEME_FAINT, FACE_REGULAR, ALIGN_CENTER),
                    "No states are cached");
    }
    for (size_t i = (size_t)view->top; i < view->line_count && rest.height >= THEME_ROW; i++) {
        draw_line(&view->lines[i], pen, area_cut_top(&rest, THEME_ROW));
    }
    scroll_bar_draw(costs_bar(view), pen, false);
}
