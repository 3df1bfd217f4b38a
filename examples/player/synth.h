/* Turns sounds and tunes into samples. The recipes must outlive their playing. */
#ifndef PLAYER_SYNTH_H
#define PLAYER_SYNTH_H

#include "sound.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    SYNTH_RATE = 48000,
    SYNTH_EFFECTS = 12
};

typedef struct voice {
    waveform wave;
    float volume;
    const char *score, *next; /* null for a slide */
    bool loops;
    int32_t beat; /* in samples, as are these two */
    int32_t age, length;
    float hz, glide; /* each sample multiplies the one by the other */
    float phase, noise;
    uint32_t noise_bits;
    const sound *source; /* of an effect */
    bool fading;
} voice;

typedef struct synth {
    voice effects[SYNTH_EFFECTS], melody, bass;
    bool tune_playing; /* when not, the tune waits where it is */
    float tune_level;
} synth;

void synth_start(synth *synth, const tune *tune);
void synth_play(synth *synth, const sound *sound);
/* As if it had begun so long ago. */
void synth_play_late(synth *synth, const sound *sound, float seconds);
/* Fades out one playing of it: the one with the most left. */
void synth_cancel(synth *synth, const sound *sound);
/* One channel, from -1 to 1. */
void synth_mix(synth *synth, float *samples, size_t count);

#endif
