#include "flags.h"

#include "net.h"

enum {
    FLAG_HOST,
    FLAG_JOIN,
    FLAG_SPECTATE,
    FLAG_SEAT,
    FLAG_LAG,
    FLAG_LOSS,
    FLAG_TIMEOUT,
    FLAG_AUDIENCE
};

const game_flag net_flags[NET_FLAG_COUNT] = {
    {"host", "[[ADDRESS:]PORT]", "host a match; with no address, for this machine only"},
    {"join", "ADDRESS:PORT", "join a match as a player"},
    {"spectate", "ADDRESS:PORT", "watch a match"},
    {"seat", "N", "the player to be: 1 if hosting, 2 if joining; a host may take 0, for none"},
    {"lag", "MS", "hold back all that this peer sends"},
    {"loss", "PERCENT", "lose some of what this peer sends"},
    {"timeout", "SECONDS", "how long to wait for another peer (20)"},
    {"audience", "N", "a host with --frames waits there until N spectators have come"},
};

static tas_status read_number(const char *const *given, int flag, unsigned least, unsigned most,
                              uint32_t *out) {
    uint64_t number = *out;
    if (!given[flag] || (options_read_number(given[flag], UINT32_MAX, &number) && number >= least &&
                         number <= most)) {
        *out = (uint32_t)number;
        return TAS_OK;
    }
    char message[200];
    snprintf(message, sizeof message, "--%s takes a whole number from %u to %u, not \"%.80s\"",
             net_flags[flag].name, least, most, given[flag]);
    return tas_fail(message);
}

static tas_status read_role(net_options *out, const char *const *given) {
    static const net_role roles[] = {
        [FLAG_HOST] = ROLE_HOST, [FLAG_JOIN] = ROLE_GUEST, [FLAG_SPECTATE] = ROLE_SPECTATOR};
    for (size_t flag = 0; flag < TAS_COUNT(roles); flag++) {
        if (given[flag] && out->role != ROLE_NONE) {
            return tas_fail("choose one of --host, --join and --spectate");
        }
        if (given[flag]) {
            out->role = roles[flag];
            out->address = given[flag];
        }
    }
    return TAS_OK;
}

static tas_status read_seat(net_options *out, const char *const *given) {
    if (out->role != ROLE_HOST && out->role != ROLE_GUEST) {
        return given[FLAG_SEAT] ? tas_fail("--seat needs --host or --join") : TAS_OK;
    }
    out->seat = out->role == ROLE_HOST ? 1 : 2;
    return read_number(given, FLAG_SEAT, out->role == ROLE_GUEST, NET_PLAYERS, &out->seat);
}

static tas_status check_company(const net_options *read, const char *const *given) {
    const options *common = &read->common;
    if (given[FLAG_AUDIENCE] && (read->role != ROLE_HOST || common->frames == TAS_NO_FRAME)) {
        return tas_fail("--audience needs --host and --frames");
    }
    if (read->role == ROLE_NONE) {
        return given[FLAG_LAG] || given[FLAG_LOSS] || given[FLAG_TIMEOUT]
                   ? tas_fail("--lag, --loss and --timeout need --host, --join or --spectate")
                   : TAS_OK;
    }
    if (common->movie || common->check || common->screenshot || common->seek != TAS_NO_FRAME ||
        common->ticks != TAS_NO_FRAME) {
        return tas_fail("a match takes no --movie, --seek, --ticks, --check or --screenshot");
    }
    return TAS_OK;
}

tas_status net_options_parse(net_options *out, const game *game, int argc, char **argv) {
    *out = (net_options){.timeout_seconds = 20};
    tas_status status = options_parse(&out->common, game, argc, argv);
    if (status != TAS_OK) {
        return status;
    }
    const char *const *given = out->common.values + game->flag_count - NET_FLAG_COUNT;
    status = read_role(out, given);
    if (status == TAS_OK) {
        status = read_seat(out, given);
    }
    if (status == TAS_OK) {
        status = read_number(given, FLAG_LAG, 0, 2000, &out->lag);
    }
    if (status == TAS_OK) {
        status = read_number(given, FLAG_LOSS, 0, 100, &out->loss);
    }
    if (status == TAS_OK) {
        status = read_number(given, FLAG_TIMEOUT, 1, 3600, &out->timeout_seconds);
    }
    if (status == TAS_OK) {
        status = read_number(given, FLAG_AUDIENCE, 0, 16, &out->audience);
    }
    return status == TAS_OK ? check_company(out, given) : status;
}
