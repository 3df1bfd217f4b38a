/* The handshake, late join, leaving, and the movie that comes of it all. */
#include "match/simulator.h"
#include "support/support.h"

static void require_refusal(simulator *sim, uint32_t peer, tas_reason reason, const char *words) {
    sim_run(sim, 150);
    tas_link_info link = {0};
    REQUIRE(tas_match_get_link(sim->peers[0].match, peer, &link) && !link.open, "%s", words);
    REQUIRE(strstr(link.why, words), "the host says \"%s\"", link.why);
    REQUIRE(sim->peers[peer].outcome == TAS_ERROR_MISMATCH && strstr(sim->peers[peer].why, words),
            "the peer says \"%s\"", sim->peers[peer].why);
    REQUIRE(link.reason == reason && sim_info(sim, peer).reason == reason, "%s", words);
}

static tas_status admit_players_only(void *user, uint32_t link, uint32_t players) {
    (void)user;
    return players == 1U << link ? TAS_OK : tas_fail("no spectators\n");
}

Test(joining, the_handshake_refuses_by_name_on_both_sides) {
    static const struct {
        brawl_options options;
        tas_reason reason;
        const char *words;
    } others[] = {
        {{.game = "chess"},
         TAS_REASON_OTHER_GAME,
         "the game \"brawl\", and the joining peer \"chess\""},
        {{.version = 7}, TAS_REASON_OTHER_GAME, "version 0, and the joining peer 7"},
        {{.scenery_size = 10},
         TAS_REASON_OTHER_GAME,
         "state schemas: block \"scenery\" is (absent) on the host"},
        {{.first_mix = 1},
         TAS_REASON_OTHER_ORIGIN,
         "starting states: block \"world\", mix is 0 on the host and 1 on the joining peer"},
    };
    simulator sim = {.seed = 1, .player_count = 2, .hold = 3, .latency = 20, .loss = 20};
    tas_match_desc desc = sim_desc(&sim, 0, 1);
    desc.admit = admit_players_only;
    sim_add(&sim, 0, desc, NULL);
    for (size_t i = 0; i < TAS_COUNT(others); i++) {
        sim_add(&sim, 1, sim_desc(&sim, 1, 2), &others[i].options);
        require_refusal(&sim, 1, others[i].reason, others[i].words);
    }
    desc = sim_desc(&sim, 1, 2);
    desc.connected_field = NULL;
    sim_add(&sim, 1, desc, NULL);
    require_refusal(&sim, 1, TAS_REASON_OTHER_GAME, "input schemas");
    desc = sim_desc(&sim, 1, 2);
    desc.player_count = 3;
    sim_add(&sim, 1, desc, NULL);
    require_refusal(&sim, 1, TAS_REASON_OTHER_GAME, "player count of 2, and the joining peer 3");
    sim_add(&sim, 1, sim_desc(&sim, 1, 3), NULL);
    require_refusal(&sim, 1, TAS_REASON_SEAT_TAKEN, "the seat of player 0 is taken");
    sim_add(&sim, 1, sim_desc(&sim, 1, 0), NULL);
    require_refusal(&sim, 1, TAS_REASON_NOT_ADMITTED, "no spectators?");
    /* One that is not admitted is not shown the host's state. */
    sim_add(&sim, 1, sim_desc(&sim, 1, 0), &(brawl_options){.first_mix = 1});
    require_refusal(&sim, 1, TAS_REASON_OTHER_ORIGIN, "starting states");
    cr_assert_null(strstr(sim.peers[1].why, "mix"));

    cr_assert_eq(sim_info(&sim, 0).phase, TAS_MATCH_JOINING);
    sim_add(&sim, 1, sim_desc(&sim, 1, 2), NULL);
    sim_run_to(&sim, 50);
    sim_check_against_offline(&sim);
    cr_assert_eq(sim_info(&sim, 1).phase, TAS_MATCH_PLAYING);
    sim_release(&sim);
}

Test(joining, a_heap_does_not_stop_a_refusal_from_naming_the_field) {
    simulator sim = {.seed = 1, .player_count = 2, .hold = 3, .latency = 50};
    sim_add(&sim, 0, sim_desc(&sim, 0, 1), &(brawl_options){.has_heap = true, .first_mix = 5});
    sim_add(&sim, 1, sim_desc(&sim, 1, 2), &(brawl_options){.has_heap = true, .first_mix = 6});
    require_refusal(&sim, 1, TAS_REASON_OTHER_ORIGIN, "\"world\", mix is 5 on the host and 6 on");
    sim_release(&sim);
}

Test(joining, a_refusal_stands_though_either_end_quits_before_it_is_explained) {
    for (uint32_t quits = 0; quits < 2; quits++) {
        simulator sim = {.seed = 1, .player_count = 2, .hold = 3, .latency = 50};
        sim_add(&sim, 0, sim_desc(&sim, 0, 1), NULL);
        sim_add(&sim, 1, sim_desc(&sim, 1, 2), &(brawl_options){.first_mix = 6});
        sim_run(&sim, 10);
        cr_assert_not(sim_link_info(&sim, 0, 1).open);
        sim.peers[quits].frozen = true;
        sim_run(&sim, 200);
        cr_assert_eq(sim_link_info(&sim, 1 - quits, quits).reason, TAS_REASON_OTHER_ORIGIN);
        cr_assert_eq(sim.peers[1].outcome, quits == 0 ? TAS_ERROR_MISMATCH : TAS_OK);
        sim_release(&sim);
    }
}

static tas_frame first_frame_when(const simulator *sim, uint32_t peer, uint32_t player,
                                  bool connected, tas_frame frame) {
    while (frame < sim_info(sim, peer).confirmed &&
           sim_input_at(sim, peer, frame).connected[player] != connected) {
        frame++;
    }
    return frame;
}

Test(joining, a_player_leaves_at_any_frame_0_included_and_everyone_agrees_on_which) {
    for (tas_frame frame = 0; frame < 24; frame++) {
        simulator sim = {.seed = (uint64_t)frame, .player_count = 3, .hold = 2, .latency = 40};
        sim_add_players(&sim, 8, 0);
        while (sim_info(&sim, 0).phase == TAS_MATCH_JOINING || sim_info(&sim, 2).frame < frame) {
            sim_run(&sim, 1);
        }
        REQUIRE_OK(tas_match_leave(sim.peers[2].match));
        sim.loss = 20;
        sim_run_to(&sim, 60);
        cr_assert_eq(first_frame_when(&sim, 0, 2, false, 0), frame);
        cr_assert_eq(first_frame_when(&sim, 1, 2, false, 0), frame);
        cr_assert_eq(sim_info(&sim, 1).connected, 3);
        cr_assert(strstr(sim.peers[2].why, "this peer left"));
        sim_check_against_offline(&sim);
        sim_release(&sim);
    }
}

Test(joining, a_silent_player_times_out_and_later_comes_back) {
    simulator sim = {.seed = 2, .player_count = 3, .hold = 3, .latency = 40, .loss = 10};
    sim_add_players(&sim, 16, 1);
    tas_match_desc desc = sim_desc(&sim, 0, 1);
    desc.timeout = 1000;
    desc.window = 16;
    sim_add(&sim, 0, desc, NULL);
    sim_run_to(&sim, 100);
    sim.peers[2].frozen = true;
    sim_run_to(&sim, 300);
    tas_frame left = first_frame_when(&sim, 1, 2, false, 0);
    cr_assert(left >= 100 && left < 130);
    sim.peers[2].frozen = false;
    sim_run(&sim, 30);
    cr_assert(strstr(sim.peers[2].why, "nothing came from the joining peer for 1000 ms"));

    uint64_t stalls = sim_info(&sim, 0).stalls;
    sim_add(&sim, 2, sim_desc(&sim, 2, 4), NULL);
    sim.peers[2].obeys_pace = true;
    sim_run_to(&sim, 600);
    tas_frame back = first_frame_when(&sim, 1, 2, true, left);
    cr_assert(back > 300 && back < 450, "%d", (int)back);
    cr_assert_eq(sim_info(&sim, 0).stalls, stalls);
    cr_assert_eq(sim_input_at(&sim, 1, 590).pads[2].stick, brawl_bot(2, 2, 590, 3, false).stick);
    sim_finish(&sim);
    sim_check_against_offline(&sim);
    sim_release(&sim);
}

Test(joining, a_host_with_no_players_starts_short_handed_and_the_rest_come_later) {
    simulator sim = {.seed = 3, .player_count = 4, .hold = 3, .latency = 30};
    sim_add(&sim, 0, sim_desc(&sim, 0, 0), NULL);
    sim_add(&sim, 1, sim_desc(&sim, 1, 3), NULL);
    sim_run(&sim, 50);
    cr_assert_eq(sim_info(&sim, 0).connected, 3);
    REQUIRE_ERROR(tas_match_start(sim.peers[1].match), TAS_ERROR_ARGUMENT, "only the host");
    REQUIRE_OK(tas_match_start(sim.peers[0].match));
    sim_run_to(&sim, 30);
    sim_add(&sim, 2, sim_desc(&sim, 2, 12), NULL);
    sim_run_to(&sim, 200);
    cr_assert_eq(sim_info(&sim, 1).connected, 15);
    cr_assert_not(sim_input_at(&sim, 2, 0).connected[3]);
    sim_finish(&sim);
    sim_check_against_offline(&sim);
    sim_release(&sim);
}

Test(joining, when_the_host_vanishes_each_peer_ends_with_its_confirmed_movie) {
    simulator sim = {.seed = 4, .player_count = 3, .hold = 3, .latency = 60};
    sim_add_players(&sim, 8, 0);
    sim_run_to(&sim, 100);
    sim.peers[1].cut_until = sim.peers[2].cut_until = INT64_MAX;
    sim_run(&sim, 1300);
    for (uint32_t peer = 1; peer < 3; peer++) {
        cr_assert_eq(sim.peers[peer].outcome, TAS_ERROR_END);
        cr_assert(strstr(sim.peers[peer].why, "nothing came from the host"));
        cr_assert_eq(sim_info(&sim, peer).reason, TAS_REASON_SILENT);
        cr_assert_geq(sim_info(&sim, peer).confirmed, 100);
    }
    sim_check_against_offline(&sim);
    sim_release(&sim);
}

Test(joining, a_spectator_joins_at_frame_10000_and_the_host_never_pauses) {
    simulator sim = {.seed = 5, .player_count = 2, .hold = 20, .latency = 30};
    const brawl_options options = {.scenery_size = 50000};
    sim_add(&sim, 0, sim_desc(&sim, 0, 1), &options);
    sim_add(&sim, 1, sim_desc(&sim, 1, 2), &options);
    sim_run_to(&sim, 10000);
    sim.loss = 10;
    sim_add(&sim, 2, sim_desc(&sim, 2, 0), &options);
    sim.peers[2].obeys_pace = true;
    sim_run(&sim, 300);
    cr_assert_eq(sim_info(&sim, 0).stalls, 0);
    cr_assert_lt(sim_info(&sim, 0).frame - sim_info(&sim, 2).frame, 20);
    cr_assert_lt(sim.peers[2].game.steps, 300);
    sim_finish(&sim);
    sim_check_against_offline(&sim);
    sim_release(&sim);
}

/* The host's memory after 3,000 frames, with or without a spectator that asks and falls silent. */
static size_t host_memory(bool with_spectator, tas_frame joins_at) {
    counter count = {0};
    tas_allocator allocator = counting_allocator(&count);
    simulator sim = {.seed = 6, .player_count = 2, .hold = 2};
    tas_match_desc desc = sim_desc(&sim, 0, 3);
    desc.timeout = UINT32_MAX;
    sim_add(&sim, 0, desc, &(brawl_options){.allocator = &allocator});
    sim_run_to(&sim, joins_at);
    if (with_spectator) {
        desc.host = false;
        desc.local_players = 0;
        sim_add(&sim, 1, desc, NULL);
        sim_run(&sim, 3);
        sim.peers[1].frozen = true;
    }
    sim_run_to(&sim, 3000);
    tas_link_info link = {0};
    cr_assert_eq(tas_match_get_link(sim.peers[0].match, 1, &link) && link.open, with_spectator);
    cr_assert_eq(sim_info(&sim, 0).stalls, 0);
    size_t bytes = count.bytes;
    if (with_spectator) {
        sim.peers[1].frozen = false;
        sim_finish(&sim);
        cr_assert_geq(sim_info(&sim, 1).confirmed, 3000, "%s", sim.peers[1].why);
        sim_check_against_offline(&sim);
    }
    sim_release(&sim);
    cr_assert_eq(count.bytes, 0);
    return bytes;
}

Test(joining, a_silent_spectator_costs_the_host_bounded_memory) {
    size_t alone = host_memory(false, 0);
    cr_assert_lt(host_memory(true, 10), alone + 4000);
    cr_assert_lt(host_memory(true, 200), alone + 16000);
}

static void require_failed_join(simulator *sim, tas_status outcome, const char *words) {
    sim_run(sim, 150);
    const sim_peer *peer = &sim->peers[1];
    REQUIRE(peer->outcome == outcome && strstr(peer->why, words), "%s", peer->why);
    REQUIRE(strstr(sim_link_info(sim, 0, 1).why, words), "%s", sim_link_info(sim, 0, 1).why);
    cr_assert_eq(sim_info(sim, 1).reason, TAS_REASON_TRANSFER);
    cr_assert(peer->game.world.mix == 0 && tas_movie_length(tas_match_movie(peer->match)) == 0);
}

Test(joining, a_snapshot_must_pass_the_blocks_checks_and_the_transfer_limit) {
    simulator sim = {.seed = 7, .player_count = 2, .hold = 3, .latency = 10};
    brawl_options options = {.scenery_size = 300000, .weathers = true};
    sim_add(&sim, 0, sim_desc(&sim, 0, 3), &options);
    sim_run_to(&sim, 130);
    tas_match_desc desc = sim_desc(&sim, 1, 0);
    desc.transfer_limit = 10000;
    sim_add(&sim, 1, desc, &options);
    require_failed_join(&sim, TAS_ERROR_MISMATCH, "its inputs unpack to over 40000 bytes");
    desc.transfer_limit = 70000;
    sim_add(&sim, 1, desc, &options);
    require_failed_join(&sim, TAS_ERROR_MISMATCH, "it unpacks to over 280000 bytes");
    desc.transfer_limit = 200000;
    sim_add(&sim, 1, desc, &options);
    require_failed_join(&sim, TAS_ERROR_MISMATCH, "over the transfer limit of 200000");

    options.refuses_snapshots = true;
    sim_add(&sim, 1, sim_desc(&sim, 1, 0), &options);
    require_failed_join(&sim, TAS_ERROR_CALLBACK, "block \"world\": no such world");
    sim_release(&sim);
}

Test(joining, what_has_not_changed_since_the_origin_is_not_sent) {
    simulator sim = {.seed = 7, .player_count = 2, .hold = 3, .latency = 30};
    const brawl_options options = {.scenery_size = 1 << 20};
    sim_add(&sim, 0, sim_desc(&sim, 0, 3), &options);
    sim_run_to(&sim, 130);
    sim_add(&sim, 1, sim_desc(&sim, 1, 0), &options);
    sim_run_to(&sim, 170);
    cr_assert_lt(sim.peers[0].bytes_sent, 30000);
    sim_check_against_offline(&sim);
    sim_release(&sim);
}

Test(joining, a_peer_that_leaves_halfway_through_its_join_is_left_at_the_origin) {
    simulator sim = {.seed = 7, .player_count = 2, .hold = 3, .latency = 30};
    const brawl_options options = {.scenery_size = 300000, .weathers = true};
    sim_add(&sim, 0, sim_desc(&sim, 0, 3), &options);
    sim_run_to(&sim, 130);
    sim_add(&sim, 1, sim_desc(&sim, 1, 0), &options);
    sim_run(&sim, 25);
    const tas_movie *movie = tas_match_movie(sim.peers[1].match);
    cr_assert(tas_movie_length(movie) > 0 && sim_info(&sim, 1).confirmed == 0);
    REQUIRE_OK(tas_match_leave(sim.peers[1].match));
    sim_run(&sim, 25);
    cr_assert(sim.peers[1].outcome == TAS_ERROR_END && tas_movie_length(movie) == 0);
    cr_assert_eq(sim_link_info(&sim, 0, 1).reason, TAS_REASON_LEFT);
    sim_release(&sim);
}

Test(joining, a_state_with_a_heap_joins_late_by_replaying_the_inputs_in_silence) {
    simulator sim = {.seed = 8, .player_count = 3, .hold = 3, .latency = 40, .loss = 5};
    const brawl_options options = {.has_heap = true};
    sim_add(&sim, 0, sim_desc(&sim, 0, 1), &options);
    sim_add(&sim, 1, sim_desc(&sim, 1, 2), &options);
    sim_run(&sim, 50);
    REQUIRE_OK(tas_match_start(sim.peers[0].match));
    sim_run_to(&sim, 2000);
    sim_add(&sim, 2, sim_desc(&sim, 2, 4), &options);
    sim.peers[2].obeys_pace = true;
    sim_run(&sim, 300);
    cr_assert_eq(sim_info(&sim, 0).connected, 7);
    for (tas_frame frame = 0; frame < 2000; frame++) {
        REQUIRE(sim.peers[2].sounds[frame] == 0, "frame %d was heard", (int)frame);
    }
    sim.peers[2].game.first_frame = 2020;
    sim_finish(&sim);
    sim_check_against_offline(&sim);
    cr_assert_eq(*sim.peers[2].game.total, *sim.peers[0].game.total);
    sim_release(&sim);
}

/* How much more memory the host takes at its peak, while so many join at once. */
static size_t cost_of_joiners(uint32_t joiners) {
    counter count = {0};
    tas_allocator allocator = counting_allocator(&count);
    simulator sim = {.seed = 6, .player_count = 2, .hold = 2, .latency = 20};
    brawl_options options = {.scenery_size = 1 << 20, .weathers = true, .allocator = &allocator};
    sim_add(&sim, 0, sim_desc(&sim, 0, 3), &options);
    sim_run_to(&sim, 130);
    size_t before = count.bytes;
    size_t most = 0;
    options.allocator = NULL;
    for (uint32_t peer = 1; peer <= joiners; peer++) {
        sim_add(&sim, peer, sim_desc(&sim, peer, 0), &options);
    }
    for (int tick = 0; tick < 170; tick++) {
        sim_run(&sim, 1);
        most = count.bytes > most ? count.bytes : most;
    }
    cr_assert_gt(sim_info(&sim, joiners).confirmed, 200);
    cr_assert_lt(count.bytes, before + (1 << 19));
    sim_release(&sim);
    return most - before;
}

Test(joining, those_who_join_together_share_one_copy_of_the_state) {
    cr_assert_lt(cost_of_joiners(5), cost_of_joiners(1) + 4 * (300 << 10));
}

static void *save_movie(const simulator *sim, uint32_t peer, size_t *size) {
    const tas_movie *movie = tas_match_movie(sim->peers[peer].match);
    REQUIRE_OK(tas_movie_save(movie, NULL, 0, size));
    void *bytes = malloc(*size);
    REQUIRE_OK(tas_movie_save(movie, bytes, *size, size));
    return bytes;
}

static void require_replay(const simulator *sim, const void *bytes, size_t size) {
    brawl game;
    REQUIRE_OK(
        brawl_start(&game, &(brawl_options){.first_mix = 99})); /* the movie has its origin */
    tas_timeline *timeline = NULL;
    tas_timeline_desc desc = {
        .state = game.state,
        .step = brawl_step,
        .user = &game,
        .input_size = sizeof(brawl_input),
        .input_fields = brawl_input_fields,
        .input_field_count = TAS_COUNT(brawl_input_fields),
    };
    REQUIRE_OK(tas_timeline_create(&desc, &timeline));
    REQUIRE_OK(tas_timeline_load(timeline, bytes, size));
    cr_assert_eq(tas_timeline_caveats(timeline, NULL), 0);
    tas_frame agreed = 0;
    REQUIRE_OK(tas_timeline_verify(timeline, &agreed, NULL));
    cr_assert_eq(agreed, sim_info(sim, 0).confirmed);
    REQUIRE_OK(tas_timeline_seek(timeline, agreed));
    cr_assert_eq(game.world.mix, sim->peers[0].game.world.mix);
    tas_timeline_destroy(timeline);
    brawl_stop(&game);
}

Test(joining, each_peers_saved_movie_is_the_same_and_replays_to_the_same_hashes) {
    simulator sim = {.seed = 9, .player_count = 3, .hold = 3, .latency = 50, .loss = 15};
    sim_add_players(&sim, 8, 1);
    sim_run_to(&sim, 100);
    REQUIRE_OK(tas_match_close_link(sim.peers[0].match, 2));
    sim_run_to(&sim, 200);
    sim_add(&sim, 2, sim_desc(&sim, 2, 4), NULL);
    sim_add(&sim, 3, sim_desc(&sim, 3, 0), NULL);
    sim_run_to(&sim, 400);
    sim_finish(&sim);
    size_t size = 0;
    void *hosts = save_movie(&sim, 0, &size);
    for (uint32_t peer = 0; peer < 4; peer++) {
        size_t own_size = 0;
        void *own = save_movie(&sim, peer, &own_size);
        require_replay(&sim, own, own_size);
        cr_assert(own_size == size && memcmp(own, hosts, size) == 0, "peer %u", peer);
        free(own);
    }
    free(hosts);
    REQUIRE_ERROR(tas_movie_delete(tas_match_movie(sim.peers[0].match), 0, 1), TAS_ERROR_BUSY,
                  "a match's movie");
    sim_release(&sim);
}

static tas_status stand_still(void *user, const void *input, tas_step *step) {
    (void)user, (void)input, (void)step;
    return TAS_OK;
}

static void greet_at_time_zero(tas_match *host, uint64_t nonce, const char *game) {
    tas_match_desc desc = {.step = stand_still,
                           .input_size = 2,
                           .player_count = 2,
                           .local_players = 2,
                           .nonce = nonce};
    tas_match *guest = NULL;
    tas_datagram hello;
    REQUIRE_OK(tas_state_create(&(tas_state_desc){.game = game}, &desc.state));
    REQUIRE_OK(tas_match_create(&desc, &guest));
    REQUIRE(tas_match_send(guest, 0, &hello), "the guest says nothing");
    REQUIRE_OK(tas_match_receive(host, 0, 0, hello.data, hello.size));
    tas_match_destroy(guest);
    tas_state_destroy(desc.state);
}

Test(joining, a_nonce_tells_a_new_peer_from_a_refused_one_whose_clock_was_the_same) {
    tas_match_desc desc = {
        .step = stand_still, .input_size = 2, .player_count = 2, .local_players = 1, .host = true};
    tas_match *host = NULL;
    tas_link_info link;
    REQUIRE_OK(tas_state_create(&(tas_state_desc){.game = "go"}, &desc.state));
    REQUIRE_OK(tas_match_create(&desc, &host));
    greet_at_time_zero(host, 1, "chess");
    cr_assert(tas_match_get_link(host, 0, &link) && !link.open);
    greet_at_time_zero(host, 2, "go");
    cr_assert(tas_match_get_link(host, 0, &link) && link.open);
    tas_match_destroy(host);
    tas_state_destroy(desc.state);
}
