#include "match/intake.h"

#include "match/transfer/chapters.h"
#include "match/wire/message.h"
#include "state/attach.h"

static void drop_offer(tas_intake *intake, tas_memory *memory) {
    tas_download_stop(&intake->download, memory);
    tas_parcel_release(&intake->base);
    intake->has_offer = false;
}

void tas_intake_release(tas_intake *intake, tas_memory *memory) {
    drop_offer(intake, memory);
    tas_upload_stop(&intake->upload, memory);
    tas_inquiry_release(&intake->inquiry, memory);
}

void tas_intake_abandon(tas_intake *intake, tas_peer *peer) {
    if (intake->is_joining) {
        drop_offer(intake, &peer->memory);
        tas_inputs_clear(&peer->inputs);
        intake->is_joining = false;
    }
}

bool tas_intake_has_answered(const tas_intake *intake, const tas_link *link) {
    return intake->has_inquired && !tas_inquiry_is_open(&intake->inquiry) &&
           intake->upload.stage == TAS_UPLOAD_IDLE && !tas_outbox_busy(&link->outbox);
}

static tas_status inquire(tas_intake *intake, tas_peer *peer, const tas_link *link) {
    if (link->desync != TAS_NO_FRAME && !intake->has_inquired) {
        tas_upload *upload = peer->desc.local_players != 0 ? &intake->upload : NULL;
        TAS_TRY(tas_inquiry_open(&intake->inquiry, peer, link, upload, intake->round));
        intake->has_inquired = true;
    }
    return TAS_OK;
}

static tas_offer_purpose expected_purpose(const tas_intake *intake, const tas_link *link) {
    return !tas_link_is_live(link) ? TAS_FOR_REFUSAL
           : intake->is_joining    ? TAS_FOR_JOIN
                                   : TAS_FOR_RESYNC;
}

/* Makes the state of ours that is likeliest to resemble the one on offer. */
static tas_status prepare_base(tas_intake *intake, tas_peer *peer, const tas_offer *offer) {
    if (!intake->base && offer->purpose == TAS_FOR_RESYNC) {
        tas_snapshot *snapshot = NULL;
        TAS_TRY(tas_rollback_snapshot(&peer->rollback, offer->frame, &snapshot));
        return tas_parcel_wrap(&peer->memory, snapshot, offer->frame, &intake->base);
    }
    if (!intake->base) {
        TAS_TRY(tas_parcel_borrow(&peer->memory, peer->rollback.zone.origin, 0, &intake->base));
    }
    return tas_parcel_prepare(intake->base, &peer->allowance);
}

static tas_status take_state_offer(tas_intake *intake, tas_peer *peer, tas_link *link,
                                   const tas_offer *offer, tas_reader leaves, bool *waits) {
    bool joins = offer->purpose == TAS_FOR_JOIN;
    size_t limit = peer->allowance.foreign.limit;
    tas_wire_require(&leaves,
                     offer->purpose == expected_purpose(intake, link) && !intake->has_offer &&
                         (!joins || offer->since == 0),
                     "offer");
    TAS_TRY(leaves.status);
    if (joins && (uint64_t)offer->frame > limit / peer->inputs.movie->controls.packed_size) {
        return TAS_ERROR(TAS_ERROR_LIMIT, "its inputs unpack to over %zu bytes", limit);
    }
    *waits = true;
    if (tas_inquiry_is_open(&intake->inquiry) ||
        (!joins && offer->frame > peer->inputs.confirmed)) {
        return TAS_OK;
    }
    TAS_TRY(prepare_base(intake, peer, offer));
    if (!tas_parcel_is_ready(intake->base)) {
        return TAS_OK;
    }
    TAS_TRY(tas_download_start(&intake->download, &peer->allowance, leaves, intake->base, SIZE_MAX,
                               &link->outbox));
    tas_parcel_release(&intake->base);
    intake->has_offer = true;
    intake->offer = *offer;
    intake->movie_at = offer->since;
    *waits = false;
    return TAS_OK;
}

static tas_status take_offer(tas_intake *intake, tas_peer *peer, tas_link *link, tas_reader message,
                             bool *waits) {
    tas_offer offer = tas_offer_read(&message);
    TAS_TRY(message.status);
    if (offer.purpose != TAS_FOR_DESYNC) {
        return link->stage == TAS_LINK_OPEN && peer->reason != TAS_REASON_LEFT
                   ? take_state_offer(intake, peer, link, &offer, message, waits)
                   : TAS_OK;
    }
    if (link->desync == TAS_NO_FRAME && offer.frame <= peer->rollback.playhead &&
        offer.frame <= peer->inputs.confirmed) {
        link->desync = offer.frame;
    }
    TAS_TRY(inquire(intake, peer, link));
    return tas_inquiry_take_offer(&intake->inquiry, peer, link, message, waits);
}

static tas_status take_chapter(tas_intake *intake, tas_peer *peer, tas_reader message) {
    tas_chapter chapter;
    TAS_TRY(tas_chapter_read(message, &chapter));
    tas_wire_require(&message,
                     chapter.first == intake->movie_at && chapter.end <= intake->offer.frame,
                     "chapter");
    TAS_TRY(message.status);
    TAS_TRY(tas_download_check_size(&intake->download, &peer->allowance, message.left));
    TAS_TRY(tas_chapter_apply(&chapter, &peer->inputs, &peer->memory));
    intake->download.received += message.left;
    intake->movie_at = chapter.end;
    return TAS_OK;
}

static tas_status take_message(tas_intake *intake, tas_peer *peer, tas_link *link,
                               tas_reader message, bool *waits) {
    switch (tas_read_u8(&message)) {
    case TAS_MESSAGE_OFFER:
        return take_offer(intake, peer, link, message, waits);
    case TAS_MESSAGE_WANTS:
        return tas_upload_take_wants(&intake->upload, &peer->memory, &message);
    case TAS_MESSAGE_LEAVES:
        return intake->has_offer
                   ? tas_download_take_leaves(&intake->download, &peer->allowance, message)
                   : tas_inquiry_take_leaves(&intake->inquiry, peer, message);
    case TAS_MESSAGE_CHAPTER:
        return intake->has_offer ? take_chapter(intake, peer, message) : TAS_OK;
    default:
        return TAS_OK;
    }
}

/* Adds to the refusal where the starting states differ, and tells the host too. */
static tas_status explain_refusal(tas_peer *peer, tas_link *link, const tas_snapshot *hosts) {
    tas_difference found = {0};
    tas_snapshot_find_fault(hosts, peer->rollback.zone.origin, &found);
    if (!found.block[0]) {
        tas_link_close(link, &peer->memory, link->reason, link->why);
        return TAS_OK;
    }
    tas_describe_difference(&found, "on the host", "on the joining peer");
    tas_writer message = tas_message_begin(&peer->memory, TAS_MESSAGE_FINDING);
    tas_write_string(&message, "the finding", TAS_MESSAGE_SIZE, tas_last_error());
    TAS_TRY(tas_outbox_post(&link->outbox, &message));
    tas_message_prefix("%s", link->why);
    tas_link_condemn(link, link->reason, tas_last_error());
    return TAS_OK;
}

static tas_status adopt(tas_intake *intake, tas_peer *peer, tas_link *link,
                        const tas_snapshot *snapshot) {
    if (tas_snapshot_schema(snapshot) != peer->inputs.movie->contents.origin.schema) {
        return TAS_ERROR(TAS_ERROR_MISMATCH, "it has another schema");
    }
    TAS_TRY(tas_rollback_adopt(&peer->rollback, intake->offer.frame, snapshot));
    tas_upload_stop(&intake->upload, &peer->memory);
    intake->is_joining = intake->has_inquired = false;
    intake->round = intake->offer.round;
    link->desync = TAS_NO_FRAME;
    link->compared = intake->offer.frame;
    return TAS_OK;
}

static tas_status use_what_has_come(tas_intake *intake, tas_peer *peer, tas_link *link) {
    TAS_TRY(tas_inquiry_update(&intake->inquiry, peer, link, false));
    if (intake->inquiry.stage == TAS_INQUIRY_CONCLUDED && !peer->reports.is_due) {
        tas_inquiry_report(&intake->inquiry, peer, link);
    }
    if (!intake->has_offer || !tas_download_is_whole(&intake->download) ||
        intake->movie_at < intake->offer.frame || intake->offer.frame > peer->end) {
        return TAS_OK;
    }
    tas_snapshot *snapshot = NULL;
    TAS_TRY(tas_download_open(&intake->download, &peer->allowance, &snapshot));
    tas_status status = intake->offer.purpose == TAS_FOR_REFUSAL
                            ? explain_refusal(peer, link, snapshot)
                            : adopt(intake, peer, link, snapshot);
    tas_snapshot_destroy(snapshot);
    if (status == TAS_OK) {
        drop_offer(intake, &peer->memory);
    }
    return status;
}

static tas_status take_messages(tas_intake *intake, tas_peer *peer, tas_link *link) {
    bool waits = false;
    for (tas_reader message; !waits && tas_inbox_peek(&link->inbox, &message);) {
        /* A new offer comes only once the last one has all come. */
        if (message.left > 0 && *message.next == TAS_MESSAGE_OFFER) {
            TAS_TRY(use_what_has_come(intake, peer, link));
        }
        TAS_TRY(take_message(intake, peer, link, message, &waits));
        if (!waits) {
            tas_inbox_drop(&link->inbox, &peer->memory);
        }
    }
    return use_what_has_come(intake, peer, link);
}

tas_status tas_intake_update(tas_intake *intake, tas_peer *peer, tas_link *link) {
    TAS_TRY(inquire(intake, peer, link));
    if (link->stage == TAS_LINK_CLOSED) {
        tas_upload_stop(&intake->upload, &peer->memory);
    }
    tas_status status = take_messages(intake, peer, link);
    if (status != TAS_OK && status != TAS_ERROR_MEMORY) {
        tas_message_prefix("the host's snapshot is refused");
        if (tas_link_is_live(link)) {
            /* To this peer, a join past its limit is one more way in which the two differ. */
            tas_peer_set_outcome(peer, status == TAS_ERROR_LIMIT ? TAS_ERROR_MISMATCH : status,
                                 TAS_REASON_TRANSFER);
        }
        tas_link_close(link, &peer->memory, TAS_REASON_TRANSFER, tas_last_error());
        tas_link_release(link, &peer->memory);
        drop_offer(intake, &peer->memory);
        return TAS_OK;
    }
    TAS_TRY(status);
    status = tas_upload_update(&intake->upload, &peer->allowance, &link->outbox);
    return status == TAS_ERROR_MEMORY ? status : TAS_OK;
}
