/* Telling what lies at an offset in a block's region. */
#include "state/callback/image.h"
#include "state/snapshot/print.h"
#include "state/state.h"

static const tas_member *member_at(const tas_layout *layout, size_t offset) {
    for (size_t i = 0; i < layout->member_count; i++) {
        const tas_member *member = &layout->members[i];
        if (offset >= member->offset &&
            offset - member->offset < member->count * member->child->size) {
            return member;
        }
    }
    return NULL;
}

static void name_field(tas_path *path, const tas_layout *layout, size_t count, size_t offset,
                       size_t last) {
    if (offset / layout->size != last / layout->size) {
        return;
    }
    if (count > 1) {
        tas_path_add_index(path, offset / layout->size);
    }
    offset %= layout->size;
    last %= layout->size;
    const tas_member *member = member_at(layout, offset);
    if (member && member == member_at(layout, last)) {
        tas_path_add_name(path, member->name);
        name_field(path, member->child, member->count, offset - member->offset,
                   last - member->offset);
    }
}

static void name_entry(tas_path *path, const tas_state *state, const tas_region *region,
                       size_t offset, size_t last) {
    tas_image_reader reader = tas_image_open(&state->entry_names, region->bytes, region->size);
    size_t start = 0;
    for (tas_entry entry; start <= offset && tas_image_next(&reader, &entry);) {
        if (last < reader.next_header) {
            tas_path_add_name(path, entry.name);
            return;
        }
        start = reader.next_header;
    }
}

const char *tas_state_block_name(const tas_state *state, size_t block) {
    return state->blocks[block].desc.name;
}

void tas_state_name_range(const tas_state *state, size_t block, size_t offset, size_t last,
                          char *path, size_t path_size) {
    const tas_block *named = &state->blocks[block];
    tas_path found = {.length = 0};
    if (tas_block_is_callback(named)) {
        name_entry(&found, state, &state->shadow.regions[block], offset, last);
    } else if (named->layout && named->layout->kind == TAS_STRUCT) {
        name_field(&found, named->layout, named->count, offset, last);
    }
    tas_copy_text(path, path_size, found.text);
}
