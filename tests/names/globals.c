#include "adopt/names/names.h"
#include "support/support.h"
#include "zoo.h"

#include <dlfcn.h>
#include <stdio.h>
#include <tasline/state.h>

static const char *const described[] = {ZOO "dwarf5.so", ZOO "dwarf2.so"};

static tas_names *open_names(const char *path) {
    tas_names *names = NULL;
    REQUIRE_OK(tas_names_open(path, &names));
    return names;
}

static const tas_global *find(const tas_names *names, const char *name) {
    size_t count = 0;
    const tas_global *globals = tas_names_globals(names, &count);
    for (size_t i = 0; i < count; i++) {
        if (strcmp(globals[i].field.name, name) == 0) {
            return &globals[i];
        }
    }
    return NULL;
}

static const tas_global *need(const tas_names *names, const char *name) {
    const tas_global *global = find(names, name);
    REQUIRE(global, "there is no global %s", name);
    return global;
}

/* A loaded module with all its globals as one block. */
typedef struct loaded {
    void *module;
    tas_names *names;
    tas_state *state;
    uint8_t *base;
} loaded;

static loaded load(const char *path, const char *exported, const char *name,
                   const char *const *unhashed) {
    loaded self = {.module = dlopen(path, RTLD_NOW), .names = open_names(path)};
    REQUIRE(self.module, "%s", dlerror());
    self.base = (uint8_t *)dlsym(self.module, exported) - need(self.names, name)->field.offset;
    size_t count = 0;
    const tas_global *globals = tas_names_globals(self.names, &count);
    size_t begin = globals[0].field.offset;
    size_t end = globals[count - 1].field.offset + globals[count - 1].field.size;
    tas_block_desc block = {.name = "zoo", .data = self.base + begin, .size = end - begin};
    REQUIRE_OK(
        tas_names_fields(self.names, begin, end, unhashed, &block.fields, &block.field_count));
    REQUIRE_OK(tas_state_create(NULL, &self.state));
    REQUIRE_OK(tas_state_add(self.state, &block));
    return self;
}

static void unload(loaded *self) {
    tas_state_destroy(self->state);
    tas_names_close(self->names);
    dlclose(self->module);
}

static bool keep_first(void *user, const tas_difference *difference) {
    *(tas_difference *)user = *difference;
    return false;
}

/* Flips a bit of the byte, and tells how a diff reports that. */
static tas_difference flip(const loaded *self, void *byte) {
    tas_snapshot *before = NULL;
    tas_snapshot *after = NULL;
    REQUIRE_OK(tas_snapshot_take(self->state, &before));
    *(uint8_t *)byte ^= 1;
    REQUIRE_OK(tas_snapshot_take(self->state, &after));
    *(uint8_t *)byte ^= 1;
    tas_difference difference = {0};
    REQUIRE_OK(tas_snapshot_diff(before, after, keep_first, &difference));
    tas_snapshot_destroy(before);
    tas_snapshot_destroy(after);
    return difference;
}

static void expect(const loaded *self, void *byte, const char *path, bool hashed) {
    tas_difference difference = flip(self, byte);
    cr_expect_str_eq(difference.path, path);
    cr_expect_eq(difference.hashed, hashed, "%s", path);
}

Test(names, each_member_is_named_and_hashed_unless_it_may_differ_between_equal_runs) {
    for (size_t i = 0; i < TAS_COUNT(described); i++) {
        loaded zoo = load(described[i], "players", "players", NULL);
        player_t *player = (player_t *)dlsym(zoo.module, "players") + 1;
        struct level *level = dlsym(zoo.module, "level");
        expect(&zoo, &player->alive, "players[1].alive", true);
        expect(&zoo, &player->ammo[1][1], "players[1].ammo[4]", true);
        expect(&zoo, &player->position.y, "players[1].position.y", true);
        expect(&zoo, &player->target, "players[1].target", false);
        expect(&zoo, &player->held, "players[1].held", true);
        expect(&zoo, &player->name[2], "players[1].name", true);
        expect(&zoo, &player->cookie, "players[1].cookie", false);
        expect(&zoo, &player->cookie + 1, "players[1].team+rank", true);
        expect(&zoo, &player->fuel + 1, "players[1].shy", false);
        expect(&zoo, &player->pockets[1][0].since, "players[1].pockets[2].since", true);
        expect(&zoo, &player->channels[3], "players[1].rgba", true);
        expect(&zoo, &player->tagged, "players[1].tagged", false);
        expect(&zoo, &player->action, "players[1].action", false);
        expect(&zoo, &level->boss.fuel, "level.boss.fuel", true);
        expect(&zoo, &level->tide, "level.tide", false);
        expect(&zoo, (float *)&level->wave + 1, "level.wave[1]", true);
        player->held = WEAPON_NONE;
        /* DWARF 2 need not tell an enum's sign. */
        cr_expect(i > 0 || strcmp(flip(&zoo, &player->held).before, "-1") == 0);
        unload(&zoo);
    }
}

static bool add_path(void *user, const tas_difference *difference) {
    size_t length = strlen(user);
    snprintf((char *)user + length, 512 - length, "%s%s ", difference->path,
             difference->hashed ? "" : "?");
    return true;
}

Test(names, statics_are_named_by_function_or_file_even_where_an_optimiser_scattered_them) {
    for (size_t i = 0; i < TAS_COUNT(described); i++) {
        loaded zoo = load(described[i], "players", "players", NULL);
        int (*step)(int) = NULL;
        *(void **)&step = dlsym(zoo.module, "zoo_step");
        tas_snapshot *snapshots[2] = {NULL, NULL};
        REQUIRE_OK(tas_snapshot_take(zoo.state, &snapshots[0]));
        step(3);
        REQUIRE_OK(tas_snapshot_take(zoo.state, &snapshots[1]));
        char paths[512] = " ";
        REQUIRE_OK(tas_snapshot_diff(snapshots[0], snapshots[1], add_path, paths));
        static const char *const written[] = {" zoo_step::calls ", " zoo.c:item.price ",
                                              " tally.score ", " tally.laps[1] ", " mode "};
        for (size_t w = 0; w < TAS_COUNT(written); w++) {
            cr_expect(strstr(paths, written[w]), "%s lacks %s", paths, written[w]);
        }
        cr_expect(find(zoo.names, "keeper.c:item"));
        cr_expect(!find(zoo.names, "constant") && !find(zoo.names, "per_thread"));
        tas_snapshot_destroy(snapshots[0]);
        tas_snapshot_destroy(snapshots[1]);
        unload(&zoo);
    }
}

static const tas_field *member(const tas_field *outer, const char *name) {
    for (size_t i = 0; i < outer->field_count; i++) {
        if (strcmp(outer->fields[i].name, name) == 0) {
            return &outer->fields[i];
        }
    }
    REQUIRE(false, "%s has no %s", outer->name, name);
}

Test(names, a_class_has_the_members_of_a_base_that_another_file_defines) {
    loaded zoo = load(ZOO "classes.so", "_ZN4game8flagshipE", "game::flagship", NULL);
    const tas_field *ship = &need(zoo.names, "game::flagship")->field;
    uint8_t *bytes = zoo.base + ship->offset;
    expect(&zoo, bytes + sizeof(void *), "game::flagship.health", true);
    expect(&zoo, bytes + sizeof(void *) + 4, "game::flagship.id#1", true);
    expect(&zoo, bytes + member(ship, "secret")->offset, "game::flagship.secret", true);
    cr_expect(!flip(&zoo, bytes).hashed);
    cr_expect(!flip(&zoo, bytes + member(ship, "route")->offset).hashed);
    cr_expect_eq(member(&need(zoo.names, "game::ghost")->field, "fade")->kind, TAS_I32);
    cr_expect_eq(need(zoo.names, "game::Ship::launched")->field.kind, TAS_I32);
    cr_expect_eq(need(zoo.names, "game::Ship::fly::flights")->field.kind, TAS_I32);
    unload(&zoo);
}

Test(names, what_passes_the_limits_of_a_table_is_cut_to_fit) {
    loaded zoo = load(ZOO "classes.so", "_ZN4game8flagshipE", "game::flagship", NULL);
    cr_expect_eq(need(zoo.names, "game::deep")->field.flags, 0);
    cr_expect_eq(need(zoo.names, "game::too_deep")->field.flags, TAS_UNHASHED);
    cr_expect_eq(need(zoo.names, "game::too_wide")->field.flags, TAS_UNHASHED);
    size_t count = 0;
    size_t cut = 0;
    for (const tas_global *globals = tas_names_globals(zoo.names, &count); count-- > 0;) {
        const char *name = globals[count].field.name;
        cut += strncmp(name, "...", 3) == 0 && strstr(name, "::total");
    }
    cr_expect_eq(cut, 1);
    unload(&zoo);
}

Test(names, symbols_alone_name_a_global_but_cannot_hash_it) {
    static const char *const paths[] = {ZOO "symbols.so", ZOO "stripped.so"};
    for (size_t i = 0; i < TAS_COUNT(paths); i++) {
        loaded zoo = load(paths[i], "players", "players", NULL);
        expect(&zoo, dlsym(zoo.module, "gate"), "gate", false);
        cr_expect_eq(tas_names_stripped(zoo.names), i == 1);
        cr_expect_eq(find(zoo.names, "keeper.c:item") != NULL, i == 0);
        REQUIRE_ERROR(tas_names_require(zoo.names, "sky.c"), TAS_ERROR_MISSING,
                      i == 0 ? "no debug information" : "stripped");
        unload(&zoo);
    }
}

Test(names, a_pattern_picks_globals_by_name_or_by_source_file) {
    loaded zoo = load(described[0], "players", "players", (const char *[]){"keeper.c", NULL});
    expect(&zoo, dlsym(zoo.module, "gate"), "gate.x", false);
    expect(&zoo, dlsym(zoo.module, "players"), "players[0].alive", true);
    const tas_global *item = need(zoo.names, "keeper.c:item");
    static const char *const hits[] = {"item", "it*", "keeper.c:item", "k*.c", "names/keeper.c"};
    static const char *const misses[] = {"items", "k*r", "eeper.c", "zoo.c", "zoo.c:item", ""};
    for (size_t i = 0; i < TAS_COUNT(hits); i++) {
        cr_expect(tas_global_matches(item, hits[i]), "%s", hits[i]);
        REQUIRE_OK(tas_names_require(zoo.names, hits[i]));
    }
    for (size_t i = 0; i < TAS_COUNT(misses); i++) {
        cr_expect(!tas_global_matches(item, misses[i]), "%s", misses[i]);
    }
    cr_expect(!tas_global_matches(need(zoo.names, "gate"), "k*"));
    REQUIRE_ERROR(tas_names_require(zoo.names, "plyers"), TAS_ERROR_MISSING, "\"plyers\"");
    unload(&zoo);
}
