/* The hash and restores, against a naive reading of their definitions. */
#include "base/tables.h"
#include "state/attach.h"
#include "state/game.h"

#include <xxhash.h>

enum {
    ROOM = 1 << 17,
    ARRAYS = 4 /* a plain block, and three entries of a callback block */
};

typedef struct array {
    const tas_field *element;
    size_t count;
    uint8_t bytes[ROOM];
} array;

typedef struct model {
    random_table tables[2];
    array arrays[ARRAYS];
    uint8_t opaque[3000];
    tas_state *state;
} model;

static const tas_field doubles = {.kind = TAS_F64};
static const tas_field raw = {.kind = TAS_BYTES};

static size_t size_of(const array *values) {
    return values->count * element_size(values->element);
}

static tas_status transfer(void *user, tas_io *io) {
    array *arrays = ((model *)user)->arrays;
    const tas_field *table = arrays[1].element;
    arrays[1].count = tas_io_count(io, "structs", arrays[1].count);
    tas_io_structs(io, "structs", arrays[1].bytes, arrays[1].count, table->size, table->fields,
                   table->field_count);
    void *bytes = NULL;
    if (tas_io_buffer(io, "raw", &bytes, &arrays[2].count) == TAS_OK) {
        bool loading = tas_io_loading(io);
        memcpy(loading ? arrays[2].bytes : bytes, loading ? bytes : arrays[2].bytes,
               arrays[2].count);
    }
    arrays[3].count = tas_io_count(io, "doubles", arrays[3].count);
    return tas_io_values(io, "doubles", TAS_F64, arrays[3].bytes, arrays[3].count);
}

static uint8_t *put_word(uint8_t *out, uint64_t word) {
    for (int i = 0; i < 8; i++) {
        *out++ = (uint8_t)(word >> (8 * i));
    }
    return out;
}

static uint8_t *put_entry(uint8_t *out, const tas_field *element, const void *native,
                          size_t count) {
    static uint8_t canonical[ROOM];
    size_t size = (size_t)(naive_pack(element, native, count, true, canonical) - canonical);
    out = put_word(out, count);
    for (size_t at = 0; at < size; at += 1024) {
        out = put_word(out, XXH3_64bits(canonical + at, size - at < 1024 ? size - at : 1024));
    }
    return out;
}

static uint64_t naive_hash(const model *game) {
    uint8_t words[4096];
    uint8_t digests[24];
    uint8_t *end = words;
    for (const array *each = game->arrays + 1; each < game->arrays + ARRAYS; each++) {
        end = put_entry(end, each->element, each->bytes, each->count);
    }
    put_word(digests, XXH3_64bits(words, (size_t)(end - words)));
    end = put_entry(words, &raw, game->opaque, sizeof game->opaque);
    put_word(digests + 8, XXH3_64bits(words, (size_t)(end - words)));
    end = put_entry(words, game->arrays[0].element, game->arrays[0].bytes, game->arrays[0].count);
    put_word(digests + 16, XXH3_64bits(words, (size_t)(end - words)));
    return XXH3_64bits(digests, sizeof digests);
}

static model *make_model(uint64_t *seed) {
    static model game;
    const tas_field *table = make_table(&game.tables[0], seed);
    const tas_field *elements[] = {table, make_table(&game.tables[1], seed), &raw, &doubles};
    /* Uniform bytes stay equal when entries shift, which must not fool the cache. */
    bool uniform = random_below(seed, 3) == 0;
    for (size_t i = 0; i < ARRAYS; i++) {
        array *each = &game.arrays[i];
        each->element = elements[i];
        each->count = 1 + 6000 / element_size(each->element);
        memset(each->bytes, 0xFF, ROOM);
        scribble(each->bytes, uniform ? 0 : size_of(each), seed);
    }
    scribble(game.opaque, sizeof game.opaque, seed);
    tas_block_desc blocks[] = {
        {.name = "plain",
         .data = game.arrays[0].bytes,
         .size = size_of(&game.arrays[0]),
         .fields = table->fields,
         .field_count = table->field_count,
         .struct_size = table->size},
        {.name = "callback", .io = transfer, .user = &game},
        {.name = "opaque", .data = game.opaque, .size = sizeof game.opaque},
    };
    REQUIRE_OK(tas_state_create(NULL, &game.state));
    for (size_t i = 0; i < TAS_COUNT(blocks); i++) {
        REQUIRE_OK(tas_state_add(game.state, &blocks[i]));
    }
    return &game;
}

static void mutate(model *game, uint64_t *seed) {
    array *target = &game->arrays[random_below(seed, ARRAYS)];
    size_t choice = random_below(seed, 8);
    if (choice == 0) {
        scribble(game->opaque + random_below(seed, sizeof game->opaque), 1, seed);
    } else if (choice == 1 && target != game->arrays) {
        target->count = random_below(seed, 2 + 8000 / element_size(target->element));
    } else if (choice < 4) {
        /* Beside a leaf's edge, where a float may straddle it. */
        scribble(target->bytes + 1024 * (1 + random_below(seed, 5)) - random_below(seed, 8),
                 1 + random_below(seed, 8), seed);
    } else {
        scribble(target->bytes + random_below(seed, size_of(target) + 1), choice - 3, seed);
    }
}

static void require_hash(model *game, uint64_t round) {
    uint64_t hash = 0;
    REQUIRE_OK(tas_state_hash(game->state, &hash));
    REQUIRE(hash == naive_hash(game), "seed %d", (int)round);
}

static void capture(model *game) {
    REQUIRE_OK(tas_state_gather(game->state));
    tas_shadow *shadow = tas_state_shadow(game->state);
    for (size_t i = 0; i < shadow->region_count; i++) {
        tas_shadow_compare(shadow, i, true);
    }
}

Test(hash, the_incremental_hash_equals_the_naive_one) {
    for (uint64_t round = 0; round < 100; round++) {
        uint64_t seed = round;
        model *game = make_model(&seed);
        for (int step = 0; step < 50; step++) {
            for (size_t changes = random_below(&seed, 4); changes > 0; changes--) {
                mutate(game, &seed);
            }
            require_hash(game, round);
        }
        tas_state_destroy(game->state);
    }
}

Test(hash, under_an_owner_hashing_leaves_the_shadow_to_restore_from) {
    for (uint64_t round = 0; round < 60; round++) {
        uint64_t seed = round + 1000;
        model *game = make_model(&seed);
        REQUIRE_OK(tas_state_attach(game->state, TAS_OWNER_HISTORY));
        capture(game);
        uint64_t captured = naive_hash(game);
        for (int step = 0; step < 60; step++) {
            mutate(game, &seed);
            size_t choice = random_below(&seed, 6);
            if (choice == 0) {
                capture(game);
                captured = naive_hash(game);
            } else if (choice == 1) {
                REQUIRE_OK(tas_state_restore_shadow(game->state));
                REQUIRE(naive_hash(game) == captured, "seed %d", (int)round);
            }
            if (random_below(&seed, 3)) {
                require_hash(game, round);
            }
        }
        tas_state_detach(game->state);
        tas_state_destroy(game->state);
    }
}

Test(hash, a_snapshot_hashes_alike_and_restores_all_plain_bytes_but_the_kept) {
    static uint8_t expected[ROOM];
    for (uint64_t round = 0; round < 150; round++) {
        uint64_t seed = round + 2000;
        model *game = make_model(&seed);
        array *plain = &game->arrays[0];
        tas_snapshot *snapshot = NULL;
        REQUIRE_OK(tas_snapshot_take(game->state, &snapshot));
        memcpy(expected, plain->bytes, size_of(plain));
        for (int i = 0; i < 40; i++) {
            mutate(game, &seed);
        }
        naive_copy(plain->element, plain->bytes, plain->count, true, expected);
        REQUIRE_OK(tas_state_restore(game->state, snapshot));
        REQUIRE(memcmp(expected, plain->bytes, size_of(plain)) == 0, "seed %d", (int)round);
        REQUIRE(tas_snapshot_hash(snapshot) == naive_hash(game), "seed %d", (int)round);
        tas_state_destroy(game->state);
        tas_snapshot_destroy(snapshot);
    }
}

Test(hash, a_budget_too_small_for_the_working_set_still_hashes_and_restores) {
    for (uint64_t round = 0; round < 40; round++) {
        uint64_t seed = round + 3000;
        model *game = make_model(&seed);
        tas_memory *working = tas_state_working_memory(game->state);
        REQUIRE_OK(tas_state_attach(game->state, TAS_OWNER_HISTORY));
        working->limit = (size_t)round * 2000;
        tas_snapshot *snapshot = NULL;
        REQUIRE_OK(tas_snapshot_take(game->state, &snapshot));
        for (int i = 0; i < 5; i++) {
            mutate(game, &seed);
            require_hash(game, round);
        }
        REQUIRE_OK(tas_state_restore(game->state, snapshot));
        REQUIRE(tas_snapshot_hash(snapshot) == naive_hash(game), "seed %d", (int)round);
        REQUIRE(working->used <= working->limit, "over budget");
        tas_state_detach(game->state);
        REQUIRE(working->used == 0, "the working set remains");
        tas_snapshot_destroy(snapshot);
        tas_state_destroy(game->state);
    }
}

Test(hash, a_nan_that_straddles_two_leaves_is_noticed_from_either) {
    static const tas_field fields[] = {{"head", 0, 1022, .kind = TAS_BYTES},
                                       {"value", 1022, 4, .kind = TAS_F32}};
    static uint8_t bytes[1026];
    static const uint32_t values[] = {0x00801234, 0x7F801234, 0x7F800000, 0x7F801234, 0x00801234};
    tas_state *state =
        state_of(&(tas_block_desc){"b", bytes, sizeof bytes, fields, .field_count = 2});
    for (size_t i = 0; i < TAS_COUNT(values); i++) {
        memcpy(bytes + 1022, &values[i], sizeof values[i]);
        tas_snapshot *afresh = take(state);
        cr_assert_eq(hash_of(state), tas_snapshot_hash(afresh));
        tas_snapshot_destroy(afresh);
    }
    tas_state_destroy(state);
}

static tas_status transfer_with_tail(void *user, tas_io *io) {
    uint8_t tail = 0;
    transfer_swarm(user, io);
    return tas_io_values(io, "tail", TAS_U8, &tail, 1);
}

Test(hash, a_leaf_that_changed_while_its_entry_was_short_is_hashed_anew_when_it_grows_back) {
    swarm hive = {0};
    hatch(&hive, 256);
    tas_state *state = state_of(&(tas_block_desc){"b", .io = transfer_with_tail, .user = &hive});
    uint64_t blank = hash_of(state);
    hive.count = 250;
    hive.bees[200].x = 1;
    cr_assert_neq(hash_of(state), blank);
    hive.count = 256;
    tas_snapshot *afresh = take(state);
    cr_assert_eq(hash_of(state), tas_snapshot_hash(afresh));
    tas_snapshot_destroy(afresh);
    tas_state_destroy(state);
    free(hive.bees);
}

Test(hash, a_known_state_has_the_same_hash_on_every_platform) {
    typedef struct ball {
        bool alive;
        double speed;
        int16_t trail[3];
    } ball;
    static const tas_field fields[] = {
        TAS_FIELD(ball, speed, TAS_F64),
        TAS_FIELD(ball, alive, TAS_BOOL),
        TAS_FIELD(ball, trail, TAS_I16),
    };
    static ball balls[100];
    for (int i = 0; i < 100; i++) {
        balls[i] = (ball){i % 3 == 0, i * 0.25, {(int16_t)-i, 2, (int16_t)(i * 300)}};
    }
    tas_state *state = NULL;
    REQUIRE_OK(tas_state_create(NULL, &state));
    REQUIRE_OK(tas_state_add(state, &(tas_block_desc){.name = "balls",
                                                      .data = balls,
                                                      .size = sizeof balls,
                                                      .fields = fields,
                                                      .field_count = TAS_COUNT(fields),
                                                      .struct_size = sizeof(ball)}));
    uint64_t hash = 0;
    REQUIRE_OK(tas_state_hash(state, &hash));
    tas_field element = {NULL, 0, 0, TAS_STRUCT, 0, fields, TAS_COUNT(fields), sizeof(ball), {0}};
    uint8_t words[24];
    put_word(words, XXH3_64bits(words, (size_t)(put_entry(words, &element, balls, 100) - words)));
    cr_assert_eq(hash, XXH3_64bits(words, 8));
    cr_assert_eq(hash, 0x3FF3C8E5FAE9889BU, "%016llx", (unsigned long long)hash);
    tas_state_destroy(state);
}
