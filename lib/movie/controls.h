/* What an input looks like: its layout, flattened into controls. */
#ifndef TAS_MOVIE_CONTROLS_H
#define TAS_MOVIE_CONTROLS_H

#include "base/layout.h"

#include <tasline/movie.h>

enum {
    TAS_MOVIE_MAX_INPUT_SIZE = 65536,
    TAS_CONTROL_NAMES_LIMIT = 16 << 20 /* bytes in all of their names together */
};

typedef struct tas_packed_control {
    tas_control control;
    size_t packed_offset;
} tas_packed_control;

typedef struct tas_controls {
    const tas_layout *layout; /* an input is `element_count` of these: one struct, or bytes */
    size_t element_count;
    size_t input_size;
    size_t packed_size;
    tas_packed_control *items;
    size_t count;
    bool has_bools;
} tas_controls;

/* `layout` is a struct's, of `input_size` bytes, or that of TAS_BYTES. It must outlive `out`. */
tas_status tas_controls_make(tas_arena *arena, const tas_layout *layout, size_t input_size,
                             tas_controls *out);

/* Makes each bool in `count` packed inputs 0 or 1, as all inputs in a log must have them. */
void tas_controls_normalize(const tas_controls *controls, uint8_t *packed, size_t count);

/* Packs and normalizes `count` inputs. */
void tas_controls_pack(const tas_controls *controls, const void *inputs, size_t count,
                       uint8_t *packed);

/* Writes every byte of `count` inputs. A null `packed` stands for zeros. */
void tas_controls_unpack(const tas_controls *controls, const uint8_t *packed, size_t count,
                         void *inputs);

#endif
