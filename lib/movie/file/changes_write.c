/* Writes the texts and the branches that differ from a baseline, each branch as a variation of one
 * that the reader already has. */
#include "movie/file/changes.h"

#include <string.h>

enum {
    CANDIDATES = 8 /* how many of the branches just before it a new one is compared with */
};

static void write_text(tas_change_writer *writer, const tas_text *key, const tas_text *text) {
    tas_write_string(writer->out, "a text's key", TAS_NAME_LIMIT, key->bytes);
    tas_write_u8(writer->out, text != NULL);
    if (text) {
        tas_write_string(writer->out, "a text", TAS_CREDIT_TEXT_LIMIT, text->bytes);
    }
    writer->weight += TAS_PART_WEIGHT;
}

static const tas_text *find_text(const tas_credit *credits, size_t count, const tas_text *key) {
    for (size_t i = 0; i < count; i++) {
        if (strcmp(credits[i].key->bytes, key->bytes) == 0) {
            return credits[i].text;
        }
    }
    return NULL;
}

/* Removals come first, so that the reader never holds too many. */
static void write_texts(tas_change_writer *writer, const tas_contents *now) {
    const tas_baseline *old = writer->baseline;
    for (size_t i = 0; i < old->credit_count; i++) {
        if (!find_text(now->credits, now->credit_count, old->credits[i].key)) {
            write_text(writer, old->credits[i].key, NULL);
        }
    }
    for (size_t i = 0; i < now->credit_count; i++) {
        tas_credit credit = now->credits[i];
        if (find_text(old->credits, old->credit_count, credit.key) != credit.text) {
            write_text(writer, credit.key, credit.text);
        }
    }
    tas_write_string(writer->out, "a text's key", TAS_NAME_LIMIT, "");
}

static bool same_marker(tas_marker old, tas_marker now, tas_frame shift) {
    return old.frame + shift == now.frame &&
           (old.note == now.note || strcmp(old.note->bytes, now.note->bytes) == 0);
}

/* The markers that two sets have in common: some at the start, and some at the end, which have
 * moved by `shift`. */
typedef struct overlap {
    size_t head;
    size_t tail;
    tas_frame shift;
} overlap;

static overlap find_overlap(tas_markers old, tas_markers now) {
    size_t old_count = tas_markers_count(old);
    size_t count = tas_markers_count(now);
    size_t most = old_count < count ? old_count : count;
    overlap found = {.head = tas_markers_same(old, now) ? most : 0};
    while (found.head < most &&
           same_marker(tas_markers_at(old, found.head), tas_markers_at(now, found.head), 0)) {
        found.head++;
    }
    if (found.head < most) {
        found.shift =
            tas_markers_at(now, count - 1).frame - tas_markers_at(old, old_count - 1).frame;
    }
    while (found.head + found.tail < most &&
           same_marker(tas_markers_at(old, old_count - 1 - found.tail),
                       tas_markers_at(now, count - 1 - found.tail), found.shift)) {
        found.tail++;
    }
    return found;
}

/* The frame after the first `count` markers. */
static tas_frame frame_after(tas_markers markers, size_t count) {
    return count > 0 ? tas_markers_at(markers, count - 1).frame + 1 : 0;
}

static void write_markers(tas_change_writer *writer, tas_markers old, tas_markers now) {
    overlap common = find_overlap(old, now);
    size_t old_end = tas_markers_count(old) - common.tail;
    size_t end = tas_markers_count(now) - common.tail;
    tas_frame frame = frame_after(old, common.head);
    tas_frame resumes =
        common.tail > 0 ? tas_markers_at(old, old_end).frame : frame_after(old, old_end);
    tas_write_varint(writer->out, (uint64_t)frame);
    tas_write_varint(writer->out, (uint64_t)(resumes - frame));
    tas_write_varint(writer->out, common.tail > 0 ? (uint64_t)(resumes + common.shift - frame) : 0);

    tas_write_varint(writer->out, end - common.head);
    for (size_t i = common.head; i < end; i++) {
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

typedef struct source {
    const tas_branch *branch; /* null for none */
    size_t number;
} source;

/* The sources that a branch is written as a variation of. */
typedef struct base {
    source likeliest; /* the first that was considered */
    source closest;
    tas_frame inputs; /* how many are equal at the start */
    int64_t hashes;
} base;

static void consider(base *best, const tas_branch *branch, source candidate) {
    tas_frame inputs = tas_log_first_difference(&branch->log, &candidate.branch->log);
    inputs = inputs == TAS_NO_FRAME ? tas_log_length(&branch->log) : inputs;
    int64_t hashes = tas_hashes_in_common(&branch->hashes, &candidate.branch->hashes);
    if (!best->likeliest.branch) {
        *best = (base){candidate, candidate, inputs, hashes};
    } else if (inputs + hashes > best->inputs + best->hashes) {
        *best = (base){best->likeliest, candidate, inputs, hashes};
    }
}

static base choose_in_baseline(const tas_document *old, const tas_branch *branch, size_t index) {
    base best = {0};
    const size_t likely[] = {tas_document_find(old, branch->name->bytes), index, old->current};
    for (size_t i = 0; i < TAS_COUNT(likely); i++) {
        source candidate = {tas_document_branch(old, likely[i]), likely[i]};
        if (candidate.branch) {
            consider(&best, branch, candidate);
        }
    }
    return best;
}

/* With no baseline every branch is written, so its number is its index. */
static base choose_among_earlier(const tas_document *document, size_t index) {
    base best = {0};
    const tas_branch *branch = tas_document_branch(document, index);
    for (size_t back = 1; back <= index && back <= CANDIDATES; back++) {
        consider(&best, branch,
                 (source){tas_document_branch(document, index - back), index - back});
    }
    if (index > CANDIDATES) {
        consider(&best, branch, (source){tas_document_branch(document, 0), 0});
    }
    return best;
}

static tas_markers markers_of(source from) {
    return from.branch ? from.branch->markers : (tas_markers){0};
}

static source choose_for_markers(const base *like, tas_markers markers) {
    overlap likeliest = find_overlap(markers_of(like->likeliest), markers);
    overlap closest = find_overlap(markers_of(like->closest), markers);
    return closest.head + closest.tail > likeliest.head + likeliest.tail ? like->closest
                                                                         : like->likeliest;
}

static void write_source(tas_writer *out, source from) {
    tas_write_varint(out, from.branch ? from.number + 1 : 0);
}

static bool is_unchanged(const tas_baseline *baseline, size_t index, const tas_branch *now) {
    const tas_branch *old =
        index < baseline->branch_count ? tas_document_branch(&baseline->document, index) : NULL;
    return old && old->name == now->name && old->log.root == now->log.root &&
           tas_markers_same(old->markers, now->markers) &&
           old->hashes.entries.root == now->hashes.entries.root &&
           old->hashes.count == now->hashes.count;
}

static void write_branches(tas_change_writer *writer, const tas_document *document) {
    const tas_baseline *baseline = writer->baseline;
    size_t count = tas_document_branch_count(document);
    size_t number = baseline->branch_count;
    tas_write_varint(writer->out, count);
    tas_write_varint(writer->out, document->current);
    for (size_t index = 0; index < count; index++) {
        const tas_branch *branch = tas_document_branch(document, index);
        if (is_unchanged(baseline, index, branch)) {
            continue;
        }
        base like = baseline->branch_count > 0
                        ? choose_in_baseline(&baseline->document, branch, index)
                        : choose_among_earlier(document, index);
        tas_write_varint(writer->out, index);
        tas_write_string(writer->out, "a branch's name", TAS_NAME_LIMIT, branch->name->bytes);
        tas_inputs_write(writer, &branch->log, number++, like.closest.number, like.inputs);
        source marked = choose_for_markers(&like, branch->markers);
        write_source(writer->out, marked);
        write_markers(writer, markers_of(marked), branch->markers);
        write_source(writer->out, like.closest);
        write_hashes(writer->out, &branch->hashes, like.hashes);
        writer->weight += TAS_PART_WEIGHT;
    }
}

uint64_t tas_changes_write(tas_writer *out, const tas_movie *movie, const tas_baseline *baseline) {
    tas_change_writer writer = {.out = out, .baseline = baseline};
    tas_write_varint(out, movie->contents.rerecords);
    write_texts(&writer, &movie->contents);
    write_branches(&writer, &movie->contents.document);
    tas_inputs_forget_places(&writer);
    return writer.weight;
}
