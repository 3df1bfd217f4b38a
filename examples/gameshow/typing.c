/* The word has no fixed size, so this scene is a callback block. */
#include "typing.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const riddle riddles[] = {
    {"In chess, what is having to move when every move makes things worse?", "ZUGZWANG"},
    {"What do you call the pattern of the five dots on a die?", "QUINCUNX"},
    {"What is the groove under the nose called? I'm told that you people have noses.", "PHILTRUM"},
    {"What is the gap between two eyebrows called? Asking for a friend.", "GLABELLA"},
};

const riddle *typing_riddle(const typing *round) {
    return &riddles[round->riddle];
}

rect key_area(int key) {
    if (key == KEY_ERASE) {
        return (rect){536, 406, 102, 50};
    }
    if (key == KEY_SUBMIT) {
        return (rect){644, 406, 102, 50};
    }
    int row = key / 10;
    return (rect){(float)(212 + key % 10 * 54), (float)(290 + row * 58), 48, 50};
}

int key_of(const typing *round, char letter) {
    int key = 0;
    while (key < LETTER_KEYS - 1 && round->keys[key] != letter) {
        key++;
    }
    return key;
}

static tas_status resize_word(typing *round, size_t length) {
    if (length > round->capacity) {
        char *grown = realloc(round->word, 2 * length);
        if (!grown) {
            return tas_fail("out of memory");
        }
        round->word = grown;
        round->capacity = 2 * length;
    }
    round->length = length;
    return TAS_OK;
}

/* Saves and loads. A load that fails is undone by the library. */
static tas_status transfer(void *self, tas_io *io) {
    typing *round = self;
    tas_io_values(io, "riddle", TAS_U8, &round->riddle, 1);
    tas_io_values(io, "keys", TAS_BYTES, round->keys, LETTER_KEYS);
    tas_io_values(io, "frames_left", TAS_I32, &round->frames_left, 1);
    tas_io_values(io, "pressed_key", TAS_U8, &round->pressed_key, 1);
    tas_io_values(io, "pressed_frames", TAS_U8, &round->pressed_frames, 1);
    size_t length = tas_io_count(io, "word", round->length);
    if (round->riddle >= TAS_COUNT(riddles) || round->frames_left < 0 || length > TYPING_FRAMES) {
        return tas_fail("the scene never gets into this state");
    }
    tas_status status = resize_word(round, length);
    return status == TAS_OK ? tas_io_values(io, "word", TAS_BYTES, round->word, length) : status;
}

static void release(void *self) {
    free(((typing *)self)->word);
}

static void enter(void *self, show_state *show) {
    typing *round = self;
    round->riddle = (uint8_t)tas_random_range(&show->random, 0, TAS_COUNT(riddles) - 1);
    round->frames_left = TYPING_FRAMES;
    for (int key = 0; key < LETTER_KEYS; key++) {
        int other = tas_random_range(&show->random, 0, key);
        round->keys[key] = round->keys[other];
        round->keys[other] = (char)('A' + key);
    }
    show_say(show, MOOD_SMUG, typing_riddle(round)->question);
}

/* He cannot resist giving the answer away. */
static void gloat(const typing *round, show_state *show, host_mood mood, const char *opening) {
    char line[sizeof show->host.line];
    snprintf(line, sizeof line, "%s It's %s, as any child knows.", opening,
             typing_riddle(round)->answer);
    show_fail(show, mood, line);
}

static void submit(const typing *round, show_state *show) {
    const char *answer = typing_riddle(round)->answer;
    if (round->length == strlen(answer) && memcmp(round->word, answer, round->length) == 0) {
        show_win(show, MOOD_SHOCKED,
                 "Correct?! Nobody knows that word. I had to be told it twice!");
    } else {
        gloat(round, show, MOOD_LAUGHING, "Wrong! Ha! That isn't even close.");
    }
}

static tas_status press(typing *round, show_state *show, int key) {
    round->pressed_key = (uint8_t)key;
    round->pressed_frames = KEY_DOWN_FRAMES;
    if (key == KEY_SUBMIT) {
        submit(round, show);
        return TAS_OK;
    }
    if (key == KEY_ERASE) {
        show_sound(show, round->length > 0 ? SOUND_ERASE : SOUND_EMPTY);
        return resize_word(round, round->length > 0 ? round->length - 1 : 0);
    }
    show_sound(show, SOUND_KEY);
    tas_status status = resize_word(round, round->length + 1);
    if (status == TAS_OK) {
        round->word[round->length - 1] = round->keys[key];
    }
    return status;
}

static tas_status step(void *self, const show_input *input, show_state *show) {
    typing *round = self;
    if (round->pressed_frames > 0) {
        round->pressed_frames--;
    }
    if (show->phase != PHASE_PLAYING) {
        return TAS_OK;
    }
    tas_status status = TAS_OK;
    for (int key = 0; input->click && key < KEY_COUNT; key++) {
        if (area_holds(key_area(key), input_point(input))) {
            status = press(round, show, key);
        }
    }
    if (show->phase == PHASE_PLAYING && --round->frames_left <= 0) {
        round->frames_left = 0;
        gloat(round, show, MOOD_SMUG, "Out of time! What a pity.");
    } else if (round->frames_left % FRAMES_PER_SECOND == 0) {
        show_sound(show, SOUND_TICK);
    }
    return status;
}

static const char *hint(const void *self, const show_state *show, int level) {
    (void)self;
    static const char *const hints[HINT_LEVELS] = {
        "He loves to tell people the answer once they've lost. I could afford to lose once.",
        "The clock counts frames, not seconds. Paused, I have all day to find each key.",
        "Rewind to the start and stay paused. Click each letter, a frame at a time, then Submit.",
    };
    if (level == 0 && show->phase == PHASE_FAILED) {
        return "He just told me the answer! I'll take that back in time with me.";
    }
    return hints[level];
}

const scene_rules typing_rules = {
    .name = "typing",
    .title = "Spell It Out",
    .size = sizeof(typing),
    .io = transfer,
    .release = release,
    .enter = enter,
    .step = step,
    .hint = hint,
};
