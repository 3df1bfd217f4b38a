/* A cell is one player's packed input at one frame. This codes runs of them for a datagram. */
#ifndef TAS_MATCH_INPUT_RUNS_H
#define TAS_MATCH_INPUT_RUNS_H

#include "base/reader.h"

#include <tasline/match.h>

enum {
    TAS_MATCH_MAX_INPUT = 256 /* described bytes in one player's input */
};

typedef struct tas_cell {
    bool present;
    const uint8_t *bytes; /* zeros for an absent player */
} tas_cell;

tas_cell tas_cell_absent(void);

/* Set the first three members, and zero the rest. */
typedef struct tas_run_writer {
    uint8_t *out;
    size_t capacity;
    size_t cell_size;
    size_t size;
    tas_cell last;
    uint8_t *run; /* the latest code, if it counts repeats */
} tas_run_writer;

/* False if there is no room. The cell's bytes must last until the next is written. */
bool tas_runs_write(tas_run_writer *writer, tas_cell cell);

typedef struct tas_run_reader {
    tas_reader in;
    size_t cell_size;
    unsigned repeats;
    bool present;
    uint8_t bytes[TAS_MATCH_MAX_INPUT];
} tas_run_reader;

void tas_runs_open(tas_run_reader *reader, const uint8_t *bytes, size_t size, size_t cell_size);

/* Moves to the next cell. False at the end or on failure; `in.status` tells which. */
bool tas_runs_next(tas_run_reader *reader);

#endif
