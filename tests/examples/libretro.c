/* The libretro host, on the toy core. */
#define _POSIX_C_SOURCE 200809L
#include "libretro/host.h"
#include "libretro/import.h"
#include "support/support.h"

#include <stdio.h>
#include <unistd.h>

typedef struct heard {
    int16_t frames;
    int16_t battery;
    uint16_t pads[2];
} heard;

static tas_state *state;
static tas_timeline *timeline;

static tas_status open_toy(unsigned format, bool hash_ram) {
    char rom[] = "/tmp/tasline-toy-XXXXXX";
    int file = mkstemp(rom);
    REQUIRE(file >= 0 && write(file, &(char){(char)('0' + format)}, 1) == 1, "no ROM");
    close(file);
    tas_status status =
        host_open(&(host_desc){.core_path = TOY_CORE, .rom_path = rom, .hash_ram = hash_ram});
    unlink(rom);
    return status;
}

static void start(unsigned format, bool hash_ram) {
    REQUIRE_OK(open_toy(format, hash_ram));
    REQUIRE_OK(tas_state_create(NULL, &state));
    REQUIRE_OK(host_add_block(state));
    tas_timeline_desc desc = host_timeline_desc(state);
    REQUIRE_OK(tas_timeline_create(&desc, &timeline));
}

static void stop(void) {
    tas_timeline_destroy(timeline);
    tas_state_destroy(state);
    host_close();
}

static heard record(host_input input) {
    REQUIRE_OK(tas_timeline_record(timeline, &input));
    size_t pairs = 0;
    const int16_t *samples = host_audio(&pairs);
    REQUIRE(pairs == 2, "%zu pairs of samples", pairs);
    heard machine;
    memcpy(&machine, samples, sizeof machine);
    return machine;
}

Test(libretro, every_pixel_format_gives_the_same_picture_and_power_on_is_black) {
    const uint32_t colours[] = {0xFFFF0000, 0xFF00FF00, 0xFF0000FF, 0xFFFFFFFF};
    const uint32_t black[] = {0xFF000000, 0xFF000000, 0xFF000000, 0xFF000000};
    for (unsigned format = 0; format < 3; format++) {
        start(format, false);
        record((host_input){0});
        cr_assert_arr_eq(host_picture()->pixels, black, sizeof black);
        record((host_input){0});
        cr_assert_arr_eq(host_picture()->pixels, colours, sizeof colours, "format %u", format);
        REQUIRE_OK(tas_timeline_seek(timeline, 0));
        cr_assert_arr_eq(host_picture()->pixels, black, sizeof black);
        stop();
    }
}

Test(libretro, every_button_of_both_pads_reaches_the_core) {
    start(0, false);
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
    start(0, false);
    record((host_input){0});
    cr_assert_eq(record((host_input){0}).frames, 2);
    heard machine = record((host_input){.power = true});
    cr_assert_eq(machine.frames, 1);
    cr_assert_eq(machine.battery, 3);
    REQUIRE_OK(tas_timeline_check(timeline, 3, NULL));
    stop();
}

Test(libretro, a_frame_that_reads_no_input_is_marked_as_lag) {
    start(0, false);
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
        start(0, hash_ram);
        for (int i = 0; i < 2; i++) {
            record((host_input){.reset = true});
            REQUIRE_OK(tas_state_hash(state, &hashes[i]));
        }
        cr_assert_eq(hashes[0] == hashes[1], hash_ram);
        stop();
    }
}

Test(libretro, a_refused_rom_leaves_the_host_free_but_an_open_core_does_not) {
    REQUIRE_ERROR(open_toy(9, false), TAS_ERROR_CALLBACK, "the core refused this ROM");
    start(0, false);
    REQUIRE_ERROR(open_toy(0, false), TAS_ERROR_CALLBACK, "a core is open already");
    stop();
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
    start(RETRO_PIXEL_FORMAT_XRGB8888, false);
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
