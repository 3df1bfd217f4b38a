#include "host.h"

#include "core.h"
#include "environment.h"
#include "output.h"
#include "rom.h"
#include "world.h"

#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

// clang-format off
#define BUTTON(label, id) \
    {.name = label, .offset = RETRO_DEVICE_ID_JOYPAD_##id, .size = 1, .kind = TAS_BOOL}
static const tas_field pad_fields[] = {
    BUTTON("up", UP), BUTTON("down", DOWN), BUTTON("left", LEFT), BUTTON("right", RIGHT),
    BUTTON("select", SELECT), BUTTON("start", START),
    BUTTON("b", B), BUTTON("a", A), BUTTON("y", Y), BUTTON("x", X),
    BUTTON("l", L), BUTTON("r", R), BUTTON("l2", L2), BUTTON("r2", R2),
    BUTTON("l3", L3), BUTTON("r3", R3),
};
// clang-format on

static tas_field input_fields[] = {
    TAS_NESTED(host_input, pads, host_pad, pad_fields), /* cut to the core's buttons */
    TAS_FIELD(host_input, reset, TAS_BOOL),
    TAS_FIELD(host_input, power, TAS_BOOL),
};

static core_library core;

static struct {
    host_info info;
    rom_file rom;
    bool hash_ram;
    bool started;
    bool loaded;
    struct retro_game_info game;
    void *power_on_state; /* of a core that is not adopted */
    bool has_run;

    host_input input;
    bool input_was_read;
} host;

static void poll_input(void) {
}

static int16_t read_input(unsigned port, unsigned device, unsigned index, unsigned id) {
    (void)index;
    host.input_was_read = true;
    return port < HOST_PADS && (device & RETRO_DEVICE_MASK) == RETRO_DEVICE_JOYPAD &&
           id < HOST_BUTTONS && host.input.pads[port].held[id];
}

static region core_memory(unsigned id) {
    void *bytes = core.get_memory_data(id);
    return (region){bytes, bytes ? core.get_memory_size(id) : 0};
}

static bool load_game(void) {
    host.loaded = core.load_game(&host.game);
    for (unsigned port = 0; port < HOST_PADS && host.loaded; port++) {
        core.set_controller_port_device(port, RETRO_DEVICE_JOYPAD);
    }
    return host.loaded;
}

/* Loading the game again is the truer way: mGBA goes back to the battery that a savestate holds.
 * But only an adopted core can be rewound across it. */
static bool restart(void) {
    if (!core.module) {
        return core.unserialize(host.power_on_state, host.info.state_size);
    }
    core.unload_game();
    return load_game();
}

static tas_status cycle_power(void) {
    region battery = core_memory(RETRO_MEMORY_SAVE_RAM);
    void *kept = malloc(battery.size + 1);
    if (!kept) {
        return tas_fail("out of memory for the battery's RAM");
    }
    if (battery.size > 0) {
        memcpy(kept, battery.bytes, battery.size);
    }
    bool restarted = restart();
    region fresh = restarted ? core_memory(RETRO_MEMORY_SAVE_RAM) : (region){0};
    if (fresh.size > 0) {
        memcpy(fresh.bytes, kept, fresh.size < battery.size ? fresh.size : battery.size);
    }
    free(kept);
    return restarted ? TAS_OK : tas_fail("the core would not go back to power-on");
}

static void run_frame(void *user) {
    (void)user;
    if (host.input.reset) {
        core.reset();
    }
    host.input_was_read = false;
    output_begin();
    core.run();
}

static tas_status step_core(void *user, const void *input, tas_step *step) {
    (void)user;
    memcpy(&host.input, input, sizeof host.input);
    tas_status status = host.input.power ? cycle_power() : TAS_OK;
    if (status != TAS_OK || (status = core_call(&core, run_frame)) != TAS_OK) {
        return status;
    }
    world_pass(1 / host.info.frame_rate);
    /* A machine that is starting up may not draw, and shows what the core's buffer last held. */
    if (!host.has_run || host.input.reset || host.input.power) {
        output_blank();
    }
    host.has_run = true;
    if (!host.input_was_read) {
        tas_step_lag(step);
    }
    if (!tas_step_shown(step)) {
        output_mute();
    }
    return output_end();
}

/* The core writes straight into the library's buffer, and reads straight out of it. */
static tas_status transfer_core(void *user, tas_io *io) {
    (void)user;
    bool loading = tas_io_loading(io);
    size_t size = loading ? 0 : core.serialize_size();
    void *bytes = NULL;
    tas_io_values(io, "has_run", TAS_BOOL, &host.has_run, 1);
    tas_status status = tas_io_buffer(io, "savestate", &bytes, &size);
    if (status != TAS_OK) {
        return status;
    }
    if (loading) {
        return core.unserialize(bytes, size) ? TAS_OK : tas_fail("the core refused the savestate");
    }
    return core.serialize(bytes, size) ? TAS_OK : tas_fail("the core could not save its state");
}

/* A seek redraws by stepping, but no step leads to power-on. */
static void blank_at_power_on(void *user) {
    (void)user;
    if (!host.has_run) {
        output_blank();
        output_mute();
    }
}

/* A core shows its RAM by name, or else in its memory map. */
static tas_status hash_ram(void *user, uint64_t *out) {
    (void)user;
    region named = core_memory(RETRO_MEMORY_SYSTEM_RAM);
    const region *regions = named.bytes ? &named : environment_facts()->ram;
    size_t count = named.bytes ? 1 : environment_facts()->ram_count;
    *out = 0;
    for (size_t i = 0; i < count; i++) {
        *out = XXH3_64bits_withSeed(regions[i].bytes, regions[i].size, *out);
    }
    return count > 0 || !host.hash_ram ? TAS_OK : tas_fail("the core does not show its RAM");
}

static void start_core(void) {
    core.set_environment(environment_answer);
    core.init();
    host.started = true;
    output_connect(&core);
    core.set_input_poll(poll_input);
    core.set_input_state(read_input);
}

static tas_status load_rom(const char *path, bool core_reads_it) {
    tas_status status = rom_read(&host.rom, path, !core_reads_it);
    if (status != TAS_OK) {
        return status;
    }
    host.info.rom_hash = host.rom.hash;
    host.game = (struct retro_game_info){
        .path = path, .data = host.rom.bytes, .size = core_reads_it ? 0 : host.rom.size};
    return load_game() ? TAS_OK : core_fail(path, "the core refused this ROM");
}

static tas_status save_power_on_state(void) {
    host.power_on_state = calloc(host.info.state_size + 1, 1);
    if (!host.power_on_state) {
        return tas_fail("out of memory");
    }
    if (host.info.state_size == 0 || !core.serialize(host.power_on_state, host.info.state_size)) {
        return core_fail(host.info.core_name, "this core cannot save its state at power-on");
    }
    return TAS_OK;
}

static tas_status power_on(void) {
    struct retro_system_av_info av = {0};
    core.get_system_av_info(&av);
    environment_answer(RETRO_ENVIRONMENT_SET_GEOMETRY, &av.geometry);
    host.info.frame_rate = av.timing.fps >= 1 ? av.timing.fps : 60;
    host.info.sample_rate = av.timing.sample_rate;
    host.info.state_size = core.serialize_size();
    output_blank();
    tas_status status = output_end();
    return status == TAS_OK && !core.module ? save_power_on_state() : status;
}

tas_status host_open(const host_desc *desc) {
    if (core.run) {
        return tas_fail("a core is open already");
    }
    world_reset();
    /* A core's own globals hold more than the console's state, so only its RAM is hashed. */
    tas_module_desc adoption = {.name = "core",
                                .imports = world_imports,
                                .heap_capacity = (size_t)2 << 30,
                                .hash = hash_ram,
                                .opaque = true};
    tas_status status = core_open(&core, desc->core_path, desc->adopt ? &adoption : NULL);
    if (status != TAS_OK) {
        return status;
    }
    struct retro_system_info system = {.library_name = "", .library_version = ""};
    core.get_system_info(&system);
    host.info.core_name = system.library_name;
    host.info.core_version = system.library_version;
    host.info.module = core.module;
    /* Nestopia's X and Y are turbo buttons, whose counter its savestates leave out. */
    host.info.nes_buttons_only = strcmp(system.library_name, "Nestopia") == 0;
    input_fields[0].field_count =
        host.info.nes_buttons_only ? HOST_NES_BUTTONS : TAS_COUNT(pad_fields);
    host.hash_ram = desc->hash_ram;
    environment_reset(desc->rom_path);
    start_core();
    status = load_rom(desc->rom_path, system.need_fullpath);
    if (status == TAS_OK) {
        status = power_on();
    }
    if (status != TAS_OK) {
        host_close();
    }
    return status;
}

void host_close(void) {
    if (host.loaded) {
        core.unload_game();
    }
    if (host.started) {
        core.deinit();
    }
    core_close(&core);
    output_close();
    free(host.rom.bytes);
    free(host.power_on_state);
    memset(&host, 0, sizeof host);
}

tas_status host_add_blocks(tas_state *state) {
    if (!core.module) {
        return tas_state_add(state, &(tas_block_desc){.name = "core",
                                                      .io = transfer_core,
                                                      .restored = blank_at_power_on,
                                                      .hash = host.hash_ram ? hash_ram : NULL});
    }
    tas_status status = tas_state_add(state, &(tas_block_desc){.name = "has_run",
                                                               .data = &host.has_run,
                                                               .size = sizeof host.has_run,
                                                               .restored = blank_at_power_on});
    status = status == TAS_OK ? environment_add_block(state) : status;
    status = status == TAS_OK ? output_add_block(state) : status;
    status = status == TAS_OK ? world_add_block(state) : status;
    return status == TAS_OK ? tas_module_add(core.module, state) : status;
}

tas_timeline_desc host_timeline_desc(tas_state *state) {
    return (tas_timeline_desc){
        .state = state,
        .step = step_core,
        .input_size = sizeof(host_input),
        .input_fields = input_fields,
        .input_field_count = TAS_COUNT(input_fields),
        .seek_shows_step = true,
    };
}

tas_status host_sign_movie(tas_movie *movie) {
    return tas_movie_set_text(movie, ROM_HASH_KEY, host.rom.hash);
}

tas_status host_start(tas_state **state, tas_timeline **timeline) {
    *timeline = NULL;
    tas_status status = tas_state_create(&(tas_state_desc){.game = host.info.core_name}, state);
    tas_timeline_desc desc = host_timeline_desc(*state);
    status = status == TAS_OK ? host_add_blocks(*state) : status;
    status = status == TAS_OK ? tas_timeline_create(&desc, timeline) : status;
    return status == TAS_OK ? host_sign_movie(tas_timeline_movie(*timeline)) : status;
}

const host_info *host_get_info(void) {
    return &host.info;
}
