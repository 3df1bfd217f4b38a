/* Holds large messages to the transfer limit, packed and unpacked. */
#include "match/internal.h"

tas_status tas_transfer_post(tas_match *match, tas_link *link, tas_topic topic,
                             tas_writer *message) {
    tas_status status = message->status;
    if (status == TAS_OK && message->buffer.size > match->desc.transfer_limit) {
        status = TAS_ERROR(TAS_ERROR_LIMIT, "it takes %zu bytes, and the transfer limit is %zu",
                           message->buffer.size, match->desc.transfer_limit);
    }
    if (status == TAS_OK) {
        tas_outbox_post(&link->outbox, &match->memory, topic, &message->buffer);
    }
    tas_writer_release(message);
    return status;
}

tas_status tas_transfer_add_snapshot(tas_writer *message, const tas_snapshot *snapshot) {
    TAS_TRY(message->status);
    tas_writer savestate = {.memory = message->memory};
    message->status = tas_snapshot_write(snapshot, &savestate);
    tas_write_bytes(message, savestate.buffer.bytes, savestate.buffer.size);
    tas_writer_release(&savestate);
    return message->status;
}

static void *resize_metered(void *user, void *memory, size_t old_size, size_t new_size) {
    if (new_size == 0) {
        tas_free(user, memory, old_size);
        return NULL;
    }
    return memory ? tas_resize(user, memory, old_size, new_size) : tas_allocate(user, new_size);
}

static tas_allocator begin_unpacking(tas_match *match) {
    match->foreign.failure = TAS_OK;
    return (tas_allocator){.resize = resize_metered, .user = &match->foreign};
}

static tas_status end_unpacking(const tas_match *match, tas_status status) {
    if (status != TAS_OK && match->foreign.failure == TAS_ERROR_BUDGET) {
        return TAS_ERROR(TAS_ERROR_LIMIT, "it unpacks to over %zu bytes", match->foreign.limit);
    }
    return status;
}

tas_status tas_transfer_open_snapshot(tas_match *match, const uint8_t *bytes, size_t size,
                                      tas_snapshot **out) {
    tas_allocator allocator = begin_unpacking(match);
    return end_unpacking(match, tas_snapshot_open(bytes, size, &allocator, out));
}

tas_status tas_transfer_open_movie(tas_match *match, const uint8_t *bytes, size_t size,
                                   tas_movie **out) {
    tas_allocator allocator = begin_unpacking(match);
    return end_unpacking(match, tas_movie_open(bytes, size, &allocator, out));
}
