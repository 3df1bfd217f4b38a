/* Listing the values in a snapshot. Each function returns whether to go on. */
#include "state/snapshot/print.h"
#include "state/snapshot/snapshot.h"

#include <inttypes.h>
#include <stdio.h>

typedef struct visitor {
    tas_value_fn visit;
    void *user;
    const char *block;
    tas_path path;
} visitor;

static bool visit_entry(visitor *visiting, const tas_entry *entry, uint32_t flags);

static bool emit(visitor *visiting, const char *text, tas_kind kind, uint32_t flags) {
    tas_value value = {visiting->block, visiting->path.text, text, kind, flags};
    return visiting->visit(visiting->user, &value);
}

static bool visit_bytes(visitor *visiting, const tas_entry *bytes, uint32_t flags) {
    bool as_text = tas_classify_bytes(bytes) == TAS_CONTENT_TEXT;
    size_t row = as_text ? TAS_TEXT_ROW : TAS_HEX_ROW;
    size_t length = visiting->path.length;
    for (size_t at = 0; at < bytes->count && (!as_text || bytes->data[at] != 0); at += row) {
        char text[TAS_TEXT_SIZE];
        tas_print_row(text, bytes, at, as_text);
        if (bytes->count > row) {
            tas_path_add_index(&visiting->path, at);
        }
        if (!emit(visiting, text, TAS_BYTES, flags)) {
            return false;
        }
        tas_path_cut(&visiting->path, length);
    }
    return true;
}

static bool visit_element(visitor *visiting, const tas_layout *layout, const uint8_t *element,
                          uint32_t flags) {
    if (layout->kind != TAS_STRUCT) {
        char text[TAS_TEXT_SIZE];
        tas_print_scalar(text, layout, element);
        return emit(visiting, text, layout->kind, flags);
    }
    for (size_t i = 0; i < layout->stored_count; i++) {
        const tas_member *member = layout->stored[i];
        tas_entry field = tas_member_entry(member, element);
        size_t length = tas_path_add_name(&visiting->path, member->name);
        if (!visit_entry(visiting, &field, flags | member->flags)) {
            return false;
        }
        tas_path_cut(&visiting->path, length);
    }
    return true;
}

static bool visit_entry(visitor *visiting, const tas_entry *entry, uint32_t flags) {
    const tas_layout *layout = entry->layout;
    if (layout->kind == TAS_BYTES) {
        return visit_bytes(visiting, entry, flags);
    }
    size_t length = visiting->path.length;
    for (size_t i = 0; i < entry->count && layout->packed_size > 0; i++) {
        if (entry->count > 1) {
            tas_path_add_index(&visiting->path, i);
        }
        if (!visit_element(visiting, layout, entry->data + i * layout->packed_size, flags)) {
            return false;
        }
        tas_path_cut(&visiting->path, length);
    }
    return true;
}

static bool visit_raw(visitor *visiting, const tas_saved_block *block) {
    char text[TAS_TEXT_SIZE];
    char hash[32] = "not hashed";
    if (!block->unhashed) {
        snprintf(hash, sizeof hash, "hash %016" PRIx64, block->digest);
    }
    snprintf(text, sizeof text, "%s of %zu bytes, %s", tas_local_kind(block->heap),
             block->native_size, hash);
    tas_path_cut(&visiting->path, 0);
    return emit(visiting, text, TAS_BYTES, block->unhashed ? TAS_UNHASHED : 0);
}

void tas_snapshot_visit(const tas_snapshot *snapshot, tas_value_fn visit, void *user) {
    if (!snapshot || !visit) {
        return;
    }
    visitor visiting = {.visit = visit, .user = user};
    for (size_t b = 0; b < snapshot->block_count; b++) {
        const tas_saved_block *block = &snapshot->blocks[b];
        visiting.block = block->name;
        if (block->local && !block->plain && !visit_raw(&visiting, block)) {
            return;
        }
        for (size_t i = 0; i < block->entries.count; i++) {
            const tas_entry *entry = &block->entries.items[i];
            tas_path_cut(&visiting.path, 0);
            tas_path_add_entry(&visiting.path, entry->name, block->ordinals[i]);
            if (!visit_entry(&visiting, entry, 0)) {
                return;
            }
        }
    }
}
