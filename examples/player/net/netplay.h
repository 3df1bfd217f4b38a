/* One peer of a match: the game, the match and the line between them. */
#ifndef NET_NETPLAY_H
#define NET_NETPLAY_H

#include "../session.h"
#include "line.h"
#include "net.h"

typedef struct netplay {
    const net_game *net;
    const net_options *given;
    void *self;
    tas_state *state;
    tas_match *match;
    line *line;

    int player; /* the local one; negative if there is none */
    controls controls;
    void *input;
    bool input_spent;
    session_listener listener;

    tas_frame last_frame; /* where it stops stepping */
    double ticks_per_second;
    tas_match_info info; /* as of the latest tick */
} netplay;

/* Close it either way. */
tas_status netplay_open(netplay *play, const net_game *net, const net_options *given);
void netplay_close(netplay *play);
/* In milliseconds. */
int64_t netplay_now(void);
/* Returns what tas_match_advance() does. */
tas_status netplay_tick(netplay *play, int64_t now);
/* On a host that has no seat: gives its two players a direct link, if both are there. */
void netplay_introduce_players(netplay *play);
/* How long until the next tick, to stay level with the other peers. */
double netplay_tick_milliseconds(const netplay *play);

#endif
