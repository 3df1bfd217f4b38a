#include "choice.h"

static const tas_field fields[] = {
    TAS_FIELD(choice, picked, TAS_U8),
    TAS_FIELD(choice, wrong, TAS_U8),
    TAS_FIELD(choice, picked_at, TAS_I32),
};

rect answer_button(answer which) {
    return (rect){which == ANSWER_HALF_FULL ? 240 : 555, 214, 175, 76};
}

answer answer_at(vec2 point) {
    if (area_holds(answer_button(ANSWER_HALF_FULL), point)) {
        return ANSWER_HALF_FULL;
    }
    return area_holds(answer_button(ANSWER_HALF_EMPTY), point) ? ANSWER_HALF_EMPTY : ANSWER_NONE;
}

answer other_answer(answer which) {
    return which == ANSWER_HALF_FULL ? ANSWER_HALF_EMPTY : ANSWER_HALF_FULL;
}

static void enter(void *self, show_state *show) {
    (void)self;
    show_say(show, MOOD_CHEERY, "An easy one to start. Is this glass half full, or half empty?");
}

static tas_status step(void *self, const show_input *input, show_state *show) {
    choice *round = self;
    answer picked = input->click ? answer_at(input_point(input)) : ANSWER_NONE;
    if (picked == ANSWER_NONE || round->picked != ANSWER_NONE) {
        return TAS_OK;
    }
    bool rigged = input->host == ANSWER_HALF_FULL || input->host == ANSWER_HALF_EMPTY;
    round->picked = (uint8_t)picked;
    round->picked_at = show->clock;
    round->wrong = rigged ? input->host : round->picked;
    show_sound(show, SOUND_CLICK);
    if (round->picked != round->wrong) {
        show_win(show, MOOD_SHOCKED,
                 "That's... correct? But I hadn't even... Who let you see my card?");
    } else if (picked == ANSWER_HALF_FULL) {
        show_fail(show, MOOD_LAUGHING,
                  "Half FULL? Ha! Oh, bad luck. It's quite clearly half empty.");
    } else {
        show_fail(show, MOOD_LAUGHING,
                  "Half EMPTY? Ha! Oh, bad luck. It's quite clearly half full.");
    }
    return TAS_OK;
}

static const char *hint(const void *self, const show_state *show, int level) {
    (void)self;
    static const char *const before[HINT_LEVELS] = {
        "Those are the same thing. I'd better just pick one and see.",
        "Once he has called an answer wrong, he's stuck with that.",
        "Pick one, rewind to before the click, then pick the other.",
    };
    static const char *const after[HINT_LEVELS] = {
        "They're the same thing! If only I could take that click back...",
        "He's stuck with his story now. The other answer has to be right.",
        "Rewind until neither answer is picked, then click the one that he said was right.",
    };
    return show->phase == PHASE_FAILED ? after[level] : before[level];
}

const scene_rules choice_rules = {
    .name = "choice",
    .title = "A Simple Question",
    .size = sizeof(choice),
    .fields = fields,
    .field_count = TAS_COUNT(fields),
    .enter = enter,
    .step = step,
    .hint = hint,
};
