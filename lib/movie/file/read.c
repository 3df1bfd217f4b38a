/* Goes through the chunks of a movie or a journal, and decides which damage is fatal. */
#include "base/container_format.h"
#include "base/error.h"
#include "base/file.h"
#include "movie/file/changes_read.h"

#include <string.h>

typedef struct file_reader {
    tas_movie_reading *reading;
    tas_container_reader container;
    tas_memory memory;
    tas_arena arena;
    tas_buffer payload;
    tas_change_reader changes;
    tas_source_facts source;
    bool keyframes_remain; /* and nothing else, in a file of the right size */
} file_reader;

static bool has_branches(const file_reader *reader) {
    return reader->changes.source_count > 0;
}

static const char damaged_keyframes[] = "its keyframes are damaged";

/* Forgives a failure if the movie is whole without what could not be read, and all after it. */
static tas_status stop_at(file_reader *reader, tas_status status) {
    bool is_journal = reader->container.kind == TAS_CONTAINER_JOURNAL;
    if (status != TAS_ERROR_CORRUPT || !has_branches(reader) ||
        !(is_journal || reader->keyframes_remain)) {
        return status;
    }
    reader->source.damage = is_journal ? "the journal's end is torn or damaged" : damaged_keyframes;
    return TAS_OK;
}

static tas_status unpack(file_reader *reader, const tas_chunk *chunk) {
    TAS_TRY(tas_weigh(&reader->changes.weight_left, chunk->size));
    return tas_chunk_unpack(chunk, TAS_CONTAINER_LIMIT, &reader->memory, &reader->payload);
}

static tas_status read_essential(file_reader *reader, const tas_chunk *chunk) {
    tas_movie *movie = reader->changes.movie;
    tas_reader in = tas_reader_open(reader->payload.bytes, reader->payload.size);
    if (tas_chunk_is(chunk, "HEAD") && !movie) {
        return tas_head_read(&reader->changes, &in, &reader->arena, reader->reading);
    }
    if (tas_chunk_is(chunk, "ORIG") && movie && !movie->contents.origin.bytes && in.left > 0) {
        return tas_movie_set_origin(movie, in.next, in.left);
    }
    if (tas_chunk_is(chunk, "EDIT") && movie) {
        return tas_changes_read(&reader->changes, &in);
    }
    return TAS_ERROR(TAS_ERROR_CORRUPT, "the chunk %s is out of place", chunk->tag);
}

static tas_status read_keyframe_total(file_reader *reader, const tas_chunk *chunk) {
    TAS_TRY(tas_chunk_check(chunk));
    tas_reader in = tas_reader_open(chunk->stored, chunk->stored_size);
    uint64_t total = tas_read_u64(&in);
    reader->keyframes_remain = total + TAS_CHUNK_HEADER_SIZE == reader->container.in.left;
    return tas_reader_finish(&in);
}

/* A savestate has checksums of its own, and is compared with the movie's hash before use. */
static tas_status read_keyframe(file_reader *reader, const tas_chunk *chunk) {
    tas_filed_states *keyframes = reader->reading->keyframes;
    tas_reader in = tas_reader_open(chunk->stored, chunk->stored_size);
    uint64_t frame = tas_read_u64(&in);
    if (in.left == 0 || in.status != TAS_OK || frame > TAS_LOG_MAX_FRAMES ||
        tas_chunk_check(chunk) != TAS_OK) {
        reader->source.damage = damaged_keyframes;
        return TAS_OK;
    }
    reader->source.keyframe_count++;
    if (!keyframes) {
        return TAS_OK;
    }
    tas_frame last = keyframes->count > 0 ? keyframes->items[keyframes->count - 1].frame : 0;
    return (tas_frame)frame > last
               ? tas_filed_states_add(keyframes, (tas_frame)frame, in.next, in.left)
               : TAS_OK;
}

/* A journal that is torn among the chunks of one change must show none of them. */
static tas_status check_announced(const file_reader *reader, const tas_chunk *chunk) {
    TAS_TRY(tas_chunk_check(chunk));
    tas_reader in = tas_reader_open(chunk->stored, chunk->stored_size);
    uint64_t count = tas_read_varint(&in);
    TAS_TRY(tas_reader_finish(&in));
    tas_container_reader ahead = reader->container;
    for (tas_chunk edit; count > 0; count--) {
        if (!tas_container_next(&ahead, &edit) || !tas_chunk_is(&edit, "EDIT")) {
            TAS_TRY(ahead.in.status);
            return TAS_ERROR(TAS_ERROR_CORRUPT, "the file is cut short, inside an edit");
        }
        TAS_TRY(tas_chunk_check(&edit));
    }
    return TAS_OK;
}

static tas_status read_extra(file_reader *reader, const tas_chunk *chunk) {
    if (tas_chunk_is(chunk, "MANY")) {
        return check_announced(reader, chunk);
    }
    if (tas_chunk_is(chunk, "KEYS")) {
        return read_keyframe_total(reader, chunk);
    }
    if (tas_chunk_is(chunk, "KEYF")) {
        return read_keyframe(reader, chunk);
    }
    TAS_TRY(tas_chunk_skip(chunk));
    return tas_chunk_check(chunk);
}

static tas_status read_chunks(file_reader *reader) {
    for (tas_chunk chunk; tas_container_next(&reader->container, &chunk);) {
        bool essential = tas_chunk_is(&chunk, "HEAD") || tas_chunk_is(&chunk, "ORIG") ||
                         tas_chunk_is(&chunk, "EDIT");
        tas_status status = essential ? unpack(reader, &chunk) : read_extra(reader, &chunk);
        if (status != TAS_OK) {
            return stop_at(reader, status);
        }
        if (essential) {
            TAS_TRY(read_essential(reader, &chunk));
        }
    }
    return stop_at(reader, reader->container.in.status);
}

/* A file of any other kind is refused for not being a movie. */
static tas_status open_container(tas_container_reader *reader, const uint8_t *bytes, size_t size) {
    const char *tag = tas_container_tag(TAS_CONTAINER_JOURNAL);
    bool is_journal =
        size >= TAS_FILE_HEADER_SIZE && memcmp(bytes + TAS_SIGNATURE_SIZE, tag, TAS_TAG_SIZE) == 0;
    return tas_container_open(reader, is_journal ? TAS_CONTAINER_JOURNAL : TAS_CONTAINER_MOVIE,
                              bytes, size);
}

static tas_status screen_header(const void *user, const uint8_t *bytes, size_t size) {
    (void)user;
    tas_container_reader reader;
    return open_container(&reader, bytes, size);
}

static tas_status read_movie(file_reader *reader, const void *bytes, size_t size) {
    TAS_TRY(open_container(&reader->container, bytes, size));
    TAS_TRY(read_chunks(reader));
    if (!has_branches(reader)) {
        return TAS_ERROR(TAS_ERROR_CORRUPT, "the movie ends before its inputs");
    }
    TAS_TRY(tas_changes_finish(&reader->changes));
    if (reader->changes.conversion) {
        tas_conversion_tell_dropped(reader->changes.conversion, reader->reading->dropped,
                                    sizeof reader->reading->dropped);
    }
    reader->changes.movie->contents.source = reader->source;
    /* What comes out of a journal is in no saved movie yet. */
    reader->changes.movie->unsaved = reader->container.kind == TAS_CONTAINER_JOURNAL;
    return TAS_OK;
}

tas_status tas_movie_decode(const void *bytes, size_t size, tas_movie_reading *reading,
                            tas_movie **out) {
    file_reader reader = {
        .reading = reading,
        .memory = tas_memory_make(reading->allocator),
        .arena.memory = &reader.memory,
        .changes.weight_left = tas_weight_allowed(size),
    };
    tas_status status = read_movie(&reader, bytes, size);
    tas_changes_release(&reader.changes);
    tas_buffer_release(&reader.payload, &reader.memory);
    tas_arena_release(&reader.arena);
    if (status != TAS_OK) {
        tas_movie_destroy(reader.changes.movie);
        /* The calls that build a movie blame their caller, which here is the file. */
        return status == TAS_ERROR_ARGUMENT ? TAS_ERROR_CORRUPT : status;
    }
    *out = reader.changes.movie;
    return TAS_OK;
}

tas_status tas_movie_decode_file(const char *path, tas_movie_reading *reading, tas_movie **out) {
    tas_memory memory = tas_memory_make(reading->allocator);
    tas_buffer file = {0};
    tas_file_rules rules = {.limit = TAS_CONTAINER_LIMIT, .screen = screen_header};
    TAS_TRY(tas_file_read(path, &rules, &memory, &file));
    tas_status status = tas_movie_decode(file.bytes, file.size, reading, out);
    tas_buffer_release(&file, &memory);
    return status == TAS_OK ? TAS_OK : TAS_ERROR_IN(status, "%s", path);
}

tas_status tas_movie_open(const void *bytes, size_t size, const tas_allocator *allocator,
                          tas_movie **out) {
    TAS_NEED(out);
    *out = NULL;
    if (size > 0) {
        TAS_NEED(bytes);
    }
    TAS_TRY(tas_check_allocator(allocator));
    return tas_movie_decode(bytes, size, &(tas_movie_reading){.allocator = allocator}, out);
}

tas_status tas_movie_open_file(const char *path, const tas_allocator *allocator, tas_movie **out) {
    TAS_NEED(out);
    *out = NULL;
    TAS_NEED(path);
    TAS_TRY(tas_check_allocator(allocator));
    return tas_movie_decode_file(path, &(tas_movie_reading){.allocator = allocator}, out);
}
