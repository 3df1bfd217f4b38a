#include "movie/file/journal.h"

#include "base/error.h"
#include "base/file.h"

#include <string.h>

/* The file is written afresh once it has doubled and grown by this, so that the writing stays in
 * proportion to the editing. */
enum {
    LEAST_GROWTH = 256 << 10
};

static void release_baseline(tas_journal *journal) {
    tas_baseline *baseline = &journal->baseline;
    tas_memory *memory = &journal->movie->memory;
    for (size_t i = 0; i < baseline->credit_count; i++) {
        tas_text_release(memory, baseline->credits[i].key);
        tas_text_release(memory, baseline->credits[i].text);
    }
    tas_free(memory, baseline->credits, baseline->credit_count * sizeof *baseline->credits);
    tas_document_release(&baseline->document);
    *baseline = (tas_baseline){0};
}

void tas_journal_restart(tas_journal *journal) {
    release_baseline(journal);
    journal->written = false;
}

tas_status tas_journal_set_path(tas_journal *journal, const char *path) {
    if (path && journal->path && strcmp(path, journal->path->bytes) == 0) {
        return TAS_OK;
    }
    tas_text *copy = NULL;
    if (path) {
        TAS_TRY(tas_text_make(&journal->movie->memory, path, strlen(path), &copy));
    }
    tas_text_release(&journal->movie->memory, journal->path);
    journal->path = copy;
    tas_journal_restart(journal);
    return TAS_OK;
}

/* The file now holds the movie. Without the memory to remember that, a change starts it over. */
static void take_baseline(tas_journal *journal, const tas_movie_writer *writer) {
    tas_movie *movie = journal->movie;
    const tas_contents *contents = &movie->contents;
    size_t count = contents->credit_count;
    journal->written = true;
    journal->stamp = tas_file_get_stamp(journal->path->bytes);
    journal->revision = movie->revision;
    release_baseline(journal);
    tas_credit *credits = count > 0 ? tas_allocate(&movie->memory, count * sizeof *credits) : NULL;
    if (count > 0 && !credits) {
        return;
    }
    for (size_t i = 0; i < count; i++) {
        credits[i].key = tas_text_retain(contents->credits[i].key);
        credits[i].text = tas_text_retain(contents->credits[i].text);
    }
    journal->baseline = (tas_baseline){
        .document = tas_document_copy(&contents->document),
        .branch_count = tas_document_branch_count(&contents->document),
        .credits = credits,
        .credit_count = count,
    };
    journal->chain = writer->container.chain;
    journal->weight = writer->weight;
}

static tas_status rewrite(tas_journal *journal) {
    tas_movie_writer writer = {.container.out.memory = &journal->movie->memory};
    const tas_buffer *file = &writer.container.out.buffer;
    tas_status status = tas_movie_write_start(&writer, journal->movie, TAS_CONTAINER_JOURNAL);
    if (status == TAS_OK) {
        status = tas_file_replace(journal->path->bytes, file->bytes, file->size);
    }
    if (status == TAS_OK) {
        journal->size = journal->first_size = file->size;
        take_baseline(journal, &writer);
    }
    tas_writer_release(&writer.container.out);
    return status;
}

/* Gives TAS_ERROR_LIMIT where the file would be too long, or too heavy for its length. It does not
 * wait for the disk, which could take longer than a frame. */
static tas_status append(tas_journal *journal) {
    tas_movie_writer writer = {
        .container = {.out.memory = &journal->movie->memory, .chain = journal->chain},
        .weight = journal->weight,
    };
    const tas_buffer *chunk = &writer.container.out.buffer;
    tas_status status = tas_movie_write_changes(&writer, journal->movie, &journal->baseline);
    uint64_t size = journal->size + chunk->size;
    if (status == TAS_OK) {
        bool fits = size <= journal->first_size * 2 + LEAST_GROWTH && size <= TAS_CONTAINER_LIMIT &&
                    writer.weight <= tas_weight_allowed(size);
        status = fits ? tas_file_append(journal->path->bytes, chunk->bytes, chunk->size, false)
                      : TAS_ERROR_LIMIT;
    }
    if (status == TAS_OK) {
        journal->size = size;
        take_baseline(journal, &writer);
    }
    tas_writer_release(&writer.container.out);
    return status;
}

/* A record means nothing after any other bytes than those that it was written to follow. */
static bool is_as_it_was_left(const tas_journal *journal) {
    tas_file_stamp now = tas_file_get_stamp(journal->path->bytes);
    return now.size == journal->size && now.identity == journal->stamp.identity &&
           now.time == journal->stamp.time;
}

tas_status tas_journal_flush(tas_journal *journal) {
    if (!journal->path || (journal->written && journal->revision == journal->movie->revision)) {
        return TAS_OK;
    }
    if (journal->baseline.branch_count > 0 && is_as_it_was_left(journal)) {
        tas_status status = append(journal);
        if (status == TAS_OK) {
            return TAS_OK;
        }
        tas_journal_restart(journal);
        if (status != TAS_ERROR_LIMIT && status != TAS_ERROR_MISSING) {
            return status;
        }
    }
    return rewrite(journal);
}
