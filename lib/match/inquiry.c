#include "match/inquiry.h"

enum {
    ROOM_TO_DIFFER = 1 << 20 /* bytes, beyond twice our state's size */
};

/* Whatever else goes wrong only leaves a state out of the report. */
static tas_status only_memory(tas_status status) {
    return status == TAS_ERROR_MEMORY ? status : TAS_OK;
}

void tas_inquiry_release(tas_inquiry *inquiry, tas_memory *memory) {
    tas_download_stop(&inquiry->download, memory);
    tas_parcel_release(&inquiry->parcel);
    tas_snapshot_destroy(inquiry->ours);
    tas_snapshot_destroy(inquiry->theirs);
    *inquiry = (tas_inquiry){0};
}

tas_status tas_inquiry_open(tas_inquiry *inquiry, tas_peer *peer, const tas_link *link,
                            tas_upload *upload, uint32_t round) {
    tas_frame frame = link->desync;
    tas_inquiry_release(inquiry, &peer->memory);
    /* Simulating it again would not do: what went wrong need not go wrong twice. */
    if (tas_greenzone_cached(&peer->rollback.zone, frame)) {
        TAS_TRY(tas_rollback_snapshot(&peer->rollback, frame, &inquiry->ours));
        TAS_TRY(tas_parcel_borrow(&peer->memory, inquiry->ours, frame, &inquiry->parcel));
        tas_allowance_spend(&peer->allowance, TAS_WORK_OF_A_COPY);
    }
    inquiry->stage = TAS_INQUIRY_OPEN;
    inquiry->frame = frame;
    if (upload) {
        tas_upload_start(upload, &peer->memory, (tas_offer){TAS_FOR_DESYNC, frame, frame, round},
                         inquiry->parcel);
    }
    return TAS_OK;
}

static bool is_ready(const tas_inquiry *inquiry) {
    return !inquiry->parcel || tas_parcel_is_ready(inquiry->parcel);
}

tas_status tas_inquiry_take_offer(tas_inquiry *inquiry, tas_peer *peer, tas_link *link,
                                  tas_reader offer, bool *waits) {
    *waits = inquiry->stage == TAS_INQUIRY_OPEN && !is_ready(inquiry);
    if (inquiry->stage != TAS_INQUIRY_OPEN || *waits) {
        return TAS_OK;
    }
    size_t most = SIZE_MAX;
    if (inquiry->parcel) {
        most = 2 * tas_min(inquiry->parcel->bytes.size, SIZE_MAX / 4) + ROOM_TO_DIFFER;
    }
    TAS_TRY(only_memory(tas_download_start(&inquiry->download, &peer->allowance, offer,
                                           inquiry->parcel, most, &link->outbox)));
    inquiry->stage = TAS_INQUIRY_ANSWERED;
    return TAS_OK;
}

tas_status tas_inquiry_take_leaves(tas_inquiry *inquiry, tas_peer *peer, tas_reader message) {
    return only_memory(tas_download_take_leaves(&inquiry->download, &peer->allowance, message));
}

tas_status tas_inquiry_update(tas_inquiry *inquiry, tas_peer *peer, const tas_link *link,
                              bool is_one_sided) {
    if (!tas_inquiry_is_open(inquiry)) {
        return TAS_OK;
    }
    if (inquiry->parcel) {
        TAS_TRY(only_memory(tas_parcel_prepare(inquiry->parcel, &peer->allowance)));
    }
    bool has_all = inquiry->stage == TAS_INQUIRY_ANSWERED && inquiry->download.lacking == 0;
    if (link->stage != TAS_LINK_CLOSED && !(is_one_sided ? is_ready(inquiry) : has_all)) {
        return TAS_OK;
    }
    if (tas_download_is_whole(&inquiry->download)) {
        TAS_TRY(
            only_memory(tas_download_open(&inquiry->download, &peer->allowance, &inquiry->theirs)));
    }
    tas_download_stop(&inquiry->download, &peer->memory);
    tas_parcel_release(&inquiry->parcel);
    inquiry->stage = TAS_INQUIRY_CONCLUDED;
    if (is_one_sided) {
        tas_inquiry_release(inquiry, &peer->memory);
    }
    return TAS_OK;
}

void tas_inquiry_report(tas_inquiry *inquiry, tas_peer *peer, const tas_link *link) {
    tas_reports_add(&peer->reports, link->number, inquiry->frame, inquiry->ours, inquiry->theirs);
    *inquiry = (tas_inquiry){0};
}
