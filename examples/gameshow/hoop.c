#include "hoop.h"

static const tas_field ball_fields[] = {
    TAS_FIELD(ball, position.x, TAS_F32), TAS_FIELD(ball, position.y, TAS_F32),
    TAS_FIELD(ball, velocity.x, TAS_F32), TAS_FIELD(ball, velocity.y, TAS_F32),
    TAS_FIELD(ball, angle, TAS_F32),      TAS_FIELD(ball, spin, TAS_F32),
};

static const tas_field fields[] = {
    TAS_NESTED(hoop, ball, ball, ball_fields),
    TAS_FIELD(hoop, thrown, TAS_BOOL),
    TAS_FIELD(hoop, aim, TAS_F32),
    TAS_FIELD(hoop, thrown_at, TAS_I32),
    TAS_FIELD(hoop, frames_left, TAS_I32),
    TAS_FIELD(hoop, touched_rim, TAS_BOOL),
};

static bool is_sound(const void *self) {
    const hoop *round = self;
    return round->thrown_at >= 0 && round->frames_left >= 0 && round->frames_left <= HOOP_FRAMES;
}

static void enter(void *self, show_state *show) {
    hoop *round = self;
    round->ball.position = (vec2){BALL_X, BALL_Y};
    round->frames_left = HOOP_FRAMES;
    show_say(show, MOOD_SMUG, "Click to throw. The further from the ball, the harder. Go!");
}

static void judge(hoop *round, show_state *show, unsigned events) {
    round->frames_left--;
    if (events & BALL_SCORED) {
        show_win(show, MOOD_SHOCKED, "It went IN? I measured that hoop myself!");
    } else if (events & BALL_HIT_FLOOR) {
        show_fail(show, MOOD_LAUGHING,
                  round->touched_rim ? "Ooh, off the rim! So close, and so worthless."
                                     : "Ha! You hit the floor, and on your very first try.");
    } else if (round->frames_left == 0) {
        show_fail(show, MOOD_SMUG,
                  round->thrown ? "Time! Whatever that ball does now, it does as a hobby."
                                : "Time! It works better if you let go of the ball.");
    } else if (round->frames_left % FRAMES_PER_SECOND == 0) {
        show_sound(show, SOUND_TICK);
    }
}

static tas_status step(void *self, const show_input *input, show_state *show) {
    hoop *round = self;
    bool playing = show->phase == PHASE_PLAYING;
    if (playing && input->click && !round->thrown) {
        round->thrown = true;
        round->thrown_at = show->clock;
        round->aim = input_point(input);
        round->ball = ball_thrown_at(round->aim);
        show_sound(show, SOUND_THROW);
    }
    unsigned events = round->thrown ? ball_fly(&round->ball) : 0;
    if (events & BALL_HIT_RIM) {
        round->touched_rim = true;
        show_sound(show, SOUND_RIM);
    }
    if (events & (BALL_HIT_WALL | BALL_HIT_FLOOR)) {
        show_sound(show, SOUND_BOUNCE);
    }
    if (playing) {
        judge(round, show, events);
    }
    return TAS_OK;
}

static const char *hint(const void *self, const show_state *show, int level) {
    static const char *const hints[HINT_LEVELS] = {
        "I get one throw, but nobody said how often. Rewind, and aim a little differently.",
        "My click is in the timeline. Nudge its x or y there, and watch the whole throw change.",
        "A high lob drops in best. Try x 438, y 140.",
    };
    const hoop *round = self;
    if (level == 0 && show->phase == PHASE_FAILED && round->frames_left == 0) {
        return "The clock only runs when I let it. Rewind, pause, and aim in peace.";
    }
    return hints[level];
}

const scene_rules hoop_rules = {
    .name = "hoop",
    .title = "One Shot",
    .size = sizeof(hoop),
    .fields = fields,
    .field_count = TAS_COUNT(fields),
    .is_sound = is_sound,
    .enter = enter,
    .step = step,
    .hint = hint,
};
