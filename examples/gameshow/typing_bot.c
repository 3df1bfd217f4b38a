/* Guesses, hears the host give the answer away, and goes back to type it a frame at a time. */
#include "backstage.h"
#include "typing.h"

#include <string.h>

enum {
    READING_FRAMES = 120,
    FRAMES_PER_GUESSED_KEY = 30
};

typedef struct memory {
    const char *answer;
} memory;

/* The next key on the way to submitting `word`. */
static vec2 next_key(const typing *round, const char *word) {
    size_t length = strlen(word);
    int key = KEY_SUBMIT;
    if (round->length > length ||
        (round->length > 0 && memcmp(round->word, word, round->length) != 0)) {
        key = KEY_ERASE;
    } else if (round->length < length) {
        key = key_of(round, word[round->length]);
    }
    return area_center(key_area(key));
}

static tas_status play(const void *self, backstage *bot) {
    const typing *round = self;
    memory *heard = bot->memory;
    const show_state *show = bot->show;
    if (show->phase == PHASE_WON) {
        bot_caption(bot, NULL);
    } else if (backstage_ended(bot)) {
        heard->answer = typing_riddle(round)->answer;
        bot_caption(bot, "Taking the answer back in time");
        bot_rewind(bot, FRAMES_PER_SECOND);
    } else if (show->phase == PHASE_PLAYING && heard->answer) {
        bot_caption(bot, "Paused: one key on each frame");
        bot_click(bot, next_key(round, heard->answer));
        bot_advance(bot, 26);
    } else if (show->phase == PHASE_PLAYING && show->clock >= READING_FRAMES &&
               show->clock % FRAMES_PER_GUESSED_KEY == 0) {
        bot_click(bot, next_key(round, "DUNNO"));
    }
    return TAS_OK;
}

const scene_bot typing_bot = {.memory_size = sizeof(memory), .play = play};
