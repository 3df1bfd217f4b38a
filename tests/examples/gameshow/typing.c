#include "gameshow/typing.h"
#include "studio.h"

static const typing *round_of(const studio *set) {
    return studio_block(set, SCENE_TYPING);
}

static void press(studio *set, int key) {
    studio_click(set, area_center(key_area(key)));
}

static void type(studio *set, const char *word) {
    for (; *word; word++) {
        press(set, key_of(round_of(set), *word));
    }
}

Test(typing, the_right_word_wins_on_every_keyboard) {
    for (uint64_t seed = 0; seed < 16; seed++) {
        studio set = studio_open("typing", seed);
        const char *answer = typing_riddle(round_of(&set))->answer;
        cr_assert_eq(strlen(answer), 8);
        type(&set, answer);
        type(&set, "E");
        press(&set, KEY_ERASE);
        cr_assert_eq(set.show->phase, PHASE_PLAYING);
        press(&set, KEY_SUBMIT);
        cr_assert_eq(studio_result(&set), GAME_WON);
        studio_require_replay(&set);
        studio_close(&set);
    }
}

Test(typing, a_wrong_word_and_a_time_out_fail_differently_and_both_give_the_answer) {
    studio set = studio_open("typing", 1);
    tas_frame start = studio_frame(&set);
    const char *answer = typing_riddle(round_of(&set))->answer;
    for (int extra = 0; extra < 2; extra++) {
        type(&set, extra ? answer : "");
        type(&set, extra ? "S" : "");
        press(&set, KEY_SUBMIT);
        cr_assert_eq(set.show->phase, PHASE_FAILED);
        cr_assert(studio_says(&set, "Wrong") && studio_says(&set, answer));
        studio_seek(&set, start);
    }
    type(&set, answer);
    studio_wait(&set, 360 - 8 - 1);
    cr_assert_eq(set.show->phase, PHASE_PLAYING);
    studio_wait(&set, 1);
    cr_assert(studio_says(&set, "Out of time") && studio_says(&set, answer));
    press(&set, KEY_SUBMIT);
    cr_assert_eq(set.show->phase, PHASE_FAILED);
    studio_close(&set);
}

Test(typing, erasing_in_an_empty_word_only_makes_a_sound) {
    studio set = studio_open("typing", 1);
    press(&set, KEY_ERASE);
    cr_assert_eq(round_of(&set)->length, 0);
    cr_assert(studio_heard(&set, SOUND_EMPTY));
    type(&set, "A");
    cr_assert_eq(round_of(&set)->length, 1);
    cr_assert_eq(round_of(&set)->word[0], 'A');
    studio_close(&set);
}

Test(typing, the_word_and_the_pressed_key_are_right_after_any_seek) {
    studio set = studio_open("typing", 1);
    tas_frame start = studio_frame(&set);
    char word[TYPING_FRAMES];
    uint64_t seed = 3;
    for (int frame = 0; frame < TYPING_FRAMES; frame++) {
        word[frame] = (char)('A' + random_below(&seed, LETTER_KEYS));
        press(&set, key_of(round_of(&set), word[frame]));
    }
    const typing *round = round_of(&set);
    for (int seek = 0; seek < 500; seek++) {
        size_t length = 1 + random_below(&seed, TYPING_FRAMES);
        studio_seek(&set, start + (tas_frame)length);
        REQUIRE(round->length == length && memcmp(round->word, word, length) == 0, "the word");
        REQUIRE(round->pressed_frames > 0 && round->keys[round->pressed_key] == word[length - 1],
                "the key");
    }
    studio_seek(&set, start);
    cr_assert(round->length == 0 && round->pressed_frames == 0);
    studio_close(&set);
}
