/* Opens a savestate, lists it, compares it, saves it again, and loads it into a game. */
#include "fuzz.h"

#include "state/museum.h"

enum {
    VALUE_LIMIT = 2000
};

static bool count_value(void *count, const tas_value *value) {
    FUZZ_CHECK(*value->block);
    return ++*(int *)count < VALUE_LIMIT;
}

static bool count_difference(void *count, const tas_difference *difference) {
    FUZZ_CHECK(*difference->block);
    return ++*(int *)count < VALUE_LIMIT;
}

static int differences(const tas_snapshot *before, const tas_snapshot *after) {
    int count = 0;
    FUZZ_CHECK(tas_snapshot_diff(before, after, count_difference, &count) == TAS_OK);
    return count;
}

static void check_saved_again(const tas_snapshot *snapshot) {
    static uint8_t bytes[1 << 20];
    size_t size = 0;
    if (tas_snapshot_save(snapshot, bytes, sizeof bytes, &size) == TAS_ERROR_LIMIT) {
        return;
    }
    tas_snapshot *again = NULL;
    FUZZ_CHECK(tas_snapshot_open(bytes, size, NULL, &again) == TAS_OK);
    FUZZ_CHECK(tas_snapshot_hash(again) == tas_snapshot_hash(snapshot));
    FUZZ_CHECK(differences(snapshot, again) == 0);
    tas_snapshot_destroy(again);
}

static void check_loaded(const tas_snapshot *snapshot) {
    museum game;
    tas_state *state = NULL;
    tas_snapshot *before = NULL;
    tas_snapshot *after = NULL;
    FUZZ_CHECK(open_museum(&game, NULL, &state) == TAS_OK);
    fill_museum(&game);
    FUZZ_CHECK(tas_snapshot_take(state, &before) == TAS_OK);
    bool loaded = tas_state_restore(state, snapshot) == TAS_OK;
    FUZZ_CHECK(tas_snapshot_take(state, &after) == TAS_OK);
    FUZZ_CHECK(loaded || differences(before, after) == 0);
    FUZZ_CHECK(*(const uint8_t *)&game.cabinet.open <= 1);
    differences(snapshot, after);
    tas_snapshot_destroy(before);
    tas_snapshot_destroy(after);
    tas_state_destroy(state);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    tas_snapshot *snapshot = NULL;
    if (tas_snapshot_open(bytes, size, NULL, &snapshot) == TAS_OK) {
        tas_snapshot_visit(snapshot, count_value, &(int){0});
        check_saved_again(snapshot);
        check_loaded(snapshot);
        tas_snapshot_destroy(snapshot);
    }
    return 0;
}
