#include "duck.h"

static const tas_field fields[] = {
    TAS_FIELD(duck_state, lane, TAS_F32),    TAS_FIELD(duck_state, shot, TAS_U8),
    TAS_FIELD(duck_state, shot_x, TAS_F32),  TAS_FIELD(duck_state, shot_y, TAS_F32),
    TAS_FIELD(duck_state, shot_at, TAS_I32),
};

bool duck_is_up(int32_t clock) {
    return clock >= DUCK_APPEARS && clock < DUCK_APPEARS + DUCK_FRAMES;
}

vec2 duck_position(const duck_state *duck, int32_t clock) {
    /* A hop: -1 as it leaves the water, 0 at the top, 1 as it lands. */
    float hop = ((float)(clock - DUCK_APPEARS) + 0.5F) * 2 / DUCK_FRAMES - 1;
    return (vec2){duck->lane - 36 * hop, 290 + 75 * hop * hop};
}

static void enter(void *self, show_state *show) {
    duck_state *duck = self;
    duck->lane = (float)tas_random_range(&show->random, 350, 620);
    show_say(show, MOOD_CHEERY,
             "One duck. One bullet. Take your best shot! And don't let me see you aim it at me.");
}

static duck_shot judge_shot(const duck_state *duck, vec2 aim, const show_state *show) {
    if (host_covers(&show->host, aim)) {
        return show->host.eye_shut ? SHOT_UNSEEN : SHOT_SEEN;
    }
    vec2 target = duck_position(duck, show->clock);
    float across = aim.x - target.x;
    float down = aim.y - target.y;
    bool on_target = across * across + down * down <= DUCK_RADIUS * DUCK_RADIUS;
    return duck_is_up(show->clock) && on_target ? SHOT_HIT_DUCK : SHOT_MISSED;
}

static void fire(duck_state *duck, vec2 aim, show_state *show) {
    duck->shot = (uint8_t)judge_shot(duck, aim, show);
    duck->shot_x = aim.x;
    duck->shot_y = aim.y;
    duck->shot_at = show->clock;
    show_sound(show, SOUND_SHOT);
    switch (duck->shot) {
    case SHOT_UNSEEN:
        show_sound(show, SOUND_HIT);
        show_win(show, MOOD_DAZED, "OW! Who did that?! I didn't see... so I can't disqualify...");
        break;
    case SHOT_SEEN:
        show_fail(show, MOOD_ANGRY, "I SAW that! With my own eye! You are DISQUALIFIED!");
        break;
    case SHOT_HIT_DUCK:
        show_sound(show, SOUND_QUACK);
        show_fail(show, MOOD_LAUGHING, "You shot our mascot! Whoever said to shoot the DUCK?");
        break;
    default:
        show_fail(show, MOOD_LAUGHING, "Missed! And that was your only bullet! Oh, my sides!");
        break;
    }
}

static tas_status step(void *self, const show_input *input, show_state *show) {
    duck_state *duck = self;
    if (input->click && duck->shot == SHOT_UNFIRED) {
        fire(duck, input_point(input), show);
    } else if (input->click) {
        show_sound(show, SOUND_EMPTY);
    }
    if (show->clock + 1 == DUCK_APPEARS) {
        show_sound(show, SOUND_QUACK);
    }
    if (show->clock == DUCK_TOO_LATE && duck->shot == SHOT_UNFIRED) {
        show_fail(show, MOOD_LAUGHING, "Too slow! You never even fired! I can't look! HA HA HA!");
    }
    return TAS_OK;
}

static const char *hint(const void *self, const show_state *show, int level) {
    static const char *const nudges[] = {
        [SHOT_UNFIRED] = "He said to take my best shot. He never said at what.",
        [SHOT_MISSED] = "My only bullet, wasted. And just look at him, laughing himself blind.",
        [SHOT_HIT_DUCK] = "So the duck is a decoy. Who else deserves a cork?",
        [SHOT_SEEN] = "Right target, wrong moment. It's only cheating if he sees it.",
        [SHOT_UNSEEN] = "That felt wonderful.",
    };
    const duck_state *duck = self;
    if (level == 0 && duck->shot == SHOT_UNFIRED && show->phase == PHASE_FAILED) {
        return "I've lost... but I still have my bullet, and he isn't looking.";
    }
    if (level == 0) {
        return nudges[duck->shot];
    }
    return level == 1 ? "Whenever I lose, he laughs so hard that his eye shuts."
                      : "Hold fire and let the duck go. Then shoot the host while he's laughing.";
}

static bool is_sound(const void *self) {
    const duck_state *duck = self;
    return duck->shot <= SHOT_UNSEEN;
}

const scene_rules duck_rules = {
    .name = "duck",
    .title = "Sitting Duck",
    .size = sizeof(duck_state),
    .fields = fields,
    .field_count = TAS_COUNT(fields),
    .is_sound = is_sound,
    .enter = enter,
    .step = step,
    .hint = hint,
};
