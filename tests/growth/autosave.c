/* A journal's upkeep follows the change, and not the movie. */
#define _DEFAULT_SOURCE
#include "growth/work.h"
#include "movie/internal.h"
#include "support/folder.h"

#include <sys/stat.h>
#include <tasline/timeline.h>

TestSuite(autosave, .init = enter_scratch_folder, .fini = leave_scratch_folder);

typedef struct game {
    uint64_t value;
    tas_state *state;
    tas_timeline *timeline;
    tas_movie *movie;
} game;

static tas_status step(void *user, const void *input, tas_step *context) {
    (void)context;
    *(uint64_t *)user += *(const uint8_t *)input;
    return TAS_OK;
}

static void start(game *self, size_t input_size) {
    REQUIRE_OK(tas_state_create(NULL, &self->state));
    tas_block_desc block = {.name = "value", .data = &self->value, .size = sizeof self->value};
    REQUIRE_OK(tas_state_add(self->state, &block));
    tas_timeline_desc desc = {
        .state = self->state, .step = step, .user = &self->value, .input_size = input_size};
    REQUIRE_OK(tas_timeline_create(&desc, &self->timeline));
    self->movie = tas_timeline_movie(self->timeline);
}

static void stop(game *self) {
    tas_timeline_destroy(self->timeline);
    tas_state_destroy(self->state);
}

static struct stat journal_now(void) {
    struct stat status;
    REQUIRE(stat("journal", &status) == 0, "there is no journal");
    return status;
}

static void require_journal_holds(const game *self, int64_t hash_count) {
    tas_movie *opened = NULL;
    REQUIRE_OK(tas_movie_open_file("journal", NULL, &opened));
    const tas_branch *filed = &opened->contents.document.branch;
    const tas_branch *own = &self->movie->contents.document.branch;
    cr_assert_eq(tas_log_compare(&filed->log, &own->log, UINT64_MAX), TAS_NO_FRAME);
    cr_assert_eq(tas_markers_count(filed->markers), tas_markers_count(own->markers));
    cr_assert_eq(tas_hashes_in_common(&filed->hashes, &own->hashes, UINT64_MAX), hash_count);
    tas_movie_destroy(opened);
}

static uint64_t noise[1 << 17];

static void paste_noise(const game *self, tas_frame first, tas_frame count, uint64_t seed) {
    for (size_t i = 0; i < (size_t)count; i++) {
        noise[i] = random_bits(&seed);
    }
    REQUIRE_OK(tas_movie_paste(self->movie, first, count, noise));
}

enum {
    PAGE = TAS_COUNT(noise),
    EDITS = 9
};

static tas_status edit(tas_movie *movie, int kind) {
    static const uint8_t pressed = 1;
    tas_frame third = tas_movie_length(movie) / 3;
    switch (kind) {
    case 0:
        return tas_movie_set_control(movie, third, 10, 0, &pressed);
    case 1:
        return tas_movie_insert(movie, third, 1, NULL);
    case 2:
        return tas_movie_delete(movie, third, 1000); /* which is how far apart the markers are */
    case 3:
        return tas_movie_clone(movie, third, 10);
    case 4:
        return tas_movie_set_marker(movie, third + 1, "new");
    case 5:
        return tas_movie_undo(movie);
    case 6:
        return tas_movie_add_branch(movie, "other");
    case 7:
        return tas_movie_set_text(movie, "author", "someone");
    default:
        return tas_movie_delete(movie, third, third / 1000 * 1000 / 100);
    }
}

/* The movie has so many pages of inputs, and markers and texts in proportion. */
static void measure_edits(int pages, uint64_t work[EDITS]) {
    game self = {0};
    start(&self, sizeof *noise);
    for (int page = 0; page < pages; page++) {
        paste_noise(&self, (tas_frame)page * PAGE, PAGE, (uint64_t)page);
        char key[16];
        (void)snprintf(key, sizeof key, "%d", page);
        REQUIRE_OK(tas_movie_set_text(self.movie, key, "text"));
    }
    for (tas_frame frame = 0; frame < (tas_frame)pages * PAGE; frame += 1000) {
        REQUIRE_OK(tas_movie_set_marker(self.movie, frame, "note"));
    }
    REQUIRE_OK(tas_timeline_autosave(self.timeline, "journal"));
    for (int kind = 0; kind < EDITS; kind++) {
        REQUIRE_OK(edit(self.movie, kind));
        work_begin(UINT64_MAX, "");
        REQUIRE_OK(tas_timeline_autosave(self.timeline, "journal"));
        work[kind] = work_end();
    }
    require_journal_holds(&self, 0);
    stop(&self);
}

Test(autosave, after_one_edit_it_costs_about_the_same_in_a_movie_twenty_times_as_long) {
    uint64_t in_short[EDITS];
    uint64_t in_long[EDITS];
    measure_edits(1, in_short);
    measure_edits(20, in_long);
    for (int kind = 0; kind < EDITS; kind++) {
        cr_expect_lt(in_long[kind], in_short[kind] * 4, "edit %d: %f times the work", kind,
                     (double)in_long[kind] / (double)in_short[kind]);
    }
}

static void repeat_first_frames(tas_movie *movie, tas_frame count) {
    REQUIRE_OK(tas_movie_delete(movie, count, tas_movie_length(movie) - count));
    while (tas_movie_length(movie) < 40000000) {
        REQUIRE_OK(tas_movie_clone(movie, 0, tas_movie_length(movie)));
    }
}

Test(autosave, one_input_that_is_repeated_in_two_ways_is_not_followed_frame_by_frame) {
    game self = {0};
    start(&self, 65536);
    REQUIRE_OK(tas_movie_set_control(self.movie, 0, 1, 0, &(uint8_t){1}));
    repeat_first_frames(self.movie, 1);
    REQUIRE_OK(tas_movie_delete(self.movie, 50000000, 50000000));
    REQUIRE_OK(tas_timeline_autosave(self.timeline, "journal"));
    repeat_first_frames(self.movie, 5);
    REQUIRE_WITHIN(1000000, tas_timeline_autosave(self.timeline, "journal"));
    stop(&self);
}

Test(autosave, hashes_that_an_undo_brings_back_follow_in_later_calls) {
    game self = {0};
    start(&self, sizeof *noise);
    paste_noise(&self, 0, 20000, 1);
    for (tas_frame frame = 1; frame <= 20000; frame++) {
        REQUIRE_OK(tas_movie_note_hash(self.movie, frame, noise[frame - 1]));
    }
    REQUIRE_OK(tas_movie_insert(self.movie, 0, 1, NULL));
    REQUIRE_OK(tas_timeline_autosave(self.timeline, "journal"));
    REQUIRE_OK(tas_movie_undo(self.movie));
    for (int call = 0; call < 5; call++) {
        off_t before = journal_now().st_size;
        REQUIRE_OK(tas_timeline_autosave(self.timeline, "journal"));
        cr_assert_lt(journal_now().st_size - before, 50000);
    }
    require_journal_holds(&self, 20000);
    stop(&self);
}

Test(autosave, a_long_movie_is_compacted_when_it_is_saved_and_not_between_edits) {
    game self = {0};
    start(&self, sizeof *noise);
    paste_noise(&self, 0, PAGE, 0);
    REQUIRE_OK(tas_timeline_autosave(self.timeline, "journal"));
    struct stat first = journal_now();
    for (uint64_t seed = 1; journal_now().st_size < first.st_size * 3; seed++) {
        paste_noise(&self, 0, PAGE / 16, seed);
        REQUIRE_OK(tas_timeline_autosave(self.timeline, "journal"));
        REQUIRE(journal_now().st_ino == first.st_ino, "it was written afresh");
    }
    REQUIRE_OK(tas_timeline_save_file(self.timeline, "movie"));
    cr_assert_lt(journal_now().st_size, first.st_size + 1000);
    paste_noise(&self, 5, 5, 0);
    REQUIRE_OK(tas_timeline_autosave(self.timeline, "journal"));
    require_journal_holds(&self, 0);
    stop(&self);
}

/* Noise makes the file long, and one input again and again makes it heavy for its length. */
static void record(const game *self, int frames, bool is_noisy) {
    for (int frame = 0; frame < frames; frame++) {
        uint64_t seed = (uint64_t)tas_movie_length(self->movie);
        for (size_t i = 0; i < 65536 / sizeof *noise; i++) {
            noise[i] = is_noisy && i < 256 ? random_bits(&seed) : 1;
        }
        /* An append copies its 30 inputs of 64 KiB, in an eighth of this. */
        REQUIRE_WITHIN(1000000, tas_timeline_record(self->timeline, noise));
    }
}

Test(autosave, no_record_pays_for_the_whole_movie) {
    for (int is_noisy = 0; is_noisy < 2; is_noisy++) {
        game self = {0};
        start(&self, 65536);
        REQUIRE_OK(tas_timeline_autosave(self.timeline, "journal"));
        ino_t first = journal_now().st_ino;
        record(&self, 600, is_noisy);
        cr_assert_eq(journal_now().st_ino, first);
        require_journal_holds(&self, 600);
        stop(&self);
    }
}

Test(autosave, nor_does_one_on_a_full_disk) {
    game self = {0};
    start(&self, 65536);
    record(&self, 300, true);
    REQUIRE_OK(tas_timeline_autosave(self.timeline, "journal"));
    limit_file_size((rlim_t)journal_now().st_size + 10);
    record(&self, 30, true);
    limit_file_size(RLIM_INFINITY);
    record(&self, 30, true);
    require_journal_holds(&self, 360);

    limit_file_size(10);
    tas_status moved = tas_timeline_autosave(self.timeline, "other");
    record(&self, 60, true);
    limit_file_size(RLIM_INFINITY);
    cr_assert_eq(moved, TAS_ERROR_IO);
    stop(&self);
}
