/* Round three: spell an obscure word on a shuffled keyboard, against the clock. */
#ifndef GAMESHOW_TYPING_H
#define GAMESHOW_TYPING_H

#include "scene.h"

enum {
    TYPING_FRAMES = 360,
    LETTER_KEYS = 26,
    KEY_ERASE = LETTER_KEYS,
    KEY_SUBMIT,
    KEY_COUNT,
    KEY_DOWN_FRAMES = 8
};

typedef struct riddle {
    const char *question, *answer;
} riddle;

typedef struct typing {
    uint8_t riddle;
    char keys[LETTER_KEYS];
    int32_t frames_left;
    uint8_t pressed_key, pressed_frames; /* it is down for so many more */
    char *word;                          /* grows; not terminated */
    size_t length, capacity;
} typing;

const riddle *typing_riddle(const typing *round);
rect key_area(int key);
/* The key that types a capital letter. */
int key_of(const typing *round, char letter);

#endif
