/* Follows a match: tells who comes and goes, decides when to leave, and says how it ended. */
#ifndef NET_REFEREE_H
#define NET_REFEREE_H

#include "netplay.h"

typedef struct seen_link {
    bool open;
    char why[400];
} seen_link;

typedef struct referee {
    netplay *play;
    int64_t now;
    bool over;

    const char *verdict; /* a word or two, once the outcome is known */
    char reason[700];
    bool failed;

    char news[400]; /* the latest */
    int64_t news_at;
    uint32_t spectators;                   /* known to the host alone */
    tas_reason interruptions[NET_PLAYERS]; /* why each player is interrupted, if so */

    seen_link links[LINE_LINKS];
    uint32_t spectators_ever;
    bool seen_direct;
    tas_frame seen_confirmed;
    int64_t progress_at;
} referee;

void referee_start(referee *judge, netplay *play, int64_t now);
/* Ticks the match, unless it is over. */
void referee_tick(referee *judge, int64_t now);
/* Leaves by choice. Go on ticking until it is over. */
void referee_leave(referee *judge);

#endif
