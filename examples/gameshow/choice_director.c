/* The host rigs the question, and the tutorial watches what the person does with the playhead. */
#include "backstage.h"
#include "choice.h"
#include "show.h"

enum {
    PAUSE_TICKS = 20 /* longer than a frame lasts in the slowest motion */
};

static void watch_playhead(choice_notes *notes, const backstage *director) {
    tas_frame frame = tas_timeline_frame(director->timeline);
    tas_frame moved = frame - notes->last_frame;
    notes->last_frame = frame;
    /* At the end of a failure the playhead stands still with no help from anyone. */
    if (notes->wrong == ANSWER_NONE || backstage_ended(director)) {
        return;
    }
    if (moved == 0) {
        notes->still_ticks += notes->still_ticks < PAUSE_TICKS;
        notes->has_paused |= notes->still_ticks == PAUSE_TICKS;
        notes->has_stepped |= notes->after_one_frame && notes->still_ticks == PAUSE_TICKS / 4;
        return;
    }
    /* A step is a move of one frame with stillness on both sides. */
    notes->after_one_frame = (moved == 1 || moved == -1) && notes->still_ticks >= PAUSE_TICKS / 4;
    notes->still_ticks = 0;
}

/* A click that was painted into the piano roll has no note from the host yet. */
static tas_status add_missing_note(const choice *round, backstage *director, uint8_t wrong) {
    tas_timeline *timeline = director->timeline;
    tas_frame frame = backstage_frame(director, round->picked_at);
    show_input input;
    tas_status status = tas_timeline_get_input(timeline, frame, &input);
    if (status != TAS_OK || !input.click || input.host != ANSWER_NONE) {
        return status;
    }
    input.host = wrong;
    *director->turn = TURN_TAKEN;
    status = tas_timeline_set_input(timeline, frame, &input);
    return status == TAS_OK ? tas_timeline_seek(timeline, tas_timeline_frame(timeline)) : status;
}

static tas_status tick(const void *self, backstage *director) {
    const choice *round = self;
    choice_notes *notes = director->memory;
    show_input *input = director->input;
    if (notes->wrong == ANSWER_NONE) {
        notes->wrong = round->wrong;
    }
    watch_playhead(notes, director);
    if (round->picked != ANSWER_NONE) {
        return round->wrong == notes->wrong ? TAS_OK
                                            : add_missing_note(round, director, notes->wrong);
    }
    notes->has_rewound |= notes->wrong != ANSWER_NONE;
    answer picked = input->click ? answer_at(input_point(input)) : ANSWER_NONE;
    if (picked != ANSWER_NONE) {
        input->host = notes->wrong != ANSWER_NONE ? notes->wrong : (uint8_t)picked;
    }
    return TAS_OK;
}

const scene_director choice_director = {.memory_size = sizeof(choice_notes), .tick = tick};

lesson choice_lesson(const choice *round, const show_state *show, const choice_notes *notes,
                     bool paused) {
    bool has_paused = paused || notes->has_paused;
    if (show->phase == PHASE_WON) {
        return LESSON_DONE;
    }
    if (round->picked != ANSWER_NONE) {
        return has_paused || show_is_over(show) ? LESSON_REWIND : LESSON_PAUSE;
    }
    if (notes->wrong == ANSWER_NONE) {
        return LESSON_PICK;
    }
    if (!has_paused) {
        return LESSON_PAUSE;
    }
    return notes->has_stepped ? LESSON_EDIT : LESSON_STEP;
}
