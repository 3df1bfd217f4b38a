#include "controls.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static tas_status find(const tas_movie *movie, const char *name, tas_kind kind, size_t *offset) {
    const tas_control *control;
    for (size_t i = 0; name && (control = tas_movie_control(movie, i)); i++) {
        if (strcmp(control->name, name) == 0 && control->kind == kind) {
            *offset = control->offset;
            return TAS_OK;
        }
    }
    char message[200];
    snprintf(message, sizeof message, "the game's input has no %s called \"%s\"",
             kind == TAS_BOOL ? "TAS_BOOL" : "TAS_I16", name ? name : "");
    return tas_fail(message);
}

static tas_status find_pointer(controls *controls, const tas_movie *movie) {
    const game_pointer *pointer = &controls->game->pointer;
    tas_status status = find(movie, pointer->x, TAS_I16, &controls->x_offset);
    if (status == TAS_OK) {
        status = find(movie, pointer->y, TAS_I16, &controls->y_offset);
    }
    if (status == TAS_OK) {
        status = find(movie, pointer->click, TAS_BOOL, &controls->click_offset);
    }
    return status;
}

tas_status controls_open(controls *controls, const game *game, const tas_movie *movie) {
    *controls = (struct controls){game, .buttons = calloc(game->binding_count + 1, sizeof(button))};
    if (!controls->buttons) {
        return tas_fail("out of memory");
    }
    tas_status status = game->pointer.click ? find_pointer(controls, movie) : TAS_OK;
    for (size_t i = 0; status == TAS_OK && i < game->binding_count; i++) {
        status = find(movie, game->bindings[i].control, TAS_BOOL, &controls->buttons[i].offset);
    }
    return status;
}

void controls_close(controls *controls) {
    free(controls->buttons);
    controls->buttons = NULL;
}

void controls_hold(controls *controls, size_t binding, bool held) {
    button *changed = &controls->buttons[binding];
    changed->pressed |= held && !changed->held;
    changed->held = held;
}

void controls_click(controls *controls, vec2 at) {
    controls->clicked = controls->game->pointer.click != NULL;
    controls->click_x = (int16_t)at.x;
    controls->click_y = (int16_t)at.y;
}

void controls_take(controls *controls, void *input) {
    uint8_t *bytes = input;
    for (size_t i = 0; i < controls->game->binding_count; i++) {
        const button *each = &controls->buttons[i];
        if (each->pressed || (each->held && !controls->game->bindings[i].once)) {
            bytes[each->offset] = 1;
        }
    }
    if (controls->clicked) {
        bytes[controls->click_offset] = 1;
        memcpy(bytes + controls->x_offset, &controls->click_x, sizeof controls->click_x);
        memcpy(bytes + controls->y_offset, &controls->click_y, sizeof controls->click_y);
    }
    controls_forget_presses(controls);
}

void controls_forget_presses(controls *controls) {
    for (size_t i = 0; i < controls->game->binding_count; i++) {
        controls->buttons[i].pressed = false;
    }
    controls->clicked = false;
}
