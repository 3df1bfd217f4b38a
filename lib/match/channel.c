#include "match/channel.h"

#include "base/error.h"

#include <string.h>

enum {
    FRAGMENT_TIME = 2, /* milliseconds, which makes 500 KiB a second */
    LONGEST_BURST = 16 /* fragments */
};

void tas_outbox_post(tas_outbox *outbox, tas_memory *memory, tas_topic topic, tas_buffer *message) {
    tas_buffer_release(&outbox->message, memory);
    *outbox = (tas_outbox){.message = *message, .receipt.topic = topic};
    *message = (tas_buffer){0};
}

static bool is_due(const tas_outbox *outbox, uint32_t index, int64_t sent_by) {
    bool has_come = (outbox->receipt.later >> (index - outbox->receipt.whole)) & 1;
    return index >= outbox->unsent ||
           (!has_come && outbox->sent_at[index % TAS_CHANNEL_WINDOW] <= sent_by);
}

bool tas_outbox_next(tas_outbox *outbox, int64_t now, int64_t patience, tas_fragment *out) {
    if (!tas_outbox_busy(outbox) || outbox->paid_until > now) {
        return false;
    }
    size_t end = tas_min(tas_fragment_count(outbox->message.size),
                         outbox->receipt.whole + TAS_CHANNEL_WINDOW);
    uint32_t index = outbox->receipt.whole;
    while (index < end && !is_due(outbox, index, now - patience)) {
        index++;
    }
    if (index == end) {
        return false;
    }
    int64_t earliest = now - (int64_t)(LONGEST_BURST - 1) * FRAGMENT_TIME;
    outbox->paid_until =
        (outbox->paid_until > earliest ? outbox->paid_until : earliest) + FRAGMENT_TIME;
    outbox->sent_at[index % TAS_CHANNEL_WINDOW] = now;
    outbox->unsent += index == outbox->unsent;
    *out = (tas_fragment){
        .topic = outbox->receipt.topic,
        .total = (uint32_t)outbox->message.size,
        .index = index,
        .bytes = outbox->message.bytes + (size_t)index * TAS_FRAGMENT_SIZE,
    };
    return true;
}

void tas_outbox_acknowledge(tas_outbox *outbox, tas_memory *memory, const tas_receipt *receipt) {
    tas_receipt *best = &outbox->receipt;
    if (!tas_outbox_busy(outbox) || receipt->topic != best->topic || receipt->whole < best->whole ||
        receipt->whole > outbox->unsent) {
        return;
    }
    best->later = receipt->later | (receipt->whole == best->whole ? best->later : 0);
    best->whole = receipt->whole;
    if (best->whole == tas_fragment_count(outbox->message.size)) {
        tas_buffer_release(&outbox->message, memory);
    }
}

tas_status tas_inbox_take(tas_inbox *inbox, tas_memory *memory, const tas_fragment *fragment) {
    tas_receipt *receipt = &inbox->receipt;
    if (fragment->topic > receipt->topic) {
        tas_buffer_release(&inbox->message, memory);
        *inbox = (tas_inbox){.receipt.topic = fragment->topic, .total = fragment->total};
    }
    if (fragment->topic != receipt->topic || fragment->total != inbox->total ||
        fragment->index < receipt->whole ||
        fragment->index - receipt->whole >= TAS_CHANNEL_WINDOW) {
        return TAS_OK;
    }
    size_t offset = (size_t)fragment->index * TAS_FRAGMENT_SIZE;
    size_t end = offset + tas_fragment_size(fragment);
    if (end > inbox->message.size) {
        TAS_TRY(tas_buffer_reserve(&inbox->message, memory, end - inbox->message.size));
        inbox->message.size = end;
    }
    memcpy(inbox->message.bytes + offset, fragment->bytes, end - offset);
    receipt->later |= (uint64_t)1 << (fragment->index - receipt->whole);
    for (; receipt->later & 1; receipt->later >>= 1) {
        receipt->whole++;
    }
    return TAS_OK;
}

bool tas_inbox_has(const tas_inbox *inbox, tas_topic topic) {
    return inbox->receipt.topic == topic &&
           inbox->receipt.whole == tas_fragment_count(inbox->total);
}
