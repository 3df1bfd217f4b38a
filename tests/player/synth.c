#include "player/synth.h"
#include "support/support.h"

#include <math.h>

enum {
    TENTH = SYNTH_RATE / 10
};

/* Of the next tenth of a second, to 10 Hz. */
static int pitch(synth *playing) {
    static float samples[TENTH];
    synth_mix(playing, samples, TENTH);
    int rises = 0;
    for (size_t i = 1; i < TENTH; i++) {
        REQUIRE(fabsf(samples[i]) <= 1, "sample %d is out of range", (int)i);
        rises += samples[i - 1] < 0 && samples[i] >= 0;
    }
    return rises * 10;
}

static void expect_pitches(synth *playing, const int *pitches, size_t count) {
    for (size_t i = 0; i < count; i++) {
        int heard = pitch(playing);
        cr_assert(abs(heard - pitches[i]) <= 15, "beat %d: %d Hz", (int)i, heard);
    }
}

Test(synth, a_jingle_plays_its_notes_holds_and_rests_once) {
    static const int pitches[] = {440, 440, 0, 1109, 233, 0, 0};
    synth playing;
    synth_start(&playing, &(tune){0});
    synth_play(&playing, &(sound){WAVE_SINE, 0, 0, 0.5f, 1, " A4 -  . C#6 Bb3"});
    expect_pitches(&playing, pitches, TAS_COUNT(pitches));
}

Test(synth, every_wave_slides_between_its_pitches_and_ends) {
    for (int wave = WAVE_SQUARE; wave < WAVE_NOISE; wave++) {
        static const int pitches[] = {289, 577, 0};
        synth playing;
        synth_start(&playing, &(tune){0});
        synth_play(&playing, &(sound){(waveform)wave, 200, 800, 0.2f, 1, NULL});
        expect_pitches(&playing, pitches, TAS_COUNT(pitches));
    }
}

Test(synth, a_tune_waits_until_it_is_wanted_and_loops) {
    static const int pitches[] = {220, 880, 220, 880};
    synth playing;
    synth_start(&playing, &(tune){10, "A3 A5", NULL});
    cr_assert_eq(pitch(&playing), 0);
    playing.tune_playing = true;
    expect_pitches(&playing, pitches, TAS_COUNT(pitches));
}

Test(synth, a_crowd_of_loud_sounds_stays_in_range) {
    synth playing;
    synth_start(&playing, &(tune){10, "", "- nonsense"});
    playing.tune_playing = true;
    for (int i = 0; i < 3 * SYNTH_EFFECTS; i++) {
        synth_play(&playing, &(sound){i % 2 ? WAVE_NOISE : WAVE_SQUARE, 300, 0, 1, 1, NULL});
    }
    cr_assert_gt(pitch(&playing), 0);
}
