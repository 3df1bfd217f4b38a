/* Finding a desync, and naming its field. The host compares hashes and names the frame. Each end
 * then sends its state at that frame, after a byte that tells whether it still had it. */
#include "match/internal.h"

void tas_desync_compare(tas_match *match, tas_link *link, const tas_series *hashes) {
    tas_frame frame = hashes->first;
    for (size_t at = 0; at < hashes->size && link->desync == TAS_NO_FRAME;
         at += TAS_SHORT_HASH_SIZE, frame += match->desc.hash_interval) {
        uint64_t own = 0;
        if (frame <= link->compared) {
            continue;
        }
        if (!tas_movie_find_hash(match->inputs.movie, frame, &own)) {
            return; /* not simulated here yet; it will come again */
        }
        link->compared = frame;
        if ((uint32_t)own != tas_load_little(hashes->bytes + at, TAS_SHORT_HASH_SIZE)) {
            link->desync = frame;
            link->has_news = true;
        }
    }
}

static tas_status post(tas_match *match, tas_link *link, const tas_snapshot *snapshot) {
    tas_writer message = {.memory = &match->memory};
    tas_write_u8(&message, snapshot != NULL);
    if (snapshot) {
        (void)tas_transfer_add_snapshot(&message, snapshot);
    }
    return tas_transfer_post(match, link, TAS_TOPIC_DESYNC, &message);
}

static tas_status answer(tas_match *match, tas_link *link) {
    /* Simulating it again would not do: what went wrong need not go wrong twice. */
    if (!link->evidence && tas_greenzone_cached(&match->rollback.zone, link->desync)) {
        TAS_TRY(tas_rollback_snapshot(&match->rollback, link->desync, &link->evidence));
    }
    if (link->stage == TAS_LINK_OPEN && (match->desc.host || link->players != 0)) {
        tas_status status = post(match, link, link->evidence);
        bool cannot_travel = status != TAS_OK && status != TAS_ERROR_MEMORY;
        TAS_TRY(cannot_travel ? post(match, link, NULL) : status);
    }
    link->desync_answered = true;
    return TAS_OK;
}

static bool keep_first_hashed(void *user, const tas_difference *difference) {
    if (difference->hashed) {
        *(tas_difference *)user = *difference;
    }
    return !difference->hashed;
}

static tas_status make_report(tas_match *match, tas_link *link) {
    const tas_buffer *message = &link->inbox.message;
    tas_snapshot *theirs = NULL;
    tas_difference difference = {0};
    tas_status status = TAS_OK;
    if (tas_inbox_has(&link->inbox, TAS_TOPIC_DESYNC) && message->bytes[0]) {
        status = tas_transfer_open_snapshot(match, message->bytes + 1, message->size - 1, &theirs);
    }
    if (theirs && link->evidence) {
        status = tas_snapshot_diff(link->evidence, theirs, keep_first_hashed, &difference);
    }
    if (status == TAS_ERROR_MEMORY) {
        tas_snapshot_destroy(theirs);
        return status;
    }
    difference.frame = link->desync;
    difference.hashed = true;
    match->desync = (tas_desync){
        .link = link->number,
        .difference = difference,
        .ours = link->evidence,
        .theirs = theirs,
    };
    link->evidence = NULL;
    match->has_desync = match->must_report = true;
    return TAS_OK;
}

tas_status tas_desync_update(tas_match *match, tas_link *link) {
    if (link->desync == TAS_NO_FRAME || link->desync_concluded) {
        return TAS_OK;
    }
    if (!link->desync_answered) {
        TAS_TRY(answer(match, link));
    }
    if (!match->desc.host || link->players != 0) {
        if (link->stage == TAS_LINK_OPEN && !tas_inbox_has(&link->inbox, TAS_TOPIC_DESYNC)) {
            return TAS_OK;
        }
        TAS_TRY(match->has_desync ? TAS_OK : make_report(match, link));
    }
    tas_snapshot_destroy(link->evidence);
    link->evidence = NULL;
    tas_buffer_release(&link->inbox.message, &match->memory);
    link->desync_concluded = true;
    return TAS_OK;
}

tas_status tas_desync_report(tas_match *match) {
    if (!match->must_report) {
        return TAS_OK;
    }
    match->must_report = false;
    const tas_desync *desync = &match->desync;
    const tas_difference *found = &desync->difference;
    if (found->block[0]) {
        tas_message_set("block \"%s\"%s%s is %s here and %s there", found->block,
                        found->path[0] ? ", " : "", found->path, found->before, found->after);
    } else {
        tas_message_set("the hashes differ, and %s",
                        !desync->ours     ? "this peer no longer has that state"
                        : !desync->theirs ? "the other peer's state could not be had"
                                          : "no field does");
    }
    return TAS_ERROR_IN(TAS_ERROR_DESYNC, "desync with link %u at frame %" PRId64,
                        (unsigned)desync->link, found->frame);
}
