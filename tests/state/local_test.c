/* State that holds addresses: local blocks, and heaps with no hash function. */
#include "support/support.h"

#include "state/attach.h"

#include <stdio.h>
#include <tasline/tasline.h>

typedef struct hero {
    int32_t ammo;
    const void *target;
} hero;

static const tas_field hero_fields[] = {
    TAS_FIELD(hero, ammo, TAS_I32),
    TAS_FIELD_FLAGS(hero, target, TAS_BYTES, TAS_UNHASHED),
};

typedef struct game {
    uint32_t score;
    hero hero;
    hero symbols; /* its table hashes nothing */
    uint32_t *cells[4];
    tas_heap *heap;
    uint32_t *leak; /* where the step also counts `steps`, which is no part of the state */
    uint32_t steps;
    tas_state *state;
    tas_timeline *timeline;
} game;

static tas_status step_game(void *user, const void *input, tas_step *step) {
    game *self = user;
    (void)step;
    self->score += *(const uint8_t *)input;
    self->hero.ammo--;
    self->hero.target = self->cells[1];
    self->cells[1] = tas_heap_realloc(self->heap, self->cells[1], 8 + self->score % 100);
    *self->cells[1] = self->score;
    if (self->leak) {
        *self->leak = ++self->steps;
    }
    return TAS_OK;
}

static void open_game(game *self) {
    static const tas_field score_fields[] = {TAS_FIELD(game, score, TAS_U32)};
    static const tas_field symbol_fields[] = {TAS_FIELD_FLAGS(hero, ammo, TAS_I32, TAS_UNHASHED)};
    memset(self, 0, sizeof *self);
    REQUIRE_OK(tas_heap_create(NULL, &self->heap));
    self->cells[0] = tas_heap_malloc(self->heap, 4);
    const tas_block_desc blocks[] = {
        {"score", &self->score, sizeof self->score, score_fields, 1, .local = false},
        {"hero", &self->hero, sizeof self->hero, hero_fields, 2, .local = true},
        {"symbols", &self->symbols, sizeof self->symbols, symbol_fields, 1, .local = true},
        {"cells", self->cells, sizeof self->cells, .local = true},
        {"heap", .heap = self->heap},
    };
    REQUIRE_OK(tas_state_create(NULL, &self->state));
    for (size_t i = 0; i < TAS_COUNT(blocks); i++) {
        REQUIRE_OK(tas_state_add(self->state, &blocks[i]));
    }
}

static void record(game *self, uint8_t frames) {
    tas_timeline_desc desc = {.state = self->state,
                              .step = step_game,
                              .user = self,
                              .input_size = 1,
                              .keyframe_interval = 5};
    REQUIRE_OK(tas_timeline_create(&desc, &self->timeline));
    for (uint8_t input = 0; input < frames; input++) {
        REQUIRE_OK(tas_timeline_record(self->timeline, &input));
    }
}

static void close_game(game *self) {
    tas_timeline_destroy(self->timeline);
    tas_state_destroy(self->state);
    tas_heap_destroy(self->heap);
}

static uint64_t hash_of(const game *self) {
    uint64_t hash = 0;
    tas_snapshot *snapshot = NULL;
    REQUIRE_OK(tas_state_hash(self->state, &hash));
    REQUIRE_OK(tas_snapshot_take(self->state, &snapshot));
    cr_assert_eq(tas_snapshot_hash(snapshot), hash);
    cr_assert_eq(tas_snapshot_schema(snapshot), tas_state_schema(self->state));
    tas_snapshot_destroy(snapshot);
    return hash;
}

Test(local, only_hashed_fields_count_in_the_hash) {
    game self;
    open_game(&self);
    uint64_t first = hash_of(&self);
    self.hero.target = self.cells[2] = tas_heap_malloc(self.heap, 100);
    self.symbols.ammo = 3;
    cr_assert_eq(hash_of(&self), first);
    self.hero.ammo = 3;
    cr_assert_neq(hash_of(&self), first);
    close_game(&self);
}

Test(local, a_movie_holds_no_state_and_replays_at_other_addresses) {
    static uint8_t file[1 << 14];
    size_t size = 0;
    game games[2];
    tas_movie_info info;
    open_game(&games[0]);
    open_game(&games[1]);
    record(&games[0], 30);
    record(&games[1], 0);
    REQUIRE_OK(tas_timeline_save(games[0].timeline, file, sizeof file, &size));
    REQUIRE_OK(tas_timeline_load(games[1].timeline, file, size));
    tas_movie_get_info(tas_timeline_movie(games[1].timeline), &info);
    cr_assert(!info.origin && info.keyframe_count == 0 && info.hash_count > 0);
    cr_assert_eq(tas_timeline_caveats(games[1].timeline, NULL), 0);
    REQUIRE_OK(tas_timeline_seek(games[1].timeline, 30));
    cr_assert_eq(*games[1].cells[1], games[0].score);
    close_game(&games[0]);
    close_game(&games[1]);
}

Test(local, only_its_own_state_s_snapshots_restore_it) {
    void *pointers[2] = {0};
    tas_state *states[3];
    tas_snapshot *snapshot = NULL;
    size_t size = 0;
    for (size_t i = 0; i < 3; i++) {
        tas_block_desc desc = {"pointers", pointers, sizeof pointers, .local = i < 2};
        REQUIRE_OK(tas_state_create(NULL, &states[i]));
        REQUIRE_OK(tas_state_add(states[i], &desc));
    }
    REQUIRE_ERROR(tas_state_save(states[0], NULL, 0, &size), TAS_ERROR_MISMATCH,
                  "block \"pointers\" is a local block");
    REQUIRE_OK(tas_snapshot_take(states[0], &snapshot));
    pointers[1] = &size;
    REQUIRE_ERROR(tas_state_restore(states[1], snapshot), TAS_ERROR_MISMATCH, "this state took");
    REQUIRE_ERROR(tas_state_restore(states[2], snapshot), TAS_ERROR_MISMATCH, "as a local block");
    cr_assert_not_null(pointers[1]);
    REQUIRE_OK(tas_state_restore(states[0], snapshot));
    cr_assert_null(pointers[1]);
    tas_snapshot_destroy(snapshot);
    for (size_t i = 0; i < 3; i++) {
        tas_state_destroy(states[i]);
    }
}

Test(local, the_determinism_check_compares_the_bytes_that_no_hash_covers) {
    static const char *const places[] = {NULL, "block \"heap\", [", "block \"cells\", [",
                                         "block \"symbols\", ammo was", "block \"symbols\", ["};
    for (size_t i = 0; i < TAS_COUNT(places); i++) {
        game self;
        tas_difference found;
        open_game(&self);
        void *leaks[] = {NULL, self.cells[0], &self.cells[3], &self.symbols, &self.symbols.target};
        self.leak = leaks[i];
        record(&self, 20);
        if (places[i]) {
            REQUIRE_ERROR(tas_timeline_check(self.timeline, 5, &found), TAS_ERROR_DESYNC,
                          places[i]);
            cr_assert(found.frame == 16 && !found.hashed);
        } else {
            REQUIRE_OK(tas_timeline_check(self.timeline, 20, NULL));
        }
        close_game(&self);
    }
}

static bool list_difference(void *user, const tas_difference *difference) {
    size_t used = strlen(user);
    snprintf((char *)user + used, 1024 - used, "%.20s/%.20s ", difference->block, difference->path);
    return true;
}

Test(local, evidence_names_described_fields_and_holds_only_the_digests_of_local_blocks) {
    game games[2];
    tas_snapshot *snapshots[3];
    tas_memory memory = tas_memory_make(NULL);
    tas_writer writer = {.memory = &memory};
    for (size_t i = 0; i < 2; i++) {
        open_game(&games[i]);
        games[i].score = (uint32_t)i;
        games[i].hero.ammo = (int32_t)i;
        REQUIRE_OK(tas_snapshot_take(games[i].state, &snapshots[i]));
    }
    REQUIRE_OK(tas_snapshot_write_evidence(snapshots[1], &writer));
    REQUIRE_OK(tas_snapshot_open(writer.buffer.bytes, writer.buffer.size, NULL, &snapshots[2]));
    cr_assert_eq(tas_snapshot_hash(snapshots[2]), tas_snapshot_hash(snapshots[1]));
    char lists[3][1024] = {""};
    REQUIRE_OK(tas_snapshot_diff(snapshots[0], snapshots[1], list_difference, lists[0]));
    REQUIRE_OK(tas_snapshot_diff(snapshots[0], snapshots[2], list_difference, lists[1]));
    REQUIRE_OK(tas_snapshot_diff(snapshots[2], snapshots[1], list_difference, lists[2]));
    cr_assert_str_eq(lists[0], "hero/ammo score/score ");
    cr_assert_str_eq(lists[1], "hero/ score/score ");
    cr_assert_str_empty(lists[2]);
    tas_writer_release(&writer);
    for (size_t i = 0; i < 3; i++) {
        tas_snapshot_destroy(snapshots[i]);
    }
    close_game(&games[0]);
    close_game(&games[1]);
}

static tas_status transfer_nothing(void *user, tas_io *io) {
    (void)user, (void)io;
    return TAS_OK;
}

Test(local, a_wrong_block_is_refused_by_name) {
    tas_state *state = NULL;
    REQUIRE_OK(tas_state_create(NULL, &state));
    tas_block_desc desc = {.name = "wrong", .io = transfer_nothing, .local = true};
    REQUIRE_ERROR(tas_state_add(state, &desc), TAS_ERROR_ARGUMENT, "local is for plain blocks");
    desc.check_io = transfer_nothing;
    REQUIRE_ERROR(tas_state_add(state, &desc), TAS_ERROR_ARGUMENT, "takes no check");
    tas_state_destroy(state);
}
