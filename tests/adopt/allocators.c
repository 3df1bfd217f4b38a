/* What a module imports from the C library keeps its meaning, and rewinds. */
#define _GNU_SOURCE

#include "guest.h"
#include "modules/quirks.h"
#include "support/support.h"

#include <errno.h>
#include <sys/mman.h>
#include <unistd.h>

static tas_state *state;
static tas_module *module;
static const imports *its;

static void load(void) {
    REQUIRE_OK(tas_state_create(NULL, &state));
    tas_module_desc desc = {.path = MODULES "quirks.so", .heap_capacity = 4 << 20};
    REQUIRE_OK(tas_module_load(&desc, &module));
    REQUIRE_OK(tas_module_add(module, state));
    REQUIRE_OK(tas_module_find(module, "quirks", (void *)&its));
}

static void unload(void) {
    tas_state_destroy(state);
    tas_module_destroy(module);
}

TestSuite(allocators, .init = load, .fini = unload);

static bool rewinds(void *memory) {
    tas_snapshot *snapshot = NULL;
    uint8_t *byte = memory;
    uint8_t before = *byte;
    REQUIRE_OK(tas_snapshot_take(state, &snapshot));
    *byte = (uint8_t)~before;
    REQUIRE_OK(tas_state_restore(state, snapshot));
    tas_snapshot_destroy(snapshot);
    return *byte == before;
}

static void *map(size_t size, int flags) {
    return its->mmap(NULL, size, PROT_READ | PROT_WRITE, flags | MAP_ANONYMOUS, -1, 0);
}

static bool failed(const void *pages) {
    return (intptr_t)pages == -1;
}

Test(allocators, memory_is_aligned_and_cleared_as_asked) {
    uint8_t *dirty = memset(its->malloc(5000), 0xFF, 5000);
    cr_assert(rewinds(its->malloc(1)));
    its->free(dirty);
    uint8_t *clean = its->calloc(50, 100);
    cr_assert(clean == dirty && clean[0] == 0 && memcmp(clean, clean + 1, 4999) == 0);
    void *aligned[] = {its->aligned_alloc(512, 512), NULL};
    cr_assert_eq(its->posix_memalign(&aligned[1], 512, 1), 0);
    for (size_t i = 0; i < 2; i++) {
        cr_assert((uintptr_t)aligned[i] % 512 == 0 && rewinds(aligned[i]));
    }
    cr_assert_null(its->realloc(clean, 0));
    cr_assert_eq(its->reallocarray(NULL, 10, 100), clean);
}

Test(allocators, an_impossible_request_gives_null_and_a_cause) {
    void *memory = its->malloc(8);
    void *kept = memory;
    cr_assert(!its->malloc(5 << 20) && errno == ENOMEM && strstr(tas_last_error(), "no room"));
    cr_assert_null(its->calloc(SIZE_MAX / 2 + 2, 2));
    cr_assert_null(its->reallocarray(memory, SIZE_MAX / 2 + 2, 2));
    cr_assert_eq(its->posix_memalign(&kept, 24, 8), EINVAL);
    cr_assert_eq(its->posix_memalign(&kept, 32, 5 << 20), ENOMEM);
    cr_assert(kept == memory && failed(map(5 << 20, MAP_PRIVATE)));
}

Test(allocators, text_from_the_c_library_lies_in_the_heap) {
    char *text = its->strndup("abcdef", 3);
    cr_assert(strcmp(text, "abc") == 0 && rewinds(text));
    cr_assert_eq(its->asprintf(&text, "%s-%300d", "x", 7), 302);
    cr_assert(text[301] == '7' && rewinds(text));

    text[5] = '\n';
    text[250] = ';';
    FILE *file = fmemopen(text, 302, "r");
    size_t room = 2;
    char *line = its->malloc(room);
    cr_assert(its->getline(&line, &room, file) == 6 && strcmp(line, "x-   \n") == 0);
    cr_assert(its->getdelim(&line, &room, ';', file) == 245 && room > 245 && strlen(line) == 245);
    cr_assert(its->getline(&line, &room, file) == 51 && rewinds(line));
    cr_assert_eq(its->getline(&line, &room, file), -1);
    fclose(file);
}

Test(allocators, other_memory_may_be_freed_again_after_a_rewind) {
    char *foreign = strdup("from the host");
    for (int run = 0; run < 2; run++) {
        char *moved = its->realloc(foreign, 100);
        cr_assert(strcmp(moved, "from the host") == 0 && rewinds(moved));
        its->free(foreign);
    }
}

Test(allocators, only_private_anonymous_pages_lie_in_the_heap) {
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    uint8_t *pages = map(2 * page - 1, MAP_PRIVATE);
    cr_assert((uintptr_t)pages % page == 0 && rewinds(pages + 2 * page - 1));
    pages[page] = 7;
    cr_assert_eq(its->munmap(pages, page), 0);
    cr_assert(map(page, MAP_PRIVATE) != pages && pages[page] == 7);
    cr_assert_eq(its->munmap(pages, 2 * page), 0);
    cr_assert(map(page, MAP_PRIVATE) == pages && pages[0] == 0);

    pages[1] = 9;
    cr_assert(failed(its->mremap(pages, page, 4 * page, 0)));
    uint8_t *moved = its->mremap(pages, page, 4 * page, MREMAP_MAYMOVE);
    cr_assert(moved[1] == 9 && moved[3 * page] == 0 && rewinds(moved));

    uint8_t *shared = map(2 * page, MAP_SHARED);
    cr_assert_not(rewinds(shared));
    cr_assert(its->mremap(shared, 2 * page, page, 0) == shared && its->munmap(shared, page) == 0);
}
