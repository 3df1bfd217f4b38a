#include "match/wire/channel.h"

#include "base/bits.h"
#include "base/error.h"

#include <inttypes.h>
#include <string.h>

enum {
    HEADER_SIZE = 4,
    FRAGMENT_TIME = 2, /* milliseconds, which makes 500 KiB a second */
    LONGEST_BURST = 16 /* fragments */
};

static uint32_t fragments_for(uint64_t size) {
    return (uint32_t)((HEADER_SIZE + size + TAS_FRAGMENT_SIZE - 1) / TAS_FRAGMENT_SIZE);
}

static tas_status extend(tas_buffer *queue, tas_memory *memory, size_t size) {
    if (size > queue->size) {
        TAS_TRY(tas_buffer_reserve(queue, memory, size - queue->size));
        memset(queue->bytes + queue->size, 0, size - queue->size);
        queue->size = size;
    }
    return TAS_OK;
}

static void remove_first(tas_buffer *queue, tas_memory *memory, uint32_t count) {
    size_t size = (size_t)count * TAS_FRAGMENT_SIZE;
    queue->size -= size;
    if (queue->size == 0) {
        tas_buffer_release(queue, memory);
    } else if (size > 0) {
        memmove(queue->bytes, queue->bytes + size, queue->size);
    }
}

tas_status tas_outbox_post(tas_outbox *outbox, tas_writer *message) {
    size_t start = outbox->queue.size;
    size_t size = message->buffer.size;
    tas_status status = message->status;
    if (status == TAS_OK) {
        status = extend(&outbox->queue, message->memory,
                        start + (size_t)fragments_for(size) * TAS_FRAGMENT_SIZE);
    }
    if (status == TAS_OK) {
        tas_store_little(outbox->queue.bytes + start, HEADER_SIZE, size);
        memcpy(outbox->queue.bytes + start + HEADER_SIZE, message->buffer.bytes, size);
    }
    tas_writer_release(message);
    return status;
}

static bool is_due(const tas_outbox *outbox, uint32_t place, int64_t sent_by) {
    uint32_t index = outbox->receipt.whole + place;
    bool has_come = (outbox->receipt.later >> place) & 1;
    return index >= outbox->unsent ||
           (!has_come && outbox->sent_at[index % TAS_CHANNEL_WINDOW] <= sent_by);
}

bool tas_outbox_next(tas_outbox *outbox, int64_t now, int64_t patience, tas_fragment *out) {
    if (outbox->paid_until > now) {
        return false;
    }
    size_t count = tas_min(outbox->queue.size / TAS_FRAGMENT_SIZE, TAS_CHANNEL_WINDOW);
    uint32_t place = 0;
    while (place < count && !is_due(outbox, place, now - patience)) {
        place++;
    }
    if (place == count) {
        return false;
    }
    int64_t earliest = now - (int64_t)(LONGEST_BURST - 1) * FRAGMENT_TIME;
    outbox->paid_until =
        (outbox->paid_until > earliest ? outbox->paid_until : earliest) + FRAGMENT_TIME;
    *out = (tas_fragment){
        .index = outbox->receipt.whole + place,
        .bytes = outbox->queue.bytes + (size_t)place * TAS_FRAGMENT_SIZE,
        .size = TAS_FRAGMENT_SIZE,
    };
    while (out->size > 0 && out->bytes[out->size - 1] == 0) {
        out->size--;
    }
    outbox->sent_at[out->index % TAS_CHANNEL_WINDOW] = now;
    outbox->unsent += out->index == outbox->unsent;
    return true;
}

void tas_outbox_acknowledge(tas_outbox *outbox, tas_memory *memory, const tas_receipt *receipt) {
    tas_receipt *best = &outbox->receipt;
    if (!tas_outbox_busy(outbox) || receipt->whole < best->whole ||
        receipt->whole > outbox->unsent) {
        return;
    }
    remove_first(&outbox->queue, memory, receipt->whole - best->whole);
    best->later = receipt->later | (receipt->whole == best->whole ? best->later : 0);
    best->whole = receipt->whole;
}

/* Of the first message; 0 until its first fragment has come. */
static uint32_t message_size(const tas_inbox *inbox) {
    bool has_begun = inbox->receipt.whole > inbox->first;
    return has_begun ? (uint32_t)tas_load_little(inbox->queue.bytes, HEADER_SIZE) : 0;
}

tas_status tas_inbox_take(tas_inbox *inbox, tas_memory *memory, const tas_fragment *fragment,
                          size_t limit) {
    tas_receipt *receipt = &inbox->receipt;
    uint32_t size = message_size(inbox);
    if (size > limit) {
        return TAS_ERROR(TAS_ERROR_LIMIT, "a message has %" PRIu32 " bytes; the most is %zu", size,
                         limit);
    }
    uint32_t place = fragment->index - inbox->first;
    if (fragment->index < receipt->whole ||
        fragment->index - receipt->whole >= TAS_CHANNEL_WINDOW ||
        place >= fragments_for(size) + 2 * TAS_CHANNEL_WINDOW) {
        return TAS_OK;
    }
    size_t offset = (size_t)place * TAS_FRAGMENT_SIZE;
    TAS_TRY(extend(&inbox->queue, memory, offset + TAS_FRAGMENT_SIZE));
    memcpy(inbox->queue.bytes + offset, fragment->bytes, fragment->size);
    receipt->later |= (uint64_t)1 << (fragment->index - receipt->whole);
    for (; receipt->later & 1; receipt->later >>= 1) {
        receipt->whole++;
    }
    return TAS_OK;
}

bool tas_inbox_peek(const tas_inbox *inbox, tas_reader *out) {
    uint32_t size = message_size(inbox);
    if (inbox->receipt.whole - inbox->first < fragments_for(size)) {
        return false;
    }
    *out = tas_reader_open(inbox->queue.bytes + HEADER_SIZE, size);
    return true;
}

void tas_inbox_drop(tas_inbox *inbox, tas_memory *memory) {
    uint32_t count = fragments_for(message_size(inbox));
    remove_first(&inbox->queue, memory, count);
    inbox->first += count;
}
