#include "runner/spacing.h"

#include "base/clock.h"

enum {
    DEFAULT_SEEK_MICROSECONDS = 4000,
    NEAR_FRAMES = 1024
};

/* Caching may cost this fraction of a step, or what a copy of a modest state would, or next to
 * nothing. Passing frames get half as much again. */
#define STEP_SHARE 4.0
#define COPIED_BYTES_A_NANOSECOND 16.0
#define DEAREST_COPY 100e3
#define LEAST_ALLOWANCE 3e3

#define TOLERATED_DEBT 32.0 /* allowances, so that one level load changes nothing */
#define MOST_DEBT 1024.0
#define SLOW_STORE 50e3   /* below this, the clock tells more of the machine than of the game */
#define WIDEST_SEEK 256.0 /* frames, in case the step turns slow */
#define WIDEST_STRIDE 1024.0
#define PASSING_FRAMES 12.0 /* the most between two lasting ones */

static double larger(double a, double b) {
    return a > b ? a : b;
}

static double smaller(double a, double b) {
    return a < b ? a : b;
}

/* One sample moves it only so far: the thread may have been stopped in the middle. */
static double smooth(double mean, double sample, double weight) {
    return mean + (smaller(sample, 4 * mean + 100) - mean) * weight;
}

tas_spacing tas_spacing_make(size_t seek_microseconds, size_t step_microseconds) {
    return (tas_spacing){
        .seek_time =
            1e3 * (double)(seek_microseconds ? seek_microseconds : DEFAULT_SEEK_MICROSECONDS),
        .step_time = 1e3 * (double)step_microseconds,
        .is_measured = step_microseconds == 0,
        .allowance = LEAST_ALLOWANCE,
        .slowness = 1,
    };
}

uint64_t tas_spacing_now(const tas_spacing *spacing) {
    return spacing->is_measured ? tas_clock_nanoseconds() : 0;
}

void tas_spacing_note_step(tas_spacing *spacing, uint64_t began) {
    if (spacing->is_measured) {
        double time = (double)(tas_clock_nanoseconds() - began) + 1;
        spacing->step_time =
            spacing->step_time > 0 ? smooth(spacing->step_time, time, 0.125) : time;
    }
    spacing->debt = larger(spacing->debt - spacing->allowance, 0);
}

/* Only a frame that follows a lasting one tells what keeping every frame would cost. */
static void weigh_every_frame(tas_spacing *spacing, double cost) {
    double allowance = spacing->allowance;
    spacing->every_frame =
        spacing->every_frame > 0 ? smooth(spacing->every_frame, cost, 0.5) : cost;
    if (spacing->is_spaced) {
        spacing->is_spaced = spacing->debt > 0 || cost > 0.75 * allowance;
    } else {
        spacing->is_spaced = spacing->debt > TOLERATED_DEBT * allowance && cost > allowance;
        spacing->debt = smaller(spacing->debt + cost, MOST_DEBT * allowance);
    }
}

void tas_spacing_note_store(tas_spacing *spacing, uint64_t began, const tas_keeping *kept,
                            tas_frame gap, size_t state_size) {
    spacing->allowance =
        larger(larger(spacing->step_time / STEP_SHARE, LEAST_ALLOWANCE),
               smaller((double)state_size / COPIED_BYTES_A_NANOSECOND, DEAREST_COPY));
    double taking = (double)kept->effort.taking;
    double keeping = (double)kept->effort.keeping;
    if (spacing->is_measured) {
        double time = (double)(tas_clock_nanoseconds() - began);
        spacing->store_time = smooth(spacing->store_time, time, 0.25);
        taking = spacing->store_time > SLOW_STORE ? larger(taking, spacing->store_time) : taking;
    }
    bool was_spaced = spacing->is_spaced;
    spacing->taking = was_spaced ? smooth(spacing->taking, taking, 0.25) : taking;
    if (!kept->is_passing) {
        double real = keeping * spacing->slowness;
        spacing->keeping = was_spaced ? smooth(spacing->keeping, real, 0.5) : real;
    }
    if (gap == 1) {
        /* Quick keyframes say nothing of how quickly deltas would be sealed. */
        weigh_every_frame(spacing, taking + keeping * larger(spacing->slowness, 1));
    }
}

void tas_spacing_note_sealing(tas_spacing *spacing, uint64_t began, uint64_t effort) {
    if (spacing->is_measured && spacing->allowance > SLOW_STORE / 2 &&
        (double)effort > SLOW_STORE) {
        double slowness = (double)(tas_clock_nanoseconds() - began) / (double)effort;
        spacing->slowness += (smaller(slowness, 2 * spacing->slowness) - spacing->slowness) / 8;
    }
}

static tas_frame lasting_stride(const tas_spacing *spacing) {
    double seeking =
        smaller(1 + 0.75 * spacing->seek_time / larger(spacing->step_time, 1), WIDEST_SEEK);
    double affording = (spacing->taking + spacing->keeping) / spacing->allowance + 1;
    return (tas_frame)smaller(larger(seeking, affording), WIDEST_STRIDE);
}

tas_frame tas_spacing_near_stride(const tas_spacing *spacing) {
    if (!spacing->is_spaced) {
        return 1;
    }
    double affording = 2 * spacing->taking / spacing->allowance;
    double fitting = (double)lasting_stride(spacing) / PASSING_FRAMES;
    return 1 + (tas_frame)smaller(larger(affording, fitting), WIDEST_STRIDE);
}

tas_keeping tas_spacing_keep(const tas_spacing *spacing, tas_frame frame, tas_heading heading,
                             bool is_passing) {
    tas_frame stride = lasting_stride(spacing);
    tas_frame margin = 2 * tas_spacing_near_stride(spacing);
    /* Going forwards, these are the frames that a rewind uses up while it refills the next gap. */
    tas_frame reach = (heading.is_rewinding ? 2 * stride : stride / 2) + margin;
    return (tas_keeping){
        .frame = frame,
        .is_passing = is_passing,
        .keep_from = (heading.is_rewinding ? heading.target : frame) - reach,
        .keep_to = heading.target + margin,
        .longest_step = spacing->is_spaced ? 2 * stride : 1,
    };
}

/* Whether a seek can afford to spend `cost` on each of the frames that it has left. */
static bool can_afford(const tas_spacing *spacing, tas_frame distance, double cost) {
    return (double)distance * (cost - spacing->step_time / STEP_SHARE) <= spacing->seek_time;
}

bool tas_spacing_choose(const tas_spacing *spacing, const tas_history *history, tas_frame frame,
                        tas_heading heading, tas_keeping *out) {
    tas_frame distance = heading.target - frame;
    double cost = spacing->every_frame;
    bool is_dense =
        !spacing->is_spaced && can_afford(spacing, distance, cost) &&
        (distance < NEAR_FRAMES || heading.is_rewinding || cost <= spacing->step_time / STEP_SHARE);
    if (!history || is_dense) {
        *out = tas_spacing_keep(spacing, frame, heading, false);
        return true;
    }
    tas_frame stride = lasting_stride(spacing);
    tas_frame near = tas_spacing_near_stride(spacing);
    bool lasts = frame - tas_history_nearest_lasting(history, frame + stride / 2) >= stride;
    bool is_near = spacing->is_spaced && (distance <= stride / 2 || heading.is_rewinding) &&
                   can_afford(spacing, distance, spacing->taking / (double)near);
    /* The frame after a lasting one shows whether keeping every frame has become cheap. */
    bool probes = distance == 0 && tas_history_nearest_lasting(history, frame) == frame - 1;
    bool passes = is_near && (probes || frame - tas_history_nearest(history, frame) >= near);
    if (lasts || passes) {
        *out = tas_spacing_keep(spacing, frame, heading, !lasts);
    }
    return lasts || passes;
}
