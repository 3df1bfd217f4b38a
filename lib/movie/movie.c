#include "movie/edit.h"

#include <string.h>

/* Takes the desc's table if there is no layout. */
static tas_status describe_inputs(tas_movie *movie, const tas_movie_desc *desc,
                                  const tas_layout *layout) {
    if (layout) {
        TAS_TRY(tas_layout_clone(&movie->arena, layout, &layout));
    } else if (!desc->input_fields && desc->input_field_count == 0) {
        layout = tas_layout_scalar(TAS_BYTES);
    } else {
        tas_status status = tas_layout_compile(&movie->arena, desc->input_fields,
                                               desc->input_field_count, desc->input_size, &layout);
        if (status != TAS_OK) {
            return TAS_ERROR_IN(status, "input_fields");
        }
    }
    return tas_controls_make(&movie->arena, layout, desc->input_size, &movie->controls);
}

static tas_status assemble(tas_movie *movie, const tas_movie_desc *desc, const tas_layout *layout) {
    tas_memory *memory = &movie->memory;
    const char *game = desc->game ? desc->game : "";
    TAS_TRY(tas_text_make(memory, game, strlen(game), &movie->contents.game));
    TAS_TRY(describe_inputs(movie, desc, layout));
    size_t packed_size = movie->controls.packed_size;
    TAS_TRY(tas_branch_make(memory, packed_size, "main", &movie->contents.document.branch));
    movie->unpacked = tas_arena_allocate(&movie->arena, desc->input_size);
    movie->packed = tas_arena_allocate(&movie->arena, packed_size);
    return movie->unpacked && movie->packed ? TAS_OK : tas_memory_failure(memory);
}

static tas_status check_desc(const tas_movie_desc *desc) {
    TAS_TRY(tas_check_reserved("tas_movie_desc", desc->reserved, TAS_COUNT(desc->reserved)));
    TAS_TRY(tas_check_allocator(desc->allocator));
    if (desc->input_size == 0) {
        return TAS_ERROR(TAS_ERROR_ARGUMENT, "input_size is 0; an input has at least one byte");
    }
    if (desc->input_size > TAS_MOVIE_MAX_INPUT_SIZE) {
        return TAS_ERROR(TAS_ERROR_LIMIT, "input_size is %zu; an input has at most %d bytes",
                         desc->input_size, TAS_MOVIE_MAX_INPUT_SIZE);
    }
    return desc->game && *desc->game ? tas_check_name("the game", desc->game) : TAS_OK;
}

tas_status tas_movie_create_with(const tas_movie_desc *desc, const tas_layout *layout,
                                 tas_movie **out) {
    *out = NULL;
    TAS_TRY(check_desc(desc));
    tas_memory memory = tas_memory_make(desc->allocator);
    tas_movie *movie = tas_allocate(&memory, sizeof *movie);
    if (!movie) {
        return tas_memory_failure(&memory);
    }
    *movie = (tas_movie){
        .memory = memory,
        .arena.memory = &movie->memory,
        .contents.version = desc->version,
        .undo.memory = &movie->memory,
    };
    tas_status status = assemble(movie, desc, layout);
    if (status != TAS_OK) {
        tas_movie_destroy(movie);
        return status;
    }
    *out = movie;
    return TAS_OK;
}

tas_status tas_movie_create(const tas_movie_desc *desc, tas_movie **out) {
    TAS_NEED(out);
    *out = NULL;
    TAS_NEED(desc);
    return tas_movie_create_with(desc, NULL, out);
}

static void release_contents(tas_memory *memory, tas_contents *contents) {
    for (size_t i = 0; i < contents->credit_count; i++) {
        tas_text_release(memory, contents->credits[i].key);
        tas_text_release(memory, contents->credits[i].text);
    }
    tas_free(memory, contents->credits, contents->credit_capacity * sizeof *contents->credits);
    tas_free(memory, contents->origin.bytes, contents->origin.size);
    tas_text_release(memory, contents->game);
    tas_document_release(&contents->document);
}

void tas_movie_destroy(tas_movie *movie) {
    if (movie && !movie->owned) {
        tas_undo_clear(&movie->undo);
        release_contents(&movie->memory, &movie->contents);
        tas_arena_release(&movie->arena);
        tas_free(&movie->memory, movie, sizeof *movie);
    }
}

void tas_movie_own(tas_movie *movie, bool read_only) {
    movie->owned = true;
    movie->read_only = read_only;
}

void tas_movie_destroy_owned(tas_movie *movie) {
    if (movie) {
        movie->owned = false;
        tas_movie_destroy(movie);
    }
}

void tas_movie_lock(tas_movie *movie, bool locked) {
    movie->locked = locked;
}

void tas_movie_replace(tas_movie *movie, tas_movie *source) {
    tas_undo_clear(&movie->undo);
    release_contents(&movie->memory, &movie->contents);

    /* Without these, the source's meter counts only its contents and itself. */
    tas_undo_clear(&source->undo);
    tas_arena_release(&source->arena);
    movie->memory.used += source->memory.used - sizeof *source;
    movie->contents = source->contents;
    tas_document_move_to(&movie->contents.document, &movie->memory);
    bool unsaved = source->unsaved;
    tas_free(&source->memory, source, sizeof *source);

    tas_movie_exchanged(movie, 0, NULL);
    movie->unsaved = unsaved;
}

void tas_movie_get_info(const tas_movie *movie, tas_movie_info *out) {
    if (!out) {
        return;
    }
    if (!movie) {
        *out = (tas_movie_info){.game = ""};
        return;
    }
    const tas_contents *contents = &movie->contents;
    const tas_document *document = &contents->document;
    *out = (tas_movie_info){
        .game = contents->game->bytes,
        .version = contents->version,
        .input_size = movie->controls.input_size,
        .control_count = movie->controls.count,
        .marker_count = tas_markers_count(document->branch.markers),
        .branch_count = tas_document_branch_count(document),
        .branch = document->current,
        .text_count = contents->credit_count,
        .rerecords = contents->rerecords,
        .hash_count = document->branch.hashes.count,
        .origin = contents->origin.bytes,
        .origin_size = contents->origin.size,
        .keyframe_count = contents->source.keyframe_count,
        .damage = contents->source.damage,
        .unsaved = movie->unsaved,
        .can_undo = movie->undo.latest != NULL,
        .can_redo = tas_undo_next(&movie->undo) != NULL,
    };
}

const tas_control *tas_movie_control(const tas_movie *movie, size_t index) {
    return movie && index < movie->controls.count ? &movie->controls.items[index].control : NULL;
}

void tas_movie_observe(tas_movie *movie, tas_movie_observer observer, void *user) {
    movie->observer = observer;
    movie->observer_user = user;
}

tas_status tas_movie_take_game(tas_movie *movie, const tas_movie *like) {
    const tas_text *name = like->contents.game;
    tas_text *game = NULL;
    TAS_TRY(tas_text_make(&movie->memory, name->bytes, name->length, &game));
    tas_text_release(&movie->memory, movie->contents.game);
    movie->contents.game = game;
    movie->contents.version = like->contents.version;
    movie->revision++;
    return TAS_OK;
}

tas_status tas_movie_set_origin(tas_movie *movie, const void *bytes, size_t size) {
    uint8_t *copy = NULL;
    if (bytes && size > 0) {
        copy = tas_allocate(&movie->memory, size);
        if (!copy) {
            return tas_memory_failure(&movie->memory);
        }
        memcpy(copy, bytes, size);
    }
    tas_origin *origin = &movie->contents.origin;
    tas_free(&movie->memory, origin->bytes, origin->size);
    origin->bytes = copy;
    origin->size = copy ? size : 0;
    movie->revision++;
    return TAS_OK;
}

void tas_movie_set_origin_hash(tas_movie *movie, uint64_t hash, uint64_t schema) {
    tas_origin *origin = &movie->contents.origin;
    origin->has_hash = true;
    origin->hash = hash;
    origin->schema = schema;
    movie->revision++;
}

tas_status tas_movie_note_hash(tas_movie *movie, tas_frame frame, uint64_t hash) {
    return tas_hashes_note(&movie->contents.document.branch.hashes, frame, hash);
}

bool tas_movie_find_hash(const tas_movie *movie, tas_frame frame, uint64_t *hash) {
    return tas_hashes_find(&movie->contents.document.branch.hashes, frame, hash);
}

void tas_movie_drop_hashes(tas_movie *movie) {
    tas_document_drop_hashes(&movie->contents.document);
    for (tas_undo_step *step = movie->undo.oldest; step; step = step->newer) {
        tas_document_drop_hashes(&step->document);
    }
    movie->revision++;
}

void tas_movie_note_played(tas_movie *movie, tas_frame frame) {
    if (frame > movie->played) {
        movie->played = frame;
    }
}

void tas_movie_mark_saved(tas_movie *movie) {
    movie->unsaved = false;
}

const tas_log *tas_movie_log(const tas_movie *movie) {
    return &movie->contents.document.branch.log;
}
