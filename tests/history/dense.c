/* A timeline on a state that changes nearly everywhere in some stretches, and hardly in others. */
#include "support/support.h"

#include <tasline/timeline.h>
#include <xxhash.h>

enum {
    WORDS = 3000,
    FRAMES = 1500
};

typedef struct storm {
    uint64_t words[WORDS];
    uint64_t checksums[FRAMES + 1];
    size_t steps;
    tas_state *state;
    tas_timeline *timeline;
} storm;

static tas_status step(void *user, const void *input, tas_step *frame) {
    storm *game = user;
    uint64_t seed = game->words[0] + *(const uint8_t *)input;
    bool calm = tas_step_frame(frame) / 300 == 2;
    for (size_t i = 0; i < (calm ? 3 : WORDS); i++) {
        game->words[i] = random_bits(&seed) & 0xFFFFFFFF;
    }
    game->steps++;
    return TAS_OK;
}

static uint64_t checksum(const storm *game) {
    return XXH3_64bits(game->words, sizeof game->words);
}

static storm *record_storm(size_t budget) {
    storm *game = calloc(1, sizeof *game);
    REQUIRE(game, "out of memory");
    tas_block_desc block = {.name = "storm", .data = game->words, .size = sizeof game->words};
    REQUIRE_OK(tas_state_create(NULL, &game->state));
    REQUIRE_OK(tas_state_add(game->state, &block));
    tas_timeline_desc desc = {
        .state = game->state, .step = step, .user = game, .input_size = 1, .budget = budget};
    REQUIRE_OK(tas_timeline_create(&desc, &game->timeline));
    game->checksums[0] = checksum(game);
    for (size_t frame = 1; frame <= FRAMES; frame++) {
        REQUIRE_OK(tas_timeline_record(game->timeline, &(uint8_t){(uint8_t)frame}));
        game->checksums[frame] = checksum(game);
    }
    return game;
}

static void seek(storm *game, tas_frame frame) {
    REQUIRE_OK(tas_timeline_seek(game->timeline, frame));
    REQUIRE(checksum(game) == game->checksums[frame], "frame %ld is wrong", (long)frame);
}

static void destroy(storm *game) {
    tas_timeline_destroy(game->timeline);
    tas_state_destroy(game->state);
    free(game);
}

Test(history_dense, a_timeline_seals_only_keyframes_of_a_dense_state) {
    storm *game = record_storm(0);
    tas_history_stats stats;
    tas_timeline_get_stats(game->timeline, &stats);
    /* Half of each frame is noise. Only the dense steps next to the calm stretch are sealed. */
    cr_assert_lt(stats.sealed_bytes, FRAMES * sizeof game->words / 20);
    cr_assert_geq(stats.keyframes, 4);

    game->steps = 0;
    for (tas_frame frame = FRAMES; frame >= 0; frame--) {
        seek(game, frame);
    }
    cr_assert_lt(game->steps, 4 * (size_t)FRAMES, "rewinding took %zu steps", game->steps);
    destroy(game);
}

Test(history_dense, seeks_and_playback_through_the_gaps_find_every_frame) {
    for (uint64_t seed = 0; seed < 2; seed++) {
        uint64_t dice = seed;
        storm *game = record_storm(seed ? 700000 : 0);
        for (int round = 0; round < 60; round++) {
            tas_frame frame = 10 + (tas_frame)random_below(&dice, FRAMES - 60);
            seek(game, frame);
            for (size_t left = random_below(&dice, 40); left > 0; left--, frame++) {
                REQUIRE_OK(tas_timeline_play(game->timeline));
            }
            seek(game, frame - (tas_frame)random_below(&dice, 10));
            REQUIRE_OK(tas_timeline_check(game->timeline, 6, NULL));
        }
        destroy(game);
    }
}
