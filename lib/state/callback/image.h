/* A callback block's entries as one stretch of bytes, which the shadow can follow. An image never
 * leaves the process, and every byte of it is initialised.
 *
 * An entry is a header and then its data. Data of a leaf or more starts on a leaf, so that its
 * digests can be cached, and is padded to a size class, so that growth rarely shifts the rest. */
#ifndef TAS_STATE_IMAGE_H
#define TAS_STATE_IMAGE_H

#include "base/buffer.h"
#include "state/callback/entry_names.h"
#include "state/entry.h"

/* Starts with an empty buffer, and zero for the rest. */
typedef struct tas_image_writer {
    tas_buffer *buffer;
    tas_memory *memory;
    size_t next_header;
    size_t entry_count;
} tas_image_writer;

/* Adds an entry. The caller fills in all `size` bytes of its data before adding another. */
tas_status tas_image_add(tas_image_writer *writer, uint32_t term, uint32_t count, size_t size,
                         uint8_t **data);

typedef struct tas_image_reader {
    const tas_entry_names *entry_names;
    const uint8_t *bytes;
    size_t size;
    size_t next_header;
    uint32_t term; /* of the entry just read */
} tas_image_reader;

static inline tas_image_reader tas_image_open(const tas_entry_names *entry_names,
                                              const uint8_t *bytes, size_t size) {
    return (tas_image_reader){.entry_names = entry_names, .bytes = bytes, .size = size};
}

/* False at the end. */
bool tas_image_next(tas_image_reader *reader, tas_entry *out);

/* Reads all the entries into `room`, which is large enough. */
tas_entries tas_image_list(tas_image_reader reader, tas_entry *room);

#endif
