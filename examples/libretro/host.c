#include "host.h"

#include "core.h"
#include "environment.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

enum {
    MAX_SAMPLE_PAIRS = 1 << 16 /* in one step; a second's worth at common rates */
};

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

static const tas_field input_fields[] = {
    TAS_NESTED(host_input, pads, host_pad, pad_fields),
    TAS_FIELD(host_input, reset, TAS_BOOL),
    TAS_FIELD(host_input, power, TAS_BOOL),
};

static core_library core;

static struct {
    host_info info;
    struct retro_game_geometry geometry;
    bool hash_ram;
    bool started;
    bool loaded;
    void *rom;
    void *power_on_state;
    bool has_run;

    host_input input;
    bool input_was_read;
    picture screen;
    bool out_of_memory;
    int16_t samples[2 * MAX_SAMPLE_PAIRS];
    size_t sample_pairs;
} host;

static void receive_video(const void *data, unsigned width, unsigned height, size_t pitch) {
    /* Null repeats the last picture. */
    if (data &&
        !picture_convert(&host.screen, environment_pixel_format(), data, width, height, pitch)) {
        host.out_of_memory = true;
    }
}

static size_t receive_samples(const int16_t *samples, size_t pairs) {
    size_t room = MAX_SAMPLE_PAIRS - host.sample_pairs;
    size_t kept = pairs < room ? pairs : room;
    if (kept > 0) {
        memcpy(&host.samples[2 * host.sample_pairs], samples, 2 * kept * sizeof *samples);
        host.sample_pairs += kept;
    }
    return pairs;
}

static void receive_sample(int16_t left, int16_t right) {
    receive_samples((int16_t[]){left, right}, 1);
}

static void poll_input(void) {
}

static int16_t read_input(unsigned port, unsigned device, unsigned index, unsigned id) {
    (void)index;
    host.input_was_read = true;
    return port < HOST_PADS && (device & RETRO_DEVICE_MASK) == RETRO_DEVICE_JOYPAD &&
           id < HOST_BUTTONS && host.input.pads[port].held[id];
}

static void blank_screen(void) {
    if (!picture_blank(&host.screen, host.geometry.base_width, host.geometry.base_height)) {
        host.out_of_memory = true;
    }
}

static tas_status cycle_power(void) {
    void *battery = core.get_memory_data(RETRO_MEMORY_SAVE_RAM);
    size_t size = battery ? core.get_memory_size(RETRO_MEMORY_SAVE_RAM) : 0;
    void *kept = malloc(size + 1);
    if (!kept) {
        return tas_fail("out of memory for the battery's RAM");
    }
    if (size > 0) {
        memcpy(kept, battery, size);
    }
    bool loaded = core.unserialize(host.power_on_state, host.info.state_size);
    if (size > 0) {
        memcpy(battery, kept, size);
    }
    free(kept);
    return loaded ? TAS_OK : tas_fail("the core refused its own power-on state");
}

static tas_status step_core(void *user, const void *input, tas_step *step) {
    (void)user;
    memcpy(&host.input, input, sizeof host.input);
    if (host.input.power && cycle_power() != TAS_OK) {
        return TAS_ERROR_CALLBACK;
    }
    if (host.input.reset) {
        core.reset();
    }
    host.input_was_read = false;
    host.out_of_memory = false;
    host.sample_pairs = 0;
    core.run();
    /* A machine that is starting up may not draw, and shows what the core's buffer last held. */
    if (!host.has_run || host.input.reset || host.input.power) {
        blank_screen();
    }
    host.has_run = true;
    if (!host.input_was_read) {
        tas_step_lag(step);
    }
    if (!tas_step_shown(step)) {
        host.sample_pairs = 0;
    }
    return host.out_of_memory ? tas_fail("out of memory for the picture") : TAS_OK;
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
        blank_screen();
    }
}

static tas_status hash_ram(void *user, uint64_t *out) {
    (void)user;
    const void *ram = core.get_memory_data(RETRO_MEMORY_SYSTEM_RAM);
    if (!ram) {
        return tas_fail("the core does not show its RAM");
    }
    *out = XXH3_64bits(ram, core.get_memory_size(RETRO_MEMORY_SYSTEM_RAM));
    return TAS_OK;
}

static tas_status read_rom(FILE *file, struct retro_game_info *game) {
    long size = fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
    if (size <= 0 || fseek(file, 0, SEEK_SET) != 0) {
        return core_fail(game->path, strerror(errno));
    }
    game->size = (size_t)size;
    game->data = host.rom = malloc(game->size);
    if (!host.rom || fread(host.rom, 1, game->size, file) != game->size) {
        return core_fail(game->path, "could not read it into memory");
    }
    return TAS_OK;
}

static tas_status load_rom(const char *path, bool core_reads_it) {
    FILE *file = fopen(path, "rb");
    if (!file) {
        return core_fail(path, strerror(errno));
    }
    struct retro_game_info game = {.path = path};
    tas_status status = TAS_OK;
    if (fgetc(file) == EOF) {
        status = core_fail(path, ferror(file) ? strerror(errno) : "the file is empty");
    } else if (!core_reads_it) {
        status = read_rom(file, &game);
    }
    fclose(file);
    if (status != TAS_OK) {
        return status;
    }
    host.loaded = core.load_game(&game);
    return host.loaded ? TAS_OK : core_fail(path, "the core refused this ROM");
}

static void start_core(void) {
    core.set_environment(environment_answer);
    core.init();
    host.started = true;
    core.set_video_refresh(receive_video);
    core.set_audio_sample(receive_sample);
    core.set_audio_sample_batch(receive_samples);
    core.set_input_poll(poll_input);
    core.set_input_state(read_input);
}

static tas_status power_on(void) {
    for (unsigned port = 0; port < HOST_PADS; port++) {
        core.set_controller_port_device(port, RETRO_DEVICE_JOYPAD);
    }
    struct retro_system_av_info av = {0};
    core.get_system_av_info(&av);
    host.geometry = av.geometry;
    host.info.frame_rate = av.timing.fps;
    host.info.sample_rate = av.timing.sample_rate;
    host.info.aspect_ratio = av.geometry.aspect_ratio;
    host.info.state_size = core.serialize_size();
    host.power_on_state = calloc(host.info.state_size + 1, 1);
    if (!host.power_on_state ||
        !picture_blank(&host.screen, av.geometry.base_width, av.geometry.base_height)) {
        return tas_fail("out of memory");
    }
    if (host.info.state_size == 0 || !core.serialize(host.power_on_state, host.info.state_size)) {
        return core_fail(host.info.core_name, "this core cannot save its state at power-on");
    }
    return TAS_OK;
}

tas_status host_open(const host_desc *desc) {
    if (core.handle) {
        return tas_fail("a core is open already");
    }
    tas_status status = core_open(&core, desc->core_path);
    if (status != TAS_OK) {
        return status;
    }
    struct retro_system_info system = {.library_name = "", .library_version = ""};
    core.get_system_info(&system);
    host.info.core_name = system.library_name;
    host.info.core_version = system.library_version;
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
    free(host.rom);
    free(host.power_on_state);
    picture_free(&host.screen);
    memset(&host, 0, sizeof host);
}

tas_status host_add_block(tas_state *state) {
    tas_block_desc block = {
        .name = "core",
        .io = transfer_core,
        .restored = blank_at_power_on,
        .hash = host.hash_ram ? hash_ram : NULL,
    };
    return tas_state_add(state, &block);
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

const host_info *host_get_info(void) {
    return &host.info;
}

const picture *host_picture(void) {
    return &host.screen;
}

const int16_t *host_audio(size_t *count) {
    *count = host.sample_pairs;
    return host.samples;
}
