#define _GNU_SOURCE
#include "adopt/doctor/writes.h"

#include "adopt/names/names.h"

#include <ctype.h>
#include <dlfcn.h>
#include <link.h>
#include <stdlib.h>
#include <string.h>

typedef struct range {
    uintptr_t begin;
    uintptr_t end;
} range;

/* Writable memory of one loaded object, in whole words. */
typedef struct segment {
    range live;
    uintptr_t bias;
    const char *path; /* null for the state of rand */
    void *handle;     /* keeps the object loaded */
    tas_names *names; /* read at the first write that needs them */
    uint8_t *before;
    uint8_t *after;
} segment;

static const char *file_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

/* Any call of malloc or printf writes their globals, and no game can register those. */
static bool is_runtime(const char *path) {
    static const char *const prefixes[] = {"ld-",       "ld64.",     "libc.",       "libm.",
                                           "libstdc++", "libc++",    "libgcc",      "libasan.",
                                           "libtsan.",  "libubsan.", "libclang_rt", "libtasline"};
    for (size_t i = 0; i < TAS_COUNT(prefixes); i++) {
        if (strncmp(file_name(path), prefixes[i], strlen(prefixes[i])) == 0) {
            return true;
        }
    }
    return false;
}

/* A runtime's global in the program itself has a reserved name, mangled or not, or a version. */
static bool is_runtime_global(const char *name) {
    const char *mark = strstr(name, "__");
    return strchr(name, '@') || mark == name ||
           (mark && strncmp(name, "_Z", 2) == 0 && isdigit((unsigned char)mark[-1]));
}

static void watch(tas_writes *writes, segment added, uintptr_t begin, size_t size) {
    const uintptr_t word = sizeof(uintptr_t);
    added.live = (range){begin / word * word, (begin + size + word - 1) / word * word};
    added.before = tas_pool_allocate(writes->pool, added.live.end - added.live.begin);
    added.after = tas_pool_allocate(writes->pool, added.live.end - added.live.begin);
    tas_list_add(writes->pool, &writes->segments, &added, sizeof added);
}

static int watch_object(struct dl_phdr_info *object, size_t size, void *user) {
    (void)size;
    tas_writes *writes = user;
    for (size_t i = 0; i < object->dlpi_phnum && !is_runtime(object->dlpi_name); i++) {
        const ElfW(Phdr) *header = &object->dlpi_phdr[i];
        if (header->p_type == PT_LOAD && (header->p_flags & PF_W)) {
            segment added = {.bias = object->dlpi_addr,
                             .path = tas_pool_format(writes->pool, "%s", object->dlpi_name)};
            watch(writes, added, object->dlpi_addr + header->p_vaddr, header->p_memsz);
        }
    }
    return 0;
}

static segment *segment_at(const tas_writes *writes, size_t index) {
    return (segment *)writes->segments.items + index;
}

void tas_writes_start(tas_writes *writes) {
    dl_iterate_phdr(watch_object, writes);
    for (size_t i = 0; i < writes->segments.count; i++) {
        segment *each = segment_at(writes, i);
        each->handle = *each->path ? dlopen(each->path, RTLD_LAZY | RTLD_NOLOAD) : NULL;
    }
    /* Swapping the generator's state out and back is the one way to learn where it lies. */
    int32_t spare[32];
    char *generator = initstate(1, (char *)spare, sizeof spare);
    setstate(generator);
    watch(writes, (segment){0}, (uintptr_t)generator, sizeof spare);
}

void tas_writes_stop(tas_writes *writes) {
    for (size_t i = 0; i < writes->segments.count; i++) {
        const segment *each = segment_at(writes, i);
        tas_names_close(each->names);
        if (each->handle) {
            dlclose(each->handle);
        }
    }
}

/* It reads the gaps between globals, which a sanitizer forbids to plain code and to memcpy. */
__attribute__((no_sanitize("address", "thread"))) static void copy(range live, uint8_t *to) {
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): the loader gives addresses as integers */
    const volatile uintptr_t *words = (const volatile uintptr_t *)live.begin;
    for (size_t i = 0; i < (live.end - live.begin) / sizeof *words; i++) {
        ((uintptr_t *)(void *)to)[i] = words[i];
    }
}

void tas_writes_before(const tas_writes *writes) {
    for (size_t i = 0; i < writes->segments.count; i++) {
        copy(segment_at(writes, i)->live, segment_at(writes, i)->before);
    }
}

void tas_writes_after(const tas_writes *writes) {
    for (size_t i = 0; i < writes->segments.count; i++) {
        copy(segment_at(writes, i)->live, segment_at(writes, i)->after);
    }
}

/* The first address from `address` on whose byte the step changed, or the segment's end. */
static uintptr_t next_change(const segment *self, uintptr_t address) {
    enum {
        STRIDE = 256
    };
    size_t size = self->live.end - self->live.begin;
    size_t at = address - self->live.begin;
    while (at + STRIDE <= size && memcmp(self->before + at, self->after + at, STRIDE) == 0) {
        at += STRIDE;
    }
    while (at < size && self->before[at] == self->after[at]) {
        at++;
    }
    return self->live.begin + at;
}

/* The end of a range that holds the address, or else the address. */
static uintptr_t skip(const tas_list *list, uintptr_t address) {
    const range *ranges = list->items;
    for (size_t i = 0; i < list->count; i++) {
        if (address >= ranges[i].begin && address < ranges[i].end) {
            return ranges[i].end;
        }
    }
    return address;
}

/* The global at a linked address. If there is none, `extent` is cut short at the next one. */
static const tas_global *find_global(const tas_names *names, size_t address, range *extent) {
    size_t count = 0;
    const tas_global *globals = tas_names_globals(names, &count);
    for (size_t i = 0; i < count; i++) {
        range own = {globals[i].field.offset, globals[i].field.offset + globals[i].field.size};
        if (address < own.begin) {
            extent->end = own.begin < extent->end ? own.begin : extent->end;
            break;
        }
        if (address < own.end) {
            return &globals[i];
        }
    }
    return NULL;
}

static bool overlaps(const tas_list *list, uintptr_t begin, size_t size) {
    const range *ranges = list->items;
    for (size_t i = 0; i < list->count; i++) {
        if (ranges[i].begin < begin + size && begin < ranges[i].end) {
            return true;
        }
    }
    return false;
}

/* Of a struct that is partly in a block, it is the member at the linked address that is missed. */
static tas_field missed_part(tas_writes *writes, tas_field field, uintptr_t bias, size_t address) {
    for (size_t i = 0; i < field.field_count && field.size == field.struct_size;) {
        tas_field member = field.fields[i++];
        member.offset += field.offset;
        if (address - member.offset < member.size &&
            overlaps(&writes->held, bias + field.offset, field.size)) {
            member.name = tas_pool_format(writes->pool, "%s.%s", field.name, member.name);
            field = member;
            i = 0;
        }
    }
    return field;
}

/* Names what was written, or gives null if it is of no concern. `extent` comes as the rest of the
 * segment in linked addresses, and is cut to what this answer covers. */
static const char *name_write(tas_writes *writes, const segment *self, range *extent,
                              const char **where) {
    tas_pool *pool = writes->pool;
    if (!self->path) {
        *where = "the C library";
        extent->begin = self->live.begin;
        return "rand";
    }
    /* The loader maps a module from a copy that has no name but its descriptor. */
    bool adopted = strncmp(self->path, "/proc/", strlen("/proc/")) == 0;
    *where = adopted ? "an adopted module" : *self->path ? file_name(self->path) : "the program";
    size_t address = extent->begin;
    if (!tas_names_cover(self->names, address)) {
        extent->end = address + 1;
        return NULL;
    }
    const tas_global *global = find_global(self->names, address, extent);
    if (!global) {
        *where = tas_pool_format(pool, "%s, which has no symbol for it", *where);
        return tas_pool_format(pool, "0x%zx", address);
    }
    if (*global->source) {
        *where = tas_pool_format(pool, "%s in %s", file_name(global->source), *where);
    }
    tas_field missed = missed_part(writes, global->field, self->bias, address);
    *extent = (range){missed.offset, missed.offset + missed.size};
    return is_runtime_global(global->plain_name) ? NULL : missed.name;
}

static tas_status report_segment(tas_writes *writes, segment *self, const tas_doctor_desc *desc,
                                 tas_frame frame) {
    tas_pool *pool = writes->pool;
    uintptr_t at = self->live.begin;
    while ((at = next_change(self, at)) < self->live.end && pool->status == TAS_OK) {
        uintptr_t past = skip(&writes->settled, skip(&writes->held, at));
        if (past > at) {
            at = past;
            continue;
        }
        if (self->path && !self->names) {
            tas_status status =
                tas_names_open(*self->path ? self->path : "/proc/self/exe", &self->names);
            if (status != TAS_OK) {
                return status;
            }
        }
        range extent = {at - self->bias, self->live.end - self->bias};
        const char *where = NULL;
        tas_finding finding = {.frame = frame, .name = name_write(writes, self, &extent, &where)};
        extent = (range){extent.begin + self->bias, extent.end + self->bias};
        tas_list_add(pool, &writes->settled, &extent, sizeof extent);
        if (finding.name) {
            finding.text =
                tas_pool_format(pool, "step %lld wrote %s (%s), which is outside every block",
                                (long long)frame, finding.name, where);
            desc->report(desc->user, &finding);
        }
    }
    return pool->status;
}

static void hold(void *user, const void *data, size_t size) {
    tas_writes *writes = user;
    range held = {(uintptr_t)data, (uintptr_t)data + size};
    tas_list_add(writes->pool, &writes->held, &held, sizeof held);
}

tas_status tas_writes_report(tas_writes *writes, const tas_doctor_desc *desc, tas_frame frame) {
    writes->held.count = 0;
    tas_status status = tas_state_visit_memory(desc->game->state, hold, writes);
    for (size_t i = 0; i < writes->segments.count && status == TAS_OK; i++) {
        status = report_segment(writes, segment_at(writes, i), desc, frame);
    }
    return status;
}
