/* What happens at the limits: of a message, a movie, a match and a budget. */
#include "match/simulator.h"
#include "support/game.h"

/* Three-byte characters after `shift` plain ones, so that a cut falls on each of their bytes. */
static const char *long_text(size_t shift) {
    static char text[3000];
    memset(text, 0, sizeof text);
    memset(text, 'x', shift);
    for (size_t at = shift; at + 4 < sizeof text; at += 3) {
        memcpy(text + at, "\xE2\x82\xAC", 4);
    }
    return text;
}

static void require_whole_characters(const char *message) {
    size_t count = 0;
    for (const char *next = message; (next = strchr(next, '\xE2')); next++, count++) {
        REQUIRE(strncmp(next, "\xE2\x82\xAC", 3) == 0, "a character is cut");
    }
    REQUIRE(count > 100, "little is left of it: %s", message);
}

Test(limits, a_long_message_is_cut_between_characters) {
    for (size_t shift = 0; shift < 3; shift++) {
        (void)tas_fail(long_text(shift));
        require_whole_characters(tas_last_error());
        tas_movie *movie = NULL;
        cr_assert_eq(tas_movie_open_file(long_text(shift), NULL, &movie), TAS_ERROR_IO);
        require_whole_characters(tas_last_error());
    }
}

static tas_status refuse_at_length(void *user, uint32_t link, uint32_t players) {
    (void)user;
    (void)players;
    return tas_fail(long_text(link));
}

Test(limits, a_long_refusal_reaches_the_peer_cut_between_characters) {
    simulator sim = {.seed = 1, .player_count = 2};
    tas_match_desc desc = sim_desc(&sim, 0, 1);
    desc.admit = refuse_at_length;
    sim_add(&sim, 0, desc, NULL);
    for (uint32_t peer = 1; peer <= 3; peer++) {
        sim_add(&sim, peer, sim_desc(&sim, peer, 0), NULL);
        sim_run(&sim, 30);
        require_whole_characters(sim.peers[peer].why);
    }
    sim_release(&sim);
}

Test(limits, a_snapshot_past_the_hosts_transfer_limit_refuses_the_joiner_and_the_match_goes_on) {
    simulator sim = {.seed = 2, .player_count = 2, .hold = 3};
    const brawl_options large = {.scenery_size = 20000, .weathers = true};
    tas_match_desc desc = sim_desc(&sim, 0, 1);
    desc.transfer_limit = 10000;
    sim_add(&sim, 0, desc, &large);
    REQUIRE_OK(tas_match_start(sim.peers[0].match));
    sim_run_to(&sim, 200);
    sim_add(&sim, 1, sim_desc(&sim, 1, 2), &large);
    sim_run_to(&sim, 260);
    cr_assert(strstr(sim.peers[1].why, "the transfer limit is 10000"), "%s", sim.peers[1].why);
    cr_assert_eq(sim_info(&sim, 0).phase, TAS_MATCH_PLAYING);
    sim_release(&sim);
}

static tas_status emit_frame(void *user, const void *input, tas_step *step) {
    (void)user;
    (void)input;
    tas_frame frame = tas_step_frame(step);
    return tas_step_emit(step, &frame, sizeof frame);
}

Test(limits, events_that_are_polled_more_slowly_than_they_come_keep_their_order) {
    tas_match *match = NULL;
    tas_match_desc desc = {
        .step = emit_frame, .input_size = 1, .player_count = 1, .local_players = 1, .host = true};
    REQUIRE_OK(tas_state_create(NULL, &desc.state));
    REQUIRE_OK(tas_match_create(&desc, &match));
    for (tas_frame frame = 0; frame < 50; frame++) {
        REQUIRE_OK(tas_match_advance(match, frame, NULL, NULL));
        REQUIRE_OK(tas_match_advance(match, frame, NULL, NULL));
        tas_event event;
        REQUIRE(tas_match_poll(match, &event) && event.frame == frame &&
                    memcmp(event.data, &frame, sizeof frame) == 0,
                "event %d is out of place", (int)frame);
    }
    tas_match_destroy(match);
    tas_state_destroy(desc.state);
}

enum {
    MOST_NAMES = 1000, /* of branches, and of texts */
    LONGEST_NOTE = 65535
};

Test(limits, a_movie_that_is_filled_to_its_limits_refuses_more_and_still_opens) {
    static char note[LONGEST_NOTE + 2];
    static uint8_t file[1 << 20];
    tas_movie *movie = NULL;
    REQUIRE_OK(tas_movie_create(&(tas_movie_desc){.input_size = 1}, &movie));
    for (int i = 0; i < MOST_NAMES; i++) {
        char name[16];
        (void)snprintf(name, sizeof name, "%d", i);
        REQUIRE_OK(tas_movie_set_text(movie, name, "text"));
        REQUIRE_OK(i == 0 ? TAS_OK : tas_movie_add_branch(movie, name));
    }
    REQUIRE_ERROR(tas_movie_set_text(movie, "more", "text"), TAS_ERROR_LIMIT, "1000 texts");
    REQUIRE_ERROR(tas_movie_add_branch(movie, "more"), TAS_ERROR_LIMIT, "1000 branches");
    memset(note, 'n', LONGEST_NOTE + 1);
    REQUIRE_ERROR(tas_movie_set_marker(movie, 0, note), TAS_ERROR_LIMIT, "65535 bytes");
    REQUIRE_OK(tas_movie_set_marker(movie, 0, note + 1));

    size_t size = 0;
    REQUIRE_OK(tas_movie_save(movie, file, sizeof file, &size));
    tas_movie_destroy(movie);
    REQUIRE_OK(tas_movie_open(file, size, NULL, &movie));
    tas_movie_info info;
    tas_movie_get_info(movie, &info);
    cr_assert(info.branch_count == MOST_NAMES && info.text_count == MOST_NAMES);
    cr_assert_eq(strlen(tas_movie_marker(movie, 0)), LONGEST_NOTE);
    tas_movie_destroy(movie);
}

/* At some of these budgets the state outgrows the history, and at others only its keyframes do. */
Test(limits, a_state_that_swells_against_any_budget_obeys_the_law) {
    for (size_t budget = SMALL_BUDGET; budget < 5 * SMALL_BUDGET; budget += SMALL_BUDGET / 4) {
        test_game *game = game_start(budget, false);
        uint64_t seed = budget;
        for (int round = 0; round < 4; round++) {
            game_record_random(game, 20, seed);
            game_input input = {.buttons = round % 2 ? BUTTON_DRAIN : BUTTON_FLOOD};
            REQUIRE_OK(tas_timeline_record(game->timeline, &input));
            tas_frame end = tas_timeline_frame(game->timeline);
            REQUIRE_OK(tas_timeline_check(game->timeline, 2, NULL));
            REQUIRE_OK(
                tas_timeline_seek(game->timeline, (tas_frame)random_below(&seed, (size_t)end)));
            REQUIRE(game_obeys_the_law(game), "a wrong state at a budget of %zu", budget);
            REQUIRE_OK(tas_timeline_seek(game->timeline, end));
            REQUIRE(game_obeys_the_law(game), "a wrong state at a budget of %zu", budget);
        }
        game_destroy(game);
    }
}
