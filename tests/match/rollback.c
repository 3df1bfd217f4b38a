/* Prediction, the window, delay, events and pacing. */
#include "match/simulator.h"
#include "support/support.h"

static void play_out(simulator *sim, tas_frame length) {
    sim_run_to(sim, length);
    sim_finish(sim);
    sim_check_against_offline(sim);
    REQUIRE(sim_info(sim, 1).confirmed >= length, "%s", sim->peers[1].why);
}

Test(rollback, a_300_ms_round_trip_with_no_delay_and_every_hash_compared_raises_no_false_alarm) {
    simulator sim = {.seed = 1, .player_count = 2, .hold = 3, .latency = 150};
    sim_add_players(&sim, 16, 0);
    sim_run_to(&sim, 600);
    cr_assert(sim_info(&sim, 0).ping >= 300 && sim_info(&sim, 0).ping <= 330);
    cr_assert(sim_info(&sim, 1).ping >= 300 && sim_info(&sim, 1).ping <= 330);
    cr_assert_gt(sim_info(&sim, 1).rollbacks, 150);
    cr_assert_lt(sim_info(&sim, 0).stalls + sim_info(&sim, 1).stalls, 10);
    play_out(&sim, 600);
    sim_release(&sim);
}

Test(rollback, three_and_four_players_at_100_ms_and_25_percent_loss_match_an_offline_run) {
    for (uint32_t players = 3; players <= 4; players++) {
        simulator sim = {.seed = 2, .player_count = players, .hold = 5, .latency = 100, .loss = 25};
        sim_add_players(&sim, 8, 2);
        play_out(&sim, 600);
        sim_release(&sim);
    }
}

Test(rollback, right_predictions_are_never_simulated_again) {
    simulator sim = {.seed = 3, .player_count = 3, .hold = 0, .latency = 50, .loss = 10};
    sim_add_players(&sim, 12, 0);
    sim_run_to(&sim, 300);
    for (uint32_t peer = 0; peer < 3; peer++) {
        cr_assert_eq(sim_info(&sim, peer).rollbacks, 0);
        cr_assert_eq(sim.peers[peer].game.steps, (uint64_t)sim_info(&sim, peer).frame);
    }
    play_out(&sim, 300);
    sim_release(&sim);
}

static void predict_as_the_bot_plays(void *user, uint32_t player, tas_frame frame, void *input) {
    (void)user;
    *(brawl_pad *)input = brawl_bot(4, player, frame, 1, true);
}

Test(rollback, the_games_own_predictor_is_used) {
    simulator sim = {.seed = 4, .player_count = 2, .hold = 1, .gestures = true, .latency = 60};
    sim_add_players(&sim, 8, 0);
    sim_run_to(&sim, 200);
    cr_assert_gt(sim_info(&sim, 0).rollbacks, 150);
    sim_release(&sim);

    /* On the host, which starts first, and so is the one that must predict. */
    sim_add_players(&sim, 8, 0);
    tas_match_desc desc = sim_desc(&sim, 0, 1);
    desc.predict = predict_as_the_bot_plays;
    sim_add(&sim, 0, desc, NULL);
    sim_run_to(&sim, 200);
    cr_assert_eq(sim_info(&sim, 0).rollbacks, 0);
    play_out(&sim, 200);
    sim_release(&sim);
}

Test(rollback, a_rollback_is_exactly_the_window_for_windows_0_1_2_and_8) {
    const uint32_t windows[] = {0, 1, 2, 8};
    for (size_t i = 0; i < TAS_COUNT(windows); i++) {
        simulator sim = {.seed = 5, .player_count = 2, .hold = 1, .latency = 200};
        sim_add_players(&sim, windows[i], 0);
        play_out(&sim, 100);
        for (uint32_t peer = 0; peer < 2; peer++) {
            cr_assert_eq(sim_info(&sim, peer).longest_rollback, windows[i]);
            cr_assert_eq(sim_info(&sim, peer).resimulated == 0, windows[i] == 0);
        }
        sim_release(&sim);
    }
}

Test(rollback, after_a_stall_of_1000_ticks_play_goes_on) {
    for (uint32_t stalled = 0; stalled < 2; stalled++) {
        simulator sim = {.seed = 6, .player_count = 2, .hold = 4, .latency = 30};
        sim_add_players(&sim, 8, 1);
        sim_run_to(&sim, 100);
        sim.peers[stalled].frozen = true;
        sim_run(&sim, 1000);
        cr_assert_gt(sim_info(&sim, 1 - stalled).stalls, 980);
        sim.peers[stalled].frozen = false;
        sim_run(&sim, 300);
        cr_assert_gt(sim_info(&sim, 0).confirmed, 380);
        cr_assert_eq(sim_info(&sim, 0).connected, 3);
        play_out(&sim, 400);
        sim_release(&sim);
    }
}

Test(rollback, input_delay_changes_mid_match_with_no_freeze_and_raising_it_loses_no_input) {
    simulator sim = {.seed = 7, .player_count = 2, .hold = 1, .latency = 20};
    sim_add_players(&sim, 8, 1);
    sim.peers[1].changes_delay = true;
    sim_run_to(&sim, 100);
    REQUIRE_OK(tas_match_set_delay(sim.peers[1].match, 7));
    sim_run_to(&sim, 200);
    REQUIRE_OK(tas_match_set_delay(sim.peers[1].match, 2));
    sim_run_to(&sim, 400);
    cr_assert_eq(sim_info(&sim, 0).stalls + sim_info(&sim, 1).stalls, 0);
    /* The bot's stick counts its inputs: at frame N it gives N + 2. */
    for (tas_frame frame = 2; frame < 200; frame++) {
        int rise = sim_input_at(&sim, 0, frame).pads[1].stick -
                   sim_input_at(&sim, 0, frame - 1).pads[1].stick;
        REQUIRE(rise == 0 || rise == 1, "frame %d", (int)frame);
    }
    cr_assert_eq(sim_input_at(&sim, 0, 50).pads[1].stick, 50 + 2 - 1);
    cr_assert_eq(sim_input_at(&sim, 0, 190).pads[1].stick, 190 + 2 - 7);
    cr_assert_eq(sim_input_at(&sim, 0, 390).pads[1].stick, 390 + 2 - 2);
    play_out(&sim, 400);
    sim_release(&sim);
}

Test(rollback, lowering_the_delay_skips_only_inputs_that_repeat) {
    simulator sim = {.seed = 8, .player_count = 2, .hold = 2, .latency = 20};
    sim_add_players(&sim, 8, 9);
    sim.peers[1].changes_delay = true;
    sim_run_to(&sim, 50);
    REQUIRE_OK(tas_match_set_delay(sim.peers[1].match, 0));
    play_out(&sim, 100);
    for (tas_frame frame = 10; frame < 100; frame++) {
        int rise = sim_input_at(&sim, 0, frame).pads[1].stick -
                   sim_input_at(&sim, 0, frame - 1).pads[1].stick;
        REQUIRE(rise == 0 || rise == 1, "frame %d", (int)frame);
    }
    cr_assert_eq(sim_input_at(&sim, 0, 99).pads[1].stick, brawl_bot(8, 1, 99, 2, false).stick);
    sim_release(&sim);
}

Test(rollback, a_sound_plays_once_a_removed_one_is_cancelled_and_a_late_one_has_its_age) {
    /* The simulator checks each age, and that what is heard less what is cancelled is right. */
    simulator sim = {.seed = 9, .player_count = 3, .hold = 4, .latency = 50};
    sim_add_players(&sim, 12, 0);
    sim_add(&sim, 3, sim_desc(&sim, 3, 0), NULL);
    play_out(&sim, 400);
    cr_assert(sim.peers[0].cancelled > 20 && sim.peers[0].late > 20);
    cr_assert_eq(sim.peers[3].cancelled, 0);
    sim_release(&sim);
}

Test(rollback, a_sound_that_a_rollback_repeats_is_neither_cancelled_nor_played_again) {
    simulator sim = {.seed = 10, .player_count = 2, .hold = 1, .latency = 60};
    sim_add_players(&sim, 8, 0);
    tas_match *host = sim.peers[0].match;
    sim_run(&sim, 20);
    /* Player 0 fires alone, while player 1's stick forces a rollback on every tick. */
    tas_match *guest = sim.peers[1].match;
    int heard[200] = {0};
    for (int tick = 0; tick < 120; tick++) {
        brawl_input input = {.pads = {{.fire = true}, {.stick = (int16_t)tick}}};
        sim.now += SIM_TICK;
        REQUIRE_OK(tas_match_advance(host, sim.now, &input, NULL));
        REQUIRE_OK(tas_match_advance(guest, sim.now, &input, NULL));
        for (tas_event event; tas_match_poll(host, &event);) {
            heard[event.frame] += ((const brawl_sound *)event.data)->player == BRAWL_ECHO;
        }
        for (tas_datagram out; tas_match_send(host, sim.now, &out);) {
            REQUIRE_OK(tas_match_receive(guest, sim.now, SIM_HOST_LINK, out.data, out.size));
        }
        for (tas_datagram out; tas_match_send(guest, sim.now, &out);) {
            REQUIRE_OK(tas_match_receive(host, sim.now, 1, out.data, out.size));
        }
    }
    cr_assert_gt(sim_info(&sim, 0).rollbacks, 100);
    for (int frame = 40; frame < 100; frame++) {
        REQUIRE(heard[frame] == 1, "frame %d: %d", frame, heard[frame]);
    }
    sim_release(&sim);
}

Test(rollback, pacing_smoothly_levels_a_peer_whose_clock_is_fast) {
    for (uint32_t fast = 0; fast < 3; fast++) {
        simulator sim = {.seed = 11, .player_count = 3, .hold = 9, .latency = 30, .jitter = 20};
        sim_add_players(&sim, 16, 1);
        sim.peers[0].obeys_pace = sim.peers[1].obeys_pace = sim.peers[2].obeys_pace = true;
        sim.peers[fast].clock_error = 0.03F;
        float pace = 1;
        for (int tick = 0; tick < 1200; tick++) {
            sim_run(&sim, 1);
            float change = sim_info(&sim, fast).pace - pace;
            REQUIRE(change > -0.004F && change < 0.004F, "the pace jumped by %f", change);
            pace += change;
        }
        cr_assert(pace > 0.96F && pace < 0.995F, "%f", pace);
        cr_assert_eq(sim_info(&sim, fast).stalls, 0);
        cr_assert_gt(sim_info(&sim, 0).confirmed, 1150);
        sim_release(&sim);
    }
}

Test(rollback, the_step_can_ask_whether_its_inputs_are_confirmed) {
    simulator sim = {.seed = 17, .player_count = 2, .hold = 0, .latency = 60};
    sim_add_players(&sim, 8, 0);
    sim_add(&sim, 2, sim_desc(&sim, 2, 0), NULL);
    sim_run_to(&sim, 100);
    cr_assert_eq(sim.peers[1].game.confirmed_steps, 0);
    cr_assert_eq(sim.peers[2].game.confirmed_steps, sim.peers[2].game.steps);
    /* A rollback starts at an input that has just come, and ends on guesses. */
    sim.hold = 1;
    sim_run_to(&sim, 200);
    const brawl *host = &sim.peers[0].game;
    cr_assert(host->confirmed_steps > 80 && host->confirmed_steps < host->steps / 2);
    sim_release(&sim);
}

Test(rollback, run_ahead_shows_a_later_frame_and_leaves_events_hashes_and_counts_alone) {
    simulator sims[2];
    for (uint32_t i = 0; i < 2; i++) {
        sims[i] = (simulator){.seed = 18, .player_count = 2, .hold = 4, .latency = 40, .loss = 10};
        sim_add_players(&sims[i], 8, 1);
        sims[i].peers[0].run_ahead = sims[i].peers[1].run_ahead = 3 * i;
        sim_run_to(&sims[i], 100);
    }
    const brawl *games[] = {&sims[0].peers[1].game, &sims[1].peers[1].game};
    cr_assert_eq(games[1]->trail_length % BRAWL_LONGEST_TRAIL,
                 (games[0]->trail_length + 3) % BRAWL_LONGEST_TRAIL);
    REQUIRE_ERROR(tas_match_run_ahead(sims[1].peers[1].match, 65), TAS_ERROR_LIMIT, "is 65");
    REQUIRE_OK(tas_match_run_ahead(sims[1].peers[1].match, 0));
    cr_assert_arr_eq(&games[0]->world, &games[1]->world, sizeof games[0]->world);
    play_out(&sims[0], 200);
    play_out(&sims[1], 200);
    cr_assert_eq(sim_info(&sims[0], 1).rollbacks, sim_info(&sims[1], 1).rollbacks);
    cr_assert_eq(sims[0].peers[1].cancelled, sims[1].peers[1].cancelled);
    sim_release(&sims[0]);
    sim_release(&sims[1]);
}

Test(rollback, a_delayed_spectator_rides_out_a_gap_and_watches_the_end_at_leisure) {
    simulator sim = {.seed = 19, .player_count = 2, .hold = 4, .latency = 30, .jitter = 30};
    sim_add_players(&sim, 8, 1);
    tas_match_desc desc = sim_desc(&sim, 2, 0);
    desc.spectator_delay = 90;
    sim_add(&sim, 2, desc, NULL);
    sim.peers[2].obeys_pace = true;
    sim_run_to(&sim, 200);
    tas_frame behind = sim_info(&sim, 0).frame - sim_info(&sim, 2).frame;
    cr_assert(behind >= 90 && behind < 100, "%d", (int)behind);
    uint64_t stalls = sim_info(&sim, 2).stalls;
    sim.peers[2].cut_until = sim.now + 900;
    sim_run_to(&sim, 500);
    cr_assert_eq(sim_info(&sim, 2).stalls, stalls);
    REQUIRE_OK(tas_match_leave(sim.peers[0].match));
    sim_run(&sim, 40);
    cr_assert(sim.peers[0].outcome == TAS_ERROR_END && sim.peers[2].outcome == TAS_OK);
    sim_run(&sim, 70);
    cr_assert_eq(sim_info(&sim, 2).reason, TAS_REASON_HOST_ENDED);
    cr_assert_eq(sim_info(&sim, 2).confirmed, sim_info(&sim, 0).confirmed);
    sim_check_against_offline(&sim);
    sim_release(&sim);
}

Test(rollback, four_matches_run_in_one_process_with_inputs_of_64_bytes) {
    simulator sims[4];
    for (uint32_t i = 0; i < 4; i++) {
        sims[i] = (simulator){
            .seed = 12 + i, .player_count = 2 + 2 * i, .hold = 1, .gestures = true, .latency = 40};
        sim_add_players(&sims[i], 8, 1);
    }
    for (int tick = 0; tick < 4 * 160; tick++) {
        sim_run(&sims[tick % 4], 1);
    }
    for (int i = 0; i < 4; i++) {
        cr_assert_gt(sim_info(&sims[i], 1).confirmed, 120);
        play_out(&sims[i], 120);
        sim_release(&sims[i]);
    }
}

Test(rollback, the_game_ends_on_one_frame_though_its_end_was_mispredicted) {
    for (uint64_t seed = 1; seed <= 12; seed++) {
        simulator sim = {.seed = seed, .player_count = 3, .hold = 3, .latency = 70, .loss = 20};
        for (uint32_t peer = 0; peer < 4; peer++) {
            tas_match_desc desc = sim_desc(&sim, peer, (1U << peer) & 7);
            desc.hash_interval = (uint32_t)seed % 5;
            sim_add(&sim, peer, desc, &(brawl_options){.ends_after = 40});
        }
        sim_run_to(&sim, INT64_MAX);
        sim_check_against_offline(&sim);
        for (uint32_t peer = 0; peer < 4; peer++) {
            cr_assert_eq(sim_info(&sim, peer).confirmed, sim_info(&sim, 0).confirmed);
            cr_assert_eq(sim.peers[peer].outcome, TAS_ERROR_END);
            cr_assert(strstr(sim.peers[peer].why, "the game ends at frame"));
        }
        sim_release(&sim);
    }
}

Test(rollback, peers_can_wait_at_a_frame_until_it_is_confirmed) {
    simulator sim = {
        .seed = 16, .player_count = 2, .hold = 2, .latency = 60, .loss = 10, .stop_at = 90};
    sim_add_players(&sim, 8, 2);
    uint64_t hashes[3];
    REQUIRE_ERROR(tas_match_hash(sim.peers[1].match, 90, hashes), TAS_ERROR_MISSING, "frame 90");
    sim_run_to(&sim, 90);
    REQUIRE_OK(tas_match_hash(sim.peers[0].match, 90, &hashes[0]));
    REQUIRE_OK(tas_match_hash(sim.peers[1].match, 90, &hashes[1]));
    REQUIRE_OK(tas_state_hash(sim.peers[1].game.state, &hashes[2]));
    cr_assert(hashes[0] == hashes[1] && hashes[1] == hashes[2]);
    sim_release(&sim);
}
