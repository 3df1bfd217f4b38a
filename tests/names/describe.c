#define _POSIX_C_SOURCE 200809L
#include "adopt/names/describe.h"
#include "support/support.h"

static char code[8192];
static char notes[2048];

static tas_status describe(const char *path, char *first, char *second) {
    FILE *streams[] = {fmemopen(code, sizeof code, "w+"), fmemopen(notes, sizeof notes, "w+")};
    tas_status status =
        tas_describe(path, (char *[]){first, second}, second ? 2 : 1, streams[0], streams[1]);
    fclose(streams[0]);
    fclose(streams[1]);
    return status;
}

#define EXPECT_IN(text, words) cr_expect(strstr(text, words), "no \"%s\" in:\n%s", words, text)

Test(describe, a_table_comes_once_and_before_those_that_nest_it) {
    REQUIRE_OK(describe(ZOO "dwarf5.so", "struct level", "player_t"));
    const char *vec2 = strstr(code, "static const tas_field vec2_fields[] = {\n"
                                    "    TAS_FIELD(vec2, x, TAS_F32),\n"
                                    "    TAS_FIELD(vec2, y, TAS_F32),\n"
                                    "};\n");
    cr_assert(vec2, "%s", code);
    cr_expect(!strstr(strchr(vec2, '{'), "vec2_fields[]"));
    EXPECT_IN(vec2, "TAS_NESTED(struct player_s, position, vec2, vec2_fields)");
    EXPECT_IN(vec2, "TAS_NESTED(struct level, boss, struct player_s, player_t_fields)");
    EXPECT_IN(code,
              "typedef __typeof__(((struct player_s *)0)->pockets[0][0]) player_t_pockets_type;");
}

Test(describe, it_says_what_it_left_out) {
    REQUIRE_OK(describe(ZOO "dwarf2.so", "player_t", "packet"));
    EXPECT_IN(code, "/* left out: target, a pointer */");
    cr_expect_str_eq(notes, "left out of player_t_fields: target, a pointer\n"
                            "left out of player_t_fields: cookie, an integer for addresses\n"
                            "left out of player_t_fields: team+rank, bitfields\n"
                            "left out of player_t_fields: shy, a bitfield\n"
                            "left out of player_t_fields: tagged, a union\n"
                            "left out of player_t_fields: action, a union\n"
                            "left out of packet_fields: bytes, an array of no fixed length\n");
    REQUIRE_OK(describe(ZOO "classes.so", "game::Ship", "game::Ghost"));
    EXPECT_IN(code, "TAS_FIELD(game::Ship, health, TAS_I32)");
    EXPECT_IN(notes, "secret, not public");
    EXPECT_IN(notes, "id#2, not the only member of its name");
    EXPECT_IN(notes, "route, a struct with nothing to describe");
    EXPECT_IN(notes, "a virtual base");
}

Test(describe, namesakes_are_told_apart_by_their_files) {
    REQUIRE_ERROR(describe(ZOO "dwarf5.so", "item", NULL), TAS_ERROR_MISMATCH, "differs between");
    REQUIRE_OK(describe(ZOO "dwarf5.so", "keeper.c:item", "zoo.c:struct item"));
    EXPECT_IN(code, "item_fields[] = {\n    TAS_FIELD(struct item, weight, TAS_F32)");
    EXPECT_IN(code, "item_2_fields[] = {\n    TAS_FIELD(struct item, price, TAS_I32)");
}

Test(describe, a_refusal_names_its_cause_and_prints_nothing) {
    REQUIRE_ERROR(describe(ZOO "dwarf5.so", "vec2", "vec3"), TAS_ERROR_MISMATCH,
                  "no type \"vec3\"");
    cr_expect_str_empty(code);
    REQUIRE_ERROR(describe(ZOO "dwarf5.so", "weapon", NULL), TAS_ERROR_MISMATCH, "not a struct");
    REQUIRE_ERROR(describe(ZOO "dwarf5.so", "handle", NULL), TAS_ERROR_MISMATCH, "no member");
    REQUIRE_ERROR(describe(ZOO "symbols.so", "vec2", NULL), TAS_ERROR_MISMATCH,
                  "has no debug information");
    REQUIRE_ERROR(describe(ZOO "stripped.so", "vec2", NULL), TAS_ERROR_MISMATCH, "is stripped");
    REQUIRE_ERROR(describe(ZOO "absent.so", "vec2", NULL), TAS_ERROR_MISSING, "absent.so");
}
