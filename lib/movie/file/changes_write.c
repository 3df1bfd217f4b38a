/* Writes the texts and the branches that differ from a baseline, each branch as a variation of one
 * that the reader already has. */
#include "movie/file/changes_write.h"

#include "movie/file/bases.h"
#include "movie/file/inputs_write.h"
#include "movie/file/marker_patches.h"

#include <string.h>

/* A patch for the branch at `index`, on the markers that the branch at `base` has by then. */
typedef struct tas_sequel {
    size_t index;
    size_t base;
    tas_marker_patch patch;
} sequel;

static void write_text(tas_change_writer *writer, const tas_text *key, const tas_text *text) {
    tas_write_string(writer->out, "a text's key", TAS_NAME_LIMIT, key->bytes);
    tas_write_u8(writer->out, text != NULL);
    if (text) {
        tas_write_string(writer->out, "a text", TAS_CREDIT_TEXT_LIMIT, text->bytes);
    }
    writer->weight += TAS_PART_WEIGHT;
}

/* Both lists are in order of key, so `*next` only goes forward. */
static const tas_text *find_text(const tas_credit *credits, size_t count, size_t *next,
                                 const tas_text *key) {
    for (; *next < count; ++*next) {
        int order = strcmp(credits[*next].key->bytes, key->bytes);
        if (order >= 0) {
            return order == 0 ? credits[*next].text : NULL;
        }
    }
    return NULL;
}

/* Removals come first, so that the reader never holds too many. */
static void write_texts(tas_change_writer *writer, const tas_baseline *old) {
    const tas_contents *now = &writer->movie->contents;
    for (size_t i = 0, next = 0; i < old->credit_count; i++) {
        if (!find_text(now->credits, now->credit_count, &next, old->credits[i].key)) {
            write_text(writer, old->credits[i].key, NULL);
        }
    }
    for (size_t i = 0, next = 0; i < now->credit_count; i++) {
        tas_credit credit = now->credits[i];
        if (find_text(old->credits, old->credit_count, &next, credit.key) != credit.text) {
            write_text(writer, credit.key, credit.text);
        }
    }
}

static void write_patch(tas_change_writer *writer, tas_markers now, tas_marker_patch patch) {
    tas_write_varint(writer->out, (uint64_t)patch.frame);
    tas_write_varint(writer->out, (uint64_t)patch.removed);
    tas_write_varint(writer->out, (uint64_t)patch.inserted);
    tas_write_varint(writer->out, patch.end - patch.first);
    tas_frame frame = patch.frame;
    for (size_t i = patch.first; i < patch.end; i++) {
        tas_marker marker = tas_markers_at(now, i);
        tas_write_varint(writer->out, (uint64_t)(marker.frame - frame));
        tas_write_string(writer->out, "a note", TAS_NOTE_LIMIT, marker.note->bytes);
        writer->weight += TAS_MARKER_WEIGHT;
        frame = marker.frame + 1;
    }
}

/* The frames and the hashes lie apart, since only the frames compress. */
static void write_hashes(tas_writer *out, const tas_hashes *hashes, int64_t kept) {
    tas_write_varint(out, (uint64_t)kept);
    tas_write_varint(out, (uint64_t)(hashes->count - kept));
    for (int64_t i = kept; i < hashes->count; i++) {
        tas_write_u64(out, tas_hashes_at(hashes, i).hash);
    }
    tas_frame next = kept > 0 ? tas_hashes_at(hashes, kept - 1).frame + 1 : 0;
    for (int64_t i = kept; i < hashes->count; i++) {
        tas_frame frame = tas_hashes_at(hashes, i).frame;
        tas_write_varint(out, (uint64_t)(frame - next));
        next = frame + 1;
    }
}

static void write_source(tas_writer *out, tas_branch_source from) {
    tas_write_varint(out, from.branch ? from.number + 1 : 0);
}

/* What the branches' records share while the first chunk is written. */
typedef struct first_chunk {
    tas_change_writer *writer;
    const tas_baseline *baseline;
    tas_inputs_writer inputs;
    tas_lineage lineage;
    size_t number;                         /* of the source that the next record is */
    bool has_sequel[2 * TAS_BRANCH_LIMIT]; /* by source */
} first_chunk;

static void take_status(tas_writer *out, tas_status status) {
    out->status = out->status == TAS_OK ? status : out->status;
}

static tas_status add_sequel(first_chunk *chunk, sequel next) {
    tas_change_writer *writer = chunk->writer;
    TAS_TRY(TAS_GROW(writer->out->memory, writer->sequels, writer->sequel_capacity,
                     writer->sequel_count + 1));
    writer->sequels[writer->sequel_count++] = next;
    chunk->has_sequel[chunk->number] = true;
    return TAS_OK;
}

static void write_markers(first_chunk *chunk, tas_branch_source from, size_t index,
                          tas_markers markers) {
    tas_writer *out = chunk->writer->out;
    tas_marker_patches patches = {.memory = out->memory};
    tas_markers old = from.branch ? from.branch->markers : (tas_markers){0};
    tas_status status = tas_marker_patches_find(&patches, old, markers);
    if (status == TAS_OK) {
        /* Markers that are not yet whole cannot be patched. No baseline's are such. */
        bool waits = from.branch && chunk->has_sequel[from.number];
        write_source(out, waits ? (tas_branch_source){0} : from);
        write_patch(chunk->writer, markers, waits ? (tas_marker_patch){0} : patches.items[0]);
        for (size_t i = waits ? 0 : 1; i < patches.count && status == TAS_OK; i++) {
            status =
                add_sequel(chunk, (sequel){index, i > 0 ? index : from.number, patches.items[i]});
        }
    }
    take_status(out, status);
    tas_marker_patches_release(&patches);
}

static bool is_unchanged(const tas_baseline *baseline, size_t index, const tas_branch *now) {
    const tas_branch *old =
        index < baseline->branch_count ? tas_document_branch(&baseline->document, index) : NULL;
    return old && old->name == now->name && old->log.root == now->log.root &&
           tas_markers_same(old->markers, now->markers) &&
           old->hashes.entries.root == now->hashes.entries.root &&
           old->hashes.count == now->hashes.count;
}

/* What lies between the texts and the records. */
static void write_branch_count(tas_writer *out, const tas_document *document) {
    tas_write_string(out, "a text's key", TAS_NAME_LIMIT, "");
    tas_write_varint(out, tas_document_branch_count(document));
    tas_write_varint(out, document->current);
}

static void begin_record(tas_change_writer *writer, size_t index, const tas_branch *branch) {
    tas_write_varint(writer->out, index);
    tas_write_string(writer->out, "a branch's name", TAS_NAME_LIMIT, branch->name->bytes);
    writer->weight += TAS_PART_WEIGHT;
}

static void write_record(first_chunk *chunk, size_t index, const tas_branch *branch) {
    tas_change_writer *writer = chunk->writer;
    const tas_document *document = &writer->movie->contents.document;
    tas_bases like = chunk->baseline->branch_count > 0
                         ? tas_bases_in_baseline(&chunk->baseline->document, branch, index)
                         : tas_bases_among_earlier(&chunk->lineage, document, index);
    take_status(writer->out, chunk->lineage.status);
    tas_inputs_base inputs = {like.inputs.branch ? &like.inputs.branch->log : NULL,
                              like.inputs.number, like.equal_inputs};
    begin_record(writer, index, branch);
    writer->weight += tas_inputs_write(&chunk->inputs, &branch->log, chunk->number, inputs);
    write_markers(chunk, like.markers, index, branch->markers);
    write_source(writer->out, like.hashes);
    write_hashes(writer->out, &branch->hashes, like.equal_hashes);
    chunk->number++;
}

void tas_changes_write(tas_change_writer *writer, const tas_baseline *baseline) {
    const tas_contents *contents = &writer->movie->contents;
    tas_write_varint(writer->out, contents->rerecords);
    write_texts(writer, baseline);
    write_branch_count(writer->out, &contents->document);
    first_chunk chunk = {
        .writer = writer,
        .baseline = baseline,
        .inputs = tas_inputs_writer_make(writer->out, baseline),
        .lineage.bringers.memory = writer->out->memory,
        .number = baseline->branch_count,
    };
    for (size_t index = 0; index < tas_document_branch_count(&contents->document); index++) {
        const tas_branch *branch = tas_document_branch(&contents->document, index);
        if (writer->out->status == TAS_OK && !is_unchanged(baseline, index, branch)) {
            write_record(&chunk, index, branch);
        }
    }
    tas_inputs_writer_release(&chunk.inputs);
    tas_pointer_map_release(&chunk.lineage.bringers);
}

void tas_changes_write_sequel(tas_change_writer *writer, size_t index) {
    const tas_contents *contents = &writer->movie->contents;
    sequel next = writer->sequels[index];
    const tas_branch *branch = tas_document_branch(&contents->document, next.index);
    tas_write_varint(writer->out, contents->rerecords);
    write_branch_count(writer->out, &contents->document);
    begin_record(writer, next.index, branch);
    writer->weight += tas_inputs_write_same(writer->out, &branch->log, next.index);
    write_source(writer->out, (tas_branch_source){branch, next.base});
    write_patch(writer, branch->markers, next.patch);
    write_source(writer->out, (tas_branch_source){branch, next.index});
    write_hashes(writer->out, &branch->hashes, branch->hashes.count);
}

void tas_change_writer_release(tas_change_writer *writer) {
    tas_free(writer->out->memory, writer->sequels, writer->sequel_capacity * sizeof(sequel));
}
