/* Random matches over random networks. TASLINE_SEEDS says how many. */
#include "match/simulator.h"
#include "support/support.h"

enum {
    QUICK_SEEDS = 24,
    LENGTH = 300
};

static tas_match_desc random_desc(simulator *sim, uint32_t peer, uint32_t players) {
    static const uint32_t windows[] = {0, 1, 2, 8, 8, 8, 20, 20, TAS_MATCH_MAX_WINDOW};
    tas_match_desc desc = sim_desc(sim, peer, players);
    desc.window = windows[sim_random(sim, TAS_COUNT(windows))];
    desc.delay = sim_random(sim, 2) ? sim_random(sim, 6) : 0;
    desc.hash_interval = sim_random(sim, 4) ? 0 : 1 + sim_random(sim, 9);
    return desc;
}

/* Players fall to peers at random, which makes spectators, shared machines and idle hosts. */
static uint32_t populate(simulator *sim) {
    uint32_t peer_count = 2 + sim_random(sim, 7);
    uint32_t players[SIM_PEERS] = {0};
    sim->player_count = sim_random(sim, 2) ? peer_count : 2 + sim_random(sim, 7);
    for (uint32_t player = 0; player < sim->player_count; player++) {
        players[sim->player_count == peer_count ? player : sim_random(sim, peer_count)] |=
            1U << player;
    }
    for (uint32_t peer = 0; peer < peer_count; peer++) {
        sim_add(sim, peer, random_desc(sim, peer, players[peer]), NULL);
    }
    return peer_count;
}

static void meddle(simulator *sim, uint32_t number) {
    sim_peer *peer = &sim->peers[number];
    tas_link_info link = {0};
    uint32_t dice = sim_random(sim, 1000);
    if (dice < 5) {
        peer->cut_until = sim->now + sim_random(sim, 3000);
    } else if (dice < 7) {
        peer->changes_delay = true;
        REQUIRE_OK(tas_match_set_delay(peer->match, sim_random(sim, 10)));
    } else if (dice < 9 && number > 0) {
        REQUIRE_OK(tas_match_leave(peer->match));
    } else if (dice < 10 && number > 0) {
        REQUIRE_OK(tas_match_close_link(sim->peers[0].match, number));
    } else if (dice < 100 && peer->outcome != TAS_OK &&
               tas_match_get_link(sim->peers[0].match, number, &link) && !link.open) {
        sim_add(sim, number, random_desc(sim, number, peer->desc.local_players), NULL);
        peer->changes_delay = true; /* from the seat's point of view */
    }
}

static void play(uint64_t seed) {
    simulator sim = {.seed = seed};
    sim.hold = 1 + sim_random(&sim, 12);
    sim.gestures = sim_random(&sim, 8) == 0;
    sim.latency = (int)sim_random(&sim, 151);
    sim.jitter = (int)sim_random(&sim, 151);
    sim.loss = (int)sim_random(&sim, 31);
    sim.duplication = (int)sim_random(&sim, 10);
    uint32_t peer_count = populate(&sim);
    sim_run_to(&sim, 1);
    for (int ticks = 0; sim_info(&sim, 0).confirmed < LENGTH; ticks++) {
        REQUIRE(ticks < 100 * LENGTH, "seed %d is stuck", (int)seed);
        sim_run(&sim, 1);
        meddle(&sim, sim_random(&sim, peer_count));
    }
    bool stayed[SIM_PEERS] = {true};
    for (uint32_t peer = 1; peer < peer_count; peer++) {
        tas_link_info link = {0};
        stayed[peer] = sim_info(&sim, peer).phase == TAS_MATCH_PLAYING &&
                       tas_match_get_link(sim.peers[0].match, peer, &link) && link.open;
    }
    sim_finish(&sim);
    for (uint32_t peer = 0; peer < peer_count; peer++) {
        tas_frame short_by = sim_info(&sim, 0).confirmed - sim_info(&sim, peer).confirmed;
        REQUIRE(stayed[peer] ? short_by == 0 : short_by >= 0, "seed %d, peer %u: %s", (int)seed,
                peer, sim.peers[peer].why);
    }
    sim_check_against_offline(&sim);
    sim_release(&sim);
}

Test(seeds, every_peer_ends_on_the_hashes_of_an_offline_run) {
    const char *wanted = getenv("TASLINE_SEEDS");
    uint64_t count = wanted ? strtoull(wanted, NULL, 10) : QUICK_SEEDS;
    cr_assert_gt(count, 0);
    for (uint64_t seed = 1; seed <= count; seed++) {
        play(seed);
    }
}
