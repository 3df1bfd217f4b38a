#define _DEFAULT_SOURCE

#include "base/container.h"
#include "base/file.h"
#include "support/folder.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

TestSuite(file, .init = enter_scratch_folder, .fini = leave_scratch_folder);

/* The linker sends the library's calls here. Each is logged by a letter, and one may fail. */
static char calls[256];
static size_t call_count;
static size_t failing_call; /* from 1 */
static int failure_code;

static bool fails(char letter) {
    calls[call_count++ % (sizeof calls - 1)] = letter;
    errno = call_count == failing_call ? failure_code : errno;
    return call_count == failing_call;
}

static void fail_call(size_t call, int code) {
    memset(calls, 0, sizeof calls);
    call_count = 0;
    failing_call = call;
    failure_code = code;
}

// NOLINTBEGIN(bugprone-reserved-identifier)
ssize_t __real_write(int file, const void *bytes, size_t size);
ssize_t __wrap_write(int file, const void *bytes, size_t size);
int __real_rename(const char *from, const char *to);
int __wrap_rename(const char *from, const char *to);
int __wrap_fsync(int file);

ssize_t __wrap_write(int file, const void *bytes, size_t size) {
    return fails('w') ? -1 : __real_write(file, bytes, size < 4 ? size : 4);
}

int __wrap_rename(const char *from, const char *to) {
    return fails('r') ? -1 : __real_rename(from, to);
}

int __wrap_fsync(int file) {
    struct stat facts;
    return fstat(file, &facts) != 0 || fails(S_ISDIR(facts.st_mode) ? 'F' : 'f') ? -1 : 0;
}
// NOLINTEND(bugprone-reserved-identifier)

static tas_status put(const char *path, const char *text) {
    return tas_file_replace(path, text, strlen(text));
}

static tas_status read_holding(const char *path, size_t limit, const char *text) {
    tas_memory memory = tas_memory_make(NULL);
    tas_buffer file = {0};
    tas_status status = tas_file_read(path, &(tas_file_rules){.limit = limit}, &memory, &file);
    if (status == TAS_OK) {
        REQUIRE(file.size == strlen(text) && memcmp(file.bytes, text, file.size) == 0,
                "%s does not hold \"%s\"", path, text);
        tas_buffer_release(&file, &memory);
    }
    REQUIRE(memory.used == 0, "a leak");
    return status;
}

static void require_holds(const char *path, const char *text) {
    REQUIRE_OK(read_holding(path, SIZE_MAX, text));
}

Test(file, a_save_is_flushed_before_it_is_renamed_and_its_folder_after) {
    fail_call(0, 0);
    REQUIRE_OK(put("save", "twelve bytes"));
    cr_assert_str_eq(calls, "wwwfrF");
    require_holds("save", "twelve bytes");
}

Test(file, a_failure_at_any_call_is_reported_and_leaves_the_old_file_alone) {
    REQUIRE_OK(put("save", "old"));
    for (size_t call = 1; call <= 5; call++) {
        fail_call(call, ENOSPC);
        REQUIRE_ERROR(put("save", "twelve bytes"), TAS_ERROR_IO, "\"save\": No space left");
        require_holds("save", "old");
        cr_assert_eq(list_files(NULL), 1);
    }
    fail_call(6, EIO);
    REQUIRE_ERROR(put("save", "twelve bytes"), TAS_ERROR_IO, "the new file is in place");
    require_holds("save", "twelve bytes");
}

Test(file, an_interrupted_call_is_made_again) {
    for (size_t call = 1; call <= 4; call++) {
        fail_call(call, EINTR);
        REQUIRE_OK(put("save", "twelve bytes"));
        require_holds("save", "twelve bytes");
    }
}

Test(file, a_failed_append_is_taken_back) {
    REQUIRE_ERROR(tas_file_append("log", "x", 1, false), TAS_ERROR_MISSING, "\"log\"");
    REQUIRE_OK(put("log", "old"));
    for (size_t call = 1; call <= 3; call++) {
        fail_call(call, ENOSPC);
        REQUIRE_ERROR(tas_file_append("log", " and new", 8, true), TAS_ERROR_IO, "No space left");
        require_holds("log", "old");
    }
    REQUIRE_OK(tas_file_append("log", " and new", 8, true));
    require_holds("log", "old and new");
    REQUIRE_OK(tas_file_remove("log"));
    REQUIRE_OK(tas_file_remove("log"));
    cr_assert_eq(list_files(NULL), 0);
}

Test(file, permissions_and_links_are_kept) {
    cr_assert(symlink("middle", "link") == 0 && symlink("./save", "middle") == 0);
    umask(022);
    REQUIRE_OK(put("link", "first"));
    struct stat facts;
    cr_assert(stat("save", &facts) == 0 && (facts.st_mode & 0777) == 0644);
    cr_assert_eq(chmod("save", 0660), 0);
    REQUIRE_OK(put("link", "second"));
    require_holds("save", "second");
    cr_assert(stat("save", &facts) == 0 && (facts.st_mode & 0777) == 0660);
    cr_assert(lstat("link", &facts) == 0 && S_ISLNK(facts.st_mode));
    cr_assert_eq(symlink("loop", "loop"), 0);
    REQUIRE_ERROR(put("loop", "x"), TAS_ERROR_IO, strerror(ELOOP));
}

Test(file, a_pipe_is_written_to_and_not_replaced) {
    cr_assert_eq(mkfifo("pipe", 0600), 0);
    int end = open("pipe", O_RDONLY | O_NONBLOCK);
    REQUIRE_OK(put("pipe", "hello"));
    char text[8] = "";
    cr_assert_eq(read(end, text, sizeof text), 5);
    cr_assert_str_eq(text, "hello");
    close(end);
}

Test(file, an_abandoned_temporary_file_is_removed_and_one_in_use_is_not) {
    REQUIRE_OK(put(".save.tas-0.tmp", "another writer's"));
    int other = open(".save.tas-0.tmp", O_WRONLY);
    cr_assert_eq(flock(other, LOCK_EX), 0);
    REQUIRE_OK(put("save", "first"));
    require_holds(".save.tas-0.tmp", "another writer's");
    close(other);
    REQUIRE_OK(put("save", "second"));
    cr_assert_eq(list_files(NULL), 1);
}

Test(file, the_longest_name_can_be_saved) {
    char name[256] = "x";
    for (size_t i = 1; i < 255; i += 2) {
        memcpy(name + i, "\xC3\xA9", 3);
    }
    REQUIRE_OK(put(name, "text"));
    require_holds(name, "text");
}

Test(file, a_read_only_folder_or_file_is_reported) {
    REQUIRE_OK(put("save", "old"));
    /* Root may write anywhere, so the test steps down to a user without rights. */
    bool root = geteuid() == 0;
    if (root && seteuid(65534) != 0) {
        cr_skip_test("cannot stop being root");
    }
    static const mode_t modes[][2] = {{0555, 0666}, {0777, 0444}};
    for (size_t i = 0; i < TAS_COUNT(modes); i++) {
        REQUIRE(!root || seteuid(0) == 0, "cannot step up");
        REQUIRE(chmod(".", modes[i][0]) == 0 && chmod("save", modes[i][1]) == 0, "no chmod");
        REQUIRE(!root || seteuid(65534) == 0, "cannot step down");
        REQUIRE_ERROR(put("save", "new"), TAS_ERROR_IO, "\"save\": Permission denied");
        require_holds("save", "old");
    }
    REQUIRE(!root || seteuid(0) == 0, "cannot step up");
    cr_assert_eq(list_files(NULL), 1);
}

Test(file, what_is_not_a_file_is_refused_clearly) {
    REQUIRE_ERROR(read_holding("absent", 9, ""), TAS_ERROR_MISSING, "\"absent\": No such file");
    REQUIRE_ERROR(read_holding(".", 9, ""), TAS_ERROR_IO, "directory");
    REQUIRE_ERROR(put(".", "x"), TAS_ERROR_IO, "directory");
    REQUIRE_ERROR(put("absent/save", "x"), TAS_ERROR_IO, "No such file");
    REQUIRE_ERROR(put("", "x"), TAS_ERROR_IO, "empty");
}

Test(file, a_file_is_read_up_to_its_limit_and_no_further) {
    static char text[10001];
    static const size_t sizes[] = {1, 4095, 4096, 4097, 10000};
    for (size_t i = 0; i < TAS_COUNT(sizes); i++) {
        memset(text, 'a', sizes[i]);
        REQUIRE_OK(put("save", text));
        REQUIRE_OK(read_holding("save", sizes[i], text));
        REQUIRE_ERROR(read_holding("save", sizes[i] - 1, text), TAS_ERROR_LIMIT, "longer");
    }
}

Test(file, a_huge_or_endless_file_is_refused_without_being_read) {
    counter count = {0};
    tas_allocator allocator = counting_allocator(&count);
    tas_memory memory = tas_memory_make(&allocator);
    tas_buffer file = {0};
    REQUIRE_ERROR(read_holding("/dev/zero", 100000, ""), TAS_ERROR_LIMIT, "longer");
    REQUIRE_ERROR(tas_container_read_file("/dev/zero", TAS_CONTAINER_MOVIE, &memory, &file),
                  TAS_ERROR_CORRUPT, "not a movie");
    REQUIRE_OK(put("huge", ""));
    cr_assert_eq(truncate("huge", 1 << 30), 0);
    REQUIRE_ERROR(tas_file_read("huge", &(tas_file_rules){.limit = 1 << 29}, &memory, &file),
                  TAS_ERROR_LIMIT, "longer");
    cr_assert_lt(count.peak, 10000);
}
