/* The piano roll's columns, one for each control of the movie, and the values in their cells. */
#ifndef PANELS_COLUMNS_H
#define PANELS_COLUMNS_H

#include "../game.h"
#include "widgets.h"

#define NO_COLUMN SIZE_MAX

typedef struct column {
    char label[12];
    const game_binding *binding; /* may be null */
    tas_kind kind;
    size_t offset;
    float left, width; /* from the first column's left */
} column;

typedef struct columns {
    column *items; /* in the order of the controls */
    size_t count;
    size_t click, x, y; /* of a pointer game; otherwise all NO_COLUMN */
    float width;
} columns;

/* Fails only for lack of memory. */
bool columns_create(columns *table, const game *played, const tas_movie *movie);
void columns_destroy(columns *table);
/* Sets the widths: roomy if that fits in `room`, and otherwise as near to it as stays legible. */
void columns_fit(columns *table, float room);
size_t columns_find(const columns *table, float across);
/* On or off, and not a click, which comes with a position. */
bool columns_is_button(const columns *table, size_t index);
bool columns_is_position(const columns *table, size_t index);

/* One control's value. The bytes that its kind does not use are zero. */
typedef union cell {
    uint64_t u64;
    uint32_t u32;
    uint16_t u16;
    uint8_t u8;
    int64_t i64;
    int32_t i32;
    int16_t i16;
    int8_t i8;
    float f32;
    double f64;
} cell;

cell cell_read(const column *of, const void *input);
/* Moves a number by whole steps, hundredths for a float, and stops at its kind's limits. */
cell cell_nudge(const column *of, cell value, int64_t steps);
short_text cell_text(const column *of, cell value);
/* Reads a number as a person types it. It fails naming what the column takes. */
tas_status cell_parse(const column *of, const char *text, cell *out);

#endif
