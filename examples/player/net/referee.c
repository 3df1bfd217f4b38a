#include "referee.h"

#include <inttypes.h>
#include <stdarg.h>
#include <string.h>

enum {
    REPORT_FRAMES = 300,
    /* At the last frame a guest gives the host so long to end the match, and compare the hashes. */
    LINGER_MILLISECONDS = 2000
};

static void tell(referee *judge, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(judge->news, sizeof judge->news, format, arguments);
    va_end(arguments);
    judge->news_at = judge->now;
    puts(judge->news);
    fflush(stdout);
}

/* The first verdict stands, unless a failure follows a good one. */
static void rule(referee *judge, bool failed, const char *verdict, const char *format, ...) {
    if (judge->failed || (judge->verdict && !failed)) {
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(judge->reason, sizeof judge->reason, format, arguments);
    va_end(arguments);
    judge->verdict = verdict;
    judge->failed = failed;
}

static bool is_host(const referee *judge) {
    return judge->play->given->role == ROLE_HOST;
}

void referee_start(referee *judge, netplay *play, int64_t now) {
    *judge = (referee){.play = play, .now = now, .progress_at = now};
    if (is_host(judge)) {
        printf("Listening on %s\n", line_address(play->line));
    } else {
        printf("Calling %s for up to %u s\n", line_address(play->line),
               (unsigned)play->given->timeout_seconds);
    }
    fflush(stdout);
}

/* The match knows only where the starting states differ. These are the flags that make them. */
static void explain_refusal(const referee *judge, const tas_link_info *link, char *text,
                            size_t size) {
    const netplay *play = judge->play;
    snprintf(text, size, "%s", link->why);
    if (link->reason != TAS_REASON_OTHER_ORIGIN) {
        return;
    }
    size_t used = strlen(text);
    snprintf(text + used, size - used, ". Both need the same --seed (%" PRIu64 " here)",
             play->given->common.seed);
    for (size_t i = 0; i < play->net->game->flag_count; i++) {
        used = strlen(text);
        snprintf(text + used, size - used, " and --%s", play->net->game->flags[i].name);
    }
}

static void follow_link(referee *judge, uint32_t number, const tas_link_info *link) {
    seen_link *seen = &judge->links[number];
    judge->spectators += link->open && link->players == 0;
    if (link->open && !seen->open && link->players == 0) {
        judge->spectators_ever++;
        tell(judge, "A spectator came at frame %" PRId64, judge->play->info.confirmed);
    } else if (link->reason >= TAS_REASON_PROTOCOL &&
               strncmp(link->why, seen->why, sizeof seen->why - 1) != 0) {
        char why[380];
        explain_refusal(judge, link, why, sizeof why);
        tell(judge, "Refused a peer: %s", why);
    }
    seen->open = link->open;
    snprintf(seen->why, sizeof seen->why, "%s", link->why);
}

static void follow_notice(referee *judge, const tas_notice *notice) {
    unsigned player = notice->player + 1;
    bool is_silent = notice->reason == TAS_REASON_SILENT;
    judge->interruptions[notice->player] =
        notice->kind == TAS_NOTICE_INTERRUPTED ? notice->reason : TAS_REASON_NONE;
    if (notice->kind == TAS_NOTICE_JOINED) {
        tell(judge, "Player %u is here", player);
    } else if (notice->kind == TAS_NOTICE_INTERRUPTED) {
        tell(judge, "Player %u %s", player, is_silent ? "has fallen silent" : "gives no input");
    } else if (notice->kind == TAS_NOTICE_RESUMED) {
        tell(judge, "Player %u is back", player);
    } else if (notice->kind == TAS_NOTICE_LEFT) {
        tell(judge, "Player %u %s", player,
             notice->reason == TAS_REASON_REPLACED ? "is coming back from a new address"
             : is_silent || notice->reason == TAS_REASON_NO_INPUT
                 ? "has timed out, and may join again"
                 : "has left, and may join again");
    }
}

static void follow_peers(referee *judge) {
    const netplay *play = judge->play;
    judge->spectators = 0;
    for (uint32_t number = 0; is_host(judge) && number < LINE_LINKS; number++) {
        tas_link_info link;
        if (tas_match_get_link(play->match, number, &link)) {
            follow_link(judge, number, &link);
        }
    }
    bool has_newcomer = false;
    for (tas_notice notice; tas_match_poll_notice(play->match, &notice);) {
        follow_notice(judge, &notice);
        has_newcomer |= notice.kind == TAS_NOTICE_JOINED;
    }
    if (has_newcomer && is_host(judge)) {
        netplay_introduce_players(judge->play);
    }
    tas_player_info other = {0};
    tas_match_get_player(play->match, (uint32_t)(1 - play->player), &other);
    if (other.direct && !judge->seen_direct) {
        tell(judge, "Player %d's inputs come over a direct link", 2 - play->player);
    }
    judge->seen_direct = other.direct;
}

static void follow_progress(referee *judge) {
    const tas_match_info *info = &judge->play->info;
    if (judge->play->given->common.headless &&
        info->confirmed / REPORT_FRAMES > judge->seen_confirmed / REPORT_FRAMES) {
        tell(judge, "confirmed=%" PRId64 " ping=%u rollbacks=%" PRIu64 " longest=%u",
             info->confirmed, (unsigned)info->ping, info->rollbacks,
             (unsigned)info->longest_rollback);
    }
    if (info->confirmed != judge->seen_confirmed) {
        judge->seen_confirmed = info->confirmed;
        judge->progress_at = judge->now;
    }
}

static void report_desync(referee *judge) {
    const tas_desync *desync = tas_match_desync(judge->play->match);
    char what[400], host[64], guest[64];
    snprintf(what, sizeof what, "%s", tas_last_error());
    snprintf(host, sizeof host, "desync-%" PRId64 "-host.tass", desync->difference.frame);
    snprintf(guest, sizeof guest, "desync-%" PRId64 "-guest.tass", desync->difference.frame);
    if (!desync->ours || !desync->theirs) {
        rule(judge, true, "Out of sync", "%s. The states could not be had", what);
    } else if (tas_snapshot_save_file(desync->ours, is_host(judge) ? host : guest) != TAS_OK ||
               tas_snapshot_save_file(desync->theirs, is_host(judge) ? guest : host) != TAS_OK) {
        rule(judge, true, "Out of sync", "%s. Saving the states failed: %s", what,
             tas_last_error());
    } else {
        rule(judge, true, "Out of sync", "%s. Both states are saved. To compare them:\n%s %s %s",
             what, "tasline diff", host, guest);
    }
    /* A guest stays until the host ends the match, or its state might not get there. */
    if (judge->play->given->role != ROLE_GUEST) {
        tas_match_leave(judge->play->match);
    }
}

static void report_end(referee *judge, tas_status status) {
    const netplay *play = judge->play;
    tas_frame wanted = play->given->common.frames;
    tas_link_info link = {.why = ""};
    tas_match_get_link(play->match, LINK_TO_HOST, &link);
    judge->over = true;
    if (status == TAS_ERROR_MISMATCH) {
        char why[600];
        explain_refusal(judge, &link, why, sizeof why);
        rule(judge, true, "Refused", "%s", why);
    } else if (status != TAS_ERROR_END) {
        rule(judge, true, "Stopped", "%s", tas_last_error());
    } else if (judge->verdict) {
        return;
    } else if (!line_reached(play->line)) {
        rule(judge, true, "No answer", "found no host at %s in %u s", line_address(play->line),
             (unsigned)play->given->timeout_seconds);
    } else if ((play->info.reason == TAS_REASON_SILENT || play->info.reason == TAS_REASON_CLOSED) &&
               play->info.confirmed < play->last_frame) {
        rule(judge, true, "Disconnected", "lost the host at frame %" PRId64, play->info.confirmed);
    } else if (play->info.confirmed < wanted) {
        rule(judge, true, "Match over", "%s, before frame %" PRId64, tas_last_error(), wanted);
    } else {
        rule(judge, false, "Match over", "%s", tas_last_error());
    }
}

static void leave_at_last_frame(referee *judge) {
    netplay *play = judge->play;
    if (play->info.phase != TAS_MATCH_PLAYING || play->info.confirmed < play->last_frame) {
        return;
    }
    if (is_host(judge) ? judge->spectators_ever >= play->given->audience
                       : judge->now - judge->progress_at >= LINGER_MILLISECONDS) {
        tas_match_leave(play->match);
    }
}

/* Nobody is there to close a headless run. Once it is under way the match drops a silent peer,
 * and is given the time to. */
static void give_up_if_stuck(referee *judge) {
    const netplay *play = judge->play;
    bool joining = play->info.phase == TAS_MATCH_JOINING;
    unsigned seconds = play->given->timeout_seconds * (joining && is_host(judge) ? 1 : 2);
    if (!play->given->common.headless ||
        judge->now - judge->progress_at < 1000 * (int64_t)seconds) {
        return;
    }
    const char *what =
        joining ? (play->player < 0 ? "too few players came" : "no second player came")
        : judge->spectators_ever < play->given->audience ? "too few spectators came"
                                                         : "the match got no further";
    rule(judge, true, "Gave up", "%s in %u s", what, seconds);
    judge->over = true;
}

void referee_tick(referee *judge, int64_t now) {
    netplay *play = judge->play;
    judge->now = now;
    if (judge->over) {
        return;
    }
    tas_status status = netplay_tick(play, now);
    if (status == TAS_ERROR_DESYNC) {
        report_desync(judge);
    } else if (status != TAS_OK) {
        report_end(judge, status);
    }
    follow_progress(judge);
    if (!judge->over) {
        follow_peers(judge);
        leave_at_last_frame(judge);
        give_up_if_stuck(judge);
    }
}

void referee_leave(referee *judge) {
    rule(judge, false, "Match over", "you left");
    tas_match_leave(judge->play->match);
}
