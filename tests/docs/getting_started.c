/* The program that docs/getting-started.md walks through. */
#include <stdio.h>
#include <tasline/tasline.h>

typedef struct world {
    int32_t x;
    int32_t coins;
    tas_random dice;
} world;

static const tas_field world_fields[] = {
    TAS_FIELD(world, x, TAS_I32),
    TAS_FIELD(world, coins, TAS_I32),
    TAS_FIELD(world, dice, TAS_U64),
};

typedef struct pad {
    bool right;
} pad;

static const tas_field pad_fields[] = {TAS_FIELD(pad, right, TAS_BOOL)};

static tas_status step(void *user, const void *input, tas_step *frame) {
    (void)frame;
    world *game = user;
    if (((const pad *)input)->right) {
        game->x++;
        game->coins += tas_random_range(&game->dice, 0, 3);
    }
    return TAS_OK;
}

static tas_status start(world *game, tas_state **state, tas_timeline **timeline) {
    tas_random_seed(&game->dice, 42, 0);
    tas_status status = tas_state_create(&(tas_state_desc){.game = "walk", .version = 1}, state);
    if (status == TAS_OK) {
        status = tas_state_add(*state, &(tas_block_desc){.name = "world",
                                                         .data = game,
                                                         .size = sizeof *game,
                                                         .fields = world_fields,
                                                         .field_count = TAS_COUNT(world_fields)});
    }
    tas_timeline_desc desc = {
        .state = *state,
        .step = step,
        .user = game,
        .input_size = sizeof(pad),
        .input_fields = pad_fields,
        .input_field_count = TAS_COUNT(pad_fields),
    };
    return status == TAS_OK ? tas_timeline_create(&desc, timeline) : status;
}

static bool play(tas_timeline *timeline, const char *path) {
    for (int frame = 0; frame < 600; frame++) {
        if (tas_timeline_record(timeline, &(pad){.right = true})) {
            return false;
        }
    }
    return !tas_timeline_seek(timeline, 100) &&                             /* x is 100 again */
           !tas_timeline_set_input(timeline, 50, &(pad){.right = false}) && /* change the past */
           !tas_timeline_seek(timeline, 600) &&                             /* x is 599 now */
           !tas_timeline_check(timeline, 60, NULL) && /* it is deterministic */
           !tas_timeline_save_file(timeline, path);   /* keep the replay */
}

int main(int argc, char **argv) {
    static world game;
    tas_state *state = NULL;
    tas_timeline *timeline = NULL;
    bool played = start(&game, &state, &timeline) == TAS_OK &&
                  play(timeline, argc > 1 ? argv[1] : "walk.tasl");
    if (!played) {
        fprintf(stderr, "%s\n", tas_last_error());
    }
    tas_timeline_destroy(timeline);
    tas_state_destroy(state);
    return !played || game.x != 599;
}
