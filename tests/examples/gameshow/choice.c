#include "gameshow/choice.h"
#include "gameshow/production.h"
#include "studio.h"

static void pick(studio *set, answer which) {
    studio_click(set, area_center(answer_button(which)));
}

static lesson lesson_now(const studio *set) {
    return choice_lesson(studio_block(set, SCENE_CHOICE), set->show,
                         set->production->director_memories[SCENE_CHOICE], false);
}

Test(choice, the_first_answer_ever_picked_stays_wrong_and_the_other_wins) {
    for (answer first = ANSWER_HALF_FULL; first <= ANSWER_HALF_EMPTY; first++) {
        studio set = studio_open("choice", 1);
        tas_frame start = studio_frame(&set);
        for (int attempt = 0; attempt < 2; attempt++) {
            pick(&set, first);
            cr_assert_eq(set.show->phase, PHASE_FAILED);
            studio_wait(&set, 5);
            studio_require_replay(&set);
            studio_seek(&set, start);
        }
        pick(&set, other_answer(first));
        cr_assert_eq(studio_result(&set), GAME_WON);
        studio_require_replay(&set);
        studio_close(&set);
    }
}

Test(choice, the_other_answer_does_nothing_without_a_rewind) {
    studio set = studio_open("choice", 1);
    studio_click(&set, (vec2){485, 250});
    cr_assert_eq(set.show->phase, PHASE_PLAYING);
    pick(&set, ANSWER_HALF_FULL);
    pick(&set, ANSWER_HALF_EMPTY);
    cr_assert_eq(set.show->phase, PHASE_FAILED);
    studio_close(&set);
}

Test(choice, a_click_painted_into_the_piano_roll_counts_as_one_that_was_played) {
    studio set = studio_open("choice", 1);
    tas_frame frame = studio_frame(&set);
    pick(&set, ANSWER_HALF_FULL);
    studio_wait(&set, 2 * FAILURE_FRAMES);
    vec2 other = area_center(answer_button(ANSWER_HALF_EMPTY));
    show_input painted = {.x = (int16_t)other.x, .y = (int16_t)other.y, .click = true};
    REQUIRE_OK(tas_timeline_set_input(set.timeline, frame, &painted));
    studio_seek(&set, studio_frame(&set));
    studio_hold(&set, 1);
    cr_assert_eq(studio_result(&set), GAME_WON);
    studio_require_replay(&set);
    studio_close(&set);
}

Test(choice, the_tutorial_moves_on_as_each_thing_is_done) {
    studio set = studio_open("choice", 1);
    studio_hold(&set, 60);
    studio_wait(&set, 20);
    cr_assert_eq(lesson_now(&set), LESSON_PICK);
    tas_frame before = studio_frame(&set) - 10;
    pick(&set, ANSWER_HALF_EMPTY);
    studio_wait(&set, 60);
    cr_assert_eq(lesson_now(&set), LESSON_PAUSE);
    studio_hold(&set, 60);
    cr_assert_eq(lesson_now(&set), LESSON_REWIND);
    while (studio_frame(&set) > before) {
        studio_seek(&set, studio_frame(&set) - 1);
        studio_hold(&set, 1);
    }
    studio_hold(&set, 60);
    cr_assert_eq(lesson_now(&set), LESSON_STEP);
    studio_wait(&set, 1);
    studio_hold(&set, 60);
    cr_assert_eq(lesson_now(&set), LESSON_EDIT);
    pick(&set, ANSWER_HALF_FULL);
    cr_assert_eq(lesson_now(&set), LESSON_DONE);
    studio_close(&set);
}

Test(choice, the_tutorial_never_asks_for_a_pause_while_paused) {
    studio set = studio_open("choice", 1);
    const choice *round = studio_block(&set, SCENE_CHOICE);
    const choice_notes *notes = set.production->director_memories[SCENE_CHOICE];
    pick(&set, ANSWER_HALF_FULL);
    studio_wait(&set, 1);
    cr_assert_eq(lesson_now(&set), LESSON_PAUSE);
    cr_assert_eq(choice_lesson(round, set.show, notes, true), LESSON_REWIND);
    studio_seek(&set, CURTAIN_FRAMES);
    cr_assert_eq(lesson_now(&set), LESSON_PAUSE);
    cr_assert_eq(choice_lesson(round, set.show, notes, true), LESSON_STEP);
    studio_close(&set);
}

Test(choice, waiting_out_the_failure_is_not_taken_for_a_pause) {
    studio set = studio_open("choice", 1);
    pick(&set, ANSWER_HALF_FULL);
    studio_wait(&set, 2 * FAILURE_FRAMES);
    cr_assert_eq(lesson_now(&set), LESSON_REWIND);
    studio_seek(&set, CURTAIN_FRAMES);
    studio_wait(&set, 10);
    cr_assert_eq(lesson_now(&set), LESSON_PAUSE);
    studio_close(&set);
}
