/* The libretro host, on the toy core. */
#define _DEFAULT_SOURCE
#include "libretro/environment.h"
#include "libretro/import.h"
#include "libretro/output.h"
#include "libretro/probe.h"
#include "libretro/rom.h"
#include "libretro/trial.h"
#include "support/folder.h"

#include <criterion/redirect.h>

enum {
    ADOPT = 1,
    HASH_RAM = 2
};

TestSuite(libretro, .init = enter_scratch_folder, .fini = leave_scratch_folder);

typedef struct heard {
    int16_t frames;
    int16_t battery;
    uint16_t pads[2];
} heard;

static tas_state *state;
static tas_timeline *timeline;

static host_desc make_rom(const char *bytes) {
    FILE *file = fopen("toy.rom", "w");
    REQUIRE(file && fputs(bytes, file) >= 0 && fclose(file) == 0, "no ROM");
    return (host_desc){.core_path = TOY_CORE, .rom_path = "toy.rom"};
}

static tas_status open_toy(const char *rom, unsigned options) {
    host_desc desc = make_rom(rom);
    desc.adopt = options & ADOPT;
    desc.hash_ram = options & HASH_RAM;
    return host_open(&desc);
}

static void start(const char *rom, unsigned options) {
    REQUIRE_OK(open_toy(rom, options));
    REQUIRE_OK(host_start(&state, &timeline));
}

static void stop(void) {
    tas_timeline_destroy(timeline);
    tas_state_destroy(state);
    host_close();
}

static heard record(host_input input) {
    REQUIRE_OK(tas_timeline_record(timeline, &input));
    size_t pairs = 0;
    const int16_t *samples = output_audio(&pairs);
    REQUIRE(pairs == 2, "%zu pairs of samples", pairs);
    heard machine;
    memcpy(&machine, samples, sizeof machine);
    return machine;
}

Test(libretro, every_pixel_format_gives_the_same_picture_and_power_on_is_black) {
    const uint32_t colours[] = {0xFFFF0000, 0xFF00FF00, 0xFF0000FF, 0xFFFFFFFF};
    const uint32_t black[] = {0xFF000000, 0xFF000000, 0xFF000000, 0xFF000000};
    for (unsigned format = 0; format < 3; format++) {
        start((char[]){(char)('0' + format), ' ', 0}, 0);
        record((host_input){0});
        cr_assert_arr_eq(output_picture()->pixels, black, sizeof black);
        record((host_input){0});
        cr_assert_arr_eq(output_picture()->pixels, colours, sizeof colours, "format %u", format);
        REQUIRE_OK(tas_timeline_seek(timeline, 0));
        cr_assert_arr_eq(output_picture()->pixels, black, sizeof black);
        stop();
    }
}

Test(libretro, every_button_of_both_pads_reaches_the_core) {
    start("0 ", 0);
    for (unsigned button = 0; button < HOST_BUTTONS; button++) {
        host_input input = {.reset = true};
        input.pads[0].held[button] = true;
        input.pads[1].held[HOST_BUTTONS - 1 - button] = true;
        heard machine = record(input);
        cr_assert_eq(machine.pads[0], 1U << button);
        cr_assert_eq(machine.pads[1], 0x8000U >> button);
    }
    stop();
}

Test(libretro, a_power_cycle_restarts_the_machine_but_keeps_its_battery) {
    for (unsigned options = 0; options <= ADOPT; options++) {
        start("0 ", options);
        record((host_input){0});
        cr_assert_eq(record((host_input){0}).frames, 2);
        heard machine = record((host_input){.power = true});
        cr_assert_eq(machine.frames, 1);
        cr_assert_eq(machine.battery, 3);
        REQUIRE_OK(tas_timeline_check(timeline, 3, NULL));
        stop();
    }
}

Test(libretro, a_frame_that_reads_no_input_is_marked_as_lag) {
    start("0 ", 0);
    for (tas_frame frame = 0; frame < 8; frame++) {
        record((host_input){0});
        bool lagged = tas_timeline_marks(timeline, frame) & TAS_MARK_LAG;
        cr_assert_eq(lagged, frame % 4 == 3);
    }
    stop();
}

Test(libretro, hashing_ram_ignores_the_rest_of_the_savestate) {
    for (int hash_ram = 0; hash_ram < 2; hash_ram++) {
        uint64_t hashes[2];
        start("0 ", hash_ram ? HASH_RAM : 0);
        for (int i = 0; i < 2; i++) {
            record((host_input){.reset = true});
            REQUIRE_OK(tas_state_hash(state, &hashes[i]));
        }
        cr_assert_eq(hashes[0] == hashes[1], hash_ram);
        stop();
    }
}

Test(libretro, a_refused_rom_leaves_the_host_free_but_an_open_core_does_not) {
    REQUIRE_ERROR(open_toy("9 ", 0), TAS_ERROR_CALLBACK, "the core refused this ROM");
    start("0 ", 0);
    REQUIRE_ERROR(open_toy("0 ", 0), TAS_ERROR_CALLBACK, "a core is open already");
    stop();
}

Test(libretro, ram_that_only_a_memory_map_shows_is_hashed_but_for_its_constant_parts) {
    uint64_t hashes[3];
    start("0m", HASH_RAM);
    for (size_t i = 0; i < 3; i++) {
        record((host_input){.pads[1].held[0] = i == 2});
        REQUIRE_OK(tas_state_hash(state, &hashes[i]));
    }
    cr_assert(hashes[0] == hashes[1] && hashes[1] != hashes[2]);
    stop();
}

Test(libretro, an_adopted_core_s_geometry_and_repeated_picture_rewind) {
    start("0m", ADOPT);
    for (int frame = 0; frame < 4; frame++) {
        record((host_input){0});
    }
    cr_assert(environment_facts()->geometry.aspect_ratio == 3);
    REQUIRE_OK(tas_timeline_seek(timeline, 1));
    cr_assert(environment_facts()->geometry.aspect_ratio == 1);
    cr_assert_eq(output_picture()->pixels[0], 0xFF000000);
    REQUIRE_OK(tas_timeline_seek(timeline, 4));
    cr_assert_eq(output_picture()->pixels[0], 0xFFFF0000);
    stop();
}

Test(libretro, a_core_is_adopted_unless_its_savestates_pass_the_probe, .init = cr_redirect_stdout) {
    static const char *const roms[] = {"0 ", "0h", "0c", "0q"};
    for (size_t i = 0; i < TAS_COUNT(roms); i++) {
        REQUIRE_OK(probe_open(make_rom(roms[i]), false));
        cr_assert_eq(host_get_info()->module != NULL, i > 0, "%s", roms[i]);
        host_close();
    }
    REQUIRE_OK(probe_open(make_rom("0h"), true));
    cr_assert_null(host_get_info()->module);
    host_close();
}

Test(libretro, sound_that_savestates_leave_out_fails_a_trial_and_rewinds_when_adopted) {
    uint64_t digests[3];
    for (size_t i = 0; i < 3; i++) {
        trial run;
        REQUIRE_OK(open_toy("0h", i > 0 ? ADOPT : 0));
        REQUIRE_OK(trial_open(&run));
        REQUIRE_OK(trial_play(&run, 200));
        digests[i] = run.digest;
        if (i == 0) {
            REQUIRE_ERROR(trial_seek(&run, false, &(double){0}), TAS_ERROR_DESYNC,
                          "frame 199 had another sound");
        }
        for (int seek = 0; seek < 50 && i > 0; seek++) {
            REQUIRE_OK(trial_seek(&run, seek % 2, &(double){0}));
        }
        trial_close(&run);
        host_close();
    }
    cr_assert_eq(digests[1], digests[2]);
}

Test(libretro, a_movie_is_refused_for_another_rom_unless_it_names_none,
     .init = cr_redirect_stderr) {
    start("0 ", 0);
    record((host_input){0});
    REQUIRE_OK(tas_timeline_save_file(timeline, "signed.tasl"));
    REQUIRE_OK(tas_movie_set_text(tas_timeline_movie(timeline), ROM_HASH_KEY, NULL));
    REQUIRE_OK(tas_timeline_save_file(timeline, "old.tasl"));
    REQUIRE_OK(import_load(timeline, "signed.tasl"));
    stop();
    for (unsigned options = 0; options <= ADOPT; options++) {
        start("1 ", options);
        REQUIRE_ERROR(import_load(timeline, "signed.tasl"), TAS_ERROR_MISMATCH, "for another ROM");
        cr_assert_eq(tas_timeline_length(timeline), 0);
        REQUIRE_OK(import_load(timeline, "old.tasl"));
        REQUIRE_OK(tas_timeline_play(timeline));
        cr_assert_eq(tas_timeline_caveats(timeline, NULL) != 0, options == ADOPT);
        stop();
    }
}

static void list_unmapped(void *user, const char *name) {
    size_t size = strlen(user);
    snprintf((char *)user + size, 64 - size, "%s;", name);
}

Test(libretro, another_emulators_controls_map_by_name_and_the_rest_are_listed) {
    static const char *const names[] = {"Reset", "P1 Up", "p2 a", "Start", "P3 B", "P4 B", "\033x"};
    tas_field fields[TAS_COUNT(names)];
    for (size_t i = 0; i < TAS_COUNT(names); i++) {
        fields[i] = (tas_field){.name = names[i], .offset = i, .size = 1, .kind = TAS_BOOL};
    }
    const bool rows[2][TAS_COUNT(names)] = {{0, 1, 1, 0, 1, 0, 0}, {1, 0, 0, 1, 0, 0, 1}};
    tas_movie_desc desc = {.input_size = sizeof rows[0],
                           .input_fields = fields,
                           .input_field_count = TAS_COUNT(fields)};
    tas_movie *foreign = NULL;
    REQUIRE_OK(tas_movie_create(&desc, &foreign));
    REQUIRE_OK(tas_movie_paste(foreign, 0, 2, rows));
    start("1 ", 0);
    char unmapped[64] = "";
    REQUIRE_OK(import_movie(foreign, tas_timeline_movie(timeline), list_unmapped, unmapped));
    cr_assert_str_eq(unmapped, "P3 B;?x;");

    host_input expected[2] = {[1].reset = true};
    expected[0].pads[0].held[RETRO_DEVICE_ID_JOYPAD_UP] = true;
    expected[0].pads[1].held[RETRO_DEVICE_ID_JOYPAD_A] = true;
    expected[1].pads[0].held[RETRO_DEVICE_ID_JOYPAD_START] = true;
    host_input got[2];
    REQUIRE_OK(tas_movie_copy(tas_timeline_movie(timeline), 0, 2, got));
    cr_assert_arr_eq(got, expected, sizeof got);
    tas_movie_destroy(foreign);
    stop();
}
