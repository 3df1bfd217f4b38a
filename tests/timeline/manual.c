/* The code that docs/timeline.md shows. */
#include "support/game.h"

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

static tas_status rewind_one_frame(tas_history *history, tas_frame *frame) {
    return tas_history_restore(history, *frame > 0 ? *frame - 1 : 0, frame);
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

Test(manual, a_history_alone_rewinds) {
    ball game = {0};
    tas_history_desc desc = {.state = state_of(&game)};
    tas_history *history = NULL;
    REQUIRE_OK(tas_history_create(&desc, &history));
    for (game.x = 0; game.x < 10; game.x++) {
        REQUIRE_OK(tas_history_capture(history, game.x));
    }
    tas_frame frame = 9;
    REQUIRE_OK(rewind_one_frame(history, &frame));
    cr_assert(frame == 8 && game.x == 8);
    tas_history_destroy(history);
    tas_state_destroy(desc.state);
}
