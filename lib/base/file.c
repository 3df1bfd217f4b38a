#include "base/file.h"

#include "base/bits.h"
#include "base/error.h"
#include "base/file_system.h"

enum {
    SCREENED_SIZE = 4096
};

static tas_status naming(const char *verb, const char *path, tas_status status) {
    return status == TAS_OK ? TAS_OK : TAS_ERROR_IN(status, "cannot %s \"%s\"", verb, path);
}

/* Reads until the buffer has `size` bytes or the file ends. */
static tas_status read_up_to(tas_source *source, size_t size, tas_memory *memory, tas_buffer *out) {
    TAS_TRY(tas_buffer_reserve(out, memory, size - out->size));
    for (size_t got = 1; got > 0 && out->size < size; out->size += got) {
        TAS_TRY(tas_system_read(source, out->bytes + out->size,
                                tas_min(size - out->size, TAS_TRANSFER_LIMIT), &got));
    }
    return TAS_OK;
}

static tas_status read_all(tas_source *source, const tas_file_rules *rules, tas_memory *memory,
                           tas_buffer *out) {
    size_t limit = tas_min(rules->limit, SIZE_MAX / 2);
    size_t wanted = SCREENED_SIZE;
    TAS_TRY(read_up_to(source, wanted, memory, out));
    if (out->size == wanted && rules->screen) {
        TAS_TRY(rules->screen(rules->user, out->bytes, out->size));
    }
    while (out->size <= limit && source->size <= limit) {
        if (out->size < wanted) {
            return TAS_OK;
        }
        /* One byte more than is expected shows where the file ends. */
        wanted = source->size >= wanted ? (size_t)source->size : tas_min(2 * wanted, limit);
        TAS_TRY(read_up_to(source, ++wanted, memory, out));
    }
    return TAS_ERROR(TAS_ERROR_LIMIT, "it is longer than the limit of %zu bytes", limit);
}

tas_status tas_file_read(const char *path, const tas_file_rules *rules, tas_memory *memory,
                         tas_buffer *out) {
    tas_source source = {0};
    tas_status status = tas_system_open(path, &source);
    if (status == TAS_OK) {
        status = read_all(&source, rules, memory, out);
        tas_system_close(&source);
    }
    if (status != TAS_OK) {
        tas_buffer_release(out, memory);
    }
    return naming("read", path, status);
}

tas_status tas_file_replace(const char *path, const void *bytes, size_t size) {
    return naming("write", path,
                  *path ? tas_system_replace(path, bytes, size)
                        : TAS_ERROR(TAS_ERROR_IO, "the path is empty"));
}

tas_status tas_file_append(const char *path, const void *bytes, size_t size, bool durable) {
    return naming("append to", path, tas_system_append(path, bytes, size, durable));
}

tas_status tas_file_remove(const char *path) {
    tas_status status = tas_system_remove(path);
    return naming("remove", path, status == TAS_ERROR_MISSING ? TAS_OK : status);
}
