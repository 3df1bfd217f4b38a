#include "duel.h"
#include "vector.h"

enum {
    SECOND_LINE = 150
};

static const tas_field fields[] = {
    TAS_FIELD(duel_state, signal, TAS_I32),     TAS_FIELD(duel_state, leap_x, TAS_F32),
    TAS_FIELD(duel_state, leap_y, TAS_F32),     TAS_FIELD(duel_state, outcome, TAS_U8),
    TAS_FIELD(duel_state, decided_at, TAS_I32), TAS_FIELD(duel_state, shot_x, TAS_F32),
    TAS_FIELD(duel_state, shot_y, TAS_F32),
};

static void enter(void *self, show_state *show) {
    duel_state *duel = self;
    duel->signal = DUEL_LOADED + tas_random_range(&show->random, 80, 220);
    duel->leap_x = (float)tas_random_range(&show->random, 250, 400);
    duel->leap_y = (float)tas_random_range(&show->random, 215, 250);
    show_say(show, MOOD_ANGRY, "So. Now NOBODY can rewind. We'll settle this live on air.");
}

static void decide(duel_state *duel, duel_outcome outcome, show_state *show) {
    static const char *const gloats[] = {
        [DUEL_TOO_SOON] = "Blocked! Too soon. Good night, everybody!",
        [DUEL_MISSED] = "Wide! And no second takes. Good night, everybody!",
        [DUEL_TOO_SLOW] = "So that's how fast you really are. Good night, everybody!",
    };
    duel->outcome = (uint8_t)outcome;
    duel->decided_at = show->clock;
    show_sound(show, SOUND_SHOT);
    if (outcome == DUEL_HIT) {
        show_sound(show, SOUND_EXPLOSION);
        show_win(show, MOOD_DAZED, "Fair and square... in real time... who even DOES that...");
    } else {
        show_sound(show, outcome == DUEL_TOO_SOON ? SOUND_BLOCKED : SOUND_HIT);
        show_fail(show, MOOD_LAUGHING, gloats[outcome]);
    }
}

static void move_host(const duel_state *duel, show_state *show) {
    host_state *host = &show->host;
    if (show->clock < duel->signal || duel->outcome == DUEL_TOO_SOON) {
        return;
    }
    bool landing = duel->outcome != DUEL_UNDECIDED;
    vec2 goal = {duel->leap_x, landing ? HOST_Y : duel->leap_y};
    vec2 head = vec2_mix((vec2){host->x, host->y}, goal, 3.0F / DUEL_LEAP_FRAMES);
    host->x = head.x;
    host->y = head.y;
}

static void await_shot(duel_state *duel, const show_input *input, show_state *show) {
    if (input->click && show->clock >= DUEL_LOADED) {
        vec2 aim = input_point(input);
        duel_outcome outcome = host_covers(&show->host, aim) ? DUEL_HIT : DUEL_MISSED;
        duel->shot_x = aim.x;
        duel->shot_y = aim.y;
        decide(duel, show->clock <= duel->signal ? DUEL_TOO_SOON : outcome, show);
    } else if (show->clock == SECOND_LINE) {
        show_say(show, MOOD_SMUG,
                 "One cork each. When I say DRAW, my shield drops, and not a moment before!");
    } else if (show->clock == DUEL_LOADED) {
        show_say(show, MOOD_ANGRY, "Ready...");
        show_sound(show, SOUND_WIND_UP);
    } else if (show->clock == duel->signal) {
        show_say(show, MOOD_ANGRY, "DRAW!");
        show_sound(show, SOUND_DASH);
    } else if (show->clock - DUEL_DRAW_FRAMES == duel->signal) {
        decide(duel, DUEL_TOO_SLOW, show);
    }
}

static tas_status step(void *self, const show_input *input, show_state *show) {
    duel_state *duel = self;
    if (duel->outcome == DUEL_UNDECIDED) {
        await_shot(duel, input, show);
    }
    move_host(duel, show);
    return TAS_OK;
}

static const char *hint(const void *self, const show_state *show, int level) {
    static const char *const before[HINT_LEVELS] = {
        "No tricks left. Just me, and one cork.",
        "He won't be standing there once he has said it.",
        "Wait for DRAW, see where he leaps, and click on him. I have just over a second.",
    };
    static const char *const after[HINT_LEVELS] = {
        "That's the show. But listen: the timeline has come unstuck.",
        "I can rewind to before the duel, and ask for a rematch.",
        "Rewind, and record again. Wait for DRAW, see where he leaps, and click on him.",
    };
    (void)self;
    return show->phase == PHASE_FAILED ? after[level] : before[level];
}

const scene_rules duel_rules = {
    .name = "duel",
    .title = "Live Finale",
    .size = sizeof(duel_state),
    .fields = fields,
    .field_count = TAS_COUNT(fields),
    .seamless = true,
    .enter = enter,
    .step = step,
    .hint = hint,
};
