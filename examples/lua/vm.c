#include "vm.h"

#include "world.h"

static void *allocate(void *heap, void *memory, size_t old_size, size_t size) {
    (void)old_size;
    return tas_heap_realloc(heap, memory, size);
}

static vm *owner(lua_State *lua) {
    return lua_touserdata(lua, lua_upvalueindex(1));
}

static int32_t check_bound(lua_State *lua, int argument) {
    lua_Integer bound = luaL_checkinteger(lua, argument);
    luaL_argcheck(lua, bound >= INT32_MIN && bound <= INT32_MAX, argument, "past 32 bits");
    return (int32_t)bound;
}

static int draw_random(lua_State *lua) {
    tas_random *random = &owner(lua)->status->random;
    int count = lua_gettop(lua);
    if (count == 0) {
        lua_pushnumber(lua, tas_random_float(random));
        return 1;
    }
    int32_t low = count > 1 ? check_bound(lua, 1) : 1;
    int32_t high = check_bound(lua, count);
    luaL_argcheck(lua, low <= high, count, "interval is empty");
    lua_pushinteger(lua, tas_random_range(random, low, high));
    return 1;
}

static int play(lua_State *lua) {
    uint8_t event = (uint8_t)luaL_checkinteger(lua, 1);
    if (owner(lua)->step) {
        (void)tas_step_emit(owner(lua)->step, &event, sizeof event); /* or else the step fails */
    }
    return 0;
}

static void add_function(lua_State *lua, vm *self, const char *table, const char *name,
                         lua_CFunction function) {
    lua_getglobal(lua, table);
    lua_pushlightuserdata(lua, self);
    lua_pushcclosure(lua, function, 1);
    lua_setfield(lua, -2, name);
    lua_pop(lua, 1);
}

static int start(lua_State *lua) {
    vm *self = lua_touserdata(lua, 1);
    open_lua_libraries(lua);
    add_function(lua, self, "math", "random", draw_random);
    add_function(lua, self, "_G", "play", play);
    run_lua(lua, self->script);
    if (lua_getglobal(lua, "world") != LUA_TTABLE) {
        return luaL_error(lua, "the script has no table called world");
    }
    self->world = luaL_ref(lua, LUA_REGISTRYINDEX);
    return 0;
}

/* The heap's bytes hold addresses, and tables in an order that varies. This hashes their meaning.
 */
static tas_status hash_vm(void *user, uint64_t *out) {
    const vm *self = user;
    lua_rawgeti(self->lua, LUA_REGISTRYINDEX, self->world);
    tas_status status = world_hash(self->lua, out);
    lua_settop(self->lua, 0);
    *out = world_mix(*out, self->status->random.state + self->status->result);
    return status;
}

tas_status vm_open(vm *self, const tas_heap_desc *heap, uint64_t seed, tas_state *state) {
    tas_status status = tas_heap_create(heap, &self->heap);
    if (status != TAS_OK) {
        return status;
    }
    self->status = tas_heap_malloc(self->heap, sizeof *self->status);
    self->lua = lua_newstate(allocate, self->heap);
    if (!self->status || !self->lua || !lua_checkstack(self->lua, WORLD_STACK_SLOTS)) {
        return TAS_ERROR_MEMORY;
    }
    self->status->result = GAME_PLAYING;
    tas_random_seed(&self->status->random, seed, 0);
    status = protect_lua(self->lua, start, self);
    if (status != TAS_OK) {
        return status;
    }
    tas_block_desc block = {.name = "lua", .heap = self->heap, .hash = hash_vm, .user = self};
    return tas_state_add(state, &block);
}

/* The VM owns nothing outside the heap, so it needs no lua_close(). */
void vm_close(vm *self) {
    tas_heap_destroy(self->heap);
}

static int run_step(lua_State *lua) {
    static const char *const results[] = {
        [GAME_PLAYING] = "playing", [GAME_WON] = "won", [GAME_LOST] = "lost", NULL};
    vm *self = lua_touserdata(lua, 1);
    lua_getglobal(lua, "step");
    lua_createtable(lua, 0, (int)self->button_count);
    for (size_t i = 0; i < self->button_count; i++) {
        lua_pushboolean(lua, self->input[self->buttons[i].offset]);
        lua_setfield(lua, -2, self->buttons[i].name);
    }
    lua_call(lua, 1, 1);
    self->status->result = (game_result)luaL_checkoption(lua, 2, "playing", results);
    return 0;
}

tas_status vm_step(vm *self, const bool *input, tas_step *step) {
    self->input = input;
    self->step = step;
    tas_status status = protect_lua(self->lua, run_step, self);
    if (status == TAS_OK && self->status->result != GAME_PLAYING && step) {
        tas_step_end(step);
    }
    return status;
}

static int copy_world(lua_State *onlooker) {
    world_copy(lua_touserdata(onlooker, 1), onlooker);
    return 1;
}

void vm_copy_world(const vm *self, lua_State *onlooker) {
    lua_rawgeti(self->lua, LUA_REGISTRYINDEX, self->world);
    lua_pushcfunction(onlooker, copy_world);
    lua_pushlightuserdata(onlooker, self->lua);
    int outcome = lua_pcall(onlooker, 1, 1, 0);
    lua_settop(self->lua, 0); /* an error would leave the walk's keys behind */
    if (outcome != LUA_OK) {
        lua_error(onlooker);
    }
}
