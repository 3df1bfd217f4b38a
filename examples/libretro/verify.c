#include "verify.h"

#include "core.h"
#include "host.h"
#include "import.h"
#include "trial.h"

#include <png.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char usage[] =
    "usage: tasline-libretro CORE ROM --verify [options]\n"
    "Records random play, seeks around, and checks each sought frame against the one played.\n"
    "  --frames N   how many frames to record (18000: five minutes)\n"
    "  --seeks N    how many steps back, and how many random seeks (500)\n"
    "  --movie FILE play a .tasl movie instead, such as one from `tasline convert`\n"
    "  --png FILE   save a frame's picture\n"
    "  --at N       the frame to save (the last)\n"
    "  --hash-ram   compare the console's RAM, for cores whose savestates are not exact\n";

enum {
    MAX_NUMBER = 100000000
};

typedef struct options {
    host_desc host;
    long frames;
    long seeks;
    long png_frame;
    const char *png_path;
    const char *movie_path;
} options;

static tas_status parse_number(const char *name, const char *text, long least, long *out) {
    char *end = NULL;
    *out = strtol(text, &end, 10);
    if (end == text || *end || *out < least || *out > MAX_NUMBER) {
        char problem[80];
        snprintf(problem, sizeof problem, "needs a number from %ld to %d", least, MAX_NUMBER);
        return core_fail(name, problem);
    }
    return TAS_OK;
}

static tas_status parse_option(const char *name, const char *value, options *out) {
    if (strcmp(name, "--frames") == 0) {
        return parse_number(name, value, 1, &out->frames);
    }
    if (strcmp(name, "--seeks") == 0) {
        return parse_number(name, value, 1, &out->seeks);
    }
    if (strcmp(name, "--at") == 0) {
        return parse_number(name, value, 0, &out->png_frame);
    }
    if (strcmp(name, "--png") == 0 || strcmp(name, "--movie") == 0) {
        *(strcmp(name, "--png") == 0 ? &out->png_path : &out->movie_path) = value;
        return *value ? TAS_OK : core_fail(name, "needs a file name");
    }
    return core_fail(name, "no such option");
}

static tas_status parse_arguments(int argc, char **argv, options *out) {
    *out = (options){.frames = 18000, .seeks = 500, .png_frame = -1};
    tas_status status = TAS_OK;
    for (int i = 1; i < argc && status == TAS_OK; i++) {
        if (strcmp(argv[i], "--hash-ram") == 0) {
            out->host.hash_ram = true;
        } else if (argv[i][0] == '-') {
            status = parse_option(argv[i], i + 1 < argc ? argv[i + 1] : "", out);
            i++;
        } else if (!out->host.core_path) {
            out->host.core_path = argv[i];
        } else if (!out->host.rom_path) {
            out->host.rom_path = argv[i];
        } else {
            status = core_fail(argv[i], "one core and one ROM are enough");
        }
    }
    if (status == TAS_OK && !out->host.rom_path) {
        return tas_fail("name a core and a ROM");
    }
    if (status == TAS_OK && !out->movie_path && out->png_frame > out->frames) {
        return core_fail("--at", "past the last frame");
    }
    return status;
}

static tas_status save_png(tas_timeline *timeline, tas_frame frame, const char *path) {
    if (frame > tas_timeline_length(timeline)) {
        return core_fail("--at", "past the last frame");
    }
    tas_status status = tas_timeline_seek(timeline, frame);
    if (status != TAS_OK) {
        return status;
    }
    const picture *screen = host_picture();
    bool little_endian = *(const uint8_t *)&(uint32_t){1};
    png_image image = {
        .version = PNG_IMAGE_VERSION,
        .width = screen->width,
        .height = screen->height,
        .format = little_endian ? PNG_FORMAT_BGRA : PNG_FORMAT_ARGB,
    };
    if (!png_image_write_to_file(&image, path, 0, screen->pixels, 0, NULL)) {
        return core_fail(path, image.message);
    }
    printf("Picture       frame %lld is in %s\n", (long long)frame, path);
    return TAS_OK;
}

static tas_status play_movie(tas_timeline *timeline, const char *path) {
    tas_status status = import_load(timeline, path);
    if (status == TAS_OK) {
        status = tas_timeline_seek(timeline, tas_timeline_length(timeline));
    }
    if (status == TAS_OK) {
        printf("Movie         played %lld frames\n", (long long)tas_timeline_frame(timeline));
    }
    return status;
}

static tas_status run(const options *chosen) {
    const host_info *info = host_get_info();
    printf("Core          %s %s, %zu bytes of state\n", info->core_name, info->core_version,
           info->state_size);
    printf("Vector path   %s\n", tas_vector_path());

    tas_state *state = NULL;
    tas_timeline *timeline = NULL;
    tas_status status = tas_state_create(&(tas_state_desc){.game = info->core_name}, &state);
    if (status == TAS_OK) {
        status = host_add_block(state);
    }
    if (status == TAS_OK) {
        tas_timeline_desc desc = host_timeline_desc(state);
        status = tas_timeline_create(&desc, &timeline);
    }
    if (status == TAS_OK) {
        status = chosen->movie_path
                     ? play_movie(timeline, chosen->movie_path)
                     : trial_run(state, timeline, chosen->frames, (size_t)chosen->seeks);
    }
    if (status == TAS_OK && chosen->png_path) {
        tas_frame frame = chosen->png_frame < 0 ? tas_timeline_length(timeline) : chosen->png_frame;
        status = save_png(timeline, frame, chosen->png_path);
    }
    tas_timeline_destroy(timeline);
    tas_state_destroy(state);
    return status;
}

int verify_main(int argc, char **argv) {
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "--help") == 0) {
            fputs(usage, stdout);
            return 0;
        }
    }
    options chosen;
    if (parse_arguments(argc, argv, &chosen) != TAS_OK) {
        fprintf(stderr, "tasline-libretro: %s\n%s", tas_last_error(), usage);
        return 2;
    }
    tas_status status = host_open(&chosen.host);
    if (status == TAS_OK) {
        status = run(&chosen);
        host_close();
    }
    if (status != TAS_OK) {
        fprintf(stderr, "tasline-libretro: %s\n", tas_last_error());
    }
    return status == TAS_OK ? 0 : 1;
}
