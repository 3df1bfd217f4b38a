#include "speaker.h"

#include "../synth.h"

static synth mixer;
static bool muted, audible;

static void hear(void *user, const tas_event *event) {
    const game *played = ((const session *)user)->game;
    size_t index = event->size > 0 ? *(const uint8_t *)event->data : SIZE_MAX;
    if (muted || !audible || index >= played->sound_count) {
        return;
    }
    if (event->cancelled) {
        synth_cancel(&mixer, &played->sounds[index]);
    } else {
        synth_play_late(&mixer, &played->sounds[index],
                        (float)(event->age / game_frame_rate(played)));
    }
}

void speaker_listen(session *played) {
    synth_start(&mixer, &played->game->tune);
    played->listener = (session_listener){hear, played};
}

bool speaker_toggle(void) {
    muted = !muted;
    return !muted;
}

void speaker_feed(bool tune_playing) {
    float samples[SYNTH_RATE / 60];
    mixer.tune_playing = tune_playing && !muted;
    while (browser_sound_room(SYNTH_RATE) >= TAS_COUNT(samples)) {
        audible = true;
        synth_mix(&mixer, samples, TAS_COUNT(samples));
        browser_queue_sound(samples, TAS_COUNT(samples));
    }
}
