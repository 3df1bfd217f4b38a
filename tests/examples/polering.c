#include "cabinet.h"
#include "polering/rules.h"

#include <math.h>

static void require_spanning(const pole_ring *ring) {
    REQUIRE(ring_is_sound(ring), "the ring is unsound");
    REQUIRE(ring_x(ring, 0) <= 0 && ring_x(ring, 1) > 0, "the left edge is bare");
    REQUIRE(ring_x(ring, RING_POLES - 1) >= RING_SCREEN_WIDTH, "the right edge is bare");
    for (int place = 0; place < RING_POLES; place++) {
        float top = ring->poles[ring_slot(ring, place)].top, x = ring_x(ring, place);
        REQUIRE(fabsf(ring_cable(ring, x - 0.01f).y - top) < 0.05f &&
                    fabsf(ring_cable(ring, x + 0.01f).y - top) < 0.05f,
                "a cable misses pole %d", place);
    }
}

Test(polering, cables_span_the_screen_wherever_the_first_pole_starts) {
    uint64_t seed = 1;
    for (int x = -6000; x <= 6000; x += 7) {
        pole_ring ring;
        ring_start(&ring, random_bits(&seed), (float)x);
        for (int i = 0; i < 30; i++) {
            require_spanning(&ring);
            ring_scroll(&ring, (float)random_below(&seed, i % 10 ? 900 : 90000) / 10);
        }
    }
}

Test(polering, the_first_pole_goes_last_when_the_second_reaches_the_edge) {
    pole_ring ring;
    ring_start(&ring, 3, 0);
    pole_ring before = ring;
    ring_scroll(&ring, ring_x(&ring, 1) - 1);
    cr_assert_eq(ring.first, before.first);
    ring_scroll(&ring, 1);
    cr_assert_eq(ring_slot(&ring, RING_POLES - 1), before.first);
    cr_assert_neq(ring.poles[before.first].gap, before.poles[before.first].gap);
    for (int place = 1; place < RING_POLES; place++) {
        cr_assert_eq(ring_x(&ring, place - 1), ring_x(&before, place) - ring_x(&before, 1));
    }
}

Test(polering, the_surfer_never_falls_through_a_cable_at_any_speed) {
    uint64_t seed = 2;
    for (int doubling = 0; doubling < 20; doubling++) {
        float speed = (float)(1 << doubling);
        pole_ring ring;
        ring_start(&ring, random_bits(&seed), 0);
        surfer rider = {.flying = true, .fall = speed};
        int landings = 0;
        for (int frame = 0; frame < 20000; frame++) {
            if (!rider.flying && random_below(&seed, 20) == 0) {
                surfer_jump(&rider);
            }
            ring_scroll(&ring, speed / 60);
            cable_point cable = ring_cable(&ring, SURFER_X);
            uint64_t keys = random_bits(&seed);
            landings += surfer_move(&rider, cable, speed, keys & 1, (keys & 6) == 0).happened;
            REQUIRE(rider.flying ? rider.y <= cable.y : rider.y == cable.y, "fell at %g", speed);
        }
        REQUIRE(landings > 50, "only %d landings at %g", landings, speed);
    }
}

Test(polering, a_landing_is_good_within_ninety_degrees_of_the_cable) {
    /* This cable runs down at 45 degrees. */
    for (int turned = 1; turned < 1170; turned += 2) {
        surfer rider = {.flying = true, .angle = (float)(45 - turned)};
        landing landed = surfer_move(&rider, (cable_point){0, 1}, 300, false, false);
        REQUIRE(landed.happened && landed.good == (turned % 360 < 90 || turned % 360 > 270),
                "misjudged %d degrees", turned);
        REQUIRE(!landed.good || landed.flips == (turned + 90) / 360, "miscounted %d", turned);
    }
}

Test(polering, holding_spins_one_turn_a_second) {
    surfer rider = {.flying = true};
    for (int frame = 0; frame < 90; frame++) {
        surfer_move(&rider, (cable_point){1e6f, 0}, 300, frame < 60, false);
    }
    cr_assert_eq(rider.angle, -360);
}

/* Drops her on the cable, turned so far, and returns the world a frame later. */
static polering land(polering_run run, float turned) {
    cabinet open = cabinet_open(&polering_game, 1);
    polering *world = open.self;
    world->phase = POLERING_RIDING;
    world->run = run;
    world->rider = (surfer){.y = world->rider.y + 1, .angle = -turned, .flying = true};
    cabinet_record(&open, &(polering_input){0});
    polering after = *world;
    cabinet_close(&open);
    return after;
}

Test(polering, flips_score_and_raise_the_cheer) {
    static const uint32_t points[] = {0, 20, 80, 200};
    for (int flips = 0; flips <= 3; flips++) {
        polering after = land((polering_run){.wagons = 3}, 360 * (float)flips);
        cr_assert_eq(after.run.score, points[flips]);
        cr_assert_eq(after.run.cheer, flips);
    }
}

Test(polering, two_bad_landings_in_a_row_cost_a_wagon_and_the_third_wagon_the_run) {
    polering world = land((polering_run){.wagons = POLERING_WAGONS}, 180);
    cr_assert(world.run.bored == 1 && world.run.wagons == 3);
    world = land(land(world.run, 360).run, 180);
    cr_assert_eq(world.run.wagons, 3);
    for (int bad = 2; bad <= 6; bad++) {
        cr_assert_eq(world.phase, POLERING_RIDING);
        world = land(world.run, 180);
        cr_assert_eq(world.run.wagons, 3 - bad / 2);
    }
    cr_assert_eq(polering_game.result(&world), GAME_LOST);
}

Test(polering, doing_nothing_loses_and_a_press_restarts) {
    cabinet open = cabinet_open(&polering_game, 1);
    const polering *world = open.self;
    for (int frame = 0; frame < 3600; frame++) {
        cabinet_record(&open, &(polering_input){.jump = frame == 0});
    }
    cr_assert_eq(polering_game.result(world), GAME_LOST);
    cabinet_record(&open, &(polering_input){.jump = true});
    cr_assert(world->phase == POLERING_RIDING && world->run.wagons == POLERING_WAGONS);
    cabinet_close(&open);
}

Test(polering, precision_holds_after_ten_hours) {
    const float pace = 7.3f;
    pole_ring ring;
    ring_start(&ring, 5, 0);
    for (int frame = 0; frame < 10 * 60 * 60 * 60; frame++) {
        int slot = ring_slot(&ring, 2);
        float before = ring_x(&ring, 2);
        ring_scroll(&ring, pace);
        float moved = before - ring_x(&ring, ring_slot(&ring, 2) == slot ? 2 : 1);
        REQUIRE(fabsf(moved - pace) < 2e-4f, "a pole moved %f on frame %d", moved, frame);
    }
    require_spanning(&ring);
}

Test(polering, the_bot_scores_and_lasts_ten_seconds_on_twenty_seeds) {
    for (uint64_t seed = 1; seed <= 20; seed++) {
        cabinet open = cabinet_open(&polering_game, seed);
        const polering *world = open.self;
        cabinet_let_bot_play(&open, 1200);
        REQUIRE(world->phase == POLERING_RIDING && world->run.score >= 200 &&
                    polering_since(world, POLERING_ALL_ABOARD) >= 600,
                "seed %d scored %u", (int)seed, (unsigned)world->run.score);
        cabinet_close(&open);
    }
}

Test(polering, the_bot_wins_and_rides_again) {
    cabinet open = cabinet_open(&polering_game, 1);
    const polering *world = open.self;
    for (int frame = 0; frame < 36000 && world->phase != POLERING_OVER; frame++) {
        cabinet_let_bot_play(&open, 1);
    }
    cr_assert_eq(polering_game.result(world), GAME_WON);
    cabinet_let_bot_play(&open, 600);
    cr_assert(world->phase == POLERING_RIDING && world->run.score < world->best);
    cabinet_close(&open);
}

Test(polering, a_game_goes_on_alike_from_its_savestate) {
    cabinet_require_savestates_suffice(&polering_game);
}

Test(polering, a_savestate_with_an_impossible_ring_is_refused) {
    cabinet broken = cabinet_open(&polering_game, 1), open = cabinet_open(&polering_game, 2);
    ((polering *)broken.self)->ring.poles[3].gap = 0;
    uint64_t before = cabinet_hash(&open);
    cr_assert_neq(cabinet_copy(&open, &broken), TAS_OK);
    cr_assert(strstr(tas_last_error(), "out of range"));
    cr_assert_eq(cabinet_hash(&open), before);
    cabinet_close(&open);
    cabinet_close(&broken);
}
