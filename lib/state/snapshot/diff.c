/* Listing how two snapshots differ. */
#include "base/bits.h"
#include "base/error.h"
#include "state/attach.h"
#include "state/snapshot/print.h"
#include "state/snapshot/snapshot.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum {
    STRETCH_SIZE = 1024 /* equal bytes are passed over this many at a time */
};

static const char absent[] = "(absent)";

typedef struct differ {
    tas_difference_fn report;
    void *user;
    bool stopped;
    bool one_source; /* both are of one state, so that addresses can be compared */
    const char *block;
    bool digests_differ;
    bool listed;    /* the block has had a difference */
    bool explained; /* and a hashed one */
    tas_path path;
} differ;

static void compare_entries(differ *diff, const tas_entry *before, const tas_entry *after,
                            bool hashed);

static void emit(differ *diff, const char *before, const char *after, bool hashed) {
    if (diff->stopped) {
        return;
    }
    tas_difference difference = {.frame = TAS_NO_FRAME, .hashed = hashed && diff->digests_differ};
    tas_copy_text(difference.block, sizeof difference.block, diff->block);
    tas_copy_text(difference.path, sizeof difference.path, diff->path.text);
    tas_copy_text(difference.before, sizeof difference.before, before);
    tas_copy_text(difference.after, sizeof difference.after, after);
    diff->listed = true;
    diff->explained = diff->explained || difference.hashed;
    diff->stopped = !diff->report(diff->user, &difference);
}

static void print_size(char *text, const tas_entry *entry) {
    snprintf(text, TAS_TEXT_SIZE, "%zu %s%s", entry->count,
             entry->layout->kind == TAS_BYTES ? "byte" : "element", entry->count == 1 ? "" : "s");
}

static void print_summary(char *text, const tas_entry *entry) {
    if (!entry) {
        tas_copy_text(text, TAS_TEXT_SIZE, absent);
    } else if (entry->layout->kind == TAS_STRUCT) {
        snprintf(text, TAS_TEXT_SIZE, "%zu struct%s", entry->count, entry->count == 1 ? "" : "s");
    } else if (entry->count == 1 && entry->layout->kind != TAS_BYTES) {
        tas_print_scalar(text, entry->layout, entry->data);
    } else {
        print_size(text, entry);
    }
}

/* The first element from `index` on that may differ. Elements are `size` bytes on both sides. */
static size_t skip_equal(const uint8_t *before, const uint8_t *after, size_t size, size_t index,
                         size_t count) {
    size_t stretch = STRETCH_SIZE / size + 1;
    while (count - index >= stretch &&
           memcmp(before + index * size, after + index * size, stretch * size) == 0) {
        index += stretch;
    }
    while (index < count && memcmp(before + index * size, after + index * size, size) == 0) {
        index++;
    }
    return index;
}

static void compare_bytes(differ *diff, const tas_entry *before, const tas_entry *after,
                          bool hashed) {
    size_t common = tas_min(before->count, after->count);
    if (before->count == after->count && memcmp(before->data, after->data, common) == 0) {
        return;
    }
    tas_content contents[] = {tas_classify_bytes(before), tas_classify_bytes(after)};
    bool as_text = contents[0] != TAS_CONTENT_BINARY && contents[1] != TAS_CONTENT_BINARY;
    size_t row = as_text ? TAS_TEXT_ROW : TAS_HEX_ROW;
    size_t length = diff->path.length;
    for (size_t i = 0; !diff->stopped; i++) {
        i = skip_equal(before->data, after->data, row, tas_min(i, common / row), common / row);
        char texts[2][TAS_TEXT_SIZE];
        tas_print_row(texts[0], before, i * row, as_text);
        tas_print_row(texts[1], after, i * row, as_text);
        if (strcmp(texts[0], texts[1]) != 0 && (as_text || i * row < common)) {
            if (tas_max(before->count, after->count) > row) {
                tas_path_add_index(&diff->path, i * row);
            }
            emit(diff, texts[0], texts[1], hashed);
            tas_path_cut(&diff->path, length);
        }
        if (i == common / row) {
            break;
        }
    }
}

static const tas_member *find_member(const tas_layout *layout, const char *name) {
    const tas_member *member = tas_layout_find(layout, name);
    return member && tas_member_is_stored(member) ? member : NULL;
}

static void compare_structs(differ *diff, const tas_entry *before, const tas_entry *after,
                            bool hashed) {
    bool alike = before->layout->schema == after->layout->schema;
    for (size_t i = 0; i < before->layout->stored_count && !diff->stopped; i++) {
        const tas_member *member = before->layout->stored[i];
        const tas_member *other = alike ? member : find_member(after->layout, member->name);
        tas_entry old_field = tas_member_entry(member, before->data);
        tas_entry new_field = other ? tas_member_entry(other, after->data) : old_field;
        uint32_t flags = member->flags & (other ? other->flags : member->flags);
        size_t length = tas_path_add_name(&diff->path, member->name);
        compare_entries(diff, &old_field, other ? &new_field : NULL, hashed && flags == 0);
        tas_path_cut(&diff->path, length);
    }
    for (size_t i = 0; i < after->layout->stored_count && !alike; i++) {
        const tas_member *member = after->layout->stored[i];
        if (!find_member(before->layout, member->name)) {
            tas_entry field = tas_member_entry(member, after->data);
            size_t length = tas_path_add_name(&diff->path, member->name);
            compare_entries(diff, NULL, &field, hashed && member->flags == 0);
            tas_path_cut(&diff->path, length);
        }
    }
}

static void compare_scalars(differ *diff, const tas_entry *before, const tas_entry *after,
                            bool hashed) {
    char texts[2][TAS_TEXT_SIZE];
    tas_print_scalar(texts[0], before->layout, before->data);
    tas_print_scalar(texts[1], after->layout, after->data);
    if (strcmp(texts[0], texts[1]) != 0) {
        bool both_nan =
            tas_is_nan(before->layout, before->data) && tas_is_nan(after->layout, after->data);
        emit(diff, texts[0], texts[1], hashed && !both_nan);
    }
}

static tas_entry element_of(const tas_entry *entry, size_t index) {
    return (tas_entry){entry->name, entry->layout, 1,
                       entry->data + index * entry->layout->packed_size};
}

static void compare_elements(differ *diff, const tas_entry *before, const tas_entry *after,
                             bool hashed) {
    size_t common = tas_min(before->count, after->count);
    size_t size = before->layout->packed_size;
    bool alike = before->layout->schema == after->layout->schema;
    size_t length = diff->path.length;
    if (size == 0 && after->layout->packed_size == 0) {
        return;
    }
    for (size_t i = 0; i < common && !diff->stopped; i++) {
        if (alike) {
            i = skip_equal(before->data, after->data, size, i, common);
            if (i == common) {
                return;
            }
        }
        if (before->count > 1 || after->count > 1) {
            tas_path_add_index(&diff->path, i);
        }
        tas_entry elements[] = {element_of(before, i), element_of(after, i)};
        if (before->layout->kind == TAS_STRUCT) {
            compare_structs(diff, &elements[0], &elements[1], hashed);
        } else {
            compare_scalars(diff, &elements[0], &elements[1], hashed);
        }
        tas_path_cut(&diff->path, length);
    }
}

/* Numbers of any kind can be compared with one another; structs and bytes, with their own kind. */
static bool comparable(const tas_layout *a, const tas_layout *b) {
    return a->kind == b->kind || (a->kind < TAS_BYTES && b->kind < TAS_BYTES);
}

/* Either may be null. */
static void compare_entries(differ *diff, const tas_entry *before, const tas_entry *after,
                            bool hashed) {
    char texts[2][TAS_TEXT_SIZE];
    if (!before || !after || !comparable(before->layout, after->layout)) {
        print_summary(texts[0], before);
        print_summary(texts[1], after);
        emit(diff, texts[0], texts[1], hashed);
        return;
    }
    if (before->count != after->count) {
        print_size(texts[0], before);
        print_size(texts[1], after);
        emit(diff, texts[0], texts[1], hashed);
    }
    if (before->layout->kind == TAS_BYTES) {
        compare_bytes(diff, before, after, hashed);
    } else {
        compare_elements(diff, before, after, hashed);
    }
}

/* Lists the first place where the bytes differ. */
static void compare_native(differ *diff, const tas_saved_block *before,
                           const tas_saved_block *after) {
    const tas_layout *byte = tas_layout_scalar(TAS_BYTES);
    tas_entry sides[] = {{"", byte, before->native_size, before->native},
                         {"", byte, after->native_size, after->native}};
    char texts[2][TAS_TEXT_SIZE];
    if (sides[0].count != sides[1].count) {
        print_size(texts[0], &sides[0]);
        print_size(texts[1], &sides[1]);
        emit(diff, texts[0], texts[1], false);
        return;
    }
    size_t at = skip_equal(before->native, after->native, 1, 0, sides[0].count);
    if (at < sides[0].count) {
        tas_print_row(texts[0], &sides[0], at, false);
        tas_print_row(texts[1], &sides[1], at, false);
        tas_path_add_index(&diff->path, at);
        emit(diff, texts[0], texts[1], false);
        tas_path_cut(&diff->path, 0);
    }
}

/* A peer sends only the digest of a local block. */
static bool is_withheld(const tas_saved_block *block, const tas_saved_block *other) {
    return other->local && block->entries.count == 0;
}

static void compare_values(differ *diff, const tas_saved_block *before,
                           const tas_saved_block *after) {
    for (size_t i = 0; i < before->entries.count && !diff->stopped; i++) {
        const tas_entry *entry = &before->entries.items[i];
        size_t ordinal = before->ordinals[i];
        tas_path_add_entry(&diff->path, entry->name, ordinal);
        compare_entries(diff, entry, tas_entries_find(&after->entries, entry->name, ordinal), true);
        tas_path_cut(&diff->path, 0);
    }
    for (size_t i = 0; i < after->entries.count && !diff->stopped; i++) {
        const tas_entry *entry = &after->entries.items[i];
        if (!tas_entries_find(&before->entries, entry->name, after->ordinals[i])) {
            tas_path_add_entry(&diff->path, entry->name, after->ordinals[i]);
            compare_entries(diff, NULL, entry, true);
            tas_path_cut(&diff->path, 0);
        }
    }
}

static void compare_blocks(differ *diff, const tas_saved_block *before,
                           const tas_saved_block *after) {
    if (!is_withheld(before, after) && !is_withheld(after, before)) {
        compare_values(diff, before, after);
    }
    if (diff->one_source && before->unhashed && !diff->listed) {
        compare_native(diff, before, after);
    }
    /* A block's own hash, or the order and kinds of its values, can differ where no value does. */
    if (diff->digests_differ && !diff->explained) {
        char texts[2][TAS_TEXT_SIZE];
        snprintf(texts[0], TAS_TEXT_SIZE, "hash %016" PRIx64, before->digest);
        snprintf(texts[1], TAS_TEXT_SIZE, "hash %016" PRIx64, after->digest);
        emit(diff, texts[0], texts[1], true);
    }
}

/* Which side's next block comes first by name: below zero for `before`, or zero for both. */
static int order_blocks(const tas_snapshot *before, size_t old_index, const tas_snapshot *after,
                        size_t new_index) {
    if (old_index == before->block_count || new_index == after->block_count) {
        return old_index == before->block_count ? 1 : -1;
    }
    return strcmp(before->blocks[old_index].name, after->blocks[new_index].name);
}

tas_status tas_snapshot_diff(const tas_snapshot *before, const tas_snapshot *after,
                             tas_difference_fn report, void *user) {
    TAS_NEED(before);
    TAS_NEED(after);
    TAS_NEED(report);
    differ diff = {.report = report,
                   .user = user,
                   .one_source = before->source && before->source == after->source};
    size_t old_index = 0;
    size_t new_index = 0;
    while ((old_index < before->block_count || new_index < after->block_count) && !diff.stopped) {
        int order = order_blocks(before, old_index, after, new_index);
        const tas_saved_block *old_block = &before->blocks[old_index];
        const tas_saved_block *new_block = &after->blocks[new_index];
        diff.block = order < 0 ? old_block->name : new_block->name;
        diff.digests_differ = order != 0 || old_block->digest != new_block->digest;
        diff.listed = diff.explained = false;
        if (order == 0) {
            compare_blocks(&diff, old_block, new_block);
        } else {
            emit(&diff, order < 0 ? "a block" : absent, order < 0 ? absent : "a block", true);
        }
        old_index += order <= 0;
        new_index += order >= 0;
    }
    return TAS_OK;
}

typedef struct search {
    const tas_snapshot *snapshot;
    tas_difference *found;
} search;

/* A hashed difference tells the most, so the search goes on past others. */
static bool keep_fault(void *user, const tas_difference *difference) {
    const search *searching = user;
    const tas_saved_block *block = tas_snapshot_find_block(searching->snapshot, difference->block);
    if (difference->hashed || (block && block->unhashed && !searching->found->block[0])) {
        *searching->found = *difference;
    }
    return !difference->hashed;
}

void tas_snapshot_find_fault(const tas_snapshot *before, const tas_snapshot *after,
                             tas_difference *out) {
    (void)tas_snapshot_diff(before, after, keep_fault, &(search){before, out});
}
