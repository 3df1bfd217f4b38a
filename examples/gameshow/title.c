/* The title: it waits for a click. */
#include "title.h"

static const tas_field fields[] = {TAS_FIELD(title_screen, started, TAS_BOOL)};

static tas_status step(void *self, const show_input *input, show_state *show) {
    title_screen *title = self;
    if (show->clock == 0) {
        show_say(show, MOOD_CHEERY, "Live, and in front of an audience that we paid for, it's...");
        show_sound(show, SOUND_FANFARE);
    }
    if (input->click && !title->started) {
        title->started = true;
        show_sound(show, SOUND_CLICK);
        show_move_on(show);
    }
    return TAS_OK;
}

static const char *hint(const void *self, const show_state *show, int level) {
    (void)self, (void)show;
    static const char *const hints[HINT_LEVELS] = {
        "That's me! Click me whenever you're stuck, and I'll think harder.",
        "The list on the right is my timeline. Every frame of my life, and I can edit it.",
        "Click anywhere on the stage. That's the whole puzzle, so far.",
    };
    return hints[level];
}

const scene_rules title_rules = {
    .name = "title",
    .size = sizeof(title_screen),
    .fields = fields,
    .field_count = TAS_COUNT(fields),
    .step = step,
    .hint = hint,
};
