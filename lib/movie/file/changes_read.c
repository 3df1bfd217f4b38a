/* Applies the texts and the branches of one EDIT chunk after another. */
#include "movie/file/changes_read.h"
#include "base/error.h"

#include <string.h>

static tas_status malformed(const char *what) {
    return TAS_ERROR(TAS_ERROR_CORRUPT, "%s", what);
}

static tas_status read_texts(tas_change_reader *reader, tas_reader *in) {
    for (const char *key; *(key = tas_read_string(in, "a text's key", TAS_NAME_LIMIT));) {
        const char *text =
            tas_read_u8(in) ? tas_read_string(in, "a text", TAS_CREDIT_TEXT_LIMIT) : NULL;
        TAS_TRY(in->status);
        TAS_TRY(tas_weigh(&reader->weight_left, TAS_PART_WEIGHT));
        TAS_TRY(tas_movie_set_text(reader->movie, key, text));
    }
    return in->status;
}

static tas_frame read_frames(tas_reader *in) {
    return (tas_frame)tas_read_count(in, "frames", TAS_LOG_MAX_FRAMES, 0);
}

/* One of the sources before the branch that is being read, or null for none. */
static tas_status read_base(const tas_change_reader *reader, tas_reader *in,
                            const tas_branch **out) {
    uint64_t number = tas_read_varint(in);
    TAS_TRY(in->status);
    if (number >= reader->source_count) {
        return malformed("it is based on a branch that is not there");
    }
    *out = number > 0 ? &reader->sources[number - 1] : NULL;
    return TAS_OK;
}

static tas_status read_markers(tas_change_reader *reader, tas_reader *in, tas_markers *markers) {
    const tas_branch *base = NULL;
    TAS_TRY(read_base(reader, in, &base));
    if (base) {
        *markers = tas_markers_copy(base->markers);
    }
    tas_memory *memory = &reader->movie->memory;
    tas_frame frame = read_frames(in);
    tas_frame removed = read_frames(in);
    tas_frame inserted = read_frames(in);
    size_t count = tas_read_count(in, "markers", TAS_LOG_MAX_FRAMES, 2);
    TAS_TRY(in->status);
    TAS_TRY(tas_weigh(&reader->weight_left, (uint64_t)count * TAS_MARKER_WEIGHT));
    TAS_TRY(tas_markers_splice(memory, markers, frame, removed, inserted));
    for (; count > 0; count--) {
        frame += read_frames(in);
        const char *note = tas_read_string(in, "a note", TAS_NOTE_LIMIT);
        TAS_TRY(in->status);
        TAS_TRY(tas_markers_set(memory, markers, frame++, note, strlen(note)));
    }
    return TAS_OK;
}

static tas_status read_hashes(const tas_change_reader *reader, tas_reader *in, tas_branch *branch) {
    tas_hashes *hashes = &branch->hashes;
    const tas_branch *base = NULL;
    TAS_TRY(read_base(reader, in, &base));
    if (base) {
        *hashes = tas_hashes_copy(&base->hashes);
    }
    uint64_t kept = tas_read_varint(in);
    size_t count = tas_read_count(in, "hashes", TAS_LOG_MAX_FRAMES + 1, sizeof(uint64_t) + 1);
    size_t size = count * sizeof(uint64_t);
    tas_reader values = tas_reader_open(tas_read_bytes(in, size), size);
    TAS_TRY(in->status);
    if (kept > (uint64_t)hashes->count) {
        return malformed("it copies hashes that are not there");
    }
    tas_frame last = kept > 0 ? tas_hashes_at(hashes, (int64_t)kept - 1).frame : TAS_NO_FRAME;
    tas_hashes_drop_after(hashes, last);
    for (; count > 0; count--) {
        last += 1 + read_frames(in);
        TAS_TRY(in->status);
        TAS_TRY(tas_hashes_note(hashes, last, tas_read_u64(&values)));
    }
    return last > tas_log_length(&branch->log) ? malformed("a hash lies past its end") : TAS_OK;
}

/* Adds a source, unless it fails before there is one. */
static tas_status read_branch(tas_change_reader *reader, tas_reader *in) {
    tas_movie *movie = reader->movie;
    const char *name = tas_read_string(in, "a branch's name", TAS_NAME_LIMIT);
    TAS_TRY(in->status);
    TAS_TRY(tas_weigh(&reader->weight_left, TAS_PART_WEIGHT));
    TAS_TRY(TAS_GROW(&movie->memory, reader->sources, reader->source_capacity,
                     reader->source_count + 1));
    tas_branch *branch = &reader->sources[reader->source_count++];
    TAS_TRY(tas_branch_make(&movie->memory, movie->controls.packed_size, name, branch));
    tas_status status = tas_inputs_read(reader, in);
    status = status == TAS_OK ? read_markers(reader, in, &branch->markers) : status;
    status = status == TAS_OK ? read_hashes(reader, in, branch) : status;
    return status == TAS_OK ? TAS_OK : TAS_ERROR_IN(status, "branch \"%s\"", name);
}

/* Moves the new sources to their indexes, which rise and so never pass them, and drops the rest. */
static void keep_branches(tas_change_reader *reader, size_t old_count, const uint16_t *indexes,
                          size_t count) {
    for (size_t i = old_count; i < reader->source_count; i++) {
        tas_branch *slot = &reader->sources[indexes[i - old_count]];
        tas_branch replaced = *slot;
        *slot = reader->sources[i];
        reader->sources[i] = replaced;
    }
    while (reader->source_count > count) {
        tas_branch_release(&reader->sources[--reader->source_count]);
    }
}

static tas_status read_branches(tas_change_reader *reader, tas_reader *in) {
    size_t count = tas_read_count(in, "branches", TAS_BRANCH_LIMIT, 0);
    uint64_t current = tas_read_varint(in);
    TAS_TRY(in->status);
    if (current >= count) {
        return malformed("the current branch is not there");
    }
    uint16_t indexes[TAS_BRANCH_LIMIT] = {0};
    size_t old_count = reader->source_count;
    size_t known = old_count;
    for (size_t least = 0; in->left > 0;) {
        uint64_t index = tas_read_varint(in);
        TAS_TRY(in->status);
        if (index < least || index >= count || index > known) {
            return malformed("the branches are out of order");
        }
        indexes[reader->source_count - old_count] = (uint16_t)index;
        TAS_TRY(read_branch(reader, in));
        known += index == known;
        least = (size_t)index + 1;
    }
    if (known < count) {
        return malformed("a branch is missing");
    }
    keep_branches(reader, old_count, indexes, count);
    reader->current = (size_t)current;
    return TAS_OK;
}

tas_status tas_changes_read(tas_change_reader *reader, tas_reader *in) {
    reader->movie->contents.rerecords = tas_read_varint(in);
    TAS_TRY(read_texts(reader, in));
    return read_branches(reader, in);
}

tas_status tas_changes_finish(tas_change_reader *reader) {
    tas_document *document = &reader->movie->contents.document;
    for (size_t i = 0; i < reader->source_count; i++) {
        TAS_TRY(tas_document_put(document, i, &reader->sources[i]));
    }
    return tas_document_switch(document, reader->current);
}

void tas_changes_release(tas_change_reader *reader) {
    if (reader->movie) {
        tas_memory *memory = &reader->movie->memory;
        keep_branches(reader, reader->source_count, NULL, 0);
        tas_free(memory, reader->sources, reader->source_capacity * sizeof *reader->sources);
        tas_buffer_release(&reader->converted, memory);
    }
}
