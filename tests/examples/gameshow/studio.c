#include "studio.h"

#include "gameshow/production.h"

enum {
    MOST_TICKS = 100000
};

static studio build(const char *start, uint64_t seed) {
    studio made = {0};
    void *self = NULL;
    REQUIRE_OK(tas_state_create(&(tas_state_desc){.game = "gameshow", .version = SHOW_VERSION},
                                &made.state));
    REQUIRE_OK(production_create(&(game_setup){.seed = seed, .values = &start}, made.state, &self));
    tas_timeline_desc desc = {.state = made.state,
                              .step = production_step,
                              .user = self,
                              .input_size = sizeof(show_input),
                              .input_fields = show_input_fields,
                              .input_field_count = SHOW_INPUT_FIELD_COUNT};
    REQUIRE_OK(tas_timeline_create(&desc, &made.timeline));
    made.production = self;
    made.show = &made.production->show.state;
    return made;
}

studio studio_open(const char *start, uint64_t seed) {
    studio made = build(start, seed);
    while (made.show->phase == PHASE_OPENING) {
        studio_wait(&made, 1);
    }
    return made;
}

void studio_close(studio *set) {
    tas_timeline_destroy(set->timeline);
    tas_state_destroy(set->state);
    production_destroy(set->production);
}

const void *studio_block(const studio *set, scene_id scene) {
    return set->production->show.blocks[scene];
}

tas_frame studio_frame(const studio *set) {
    return tas_timeline_frame(set->timeline);
}

uint64_t studio_hash(const studio *set) {
    uint64_t hash = 0;
    REQUIRE_OK(tas_state_hash(set->state, &hash));
    return hash;
}

game_result studio_result(const studio *set) {
    return production_result(set->production);
}

bool studio_locked(const studio *set) {
    return production_locks_timeline(set->production);
}

bool studio_ended(const studio *set) {
    return tas_timeline_marks(set->timeline, studio_frame(set)) & TAS_MARK_ENDED;
}

bool studio_heard(const studio *set, sound_id id) {
    return set->heard >> id & 1;
}

bool studio_says(const studio *set, const char *words) {
    return strstr(set->show->host.line, words);
}

const char *studio_hint(const studio *set) {
    return production_hint(set->production, false);
}

static void finish_tick(studio *set, show_input *input, game_turn turn) {
    game_turn directors_turn = TURN_PLAY;
    REQUIRE_OK(production_direct(set->production, set->timeline, input, &directors_turn));
    if (turn != TURN_PLAY || directors_turn != TURN_PLAY || studio_ended(set)) {
        return;
    }
    REQUIRE_OK(tas_timeline_record(set->timeline, input));
    for (tas_event event; tas_timeline_poll(set->timeline, &event);) {
        set->heard |= UINT32_C(1) << *(const uint8_t *)event.data;
    }
}

void studio_tick(studio *set, show_input input) {
    finish_tick(set, &input, TURN_PLAY);
}

void studio_click(studio *set, vec2 point) {
    studio_tick(set, (show_input){.x = (int16_t)point.x, .y = (int16_t)point.y, .click = true});
}

void studio_wait(studio *set, int ticks) {
    for (int tick = 0; tick < ticks; tick++) {
        studio_tick(set, (show_input){0});
    }
}

void studio_hold(studio *set, int ticks) {
    for (int tick = 0; tick < ticks; tick++) {
        finish_tick(set, &(show_input){0}, TURN_TAKEN);
    }
}

show_phase studio_await_verdict(studio *set) {
    for (int tick = 0; set->show->phase != PHASE_WON && set->show->phase != PHASE_FAILED; tick++) {
        REQUIRE(tick < MOST_TICKS, "no verdict");
        studio_wait(set, 1);
    }
    return (show_phase)set->show->phase;
}

void studio_seek(studio *set, tas_frame frame) {
    REQUIRE_OK(tas_timeline_seek(set->timeline, frame));
}

bool studio_bot_tick(studio *set) {
    show_input input = {0};
    game_turn turn = TURN_PLAY;
    REQUIRE_OK(production_bot(set->production, set->timeline, &input, &turn));
    finish_tick(set, &input, turn);
    return turn != TURN_DONE;
}

void studio_run_bot(studio *set) {
    for (int tick = 0; studio_bot_tick(set); tick++) {
        REQUIRE(tick < MOST_TICKS, "the bot is stuck in scene %d", set->show->scene);
    }
}

void studio_require_replay(studio *set) {
    size_t size = 0;
    REQUIRE_OK(tas_timeline_save(set->timeline, NULL, 0, &size));
    void *bytes = malloc(size);
    REQUIRE_OK(tas_timeline_save(set->timeline, bytes, size, &size));
    studio fresh = build(NULL, 0);
    REQUIRE_OK(tas_timeline_load(fresh.timeline, bytes, size));
    free(bytes);
    while (studio_frame(&fresh) < studio_frame(set)) {
        REQUIRE_OK(tas_timeline_play(fresh.timeline));
    }
    REQUIRE(studio_hash(&fresh) == studio_hash(set), "the replay differs");
    studio_close(&fresh);
}
