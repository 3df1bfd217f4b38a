#include "running.h"

#include "failure.h"
#include "random.h"

#include "player/game.h"
#include "state/attach.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const game *linked_example;

#ifdef NES_FOLDER
#include "libretro/host.h"

static tas_status open_nes(running *run) {
    FILE *rom = fopen(NES_FOLDER "/efp.nes", "rb");
    if (!rom) {
        (void)bench_fail("tests/run has not unpacked the NES core and its game");
        return TAS_ERROR_MISSING;
    }
    (void)fclose(rom);
    BENCH_TRY(host_open(&(host_desc){.core_path = NES_FOLDER "/nestopia_libretro.so",
                                     .rom_path = NES_FOLDER "/efp.nes"}));
    run->desc = host_timeline_desc(run->desc.state);
    run->desc.seek_shows_step = false;
    return host_add_block(run->desc.state);
}

/* Holds a few of the pad's buttons for a while. */
static void play_nes(running *run) {
    static const uint8_t buttons[] = {0, 3, 4, 5, 6, 7, 8};
    host_input *input = run->input;
    if (bench_random(&run->seed, 12) == 0) {
        for (size_t i = 0; i < TAS_COUNT(buttons); i++) {
            input->pads[0].held[buttons[i]] = bench_random(&run->seed, i == 1 ? 30 : 3) == 0;
        }
    }
}
#else
static tas_status open_nes(running *run) {
    (void)run;
    (void)bench_fail("the libretro host was not built");
    return TAS_ERROR_MISSING;
}

static void play_nes(running *run) {
    (void)run;
}

static void host_close(void) {
}
#endif

void running_set_example(const game *example) {
    linked_example = example;
}

const char *running_example_name(void) {
    return linked_example ? linked_example->name : NULL;
}

static tas_status open_example(running *run) {
    static const char *const no_flags[16] = {0};
    run->example = linked_example;
    run->desc.step = run->example->step;
    run->desc.input_size = run->example->input_size;
    run->desc.input_fields = run->example->input_fields;
    run->desc.input_field_count = run->example->input_field_count;
    return run->example->create(&(game_setup){.seed = 1, .values = no_flags}, run->desc.state,
                                &run->desc.user);
}

tas_status running_open(running **out) {
    running *run = *out = bench_allocate(1, sizeof *run);
    BENCH_TRY(tas_state_create(NULL, &run->desc.state));
    BENCH_TRY(linked_example ? open_example(run) : open_nes(run));
    run->input = bench_allocate(1, run->desc.input_size);
    return tas_timeline_create(&run->desc, &run->timeline);
}

void running_close(running *run) {
    tas_timeline_destroy(run->timeline);
    if (run->example && run->desc.user) {
        run->example->destroy(run->desc.user);
    }
    tas_state_destroy(run->desc.state);
    if (!run->example && run->desc.step) {
        host_close();
    }
    free(run->input);
    free(run);
}

tas_status running_play(running *run) {
    const game *example = run->example;
    if (!example) {
        play_nes(run);
        return tas_timeline_record(run->timeline, run->input);
    }
    game_turn turn;
    do {
        turn = TURN_PLAY;
        memset(run->input, 0, example->input_size);
        BENCH_TRY(example->bot(run->desc.user, run->timeline, run->input, &turn));
        if (turn == TURN_PLAY && example->director.tick) {
            BENCH_TRY(example->director.tick(run->desc.user, run->timeline, run->input, &turn));
        }
    } while (turn == TURN_TAKEN);
    return turn == TURN_DONE ? TAS_ERROR_END : tas_timeline_record(run->timeline, run->input);
}

tas_status running_dump(running *run, trace_state *out) {
    BENCH_TRY(tas_state_gather(run->desc.state));
    const tas_shadow *shadow = tas_state_shadow(run->desc.state);
    out->size = 0;
    for (size_t i = 0; i < shadow->region_count; i++) {
        const tas_region *region = &shadow->regions[i];
        trace_state_append(out, &region->live_size, sizeof region->live_size);
        trace_state_append(out, region->live, region->live_size);
    }
    return TAS_OK;
}

/* The library's restore reads from its shadow, so that is lent the saved bytes for a moment. */
tas_status running_load(running *run, const trace_state *saved) {
    tas_shadow *shadow = tas_state_shadow(run->desc.state);
    tas_region *own = shadow->regions;
    tas_region *lent = bench_allocate(shadow->region_count, sizeof *lent);
    uint8_t *at = saved->bytes;
    for (size_t i = 0; i < shadow->region_count; i++) {
        lent[i] = own[i];
        memcpy(&lent[i].size, at, sizeof lent[i].size);
        lent[i].bytes = at + sizeof lent[i].size;
        at = lent[i].bytes + lent[i].size;
    }
    shadow->regions = lent;
    tas_status status = tas_state_restore_shadow(run->desc.state);
    shadow->regions = own;
    free(lent);
    return status;
}
