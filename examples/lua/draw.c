/* Lends the canvas to draw.lua, which runs in the onlooker's VM on a copy of the world. */
#include "moths.h"

typedef struct draw_call {
    const vm *vm;
    canvas *canvas;
} draw_call;

static canvas *canvas_of(lua_State *lua) {
    return *(canvas **)lua_getextraspace(lua);
}

static float number(lua_State *lua, int argument) {
    return (float)luaL_checknumber(lua, argument);
}

static vec2 point(lua_State *lua, int argument) {
    return (vec2){number(lua, argument), number(lua, argument + 1)};
}

static rect area(lua_State *lua) {
    return (rect){number(lua, 1), number(lua, 2), number(lua, 3), number(lua, 4)};
}

/* 0xRRGGBB, and then an opacity if it is not 1. */
static color paint(lua_State *lua, int argument) {
    color solid = (color)luaL_checkinteger(lua, argument) << 8 | 0xFF;
    return color_fade(solid, (float)luaL_optnumber(lua, argument + 1, 1));
}

static int draw_box(lua_State *lua) {
    canvas_rect(canvas_of(lua), area(lua), number(lua, 5), paint(lua, 6));
    return 0;
}

static int draw_gradient(lua_State *lua) {
    canvas_gradient(canvas_of(lua), area(lua), paint(lua, 5), paint(lua, 7));
    return 0;
}

static int draw_circle(lua_State *lua) {
    canvas_circle(canvas_of(lua), point(lua, 1), number(lua, 3), paint(lua, 4));
    return 0;
}

static int draw_glow(lua_State *lua) {
    canvas_glow(canvas_of(lua), point(lua, 1), number(lua, 3), paint(lua, 4));
    return 0;
}

static int draw_line(lua_State *lua) {
    canvas_line(canvas_of(lua), point(lua, 1), point(lua, 3), number(lua, 5), paint(lua, 6));
    return 0;
}

static int draw_arc(lua_State *lua) {
    canvas_arc(canvas_of(lua), point(lua, 1), number(lua, 3), number(lua, 4), number(lua, 5),
               number(lua, 6), paint(lua, 7));
    return 0;
}

static int draw_triangle(lua_State *lua) {
    const vec2 corners[] = {point(lua, 1), point(lua, 3), point(lua, 5)};
    canvas_polygon(canvas_of(lua), corners, TAS_COUNT(corners), paint(lua, 7));
    return 0;
}

static int draw_text(lua_State *lua) {
    static const char *const aligns[] = {
        [ALIGN_LEFT] = "left", [ALIGN_CENTER] = "center", [ALIGN_RIGHT] = "right", NULL};
    text_style style = {.size = number(lua, 4),
                        .align = (text_align)luaL_checkoption(lua, 5, NULL, aligns),
                        .color = paint(lua, 6),
                        .face = FACE_BOLD};
    canvas_text(canvas_of(lua), point(lua, 2), style, luaL_checkstring(lua, 1));
    return 0;
}

static int draw_world(lua_State *lua) {
    static const luaL_Reg shapes[] = {
        {"box", draw_box},           {"gradient", draw_gradient}, {"circle", draw_circle},
        {"glow", draw_glow},         {"line", draw_line},         {"arc", draw_arc},
        {"triangle", draw_triangle}, {"text", draw_text},         {NULL, NULL},
    };
    const draw_call *call = lua_touserdata(lua, 1);
    *(canvas **)lua_getextraspace(lua) = call->canvas;
    if (lua_getglobal(lua, "draw") == LUA_TNIL) {
        lua_pushglobaltable(lua);
        luaL_setfuncs(lua, shapes, 0);
        run_lua(lua, &draw_script);
        lua_getglobal(lua, "draw");
    }
    vm_copy_world(call->vm, lua);
    lua_pushinteger(lua, (lua_Integer)tas_heap_size(call->vm->heap));
    lua_call(lua, 2, 0);
    return 0;
}

void moths_draw(const void *user, canvas *canvas, const game_view *view) {
    (void)view;
    const moths *self = user;
    if (protect_lua(self->onlooker, draw_world, &(draw_call){&self->vm, canvas}) != TAS_OK) {
        text_style style = {.size = 18, .color = 0xFF6060FF, .wrap_width = 760};
        canvas_text(canvas, (vec2){20, 80}, style, tas_last_error());
    }
}
