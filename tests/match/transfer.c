/* Moving a state from an upload to a download, over a channel that loses fragments. */
#include "match/transfer/download.h"
#include "match/transfer/upload.h"
#include "match/wire/message.h"
#include "support/support.h"

enum {
    MOST_BYTES = 400000
};

typedef struct text {
    uint8_t bytes[MOST_BYTES];
    size_t size;
} text;

static tas_status transfer_text(void *user, tas_io *io) {
    text *held = user;
    held->size = tas_io_count(io, "bytes", held->size);
    return tas_io_values(io, "bytes", TAS_U8, held->bytes, held->size);
}

static tas_parcel *make_parcel(tas_allowance *allowance, text *held, uint64_t *hash) {
    tas_state *state = NULL;
    tas_snapshot *snapshot = NULL;
    tas_parcel *parcel = NULL;
    REQUIRE_OK(tas_state_create(NULL, &state));
    REQUIRE_OK(
        tas_state_add(state, &(tas_block_desc){.name = "text", .io = transfer_text, .user = held}));
    REQUIRE_OK(tas_snapshot_take(state, &snapshot));
    *hash = tas_snapshot_hash(snapshot);
    REQUIRE_OK(tas_parcel_wrap(allowance->memory, snapshot, 0, &parcel));
    REQUIRE_OK(tas_parcel_prepare(parcel, allowance));
    tas_state_destroy(state);
    return parcel;
}

static void carry(tas_outbox *from, tas_inbox *to, tas_memory *memory, int64_t now,
                  uint64_t *seed) {
    for (tas_fragment fragment; tas_outbox_next(from, now, 30, &fragment);) {
        if (random_below(seed, 4) > 0) {
            REQUIRE_OK(tas_inbox_take(to, memory, &fragment, SIZE_MAX));
        }
    }
    tas_outbox_acknowledge(from, memory, &to->receipt);
}

/* Tells how many bytes it took to bring `theirs` to one who has `ours`. */
static size_t move_state(text *theirs, text *ours, uint64_t *seed) {
    tas_memory memory = tas_memory_make(NULL);
    tas_allowance allowance = {&memory, SIZE_MAX, tas_memory_make(NULL), SIZE_MAX};
    uint64_t hash = 0;
    tas_parcel *base = make_parcel(&allowance, ours, &hash);
    tas_parcel *parcel = make_parcel(&allowance, theirs, &hash);
    tas_outbox outboxes[2] = {0};
    tas_inbox inboxes[2] = {0};
    tas_upload upload = {0};
    tas_download download = {0};
    tas_upload_start(&upload, &memory, (tas_offer){0}, parcel);
    for (int64_t now = 0; upload.stage != TAS_UPLOAD_IDLE || tas_outbox_busy(outboxes) ||
                          tas_outbox_busy(outboxes + 1);
         now += 16) {
        REQUIRE(now < 100000, "it is stuck");
        REQUIRE_OK(tas_upload_update(&upload, &allowance, &outboxes[0]));
        carry(&outboxes[0], &inboxes[1], &memory, now, seed);
        for (tas_reader in; tas_inbox_peek(&inboxes[1], &in);
             tas_inbox_drop(&inboxes[1], &memory)) {
            if (tas_read_u8(&in) == TAS_MESSAGE_OFFER) {
                (void)tas_offer_read(&in);
                REQUIRE_OK(
                    tas_download_start(&download, &allowance, in, base, SIZE_MAX, &outboxes[1]));
            } else {
                REQUIRE_OK(tas_download_take_leaves(&download, &allowance, in));
            }
        }
        carry(&outboxes[1], &inboxes[0], &memory, now, seed);
        for (tas_reader in; tas_inbox_peek(&inboxes[0], &in);
             tas_inbox_drop(&inboxes[0], &memory)) {
            cr_assert_eq(tas_read_u8(&in), TAS_MESSAGE_WANTS);
            REQUIRE_OK(tas_upload_take_wants(&upload, &memory, &in));
        }
    }
    tas_snapshot *arrived = NULL;
    cr_assert(tas_download_is_whole(&download));
    REQUIRE_OK(tas_download_open(&download, &allowance, &arrived));
    cr_assert_eq(tas_snapshot_hash(arrived), hash);
    tas_snapshot_destroy(arrived);
    tas_download_stop(&download, &memory);
    tas_parcel_release(&base);
    tas_parcel_release(&parcel);
    cr_assert_eq(memory.used, 0);
    return upload.sent;
}

Test(transfer, only_what_differs_is_sent_though_the_rest_has_shifted) {
    static text ours;
    static text theirs;
    for (uint64_t round = 1; round <= 12; round++) {
        uint64_t seed = round;
        ours.size = MOST_BYTES - 1000;
        for (size_t i = 0; i < ours.size; i++) {
            ours.bytes[i] = (uint8_t)(random_bits(&seed) >> 24);
        }
        size_t at = random_below(&seed, ours.size / 4);
        size_t added = 1 + random_below(&seed, 999);
        theirs = ours;
        theirs.size += added;
        memcpy(theirs.bytes + at + added, ours.bytes + at, ours.size - at);
        cr_assert_lt(move_state(&theirs, &ours, &seed), 50000);
        cr_assert_lt(move_state(&ours, &ours, &seed), 2000);
        ours.size = 0;
        cr_assert_gt(move_state(&theirs, &ours, &seed), MOST_BYTES - 2000);
    }
}
