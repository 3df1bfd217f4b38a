/* Plays a simulated match by a script of four-byte orders, some of which rewrite datagrams on
 * their way and mend the checksums. Whatever it is sent, no peer may fail or swell, and the host's
 * movie must hold its own inputs and replay to its hashes. */
#include "fuzz.h"

#include "base/bits.h"
#include "match/simulator.h"
#include "match/wire/packet.h"

#include <string.h>

enum {
    PEERS = 4,
    MOST_TICKS = 300,
    MOST_ORDERS = 64,
    MOST_BYTES = 8 << 20,
    HEADER_SIZE = 12 /* what follows is rewritten more often */
};

typedef struct rewriting {
    uint8_t from_and_to;
    uint8_t how;
    uint8_t where;
    uint8_t value;
} rewriting;

typedef struct script {
    simulator sim;
    rewriting rewritings[4];
    size_t rewriting_count;
    size_t bytes;
    tas_allocator allocator;
} script;

static void *resize(void *user, void *memory, size_t old_size, size_t new_size) {
    script *play = user;
    play->bytes += new_size - old_size;
    FUZZ_CHECK(play->bytes < MOST_BYTES);
    if (new_size == 0) {
        free(memory);
        return NULL;
    }
    return realloc(memory, new_size);
}

static void apply(const rewriting *rule, tas_writer *out) {
    tas_buffer *body = &out->buffer;
    size_t at = ((size_t)rule->where + HEADER_SIZE) % body->size;
    if (rule->how == 0) {
        body->bytes[at] = rule->value;
    } else if (rule->how == 1) {
        body->bytes[at] = (uint8_t)(body->bytes[at] + rule->value);
    } else if (body->size + TAS_CHECKSUM_SIZE < TAS_MATCH_MAX_DATAGRAM && tas_write_room(out, 1)) {
        at = rule->how == 2 ? at : body->size - 1;
        memmove(body->bytes + at + 1, body->bytes + at, body->size - 1 - at);
        body->bytes[at] = rule->value;
    }
}

static bool tamper(simulator *sim, sim_datagram *datagram) {
    const script *play = sim->user;
    tas_memory memory = tas_memory_make(NULL);
    tas_writer out = {.memory = &memory};
    tas_write_bytes(&out, datagram->bytes, datagram->size - TAS_CHECKSUM_SIZE);
    for (size_t i = 0; i < play->rewriting_count; i++) {
        if (play->rewritings[i].from_and_to == datagram->from * PEERS + datagram->to) {
            apply(&play->rewritings[i], &out);
        }
    }
    tas_packet_seal(&(tas_wire){.session = sim->seed}, &out);
    FUZZ_CHECK(tas_writer_deliver(&out, datagram->bytes, sizeof datagram->bytes, &datagram->size) ==
               TAS_OK);
    tas_writer_release(&out);
    return true;
}

static bool always(void *user, uint32_t link, uint32_t players, uint32_t holder) {
    (void)user, (void)link, (void)players, (void)holder;
    return true;
}

static void add_peer(script *play, uint32_t peer, uint8_t choices, tas_frame bug_at) {
    tas_match_desc desc = sim_desc(&play->sim, peer, peer == 3 ? (choices >> 6U) * 2U : 1U << peer);
    desc.window = (choices & 3U) * 5;
    desc.delay = (choices >> 2) & 3U;
    desc.hash_interval = (choices >> 4) & 3U;
    desc.timeout = 1500;
    desc.input_timeout = 1000;
    desc.reclaim = always;
    desc.transfer_limit = 1 << 18;
    sim_add(&play->sim, peer, desc,
            &(brawl_options){
                .allocator = &play->allocator, .first_mix = bug_at == 255, .bug_at = bug_at});
    sim_link_guests(&play->sim);
}

static void obey(script *play, const uint8_t *order) {
    simulator *sim = &play->sim;
    uint32_t guest = 1 + order[1] % (PEERS - 1U);
    tas_match *match = sim->peers[order[1] % PEERS].match;
    uint8_t kind = order[0] % 16;
    if (kind < 4) {
        sim_run(sim,
                (int)tas_min(order[1] / (kind + 1U), MOST_TICKS - (size_t)sim->now / SIM_TICK));
        play->rewriting_count = 0;
    } else if (kind < 12 && play->rewriting_count < TAS_COUNT(play->rewritings)) {
        uint32_t other = order[0] < 128 ? 0 : 1 + guest % (PEERS - 1U);
        uint8_t from_and_to = (uint8_t)(kind < 8 ? other * PEERS + guest : guest * PEERS + other);
        play->rewritings[play->rewriting_count++] =
            (rewriting){from_and_to, kind % 4, order[2], order[3]};
    } else if (kind == 12) {
        add_peer(play, guest, order[2], order[3]);
    } else if (kind == 13 && match) {
        FUZZ_CHECK((order[2] % 2 ? tas_match_leave(match)
                                 : tas_match_close_link(match, order[3] % 8U)) == TAS_OK);
    } else if (kind == 14 && order[2] % 2) {
        (void)tas_match_resync(sim->peers[0].match, guest);
    } else if (kind == 14) {
        FUZZ_CHECK(tas_match_start(sim->peers[0].match) == TAS_OK);
    } else {
        sim->loss = order[2] % 64;
        sim->latency = order[3] % 128;
        sim->jitter = order[1] % 64;
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    script play = {
        .sim = {.seed = 1, .player_count = 3, .hold = 4, .tamper = tamper, .user = &play},
        .allocator = {.resize = resize, .user = &play},
    };
    add_peer(&play, 0, size > 0 ? bytes[0] : 0, 0);
    for (size_t at = 1; at + 4 <= size && at < 4 * MOST_ORDERS; at += 4) {
        obey(&play, bytes + at);
    }
    for (uint32_t guest = 1; guest < PEERS; guest++) {
        sim_remove(&play.sim, guest);
    }
    play.sim.peers[0].desyncs = 0;
    sim_check_against_offline(&play.sim);
    sim_release(&play.sim);
    FUZZ_CHECK(play.bytes == 0);
    return 0;
}
