/* Runs the scenario once for each call that could fail, and compares it with an unharmed run. */
#define _DEFAULT_SOURCE

#include "faults/injector.h"
#include "faults/scenario.h"
#include "support/folder.h"

TestSuite(faults, .init = enter_scratch_folder, .fini = leave_scratch_folder);

enum {
    MOST_CALLS = 400
};

/* What a person could lose, as digests. Zero for what is not there. */
typedef struct outlook {
    uint64_t files[FILE_COUNT];
    uint64_t movie;
    tas_frame playhead;
    bool lawful; /* false behind an edit, and in a movie that starts from a savestate */
} outlook;

/* Before each call of the unharmed run, and after the last. */
static outlook unharmed[MOST_CALLS + 1];

static uint64_t fold(uint64_t digest, uint64_t value) {
    digest ^= value;
    return random_bits(&digest);
}

static uint64_t digest_movie(const tas_movie *movie) {
    tas_movie_info info;
    tas_movie_get_info(movie, &info);
    REQUIRE(!info.damage, "%s", info.damage);
    uint64_t digest =
        fold(fold(info.branch_count, info.branch << 8), info.can_undo + 2U * info.can_redo);
    for (size_t i = 0; i < info.marker_count; i++) {
        digest = fold(digest, (uint64_t)tas_movie_marker_frame(movie, i));
    }
    for (tas_frame frame = 0; frame < tas_movie_length(movie); frame++) {
        uint64_t input = 0;
        REQUIRE_OK(tas_movie_copy(movie, frame, 1, &input));
        digest = fold(digest, input);
    }
    return digest;
}

static uint64_t digest_file(int file) {
    const char *path = scene_files[file];
    uint64_t digest = 0;
    if (access(path, F_OK) != 0) {
        return 0;
    }
    if (file == SAVESTATE_FILE) {
        tas_snapshot *snapshot = NULL;
        REQUIRE_OK(tas_snapshot_open_file(path, NULL, &snapshot));
        digest = tas_snapshot_hash(snapshot);
        tas_snapshot_destroy(snapshot);
    } else {
        tas_movie *movie = NULL;
        REQUIRE_OK(tas_movie_open_file(path, NULL, &movie));
        digest = digest_movie(movie);
        tas_movie_destroy(movie);
    }
    return digest;
}

static outlook look(const scene *stage) {
    outlook seen = {0};
    size_t file_count = 0;
    for (int file = 0; file < FILE_COUNT; file++) {
        seen.files[file] = digest_file(file);
        file_count += seen.files[file] != 0;
    }
    REQUIRE(list_files(NULL) == file_count, "a temporary file is left");
    tas_timeline *timeline = stage->games[0]->timeline;
    if (timeline) {
        seen.movie = digest_movie(tas_timeline_movie(timeline));
        seen.playhead = tas_timeline_frame(timeline);
        seen.lawful = game_obeys_the_law(stage->games[0]);
    }
    return seen;
}

#define REQUIRE_AT(condition)                                                                      \
    REQUIRE(condition, "fault %zu, in %s (call %zu): %s; %s", plan->nth, deed->name, call,         \
            #condition, tas_last_error())

/* It is a clear error, and everything is as it was before the call. */
static void judge_failure(scene *stage, const fault *plan, const act *deed, size_t call,
                          tas_status status) {
    bool is_memory = plan->kind == FAULT_ALLOCATION;
    REQUIRE_AT(plan->struck && status == (is_memory ? TAS_ERROR_MEMORY : TAS_ERROR_IO));
    REQUIRE_AT(strstr(tas_last_error(), is_memory ? "memory" : "No space left"));
    bool replaced = strstr(tas_last_error(), "the new file is in place") != NULL;
    outlook seen = look(stage);
    REQUIRE_AT(memcmp(seen.files, unharmed[call + replaced].files, sizeof seen.files) == 0);
    REQUIRE_AT(seen.movie == unharmed[call].movie);
    REQUIRE_AT(seen.playhead == unharmed[call].playhead || act_seeks(deed));
    if (plan->lasts && unharmed[call].lawful && !seen.lawful) {
        /* While memory stays short, putting the state back can fail too. The next seek does it. */
        REQUIRE_AT(tas_timeline_seek(stage->games[0]->timeline, seen.playhead) == TAS_OK);
        seen = look(stage);
    }
    REQUIRE_AT(!unharmed[call].lawful || seen.lawful);
}

/* A fault may cost cached states, hashes and the append that a recording makes, but no work. */
static void judge_success(scene *stage, const fault *plan, const act *deed, size_t call) {
    outlook seen = look(stage);
    const outlook *expected = &unharmed[call + 1];
    for (int file = 0; file < FILE_COUNT; file++) {
        bool may_lag = file == JOURNAL_FILE && !act_autosaves(deed);
        REQUIRE_AT(seen.files[file] == expected->files[file] || (may_lag && seen.files[file]));
    }
    REQUIRE_AT(seen.movie == expected->movie && seen.playhead == expected->playhead);
    REQUIRE_AT(seen.lawful || !expected->lawful);
}

/* Returns whether a call reported the fault. With none planned, it notes what the others expect. */
static bool run_scenario(fault *plan) {
    scene stage = scene_open();
    bool reported = false;
    size_t call = 0;
    for (const act *deed = acts; deed < acts + act_count; deed++) {
        for (int time = 0; time < deed->times; time++, call++) {
            bool is_last = deed == &acts[act_count - 1] && time == deed->times - 1;
            fault_arm(plan);
            tas_status status = deed->run(&stage, deed->argument);
            fault_arm(NULL);
            if (status != TAS_OK) {
                reported = true;
                judge_failure(&stage, plan, deed, call, status);
                REQUIRE_AT(deed->run(&stage, deed->argument) == TAS_OK);
            }
            if (plan->nth == 0) {
                REQUIRE_AT(call < MOST_CALLS);
                unharmed[call + 1] = look(&stage);
            } else if (plan->struck || is_last) {
                judge_success(&stage, plan, deed, call);
            } else if (act_seeks(deed)) {
                REQUIRE_AT(game_obeys_the_law(stage.games[0]));
            }
        }
    }
    REQUIRE(plan->nth > 0 || stage.sealed_frames > 50, "no segment was sealed");
    scene_close(&stage);
    list_files(remove);
    return reported;
}

/* Returns how many faults were survived without an error. Of those that last it tries a share,
 * unless TASLINE_SEEDS asks for the long run. */
static size_t fail_each(fault_kind kind, bool lasts) {
    size_t stride = lasts && !getenv("TASLINE_SEEDS") ? 7 : 1;
    fault none = {.kind = kind};
    run_scenario(&none);
    size_t reported = 0;
    size_t absorbed = 0;
    for (size_t nth = 1; nth <= none.calls; nth += stride) {
        fault plan = {.kind = kind, .nth = nth, .lasts = lasts};
        bool was_reported = run_scenario(&plan);
        reported += was_reported;
        absorbed += !was_reported;
        REQUIRE(plan.calls >= nth, "fault %zu never struck", nth);
    }
    cr_assert_gt(reported, 0);
    return absorbed;
}

Test(faults, any_one_allocation_may_fail) {
    fail_each(FAULT_ALLOCATION, false);
}

Test(faults, memory_may_run_out_at_any_allocation_for_the_rest_of_that_call) {
    fail_each(FAULT_ALLOCATION, true);
}

Test(faults, any_write_may_fail_and_only_a_recordings_append_is_not_reported) {
    cr_assert_leq(fail_each(FAULT_WRITE, false), 1);
}

Test(faults, any_flush_may_fail_and_is_reported) {
    cr_assert_eq(fail_each(FAULT_FSYNC, false), 0);
}

Test(faults, any_rename_may_fail_and_is_reported) {
    cr_assert_eq(fail_each(FAULT_RENAME, false), 0);
}
