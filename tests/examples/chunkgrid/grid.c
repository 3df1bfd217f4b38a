#include "chunkgrid/moves.h"
#include "support/support.h"

enum {
    REACH = 100,
    SIDE = 2 * REACH + 1
};

static chunk_grid grid, other;

static void free_grids(void) {
    grid_free(&grid);
    grid_free(&other);
}

TestSuite(grid, .fini = free_grids);

static spot random_spot(uint64_t *seed, int32_t reach) {
    int32_t x = (int32_t)random_below(seed, 2 * (size_t)reach + 1);
    int32_t y = (int32_t)random_below(seed, 2 * (size_t)reach + 1);
    return (spot){x - reach, y - reach};
}

Test(grid, acts_as_a_plain_array_in_whatever_order_it_is_explored) {
    static uint8_t model[SIDE][SIDE];
    uint64_t seed = 1;
    grid_reset(&grid, 5);
    grid_reset(&other, 5);
    REQUIRE_OK(grid_approach(&other, (spot){0, 0}, REACH));
    cr_assert_eq(other.count, 21 * 21);
    for (int32_t i = 0; i < SIDE * SIDE; i++) {
        model[i / SIDE][i % SIDE] =
            (uint8_t)grid_get(&other, (spot){i % SIDE - REACH, i / SIDE - REACH});
    }
    for (int i = 0; i < 100000; i++) {
        spot at = random_spot(&seed, REACH - 3);
        REQUIRE_OK(grid_approach(&grid, at, 3));
        at = spot_plus(at, random_spot(&seed, 3));
        uint8_t *expected = &model[at.y + REACH][at.x + REACH];
        REQUIRE(grid_get(&grid, at) == *expected, "at %d, %d", (int)at.x, (int)at.y);
        *expected = (uint8_t)random_below(&seed, THING_COUNT);
        grid_set(&grid, at, (thing)*expected);
    }
    cr_assert_eq(grid.count, other.count);
}

Test(grid, makes_only_what_is_approached_however_far_out) {
    spot far = {-999999990, 999999990};
    cr_assert_eq(grid_get(&grid, far), THING_GAP);
    REQUIRE_OK(grid_approach(&grid, far, 4));
    cr_assert_eq(grid.count, 1);
    REQUIRE_OK(grid_approach(&grid, far, 5));
    cr_assert_eq(grid.count, 4);
    grid_set(&grid, far, THING_NAG);
    grid_set(&grid, (spot){0, 0}, THING_NAG);
    cr_assert_eq(grid_get(&grid, far), THING_NAG);
    cr_assert_eq(grid_get(&grid, (spot){0, 0}), THING_GAP);
}

typedef struct census {
    double gaps, enemies, points; /* shares of cells and of floor; the mean of an enemy */
} census;

static census count_ring(int32_t ring) {
    double cells = 0, gaps = 0, enemies = 0, points = 0;
    for (uint64_t seed = 0; seed < 2000; seed++) {
        spot middle = {-ring * CHUNK_SIDE, 0};
        grid_reset(&grid, seed);
        REQUIRE_OK(grid_approach(&grid, middle, 0));
        for (int32_t i = 0; i < CHUNK_CELLS; i++) {
            spot at = spot_plus(middle, (spot){i % CHUNK_SIDE - 5, i / CHUNK_SIDE - 5});
            thing held = grid_get(&grid, at);
            if (grid_distance(at) <= CLEARING) {
                REQUIRE(held == THING_FLOOR || held == THING_BATTERY, "seed %d", (int)seed);
                continue;
            }
            cells++;
            gaps += held == THING_GAP;
            enemies += is_enemy(held);
            points += chunkgrid_breeds[held].points;
        }
    }
    return (census){gaps / cells, enemies / (cells - gaps), points / enemies};
}

Test(grid, starts_at_its_stated_odds_and_gets_harder_with_distance) {
    census inner = count_ring(0);
    cr_assert_float_eq(inner.enemies, 0.05, 0.003);
    for (int32_t ring = 2; ring <= 10; ring += 2) {
        cr_assert_float_eq(inner.gaps, 0.15, 0.004);
        census outer = count_ring(ring);
        cr_assert(outer.enemies > inner.enemies && outer.points > inner.points);
        inner = outer;
    }
}

Test(grid, an_enemy_takes_its_nearest_free_move_and_threatens_just_those) {
    uint64_t seed = 2;
    REQUIRE_OK(grid_approach(&grid, (spot){0, 0}, REACH + 10));
    int threats = 0;
    for (int i = 0; i < 20000; i++) {
        spot prey = random_spot(&seed, REACH);
        bool reached = false;
        grid_set(&grid, prey, THING_FLOOR);
        for (int32_t cell = 0; cell < 7 * 7; cell++) {
            spot at = spot_plus(prey, (spot){cell % 7 - 3, cell / 7 - 3});
            const breed *kind = &chunkgrid_breeds[grid_get(&grid, at)];
            int chosen = moves_choose(&grid, at, prey);
            int32_t taken = INT32_MAX, least = INT32_MAX;
            for (int move = 0; move < kind->move_count; move++) {
                spot to = spot_plus(at, kind->moves[move]);
                int32_t square =
                    (to.x - prey.x) * (to.x - prey.x) + (to.y - prey.y) * (to.y - prey.y);
                taken = move == chosen ? square : taken;
                least = grid_get(&grid, to) == THING_FLOOR && square < least ? square : least;
            }
            REQUIRE(taken == least, "trial %d", i);
            reached |= taken == 0;
        }
        REQUIRE(moves_threaten(&grid, prey) == reached, "trial %d", i);
        threats += reached;
    }
    cr_assert_gt(threats, 1000);
}
