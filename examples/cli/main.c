/* The tasline tool: inspects, compares, checks and converts movies and savestates. */
#include "commands.h"
#include "encoding.h"

#include <errno.h>
#include <getopt.h>
#include <limits.h>
#include <signal.h>

static const char usage[] =
    "usage: tasline COMMAND ...\n"
    "  info FILE [--json]   describe a movie or a savestate\n"
    "  dump FILE            list a savestate's fields by name\n"
    "  diff A B             compare the fields of savestates, or the frames of movies\n"
    "  verify FILE...       check that files are whole\n"
    "  convert IN OUT       write a movie as .tasl or .csv\n"
    "    --like MOVIE       take all but a CSV's inputs and markers from this movie\n"
#ifdef HAVE_DESCRIBE
    "  describe PROGRAM TYPE...\n"
    "                       print field tables as C, from the program's debug information\n"
#endif
    "  --encoding NAME      how other tools' text is encoded, such as CP932; see `iconv -l`\n"
    "  --help, --version\n"
    "A savestate ends in .tass, and a movie in " MOVIE_EXTENSIONS ".\n"
    "Exit codes: 0 success, 1 the files differ, 2 wrong usage, 3 a damaged or unsuitable file,\n"
    "4 a file could not be read or written.\n";

typedef struct command {
    const char *name;
    int (*run)(const request *asked);
    int least_paths;
    int most_paths;
    const char *wants;
    const char *options; /* their letters */
} command;

static const command commands[] = {
    {"info", run_info, 1, 1, "one file", "ej"},
    {"dump", run_dump, 1, 1, "one file", ""},
    {"diff", run_diff, 2, 2, "two files", "e"},
    {"verify", run_verify, 1, INT_MAX, "at least one file", "e"},
    {"convert", run_convert, 2, 2, "an input and an output", "el"},
#ifdef HAVE_DESCRIBE
    {"describe", run_describe, 2, INT_MAX, "a program and at least one type", ""},
#endif
};

static const struct option options[] = {
    {"encoding", required_argument, NULL, 'e'}, {"json", no_argument, NULL, 'j'},
    {"like", required_argument, NULL, 'l'},     {"help", no_argument, NULL, 'h'},
    {"version", no_argument, NULL, 'v'},        {0},
};

/* `given` has a bit for each of the options that was. */
static tas_status check_request(const command *chosen, const request *asked, unsigned given) {
    for (size_t i = 0; options[i].name; i++) {
        if (given >> i & 1 && !strchr(chosen->options, options[i].val)) {
            return FAIL(TAS_ERROR_ARGUMENT, "%s has no option --%s", chosen->name, options[i].name);
        }
    }
    if (asked->path_count < chosen->least_paths || asked->path_count > chosen->most_paths) {
        return FAIL(TAS_ERROR_ARGUMENT, "%s needs %s", chosen->name, chosen->wants);
    }
    buffer nothing = {0};
    tas_status status =
        asked->encoding ? recode(span_of(""), asked->encoding, true, &nothing) : TAS_OK;
    buffer_free(&nothing);
    return status;
}

static int refuse_usage(void) {
    print_diagnostic(NULL, tas_last_error());
    fputs(usage, stderr);
    return CODE_USAGE;
}

/* Gathers the command and its paths at the start of `argv`. */
static int run(int argc, char **argv) {
    request asked = {.paths = argv + 2, .path_count = -1};
    unsigned given = 0;
    bool understood = true;
    /* "-" gives each other word as the option 1, whatever POSIXLY_CORRECT says. */
    for (int letter = 0, index = 0;
         (letter = getopt_long(argc, argv, "-h", options, &index)) != -1;) {
        if (letter == 'h' || letter == 'v') {
            fputs(letter == 'h' ? usage : "tasline " TOOL_VERSION "\n", stdout);
            return CODE_OK;
        }
        if (letter == 1) {
            asked.paths[asked.path_count++] = optarg;
        } else {
            understood &= letter != '?';
            given |= 1U << index;
        }
        asked.json |= letter == 'j';
        asked.like = letter == 'l' ? optarg : asked.like;
        asked.encoding = letter == 'e' ? optarg : asked.encoding;
    }
    while (optind < argc) { /* after "--" */
        asked.paths[asked.path_count++] = argv[optind++];
    }
    if (!understood) { /* getopt_long() has said why */
        fputs(usage, stderr);
        return CODE_USAGE;
    }
    if (asked.path_count < 0) {
        set_failure("name a command");
        return refuse_usage();
    }
    for (const command *each = commands; each < commands + TAS_COUNT(commands); each++) {
        if (strcmp(argv[1], each->name) == 0) {
            return check_request(each, &asked, given) == TAS_OK ? each->run(&asked)
                                                                : refuse_usage();
        }
    }
    set_failure("there is no command \"%s\"", argv[1]);
    return refuse_usage();
}

int main(int argc, char **argv) {
#ifdef SIGXFSZ
    signal(SIGXFSZ, SIG_IGN); /* a limit on file size is then reported, as a full disk is */
#endif
    int code = run(argc, argv);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        print_diagnostic("standard output", strerror(errno));
        return CODE_SYSTEM;
    }
    return code;
}
