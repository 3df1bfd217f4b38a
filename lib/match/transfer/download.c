#include "match/transfer/download.h"

#include "base/error.h"
#include "match/wire/message.h"

#include <stdlib.h>
#include <string.h>

void tas_download_stop(tas_download *download, tas_memory *memory) {
    tas_buffer_release(&download->bytes, memory);
    tas_buffer_release(&download->wants, memory);
    *download = (tas_download){0};
}

static bool read_leaf(tas_reader *offer, tas_leaf *leaf) {
    if (offer->left == 0) {
        return false;
    }
    leaf->offset += leaf->size;
    leaf->size = tas_read_u16(offer);
    leaf->digest = tas_read_u64(offer);
    size_t least = offer->left > 0 ? TAS_SMALLEST_LEAF : 1;
    tas_wire_require(offer, leaf->size >= least && leaf->size <= TAS_LARGEST_LEAF, "leaf");
    return offer->status == TAS_OK;
}

static tas_status measure(tas_reader offer, size_t most, size_t *total) {
    for (tas_leaf leaf = {0}; read_leaf(&offer, &leaf); *total += leaf.size) {
        if (leaf.size > most - *total) {
            return TAS_ERROR(TAS_ERROR_LIMIT, "it unpacks to over %zu bytes", most);
        }
    }
    return offer.status;
}

static int compare_leaves(const void *left, const void *right) {
    const tas_leaf *a = left;
    const tas_leaf *b = right;
    if (a->digest != b->digest) {
        return a->digest < b->digest ? -1 : 1;
    }
    return (a->size > b->size) - (a->size < b->size);
}

/* Copies the leaves that `base` has, and lists the others. */
static tas_status compare(tas_download *download, tas_reader offer, const tas_parcel *base,
                          tas_writer *wants) {
    size_t count = base ? base->leaf_count : 0;
    tas_buffer sorted = {0};
    if (count > 0) {
        TAS_TRY(tas_buffer_append(&sorted, wants->memory, base->leaves, count * sizeof(tas_leaf)));
        qsort(sorted.bytes, count, sizeof(tas_leaf), compare_leaves);
    }
    size_t listed = 0;
    for (tas_leaf leaf = {0}; read_leaf(&offer, &leaf);) {
        const tas_leaf *found =
            count > 0 ? bsearch(&leaf, sorted.bytes, count, sizeof leaf, compare_leaves) : NULL;
        if (found) {
            memcpy(download->bytes.bytes + leaf.offset, base->bytes.bytes + found->offset,
                   leaf.size);
        } else {
            tas_write_varint(wants, leaf.offset - listed);
            tas_write_varint(wants, leaf.size);
            listed = leaf.offset + leaf.size;
            download->lacking += leaf.size;
        }
    }
    tas_buffer_release(&sorted, wants->memory);
    return wants->status;
}

static tas_status post_wants(const tas_buffer *wants, tas_memory *memory, tas_outbox *outbox) {
    tas_writer message = tas_message_begin(memory, TAS_MESSAGE_WANTS);
    if (wants->size > 0) {
        tas_write_bytes(&message, wants->bytes, wants->size);
    }
    return tas_outbox_post(outbox, &message);
}

static tas_status prepare(tas_download *download, tas_allowance *allowance, tas_reader offer,
                          const tas_parcel *base, size_t most) {
    size_t total = 0;
    TAS_TRY(measure(offer, tas_min(most, allowance->foreign.limit), &total));
    TAS_TRY(tas_buffer_reserve(&download->bytes, allowance->memory, total));
    download->bytes.size = total;
    download->received = offer.left;
    tas_allowance_spend(allowance, total);
    tas_writer wants = {.memory = allowance->memory};
    tas_status status = compare(download, offer, base, &wants);
    download->wants = wants.buffer;
    download->gaps =
        (tas_gaps){.list = tas_reader_open(wants.buffer.bytes, wants.buffer.size), .total = total};
    return status;
}

static tas_status unavailable(void) {
    return TAS_ERROR(TAS_ERROR_MISSING, "the other peer could not send it");
}

tas_status tas_download_start(tas_download *download, tas_allowance *allowance, tas_reader offer,
                              const tas_parcel *base, size_t most, tas_outbox *outbox) {
    tas_memory *memory = allowance->memory;
    tas_download_stop(download, memory);
    if (offer.left == 0) {
        return unavailable();
    }
    tas_status status = prepare(download, allowance, offer, base, most);
    if (status == TAS_OK) {
        status = post_wants(&download->wants, memory, outbox);
    }
    if (status != TAS_OK) {
        tas_download_stop(download, memory);
    }
    if (status != TAS_OK && status != TAS_ERROR_MEMORY) {
        TAS_TRY(post_wants(&download->wants, memory, outbox));
    }
    return status;
}

tas_status tas_download_check_size(const tas_download *download, const tas_allowance *allowance,
                                   size_t size) {
    if (download->received + size > allowance->limit) {
        return TAS_ERROR(TAS_ERROR_LIMIT, "it is over the transfer limit of %zu bytes",
                         allowance->limit);
    }
    return TAS_OK;
}

static tas_status fill(tas_download *download, tas_allowance *allowance, tas_reader message,
                       tas_buffer *batch) {
    size_t size = message.left;
    if (size == 0) {
        return unavailable();
    }
    TAS_TRY(tas_download_check_size(download, allowance, size));
    TAS_TRY(tas_batch_read(&message, allowance->memory, batch));
    size_t used = 0;
    for (tas_span gap; tas_gaps_take(&download->gaps, batch->size - used, &gap);) {
        memcpy(download->bytes.bytes + gap.begin, batch->bytes + used, gap.end - gap.begin);
        used += gap.end - gap.begin;
    }
    download->lacking -= used;
    download->received += size;
    tas_wire_require(&message, used == batch->size, "leaf");
    return message.status;
}

tas_status tas_download_take_leaves(tas_download *download, tas_allowance *allowance,
                                    tas_reader message) {
    if (download->bytes.size == 0) {
        return TAS_OK;
    }
    tas_buffer batch = {0};
    tas_status status = fill(download, allowance, message, &batch);
    tas_buffer_release(&batch, allowance->memory);
    if (status != TAS_OK && status != TAS_ERROR_MEMORY) {
        tas_download_stop(download, allowance->memory);
    }
    return status;
}

static void *resize_metered(void *user, void *memory, size_t old_size, size_t new_size) {
    if (new_size == 0) {
        tas_free(user, memory, old_size);
        return NULL;
    }
    return memory ? tas_resize(user, memory, old_size, new_size) : tas_allocate(user, new_size);
}

tas_status tas_download_open(const tas_download *download, tas_allowance *allowance,
                             tas_snapshot **out) {
    tas_memory *foreign = &allowance->foreign;
    tas_allocator allocator = {.resize = resize_metered, .user = foreign};
    foreign->failure = TAS_OK;
    tas_status status =
        tas_snapshot_open(download->bytes.bytes, download->bytes.size, &allocator, out);
    if (status != TAS_OK && foreign->failure == TAS_ERROR_BUDGET) {
        return TAS_ERROR(TAS_ERROR_LIMIT, "it unpacks to over %zu bytes", foreign->limit);
    }
    return status;
}
