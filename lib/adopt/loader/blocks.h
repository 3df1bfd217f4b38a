/* A module's memory as blocks: its objects' globals, cut around those left out, and its heap. */
#ifndef TAS_ADOPT_BLOCKS_H
#define TAS_ADOPT_BLOCKS_H

#include "adopt/loader/objects.h"
#include "adopt/names/names.h"

#include <tasline/adopt/module.h>

typedef struct tas_blocks {
    tas_block_desc *items;
    size_t count;
    tas_names *names[TAS_OBJECT_LIMIT]; /* hold the field tables; null where none were read */
} tas_blocks;

/* Start from zero, and release them even if this fails. */
tas_status tas_blocks_plan(tas_blocks *blocks, const tas_objects *objects, tas_heap *heap,
                           const tas_module_desc *desc);
void tas_blocks_release(tas_blocks *blocks);

tas_status tas_blocks_add(const tas_blocks *blocks, tas_state *state);

#endif
