#include "match/brawl.h"

#include <stdlib.h>
#include <string.h>

static const tas_field pad_fields[] = {
    TAS_FIELD(brawl_pad, fire, TAS_BOOL),
    TAS_FIELD(brawl_pad, stick, TAS_I16),
    TAS_FIELD(brawl_pad, gesture, TAS_BYTES),
};

const tas_field brawl_input_fields[2] = {
    TAS_FIELD(brawl_input, connected, TAS_BOOL),
    TAS_NESTED(brawl_input, pads, brawl_pad, pad_fields),
};

static const tas_field world_fields[] = {
    TAS_FIELD(brawl_world, mix, TAS_U64),
    TAS_FIELD(brawl_world, health, TAS_I32),
    TAS_FIELD(brawl_world, floor, TAS_U8),
};

uint64_t brawl_scramble(uint64_t bits) {
    bits = (bits ^ (bits >> 31)) * 0xD6E8FEB86659FD93U + 1;
    return (bits ^ (bits >> 29)) * 0x9FB21C651E98DF25U;
}

static tas_status transfer_trail(void *user, tas_io *io) {
    brawl *game = user;
    size_t length = tas_io_count(io, "steps", game->trail_length);
    if (length > BRAWL_LONGEST_TRAIL) {
        return tas_fail("the trail is too long");
    }
    game->saves += !tas_io_loading(io);
    game->trail_length = length;
    return tas_io_values(io, "steps", TAS_U16, game->trail, length);
}

static tas_status check_world(void *user, const void *data, size_t size) {
    (void)data;
    (void)size;
    return ((brawl *)user)->options.refuses_snapshots ? tas_fail("no such world") : TAS_OK;
}

static tas_status add_scenery(brawl *game) {
    size_t size = game->options.scenery_size;
    game->scenery = malloc(size);
    if (!game->scenery) {
        return tas_fail("no room for the scenery");
    }
    for (size_t i = 0; i < size; i++) {
        game->scenery[i] = (uint8_t)(brawl_scramble(i) >> 56);
    }
    tas_block_desc block = {.name = "scenery", .data = game->scenery, .size = size};
    block.tracking = game->options.tracks_scenery ? TAS_TRACK_HINTS : TAS_TRACK_SCAN;
    return tas_state_add(game->state, &block);
}

static tas_status hash_total(void *user, uint64_t *out) {
    *out = *((brawl *)user)->total;
    return TAS_OK;
}

static tas_status add_heap(brawl *game) {
    if (tas_heap_create(NULL, &game->heap) != TAS_OK ||
        !(game->total = tas_heap_malloc(game->heap, sizeof *game->total))) {
        return TAS_ERROR_MEMORY;
    }
    *game->total = 0;
    tas_block_desc block = {.name = "script", .heap = game->heap, .hash = hash_total, .user = game};
    return tas_state_add(game->state, &block);
}

tas_status brawl_start(brawl *game, const brawl_options *options) {
    *game = (brawl){.options = *options, .world.mix = options->first_mix};
    tas_state_desc desc = {
        .game = options->game ? options->game : "brawl",
        .version = options->version,
        .allocator = options->allocator,
    };
    const tas_block_desc blocks[] = {
        {
            .name = "world",
            .data = &game->world,
            .size = sizeof game->world,
            .fields = world_fields,
            .field_count = TAS_COUNT(world_fields),
            .check = check_world,
            .user = game,
        },
        {.name = "trail", .io = transfer_trail, .user = game},
    };
    tas_status status = tas_state_create(&desc, &game->state);
    for (size_t i = 0; status == TAS_OK && i < TAS_COUNT(blocks); i++) {
        status = tas_state_add(game->state, &blocks[i]);
    }
    if (status == TAS_OK && options->has_heap) {
        status = add_heap(game);
    }
    return status == TAS_OK && options->scenery_size > 0 ? add_scenery(game) : status;
}

void brawl_stop(brawl *game) {
    tas_state_destroy(game->state);
    tas_heap_destroy(game->heap);
    free(game->scenery);
    *game = (brawl){0};
}

static void move(brawl *game, const brawl_input *input, uint8_t player, tas_step *step) {
    brawl_world *world = &game->world;
    const brawl_pad *pad = &input->pads[player];
    uint64_t mark = (uint64_t)(uint16_t)pad->stick << 2 | (uint64_t)pad->fire << 1 |
                    (uint64_t)input->connected[player];
    for (size_t i = 0; input->connected[player] && i < sizeof pad->gesture; i++) {
        mark = mark * 31 + pad->gesture[i];
    }
    world->mix = brawl_scramble(world->mix + mark);
    if (pad->fire) {
        world->health[player]--;
        brawl_sound sound = {player, (uint8_t)(world->mix >> 63)};
        (void)tas_step_emit(step, &sound, sizeof sound);
        (void)tas_step_emit(step, &(brawl_sound){BRAWL_ECHO, 0}, sizeof sound);
        if (game->options.ends_after > 0 && tas_step_frame(step) >= game->options.ends_after) {
            tas_step_end(step);
        }
    }
}

tas_status brawl_step(void *user, const void *input, tas_step *step) {
    brawl *game = user;
    brawl_world *world = &game->world;
    tas_frame frame = tas_step_frame(step);
    game->first_frame = game->steps++ == 0 ? frame : game->first_frame;
    game->rewinds += frame < game->next_frame;
    game->next_frame = frame + 1;
    game->confirmed_steps += tas_step_confirmed(step);
    for (int player = 0; player < TAS_MATCH_MAX_PLAYERS; player++) {
        move(game, input, (uint8_t)player, step);
    }
    if (frame > 0 && frame == game->options.fails_at) {
        game->options.fails_at = 0;
        return tas_fail("the level would not load");
    }
    if (game->total) {
        *game->total += world->mix;
    }
    for (size_t i = 0; frame == 0 && game->options.weathers && i < game->options.scenery_size;
         i++) {
        game->scenery[i] ^= 0xFF;
    }
    world->floor[world->mix >> 56]++;
    game->trail_length %= BRAWL_LONGEST_TRAIL;
    game->trail[game->trail_length++] = (uint16_t)(world->mix >> 32);
    world->health[2] += frame + 1 == game->options.bug_at ? 1000 : 0;
    world->health[7] += game->options.leaks_a_global ? (int32_t)(game->steps % 1000) : 0;
    return TAS_OK;
}

brawl_pad brawl_bot(uint64_t seed, uint32_t player, tas_frame frame, tas_frame hold,
                    bool gestures) {
    brawl_pad pad;
    memset(&pad, 0, sizeof pad);
    if (hold == 0) {
        return pad;
    }
    uint64_t turn = (uint64_t)((frame + player) / hold);
    uint64_t bits = brawl_scramble(brawl_scramble(seed + player) + turn);
    pad.fire = (bits >> 62) == 0;
    pad.stick = (int16_t)(turn + 1);
    for (size_t i = 0; gestures && i < sizeof pad.gesture; i++) {
        bits = brawl_scramble(bits);
        pad.gesture[i] = (uint8_t)(bits >> 56);
    }
    return pad;
}
