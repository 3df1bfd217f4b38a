/* The chunks of a movie's file, in order. */
#include "base/error.h"
#include "base/file.h"
#include "base/schema.h"
#include "movie/file/changes_write.h"

#include <string.h>

enum {
    ESSENTIAL = TAS_CHUNK_REQUIRED | TAS_CHUNK_COMPRESSED
};

/* Empties the payload for the next chunk. */
static tas_status add_weighed(tas_movie_writer *writer, const char *tag, tas_writer *payload) {
    writer->weight += payload->buffer.size;
    return tas_container_add_written(&writer->container, tag, ESSENTIAL, payload);
}

static tas_status write_head(tas_movie_writer *writer, const tas_movie *movie) {
    const tas_contents *contents = &movie->contents;
    tas_writer head = {.memory = writer->container.out.memory};
    tas_write_string(&head, "the game's name", TAS_NAME_LIMIT, contents->game->bytes);
    tas_write_u32(&head, contents->version);
    tas_write_u8(&head, contents->origin.has_hash);
    tas_write_u64(&head, contents->origin.hash);
    tas_write_u64(&head, contents->origin.schema);
    tas_schema_write(&head, movie->controls.layout);
    tas_write_varint(&head, movie->controls.element_count);
    tas_status status = add_weighed(writer, "HEAD", &head);
    tas_writer_release(&head);
    return status;
}

/* Tells a reader that so many EDIT chunks count only together. */
static void announce(tas_container_writer *container, size_t count) {
    tas_writer payload = {.memory = container->out.memory};
    tas_write_varint(&payload, count);
    tas_container_add_written(container, "MANY", 0, &payload);
    tas_writer_release(&payload);
}

tas_status tas_movie_write_changes(tas_movie_writer *writer, const tas_movie *movie,
                                   const tas_baseline *baseline) {
    tas_writer payload = {.memory = writer->container.out.memory};
    tas_change_writer changes = {.out = &payload, .movie = movie};
    tas_changes_write(&changes, baseline);
    if (changes.sequel_count > 0) {
        announce(&writer->container, 1 + changes.sequel_count);
    }
    tas_status status = add_weighed(writer, "EDIT", &payload);
    for (size_t i = 0; i < changes.sequel_count && status == TAS_OK; i++) {
        tas_changes_write_sequel(&changes, i);
        status = add_weighed(writer, "EDIT", &payload);
    }
    writer->weight += changes.weight;
    tas_change_writer_release(&changes);
    tas_writer_release(&payload);
    return status;
}

tas_status tas_movie_write_padding(tas_container_writer *container, uint64_t size,
                                   uint64_t weight) {
    uint64_t allowed = tas_weight_allowed(size);
    if (weight <= allowed) {
        return TAS_OK;
    }
    size_t count = (size_t)((weight - allowed) / TAS_WEIGHT_PER_BYTE + 1);
    tas_writer padding = {.memory = container->out.memory};
    uint8_t *zeros = tas_write_room(&padding, count);
    if (zeros) {
        memset(zeros, 0, count);
    }
    tas_status status = tas_container_add_written(container, "PADS", 0, &padding);
    tas_writer_release(&padding);
    return status;
}

tas_status tas_movie_write_start(tas_movie_writer *writer, const tas_movie *movie,
                                 tas_container_kind kind) {
    static const tas_baseline nothing = {0};
    const tas_origin *origin = &movie->contents.origin;
    TAS_TRY(tas_container_begin(&writer->container, kind));
    TAS_TRY(write_head(writer, movie));
    if (origin->bytes) {
        writer->weight += origin->size;
        TAS_TRY(tas_container_add(&writer->container, "ORIG", TAS_CHUNK_REQUIRED, origin->bytes,
                                  origin->size));
    }
    TAS_TRY(tas_movie_write_changes(writer, movie, &nothing));
    return tas_movie_write_padding(&writer->container, writer->container.out.buffer.size,
                                   writer->weight);
}

/* The first chunk tells how many bytes the others take. A reader can so tell a file whose keyframes
 * are damaged, which it opens, from one that is cut short. */
static tas_status write_keyframes(tas_container_writer *container,
                                  const tas_filed_states *keyframes) {
    uint64_t total = 0;
    for (size_t i = 0; i < keyframes->count; i++) {
        total += TAS_CHUNK_HEADER_SIZE + sizeof(uint64_t) + keyframes->items[i].size;
    }
    tas_writer payload = {.memory = container->out.memory};
    tas_write_u64(&payload, total);
    tas_status status = tas_container_add_written(container, "KEYS", 0, &payload);
    for (size_t i = 0; i < keyframes->count && status == TAS_OK; i++) {
        tas_write_u64(&payload, (uint64_t)keyframes->items[i].frame);
        tas_write_bytes(&payload, keyframes->items[i].bytes, keyframes->items[i].size);
        status = tas_container_add_written(container, "KEYF", 0, &payload);
    }
    tas_writer_release(&payload);
    return status;
}

static tas_status write_movie(tas_movie_writer *writer, const tas_movie *movie,
                              const tas_filed_states *keyframes) {
    TAS_TRY(tas_movie_write_start(writer, movie, TAS_CONTAINER_MOVIE));
    if (keyframes && keyframes->count > 0) {
        TAS_TRY(write_keyframes(&writer->container, keyframes));
    }
    return tas_container_end(&writer->container);
}

tas_status tas_movie_write_file(tas_movie *movie, const tas_filed_states *keyframes,
                                const char *path) {
    tas_movie_writer writer = {.container.out.memory = &movie->memory};
    const tas_buffer *file = &writer.container.out.buffer;
    tas_status status = write_movie(&writer, movie, keyframes);
    if (status == TAS_OK) {
        status = tas_file_replace(path, file->bytes, file->size);
    }
    if (status == TAS_OK) {
        tas_movie_mark_saved(movie);
    }
    tas_writer_release(&writer.container.out);
    return status;
}

tas_status tas_movie_write_memory(const tas_movie *movie, const tas_filed_states *keyframes,
                                  void *buffer, size_t capacity, size_t *size) {
    tas_memory memory = tas_memory_make(&movie->memory.allocator);
    tas_movie_writer writer = {.container.out.memory = &memory};
    tas_status status = write_movie(&writer, movie, keyframes);
    if (status == TAS_OK) {
        status = tas_writer_deliver(&writer.container.out, buffer, capacity, size);
    }
    tas_writer_release(&writer.container.out);
    return status;
}

tas_status tas_movie_save_file(tas_movie *movie, const char *path) {
    TAS_NEED(movie);
    TAS_NEED(path);
    return tas_movie_write_file(movie, NULL, path);
}

tas_status tas_movie_save(const tas_movie *movie, void *buffer, size_t capacity, size_t *size) {
    TAS_NEED(size);
    *size = 0;
    TAS_NEED(movie);
    return tas_movie_write_memory(movie, NULL, buffer, capacity, size);
}
