/* One tick of a match: upkeep of the links, then the game, then the way to the end. */
#include "match/internal.h"

enum {
    MOST_UNCONFIRMED = TAS_RING / 2, /* frames, which leaves the ring room for delayed inputs */
    CATCH_UP_AFTER = 12,             /* frames in hand, for a peer that is not playing */
    CATCH_UP_STEPS = 8,
    SPECTATOR_BUFFER = 3, /* frames in hand that ride out jitter */
    LONGEST_LEAD = 12,

    /* Milliseconds for which a guest waits to have its last hashes compared, and its leave heard.
     */
    LAST_WORDS = 3000,
    FAREWELL = 1000
};

static tas_status tend_link(tas_match *match, tas_link *link) {
    if (link->stage != TAS_LINK_CLOSED && match->now - link->heard_at > match->desc.timeout) {
        tas_message_set("nothing came from %s for %u ms",
                        match->desc.host ? "the joining peer" : "the host",
                        (unsigned)match->desc.timeout);
        tas_link_close(link, &match->memory, tas_last_error());
    }
    TAS_TRY(tas_join_update(match, link));
    return tas_desync_update(match, link);
}

/* A guest that has lost the host ends on what both are known to have. */
static void end_without_host(tas_match *match) {
    const tas_link *link = tas_host_link(match);
    match->end =
        tas_earlier(match->end, tas_earlier(tas_seats_agreed(match), match->rollback.playhead));
    tas_message_set("%s: %s", link->refused ? "refused" : "the link to the host closed", link->why);
    tas_match_set_outcome(match, link->refused ? TAS_ERROR_MISMATCH : TAS_ERROR_END);
}

static tas_frame choose_goal(const tas_match *match, bool advances) {
    tas_frame playhead = match->rollback.playhead;
    tas_frame settled = tas_inputs_settled(&match->inputs);
    tas_frame goal = playhead;
    if (match->end != TAS_NEVER) {
        goal = tas_later(playhead, tas_earlier(settled, playhead + CATCH_UP_STEPS));
    } else if (advances && !match->seated && settled - playhead > CATCH_UP_AFTER) {
        goal = playhead + CATCH_UP_STEPS;
    } else if (advances && playhead < settled + match->desc.window) {
        goal = playhead + 1;
    }
    tas_frame furthest = tas_later(playhead, match->inputs.confirmed + MOST_UNCONFIRMED);
    return tas_earlier(tas_earlier(goal, furthest), match->end);
}

/* Guests keep level with the host, and the host with the slowest player. */
static float measure_lead(const tas_match *match) {
    tas_frame playhead = match->rollback.playhead;
    if (!match->desc.host && match->desc.local_players == 0) {
        return (float)(playhead + SPECTATOR_BUFFER - tas_inputs_settled(&match->inputs));
    }
    bool found = false;
    float most = 0;
    for (uint32_t number = 0; number < match->link_count; number++) {
        const tas_link *link = match->links[number];
        if (tas_link_is_live(link) && (!match->desc.host || link->enters_at != TAS_NO_FRAME)) {
            float lead = (float)(playhead - link->playhead) - tas_ping_in_frames(match, link) / 2;
            most = !found || lead > most ? lead : most;
            found = true;
        }
    }
    return most;
}

static void smooth_lead(tas_match *match) {
    float lead = measure_lead(match);
    lead = lead > LONGEST_LEAD ? LONGEST_LEAD : lead < -LONGEST_LEAD ? -LONGEST_LEAD : lead;
    match->lead += (lead - match->lead) / 32;
}

static bool has_nothing_to_say(const tas_match *match, const tas_link *link) {
    if (link->desync != TAS_NO_FRAME) {
        return link->desync_concluded && !tas_outbox_busy(&link->outbox);
    }
    return match->end - link->compared < match->desc.hash_interval;
}

/* Whether a guest that has confirmed the end is done with the host. */
static bool part_from_host(tas_match *match) {
    tas_link *link = tas_host_link(match);
    match->ended_at = tas_earlier(match->ended_at, match->now);
    bool may_go = has_nothing_to_say(match, link) ||
                  (link->desync == TAS_NO_FRAME && match->now - match->ended_at >= LAST_WORDS);
    if (match->left_at == TAS_NEVER && may_go) {
        match->left_at = match->now;
        link->has_news = true;
    }
    if (match->left_at != TAS_NEVER && match->now - match->left_at >= FAREWELL) {
        tas_link_close(link, &match->memory, "the peer left");
    }
    return link->stage == TAS_LINK_CLOSED;
}

static bool is_alone(const tas_match *match) {
    for (uint32_t number = 0; number < match->link_count; number++) {
        if (tas_link_is_live(match->links[number])) {
            return false;
        }
    }
    return true;
}

static void wind_down(tas_match *match) {
    tas_frame confirmed = match->inputs.confirmed;
    if (confirmed == match->rollback.game_end) {
        match->end = confirmed;
    }
    if (confirmed != match->end) {
        return;
    }
    if (match->outcome == TAS_OK) {
        tas_message_set("%s at frame %" PRId64,
                        confirmed == match->rollback.game_end ? "the game ends"
                                                              : "the host ended the match",
                        confirmed);
        tas_match_set_outcome(match, TAS_ERROR_END);
    }
    match->over = match->desc.host ? is_alone(match) : part_from_host(match);
}

static tas_status tick(tas_match *match, bool advances) {
    for (uint32_t number = 0; number < match->link_count; number++) {
        if (match->links[number]) {
            TAS_TRY(tend_link(match, match->links[number]));
        }
    }
    if (!match->desc.host && tas_host_link(match)->stage == TAS_LINK_CLOSED) {
        end_without_host(match);
    }
    tas_seats_update(match);
    advances = advances && match->started && match->end == TAS_NEVER;
    tas_frame playhead = match->rollback.playhead;
    tas_frame goal = choose_goal(match, advances);
    if (advances) {
        smooth_lead(match);
        match->stalls += goal == playhead;
    }
    TAS_TRY(tas_rollback_run(&match->rollback, goal));
    TAS_TRY(tas_rollback_confirm(&match->rollback, tas_seats_agreed(match)));
    wind_down(match);
    return TAS_OK;
}

static tas_status run(tas_match *match, int64_t now, bool advances) {
    tas_match_set_clock(match, now);
    tas_ledger_tidy(&match->rollback.ledger);
    if (!match->over) {
        match->busy = true;
        tas_status status = tick(match, advances);
        match->busy = false;
        TAS_TRY(status);
    }
    TAS_TRY(tas_desync_report(match));
    return match->over ? TAS_ERROR(match->outcome, "%s", match->why) : TAS_OK;
}

tas_status tas_match_advance(tas_match *match, int64_t now, const void *input, bool *stepped) {
    if (stepped) {
        *stepped = false;
    }
    TAS_NEED(match);
    TAS_TRY(tas_match_check_idle(match, __func__));
    /* The input is read first: it may lie in the state, which a rollback rewrites. */
    tas_seats_update(match);
    if (match->end == TAS_NEVER) {
        tas_seats_offer(match, input);
    }
    tas_frame before = match->rollback.playhead;
    tas_status status = run(match, now, true);
    if (stepped) {
        *stepped = match->rollback.playhead > before;
    }
    return status;
}

tas_status tas_match_update(tas_match *match, int64_t now) {
    TAS_NEED(match);
    TAS_TRY(tas_match_check_idle(match, __func__));
    return run(match, now, false);
}
