/* Paths and values as people read them, the same in every locale. */
#ifndef TAS_STATE_PRINT_H
#define TAS_STATE_PRINT_H

#include "state/entry.h"

enum {
    TAS_TEXT_SIZE = 128, /* holds any value or row */
    TAS_HEX_ROW = 16,
    TAS_TEXT_ROW = 48
};

typedef struct tas_path {
    char text[(TAS_NESTING_LIMIT + 1) * (TAS_NAME_LIMIT + 48)];
    size_t length;
} tas_path;

/* Each of these extends the path, and gives its length before, to cut it back to. An entry that
 * has namesakes before it is numbered: `name#2`. */
size_t tas_path_add_name(tas_path *path, const char *name);
size_t tas_path_add_entry(tas_path *path, const char *name, size_t ordinal);
size_t tas_path_add_index(tas_path *path, size_t index);
void tas_path_cut(tas_path *path, size_t length);

/* A field of the packed struct at `element`. */
static inline tas_entry tas_member_entry(const tas_member *member, const uint8_t *element) {
    return (tas_entry){member->name, member->child, member->count, element + member->packed_offset};
}

/* One packed value of a scalar layout. */
void tas_print_scalar(char *text, const tas_layout *layout, const uint8_t *value);
bool tas_is_nan(const tas_layout *layout, const uint8_t *value);

typedef enum tas_content {
    TAS_CONTENT_BLANK, /* all zero */
    TAS_CONTENT_TEXT,  /* UTF-8, and then zeros if anything */
    TAS_CONTENT_BINARY
} tas_content;

tas_content tas_classify_bytes(const tas_entry *bytes);

/* The row of an entry of TAS_BYTES that starts at `offset`. */
void tas_print_row(char *text, const tas_entry *bytes, size_t offset, bool as_text);

/* Cuts the text short with "..." if it must, between characters. */
void tas_copy_text(char *to, size_t size, const char *text);

#endif
