/* Running Lua so that it does the same in every process, and so that its errors stay inside. */
#ifndef LUA_SCRIPT_H
#define LUA_SCRIPT_H

#include <lauxlib.h>
#include <tasline/tasline.h>

typedef struct lua_script {
    const char *name;
    const char *text;
} lua_script;

/* The .lua files of this folder, built into the program. */
extern const lua_script sandbox_script, rules_script, bot_script, draw_script;

/* Lua's errors are longjmps, which must not pass through the library. So whatever can raise one,
 * as all that allocates can, runs inside this. `work` gets `user` as its one argument. */
tas_status protect_lua(lua_State *lua, lua_CFunction work, void *user);

/* These raise errors. The first opens the parts of the standard library that are repeatable. */
void open_lua_libraries(lua_State *lua);
void run_lua(lua_State *lua, const lua_script *script);

#endif
