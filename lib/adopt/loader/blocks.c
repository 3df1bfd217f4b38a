#define _GNU_SOURCE

#include "adopt/loader/blocks.h"

#include "adopt/failure.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    /* A smaller region is scanned in less time than the kernel takes to list its written pages. */
    SMALLEST_TRACKED = 256 << 10,
    LARGEST_PADDING = 64
};

typedef struct planner {
    tas_blocks *blocks;
    const tas_module_desc *desc;
    const char *name;
    int name_length;

    const tas_object *object;
    tas_names *names; /* its own, or null */
    size_t parts;     /* the blocks that it has so far */
} planner;

/* Named as `game`, `game #2`, `game libfoo.so.1` or `game heap`. */
static tas_status append(const planner *plan, const char *suffix, size_t part,
                         tas_block_desc block) {
    tas_blocks *blocks = plan->blocks;
    tas_block_desc *items = reallocarray(blocks->items, blocks->count + 1, sizeof *items);
    if (!items) {
        return ADOPT_OUT_OF_MEMORY();
    }
    blocks->items = items;
    char number[32] = "";
    if (part > 1) {
        snprintf(number, sizeof number, " #%zu", part);
    }
    char *name = NULL;
    if (asprintf(&name, "%.*s%s%s%s", plan->name_length, plan->name, suffix ? " " : "",
                 suffix ? suffix : "", number) < 0) {
        return ADOPT_OUT_OF_MEMORY();
    }
    block.name = name;
    items[blocks->count++] = block;
    return TAS_OK;
}

static tas_status hash_nothing(void *user, uint64_t *out) {
    (void)user;
    *out = 0;
    return TAS_OK;
}

static bool has_hashed_field(const tas_block_desc *block) {
    for (size_t i = 0; i < block->field_count; i++) {
        if (block->fields[i].flags == 0) {
            return true;
        }
    }
    return false;
}

static tas_status plan_part(planner *plan, size_t begin, size_t end) {
    if (begin >= end) {
        return TAS_OK;
    }
    tas_block_desc block = {
        .data = plan->object->base + begin,
        .size = end - begin,
        .tracking = end - begin >= SMALLEST_TRACKED ? TAS_TRACK_PAGES : TAS_TRACK_SCAN,
        .local = true,
    };
    if (plan->names) {
        ADOPT_TRY(tas_names_fields(plan->names, begin, end, plan->desc->unhashed, &block.fields,
                                   &block.field_count));
    }
    /* The host's hash, which is the heap's, speaks for these bytes too. */
    if (plan->desc->hash && !has_hashed_field(&block)) {
        block.hash = hash_nothing;
    }
    return append(plan, plan->object->library, ++plan->parts, block);
}

static bool matches_any(const tas_global *global, const char *const *patterns) {
    while (patterns && *patterns && !tas_global_matches(global, *patterns)) {
        patterns++;
    }
    return patterns && *patterns;
}

static tas_status plan_segment(planner *plan, tas_stretch stretch) {
    size_t count = 0;
    const tas_global *globals = plan->names ? tas_names_globals(plan->names, &count) : NULL;
    size_t begin = stretch.begin;
    bool after_cut = false;
    for (size_t i = 0; i < count; i++) {
        const tas_field *field = &globals[i].field;
        bool cut = field->offset >= begin && field->offset + field->size <= stretch.end &&
                   matches_any(&globals[i], plan->desc->leave_out);
        if (cut) {
            bool padding = after_cut && field->offset - begin < LARGEST_PADDING &&
                           !tas_names_stripped(plan->names);
            ADOPT_TRY(padding ? TAS_OK : plan_part(plan, begin, field->offset));
            begin = field->offset + field->size;
        }
        after_cut = cut;
    }
    return plan_part(plan, begin, stretch.end);
}

/* A pattern may be meant for a library. If it suits none, the module's names tell why. */
static tas_status check_patterns(const tas_blocks *blocks, const char *const *patterns) {
    for (; patterns && *patterns; patterns++) {
        if (!blocks->names[0]) {
            return ADOPT_ERROR(TAS_ERROR_ARGUMENT, "an opaque module has no names to match \"%s\"",
                               *patterns);
        }
        tas_status status = TAS_ERROR_MISSING;
        for (size_t i = TAS_OBJECT_LIMIT; i-- > 0 && status != TAS_OK;) {
            status = blocks->names[i] ? tas_names_require(blocks->names[i], *patterns) : status;
        }
        ADOPT_TRY(status);
    }
    return TAS_OK;
}

tas_status tas_blocks_plan(tas_blocks *blocks, const tas_objects *objects, tas_heap *heap,
                           const tas_module_desc *desc) {
    const char *file = strrchr(objects->items[0].path, '/') + 1;
    planner plan = {
        .blocks = blocks,
        .desc = desc,
        .name = desc->name ? desc->name : file,
        .name_length = (int)(desc->name ? strlen(desc->name) : 1 + strcspn(file + 1, ".")),
    };
    for (size_t i = 0; i < objects->count; i++) {
        plan.object = &objects->items[i];
        if (!desc->opaque && !plan.object->is_runtime) {
            ADOPT_TRY(tas_names_open(plan.object->path, &blocks->names[i]));
        }
        plan.names = blocks->names[i];
        plan.parts = 0;
        for (size_t segment = 0; segment < plan.object->copy.segment_count; segment++) {
            ADOPT_TRY(plan_segment(&plan, tas_copy_writable(&plan.object->copy, segment)));
        }
    }
    ADOPT_TRY(check_patterns(blocks, desc->leave_out));
    ADOPT_TRY(check_patterns(blocks, desc->unhashed));
    /* How large the heap will be is not known yet, and tracking a small one costs little. */
    tas_block_desc block = {
        .heap = heap, .tracking = TAS_TRACK_PAGES, .hash = desc->hash, .user = desc->user};
    return append(&plan, "heap", 1, block);
}

void tas_blocks_release(tas_blocks *blocks) {
    for (size_t i = 0; i < blocks->count; i++) {
        free((void *)blocks->items[i].name);
    }
    free(blocks->items);
    for (size_t i = 0; i < TAS_OBJECT_LIMIT; i++) {
        tas_names_close(blocks->names[i]);
    }
}

tas_status tas_blocks_add(const tas_blocks *blocks, tas_state *state) {
    /* No block can be taken out again, so the likely refusal comes before any is added. */
    for (size_t i = 0; i < blocks->count; i++) {
        if (tas_state_tracking(state, blocks->items[i].name, &(tas_tracking){0}) == TAS_OK) {
            return ADOPT_ERROR(TAS_ERROR_ARGUMENT,
                               "the state already has a block \"%s\"; give the module another name",
                               blocks->items[i].name);
        }
    }
    for (size_t i = 0; i < blocks->count; i++) {
        ADOPT_TRY(tas_state_add(state, &blocks->items[i]));
    }
    return TAS_OK;
}
