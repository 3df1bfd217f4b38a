/* Two copies of one game play a match in one process. */
#include "guest.h"
#include "support/support.h"

#include <tasline/match.h>

typedef struct peer {
    guest game;
    tas_match *match;
} peer;

static tas_status step_both(void *user, const void *input, tas_step *step) {
    const uint8_t *inputs = input;
    (void)step;
    ((const guest *)user)->step((uint8_t)(inputs[0] + inputs[1]));
    return TAS_OK;
}

static void open_peers(peer *peers, const char *path) {
    for (uint32_t i = 0; i < 2; i++) {
        guest *game = &peers[i].game;
        tas_module_desc module = guest_desc(path);
        module.hash = guest_hash;
        REQUIRE_OK(guest_open(game, module));
        tas_timeline_destroy(game->timeline);
        game->timeline = NULL;
        tas_match_desc desc = {.state = game->state,
                               .step = step_both,
                               .user = game,
                               .input_size = 2,
                               .player_count = 2,
                               .local_players = 1U << i,
                               .host = i == 0,
                               .window = 8};
        REQUIRE_OK(tas_match_create(&desc, &peers[i].match));
    }
}

static void close_peers(peer *peers) {
    for (size_t i = 0; i < 2; i++) {
        tas_match_destroy(peers[i].match);
        guest_close(&peers[i].game);
    }
}

/* Datagrams cross only on every third tick, so that predictions fail. */
static void play(peer *peers) {
    uint64_t seed = 1;
    for (int64_t tick = 0; tick < 200; tick++) {
        for (size_t i = 0; i < 2; i++) {
            uint64_t inputs = random_bits(&seed);
            REQUIRE_OK(tas_match_advance(peers[i].match, tick * 16, &inputs, &(bool){0}));
            for (tas_datagram sent;
                 tick % 3 == 0 && tas_match_send(peers[i].match, tick * 16, &sent);) {
                REQUIRE_OK(tas_match_receive(peers[!i].match, tick * 16, 0, sent.data, sent.size));
            }
        }
    }
}

Test(match, two_copies_roll_back_and_agree) {
    peer peers[2];
    uint64_t hashes[2];
    tas_match_info info[2];
    open_peers(peers, MODULES "town.so");
    play(peers);
    for (size_t i = 0; i < 2; i++) {
        tas_match_get_info(peers[i].match, &info[i]);
        REQUIRE_OK(tas_match_hash(peers[i].match, 120, &hashes[i]));
    }
    cr_assert_gt(info[0].rollbacks + info[1].rollbacks, 20);
    cr_assert_eq(hashes[0], hashes[1]);
    close_peers(peers);
}
