#include "script.h"

#include <lualib.h>
#include <string.h>

tas_status protect_lua(lua_State *lua, lua_CFunction work, void *user) {
    lua_pushcfunction(lua, work);
    lua_pushlightuserdata(lua, user);
    if (lua_pcall(lua, 1, 0, 0) == LUA_OK) {
        return TAS_OK;
    }
    bool is_text = lua_type(lua, -1) == LUA_TSTRING;
    tas_status status = tas_fail(is_text ? lua_tostring(lua, -1) : "the script raised an error");
    lua_pop(lua, 1);
    return status;
}

void run_lua(lua_State *lua, const lua_script *script) {
    if (luaL_loadbufferx(lua, script->text, strlen(script->text), script->name, "t") != LUA_OK) {
        lua_error(lua);
    }
    lua_call(lua, 0, 0);
}

static int sine(lua_State *lua) {
    lua_pushnumber(lua, tas_sin((float)luaL_checknumber(lua, 1)));
    return 1;
}

static int cosine(lua_State *lua) {
    lua_pushnumber(lua, tas_cos((float)luaL_checknumber(lua, 1)));
    return 1;
}

static int arc_tangent(lua_State *lua) {
    float y = (float)luaL_checknumber(lua, 1);
    lua_pushnumber(lua, tas_atan2(y, (float)luaL_optnumber(lua, 2, 1)));
    return 1;
}

void open_lua_libraries(lua_State *lua) {
    static const luaL_Reg libraries[] = {
        {LUA_GNAME, luaopen_base},       {LUA_COLIBNAME, luaopen_coroutine},
        {LUA_TABLIBNAME, luaopen_table}, {LUA_STRLIBNAME, luaopen_string},
        {LUA_MATHLIBNAME, luaopen_math},
    };
    static const luaL_Reg trigonometry[] = {
        {"sin", sine}, {"cos", cosine}, {"atan", arc_tangent}, {NULL, NULL}};
    for (size_t i = 0; i < TAS_COUNT(libraries); i++) {
        luaL_requiref(lua, libraries[i].name, libraries[i].func, true);
        lua_pop(lua, 1);
    }
    lua_getglobal(lua, LUA_MATHLIBNAME);
    luaL_setfuncs(lua, trigonometry, 0);
    lua_pop(lua, 1);
    run_lua(lua, &sandbox_script);
}
