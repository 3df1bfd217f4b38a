#include "match/transfer/upload.h"

#include "base/error.h"
#include "match/wire/message.h"

enum {
    WORK_PER_BYTE = 4 /* of compressing */
};

tas_offer tas_offer_read(tas_reader *message) {
    tas_offer offer = {.purpose = tas_wire_number(message, 0, TAS_FOR_REFUSAL, "offer")};
    offer.frame = tas_wire_frame(message);
    offer.since = tas_wire_number(message, 0, (uint32_t)offer.frame, "offer");
    offer.round = tas_wire_number(message, 0, UINT32_MAX, "offer");
    return offer;
}

void tas_upload_stop(tas_upload *upload, tas_memory *memory) {
    tas_parcel_release(&upload->parcel);
    tas_buffer_release(&upload->wants, memory);
    upload->stage = TAS_UPLOAD_IDLE;
}

void tas_upload_start(tas_upload *upload, tas_memory *memory, tas_offer offer, tas_parcel *parcel) {
    tas_upload_stop(upload, memory);
    *upload = (tas_upload){
        .stage = TAS_UPLOAD_PREPARING, .offer = offer, .parcel = tas_parcel_share(parcel)};
}

tas_status tas_upload_take_wants(tas_upload *upload, tas_memory *memory,
                                 const tas_reader *message) {
    if (upload->stage != TAS_UPLOAD_OFFERED) {
        return TAS_OK;
    }
    if (message->left == 0) {
        tas_upload_stop(upload, memory);
        return TAS_OK;
    }
    TAS_TRY(tas_buffer_append(&upload->wants, memory, message->next, message->left));
    upload->gaps = (tas_gaps){.list = tas_reader_open(upload->wants.bytes, upload->wants.size),
                              .total = upload->parcel->bytes.size};
    upload->stage = TAS_UPLOAD_SENDING;
    return TAS_OK;
}

/* With a null parcel, the offer is empty. */
static tas_status post_offer(tas_upload *upload, const tas_parcel *parcel, tas_memory *memory,
                             tas_outbox *outbox) {
    tas_writer message = tas_message_begin(memory, TAS_MESSAGE_OFFER);
    tas_write_varint(&message, upload->offer.purpose);
    tas_write_varint(&message, (uint64_t)upload->offer.frame);
    tas_write_varint(&message, (uint64_t)upload->offer.since);
    tas_write_varint(&message, upload->offer.round);
    for (size_t i = 0; parcel && i < parcel->leaf_count; i++) {
        tas_write_u16(&message, (uint16_t)parcel->leaves[i].size);
        tas_write_u64(&message, parcel->leaves[i].digest);
    }
    size_t size = message.buffer.size;
    TAS_TRY(tas_outbox_post(outbox, &message));
    upload->sent += size;
    upload->stage = TAS_UPLOAD_OFFERED;
    if (!parcel || parcel->leaf_count == 0) {
        tas_upload_stop(upload, memory);
    }
    return TAS_OK;
}

static tas_status offer(tas_upload *upload, tas_allowance *allowance, tas_outbox *outbox) {
    if (upload->parcel) {
        TAS_TRY(tas_parcel_prepare(upload->parcel, allowance));
        if (!tas_parcel_is_ready(upload->parcel)) {
            return TAS_OK;
        }
    }
    return post_offer(upload, upload->parcel, allowance->memory, outbox);
}

tas_status tas_upload_check_size(const tas_upload *upload, const tas_allowance *allowance,
                                 size_t size) {
    if (upload->sent + size > allowance->limit) {
        return TAS_ERROR(TAS_ERROR_LIMIT,
                         "it takes at least %zu bytes, and the transfer limit is %zu",
                         upload->sent + size, allowance->limit);
    }
    return TAS_OK;
}

static tas_status post_leaves(tas_upload *upload, tas_allowance *allowance, tas_outbox *outbox) {
    tas_gaps gaps = upload->gaps;
    tas_writer batch = {.memory = allowance->memory};
    for (tas_span gap; batch.status == TAS_OK &&
                       tas_gaps_take(&gaps, TAS_BATCH_SIZE - batch.buffer.size, &gap);) {
        tas_write_bytes(&batch, upload->parcel->bytes.bytes + gap.begin, gap.end - gap.begin);
    }
    if (batch.status == TAS_OK && batch.buffer.size == 0) {
        tas_upload_stop(upload, allowance->memory);
        return TAS_OK;
    }
    tas_writer message = tas_message_begin(allowance->memory, TAS_MESSAGE_LEAVES);
    tas_batch_write(&message, &batch);
    tas_allowance_spend(allowance, batch.buffer.size * WORK_PER_BYTE);
    tas_writer_release(&batch);
    size_t sent = upload->sent + message.buffer.size;
    if (message.status == TAS_OK) {
        message.status = tas_upload_check_size(upload, allowance, message.buffer.size);
    }
    TAS_TRY(tas_outbox_post(outbox, &message));
    upload->sent = sent;
    upload->gaps = gaps;
    return TAS_OK;
}

static tas_status give_up(tas_upload *upload, tas_memory *memory, tas_outbox *outbox) {
    if (upload->stage == TAS_UPLOAD_PREPARING) {
        TAS_TRY(post_offer(upload, NULL, memory, outbox));
    } else {
        tas_writer no_leaves = tas_message_begin(memory, TAS_MESSAGE_LEAVES);
        TAS_TRY(tas_outbox_post(outbox, &no_leaves));
    }
    tas_upload_stop(upload, memory);
    return TAS_OK;
}

tas_status tas_upload_update(tas_upload *upload, tas_allowance *allowance, tas_outbox *outbox) {
    tas_status status =
        upload->stage == TAS_UPLOAD_PREPARING ? offer(upload, allowance, outbox) : TAS_OK;
    while (status == TAS_OK && upload->stage == TAS_UPLOAD_SENDING && allowance->work > 0 &&
           tas_outbox_hungry(outbox)) {
        status = post_leaves(upload, allowance, outbox);
    }
    if (status != TAS_OK && status != TAS_ERROR_MEMORY) {
        TAS_TRY(give_up(upload, allowance->memory, outbox));
    }
    return status;
}
