#include "movie/controls.h"

#include "base/error.h"

#include <stdio.h>
#include <string.h>

enum {
    INDEX_LIMIT = sizeof ".[65535]"
};

/* Walks a layout twice: to measure, while there are no names or items, and then to fill in. */
typedef struct flattener {
    tas_controls *controls;
    char *names;
    size_t names_size;
    char path[TAS_NESTING_LIMIT * (TAS_NAME_LIMIT + INDEX_LIMIT)];
} flattener;

/* Where a value lies, and how much of the path names it. */
typedef struct place {
    size_t offset;
    size_t packed_offset;
    size_t path_length;
} place;

static void add_control(flattener *flat, tas_kind kind, place at) {
    tas_controls *controls = flat->controls;
    if (flat->names && controls->items) {
        char *name = memcpy(flat->names + flat->names_size, flat->path, at.path_length);
        name[at.path_length] = '\0';
        controls->items[controls->count] = (tas_packed_control){
            .control = {name, at.offset, kind == TAS_BYTES ? TAS_U8 : kind},
            .packed_offset = at.packed_offset,
        };
    }
    controls->count++;
    controls->has_bools = controls->has_bools || kind == TAS_BOOL;
    flat->names_size += at.path_length + 1;
}

static void add_value(flattener *flat, const tas_layout *layout, place at);

static void add_array(flattener *flat, const tas_layout *element, size_t count, place at) {
    for (size_t i = 0; i < count; i++) {
        int length = snprintf(flat->path + at.path_length, INDEX_LIMIT, "[%u]", (uint16_t)i);
        add_value(flat, element,
                  (place){at.offset + i * element->size,
                          at.packed_offset + i * element->packed_size,
                          at.path_length + (size_t)length});
    }
}

static void add_member(flattener *flat, const tas_member *member, place at) {
    if (at.path_length > 0) {
        flat->path[at.path_length++] = '.';
    }
    size_t length = strlen(member->name);
    memcpy(flat->path + at.path_length, member->name, length + 1);
    at = (place){at.offset + member->offset, at.packed_offset + member->packed_offset,
                 at.path_length + length};
    if (member->count == 1) {
        add_value(flat, member->child, at);
    } else {
        add_array(flat, member->child, member->count, at);
    }
}

static void add_value(flattener *flat, const tas_layout *layout, place at) {
    if (layout->kind != TAS_STRUCT) {
        add_control(flat, layout->kind, at);
    }
    for (size_t i = 0; i < layout->stored_count; i++) {
        add_member(flat, layout->stored[i], at);
    }
}

static void flatten(flattener *flat) {
    tas_controls *controls = flat->controls;
    controls->count = 0;
    flat->names_size = 0;
    if (controls->layout->kind == TAS_STRUCT) {
        add_value(flat, controls->layout, (place){0});
    } else {
        add_array(flat, controls->layout, controls->element_count, (place){0});
    }
}

tas_status tas_controls_make(tas_arena *arena, const tas_layout *layout, size_t input_size,
                             tas_controls *out) {
    size_t element_count = input_size / layout->size;
    *out = (tas_controls){
        .layout = layout,
        .element_count = element_count,
        .input_size = input_size,
        .packed_size = element_count * layout->packed_size,
    };
    if (out->packed_size == 0) {
        return TAS_ERROR(TAS_ERROR_ARGUMENT, "input_fields: no field would be stored");
    }
    flattener flat = {.controls = out};
    flatten(&flat);
    if (flat.names_size > TAS_CONTROL_NAMES_LIMIT) {
        return TAS_ERROR(TAS_ERROR_LIMIT, "input_fields: the controls' names pass %d bytes in all",
                         TAS_CONTROL_NAMES_LIMIT);
    }
    flat.names = tas_arena_allocate(arena, flat.names_size);
    out->items = tas_arena_allocate(arena, out->count * sizeof *out->items);
    if (!flat.names || !out->items) {
        return tas_memory_failure(arena->memory);
    }
    flatten(&flat);
    return TAS_OK;
}

void tas_controls_normalize(const tas_controls *controls, uint8_t *packed, size_t count) {
    for (size_t frame = 0; controls->has_bools && frame < count; frame++) {
        uint8_t *input = packed + frame * controls->packed_size;
        for (size_t i = 0; i < controls->count; i++) {
            const tas_packed_control *item = &controls->items[i];
            if (item->control.kind == TAS_BOOL) {
                input[item->packed_offset] = input[item->packed_offset] != 0;
            }
        }
    }
}

void tas_controls_pack(const tas_controls *controls, const void *inputs, size_t count,
                       uint8_t *packed) {
    tas_layout_pack(controls->layout, inputs, count * controls->element_count, packed);
    tas_controls_normalize(controls, packed, count);
}

void tas_controls_unpack(const tas_controls *controls, const uint8_t *packed, size_t count,
                         void *inputs) {
    memset(inputs, 0, count * controls->input_size);
    if (packed) {
        tas_layout_unpack(controls->layout, packed, count * controls->element_count, inputs);
    }
}
