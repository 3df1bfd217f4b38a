#include "state/dictionary.h"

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

static uint32_t *bucket_of(const tas_dictionary *dictionary, const char *name) {
    return &dictionary->buckets[XXH3_64bits(name, strlen(name)) & (dictionary->bucket_count - 1)];
}

static uint32_t find(const tas_dictionary *dictionary, const tas_description *description) {
    uint32_t term = dictionary->count > 0 ? *bucket_of(dictionary, description->name) : TAS_NO_TERM;
    while (term != TAS_NO_TERM && !matches(&dictionary->terms[term], description)) {
        term = dictionary->terms[term].collision;
    }
    return term;
}

static void file_term(tas_dictionary *dictionary, size_t term) {
    uint32_t *bucket = bucket_of(dictionary, dictionary->terms[term].name);
    dictionary->terms[term].collision = *bucket;
    *bucket = (uint32_t)term;
}

static tas_status make_room(tas_dictionary *dictionary) {
    tas_memory *memory = dictionary->arena.memory;
    if (dictionary->count >= TAS_NO_TERM / 8) {
        return TAS_ERROR(TAS_ERROR_LIMIT, "the entries have too many different names");
    }
    TAS_TRY(TAS_GROW(memory, dictionary->terms, dictionary->capacity, dictionary->count + 1));
    if (dictionary->count < dictionary->bucket_count) {
        return TAS_OK;
    }
    size_t count = tas_max(16, 2 * dictionary->bucket_count);
    uint32_t *buckets =
        tas_resize(memory, dictionary->buckets, dictionary->bucket_count * sizeof *buckets,
                   count * sizeof *buckets);
    if (!buckets) {
        return tas_memory_failure(memory);
    }
    dictionary->buckets = memset(buckets, 0xFF, count * sizeof *buckets);
    dictionary->bucket_count = count;
    for (size_t term = 0; term < dictionary->count; term++) {
        file_term(dictionary, term);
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

static tas_status add(tas_dictionary *dictionary, const tas_description *description,
                      uint32_t *out) {
    TAS_TRY(tas_check_name("it", description->name));
    TAS_TRY(make_room(dictionary));
    tas_term term = {.layout = description->scalar, .successor = TAS_NO_TERM};
    if (!term.layout) {
        TAS_TRY(compile(&dictionary->arena, description, &term.layout));
    }
    term.name =
        tas_arena_copy(&dictionary->arena, description->name, strlen(description->name) + 1);
    if (!term.name) {
        return tas_memory_failure(dictionary->arena.memory);
    }
    *out = (uint32_t)dictionary->count++;
    dictionary->terms[*out] = term;
    file_term(dictionary, *out);
    return TAS_OK;
}

tas_status tas_dictionary_intern(tas_dictionary *dictionary, const tas_description *description,
                                 uint32_t guess, uint32_t *out) {
    bool guessed = guess != TAS_NO_TERM && matches(&dictionary->terms[guess], description);
    *out = guessed ? guess : find(dictionary, description);
    return *out != TAS_NO_TERM ? TAS_OK : add(dictionary, description, out);
}

void tas_dictionary_release(tas_dictionary *dictionary) {
    tas_memory *memory = dictionary->arena.memory;
    tas_free(memory, dictionary->terms, dictionary->capacity * sizeof *dictionary->terms);
    tas_free(memory, dictionary->buckets, dictionary->bucket_count * sizeof *dictionary->buckets);
    tas_arena_release(&dictionary->arena);
}
