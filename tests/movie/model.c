#include "movie/internal.h"
#include "support/movie_reference.h"
#include "support/support.h"

typedef struct session {
    uint64_t seed;
    counter count;
    reference *model;
    tas_movie *movie;
    tas_frame observed;
} session;

static void observe(void *user, tas_frame first_changed, const tas_log *before) {
    (void)before;
    ((session *)user)->observed = first_changed;
}

static const reference_branch *branch_of(const session *run) {
    return &run->model->now.branches[run->model->now.current];
}

/* Stands for a game's state: it follows from the inputs before `frame`. */
static uint64_t state_at(const session *run, tas_frame frame) {
    uint64_t state = 0;
    for (tas_frame i = 0; i < frame; i++) {
        uint64_t bits;
        memcpy(&bits, &branch_of(run)->inputs[i], sizeof bits);
        bits ^= state;
        state = random_bits(&bits);
    }
    return state;
}

static void require_true_hashes(const session *run) {
    const tas_hashes *hashes = &run->movie->contents.document.branch.hashes;
    tas_frame previous = TAS_NO_FRAME;
    for (int64_t i = 0; i < hashes->count; i++) {
        tas_frame_hash entry = tas_hashes_at(hashes, i);
        REQUIRE(entry.frame > previous && entry.frame <= branch_of(run)->length, "a stray hash");
        REQUIRE(entry.hash == state_at(run, entry.frame), "a stale hash");
        previous = entry.frame;
    }
}

static tas_frame random_frame(session *run) {
    return (tas_frame)random_below(&run->seed, (size_t)branch_of(run)->length + 1);
}

static tas_status play(session *run) {
    tas_frame frame = random_frame(run);
    tas_movie_note_played(run->movie, frame);
    run->model->played = frame > run->model->played ? frame : run->model->played;
    tas_status status = tas_movie_note_hash(run->movie, frame, state_at(run, frame));
    uint64_t hash = 0;
    bool found = tas_movie_find_hash(run->movie, frame, &hash);
    REQUIRE(status != TAS_OK || (found && hash == state_at(run, frame)), "the hash is lost");
    return status;
}

static tas_status record(session *run) {
    tas_frame frame = random_below(&run->seed, 8) ? branch_of(run)->length : random_frame(run);
    frame %= REFERENCE_FRAMES;
    reference_input input = reference_random_input(&run->seed);
    tas_status status = tas_movie_begin_record(run->movie, frame, &input);
    if (status == TAS_OK) {
        bool keep = random_below(&run->seed, 8) != 0;
        tas_movie_end_record(run->movie, keep);
        if (keep) {
            reference_record(run->model, frame, input);
        }
    }
    return status;
}

static tas_status act(session *run) {
    size_t choice = random_below(&run->seed, 8);
    if (choice == 0) {
        return play(run);
    }
    if (choice < 3) {
        return record(run);
    }
    run->observed = TAS_NO_FRAME;
    tas_status status = reference_edit(run->model, run->movie, &run->seed);
    REQUIRE(run->observed == run->model->first_changed, "the observer heard %d, not %d",
            (int)run->observed, (int)run->model->first_changed);
    return status;
}

/* Fails the action's 1st, 2nd, 3rd... allocation until it succeeds. */
static void act_despite_failures(session *run) {
    uint64_t seed = run->seed;
    for (size_t nth = 1;; nth++) {
        size_t bytes = run->count.bytes;
        run->seed = seed;
        run->count.fail_at = run->count.calls + nth;
        tas_status status = act(run);
        if (status == TAS_OK) {
            return;
        }
        REQUIRE_ERROR(status, TAS_ERROR_MEMORY, "out of memory");
        /* Noting a hash may first free, or copy out, what is left of dropped ones. */
        REQUIRE(run->count.bytes <= bytes + 2048, "a failed call kept memory");
        reference_require_equal(run->model, run->movie);
    }
}

static void run_session(uint64_t seed, bool fail_allocations) {
    session run = {.seed = seed, .model = reference_create()};
    tas_allocator allocator = counting_allocator(&run.count);
    tas_movie_desc desc = {
        .input_size = sizeof(reference_input),
        .input_fields = reference_fields,
        .input_field_count = TAS_COUNT(reference_fields),
        .allocator = &allocator,
    };
    REQUIRE_OK(tas_movie_create(&desc, &run.movie));
    tas_movie_observe(run.movie, observe, &run);
    for (int i = 0; i < REFERENCE_STEPS; i++) {
        /* So that every action shows whether it sets the flag. */
        tas_movie_mark_saved(run.movie);
        run.model->unsaved = false;
        if (fail_allocations) {
            act_despite_failures(&run);
        } else {
            REQUIRE_OK(act(&run));
        }
        reference_require_equal(run.model, run.movie);
        require_true_hashes(&run);
    }
    tas_movie_destroy(run.movie);
    free(run.model);
    REQUIRE(run.count.bytes == 0, "%zu bytes leaked", run.count.bytes);
}

Test(editing, random_edits_agree_with_plain_arrays) {
    for (uint64_t seed = 0; seed < 60; seed++) {
        run_session(seed, false);
    }
}

Test(editing, an_edit_that_runs_out_of_memory_changes_nothing) {
    for (uint64_t seed = 100; seed < 106; seed++) {
        run_session(seed, true);
    }
}
