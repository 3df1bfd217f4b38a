/* What a scene may do to the show. */
#include "scene.h"

#include <stdio.h>
#include <string.h>

const rect live_reaction = {664, 500, 124, 92};

void show_say(show_state *show, host_mood mood, const char *line) {
    host_state *host = &show->host;
    host->mood = (uint8_t)mood;
    host->eye_shut = mood == MOOD_LAUGHING;
    host->line_clock = 0;
    memset(host->line, 0, sizeof host->line);
    snprintf(host->line, sizeof host->line, "%s", line);
    if (mood == MOOD_LAUGHING) {
        show_sound(show, SOUND_LAUGH);
    }
}

void show_sound(show_state *show, sound_id sound) {
    show->sounds |= UINT32_C(1) << sound;
}

void show_win(show_state *show, host_mood mood, const char *line) {
    show_say(show, mood, line);
    if (show->phase != PHASE_WON) {
        show->phase = PHASE_WON;
        show->phase_clock = 0;
        show->cheering = true;
        show->hint_frames = 0;
        show_sound(show, SOUND_WIN);
        show_sound(show, SOUND_APPLAUSE);
    }
}

void show_fail(show_state *show, host_mood mood, const char *line) {
    if (show->phase == PHASE_WON) {
        return;
    }
    show_say(show, mood, line);
    if (show->phase != PHASE_FAILED) {
        show->phase = PHASE_FAILED;
        show->phase_clock = 0;
        show_sound(show, SOUND_FAIL);
    }
}

void show_move_on(show_state *show) {
    if (show->phase != PHASE_WON) {
        show->phase = PHASE_WON;
        show->phase_clock = WIN_FRAMES - CURTAIN_FRAMES - 1;
    }
}

vec2 host_eye(const host_state *host) {
    return (vec2){host->x, host->y - 12 * host->scale};
}

bool host_covers(const host_state *host, vec2 point) {
    float x = point.x - host->x;
    float y = point.y - host->y;
    float radius = (float)HOST_HEAD_RADIUS * host->scale;
    rect body = {-48 * host->scale, 0, 96 * host->scale, (float)HOST_HEIGHT * host->scale};
    return x * x + y * y < radius * radius || area_holds(body, (vec2){x, y});
}

vec2 input_point(const show_input *input) {
    return (vec2){input->x, input->y};
}
