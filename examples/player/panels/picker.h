/* Choosing a movie's file: a folder's listing, and a line that takes a name or any path. */
#ifndef PANELS_PICKER_H
#define PANELS_PICKER_H

#include "../disk.h"
#include "panels.h"
#include "text_field.h"

typedef struct picker_item {
    char name[256]; /* a folder's ends with a slash */
} picker_item;

typedef struct picker {
    panels_picking picking; /* up while it has `chosen` */
    rect window;
    disk_path folder;
    text_field field;
    const char *complaint; /* about the last choice; may be null */
    picker_item *items;    /* that match what was typed: the folders, then the movies */
    size_t count, capacity;
    int64_t top, lit; /* `lit` is -1 until the keys have chosen one */
    double wheel;
} picker;

void picker_open(picker *view, const panels_picking *picking, const char *near);
void picker_close(picker *view);
/* Call it when the text has changed. */
void picker_list(picker *view);
void picker_run(picker *view, player_command command);
rect picker_row(const picker *view, size_t index);
void picker_press(picker *view, vec2 at);
void picker_scroll(picker *view, double rows);
void picker_draw(const picker *view, canvas *pen, vec2 pointer);

#endif
