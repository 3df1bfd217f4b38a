#include "world.h"

#include <math.h>
#include <string.h>

static const char too_deep[] = "the tables in `world` nest too deep, or refer to one another";

uint64_t world_mix(uint64_t hash, uint64_t word) {
    hash = (hash * 0x9E3779B97F4A7C15U + word) * 0xBF58476D1CE4E5B9U;
    return hash ^ hash >> 31;
}

static uint64_t hash_number(lua_State *lua, int index) {
    if (lua_isinteger(lua, index)) {
        return world_mix(1, (uint64_t)lua_tointeger(lua, index));
    }
    double number = lua_tonumber(lua, index);
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    return world_mix(2, isnan(number) ? UINT64_MAX : bits);
}

static uint64_t hash_scalar(lua_State *lua, int index) {
    int type = lua_type(lua, index);
    if (type == LUA_TNUMBER) {
        return hash_number(lua, index);
    }
    uint64_t hash = world_mix((uint64_t)type + 3, (uint64_t)lua_toboolean(lua, index));
    size_t length = 0;
    const char *text = type == LUA_TSTRING ? lua_tolstring(lua, index, &length) : "";
    for (size_t i = 0; i < length; i++) {
        hash = world_mix(hash, (uint8_t)text[i]);
    }
    return hash;
}

static bool hash_value(lua_State *lua, int depth, uint64_t *out) {
    if (!lua_istable(lua, -1)) {
        *out = hash_scalar(lua, -1);
        return true;
    }
    if (depth == WORLD_DEPTH_LIMIT) {
        return false;
    }
    uint64_t sum = 0; /* which does not depend on the order */
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1)) {
        uint64_t value;
        if (!hash_value(lua, depth + 1, &value)) {
            return false;
        }
        sum += world_mix(hash_scalar(lua, -2), value);
    }
    *out = world_mix(LUA_TTABLE + 3, sum);
    return true;
}

tas_status world_hash(lua_State *lua, uint64_t *out) {
    return hash_value(lua, 0, out) ? TAS_OK : tas_fail(too_deep);
}

static void copy_scalar(lua_State *from, int index, lua_State *to) {
    int type = lua_type(from, index);
    if (type == LUA_TSTRING) {
        size_t length;
        const char *text = lua_tolstring(from, index, &length);
        lua_pushlstring(to, text, length);
    } else if (lua_isinteger(from, index)) {
        lua_pushinteger(to, lua_tointeger(from, index));
    } else if (type == LUA_TNUMBER) {
        lua_pushnumber(to, lua_tonumber(from, index));
    } else {
        lua_pushboolean(to, lua_toboolean(from, index));
    }
}

static void copy_value(lua_State *from, int depth, lua_State *to) {
    if (!lua_istable(from, -1)) {
        copy_scalar(from, -1, to);
        return;
    }
    if (depth == WORLD_DEPTH_LIMIT) {
        luaL_error(to, too_deep);
    }
    lua_createtable(to, (int)lua_rawlen(from, -1), 8);
    for (lua_pushnil(from); lua_next(from, -2); lua_pop(from, 1)) {
        copy_scalar(from, -2, to);
        copy_value(from, depth + 1, to);
        lua_rawset(to, -3);
    }
}

void world_copy(lua_State *from, lua_State *to) {
    luaL_checkstack(to, WORLD_STACK_SLOTS, NULL);
    copy_value(from, 0, to);
}
