#include "match/play.h"

#include <inttypes.h>

/* Frames. */
enum {
    MOST_UNCONFIRMED = TAS_RING / 2, /* which leaves the ring room for delayed inputs */
    CATCH_UP_AFTER = 12,             /* in hand, for a peer that is not playing */
    CATCH_UP_STEPS = 8,
    HURRIED_STEPS = 64,
    LEAST_RESERVE = 3 /* rides out jitter */
};

void tas_play_read_input(tas_peer *peer, const void *input) {
    if (!tas_play_is_on(peer) ||
        !tas_local_players_give(&peer->local, &peer->inputs, peer->rollback.playhead, input)) {
        return;
    }
    tas_peer_announce(peer);
    /* It is about to cause a rollback, which the loss of its datagram would make longer. */
    if (tas_local_players_surprise(&peer->local, &peer->inputs)) {
        for (uint32_t number = 0; number < peer->link_count; number++) {
            tas_link *link = peer->links[number];
            if (link && link->players != 0) {
                link->sends_twice = true;
            }
        }
    }
}

void tas_play_measure_lead(const tas_peer *peer, tas_link *link) {
    if (link->playhead > 0) {
        tas_leads_measure(&link->leads, (float)(peer->rollback.playhead + 1 - link->playhead) -
                                            tas_ping_in_frames(peer, link) / 2);
    }
}

float tas_play_watchers_lead(const tas_peer *peer, uint32_t reserve) {
    tas_frame in_hand = tas_inputs_settled(&peer->inputs) - peer->rollback.playhead;
    /* A part of it at a time, as it jumps about with each datagram. */
    return peer->lead + ((float)((reserve ? reserve : LEAST_RESERVE) - in_hand) - peer->lead) / 16;
}

/* The frame from which the window counts. Hints move it by a window at most, which bounds the
 * rollback that false ones can cause. */
static tas_frame reach_of(const tas_peer *peer, uint32_t player) {
    return tas_earlier(peer->inputs.known[player], peer->inputs.held[player] + peer->desc.window);
}

static tas_frame shortest_reach(const tas_peer *peer) {
    tas_frame shortest = TAS_NEVER;
    for (uint32_t player = 0; player < peer->wire.player_count; player++) {
        shortest = tas_earlier(shortest, reach_of(peer, player));
    }
    return shortest;
}

static tas_frame count_steps(const tas_peer *peer, const tas_turn *turn, bool advances) {
    tas_frame playhead = peer->rollback.playhead;
    tas_frame in_hand = tas_inputs_settled(&peer->inputs) - playhead;
    tas_frame spare = in_hand - turn->reserve;
    tas_frame catch_up = tas_earlier(turn->is_far_behind ? HURRIED_STEPS : CATCH_UP_STEPS, spare);
    if (tas_peer_is_ending(peer)) {
        return in_hand > 0 ? tas_later(catch_up, 1) : 0;
    }
    if (!advances || turn->is_filling) {
        return 0;
    }
    if (peer->local.seated == 0 && spare > CATCH_UP_AFTER) {
        return catch_up;
    }
    tas_frame room = shortest_reach(peer) + peer->desc.window - playhead;
    tas_frame wanted = tas_earlier(tas_later(turn->level - playhead, 1), CATCH_UP_STEPS);
    return tas_later(tas_earlier(wanted, room), 0);
}

static void note_awaited(tas_peer *peer, const tas_turn *turn, bool has_moved) {
    tas_frame playhead = peer->rollback.playhead;
    tas_frame reach = shortest_reach(peer);
    tas_frame allowed = playhead == peer->rollback.game_end ? 1 : peer->desc.window;
    bool is_held_up = !has_moved && tas_play_is_on(peer) && reach + allowed <= playhead;
    for (uint32_t player = 0; player < peer->wire.player_count; player++) {
        bool is_hosts = peer->roster.entries[player].seat.tenure == TAS_HOST_TENURE;
        bool is_to_blame = turn->is_cut_off ? is_hosts : reach_of(peer, player) == reach;
        bool waits =
            is_held_up && is_to_blame && (turn->advances || peer->roster.entries[player].awaited);
        tas_roster_await(&peer->roster, player, waits ? reach : TAS_NO_FRAME, peer->now);
    }
}

static tas_status note_end(tas_peer *peer) {
    tas_frame confirmed = peer->inputs.confirmed;
    bool game_ends = confirmed == peer->rollback.game_end;
    if (game_ends) {
        peer->end = confirmed;
    }
    if (confirmed != peer->end) {
        return TAS_OK;
    }
    if (peer->outcome == TAS_OK) {
        TAS_TRY(tas_rollback_hash_last(&peer->rollback));
        tas_message_set("%s at frame %" PRId64,
                        game_ends ? "the game ends" : "the host ended the match", confirmed);
        tas_peer_set_outcome(peer, TAS_ERROR_END,
                             game_ends ? TAS_REASON_GAME_ENDED : TAS_REASON_HOST_ENDED);
    }
    peer->ended_at = tas_earlier(peer->ended_at, peer->now);
    return TAS_OK;
}

tas_status tas_play(tas_peer *peer, const tas_turn *turn) {
    bool advances = turn->advances && tas_play_is_on(peer);
    tas_frame playhead = peer->rollback.playhead;
    tas_frame furthest = tas_later(playhead, peer->inputs.confirmed + MOST_UNCONFIRMED);
    tas_frame goal = tas_earlier(playhead + count_steps(peer, turn, advances), furthest);
    goal = tas_earlier(goal, peer->end);
    if (advances) {
        peer->lead = tas_lead_follow(peer->lead, turn->lead);
        peer->stalls += goal == playhead;
    }
    TAS_TRY(tas_rollback_run(&peer->rollback, goal, turn->agreed));
    note_awaited(peer, turn, peer->rollback.playhead > playhead);
    return note_end(peer);
}
