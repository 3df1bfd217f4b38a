#define _POSIX_C_SOURCE 200809L
#include "adopt/names/describe.h"
#include "adopt/names/names.h"
#include "support/support.h"

#include <gelf.h>
#include <tasline/adopt/module.h>
#include <unistd.h>

/* A module's bytes, and a file for damaged copies of them. */
typedef struct victim {
    char *bytes;
    size_t size;
    FILE *copy;
    char path[32];
} victim;

static victim open_victim(const char *path) {
    enum {
        ROOM = 1 << 20
    };
    victim self = {.bytes = malloc(ROOM), .copy = tmpfile()};
    FILE *file = fopen(path, "rb");
    REQUIRE(self.bytes && self.copy && file, "cannot read %s", path);
    self.size = fread(self.bytes, 1, ROOM, file);
    fclose(file);
    snprintf(self.path, sizeof self.path, "/proc/self/fd/%d", fileno(self.copy));
    return self;
}

static void close_victim(victim *self) {
    fclose(self->copy);
    free(self->bytes);
}

static void write_at(const victim *self, size_t offset, const void *bytes, size_t size) {
    REQUIRE(pwrite(fileno(self->copy), bytes, size, (off_t)offset) == (ssize_t)size,
            "cannot write");
}

static GElf_Shdr find_section(const victim *self, const char *name) {
    elf_version(EV_CURRENT);
    Elf *elf = elf_memory(self->bytes, self->size);
    size_t strings = 0;
    elf_getshdrstrndx(elf, &strings);
    GElf_Shdr header;
    Elf_Scn *section = NULL;
    do {
        section = elf_nextscn(elf, section);
        REQUIRE(gelf_getshdr(section, &header), "there is no %s", name);
    } while (strcmp(elf_strptr(elf, strings, header.sh_name), name) != 0);
    elf_end(elf);
    return header;
}

Test(damage, what_is_no_module_is_refused_by_name) {
    tas_names *names = NULL;
    REQUIRE_ERROR(tas_names_open(ZOO "absent.so", &names), TAS_ERROR_MISSING, "absent.so");
    REQUIRE_ERROR(tas_names_open(ZOO, &names), TAS_ERROR_CORRUPT, "not a linked ELF");
    victim zoo = open_victim(ZOO "dwarf5.so");
    REQUIRE_ERROR(tas_names_open(zoo.path, &names), TAS_ERROR_CORRUPT, "not a linked ELF");
    write_at(&zoo, 0, zoo.bytes, zoo.size / 2);
    REQUIRE_ERROR(tas_names_open(zoo.path, &names), TAS_ERROR_CORRUPT, "cut short");
    close_victim(&zoo);
}

Test(damage, an_overwritten_section_is_refused_by_name) {
    static const char *const sections[] = {".debug_info", ".debug_abbrev", ".debug_str", ".symtab"};
    victim zoo = open_victim(ZOO "dwarf5.so");
    for (size_t i = 0; i < TAS_COUNT(sections); i++) {
        write_at(&zoo, 0, zoo.bytes, zoo.size);
        GElf_Shdr section = find_section(&zoo, sections[i]);
        for (size_t at = 0; at < section.sh_size; at++) {
            write_at(&zoo, section.sh_offset + at, "\x1b", 1);
        }
        tas_names *names = NULL;
        REQUIRE_ERROR(tas_names_open(zoo.path, &names), TAS_ERROR_CORRUPT,
                      i < 3 ? "damaged debug information" : "its symbols");
        tas_module *module = NULL;
        REQUIRE_ERROR(tas_module_load(&(tas_module_desc){.path = zoo.path}, &module),
                      TAS_ERROR_CORRUPT, i < 3 ? "damaged debug information" : "its symbols");
    }
    close_victim(&zoo);
}

/* Damage that cannot be told from other types must still give a table that libtasline accepts. */
static bool refuses(const char *path, FILE *sink) {
    enum {
        SPAN = 1 << 18
    };
    static uint8_t memory[SPAN];
    tas_describe(path, (char *[]){"player_t"}, 1, sink, sink);
    tas_describe(path, (char *[]){"game::Ship"}, 1, sink, sink);
    tas_names *names = NULL;
    tas_status status = tas_names_open(path, &names);
    if (status != TAS_OK) {
        REQUIRE_ERROR(status, TAS_ERROR_CORRUPT, "damaged");
        return true;
    }
    tas_block_desc block = {.name = "zoo", .data = memory, .size = SPAN};
    tas_state *state = NULL;
    REQUIRE_OK(tas_names_fields(names, 0, SPAN, NULL, &block.fields, &block.field_count));
    REQUIRE_OK(tas_state_create(NULL, &state));
    REQUIRE_OK(tas_state_add(state, &block));
    tas_state_destroy(state);
    tas_names_close(names);
    return false;
}

Test(damage, random_damage_gives_an_error_or_a_sound_table) {
    static const char *const paths[] = {ZOO "dwarf5.so", ZOO "classes.so"};
    static const char *const sections[] = {".debug_info", ".debug_abbrev", ".debug_str", ".symtab"};
    const char *asked = getenv("TASLINE_SEEDS");
    uint64_t seeds = asked ? strtoull(asked, NULL, 10) : 300;
    FILE *sink = fopen("/dev/null", "w");
    for (size_t p = 0; p < TAS_COUNT(paths); p++) {
        victim zoo = open_victim(paths[p]);
        size_t refusals = 0;
        for (uint64_t seed = 0; seed < seeds; seed++) {
            uint64_t random = seed;
            write_at(&zoo, 0, zoo.bytes, zoo.size);
            GElf_Shdr section = find_section(&zoo, sections[random_below(&random, 8) % 5 % 4]);
            for (size_t hits = 1 + random_below(&random, 4); hits > 0; hits--) {
                uint8_t byte = (uint8_t)random_bits(&random);
                write_at(&zoo, section.sh_offset + random_below(&random, section.sh_size), &byte,
                         1);
            }
            refusals += refuses(zoo.path, sink);
        }
        cr_expect(seeds < 100 || (refusals > 0 && refusals < seeds));
        close_victim(&zoo);
    }
    fclose(sink);
}
