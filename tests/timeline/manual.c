/* The code that docs/timeline.md shows. */
#include "support/game.h"

#include <stdio.h>

typedef struct ball {
    int32_t x;
} ball;

typedef struct pad {
    int8_t stick;
} pad;

static tas_status step_ball(void *user, const void *input, tas_step *step) {
    ball *game = user;
    game->x += ((const pad *)input)->stick;
    if (game->x < 0) {
        game->x = 0;
        return tas_step_emit(step, "bounce", sizeof "bounce");
    }
    return TAS_OK;
}

static tas_status start_timeline(tas_state *state, ball *game, tas_timeline **timeline) {
    static const tas_field pad_fields[] = {TAS_FIELD(pad, stick, TAS_I8)};
    tas_timeline_desc desc = {
        .state = state,
        .step = step_ball,
        .user = game,
        .input_size = sizeof(pad),
        .input_fields = pad_fields,
        .input_field_count = TAS_COUNT(pad_fields),
    };
    return tas_timeline_create(&desc, timeline);
}

static int bounces;

static void play_sound(const char *name) {
    bounces += strcmp(name, "bounce") == 0;
}

static tas_status tick(tas_timeline *timeline, pad input, bool rewinding) {
    if (rewinding) {
        return tas_timeline_seek(timeline, tas_timeline_frame(timeline) - 1);
    }
    tas_status status = tas_timeline_record(timeline, &input);
    for (tas_event event; tas_timeline_poll(timeline, &event);) {
        play_sound(event.data);
    }
    return status;
}

static int32_t drawn_x;

static void draw(const ball *game) {
    drawn_x = game->x;
}

static tas_status draw_ahead(tas_timeline *timeline, const ball *game) {
    tas_status status = tas_timeline_run_ahead(timeline, 2);
    draw(game);
    return status;
}

static bool frame_has_time_left(void) {
    return true;
}

static tas_status use_spare_time(tas_timeline *timeline) {
    tas_status status = TAS_OK;
    for (bool more = true; more && status == TAS_OK && frame_has_time_left();) {
        status = tas_timeline_tidy(timeline, &more);
    }
    return status;
}

static void print_costs(const tas_timeline *timeline, FILE *log) {
    tas_block_cost cost;
    for (size_t block = 0; tas_timeline_get_cost(timeline, block, &cost); block++) {
        fprintf(log, "%s takes %zu bytes\n", cost.block, cost.stored_bytes);
        for (size_t i = 0; i < cost.range_count; i++) {
            fprintf(log, "  busy at %zu: %s\n", cost.ranges[i].offset, cost.ranges[i].path);
        }
    }
}

static tas_state *state_of(ball *game) {
    tas_state *state = NULL;
    REQUIRE_OK(tas_state_create(NULL, &state));
    REQUIRE_OK(tas_state_add(
        state, &(tas_block_desc){.name = "ball", .data = game, .size = sizeof *game}));
    return state;
}

Test(manual, holding_rewind_takes_the_ball_back_in_silence) {
    ball game = {.x = 5};
    tas_state *state = state_of(&game);
    tas_timeline *timeline = NULL;
    REQUIRE_OK(start_timeline(state, &game, &timeline));
    for (int i = 0; i < 3; i++) {
        REQUIRE_OK(tick(timeline, (pad){-2}, false));
    }
    cr_assert(game.x == 0 && bounces == 1);
    for (int i = 0; i < 5; i++) {
        REQUIRE_OK(tick(timeline, (pad){0}, true));
    }
    cr_assert(game.x == 5 && bounces == 1);
    tas_timeline_destroy(timeline);
    tas_state_destroy(state);
}

Test(manual, running_ahead_draws_the_future_and_records_none_of_it) {
    ball game = {0};
    tas_state *state = state_of(&game);
    tas_timeline *timeline = NULL;
    REQUIRE_OK(start_timeline(state, &game, &timeline));
    for (int frame = 1; frame <= 3; frame++) {
        REQUIRE_OK(tick(timeline, (pad){1}, false));
        REQUIRE_OK(draw_ahead(timeline, &game));
        cr_assert(drawn_x == frame + 2 && tas_timeline_length(timeline) == frame);
    }
    tas_timeline_destroy(timeline);
    tas_state_destroy(state);
}

Test(manual, spare_time_seals_frames_whose_cost_is_then_told) {
    ball game = {0};
    tas_state *state = state_of(&game);
    tas_timeline *timeline = NULL;
    REQUIRE_OK(start_timeline(state, &game, &timeline));
    for (int frame = 0; frame < 3000; frame++) {
        REQUIRE_OK(tick(timeline, (pad){1}, false));
        REQUIRE_OK(use_spare_time(timeline));
    }
    tas_history_stats stats;
    tas_timeline_get_stats(timeline, &stats);
    cr_assert_gt(stats.sealed_frames, 0);

    char printed[256] = "";
    FILE *log = tmpfile();
    cr_assert_not_null(log);
    print_costs(timeline, log);
    cr_assert_eq(fseek(log, 0, SEEK_SET), 0);
    cr_assert_gt(fread(printed, 1, sizeof printed - 1, log), 0);
    cr_assert_eq(fclose(log), 0);
    cr_assert(strstr(printed, "ball takes ") && strstr(printed, "busy at 0"), "%s", printed);
    tas_timeline_destroy(timeline);
    tas_state_destroy(state);
}
