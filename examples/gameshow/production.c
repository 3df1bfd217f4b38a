#include "production.h"

#include <stdlib.h>

enum {
    TICKS_AFTER_REWIND = 24,
    PATIENCE_TICKS = 10 * FRAMES_PER_SECOND
};

/* Where a scene has no bot, it is enough to watch. */
static const scene_bot *const bots[SCENE_COUNT] = {
    [SCENE_TITLE] = &title_bot,   [SCENE_CHOICE] = &choice_bot, [SCENE_HOOP] = &hoop_bot,
    [SCENE_TYPING] = &typing_bot, [SCENE_SLOTS] = &slots_bot,   [SCENE_MEGASLOTS] = &megaslots_bot,
    [SCENE_DUCK] = &duck_bot,     [SCENE_BOSS] = &boss_bot,     [SCENE_DUEL] = &duel_bot,
};

static const scene_director *const directors[SCENE_COUNT] = {
    [SCENE_CHOICE] = &choice_director,
    [SCENE_BOSS] = &boss_director,
    [SCENE_DUEL] = &duel_director,
};

static bool make_memory(void **memory, size_t size) {
    return size == 0 || (*memory = calloc(1, size));
}

tas_status production_create(const game_setup *setup, tas_state *state, void **self) {
    production *made = calloc(1, sizeof *made);
    if (!made) {
        return tas_fail("out of memory");
    }
    made->errand.rewind_to = TAS_NO_FRAME;
    tas_status status = show_open(&made->show, setup->seed, setup->values[0], state);
    for (int scene = 0; status == TAS_OK && scene < SCENE_COUNT; scene++) {
        size_t bot_size = bots[scene] ? bots[scene]->memory_size : 0;
        size_t director_size = directors[scene] ? directors[scene]->memory_size : 0;
        if (!make_memory(&made->bot_memories[scene], bot_size) ||
            !make_memory(&made->director_memories[scene], director_size)) {
            status = tas_fail("out of memory");
        }
    }
    if (status != TAS_OK) {
        production_destroy(made);
        return status;
    }
    *self = made;
    return TAS_OK;
}

void production_destroy(void *self) {
    production *all = self;
    for (int scene = 0; scene < SCENE_COUNT; scene++) {
        free(all->bot_memories[scene]);
        free(all->director_memories[scene]);
    }
    show_close(&all->show);
    free(all);
}

tas_status production_step(void *self, const void *input, tas_step *step) {
    return show_step(&((production *)self)->show, input, step);
}

game_result production_result(const void *self) {
    const show_state *show = &((const production *)self)->show.state;
    if (show_is_won(show)) {
        return GAME_WON;
    }
    return show_is_over(show) ? GAME_LOST : GAME_PLAYING;
}

static tas_status continue_rewind(bot_errand *errand, tas_timeline *timeline) {
    tas_frame frame = tas_timeline_frame(timeline) - errand->rewind_speed;
    if (frame <= errand->rewind_to) {
        frame = errand->rewind_to;
        errand->rewind_to = TAS_NO_FRAME;
        errand->wait = TICKS_AFTER_REWIND;
    }
    return tas_timeline_seek(timeline, frame);
}

tas_status production_bot(void *self, tas_timeline *timeline, void *input, game_turn *turn) {
    production *all = self;
    const show_state *show = &all->show.state;
    bot_errand *errand = &all->errand;
    if (all->errand_scene != show->scene) {
        all->errand_scene = show->scene;
        *errand = (bot_errand){.rewind_to = TAS_NO_FRAME};
    }
    if (errand->wait > 0) {
        errand->wait--;
        *turn = TURN_TAKEN;
        return TAS_OK;
    }
    if (errand->rewind_to != TAS_NO_FRAME) {
        *turn = TURN_TAKEN;
        return continue_rewind(errand, timeline);
    }

    tas_status status = TAS_OK;
    if (bots[show->scene] && show->phase != PHASE_OPENING) {
        backstage bot = {show, all->bot_memories[show->scene], timeline, input, turn, errand};
        status = bots[show->scene]->play(all->show.blocks[show->scene], &bot);
    }
    if (*turn != TURN_PLAY || !show_is_over(show)) {
        all->stuck_ticks = 0;
    } else {
        /* After a failure a director may yet rewind. */
        bool done = show_is_won(show) || ++all->stuck_ticks > PATIENCE_TICKS;
        *turn = done ? TURN_DONE : TURN_TAKEN;
    }
    return status;
}

static tas_status watch_for_failure(production *all, tas_timeline *timeline) {
    const show_state *show = &all->show.state;
    bool was_failing = all->was_failing;
    all->was_failing = show->phase == PHASE_FAILED;
    return all->was_failing && !was_failing
               ? hints_note_failure(&all->hints[show->scene], show, timeline)
               : TAS_OK;
}

static void fade_effects(production *all, tas_frame frame) {
    if (frame < all->last_frame - 1 || (frame < all->last_frame && all->rewind_glow > 0)) {
        all->rewind_glow = REWIND_GLOW_TICKS;
    } else if (frame < all->last_frame) {
        all->rewind_glow = 2; /* a single step back hardly shows */
    } else if (all->rewind_glow > 0) {
        all->rewind_glow--;
    }
    all->last_frame = frame;
    if (all->errand.pointer_ticks > 0) {
        all->errand.pointer_ticks--;
    }
}

tas_status production_direct(void *self, tas_timeline *timeline, void *input, game_turn *turn) {
    production *all = self;
    const show_state *show = &all->show.state;
    tas_status status = watch_for_failure(all, timeline);
    fade_effects(all, tas_timeline_frame(timeline));
    if (status != TAS_OK || !directors[show->scene]) {
        return status;
    }
    backstage director = {show, all->director_memories[show->scene], timeline, input, turn, NULL};
    return directors[show->scene]->tick(all->show.blocks[show->scene], &director);
}

bool production_locks_timeline(const void *self) {
    const production *all = self;
    const show_state *show = &all->show.state;
    const scene_director *director = directors[show->scene];
    return director && director->locks_timeline &&
           director->locks_timeline(all->show.blocks[show->scene], show,
                                    all->director_memories[show->scene]);
}

game_claim production_claim_click(void *self, vec2 at) {
    production *all = self;
    const show_state *show = &all->show.state;
    /* As input, asking for a hint would be recorded over whatever follows the playhead. */
    if (area_holds(live_reaction, at)) {
        hints_note_request(&all->hints[show->scene]);
        return CLAIM_TAKEN;
    }
    const scene_director *director = directors[show->scene];
    bool in_play = production_locks_timeline(all) && director->in_play && director->in_play(at);
    return in_play ? CLAIM_INPUT : CLAIM_NONE;
}

const char *production_hint(const production *self, bool pointed_at) {
    const show_state *show = &self->show.state;
    if (show->phase != PHASE_FAILED && show->hint_frames <= 0 && !pointed_at) {
        return NULL;
    }
    int level = hints_level(&self->hints[show->scene], show);
    return running_order[show->scene]->hint(self->show.blocks[show->scene], show, level);
}
