/* Builds an input log from its stretches, sharing in memory what the file shares. */
#include "base/bits.h"
#include "base/error.h"
#include "movie/file/changes_read.h"

#include <string.h>

enum {
    BATCH_SIZE = TAS_MOVIE_MAX_INPUT_SIZE
};

static tas_status convert(const tas_change_reader *reader, const uint8_t *filed, tas_frame first,
                          size_t count, uint8_t *packed) {
    const tas_controls *controls = &reader->movie->controls;
    if (reader->conversion) {
        return tas_conversion_apply(reader->conversion, filed, first, count, packed);
    }
    if (reader->filed_native) {
        tas_controls_pack(controls, filed, count, packed);
    } else {
        memcpy(packed, filed, count * controls->packed_size);
        tas_controls_normalize(controls, packed, count);
    }
    return TAS_OK;
}

static tas_status read_literal(tas_change_reader *reader, tas_reader *in, tas_log *log,
                               size_t count) {
    TAS_TRY(tas_buffer_reserve(&reader->converted, &reader->movie->memory, BATCH_SIZE));
    while (count > 0) {
        size_t batch = tas_min(count, BATCH_SIZE / tas_max(log->input_size, reader->filed_size));
        const uint8_t *filed = tas_read_bytes(in, batch * reader->filed_size);
        TAS_TRY(in->status);
        TAS_TRY(convert(reader, filed, tas_log_length(log), batch, reader->converted.bytes));
        TAS_TRY(tas_log_append(log, reader->converted.bytes, (tas_frame)batch));
        count -= batch;
    }
    return TAS_OK;
}

static tas_status read_copy(const tas_change_reader *reader, tas_reader *in, tas_log *log,
                            tas_frame count) {
    uint64_t number = tas_read_varint(in);
    uint64_t from = tas_read_varint(in);
    TAS_TRY(in->status);
    const tas_log *source = number < reader->source_count ? &reader->sources[number].log : NULL;
    if (!source || from > TAS_LOG_MAX_FRAMES || (tas_frame)from + count > tas_log_length(source)) {
        return TAS_ERROR(TAS_ERROR_CORRUPT, "it copies inputs that are not there");
    }
    return tas_log_splice(log, tas_log_length(log), 0, source, (tas_frame)from, count);
}

tas_status tas_inputs_read(tas_change_reader *reader, tas_reader *in) {
    tas_log *log = &reader->sources[reader->source_count - 1].log;
    for (uint64_t word; (word = tas_read_varint(in)) != TAS_STRETCH_END;) {
        uint64_t kind = word % TAS_STRETCH_KINDS;
        tas_frame count = (tas_frame)(word / TAS_STRETCH_KINDS);
        if (count == 0 || kind == TAS_STRETCH_END) {
            return TAS_ERROR(TAS_ERROR_CORRUPT, "a stretch of inputs is empty or of no kind");
        }
        if (count > TAS_LOG_MAX_FRAMES - tas_log_length(log)) {
            return TAS_ERROR(TAS_ERROR_LIMIT, "a movie holds at most %d frames",
                             TAS_LOG_MAX_FRAMES);
        }
        TAS_TRY(tas_weigh(&reader->weight_left, TAS_PART_WEIGHT));
        if (kind == TAS_STRETCH_BLANK) {
            TAS_TRY(tas_log_splice(log, tas_log_length(log), 0, NULL, 0, count));
        } else if (kind == TAS_STRETCH_LITERAL) {
            TAS_TRY(read_literal(reader, in, log, (size_t)count));
        } else {
            TAS_TRY(read_copy(reader, in, log, count));
        }
    }
    return in->status;
}
