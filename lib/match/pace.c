#include "match/pace.h"

#define LONGEST_LEAD 12.0F /* frames */
#define SMOOTHING 12.0F    /* ticks */
#define STEEPEST 0.15F     /* frames of lead a tick */
/* Of speed, for a frame of lead. Clocks 1% apart then leave each peer a quarter of a frame off. */
#define GAIN 0.02F
#define MOST_CHANGE 0.1F

static float clamp(float value, float most) {
    return value > most ? most : value < -most ? -most : value;
}

void tas_leads_measure(tas_leads *leads, float frames) {
    leads->ours += (clamp(frames, LONGEST_LEAD) - leads->ours) / SMOOTHING;
}

uint8_t tas_leads_tell(const tas_leads *leads) {
    return (uint8_t)((unsigned)(leads->ours * 8 + 256.5F) & 0xFF);
}

void tas_leads_hear(tas_leads *leads, uint8_t told) {
    leads->theirs = clamp((float)(told < 128 ? told : told - 256) / 8, LONGEST_LEAD);
}

float tas_lead_follow(float lead, float target) {
    return lead + clamp(clamp(target, LONGEST_LEAD) - lead, STEEPEST);
}

float tas_pace_for(float lead) {
    return 1 - clamp(lead * GAIN, MOST_CHANGE);
}
