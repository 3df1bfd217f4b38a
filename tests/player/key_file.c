#define _DEFAULT_SOURCE

#include "player/sdl/key_file.h"
#include "player/sdl/key_names.h"
#include "support/folder.h"
#include "toy.h"

static keymap map;

static void open_map(void) {
    enter_scratch_folder();
    REQUIRE_OK(keymap_open(&map, &toy_game));
}

static void close_map(void) {
    keymap_close(&map);
    leave_scratch_folder();
}

static tas_status read_text(const char *text) {
    FILE *file = fopen("keys.ini", "wb");
    REQUIRE(file && fputs(text, file) >= 0 && fclose(file) == 0, "cannot write");
    keymap_close(&map);
    REQUIRE_OK(keymap_open(&map, &toy_game));
    return key_file_read("keys.ini", &map);
}

TestSuite(key_file, .init = open_map, .fini = close_map);

Test(key_file, the_first_keys_are_spelt_as_events_spell_them_and_none_has_two_commands) {
    for (size_t i = 0; i < BOUND_COMMAND_COUNT; i++) {
        key_text spelt;
        REQUIRE_OK(key_read_list(command_infos[i].keys, false, &spelt));
        cr_assert_str_eq(spelt.text, command_infos[i].keys);
        cr_assert_eq(keymap_bind(&map, i, spelt.text), NO_ENTRY, "%s", spelt.text);
    }
}

Test(key_file, a_file_reads_the_same_however_it_was_typed) {
    static const char *const files[] = {
        "[player]\nstep = Ctrl+Shift+F,Semicolon\npause =\n[toy]\nhop = Comma\n",
        "\xEF\xBB\xBF[Player]\r\n\r\nSTEP: shift + control + f , "
        "semicolon\r\npause=\r\n[TOY]\r\nhop=comma",
        "; Old\rstep = Ctrl+Shift+F,Semicolon\rpause =\r[toy]\rhop = Comma\r",
        "# Mine\npause = \n  step = x\n\tstep = Ctrl+Shift+f, Semicolon ; again\n[other]\nhop = "
        "?\n [toy]\n hop = Comma\n",
    };
    for (size_t i = 0; i < TAS_COUNT(files); i++) {
        REQUIRE_OK(read_text(files[i]));
        cr_assert_str_eq(map.lists[COMMAND_STEP].text, "Ctrl+Shift+F,Semicolon");
        cr_assert_str_eq(map.lists[BOUND_COMMAND_COUNT + TOY_HOP].text, "Comma");
        cr_assert(!map.lists[COMMAND_PAUSE].text[0] && !map.lists[COMMAND_STEP_BACK].text[0]);
    }
}

Test(key_file, a_bad_line_is_named_and_the_others_apply) {
    static const char *const cases[][2] = {
        {"stop = F\n", "line 1: there is nothing called \"stop\""},
        {"\r\nundo = Ctrl+Banana\n", "line 2: \"Ctrl+Banana\" is not a key"},
        {"[toy]\nhop = Ctrl+H\n[player]\n", "line 2: \"Ctrl+H\""},
        {"undo = Escape\n", "always cancels"},
        {"undo\n", "line 1: expected"},
    };
    for (size_t i = 0; i < TAS_COUNT(cases); i++) {
        char text[100];
        snprintf(text, sizeof text, "%sstep = J\n", cases[i][0]);
        REQUIRE_ERROR(read_text(text), TAS_ERROR_CALLBACK, cases[i][1]);
        cr_assert_eq(keymap_command(&map, "J"), COMMAND_STEP);
    }
}

Test(key_file, every_key_that_can_be_bound_is_read_back) {
    for (int code = 1; code < SDL_NUM_SCANCODES; code++) {
        const size_t entry = BOUND_COMMAND_COUNT + TOY_HOP;
        key_text name = key_place((SDL_Scancode)code), spelt;
        if (key_read_list(name.text, true, &spelt) != TAS_OK) {
            cr_assert_eq(code, SDL_SCANCODE_ESCAPE, "%s", name.text);
            continue;
        }
        remove("keys.ini");
        keymap_bind(&map, entry, spelt.text);
        REQUIRE_OK(key_file_append("keys.ini", &map, entry));
        keymap_bind(&map, entry, "Space");
        REQUIRE_OK(key_file_read("keys.ini", &map));
        cr_assert_str_eq(map.lists[entry].text, name.text);
    }
}
