/* An AVL tree of shared nodes. A node does not know its frame: the link to it does, relative to
 * the parent, so that a whole subtree moves without being copied. */
#include "movie/markers.h"

#include "base/bits.h"
#include "base/error.h"
#include "movie/log.h"

#include <string.h>

typedef struct tas_marker_node {
    tas_markers left;
    tas_markers right;
    tas_text *note;
    size_t references;
    uint32_t count;
    uint32_t height;
} node;

/* The first failure sticks, and the last result is then only fit to be released. The functions
 * that take a builder consume the trees and entries that they are given. */
typedef struct builder {
    tas_memory *memory;
    tas_status status;
} builder;

typedef struct entry {
    tas_frame frame;
    tas_text *note;
} entry;

typedef struct parts {
    tas_markers left;
    entry middle;
    tas_markers right;
} parts;

static size_t height(tas_markers tree) {
    return tree.root ? tree.root->height : 0;
}

static tas_markers moved(tas_markers tree, tas_frame distance) {
    return (tas_markers){tree.root, tree.root ? tree.frame + distance : 0};
}

tas_markers tas_markers_copy(tas_markers markers) {
    if (markers.root) {
        markers.root->references++;
    }
    return markers;
}

void tas_markers_release(tas_memory *memory, tas_markers markers) {
    node *root = markers.root;
    if (root && --root->references == 0) {
        tas_markers_release(memory, root->left);
        tas_markers_release(memory, root->right);
        tas_text_release(memory, root->note);
        tas_free(memory, root, sizeof *root);
    }
}

size_t tas_markers_count(tas_markers markers) {
    return markers.root ? markers.root->count : 0;
}

tas_markers tas_markers_side(tas_markers markers, bool after) {
    return moved(after ? markers.root->right : markers.root->left, markers.frame);
}

/* The subtree whose root is the marker at `index`. Past the last, an empty one. */
static tas_markers subtree_at(tas_markers markers, size_t index) {
    while (markers.root) {
        size_t before = tas_markers_count(markers.root->left);
        if (index == before) {
            break;
        }
        markers = tas_markers_side(markers, index > before);
        index -= index < before ? 0 : before + 1;
    }
    return markers;
}

tas_marker tas_markers_at(tas_markers markers, size_t index) {
    tas_markers found = subtree_at(markers, index);
    return found.root ? (tas_marker){found.frame, found.root->note}
                      : (tas_marker){TAS_NO_FRAME, NULL};
}

size_t tas_markers_in_common(tas_markers one, size_t one_index, tas_markers other,
                             size_t other_index) {
    tas_frame shift = subtree_at(other, other_index).frame - subtree_at(one, one_index).frame;
    for (size_t count = 0;;) {
        tas_markers first = subtree_at(one, one_index + count);
        tas_markers second = subtree_at(other, other_index + count);
        if (!first.root || !second.root || first.frame + shift != second.frame ||
            first.root->note != second.root->note) {
            return count;
        }
        count += 1 + (first.root == second.root ? tas_markers_count(first.root->right) : 0);
    }
}

const tas_text *tas_markers_find(tas_markers markers, tas_frame frame) {
    while (markers.root && markers.frame != frame) {
        markers = tas_markers_side(markers, frame > markers.frame);
    }
    return markers.root ? markers.root->note : NULL;
}

bool tas_markers_same(tas_markers one, tas_markers other) {
    return one.root == other.root && one.frame == other.frame;
}

static tas_markers make(builder *build, tas_markers left, entry middle, tas_markers right) {
    node *root = build->status == TAS_OK ? tas_allocate(build->memory, sizeof *root) : NULL;
    if (!root) {
        build->status = tas_memory_failure(build->memory);
        tas_markers_release(build->memory, left);
        tas_markers_release(build->memory, right);
        tas_text_release(build->memory, middle.note);
        return (tas_markers){0};
    }
    *root = (node){
        .left = moved(left, -middle.frame),
        .right = moved(right, -middle.frame),
        .note = middle.note,
        .references = 1,
        .count = (uint32_t)(tas_markers_count(left) + 1 + tas_markers_count(right)),
        .height = (uint32_t)tas_max(height(left), height(right)) + 1,
    };
    return (tas_markers){root, middle.frame};
}

static parts take_apart(const builder *build, tas_markers tree) {
    parts result = {
        .left = tas_markers_copy(moved(tree.root->left, tree.frame)),
        .middle = {tree.frame, tas_text_retain(tree.root->note)},
        .right = tas_markers_copy(moved(tree.root->right, tree.frame)),
    };
    tas_markers_release(build->memory, tree);
    return result;
}

/* The heights differ by two at most. */
static tas_markers balance(builder *build, tas_markers left, entry middle, tas_markers right) {
    if (left.root && height(left) > height(right) + 1) {
        parts tall = take_apart(build, left);
        if (tall.right.root && height(tall.right) > height(tall.left)) {
            parts inner = take_apart(build, tall.right);
            tall =
                (parts){make(build, tall.left, tall.middle, inner.left), inner.middle, inner.right};
        }
        return make(build, tall.left, tall.middle, make(build, tall.right, middle, right));
    }
    if (right.root && height(right) > height(left) + 1) {
        parts tall = take_apart(build, right);
        if (tall.left.root && height(tall.left) > height(tall.right)) {
            parts inner = take_apart(build, tall.left);
            tall = (parts){inner.left, inner.middle,
                           make(build, inner.right, tall.middle, tall.right)};
        }
        return make(build, make(build, left, middle, tall.left), tall.middle, tall.right);
    }
    return make(build, left, middle, right);
}

static tas_markers join(builder *build, tas_markers left, entry middle, tas_markers right) {
    if (left.root && height(left) > height(right) + 1) {
        parts tall = take_apart(build, left);
        return balance(build, tall.left, tall.middle, join(build, tall.right, middle, right));
    }
    if (right.root && height(right) > height(left) + 1) {
        parts tall = take_apart(build, right);
        return balance(build, join(build, left, middle, tall.left), tall.middle, tall.right);
    }
    return make(build, left, middle, right);
}

/* Parts the markers before `frame` from those after it. The middle has a note if it has one. */
static parts split(builder *build, tas_markers tree, tas_frame frame) {
    if (!tree.root) {
        return (parts){.middle.frame = frame};
    }
    parts top = take_apart(build, tree);
    if (frame == top.middle.frame) {
        return top;
    }
    parts result = split(build, frame < top.middle.frame ? top.left : top.right, frame);
    if (frame < top.middle.frame) {
        result.right = join(build, result.right, top.middle, top.right);
    } else {
        result.left = join(build, top.left, top.middle, result.left);
    }
    return result;
}

/* The reverse of split(). */
static tas_markers unite(builder *build, parts pieces) {
    if (pieces.middle.note) {
        return join(build, pieces.left, pieces.middle, pieces.right);
    }
    if (!pieces.right.root) {
        return pieces.left;
    }
    parts first = split(build, pieces.right, tas_markers_at(pieces.right, 0).frame);
    return join(build, pieces.left, first.middle, first.right);
}

static tas_status finish(builder *build, parts pieces, tas_markers *markers) {
    tas_markers result = unite(build, pieces);
    if (build->status != TAS_OK) {
        tas_markers_release(build->memory, result);
        return build->status;
    }
    tas_markers_release(build->memory, *markers);
    *markers = result;
    return TAS_OK;
}

static bool reads(const tas_text *held, const char *note, size_t length) {
    if (!held || !note) {
        return !held && !note;
    }
    return held->length == length && memcmp(held->bytes, note, length) == 0;
}

tas_status tas_markers_set(tas_memory *memory, tas_markers *markers, tas_frame frame,
                           const char *note, size_t length) {
    TAS_TRY(tas_log_check_range(frame, 1));
    if (length > TAS_NOTE_LIMIT) {
        return TAS_ERROR(TAS_ERROR_LIMIT, "a marker's note has at most %d bytes", TAS_NOTE_LIMIT);
    }
    if (reads(tas_markers_find(*markers, frame), note, length)) {
        return TAS_OK;
    }
    tas_text *text = NULL;
    if (note) {
        TAS_TRY(tas_text_make(memory, note, length, &text));
    }
    builder build = {.memory = memory};
    parts pieces = split(&build, tas_markers_copy(*markers), frame);
    tas_text_release(memory, pieces.middle.note);
    pieces.middle.note = text;
    return finish(&build, pieces, markers);
}

tas_status tas_markers_splice(tas_memory *memory, tas_markers *markers, tas_frame frame,
                              tas_frame removed, tas_frame inserted) {
    tas_frame last = tas_markers_at(*markers, tas_markers_count(*markers) - 1).frame;
    if (last < frame) {
        return TAS_OK;
    }
    tas_frame distance = inserted - removed;
    if (distance > 0) {
        TAS_TRY(tas_log_check_range(last + distance, 1));
    }
    builder build = {.memory = memory};
    parts head = split(&build, tas_markers_copy(*markers), frame);
    parts tail = split(&build, tas_markers_copy(*markers), frame + removed);
    tas_text_release(memory, head.middle.note);
    tas_markers_release(memory, head.right);
    tas_markers_release(memory, tail.left);
    tail.middle.frame += distance;
    return finish(&build, (parts){head.left, tail.middle, moved(tail.right, distance)}, markers);
}
