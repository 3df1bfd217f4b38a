#include "lua/moths.h"
#include "support/support.h"

typedef struct scripted {
    lua_script script;
    vm vm;
    tas_state *state;
    tas_timeline *timeline;
} scripted;

static const tas_field buttons[] = {TAS_FIELD(moths_input, left, TAS_BOOL)};
static const bool released = false, pressed = true;

static tas_status step_script(void *user, const void *input, tas_step *step) {
    return vm_step(user, input, step);
}

static tas_status open_script(scripted *self, const char *text) {
    *self = (scripted){.script = {"=test", text},
                       .vm = {.script = &self->script, .buttons = buttons, .button_count = 1}};
    REQUIRE_OK(tas_state_create(NULL, &self->state));
    tas_status status = vm_open(&self->vm, &(tas_heap_desc){.capacity = 1 << 20}, 1, self->state);
    tas_timeline_desc desc = {
        .state = self->state, .step = step_script, .user = &self->vm, .input_size = sizeof(bool)};
    return status == TAS_OK ? tas_timeline_create(&desc, &self->timeline) : status;
}

static void close_script(scripted *self) {
    tas_timeline_destroy(self->timeline);
    tas_state_destroy(self->state);
    vm_close(&self->vm);
}

static uint64_t hash_of(tas_state *state) {
    uint64_t hash = 0;
    REQUIRE_OK(tas_state_hash(state, &hash));
    return hash;
}

static uint64_t hash_of_script(const char *text) {
    scripted self;
    REQUIRE_OK(open_script(&self, text));
    uint64_t hash = hash_of(self.state);
    close_script(&self);
    return hash;
}

Test(lua, an_error_or_a_full_heap_fails_the_step_and_leaves_the_vm_as_it_was) {
    const char *const cases[][2] = {
        {"error('out of moths')", "test:1: out of moths"},
        {"error({})", "raised an error"},
        {"while true do world = {world, ('x'):rep(999)} end", "not enough memory"},
        {"math.random(0)", "interval is empty"},
        {"return 'drawn'", "drawn"},
    };
    for (size_t i = 0; i < TAS_COUNT(cases); i++) {
        char text[300];
        snprintf(text, sizeof text,
                 "world = {n = 0} function step(input) world.n = world.n + 1 "
                 "if input.left then %s end end",
                 cases[i][0]);
        scripted self;
        REQUIRE_OK(open_script(&self, text));
        REQUIRE_OK(tas_timeline_record(self.timeline, &released));
        uint64_t before = hash_of(self.state);
        REQUIRE_ERROR(tas_timeline_record(self.timeline, &pressed), TAS_ERROR_CALLBACK,
                      cases[i][1]);
        cr_assert_eq(hash_of(self.state), before);
        REQUIRE_OK(tas_timeline_record(self.timeline, &released));
        REQUIRE_OK(tas_timeline_check(self.timeline, 2, NULL));
        close_script(&self);
    }
}

Test(lua, a_script_that_cannot_be_run_or_hashed_is_refused) {
    const char *const cases[][2] = {
        {"world = ", "test:1:"},
        {"planet = {}", "no table called world"},
        {"world = {} world.world = world", "refer to one another"},
        {"world = {} for _ in pairs{[{}] = 1, [{}] = 2} do end", "compare two table values"},
    };
    for (size_t i = 0; i < TAS_COUNT(cases); i++) {
        scripted self;
        REQUIRE_ERROR(open_script(&self, cases[i][0]), TAS_ERROR_CALLBACK, cases[i][1]);
        close_script(&self);
    }
}

Test(lua, the_hash_follows_the_contents_and_not_the_layout) {
    uint64_t hash = hash_of_script("world = {a = 1, b = {2, 3}}");
    cr_assert_eq(hash, hash_of_script("world = {x = 0, y = 0, z = 0, b = {[2] = 3, [1] = 2}, a = 1}"
                                      "world.x, world.y, world.z = nil"));
    cr_assert_neq(hash, hash_of_script("world = {a = 1, b = {3, 2}}"));
    cr_assert_neq(hash, hash_of_script("world = {a = 1.0, b = {2, 3}}"));
    cr_assert_neq(hash, hash_of_script("world = {b = 1, a = {2, 3}}"));
    cr_assert_neq(hash, hash_of_script("world = {a = 1, b = {2, 3}} math.random()"));
}

Test(lua, pairs_goes_in_the_order_of_the_keys) {
    cr_assert_eq(hash_of_script("world = {'1 2 10 ant bee fly moth wasp '}"),
                 hash_of_script("local bugs = {0, 0, [10] = 0, wasp = 0, moth = 0, gnat = 0,"
                                "              fly = 0, bee = 0, ant = 0}"
                                "world = {''}"
                                "for key in pairs(bugs) do "
                                "    world[1], bugs.gnat = world[1] .. key .. ' ', nil "
                                "end"));
}

Test(lua, hashing_and_looking_on_leave_no_mark_on_the_heap) {
    enum {
        FRAMES = 700
    };
    static moths_input inputs[FRAMES];
    tas_state *state = NULL;
    tas_snapshot *origin = NULL;
    void *self = NULL;
    REQUIRE_OK(tas_state_create(NULL, &state));
    REQUIRE_OK(moths_game.create(&(game_setup){.seed = 3}, state, &self));
    REQUIRE_OK(tas_snapshot_take(state, &origin));
    const vm *inside = &((moths *)self)->vm;
    size_t sizes[FRAMES];
    for (size_t frame = 0; frame < FRAMES; frame++) {
        game_turn turn = TURN_PLAY;
        (void)hash_of(state);
        REQUIRE_OK(moths_game.bot(self, NULL, &inputs[frame], &turn));
        REQUIRE_OK(moths_game.step(self, &inputs[frame], NULL));
        sizes[frame] = tas_heap_size(inside->heap) + (size_t)lua_gc(inside->lua, LUA_GCCOUNTB);
    }
    uint64_t watched = hash_of(state);
    REQUIRE_OK(tas_state_restore(state, origin));
    for (size_t frame = 0; frame < FRAMES; frame++) {
        REQUIRE_OK(moths_game.step(self, &inputs[frame], NULL));
        REQUIRE(sizes[frame] ==
                    tas_heap_size(inside->heap) + (size_t)lua_gc(inside->lua, LUA_GCCOUNTB),
                "the heap differs at frame %zu", frame);
    }
    cr_assert_eq(hash_of(state), watched);
    tas_snapshot_destroy(origin);
    tas_state_destroy(state);
    moths_game.destroy(self);
}
