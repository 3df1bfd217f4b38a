/* Branches that have many markers or hashes in common. */
#include "growth/work.h"
#include "movie/internal.h"

#include <stdio.h>

enum {
    BRANCHES = 50,
    SPACING = 100
};

typedef struct cost {
    uint64_t work; /* of saving */
    size_t memory; /* once opened */
} cost;

static cost cost_of(const tas_movie *movie) {
    static uint8_t file[1 << 20];
    size_t size = 0;
    work_begin(UINT64_MAX, "");
    REQUIRE_OK(tas_movie_save(movie, file, sizeof file, &size));
    cost result = {.work = work_end()};
    counter count = {0};
    tas_allocator allocator = counting_allocator(&count);
    tas_movie *opened = NULL;
    REQUIRE_OK(tas_movie_open(file, size, &allocator, &opened));
    result.memory = count.bytes;
    tas_movie_destroy(opened);
    return result;
}

/* Each branch is two edits away from the one before. */
static cost cost_of_branching(size_t markers) {
    tas_movie *movie = NULL;
    REQUIRE_OK(tas_movie_create(&(tas_movie_desc){.input_size = 1}, &movie));
    REQUIRE_OK(tas_movie_insert(movie, 0, (tas_frame)markers * SPACING, NULL));
    for (size_t i = 0; i < markers; i++) {
        REQUIRE_OK(tas_movie_set_marker(movie, (tas_frame)i * SPACING, "note"));
    }
    cost alone = cost_of(movie);
    for (uint64_t i = 1, seed = 1; i < BRANCHES; i++) {
        char name[16];
        (void)snprintf(name, sizeof name, "%d", (int)i);
        REQUIRE_OK(tas_movie_add_branch(movie, name));
        REQUIRE_OK(tas_movie_switch_branch(movie, name));
        REQUIRE_OK(
            tas_movie_insert(movie, (tas_frame)random_below(&seed, markers * SPACING), 1, NULL));
        REQUIRE_OK(tas_movie_delete(movie, (tas_frame)random_below(&seed, markers * SPACING), 1));
    }
    cost all = cost_of(movie);
    tas_movie_destroy(movie);
    return (cost){all.work - alone.work, all.memory - alone.memory};
}

Test(branches, what_they_cost_to_save_and_to_open_does_not_follow_the_markers_that_they_share) {
    cost few = cost_of_branching(500);
    cost many = cost_of_branching(5000);
    cr_assert_lt(many.work, few.work * 3, "%f", (double)many.work / (double)few.work);
    cr_assert_lt(many.memory, few.memory * 2, "%zu, %zu", many.memory, few.memory);
}

/* Twelve branches have markers and hashes of their own, and the others take turns to copy them. */
static cost cost_of_families(int branches) {
    enum {
        FAMILIES = 12,
        FRAMES = 1000
    };
    tas_movie *movie = NULL;
    REQUIRE_OK(tas_movie_create(&(tas_movie_desc){.input_size = 1}, &movie));
    for (int i = 0; i < branches; i++) {
        char name[16];
        (void)snprintf(name, sizeof name, "%d", i);
        size_t parent = i < FAMILIES ? 0 : 1 + (size_t)i % FAMILIES;
        REQUIRE_OK(tas_movie_switch_branch(movie, tas_movie_branch_name(movie, parent)));
        REQUIRE_OK(tas_movie_add_branch(movie, name));
        REQUIRE_OK(tas_movie_switch_branch(movie, name));
        REQUIRE_OK(tas_movie_insert(movie, i < FAMILIES ? 0 : FRAMES - 1, i < FAMILIES ? FRAMES : 1,
                                    NULL));
        for (tas_frame frame = 0; i < FAMILIES && frame < FRAMES; frame++) {
            REQUIRE_OK(tas_movie_set_marker(movie, frame, name));
            REQUIRE_OK(tas_movie_note_hash(movie, frame, (uint64_t)i));
        }
    }
    cost result = cost_of(movie);
    tas_movie_destroy(movie);
    return result;
}

Test(branches, one_is_filed_by_its_kin_however_long_before_it_that_comes) {
    cost few = cost_of_families(12);
    cost many = cost_of_families(120);
    cr_assert_lt(many.work, few.work * 2, "%f", (double)many.work / (double)few.work);
    cr_assert_lt(many.memory, few.memory * 2, "%zu, %zu", many.memory, few.memory);
}
