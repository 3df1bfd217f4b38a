#include "support/support.h"
#include "zoo.h"

#include <dlfcn.h>
#include <stdio.h>
#include <tasline/adopt/doctor.h>

/* The input says which of these a step does, besides writing its registered state. */
enum {
    WRITE_PLANTED = 1,
    WRITE_CACHE,
    CALL_RAND,
    CALL_MODULE,
    STORE_ADDRESSES,
    END,
    FAIL
};

static struct {
    struct {
        int32_t ticks;
    } world;
    int32_t cache;
} app;
static int32_t saved_by_callback;
static volatile int32_t planted[3];
static int (*module_step)(int);

static struct {
    uint64_t wide[3];
    uint8_t pool[24];
    uint64_t excused;
} described;
static void *opaque[6];
static void *local[2];

static tas_status step(void *user, const void *input, tas_step *running) {
    (void)user;
    app.world.ticks++;
    saved_by_callback++;
    free(malloc(100));
    void *address = &app;
    switch (*(const uint8_t *)input) {
    case WRITE_PLANTED:
        planted[app.world.ticks % 3]++;
        break;
    case WRITE_CACHE:
        app.cache++;
        break;
    case CALL_RAND:
        app.world.ticks += rand() % 2; /* NOLINT(cert-msc30-c,cert-msc50-cpp): the fault to find */
        break;
    case CALL_MODULE:
        module_step(1);
        break;
    case STORE_ADDRESSES:
        opaque[3] = opaque[5] = local[1] = address;
        described.wide[1] = described.wide[2] = described.excused = (uintptr_t)address;
        memcpy(described.pool + 8, &address, sizeof address);
        break;
    case END:
        tas_step_end(running);
        break;
    case FAIL:
        return tas_fail("the planted failure");
    }
    return TAS_OK;
}

static tas_status transfer(void *user, tas_io *io) {
    (void)user;
    return tas_io_values(io, "count", TAS_I32, &saved_by_callback, 1);
}

static tas_state *make_state(void) {
    typedef __typeof__(described) table;
    static const tas_field fields[] = {TAS_FIELD(table, wide, TAS_U64),
                                       TAS_FIELD(table, pool, TAS_U8),
                                       TAS_FIELD_FLAGS(table, excused, TAS_U64, TAS_UNHASHED)};
    const tas_block_desc blocks[] = {
        {.name = "world", .data = &app.world, .size = sizeof app.world},
        {.name = "callback", .io = transfer},
        {"described", &described, sizeof described, fields, TAS_COUNT(fields), .local = false},
        {.name = "opaque", .data = opaque, .size = sizeof opaque},
        {.name = "local", .data = local, .size = sizeof local, .local = true},
    };
    tas_state *state = NULL;
    REQUIRE_OK(tas_state_create(NULL, &state));
    for (size_t i = 0; i < TAS_COUNT(blocks); i++) {
        REQUIRE_OK(tas_state_add(state, &blocks[i]));
    }
    return state;
}

static char findings[1024];
static char last_text[512];

static void note(void *user, const tas_finding *finding) {
    (void)user;
    if (strstr(finding->text, "libnanomsg")) {
        return; /* Criterion talks to its runner from a thread */
    }
    size_t length = strlen(findings);
    snprintf(findings + length, sizeof findings - length, "%d %s%s%s; ", (int)finding->frame,
             finding->block ? finding->block : "", finding->block ? ":" : "", finding->name);
    snprintf(last_text, sizeof last_text, "%s", finding->text);
}

static tas_status examine(const uint8_t *inputs, size_t count) {
    findings[0] = '\0';
    tas_timeline_desc game = {.state = make_state(), .step = step, .input_size = 1};
    tas_status status = tas_doctor_run(&(tas_doctor_desc){
        .game = &game, .frames = (tas_frame)count, .inputs = inputs, .report = note});
    tas_state_destroy(game.state);
    return status;
}

#define EXAMINE(...) examine((uint8_t[]){__VA_ARGS__}, sizeof((uint8_t[]){__VA_ARGS__}))

Test(doctor, a_sound_game_has_no_findings_and_is_left_where_it_got_to) {
    REQUIRE_OK(examine(NULL, 0));
    cr_expect_str_empty(findings);
    cr_expect_eq(app.world.ticks, 600);
}

Test(doctor, it_names_a_planted_global_once_at_its_first_write) {
    REQUIRE_OK(EXAMINE(0, 0, WRITE_PLANTED, WRITE_PLANTED, 0));
    cr_expect_str_eq(findings, "2 planted; ");
    cr_expect_str_eq(
        last_text, "step 2 wrote planted (doctor.c in the program), which is outside every block");
}

Test(doctor, it_names_the_missed_member_of_a_struct_that_is_partly_registered) {
    REQUIRE_OK(EXAMINE(0, WRITE_CACHE));
    cr_expect_str_eq(findings, "1 app.cache; ");
}

Test(doctor, it_names_rand_and_leaves_its_sequence_alone) {
    srand(7);           /* NOLINT(cert-msc32-c,cert-msc51-cpp) */
    int first = rand(); /* NOLINT(cert-msc30-c,cert-msc50-cpp) */
    srand(7);           /* NOLINT(cert-msc32-c,cert-msc51-cpp) */
    REQUIRE_OK(EXAMINE(0));
    cr_expect_eq(rand(), first); /* NOLINT(cert-msc30-c,cert-msc50-cpp) */
    REQUIRE_OK(EXAMINE(0, CALL_RAND, CALL_RAND));
    cr_expect_str_eq(findings, "1 rand; ");
}

static void examine_module(const char *path) {
    void *module = dlopen(path, RTLD_LAZY);
    REQUIRE(module, "%s", dlerror());
    *(void **)&module_step = dlsym(module, "keeper_step");
    REQUIRE_OK(EXAMINE(CALL_MODULE, CALL_MODULE));
    dlclose(module);
}

Test(doctor, it_names_the_globals_of_a_library_as_well_as_that_allows) {
    examine_module(ZOO "dwarf5.so");
    cr_expect(strstr(last_text, "(keeper.c in dwarf5.so)"), "%s", last_text);
    examine_module(ZOO "symbols.so");
    cr_expect_str_eq(findings, "0 keeper.c:item; ");
    examine_module(ZOO "stripped.so");
    cr_expect(strstr(findings, "0 0x") && strchr(findings, ';') == strrchr(findings, ';'));
    cr_expect(strstr(last_text, "stripped.so, which has no symbol"), "%s", last_text);
}

Test(doctor, it_names_each_hashed_field_and_opaque_block_that_holds_an_address) {
    REQUIRE_OK(EXAMINE(0, 0, STORE_ADDRESSES));
    cr_expect_str_eq(findings, "3 described:wide[1]; 3 described:pool[15]; 3 opaque:[16]; ");
}

Test(doctor, it_stops_where_the_game_ends_or_fails) {
    REQUIRE_OK(EXAMINE(0, END, WRITE_PLANTED));
    cr_expect_eq(app.world.ticks, 2);
    REQUIRE_ERROR(EXAMINE(WRITE_CACHE, FAIL, WRITE_PLANTED), TAS_ERROR_CALLBACK, "planted failure");
    cr_expect_str_eq(findings, "0 app.cache; ");
}

Test(doctor, a_wrong_desc_is_refused) {
    tas_timeline_desc game = {.step = step, .input_size = 1};
    tas_doctor_desc desc = {.game = &game, .report = note};
    REQUIRE_ERROR(tas_doctor_run(NULL), TAS_ERROR_ARGUMENT, "null");
    REQUIRE_ERROR(tas_doctor_run(&desc), TAS_ERROR_ARGUMENT, "state");
    desc.inputs = "";
    REQUIRE_ERROR(tas_doctor_run(&desc), TAS_ERROR_ARGUMENT, "number of inputs");
    desc.reserved[7] = &desc;
    REQUIRE_ERROR(tas_doctor_run(&desc), TAS_ERROR_ARGUMENT, "reserved");
}
