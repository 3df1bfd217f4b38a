/* The flags that netplay adds. */
#ifndef NET_FLAGS_H
#define NET_FLAGS_H

#include "../options.h"

enum {
    NET_FLAG_COUNT = 8
};

typedef enum net_role {
    ROLE_NONE,
    ROLE_HOST,
    ROLE_GUEST,
    ROLE_SPECTATOR
} net_role;

typedef struct net_options {
    options common;
    net_role role;
    const char *address;
    uint32_t seat; /* the local player, from 1; or 0 */
    uint32_t lag, loss, audience, timeout_seconds;
} net_options;

extern const game_flag net_flags[NET_FLAG_COUNT];

/* The game's flags must end with `net_flags`. */
tas_status net_options_parse(net_options *out, const game *game, int argc, char **argv);

#endif
