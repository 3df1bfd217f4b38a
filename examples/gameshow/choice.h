/* Round one, and the tutorial. Both answers mean the same, and the first one ever picked is wrong.
 * That has to outlast a rewind, so it is not state: the host writes it in his column beside each
 * click. */
#ifndef GAMESHOW_CHOICE_H
#define GAMESHOW_CHOICE_H

#include "scene.h"

typedef enum answer {
    ANSWER_NONE,
    ANSWER_HALF_FULL,
    ANSWER_HALF_EMPTY
} answer;

typedef struct choice {
    uint8_t picked, wrong;
    int32_t picked_at; /* by the scene's clock */
} choice;

/* The director's memory: the host's grudge, and what the person has learnt. */
typedef struct choice_notes {
    uint8_t wrong;
    bool has_paused, has_rewound, has_stepped;
    tas_frame last_frame;
    int32_t still_ticks;
    bool after_one_frame; /* the playhead's latest move may have been a step */
} choice_notes;

typedef enum lesson {
    LESSON_PICK,
    LESSON_PAUSE,
    LESSON_REWIND,
    LESSON_STEP,
    LESSON_EDIT,
    LESSON_DONE
} lesson;

rect answer_button(answer which);
answer answer_at(vec2 point);
answer other_answer(answer which);

/* What the tutorial asks for next. */
lesson choice_lesson(const choice *round, const show_state *show, const choice_notes *notes,
                     bool paused);

#endif
