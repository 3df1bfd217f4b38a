/* Moth Night, an arena shooter whose rules, bot and drawing are all Lua. */
#ifndef LUA_MOTHS_H
#define LUA_MOTHS_H

#include "vm.h"

typedef struct moths_input {
    bool left, right, up, down, dash, nova;
} moths_input;

typedef struct moths {
    vm vm;
    lua_State *onlooker; /* an ordinary VM, outside the state, for the bot and the drawing */
} moths;

/* All but `draw`, so that it links without a canvas. Its `self` is a `moths`. Its step takes a null
 * tas_step, and its bot a null timeline. */
extern const game moths_game;

void moths_draw(const void *user, canvas *canvas, const game_view *view);

#endif
