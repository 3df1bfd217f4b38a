#include "speaker.h"

enum {
    BUFFER_SAMPLES = 512,
    PAIR_SIZE = 2 * sizeof(int16_t),
    CUSHION_PAIRS = 2048
};

static void SDLCALL fill(void *user, Uint8 *bytes, int size) {
    synth_mix(user, (void *)bytes, (size_t)size / sizeof(float));
}

void speaker_open(speaker *speaker, const game *game) {
    *speaker = (struct speaker){.game = game};
    synth_start(&speaker->synth, &game->tune);
    SDL_AudioSpec spec = {SYNTH_RATE, AUDIO_F32SYS, 1, .callback = fill,
                          .userdata = &speaker->synth};
    if (game->sample_rate > 0) {
        spec = (SDL_AudioSpec){.freq = game->sample_rate, .format = AUDIO_S16SYS, .channels = 2};
    }
    spec.samples = BUFFER_SAMPLES;
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) == 0 && SDL_GetNumAudioDevices(0) != 0) {
        speaker->device = SDL_OpenAudioDevice(NULL, 0, &spec, NULL, 0);
    }
    if (speaker->device) {
        SDL_PauseAudioDevice(speaker->device, 0);
    }
}

void speaker_close(speaker *speaker) {
    if (speaker->device) {
        SDL_CloseAudioDevice(speaker->device);
    }
}

/* A cushion of silence rides out late ticks. In fast play, what does not fit is dropped. */
static void queue_samples(speaker *speaker, const tas_event *event) {
    static const int16_t silence[2 * CUSHION_PAIRS] = {0};
    Uint32 queued = SDL_GetQueuedAudioSize(speaker->device);
    if (queued == 0) {
        SDL_QueueAudio(speaker->device, silence, sizeof silence);
    }
    if (queued < 3 * sizeof silence) {
        SDL_QueueAudio(speaker->device, event->data, (Uint32)(event->size / PAIR_SIZE * PAIR_SIZE));
    }
}

void speaker_hear(void *speaker, const tas_event *event) {
    struct speaker *heard = speaker;
    if (!heard->device || heard->muted || event->size == 0) {
        return;
    }
    uint8_t index = *(const uint8_t *)event->data;
    if (heard->game->sample_rate > 0) {
        queue_samples(heard, event);
    } else if (index < heard->game->sound_count) {
        SDL_LockAudioDevice(heard->device);
        const sound *meant = &heard->game->sounds[index];
        if (event->cancelled) {
            synth_cancel(&heard->synth, meant);
        } else {
            synth_play_late(&heard->synth, meant,
                            (float)(event->age / game_frame_rate(heard->game)));
        }
        SDL_UnlockAudioDevice(heard->device);
    }
}

void speaker_play_tune(speaker *speaker, bool playing) {
    if (speaker->device) {
        SDL_LockAudioDevice(speaker->device);
        speaker->synth.tune_playing = playing && !speaker->muted;
        SDL_UnlockAudioDevice(speaker->device);
    }
}
