/* A game that was written for GGPO, ported by the table in docs/netplay.md. It keeps its own
 * serializer, its array of opaque inputs, and its habit of waiting when it is ahead. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tasline/match.h>

enum {
    PLAYERS = 2,
    LAST_FRAME = 400,
    TICK = 16,     /* milliseconds */
    LATENCY = 48,  /* milliseconds */
    IN_FLIGHT = 64 /* datagrams */
};

typedef struct game_state {
    uint32_t frame;
    uint32_t ships[PLAYERS];
} game_state;

typedef struct letter {
    int64_t arrival;
    size_t size; /* 0 for none */
    uint8_t bytes[TAS_MATCH_MAX_DATAGRAM];
} letter;

typedef struct peer {
    uint32_t player;
    game_state game;
    tas_state *state;
    tas_match *match;
    letter inbox[IN_FLIGHT];
    unsigned letters;
    unsigned waits;
    bool over;
} peer;

static void must(tas_status status) {
    if (status != TAS_OK) {
        fprintf(stderr, "%s\n", tas_last_error());
        abort();
    }
}

static void expect(bool holds, const char *what) {
    must(holds ? TAS_OK : tas_fail(what));
}

static void update_game(game_state *game, const uint16_t inputs[PLAYERS]) {
    for (int player = 0; player < PLAYERS; player++) {
        game->ships[player] = game->ships[player] * 31 + inputs[player] + game->ships[!player];
    }
    game->frame++;
}

/* Was save_game_state, load_game_state and free_buffer. */
static tas_status transfer_game(void *user, tas_io *io) {
    void *buffer = NULL;
    size_t size = sizeof(game_state);
    tas_status status = tas_io_buffer(io, "game", &buffer, &size);
    if (status != TAS_OK || size != sizeof(game_state)) {
        return status != TAS_OK ? status : tas_fail("the saved game is of another size");
    }
    memcpy(tas_io_loading(io) ? user : buffer, tas_io_loading(io) ? buffer : user, size);
    return TAS_OK;
}

/* Was advance_frame. */
static tas_status step_game(void *user, const void *inputs, tas_step *step) {
    game_state *game = user;
    update_game(game, inputs);
    if (game->frame == LAST_FRAME) {
        tas_step_end(step);
    }
    return TAS_OK;
}

/* Was ggpo_start_session and ggpo_add_player. Each peer numbers a link by the player behind it. */
static void start_session(peer *self, uint32_t player, uint32_t host_player) {
    self->player = player;
    must(tas_state_create(NULL, &self->state));
    tas_block_desc block = {.name = "game", .io = transfer_game, .user = &self->game};
    must(tas_state_add(self->state, &block));
    tas_match_desc desc = {
        .state = self->state,
        .step = step_game,
        .user = &self->game,
        .input_size = sizeof(uint16_t[PLAYERS]),
        .player_count = PLAYERS,
        .local_players = 1U << player,
        .host = player == host_player,
        .host_link = host_player,
        .window = 8,
        .timeout = 3000,
    };
    must(tas_match_create(&desc, &self->match));
    must(tas_match_set_delay(self->match, 1));
}

/* Was ggpo_idle, whose socket is now the game's. This one loses every seventh datagram. */
static void idle(peer *self, peer *other, int64_t now) {
    for (letter *in = self->inbox; in < self->inbox + IN_FLIGHT; in++) {
        if (in->size > 0 && in->arrival <= now) {
            must(tas_match_receive(self->match, now, other->player, in->bytes, in->size));
            in->size = 0;
        }
    }
    for (tas_datagram out; tas_match_send(self->match, now, &out);) {
        expect(out.link == other->player, "a datagram is for a link that does not exist");
        letter *sent = &other->inbox[++other->letters % IN_FLIGHT];
        sent->arrival = now + LATENCY;
        sent->size = other->letters % 7 == 0 ? 0 : out.size;
        memcpy(sent->bytes, out.data, out.size);
    }
}

/* Was ggpo_add_local_input, ggpo_synchronize_input, ggpo_advance_frame and the time sync event. */
static void run_frame(peer *self, int64_t now) {
    tas_match_info info;
    tas_match_get_info(self->match, &info);
    uint16_t inputs[PLAYERS] = {0};
    inputs[self->player] = (uint16_t)(info.frame / (5 + self->player));
    bool waiting = info.frames_ahead > 1 && now / TICK % 4 == 0;
    self->waits += waiting;
    tas_status status = waiting ? tas_match_update(self->match, now)
                                : tas_match_advance(self->match, now, inputs, NULL);
    self->over = status == TAS_ERROR_END;
    must(self->over ? TAS_OK : status);
}

/* Was ggpo_get_network_stats. */
static void check_stats(const peer *self, const peer *other) {
    tas_match_info info;
    tas_match_get_info(self->match, &info);
    expect(info.phase == TAS_MATCH_OVER && info.confirmed == LAST_FRAME, "it did not finish");
    expect(info.rollbacks > 0 && info.longest_rollback <= 8, "it did not roll back as asked");
    tas_link_info link;
    expect(tas_match_get_link(self->match, other->player, &link), "the link is unknown");
    expect(link.ping >= 2 * LATENCY - TICK && link.ping <= 2 * (LATENCY + TICK), "a wrong ping");
    expect(link.desync == TAS_NO_FRAME, "the peers disagree");
}

static void check_against_an_offline_run(const peer *self) {
    static uint16_t inputs[LAST_FRAME][PLAYERS];
    must(tas_movie_copy(tas_match_movie(self->match), 0, LAST_FRAME, inputs));
    expect(inputs[LAST_FRAME - 1][0] > 0 && inputs[LAST_FRAME - 1][1] > 0, "inputs are missing");
    game_state offline = {0};
    for (int frame = 0; frame < LAST_FRAME; frame++) {
        update_game(&offline, inputs[frame]);
    }
    expect(memcmp(&offline, &self->game, sizeof offline) == 0, "an offline run ends elsewhere");
}

int main(void) {
    static peer peers[PLAYERS];
    start_session(&peers[0], 0, 1);
    start_session(&peers[1], 1, 1);
    for (int64_t now = 0; now < 60000 && !(peers[0].over && peers[1].over); now += TICK) {
        for (int i = 0; i < PLAYERS; i++) {
            bool hitch = i == 0 && now / TICK % 20 == 0; /* this machine is the slower */
            if (!hitch) {
                run_frame(&peers[i], now);
            }
            idle(&peers[i], &peers[!i], now);
        }
    }
    expect(peers[1].waits > peers[0].waits, "the faster peer was not told to wait");
    for (int i = 0; i < PLAYERS; i++) {
        check_stats(&peers[i], &peers[!i]);
        check_against_an_offline_run(&peers[i]);
        tas_match_destroy(peers[i].match);
        tas_state_destroy(peers[i].state);
    }
    return 0;
}
