/* Sound effects and tunes, as recipes for the player's synthesiser. */
#ifndef PLAYER_SOUND_H
#define PLAYER_SOUND_H

typedef enum waveform {
    WAVE_SQUARE,
    WAVE_TRIANGLE,
    WAVE_SAW,
    WAVE_SINE,
    WAVE_NOISE
} waveform;

/* A slide between two pitches that dies away, or with `notes`, a jingle as long as `seconds`. */
typedef struct sound {
    waveform wave;
    float from_hz, to_hz;
    float seconds;
    float volume; /* 0 to 1 */
    const char *notes;
} sound;

/* Notes are written as "C4 E4 G#4 - . Bb3": a dash holds the note before, and a dot rests. Each
 * voice loops by itself. */
typedef struct tune {
    float notes_per_second;
    const char *melody, *bass;
} tune;

#endif
