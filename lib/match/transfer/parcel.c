#include "match/transfer/parcel.h"

#include "base/bits.h"
#include "base/error.h"
#include "state/attach.h"

#include <xxhash.h>

tas_status tas_parcel_borrow(tas_memory *memory, const tas_snapshot *snapshot, tas_frame frame,
                             tas_parcel **out) {
    *out = tas_allocate(memory, sizeof **out);
    if (!*out) {
        return tas_memory_failure(memory);
    }
    **out = (tas_parcel){.memory = memory, .holders = 1, .frame = frame, .source = snapshot};
    return TAS_OK;
}

tas_status tas_parcel_wrap(tas_memory *memory, tas_snapshot *snapshot, tas_frame frame,
                           tas_parcel **out) {
    tas_status status = tas_parcel_borrow(memory, snapshot, frame, out);
    if (status == TAS_OK) {
        (*out)->owned = snapshot;
    } else {
        tas_snapshot_destroy(snapshot);
    }
    return status;
}

tas_parcel *tas_parcel_share(tas_parcel *parcel) {
    if (parcel) {
        parcel->holders++;
    }
    return parcel;
}

void tas_parcel_release(tas_parcel **parcel) {
    tas_parcel *held = *parcel;
    *parcel = NULL;
    if (held && --held->holders == 0) {
        tas_snapshot_destroy(held->owned);
        tas_buffer_release(&held->bytes, held->memory);
        tas_free(held->memory, held->leaves, held->leaf_capacity * sizeof *held->leaves);
        tas_free(held->memory, held, sizeof *held);
    }
}

static tas_status write_out(tas_parcel *parcel, tas_allowance *allowance) {
    tas_writer savestate = {.memory = parcel->memory};
    tas_status status = tas_snapshot_write_evidence(parcel->source, &savestate);
    tas_allowance_spend(allowance, savestate.buffer.size);
    if (status == TAS_OK && savestate.buffer.size > allowance->foreign.limit) {
        status =
            TAS_ERROR(TAS_ERROR_LIMIT, "it unpacks to over %zu bytes", allowance->foreign.limit);
    }
    if (status != TAS_OK) {
        tas_writer_release(&savestate);
    }
    if (status != TAS_ERROR_MEMORY) {
        tas_snapshot_destroy(parcel->owned);
        parcel->source = parcel->owned = NULL;
        parcel->bytes = savestate.buffer;
    }
    return status;
}

/* A leaf ends where the 8 bytes before have a hash whose top 11 bits are zero. */
static size_t measure_leaf(const uint8_t *bytes, size_t left) {
    size_t most = tas_min(left, TAS_LARGEST_LEAF);
    if (most <= TAS_SMALLEST_LEAF) {
        return most;
    }
    uint64_t window = 0;
    size_t size = TAS_SMALLEST_LEAF - sizeof window;
    while (size < most && (size < TAS_SMALLEST_LEAF || (~window * 0x9E3779B97F4A7C15U) >> 53)) {
        window = window << 8 | bytes[size++];
    }
    return size;
}

tas_status tas_parcel_prepare(tas_parcel *parcel, tas_allowance *allowance) {
    if (parcel->source && allowance->work > 0) {
        TAS_TRY(write_out(parcel, allowance));
    }
    while (parcel->cut < parcel->bytes.size && allowance->work > 0) {
        TAS_TRY(TAS_GROW(parcel->memory, parcel->leaves, parcel->leaf_capacity,
                         parcel->leaf_count + 1));
        const uint8_t *bytes = parcel->bytes.bytes + parcel->cut;
        size_t size = measure_leaf(bytes, parcel->bytes.size - parcel->cut);
        parcel->leaves[parcel->leaf_count++] =
            (tas_leaf){XXH3_64bits(bytes, size), parcel->cut, size};
        parcel->cut += size;
        tas_allowance_spend(allowance, size);
    }
    return TAS_OK;
}
