/* All that rollback netplay takes. The rest of this folder is sockets, flags and words. */
#include "netplay.h"

#include <SDL.h>
#include <stdlib.h>
#include <string.h>

enum {
    WINDOW = 12,
    DELAY = 2,
    HURRIED_TICKS_PER_SECOND = 500,
    CRASHED_MILLISECONDS = 500
};

static tas_status step(void *user, const void *input, tas_step *taken) {
    const netplay *play = user;
    return play->net->game->step(play->self, input, taken);
}

/* A real game would ask its lobby whether this is the same person. */
static bool reclaim(void *user, uint32_t link, uint32_t players, uint32_t holder) {
    (void)link, (void)players;
    tas_link_info held;
    return tas_match_get_link(((const netplay *)user)->match, holder, &held) &&
           held.silence >= CRASHED_MILLISECONDS;
}

static tas_status create_match(netplay *play) {
    const game *played = play->net->game;
    const options *common = &play->given->common;
    /* With nobody watching, only the window limits the speed: so many frames a round trip. */
    bool hurried = common->headless && common->frames != TAS_NO_FRAME;
    uint32_t window = hurried ? TAS_MATCH_MAX_WINDOW : WINDOW;
    play->ticks_per_second = hurried ? HURRIED_TICKS_PER_SECOND : game_frame_rate(played);
    tas_match_desc desc = {
        .state = play->state,
        .step = step,
        .user = play,
        .input_size = played->input_size,
        .input_fields = played->input_fields,
        .input_field_count = played->input_field_count,
        .players_field = play->net->players_field,
        .connected_field = play->net->connected_field,
        .host = play->given->role == ROLE_HOST,
        .host_link = LINK_TO_HOST,
        .nonce = SDL_GetPerformanceCounter(),
        .local_players = play->player < 0 ? 0 : 1U << play->player,
        .window = play->player < 0 ? 0 : window,
        /* A bot does not allow for delay, and delayed inputs would run past --frames. */
        .delay = options_scripted(common) ? 0 : DELAY,
        .frame_rate = (uint32_t)(play->ticks_per_second + 0.5),
        .timeout = 1000 * play->given->timeout_seconds,
        .input_timeout = 1000 * play->given->timeout_seconds,
        .reclaim = reclaim,
    };
    return tas_match_create(&desc, &play->match);
}

static tas_status receive(netplay *play, int64_t now) {
    tas_status status = TAS_OK;
    for (tas_datagram in; status == TAS_OK && line_receive(play->line, now, &in);) {
        status = in.data ? tas_match_receive(play->match, now, in.link, in.data, in.size)
                         : tas_match_close_link(play->match, in.link);
    }
    uint32_t link;
    if (status == TAS_OK && line_meet(play->line, &link)) {
        status = tas_match_add_link(play->match, link, 1U << (1 - play->player));
    }
    return status;
}

void netplay_introduce_players(netplay *play) {
    uint32_t links[NET_PLAYERS];
    size_t count = 0;
    for (uint32_t link = 0; link < LINE_LINKS && count < NET_PLAYERS; link++) {
        tas_link_info info;
        if (tas_match_get_link(play->match, link, &info) && info.open && info.players != 0) {
            links[count++] = link;
        }
    }
    if (count == NET_PLAYERS) {
        line_introduce(play->line, links);
    }
}

static void read_input(netplay *play) {
    memset(play->input, 0, play->net->game->input_size);
    if (play->given->common.demo) {
        play->net->bot(play->self, play->input, play->player);
    } else {
        controls_take(&play->controls, play->input);
        play->net->gather_controls(play->input, play->player);
    }
}

static tas_status advance(netplay *play, int64_t now) {
    if (play->info.frame >= play->last_frame) {
        return tas_match_update(play->match, now);
    }
    /* While the match waits it reads no new input, so a tap is kept for the next frame. */
    if (play->input_spent && play->player >= 0) {
        read_input(play);
    }
    return tas_match_advance(play->match, now, play->input, &play->input_spent);
}

tas_status netplay_tick(netplay *play, int64_t now) {
    tas_status status = receive(play, now);
    if (status == TAS_OK) {
        status = advance(play, now);
    }
    for (tas_datagram out; tas_match_send(play->match, now, &out);) {
        line_send(play->line, now, &out);
    }
    line_flush(play->line, now);
    /* The speaker starts a late sound partway in, and fades a cancelled one out. */
    for (tas_event event; tas_match_poll(play->match, &event);) {
        if (play->listener.hear) {
            play->listener.hear(play->listener.user, &event);
        }
    }
    tas_match_get_info(play->match, &play->info);
    return status;
}

int64_t netplay_now(void) {
    return (int64_t)SDL_GetTicks64();
}

double netplay_tick_milliseconds(const netplay *play) {
    return 1000.0 / play->ticks_per_second / (double)play->info.pace;
}

static tas_frame choose_last_frame(const options *common) {
    if (common->frames != TAS_NO_FRAME) {
        return common->frames;
    }
    return common->headless ? ENDLESS_DEMO_FRAMES : INT64_MAX;
}

tas_status netplay_open(netplay *play, const net_game *net, const net_options *given) {
    const game *played = net->game;
    *play = (netplay){.net = net,
                      .given = given,
                      .player = (int)given->seat - 1,
                      .input = calloc(1, played->input_size),
                      .last_frame = choose_last_frame(&given->common)};
    tas_state_desc desc = {.game = played->name, .version = played->version};
    tas_status status =
        play->input ? tas_state_create(&desc, &play->state) : tas_fail("out of memory");
    if (status == TAS_OK) {
        game_setup setup = {given->common.seed, given->common.values};
        status = played->create(&setup, play->state, &play->self);
    }
    if (status == TAS_OK) {
        status = create_match(play);
    }
    if (status == TAS_OK) {
        tas_match_get_info(play->match, &play->info);
        status = controls_open(&play->controls, played, tas_match_movie(play->match));
    }
    return status == TAS_OK ? line_open(given, &play->line) : status;
}

void netplay_close(netplay *play) {
    line_close(play->line);
    controls_close(&play->controls);
    tas_match_destroy(play->match);
    tas_state_destroy(play->state);
    if (play->self && play->net->game->destroy) {
        play->net->game->destroy(play->self);
    }
    free(play->input);
}
