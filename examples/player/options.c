#include "options.h"

#include <getopt.h>
#include <inttypes.h>
#include <string.h>

#define MOST_FRAMES 100000000
#define FIRST_CODE 256 /* what getopt_long calls the first flag: no letter */

typedef enum flag_index {
    FLAG_MOVIE,
    FLAG_SAVE_MOVIE,
    FLAG_SEED,
    FLAG_DEMO,
    FLAG_FRAMES,
    FLAG_SEEK,
    FLAG_TICKS,
    FLAG_CHECK,
    FLAG_SCREENSHOT,
    FLAG_VIDEO,
    FLAG_HEADLESS,
    FLAG_HELP,
    FLAG_COUNT
} flag_index;

static const game_flag flags[FLAG_COUNT] = {
    {"movie", "FILE", "play a movie"},
    {"save-movie", "FILE", "save the movie at the end, and on Ctrl+S"},
    {"seed", "N", "choose the random numbers; the movie keeps it"},
    {"demo", NULL, "let the bot play"},
    {"frames", "N", "stop at frame N"},
    {"seek", "N", "run to the end, then go back to frame N"},
    {"ticks", "N", "stop after the time of N frames, rewinds and waits included"},
    {"check", NULL, "check determinism on every frame"},
    {"screenshot", "FILE.png", "save a picture of the whole window at the end"},
    {"video", "FILE", "run headless, and film the game with ffmpeg"},
    {"headless", NULL, "run with no display, at full speed"},
    {"help", NULL, "show this"},
};

/* A game may write its flags' names with or without the dashes. */
static const char *bare(const char *name) {
    return name + strspn(name, "-");
}

static tas_status refuse(const char *before, const char *argument, const char *after) {
    char message[400];
    snprintf(message, sizeof message, "%s%.200s%s", before, argument, after);
    return tas_fail(message);
}

bool options_read_number(const char *text, uint64_t most, uint64_t *number) {
    uint64_t sum = 0;
    for (const char *letter = text; *letter; letter++) {
        uint64_t digit = (uint64_t)(*letter - '0');
        if (digit > 9 || sum > (most - digit) / 10) {
            return false;
        }
        sum = sum * 10 + digit;
    }
    *number = *text ? sum : *number;
    return *text != '\0';
}

static tas_status read_number(const char *const *given, flag_index flag, uint64_t most,
                              uint64_t *number) {
    if (!given[flag] || options_read_number(given[flag], most, number)) {
        return TAS_OK;
    }
    char before[100];
    snprintf(before, sizeof before, "--%s takes a whole number from 0 to %" PRIu64 ", not \"",
             flags[flag].name, most);
    return refuse(before, given[flag], "\"");
}

static tas_status read_frame(const char *const *given, flag_index flag, tas_frame *frame) {
    uint64_t number = 0;
    tas_status status = read_number(given, flag, MOST_FRAMES, &number);
    *frame = given[flag] ? (tas_frame)number : TAS_NO_FRAME;
    return status;
}

static const game_flag *flag_at(const game *game, int index) {
    return index < FLAG_COUNT ? &flags[index] : &game->flags[index - FLAG_COUNT];
}

static int value_rule(const game_flag *flag) {
    if (!flag->value_name) {
        return no_argument;
    }
    return flag->value_name[0] == '[' ? optional_argument : required_argument;
}

static bool is_flag(const char *argument) {
    return strncmp(argument, "--", 2) == 0;
}

static tas_status refuse_value(const game_flag *flag) {
    return refuse("--", bare(flag->name), flag->value_name ? " needs a value" : " takes no value");
}

/* Unlike getopt_long alone, it lets an optional value follow a space, and takes no flag for the
 * value of the one before it. */
static tas_status take_value(const game_flag *flag, int argc, char **argv, const char **value) {
    *value = optarg ? optarg : "";
    if (value_rule(flag) == optional_argument) {
        if (!optarg && optind < argc && !is_flag(argv[optind])) {
            *value = argv[optind++];
        }
    } else if (flag->value_name && (!**value || (*value == argv[optind - 1] && is_flag(*value)))) {
        return refuse_value(flag);
    }
    return TAS_OK;
}

/* Sorts the arguments into `given`: the player's flags, and then the game's. */
static tas_status gather(const game *game, int argc, char **argv, const char **given) {
    struct option table[FLAG_COUNT + MOST_GAME_FLAGS + 1] = {{0}};
    for (int i = 0; i < FLAG_COUNT + (int)game->flag_count; i++) {
        const game_flag *flag = flag_at(game, i);
        table[i] = (struct option){bare(flag->name), value_rule(flag), NULL, FIRST_CODE + i};
    }
    optind = 0; /* starts afresh, for a program that parses twice */
    tas_status status = TAS_OK;
    for (int at = 1, code;
         status == TAS_OK && (code = getopt_long(argc, argv, "+:h", table, NULL)) != -1;
         at = optind) {
        if (code == 'h') {
            given[FLAG_HELP] = "";
        } else if (code >= FIRST_CODE) {
            status =
                take_value(flag_at(game, code - FIRST_CODE), argc, argv, &given[code - FIRST_CODE]);
        } else if (optopt >= FIRST_CODE) {
            status = refuse_value(flag_at(game, optopt - FIRST_CODE));
        } else {
            status = refuse("there is no flag ", argv[at], "");
        }
    }
    return status == TAS_OK && optind < argc ? refuse("\"", argv[optind], "\" is not a flag")
                                             : status;
}

tas_status options_parse(options *options, const game *game, int argc, char **argv) {
    const char *given[FLAG_COUNT + MOST_GAME_FLAGS] = {0};
    tas_status status = game->flag_count <= MOST_GAME_FLAGS
                            ? gather(game, argc, argv, given)
                            : tas_fail("the game has too many flags");
    *options = (struct options){.movie = given[FLAG_MOVIE],
                                .save_movie = given[FLAG_SAVE_MOVIE],
                                .screenshot = given[FLAG_SCREENSHOT],
                                .video = given[FLAG_VIDEO],
                                .seed = 1,
                                .seeded = given[FLAG_SEED] != NULL,
                                .demo = given[FLAG_DEMO] != NULL,
                                .check = given[FLAG_CHECK] != NULL,
                                .headless = given[FLAG_HEADLESS] || given[FLAG_VIDEO],
                                .help = given[FLAG_HELP] != NULL};
    memcpy(options->values, given + FLAG_COUNT, sizeof options->values);
    if (status == TAS_OK) {
        status = read_number(given, FLAG_SEED, UINT64_MAX, &options->seed);
    }
    if (status == TAS_OK) {
        status = read_frame(given, FLAG_FRAMES, &options->frames);
    }
    if (status == TAS_OK) {
        status = read_frame(given, FLAG_SEEK, &options->seek);
    }
    if (status == TAS_OK) {
        status = read_frame(given, FLAG_TICKS, &options->ticks);
    }
    if (status == TAS_OK && options->demo && !game->bot) {
        status = tas_fail("this game has no bot for --demo");
    }
    return status;
}

bool options_scripted(const options *options) {
    return options->headless || options->demo || options->screenshot ||
           options->frames != TAS_NO_FRAME || options->seek != TAS_NO_FRAME ||
           options->ticks != TAS_NO_FRAME;
}

bool options_await_a_person(const options *options) {
    return !options->headless && !options->demo && !options->screenshot &&
           options->ticks == TAS_NO_FRAME &&
           (options->frames == TAS_NO_FRAME || options->seek != TAS_NO_FRAME);
}

bool options_choose_a_game(const options *options) {
    bool chosen = options->movie || options->seeded;
    for (size_t i = 0; i < MOST_GAME_FLAGS; i++) {
        chosen |= options->values[i] != NULL;
    }
    return chosen;
}

static void print_flags(FILE *file, const game_flag *list, size_t count) {
    for (size_t i = 0; i < count; i++) {
        char usage[64];
        snprintf(usage, sizeof usage, "--%s %s", bare(list[i].name),
                 list[i].value_name ? list[i].value_name : "");
        fprintf(file, "  %-23s %s\n", usage, list[i].help);
    }
}

void options_print_help(const game *game, FILE *file) {
    fprintf(file, "usage: tasline-%s [flags]\n%s. In the window, H lists the keys.\n\n", game->name,
            game->title);
    print_flags(file, game->flags, game->flag_count);
    print_flags(file, flags, FLAG_COUNT);
    fprintf(file,
            "\nA headless demo that never ends stops at frame %d, unless --frames says otherwise.\n"
            "The last line is: frame=N hash=<16 hex digits> result=playing|win|lose\n",
            ENDLESS_DEMO_FRAMES);
}
