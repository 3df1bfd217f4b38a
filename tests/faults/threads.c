/* Each thread uses every kind of object, and shares only a history with its own helper.
 * .ci/threads runs it under TSan. */
#define _DEFAULT_SOURCE

#include "match/simulator.h"

#include <pthread.h>
#include <string.h>
#include <unistd.h>

enum {
    THREADS = 4,
    FRAMES = 400,
    BUDGET = 400000 /* small enough that segments seal */
};

#define CHECK(condition)                                                                           \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            fprintf(stderr, "%s:%d: %s (%s)\n", __FILE__, __LINE__, #condition, tas_last_error()); \
            abort();                                                                               \
        }                                                                                          \
    } while (0)

#define CHECK_OK(call) CHECK((call) == TAS_OK)

typedef struct worker {
    pthread_t thread;
    char path[64];
    uint64_t hash; /* all play the same game, so they agree on it */
} worker;

static pthread_barrier_t barrier;

static void keep_own_message(const worker *self) {
    tas_snapshot *snapshot = NULL;
    CHECK(tas_snapshot_open_file(self->path, NULL, &snapshot) == TAS_ERROR_MISSING);
    pthread_barrier_wait(&barrier);
    CHECK(strstr(tas_last_error(), self->path));
}

static tas_status hash_total(void *user, uint64_t *out) {
    *out = *(const uint64_t *)user;
    return TAS_OK;
}

static void rewind_a_heap(tas_tracking tracking) {
    tas_heap *heap = NULL;
    tas_state *state = NULL;
    tas_history *history = NULL;
    CHECK_OK(tas_heap_create(&(tas_heap_desc){.capacity = 1 << 20}, &heap));
    uint64_t *total = tas_heap_malloc(heap, sizeof *total);
    CHECK(total);
    *total = 0;
    tas_block_desc block = {
        .name = "heap", .heap = heap, .tracking = tracking, .hash = hash_total, .user = total};
    CHECK_OK(tas_state_create(NULL, &state));
    CHECK_OK(tas_state_add(state, &block));
    CHECK_OK(tas_history_create(&(tas_history_desc){.state = state}, &history));
    for (tas_frame frame = 0; frame < FRAMES; frame++, ++*total) {
        CHECK(tas_heap_malloc(heap, 24));
        CHECK_OK(tas_history_capture(history, frame));
    }
    CHECK_OK(tas_history_compact(history));
    CHECK_OK(tas_history_restore(history, 7, NULL));
    CHECK(*total == 7);
    tas_history_destroy(history);
    tas_state_destroy(state);
    tas_heap_destroy(heap);
}

static void *tidy(void *history) {
    for (bool more = true; more;) {
        CHECK_OK(tas_history_tidy(history, &more));
    }
    return NULL;
}

/* The game goes on writing its block while a helper seals. */
static void tidy_beside_the_game(void) {
    uint8_t pixels[20000] = {0};
    tas_history_desc desc = {.budget = BUDGET};
    tas_history *history = NULL;
    CHECK_OK(tas_state_create(NULL, &desc.state));
    CHECK_OK(tas_state_add(desc.state, &(tas_block_desc){"pixels", pixels, .size = sizeof pixels}));
    CHECK_OK(tas_history_create(&desc, &history));
    for (size_t frame = 0; frame < FRAMES; frame++) {
        pthread_t helper;
        CHECK_OK(tas_history_capture(history, (tas_frame)frame));
        CHECK(pthread_create(&helper, NULL, tidy, history) == 0);
        for (size_t i = frame % 500; i < sizeof pixels; i += 500) {
            pixels[i]++;
        }
        CHECK(pthread_join(helper, NULL) == 0);
    }
    tas_history_stats stats;
    tas_history_get_stats(history, &stats);
    CHECK(stats.sealed_frames > 50);
    tas_history_destroy(history);
    tas_state_destroy(desc.state);
}

static void record_and_edit(tas_timeline *timeline) {
    for (tas_frame frame = 0; frame < FRAMES; frame++) {
        brawl_input input = {.connected = {true}, .pads = {brawl_bot(1, 0, frame, 3, false)}};
        CHECK_OK(tas_timeline_record(timeline, &input));
    }
    tas_movie *movie = tas_timeline_movie(timeline);
    CHECK_OK(tas_movie_add_branch(movie, "risky"));
    CHECK_OK(tas_movie_set_marker(movie, 20, "the boss"));
    CHECK_OK(tas_movie_delete(movie, 50, 10));
    CHECK_OK(tas_timeline_seek(timeline, 100));
    CHECK_OK(tas_movie_undo(movie));
    CHECK_OK(tas_timeline_check(timeline, 30, NULL));
}

static bool count_difference(void *user, const tas_difference *difference) {
    (void)difference;
    ++*(size_t *)user;
    return true;
}

static void compare_with_savestate(tas_state *state, const char *path) {
    tas_snapshot *live = NULL;
    tas_snapshot *saved = NULL;
    size_t differences = 0;
    CHECK_OK(tas_snapshot_take(state, &live));
    CHECK_OK(tas_snapshot_open_file(path, NULL, &saved));
    CHECK_OK(tas_snapshot_diff(live, saved, count_difference, &differences));
    CHECK(differences > 0);
    tas_snapshot_destroy(live);
    tas_snapshot_destroy(saved);
}

static void make_a_movie(worker *self) {
    brawl game;
    CHECK_OK(brawl_start(&game, &(brawl_options){0}));
    tas_timeline *timeline = NULL;
    tas_timeline_desc desc = {
        .state = game.state,
        .step = brawl_step,
        .user = &game,
        .input_size = sizeof(brawl_input),
        .input_fields = brawl_input_fields,
        .input_field_count = TAS_COUNT(brawl_input_fields),
        .budget = BUDGET,
        .keyframe_interval = 100,
    };
    CHECK_OK(tas_timeline_create(&desc, &timeline));
    CHECK_OK(tas_timeline_autosave(timeline, self->path));
    record_and_edit(timeline);
    CHECK_OK(tas_timeline_autosave(timeline, NULL));
    CHECK_OK(tas_timeline_save_file(timeline, self->path));
    CHECK_OK(tas_timeline_load_file(timeline, self->path));
    CHECK_OK(tas_timeline_verify(timeline, NULL, NULL));
    CHECK_OK(tas_state_save_file(game.state, self->path));
    CHECK_OK(tas_timeline_seek(timeline, FRAMES));
    CHECK_OK(tas_state_hash(game.state, &self->hash));
    tas_timeline_destroy(timeline);
    compare_with_savestate(game.state, self->path);
    CHECK_OK(tas_state_load_file(game.state, self->path));
    brawl_stop(&game);
    CHECK(remove(self->path) == 0);
}

static void play_a_match(void) {
    simulator sim = {.seed = 1, .player_count = 2, .hold = 3, .latency = 40, .loss = 5};
    sim_add_players(&sim, 8, 0);
    sim_run_to(&sim, 130);
    sim_add(&sim, 2, sim_desc(&sim, 2, 0), NULL);
    sim_run_to(&sim, 180);
    sim_finish(&sim);
    sim_check_against_offline(&sim);
    sim_release(&sim);
}

/* They start each part together, so that whatever is set up on first use is set up by all. */
static void *work(void *user) {
    keep_own_message(user);
    rewind_a_heap(TAS_TRACK_SCAN);
    rewind_a_heap(TAS_TRACK_PAGES);
    tidy_beside_the_game();
    pthread_barrier_wait(&barrier);
    make_a_movie(user);
    pthread_barrier_wait(&barrier);
    play_a_match();
    return NULL;
}

int main(void) {
    char folder[] = "/tmp/tasline-test-XXXXXX";
    CHECK(mkdtemp(folder) && pthread_barrier_init(&barrier, NULL, THREADS) == 0);
    worker workers[THREADS];
    for (int i = 0; i < THREADS; i++) {
        (void)snprintf(workers[i].path, sizeof workers[i].path, "%s/%d", folder, i);
        CHECK(pthread_create(&workers[i].thread, NULL, work, &workers[i]) == 0);
    }
    for (int i = 0; i < THREADS; i++) {
        CHECK(pthread_join(workers[i].thread, NULL) == 0 && workers[i].hash == workers[0].hash);
    }
    CHECK(rmdir(folder) == 0);
    return 0;
}
