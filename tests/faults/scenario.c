#include "faults/scenario.h"

enum {
    HOST,
    GUEST,
    EARLY_FRAME = 10,
    MATCH_FRAMES = 24,
    TICKS_A_ROUND = 3, /* between deliveries, so that the host must predict */
    TICK = 16
};

static tas_timeline *timeline_of(const scene *stage) {
    return stage->games[HOST]->timeline;
}

static tas_movie *movie_of(const scene *stage) {
    return tas_timeline_movie(timeline_of(stage));
}

static game_input input_for(tas_frame frame) {
    uint64_t seed = (uint64_t)frame;
    return game_random_input(&seed);
}

/* A match splits the input's bytes between its players, so its movie has no field table. */
static tas_status start_timeline(scene *stage, int described) {
    tas_timeline_desc desc = game_timeline_desc(stage->games[HOST]);
    desc.budget = SMALL_BUDGET;
    desc.keyframe_interval = 100;
    if (!described) {
        desc.input_fields = NULL;
        desc.input_field_count = 0;
    }
    return tas_timeline_create(&desc, &stage->games[HOST]->timeline);
}

static tas_status record(scene *stage, int take) {
    game_input input = input_for(tas_timeline_frame(timeline_of(stage)) + 1000 * take);
    return tas_timeline_record(timeline_of(stage), &input);
}

static tas_status seek(scene *stage, int frame) {
    return tas_timeline_seek(timeline_of(stage), frame);
}

static tas_status seek_into_sealed(scene *stage, int frame) {
    tas_history_stats stats;
    tas_timeline_get_stats(timeline_of(stage), &stats);
    stage->sealed_frames = stats.sealed_frames;
    return seek(stage, frame);
}

static tas_status set_input(scene *stage, int frame) {
    game_input input = input_for(-frame);
    return tas_timeline_set_input(timeline_of(stage), frame, &input);
}

static tas_status clone_frames(scene *stage, int frame) {
    return tas_movie_clone(movie_of(stage), frame, 5);
}

static tas_status delete_frames(scene *stage, int frame) {
    return tas_movie_delete(movie_of(stage), frame, 7);
}

static tas_status mark(scene *stage, int frame) {
    return tas_movie_set_marker(movie_of(stage), frame, "the boss");
}

static tas_status undo(scene *stage, int backwards) {
    return backwards ? tas_movie_redo(movie_of(stage)) : tas_movie_undo(movie_of(stage));
}

static const char *const branch_names[] = {"main", "risky"};

static tas_status add_branch(scene *stage, int branch) {
    return tas_movie_add_branch(movie_of(stage), branch_names[branch]);
}

static tas_status switch_branch(scene *stage, int branch) {
    return tas_movie_switch_branch(movie_of(stage), branch_names[branch]);
}

static tas_status save(scene *stage, int file) {
    const char *path = scene_files[file];
    switch (file) {
    case SAVESTATE_FILE:
        return tas_state_save_file(stage->games[HOST]->state, path);
    case MOVIE_FILE:
        return tas_timeline_save_file(timeline_of(stage), path);
    case JOURNAL_FILE:
        return tas_timeline_autosave(timeline_of(stage), path);
    default:
        return tas_movie_save_file(tas_match_movie(stage->matches[GUEST]), path);
    }
}

static tas_status load(scene *stage, int file) {
    return tas_timeline_load_file(timeline_of(stage), scene_files[file]);
}

static tas_status load_savestate(scene *stage, int peer) {
    return tas_state_load_file(stage->games[peer]->state, scene_files[SAVESTATE_FILE]);
}

static tas_status end_timeline(scene *stage, int peer) {
    tas_timeline_destroy(stage->games[peer]->timeline);
    stage->games[peer]->timeline = NULL;
    return TAS_OK;
}

static tas_status join(scene *stage, int peer) {
    tas_timeline_desc game = game_timeline_desc(stage->games[peer]);
    tas_match_desc desc = {
        .state = game.state,
        .step = game.step,
        .user = game.user,
        .input_size = game.input_size,
        .player_count = 2,
        .local_players = 1U << peer,
        .host = peer == HOST,
        .window = 8,
    };
    return tas_match_create(&desc, &stage->matches[peer]);
}

static tas_match_info info_of(const scene *stage, int peer) {
    tas_match_info info;
    tas_match_get_info(stage->matches[peer], &info);
    return info;
}

static tas_status tick(scene *stage, int peer) {
    tas_match_info info = info_of(stage, peer);
    game_input drawn = input_for(info.frame / 4);
    game_input input;
    memset(&input, 0, sizeof input); /* the padding travels too */
    input.buttons = drawn.buttons;
    input.stick = drawn.stick;
    tas_status status = info.frame < MATCH_FRAMES
                            ? tas_match_advance(stage->matches[peer], stage->now, &input, NULL)
                            : tas_match_update(stage->matches[peer], stage->now);
    return status == TAS_ERROR_END ? TAS_OK : status;
}

static tas_status play_round(scene *stage, int ticks) {
    stage->now += TICK * ticks;
    tas_status status = TAS_OK;
    for (int i = 0; i < 2 * ticks && status == TAS_OK; i++) {
        status = tick(stage, i % 2);
    }
    for (int peer = HOST; peer <= GUEST; peer++) {
        for (tas_datagram out;
             status == TAS_OK && tas_match_send(stage->matches[peer], stage->now, &out);) {
            status = tas_match_receive(stage->matches[!peer], stage->now, 0, out.data, out.size);
        }
    }
    return status;
}

static tas_status leave(scene *stage, int peer) {
    return tas_match_leave(stage->matches[peer]);
}

static tas_status end_match(scene *stage, int peer) {
    tas_match_info info = info_of(stage, peer);
    REQUIRE(info.phase == TAS_MATCH_OVER && info.confirmed == MATCH_FRAMES,
            "peer %d is in phase %u at frame %d", peer, info.phase, (int)info.confirmed);
    REQUIRE(peer == GUEST || info.rollbacks > 0, "the host never rolled back");
    tas_match_destroy(stage->matches[peer]);
    stage->matches[peer] = NULL;
    return TAS_OK;
}

static tas_status watch(scene *stage, int frames) {
    tas_status status = tas_timeline_play(timeline_of(stage));
    if (tas_timeline_frame(timeline_of(stage)) == frames) {
        REQUIRE(game_equal(&stage->games[HOST]->data, &stage->games[GUEST]->data),
                "the match's movie ends elsewhere than the match");
    }
    return status;
}

const char *const scene_files[FILE_COUNT] = {"quick.tass", "run.tasl", "autosave.tasl",
                                             "match.tasl"};

#define ACT(function, argument, times)                                                             \
    { #function, function, argument, times }

const act acts[] = {
    ACT(start_timeline, true, 1),
    ACT(record, 0, 150),
    ACT(save, SAVESTATE_FILE, 1),
    ACT(save, MOVIE_FILE, 1),
    ACT(save, JOURNAL_FILE, 1),
    ACT(record, 0, 35),
    ACT(seek_into_sealed, EARLY_FRAME, 1),
    ACT(mark, 170, 1),
    ACT(add_branch, 1, 1),
    ACT(switch_branch, 1, 1),
    ACT(set_input, 160, 1),
    ACT(clone_frames, 165, 1),
    ACT(seek, 180, 1),
    ACT(delete_frames, 168, 1),
    ACT(undo, false, 2),
    ACT(undo, true, 1),
    ACT(seek, 175, 1),
    ACT(record, 1, 3),
    ACT(switch_branch, 0, 1),
    ACT(seek, 170, 1),
    ACT(save, SAVESTATE_FILE, 1),
    ACT(save, MOVIE_FILE, 1),
    ACT(save, JOURNAL_FILE, 1),
    ACT(load, JOURNAL_FILE, 1),
    ACT(load, MOVIE_FILE, 1),
    ACT(seek, 110, 1),
    ACT(save, JOURNAL_FILE, 1),
    ACT(end_timeline, HOST, 1),
    ACT(load_savestate, HOST, 1),
    ACT(load_savestate, GUEST, 1),
    ACT(join, HOST, 1),
    ACT(join, GUEST, 1),
    ACT(play_round, TICKS_A_ROUND, 24),
    ACT(leave, HOST, 1),
    ACT(play_round, TICKS_A_ROUND, 12),
    ACT(save, MATCH_FILE, 1),
    ACT(end_match, HOST, 1),
    ACT(end_match, GUEST, 1),
    ACT(start_timeline, false, 1),
    ACT(load, MATCH_FILE, 1),
    ACT(watch, MATCH_FRAMES, MATCH_FRAMES),
};

const size_t act_count = TAS_COUNT(acts);

bool act_seeks(const act *deed) {
    return deed->run == seek || deed->run == seek_into_sealed;
}

bool act_autosaves(const act *deed) {
    return deed->run == save && deed->argument == JOURNAL_FILE;
}

scene scene_open(void) {
    return (scene){.games = {game_create(), game_create()}};
}

void scene_close(scene *stage) {
    game_destroy(stage->games[HOST]);
    game_destroy(stage->games[GUEST]);
}
