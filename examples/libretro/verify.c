#include "verify.h"

#include "core.h"
#include "host.h"
#include "import.h"
#include "trial.h"

#include <getopt.h>
#include <png.h>
#include <stdio.h>
#include <stdlib.h>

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
    bool help;
} options;

static bool refuse(const char *subject, const char *problem) {
    fprintf(stderr, "tasline-libretro: %s: %s\n", subject, problem);
    return false;
}

static bool read_number(const char *name, long least, long *out) {
    char *end = NULL, problem[80];
    *out = strtol(optarg, &end, 10);
    snprintf(problem, sizeof problem, "needs a number from %ld to %d", least, MAX_NUMBER);
    return (end > optarg && !*end && *out >= least && *out <= MAX_NUMBER) || refuse(name, problem);
}

/* Prints what is wrong, as getopt_long() does. */
static bool parse_arguments(int argc, char **argv, options *out) {
    static const struct option known[] = {
        {"frames", required_argument, NULL, 'f'}, {"seeks", required_argument, NULL, 's'},
        {"movie", required_argument, NULL, 'm'},  {"png", required_argument, NULL, 'p'},
        {"at", required_argument, NULL, 'a'},     {"hash-ram", no_argument, NULL, 'r'},
        {"help", no_argument, NULL, 'h'},         {0},
    };
    *out = (options){.frames = 18000, .seeks = 500, .png_frame = -1};
    int paths = 0;
    /* "-" gives each path as the option 1, so options may follow it under POSIXLY_CORRECT too. */
    for (int letter = 0; (letter = getopt_long(argc, argv, "-", known, NULL)) != -1;) {
        if (letter == 1) {
            *(paths++ == 0 ? &out->host.core_path : &out->host.rom_path) = optarg;
        }
        out->help |= letter == 'h';
        out->host.hash_ram |= letter == 'r';
        out->png_path = letter == 'p' ? optarg : out->png_path;
        out->movie_path = letter == 'm' ? optarg : out->movie_path;
        if (letter == '?' || (letter == 'f' && !read_number("--frames", 1, &out->frames)) ||
            (letter == 's' && !read_number("--seeks", 1, &out->seeks)) ||
            (letter == 'a' && !read_number("--at", 0, &out->png_frame))) {
            return false;
        }
    }
    if (paths != 2 || optind < argc) {
        return out->help || refuse("--verify", "name a core and a ROM, and nothing more");
    }
    return out->movie_path || out->png_frame <= out->frames ||
           refuse("--at", "past the last frame");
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
    options chosen;
    bool understood = parse_arguments(argc, argv, &chosen);
    if (!understood || chosen.help) {
        fputs(usage, understood ? stdout : stderr);
        return understood ? 0 : 2;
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
