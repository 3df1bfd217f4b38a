#define _DEFAULT_SOURCE
#include "adopt/doctor/addresses.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

typedef struct place {
    const char *block;
    const char *path;
} place;

typedef struct scan {
    tas_addresses *addresses;
    const tas_doctor_desc *desc;
    tas_frame frame;
    uint8_t word[sizeof(void *)]; /* gathers the bytes of an array */
} scan;

/* Asking for a page in use, not only a mapped one, passes over the huge ranges that sanitizers and
 * heaps reserve, into which many a pair of small integers would point. */
static bool is_address(uintptr_t value) {
    uintptr_t page = (uintptr_t)sysconf(_SC_PAGESIZE);
    unsigned char resident = 0;
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): the kernel judges it */
    return value >= page && mincore((void *)(value - value % page), 1, &resident) == 0 &&
           (resident & 1);
}

/* Takes the byte at `index` of an array, and judges each word as it is completed. */
static bool completes_address(scan *scanning, size_t index, uint8_t byte) {
    scanning->word[index % sizeof(void *)] = byte;
    uintptr_t value = 0;
    memcpy(&value, scanning->word, sizeof value);
    return (index + 1) % sizeof(void *) == 0 && is_address(value);
}

static bool holds_address(scan *scanning, const tas_value *value) {
    const char *text = value->text;
    if (value->kind == TAS_BYTES) {
        /* A row of bytes in hexadecimal starts at a whole word. One of text starts with a quote. */
        for (size_t i = 0; *text && *text != '"' && i < strlen(value->text); i++) {
            char *end = NULL;
            if (completes_address(scanning, i, (uint8_t)strtoul(text, &end, 16))) {
                return true;
            }
            text = end;
        }
        return false;
    }
    const char *index = strrchr(value->path, '[');
    if ((value->kind == TAS_U8 || value->kind == TAS_I8) && index && !strchr(index, '.')) {
        return completes_address(scanning, strtoul(index + 1, NULL, 10),
                                 (uint8_t)strtol(text, NULL, 10));
    }
    bool wide = sizeof(void *) == 8 ? value->kind == TAS_U64 || value->kind == TAS_I64
                                    : value->kind == TAS_U32 || value->kind == TAS_I32;
    return wide && is_address((uintptr_t)strtoull(text, NULL, 10));
}

/* Whether two paths differ in their indices at most. */
static bool same_field(const char *a, const char *b) {
    while (*a && *a == *b) {
        bool index = *a == '[';
        a += index ? 1 + strcspn(a + 1, "]") : 1;
        b += index ? 1 + strcspn(b + 1, "]") : 1;
    }
    return *a == *b;
}

static bool inspect(void *user, const tas_value *value) {
    scan *scanning = user;
    tas_pool *pool = scanning->addresses->pool;
    tas_list *reported = &scanning->addresses->reported;
    if ((value->flags & TAS_UNHASHED) || !holds_address(scanning, value)) {
        return true;
    }
    for (size_t i = 0; i < reported->count; i++) {
        const place *known = (const place *)reported->items + i;
        if (strcmp(known->block, value->block) == 0 && same_field(known->path, value->path)) {
            return true;
        }
    }
    place found = {tas_pool_format(pool, "%s", value->block),
                   tas_pool_format(pool, "%s", value->path)};
    tas_list_add(pool, reported, &found, sizeof found);
    const char *text = tas_pool_format(pool,
                                       "block \"%s\" seems to hold an address%s%s in state %lld; "
                                       "it would differ in another process",
                                       value->block, *value->path ? " at " : "", value->path,
                                       (long long)scanning->frame);
    if (pool->status == TAS_OK) {
        scanning->desc->report(
            scanning->desc->user,
            &(tas_finding){scanning->frame, value->block, value->path, text, {NULL}});
    }
    return pool->status == TAS_OK;
}

tas_status tas_addresses_report(tas_addresses *addresses, const tas_doctor_desc *desc,
                                tas_frame frame) {
    tas_snapshot *snapshot = NULL;
    tas_status status = tas_snapshot_take(desc->game->state, &snapshot);
    tas_snapshot_visit(snapshot, inspect, &(scan){addresses, desc, frame, {0}});
    tas_snapshot_destroy(snapshot);
    return status == TAS_OK ? addresses->pool->status : status;
}
