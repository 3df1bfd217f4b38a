/* Which frames a timeline caches, counted in steps, on a state of which any share can change. */
#include "support/support.h"
#include "timeline/internal.h"

#include <stdio.h>

enum {
    WORDS = 2048,
    MOST_FRAMES = 4000,
    CALM = 1, /* the words that a step changes */
    STORM = WORDS,
    STEP_MICROSECONDS = 40,
    SEEK_STEPS = 4000 / STEP_MICROSECONDS
};

typedef struct weather {
    uint16_t words;
    uint8_t push;
    uint8_t lag;
} weather;

typedef struct sky {
    uint64_t words[WORDS];
    int64_t steps;
    int64_t shown;
    counter memory;
    tas_state *state;
    tas_timeline *timeline;
    tas_movie *movie;
} sky;

/* The first word decides all the others, so that a replay needs only it. */
static uint64_t next_seed(uint64_t seed, weather input) {
    seed += input.push;
    return random_bits(&seed);
}

static void blow(uint64_t *words, weather input) {
    uint64_t seed = words[0] = next_seed(words[0], input);
    for (size_t i = 1; i < input.words; i++) {
        words[i] = seed * i >> 32;
    }
}

static tas_status step(void *user, const void *bytes, tas_step *frame) {
    sky *game = user;
    const weather *input = bytes;
    blow(game->words, *input);
    tas_state_hint(game->state, game->words, (input->words | 1U) * sizeof *game->words);
    game->steps++;
    game->shown += tas_step_shown(frame);
    if (input->lag) {
        tas_step_lag(frame);
    }
    return tas_step_emit(frame, &input->push, 1);
}

static sky *start(size_t budget) {
    sky *game = calloc(1, sizeof *game);
    REQUIRE(game, "out of memory");
    tas_allocator allocator = counting_allocator(&game->memory);
    tas_block_desc block = {.name = "sky", .data = game->words, .size = sizeof game->words};
    block.tracking = budget % 3 ? TAS_TRACK_CHECKED_HINTS : TAS_TRACK_SCAN;
    REQUIRE_OK(tas_state_create(&(tas_state_desc){.allocator = &allocator}, &game->state));
    REQUIRE_OK(tas_state_add(game->state, &block));
    tas_timeline_desc desc = {
        .state = game->state,
        .step = step,
        .user = game,
        .input_size = sizeof(weather),
        .budget = budget,
        .keyframe_interval = 500,
        .step_microseconds = STEP_MICROSECONDS,
    };
    REQUIRE_OK(tas_timeline_create(&desc, &game->timeline));
    game->movie = tas_timeline_movie(game->timeline);
    return game;
}

static void finish(sky *game) {
    tas_timeline_destroy(game->timeline);
    tas_state_destroy(game->state);
    REQUIRE(game->memory.bytes == 0, "%zu bytes leaked", game->memory.bytes);
    free(game);
}

static void record(sky *game, tas_frame count, uint16_t words, uint8_t push) {
    for (; count > 0; count--) {
        weather input = {words, push, tas_timeline_frame(game->timeline) % 7 == 0};
        REQUIRE_OK(tas_timeline_record(game->timeline, &input));
    }
}

static weather input_at(const sky *game, tas_frame frame) {
    weather input;
    REQUIRE_OK(tas_timeline_get_input(game->timeline, frame, &input));
    return input;
}

/* Each word has the value from the last step that reached it. */
static void require_state(const sky *game, tas_frame frame) {
    static uint64_t seeds[MOST_FRAMES + 1];
    for (tas_frame each = 0; each < frame; each++) {
        seeds[each + 1] = next_seed(seeds[each], input_at(game, each));
    }
    REQUIRE(game->words[0] == seeds[frame], "state %ld is wrong", (long)frame);
    size_t word = 1;
    for (tas_frame each = frame; each >= 0 && word < WORDS; each--) {
        for (size_t end = each > 0 ? input_at(game, each - 1).words : WORDS; word < end; word++) {
            REQUIRE(game->words[word] == seeds[each] * word >> 32, "word %zu of state %ld is wrong",
                    word, (long)frame);
        }
    }
}

/* How many steps a seek takes. */
static int64_t seek(sky *game, tas_frame frame) {
    int64_t before = game->steps;
    REQUIRE_OK(tas_timeline_seek(game->timeline, frame));
    return game->steps - before;
}

static tas_history_stats stats_of(const sky *game) {
    tas_history_stats stats;
    tas_timeline_get_stats(game->timeline, &stats);
    return stats;
}

static const uint16_t densities[] = {CALM, 100, 600, 700, STORM};

Test(spacing, every_frame_is_kept_while_that_is_cheap_and_few_while_it_is_not) {
    sky *game = start(0);
    record(game, 500, CALM, 1);
    record(game, 1, STORM, 1);
    record(game, 499, CALM, 1);
    cr_assert_eq(stats_of(game).frames, 1001, "one level load changed the spacing");
    record(game, 1000, STORM, 1);
    cr_assert_lt(stats_of(game).frames, 1001 + 50);
    record(game, 1000, CALM, 1);
    for (tas_frame frame = 2700; frame <= 3000; frame++) {
        REQUIRE(seek(game, frame) == 0, "frame %ld was not kept", (long)frame);
    }
    finish(game);
}

Test(spacing, at_any_density_seeks_meet_their_time_and_a_held_rewind_never_stalls) {
    for (size_t i = 0; i < TAS_COUNT(densities); i++) {
        sky *game = start(0);
        record(game, 1500, densities[i], 1);
        int64_t total = 0;
        for (tas_frame frame = 1499; frame >= 0; frame--) {
            int64_t steps = seek(game, frame);
            REQUIRE(steps <= 16, "a step back to %ld took %ld", (long)frame, (long)steps);
            total += steps;
        }
        REQUIRE(total < 4 * 1500L, "a rewind took %ld steps", (long)total);
        uint64_t dice = i;
        for (int turn = 0; turn < 40; turn++) {
            tas_frame frame = (tas_frame)random_below(&dice, 1500);
            REQUIRE(seek(game, frame) <= SEEK_STEPS, "a seek to %ld was slow", (long)frame);
            require_state(game, frame);
        }
        finish(game);
    }
}

Test(spacing, trying_a_frame_again_costs_only_the_frames_after_it) {
    for (size_t i = 0; i < TAS_COUNT(densities); i++) {
        sky *game = start(0);
        record(game, 1000, densities[i], 1);
        for (uint8_t push = 2; push < 6; push++) {
            weather input = {densities[i], push, 0};
            REQUIRE_OK(tas_timeline_set_input(game->timeline, 333, &input));
            int64_t steps = seek(game, 733);
            REQUIRE(push == 2 || steps == 400, "an edit took %ld steps", (long)steps);
        }
        for (uint8_t push = 2; push < 6; push++) {
            int64_t steps = seek(game, 222);
            REQUIRE(push == 2 || steps == 0, "a rerecord took %ld steps", (long)steps);
            record(game, 300, densities[i], push);
        }
        finish(game);
    }
}

Test(spacing, undo_and_a_return_to_a_branch_do_not_replay_the_run) {
    for (size_t i = 0; i < 2 * TAS_COUNT(densities); i++) {
        tas_frame length = i % 2 ? 300 : 3500;
        sky *game = start(0);
        record(game, length, densities[i / 2], 1);
        REQUIRE_OK(tas_timeline_set_input(game->timeline, 3, &(weather){CALM, 9, 0}));
        cr_assert_geq(seek(game, length), length - 3);
        REQUIRE_OK(tas_movie_undo(game->movie));
        cr_assert_leq(seek(game, length), SEEK_STEPS);
        require_state(game, length);
        cr_assert(tas_timeline_marks(game->timeline, 210) & TAS_MARK_LAG);

        REQUIRE_OK(tas_movie_add_branch(game->movie, "other"));
        REQUIRE_OK(tas_movie_switch_branch(game->movie, "other"));
        seek(game, 10);
        record(game, 200, CALM, 7);
        REQUIRE_OK(tas_movie_switch_branch(game->movie, "main"));
        cr_assert_leq(seek(game, length), SEEK_STEPS);
        require_state(game, length);
        REQUIRE_OK(tas_movie_switch_branch(game->movie, "other"));
        cr_assert_leq(seek(game, 210), SEEK_STEPS);
        require_state(game, 210);
        finish(game);
    }
}

static void glance_and_reload(sky *game) {
    static uint8_t file[1 << 20];
    size_t size;
    REQUIRE_OK(tas_movie_switch_branch(game->movie, "other"));
    seek(game, 50);
    REQUIRE_OK(tas_movie_switch_branch(game->movie, "main"));
    REQUIRE_OK(tas_timeline_save(game->timeline, file, sizeof file, &size));
    REQUIRE_OK(tas_timeline_load(game->timeline, file, size));
}

Test(spacing, a_save_after_a_glance_at_another_branch_has_its_keyframes) {
    sky *game = start(0);
    record(game, 5, STORM, 1);
    REQUIRE_OK(tas_movie_add_branch(game->movie, "other"));
    REQUIRE_OK(tas_movie_switch_branch(game->movie, "main"));
    record(game, 3000, STORM, 1);
    glance_and_reload(game);
    glance_and_reload(game); /* now they are the file's, and were never cached */
    cr_assert_lt(seek(game, 2600), 100 + SEEK_STEPS);
    require_state(game, 2600);
    finish(game);
}

Test(spacing, the_budget_changes_mid_movie_and_keeps_undo_and_the_unsaved_flag) {
    static const size_t budgets[] = {300000, 100, 0, 250000};
    sky *game = start(0);
    record(game, 2000, 700, 1);
    REQUIRE_OK(tas_timeline_set_input(game->timeline, 1990, &(weather){CALM, 9, 0}));
    for (size_t i = 0; i < TAS_COUNT(budgets); i++) {
        REQUIRE_OK(tas_timeline_set_budget(game->timeline, budgets[i]));
        for (int played = 0; played < 2; played++) {
            tas_history_stats stats = stats_of(game);
            REQUIRE(budgets[i] == 0 || stats.budget == budgets[i], "the budget is %zu",
                    stats.budget);
            cr_assert_leq(stats.sealed_bytes + stats.recent_bytes + stats.working_bytes +
                              stats.zstd_bytes,
                          stats.budget);
            seek(game, 700 + 600 * played);
            require_state(game, 700 + 600 * played);
        }
        cr_assert_eq(stats_of(game).frames > 0, budgets[i] != 100);
    }
    tas_movie_info info;
    tas_movie_get_info(game->movie, &info);
    cr_assert(info.unsaved);
    REQUIRE_OK(tas_movie_undo(game->movie));
    cr_assert_eq(input_at(game, 1990).push, 1);
    finish(game);
}

Test(spacing, running_ahead_shows_the_future_delivers_events_once_and_counts_no_rerecords) {
    for (size_t i = 0; i < TAS_COUNT(densities); i++) {
        sky *game = start(0);
        uint64_t expected[WORDS] = {0};
        for (uint8_t push = 0; push < 200; push++) {
            weather input = {densities[i], push, 0};
            REQUIRE_OK(tas_timeline_record(game->timeline, &input));
            blow(expected, input);
            REQUIRE(memcmp(expected, game->words, sizeof expected) == 0, "the future stuck");
            REQUIRE_OK(tas_timeline_run_ahead(game->timeline, 2));
            REQUIRE(game->words[0] == next_seed(next_seed(expected[0], input), input), "not ahead");
            tas_event event;
            REQUIRE(tas_timeline_poll(game->timeline, &event) && event.frame == push &&
                        !tas_timeline_poll(game->timeline, &event),
                    "frame %d has other events than its own", push);
        }
        cr_assert(game->steps == 600 && game->shown == 400);
        seek(game, 190);
        REQUIRE_OK(tas_timeline_run_ahead(game->timeline, 3));
        require_state(game, 193);
        REQUIRE_OK(tas_timeline_run_ahead(game->timeline, 0));
        require_state(game, 190);
        tas_movie_info info;
        tas_movie_get_info(game->movie, &info);
        cr_assert(info.rerecords == 0 && tas_timeline_length(game->timeline) == 200);
        finish(game);
    }
    sky *game = start(100);
    record(game, 5, CALM, 1);
    REQUIRE_ERROR(tas_timeline_run_ahead(game->timeline, 2), TAS_ERROR_BUDGET, "no room");
    require_state(game, 5);
    finish(game);
}

static void change_branch(sky *game, uint64_t *dice) {
    char name[8];
    (void)snprintf(name, sizeof name, "%d", (int)random_below(dice, 4));
    if (tas_movie_switch_branch(game->movie, name) != TAS_OK) {
        REQUIRE_OK(tas_movie_add_branch(game->movie, name));
    }
}

static void act(sky *game, uint64_t *dice) {
    tas_timeline *timeline = game->timeline;
    tas_frame frame = (tas_frame)random_below(dice, (size_t)tas_timeline_length(timeline) + 1);
    weather input = {densities[random_below(dice, TAS_COUNT(densities))],
                     (uint8_t)random_below(dice, 2), 0};
    size_t count = random_below(dice, 150);
    switch (random_below(dice, 12)) {
    case 0:
        seek(game, tas_timeline_length(timeline));
        /* fall through */
    case 1:
        if (tas_timeline_frame(timeline) + 3 * (tas_frame)count < MOST_FRAMES) {
            record(game, 3 * (tas_frame)count, input.words, input.push);
        }
        break;
    case 2:
        REQUIRE_OK(tas_timeline_set_input(timeline, frame / 2, &input));
        break;
    case 3:
        (void)(count % 3 ? tas_movie_undo(game->movie) : tas_movie_redo(game->movie));
        break;
    case 4:
        change_branch(game, dice);
        break;
    case 5:
        for (tas_frame speed = 1 + frame % 3; count > 0; count--) {
            seek(game, tas_timeline_frame(timeline) - speed);
            REQUIRE_OK(frame % 2 ? tas_timeline_tidy(timeline, NULL) : TAS_OK);
        }
        break;
    case 6:
        while (count-- > 0 && tas_timeline_play(timeline) == TAS_OK) {
        }
        break;
    case 7:
        REQUIRE_OK(tas_timeline_check(timeline, (tas_frame)count, NULL));
        (void)tas_timeline_run_ahead(timeline, 3);
        break;
    case 8:
        REQUIRE_OK(count % 4 ? TAS_OK : tas_timeline_set_budget(timeline, count * count * 300));
        break;
    default:
        seek(game, frame);
    }
}

static void require_true_hash(const sky *game) {
    uint64_t hash;
    tas_snapshot *snapshot;
    REQUIRE_OK(tas_state_hash(game->state, &hash));
    REQUIRE_OK(tas_snapshot_take(game->state, &snapshot));
    REQUIRE(hash == tas_snapshot_hash(snapshot), "the incremental hash is stale");
    tas_snapshot_destroy(snapshot);
}

Test(spacing, the_law_and_the_invariants_hold_through_any_mix_of_calls) {
    const char *seeds = getenv("TASLINE_SEEDS");
    for (uint64_t seed = 0; seed < (seeds ? strtoull(seeds, NULL, 10) : 6); seed++) {
        uint64_t dice = seed;
        sky *game = start(seed % 3 ? 200000 * (seed % 7 + 1) : 0);
        record(game, 1200, densities[seed % TAS_COUNT(densities)], 0);
        for (int turn = 0; turn < 250; turn++) {
            act(game, &dice);
            const tas_history *history = game->timeline->runner.greenzone.history;
            const char *fault = history ? tas_history_find_fault(history) : NULL;
            REQUIRE(!fault, "with seed %d, this does not hold: %s", (int)seed, fault);
            if (turn % 2) {
                tas_frame frame = tas_timeline_frame(game->timeline);
                seek(game, frame);
                require_state(game, frame);
                require_true_hash(game);
                tas_frame earlier = frame - 1 - (tas_frame)random_below(&dice, 300);
                REQUIRE(!(tas_timeline_marks(game->timeline, earlier) & TAS_MARK_LAG) ==
                            (earlier < 0 || !input_at(game, earlier).lag),
                        "frame %ld has the wrong lag mark", (long)earlier);
            }
        }
        REQUIRE(tas_timeline_verify(game->timeline, NULL, NULL) != TAS_ERROR_DESYNC, "%s",
                tas_last_error());
        finish(game);
    }
}
