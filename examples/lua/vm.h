/* A Lua VM that lives in a heap block, so that all of it rewinds: tables, closures, coroutines and
 * the garbage collector.
 *
 * Its script defines a table `world`, which is what is hashed and shown, and `step(input)`, which
 * returns "won" or "lost" to end the game. It may call `math.random` and `play(sound)`. */
#ifndef LUA_VM_H
#define LUA_VM_H

#include "player/game.h"
#include "script.h"

/* What C keeps of the game changes too, so it lies in the heap. */
typedef struct vm_status {
    tas_random random;
    game_result result;
} vm_status;

typedef struct vm {
    tas_heap *heap;
    lua_State *lua;
    vm_status *status;
    int world; /* its place in the registry */

    const lua_script *script;
    const tas_field *buttons; /* the input is one bool for each */
    size_t button_count;

    const bool *input; /* during a step */
    tas_step *step;
} vm;

/* Takes a VM that has its script and its buttons, and must not move. Adds it to the state. Close it
 * after the state is destroyed, even if this fails. */
tas_status vm_open(vm *self, const tas_heap_desc *heap, uint64_t seed, tas_state *state);
void vm_close(vm *self);

tas_status vm_step(vm *self, const bool *input, tas_step *step);

/* Pushes a copy of `world` onto another VM, which may raise an error there. Code that only looks,
 * such as drawing, runs in that one: here its garbage would become part of the state. */
void vm_copy_world(const vm *self, lua_State *onlooker);

#endif
