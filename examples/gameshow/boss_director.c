#include "boss_director.h"

#include "boss.h"

static const int32_t act_ticks[] = {
    [HAND_RESTING] = 1,  [HAND_REACHING] = 36, [HAND_DRAGGING] = 80,
    [HAND_ERASING] = 50, [HAND_LEAVING] = 24,  [HAND_SIGNING] = 1,
};

float grip_progress(const timeline_grip *grip) {
    return (float)grip->ticks / (float)act_ticks[grip->act];
}

static void note_playhead(timeline_grip *grip, const tas_timeline *timeline) {
    grip->frame = tas_timeline_frame(timeline);
    grip->length = tas_timeline_length(timeline);
    grip->has_looked = true;
}

static void begin(timeline_grip *grip, hand_act act) {
    grip->act = act;
    grip->ticks = 0;
}

/* Works out what became of the timeline since the last tick. Only recording moves the playhead on
 * by one, to the end of a movie whose length has changed. */
static void watch(timeline_grip *grip, const backstage *director) {
    tas_frame frame = tas_timeline_frame(director->timeline);
    tas_frame length = tas_timeline_length(director->timeline);
    if (!grip->has_looked || director->show->clock == 0) {
        grip->let_go = frame != length || director->show->clock > 0;
        begin(grip, HAND_RESTING);
    } else if (frame != grip->frame || length != grip->length) {
        grip->let_go = frame != length || frame != grip->frame + 1 || length == grip->length;
        begin(grip, HAND_RESTING);
    }
    note_playhead(grip, director->timeline);
}

static tas_status rewind_take(timeline_grip *grip, tas_timeline *timeline) {
    int32_t ticks = act_ticks[grip->act];
    tas_frame take = grip->death - grip->take_start;
    tas_status status = TAS_OK;
    grip->ticks++;
    if (grip->act == HAND_DRAGGING) {
        status = tas_timeline_seek(timeline, grip->death - take * grip->ticks / ticks);
    } else if (grip->act == HAND_ERASING && grip->ticks == ticks / 2) {
        status = tas_movie_delete(tas_timeline_movie(timeline), grip->take_start, take);
    }
    if (grip->ticks == ticks) {
        begin(grip, (hand_act)(grip->act + 1));
    }
    note_playhead(grip, timeline);
    return status;
}

static tas_status direct_boss(const void *self, backstage *director) {
    const boss_state *boss = self;
    const show_state *show = director->show;
    timeline_grip *grip = director->memory;
    bool held_before = !grip->let_go;
    watch(grip, director);
    /* A death that he did not see recorded stays, even if recording goes on from it. */
    if (show->phase == PHASE_FAILED && !held_before) {
        grip->let_go = true;
    }
    /* He is not called again once the scene is over, and must not still hold it on a rewind. */
    if (show->phase == PHASE_WON && show->phase_clock >= WIN_FRAMES - 1) {
        grip->let_go = true;
    }
    if (grip->act == HAND_RESTING && !grip->let_go && show->phase == PHASE_FAILED &&
        show->phase_clock >= BOSS_GLOAT_FRAMES && show->clock > BOSS_TAKE_STARTS) {
        grip->death = grip->frame;
        grip->take_start = backstage_frame(director, BOSS_TAKE_STARTS);
        grip->note = boss_note(boss);
        grip->wounds = boss->wounds;
        begin(grip, HAND_REACHING);
    }
    if (grip->act == HAND_SIGNING) {
        director->input->host = grip->note;
    } else if (grip->act != HAND_RESTING) {
        *director->turn = TURN_TAKEN;
        return rewind_take(grip, director->timeline);
    }
    return TAS_OK;
}

static bool boss_locks(const void *self, const show_state *show, const void *memory) {
    const timeline_grip *grip = memory;
    (void)self;
    return grip->has_looked && !grip->let_go && show->clock > BOSS_GRABS;
}

/* His hand hides over the piano roll, level with the arena. */
static bool boss_in_play(vec2 point) {
    return point.x >= STAGE_WIDTH && point.y >= ARENA_TOP && point.y < ARENA_BOTTOM;
}

static tas_status direct_duel(const void *self, backstage *director) {
    timeline_grip *grip = director->memory;
    (void)self;
    watch(grip, director);
    /* Once the duel is decided the timeline is free, so that the loser can go back for another. */
    if (director->show->phase != PHASE_PLAYING) {
        grip->let_go = true;
    }
    return TAS_OK;
}

static bool duel_locks(const void *self, const show_state *show, const void *memory) {
    const timeline_grip *grip = memory;
    (void)self;
    /* The lock has no gap between the boss's last step and the duel's first tick. */
    bool held = grip->has_looked ? !grip->let_go : show->clock == 0;
    return held && show->phase == PHASE_PLAYING;
}

const scene_director boss_director = {
    .memory_size = sizeof(timeline_grip),
    .tick = direct_boss,
    .locks_timeline = boss_locks,
    .in_play = boss_in_play,
};

const scene_director duel_director = {
    .memory_size = sizeof(timeline_grip),
    .tick = direct_duel,
    .locks_timeline = duel_locks,
};
