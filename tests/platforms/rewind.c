/* Histories, timelines and heaps against plain copies, with budgets that force eviction. */
#include "check.h"

enum {
    FRAMES = 500,
    BEAD_COUNT = 300,
    TERRAIN_WORDS = 160 * 1024 /* so many leaves that their digests are hashed in rounds */
};

/* Its size and padding differ between targets. */
typedef struct bead {
    uint8_t color;
    uint64_t mix;
    int16_t turns;
    double angle;
    float speed;
} bead;

typedef struct push {
    bool hard;
    int16_t force;
    uint32_t salt;
} push;

static const tas_field bead_fields[] = {
    TAS_FIELD(bead, color, TAS_U8),  TAS_FIELD(bead, mix, TAS_U64),
    TAS_FIELD(bead, turns, TAS_I16), TAS_FIELD(bead, angle, TAS_F64),
    TAS_FIELD(bead, speed, TAS_F32),
};

static const tas_field push_fields[] = {
    TAS_FIELD(push, hard, TAS_BOOL),
    TAS_FIELD(push, force, TAS_I16),
    TAS_FIELD(push, salt, TAS_U32),
};

static bead live[BEAD_COUNT];
static tas_random dice;

static int32_t roll(int64_t sides) {
    return tas_random_range(&dice, 0, (int32_t)sides - 1);
}

static push random_push(void) {
    push made = {.hard = roll(8) == 0};
    made.force = (int16_t)(roll(2000) - 1000);
    made.salt = tas_random_bits(&dice);
    return made;
}

static void shove(bead *beads, push given) {
    tas_random random;
    tas_random_seed(&random, beads[0].mix += given.salt, 0);
    for (int i = 0; i < (given.hard ? BEAD_COUNT : 30); i++) {
        bead *moved = &beads[tas_random_range(&random, 0, BEAD_COUNT - 1)];
        moved->color++;
        moved->mix = fold(moved->mix, tas_random_bits(&random));
        moved->turns = given.force;
        moved->speed = moved->speed * 0.7F + (float)given.force;
        moved->angle += (double)moved->speed / 3;
    }
}

static tas_status step_beads(void *user, const void *input, tas_step *step) {
    (void)step;
    shove(user, *(const push *)input);
    return TAS_OK;
}

static tas_state *open_state(const tas_block_desc *block) {
    tas_state *state = NULL;
    tas_random_seed(&dice, 1, 0);
    REQUIRE_OK(tas_state_create(&(tas_state_desc){.game = "beads"}, &state));
    REQUIRE_OK(tas_state_add(state, block));
    return state;
}

static tas_state *open_beads(void) {
    memset(live, 0, sizeof live);
    return open_state(&(tas_block_desc){"beads", live, sizeof live, bead_fields,
                                        TAS_COUNT(bead_fields), .struct_size = sizeof(bead)});
}

/* What a history of this state needs before it holds anything, and a little more. */
static size_t tight_budget(tas_state *state) {
    tas_history *history = NULL;
    size_t budget = 0;
    tas_status status = TAS_ERROR_BUDGET;
    while (status == TAS_ERROR_BUDGET) {
        budget += 16 << 10;
        status = tas_history_create(&(tas_history_desc){state, .budget = budget}, &history);
    }
    REQUIRE_OK(status);
    tas_history_destroy(history);
    return budget + (192 << 10);
}

static void a_history_gives_back_what_it_captured(void) {
    static bead copies[FRAMES][BEAD_COUNT];
    tas_state *state = open_beads();
    size_t budget = tight_budget(state);
    tas_history *history = NULL;
    REQUIRE_OK(tas_history_create(&(tas_history_desc){state, .budget = budget}, &history));
    uint64_t digest = 0;
    for (tas_frame frame = 0; frame < FRAMES; frame++) {
        uint64_t hash = 0;
        shove(live, random_push());
        memcpy(copies[frame], live, sizeof live);
        REQUIRE_OK(tas_history_capture_hashed(history, frame, &hash));
        REQUIRE(tas_history_memory(history) <= budget);
        digest = fold(digest, hash);
    }
    REQUIRE_HASH(digest, 0x2D99335BC44B439EU);
    REQUIRE_OK(tas_history_compact(history));
    tas_history_stats stats;
    tas_history_get_stats(history, &stats);
    REQUIRE(stats.sealed_frames > 10 && stats.frames < FRAMES);
    for (int i = 0; i < 200; i++) {
        tas_frame wanted = FRAMES - 1 - roll(i % 2 ? FRAMES : 60);
        tas_frame got = TAS_NO_FRAME;
        tas_status status = tas_history_restore(history, wanted, &got);
        if (status != TAS_ERROR_MISSING || i % 2 == 0) {
            REQUIRE(status == TAS_OK && got <= wanted);
            REQUIRE(memcmp(live, copies[got], sizeof live) == 0);
        }
    }
    tas_history_destroy(history);
    tas_state_destroy(state);
}

static void require_fresh_replay(const push *inputs, tas_frame frame) {
    static bead fresh[BEAD_COUNT];
    memset(fresh, 0, sizeof fresh);
    for (tas_frame i = 0; i < frame; i++) {
        shove(fresh, inputs[i]);
    }
    for (size_t i = 0; i < BEAD_COUNT; i++) {
        REQUIRE(live[i].color == fresh[i].color && live[i].mix == fresh[i].mix);
        REQUIRE(live[i].turns == fresh[i].turns && live[i].angle == fresh[i].angle);
    }
}

static void an_edited_timeline_equals_a_fresh_replay(void) {
    static push inputs[FRAMES];
    static uint8_t file[1 << 20];
    tas_state *state = open_beads();
    tas_timeline_desc desc = {.state = state,
                              .step = step_beads,
                              .user = live,
                              .input_size = sizeof(push),
                              .input_fields = push_fields,
                              .input_field_count = TAS_COUNT(push_fields),
                              .budget = tight_budget(state),
                              .keyframe_interval = 100};
    tas_timeline *timeline = NULL;
    REQUIRE_OK(tas_timeline_create(&desc, &timeline));
    for (size_t frame = 0; frame < FRAMES; frame++) {
        inputs[frame] = random_push();
        REQUIRE_OK(tas_timeline_record(timeline, &inputs[frame]));
    }
    for (int round = 0; round < 30; round++) {
        tas_frame edited = roll(FRAMES);
        if (round % 3 == 0) {
            inputs[edited] = random_push();
            REQUIRE_OK(tas_timeline_set_input(timeline, edited, &inputs[edited]));
        } else if (round % 10 == 1) {
            size_t size = 0;
            REQUIRE_OK(tas_timeline_save(timeline, file, sizeof file, &size));
            REQUIRE_OK(tas_timeline_load(timeline, file, size));
        }
        tas_frame sought = roll(FRAMES + 1);
        REQUIRE_OK(tas_timeline_seek(timeline, sought));
        require_fresh_replay(inputs, sought);
    }
    REQUIRE_OK(tas_timeline_verify(timeline, NULL, NULL));
    tas_timeline_destroy(timeline);
    tas_state_destroy(state);
}

static void a_large_block_hashes_to_its_pinned_digest(void) {
    static uint64_t terrain[TERRAIN_WORDS];
    typedef struct cell {
        uint64_t height;
    } cell;
    static const tas_field fields[] = {TAS_FIELD(cell, height, TAS_U64)};
    tas_state *state =
        open_state(&(tas_block_desc){"terrain", terrain, sizeof terrain, fields, TAS_COUNT(fields),
                                     .struct_size = sizeof(cell), .tracking = TAS_TRACK_PAGES});
    tas_history *history = NULL;
    REQUIRE_OK(tas_history_create(&(tas_history_desc){.state = state}, &history));
    uint64_t hashes[12];
    uint64_t digest = 0;
    for (size_t frame = 0; frame < TAS_COUNT(hashes); frame++) {
        terrain[roll(TERRAIN_WORDS)] = fold(digest, 1);
        REQUIRE_OK(tas_history_capture_hashed(history, (tas_frame)frame, &hashes[frame]));
        digest = fold(digest, hashes[frame]);
    }
    REQUIRE_HASH(digest, 0x4223B81986A78361U);
    REQUIRE_OK(tas_history_restore(history, 3, NULL));
    REQUIRE_HASH(hash_of(state), hashes[3]);
    tas_history_destroy(history);
    tas_state_destroy(state);
}

typedef struct node {
    struct node *next;
    uint32_t value;
} node;

static tas_status hash_list(void *head, uint64_t *out) {
    *out = 0;
    for (const node *at = head; at; at = at->next) {
        REQUIRE((uintptr_t)at % 16 == 0);
        *out = fold(*out, at->value);
    }
    return TAS_OK;
}

static void change_list(tas_heap *heap, node *head) {
    node *first = head->next;
    if (first && roll(3) == 0) {
        head->next = first->next;
        tas_heap_free(heap, first);
        return;
    }
    head->next = tas_heap_malloc(heap, sizeof(node) + (size_t)roll(3000));
    REQUIRE(head->next);
    *head->next = (node){first, tas_random_bits(&dice)};
}

static void a_heap_rewinds_with_its_pointers(void) {
    tas_heap *heap = NULL;
    REQUIRE_OK(tas_heap_create(NULL, &heap));
    node *head = tas_heap_malloc(heap, sizeof *head);
    REQUIRE(head);
    *head = (node){0};
    tas_state *state =
        open_state(&(tas_block_desc){"list", .heap = heap, .hash = hash_list, .user = head});
    tas_history *history = NULL;
    REQUIRE_OK(tas_history_create(&(tas_history_desc){.state = state}, &history));
    uint64_t hashes[FRAMES];
    size_t sizes[FRAMES];
    for (tas_frame frame = 0; frame < FRAMES; frame++) {
        change_list(heap, head);
        sizes[frame] = tas_heap_size(heap);
        REQUIRE_OK(tas_history_capture_hashed(history, frame, &hashes[frame]));
    }
    REQUIRE_OK(tas_history_compact(history));
    for (int i = 0; i < 30; i++) {
        tas_frame frame = roll(FRAMES);
        REQUIRE_OK(tas_history_restore(history, frame, NULL));
        REQUIRE_HASH(hash_of(state), hashes[frame]);
        REQUIRE(tas_heap_size(heap) == sizes[frame]);
        change_list(heap, head);
    }
    tas_history_destroy(history);
    tas_state_destroy(state);
    tas_heap_destroy(heap);
}

int main(void) {
#ifdef __aarch64__
    REQUIRE(strcmp(tas_vector_path(), "neon") == 0);
#endif
    RUN(a_history_gives_back_what_it_captured);
    RUN(an_edited_timeline_equals_a_fresh_replay);
    RUN(a_large_block_hashes_to_its_pinned_digest);
    RUN(a_heap_rewinds_with_its_pointers);
    return 0;
}
