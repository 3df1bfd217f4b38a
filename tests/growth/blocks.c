/* Many blocks, and many entries in one. */
#include "growth/work.h"

#include <stdio.h>
#include <tasline/history.h>

enum {
    FEW = 1000,
    MANY = 10 * FEW,
    GROWTH = 20 /* for ten times as many; it leaves room for logarithms, and none for a square */
};

static uint32_t values[MANY];

/* Neither names nor addresses come in order. */
static void add_and_use_blocks(size_t count) {
    tas_state *state = NULL;
    REQUIRE_OK(tas_state_create(NULL, &state));
    for (size_t i = 0; i < count; i++) {
        char name[24];
        (void)snprintf(name, sizeof name, "%zu", i * 7919 % count);
        tas_block_desc desc = {
            .name = name,
            .data = &values[i * 4999 % count],
            .size = sizeof *values,
            .tracking = i % 2 ? TAS_TRACK_HINTS : TAS_TRACK_SCAN,
        };
        REQUIRE_OK(tas_state_add(state, &desc));
        tas_tracking tracking = 0;
        REQUIRE_OK(tas_state_tracking(state, name, &tracking));
        REQUIRE(tracking == desc.tracking, "another block answers to \"%s\"", name);
        REQUIRE_ERROR(tas_state_add(state, &desc), TAS_ERROR_ARGUMENT, "of this name");
        desc = (tas_block_desc){.name = "x", .data = &values[i / 2 * 4999 % count], .size = 1};
        REQUIRE_ERROR(tas_state_add(state, &desc), TAS_ERROR_ARGUMENT, "overlaps");
    }
    static uint8_t file[1 << 20];
    size_t size = 0;
    uint64_t hash = 0;
    REQUIRE_OK(tas_state_hash(state, &hash));
    REQUIRE_OK(tas_state_save(state, file, sizeof file, &size));
    REQUIRE_OK(tas_state_load(state, file, size));
    tas_state_destroy(state);
}

Test(blocks, ten_times_as_many_take_about_ten_times_the_work) {
    work_begin(UINT64_MAX, "");
    add_and_use_blocks(FEW);
    work_begin(work_end() * GROWTH, "adding many blocks");
    add_and_use_blocks(MANY);
    work_end();
}

typedef struct entries {
    size_t count;
    size_t in_turn; /* so many load in the order of saving, and the rest backwards */
    bool saves_odd_ones;
} entries;

/* The first two share a name. */
static tas_status transfer(void *user, tas_io *io) {
    const entries *list = user;
    for (size_t turn = 0; turn < list->count; turn++) {
        bool is_loading = tas_io_loading(io);
        size_t i =
            is_loading && turn >= list->in_turn ? list->count - 1 - (turn - list->in_turn) : turn;
        char name[24];
        (void)snprintf(name, sizeof name, "%zu", i == 1 ? 0 : i);
        if (is_loading || i % 2 == 0 || i == 1 || list->saves_odd_ones) {
            tas_io_values(io, name, TAS_U32, &values[i], 1);
        }
    }
    return TAS_OK;
}

static uint64_t work_of_rewind(entries list, uint64_t most) {
    tas_state *state = NULL;
    tas_history *history = NULL;
    memset(values, 0, sizeof values);
    REQUIRE_OK(tas_state_create(NULL, &state));
    REQUIRE_OK(tas_state_add(state, &(tas_block_desc){.name = "c", .io = transfer, .user = &list}));
    REQUIRE_OK(tas_history_create(&(tas_history_desc){.state = state}, &history));
    for (uint32_t i = 0; i < MANY; i++) {
        values[i] = i + 1;
    }
    REQUIRE_OK(tas_history_capture(history, 0));
    memset(values, 0xFF, sizeof values);
    work_begin(most, "a rewind");
    REQUIRE_OK(tas_history_restore(history, 0, NULL));
    uint64_t work = work_end();
    for (size_t i = 0; i < list.count; i++) {
        bool was_saved = i % 2 == 0 || i == 1 || list.saves_odd_ones;
        REQUIRE(values[i] == (was_saved ? i + 1 : 0), "entry %zu is %u", i, values[i]);
    }
    tas_history_destroy(history);
    tas_state_destroy(state);
    return work;
}

Test(entries, a_rewind_is_about_linear_in_them_whatever_their_order_and_whichever_are_missing) {
    for (size_t kind = 0; kind < 3; kind++) {
        entries few = {FEW, kind == 1 ? FEW / 2 : 1, kind < 2};
        entries many = {MANY, kind == 1 ? MANY / 2 : 1, kind < 2};
        work_of_rewind(many, work_of_rewind(few, UINT64_MAX) * GROWTH);
    }
}
