/* Who is holding the match up, and what each peer is told of the others. */
#include "match/simulator.h"
#include "support/support.h"

static void begin(simulator *sim, uint32_t input_timeout) {
    *sim = (simulator){.seed = 1, .player_count = 4, .hold = 4, .latency = 48, .loss = 5};
    sim_add_players(sim, 8, 1);
    tas_match_desc desc = sim->peers[0].desc;
    desc.input_timeout = input_timeout;
    sim_add(sim, 0, desc, NULL);
    sim_add(sim, 4, sim_desc(sim, 4, 0), NULL);
    sim_link_guests(sim);
    sim_run_to(sim, 100);
    for (uint32_t peer = 0; peer < 5; peer++) {
        sim_peer *told = &sim->peers[peer];
        cr_assert_eq(told->notice_count, peer < 4 ? 3 : 4);
        for (; told->notice_count > 0; told->notice_count--) {
            tas_notice notice = told->notices[told->notice_count - 1];
            cr_assert(notice.kind == TAS_NOTICE_JOINED && notice.player != peer);
        }
    }
}

/* On every peer but the player's own, as the only one. */
static void require_notice(simulator *sim, tas_notice_kind kind, uint32_t player,
                           tas_reason reason) {
    for (uint32_t peer = 0; peer < 5; peer++) {
        sim_peer *told = &sim->peers[peer];
        const tas_notice *notice = told->notices;
        REQUIRE(peer == player || (told->notice_count == 1 && notice->kind == kind &&
                                   notice->player == player && notice->reason == reason),
                "peer %u has %zu notices; the first is %u of player %u, for %u", peer,
                told->notice_count, notice->kind, notice->player, notice->reason);
        told->notice_count = 0;
    }
}

static void require_all_wait_for(const simulator *sim, uint32_t culprit) {
    for (uint32_t peer = 0; peer < 5; peer++) {
        for (uint32_t player = 0; peer != culprit && player < 4; player++) {
            REQUIRE(sim_player_info(sim, peer, player).waiting == (player == culprit),
                    "peer %u, player %u", peer, player);
        }
    }
}

Test(stalls, in_steady_play_every_peer_knows_each_players_ping_and_each_links_traffic) {
    simulator sim;
    begin(&sim, 0);
    size_t sent = sim.peers[4].bytes_sent;
    sim_run(&sim, 125);
    tas_player_info own = sim_player_info(&sim, 1, 1);
    cr_assert(own.connected && own.ping == 0);
    cr_assert_not(tas_match_get_player(sim.peers[1].match, 4, &own));
    for (uint32_t peer = 0; peer < 5; peer++) {
        tas_player_info info = sim_player_info(&sim, peer, peer == 2 ? 3 : 2);
        cr_assert(info.connected && info.silence < 100 && info.behind <= 5);
        cr_assert_eq((info.ping + 8) / 16, peer == 4 ? 12 : 6, "%u", info.ping);
    }
    double rate = (double)(sim.peers[4].bytes_sent - sent) / 2;
    cr_assert_float_eq((double)sim_link_info(&sim, 4, 0).send_rate / rate, 1, 0.1);
    cr_assert_float_eq((double)sim_link_info(&sim, 0, 4).receive_rate / rate, 0.95, 0.1);
    sim_remove(&sim, 4);
    sim_run(&sim, 150);
    cr_assert_eq(sim_link_info(&sim, 0, 4).receive_rate, 0);
    sim_release(&sim);
}

Test(stalls, a_connected_player_who_gives_no_input_is_named_to_everyone) {
    for (uint32_t culprit = 0; culprit < 3; culprit += 2) {
        simulator sim;
        begin(&sim, 0);
        sim.peers[culprit].idle = true;
        sim_run(&sim, 1500);
        require_all_wait_for(&sim, culprit);
        require_notice(&sim, TAS_NOTICE_INTERRUPTED, culprit, TAS_REASON_NO_INPUT);
        cr_assert_eq(sim_player_info(&sim, 1, culprit).behind, 8);
        sim.peers[culprit].idle = false;
        sim_run(&sim, 50);
        require_notice(&sim, TAS_NOTICE_RESUMED, culprit, TAS_REASON_NONE);
        sim_release(&sim);
    }
}

Test(stalls, the_host_can_time_out_a_player_who_gives_no_input) {
    simulator sim;
    begin(&sim, 2000);
    sim.peers[2].idle = true;
    sim_run(&sim, 1900 / SIM_TICK);
    require_notice(&sim, TAS_NOTICE_INTERRUPTED, 2, TAS_REASON_NO_INPUT);
    sim_run(&sim, 600 / SIM_TICK);
    require_notice(&sim, TAS_NOTICE_LEFT, 2, TAS_REASON_NO_INPUT);
    cr_assert_eq(sim_info(&sim, 2).reason, TAS_REASON_NO_INPUT);
    cr_assert(strstr(sim.peers[2].why, "gave no input for 2000 ms"));
    cr_assert_not(sim_player_info(&sim, 1, 2).connected);
    sim_run_to(&sim, 300);
    cr_assert_eq(sim_info(&sim, 0).connected, 11);
    sim_finish(&sim);
    sim_check_against_offline(&sim);
    sim_release(&sim);
}

Test(stalls, a_silent_player_is_interrupted_resumes_and_leaves) {
    simulator sim;
    begin(&sim, 0);
    sim.peers[3].cut_until = sim.now + 2000;
    sim_run(&sim, 1900 / SIM_TICK);
    require_all_wait_for(&sim, 3);
    cr_assert(sim_player_info(&sim, 3, 0).waiting && !sim_player_info(&sim, 3, 1).waiting);
    cr_assert_gt(sim_player_info(&sim, 1, 3).silence, 1500);
    require_notice(&sim, TAS_NOTICE_INTERRUPTED, 3, TAS_REASON_SILENT);
    sim_run(&sim, 100);
    require_notice(&sim, TAS_NOTICE_RESUMED, 3, TAS_REASON_NONE);
    REQUIRE_OK(tas_match_leave(sim.peers[3].match));
    sim_run(&sim, 30);
    require_notice(&sim, TAS_NOTICE_LEFT, 3, TAS_REASON_LEFT);
    sim_finish(&sim);
    cr_assert(sim.peers[1].notice_count == 0 && sim_info(&sim, 1).reason == TAS_REASON_HOST_ENDED);
    sim_release(&sim);
}

Test(stalls, a_guest_that_has_stopped_hearing_holds_the_others_for_one_timeout) {
    simulator sim;
    begin(&sim, 0);
    sim.peers[1].deaf_until = INT64_MAX;
    sim_run(&sim, 19000 / SIM_TICK);
    require_all_wait_for(&sim, 1);
    sim.peers[1].frozen = true; /* so that its own close does not help */
    sim_run(&sim, 1500 / SIM_TICK);
    cr_assert_eq(sim_link_info(&sim, 0, 1).reason, TAS_REASON_SILENT);
    cr_assert_str_eq(sim_link_info(&sim, 0, 1).why,
                     "nothing reached the joining peer for 20000 ms");
    sim_release(&sim);
}

Test(stalls, no_player_is_blamed_when_a_host_that_has_none_falls_silent) {
    simulator sim = {.seed = 3, .player_count = 2, .hold = 4, .latency = 48};
    for (uint32_t peer = 0; peer < 3; peer++) {
        sim_add(&sim, peer, sim_desc(&sim, peer, peer), NULL);
    }
    sim_link_guests(&sim);
    sim_run_to(&sim, 50);
    sim.peers[0].frozen = true;
    sim_run(&sim, 100);
    cr_assert(sim_info(&sim, 1).stalls > 50 && sim_link_info(&sim, 1, 0).silence > 1000);
    cr_assert_not(sim_player_info(&sim, 1, 1).waiting);
    sim_release(&sim);
}

Test(stalls, the_latest_notices_wait_to_be_polled) {
    simulator sim = {.seed = 2, .player_count = 2};
    sim_add_players(&sim, 8, 0);
    sim_run_to(&sim, 10);
    tas_match *host = sim.peers[0].match;
    for (int64_t now = sim.now; now < sim.now + 40 * 1000; now += 1000) {
        for (tas_datagram out; tas_match_send(sim.peers[1].match, now, &out);) {
            REQUIRE_OK(tas_match_receive(host, now, 1, out.data, out.size));
        }
        for (tas_datagram out; tas_match_send(host, now, &out);) {
            REQUIRE_OK(tas_match_receive(sim.peers[1].match, now + 900, SIM_HOST_LINK, out.data,
                                         out.size));
        }
        REQUIRE_OK(tas_match_update(host, now + 900));
    }
    size_t count = 0;
    for (tas_notice notice; tas_match_poll_notice(host, &notice); count++) {
        cr_assert_eq(notice.kind, count % 2 ? TAS_NOTICE_INTERRUPTED : TAS_NOTICE_RESUMED);
    }
    cr_assert_eq(count, 64);
    sim_release(&sim);
}
