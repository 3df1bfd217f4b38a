/* The prizes are unveiled one by one, and the show is over. */
#include "prizes.h"

static const tas_field fields[] = {TAS_FIELD(prizes, unveiled, TAS_U8)};

static void enter(void *self, show_state *show) {
    (void)self;
    show_say(show, MOOD_DAZED,
             "We have a... what's the word? A winner. Do we even own any prizes?");
}

static tas_status step(void *self, const show_input *input, show_state *show) {
    (void)input;
    static const char *const lines[PRIZE_COUNT] = {
        "A toaster! It has no undo. You'll hate it.",
        "The duck! He has asked to go with you.",
        "And the cup. Mind, I've been keeping my pens in it.",
    };
    prizes *won = self;
    if (show->phase != PHASE_PLAYING || show->clock < (won->unveiled + 1) * FRAMES_PER_PRIZE) {
        return TAS_OK;
    }
    if (won->unveiled < PRIZE_COUNT) {
        show_say(show, MOOD_WORRIED, lines[won->unveiled++]);
        show_sound(show, SOUND_JACKPOT);
    } else {
        show_win(show, MOOD_CHEERY, "A flawless run, and I can't prove otherwise. Good night!");
        show_sound(show, SOUND_FANFARE);
    }
    return TAS_OK;
}

static const char *hint(const void *self, const show_state *show, int level) {
    (void)self, (void)show;
    static const char *const hints[HINT_LEVELS] = {
        "I'd like to thank all the versions of me who didn't make it.",
        "Go back to frame 0 and play the movie. Not one mistake. That's a tool-assisted speedrun.",
        "Every frame that I waited can be deleted. How short can the show get?",
    };
    return hints[level];
}

const scene_rules prizes_rules = {
    .name = "prizes",
    .title = "The Prizes",
    .size = sizeof(prizes),
    .fields = fields,
    .field_count = TAS_COUNT(fields),
    .enter = enter,
    .step = step,
    .hint = hint,
};
