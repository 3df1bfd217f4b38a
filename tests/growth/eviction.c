/* A full budget must not make each frame pay for all that the history holds. */
#include "growth/work.h"

#include <tasline/timeline.h>

static tas_status step(void *user, const void *input, tas_step *frame) {
    (void)input, (void)frame;
    uint64_t *words = user;
    words[1 + random_below(words, 15)]++;
    return TAS_OK;
}

Test(growth, a_long_seek_costs_the_same_once_the_budget_is_full) {
    enum {
        STRETCH = 100000
    };
    static uint64_t words[16];
    tas_timeline_desc desc = {
        .step = step, .user = words, .input_size = 1, .budget = 600000, .step_microseconds = 1};
    tas_timeline *timeline;
    tas_block_desc block = {.name = "words", .data = words, .size = sizeof words};
    desc.seek_microseconds = 50; /* a keyframe every few dozen frames */
    REQUIRE_OK(tas_state_create(NULL, &desc.state));
    REQUIRE_OK(tas_state_add(desc.state, &block));
    REQUIRE_OK(tas_timeline_create(&desc, &timeline));
    REQUIRE_OK(tas_movie_insert(tas_timeline_movie(timeline), 0, 100L * STRETCH, NULL));
    bool arrived;
    work_begin(UINT64_MAX, "the first stretch");
    REQUIRE_OK(tas_timeline_seek_slice(timeline, INT64_MAX, STRETCH / 10, &arrived));
    uint64_t first = 10 * work_end();
    for (int stretch = 0; stretch < 3; stretch++) {
        REQUIRE_WITHIN(2 * first, tas_timeline_seek_slice(timeline, INT64_MAX, STRETCH, &arrived));
    }
    tas_history_stats stats;
    tas_timeline_get_stats(timeline, &stats);
    cr_assert(stats.sealed_bytes > stats.budget / 2 && stats.keyframes < 3 * STRETCH / 100);
    tas_timeline_destroy(timeline);
    tas_state_destroy(desc.state);
}
