#include "cabinet.h"
#include "roundabout/rules.h"

#include <math.h>

enum {
    MAP_SIZE = 256,
    MAP_MIDDLE = MAP_SIZE / 2
};

static bool built[MAP_SIZE][MAP_SIZE];

static bool *cell(int32_t x, int32_t y) {
    REQUIRE(abs(x) < MAP_MIDDLE && abs(y) < MAP_MIDDLE, "off the test's map");
    return &built[MAP_MIDDLE + y][MAP_MIDDLE + x];
}

static bool *beyond(grid_exit way) {
    return cell(way.x + grid_step_x(way.side), way.y + grid_step_y(way.side));
}

static void require_exact_open_list(const grid *town) {
    static uint8_t listed[MAP_SIZE][MAP_SIZE];
    memset(listed, 0, sizeof listed);
    for (size_t i = 0; i < town->open_count; i++) {
        grid_exit way = town->open[i];
        uint8_t *sides = &listed[MAP_MIDDLE + way.y][MAP_MIDDLE + way.x];
        REQUIRE(*cell(way.x, way.y) && !*beyond(way), "a listed exit is not open");
        REQUIRE(!(*sides >> way.side & 1), "an exit is listed twice");
        *sides |= (uint8_t)(1 << way.side);
    }
    size_t open = 0;
    for (size_t i = 0; i < town->count; i++) {
        const roundabout *each = &town->roundabouts[i];
        for (grid_exit way = {each->x, each->y, 0}; way.side < GRID_SIDES; way.side++) {
            REQUIRE(each->joined[way.side] == *beyond(way), "a road is wrongly joined");
            open += !*beyond(way);
        }
    }
    REQUIRE(open == town->open_count && open > 0, "%zu listed of %zu", town->open_count, open);
}

/* Returns how many neighbours the new roundabout met. */
static int expand(grid *town, uint64_t *seed) {
    grid_exit way = town->open[random_below(seed, town->open_count)];
    *beyond(way) = true;
    const roundabout *added =
        grid_add(town, way.x + grid_step_x(way.side), way.y + grid_step_y(way.side));
    REQUIRE(added, "out of memory");
    return added->joined[0] + added->joined[1] + added->joined[2] + added->joined[3];
}

static grid found_town(void) {
    grid town = {0};
    memset(built, 0, sizeof built);
    *cell(0, 0) = true;
    REQUIRE(grid_add(&town, 0, 0), "out of memory");
    return town;
}

Test(roundabout, the_open_list_equals_a_brute_force_count_and_is_never_empty) {
    uint64_t seed = 1;
    grid town = found_town();
    int meetings[GRID_SIDES + 1] = {0};
    for (int i = 0; i < 4000; i++) {
        meetings[expand(&town, &seed)]++;
        require_exact_open_list(&town);
    }
    cr_assert(meetings[0] == 0 && meetings[1] && meetings[2] && meetings[3] && meetings[4]);
    grid_free(&town);
}

Test(roundabout, the_route_leads_home_from_everywhere) {
    uint64_t seed = 2;
    grid town = found_town();
    for (int i = 0; i < 80; i++) {
        expand(&town, &seed);
        grid_exit home = town.open[random_below(&seed, town.open_count)];
        grid_route(&town, home);
        for (size_t start = 0; start < town.count; start++) {
            const roundabout *at = &town.roundabouts[start];
            for (int hops = at->hops; hops > 0; hops--) {
                int side = grid_next_side(&town, at, home);
                at = grid_find(&town, at->x + grid_step_x(side), at->y + grid_step_y(side));
                REQUIRE(at, "the route leaves the road");
            }
            REQUIRE(at->x == home.x && at->y == home.y, "the route ends elsewhere");
        }
    }
    grid_free(&town);
}

Test(roundabout, reverse_is_half_the_forward_force_and_brakes) {
    car ahead = {0}, back = {0}, braking = {.velocity_x = 15}, coasting = braking;
    car_drive(&ahead, &(car_controls){.forward = true});
    car_drive(&back, &(car_controls){.reverse = true});
    car_drive(&braking, &(car_controls){.reverse = true});
    car_drive(&coasting, &(car_controls){0});
    cr_assert(ahead.velocity_x > 0 && back.velocity_x == -ahead.velocity_x / 2);
    cr_assert_lt(braking.velocity_x, coasting.velocity_x);
}

Test(roundabout, the_handbrake_turns_a_corner_into_a_drift) {
    car gripping = {.velocity_x = 16}, drifting = gripping;
    for (int frame = 0; frame < 25; frame++) {
        car_drive(&gripping, &(car_controls){.forward = true, .left = true});
        car_drive(&drifting, &(car_controls){.forward = true, .left = true, .handbrake = true});
    }
    cr_assert_gt(car_slip(&drifting), 1.5f * car_slip(&gripping));
}

static void drive_on(car *driven, const grid *town, car_controls controls) {
    const roundabout *here = car_roundabout(driven, town);
    REQUIRE(here, "the car left the town");
    car_drive(driven, &controls);
    car_keep_on_road(driven, here);
    float x = fabsf(remainderf(driven->x, GRID_PITCH)),
          y = fabsf(remainderf(driven->y, GRID_PITCH));
    REQUIRE(hypotf(x, y) > ISLAND_RADIUS &&
                (hypotf(x, y) < ROUNDABOUT_RADIUS || fminf(x, y) < ROAD_HALF_WIDTH),
            "the car is on the grass");
}

/* Whether holding these for three seconds gets it a good way from where it is. */
static bool gets_away(car driven, const grid *town, car_controls controls) {
    car start = driven;
    driven.velocity_x = driven.velocity_y = 0;
    for (int frame = 0; frame < 180; frame++) {
        drive_on(&driven, town, controls);
        if (hypotf(driven.x - start.x, driven.y - start.y) > 3) {
            return true;
        }
    }
    return false;
}

Test(roundabout, no_wall_traps_the_car_or_lets_it_through) {
    uint64_t seed = 3;
    grid town = found_town();
    for (int i = 0; i < 5; i++) {
        expand(&town, &seed);
    }
    car driven = {.y = 8};
    for (int trial = 0; trial < 3000; trial++) {
        uint64_t keys = random_bits(&seed);
        car_controls wild = {(keys & 7) == 0, (keys & 7) == 1, keys & 24, keys & 32, keys % 7 == 0};
        for (size_t frames = random_below(&seed, 150); frames > 0; frames--) {
            drive_on(&driven, &town, wild);
        }
        REQUIRE(gets_away(driven, &town, (car_controls){.forward = true, .left = true}) &&
                    gets_away(driven, &town, (car_controls){.forward = true, .right = true}),
                "trapped at %g, %g", driven.x, driven.y);
    }
    grid_free(&town);
}

Test(roundabout, traffic_circles_either_way_along_the_tangent_faster_inside) {
    tas_random random;
    tas_random_seed(&random, 1, 0);
    int clockwise = 0;
    for (int trial = 0; trial < 100; trial++) {
        traffic before, after;
        traffic_start(&before, TRAFFIC_MOST_CARS, &random);
        after = before;
        traffic_move(&after);
        for (int i = 0; i < TRAFFIC_MOST_CARS; i++) {
            const traffic_car *was = &before.cars[i], *is = &after.cars[i];
            float x = cosf(is->angle) - cosf(was->angle), y = sinf(is->angle) - sinf(was->angle);
            float rate = 0.7f / 60 * ((12.5f - was->radius) / 12.5f + 0.5f);
            float ahead = x * cosf(traffic_heading(was)) + y * sinf(traffic_heading(was));
            REQUIRE(fabsf(ahead / rate - 1) < 1e-3f, "went %g ahead, not %g", ahead, rate);
            clockwise += was->direction > 0;
        }
    }
    cr_assert(clockwise > 150 && clockwise < 350);
}

Test(roundabout, a_crash_dents_the_car_and_stops_the_other_for_good) {
    cabinet open = cabinet_open(&roundabout_game, 1);
    roundabout_world *world = open.self;
    traffic_car *other = &world->town.roundabouts[0].traffic.cars[0];
    other->angle = HALF_TURN / 2;
    world->trip.phase = ROUNDABOUT_DRIVING;
    world->trip.deadline = 1000;
    world->trip.car.y = other->radius + 2.2f;
    world->trip.car.velocity_y = -12;
    for (int frame = 0; frame < 5; frame++) {
        cabinet_record(&open, &(car_controls){.forward = true});
    }
    cr_assert(other->wrecked && world->trip.dents == 1);
    float angle = other->angle;
    for (int frame = 0; frame < 2 * TRAFFIC_BURN_FRAMES; frame++) {
        cabinet_record(&open, &(car_controls){0});
    }
    cr_assert(other->angle == angle && !traffic_is_solid(other));
    cabinet_close(&open);
}

Test(roundabout, dawdling_loses_and_the_handbrake_restarts) {
    cabinet open = cabinet_open(&roundabout_game, 1);
    for (int frame = 0; frame < 1200; frame++) {
        cabinet_record(&open, &(car_controls){.forward = frame == 0});
    }
    cr_assert_eq(roundabout_game.result(open.self), GAME_LOST);
    cabinet_record(&open, &(car_controls){.handbrake = true});
    cr_assert_eq(roundabout_game.result(open.self), GAME_PLAYING);
    cabinet_close(&open);
}

Test(roundabout, the_bot_scores_and_lasts_ten_seconds_on_twenty_seeds) {
    for (uint64_t seed = 1; seed <= 20; seed++) {
        cabinet open = cabinet_open(&roundabout_game, seed);
        const journey *trip = &((const roundabout_world *)open.self)->trip;
        cabinet_let_bot_play(&open, 1200);
        REQUIRE(trip->phase == ROUNDABOUT_DRIVING && trip->homes >= 2 && trip->score >= 200 &&
                    roundabout_since(trip, ROUNDABOUT_START) >= 600,
                "seed %d found %d homes", (int)seed, trip->homes);
        cabinet_close(&open);
    }
}

Test(roundabout, the_town_shrinks_and_grows_with_seeks_across_a_won_game) {
    cabinet open = cabinet_open(&roundabout_game, 1);
    const roundabout_world *world = open.self;
    for (int frame = 0; frame < 36000 && roundabout_game.result(world) != GAME_WON; frame++) {
        cabinet_let_bot_play(&open, 1);
    }
    tas_frame won = tas_timeline_frame(open.timeline);
    uint64_t hash = cabinet_hash(&open);
    cr_assert_eq(world->town.count, ROUNDABOUT_GOAL);
    cabinet_let_bot_play(&open, 600);
    cr_assert(world->trip.phase == ROUNDABOUT_DRIVING && world->town.count < 5);
    REQUIRE_OK(tas_timeline_seek(open.timeline, 10));
    cr_assert(world->town.count == 1 && world->town.open_count == GRID_SIDES);
    REQUIRE_OK(tas_timeline_seek(open.timeline, won));
    cr_assert(world->town.count == ROUNDABOUT_GOAL && cabinet_hash(&open) == hash);
    cabinet_close(&open);
}

Test(roundabout, a_game_goes_on_alike_from_its_savestate) {
    cabinet_require_savestates_suffice(&roundabout_game);
}

Test(roundabout, a_savestate_with_no_open_exit_is_refused) {
    cabinet broken = cabinet_open(&roundabout_game, 1), open = cabinet_open(&roundabout_game, 2);
    ((roundabout_world *)broken.self)->town.open_count = 0;
    uint64_t before = cabinet_hash(&open);
    cr_assert_neq(cabinet_copy(&open, &broken), TAS_OK);
    cr_assert(strstr(tas_last_error(), "this town"));
    cr_assert_eq(cabinet_hash(&open), before);
    cabinet_close(&open);
    cabinet_close(&broken);
}
