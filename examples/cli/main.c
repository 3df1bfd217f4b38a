/* The tasline tool: inspects, compares, checks and converts movies and savestates. */
#include "commands.h"
#include "span.h"

#include <errno.h>
#include <limits.h>
#include <signal.h>

static const char usage[] =
    "usage: tasline COMMAND ...\n"
    "  info FILE [--json]   describe a movie or a savestate\n"
    "  dump FILE            list a savestate's fields by name\n"
    "  diff A B             compare the fields of savestates, or the frames of movies\n"
    "  verify FILE...       check that files are whole\n"
    "  convert IN OUT       from .fm2, .bk2, .csv or .tasl, to .tasl or .csv\n"
    "    --like MOVIE       take all but a CSV's inputs and markers from this movie\n"
    "  --help, --version\n"
    "Exit codes: 0 success, 1 the files differ, 2 wrong usage, 3 a damaged or unsuitable file,\n"
    "4 a file could not be read or written.\n";

typedef struct command {
    const char *name;
    int (*run)(const request *asked);
    int least_paths;
    int most_paths;
    const char *wants;
} command;

static const command commands[] = {
    {"info", run_info, 1, 1, "one file"},
    {"dump", run_dump, 1, 1, "one file"},
    {"diff", run_diff, 2, 2, "two files"},
    {"verify", run_verify, 1, INT_MAX, "at least one file"},
    {"convert", run_convert, 2, 2, "an input and an output"},
};

/* Gathers the paths at the start of `words`, which ends in null. */
static tas_status parse_words(const command *chosen, char **words, request *out) {
    *out = (request){.paths = words};
    bool options = true;
    for (; *words; words++) {
        span word = span_of(*words);
        if (!options || word.at[0] != '-') {
            out->paths[out->path_count++] = *words;
        } else if (span_is(word, "--")) {
            options = false;
        } else if (chosen->run == run_info && span_is(word, "--json")) {
            out->json = true;
        } else if (chosen->run == run_convert && span_skip(&word, "--like=")) {
            out->like = word.at;
        } else if (chosen->run == run_convert && span_is(word, "--like")) {
            out->like = *++words;
            if (!out->like) {
                return FAIL(TAS_ERROR_ARGUMENT, "--like needs a movie");
            }
        } else {
            return FAIL(TAS_ERROR_ARGUMENT, "%s has no option %s", chosen->name, *words);
        }
    }
    if (out->path_count < chosen->least_paths || out->path_count > chosen->most_paths) {
        return FAIL(TAS_ERROR_ARGUMENT, "%s needs %s", chosen->name, chosen->wants);
    }
    return TAS_OK;
}

static int refuse_usage(void) {
    print_diagnostic(NULL, tas_last_error());
    fputs(usage, stderr);
    return CODE_USAGE;
}

static int run(int argc, char **argv) {
    for (int i = 1; i < argc && strcmp(argv[i], "--") != 0; i++) {
        if (strcmp(argv[i], "--help") == 0 || strcmp(argv[i], "-h") == 0) {
            fputs(usage, stdout);
            return CODE_OK;
        }
        if (strcmp(argv[i], "--version") == 0) {
            puts("tasline " TOOL_VERSION);
            return CODE_OK;
        }
    }
    if (argc < 2) {
        set_failure("name a command");
        return refuse_usage();
    }
    for (size_t i = 0; i < TAS_COUNT(commands); i++) {
        if (strcmp(argv[1], commands[i].name) == 0) {
            request asked;
            return parse_words(&commands[i], argv + 2, &asked) == TAS_OK ? commands[i].run(&asked)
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
