/* Wrong options, failing steps and failing allocations. */
#include "match/simulator.h"
#include "support/support.h"

Test(failures, wrong_options_are_refused_by_name) {
    simulator sim = {.player_count = 2};
    const tas_match_desc good = sim_desc(&sim, 0, 1);
#define REQUIRE_REFUSED(member, value, status, words)                                              \
    do {                                                                                           \
        tas_match_desc desc = good;                                                                \
        desc.member = (value);                                                                     \
        REQUIRE_ERROR(sim_try_add(&sim, 0, desc, NULL), status, words);                            \
    } while (0)
    REQUIRE_REFUSED(step, NULL, TAS_ERROR_ARGUMENT, "step is null");
    REQUIRE_REFUSED(players_field, NULL, TAS_ERROR_ARGUMENT, "players_field is null");
    REQUIRE_REFUSED(players_field, "pods", TAS_ERROR_ARGUMENT, "no field \"pods\"");
    REQUIRE_REFUSED(connected_field, "pads", TAS_ERROR_ARGUMENT, "a TAS_BOOL for each player");
    REQUIRE_REFUSED(player_count, 9, TAS_ERROR_ARGUMENT, "player_count is 9");
    REQUIRE_REFUSED(local_players, 4, TAS_ERROR_ARGUMENT, "there are 2 players");
    REQUIRE_REFUSED(window, 65, TAS_ERROR_LIMIT, "window is 65");
    REQUIRE_REFUSED(delay, 33, TAS_ERROR_LIMIT, "delay is 33");
    REQUIRE_REFUSED(host_link, 64, TAS_ERROR_LIMIT, "host_link is 64");
    REQUIRE_REFUSED(spectator_delay, 201, TAS_ERROR_LIMIT, "spectator_delay is 201");
    REQUIRE_REFUSED(reserved[1], &sim, TAS_ERROR_ARGUMENT, "reserved[1]");
    sim_add(&sim, 0, good, NULL);
    tas_match *second = NULL;
    cr_assert_eq(tas_match_create(&sim.peers[0].desc, &second), TAS_ERROR_BUSY);
    sim_release(&sim);
}

typedef struct meddler {
    tas_match *match;
    uint8_t last_input[6];
} meddler;

static tas_status step_and_meddle(void *user, const void *input, tas_step *step) {
    (void)step;
    meddler *game = user;
    memcpy(game->last_input, input, sizeof game->last_input);
    REQUIRE_ERROR(tas_match_advance(game->match, 0, NULL, NULL), TAS_ERROR_BUSY, "step function");
    REQUIRE_ERROR(tas_match_leave(game->match), TAS_ERROR_BUSY, "step function");
    return TAS_OK;
}

Test(failures, an_opaque_input_is_split_evenly_and_a_step_cannot_reenter) {
    meddler game = {0};
    tas_match_desc desc = {
        .step = step_and_meddle,
        .user = &game,
        .input_size = sizeof game.last_input,
        .player_count = 4,
        .local_players = 5,
        .host = true,
    };
    REQUIRE_OK(tas_state_create(NULL, &desc.state));
    REQUIRE_ERROR(tas_match_create(&desc, &game.match), TAS_ERROR_ARGUMENT, "the 6 bytes");
    desc.player_count = 3;
    REQUIRE_OK(tas_match_create(&desc, &game.match));
    REQUIRE_OK(tas_match_start(game.match));
    bool stepped = false;
    REQUIRE_OK(tas_match_advance(game.match, 0, "abcdef", &stepped));
    cr_assert(stepped && memcmp(game.last_input, "ab\0\0ef", 6) == 0);
    tas_match_destroy(game.match);
    tas_state_destroy(desc.state);
}

Test(failures, a_failed_step_is_taken_again) {
    simulator sim = {
        .seed = 1, .player_count = 2, .hold = 2, .latency = 50, .tolerates_failures = true};
    sim_add(&sim, 0, sim_desc(&sim, 0, 1), &(brawl_options){.fails_at = 20});
    sim_add(&sim, 1, sim_desc(&sim, 1, 2), &(brawl_options){.fails_at = 45});
    sim_run_to(&sim, 80);
    sim_finish(&sim);
    cr_assert(sim.peers[0].failures == 1 && sim.peers[1].failures == 1);
    sim_check_against_offline(&sim);
    sim_release(&sim);
}

Test(failures, a_budget_too_small_for_any_history_is_slow_but_right) {
    simulator sim = {.seed = 2, .player_count = 2, .hold = 3, .latency = 50};
    sim_add_players(&sim, 8, 0);
    tas_match_desc desc = sim_desc(&sim, 1, 2);
    desc.budget = 1;
    sim_add(&sim, 1, desc, NULL);
    sim_run_to(&sim, 80);
    sim_finish(&sim);
    sim_check_against_offline(&sim);
    sim_release(&sim);
}

/* The host and a player who joins late, of whom one has `count` as its allocator. The player
 * desyncs and is put right if `bug_at` is set. False if that peer could not be made. */
static bool play_with(counter *count, uint32_t starved, tas_frame bug_at) {
    tas_allocator allocator = counting_allocator(count);
    brawl_options options[2] = {{0}, {.bug_at = bug_at}};
    options[starved].allocator = &allocator;
    simulator sim = {.seed = 3,
                     .player_count = 2,
                     .hold = 6,
                     .latency = 20,
                     .tolerates_failures = true,
                     .resyncs = true};
    tas_status status = sim_try_add(&sim, 0, sim_desc(&sim, 0, 1), &options[0]);
    if (status == TAS_OK) {
        REQUIRE_OK(tas_match_start(sim.peers[0].match));
        sim_run_to(&sim, 125);
        status = sim_try_add(&sim, 1, sim_desc(&sim, 1, 2), &options[1]);
    }
    REQUIRE(status == TAS_OK || status == TAS_ERROR_MEMORY, "%s", tas_last_error());
    if (status == TAS_OK) {
        sim_run_to(&sim, 181);
        /* Or it would strike again where a failed capture sends the guest back to the origin. */
        sim.peers[1].game.options.bug_at = 0;
        sim_run_to(&sim, bug_at > 0 ? 215 : 190);
        sim_finish(&sim);
        REQUIRE(sim_info(&sim, 1).confirmed == sim_info(&sim, 0).confirmed &&
                    sim_info(&sim, 1).connected == 3,
                "call %zu: %s", count->fail_at, sim.peers[1].why);
        for (uint32_t peer = 0; bug_at > 0 && peer < 2; peer++) {
            const tas_desync *desync = tas_match_desync(sim.peers[peer].match);
            REQUIRE(desync && desync->difference.frame == bug_at, "call %zu", count->fail_at);
        }
        sim_check_against_offline(&sim);
    }
    sim_release(&sim);
    REQUIRE(count->bytes == 0, "call %zu leaks %zu bytes", count->fail_at, count->bytes);
    return status == TAS_OK;
}

/* A share of them, unless TASLINE_SEEDS asks for the long run. */
static void fail_each_allocation(uint32_t starved) {
    size_t stride = getenv("TASLINE_SEEDS") ? 1 : 5;
    counter plain = {0};
    counter with_desync = {0};
    cr_assert(play_with(&plain, starved, 0) && play_with(&with_desync, starved, 180));
    size_t played = 0;
    for (size_t call = 1; call <= plain.calls; call += stride) {
        played += play_with(&(counter){.fail_at = call}, starved, 0);
    }
    for (size_t call = plain.calls * 7 / 8; call <= with_desync.calls; call += stride) {
        played += play_with(&(counter){.fail_at = call}, starved, 180);
    }
    cr_assert_gt(played, plain.calls / stride / 2);
}

Test(failures, whichever_allocation_fails_on_the_host_the_match_ends_on_the_offline_hashes) {
    fail_each_allocation(0);
}

Test(failures, whichever_allocation_fails_on_a_late_joiner_the_match_ends_on_the_offline_hashes) {
    fail_each_allocation(1);
}

Test(failures, whichever_allocation_fails_a_refusal_still_names_the_field) {
    for (uint32_t starved = 0; starved < 2; starved++) {
        size_t calls = 1;
        for (size_t call = 0; call <= calls; call++) {
            counter count = {.fail_at = call};
            tas_allocator allocator = counting_allocator(&count);
            brawl_options options[2] = {{0}, {.first_mix = 7}};
            options[starved].allocator = &allocator;
            simulator sim = {.player_count = 2, .tolerates_failures = true};
            if (sim_try_add(&sim, 0, sim_desc(&sim, 0, 1), &options[0]) == TAS_OK &&
                sim_try_add(&sim, 1, sim_desc(&sim, 1, 2), &options[1]) == TAS_OK) {
                sim_run(&sim, 40);
                REQUIRE(strstr(sim.peers[1].why, "mix is 0 on the host"), "call %zu: %s", call,
                        sim.peers[1].why);
            }
            sim_release(&sim);
            REQUIRE(count.bytes == 0, "call %zu leaks %zu bytes", call, count.bytes);
            calls = call == 0 ? count.calls : calls;
        }
    }
}
