#include "adopt/loader/hazards.h"

#include <string.h>

static const char chance[] = "Its random numbers come from outside the module, and do not rewind.";
static const char clocks[] = "The clock tells another time when a step is simulated again.";
static const char threads[] =
    "Another thread runs at its own pace, and may write during a capture.";
static const char locals[] = "Thread-local variables lie outside the module, and do not rewind.";
static const char files[] = "An open file and its position do not rewind.";
static const char code[] = "A library that is loaded later is not adopted.";
static const char pages[] = "A page that cannot be read or written crashes a capture or a restore.";

static const struct {
    const char *name;
    const char *why;
    const char *mangled; /* how a C++ name starts */
} known[] = {
    {"rand", chance, NULL},
    {"random", chance, NULL},
    {"drand48", chance, NULL},
    {"lrand48", chance, NULL},
    {"mrand48", chance, NULL},
    {"arc4random", chance, NULL},
    {"arc4random_buf", chance, NULL},
    {"arc4random_uniform", chance, NULL},
    {"getrandom", chance, NULL},
    {"getentropy", chance, NULL},
    {"getpid", chance, NULL},
    {"std::random_device", chance, "_ZNSt13random_device"},
    {"time", clocks, NULL},
    {"clock", clocks, NULL},
    {"clock_gettime", clocks, NULL},
    {"gettimeofday", clocks, NULL},
    {"timespec_get", clocks, NULL},
    {"SDL_GetTicks", clocks, NULL},
    {"SDL_GetTicks64", clocks, NULL},
    {"SDL_GetPerformanceCounter", clocks, NULL},
    {"std::chrono::steady_clock", clocks, "_ZNSt6chrono3_V212steady_clock3now"},
    {"std::chrono::system_clock", clocks, "_ZNSt6chrono3_V212system_clock3now"},
    {"pthread_create", threads, NULL},
    {"thrd_create", threads, NULL},
    {"GOMP_parallel", threads, NULL},
    {"SDL_CreateThread", threads, NULL},
    {"std::thread", threads, "_ZNSt6thread15_M_start_thread"},
    {TAS_THREAD_LOCALS, locals, NULL},
    {"pthread_setspecific", locals, NULL},
    {"fopen", files, NULL},
    {"fopen64", files, NULL},
    {"open", files, NULL},
    {"open64", files, NULL},
    {"std::filebuf", files, "_ZNSt13basic_filebufIcSt11char_traitsIcEE4open"},
    {"dlopen", code, NULL},
    {"mprotect", pages, NULL},
};

_Static_assert(TAS_COUNT(known) <= TAS_MEMBER_SIZE(tas_hazards, present), "the set is too small");

void tas_hazards_note(tas_hazards *hazards, const char *import) {
    for (size_t i = 0; i < TAS_COUNT(known); i++) {
        const char *mangled = known[i].mangled;
        if (mangled ? strncmp(import, mangled, strlen(mangled)) == 0
                    : strcmp(import, known[i].name) == 0) {
            hazards->present[i] = true;
        }
    }
}

const char *tas_hazards_get(const tas_hazards *hazards, size_t index, const char **why) {
    for (size_t i = 0; i < TAS_COUNT(known); i++) {
        if (hazards->present[i] && index-- == 0) {
            *why = known[i].why;
            return known[i].name;
        }
    }
    return NULL;
}
