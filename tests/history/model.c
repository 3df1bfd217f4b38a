/* Random captures and restores against a table of what each frame held. */
#include "world.h"

enum {
    MAX_FRAMES = 1 << 15
};

typedef struct model {
    world game;
    uint64_t dice;
    bool holds_everything;
    bool holds_all_that_fits; /* only the allocator refuses */
    bool failures_expected;
    bool tidies;
    tas_frame playhead;
    tas_frame last;
    bool captured[MAX_FRAMES];
    uint64_t checksums[MAX_FRAMES];
} model;

static tas_frame nearest_captured(const model *m, tas_frame frame) {
    for (frame = frame < m->last ? frame : m->last; frame >= 0 && !m->captured[frame];) {
        frame--;
    }
    return frame;
}

static bool went_well(const model *m, tas_status status) {
    REQUIRE(status == TAS_OK || (m->failures_expected && status == TAS_ERROR_MEMORY), "%d: %s",
            status, tas_last_error());
    return status == TAS_OK;
}

static void require_true_hash(model *m, uint64_t hash) {
    tas_snapshot *snapshot = NULL;
    size_t peak = m->game.memory.peak; /* a snapshot is outside the budget */
    if (went_well(m, tas_snapshot_take(m->game.state, &snapshot))) {
        REQUIRE(hash == tas_snapshot_hash(snapshot), "the incremental hash is stale");
    }
    tas_snapshot_destroy(snapshot);
    m->game.memory.peak = peak;
}

static void capture(model *m, tas_frame frame) {
    if (frame >= MAX_FRAMES) {
        return;
    }
    uint64_t hash = 0;
    bool hashed = random_below(&m->dice, 50) == 0;
    int64_t held = m->holds_all_that_fits ? world_stats(&m->game).frames : 0;
    if (!went_well(m, hashed ? tas_history_capture_hashed(m->game.history, frame, &hash)
                             : tas_history_capture(m->game.history, frame))) {
        REQUIRE(!m->holds_all_that_fits || world_stats(&m->game).frames == held,
                "a failed capture changed the frames");
        return;
    }
    for (tas_frame later = frame; later <= m->last; later++) {
        m->captured[later] = false;
    }
    m->captured[frame] = true;
    m->checksums[frame] = world_checksum(&m->game);
    m->playhead = m->last = frame;
    REQUIRE(tas_history_nearest(m->game.history, INT64_MAX) == frame, "the latest is not held");
    if (hashed) {
        require_true_hash(m, hash);
    }
}

static void restore(model *m, tas_frame frame) {
    tas_frame got = TAS_NO_FRAME;
    uint64_t before = world_checksum(&m->game);
    tas_frame named = tas_history_nearest(m->game.history, frame);
    tas_status status = tas_history_restore(m->game.history, frame, &got);
    REQUIRE((status == TAS_ERROR_MISSING) == (named == TAS_NO_FRAME) &&
                (status != TAS_OK || got == named),
            "frame %ld was named, and not restored", (long)named);
    if (m->holds_everything) {
        REQUIRE(got == nearest_captured(m, frame), "asked for %ld, got %ld", (long)frame,
                (long)got);
    }
    if (status == TAS_ERROR_MISSING || !went_well(m, status)) {
        REQUIRE(world_checksum(&m->game) == before, "a failed restore changed the state");
        return;
    }
    REQUIRE(got <= frame && got <= m->last && m->captured[got], "frame %ld came back", (long)got);
    REQUIRE(world_checksum(&m->game) == m->checksums[got], "frame %ld is wrong", (long)got);
    m->playhead = got;
}

static void tidy(model *m) {
    bool more = m->tidies;
    for (size_t calls = random_below(&m->dice, 4); more && calls > 0; calls--) {
        went_well(m, tas_history_tidy(m->game.history, &more));
    }
}

static void play(model *m, size_t frames, size_t widest_gap) {
    for (; frames > 0; frames--) {
        world_step(&m->game);
        capture(m, m->playhead + 1 + (tas_frame)random_below(&m->dice, widest_gap));
        tidy(m);
    }
}

static tas_frame just_behind(model *m, size_t reach) {
    tas_frame frame = m->playhead - (tas_frame)random_below(&m->dice, reach);
    return frame < 0 ? 0 : frame;
}

static void act(model *m) {
    size_t roll = random_below(&m->dice, 100);
    if (roll < 25) {
        restore(m, m->last);
        play(m, random_below(&m->dice, 400), 1);
    } else if (roll < 30) {
        play(m, random_below(&m->dice, 10), 4);
    } else if (roll < 65) {
        restore(m, (tas_frame)random_below(&m->dice, (size_t)m->last + 2));
        restore(m, random_below(&m->dice, 8) ? m->last : m->playhead);
    } else if (roll < 75) {
        for (size_t steps = random_below(&m->dice, 60); steps > 0; steps--) {
            restore(m, m->playhead - 1);
            tidy(m);
        }
    } else if (roll < 85) {
        restore(m, just_behind(m, 9));
        play(m, 9, 1);
    } else if (roll < 90) {
        world_step(&m->game);
        capture(m, just_behind(m, 100));
    } else if (roll < 93) {
        world_upheave(&m->game);
    } else if (roll < 95 && m->game.map_size >= 5000) {
        m->game.storm_size = 2000 + random_below(&m->dice, 3000);
        restore(m, m->last);
        play(m, 1, 1);
        went_well(m, tas_history_compact(m->game.history));
        play(m, 500, 1);
        m->game.storm_size = 0;
    } else if (roll < 98) {
        uint64_t hash;
        world_step(&m->game);
        if (went_well(m, tas_state_hash(m->game.state, &hash))) {
            require_true_hash(m, hash);
        }
    } else {
        went_well(m, tas_history_compact(m->game.history));
    }
}

/* A budget in `desc` is what it gets beyond the least. */
static void run(uint64_t seed, tas_history_desc desc, bool failing) {
    static const size_t map_sizes[] = {1, 700, 5000, 40001};
    model *m = calloc(1, sizeof *m);
    REQUIRE(m, "out of memory");
    world_create(&m->game, seed, map_sizes[seed % 4], seed % 3 ? 6000 : 0);
    if (desc.budget > 0) {
        desc.budget += world_least_budget(&m->game);
    }
    REQUIRE_OK(world_attach(&m->game, desc));
    m->dice = seed;
    m->holds_all_that_fits = desc.budget == 0 && desc.window == 0;
    m->holds_everything = m->holds_all_that_fits && !failing;
    m->tidies = seed / 4 % 2;
    m->failures_expected = failing;
    capture(m, 0);
    for (int round = 0; round < 200; round++) {
        if (failing) {
            m->game.memory.fail_at = m->game.memory.calls + 1 + random_below(&m->dice, 12);
        }
        act(m);
        world_require_honest_memory(&m->game);
    }
    world_destroy(&m->game);
    free(m);
}

static uint64_t seed_count(void) {
    const char *count = getenv("TASLINE_SEEDS");
    return count ? strtoull(count, NULL, 10) : 12;
}

Test(history_model, a_roomy_budget_holds_every_frame_exactly) {
    for (uint64_t seed = 0; seed < seed_count(); seed++) {
        run(seed, (tas_history_desc){.level = seed % 5 == 4 ? 6 : 0}, false);
    }
}

Test(history_model, a_tight_budget_forgets_frames_but_never_gets_one_wrong) {
    for (uint64_t seed = 0; seed < 2 * seed_count(); seed++) {
        run(seed, (tas_history_desc){.budget = 24000 + (size_t)(seed % 7 * (seed % 7)) * 8000},
            false);
    }
}

Test(history_model, a_window_never_gets_a_frame_wrong) {
    for (uint64_t seed = 0; seed < seed_count(); seed++) {
        run(seed, (tas_history_desc){.window = 1 + (uint32_t)seed * 5}, false);
    }
}

Test(history_model, failed_allocations_leak_nothing_and_corrupt_nothing) {
    for (uint64_t seed = 0; seed < seed_count(); seed++) {
        run(seed, (tas_history_desc){.budget = seed % 5 < 2 ? 100000 : 0}, true);
    }
}
