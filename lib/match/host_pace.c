#include "match/host_pace.h"

#include "match/play.h"

#define LAGGARDS_SLACK 0.5F /* frames */

/* The frame that a guest is at by now, counted from the host's. */
static float position_of(const tas_peer *peer, const tas_link *link) {
    return (float)(link->playhead - peer->rollback.playhead) + tas_ping_in_frames(peer, link) / 2;
}

float tas_host_lead(const tas_seats *seats, const tas_peer *peer) {
    bool plays = peer->desc.local_players != 0;
    tas_link *links[TAS_MATCH_MAX_PLAYERS];
    size_t count = 0;
    float sum = 0;
    float most = 0;
    for (uint32_t player = 0; player < peer->wire.player_count; player++) {
        tas_link *link = seats->places[player].holder;
        if (link && tas_lowest_bit(link->players) == player &&
            tas_seats_entry(seats, link) != TAS_NO_FRAME) {
            if (plays) {
                tas_play_measure_lead(peer, link);
            }
            float lead = plays ? tas_leads_net(&link->leads) : -position_of(peer, link);
            most = count == 0 || lead > most ? lead : most;
            sum += lead;
            links[count++] = link;
        }
    }
    if (count == 0) {
        return 0;
    }
    float mean = sum / (float)count;
    float lead = mean > most - LAGGARDS_SLACK ? mean : most - LAGGARDS_SLACK;
    for (size_t i = 0; !plays && i < count; i++) {
        tas_leads_measure(&links[i]->leads, -lead - position_of(peer, links[i]));
    }
    return plays ? lead : tas_play_watchers_lead(peer, 0);
}
