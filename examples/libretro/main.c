/* Any libretro core in the player's window, or with --verify, put to the test without one. */
#include "console.h"
#include "probe.h"
#include "verify.h"

#include <stdio.h>
#include <string.h>

static const char usage[] =
    "usage: tasline-libretro CORE ROM [flags]              play, with a piano roll\n"
    "       tasline-libretro CORE ROM --verify [options]   record, seek and check each frame\n"
    "After a core and a ROM, --help lists the flags; after --verify, the options.\n"
    "Both take --adopt, --savestates and --hash-ram, which choose how the core rewinds.\n";

/* Returns whether it was there. The other words stay as they are, for the player or for --verify
 * to parse. */
static bool take_flag(int *argc, char **argv, const char *flag) {
    int kept = 1, given = *argc;
    for (int i = 1; i < given; i++) {
        if (strcmp(argv[i], flag) != 0) {
            argv[kept++] = argv[i];
        }
    }
    argv[kept] = NULL;
    *argc = kept;
    return kept < given;
}

int main(int argc, char **argv) {
    if (take_flag(&argc, argv, "--verify")) {
        return verify_main(argc, argv);
    }
    host_desc desc = {.hash_ram = take_flag(&argc, argv, "--hash-ram")};
    desc.adopt = take_flag(&argc, argv, "--adopt");
    bool savestates = take_flag(&argc, argv, "--savestates");
    if (argc < 3 || argv[1][0] == '-' || argv[2][0] == '-') {
        if (take_flag(&argc, argv, "--help")) {
            fputs(usage, stdout);
            return 0;
        }
        fprintf(stderr, "tasline-libretro: first name a core and a ROM\n%s", usage);
        return 2;
    }
    desc.core_path = argv[1];
    desc.rom_path = argv[2];
    if (probe_open(desc, savestates) != TAS_OK) {
        fprintf(stderr, "tasline-libretro: %s\n", tas_last_error());
        return 1;
    }
    game console = console_game(desc.rom_path);
    int exit_code = player_main(&console, argc - 2, argv + 2);
    host_close();
    return exit_code;
}
