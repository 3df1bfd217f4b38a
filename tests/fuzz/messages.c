/* Puts the input's messages in place of all that one end of a link sends over its channel. The
 * first byte chooses that end, and what the other is waiting for. Then each message has a byte that
 * says how much of it comes before a batch, if it has one, and a byte for its size. No peer may
 * fail or swell, and the host's movie must replay to its hashes. */
#include "fuzz.h"

#include "base/bits.h"
#include "match/simulator.h"
#include "match/wire/message.h"
#include "match/wire/packet.h"

#include <string.h>

enum {
    JOIN,
    RESYNC,
    REFUSAL,
    DESYNC,
    OCCASIONS
};

enum {
    MOST_MESSAGES = 24,
    CELL_SIZE = 64,
    MOST_BYTES = 8 << 20
};

typedef struct forgery {
    uint32_t sender;
    tas_memory memory;
    tas_outbox outbox;
} forgery;

static void queue_messages(forgery *forged, tas_reader in) {
    for (int count = 0; count < MOST_MESSAGES && in.left >= 2; count++) {
        size_t head = tas_read_u8(&in) % 8U;
        size_t size = tas_read_u8(&in);
        size = tas_min(size, in.left);
        const uint8_t *bytes = tas_read_bytes(&in, size);
        tas_writer message = tas_message_begin(&forged->memory, size > 0 ? bytes[0] : 0);
        size_t plain = head > 0 && head < size ? head : size;
        tas_write_bytes(&message, bytes + (size > 0), plain - (size > 0));
        if (plain < size) {
            tas_writer batch = {.memory = &forged->memory};
            tas_write_bytes(&batch, bytes + plain, size - plain);
            tas_batch_write(&message, &batch);
            tas_writer_release(&batch);
        }
        FUZZ_CHECK(tas_outbox_post(&forged->outbox, &message) == TAS_OK);
    }
}

static bool tamper(simulator *sim, sim_datagram *datagram) {
    forgery *forged = sim->user;
    tas_wire wire = {sim->seed, sim->player_count, CELL_SIZE};
    tas_packet packet;
    FUZZ_CHECK(tas_packet_read(&wire, datagram->bytes, datagram->size, &packet) == TAS_OK);
    tas_sync *sync = &packet.as.sync;
    if (packet.type == TAS_PACKET_SYNC && datagram->from != forged->sender && sync->has_receipt) {
        tas_outbox_acknowledge(&forged->outbox, &forged->memory, &sync->receipt);
    }
    if (packet.type != TAS_PACKET_SYNC || datagram->from != forged->sender ||
        (!sync->fragment.bytes && forged->outbox.unsent == 0)) {
        return true;
    }
    sync->fragment = (tas_fragment){0};
    (void)tas_outbox_next(&forged->outbox, sim->now, 100, &sync->fragment);
    tas_writer out = {.memory = &forged->memory};
    tas_packet_write(&wire, &packet, &out);
    tas_packet_seal(&wire, &out);
    bool fits = tas_writer_deliver(&out, datagram->bytes, sizeof datagram->bytes,
                                   &datagram->size) == TAS_OK;
    tas_writer_release(&out);
    return fits;
}

static void *resize(void *user, void *memory, size_t old_size, size_t new_size) {
    size_t *bytes = user;
    *bytes += new_size - old_size;
    FUZZ_CHECK(*bytes < MOST_BYTES);
    if (new_size == 0) {
        free(memory);
        return NULL;
    }
    return realloc(memory, new_size);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    if (size == 0) {
        return 0;
    }
    int occasion = bytes[0] / 2 % OCCASIONS;
    forgery forged = {.sender = bytes[0] % 2U, .memory = tas_memory_make(NULL)};
    queue_messages(&forged, tas_reader_open(bytes + 1, size - 1));

    size_t used = 0;
    tas_allocator allocator = {.resize = resize, .user = &used};
    simulator sim = {.seed = 1, .player_count = 2, .hold = 4, .tamper = tamper, .user = &forged};
    tas_match_desc descs[] = {sim_desc(&sim, 0, 1), sim_desc(&sim, 1, 2)};
    descs[0].transfer_limit = descs[1].transfer_limit = 1 << 18;
    sim_add(&sim, 0, descs[0], &(brawl_options){.allocator = &allocator});
    if (occasion == JOIN) {
        FUZZ_CHECK(tas_match_start(sim.peers[0].match) == TAS_OK);
        sim_run(&sim, 125);
    }
    brawl_options options = {.allocator = &allocator, .first_mix = occasion == REFUSAL};
    options.bug_at = occasion == DESYNC ? 5 : 0;
    sim_add(&sim, 1, descs[1], &options);
    sim_run(&sim, 12);
    FUZZ_CHECK(occasion != RESYNC || tas_match_resync(sim.peers[0].match, 1) == TAS_OK);
    sim_run(&sim, 20 + MOST_MESSAGES);

    sim_remove(&sim, 1);
    sim.peers[0].desyncs = 0;
    sim_check_against_offline(&sim);
    sim_release(&sim);
    tas_buffer_release(&forged.outbox.queue, &forged.memory);
    FUZZ_CHECK(used == 0);
    return 0;
}
