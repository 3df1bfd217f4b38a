/* Datagrams that are damaged, stale, foreign or forged. */
#include "base/bits.h"
#include "match/simulator.h"
#include "match/wire/packet.h"
#include "support/support.h"

#include <xxhash.h>

enum {
    CELL_SIZE = 64
};

static bool read_datagram(const simulator *sim, const sim_datagram *datagram, tas_packet *out) {
    tas_wire wire = {sim->seed, sim->player_count, CELL_SIZE};
    return tas_packet_read(&wire, datagram->bytes, datagram->size, out) == TAS_OK;
}

static void rewrite(const simulator *sim, sim_datagram *datagram, const tas_packet *packet) {
    tas_wire wire = {sim->seed, sim->player_count, CELL_SIZE};
    tas_memory memory = tas_memory_make(NULL);
    tas_writer out = {.memory = &memory};
    tas_packet_write(&wire, packet, &out);
    tas_packet_seal(&wire, &out);
    REQUIRE_OK(tas_writer_deliver(&out, datagram->bytes, sizeof datagram->bytes, &datagram->size));
    tas_writer_release(&out);
}

static void require_dropped(simulator *sim, uint32_t peer, uint32_t link, const uint8_t *bytes,
                            size_t size) {
    uint64_t dropped = sim_info(sim, peer).datagrams_dropped;
    REQUIRE_OK(tas_match_receive(sim->peers[peer].match, sim->now, link, bytes, size));
    REQUIRE(sim_info(sim, peer).datagrams_dropped == dropped + 1, "it was taken");
}

/* Before each datagram, its receiver gets damaged copies, and true ones over other links. */
static bool send_bad_copies(simulator *sim, sim_datagram *datagram) {
    uint32_t link = sim_link(datagram->to, datagram->from);
    uint8_t bytes[4000] = {0};
    memcpy(bytes, datagram->bytes, datagram->size);
    require_dropped(sim, datagram->to, link, bytes, sim_random(sim, (uint32_t)datagram->size));
    require_dropped(sim, datagram->to, link, bytes, datagram->size + 1 + sim_random(sim, 2000));
    require_dropped(sim, datagram->to, UINT32_MAX, bytes, datagram->size);
    tas_packet packet;
    REQUIRE(read_datagram(sim, datagram, &packet), "%s", tas_last_error());
    if (packet.type != TAS_PACKET_HELLO) {
        require_dropped(sim, datagram->to, link == 1 ? 2 : 1, bytes, datagram->size);
    }
    bytes[sim_random(sim, (uint32_t)datagram->size)] ^= (uint8_t)(1U << sim_random(sim, 8));
    require_dropped(sim, datagram->to, link, bytes, datagram->size);
    return true;
}

Test(packets, damaged_and_misdirected_datagrams_are_dropped_and_counted) {
    simulator sim = {
        .seed = 1, .player_count = 3, .hold = 2, .latency = 30, .tamper = send_bad_copies};
    sim_add_players(&sim, 8, 0);
    sim_link_guests(&sim);
    sim_run_to(&sim, 200);
    sim_finish(&sim);
    sim_check_against_offline(&sim);
    sim_release(&sim);
}

typedef struct recording {
    sim_datagram datagrams[400];
    size_t count;
} recording;

static bool record(simulator *sim, sim_datagram *datagram) {
    recording *tape = sim->user;
    if (tape->count < TAS_COUNT(tape->datagrams)) {
        tape->datagrams[tape->count++] = *datagram;
    }
    return true;
}

static void require_all_dropped(simulator *sim, const recording *tape) {
    for (size_t i = 0; i < tape->count; i++) {
        const sim_datagram *old = &tape->datagrams[i];
        require_dropped(sim, old->to, sim_link(old->to, old->from), old->bytes, old->size);
    }
}

Test(packets, repeats_and_those_of_an_earlier_connection_or_another_session_are_dropped) {
    static recording tape;
    simulator sim = {.seed = 2, .player_count = 2, .hold = 2, .tamper = record, .user = &tape};
    sim_add_players(&sim, 8, 0);
    sim_run_to(&sim, 300);
    cr_assert_eq(tape.count, TAS_COUNT(tape.datagrams));
    require_all_dropped(&sim, &tape);

    sim_add(&sim, 1, sim_desc(&sim, 1, 2), NULL); /* it crashed, and started again */
    sim_run_to(&sim, 500);
    cr_assert_eq(sim_info(&sim, 0).connected, 3);
    require_all_dropped(&sim, &tape);
    sim_check_against_offline(&sim);
    sim_release(&sim);

    simulator other = {.seed = 3, .player_count = 2};
    sim_add_players(&other, 8, 0);
    require_all_dropped(&other, &tape);
    sim_release(&other);
}

/* Peers 2 and 3 also send a copy of each sync with inputs for player 0 or 1. */
static bool forge_inputs(simulator *sim, sim_datagram *datagram) {
    static const uint8_t fire_for_a_while[] = {0x81, 1, 0, 0, 0, 0, 0, 0, 0, 1, 100};
    sim_datagram forged = *datagram;
    tas_packet packet;
    if (datagram->from >= 2 && read_datagram(sim, datagram, &packet) &&
        packet.type == TAS_PACKET_SYNC) {
        packet.as.sync.cells[sim_random(sim, 2)] =
            (tas_series){sim_info(sim, 0).confirmed, fire_for_a_while, sizeof fire_for_a_while};
        rewrite(sim, &forged, &packet);
        REQUIRE(read_datagram(sim, &forged, &packet), "%s", tas_last_error());
        require_dropped(sim, 0, forged.from, forged.bytes, forged.size);
    }
    return true;
}

Test(packets, no_peer_can_supply_anothers_inputs) {
    simulator sim = {
        .seed = 4, .player_count = 3, .hold = 2, .latency = 30, .tamper = forge_inputs};
    sim_add_players(&sim, 8, 0);
    sim_add(&sim, 3, sim_desc(&sim, 3, 0), NULL);
    sim_run_to(&sim, 100);
    cr_assert_gt(sim_info(&sim, 0).datagrams_dropped, 200);
    sim_check_against_offline(&sim);
    sim_release(&sim);
}

/* On its link to peer 1, peer 2 says that it never stops firing, and that player 3 does not. */
static bool lie_to_a_guest(simulator *sim, sim_datagram *datagram) {
    static const uint8_t fire_for_a_while[] = {0x81, 1, 0, 0, 0, 0, 0, 0, 0, 1, 127};
    tas_packet packet;
    if (datagram->from == 2 && datagram->to == 1 && read_datagram(sim, datagram, &packet)) {
        tas_series lie = {sim_info(sim, 1).confirmed, fire_for_a_while, sizeof fire_for_a_while};
        sim_datagram forged = *datagram;
        packet.as.sync.cells[3] = packet.as.sync.cells[2] = lie;
        rewrite(sim, &forged, &packet);
        require_dropped(sim, 1, sim_link(1, 2), forged.bytes, forged.size);
        packet.as.sync.cells[3].size = 0;
        rewrite(sim, datagram, &packet);
    }
    return true;
}

Test(packets, on_a_direct_link_a_guest_speaks_only_for_itself_and_its_lies_cost_only_depth) {
    simulator sim = {
        .seed = 8, .player_count = 4, .hold = 5, .latency = 100, .tamper = lie_to_a_guest};
    sim_add_players(&sim, 8, 1);
    sim_link_guests(&sim);
    sim_run_to(&sim, 300);
    cr_assert_gt(sim_info(&sim, 1).datagrams_dropped, 250);
    cr_assert_gt(sim_info(&sim, 1).longest_rollback, 8);
    cr_assert_leq(sim_info(&sim, 1).longest_rollback, 16);
    sim_finish(&sim);
    sim_check_against_offline(&sim);
    sim_release(&sim);
}

static bool push_a_huge_message(simulator *sim, sim_datagram *datagram) {
    static const uint8_t bytes[TAS_FRAGMENT_SIZE / 2] = {0, 0, 1};
    sim_datagram forged = *datagram;
    tas_packet packet;
    if (datagram->from == 1 && read_datagram(sim, datagram, &packet) &&
        packet.type == TAS_PACKET_SYNC) {
        packet.as.sync.fragment = (tas_fragment){packet.as.sync.sequence % 64, bytes, sizeof bytes};
        rewrite(sim, &forged, &packet);
        require_dropped(sim, 0, 1, forged.bytes, forged.size);
    }
    return true;
}

Test(packets, the_host_takes_no_message_that_it_did_not_ask_for) {
    simulator sim = {.seed = 5, .player_count = 2, .hold = 2, .tamper = push_a_huge_message};
    sim_add_players(&sim, 8, 0);
    sim_run_to(&sim, 50);
    cr_assert_geq(sim_info(&sim, 0).datagrams_dropped, 50);
    sim_release(&sim);
}

/* Each fragment of the guest's is of a message of 50 MiB. */
static bool swell_the_message(simulator *sim, sim_datagram *datagram) {
    static const uint8_t header[] = {0, 0, 0x20, 3};
    tas_packet packet;
    if (datagram->from == 1 && read_datagram(sim, datagram, &packet) &&
        packet.type == TAS_PACKET_SYNC && sim_link_info(sim, 0, 1).desync != TAS_NO_FRAME) {
        uint32_t *index = sim->user;
        packet.as.sync.fragment = (tas_fragment){(*index)++, header, sizeof header};
        sim_datagram forged = *datagram;
        rewrite(sim, &forged, &packet);
        *datagram = forged;
    }
    return true;
}

Test(packets, a_guest_that_answers_a_desync_with_a_huge_message_is_sent_away) {
    uint32_t index = 0;
    simulator sim = {.seed = 5, .player_count = 2, .tamper = swell_the_message, .user = &index};
    sim_add_players(&sim, 8, 0);
    sim.peers[1].game.options.bug_at = 10;
    sim_run_to(&sim, 50);
    cr_assert_eq(sim_link_info(&sim, 0, 1).reason, TAS_REASON_TRANSFER);
    cr_assert(strstr(sim_link_info(&sim, 0, 1).why, "a message has 52428800 bytes"));
    cr_assert_lt(index, 10);
    cr_assert_eq(sim.peers[0].desyncs, 1);
    sim_release(&sim);
}

static bool speak_a_later_protocol(simulator *sim, sim_datagram *datagram) {
    tas_packet packet;
    if (read_datagram(sim, datagram, &packet)) {
        packet.protocol = TAS_PROTOCOL + 1;
        rewrite(sim, datagram, &packet);
    }
    return true;
}

Test(packets, another_protocol_is_refused_by_name) {
    simulator sim = {.seed = 6, .player_count = 2, .tamper = speak_a_later_protocol};
    sim_add_players(&sim, 8, 0);
    sim_run(&sim, 10);
    cr_assert_str_eq(sim.peers[1].why, "refused: the host has protocol 2, and the joining peer 3");
    sim_release(&sim);
}

Test(packets, a_protocol_is_refused_in_the_bytes_that_every_version_reads) {
    static const uint8_t bytes[] = {'T', 'M', 2, 3, 9, 0, 0, 0, 0, 0, 0, 0, 1, 2, 'n', 'o', 0};
    tas_packet packet = {.protocol = 2, .type = TAS_PACKET_CLOSE, .token = 9};
    packet.as.close = (tas_close){TAS_REASON_PROTOCOL, "no"};
    sim_datagram datagram;
    rewrite(&(simulator){.player_count = 2}, &datagram, &packet);
    cr_assert_eq(datagram.size, sizeof bytes + TAS_CHECKSUM_SIZE);
    cr_assert_arr_eq(datagram.bytes, bytes, sizeof bytes);
}

Test(packets, cells_come_back_as_they_were_written) {
    uint64_t seed = 7;
    for (int round = 0; round < 300; round++) {
        static uint8_t bytes[400][TAS_MATCH_MAX_INPUT];
        tas_cell cells[400];
        uint8_t coded[TAS_MATCH_MAX_DATAGRAM];
        size_t size = 1 + random_below(&seed, round % 2 ? 9 : TAS_MATCH_MAX_INPUT);
        size_t calm = 3 + random_below(&seed, 300);
        tas_run_writer writer = {
            .out = coded, .capacity = random_below(&seed, sizeof coded), .cell_size = size};
        size_t count = 0;
        for (tas_cell cell = tas_cell_absent(); count < TAS_COUNT(cells); count++) {
            size_t dice = random_below(&seed, calm);
            memcpy(bytes[count], cell.bytes, size);
            bytes[count][random_below(&seed, size)] ^= (uint8_t)random_bits(&seed);
            cell = dice == 0 ? tas_cell_absent() : dice < 3 ? (tas_cell){true, bytes[count]} : cell;
            cells[count] = cell;
            if (!tas_runs_write(&writer, cell)) {
                break;
            }
        }
        REQUIRE(writer.size <= writer.capacity, "round %d", round);
        tas_run_reader reader;
        tas_runs_open(&reader, coded, writer.size, size);
        for (size_t i = 0; i < count; i++) {
            REQUIRE(tas_runs_next(&reader) && reader.present == cells[i].present &&
                        memcmp(reader.bytes, cells[i].bytes, size) == 0,
                    "round %d, cell %zu", round, i);
        }
        REQUIRE(!tas_runs_next(&reader) && reader.in.status == TAS_OK, "round %d", round);
    }
}

Test(packets, a_sync_has_the_bytes_that_the_manual_gives) {
    // clang-format off
    static const uint8_t bytes[] = {
        'T', 'M', 2, 4, 1, 2, 3, 4, 5, 6, 7, 8,
        0xAC, 2, 3, 10, 0, 0, 1, 9, 0xFC, 3, 2,
        8, 9, 4, 'h', 'a', 's', 'h', 1,
        9, 2, 6,
        10, 7, 3, 'a', 'b', 'c',
        11, 40, 1, 0, 2, 0, 5,
        12, 1, 0, 0, 0, 0, 3, 50, 9,
        1, 11, 5, 129, 1, 7, 3, 128,
    };
    // clang-format on
    static const uint8_t stick = 7;
    uint8_t codes[16];
    tas_run_writer cells = {.out = codes, .capacity = sizeof codes, .cell_size = 1};
    for (int i = 0; i < 6; i++) {
        cr_assert(tas_runs_write(&cells, i < 5 ? (tas_cell){true, &stick} : tas_cell_absent()));
    }
    tas_packet packet = {.protocol = 2, .type = TAS_PACKET_SYNC, .token = 0x0807060504030201U};
    packet.as.sync = (tas_sync){
        .sequence = 300,
        .flags = TAS_SYNC_ECHOES | TAS_SYNC_STARTED,
        .stamp = 10,
        .echo = 256,
        .playhead = 9,
        .lead = 0xFC,
        .acks = {8, 10},
        .hashes = {5, (const uint8_t *)"hash", 4},
        .hashes_round = 1,
        .has_receipt = true,
        .receipt = {2, 6},
        .fragment = {7, (const uint8_t *)"abc", 3},
        .has_ruling = true,
        .ruling = {40, 0, TAS_NO_FRAME, 2, TAS_NO_FRAME, 4},
        .has_seats = true,
        .seats = {{.tenure = TAS_HOST_TENURE}, {0, TAS_REASON_SILENT, 50, 9}},
        .cells[1] = {4, codes, cells.size},
    };
    sim_datagram datagram;
    rewrite(&(simulator){.seed = 77, .player_count = 2}, &datagram, &packet);
    cr_assert_eq(datagram.size, sizeof bytes + 4);
    cr_assert_arr_eq(datagram.bytes, bytes, sizeof bytes);
    cr_assert_eq(tas_load_little(datagram.bytes + sizeof bytes, 4),
                 (uint32_t)XXH3_64bits_withSeed(bytes, sizeof bytes, 77));
}
