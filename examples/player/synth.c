#include "synth.h"

#include <math.h>
#include <string.h>

#define EFFECT_VOLUME 0.35f
#define MELODY_VOLUME 0.045f
#define BASS_VOLUME 0.09f
#define RAMP_SAMPLES 150.0f /* an edge any steeper clicks */

static const char *skip_spaces(const char *text) {
    return text + strspn(text, " \n|");
}

static const char *skip_word(const char *text) {
    return skip_spaces(text + strcspn(text, " \n|"));
}

/* Zero for a rest, and for what is not a note. */
static float note_hz(const char *word) {
    static const int semitones_from_a[] = {0, 2, -9, -7, -5, -4, -2};
    if (*word < 'A' || *word > 'G') {
        return 0;
    }
    int semitones = semitones_from_a[*word++ - 'A'];
    if (*word == '#' || *word == 'b') {
        semitones += *word++ == '#' ? 1 : -1;
    }
    int octave = *word >= '0' && *word <= '9' ? *word - '0' : 4;
    return 440 * exp2f((float)(octave - 4) + (float)semitones / 12);
}

static int32_t to_samples(float seconds) {
    return (int32_t)fminf(fmaxf(seconds * SYNTH_RATE, 1), 60 * SYNTH_RATE);
}

static voice scored_voice(waveform wave, float volume, const char *score, float beat_seconds) {
    const char *first = score ? skip_spaces(score) : NULL;
    return (voice){wave, volume, first, first, .beat = to_samples(beat_seconds), .glide = 1};
}

void synth_start(synth *synth, const tune *tune) {
    float beat = tune->notes_per_second > 0 ? 1 / tune->notes_per_second : 1;
    *synth = (struct synth){.melody = scored_voice(WAVE_SQUARE, MELODY_VOLUME, tune->melody, beat),
                            .bass = scored_voice(WAVE_TRIANGLE, BASS_VOLUME, tune->bass, beat)};
    synth->melody.loops = synth->bass.loops = true;
}

static int64_t samples_left(const voice *playing) {
    return playing->length - playing->age + (playing->next && *playing->next ? SYNTH_RATE : 0);
}

static voice *start_effect(synth *synth, const sound *sound) {
    voice *chosen = &synth->effects[0];
    for (size_t i = 1; i < SYNTH_EFFECTS; i++) {
        if (samples_left(&synth->effects[i]) < samples_left(chosen)) {
            chosen = &synth->effects[i];
        }
    }
    float volume = sound->volume * EFFECT_VOLUME;
    if (sound->notes) {
        float beats = 0;
        for (const char *word = skip_spaces(sound->notes); *word; word = skip_word(word)) {
            beats++;
        }
        *chosen = scored_voice(sound->wave, volume, sound->notes, sound->seconds / fmaxf(beats, 1));
        return chosen;
    }
    int32_t length = to_samples(sound->seconds);
    float from = sound->from_hz > 0 ? sound->from_hz : 440;
    float to = sound->to_hz > 0 ? sound->to_hz : from;
    *chosen = (voice){sound->wave, volume, .length = length, .hz = from,
                      .glide = powf(to / from, 1 / (float)length)};
    return chosen;
}

static bool start_next_note(voice *playing) {
    if (playing->next && !*playing->next && playing->loops) {
        playing->next = playing->score;
    }
    if (!playing->next || !*playing->next) {
        return false;
    }
    playing->hz = note_hz(playing->next);
    playing->age = playing->length = 0;
    do {
        playing->length += playing->beat;
        playing->next = skip_word(playing->next);
    } while (*playing->next == '-' && playing->length < 60 * SYNTH_RATE);
    return true;
}

/* Rounds off a jump in a wave over two samples, which would otherwise alias into a harsh buzz. */
static float soften_jump(float phase, float step) {
    if (phase < step) {
        float after = 1 - phase / step;
        return -after * after;
    }
    if (phase > 1 - step) {
        float before = 1 + (phase - 1) / step;
        return before * before;
    }
    return 0;
}

static float saw(float phase, float step) {
    return 2 * phase - 1 - soften_jump(phase, step);
}

static float oscillate(voice *playing) {
    float step =
        fminf(playing->hz / SYNTH_RATE * (playing->wave == WAVE_NOISE ? 8.0f : 1.0f), 0.5f);
    float phase = playing->phase + step;
    if (phase >= 1) {
        phase -= 1;
        playing->noise_bits = playing->noise_bits * 1664525 + 1013904223;
        playing->noise = (float)(playing->noise_bits >> 16) / 32768 - 1;
    }
    playing->phase = phase;
    switch (playing->wave) {
    case WAVE_SQUARE:
        return 0.7f * (saw(phase, step) - saw(phase < 0.5f ? phase + 0.5f : phase - 0.5f, step));
    case WAVE_TRIANGLE:
        return 4 * fabsf(phase - 0.5f) - 1;
    case WAVE_SAW:
        return 0.8f * saw(phase, step);
    case WAVE_SINE:
        return sinf(6.2831853f * phase);
    default:
        return playing->noise;
    }
}

static float next_sample(voice *playing) {
    if (playing->age >= playing->length && !start_next_note(playing)) {
        return 0;
    }
    float age = (float)playing->age++, length = (float)playing->length;
    if (playing->hz == 0) {
        return 0;
    }
    float ramp = fminf(fminf(age, length - age) / RAMP_SAMPLES, 1);
    float decay = 1 - (playing->score ? 0.7f : 1.0f) * age / length;
    playing->hz *= playing->glide;
    if (playing->fading) {
        playing->volume = fmaxf(playing->volume - EFFECT_VOLUME / RAMP_SAMPLES, 0);
    }
    return playing->volume * ramp * decay * oscillate(playing);
}

void synth_play_late(synth *synth, const sound *sound, float seconds) {
    if (seconds > 0 && seconds >= sound->seconds) {
        return;
    }
    voice *started = start_effect(synth, sound);
    started->source = sound;
    for (int32_t missed = (int32_t)(seconds * SYNTH_RATE); missed > 0; missed--) {
        next_sample(started);
    }
}

void synth_play(synth *synth, const sound *sound) {
    synth_play_late(synth, sound, 0);
}

void synth_cancel(synth *synth, const sound *sound) {
    voice *chosen = NULL;
    for (voice *each = synth->effects; each < synth->effects + SYNTH_EFFECTS; each++) {
        if (each->source == sound && !each->fading &&
            (!chosen || samples_left(each) > samples_left(chosen))) {
            chosen = each;
        }
    }
    if (chosen) {
        chosen->fading = true;
    }
}

void synth_mix(synth *synth, float *samples, size_t count) {
    for (size_t i = 0; i < count; i++) {
        float change = (synth->tune_playing ? 0.1f : -0.1f) / RAMP_SAMPLES;
        synth->tune_level = fminf(fmaxf(synth->tune_level + change, 0), 1);
        float sum = 0;
        if (synth->tune_level > 0) {
            sum = synth->tune_level * (next_sample(&synth->melody) + next_sample(&synth->bass));
        }
        for (size_t effect = 0; effect < SYNTH_EFFECTS; effect++) {
            sum += next_sample(&synth->effects[effect]);
        }
        samples[i] = sum / sqrtf(1 + sum * sum);
    }
}
