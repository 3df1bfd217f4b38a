/* A libretro core for testing hosts. Its ROM is a digit, the pixel format to draw in, and then a
 * letter for its quirk. It draws red, green, blue and white, and plays its state as sound so that a
 * test can hear it.
 *
 *   h  it hums a tune that its savestates leave out, and that chance and the clock shape
 *   c  it crashes on loading a savestate
 *   m  it shows its RAM only in a memory map, and widens its picture on its second frame
 *   q  it is silent */
#include <libretro.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static retro_environment_t environment;
static retro_video_refresh_t video;
static retro_audio_sample_t sample;
static retro_audio_sample_batch_t samples;
static retro_input_state_t input;
static enum retro_pixel_format format;
static char quirk;
static unsigned *hum;

static struct {
    int16_t frames; /* since the last reset */
    int16_t battery;
    int16_t pads[2];
} machine;

static void draw(void) {
    /* Two rows of two pixels, each padded with a third. */
    static const uint16_t rgb1555[] = {0x7C00, 0x03E0, 1, 0x001F, 0x7FFF, 1};
    static const uint16_t rgb565[] = {0xF800, 0x07E0, 1, 0x001F, 0xFFFF, 1};
    static const uint32_t rgb8888[] = {0xFF0000, 0x00FF00, 1, 0x0000FF, 0x12FFFFFF, 1};
    if (format == RETRO_PIXEL_FORMAT_XRGB8888) {
        video(rgb8888, 2, 2, sizeof rgb8888 / 2);
    } else {
        video(format == RETRO_PIXEL_FORMAT_RGB565 ? rgb565 : rgb1555, 2, 2, sizeof rgb565 / 2);
    }
}

static int16_t read_pad(unsigned port) {
    unsigned held = 0;
    for (unsigned id = 0; id < 16; id++) {
        held |= (input(port, RETRO_DEVICE_JOYPAD, 0, id) ? 1U : 0U) << id;
    }
    return (int16_t)held;
}

/* Every fourth frame lags: it reads no input and repeats the picture. */
void retro_run(void) {
    machine.frames++;
    machine.battery++;
    if (machine.frames % 4 == 0) {
        video(NULL, 2, 2, 0);
    } else {
        machine.pads[0] = read_pad(0);
        machine.pads[1] = read_pad(1);
        draw();
    }
    if (quirk == 'm' && machine.frames == 2) {
        environment(RETRO_ENVIRONMENT_SET_GEOMETRY, &(struct retro_game_geometry){2, 2, 2, 2, 3});
    }
    if (quirk == 'h') {
        *hum += (unsigned)rand() + (unsigned)time(NULL); // NOLINT(cert-msc30-c,cert-msc50-cpp)
        sample((int16_t)(*hum % 1000), 0);
    }
    if (quirk != 'q') {
        sample(machine.frames, machine.battery);
        samples(machine.pads, 1);
    }
}

bool retro_load_game(const struct retro_game_info *game) {
    struct retro_variable offered[] = {{"toy_region", "Region; ntsc|pal"}, {NULL, NULL}};
    struct retro_variable region = {.key = "toy_region"};
    struct retro_memory_descriptor areas[] = {
        {.flags = RETRO_MEMDESC_CONST, .ptr = &machine.battery, .len = sizeof machine.battery},
        {.ptr = NULL, .len = 100},
        {.ptr = machine.pads, .offset = sizeof machine.pads[0], .len = sizeof machine.pads[1]},
    };
    memset(&machine, 0, sizeof machine);
    quirk = ((const char *)game->data)[1];
    hum = quirk == 'h' ? calloc(1, sizeof *hum) : NULL;
    environment(RETRO_ENVIRONMENT_SET_MEMORY_MAPS, &(struct retro_memory_map){areas, 3});
    format = (enum retro_pixel_format)(*(const char *)game->data - '0');
    return environment(RETRO_ENVIRONMENT_SET_VARIABLES, offered) &&
           environment(RETRO_ENVIRONMENT_GET_VARIABLE, &region) &&
           strcmp(region.value, "ntsc") == 0 &&
           environment(RETRO_ENVIRONMENT_SET_PIXEL_FORMAT, &format);
}

void retro_reset(void) {
    machine.frames = 0;
}

size_t retro_serialize_size(void) {
    return sizeof machine;
}

bool retro_serialize(void *data, size_t size) {
    return size == sizeof machine && memcpy(data, &machine, size);
}

bool retro_unserialize(const void *data, size_t size) {
    if (quirk == 'c') {
        abort();
    }
    return size == sizeof machine && memcpy(&machine, data, size);
}

void *retro_get_memory_data(unsigned id) {
    return id == RETRO_MEMORY_SAVE_RAM ? &machine.battery : quirk == 'm' ? NULL : &machine.frames;
}

size_t retro_get_memory_size(unsigned id) {
    (void)id;
    return sizeof(int16_t);
}

void retro_get_system_info(struct retro_system_info *info) {
    *info = (struct retro_system_info){.library_name = "Toy", .library_version = "1"};
}

void retro_get_system_av_info(struct retro_system_av_info *info) {
    *info = (struct retro_system_av_info){{2, 2, 2, 2, 1}, {60, 120}};
}

unsigned retro_api_version(void) {
    return RETRO_API_VERSION;
}

void retro_set_environment(retro_environment_t callback) {
    environment = callback;
}

void retro_set_video_refresh(retro_video_refresh_t callback) {
    video = callback;
}

void retro_set_audio_sample(retro_audio_sample_t callback) {
    sample = callback;
}

void retro_set_audio_sample_batch(retro_audio_sample_batch_t callback) {
    samples = callback;
}

void retro_set_input_state(retro_input_state_t callback) {
    input = callback;
}

void retro_set_input_poll(retro_input_poll_t callback) {
    (void)callback;
}

void retro_set_controller_port_device(unsigned port, unsigned device) {
    (void)port;
    (void)device;
}

void retro_init(void) {
}

void retro_deinit(void) {
}

void retro_unload_game(void) {
    free(hum);
}
