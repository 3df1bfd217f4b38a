#include "moths.h"

#include <stdlib.h>

static const tas_field input_fields[] = {
    TAS_FIELD(moths_input, left, TAS_BOOL), TAS_FIELD(moths_input, right, TAS_BOOL),
    TAS_FIELD(moths_input, up, TAS_BOOL),   TAS_FIELD(moths_input, down, TAS_BOOL),
    TAS_FIELD(moths_input, dash, TAS_BOOL), TAS_FIELD(moths_input, nova, TAS_BOOL),
};

static const game_binding bindings[] = {
    {"left", "L", "Left,A", "dpleft,-leftx", 0, false, "Move left"},
    {"right", "R", "Right,D", "dpright,+leftx", 0, false, "Move right"},
    {"up", "U", "Up,W", "dpup,-lefty", 0, false, "Move up"},
    {"down", "D", "Down,S", "dpdown,+lefty", 0, false, "Move down"},
    {"dash", "Z", "Z,Space", "a", 0, false, "Dash"},
    {"nova", "X", "X,E", "b", 0, false, "Nova"},
};

/* In the order of SOUND in rules.lua. */
static const sound sounds[] = {
    {WAVE_TRIANGLE, 880, 520, 0.05F, 0.08F, NULL},
    {WAVE_NOISE, 1400, 300, 0.08F, 0.12F, NULL},
    {WAVE_SINE, 1200, 1900, 0.05F, 0.1F, NULL},
    {WAVE_NOISE, 400, 2600, 0.16F, 0.25F, NULL},
    {WAVE_SAW, 700, 40, 0.7F, 0.4F, NULL},
    {WAVE_SQUARE, 240, 60, 0.35F, 0.4F, NULL},
    {WAVE_TRIANGLE, 0, 0, 0.4F, 0.4F, "A4 C5 E5 A5"},
    {WAVE_TRIANGLE, 0, 0, 1.4F, 0.5F, "A4 C#5 E5 A5 - E5 A5 -"},
};

static int start_onlooker(lua_State *lua) {
    open_lua_libraries(lua);
    run_lua(lua, &bot_script);
    return 0;
}

static void destroy(void *user) {
    moths *self = user;
    if (self->onlooker) {
        lua_close(self->onlooker);
    }
    vm_close(&self->vm);
    free(self);
}

static tas_status create(const game_setup *setup, tas_state *state, void **out) {
    moths *self = malloc(sizeof *self);
    if (!self) {
        return tas_fail("out of memory");
    }
    *self = (moths){
        .vm = {.script = &rules_script,
               .buttons = input_fields,
               .button_count = TAS_COUNT(input_fields)},
        .onlooker = luaL_newstate(),
    };
    tas_status status = self->onlooker ? protect_lua(self->onlooker, start_onlooker, NULL)
                                       : tas_fail("out of memory");
    if (status == TAS_OK) {
        status = vm_open(&self->vm, NULL, setup->seed, state);
    }
    if (status != TAS_OK) {
        destroy(self);
        return status;
    }
    *out = self;
    return TAS_OK;
}

static tas_status step_game(void *self, const void *input, tas_step *step) {
    return vm_step(&((moths *)self)->vm, input, step);
}

static game_result result(const void *self) {
    return ((const moths *)self)->vm.status->result;
}

typedef struct bot_call {
    const vm *vm;
    bool *buttons;
} bot_call;

static int ask_bot(lua_State *lua) {
    const bot_call *call = lua_touserdata(lua, 1);
    lua_getglobal(lua, "choose");
    vm_copy_world(call->vm, lua);
    lua_call(lua, 1, 1);
    for (size_t i = 0; i < TAS_COUNT(input_fields); i++) {
        lua_getfield(lua, -1, input_fields[i].name);
        call->buttons[input_fields[i].offset] = lua_toboolean(lua, -1);
        lua_pop(lua, 1);
    }
    return 0;
}

static tas_status bot(void *user, tas_timeline *timeline, void *input, game_turn *turn) {
    (void)timeline;
    moths *self = user;
    if (result(self) != GAME_PLAYING) {
        *turn = TURN_DONE;
        return TAS_OK;
    }
    return protect_lua(self->onlooker, ask_bot, &(bot_call){&self->vm, input});
}

const game moths_game = {
    .name = "lua",
    .title = "Moth Night",
    .version = 1,
    .size = {800, 600},
    .input_size = sizeof(moths_input),
    .input_fields = input_fields,
    .input_field_count = TAS_COUNT(input_fields),
    .bindings = bindings,
    .binding_count = TAS_COUNT(bindings),
    .sounds = sounds,
    .sound_count = TAS_COUNT(sounds),
    .tune = {6,
             "A4 . E5 . C5 B4 A4 . F4 . C5 . A4 G4 F4 . G4 . D5 . B4 A4 G4 . E4 G#4 B4 E5 - - . .",
             "A2 - A3 . A2 - A3 . F2 - F3 . F2 - F3 . G2 - G3 . G2 - G3 . E2 - E3 . E2 - E3 ."},
    .create = create,
    .destroy = destroy,
    .step = step_game,
    .result = result,
    .bot = bot,
};
