/* A game with every kind of field, block and entry. The golden savestates are of this game, so its
 * names, kinds and values stay as they are. */
#ifndef TESTS_STATE_MUSEUM_H
#define TESTS_STATE_MUSEUM_H

#include <string.h>
#include <tasline/state.h>

typedef struct exhibit {
    int16_t year;
    bool lit;
    float weight;
} exhibit;

typedef struct cabinet {
    bool open;
    uint8_t u8;
    uint16_t u16;
    uint32_t u32;
    uint64_t u64;
    int8_t i8;
    int16_t i16;
    int32_t i32;
    int64_t i64;
    float f32[3];
    double f64;
    char label[12];
    exhibit shelf[2];
    uint32_t dust;
    uint32_t volume;
} cabinet;

typedef struct museum {
    cabinet cabinet;
    exhibit hall[3];
    uint8_t vault[1500];
    uint8_t clock[4];
    uint32_t tickets[2];
    exhibit star;
    exhibit loans[8];
    size_t loan_count;
    char guestbook[16];
    uint32_t loaded_version;
} museum;

static const tas_field exhibit_fields[] = {
    TAS_FIELD(exhibit, year, TAS_I16),
    TAS_FIELD(exhibit, lit, TAS_BOOL),
    TAS_FIELD(exhibit, weight, TAS_F32),
};

static const tas_field cabinet_fields[] = {
    TAS_FIELD(cabinet, open, TAS_BOOL),
    TAS_FIELD(cabinet, u8, TAS_U8),
    TAS_FIELD(cabinet, u16, TAS_U16),
    TAS_FIELD(cabinet, u32, TAS_U32),
    TAS_FIELD(cabinet, u64, TAS_U64),
    TAS_FIELD(cabinet, i8, TAS_I8),
    TAS_FIELD(cabinet, i16, TAS_I16),
    TAS_FIELD(cabinet, i32, TAS_I32),
    TAS_FIELD(cabinet, i64, TAS_I64),
    TAS_FIELD(cabinet, f32, TAS_F32),
    TAS_FIELD(cabinet, f64, TAS_F64),
    TAS_FIELD(cabinet, label, TAS_BYTES),
    TAS_NESTED(cabinet, shelf, exhibit, exhibit_fields),
    TAS_FIELD_FLAGS(cabinet, dust, TAS_U32, TAS_UNHASHED),
    TAS_FIELD_FLAGS(cabinet, volume, TAS_U32, TAS_KEPT),
};

static inline tas_status transfer_desk(void *user, tas_io *io) {
    museum *game = user;
    if (tas_io_loading(io)) {
        game->loaded_version = tas_io_version(io);
    }
    tas_io_values(io, "ticket", TAS_U32, &game->tickets[0], 1);
    tas_io_values(io, "ticket", TAS_U32, &game->tickets[1], 1);
    tas_io_structs(io, "star", &game->star, 1, sizeof(exhibit), exhibit_fields,
                   TAS_COUNT(exhibit_fields));
    size_t count = tas_io_count(io, "loans", game->loan_count);
    if (count > TAS_COUNT(game->loans)) {
        return tas_fail("too many loans");
    }
    game->loan_count = count;
    tas_io_structs(io, "loans", game->loans, count, sizeof(exhibit), exhibit_fields,
                   TAS_COUNT(exhibit_fields));
    void *bytes = NULL;
    size_t size = strlen(game->guestbook);
    if (tas_io_buffer(io, "guestbook", &bytes, &size) != TAS_OK || size >= sizeof game->guestbook) {
        return tas_fail("the guestbook is unreadable");
    }
    if (tas_io_loading(io)) {
        memcpy(game->guestbook, bytes, size);
        game->guestbook[size] = '\0';
    } else {
        memcpy(bytes, game->guestbook, size);
    }
    return TAS_OK;
}

static inline tas_status hash_clock(void *user, uint64_t *out) {
    *out = 0xC10C0000U + ((const museum *)user)->clock[0];
    return TAS_OK;
}

/* The state is the caller's to destroy, whatever happens. */
static inline tas_status open_museum(museum *game, const tas_allocator *allocator,
                                     tas_state **out) {
    static const exhibit initial = {.year = 1900, .lit = true, .weight = 1};
    *game = (museum){.cabinet = {.u32 = 77, .shelf = {initial, initial}, .volume = 5},
                     .hall = {initial, initial, initial},
                     .vault = {42},
                     .tickets = {100, 200},
                     .star = initial,
                     .loans = {initial},
                     .loan_count = 1};
    const tas_block_desc blocks[] = {
        {"vault", game->vault, .size = sizeof game->vault},
        {"cabinet", &game->cabinet, sizeof game->cabinet, cabinet_fields,
         .field_count = TAS_COUNT(cabinet_fields)},
        {"hall", game->hall, sizeof game->hall, exhibit_fields, TAS_COUNT(exhibit_fields),
         .struct_size = sizeof(exhibit)},
        {"clock", game->clock, sizeof game->clock, .hash = hash_clock, .user = game},
        {"desk", .io = transfer_desk, .user = game},
    };
    tas_state_desc desc = {.game = "museum", .version = 2, .allocator = allocator};
    tas_status status = tas_state_create(&desc, out);
    for (size_t i = 0; i < TAS_COUNT(blocks) && status == TAS_OK; i++) {
        status = tas_state_add(*out, &blocks[i]);
    }
    return status;
}

/* Gives it the values of museum-1.tass. */
static inline void fill_museum(museum *game) {
    static const uint32_t signalling_nan = 0xFFA00001;
    game->cabinet = (cabinet){.open = true,
                              .u8 = 200,
                              .u16 = 60000,
                              .u32 = 4000000000U,
                              .u64 = 0xFEDCBA9876543210U,
                              .i8 = -100,
                              .i16 = -30000,
                              .i32 = -2000000000,
                              .i64 = INT64_MIN + 1,
                              .f32 = {1.5F, -0.0F},
                              .f64 = -0x1.23456789ABCDEp-900,
                              .label = "Mus\xC3\xA9\x65",
                              .shelf = {{-500, true, 2.25F}, {1066, false, 70}},
                              .dust = 9,
                              .volume = game->cabinet.volume};
    memcpy(&game->cabinet.f32[2], &signalling_nan, sizeof signalling_nan);
    for (size_t i = 0; i < sizeof game->vault; i++) {
        game->vault[i] = (uint8_t)(i % 7);
    }
    for (int i = 0; i < 3; i++) {
        game->hall[i] = (exhibit){(int16_t)(1 + i), i == 1, (float)i};
        game->loans[i] = (exhibit){(int16_t)(-1 - i), i != 1, 0.5F};
    }
    game->loan_count = 3;
    game->star = (exhibit){1503, false, 8};
    game->tickets[0] = 11;
    game->tickets[1] = 22;
    memcpy(game->clock, (uint8_t[]){1, 2, 3, 4}, sizeof game->clock);
    memcpy(game->guestbook, "lovely", sizeof "lovely");
}

#endif
