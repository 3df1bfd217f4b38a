/* Loading a module: its options, and what is refused. */
#define _DEFAULT_SOURCE

#include "guest.h"
#include "modules/quirks.h"
#include "support/folder.h"

#include <elf.h>

#define QUIRKS MODULES "quirks.so"
#define LIST(...) ((const char *const[]){__VA_ARGS__, NULL})

static uint8_t file[1 << 20];

static tas_status try_load(tas_module_desc desc) {
    tas_module *module = NULL;
    tas_status status = tas_module_load(&desc, &module);
    REQUIRE((status == TAS_OK) == (module != NULL), "a failure left a module");
    tas_module_destroy(module);
    return status;
}

static size_t read_module(const char *path) {
    FILE *in = fopen(path, "rb");
    REQUIRE(in, "cannot open %s", path);
    size_t size = fread(file, 1, sizeof file, in);
    fclose(in);
    return size;
}

static tas_status try_bytes(size_t size) {
    FILE *out = fopen("edited.so", "wb");
    REQUIRE(out && fwrite(file, 1, size, out) == size && fclose(out) == 0, "cannot write");
    return try_load((tas_module_desc){.path = "edited.so", .opaque = true});
}

/* Among the names that the loader reads, which come first in the file. */
static void misspell(const char *name) {
    for (size_t at = 1; at < 4096; at++) {
        if (file[at - 1] == 0 && memcmp(file + at, name, strlen(name) + 1) == 0) {
            file[at] = 'j';
        }
    }
}

static const char *list_hazards(const tas_module *module) {
    static char list[256];
    const char *why = NULL;
    size_t length = 0;
    list[0] = '\0';
    for (size_t i = 0; tas_module_hazard(module, i, &why); i++) {
        cr_assert_gt(strlen(why), 0);
        length += (size_t)sprintf(list + length, "%s ", tas_module_hazard(module, i, NULL));
    }
    return list;
}

static time_t noon(time_t *out) {
    (void)out;
    return 43200;
}

Test(loading, imports_that_break_determinism_are_listed_unless_they_are_replaced) {
    tas_module *modules[3];
    const imports *its = NULL;
    const tas_import clock[] = {{"time", (void (*)(void))noon}, {NULL, NULL}};
    REQUIRE_OK(tas_module_load(&(tas_module_desc){.path = QUIRKS}, &modules[0]));
    REQUIRE_OK(tas_module_load(&(tas_module_desc){.path = QUIRKS, .imports = clock}, &modules[1]));
    REQUIRE_OK(tas_module_load(&(tas_module_desc){.path = MODULES "town.so"}, &modules[2]));
    cr_assert_str_eq(list_hazards(modules[0]), "rand time pthread_create thread_local ");
    cr_assert_str_eq(list_hazards(modules[1]), "rand pthread_create thread_local ");
    cr_assert_str_empty(list_hazards(modules[2]));
    REQUIRE_OK(tas_module_find(modules[1], "quirks", (void *)&its));
    cr_assert_eq(its->time(NULL), 43200);
    REQUIRE_ERROR(tas_module_find(modules[0], "printf", (void *)&its), TAS_ERROR_MISSING,
                  "exports no \"printf\"");
    for (size_t i = 0; i < 3; i++) {
        tas_module_destroy(modules[i]);
    }
}

Test(loading, sixteen_copies_have_a_heap_each_and_leave_nothing_open) {
    guest guests[16];
    int first_free_file = dup(0);
    close(first_free_file);
    for (size_t i = 0; i < 16; i++) {
        REQUIRE_OK(guest_open(&guests[i], guest_desc(QUIRKS)));
        REQUIRE_OK(tas_timeline_record(guests[i].timeline, &(uint8_t){(uint8_t)(i + 2)}));
    }
    REQUIRE_ERROR(try_load(guest_desc(QUIRKS)), TAS_ERROR_LIMIT, "at most 16");
    for (size_t i = 0; i < 16; i++) {
        cr_assert_eq(guests[i].digest(), i + 2);
        guest_close(&guests[i]);
    }
    REQUIRE_OK(try_load(guest_desc(MODULES "town.so")));
    cr_assert_eq(dup(0), first_free_file);
}

Test(loading, blocks_take_the_module_s_name_and_large_ones_are_tracked_where_the_heap_is) {
    tas_state *state = NULL;
    tas_module *modules[2];
    tas_tracking tracking[3];
    REQUIRE_OK(tas_state_create(NULL, &state));
    tas_module_desc desc = guest_desc(MODULES "cave.so");
    desc.state = state;
    REQUIRE_OK(tas_module_load(&desc, &modules[0]));
    REQUIRE_ERROR(try_load(desc), TAS_ERROR_ARGUMENT, "already has a block \"cave\"");
    desc.name = "twin";
    REQUIRE_OK(tas_module_load(&desc, &modules[1]));
    REQUIRE_OK(tas_state_tracking(state, "cave heap", &tracking[0]));
    REQUIRE_OK(tas_state_tracking(state, "twin", &tracking[1]));
    REQUIRE_OK(tas_state_tracking(state, "twin libsprings.so.1", &tracking[2]));
    cr_assert(tracking[1] == tracking[0] && tracking[2] == TAS_TRACK_SCAN);
    tas_state_destroy(state);
    tas_module_destroy(modules[0]);
    tas_module_destroy(modules[1]);
}

Test(loading, wrong_options_are_refused_by_name) {
    const char *cave = MODULES "cave.so";
    const tas_import hollow[] = {{"time", NULL}, {NULL, NULL}};
    const struct {
        tas_module_desc desc;
        tas_status status;
        const char *words;
    } cases[] = {
        {{.path = NULL}, TAS_ERROR_ARGUMENT, "path is null"},
        {{.path = cave, .reserved = {file}}, TAS_ERROR_ARGUMENT, "reserved[0]"},
        {{.path = cave, .imports = hollow}, TAS_ERROR_ARGUMENT, "\"time\" has no function"},
        {{.path = cave, .libraries = LIST("libspring")}, TAS_ERROR_MISSING, "\"libspring\""},
        {{.path = cave, .libraries = LIST("libc")}, TAS_ERROR_ARGUMENT, "cannot be taken along"},
        {{.path = cave, .leave_out = LIST("scren")}, TAS_ERROR_MISSING, "\"scren\" matches no"},
        {{.path = cave, .unhashed = LIST("bats"), .opaque = true}, TAS_ERROR_ARGUMENT, "opaque"},
        {{.path = MODULES "cave-stripped.so", .leave_out = LIST("bats")},
         TAS_ERROR_MISSING,
         "stripped"},
        {{.path = cave, .heap_capacity = 1}, TAS_ERROR_LIMIT, "capacity"},
        {{.path = QUIRKS, .heap_capacity = 50000}, TAS_ERROR_MEMORY, "raise heap_capacity"},
        {{.path = MODULES "town.so", .heap_capacity = 8192}, TAS_ERROR_MEMORY, "has no room"},
        {{.path = MODULES "none.so"}, TAS_ERROR_MISSING, "none.so\": No such file"},
        {{.path = MODULES}, TAS_ERROR_IO, "directory"},
        {{.path = MODULES "replay"}, TAS_ERROR_MISMATCH, "link it with -shared"},
    };
    for (size_t i = 0; i < TAS_COUNT(cases); i++) {
        REQUIRE_ERROR(try_load(cases[i].desc), cases[i].status, cases[i].words);
    }
    REQUIRE_ERROR(tas_module_add(NULL, NULL), TAS_ERROR_ARGUMENT, "module is null");
    REQUIRE_ERROR(tas_module_run(NULL, NULL, NULL), TAS_ERROR_ARGUMENT, "module is null");
    cr_assert_null(tas_module_hazard(NULL, 0, NULL));
}

Test(loading, a_foreign_or_damaged_file_is_refused_by_its_fault, .init = enter_scratch_folder,
     .fini = leave_scratch_folder) {
    size_t size = read_module(MODULES "cave.so");
    misspell("libsprings.so.1");
    REQUIRE_ERROR(try_bytes(size), TAS_ERROR_MISSING, "jibsprings.so.1");

    size = read_module(QUIRKS);
    REQUIRE_OK(try_bytes(size));
    for (size_t cut = 0; cut < 8192; cut += cut < 128 ? 4 : 331) {
        cr_assert_neq(try_bytes(cut), TAS_OK);
    }
    REQUIRE_ERROR(try_bytes(8192), TAS_ERROR_CORRUPT, "cut short");
    misspell("getdelim");
    REQUIRE_ERROR(try_bytes(size), TAS_ERROR_MISMATCH, "undefined symbol: jetdelim");
    file[offsetof(Elf64_Ehdr, e_machine)] ^= 1;
    REQUIRE_ERROR(try_bytes(size), TAS_ERROR_MISMATCH, "another kind of processor");
    file[0] = 'M';
    REQUIRE_ERROR(try_bytes(size), TAS_ERROR_CORRUPT, "not an ELF shared object");
}
