/* Players far apart: direct links, and a fair share of the rollbacks. */
#include "match/course.h"
#include "support/support.h"

Test(distance, four_players_at_200_ms_hold_60_frames_a_second_over_direct_links) {
    course plan = {.players = 4,
                   .ping = 200,
                   .loss = 5,
                   .direct = true,
                   .warm_up = 1,
                   .seconds = 15,
                   .seeds = 3};
    course_result direct = course_run(&plan);
    cr_assert_gt(direct.frame_rate, 59.8);
    cr_assert_leq(direct.guest_depth, 5.6);
    cr_assert_lt(direct.guest_bytes, 16700);
    plan.ping = 100;
    cr_assert_leq(course_run(&plan).guest_depth, 2.7);
}

Test(distance, with_one_clock_1_percent_fast_the_depths_are_within_a_frame) {
    for (int ping = 60; ping <= 200; ping += 35) {
        course plan = {.players = 2,
                       .ping = ping,
                       .drift = ping % 2 ? 0.01F : -0.01F,
                       .warm_up = 2,
                       .seconds = 15,
                       .seeds = 1};
        cr_assert_lt(course_run(&plan).depth_gap, 1.0, "at %d ms", ping);
    }
}

Test(distance, the_first_three_seconds_are_as_fair) {
    course_result start =
        course_run(&(course){.players = 2, .ping = 160, .seconds = 3, .seeds = 8});
    cr_assert_lt(start.depth_gap, 1.0);
}

Test(distance, a_host_with_no_players_keeps_its_guests_level_and_does_not_slow_them) {
    course plan = {.players = 2,
                   .ping = 160,
                   .direct = true,
                   .idle_host = true,
                   .drift = 0.01F,
                   .warm_up = 2,
                   .seconds = 15,
                   .seeds = 2};
    course_result result = course_run(&plan);
    cr_assert_gt(result.frame_rate, 59.8);
    cr_assert_lt(result.depth_gap, 1.5);
}

static void require_way(simulator *sim, uint32_t peer, uint32_t player, bool direct) {
    sim_run(sim, 100);
    tas_player_info info = sim_player_info(sim, peer, player);
    uint32_t ping = direct ? 128 : 256;
    REQUIRE(info.direct == direct && info.ping + 16 >= ping && info.ping <= ping + 16,
            "peer %u to player %u: %d, %u ms", peer, player, info.direct, info.ping);
}

Test(distance, the_relay_stands_in_for_a_direct_link_until_it_is_mended) {
    simulator sim = {.seed = 1, .player_count = 4, .hold = 4, .latency = 64};
    sim_add_players(&sim, 12, 1);
    require_way(&sim, 1, 2, false);
    sim_link_guests(&sim);
    require_way(&sim, 1, 2, true);
    sim.peers[2].unreachable = 1U << 1;
    require_way(&sim, 1, 2, false);
    require_way(&sim, 2, 1, true);
    require_way(&sim, 1, 3, true);
    sim.peers[2].unreachable = 0;
    require_way(&sim, 1, 2, true);
    cr_assert_leq(sim_player_info(&sim, 1, 2).behind, 4);

    tas_match *match = sim.peers[1].match;
    REQUIRE_OK(tas_match_close_link(match, sim_link(1, 2)));
    require_way(&sim, 1, 2, false);
    REQUIRE_OK(tas_match_add_link(match, sim_link(1, 2), 1U << 2));
    require_way(&sim, 2, 1, true);
    require_way(&sim, 1, 2, true);
    cr_assert_eq(sim_info(&sim, 0).stalls + sim_info(&sim, 1).stalls, 0);

    sim_add(&sim, 2, sim.peers[2].desc, NULL); /* it crashed, and started again */
    sim_link_guests(&sim);
    sim_run(&sim, 200);
    require_way(&sim, 1, 2, true);
    sim_finish(&sim);
    sim_check_against_offline(&sim);
    sim_release(&sim);
}

Test(distance, a_direct_link_must_lead_to_another_guests_players) {
    simulator sim = {.seed = 2, .player_count = 3};
    sim_add_players(&sim, 8, 0);
    sim_add(&sim, 3, sim_desc(&sim, 3, 0), NULL);
    tas_match *guest = sim.peers[1].match;
    REQUIRE_ERROR(tas_match_add_link(sim.peers[0].match, 9, 2), TAS_ERROR_ARGUMENT, "only guests");
    REQUIRE_ERROR(tas_match_add_link(sim.peers[3].match, 9, 2), TAS_ERROR_ARGUMENT, "a spectator");
    REQUIRE_ERROR(tas_match_add_link(guest, SIM_HOST_LINK, 4), TAS_ERROR_ARGUMENT, "to the host");
    REQUIRE_ERROR(tas_match_add_link(guest, 64, 4), TAS_ERROR_LIMIT, "the link is 64");
    REQUIRE_ERROR(tas_match_add_link(guest, 9, 0), TAS_ERROR_ARGUMENT, "0x0 is not");
    REQUIRE_ERROR(tas_match_add_link(guest, 9, 6), TAS_ERROR_ARGUMENT, "0x6 is not");
    REQUIRE_ERROR(tas_match_add_link(guest, 9, 8), TAS_ERROR_ARGUMENT, "0x8 is not");
    sim_release(&sim);
}
