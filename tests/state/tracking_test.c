#define _DEFAULT_SOURCE

#include "support/support.h"

#include <tasline/tasline.h>

#ifdef __linux__
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#endif

enum {
    CELLS = 9000,
    MOST_FRAMES = 400
};

typedef struct cell {
    uint8_t kind;
    uint32_t heat[3];
    uint16_t handle;
} cell;

static const tas_field cell_fields[] = {
    TAS_FIELD(cell, heat, TAS_U32),
    TAS_FIELD(cell, kind, TAS_U8),
    TAS_FIELD_FLAGS(cell, handle, TAS_U16, TAS_KEPT),
};

/* Its two blocks touch, and neither starts or ends on a page or a leaf. */
typedef struct world {
    tas_state *state;
    tas_history *history;
    tas_snapshot *snapshot;
    struct {
        cell cells[CELLS];
        uint8_t terrain[150001];
    } memory;
} world;

static world *make_world(tas_tracking tracking) {
    world *self = calloc(1, sizeof *self);
    REQUIRE(self, "no memory");
    REQUIRE_OK(tas_state_create(NULL, &self->state));
    REQUIRE_OK(tas_state_add(self->state, &(tas_block_desc){.name = "terrain",
                                                            .data = self->memory.terrain,
                                                            .size = sizeof self->memory.terrain,
                                                            .tracking = tracking}));
    REQUIRE_OK(tas_state_add(self->state, &(tas_block_desc){.name = "cells",
                                                            .data = self->memory.cells,
                                                            .size = sizeof self->memory.cells,
                                                            .fields = cell_fields,
                                                            .field_count = TAS_COUNT(cell_fields),
                                                            .struct_size = sizeof(cell),
                                                            .tracking = tracking}));
    return self;
}

static void free_world(world *self) {
    tas_snapshot_destroy(self->snapshot);
    tas_history_destroy(self->history);
    tas_state_destroy(self->state);
    free(self);
}

static void attach(world *self, size_t budget) {
    tas_history_desc desc = {.state = self->state, .budget = budget};
    REQUIRE_OK(tas_history_create(&desc, &self->history));
}

static uint64_t hash_of(tas_state *state) {
    uint64_t hash = 0;
    REQUIRE_OK(tas_state_hash(state, &hash));
    return hash;
}

static bool hash_is_right(tas_state *state) {
    tas_snapshot *afresh = NULL;
    uint64_t hash = 0;
    bool right = tas_state_hash(state, &hash) == TAS_OK &&
                 tas_snapshot_take(state, &afresh) == TAS_OK && hash == tas_snapshot_hash(afresh);
    tas_snapshot_destroy(afresh);
    return right;
}

static tas_tracking tracking_of(const tas_state *state, const char *block) {
    tas_tracking tracking = UINT32_MAX;
    (void)tas_state_tracking(state, block, &tracking);
    return tracking;
}

/* Few values are used, so that bytes often return to what the shadow has. */
static void scribble(world *self, uint64_t seed) {
    const size_t edges[] = {0, sizeof self->memory.cells - 9, sizeof self->memory - 9};
    for (size_t writes = random_below(&seed, 6); writes > 0; writes--) {
        size_t at = random_below(&seed, 8) ? random_below(&seed, sizeof self->memory)
                                           : edges[random_below(&seed, TAS_COUNT(edges))];
        size_t size = 1 + random_below(&seed, random_below(&seed, 9) ? 20 : 9000);
        size = size < sizeof self->memory - at ? size : sizeof self->memory - at;
        uint8_t *bytes = (uint8_t *)&self->memory + at;
        memset(bytes, (int)random_below(&seed, 2), size);
        tas_state_hint(self->state, bytes, size);
    }
}

static void reload(world *self) {
    static uint8_t file[1 << 19];
    size_t size = 0;
    REQUIRE_OK(tas_snapshot_save(self->snapshot, file, sizeof file, &size));
    REQUIRE_OK(tas_state_load(self->state, file, size));
}

/* Gives a hash, if the move was one that takes it. */
static uint64_t make_move(world *self, uint64_t seed, tas_frame *frame) {
    size_t move = random_below(&seed, 100);
    scribble(self, seed);
    if (move < 70) {
        REQUIRE_OK(tas_history_capture(self->history, ++*frame));
    } else if (move < 80) {
        return hash_of(self->state);
    } else if (move < 93) {
        tas_frame target = (tas_frame)random_below(&seed, (size_t)*frame + 1);
        target = move < 91 && *frame > 3 ? *frame - target % 3 : target;
        REQUIRE_OK(tas_history_restore(self->history, target, frame));
    } else if (move < 95) {
        REQUIRE_OK(tas_history_compact(self->history));
    } else if (move < 97 || !self->snapshot) {
        tas_snapshot_destroy(self->snapshot);
        REQUIRE_OK(tas_snapshot_take(self->state, &self->snapshot));
    } else if (move < 99) {
        REQUIRE_OK(tas_state_restore(self->state, self->snapshot));
    } else {
        reload(self);
    }
    return 0;
}

Test(tracking, every_kind_rewinds_and_hashes_as_the_scan_does) {
    for (tas_tracking kind = TAS_TRACK_HINTS; kind <= TAS_TRACK_PAGES; kind++) {
        world *worlds[] = {make_world(TAS_TRACK_SCAN), make_world(kind)};
        tas_frame frames[] = {0, 0};
        for (size_t i = 0; i < 2; i++) {
            attach(worlds[i], 0);
            REQUIRE_OK(tas_history_capture(worlds[i]->history, 0));
        }
        uint64_t seed = kind;
        for (int turn = 0; turn < 2500; turn++) {
            uint64_t move = random_bits(&seed);
            REQUIRE(make_move(worlds[0], move, &frames[0]) ==
                        make_move(worlds[1], move, &frames[1]),
                    "hashes differ at turn %d", turn);
            REQUIRE(memcmp(&worlds[0]->memory, &worlds[1]->memory, sizeof worlds[0]->memory) == 0,
                    "kind %u differs at turn %d", kind, turn);
        }
        cr_assert(hash_is_right(worlds[1]->state));
        free_world(worlds[0]);
        free_world(worlds[1]);
    }
}

/* It writes whole values to hashed fields and opaque bytes, as a game would. */
static tas_status step_world(void *user, const void *input, tas_step *step) {
    world *self = user;
    uint64_t seed = self->memory.cells[0].heat[0] += 1U + *(const uint8_t *)input;
    tas_state_hint(self->state, self->memory.cells, sizeof(cell));
    cell *changed = &self->memory.cells[random_below(&seed, CELLS)];
    uint8_t *tile = &self->memory.terrain[random_below(&seed, sizeof self->memory.terrain)];
    changed->heat[1] += ++*tile;
    tas_state_hint(self->state, changed, sizeof *changed);
    tas_state_hint(self->state, tile, 1);
    (void)step;
    return TAS_OK;
}

static tas_timeline *make_timeline(world *self, size_t budget) {
    tas_timeline *timeline = NULL;
    tas_timeline_desc desc = {
        .state = self->state, .step = step_world, .user = self, .input_size = 1, .budget = budget};
    REQUIRE_OK(tas_timeline_create(&desc, &timeline));
    return timeline;
}

static void edit(tas_timeline *timeline, uint64_t seed) {
    uint8_t input = (uint8_t)random_bits(&seed);
    tas_frame frame = (tas_frame)random_below(&seed, (size_t)tas_timeline_length(timeline) + 1);
    size_t move = random_below(&seed, 40);
    if (move == 0) {
        REQUIRE_OK(tas_timeline_set_input(timeline, frame, &input));
    }
    if (move < 3) {
        REQUIRE_OK(tas_timeline_seek(timeline, frame));
    } else if (move == 3) {
        REQUIRE_OK(tas_timeline_check(timeline, 5, NULL));
    } else {
        REQUIRE_OK(tas_timeline_record(timeline, &input));
    }
}

Test(tracking, every_kind_seeks_as_the_scan_does_in_any_budget) {
    const size_t budgets[] = {0, 700000, 1000};
    for (uint64_t run = 0; run < 9; run++) {
        world *scanned = make_world(TAS_TRACK_SCAN);
        world *tracked = make_world((tas_tracking)(1 + run % 3));
        tas_timeline *expected = make_timeline(scanned, 0);
        tas_timeline *timeline = make_timeline(tracked, budgets[run / 3]);
        uint64_t seed = run;
        for (int turn = 0; turn < MOST_FRAMES; turn++) {
            uint64_t move = random_bits(&seed);
            edit(expected, move);
            edit(timeline, move);
            REQUIRE(memcmp(&scanned->memory, &tracked->memory, sizeof tracked->memory) == 0,
                    "run %d differs at turn %d", (int)run, turn);
        }
        cr_assert_eq(hash_of(scanned->state), hash_of(tracked->state));
        tas_timeline_destroy(expected);
        tas_timeline_destroy(timeline);
        free_world(scanned);
        free_world(tracked);
    }
}

Test(tracking, hints_skip_what_was_not_hinted) {
    world *self = make_world(TAS_TRACK_HINTS);
    uint64_t before = hash_of(self->state);
    self->memory.terrain[70000] = 1;
    tas_state_hint(self->state, &self->memory.terrain[70000], 0);
    tas_state_hint(self->state, &before, sizeof before);
    tas_state_hint(NULL, self->memory.terrain, 1);
    cr_assert_eq(hash_of(self->state), before);
    tas_state_hint(self->state, self->memory.cells, SIZE_MAX);
    cr_assert_neq(hash_of(self->state), before);
    free_world(self);
}

Test(tracking, checking_names_a_write_without_a_hint_and_loses_nothing) {
    world *self = make_world(TAS_TRACK_CHECKED_HINTS);
    attach(self, 0);
    REQUIRE_OK(tas_history_capture(self->history, 0));
    self->memory.cells[700].heat[2] = 0x01010101;
    self->memory.terrain[9] = 1;
    REQUIRE_ERROR(tas_history_capture(self->history, 1), TAS_ERROR_ARGUMENT,
                  "block \"cells\", [700].heat[2] was written at byte 14012 without a hint");
    REQUIRE_OK(tas_history_capture(self->history, 1));

    self->memory.terrain[70000] = 1;
    REQUIRE_ERROR(tas_history_restore(self->history, 0, NULL), TAS_ERROR_ARGUMENT,
                  "block \"terrain\" was written at byte 70000");
    cr_assert_eq(self->memory.terrain[9], 1);
    REQUIRE_OK(tas_history_restore(self->history, 0, NULL));
    cr_assert_eq(self->memory.terrain[9] + self->memory.terrain[70000], 0);
    REQUIRE_OK(tas_history_restore(self->history, 1, NULL));
    cr_assert_eq(self->memory.terrain[9], 1);
    free_world(self);
}

static tas_status transfer_nothing(void *user, tas_io *io) {
    (void)user, (void)io;
    return TAS_OK;
}

Test(tracking, wrong_options_are_refused_and_a_block_under_a_page_is_scanned) {
    world *self = make_world(TAS_TRACK_HINTS);
    int small = 0;
    tas_block_desc desc = {.name = "small", .data = &small, .size = sizeof small, .tracking = 4};
    REQUIRE_ERROR(tas_state_add(self->state, &desc), TAS_ERROR_ARGUMENT, "no known kind");
    tas_block_desc callback = {.name = "io", .io = transfer_nothing, .tracking = TAS_TRACK_PAGES};
    REQUIRE_ERROR(tas_state_add(self->state, &callback), TAS_ERROR_ARGUMENT, "no memory to track");
    REQUIRE_ERROR(tas_state_tracking(self->state, "small", &desc.tracking), TAS_ERROR_MISSING,
                  "\"small\"");
    desc.tracking = TAS_TRACK_PAGES;
    REQUIRE_OK(tas_state_add(self->state, &desc));
    cr_assert_eq(tracking_of(self->state, "small"), TAS_TRACK_SCAN);
    cr_assert_eq(tracking_of(self->state, "cells"), TAS_TRACK_HINTS);
    free_world(self);
}

#ifdef __linux__

enum {
    MAPPED_SIZE = 8 << 20
};

static uint8_t *map_at(void *address) {
    return mmap(address, MAPPED_SIZE, PROT_READ | PROT_WRITE,
                MAP_PRIVATE | MAP_ANONYMOUS | (address ? MAP_FIXED : 0), -1, 0);
}

static tas_state *track(uint8_t *bytes) {
    tas_state *state = NULL;
    tas_block_desc desc = {
        .name = "map", .data = bytes, .size = MAPPED_SIZE, .tracking = TAS_TRACK_PAGES};
    REQUIRE_OK(tas_state_create(NULL, &state));
    REQUIRE_OK(tas_state_add(state, &desc));
    (void)hash_of(state);
    (void)hash_of(state);
    return state;
}

static tas_state *track_or_skip(uint8_t *bytes) {
    tas_state *state = track(bytes);
    if (tracking_of(state, "map") != TAS_TRACK_PAGES) {
        tas_state_destroy(state);
        cr_skip_test("this kernel does not track writes");
    }
    return state;
}

Test(tracking, the_kernel_reports_many_scattered_pages_and_its_own_writes) {
    uint8_t *bytes = map_at(NULL);
    tas_state *state = track_or_skip(bytes);
    for (size_t at = 5; at < MAPPED_SIZE; at += 8192) {
        bytes[at] = 1;
    }
    cr_assert(hash_is_right(state));
    int ends[2];
    cr_assert(pipe(ends) == 0 && write(ends[1], "news", 4) == 4);
    cr_assert_eq(read(ends[0], bytes + 70000, 4), 4);
    cr_assert(hash_is_right(state));
    cr_assert_eq(tracking_of(state, "map"), TAS_TRACK_PAGES);
    tas_state_destroy(state);
}

Test(tracking, a_refusal_at_set_up_falls_back_to_the_scan) {
    uint8_t *bytes = map_at(NULL);
    tas_state *first = track_or_skip(bytes);
    tas_state *second = track(bytes);
    struct rlimit files;
    cr_assert_eq(getrlimit(RLIMIT_NOFILE, &files), 0);
    cr_assert_eq(setrlimit(RLIMIT_NOFILE, &(struct rlimit){0, files.rlim_max}), 0);
    tas_state *without_files = track(map_at(NULL));
    cr_assert_eq(setrlimit(RLIMIT_NOFILE, &files), 0);
    cr_assert_eq(tracking_of(second, "map"), TAS_TRACK_SCAN);
    cr_assert_eq(tracking_of(without_files, "map"), TAS_TRACK_SCAN);
    bytes[70000] = 1;
    cr_assert(hash_is_right(second) && hash_is_right(first));
    tas_state_destroy(without_files);
    tas_state_destroy(second);
    tas_state_destroy(first);
    first = track(bytes);
    cr_assert_eq(tracking_of(first, "map"), TAS_TRACK_PAGES);
    tas_state_destroy(first);
}

Test(tracking, a_later_refusal_falls_back_to_the_scan) {
    uint8_t *bytes = map_at(NULL);
    bytes[9000] = 1;
    tas_state *state = track_or_skip(bytes);
    cr_assert_eq(map_at(bytes), bytes);
    cr_assert(hash_is_right(state));
    cr_assert_eq(tracking_of(state, "map"), TAS_TRACK_SCAN);
    tas_state_destroy(state);
}

Test(tracking, a_forked_child_scans_and_leaves_its_parent_s_records) {
    uint8_t *bytes = map_at(NULL);
    tas_state *state = track_or_skip(bytes);
    bytes[70000] = 1;
    pid_t child = fork();
    if (child == 0) {
        bytes[900000] = 1;
        bool right = tracking_of(state, "map") == TAS_TRACK_SCAN && hash_is_right(state);
        tas_state_destroy(state);
        _exit(right ? 0 : 1);
    }
    int status = -1;
    cr_assert(waitpid(child, &status, 0) == child && status == 0);
    cr_assert(hash_is_right(state));
    cr_assert_eq(tracking_of(state, "map"), TAS_TRACK_PAGES);
    tas_state_destroy(state);
}

#endif
