/* Keeping peers level, so that none does all the rolling back.
 *
 * Each end of a link measures how far it is ahead of the other, and tells it. The lead is half the
 * difference of the two measures: whatever biases both, such as loss or jitter, cancels, and one
 * end slows down by just as much as the other speeds up. */
#ifndef TAS_MATCH_PACE_H
#define TAS_MATCH_PACE_H

#include <stdint.h>

/* In frames. Zero is level. */
typedef struct tas_leads {
    float ours; /* smoothed */
    float theirs;
} tas_leads;

/* Takes this tick's measure. */
void tas_leads_measure(tas_leads *leads, float frames);

/* On the wire, a measure is a signed byte of eighths of a frame. */
uint8_t tas_leads_tell(const tas_leads *leads);
void tas_leads_hear(tas_leads *leads, uint8_t told);

static inline float tas_leads_net(const tas_leads *leads) {
    return (leads->ours - leads->theirs) / 2;
}

/* Moves a peer's lead towards `target`, slowly enough that the pace changes smoothly. */
float tas_lead_follow(float lead, float target);

float tas_pace_for(float lead);

#endif
