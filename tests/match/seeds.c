/* Random matches over random networks. TASLINE_SEEDS says how many. */
#include "match/simulator.h"
#include "support/support.h"

enum {
    QUICK_SEEDS = 24,
    LENGTH = 300,
    MOST_PEERS = 16
};

/* How often each thing happened, so that a run that tries nothing cannot pass. */
static struct { int hinted, broken, resyncs, reclaims, rematches; } seen;

static bool always(void *user, uint32_t link, uint32_t players, uint32_t holder) {
    (void)user, (void)link, (void)players, (void)holder;
    return true;
}

static tas_match_desc random_desc(simulator *sim, uint32_t peer, uint32_t players) {
    static const uint32_t windows[] = {0, 1, 2, 8, 8, 8, 20, 20, TAS_MATCH_MAX_WINDOW};
    tas_match_desc desc = sim_desc(sim, peer, players);
    desc.window = windows[sim_random(sim, TAS_COUNT(windows))];
    desc.delay = sim_random(sim, 2) ? sim_random(sim, 6) : 0;
    desc.hash_interval = sim_random(sim, 4) ? 0 : 1 + sim_random(sim, 9);
    desc.spectator_delay = sim_random(sim, 3) ? 0 : sim_random(sim, 60);
    desc.reclaim = always;
    return desc;
}

static void add_random(simulator *sim, uint32_t peer, uint32_t players) {
    sim_add(sim, peer, random_desc(sim, peer, players), NULL);
    sim->peers[peer].obeys_pace = sim_random(sim, 2);
    sim->peers[peer].run_ahead = sim_random(sim, 8) ? 0 : 2;
}

/* Players fall to peers at random, which makes spectators, shared machines and idle hosts. */
static void populate(simulator *sim) {
    uint32_t peer_count = 2 + sim_random(sim, 7);
    uint32_t players[SIM_PEERS] = {0};
    sim->player_count = sim_random(sim, 2) ? peer_count : 2 + sim_random(sim, 7);
    for (uint32_t player = 0; player < sim->player_count; player++) {
        players[sim->player_count == peer_count ? player : sim_random(sim, peer_count)] |=
            1U << player;
    }
    for (uint32_t peer = 0; peer < peer_count; peer++) {
        add_random(sim, peer, players[peer]);
    }
}

static void meddle_with_guest(simulator *sim, uint32_t number) {
    sim_peer *peer = &sim->peers[number];
    uint32_t players = peer->desc.local_players;
    uint32_t dice = sim_random(sim, 1000);
    if (dice < 2) {
        REQUIRE_OK(tas_match_leave(peer->match));
    } else if (dice < 3) {
        REQUIRE_OK(tas_match_close_link(sim->peers[0].match, number));
    } else if (dice < 6 && players && sim->peer_count < MOST_PEERS) {
        sim_remove(sim, number);
        add_random(sim, sim->peer_count, players);
        sim->peers[sim->peer_count - 1].changes_delay = true; /* from the seat's point of view */
        seen.reclaims += sim_link_info(sim, 0, number).open;
    } else if (dice < 12 && peer->game.options.bug_at == 0) {
        peer->game.options.bug_at = sim_info(sim, number).frame + 5;
        peer->is_unchecked = true;
    } else if (dice < 30) {
        uint32_t other = 1 + sim_random(sim, sim->peer_count - 1);
        peer->unreachable ^= (uint64_t)1 << other;
        seen.broken += sim_link_info(sim, number, other).open;
    } else if (dice < 50) {
        sim_link_guests(sim);
    } else if (dice < 140 && peer->outcome != TAS_OK && !sim_link_info(sim, 0, number).open) {
        add_random(sim, number, players);
        peer->changes_delay = true;
    }
}

static void meddle(simulator *sim, uint32_t number) {
    sim_peer *peer = &sim->peers[number];
    uint32_t dice = sim_random(sim, 1000);
    if (!peer->match) {
        return;
    }
    seen.hinted += sim_player_info(sim, number, sim_random(sim, sim->player_count)).direct;
    if (dice < 5) {
        peer->cut_until = sim->now + sim_random(sim, 3000);
    } else if (dice < 7) {
        peer->changes_delay = true;
        REQUIRE_OK(tas_match_set_delay(peer->match, sim_random(sim, 10)));
    } else if (number > 0) {
        meddle_with_guest(sim, number);
    }
}

static bool is_playing(const simulator *sim, uint32_t peer) {
    return sim_info(sim, peer).phase == TAS_MATCH_PLAYING && sim_link_info(sim, 0, peer).open;
}

static bool has_hosts_hashes(const simulator *sim, uint32_t peer) {
    tas_frame confirmed = sim_info(sim, peer).confirmed;
    for (tas_frame frame = 1; frame <= confirmed; frame++) {
        uint64_t hashes[2];
        if (tas_match_hash(sim->peers[peer].match, frame, &hashes[0]) == TAS_OK &&
            (tas_match_hash(sim->peers[0].match, frame, &hashes[1]) != TAS_OK ||
             hashes[0] != hashes[1])) {
            return false;
        }
    }
    return true;
}

/* A guest's bug strikes once. The host resyncs it when it is told, or when it happens to look.
 * Tells whether all that are still playing are right again. */
static bool mend_desyncs(simulator *sim) {
    bool all_right = true;
    for (uint32_t number = 1; number < sim->peer_count; number++) {
        sim_peer *peer = &sim->peers[number];
        if (!peer->is_unchecked || !is_playing(sim, number)) {
            continue;
        }
        tas_frame *bug_at = &peer->game.options.bug_at;
        *bug_at = sim_info(sim, number).confirmed > *bug_at + 10 ? 0 : *bug_at;
        if (sim_link_info(sim, 0, number).desync != TAS_NO_FRAME && sim_random(sim, 40) == 0) {
            REQUIRE_OK(tas_match_resync(sim->peers[0].match, number));
        }
        peer->is_unchecked = *bug_at != 0 || !has_hosts_hashes(sim, number) ||
                             sim_link_info(sim, number, 0).desync != TAS_NO_FRAME;
        seen.resyncs += !peer->is_unchecked && peer->desyncs > 0;
        all_right = all_right && !peer->is_unchecked;
    }
    return all_right;
}

static void play_a_while(simulator *sim) {
    if (sim_random(sim, 4)) {
        sim_link_guests(sim);
    }
    sim_run_to(sim, 1);
    for (int ticks = 0; !mend_desyncs(sim) || sim_info(sim, 0).confirmed < LENGTH; ticks++) {
        REQUIRE(ticks < 100 * LENGTH, "seed %d is stuck", (int)sim->seed);
        sim_run(sim, 1);
        if (sim_info(sim, 0).confirmed < LENGTH) {
            meddle(sim, sim_random(sim, sim->peer_count));
        }
    }
}

/* The host waits to the last only for those who have entered, and a second for the others. */
static bool is_owed_the_end(const simulator *sim, uint32_t peer) {
    const sim_peer *guest = &sim->peers[peer];
    bool has_entered =
        guest->desc.local_players & sim_info(sim, peer).connected & sim_info(sim, 0).connected;
    bool is_heard = guest->cut_until + 1000 < sim->now && sim->peers[0].cut_until + 1000 < sim->now;
    return peer == 0 ||
           (is_playing(sim, peer) && (is_heard || (has_entered && guest->game.first_frame == 0)));
}

/* Ends the match. With `again`, each peer makes the next as soon as its own is over. */
static void end_match(simulator *sim, bool again) {
    bool is_owed[MOST_PEERS] = {0};
    bool is_old[MOST_PEERS] = {0};
    tas_frame ends[MOST_PEERS] = {0};
    uint32_t left = 0;
    for (uint32_t peer = 0; peer < sim->peer_count; peer++) {
        is_old[peer] = sim->peers[peer].match != NULL;
        is_owed[peer] = is_old[peer] && is_owed_the_end(sim, peer);
        left += is_old[peer];
    }
    uint64_t session = sim->seed + sim_random(sim, 2);
    REQUIRE_OK(tas_match_leave(sim->peers[0].match));
    for (int ticks = 0; left > 0 || (again && sim_info(sim, 0).frame == 0); ticks++) {
        REQUIRE(ticks < 100 * LENGTH, "seed %d does not end", (int)sim->seed);
        sim_run(sim, 1);
        for (uint32_t number = 0; number < sim->peer_count; number++) {
            sim_peer *peer = &sim->peers[number];
            if (is_old[number] && !is_old[0] && sim_link_info(sim, 0, number).open) {
                is_old[number] = false; /* it was still calling, and the next match has answered */
                left--;
            }
            if (peer->outcome == TAS_OK) {
                continue;
            }
            if (is_old[number]) {
                ends[number] = sim_info(sim, number).confirmed;
                left--;
            }
            if (is_old[number] && (again ? is_old[0] : left == 0)) {
                sim_check_against_offline(sim);
            }
            is_old[number] = false;
            if (again) {
                tas_match_desc desc = peer->desc;
                desc.session = session;
                sim_add(sim, number, desc, NULL);
                peer->is_unchecked = true;
            }
        }
    }
    for (uint32_t peer = 0; peer < sim->peer_count; peer++) {
        REQUIRE(is_owed[peer] ? ends[peer] == ends[0] : ends[peer] <= ends[0], "seed %d, peer %u",
                (int)sim->seed, peer);
        sim->peers[peer].is_unchecked = false;
    }
}

static void play(uint64_t seed) {
    simulator sim = {.seed = seed, .resyncs = true};
    sim.hold = 1 + sim_random(&sim, 12);
    sim.gestures = sim_random(&sim, 8) == 0;
    sim.latency = (int)sim_random(&sim, 151);
    sim.jitter = (int)sim_random(&sim, 151);
    sim.loss = (int)sim_random(&sim, 31);
    sim.duplication = (int)sim_random(&sim, 10);
    sim.tick_time = sim_random(&sim, 2) ? 16667 : 0;
    populate(&sim);
    play_a_while(&sim);
    if (sim_random(&sim, 3) == 0) {
        end_match(&sim, true);
        seen.rematches++;
        play_a_while(&sim);
    }
    end_match(&sim, false);
    sim_release(&sim);
}

Test(seeds, every_peer_ends_on_the_hashes_of_an_offline_run) {
    const char *wanted = getenv("TASLINE_SEEDS");
    uint64_t count = wanted ? strtoull(wanted, NULL, 10) : QUICK_SEEDS;
    for (uint64_t seed = 1; seed <= count; seed++) {
        play(seed);
    }
    cr_log_info(
        "%d ticks on direct links, %d broken or mended, %d resyncs, %d reclaims, %d rematches",
        seen.hinted, seen.broken, seen.resyncs, seen.reclaims, seen.rematches);
    cr_assert(count < QUICK_SEEDS ||
              (seen.hinted && seen.broken && seen.resyncs && seen.reclaims && seen.rematches));
}
