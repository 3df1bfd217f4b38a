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

Test(desync, where_states_cannot_travel_the_frame_is_still_named) {
    simulator sim = {.seed = 5, .player_count = 2, .hold = 5, .latency = 50};
    sim_add(&sim, 0, sim_desc(&sim, 0, 1), &(brawl_options){.has_heap = true});
    sim_add(&sim, 1, sim_desc(&sim, 1, 2), &(brawl_options){.has_heap = true, .bug_at = 33});
    sim_run_to(&sim, 100);
    for (uint32_t peer = 0; peer < 2; peer++) {
        cr_assert(strstr(sim.peers[peer].desync, "at frame 33: the hashes differ"));
        cr_assert_null(tas_match_desync(sim.peers[peer].match)->theirs);
    }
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
