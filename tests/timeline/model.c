/* The law: after any mix of calls, state N equals a fresh replay of the first N inputs. */
#include "support/game.h"

enum {
    MOST_FRAMES = 6000
};

typedef struct model {
    test_game *game;
    uint64_t seed;
    bool seek_shows_step;
    game_input inputs[MOST_FRAMES];
    tas_frame length;
    tas_frame playhead;
    tas_frame reached;
    bool stale;    /* an edit lies behind the playhead */
    int evictions; /* how often a frame that was played was found uncached */
    int hits;      /* and how often cached */
} model;

static tas_frame least(tas_frame a, tas_frame b) {
    return a < b ? a : b;
}

static tas_frame pick(model *self, tas_frame bound) {
    return (tas_frame)random_below(&self->seed, (size_t)bound);
}

/* Often near the playhead, and sometimes outside the movie. */
static tas_frame pick_frame(model *self) {
    return pick(self, 3) ? self->playhead + pick(self, 60) - 40 : pick(self, self->length + 40) - 5;
}

static game_input pick_input(model *self) {
    game_input input = game_random_input(&self->seed);
    input.buttons |= pick(self, 200) == 0 ? BUTTON_DRAIN : 0;
    return input;
}

/* The frame at which the game ends, or one that no movie reaches. */
static tas_frame game_end(const model *self) {
    for (tas_frame frame = 0; frame < self->length; frame++) {
        if (self->inputs[frame].buttons & BUTTON_QUIT) {
            return frame + 1;
        }
    }
    return INT64_MAX;
}

static void arrive(model *self, tas_frame frame) {
    self->playhead = frame;
    self->reached = frame > self->reached ? frame : self->reached;
    self->stale = false;
}

static void require_events(model *self, bool sounded) {
    tas_event event;
    if (sounded) {
        REQUIRE(tas_timeline_poll(self->game->timeline, &event), "an event is missing");
        REQUIRE(event.frame == self->playhead - 1 && event.size == sizeof(uint64_t) &&
                    *(const uint64_t *)event.data == self->game->data.world.mix,
                "a wrong event");
    }
    REQUIRE(!tas_timeline_poll(self->game->timeline, &event), "an event too many");
}

static void advance(model *self, bool recording, tas_frame count) {
    tas_timeline *timeline = self->game->timeline;
    tas_frame end = game_end(self);
    for (; count > 0 && self->playhead < MOST_FRAMES; count--) {
        tas_frame frame = self->playhead;
        game_input input = recording ? pick_input(self) : self->inputs[frame];
        tas_status status =
            recording ? tas_timeline_record(timeline, &input) : tas_timeline_play(timeline);
        if (!recording && frame == self->length) {
            REQUIRE_ERROR(status, TAS_ERROR_END, "the movie ends");
            return;
        }
        if (frame >= end) {
            REQUIRE_ERROR(status, TAS_ERROR_END, "the game ends");
            arrive(self, end);
            return;
        }
        REQUIRE_OK(status);
        if (recording) {
            self->inputs[frame] = input;
            self->length = self->reached = frame + 1;
            end = INT64_MAX;
        }
        arrive(self, frame + 1);
        REQUIRE(self->game->last_shown == frame, "a played frame was not shown");
        require_events(self, input.buttons & BUTTON_SOUND);
    }
}

static void set_input(model *self, tas_frame frame, game_input input) {
    if (frame < 0 || frame >= MOST_FRAMES) {
        return;
    }
    int64_t steps = self->game->steps;
    REQUIRE_OK(tas_timeline_set_input(self->game->timeline, frame, &input));
    REQUIRE(self->game->steps == steps, "an edit ran the game");
    for (; self->length <= frame; self->length++) {
        self->inputs[self->length] = (game_input){0};
    }
    if (self->inputs[frame].buttons != input.buttons || self->inputs[frame].stick != input.stick) {
        self->inputs[frame] = input;
        self->reached = least(self->reached, frame);
        self->stale |= frame < self->playhead;
    }
}

static tas_frame clamp(const model *self, tas_frame frame) {
    return least(least(frame < 0 ? 0 : frame, self->length), game_end(self));
}

static void seek(model *self, tas_frame frame) {
    tas_frame target = clamp(self, frame);
    bool moves = self->stale || target != self->playhead;
    int64_t shown = self->game->shown_steps;
    REQUIRE_OK(tas_timeline_seek(self->game->timeline, frame));
    arrive(self, target);
    bool shows = self->seek_shows_step && moves && target > 0;
    REQUIRE(self->game->shown_steps == shown + shows, "a wrong number of steps was shown");
    REQUIRE(!shows || self->game->last_shown == target - 1, "a wrong step was shown");
}

static void seek_in_slices(model *self, tas_frame frame) {
    tas_frame target = clamp(self, frame);
    bool arrived = false;
    for (tas_frame slices = 1 + pick(self, 4); slices > 0 && !arrived; slices--) {
        int64_t steps = self->game->steps;
        int64_t allowed = pick(self, 50);
        REQUIRE_OK(tas_timeline_seek_slice(self->game->timeline, frame, allowed, &arrived));
        REQUIRE(self->game->steps - steps <= allowed, "a slice took too many steps");
        arrive(self, tas_timeline_frame(self->game->timeline));
        REQUIRE(arrived == (self->playhead == target), "a slice is wrong about arriving");
    }
    /* To show the game's last step, a slice may have been to the end and come back. */
    if (!(tas_timeline_marks(self->game->timeline, target) & TAS_MARK_STALE)) {
        self->reached = target > self->reached ? target : self->reached;
    }
}

static void fail_a_record(model *self) {
    if (self->playhead < game_end(self)) {
        game_input input = pick_input(self);
        self->game->failing_frame = self->playhead;
        REQUIRE_ERROR(tas_timeline_record(self->game->timeline, &input), TAS_ERROR_CALLBACK,
                      "cartridge");
        self->game->failing_frame = TAS_NO_FRAME;
        arrive(self, self->playhead);
    }
}

static void fail_a_seek(model *self, tas_frame frame) {
    self->game->failing_step = self->game->steps + 1 + pick(self, 20);
    tas_status status = tas_timeline_seek(self->game->timeline, frame);
    REQUIRE((status == TAS_OK) == (self->game->steps < self->game->failing_step), "a wrong status");
    self->game->failing_step = 0;
    arrive(self, status == TAS_OK ? clamp(self, frame) : tas_timeline_frame(self->game->timeline));
    if (!(tas_timeline_marks(self->game->timeline, game_end(self)) & TAS_MARK_STALE)) {
        self->reached = game_end(self);
    }
}

static void act(model *self) {
    tas_frame choice = pick(self, 100);
    tas_frame frame = pick_frame(self);
    if (choice < 12) {
        advance(self, true, 1 + pick(self, choice < 4 ? 600 : 20));
    } else if (choice < 27) {
        advance(self, false, 1 + pick(self, 40));
    } else if (choice < 42) {
        set_input(self, frame, pick_input(self));
    } else if (choice < 45) {
        set_input(self, frame,
                  frame >= 0 && frame < self->length ? self->inputs[frame] : (game_input){0});
    } else if (choice < 47) {
        set_input(self, frame, (game_input){.buttons = BUTTON_QUIT});
    } else if (choice < 53) {
        set_input(self, game_end(self) - 1, pick_input(self));
    } else if (choice < 75) {
        seek(self, choice < 63 ? self->length : frame);
    } else if (choice < 87) {
        seek_in_slices(self, frame);
    } else if (choice < 91) {
        fail_a_record(self);
    } else if (choice < 96) {
        fail_a_seek(self, frame);
    } else {
        REQUIRE_OK(tas_timeline_check(self->game->timeline, pick(self, 30), NULL));
        arrive(self, clamp(self, self->playhead));
    }
}

static void require_marks(model *self, tas_frame frame) {
    uint32_t marks = tas_timeline_marks(self->game->timeline, frame);
    bool lag = frame < self->reached && (self->inputs[frame].buttons & BUTTON_LAG);
    bool ended = self->reached == game_end(self) && frame >= self->reached;
    uint32_t expected = (frame > self->reached ? TAS_MARK_STALE : marks & TAS_MARK_CACHED) |
                        (lag ? TAS_MARK_LAG : 0U) | (ended ? TAS_MARK_ENDED : 0U) |
                        (frame >= self->length ? TAS_MARK_PAST_END : 0U);
    REQUIRE(marks == expected, "frame %d is marked %u, not %u", (int)frame, marks, expected);
    self->hits += (marks & TAS_MARK_CACHED) != 0;
    self->evictions += !(marks & (TAS_MARK_CACHED | TAS_MARK_STALE));
}

static void require_agreement(model *self) {
    const tas_timeline *timeline = self->game->timeline;
    REQUIRE(tas_timeline_frame(timeline) == self->playhead, "the playhead is at %d, not %d",
            (int)tas_timeline_frame(timeline), (int)self->playhead);
    REQUIRE(tas_timeline_length(timeline) == self->length, "a wrong length");
    require_events(self, false);
    require_marks(self, self->playhead);
    require_marks(self, pick(self, self->length + 3));

    static game_data replay;
    game_reset(&replay);
    for (tas_frame frame = 0; frame < self->playhead && !self->stale; frame++) {
        game_advance(&replay, self->inputs[frame]);
    }
    REQUIRE(self->stale || game_equal(&replay, &self->game->data), "state %d is wrong",
            (int)self->playhead);

    tas_history_stats stats;
    tas_timeline_get_stats(timeline, &stats);
    REQUIRE(stats.sealed_bytes + stats.recent_bytes + stats.working_bytes + stats.zstd_bytes <=
                stats.budget,
            "over the budget");
}

static const model *run_models(size_t budget) {
    static model self;
    for (uint64_t seed = 0; seed < 4; seed++) {
        self = (model){
            .game = game_start(budget, seed % 2),
            .seed = seed + budget,
            .seek_shows_step = seed % 2,
            .evictions = self.evictions,
            .hits = self.hits,
        };
        advance(&self, true, 3000);
        for (int turn = 0; turn < 600; turn++) {
            act(&self);
            require_agreement(&self);
        }
        game_destroy(self.game);
    }
    return &self;
}

Test(model, the_law_holds_with_room_for_every_frame) {
    cr_assert_gt(run_models(0)->hits, 1000);
}

Test(model, the_law_holds_under_a_budget_that_evicts) {
    const model *result = run_models(SMALL_BUDGET);
    cr_assert_gt(result->hits, 1000);
    cr_assert_gt(result->evictions, 200);
}

/* The least budget under which the game's first frame is cached, to within a kilobyte. */
static size_t least_budget(void) {
    size_t budget = SMALL_BUDGET;
    for (size_t less = budget / 2; less > 256; less /= 2) {
        test_game *game = game_start(budget - less, false);
        budget -= tas_timeline_marks(game->timeline, 0) & TAS_MARK_CACHED ? less : 0;
        game_destroy(game);
    }
    return budget;
}

Test(model, the_law_holds_under_a_budget_that_barely_fits) {
    const model *result = run_models(least_budget() + 2000);
    cr_assert_gt(result->hits, 100);
    cr_assert_gt(result->evictions, 200);
}

Test(model, the_law_holds_with_no_room_to_cache) {
    cr_assert_eq(run_models(NO_ROOM)->hits, 0);
}
