#include "movie/file/journal.h"

#include "base/error.h"
#include "base/file.h"

#include <string.h>

enum {
    SMALL_SIZE = 256 << 10,  /* of a movie that is written whole in no time */
    MOST_GROWTH = 256 << 20, /* before a larger one is, if it is never saved */
    HASHES_PER_APPEND = 1 << 12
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
    journal->rewrite_failed = false;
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

/* The file now holds `movie`, which is the journal's or a copy that lacks some hashes. Without the
 * memory to remember that, a change starts the file over. */
static void take_baseline(tas_journal *journal, const tas_movie *movie,
                          const tas_movie_writer *writer) {
    const tas_contents *contents = &movie->contents;
    size_t count = contents->credit_count;
    journal->written = contents->document.branch.hashes.count ==
                       journal->movie->contents.document.branch.hashes.count;
    journal->stamp = tas_file_get_stamp(journal->path->bytes);
    journal->revision = movie->revision;
    release_baseline(journal);
    tas_credit *credits =
        count > 0 ? tas_allocate(&journal->movie->memory, count * sizeof *credits) : NULL;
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
        take_baseline(journal, journal->movie, &writer);
    }
    journal->rewrite_failed = status != TAS_OK;
    tas_writer_release(&writer.container.out);
    return status;
}

/* An undo can bring back all of a movie's hashes. They can be made again, and so may trail behind
 * by a few appends. The copy owns nothing. */
static tas_movie with_few_new_hashes(const tas_journal *journal) {
    tas_movie movie = *journal->movie;
    tas_branch *branch = &movie.contents.document.branch;
    const tas_document *old = &journal->baseline.document;
    const tas_branch *filed = tas_document_branch(old, tas_document_find(old, branch->name->bytes));
    const tas_hashes *hashes = &(filed ? filed : &old->branch)->hashes;
    int64_t most =
        tas_hashes_in_common(&branch->hashes, hashes, tas_log_effort_for(0)) + HASHES_PER_APPEND;
    branch->hashes.count = branch->hashes.count < most ? branch->hashes.count : most;
    return movie;
}

static tas_status write_record(const tas_journal *journal, const tas_movie *movie,
                               tas_movie_writer *writer) {
    tas_container_writer *container = &writer->container;
    TAS_TRY(tas_movie_write_changes(writer, movie, &journal->baseline));
    if (writer->weight <= tas_weight_allowed(journal->size + container->out.buffer.size)) {
        return TAS_OK;
    }
    /* The padding goes first, so that the file is never too heavy, wherever it is torn. */
    uint64_t weight = writer->weight;
    container->out.buffer.size = 0;
    container->chain = journal->chain;
    writer->weight = journal->weight;
    TAS_TRY(tas_movie_write_padding(container, journal->size, weight));
    return tas_movie_write_changes(writer, movie, &journal->baseline);
}

/* Gives TAS_ERROR_LIMIT where the file would be too long. It does not wait for the disk, which
 * could take longer than a frame. */
static tas_status append(tas_journal *journal) {
    tas_movie movie = with_few_new_hashes(journal);
    tas_movie_writer writer = {
        .container = {.out.memory = &journal->movie->memory, .chain = journal->chain},
        .weight = journal->weight,
    };
    const tas_buffer *record = &writer.container.out.buffer;
    tas_status status = write_record(journal, &movie, &writer);
    uint64_t size = journal->size + record->size;
    if (status == TAS_OK) {
        status = size <= TAS_CONTAINER_LIMIT
                     ? tas_file_append(journal->path->bytes, record->bytes, record->size, false)
                     : TAS_ERROR_LIMIT;
    }
    if (status == TAS_OK) {
        journal->size = size;
        take_baseline(journal, &movie, &writer);
    } else {
        /* If the bytes were taken back, the next append can follow the same record. */
        journal->stamp.time = tas_file_get_stamp(journal->path->bytes).time;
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

static bool can_append(const tas_journal *journal) {
    return journal->baseline.branch_count > 0 && is_as_it_was_left(journal);
}

static bool is_up_to_date(const tas_journal *journal) {
    return !journal->path || (journal->written && journal->revision == journal->movie->revision);
}

static bool has_doubled(const tas_journal *journal, uint64_t least_growth) {
    return journal->size > journal->first_size * 2 + least_growth;
}

/* It counts what branches share for each of them. */
static bool is_small(const tas_movie *movie) {
    const tas_contents *contents = &movie->contents;
    uint64_t size = contents->origin.size;
    for (size_t i = 0; i < contents->credit_count; i++) {
        size += contents->credits[i].text->length;
    }
    for (size_t i = 0; i < tas_document_branch_count(&contents->document); i++) {
        const tas_branch *branch = tas_document_branch(&contents->document, i);
        size += (uint64_t)tas_log_length(&branch->log) * branch->log.input_size +
                (uint64_t)branch->hashes.count * sizeof(uint64_t) +
                (uint64_t)tas_markers_count(branch->markers) * TAS_MARKER_WEIGHT;
    }
    return size <= SMALL_SIZE;
}

static tas_status bring_up_to_date(tas_journal *journal) {
    if (can_append(journal)) {
        tas_status status = append(journal);
        if (status != TAS_ERROR_LIMIT && status != TAS_ERROR_MISSING) {
            return status;
        }
    }
    tas_journal_restart(journal);
    return rewrite(journal);
}

tas_status tas_journal_flush(tas_journal *journal) {
    /* A full disk must not make each try cost the whole movie. */
    bool rests = journal->rewrite_failed && !can_append(journal) && !is_small(journal->movie);
    return rests || is_up_to_date(journal) ? TAS_OK : bring_up_to_date(journal);
}

tas_status tas_journal_maintain(tas_journal *journal) {
    if (!is_up_to_date(journal)) {
        TAS_TRY(bring_up_to_date(journal));
    }
    if (journal->path && !journal->rewrite_failed && has_doubled(journal, SMALL_SIZE) &&
        (has_doubled(journal, MOST_GROWTH) || is_small(journal->movie))) {
        tas_journal_compact(journal);
    }
    return TAS_OK;
}

void tas_journal_compact(tas_journal *journal) {
    if (journal->path && has_doubled(journal, SMALL_SIZE) && can_append(journal)) {
        (void)rewrite(journal);
    }
}
