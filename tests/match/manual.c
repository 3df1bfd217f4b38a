/* The code that docs/netplay.md shows, over a transport that is two queues. */
#define _DEFAULT_SOURCE
#include "support/folder.h"

#include <tasline/tasline.h>

typedef struct pad {
    int8_t stick;
} pad;

typedef struct controls {
    pad pads[2];
    bool connected[2];
} controls;

static const tas_field pad_fields[] = {TAS_FIELD(pad, stick, TAS_I8)};
static const tas_field controls_fields[] = {
    TAS_NESTED(controls, pads, pad, pad_fields),
    TAS_FIELD(controls, connected, TAS_BOOL),
};

typedef struct letter {
    uint32_t link;
    size_t size;
    uint8_t bytes[TAS_MATCH_MAX_DATAGRAM];
} letter;

typedef struct tug {
    int32_t rope;
    int32_t bias; /* not registered, which is the bug */
    uint32_t player;
    tas_state *state;
    tas_match *match;
    int sounds;
    uint32_t awaited; /* a bit for each player */
    struct tug *other;
    letter letters[64];
    size_t letter_count;
} tug;

static tas_status step_tug(void *user, const void *input, tas_step *step) {
    tug *game = user;
    const controls *both = input;
    game->rope += both->pads[0].stick - both->pads[1].stick + game->bias;
    return game->rope == 0 ? tas_step_emit(step, "creak", sizeof "creak") : TAS_OK;
}

static void transport_send(tug *game, uint32_t link, const void *data, size_t size) {
    letter *sent = &game->other->letters[game->other->letter_count++];
    *sent = (letter){.link = link, .size = size};
    memcpy(sent->bytes, data, size);
}

static bool transport_receive(tug *game, letter *out) {
    if (game->letter_count == 0) {
        return false;
    }
    *out = game->letters[--game->letter_count];
    return true;
}

static void play_sound(tug *game, const char *name, uint32_t age) {
    game->sounds += strcmp(name, "creak") == 0 && age < 8;
}

static void stop_sound(tug *game, const char *name, tas_frame frame) {
    game->sounds -= strcmp(name, "creak") == 0 && frame >= 0;
}

static void show_waiting(tug *game, uint32_t player, bool is_silent) {
    game->awaited |= (uint32_t)is_silent << player;
}

static void hide_waiting(tug *game, uint32_t player) {
    game->awaited &= ~(1U << player);
}

static tas_status start_match(tug *game, bool is_host, uint64_t lobby) {
    tas_match_desc desc = {
        .state = game->state,
        .step = step_tug,
        .user = game,
        .input_size = sizeof(controls),
        .input_fields = controls_fields,
        .input_field_count = TAS_COUNT(controls_fields),
        .players_field = "pads",
        .connected_field = "connected",
        .host = is_host,
        .local_players = 1U << game->player,
        .session = lobby,
        .window = 8,
        .delay = 1,
    };
    return tas_match_create(&desc, &game->match);
}

static tas_status tick(tug *game, int64_t now, pad local) {
    tas_status status = TAS_OK;
    for (letter in; status == TAS_OK && transport_receive(game, &in);) {
        status = tas_match_receive(game->match, now, in.link, in.bytes, in.size);
    }
    if (status == TAS_OK) {
        controls input = {0};
        input.pads[game->player] = local;
        status = tas_match_advance(game->match, now, &input, NULL);
    }
    for (tas_datagram out; tas_match_send(game->match, now, &out);) {
        transport_send(game, out.link, out.data, out.size);
    }
    return status;
}

static tas_status meet_guest(tug *game, uint32_t link, uint32_t player) {
    return tas_match_add_link(game->match, link, 1U << player);
}

static void follow_players(tug *game) {
    for (tas_notice notice; tas_match_poll_notice(game->match, &notice);) {
        if (notice.kind == TAS_NOTICE_INTERRUPTED) {
            show_waiting(game, notice.player, notice.reason == TAS_REASON_SILENT);
        } else if (notice.kind == TAS_NOTICE_RESUMED || notice.kind == TAS_NOTICE_LEFT) {
            hide_waiting(game, notice.player);
        }
    }
}

static void play_sounds(tug *game) {
    for (tas_event event; tas_match_poll(game->match, &event);) {
        if (event.cancelled) {
            stop_sound(game, event.data, event.frame);
        } else {
            play_sound(game, event.data, event.age);
        }
    }
}

static tas_status save_evidence(const tas_match *match) {
    const tas_desync *desync = tas_match_desync(match);
    if (!desync->ours || !desync->theirs) {
        return TAS_OK;
    }
    tas_status status = tas_snapshot_save_file(desync->ours, "ours.tass");
    return status == TAS_OK ? tas_snapshot_save_file(desync->theirs, "theirs.tass") : status;
}

static tas_status put_right(tas_match *host) {
    return tas_match_resync(host, tas_match_desync(host)->link);
}

Test(manual, two_peers_play_and_mend_a_desync, .init = enter_scratch_folder,
     .fini = leave_scratch_folder) {
    static tug games[2];
    static const tas_field rope_fields[] = {TAS_FIELD(tug, rope, TAS_I32)};
    for (uint32_t i = 0; i < 2; i++) {
        games[i].player = i;
        games[i].other = &games[1 - i];
        tas_block_desc block = {
            .name = "world", .data = &games[i], .size = 4, .fields = rope_fields, .field_count = 1};
        REQUIRE_OK(tas_state_create(NULL, &games[i].state));
        REQUIRE_OK(tas_state_add(games[i].state, &block));
        REQUIRE_OK(start_match(&games[i], i == 0, 1234));
    }
    REQUIRE_OK(meet_guest(&games[1], 1, 0));
    int desyncs = 0;
    for (int64_t turn = 0; turn < 240; turn++) {
        tug *game = &games[turn % 2];
        games[1].bias = turn > 150 && turn < 156;
        tas_status status = tick(game, turn * 8, (pad){(int8_t)(turn / 6 % 3 - 1)});
        play_sounds(game);
        if (status == TAS_ERROR_DESYNC) {
            REQUIRE(strstr(tas_last_error(), "block \"world\", rope is"), "%s", tas_last_error());
            REQUIRE_OK(save_evidence(game->match));
            status = game->player == 0 ? put_right(game->match) : TAS_OK;
            desyncs++;
        }
        REQUIRE_OK(status);
    }
    cr_assert(desyncs == 2 && games[0].sounds > 0);
    uint64_t hashes[2];
    REQUIRE_OK(tas_match_hash(games[0].match, 110, &hashes[0]));
    REQUIRE_OK(tas_match_hash(games[1].match, 110, &hashes[1]));
    cr_assert_eq(hashes[0], hashes[1]);
    REQUIRE_OK(tick(&games[0], 3000, (pad){0}));
    REQUIRE_OK(tick(&games[0], 4000, (pad){0}));
    follow_players(&games[0]);
    cr_assert_eq(games[0].awaited, 2);
    REQUIRE_OK(tas_movie_save_file(tas_match_movie(games[0].match), "match.tasl"));
    cr_assert_eq(list_files(NULL), 3);
    for (int i = 0; i < 2; i++) {
        tas_match_destroy(games[i].match);
        tas_state_destroy(games[i].state);
    }
}
