/* Edits, undo, branches, saves, journals and loads on a timeline, against arrays and a replay. */
#define _DEFAULT_SOURCE
#include "support/folder.h"
#include "support/movie_reference.h"
#include "timeline/saved.h"
#include "timeline/walker.h"

TestSuite(files_model, .init = enter_scratch_folder, .fini = leave_scratch_folder);

static const walker_world origin = {.mix = 77};

typedef struct session {
    uint64_t seed;
    tas_timeline_desc options;
    reference *model;
    walker *game;
    tas_frame playhead;
    bool stale; /* an edit lies behind the playhead */
} session;

static const reference_branch *branch_of(const session *run) {
    return &run->model->now.branches[run->model->now.current];
}

static walker_input for_walker(reference_input input) {
    return (walker_input){input.jump, {input.keys[0], input.keys[1], input.keys[2]}, input.stick};
}

static walker *start(const session *run, walker_world world) {
    walker *game = calloc(1, sizeof *game);
    REQUIRE(game, "out of memory");
    game->world = world;
    REQUIRE_OK(start_walker(game, run->options));
    return game;
}

static void stop(walker *game) {
    stop_walker(game);
    free(game);
}

static void arrive(session *run, tas_frame frame) {
    run->playhead = frame;
    run->stale = false;
    run->model->played = frame > run->model->played ? frame : run->model->played;
}

static void edit(session *run) {
    REQUIRE_OK(reference_edit(run->model, tas_timeline_movie(run->game->timeline), &run->seed));
    tas_frame changed = run->model->first_changed;
    run->stale |= changed != TAS_NO_FRAME && changed < run->playhead;
    tas_frame length = branch_of(run)->length;
    run->playhead = run->playhead < length ? run->playhead : length;
}

static void seek(session *run, tas_frame frame) {
    REQUIRE_OK(tas_timeline_seek(run->game->timeline, frame));
    arrive(run, frame);
}

static void record(session *run) {
    for (size_t n = 1 + random_below(&run->seed, 12); n > 0; n--) {
        if (run->playhead < REFERENCE_FRAMES) {
            reference_input input = reference_random_input(&run->seed);
            walker_input same = for_walker(input);
            REQUIRE_OK(tas_timeline_record(run->game->timeline, &same));
            arrive(run, run->playhead);
            reference_record(run->model, run->playhead, input);
            arrive(run, run->playhead + 1);
        }
    }
}

/* Into the same timeline or another, from a save or from the journal. */
static void reload(session *run) {
    bool recovers = random_below(&run->seed, 2);
    walker *old = run->game;
    for (; run->model->group_depth > 0; run->model->group_depth--) {
        tas_movie_end_group(tas_timeline_movie(old->timeline));
    }
    saved file = save_timeline(old->timeline);
    REQUIRE_OK(tas_timeline_autosave(old->timeline, "journal"));
    if (random_below(&run->seed, 2)) {
        run->game = start(run, (walker_world){.x = 5});
        stop(old);
    }
    tas_timeline *timeline = run->game->timeline;
    REQUIRE_OK(recovers ? tas_timeline_load_file(timeline, "journal")
                        : tas_timeline_load(timeline, file.bytes, file.size));
    free(file.bytes);
    REQUIRE(tas_timeline_caveats(timeline, NULL) == 0, "a caveat");
    reference_clear_undo(run->model);
    run->model->unsaved = recovers;
    run->model->played = 0;
    arrive(run, 0);
}

static void act(session *run) {
    tas_timeline *timeline = run->game->timeline;
    size_t choice = random_below(&run->seed, 60);
    if (choice < 30) {
        edit(run);
    } else if (choice < 40) {
        seek(run, (tas_frame)random_below(&run->seed, (size_t)branch_of(run)->length + 1));
    } else if (choice < 43 && run->playhead < branch_of(run)->length) {
        REQUIRE_OK(tas_timeline_play(timeline));
        arrive(run, run->playhead + 1);
    } else if (choice < 46) {
        seek(run, branch_of(run)->length);
        record(run);
    } else if (choice < 47) {
        record(run);
    } else if (choice < 57) {
        REQUIRE_OK(tas_timeline_autosave(timeline, "journal"));
    } else if (choice < 58) {
        reload(run);
    } else {
        tas_status status = tas_timeline_verify(timeline, NULL, NULL);
        REQUIRE(status == TAS_OK || status == TAS_ERROR_MISSING, "%s", tas_last_error());
    }
}

static void require_agreement(const session *run) {
    tas_timeline *timeline = run->game->timeline;
    reference_require_equal(run->model, tas_timeline_movie(timeline));
    REQUIRE(tas_timeline_frame(timeline) == run->playhead, "a wrong playhead");
    bool marked = run->playhead < REFERENCE_FRAMES && branch_of(run)->notes[run->playhead];
    REQUIRE(marked == !!(tas_timeline_marks(timeline, run->playhead) & TAS_MARK_MARKER), "marks");
    walker_world replay = origin;
    for (tas_frame frame = 0; frame < run->playhead; frame++) {
        walk(&replay, for_walker(branch_of(run)->inputs[frame]));
    }
    REQUIRE(run->stale || memcmp(&replay, &run->game->world, sizeof replay) == 0,
            "state %d is wrong", (int)run->playhead);
}

Test(files_model, any_mix_of_edits_saves_and_loads_equals_a_fresh_replay) {
    for (uint32_t seed = 0; seed < 24; seed++) {
        session run = {
            .seed = seed,
            .options = {.budget = seed % 4 == 3 ? NO_ROOM : 0,
                        .hash_interval = seed % 3 * 7,
                        .keyframe_interval = seed % 2 * 50},
            .model = reference_create(),
        };
        run.game = start(&run, origin);
        for (int turn = 0; turn < 400; turn++) {
            if (run.model->position > REFERENCE_STEPS - 20) {
                reload(&run);
            }
            act(&run);
            require_agreement(&run);
        }
        stop(run.game);
        free(run.model);
    }
}
