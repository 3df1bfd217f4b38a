/* Reading a tree of Lua tables without disturbing its VM: nothing here allocates in it, runs its
 * code or raises an error there. Both calls take the value on top of its stack. Functions,
 * coroutines and userdata count only by their type. */
#ifndef LUA_WORLD_H
#define LUA_WORLD_H

#include "script.h"

enum {
    WORLD_DEPTH_LIMIT = 16,
    WORLD_STACK_SLOTS = 2 * WORLD_DEPTH_LIMIT + 4 /* which the VM must have to spare */
};

uint64_t world_mix(uint64_t hash, uint64_t word);

/* Equal for equal contents, in whatever order the tables hold them. */
tas_status world_hash(lua_State *lua, uint64_t *out);

/* Pushes a copy onto `to`, where it may raise an error. */
void world_copy(lua_State *from, lua_State *to);

#endif
