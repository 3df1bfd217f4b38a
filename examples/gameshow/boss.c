#include "boss.h"
#include "vector.h"

enum {
    CORK_SPEED = 15,
    LONG_SHOT_SPEED = 24, /* of a cork aimed off the stage, which carries it to the hiding hand */
    RECOIL = 4,
    RELOAD_FRAMES = 8,
    HAND_SHY_FRAMES = 14 * FRAMES_PER_SECOND, /* how long it hides if he never has to rewind */
    HAND_HIDING_X = STAGE_WIDTH + 90,
    SECOND_LINE = 170
};

static const float drag = 0.965F;

static const tas_field vec2_fields[] = {TAS_FIELD(vec2, x, TAS_F32), TAS_FIELD(vec2, y, TAS_F32)};

static const tas_field body_fields[] = {
    TAS_NESTED(body, position, vec2, vec2_fields),
    TAS_NESTED(body, velocity, vec2, vec2_fields),
};

static const tas_field cork_fields[] = {
    TAS_NESTED(cork_state, body, body, body_fields),
    TAS_FIELD(cork_state, flying, TAS_BOOL),
};

static const tas_field spike_fields[] = {
    TAS_NESTED(spike_state, position, vec2, vec2_fields),
    TAS_NESTED(spike_state, heading, vec2, vec2_fields),
    TAS_FIELD(spike_state, phase, TAS_U8),
    TAS_FIELD(spike_state, frames_left, TAS_I32),
};

static const tas_field spark_fields[] = {
    TAS_NESTED(spark_state, position, vec2, vec2_fields),
    TAS_FIELD(spark_state, kind, TAS_U8),
    TAS_FIELD(spark_state, frames_left, TAS_U8),
};

static const tas_field fields[] = {
    TAS_NESTED(boss_state, contestant, body, body_fields),
    TAS_NESTED(boss_state, aim, vec2, vec2_fields),
    TAS_FIELD(boss_state, reload, TAS_U8),
    TAS_NESTED(boss_state, corks, cork_state, cork_fields),
    TAS_NESTED(boss_state, spikes, spike_state, spike_fields),
    TAS_NESTED(boss_state, sparks, spark_state, spark_fields),
    TAS_NESTED(boss_state, hand, vec2, vec2_fields),
    TAS_FIELD(boss_state, hand_away, TAS_I32),
    TAS_FIELD(boss_state, rewinds, TAS_U8),
    TAS_FIELD(boss_state, wounds, TAS_U8),
    TAS_FIELD(boss_state, blocked_shots, TAS_U8),
    TAS_FIELD(boss_state, shake, TAS_U8),
};

uint8_t boss_note(const boss_state *boss) {
    int rewinds = boss->rewinds < MOST_REWINDS ? boss->rewinds + 1 : MOST_REWINDS;
    return (uint8_t)(boss->wounds * (MOST_REWINDS + 1) + rewinds);
}

static void read_note(boss_state *boss, uint8_t note, show_state *show) {
    static const char *const taunts[] = {
        "Again! I could do this all night. Although my wrist is getting tired.",
        "Take two! I'll just keep my hand right here on the timeline.",
        "And again, from the top! The audience loves a rerun.",
    };
    int wounds = note / (MOST_REWINDS + 1);
    boss->wounds = (uint8_t)(wounds < HAND_WOUNDS ? wounds : HAND_WOUNDS - 1);
    boss->rewinds = note % (MOST_REWINDS + 1);
    boss->hand_away = 0;
    show_say(show, MOOD_SMUG, taunts[boss->rewinds == 1 ? 1 : boss->rewinds % 2 * 2]);
}

bool boss_hand_flinches(const boss_state *boss) {
    return boss->hand_away > 0 && boss->wounds > 0;
}

vec2 boss_hand_post(int32_t clock) {
    float seconds = (float)clock / FRAMES_PER_SECOND;
    return (vec2){ARENA_RIGHT - 52 + 16 * tas_sin(2.3F * seconds),
                  (ARENA_TOP + ARENA_BOTTOM) / 2.0F + 105 * tas_sin(1.1F * seconds)};
}

void boss_add_spark(boss_state *boss, spark_kind kind, vec2 position) {
    spark_state *oldest = boss->sparks;
    for (int index = 1; index < MOST_SPARKS; index++) {
        if (boss->sparks[index].frames_left < oldest->frames_left) {
            oldest = &boss->sparks[index];
        }
    }
    oldest->position = position;
    oldest->kind = (uint8_t)kind;
    oldest->frames_left = SPARK_FRAMES;
}

static void enter(void *self, show_state *show) {
    boss_state *boss = self;
    boss->contestant.position = (vec2){450, 320};
    boss->aim = (vec2){-1, 0};
    boss->hand = (vec2){HAND_HIDING_X, 320};
    boss->hand_away = BOSS_TAKE_STARTS + HAND_SHY_FRAMES;
    for (int index = 0; index < MOST_SPIKES; index++) {
        boss->spikes[index].frames_left = 70 * index;
    }
    show_say(show, MOOD_ANGRY,
             "That timeline is MINE now! Good thing I keep a spare hand for emergencies.");
}

static void fire(boss_state *boss, vec2 target, show_state *show) {
    body *contestant = &boss->contestant;
    for (int index = 0; index < MOST_CORKS; index++) {
        cork_state *each = &boss->corks[index];
        if (!each->flying) {
            boss->aim = vec2_towards(contestant->position, target);
            boss->reload = RELOAD_FRAMES;
            each->flying = true;
            each->body.position = vec2_along(contestant->position, boss->aim, CONTESTANT_RADIUS);
            each->body.velocity = vec2_along((vec2){0, 0}, boss->aim,
                                             target.x < STAGE_WIDTH ? CORK_SPEED : LONG_SHOT_SPEED);
            contestant->velocity = vec2_along(contestant->velocity, boss->aim, -RECOIL);
            show_sound(show, SOUND_SHOT);
            return;
        }
    }
}

static void drift(float *position, float *velocity, float low, float high) {
    *velocity *= drag;
    /* Coming to rest keeps the state, and so the history, still. */
    if (fabsf(*velocity) < 0.01F) {
        *velocity = 0;
    }
    *position += *velocity;
    if (*position < low || *position > high) {
        *position = *position < low ? low : high;
        *velocity *= -0.8F;
    }
}

static void block(boss_state *boss, vec2 point, show_state *show) {
    boss_add_spark(boss, SPARK_BLOCKED, point);
    show_sound(show, SOUND_BLOCKED);
    if (boss->blocked_shots < UINT8_MAX && ++boss->blocked_shots % 6 == 1 &&
        show->phase == PHASE_PLAYING && show->clock > BOSS_SPIKES_START) {
        show_say(show, MOOD_SMUG, "Blocked! Every part of me that's over HERE is corkproof.");
    }
}

static void wound_hand(boss_state *boss, vec2 point, show_state *show) {
    static const char *const yelps[HAND_WOUNDS - 1] = {
        "OW! Not the hand! I need that for rewinding!",
        "Stop that! It's outside time! It doesn't heal!",
        "More spikes! Somebody bring me more spikes!",
        "That was my best pointing finger!",
        "I can still... hold on... with one pinkie...",
    };
    boss_add_spark(boss, SPARK_HAND, point);
    show_sound(show, SOUND_HIT);
    boss->hand_away = HAND_FLINCH_FRAMES;
    boss->shake = 14;
    if (++boss->wounds < HAND_WOUNDS) {
        show_say(show, boss->wounds % 2 ? MOOD_SHOCKED : MOOD_ANGRY, yelps[boss->wounds - 1]);
        return;
    }
    for (int index = 0; index < MOST_SPIKES; index++) {
        boss_pop_spike(boss, boss->spikes[index].position, show);
    }
    boss->shake = 40;
    show_sound(show, SOUND_EXPLOSION);
    show_win(show, MOOD_SHOCKED, "My hand! The timeline! You've JAMMED it!");
}

/* Returns whether it flies on. */
static bool fly(boss_state *boss, body *cork, show_state *show) {
    vec2 point = vec2_along(cork->position, cork->velocity, 1);
    cork->position = point;
    if (vec2_distance(point, host_eye(&show->host)) < SHIELD_RADIUS ||
        host_covers(&show->host, point)) {
        block(boss, point, show);
        return false;
    }
    bool long_shot = vec2_distance((vec2){0, 0}, cork->velocity) > CORK_SPEED + 1;
    if ((boss->hand_away == 0 || long_shot) && show->phase == PHASE_PLAYING &&
        vec2_distance(point, boss->hand) < HAND_RADIUS) {
        if (boss_hand_flinches(boss)) {
            boss_add_spark(boss, SPARK_BLOCKED, point);
            show_sound(show, SOUND_BLOCKED);
        } else {
            wound_hand(boss, point, show);
        }
        return false;
    }
    float range = long_shot ? HAND_HIDING_X + HAND_RADIUS : STAGE_WIDTH;
    return !boss_pop_spike(boss, point, show) &&
           area_holds((rect){0, ARENA_TOP - 20, range, ARENA_BOTTOM - ARENA_TOP + 40}, point);
}

static void move_hand(boss_state *boss, show_state *show) {
    if (show->phase == PHASE_WON) {
        return;
    }
    if (boss->hand_away > 0 && --boss->hand_away == 0 && boss->wounds == 0 &&
        show->phase == PHASE_PLAYING) {
        show_say(show, MOOD_ANGRY, "Hold still! Must I come in there and do it by hand?");
    }
    vec2 goal = boss_hand_post(show->clock);
    if (boss->hand_away > 0 || show->phase == PHASE_FAILED) {
        goal.x = HAND_HIDING_X;
    }
    boss->hand = vec2_mix(boss->hand, goal, 0.09F);
}

static void count_down(uint8_t *frames) {
    if (*frames > 0) {
        --*frames;
    }
}

static void follow_script(boss_state *boss, const show_input *input, show_state *show) {
    if (show->clock == BOSS_GRABS) {
        boss->shake = 20;
        show_sound(show, SOUND_EXPLOSION);
    } else if (show->clock == SECOND_LINE) {
        show_say(
            show, MOOD_SMUG,
            "Click to fire your little popgun. Only its kick can move you, so do mind my spikes!");
    } else if (show->clock == BOSS_TAKE_STARTS && input->host != 0) {
        read_note(boss, input->host, show);
    } else if (show->phase == PHASE_FAILED && show->phase_clock == BOSS_GLOAT_FRAMES - 2) {
        show_sound(show, SOUND_REWIND);
    }
}

static tas_status step(void *self, const show_input *input, show_state *show) {
    boss_state *boss = self;
    body *contestant = &boss->contestant;
    count_down(&boss->reload);
    count_down(&boss->shake);
    for (int index = 0; index < MOST_SPARKS; index++) {
        count_down(&boss->sparks[index].frames_left);
    }
    follow_script(boss, input, show);

    if (input->click && boss->reload == 0 && show->phase == PHASE_PLAYING) {
        fire(boss, input_point(input), show);
    }
    drift(&contestant->position.x, &contestant->velocity.x, ARENA_LEFT + CONTESTANT_RADIUS,
          ARENA_RIGHT - CONTESTANT_RADIUS);
    drift(&contestant->position.y, &contestant->velocity.y, ARENA_TOP + CONTESTANT_RADIUS,
          ARENA_BOTTOM - CONTESTANT_RADIUS);
    move_hand(boss, show);
    for (int index = 0; index < MOST_CORKS; index++) {
        cork_state *each = &boss->corks[index];
        each->flying = each->flying && fly(boss, &each->body, show);
    }

    if (boss_step_spikes(boss, show) && show->phase == PHASE_PLAYING) {
        boss_add_spark(boss, SPARK_DEATH, contestant->position);
        boss->shake = 24;
        show_sound(show, SOUND_EXPLOSION);
        show_fail(show, MOOD_LAUGHING, "Popped! Oh, I have to see that again. Allow ME!");
    }
    return TAS_OK;
}

static const char *hint(const void *self, const show_state *show, int level) {
    static const char *const hints[HINT_LEVELS] = {
        "His eye is shielded. But whatever he's holding my timeline with isn't.",
        "Spikes dash along their line once it turns red. I can shoot them, or kick myself clear.",
        "Shoot the hand when it is open, even over the timeline. Its bruises outlast rewinds.",
    };
    (void)self;
    (void)show;
    return hints[level];
}

static bool is_sound(const void *self) {
    const boss_state *boss = self;
    return boss->wounds <= HAND_WOUNDS && boss->rewinds <= MOST_REWINDS;
}

const scene_rules boss_rules = {
    .name = "boss",
    .title = "Host Takeover",
    .size = sizeof(boss_state),
    .fields = fields,
    .field_count = TAS_COUNT(fields),
    .is_sound = is_sound,
    .enter = enter,
    .step = step,
    .hint = hint,
};
