/* How the players on other peers are doing, and notices of each change for the game. */
#ifndef TAS_MATCH_ROSTER_H
#define TAS_MATCH_ROSTER_H

#include "match/wire/packet.h"

enum {
    TAS_MOST_NOTICES = 64
};

typedef struct tas_roster_entry {
    tas_seat seat; /* with the ping and the silence as seen from here */
    bool direct;
    bool interrupted;
    bool awaited;
    tas_frame awaited_for; /* the frame whose input it was last waited for, and since when */
    int64_t awaited_since;
} tas_roster_entry;

typedef struct tas_roster {
    tas_roster_entry entries[TAS_MATCH_MAX_PLAYERS];
    tas_notice notices[TAS_MOST_NOTICES]; /* a ring */
    size_t first_notice;
    size_t notice_count;
} tas_roster;

void tas_roster_seat(tas_roster *roster, uint32_t player, const tas_seat *seat, bool direct,
                     int64_t now);

/* This peer is standing still for the player's input at `frame`, or with TAS_NO_FRAME is not. */
void tas_roster_await(tas_roster *roster, uint32_t player, tas_frame frame, int64_t now);

/* Milliseconds for which it has waited for the same input. */
int64_t tas_roster_waited(const tas_roster *roster, uint32_t player, int64_t now);

bool tas_roster_poll(tas_roster *roster, tas_notice *out);

#endif
