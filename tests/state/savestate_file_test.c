#define _DEFAULT_SOURCE

#include "game.h"
#include "support/folder.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>

static uint64_t words[20000];
static tas_state *state;

static void set_up(void) {
    enter_scratch_folder();
    state = state_of(&(tas_block_desc){"words", words, .size = sizeof words});
}

static void tear_down(void) {
    tas_state_destroy(state);
    leave_scratch_folder();
}

TestSuite(savestate_file, .init = set_up, .fini = tear_down);

/* The first word is a seed, from which the others follow. */
static tas_status save_seeded(uint64_t seed, size_t count) {
    memset(words, 0, sizeof words);
    words[0] = seed;
    for (size_t i = 1; i < count; i++) {
        words[i] = random_bits(&seed);
    }
    return tas_state_save_file(state, "slot.tass");
}

static uint64_t load_seed(void) {
    REQUIRE_OK(tas_state_load_file(state, "slot.tass"));
    uint64_t seed = words[0];
    REQUIRE(words[1] == random_bits(&seed), "the words do not follow from the seed");
    return words[0];
}

Test(savestate_file, a_save_cut_off_at_any_byte_leaves_the_old_file_whole) {
    struct stat whole;
    REQUIRE_OK(save_seeded(2, 2));
    cr_assert_eq(stat("slot.tass", &whole), 0);
    REQUIRE_OK(save_seeded(1, 2));
    signal(SIGXFSZ, SIG_IGN);
    struct rlimit usual;
    cr_assert_eq(getrlimit(RLIMIT_FSIZE, &usual), 0);
    for (off_t size = 0; size < whole.st_size; size++) {
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){(rlim_t)size, usual.rlim_max});
        tas_status status = save_seeded(2, 2);
        setrlimit(RLIMIT_FSIZE, &usual);
        REQUIRE_ERROR(status, TAS_ERROR_IO, "\"slot.tass\": File too large");
        REQUIRE(load_seed() == 1 && list_files(NULL) == 1, "cut off at %d", (int)size);
    }
}

static pid_t start_writer(uint64_t seed) {
    pid_t writer = fork();
    REQUIRE(writer >= 0, "cannot fork");
    if (writer == 0) {
        alarm(60); /* in case the test dies first */
        while (save_seeded(seed, TAS_COUNT(words)) == TAS_OK) {
            seed++;
        }
        _exit(1);
    }
    return writer;
}

Test(savestate_file, writers_killed_at_random_moments_leave_a_file_that_opens) {
    REQUIRE_OK(save_seeded(0, 2));
    uint64_t seed = 1;
    for (uint64_t round = 1, replaced = 0; replaced < 40; round++) {
        pid_t writers[] = {start_writer(round << 32), start_writer(round << 32)};
        usleep((useconds_t)random_below(&seed, 500 * (size_t)round));
        for (size_t i = 0; i < TAS_COUNT(writers); i++) {
            int status = 0;
            kill(writers[i], SIGKILL);
            REQUIRE(waitpid(writers[i], &status, 0) > 0 && WIFSIGNALED(status), "a save failed");
        }
        replaced += load_seed() >> 32 == round;
    }
    REQUIRE_OK(save_seeded(0, 2));
    cr_assert_eq(list_files(NULL), 1);
}

Test(savestate_file, a_refusal_names_the_file) {
    REQUIRE_ERROR(tas_state_load_file(state, "slot.tass"), TAS_ERROR_MISSING, "\"slot.tass\"");
    REQUIRE_OK(save_seeded(1, 2));
    cr_assert_eq(truncate("slot.tass", 100), 0);
    REQUIRE_ERROR(tas_state_load_file(state, "slot.tass"), TAS_ERROR_CORRUPT,
                  "\"slot.tass\": the file is cut short");
}
