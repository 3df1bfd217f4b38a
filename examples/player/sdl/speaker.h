/* A game's events, heard. With no audio device, all of it does nothing. */
#ifndef PLAYER_SPEAKER_H
#define PLAYER_SPEAKER_H

#include "../game.h"
#include "../synth.h"

#include <SDL.h>

typedef struct speaker {
    const game *game;
    SDL_AudioDeviceID device;
    bool muted;
    synth synth; /* shared with the audio thread, under the device's lock */
} speaker;

/* The speaker must not move while it is open. */
void speaker_open(speaker *speaker, const game *game);
void speaker_close(speaker *speaker);
/* A session's listener. */
void speaker_hear(void *speaker, const tas_event *event);
void speaker_play_tune(speaker *speaker, bool playing);

#endif
