#include "state/heap.h"
#include "support/support.h"

#include <tasline/tasline.h>

enum {
    SLOTS = 96,
    FRAMES = 300
};

typedef struct slot {
    uint8_t *bytes;
    size_t size;
    uint8_t fill;
} slot;

/* A game that only allocates. Its slots, which point into the heap, lie in the heap. */
typedef struct game {
    tas_heap *heap;
    slot *slots;
    size_t refusals;
    tas_state *state;
} game;

static void open_heap(game *self, size_t capacity) {
    *self = (game){0};
    REQUIRE_OK(tas_heap_create(&(tas_heap_desc){.capacity = capacity}, &self->heap));
    self->slots = tas_heap_malloc(self->heap, SLOTS * sizeof(slot));
    REQUIRE(self->slots, "%s", tas_last_error());
    memset(self->slots, 0, SLOTS * sizeof(slot));
}

static void close_game(game *self) {
    tas_state_destroy(self->state);
    tas_heap_destroy(self->heap);
}

static void require_filled(const uint8_t *bytes, size_t size, uint8_t fill) {
    REQUIRE(size == 0 || (bytes[0] == fill && memcmp(bytes, bytes + 1, size - 1) == 0),
            "an allocation was overwritten");
}

/* Only half of each allocation is filled, so the rest shows whatever the heap left there. */
static void churn(game *self, uint64_t *seed) {
    slot *chosen = &self->slots[random_below(seed, SLOTS)];
    size_t size = 1 + random_below(seed, (size_t)1 << random_below(seed, 16));
    size_t alignment = 16;
    size_t move = random_below(seed, 4);
    require_filled(chosen->bytes, chosen->size / 2, chosen->fill);
    if (move > 0) {
        tas_heap_free(self->heap, chosen->bytes);
        *chosen = (slot){0};
    }
    if (move == 1) {
        return;
    }
    alignment = move == 2 ? (size_t)1 << random_below(seed, 13) : alignment;
    uint8_t *bytes = move == 2 ? tas_heap_aligned_alloc(self->heap, alignment, size)
                               : tas_heap_realloc(self->heap, chosen->bytes, size);
    if (!bytes) {
        REQUIRE(size > chosen->size, "shrinking failed");
        self->refusals++;
        return;
    }
    REQUIRE((uintptr_t)bytes % alignment == 0 && (uintptr_t)bytes % 16 == 0, "misaligned");
    REQUIRE(bytes + size <= self->heap->bytes + tas_heap_size(self->heap), "outside the heap");
    require_filled(bytes, (size < chosen->size ? size : chosen->size) / 2, chosen->fill);
    *chosen = (slot){bytes, size, (uint8_t)random_bits(seed)};
    memset(bytes, chosen->fill, size / 2);
}

static void free_all(game *self) {
    for (slot *each = self->slots; each < self->slots + SLOTS; each++) {
        require_filled(each->bytes, each->size / 2, each->fill);
        REQUIRE(!tas_heap_realloc(self->heap, each->bytes, 0), "a size of zero gave memory");
        *each = (slot){0};
    }
}

static void require_apart(const slot *slots) {
    for (const slot *a = slots; a < slots + SLOTS; a++) {
        for (const slot *b = slots; a->bytes && b < a; b++) {
            REQUIRE(!b->bytes || a->bytes + a->size <= b->bytes || b->bytes + b->size <= a->bytes,
                    "two allocations overlap");
        }
    }
}

Test(heap, allocations_stay_apart_and_freeing_all_gives_everything_back) {
    const size_t capacities[] = {9001, 100000, 0};
    for (uint64_t run = 0; run < TAS_COUNT(capacities); run++) {
        game self;
        open_heap(&self, capacities[run]);
        size_t empty = tas_heap_size(self.heap);
        uint64_t seed = run;
        for (int turn = 0; turn < 200000; turn++) {
            churn(&self, &seed);
            REQUIRE(tas_heap_size(self.heap) <= (capacities[run] ? capacities[run] : 1 << 20),
                    "it has grown to %zu", tas_heap_size(self.heap));
            if (turn % 50 == 0) {
                require_apart(self.slots);
            }
        }
        cr_assert_eq(self.refusals > 0, capacities[run] > 0);
        free_all(&self);
        cr_assert_eq(tas_heap_size(self.heap), empty);
        close_game(&self);
    }
}

Test(heap, neighbours_merge_and_a_buffer_grows_where_it_is) {
    game self;
    open_heap(&self, 0);
    void *parts[4];
    for (size_t i = 0; i < TAS_COUNT(parts); i++) {
        parts[i] = tas_heap_malloc(self.heap, 1000);
    }
    tas_heap_free(self.heap, parts[0]);
    tas_heap_free(self.heap, parts[2]);
    tas_heap_free(self.heap, parts[1]);
    cr_assert_eq(tas_heap_malloc(self.heap, 3000), parts[0]);
    cr_assert_eq(tas_heap_realloc(self.heap, parts[0], 10), parts[0]);
    cr_assert_eq(tas_heap_realloc(self.heap, parts[0], 2500), parts[0]);
    cr_assert_eq(tas_heap_realloc(self.heap, parts[3], 1 << 20), parts[3]);
    close_game(&self);
}

Test(heap, it_owns_its_own_range_and_nothing_else) {
    game self;
    game other;
    open_heap(&self, 1 << 16);
    open_heap(&other, 1 << 16);
    const uint8_t *memory = tas_heap_malloc(self.heap, 100);
    cr_assert(tas_heap_owns(self.heap, memory) && tas_heap_owns(self.heap, memory + 99));
    cr_assert(tas_heap_owns(self.heap, self.heap->bytes + (1 << 16) - 1));
    cr_assert_not(tas_heap_owns(self.heap, self.heap->bytes + (1 << 16)));
    cr_assert_not(tas_heap_owns(self.heap, self.heap) || tas_heap_owns(self.heap, NULL));
    cr_assert_not(tas_heap_owns(other.heap, memory) || tas_heap_owns(NULL, memory));
    tas_heap_destroy(self.heap);
    tas_heap_destroy(other.heap);
}

Test(heap, impossible_requests_give_null_and_change_nothing) {
    game self;
    open_heap(&self, 1 << 16);
    size_t size = tas_heap_size(self.heap);
    const size_t huge[] = {1 << 16, SIZE_MAX / 2 + 1, SIZE_MAX - 20, SIZE_MAX};
    for (size_t i = 0; i < TAS_COUNT(huge); i++) {
        cr_assert_null(tas_heap_malloc(self.heap, huge[i]));
        cr_assert_null(tas_heap_realloc(self.heap, self.slots, huge[i]));
        cr_assert(strstr(tas_last_error(), "no room"));
        cr_assert_null(tas_heap_aligned_alloc(self.heap, 64, huge[i]));
        cr_assert_null(tas_heap_aligned_alloc(self.heap, huge[i], 1));
    }
    cr_assert_null(tas_heap_aligned_alloc(self.heap, 0, 1));
    cr_assert_null(tas_heap_malloc(NULL, 1));
    cr_assert_eq(tas_heap_size(self.heap), size);
    tas_heap *none = NULL;
    REQUIRE_ERROR(tas_heap_create(&(tas_heap_desc){.capacity = 100}, &none), TAS_ERROR_LIMIT,
                  "not 100");
    REQUIRE_ERROR(tas_heap_create(&(tas_heap_desc){.capacity = SIZE_MAX}, &none), TAS_ERROR_LIMIT,
                  "capacity");
    close_game(&self);
}

static uint64_t hash_bytes(uint64_t hash, const uint8_t *bytes, size_t size) {
    for (size_t at = 0; at < size; at += 8) {
        uint64_t word = 0;
        memcpy(&word, bytes + at, size - at < 8 ? size - at : 8);
        hash = (hash ^ word ^ hash >> 29) * 0x9E3779B97F4A7C15U;
    }
    return hash;
}

/* Every byte, addresses included. */
static uint64_t exact_hash(const game *self) {
    return hash_bytes(1, self->heap->bytes, tas_heap_size(self->heap));
}

static tas_status hash_slots(void *user, uint64_t *out) {
    const game *self = user;
    *out = 1;
    for (const slot *each = self->slots; each < self->slots + SLOTS; each++) {
        *out = (*out ^ *out >> 31) * 0x9E3779B97F4A7C15U + each->size * 256 + each->fill;
    }
    return TAS_OK;
}

static tas_block_desc describe(game *self, tas_tracking tracking) {
    return (tas_block_desc){
        .name = "vm", .heap = self->heap, .tracking = tracking, .hash = hash_slots, .user = self};
}

static void open_game(game *self, tas_tracking tracking) {
    open_heap(self, 4 << 20);
    tas_block_desc desc = describe(self, tracking);
    REQUIRE_OK(tas_state_create(NULL, &self->state));
    REQUIRE_OK(tas_state_add(self->state, &desc));
}

static tas_status step_game(void *user, const void *input, tas_step *step) {
    uint64_t seed = *(const uint8_t *)input;
    uint64_t hash = 0;
    (void)step, (void)hash_slots(user, &hash);
    if (seed < 5) {
        free_all(user);
    }
    seed += hash;
    for (int i = 0; i < 6; i++) {
        churn(user, &seed);
    }
    return TAS_OK;
}

static void rewind_at_random(game *self, tas_history *history, uint64_t seed) {
    uint64_t hashes[FRAMES + 1] = {exact_hash(self)};
    REQUIRE_OK(tas_history_capture(history, 0));
    for (tas_frame frame = 0, last = 0, turn = 0; turn < 2000; turn++) {
        size_t move = random_below(&seed, 30);
        uint8_t input = (uint8_t)random_bits(&seed);
        uint64_t hash = 0;
        step_game(self, &input, NULL);
        if (move == 0) {
            REQUIRE_OK(tas_state_hash(self->state, &hash));
        } else if (move < 4 || frame == FRAMES) {
            tas_frame back = (tas_frame)random_below(&seed, (size_t)last + 1);
            REQUIRE_OK(tas_history_restore(history, last - (move == 1 ? back : back % 4), &frame));
            REQUIRE(exact_hash(self) == hashes[frame], "frame %d differs", (int)frame);
        } else {
            last = ++frame;
            hashes[frame] = exact_hash(self);
            REQUIRE_OK(tas_history_capture(history, frame));
        }
        if (turn % 200 == 199) {
            REQUIRE_OK(tas_history_compact(history));
        }
    }
}

Test(heap, a_history_restores_every_byte_as_it_grows_and_shrinks) {
    for (uint64_t run = 0; run < 4; run++) {
        game self;
        tas_history *history = NULL;
        open_game(&self, run % 2 ? TAS_TRACK_PAGES : TAS_TRACK_SCAN);
        REQUIRE_OK(tas_history_create(&(tas_history_desc){.state = self.state}, &history));
        rewind_at_random(&self, history, run / 2);
        tas_history_destroy(history);
        close_game(&self);
    }
}

static tas_timeline *make_timeline(game *self, size_t budget) {
    tas_timeline *timeline = NULL;
    tas_timeline_desc desc = {.state = self->state,
                              .step = step_game,
                              .user = self,
                              .input_size = 1,
                              .budget = budget,
                              .keyframe_interval = 50};
    REQUIRE_OK(tas_timeline_create(&desc, &timeline));
    return timeline;
}

static void record(tas_timeline *timeline, const game *self, uint64_t seed, uint64_t *hashes) {
    hashes[0] = exact_hash(self);
    for (size_t frame = 1; frame <= FRAMES; frame++) {
        uint8_t input = (uint8_t)random_bits(&seed);
        REQUIRE_OK(tas_timeline_record(timeline, &input));
        hashes[frame] = exact_hash(self);
    }
}

Test(heap, simulating_again_over_a_rewound_future_gives_the_same_bytes) {
    const size_t budgets[] = {0, 1500000, 1000};
    for (uint64_t run = 0; run < 6; run++) {
        game self;
        open_game(&self, run % 2 ? TAS_TRACK_PAGES : TAS_TRACK_SCAN);
        tas_timeline *timeline = make_timeline(&self, budgets[run / 2]);
        uint64_t hashes[FRAMES + 1];
        uint64_t seed = run;
        record(timeline, &self, run, hashes);
        for (int turn = 0; turn < 20; turn++) {
            tas_frame frame = (tas_frame)random_below(&seed, FRAMES);
            REQUIRE_OK(tas_timeline_seek(timeline, frame));
            REQUIRE_OK(tas_timeline_play(timeline));
            REQUIRE_OK(tas_timeline_check(timeline, 10, NULL));
            REQUIRE(exact_hash(&self) == hashes[frame + 1], "run %d differs", (int)run);
        }
        tas_timeline_destroy(timeline);
        close_game(&self);
    }
}

Test(heap, a_movie_keeps_only_its_origin_s_hash_and_replays_at_other_addresses) {
    static uint8_t file[1 << 14];
    size_t size = 0;
    uint64_t hashes[FRAMES + 1];
    game games[3];
    tas_timeline *timelines[3];
    for (size_t i = 0; i < 3; i++) {
        open_game(&games[i], TAS_TRACK_SCAN);
        games[i].slots[0].fill = i == 2;
        timelines[i] = make_timeline(&games[i], 0);
    }
    record(timelines[0], &games[0], 1, hashes);
    REQUIRE_OK(tas_timeline_save(timelines[0], file, sizeof file, &size));
    record(timelines[1], &games[1], 2, hashes);
    REQUIRE_OK(tas_timeline_load(timelines[1], file, size));
    cr_assert_eq(tas_timeline_caveats(timelines[1], NULL), 0);
    REQUIRE_OK(tas_timeline_verify(timelines[1], NULL, NULL));
    REQUIRE_OK(tas_timeline_seek(timelines[1], FRAMES));
    REQUIRE_OK(tas_state_hash(games[0].state, &hashes[0]));
    REQUIRE_OK(tas_state_hash(games[1].state, &hashes[1]));
    cr_assert_eq(hashes[0], hashes[1]);
    REQUIRE_ERROR(tas_timeline_load(timelines[2], file, size), TAS_ERROR_MISMATCH, "only its hash");
    for (size_t i = 0; i < 3; i++) {
        tas_timeline_destroy(timelines[i]);
        close_game(&games[i]);
    }
}

Test(heap, savestates_and_other_states_snapshots_are_refused_by_name) {
    game self;
    tas_snapshot *snapshot = NULL;
    tas_state *heapless = NULL;
    uint8_t file[1024];
    size_t size = 0;
    open_game(&self, TAS_TRACK_SCAN);
    REQUIRE_ERROR(tas_state_save(self.state, NULL, 0, &size), TAS_ERROR_MISMATCH, "block \"vm\"");
    REQUIRE_OK(tas_state_create(NULL, &heapless));
    REQUIRE_OK(tas_state_save(heapless, file, sizeof file, &size));
    REQUIRE_ERROR(tas_state_load(self.state, file, size), TAS_ERROR_MISMATCH, "block \"vm\"");

    REQUIRE_OK(tas_snapshot_take(self.state, &snapshot));
    REQUIRE_OK(tas_state_add(heapless, &(tas_block_desc){.name = "vm", .data = file, .size = 1}));
    REQUIRE_ERROR(tas_state_restore(heapless, snapshot), TAS_ERROR_MISMATCH, "saved as a heap");
    /* Its successors are likely to get the very same addresses. */
    for (int i = 0; i < 10; i++) {
        close_game(&self);
        open_game(&self, TAS_TRACK_SCAN);
        REQUIRE_ERROR(tas_state_restore(self.state, snapshot), TAS_ERROR_MISMATCH, "block \"vm\"");
    }
    tas_snapshot_destroy(snapshot);
    tas_state_destroy(heapless);
    close_game(&self);
}

static bool count_value(void *user, const tas_value *value) {
    REQUIRE(strstr(value->text, "heap of ") && !*value->path, "it shows as %s", value->text);
    return ++*(int *)user;
}

static bool count_difference(void *user, const tas_difference *difference) {
    REQUIRE(difference->hashed && strstr(difference->after, "hash "), "not told by its hash");
    return ++*(int *)user;
}

Test(heap, a_snapshot_shows_it_as_one_value_and_compares_its_hash) {
    game self;
    tas_snapshot *snapshots[3];
    int counts[3] = {0};
    open_game(&self, TAS_TRACK_SCAN);
    uint64_t first = exact_hash(&self);
    REQUIRE_OK(tas_snapshot_take(self.state, &snapshots[0]));
    cr_assert_not_null(tas_heap_malloc(self.heap, 5000));
    REQUIRE_OK(tas_snapshot_take(self.state, &snapshots[1]));
    self.slots[0].fill = 1;
    REQUIRE_OK(tas_snapshot_take(self.state, &snapshots[2]));
    tas_snapshot_visit(snapshots[0], count_value, &counts[0]);
    REQUIRE_OK(tas_snapshot_diff(snapshots[0], snapshots[1], count_difference, &counts[1]));
    REQUIRE_OK(tas_snapshot_diff(snapshots[0], snapshots[2], count_difference, &counts[2]));
    cr_assert(counts[0] == 1 && counts[1] == 0 && counts[2] == 1);
    REQUIRE_OK(tas_state_restore(self.state, snapshots[0]));
    cr_assert_eq(exact_hash(&self), first);
    for (size_t i = 0; i < 3; i++) {
        tas_snapshot_destroy(snapshots[i]);
    }
    close_game(&self);
}

Test(heap, a_wrong_block_is_refused_by_name) {
    game self;
    open_game(&self, TAS_TRACK_SCAN);
    tas_block_desc desc = describe(&self, TAS_TRACK_HINTS);
    desc.name = "again";
    REQUIRE_ERROR(tas_state_add(self.state, &desc), TAS_ERROR_ARGUMENT, "takes no hints");
    desc.tracking = TAS_TRACK_SCAN;
    REQUIRE_ERROR(tas_state_add(self.state, &desc), TAS_ERROR_ARGUMENT, "overlaps");
    desc.data = self.slots;
    desc.size = 1;
    REQUIRE_ERROR(tas_state_add(self.state, &desc), TAS_ERROR_ARGUMENT, "of one kind");
    desc.heap = NULL;
    REQUIRE_ERROR(tas_state_add(self.state, &desc), TAS_ERROR_ARGUMENT, "overlaps");
    close_game(&self);
}
