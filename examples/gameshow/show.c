/* One timeline runs through the whole show. Every scene's block is in every snapshot, so rewinding
 * into an earlier scene resets the later ones with no code here. */
#include "show.h"

#include "player/game.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    HINT_FRAMES = 6 * FRAMES_PER_SECOND,
    FRAMES_PER_SYLLABLE = 6
};

const scene_rules *const running_order[SCENE_COUNT] = {
    [SCENE_TITLE] = &title_rules,         [SCENE_WELCOME] = &welcome_rules,
    [SCENE_CHOICE] = &choice_rules,       [SCENE_AFTER_CHOICE] = &after_choice_rules,
    [SCENE_HOOP] = &hoop_rules,           [SCENE_AFTER_HOOP] = &after_hoop_rules,
    [SCENE_TYPING] = &typing_rules,       [SCENE_AFTER_TYPING] = &after_typing_rules,
    [SCENE_SLOTS] = &slots_rules,         [SCENE_AFTER_SLOTS] = &after_slots_rules,
    [SCENE_MEGASLOTS] = &megaslots_rules, [SCENE_AFTER_MEGASLOTS] = &after_megaslots_rules,
    [SCENE_DUCK] = &duck_rules,           [SCENE_AFTER_DUCK] = &after_duck_rules,
    [SCENE_BOSS] = &boss_rules,           [SCENE_DUEL] = &duel_rules,
    [SCENE_PRIZES] = &prizes_rules,
};

const tas_field show_input_fields[SHOW_INPUT_FIELD_COUNT] = {
    TAS_FIELD(show_input, click, TAS_BOOL),
    TAS_FIELD(show_input, x, TAS_I16),
    TAS_FIELD(show_input, y, TAS_I16),
    TAS_FIELD(show_input, host, TAS_U8),
};

static const tas_field host_fields[] = {
    TAS_FIELD(host_state, x, TAS_F32),         TAS_FIELD(host_state, y, TAS_F32),
    TAS_FIELD(host_state, scale, TAS_F32),     TAS_FIELD(host_state, mood, TAS_U8),
    TAS_FIELD(host_state, eye_shut, TAS_BOOL), TAS_FIELD(host_state, line_clock, TAS_I32),
    TAS_FIELD(host_state, line, TAS_BYTES),
};

static const tas_field show_fields[] = {
    TAS_FIELD(show_state, scene, TAS_U8),
    TAS_FIELD(show_state, last_scene, TAS_U8),
    TAS_FIELD(show_state, phase, TAS_U8),
    TAS_FIELD(show_state, clock, TAS_I32),
    TAS_FIELD(show_state, phase_clock, TAS_I32),
    TAS_FIELD(show_state, cheering, TAS_BOOL),
    TAS_NESTED(show_state, host, host_state, host_fields),
    TAS_FIELD(show_state, hints_asked, TAS_U8),
    TAS_FIELD(show_state, hint_frames, TAS_I32),
    TAS_FIELD(show_state, sounds, TAS_U32),
    TAS_FIELD(show_state, random, TAS_U64),
};

static bool is_clock(int32_t frames) {
    return frames >= 0 && frames <= INT32_MAX / 4;
}

static tas_status check_show(void *user, const void *data, size_t size) {
    (void)user, (void)size;
    const show_state *show = data;
    bool sound = show->scene <= show->last_scene && show->last_scene < SCENE_COUNT &&
                 show->phase < PHASE_COUNT && show->host.mood < MOOD_COUNT &&
                 is_clock(show->clock) && is_clock(show->phase_clock) &&
                 is_clock(show->host.line_clock) &&
                 memchr(show->host.line, 0, sizeof show->host.line);
    return sound ? TAS_OK : tas_fail("the show never gets into this state");
}

static tas_status check_scene(void *user, const void *data, size_t size) {
    (void)size;
    const scene_rules *rules = user;
    return rules->is_sound(data) ? TAS_OK : tas_fail("the scene never gets into this state");
}

static tas_status add_scene(gameshow *show, int scene, tas_state *state) {
    const scene_rules *rules = running_order[scene];
    void *block = show->blocks[scene] = calloc(1, rules->size);
    if (!block) {
        return tas_fail("out of memory");
    }
    if (rules->io) {
        tas_block_desc growing = {.name = rules->name, .io = rules->io, .user = block};
        return tas_state_add(state, &growing);
    }
    return tas_state_add(state, &(tas_block_desc){.name = rules->name,
                                                  .data = block,
                                                  .size = rules->size,
                                                  .fields = rules->fields,
                                                  .field_count = rules->field_count,
                                                  .check = rules->is_sound ? check_scene : NULL,
                                                  .user = (void *)rules});
}

static void enter_scene(gameshow *show, int scene, show_phase phase) {
    show_state *state = &show->state;
    *state = (show_state){.scene = (uint8_t)scene,
                          .last_scene = state->last_scene,
                          .phase = (uint8_t)phase,
                          .host = {.x = HOST_X, .y = HOST_Y, .scale = 1},
                          .sounds = state->sounds,
                          .random = state->random};
    if (running_order[scene]->enter) {
        running_order[scene]->enter(show->blocks[scene], state);
    }
}

static tas_status find_scene(const char *name, int *scene) {
    for (*scene = 0; *scene < SCENE_COUNT; ++*scene) {
        if (strcmp(running_order[*scene]->name, name) == 0) {
            return TAS_OK;
        }
    }
    char message[192];
    snprintf(message, sizeof message,
             "there is no minigame called \"%.40s\": try choice, hoop, typing, slots, megaslots, "
             "duck, boss or duel",
             name);
    return game_refuse_flag(message);
}

static bool is_seamless(int scene) {
    return scene < SCENE_COUNT && running_order[scene]->seamless;
}

tas_status show_open(gameshow *show, uint64_t seed, const char *start, tas_state *state) {
    *show = (gameshow){.state.last_scene = SCENE_COUNT - 1};
    int first = 0;
    tas_status status = start ? find_scene(start, &first) : TAS_OK;
    for (int scene = 0; status == TAS_OK && scene < SCENE_COUNT; scene++) {
        status = add_scene(show, scene, state);
    }
    if (status != TAS_OK) {
        return status;
    }
    if (start) {
        show->state.last_scene = (uint8_t)(is_seamless(first + 1) ? first + 1 : first);
    }
    tas_random_seed(&show->state.random, seed, 0);
    enter_scene(show, first, PHASE_OPENING);
    return tas_state_add(state, &(tas_block_desc){.name = "show",
                                                  .data = &show->state,
                                                  .size = sizeof show->state,
                                                  .fields = show_fields,
                                                  .field_count = TAS_COUNT(show_fields),
                                                  .check = check_show});
}

void show_close(gameshow *show) {
    for (int scene = 0; scene < SCENE_COUNT; scene++) {
        if (show->blocks[scene] && running_order[scene]->release) {
            running_order[scene]->release(show->blocks[scene]);
        }
        free(show->blocks[scene]);
    }
}

bool show_is_won(const show_state *show) {
    return show->phase == PHASE_WON && show->scene == show->last_scene;
}

bool show_is_over(const show_state *show) {
    return (show->phase == PHASE_FAILED && show->phase_clock >= FAILURE_FRAMES) ||
           (show_is_won(show) && show->phase_clock >= WIN_FRAMES);
}

bool show_curtain_follows(const show_state *show) {
    return show->scene != show->last_scene && !is_seamless(show->scene + 1);
}

/* Returns what is left of the input for the scene. */
static show_input run_live_reaction(show_state *show, show_input input) {
    if (show->hint_frames > 0) {
        show->hint_frames--;
    }
    if (!input.click || !area_holds(live_reaction, input_point(&input))) {
        return input;
    }
    if (show->hints_asked < HINT_LEVELS) {
        show->hints_asked++;
    }
    show->hint_frames = HINT_FRAMES;
    show_sound(show, SOUND_HINT);
    return (show_input){.host = input.host};
}

static void run_host(show_state *show) {
    host_state *host = &show->host;
    size_t spoken = (size_t)host->line_clock++;
    if (spoken < strlen(host->line) && spoken % FRAMES_PER_SYLLABLE == 0 && !host->eye_shut) {
        show_sound(show, SOUND_TALK);
    }
}

static void run_transitions(gameshow *show) {
    show_state *state = &show->state;
    if (state->phase == PHASE_OPENING && state->phase_clock >= CURTAIN_FRAMES) {
        state->phase = PHASE_PLAYING;
        state->phase_clock = 0;
    }
    if (state->phase != PHASE_WON || show_is_won(state)) {
        return;
    }
    bool curtain = show_curtain_follows(state);
    if (curtain && state->phase_clock == WIN_FRAMES - CURTAIN_FRAMES) {
        show_sound(state, SOUND_CURTAIN);
    }
    if (state->phase_clock >= WIN_FRAMES) {
        enter_scene(show, state->scene + 1, curtain ? PHASE_OPENING : PHASE_PLAYING);
    }
}

tas_status show_step(void *user, const void *input, tas_step *step) {
    gameshow *show = user;
    show_state *state = &show->state;
    state->sounds = 0;
    state->phase_clock++;
    run_host(state);
    show_input rest = run_live_reaction(state, *(const show_input *)input);

    tas_status status = TAS_OK;
    if (state->phase == PHASE_OPENING) {
        tas_step_lag(step);
    } else {
        status = running_order[state->scene]->step(show->blocks[state->scene], &rest, state);
        state->clock++;
    }
    run_transitions(show);
    if (show_is_over(state)) {
        tas_step_end(step);
    }
    for (uint8_t sound = 0; status == TAS_OK && sound < SOUND_COUNT; sound++) {
        if (state->sounds >> sound & 1) {
            status = tas_step_emit(step, &sound, 1);
        }
    }
    return status;
}
