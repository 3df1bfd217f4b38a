#include "adopt/names/field_names.h"

#include <string.h>

enum {
    LONGEST_NAME = 230 /* leaves room for a number in the 255 bytes that a field's name may have */
};

static tas_field *field_at(const tas_list *items, size_t item_size, size_t index) {
    return (tas_field *)((char *)items->items + index * item_size);
}

static int compare_names(const void *left, const void *right) {
    const tas_field *a = *(tas_field *const *)left;
    const tas_field *b = *(tas_field *const *)right;
    int order = strcmp(a->name, b->name);
    return order != 0 ? order : (a > b) - (a < b);
}

void tas_fields_rename_namesakes(tas_pool *pool, const tas_list *items, size_t item_size,
                                 tas_rename_fn rename) {
    tas_list sorted = {0};
    for (size_t i = 0; i < items->count; i++) {
        tas_field *field = field_at(items, item_size, i);
        tas_list_add(pool, &sorted, &field, sizeof field);
    }
    tas_list_sort(&sorted, sizeof(tas_field *), compare_names);
    tas_field **fields = sorted.items;
    for (size_t first = 0, end = 0; first < sorted.count; first = end) {
        while (end < sorted.count && strcmp(fields[end]->name, fields[first]->name) == 0) {
            end++;
        }
        for (size_t i = first; i < end && end - first > 1; i++) {
            fields[i]->name = rename(pool, fields[i], i - first + 1);
        }
    }
}

static const char *numbered(tas_pool *pool, const tas_field *field, size_t ordinal) {
    return tas_pool_format(pool, "%s#%zu", field->name, ordinal);
}

void tas_fields_make_unique(tas_pool *pool, const tas_list *items, size_t item_size) {
    for (size_t i = 0; i < items->count; i++) {
        tas_field *field = field_at(items, item_size, i);
        size_t length = strlen(field->name);
        if (length > LONGEST_NAME) {
            /* The end is what tells a template's statics apart. */
            const char *tail = field->name + length - LONGEST_NAME;
            while (((unsigned char)*tail & 0xC0) == 0x80) {
                tail++;
            }
            field->name = tas_pool_format(pool, "...%s", tail);
        }
    }
    tas_fields_rename_namesakes(pool, items, item_size, numbered);
}
