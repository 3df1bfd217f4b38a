#include "match/wire/input_runs.h"

#include "base/bits.h"
#include "base/error.h"

#include <string.h>

/* A code up to MOST_REPEATS repeats the cell before, so many times and once more. */
enum {
    MOST_REPEATS = 0x7F,
    CODE_ABSENT = 0x80,
    CODE_CHANGED = 0x81 /* then a bit for each byte, and the bytes whose bits are set */
};

tas_cell tas_cell_absent(void) {
    static const uint8_t zeros[TAS_MATCH_MAX_INPUT] = {0};
    return (tas_cell){.bytes = zeros};
}

static void write_changes(tas_run_writer *writer, const uint8_t *bytes) {
    uint8_t *mask = writer->out + writer->size;
    size_t mask_size = tas_divide_up(writer->cell_size, 8);
    memset(mask, 0, mask_size);
    writer->size += mask_size;
    for (size_t i = 0; i < writer->cell_size; i++) {
        if (bytes[i] != writer->last.bytes[i]) {
            mask[i / 8] |= (uint8_t)(1U << (i % 8));
            writer->out[writer->size++] = bytes[i];
        }
    }
}

bool tas_runs_write(tas_run_writer *writer, tas_cell cell) {
    if (!writer->last.bytes) {
        writer->last = tas_cell_absent();
    }
    bool repeats = cell.present == writer->last.present &&
                   memcmp(cell.bytes, writer->last.bytes, writer->cell_size) == 0;
    if (repeats && writer->run && *writer->run < MOST_REPEATS) {
        ++*writer->run;
        return true;
    }
    bool changes = !repeats && cell.present;
    size_t most = 1 + (changes ? tas_divide_up(writer->cell_size, 8) + writer->cell_size : 0);
    if (most > writer->capacity - writer->size) {
        return false;
    }
    uint8_t *code = &writer->out[writer->size++];
    *code = repeats ? 0 : changes ? CODE_CHANGED : CODE_ABSENT;
    writer->run = repeats ? code : NULL;
    if (changes) {
        write_changes(writer, cell.bytes);
    }
    writer->last = cell;
    return true;
}

void tas_runs_open(tas_run_reader *reader, const uint8_t *bytes, size_t size, size_t cell_size) {
    reader->in = tas_reader_open(bytes, size);
    reader->cell_size = cell_size;
    reader->repeats = 0;
    reader->present = false;
    memset(reader->bytes, 0, cell_size);
}

static void read_changes(tas_run_reader *reader) {
    const uint8_t *mask = tas_read_bytes(&reader->in, tas_divide_up(reader->cell_size, 8));
    for (size_t i = 0; mask && i < reader->cell_size; i++) {
        if (mask[i / 8] & (1U << (i % 8))) {
            reader->bytes[i] = tas_read_u8(&reader->in);
        }
    }
}

bool tas_runs_next(tas_run_reader *reader) {
    if (reader->repeats > 0) {
        reader->repeats--;
        return true;
    }
    if (reader->in.left == 0 || reader->in.status != TAS_OK) {
        return false;
    }
    uint8_t code = tas_read_u8(&reader->in);
    if (code <= MOST_REPEATS) {
        reader->repeats = code;
    } else if (code == CODE_ABSENT) {
        reader->present = false;
        memset(reader->bytes, 0, reader->cell_size);
    } else if (code == CODE_CHANGED) {
        reader->present = true;
        read_changes(reader);
    } else {
        reader->in.status = TAS_ERROR(TAS_ERROR_CORRUPT, "an input has the unknown code %d", code);
    }
    return reader->in.status == TAS_OK;
}
