/* Two peers on a slow, lossy line. It prints a digest of their datagrams, which .ci/platforms
 * compares between targets: peers that send the same bytes can play each other. */
#include "check.h"

enum {
    PEERS = 2,
    TICKS = 400,
    LATENCY = 4,
    MOST_PER_TICK = 16
};

typedef struct pad {
    bool fire;
    int16_t stick;
    float aim;
} pad;

typedef struct pads {
    pad players[PEERS];
} pads;

typedef struct arena {
    uint8_t shots;
    uint64_t mix;
    float drift;
} arena;

typedef struct parcel {
    size_t size;
    uint8_t bytes[TAS_MATCH_MAX_DATAGRAM];
} parcel;

typedef struct peer {
    arena world;
    pads held;
    tas_state *state;
    tas_match *match;
    parcel inbox[LATENCY + 1][MOST_PER_TICK]; /* by the tick of arrival */
} peer;

static peer peers[PEERS];
static tas_random dice;
static uint64_t wire_digest;

static void fight(arena *world, const pads *input) {
    for (size_t i = 0; i < PEERS; i++) {
        const pad *pressed = &input->players[i];
        world->shots = (uint8_t)(world->shots + pressed->fire);
        world->mix = fold(world->mix, (uint16_t)pressed->stick);
        world->drift = world->drift * 0.9F + tas_sin(pressed->aim);
    }
}

static tas_status step_arena(void *user, const void *input, tas_step *step) {
    (void)step;
    fight(user, input);
    return TAS_OK;
}

static void open_peer(peer *opened, uint32_t index) {
    static const tas_field arena_fields[] = {
        TAS_FIELD(arena, shots, TAS_U8),
        TAS_FIELD(arena, mix, TAS_U64),
        TAS_FIELD(arena, drift, TAS_F32),
    };
    static const tas_field pad_fields[] = {
        TAS_FIELD(pad, fire, TAS_BOOL),
        TAS_FIELD(pad, stick, TAS_I16),
        TAS_FIELD(pad, aim, TAS_F32),
    };
    static const tas_field input_fields[] = {TAS_NESTED(pads, players, pad, pad_fields)};
    tas_block_desc block = {"arena", &opened->world, sizeof(arena), arena_fields,
                            .field_count = TAS_COUNT(arena_fields)};
    REQUIRE_OK(tas_state_create(&(tas_state_desc){.game = "arena"}, &opened->state));
    REQUIRE_OK(tas_state_add(opened->state, &block));
    tas_match_desc desc = {.state = opened->state,
                           .step = step_arena,
                           .user = &opened->world,
                           .input_size = sizeof(pads),
                           .input_fields = input_fields,
                           .input_field_count = TAS_COUNT(input_fields),
                           .players_field = "players",
                           .local_players = 1U << index,
                           .host = index == 0,
                           .session = 0x0102030405060708U,
                           .window = 8};
    REQUIRE_OK(tas_match_create(&desc, &opened->match));
}

static void send_all(peer *from, int64_t now, parcel *parcels) {
    tas_datagram datagram;
    for (size_t count = 0; tas_match_send(from->match, now, &datagram); count++) {
        REQUIRE(count < MOST_PER_TICK);
        for (size_t i = 0; i < datagram.size; i++) {
            wire_digest = fold(wire_digest, ((const uint8_t *)datagram.data)[i]);
        }
        parcels[count].size = tas_random_range(&dice, 0, 9) == 0 ? 0 : datagram.size;
        memcpy(parcels[count].bytes, datagram.data, datagram.size);
    }
}

static void tick_peer(size_t index, int64_t tick) {
    peer *self = &peers[index];
    int64_t now = tick * 16;
    for (size_t i = 0; i < MOST_PER_TICK; i++) {
        parcel *arrived = &self->inbox[tick % (LATENCY + 1)][i];
        if (arrived->size > 0) {
            REQUIRE_OK(tas_match_receive(self->match, now, 0, arrived->bytes, arrived->size));
        }
        arrived->size = 0;
    }
    if (tas_random_range(&dice, 0, 4) == 0) {
        int16_t stick = (int16_t)tas_random_range(&dice, -9000, 9000);
        self->held.players[index] = (pad){stick > 0, stick, tas_random_float(&dice)};
    }
    REQUIRE_OK(tas_match_advance(self->match, now, &self->held, NULL));
    send_all(self, now, peers[1 - index].inbox[(tick + LATENCY) % (LATENCY + 1)]);
}

static void two_peers_roll_back_and_agree(void) {
    tas_random_seed(&dice, 1, 0);
    open_peer(&peers[0], 0);
    open_peer(&peers[1], 1);
    for (int64_t tick = 0; tick < TICKS; tick++) {
        tick_peer(0, tick);
        tick_peer(1, tick);
    }
    uint64_t hashes[PEERS];
    for (size_t i = 0; i < PEERS; i++) {
        tas_match_info info;
        tas_match_get_info(peers[i].match, &info);
        REQUIRE(info.rollbacks > 10 && !tas_match_desync(peers[i].match));
        REQUIRE_OK(tas_match_hash(peers[i].match, TICKS / 2, &hashes[i]));
        tas_match_destroy(peers[i].match);
        tas_state_destroy(peers[i].state);
    }
    REQUIRE_HASH(hashes[0], hashes[1]);
    printf("# wire digest %016" PRIx64 "\n", fold(wire_digest, hashes[0]));
}

int main(void) {
    RUN(two_peers_roll_back_and_agree);
    return 0;
}
