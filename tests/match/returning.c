/* Taking a seat back, and playing again. */
#include "match/simulator.h"
#include "support/support.h"

enum {
    TWO_SECONDS = 2000 / SIM_TICK
};

static bool only_link_7_may_replace_link_2(void *user, uint32_t link, uint32_t players,
                                           uint32_t holder) {
    (void)user, (void)players;
    return link == 7 && holder == 2;
}

Test(returning, a_crashed_player_takes_the_seat_back_from_a_new_address_within_two_seconds) {
    simulator sim = {.seed = 1, .player_count = 3, .hold = 4, .latency = 50, .loss = 5};
    sim_add_players(&sim, 8, 1);
    tas_match_desc desc = sim.peers[0].desc;
    desc.reclaim = only_link_7_may_replace_link_2;
    sim_add(&sim, 0, desc, NULL);
    sim_run_to(&sim, 3600);
    sim_remove(&sim, 2);
    sim_add(&sim, 6, sim_desc(&sim, 6, 4), NULL);
    sim_add(&sim, 7, sim_desc(&sim, 7, 5), NULL);
    sim_run(&sim, 40);
    cr_assert_eq(sim_info(&sim, 6).reason, TAS_REASON_SEAT_TAKEN);
    cr_assert_eq(sim_info(&sim, 7).reason, TAS_REASON_SEAT_TAKEN);
    cr_assert(sim_link_info(&sim, 0, 2).open);

    sim_add(&sim, 7, sim_desc(&sim, 7, 4), NULL);
    sim.peers[1].notice_count = 0;
    tas_frame frame = sim_info(&sim, 1).frame;
    sim_run(&sim, TWO_SECONDS);
    cr_assert_eq(sim_link_info(&sim, 0, 2).reason, TAS_REASON_REPLACED);
    cr_assert_gt(sim_info(&sim, 1).frame, frame + 100);
    cr_assert(sim_input_at(&sim, 1, sim_info(&sim, 1).confirmed - 1).connected[2]);
    const tas_notice *last = &sim.peers[1].notices[sim.peers[1].notice_count - 1];
    cr_assert(last[-1].reason == TAS_REASON_REPLACED && last->kind == TAS_NOTICE_JOINED);
    sim_finish(&sim);
    sim_check_against_offline(&sim);
    sim_release(&sim);
}

Test(returning, a_rematch_starts_within_two_seconds_with_any_session_and_a_vanished_spectator) {
    for (uint64_t seed = 0; seed < 16; seed++) {
        simulator sim = {.seed = seed, .player_count = 3, .hold = 4, .latency = 50, .loss = 5};
        sim_add_players(&sim, 8, 1);
        sim_add(&sim, 3, sim_desc(&sim, 3, 0), NULL);
        sim_run_to(&sim, 100);
        sim_remove(&sim, 3);
        REQUIRE_OK(tas_match_leave(sim.peers[0].match));
        uint32_t again = 0;
        for (int tick = 0; tick < TWO_SECONDS; tick++) {
            sim_run(&sim, 1);
            for (uint32_t peer = 0; peer < 3; peer++) {
                /* In some, a guest does not even wait for the parting. */
                bool is_hasty = seed % 4 == 3 && peer == 1 && sim_info(&sim, 1).reason != 0;
                if ((sim.peers[peer].outcome != TAS_OK || is_hasty) && !((again >> peer) & 1)) {
                    tas_match_desc desc = sim.peers[peer].desc;
                    desc.session += seed / 8 == 0 && seed % 4 != 3;
                    sim_add(&sim, peer, desc, NULL);
                    again |= 1U << peer;
                }
            }
        }
        for (uint32_t peer = 0; peer < 3; peer++) {
            tas_match_info info = sim_info(&sim, peer);
            REQUIRE(again == 7 && info.phase == TAS_MATCH_PLAYING && info.frame > 0,
                    "seed %d, peer %u: %s", (int)seed, peer, sim.peers[peer].why);
        }
        sim_run_to(&sim, 100);
        sim_check_against_offline(&sim);
        sim_release(&sim);
    }
}

Test(returning, a_stranger_is_told_that_the_match_has_ended) {
    simulator sim = {.seed = 2, .player_count = 2, .hold = 4, .latency = 20};
    sim_add_players(&sim, 8, 1);
    sim_run_to(&sim, 50);
    sim_finish(&sim);
    sim_add(&sim, 2, sim_desc(&sim, 2, 0), NULL);
    sim_run(&sim, 20);
    cr_assert_eq(sim_info(&sim, 2).reason, TAS_REASON_TOO_LATE);
    sim_release(&sim);
}
