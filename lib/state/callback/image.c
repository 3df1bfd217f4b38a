#include "state/callback/image.h"

#include "base/bits.h"
#include "base/error.h"
#include "shadow/shadow.h"

#include <string.h>

enum {
    DATA_ALIGNMENT = 16
};

typedef struct header {
    uint32_t term;
    uint32_t count;
} header;

static size_t data_after(size_t header_at, size_t size) {
    size_t end = header_at + sizeof(header);
    return size < TAS_LEAF_SIZE ? tas_round_up(end, DATA_ALIGNMENT)
                                : tas_round_up(end, TAS_LEAF_SIZE);
}

static size_t header_after(size_t data_at, size_t size) {
    if (size < TAS_LEAF_SIZE) {
        return tas_round_up(data_at + size, sizeof(header));
    }
    size_t step = TAS_LEAF_SIZE;
    while (step <= size / 16) {
        step *= 2;
    }
    return data_at + tas_round_up(size, step);
}

tas_status tas_image_add(tas_image_writer *writer, uint32_t term, uint32_t count, size_t size,
                         uint8_t **data) {
    tas_buffer *buffer = writer->buffer;
    size_t data_at = data_after(writer->next_header, size);
    size_t gap = data_at - buffer->size;
    TAS_TRY(tas_buffer_reserve(buffer, writer->memory, gap + size));
    memset(buffer->bytes + buffer->size, 0, gap);
    memcpy(buffer->bytes + writer->next_header, &(header){term, count}, sizeof(header));
    buffer->size = data_at + size;
    writer->next_header = header_after(data_at, size);
    writer->entry_count++;
    *data = buffer->bytes + data_at;
    return TAS_OK;
}

bool tas_image_next(tas_image_reader *reader, tas_entry *out) {
    if (reader->next_header >= reader->size) {
        return false;
    }
    header read;
    memcpy(&read, reader->bytes + reader->next_header, sizeof read);
    const tas_term *term = &reader->entry_names->terms[read.term];
    size_t size = read.count * term->layout->packed_size;
    size_t data_at = data_after(reader->next_header, size);
    *out = (tas_entry){term->name, term->layout, read.count, reader->bytes + data_at};
    reader->term = read.term;
    reader->next_header = header_after(data_at, size);
    return true;
}

tas_entries tas_image_list(tas_image_reader reader, tas_entry *room) {
    size_t count = 0;
    for (tas_entry entry; tas_image_next(&reader, &entry);) {
        room[count++] = entry;
    }
    return (tas_entries){room, count, NULL};
}
