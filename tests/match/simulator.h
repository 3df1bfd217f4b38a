/* Peers that play brawl over a seeded network, on a virtual clock. Peer 0 is the host, and its
 * link to another peer has that peer's number. Each peer ticks at its own times, and takes in what
 * has arrived by then. It does without Criterion, for the fuzzers' sake. */
#ifndef TESTS_MATCH_SIMULATOR_H
#define TESTS_MATCH_SIMULATOR_H

#include "match/brawl.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    SIM_PEERS = 64,
    SIM_TICK = 16, /* milliseconds */
    SIM_HOST_LINK = 5,
    SIM_DIRECT_LINKS = 10, /* a guest's link to peer N is this plus N */
    SIM_NOTICES = 32
};

#define SIM_CHECK(sim, condition)                                                                  \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            fprintf(stderr, "%s:%d: seed %llu, tick %lld: %s (%s)\n", __FILE__, __LINE__,          \
                    (unsigned long long)(sim)->seed, (long long)((sim)->now / SIM_TICK),           \
                    #condition, tas_last_error());                                                 \
            abort();                                                                               \
        }                                                                                          \
    } while (0)

typedef struct sim_datagram {
    int64_t arrives_at; /* microseconds */
    uint32_t from;
    uint32_t to;
    size_t size;
    uint8_t bytes[TAS_MATCH_MAX_DATAGRAM];
} sim_datagram;

typedef struct sim_mailbox {
    sim_datagram *flying;
    size_t count;
    size_t capacity;
} sim_mailbox;

typedef struct sim_peer {
    brawl game;
    tas_match *match;
    tas_match_desc desc;
    bool frozen;       /* it makes no calls; what comes for it is lost */
    bool idle;         /* it ticks, but gives no input */
    int64_t cut_until; /* its line is down */
    int64_t deaf_until;
    uint64_t unreachable; /* a bit for each peer that its datagrams do not reach */
    bool obeys_pace;
    uint32_t run_ahead;
    int64_t due_at;    /* its next tick, in microseconds */
    float clock_error; /* how much faster than the others it ticks */
    bool changes_delay;
    bool is_unchecked; /* it has desynced for good, or is in another match than the host */

    tas_status outcome; /* once it is over */
    char why[512];
    int desyncs;
    char desync[512];
    int failures;
    uint64_t *sounds; /* for each frame, the sum of those heard and not cancelled */
    int cancelled;
    int late;
    size_t bytes_sent;
    size_t datagrams_sent;
    tas_notice notices[SIM_NOTICES]; /* the first */
    size_t notice_count;
} sim_peer;

typedef struct simulator {
    uint64_t seed;
    uint32_t player_count;
    tas_frame hold; /* as in brawl_bot() */
    bool gestures;
    tas_frame stop_at; /* peers go no further; 0 for no limit */
    int latency;       /* one way, in milliseconds */
    int jitter;
    int loss; /* percent */
    int duplication;
    int tick_time; /* microseconds; 0 for SIM_TICK, with all peers in step */
    bool tolerates_failures;
    bool resyncs; /* the host resyncs each guest whose desync it is told of */
    /* Wraps a peer's whole tick, which it must take with sim_tick(). */
    void (*around_tick)(struct simulator *sim, uint32_t peer);
    /* May change a datagram as it sets out, or lose it by returning false. */
    bool (*tamper)(struct simulator *sim, sim_datagram *datagram);
    void *user;

    int64_t now; /* milliseconds */
    int64_t microseconds;
    uint64_t draws;
    uint32_t peer_count; /* later ones have never been added */
    sim_peer peers[SIM_PEERS];
    sim_mailbox mailboxes[SIM_PEERS];
} simulator;

uint32_t sim_random(simulator *sim, uint32_t bound);

/* A desc for a peer, to adjust before sim_add(). */
tas_match_desc sim_desc(const simulator *sim, uint32_t peer, uint32_t players);

/* Starts a peer, in place of any that had its number. `options` may be null. */
tas_status sim_try_add(simulator *sim, uint32_t peer, tas_match_desc desc,
                       const brawl_options *options);
void sim_add(simulator *sim, uint32_t peer, tas_match_desc desc, const brawl_options *options);

/* One peer for each player. */
void sim_add_players(simulator *sim, uint32_t window, uint32_t delay);

/* Tells each playing guest of its link to each other one. */
void sim_link_guests(simulator *sim);

/* The number by which `peer` knows its link to `other`. */
uint32_t sim_link(uint32_t peer, uint32_t other);
tas_link_info sim_link_info(const simulator *sim, uint32_t peer, uint32_t other);
tas_player_info sim_player_info(const simulator *sim, uint32_t peer, uint32_t player);

void sim_remove(simulator *sim, uint32_t peer);
void sim_release(simulator *sim);

tas_match_info sim_info(const simulator *sim, uint32_t peer);
brawl_input sim_input_at(const simulator *sim, uint32_t peer, tas_frame frame);

void sim_tick(simulator *sim, uint32_t peer);

/* Lets SIM_TICK milliseconds pass, so many times. */
void sim_run(simulator *sim, int ticks);

/* Runs until every peer that is neither frozen nor over has confirmed the frame. */
void sim_run_to(simulator *sim, tas_frame frame);

/* The host leaves, and it runs until every peer that is not frozen is over. */
void sim_finish(simulator *sim);

/* Plays the host's movie on a timeline. Each peer's movie must be a start of it with the same
 * hashes, its sounds those of that run, and its players' inputs those that their bots gave. */
void sim_check_against_offline(simulator *sim);

#endif
