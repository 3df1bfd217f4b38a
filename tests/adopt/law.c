/* Adopted games keep the law, and their movies travel. */
#define _DEFAULT_SOURCE

#include "guest.h"
#include "modules/cave.h"
#include "support/folder.h"

static const char *const games[] = {MODULES "cave.so", MODULES "town.so",
                                    MODULES "cave-stripped.so"};

static void record(const guest *self, uint64_t *seed, size_t frames) {
    for (size_t i = 0; i < frames; i++) {
        uint8_t input = (uint8_t)random_bits(seed);
        REQUIRE_OK(tas_timeline_record(self->timeline, &input));
    }
}

/* A second copy plays the inputs from its start, and never rewinds. */
static void require_the_law(const guest *self, const char *path) {
    guest fresh;
    REQUIRE_OK(guest_open(&fresh, guest_desc(path)));
    tas_frame end = tas_timeline_frame(self->timeline);
    for (tas_frame frame = 0; frame < end; frame++) {
        uint8_t input = 0;
        REQUIRE_OK(tas_timeline_get_input(self->timeline, frame, &input));
        fresh.step(input);
    }
    uint64_t hashes[2];
    REQUIRE_OK(tas_state_hash(self->state, &hashes[0]));
    REQUIRE_OK(tas_state_hash(fresh.state, &hashes[1]));
    REQUIRE(self->digest() == fresh.digest() && hashes[0] == hashes[1], "%s differs at frame %d",
            path, (int)end);
    guest_close(&fresh);
}

Test(adopt, any_mix_of_edits_and_seeks_equals_a_fresh_copy_s_replay) {
    for (uint64_t run = 0; run < TAS_COUNT(games); run++) {
        guest self;
        uint64_t seed = run;
        REQUIRE_OK(guest_open(&self, guest_desc(games[run])));
        for (int turn = 0; turn < 12; turn++) {
            record(&self, &seed, 20 + random_below(&seed, 100));
            size_t length = (size_t)tas_timeline_length(self.timeline);
            uint8_t input = (uint8_t)random_bits(&seed);
            tas_frame edited = (tas_frame)random_below(&seed, turn % 2 ? length : 3);
            REQUIRE_OK(tas_timeline_set_input(self.timeline, edited, &input));
            REQUIRE_OK(tas_timeline_seek(self.timeline, (tas_frame)length));
            REQUIRE_OK(tas_timeline_seek(self.timeline, (tas_frame)random_below(&seed, length)));
            require_the_law(&self, games[run]);
        }
        guest_close(&self);
    }
}

Test(adopt, a_movie_replays_in_a_new_process_at_other_addresses, .init = enter_scratch_folder,
     .fini = leave_scratch_folder) {
    for (uint64_t run = 0; run < TAS_COUNT(games); run++) {
        guest self;
        uint64_t seed = run;
        char text[1024];
        REQUIRE_OK(guest_open(&self, guest_desc(games[run])));
        record(&self, &seed, 300);
        REQUIRE_OK(tas_timeline_save_file(self.timeline, "movie.tasl"));
        snprintf(text, sizeof text, "'" MODULES "replay' '%s' movie.tasl", games[run]);
        FILE *replay = popen(text, "r"); // NOLINT(cert-env33-c)
        REQUIRE(replay && fgets(text, sizeof text, replay) && pclose(replay) == 0, "%s", text);
        char *address = NULL;
        cr_assert_eq(strtoull(text, &address, 10), self.digest());
        cr_assert_neq(strtoull(address, NULL, 10), (uintptr_t)self.step);
        guest_close(&self);
    }
}

static bool keep_first_hashed(void *user, const tas_difference *difference) {
    *(tas_difference *)user = *difference;
    return !difference->hashed;
}

static tas_difference compare(const guest *pair) {
    tas_snapshot *snapshots[2];
    tas_difference found = {0};
    REQUIRE_OK(tas_snapshot_take(pair[0].state, &snapshots[0]));
    REQUIRE_OK(tas_snapshot_take(pair[1].state, &snapshots[1]));
    REQUIRE_OK(tas_snapshot_diff(snapshots[0], snapshots[1], keep_first_hashed, &found));
    tas_snapshot_destroy(snapshots[0]);
    tas_snapshot_destroy(snapshots[1]);
    return found;
}

Test(adopt, two_copies_that_differ_are_told_apart_by_field_unless_it_is_unhashed) {
    for (int unhashed = 0; unhashed < 2; unhashed++) {
        guest pair[2];
        player *cheats = NULL;
        tas_module_desc desc = guest_desc(games[0]);
        desc.unhashed = unhashed ? (const char *const[]){"players", NULL} : NULL;
        REQUIRE_OK(guest_open(&pair[0], desc));
        REQUIRE_OK(guest_open(&pair[1], desc));
        cr_assert_not(compare(pair).hashed);
        REQUIRE_OK(tas_module_find(pair[1].module, "players", (void *)&cheats));
        cheats[0].ammo++;
        tas_difference found = compare(pair);
        cr_assert_eq(found.hashed, !unhashed);
        if (found.hashed) {
            cr_assert_str_eq(found.block, "cave");
            cr_assert_str_eq(found.path, "players[0].ammo");
        }
        guest_close(&pair[0]);
        guest_close(&pair[1]);
    }
}

Test(adopt, what_is_left_out_does_not_rewind) {
    const char *const patterns[][3] = {{NULL}, {"*_render.c"}, {"frames_drawn", "springs_pushes"}};
    for (size_t i = 0; i < TAS_COUNT(patterns); i++) {
        guest self;
        uint64_t seed = 1;
        uint32_t *drawn = NULL;
        uint32_t *pushes = NULL;
        tas_module_desc desc = guest_desc(games[0]);
        desc.leave_out = patterns[i];
        REQUIRE_OK(guest_open(&self, desc));
        REQUIRE_OK(tas_module_find(self.module, "frames_drawn", (void *)&drawn));
        REQUIRE_OK(tas_module_find(self.module, "springs_pushes", (void *)&pushes));
        uint64_t first = self.digest();
        record(&self, &seed, 50);
        REQUIRE_OK(tas_timeline_seek(self.timeline, 0));
        cr_assert_eq(*drawn, i == 0 ? 0 : 50);
        cr_assert_eq(*pushes, i == 2 ? 51 : 1);
        *pushes = 1;
        cr_assert_eq(self.digest(), first);
        guest_close(&self);
    }
}

Test(adopt, a_library_that_is_not_taken_along_does_not_rewind) {
    guest self;
    uint64_t seed = 1;
    REQUIRE_OK(guest_open(&self, (tas_module_desc){.path = games[0], .hash = guest_hash}));
    record(&self, &seed, 5);
    REQUIRE_ERROR(tas_timeline_check(self.timeline, 5, NULL), TAS_ERROR_DESYNC, "frame 1 is not");
    guest_close(&self);
}

Test(adopt, the_determinism_check_compares_the_heap_s_bytes_unless_the_host_hashes_it) {
    for (int hashed = 0; hashed < 2; hashed++) {
        guest self;
        tas_module_desc desc = {
            .path = MODULES "quirks.so", .hash = hashed ? guest_hash : NULL, .opaque = true};
        REQUIRE_OK(guest_open(&self, desc));
        REQUIRE_OK(tas_timeline_record(self.timeline, &(uint8_t){2}));
        REQUIRE_OK(tas_timeline_check(self.timeline, 5, NULL));
        REQUIRE_OK(tas_timeline_record(self.timeline, &(uint8_t){1}));
        cr_assert_eq(tas_timeline_check(self.timeline, 5, NULL),
                     hashed ? TAS_OK : TAS_ERROR_DESYNC);
        guest_close(&self);
    }
}

Test(adopt, a_step_that_fills_the_heap_fails_and_is_undone) {
    guest self;
    REQUIRE_OK(
        guest_open(&self, (tas_module_desc){.path = MODULES "quirks.so", .heap_capacity = 400000}));
    REQUIRE_OK(tas_timeline_record(self.timeline, &(uint8_t){10}));
    REQUIRE_ERROR(tas_timeline_record(self.timeline, &(uint8_t){200}), TAS_ERROR_MEMORY,
                  "the heap has no room for 819208 bytes");
    REQUIRE_OK(tas_timeline_record(self.timeline, &(uint8_t){20}));
    cr_assert_eq(self.digest(), 30);
    guest_close(&self);
}
