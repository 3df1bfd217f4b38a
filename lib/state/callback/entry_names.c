#include "state/callback/entry_names.h"

#include "base/bits.h"
#include "base/error.h"

#include <string.h>
#include <xxhash.h>

static bool matches(const tas_term *term, const tas_description *description) {
    if (strcmp(term->name, description->name) != 0) {
        return false;
    }
    if (description->scalar) {
        return term->layout == description->scalar;
    }
    return tas_layout_matches(term->layout, description->fields, description->field_count,
                              description->struct_size);
}

static uint32_t *bucket_of(const tas_entry_names *entry_names, const char *name) {
    return &entry_names->buckets[XXH3_64bits(name, strlen(name)) & (entry_names->bucket_count - 1)];
}

static uint32_t find(const tas_entry_names *entry_names, const tas_description *description) {
    uint32_t term =
        entry_names->count > 0 ? *bucket_of(entry_names, description->name) : TAS_NO_TERM;
    while (term != TAS_NO_TERM && !matches(&entry_names->terms[term], description)) {
        term = entry_names->terms[term].collision;
    }
    return term;
}

static void file_term(tas_entry_names *entry_names, size_t term) {
    uint32_t *bucket = bucket_of(entry_names, entry_names->terms[term].name);
    entry_names->terms[term].collision = *bucket;
    *bucket = (uint32_t)term;
}

static tas_status make_room(tas_entry_names *entry_names) {
    tas_memory *memory = entry_names->arena.memory;
    if (entry_names->count >= TAS_NO_TERM / 8) {
        return TAS_ERROR(TAS_ERROR_LIMIT, "the entries have too many different names");
    }
    TAS_TRY(TAS_GROW(memory, entry_names->terms, entry_names->capacity, entry_names->count + 1));
    if (entry_names->count < entry_names->bucket_count) {
        return TAS_OK;
    }
    size_t count = tas_max(16, 2 * entry_names->bucket_count);
    uint32_t *buckets =
        tas_resize(memory, entry_names->buckets, entry_names->bucket_count * sizeof *buckets,
                   count * sizeof *buckets);
    if (!buckets) {
        return tas_memory_failure(memory);
    }
    entry_names->buckets = memset(buckets, 0xFF, count * sizeof *buckets);
    entry_names->bucket_count = count;
    for (size_t term = 0; term < entry_names->count; term++) {
        file_term(entry_names, term);
    }
    return TAS_OK;
}

/* Compiles aside, so that a wrong table that is offered every frame leaves nothing behind. */
static tas_status compile(tas_arena *arena, const tas_description *description,
                          const tas_layout **out) {
    tas_arena trial = {.memory = arena->memory};
    const tas_layout *layout = NULL;
    tas_status status = tas_layout_compile(&trial, description->fields, description->field_count,
                                           description->struct_size, &layout);
    if (status == TAS_OK) {
        status = tas_layout_clone(arena, layout, out);
    }
    tas_arena_release(&trial);
    return status;
}

static tas_status add(tas_entry_names *entry_names, const tas_description *description,
                      uint32_t *out) {
    TAS_TRY(tas_check_name("it", description->name));
    TAS_TRY(make_room(entry_names));
    tas_term term = {.layout = description->scalar, .successor = TAS_NO_TERM};
    if (!term.layout) {
        TAS_TRY(compile(&entry_names->arena, description, &term.layout));
    }
    term.name =
        tas_arena_copy(&entry_names->arena, description->name, strlen(description->name) + 1);
    if (!term.name) {
        return tas_memory_failure(entry_names->arena.memory);
    }
    *out = (uint32_t)entry_names->count++;
    entry_names->terms[*out] = term;
    file_term(entry_names, *out);
    return TAS_OK;
}

tas_status tas_entry_names_intern(tas_entry_names *entry_names, const tas_description *description,
                                  uint32_t guess, uint32_t *out) {
    bool guessed = guess != TAS_NO_TERM && matches(&entry_names->terms[guess], description);
    *out = guessed ? guess : find(entry_names, description);
    return *out != TAS_NO_TERM ? TAS_OK : add(entry_names, description, out);
}

void tas_entry_names_release(tas_entry_names *entry_names) {
    tas_memory *memory = entry_names->arena.memory;
    tas_free(memory, entry_names->terms, entry_names->capacity * sizeof *entry_names->terms);
    tas_free(memory, entry_names->buckets,
             entry_names->bucket_count * sizeof *entry_names->buckets);
    tas_arena_release(&entry_names->arena);
}
