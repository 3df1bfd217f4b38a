#include "verify.h"

#include "core.h"
#include "import.h"
#include "output.h"
#include "probe.h"
#include "trial.h"

#include <getopt.h>
#include <inttypes.h>
#include <png.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static const char usage[] =
    "usage: tasline-libretro CORE ROM --verify [options]\n"
    "Records random play, seeks around, and checks each sought frame against the one played.\n"
    "  --frames N         how many frames to record (18000: five minutes)\n"
    "  --seeks N          how many steps back, and how many random seeks (500)\n"
    "  --movie FILE       play a .tasl movie instead, such as one from `tasline convert`\n"
    "  --save-movie FILE  save what was played\n"
    "  --png FILE         save a frame's picture\n"
    "  --at N             the frame to save (the last)\n"
    "  --adopt            rewind all of the core's memory, with no probe of its savestates\n"
    "  --savestates       rewind by its savestates, with no probe\n"
    "  --hash-ram         with savestates, hash the console's RAM in their place\n";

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
    const char *saved_movie_path;
    bool savestates;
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
        {"frames", required_argument, NULL, 'f'},
        {"seeks", required_argument, NULL, 's'},
        {"movie", required_argument, NULL, 'm'},
        {"png", required_argument, NULL, 'p'},
        {"at", required_argument, NULL, 'a'},
        {"hash-ram", no_argument, NULL, 'r'},
        {"save-movie", required_argument, NULL, 'o'},
        {"adopt", no_argument, NULL, 'A'},
        {"savestates", no_argument, NULL, 'S'},
        {"help", no_argument, NULL, 'h'},
        {0},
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
        out->host.adopt |= letter == 'A';
        out->savestates |= letter == 'S';
        out->saved_movie_path = letter == 'o' ? optarg : out->saved_movie_path;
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
    const picture *screen = output_picture();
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

static void print_core(void) {
    const host_info *info = host_get_info();
    printf("Core          %s %s, with savestates of %zu bytes\n", info->core_name,
           info->core_version, info->state_size);
    printf("Rewinding     by %s\n", info->module ? "adopting the core" : "its savestates");
    const char *import = NULL, *why = NULL;
    for (size_t i = 0; (import = tas_module_hazard(info->module, i, &why)); i++) {
        printf("Imports       %s. %s\n", import, why);
    }
    printf("Vector path   %s\n", tas_vector_path());
}

static tas_status play(trial *run, const options *chosen) {
    const char *why = NULL;
    tas_status status =
        chosen->movie_path ? import_load(run->timeline, chosen->movie_path) : TAS_OK;
    if (status != TAS_OK) {
        return status;
    }
    if (tas_timeline_caveats(run->timeline, &why)) {
        printf("Caveat        %s\n", why);
    }
    fflush(stdout);
    clock_t start = clock();
    status =
        trial_play(run, chosen->movie_path ? tas_timeline_length(run->timeline) : chosen->frames);
    double seconds = (double)(clock() - start) / CLOCKS_PER_SEC;
    if (status == TAS_OK) {
        printf("%-13s played %lld frames, %.0f s at %.2f a second, in %.2f s of processor time\n",
               chosen->movie_path ? "Movie" : "Recording", (long long)run->frames,
               (double)run->frames / host_get_info()->frame_rate, host_get_info()->frame_rate,
               seconds);
        printf("Output        digest %016" PRIx64
               "; %lld frames had sound, and %lld read no input\n",
               run->digest, (long long)run->heard, (long long)run->lagged);
    }
    return status;
}

static void print_sizes(const trial *run) {
    tas_history_stats stats;
    tas_timeline_get_stats(run->timeline, &stats);
    printf("History       %lld frames in %.2f MB, besides %.2f MB of buffers\n",
           (long long)stats.frames, (double)(stats.sealed_bytes + stats.recent_bytes) / 1e6,
           (double)(stats.working_bytes + stats.zstd_bytes) / 1e6);
    if (stats.sealed_frames > 1) {
        printf("Sealed        %.1f bytes a frame, over %lld frames\n",
               (double)stats.sealed_bytes / (double)stats.sealed_frames,
               (long long)stats.sealed_frames);
    }
}

static int compare_times(const void *left, const void *right) {
    double a = *(const double *)left;
    double b = *(const double *)right;
    return (a > b) - (a < b);
}

static tas_status seek_around(trial *run, size_t seeks, bool at_random) {
    double *times = calloc(seeks, sizeof *times);
    if (!times) {
        return tas_fail("out of memory");
    }
    tas_status status = TAS_OK;
    for (size_t i = 0; i < seeks && status == TAS_OK; i++) {
        status = trial_seek(run, at_random, &times[i]);
    }
    if (status == TAS_OK) {
        qsort(times, seeks, sizeof *times, compare_times);
        printf(
            "%-13s median %.2f ms, slowest %.2f ms of processor time, with the step that draws\n",
            at_random ? "Random seek" : "One step back", times[seeks / 2], times[seeks - 1]);
    }
    free(times);
    return status;
}

static tas_status verify(trial *run, const options *chosen) {
    tas_status status = play(run, chosen);
    if (status == TAS_OK && chosen->saved_movie_path) {
        status = tas_timeline_save_file(run->timeline, chosen->saved_movie_path);
    }
    if (status != TAS_OK) {
        return status;
    }
    print_sizes(run);
    if ((status = seek_around(run, (size_t)chosen->seeks, false)) != TAS_OK ||
        (status = seek_around(run, (size_t)chosen->seeks, true)) != TAS_OK) {
        return status;
    }
    printf("Verified      all %ld sought frames equal those first played: state, picture, sound\n",
           2 * chosen->seeks);
    tas_frame frame = chosen->png_frame < 0 ? run->frames : chosen->png_frame;
    return chosen->png_path ? save_png(run->timeline, frame, chosen->png_path) : TAS_OK;
}

int verify_main(int argc, char **argv) {
    options chosen;
    bool understood = parse_arguments(argc, argv, &chosen);
    if (!understood || chosen.help) {
        fputs(usage, understood ? stdout : stderr);
        return understood ? 0 : 2;
    }
    tas_status status = probe_open(chosen.host, chosen.savestates);
    if (status == TAS_OK) {
        print_core();
        trial run;
        status = trial_open(&run);
        status = status == TAS_OK ? verify(&run, &chosen) : status;
        trial_close(&run);
        host_close();
    }
    if (status != TAS_OK) {
        fprintf(stderr, "tasline-libretro: %s\n", tas_last_error());
    }
    return status == TAS_OK ? 0 : 1;
}
