#include "boss.h"
#include "vector.h"

enum {
    DASH_SPEED = 11,
    STUCK_FRAMES = 50,
    FIRST_RESPAWN_FRAMES = 20,
    RESPAWN_FRAMES = 130,
    /* Less than the two radii, so that a graze is forgiven. */
    HURTING_DISTANCE = CONTESTANT_RADIUS + SPIKE_RADIUS - 12,
    POPPING_DISTANCE = SPIKE_RADIUS + 10
};

int32_t boss_wind_up_frames(const boss_state *boss) {
    return 56 + 14 * (boss->rewinds < 6 ? boss->rewinds : 6);
}

static void begin(spike_state *spike, spike_phase phase, int32_t frames) {
    spike->phase = (uint8_t)phase;
    spike->frames_left = frames;
}

/* In the half of the arena that the contestant is not in. */
static void arrive(spike_state *spike, vec2 contestant, show_state *show) {
    int32_t inset = tas_random_range(&show->random, 40, 150);
    int32_t height = tas_random_range(&show->random, ARENA_TOP + 40, ARENA_BOTTOM - 40);
    bool on_right = 2 * contestant.x < ARENA_LEFT + ARENA_RIGHT;
    spike->position.x = (float)(on_right ? ARENA_RIGHT - inset : ARENA_LEFT + inset);
    spike->position.y = (float)height;
    begin(spike, SPIKE_ARRIVING, SPIKE_ARRIVAL_FRAMES);
}

static void dash(spike_state *spike, boss_state *boss, show_state *show) {
    vec2 next = vec2_along(spike->position, spike->heading, DASH_SPEED);
    if (next.x > ARENA_LEFT + 8 && next.x < ARENA_RIGHT - 8 && next.y > ARENA_TOP + 8 &&
        next.y < ARENA_BOTTOM - 8) {
        spike->position = next;
        return;
    }
    begin(spike, SPIKE_STUCK, STUCK_FRAMES);
    boss_add_spark(boss, SPARK_WALL, next);
    boss->shake = 5;
    show_sound(show, SOUND_BOUNCE);
}

static void end_phase(spike_state *spike, const boss_state *boss, show_state *show) {
    if (spike->phase == SPIKE_AWAY) {
        arrive(spike, boss->contestant.position, show);
    } else if (spike->phase == SPIKE_WINDING_UP) {
        begin(spike, SPIKE_DASHING, 0);
        show_sound(show, SOUND_DASH);
    } else {
        begin(spike, SPIKE_WINDING_UP, boss_wind_up_frames(boss));
        show_sound(show, SOUND_WIND_UP);
    }
}

bool boss_step_spikes(boss_state *boss, show_state *show) {
    bool attacking = show->clock >= BOSS_SPIKES_START && show->phase == PHASE_PLAYING;
    /* The first take is the fiercest, so that nearly everyone gets to see him rewind. */
    int in_play = boss->rewinds == 0 ? MOST_SPIKES : 3 + boss->wounds / 3;
    vec2 target = boss->contestant.position;
    bool hit = false;
    for (int index = 0; index < MOST_SPIKES && index < in_play; index++) {
        spike_state *each = &boss->spikes[index];
        if (each->phase == SPIKE_DASHING) {
            dash(each, boss, show);
            hit = hit || vec2_distance(each->position, target) < HURTING_DISTANCE;
        } else if (attacking && each->frames_left > 0) {
            each->frames_left--;
        } else if (attacking) {
            end_phase(each, boss, show);
        }
        if (each->phase == SPIKE_ARRIVING ||
            (each->phase == SPIKE_WINDING_UP && each->frames_left >= SPIKE_LOCKED_FRAMES)) {
            each->heading = vec2_towards(each->position, target);
        }
    }
    return hit;
}

bool boss_pop_spike(boss_state *boss, vec2 point, show_state *show) {
    for (int index = 0; index < MOST_SPIKES; index++) {
        spike_state *each = &boss->spikes[index];
        if (each->phase != SPIKE_AWAY && vec2_distance(each->position, point) < POPPING_DISTANCE) {
            begin(each, SPIKE_AWAY, boss->rewinds == 0 ? FIRST_RESPAWN_FRAMES : RESPAWN_FRAMES);
            boss_add_spark(boss, SPARK_SPIKE, each->position);
            show_sound(show, SOUND_RIM);
            return true;
        }
    }
    return false;
}
