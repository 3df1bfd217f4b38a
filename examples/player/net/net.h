/* What a game adds to be played over a network. netplay.c is the loop to copy. */
#ifndef NET_NET_H
#define NET_NET_H

#include "../game.h"

enum {
    NET_PLAYERS = 2
};

typedef struct net_game {
    const game *game;
    const char *players_field, *connected_field; /* as in tas_match_desc */
    color (*player_color)(int player);
    /* Gives `player` all that is pressed in `input`, whichever player's keys they are. */
    void (*gather_controls)(void *input, int player);
    /* Fills in one player's part of a zeroed input. */
    void (*bot)(const void *self, void *input, int player);
} net_game;

/* player_main(), with --host, --join and --spectate besides. */
int net_main(const net_game *net, int argc, char **argv);

#endif
