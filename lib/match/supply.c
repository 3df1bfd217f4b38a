#include "match/supply.h"

#include "match/wire/message.h"

enum {
    SHELF_LIFE = 240 /* frames for which a state serves more guests that join */
};

void tas_stock_release(tas_stock *stock, tas_memory *memory) {
    tas_chapters_release(&stock->chapters, memory);
    tas_parcel_release(&stock->state);
    tas_parcel_release(&stock->origin);
}

static void cancel(tas_supply *supply, tas_memory *memory) {
    tas_upload_stop(&supply->upload, memory);
    supply->is_ordered = false;
    supply->movie_at = supply->upload.offer.frame;
}

void tas_supply_release(tas_supply *supply, tas_memory *memory) {
    cancel(supply, memory);
    tas_inquiry_release(&supply->inquiry, memory);
    *supply = (tas_supply){0};
}

void tas_supply_order(tas_supply *supply, tas_offer_purpose purpose) {
    supply->round += purpose == TAS_FOR_RESYNC;
    supply->purpose = supply->is_ordered ? supply->purpose : purpose;
    supply->is_ordered = true;
}

static bool is_sending(const tas_supply *supply) {
    return supply->upload.stage != TAS_UPLOAD_IDLE || supply->movie_at < supply->upload.offer.frame;
}

bool tas_supply_is_busy(const tas_supply *supply) {
    return supply->is_ordered || is_sending(supply);
}

bool tas_supply_is_joining(const tas_supply *supply) {
    return (supply->is_ordered && supply->purpose == TAS_FOR_JOIN) ||
           (is_sending(supply) && supply->upload.offer.purpose == TAS_FOR_JOIN);
}

void tas_supply_compare(const tas_supply *supply, const tas_peer *peer, tas_link *link,
                        const tas_sync *sync) {
    if (sync->hashes_round != supply->round || tas_supply_is_busy(supply)) {
        return;
    }
    const tas_series *hashes = &sync->hashes;
    tas_frame frame = hashes->first;
    for (size_t at = 0; at < hashes->size && link->desync == TAS_NO_FRAME;
         at += TAS_SHORT_HASH_SIZE, frame += peer->desc.hash_interval) {
        uint64_t own = 0;
        if (frame <= link->compared) {
            continue;
        }
        if (!tas_movie_find_hash(peer->inputs.movie, frame, &own)) {
            return; /* not simulated here yet; it will come again */
        }
        link->compared = frame;
        if ((uint32_t)own != tas_load_little(hashes->bytes + at, TAS_SHORT_HASH_SIZE)) {
            link->desync = frame;
            link->has_news = true;
        }
    }
}

/* The guest has found where its starting state differs. */
static void take_finding(tas_peer *peer, tas_link *link, tas_reader *message) {
    const char *finding = tas_read_string(message, "the finding", TAS_MESSAGE_SIZE);
    if (!tas_link_is_live(link) && link->stage == TAS_LINK_OPEN) {
        tas_message_set("%s: %s", link->why, finding);
        tas_link_condemn(link, link->reason, tas_last_error());
        tas_link_close(link, &peer->memory, link->reason, link->why);
    }
}

/* A message that makes no sense is ignored. */
static tas_status take_message(tas_supply *supply, tas_peer *peer, tas_link *link,
                               tas_reader message, bool *waits) {
    switch (tas_read_u8(&message)) {
    case TAS_MESSAGE_OFFER:
        (void)tas_offer_read(&message);
        return link->players == 0
                   ? TAS_OK
                   : tas_inquiry_take_offer(&supply->inquiry, peer, link, message, waits);
    case TAS_MESSAGE_WANTS:
        return tas_upload_take_wants(&supply->upload, &peer->memory, &message);
    case TAS_MESSAGE_LEAVES:
        return tas_inquiry_take_leaves(&supply->inquiry, peer, message);
    case TAS_MESSAGE_FINDING:
        take_finding(peer, link, &message);
        return TAS_OK;
    default:
        return TAS_OK;
    }
}

static tas_status take_messages(tas_supply *supply, tas_peer *peer, tas_link *link) {
    for (tas_reader message; tas_inbox_peek(&link->inbox, &message);) {
        bool waits = false;
        TAS_TRY(take_message(supply, peer, link, message, &waits));
        if (waits) {
            break;
        }
        tas_inbox_drop(&link->inbox, &peer->memory);
    }
    return TAS_OK;
}

static tas_status restock(tas_stock *stock, tas_peer *peer, tas_frame oldest) {
    tas_frame frame = peer->inputs.confirmed;
    if (stock->state && stock->state->frame >= oldest) {
        return TAS_OK;
    }
    tas_parcel_release(&stock->state);
    tas_snapshot *snapshot = NULL;
    TAS_TRY(tas_rollback_snapshot(&peer->rollback, frame, &snapshot));
    tas_allowance_spend(&peer->allowance, TAS_WORK_OF_A_COPY);
    return tas_parcel_wrap(&peer->memory, snapshot, frame, &stock->state);
}

static tas_status begin_refusal(tas_supply *supply, tas_stock *stock, tas_peer *peer) {
    if (!stock->origin) {
        TAS_TRY(tas_parcel_borrow(&peer->memory, peer->rollback.zone.origin, 0, &stock->origin));
    }
    tas_upload_start(&supply->upload, &peer->memory, (tas_offer){.purpose = TAS_FOR_REFUSAL},
                     stock->origin);
    return TAS_OK;
}

static tas_status begin_state(tas_supply *supply, tas_stock *stock, tas_peer *peer,
                              tas_link *link) {
    bool joins = supply->purpose == TAS_FOR_JOIN;
    /* After an older state, a guest might go wrong again where it did before. */
    TAS_TRY(restock(stock, peer, peer->inputs.confirmed - (joins ? SHELF_LIFE : 0)));
    tas_frame frame = stock->state->frame;
    tas_frame trusted = link->desync == TAS_NO_FRAME ? link->compared : link->desync - 1;
    tas_upload_start(&supply->upload, &peer->memory,
                     (tas_offer){supply->purpose, frame, trusted, supply->round}, stock->state);
    supply->has_inquired = false;
    link->desync = TAS_NO_FRAME;
    link->compared = frame;
    for (size_t player = 0; joins && player < TAS_MATCH_MAX_PLAYERS; player++) {
        link->acked[player] = frame;
    }
    return TAS_OK;
}

/* The offer goes first, and the chapters fill the time until it is answered. */
static tas_status post(tas_supply *supply, tas_stock *stock, tas_peer *peer, tas_link *link) {
    tas_upload *upload = &supply->upload;
    tas_allowance *allowance = &peer->allowance;
    if (upload->stage == TAS_UPLOAD_PREPARING) {
        TAS_TRY(tas_upload_update(upload, allowance, &link->outbox));
    }
    while (supply->movie_at < upload->offer.frame) {
        if (upload->stage == TAS_UPLOAD_PREPARING || allowance->work == 0 ||
            !tas_outbox_hungry(&link->outbox)) {
            return TAS_OK;
        }
        TAS_TRY(tas_chapters_post(&stock->chapters, &peer->inputs, allowance, &supply->movie_at,
                                  upload->offer.frame, &link->outbox, &upload->sent));
        TAS_TRY(tas_upload_check_size(upload, allowance, 0));
    }
    return tas_upload_update(upload, allowance, &link->outbox);
}

static tas_status send_states(tas_supply *supply, tas_stock *stock, tas_peer *peer,
                              tas_link *link) {
    if (supply->is_ordered && !is_sending(supply) && !tas_inquiry_is_open(&supply->inquiry)) {
        TAS_TRY(supply->purpose == TAS_FOR_REFUSAL ? begin_refusal(supply, stock, peer)
                                                   : begin_state(supply, stock, peer, link));
        supply->movie_at = supply->upload.offer.since;
        supply->is_ordered = false;
        supply->has_begun = true;
    }
    tas_status status = post(supply, stock, peer, link);
    if (status == TAS_OK || status == TAS_ERROR_MEMORY) {
        return status;
    }
    if (supply->upload.offer.purpose != TAS_FOR_DESYNC) {
        tas_message_prefix("the host cannot send its state");
        tas_link_close(link, &peer->memory, TAS_REASON_TRANSFER, tas_last_error());
    }
    return TAS_OK;
}

tas_status tas_supply_update(tas_supply *supply, tas_stock *stock, tas_peer *peer, tas_link *link) {
    if (link->desync != TAS_NO_FRAME && !supply->has_inquired) {
        TAS_TRY(tas_inquiry_open(&supply->inquiry, peer, link, &supply->upload, supply->round));
        supply->movie_at = link->desync;
        supply->has_inquired = supply->has_begun = true;
    }
    TAS_TRY(take_messages(supply, peer, link));
    if (link->stage == TAS_LINK_CLOSED) {
        cancel(supply, &peer->memory);
    }
    TAS_TRY(tas_inquiry_update(&supply->inquiry, peer, link, link->players == 0));
    return link->stage == TAS_LINK_OPEN ? send_states(supply, stock, peer, link) : TAS_OK;
}
