/* Late join: the host sends its movie so far, and the state at that movie's end. */
#include "match/internal.h"
#include "movie/file/file.h"

/* Without its origin, which the handshake has shown the other end to have. */
static void add_movie(tas_writer *message, const tas_movie *movie) {
    tas_movie bare = *movie;
    bare.contents.origin.bytes = NULL;
    bare.contents.origin.size = 0;
    tas_movie_writer file = {.container.out.memory = message->memory};
    const tas_writer *out = &file.container.out;
    tas_status status = tas_movie_write_start(&file, &bare, TAS_CONTAINER_MOVIE);
    if (status == TAS_OK) {
        status = tas_container_end(&file.container);
    }
    message->status = message->status == TAS_OK ? status : message->status;
    tas_write_varint(message, out->buffer.size);
    tas_write_bytes(message, out->buffer.bytes, out->buffer.size);
    tas_writer_release(&file.container.out);
}

static tas_status post(tas_match *match, tas_link *link, const tas_snapshot *snapshot) {
    const tas_inputs *inputs = &match->inputs;
    tas_writer message = {.memory = &match->memory};
    tas_write_u8(&message, inputs->present[tas_slot(inputs->confirmed - 1)]);
    add_movie(&message, inputs->movie);
    (void)tas_transfer_add_snapshot(&message, snapshot);
    return tas_transfer_post(match, link, TAS_TOPIC_JOIN, &message);
}

static void start_at(tas_link *link, tas_frame frame) {
    link->needs_snapshot = false;
    link->compared = frame;
    for (size_t player = 0; player < TAS_MATCH_MAX_PLAYERS; player++) {
        link->acked[player] = frame;
    }
}

static tas_status serve(tas_match *match, tas_link *link) {
    tas_frame frame = match->inputs.confirmed;
    if (tas_movie_length(match->inputs.movie) != frame) {
        return TAS_OK; /* confirming failed halfway, and this tick will finish it */
    }
    tas_snapshot *snapshot = NULL;
    TAS_TRY(tas_rollback_snapshot(&match->rollback, frame, &snapshot));
    tas_status status = post(match, link, snapshot);
    tas_snapshot_destroy(snapshot);
    if (status == TAS_OK) {
        start_at(link, frame);
    } else if (status != TAS_ERROR_MEMORY) {
        tas_message_prefix("the host cannot send its state to a late joiner");
        tas_handshake_refuse(match, link);
        return TAS_OK;
    }
    return status;
}

static tas_status check_fit(const tas_match *match, const tas_movie *movie,
                            const tas_snapshot *snapshot) {
    const tas_movie *own = match->inputs.movie;
    if (movie->controls.layout->schema != own->controls.layout->schema ||
        movie->controls.packed_size != own->controls.packed_size ||
        tas_snapshot_schema(snapshot) != own->contents.origin.schema) {
        return TAS_ERROR(TAS_ERROR_MISMATCH, "it has another schema");
    }
    tas_frame length = tas_movie_length(movie);
    if (length == 0) {
        return TAS_ERROR(TAS_ERROR_CORRUPT, "its movie is empty");
    }
    if ((uint64_t)length > match->foreign.limit / own->controls.packed_size) {
        return TAS_ERROR(TAS_ERROR_LIMIT, "its inputs unpack to over %zu bytes",
                         match->foreign.limit);
    }
    return TAS_OK;
}

static tas_status install(tas_match *match, const tas_movie *movie, const tas_snapshot *snapshot,
                          uint8_t present) {
    TAS_TRY(check_fit(match, movie, snapshot));
    tas_greenzone *zone = &match->rollback.zone;
    uint64_t expected = tas_snapshot_hash(snapshot);
    uint64_t hash = 0;
    (void)tas_movie_find_hash(movie, tas_movie_length(movie), &expected);
    match->rollback.live = TAS_NO_FRAME;
    TAS_TRY(tas_greenzone_restore_snapshot(zone, snapshot));
    TAS_TRY(tas_greenzone_hash(zone, &hash));
    if (hash != expected) {
        return TAS_ERROR(TAS_ERROR_MISMATCH, "its state has another hash once it is loaded");
    }
    TAS_TRY(tas_inputs_adopt(&match->inputs, movie, present));
    start_at(tas_host_link(match), match->inputs.confirmed);
    return tas_rollback_jump(&match->rollback);
}

static tas_status unpack(tas_match *match, const tas_buffer *message) {
    tas_reader in = tas_reader_open(message->bytes, message->size);
    uint8_t present = tas_read_u8(&in);
    size_t movie_size = tas_read_count(&in, "bytes of movie", SIZE_MAX, 1);
    const uint8_t *movie_bytes = tas_read_bytes(&in, movie_size);
    TAS_TRY(in.status);

    tas_movie *movie = NULL;
    tas_snapshot *snapshot = NULL;
    TAS_TRY(tas_transfer_open_movie(match, movie_bytes, movie_size, &movie));
    tas_status status = tas_transfer_open_snapshot(match, in.next, in.left, &snapshot);
    if (status == TAS_OK) {
        status = install(match, movie, snapshot, present);
    }
    tas_snapshot_destroy(snapshot);
    tas_movie_destroy(movie);
    return status;
}

static tas_status take(tas_match *match, tas_link *link) {
    tas_status status = unpack(match, &link->inbox.message);
    if (status == TAS_ERROR_MEMORY) {
        return status;
    }
    tas_buffer_release(&link->inbox.message, &match->memory);
    if (status != TAS_OK) {
        tas_message_prefix("the host's snapshot is refused");
        tas_match_set_outcome(match, status);
        tas_link_close(link, &match->memory, tas_last_error());
    }
    return TAS_OK;
}

tas_status tas_join_update(tas_match *match, tas_link *link) {
    if (!link->needs_snapshot || link->stage != TAS_LINK_OPEN) {
        return TAS_OK;
    }
    if (match->desc.host) {
        return serve(match, link);
    }
    bool is_wanted = match->end != 0; /* or else this peer has left */
    return is_wanted && tas_inbox_has(&link->inbox, TAS_TOPIC_JOIN) ? take(match, link) : TAS_OK;
}
