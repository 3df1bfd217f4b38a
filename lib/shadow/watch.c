/* Linux 6.7 and later. With userfaultfd's asynchronous write protection, the kernel itself lifts a
 * page's protection on the first write. PAGEMAP_SCAN lists such pages, and protects them again. */
#define _DEFAULT_SOURCE

#include "shadow/watch.h"

#if defined(__linux__) && defined(__has_include)
#if __has_include(<linux/userfaultfd.h>)
#define HAS_WATCH
#endif
#endif

#ifdef HAS_WATCH

#include "base/bits.h"

#include <fcntl.h>
#include <linux/userfaultfd.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

/* The kernel's interface, where it is newer than the headers of systems that we build on. */
enum {
    USER_MODE_ONLY = 1, /* which needs no privilege */
    WIPE_ON_FORK = 18,
    FEATURE_PROTECT_UNPOPULATED = 1 << 13,
    FEATURE_PROTECT_ASYNC = 1 << 15,
    REGISTER_TO_PROTECT = 1 << 1,
    SCAN_PROTECTS_MATCHING = 1 << 0,
    SCAN_CHECKS_ASYNC = 1 << 1,
    CATEGORY_WRITTEN = 1 << 1
};

typedef struct page_run {
    uint64_t start, end, categories;
} page_run;

typedef struct scan_request {
    uint64_t size, flags;
    uint64_t start, end, walk_end;
    uint64_t runs, run_capacity, most_pages;
    uint64_t inverted, required, any_of, returned;
} scan_request;

#define SCAN_PAGE_MAP _IOWR('f', 16, scan_request)

enum {
    RUNS_PER_SCAN = 256
};

/* C libraries disagree on the type of ioctl's request. */
static long control(int file, unsigned long request, void *argument) {
    return syscall(SYS_ioctl, file, request, argument);
}

static struct uffdio_range whole_pages(const tas_watch *watch, const uint8_t *bytes, size_t size) {
    size_t start = tas_round_up((uintptr_t)bytes, watch->page_size);
    size_t end = ((uintptr_t)bytes + size) / watch->page_size * watch->page_size;
    return (struct uffdio_range){.start = start, .len = tas_max(start, end) - start};
}

void tas_watch_close(tas_watch *watch) {
    if (!watch->opened) {
        return;
    }
    munmap(watch->opened, watch->page_size);
    if (watch->faults >= 0) {
        close(watch->faults);
    }
    if (watch->page_map >= 0) {
        close(watch->page_map);
    }
    *watch = (tas_watch){0};
}

static bool open_watch(tas_watch *watch) {
    size_t page_size = (size_t)sysconf(_SC_PAGESIZE);
    void *page = mmap(NULL, page_size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (page == MAP_FAILED) { // NOLINT(performance-no-int-to-ptr)
        return false;
    }
    *watch = (tas_watch){
        .opened = page,
        .page_size = page_size,
        .faults = (int)syscall(SYS_userfaultfd, O_CLOEXEC | USER_MODE_ONLY),
        .page_map = open("/proc/self/pagemap", O_RDONLY | O_CLOEXEC),
    };
    struct uffdio_api api = {.api = UFFD_API,
                             .features = FEATURE_PROTECT_ASYNC | FEATURE_PROTECT_UNPOPULATED};
    if (watch->faults < 0 || watch->page_map < 0 || control(watch->faults, UFFDIO_API, &api) != 0 ||
        madvise(page, page_size, WIPE_ON_FORK) != 0) {
        tas_watch_close(watch);
        return false;
    }
    *watch->opened = 1;
    return true;
}

/* A forked child's descriptors still act on its parent's memory, and would eat its records. */
bool tas_watch_works(const tas_watch *watch) {
    return watch->opened && *watch->opened;
}

bool tas_watch_add(tas_watch *watch, const uint8_t *bytes, size_t size) {
    if (watch->opened ? !tas_watch_works(watch) : !open_watch(watch)) {
        return false;
    }
    struct uffdio_register request = {.range = whole_pages(watch, bytes, size),
                                      .mode = REGISTER_TO_PROTECT};
    return request.range.len > 0 && control(watch->faults, UFFDIO_REGISTER, &request) == 0;
}

void tas_watch_remove(tas_watch *watch, const uint8_t *bytes, size_t size) {
    if (tas_watch_works(watch)) {
        struct uffdio_range range = whole_pages(watch, bytes, size);
        control(watch->faults, UFFDIO_UNREGISTER, &range);
    }
}

bool tas_watch_collect(tas_watch *watch, tas_region *region) {
    if (!tas_watch_works(watch)) {
        return false;
    }
    uintptr_t base = (uintptr_t)region->live;
    struct uffdio_range pages = whole_pages(watch, region->live, region->live_size);
    page_run runs[RUNS_PER_SCAN] = {{0}};
    scan_request request = {
        .size = sizeof request,
        .flags = SCAN_PROTECTS_MATCHING | SCAN_CHECKS_ASYNC,
        .start = pages.start,
        .end = pages.start + pages.len,
        .runs = (uintptr_t)runs,
        .run_capacity = RUNS_PER_SCAN,
        .required = CATEGORY_WRITTEN,
        .returned = CATEGORY_WRITTEN,
    };
    /* The pages at the ends are shared with other data, and are not watched. */
    tas_region_suspect(region, 0, (size_t)(request.start - base));
    tas_region_suspect(region, (size_t)(request.end - base), region->live_size);
    for (; request.start < request.end; request.start = request.walk_end) {
        long count = control(watch->page_map, SCAN_PAGE_MAP, &request);
        if (count < 0 || request.walk_end <= request.start) {
            return false;
        }
        for (long i = 0; i < count; i++) {
            tas_region_suspect(region, (size_t)(runs[i].start - base),
                               (size_t)(runs[i].end - base));
        }
    }
    return true;
}

#else

bool tas_watch_add(tas_watch *watch, const uint8_t *bytes, size_t size) {
    (void)watch, (void)bytes, (void)size;
    return false;
}

void tas_watch_remove(tas_watch *watch, const uint8_t *bytes, size_t size) {
    (void)watch, (void)bytes, (void)size;
}

void tas_watch_close(tas_watch *watch) {
    (void)watch;
}

bool tas_watch_works(const tas_watch *watch) {
    (void)watch;
    return false;
}

bool tas_watch_collect(tas_watch *watch, tas_region *region) {
    (void)watch, (void)region;
    return false;
}

#endif
