#include "intermission.h"

#include <string.h>

static const tas_field fields[] = {
    TAS_FIELD(intermission, line, TAS_U8),
    TAS_FIELD(intermission, line_began, TAS_I32),
};

static bool is_sound(const void *self) {
    const intermission *talk = self;
    return talk->line < MOST_LINES && talk->line_began >= 0;
}

static int32_t reading_frames(const char *text) {
    return 70 + (int32_t)strlen(text) * 5 / 2;
}

static void begin_line(intermission *talk, show_state *show, int index) {
    const script_line *line = &scripts[show->scene].lines[index];
    talk->line = (uint8_t)index;
    talk->line_began = show->clock;
    show_say(show, line->mood, line->by_contestant ? "" : line->text);
    if (line->by_contestant) {
        show_sound(show, SOUND_HINT);
    }
}

static tas_status step(void *self, const show_input *input, show_state *show) {
    intermission *talk = self;
    const script_line *lines = scripts[show->scene].lines;
    const char *text = lines[talk->line].text;
    if (show->phase != PHASE_PLAYING) {
        return TAS_OK;
    }
    if (show->clock == 0 || !text) {
        begin_line(talk, show, 0);
    } else if (input->click || show->clock - talk->line_began >= reading_frames(text)) {
        if (talk->line + 1 < MOST_LINES && lines[talk->line + 1].text) {
            begin_line(talk, show, talk->line + 1);
        } else {
            show_move_on(show);
        }
    }
    return TAS_OK;
}

static const char *hint(const void *self, const show_state *show, int level) {
    (void)self;
    return level == 0 ? scripts[show->scene].thought : "A click on the stage hurries him along.";
}

#define INTERMISSION(block_name)                                                                   \
    {                                                                                              \
        .name = block_name, .size = sizeof(intermission), .fields = fields,                        \
        .field_count = TAS_COUNT(fields), .is_sound = is_sound, .step = step, .hint = hint         \
    }

const scene_rules welcome_rules = INTERMISSION("welcome");
const scene_rules after_choice_rules = INTERMISSION("after_choice");
const scene_rules after_hoop_rules = INTERMISSION("after_hoop");
const scene_rules after_typing_rules = INTERMISSION("after_typing");
const scene_rules after_slots_rules = INTERMISSION("after_slots");
const scene_rules after_megaslots_rules = INTERMISSION("after_megaslots");
const scene_rules after_duck_rules = INTERMISSION("after_duck");
