#include "state/snapshot/identity.h"

#if defined(_MSC_VER) && !defined(__clang__)
#include <intrin.h>
typedef volatile long counter;
#define FETCH_AND_ADD _InterlockedExchangeAdd
#else
#include <stdatomic.h>
typedef atomic_long counter;
#define FETCH_AND_ADD atomic_fetch_add
#endif

struct tas_identity {
    tas_memory memory;
    counter holders;
};

tas_status tas_identity_create(const tas_allocator *allocator, tas_identity **out) {
    tas_memory memory = tas_memory_make(allocator);
    tas_identity *identity = tas_allocate(&memory, sizeof *identity);
    if (!identity) {
        return tas_memory_failure(&memory);
    }
    identity->memory = memory;
    identity->holders = 1;
    *out = identity;
    return TAS_OK;
}

tas_identity *tas_identity_share(tas_identity *identity) {
    FETCH_AND_ADD(&identity->holders, 1);
    return identity;
}

void tas_identity_release(tas_identity *identity) {
    if (identity && FETCH_AND_ADD(&identity->holders, -1) == 1) {
        tas_memory memory = identity->memory;
        tas_free(&memory, identity, sizeof *identity);
    }
}
