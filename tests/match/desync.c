/* Finding desyncs, between peers and alone. */
#include "match/simulator.h"
#include "support/support.h"

static void require_report(const simulator *sim, uint32_t peer, tas_frame frame, int excess) {
    const tas_desync *desync = tas_match_desync(sim->peers[peer].match);
    REQUIRE(desync && sim->peers[peer].desyncs == 1, "peer %u has no report", peer);
    const tas_difference *found = &desync->difference;
    cr_assert_eq(found->frame, frame);
    cr_assert_str_eq(found->block, "world", "%s", sim->peers[peer].desync);
    cr_assert_str_eq(found->path, "health[2]");
    cr_assert_eq(strtol(found->before, NULL, 10) - strtol(found->after, NULL, 10), excess);
    char words[512];
    (void)snprintf(words, sizeof words,
                   "at frame %d: block \"world\", health[2] is %s here and %s there", (int)frame,
                   found->before, found->after);
    cr_assert(strstr(sim->peers[peer].desync, words), "%s", sim->peers[peer].desync);
    uint64_t hash = 0;
    size_t size = 0;
    REQUIRE_OK(tas_match_hash(sim->peers[peer].match, frame, &hash));
    cr_assert_eq(tas_snapshot_hash(desync->ours), hash);
    REQUIRE_OK(tas_snapshot_save(desync->theirs, NULL, 0, &size));
}

Test(desync, a_desync_names_frame_block_field_and_both_values_on_both_peers) {
    for (uint64_t seed = 0; seed < 16; seed++) {
        simulator sim = {
            .seed = seed, .player_count = 3, .hold = 4, .latency = 200, .jitter = 100, .loss = 30};
        uint32_t buggy = seed % 2;
        tas_frame frame = 1 + 20 * (tas_frame)seed;
        for (uint32_t peer = 0; peer < 3; peer++) {
            tas_match_desc desc = sim_desc(&sim, peer, 1U << peer);
            desc.window = 48;
            brawl_options options = {.bug_at = peer == buggy ? frame : 0, .scenery_size = 5000};
            sim_add(&sim, peer, desc, &options);
        }
        sim_run_to(&sim, frame);
        sim_run(&sim, 400);
        require_report(&sim, 0, frame, buggy == 0 ? 1000 : -1000);
        require_report(&sim, 1, frame, buggy == 0 ? -1000 : 1000);
        cr_assert_eq(sim.peers[2].desyncs, buggy == 0);
        cr_assert_gt(sim_info(&sim, 1).confirmed, frame + 200);
        sim_release(&sim);
    }
}

Test(desync, saving_sparsely_never_turns_detection_off) {
    for (tas_frame frame = 100; frame < 112; frame++) {
        simulator sim = {.seed = 1, .player_count = 2, .hold = 1, .latency = 100};
        sim_add_players(&sim, 10, 0);
        sim_add(&sim, 1, sim.peers[1].desc, &(brawl_options){.bug_at = frame});
        sim_run_to(&sim, 200);
        const brawl *host = &sim.peers[0].game;
        cr_assert_lt(host->saves * 2, host->steps);
        require_report(&sim, 0, frame, -1000);
        require_report(&sim, 1, frame, 1000);
        sim_release(&sim);
    }
}

Test(desync, with_a_hash_interval_the_next_compared_frame_is_named) {
    simulator sim = {.seed = 2, .player_count = 2, .hold = 5, .latency = 50};
    tas_match_desc desc = sim_desc(&sim, 0, 1);
    desc.hash_interval = 30;
    sim_add(&sim, 0, desc, NULL);
    sim_add(&sim, 1, sim_desc(&sim, 1, 2), &(brawl_options){.bug_at = 61});
    sim_run_to(&sim, 200);
    require_report(&sim, 0, 90, -1000);
    require_report(&sim, 1, 90, 1000);
    uint64_t hash = 0;
    REQUIRE_ERROR(tas_match_hash(sim.peers[1].match, 61, &hash), TAS_ERROR_MISSING, "is 30");
    sim_release(&sim);
}

Test(desync, one_on_the_last_frame_is_still_reported) {
    simulator sim = {.seed = 3, .player_count = 2, .hold = 5, .latency = 50, .stop_at = 80};
    sim_add_players(&sim, 8, 0);
    sim_add(&sim, 1, sim_desc(&sim, 1, 2), &(brawl_options){.bug_at = 80});
    sim_run_to(&sim, 80);
    sim_finish(&sim);
    require_report(&sim, 0, 80, -1000);
    require_report(&sim, 1, 80, 1000);
    sim_release(&sim);
}

Test(desync, a_spectators_desync_does_not_trouble_the_players) {
    simulator sim = {.seed = 4, .player_count = 2, .hold = 5, .latency = 50};
    sim_add_players(&sim, 8, 0);
    sim_add(&sim, 2, sim_desc(&sim, 2, 0), &(brawl_options){.bug_at = 50});
    sim_run_to(&sim, 150);
    require_report(&sim, 2, 50, 1000);
    tas_link_info link = {0};
    cr_assert(tas_match_get_link(sim.peers[0].match, 2, &link) && link.desync == 50);
    cr_assert_eq(sim.peers[0].desyncs + sim.peers[1].desyncs, 0);
    sim_release(&sim);
}

Test(desync, a_heap_does_not_stop_the_report_from_naming_a_field_of_another_block) {
    simulator sim = {.seed = 5, .player_count = 2, .hold = 5, .latency = 50};
    sim_add(&sim, 0, sim_desc(&sim, 0, 1), &(brawl_options){.has_heap = true});
    sim_add(&sim, 1, sim_desc(&sim, 1, 2), &(brawl_options){.has_heap = true, .bug_at = 33});
    sim_run_to(&sim, 100);
    require_report(&sim, 0, 33, -1000);
    require_report(&sim, 1, 33, 1000);
    REQUIRE_ERROR(tas_match_resync(sim.peers[0].match, 1), TAS_ERROR_MISMATCH, "\"script\"");
    sim_release(&sim);
}

Test(desync, one_in_a_heap_names_the_block) {
    simulator sim = {.seed = 5, .player_count = 2, .latency = 50};
    sim_add(&sim, 0, sim_desc(&sim, 0, 1), &(brawl_options){.has_heap = true});
    sim_add(&sim, 1, sim_desc(&sim, 1, 2), &(brawl_options){.has_heap = true});
    sim_run_to(&sim, 30);
    ++*sim.peers[1].game.total;
    sim_run_to(&sim, 100);
    cr_assert(strstr(sim.peers[0].desync, "block \"script\" is hash"), "%s", sim.peers[0].desync);
    sim_release(&sim);
}

Test(desync, where_a_state_is_over_the_transfer_limit_the_frame_is_still_named) {
    for (size_t limit = 10000; limit <= 40000; limit *= 4) {
        simulator sim = {.seed = 5, .player_count = 2, .latency = 50};
        brawl_options options = {.scenery_size = 100000};
        tas_match_desc desc = sim_desc(&sim, 0, 1);
        desc.transfer_limit = limit;
        sim_add(&sim, 0, desc, &options);
        options.weathers = true;
        sim_add(&sim, 1, sim_desc(&sim, 1, 2), &options);
        sim_run_to(&sim, 100);
        for (uint32_t peer = 0; peer < 2; peer++) {
            cr_assert(strstr(sim.peers[peer].desync, "at frame 1: the hashes differ"));
            cr_assert_null(tas_match_desync(sim.peers[peer].match)->theirs);
        }
        sim_finish(&sim);
        cr_assert_eq(sim_info(&sim, 1).reason, TAS_REASON_HOST_ENDED);
        sim_release(&sim);
    }
}

Test(desync, one_in_a_state_of_16_mb_is_reported_within_two_seconds) {
    simulator sim = {.seed = 6, .player_count = 2, .latency = 100, .loss = 5};
    brawl_options options = {.scenery_size = 16 << 20, .tracks_scenery = true};
    sim_add(&sim, 0, sim_desc(&sim, 0, 1), &options);
    options.bug_at = 5;
    sim_add(&sim, 1, sim_desc(&sim, 1, 2), &options);
    while (sim_info(&sim, 1).frame < 5) {
        sim_run(&sim, 1);
    }
    sim_run(&sim, 2000 / SIM_TICK);
    require_report(&sim, 0, 5, -1000);
    require_report(&sim, 1, 5, 1000);
    cr_assert_lt(sim.peers[0].bytes_sent, 100000);
    sim_release(&sim);
}

Test(desync, with_a_sparse_interval_the_last_frame_is_compared) {
    for (uint64_t seed = 0; seed < 40; seed++) {
        simulator sim = {.seed = seed, .player_count = 2, .hold = 5, .latency = 50, .loss = 10};
        bool game_ends = seed % 2;
        sim.stop_at = game_ends ? 0 : 65 + (tas_frame)seed;
        tas_match_desc desc = sim_desc(&sim, 0, 1);
        desc.hash_interval = 1000;
        brawl_options options = {.ends_after = game_ends ? 65 : 0};
        sim_add(&sim, 0, desc, &options);
        options.bug_at = 64;
        sim_add(&sim, 1, sim_desc(&sim, 1, 2), &options);
        sim_run_to(&sim, game_ends ? INT64_MAX : sim.stop_at);
        sim_finish(&sim);
        require_report(&sim, 0, sim_info(&sim, 0).confirmed, -1000);
        require_report(&sim, 1, sim_info(&sim, 0).confirmed, 1000);
        sim_release(&sim);
    }
}

Test(desync, a_peer_is_put_right_in_place_is_never_absent_and_a_second_desync_is_reported_too) {
    for (uint64_t seed = 0; seed < 6; seed++) {
        simulator sim = {
            .seed = seed, .player_count = 3, .hold = 4, .latency = 40, .loss = 5, .resyncs = true};
        sim_add_players(&sim, 16, 1);
        tas_match_desc desc = sim.peers[0].desc;
        desc.hash_interval = seed % 2 ? 10 : 1;
        sim_add(&sim, 0, desc, NULL);
        for (int count = 1; count <= 3; count++) {
            tas_frame frame = 150 * count - 100;
            sim.peers[1].game.options.bug_at = frame;
            sim_run_to(&sim, frame + 100);
            for (uint32_t peer = 0; peer < 2; peer++) {
                cr_assert_eq(sim.peers[peer].desyncs, count);
                cr_assert_eq(tas_match_desync(sim.peers[peer].match)->difference.frame, frame);
                cr_assert_eq(sim_link_info(&sim, peer, 1 - peer).desync, TAS_NO_FRAME);
            }
        }
        sim_finish(&sim);
        sim_check_against_offline(&sim);
        for (tas_frame frame = 0; frame < sim_info(&sim, 0).confirmed; frame++) {
            REQUIRE(sim_input_at(&sim, 0, frame).connected[1], "absent at %d", (int)frame);
        }
        cr_assert_eq(sim_info(&sim, 0).stalls + sim_info(&sim, 2).stalls, 0);
        sim_release(&sim);
    }
}

Test(desync, the_host_hears_of_one_guest_at_a_time_and_keeps_the_first_report) {
    simulator sim = {.seed = 7, .player_count = 3, .hold = 4, .latency = 40};
    sim_add_players(&sim, 8, 0);
    sim.peers[1].game.options.bug_at = 20;
    sim.peers[2].game.options.bug_at = 30;
    sim_run_to(&sim, 150);
    require_report(&sim, 0, 20, -1000);
    const tas_desync *first = tas_match_desync(sim.peers[0].match);
    REQUIRE_OK(tas_match_close_link(sim.peers[0].match, 1));
    sim_run(&sim, 2);
    const tas_desync *second = tas_match_desync(sim.peers[0].match);
    cr_assert(sim.peers[0].desyncs == 2 && second->link == 2 && second->difference.frame == 30);
    cr_assert(first->link == 1 && tas_snapshot_hash(first->theirs) != 0);
    sim_release(&sim);
}

Test(desync, a_resync_may_come_unasked_to_a_spectator_or_just_before_the_end) {
    simulator sim = {.seed = 8, .player_count = 2, .hold = 4, .latency = 80, .resyncs = true};
    sim_add_players(&sim, 8, 0);
    sim_add(&sim, 2, sim_desc(&sim, 2, 0), &(brawl_options){.bug_at = 20});
    tas_match *host = sim.peers[0].match;
    REQUIRE_ERROR(tas_match_resync(host, 1), TAS_ERROR_MISSING, "link 1 is not open");
    REQUIRE_ERROR(tas_match_resync(sim.peers[1].match, 0), TAS_ERROR_ARGUMENT, "only the host");
    sim_run(&sim, 8);
    REQUIRE_OK(tas_match_resync(host, 1));
    sim_run_to(&sim, 100);
    cr_assert_eq(sim_link_info(&sim, 0, 2).desync, 20);
    REQUIRE_OK(tas_match_resync(host, 2));
    REQUIRE_OK(tas_match_resync(host, 2));
    sim_finish(&sim);
    REQUIRE_ERROR(tas_match_resync(host, 1), TAS_ERROR_END, "has ended");
    sim_check_against_offline(&sim);
    sim_release(&sim);
}

Test(desync, the_determinism_check_catches_a_global_that_was_never_registered_at_distance_1_too) {
    brawl game;
    REQUIRE_OK(brawl_start(&game, &(brawl_options){.leaks_a_global = true}));
    tas_timeline *timeline = NULL;
    tas_timeline_desc desc = {
        .state = game.state, .step = brawl_step, .user = &game, .input_size = sizeof(brawl_input)};
    REQUIRE_OK(tas_timeline_create(&desc, &timeline));
    for (int frame = 0; frame < 20; frame++) {
        REQUIRE_OK(tas_timeline_record(timeline, &(brawl_input){0}));
    }
    REQUIRE_ERROR(tas_timeline_check(timeline, 1, NULL), TAS_ERROR_DESYNC, "health[7]");
    REQUIRE_ERROR(tas_timeline_check(timeline, 8, NULL), TAS_ERROR_DESYNC, "frame 13");
    tas_timeline_destroy(timeline);
    brawl_stop(&game);
}
