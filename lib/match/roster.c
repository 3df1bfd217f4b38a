#include "match/roster.h"

enum {
    INTERRUPTED_AFTER = 500 /* milliseconds */
};

static void tell(tas_roster *roster, tas_notice_kind kind, uint32_t player, tas_reason reason) {
    if (roster->notice_count == TAS_MOST_NOTICES) {
        (void)tas_roster_poll(roster, &(tas_notice){0});
    }
    roster->notices[(roster->first_notice + roster->notice_count++) % TAS_MOST_NOTICES] =
        (tas_notice){.kind = kind, .player = player, .reason = reason};
}

void tas_roster_seat(tas_roster *roster, uint32_t player, const tas_seat *seat, bool direct,
                     int64_t now) {
    tas_roster_entry *entry = &roster->entries[player];
    if (seat->tenure != entry->seat.tenure) {
        if (entry->seat.tenure != 0) {
            tell(roster, TAS_NOTICE_LEFT, player, seat->reason);
        }
        if (seat->tenure != 0) {
            tell(roster, TAS_NOTICE_JOINED, player, TAS_REASON_NONE);
        }
        *entry = (tas_roster_entry){0};
    }
    entry->seat = *seat;
    entry->direct = direct;
    /* A wait can outlast the silence that causes it, as the host reports that late. */
    bool is_silent = seat->silence >= INTERRUPTED_AFTER / 2;
    bool interrupted =
        seat->tenure != 0 && (seat->silence >= INTERRUPTED_AFTER ||
                              tas_roster_waited(roster, player, now) >= INTERRUPTED_AFTER);
    if (interrupted && !entry->interrupted) {
        tell(roster, TAS_NOTICE_INTERRUPTED, player,
             is_silent ? TAS_REASON_SILENT : TAS_REASON_NO_INPUT);
    } else if (entry->interrupted && !interrupted) {
        tell(roster, TAS_NOTICE_RESUMED, player, TAS_REASON_NONE);
    }
    entry->interrupted = interrupted;
}

void tas_roster_await(tas_roster *roster, uint32_t player, tas_frame frame, int64_t now) {
    tas_roster_entry *entry = &roster->entries[player];
    if (!entry->awaited || entry->awaited_for != frame) {
        entry->awaited_since = now;
    }
    entry->awaited = frame != TAS_NO_FRAME;
    entry->awaited_for = frame;
}

int64_t tas_roster_waited(const tas_roster *roster, uint32_t player, int64_t now) {
    const tas_roster_entry *entry = &roster->entries[player];
    return entry->awaited ? now - entry->awaited_since : 0;
}

bool tas_roster_poll(tas_roster *roster, tas_notice *out) {
    if (roster->notice_count == 0) {
        return false;
    }
    *out = roster->notices[roster->first_notice];
    roster->first_notice = (roster->first_notice + 1) % TAS_MOST_NOTICES;
    roster->notice_count--;
    return true;
}
