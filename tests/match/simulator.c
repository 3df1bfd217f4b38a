#include "match/simulator.h"

#include <string.h>

enum {
    PATIENCE = 60000 /* ticks */
};

uint32_t sim_random(simulator *sim, uint32_t bound) {
    return (uint32_t)(brawl_scramble(brawl_scramble(sim->seed) + ++sim->draws) >> 32) % bound;
}

tas_match_desc sim_desc(const simulator *sim, uint32_t peer, uint32_t players) {
    return (tas_match_desc){
        .step = brawl_step,
        .input_size = sizeof(brawl_input),
        .input_fields = brawl_input_fields,
        .input_field_count = TAS_COUNT(brawl_input_fields),
        .players_field = "pads",
        .connected_field = "connected",
        .player_count = sim->player_count,
        .local_players = players,
        .host = peer == 0,
        .host_link = SIM_HOST_LINK,
        .session = sim->seed,
        .window = players ? 8 : 0,
    };
}

void sim_remove(simulator *sim, uint32_t peer) {
    sim_peer *gone = &sim->peers[peer];
    tas_match_destroy(gone->match);
    brawl_stop(&gone->game);
    free(gone->sounds);
    *gone = (sim_peer){0};
}

tas_status sim_try_add(simulator *sim, uint32_t peer, tas_match_desc desc,
                       const brawl_options *options) {
    sim_remove(sim, peer);
    sim_peer *added = &sim->peers[peer];
    sim->peer_count = peer < sim->peer_count ? sim->peer_count : peer + 1;
    added->due_at =
        sim->microseconds + 1 +
        (sim->tick_time ? sim_random(sim, (uint32_t)sim->tick_time) : SIM_TICK * 1000 - 1);
    added->sounds = calloc(BRAWL_FRAMES, sizeof *added->sounds);
    SIM_CHECK(sim, added->sounds);
    tas_status status = brawl_start(&added->game, options ? options : &(brawl_options){0});
    desc.state = added->game.state;
    desc.user = &added->game;
    added->desc = desc;
    return status == TAS_OK ? tas_match_create(&desc, &added->match) : status;
}

void sim_add(simulator *sim, uint32_t peer, tas_match_desc desc, const brawl_options *options) {
    SIM_CHECK(sim, sim_try_add(sim, peer, desc, options) == TAS_OK);
}

void sim_add_players(simulator *sim, uint32_t window, uint32_t delay) {
    for (uint32_t peer = 0; peer < sim->player_count; peer++) {
        tas_match_desc desc = sim_desc(sim, peer, 1U << peer);
        desc.window = window;
        desc.delay = delay;
        sim_add(sim, peer, desc, NULL);
    }
}

uint32_t sim_link(uint32_t peer, uint32_t other) {
    return peer == 0 ? other : other == 0 ? SIM_HOST_LINK : SIM_DIRECT_LINKS + other;
}

void sim_link_guests(simulator *sim) {
    for (uint32_t peer = 1; peer < sim->peer_count; peer++) {
        for (uint32_t other = 1; other < sim->peer_count; other++) {
            uint32_t own = sim->peers[peer].desc.local_players;
            uint32_t theirs = sim->peers[other].desc.local_players;
            tas_link_info known;
            if (own && theirs && !(own & theirs) &&
                !tas_match_get_link(sim->peers[peer].match, sim_link(peer, other), &known)) {
                SIM_CHECK(sim, tas_match_add_link(sim->peers[peer].match, sim_link(peer, other),
                                                  theirs) == TAS_OK);
            }
        }
    }
}

void sim_release(simulator *sim) {
    for (uint32_t peer = 0; peer < SIM_PEERS; peer++) {
        sim_remove(sim, peer);
        free(sim->mailboxes[peer].flying);
        sim->mailboxes[peer] = (sim_mailbox){0};
    }
}

tas_link_info sim_link_info(const simulator *sim, uint32_t peer, uint32_t other) {
    tas_link_info info = {.why = ""};
    (void)tas_match_get_link(sim->peers[peer].match, sim_link(peer, other), &info);
    return info;
}

tas_player_info sim_player_info(const simulator *sim, uint32_t peer, uint32_t player) {
    tas_player_info info;
    SIM_CHECK(sim, tas_match_get_player(sim->peers[peer].match, player, &info));
    return info;
}

tas_match_info sim_info(const simulator *sim, uint32_t peer) {
    tas_match_info info = {0};
    tas_match_get_info(sim->peers[peer].match, &info);
    return info;
}

brawl_input sim_input_at(const simulator *sim, uint32_t peer, tas_frame frame) {
    brawl_input input;
    const tas_movie *movie = tas_match_movie(sim->peers[peer].match);
    SIM_CHECK(sim, tas_movie_copy(movie, frame, 1, &input) == TAS_OK);
    return input;
}

static bool is_awake(const sim_peer *peer) {
    return peer->match && !peer->frozen;
}

static void launch(simulator *sim, const sim_datagram *datagram) {
    sim_mailbox *box = &sim->mailboxes[datagram->to];
    if (box->count == box->capacity) {
        box->capacity = box->capacity * 2 + 16;
        sim_datagram *grown = realloc(box->flying, box->capacity * sizeof *grown);
        SIM_CHECK(sim, grown);
        box->flying = grown;
    }
    int64_t way = 1000 * (sim->latency + (int64_t)sim_random(sim, (uint32_t)sim->jitter + 1));
    box->flying[box->count] = *datagram;
    box->flying[box->count++].arrives_at += way > 0 ? way : 1;
}

static bool gets_through(simulator *sim, const sim_datagram *datagram) {
    const sim_peer *from = &sim->peers[datagram->from];
    const sim_peer *to = &sim->peers[datagram->to];
    return sim->now >= from->cut_until && sim->now >= to->cut_until && sim->now >= to->deaf_until &&
           !((from->unreachable >> datagram->to) & 1) && (int)sim_random(sim, 100) >= sim->loss;
}

static void send_all(simulator *sim, uint32_t from) {
    for (tas_datagram out; tas_match_send(sim->peers[from].match, sim->now, &out);) {
        sim_datagram datagram;
        datagram.arrives_at = sim->microseconds;
        datagram.from = from;
        datagram.to = from == 0                   ? out.link
                      : out.link == SIM_HOST_LINK ? 0
                                                  : out.link - SIM_DIRECT_LINKS;
        SIM_CHECK(sim, out.size <= TAS_MATCH_MAX_DATAGRAM && datagram.to < SIM_PEERS);
        datagram.size = out.size;
        memcpy(datagram.bytes, out.data, out.size);
        sim->peers[from].bytes_sent += out.size;
        sim->peers[from].datagrams_sent++;
        if (!gets_through(sim, &datagram) || (sim->tamper && !sim->tamper(sim, &datagram))) {
            continue;
        }
        launch(sim, &datagram);
        if ((int)sim_random(sim, 100) < sim->duplication) {
            launch(sim, &datagram);
        }
    }
}

static void note_status(simulator *sim, sim_peer *peer, tas_status status) {
    tas_match_info info;
    tas_match_get_info(peer->match, &info);
    if (status == TAS_ERROR_DESYNC) {
        peer->desyncs++;
        (void)snprintf(peer->desync, sizeof peer->desync, "%s", tas_last_error());
        if (sim->resyncs && peer == sim->peers) {
            (void)tas_match_resync(peer->match, tas_match_desync(peer->match)->link);
        }
    } else if (status != TAS_OK && info.phase == TAS_MATCH_OVER) {
        peer->outcome = status;
        (void)snprintf(peer->why, sizeof peer->why, "%s", tas_last_error());
    } else if (status != TAS_OK) {
        SIM_CHECK(sim, sim->tolerates_failures);
        peer->failures++;
    }
}

static void deliver(simulator *sim, uint32_t number) {
    sim_mailbox *box = &sim->mailboxes[number];
    sim_peer *peer = &sim->peers[number];
    size_t kept = 0;
    for (size_t i = 0; i < box->count; i++) {
        const sim_datagram *datagram = &box->flying[i];
        if (datagram->arrives_at > sim->microseconds) {
            memmove(&box->flying[kept++], datagram, offsetof(sim_datagram, bytes) + datagram->size);
        } else if (is_awake(peer)) {
            note_status(sim, peer,
                        tas_match_receive(peer->match, sim->now, sim_link(number, datagram->from),
                                          datagram->bytes, datagram->size));
        }
    }
    box->count = kept;
}

static uint64_t digest_of(const tas_event *event) {
    const brawl_sound *sound = event->data;
    return brawl_scramble((uint64_t)sound->player << 8 | sound->pitch);
}

static void listen(simulator *sim, uint32_t number) {
    sim_peer *peer = &sim->peers[number];
    for (tas_event event; tas_match_poll(peer->match, &event);) {
        tas_frame age = sim_info(sim, number).frame - 1 - event.frame;
        SIM_CHECK(sim, event.size == sizeof(brawl_sound) && event.age == (age > 0 ? age : 0));
        peer->sounds[event.frame % BRAWL_FRAMES] +=
            event.cancelled ? 0 - digest_of(&event) : digest_of(&event);
        peer->cancelled += event.cancelled;
        peer->late += !event.cancelled && event.age > 0;
    }
    for (tas_notice notice; tas_match_poll_notice(peer->match, &notice);) {
        if (peer->notice_count < SIM_NOTICES) {
            peer->notices[peer->notice_count++] = notice;
        }
    }
}

static void play(simulator *sim, uint32_t number) {
    sim_peer *peer = &sim->peers[number];
    tas_frame frame = sim_info(sim, number).frame;
    if (peer->idle || (sim->stop_at > 0 && frame >= sim->stop_at)) {
        note_status(sim, peer, tas_match_update(peer->match, sim->now));
    } else {
        brawl_input input;
        memset(&input, 0x5A, sizeof input); /* others' parts must not be read */
        for (uint32_t player = 0; player < sim->player_count; player++) {
            if (peer->desc.local_players & (1U << player)) {
                input.pads[player] = brawl_bot(sim->seed, player, frame, sim->hold, sim->gestures);
            }
        }
        note_status(sim, peer, tas_match_advance(peer->match, sim->now, &input, NULL));
    }
    if (peer->run_ahead > 0) {
        note_status(sim, peer, tas_match_run_ahead(peer->match, peer->run_ahead));
    }
    listen(sim, number);
}

void sim_tick(simulator *sim, uint32_t peer) {
    deliver(sim, peer);
    if (is_awake(&sim->peers[peer])) {
        play(sim, peer);
        send_all(sim, peer);
    }
}

static uint32_t next_peer(const simulator *sim) {
    uint32_t next = 0;
    for (uint32_t peer = 1; peer < sim->peer_count; peer++) {
        next = sim->peers[peer].due_at < sim->peers[next].due_at ? peer : next;
    }
    return next;
}

void sim_run(simulator *sim, int ticks) {
    int64_t end = sim->microseconds + (int64_t)ticks * SIM_TICK * 1000;
    for (uint32_t number; sim->peers[number = next_peer(sim)].due_at <= end;) {
        sim_peer *peer = &sim->peers[number];
        sim->microseconds = peer->due_at > sim->microseconds ? peer->due_at : sim->microseconds;
        sim->now = sim->microseconds / 1000;
        (sim->around_tick ? sim->around_tick : sim_tick)(sim, number);
        double pace = peer->obeys_pace ? sim_info(sim, number).pace : 1;
        double time = sim->tick_time ? sim->tick_time : SIM_TICK * 1000;
        peer->due_at = sim->microseconds + (int64_t)(time / (pace * (1 + peer->clock_error)) + 0.5);
    }
    sim->microseconds = end;
    sim->now = end / 1000;
}

void sim_run_to(simulator *sim, tas_frame frame) {
    int ticks = 0;
    for (uint32_t peer = 0; peer < sim->peer_count; peer++) {
        while (is_awake(&sim->peers[peer]) && sim->peers[peer].outcome == TAS_OK &&
               sim_info(sim, peer).confirmed < frame) {
            SIM_CHECK(sim, ticks++ < PATIENCE);
            sim_run(sim, 1);
        }
    }
}

void sim_finish(simulator *sim) {
    SIM_CHECK(sim, tas_match_leave(sim->peers[0].match) == TAS_OK);
    sim_run_to(sim, INT64_MAX);
}

static void check_given(simulator *sim, const sim_peer *peer, tas_frame frame,
                        const brawl_input *input) {
    /* A seat that was taken late is someone else's at first, and blank while its player enters. */
    bool came_late = peer->game.first_frame != 0 || !sim_input_at(sim, 0, 0).connected[0];
    for (uint32_t player = 0; player < sim->player_count; player++) {
        if (!(peer->desc.local_players & (1U << player)) || !input->connected[player] ||
            peer->changes_delay || came_late) {
            continue;
        }
        tas_frame given_at = frame - peer->desc.delay;
        brawl_pad pad =
            brawl_bot(sim->seed, player, given_at, given_at < 0 ? 0 : sim->hold, sim->gestures);
        bool entered_late = !sim_input_at(sim, 0, 0).connected[player];
        SIM_CHECK(sim, entered_late || memcmp(&pad, &input->pads[player], sizeof pad) == 0);
    }
}

/* `offline` has just played `frame`, on `input`. */
static void check_peer(simulator *sim, uint32_t number, const brawl *offline, tas_frame frame,
                       const brawl_input *input, uint64_t sounds) {
    const sim_peer *peer = &sim->peers[number];
    tas_match_info info = sim_info(sim, number);
    if (!peer->match || peer->is_unchecked || frame >= info.confirmed) {
        return;
    }
    brawl_input own = sim_input_at(sim, number, frame);
    SIM_CHECK(sim, memcmp(&own, input, sizeof own) == 0);
    check_given(sim, peer, frame, input);
    uint64_t expected = 0;
    uint64_t hash = 0;
    uint32_t interval = sim->peers[0].desc.hash_interval;
    bool is_last = info.phase == TAS_MATCH_OVER && frame + 1 == info.confirmed;
    bool saw_the_end =
        is_last && info.confirmed == sim_info(sim, 0).confirmed &&
        (info.reason == TAS_REASON_HOST_ENDED || info.reason == TAS_REASON_GAME_ENDED);
    if (interval == 0 || (frame + 1) % interval == 0 || saw_the_end) {
        SIM_CHECK(sim, tas_state_hash(offline->state, &expected) == TAS_OK);
        SIM_CHECK(sim, tas_match_hash(peer->match, frame + 1, &hash) == TAS_OK && hash == expected);
    }
    if (peer->game.steps > 0 && frame >= peer->game.first_frame && peer->failures == 0) {
        SIM_CHECK(sim, frame >= BRAWL_FRAMES || peer->sounds[frame] == sounds);
    }
    if (is_last) {
        SIM_CHECK(sim, memcmp(&peer->game.world, &offline->world, sizeof offline->world) == 0);
        for (tas_frame later = frame + 1; later < frame + 200; later++) {
            SIM_CHECK(sim, later >= BRAWL_FRAMES || peer->sounds[later] == 0);
        }
    }
}

void sim_check_against_offline(simulator *sim) {
    brawl offline;
    brawl_options options = sim->peers[0].game.options;
    options.allocator = NULL;
    SIM_CHECK(sim, brawl_start(&offline, &options) == TAS_OK);
    tas_timeline *timeline = NULL;
    tas_timeline_desc desc = {
        .state = offline.state,
        .step = brawl_step,
        .user = &offline,
        .input_size = sizeof(brawl_input),
    };
    SIM_CHECK(sim, tas_timeline_create(&desc, &timeline) == TAS_OK);
    tas_frame length = sim_info(sim, 0).confirmed;
    for (tas_frame frame = 0; frame < length; frame++) {
        brawl_input input = sim_input_at(sim, 0, frame);
        SIM_CHECK(sim, tas_timeline_record(timeline, &input) == TAS_OK);
        uint64_t sounds = 0;
        for (tas_event event; tas_timeline_poll(timeline, &event);) {
            sounds += digest_of(&event);
        }
        for (uint32_t peer = 0; peer < sim->peer_count; peer++) {
            SIM_CHECK(sim, sim->resyncs || sim->peers[peer].desyncs == 0);
            check_peer(sim, peer, &offline, frame, &input, sounds);
        }
    }
    tas_timeline_destroy(timeline);
    brawl_stop(&offline);
}
