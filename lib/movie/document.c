#include "movie/document.h"

#include "base/error.h"
#include "base/layout.h"

#include <string.h>

/* A branch that is not current. Shelves share it. */
typedef struct shelved {
    size_t references;
    tas_branch branch;
} shelved;

/* Null stands for a shelf whose only slot is the current branch's. */
typedef struct tas_shelf {
    size_t references;
    size_t count;
    shelved *slots[]; /* null at the current branch */
} tas_shelf;

tas_status tas_branch_make(tas_memory *memory, size_t packed_size, const char *name,
                           tas_branch *out) {
    *out =
        (tas_branch){.log = tas_log_make(memory, packed_size), .hashes = tas_hashes_make(memory)};
    return tas_branch_rename(out, name);
}

tas_branch tas_branch_copy(const tas_branch *branch) {
    return (tas_branch){
        .name = tas_text_retain(branch->name),
        .log = tas_log_copy(&branch->log),
        .markers = tas_markers_copy(branch->markers),
        .hashes = tas_hashes_copy(&branch->hashes),
    };
}

void tas_branch_release(tas_branch *branch) {
    tas_text_release(branch->log.memory, branch->name);
    tas_markers_release(branch->log.memory, branch->markers);
    tas_log_release(&branch->log);
    tas_hashes_release(&branch->hashes);
    *branch = (tas_branch){0};
}

tas_status tas_branch_rename(tas_branch *branch, const char *name) {
    TAS_TRY(tas_check_name("a branch", name));
    tas_text *old = branch->name;
    TAS_TRY(tas_text_make(branch->log.memory, name, strlen(name), &branch->name));
    tas_text_release(branch->log.memory, old);
    return TAS_OK;
}

static tas_memory *memory_of(const tas_document *document) {
    return document->branch.log.memory;
}

static size_t shelf_size(size_t count) {
    return sizeof(tas_shelf) + count * sizeof(shelved *);
}

static void release_slot(tas_memory *memory, shelved *slot) {
    if (slot && --slot->references == 0) {
        tas_branch_release(&slot->branch);
        tas_free(memory, slot, sizeof *slot);
    }
}

static void release_shelf(tas_memory *memory, tas_shelf *shelf) {
    if (shelf && --shelf->references == 0) {
        for (size_t i = 0; i < shelf->count; i++) {
            release_slot(memory, shelf->slots[i]);
        }
        tas_free(memory, shelf, shelf_size(shelf->count));
    }
}

tas_document tas_document_copy(const tas_document *document) {
    if (document->shelf) {
        document->shelf->references++;
    }
    return (tas_document){tas_branch_copy(&document->branch), document->current, document->shelf};
}

void tas_document_release(tas_document *document) {
    release_shelf(memory_of(document), document->shelf);
    tas_branch_release(&document->branch);
    *document = (tas_document){0};
}

size_t tas_document_branch_count(const tas_document *document) {
    return document->shelf ? document->shelf->count : 1;
}

static shelved *slot_at(const tas_document *document, size_t index) {
    return document->shelf && index < document->shelf->count ? document->shelf->slots[index] : NULL;
}

static tas_branch *branch_at(tas_document *document, size_t index) {
    shelved *slot = slot_at(document, index);
    return slot ? &slot->branch : &document->branch;
}

const tas_branch *tas_document_branch(const tas_document *document, size_t index) {
    if (index == document->current) {
        return &document->branch;
    }
    const shelved *slot = slot_at(document, index);
    return slot ? &slot->branch : NULL;
}

size_t tas_document_find(const tas_document *document, const char *name) {
    for (size_t index = 0;; index++) {
        const tas_branch *branch = tas_document_branch(document, index);
        if (!branch || strcmp(branch->name->bytes, name) == 0) {
            return index;
        }
    }
}

/* Gives the document a shelf of its own with `count` slots, leaving out the one at `skipped`. */
static tas_status renew_shelf(tas_document *document, size_t count, size_t skipped) {
    tas_memory *memory = memory_of(document);
    tas_shelf *shelf = tas_allocate(memory, shelf_size(count));
    if (!shelf) {
        return tas_memory_failure(memory);
    }
    shelf->references = 1;
    shelf->count = count;
    for (size_t i = 0; i < count; i++) {
        shelf->slots[i] = slot_at(document, i < skipped ? i : i + 1);
        if (shelf->slots[i]) {
            shelf->slots[i]->references++;
        }
    }
    release_shelf(memory, document->shelf);
    document->shelf = shelf;
    return TAS_OK;
}

static tas_status shelve(tas_document *document, size_t index, const tas_branch *branch) {
    tas_memory *memory = memory_of(document);
    shelved *slot = tas_allocate(memory, sizeof *slot);
    if (!slot) {
        return tas_memory_failure(memory);
    }
    *slot = (shelved){.references = 1, .branch = tas_branch_copy(branch)};
    size_t count = tas_document_branch_count(document);
    tas_status status = renew_shelf(document, index < count ? count : index + 1, SIZE_MAX);
    if (status != TAS_OK) {
        release_slot(memory, slot);
        return status;
    }
    release_slot(memory, slot_at(document, index));
    document->shelf->slots[index] = slot;
    return TAS_OK;
}

static void make_current(tas_document *document, const tas_branch *branch) {
    tas_branch copy = tas_branch_copy(branch);
    tas_branch_release(&document->branch);
    document->branch = copy;
}

tas_status tas_document_put(tas_document *document, size_t index, const tas_branch *branch) {
    size_t namesake = tas_document_find(document, branch->name->bytes);
    if (namesake != index && namesake < tas_document_branch_count(document)) {
        return TAS_ERROR(TAS_ERROR_ARGUMENT, "there is a branch named \"%s\" already",
                         branch->name->bytes);
    }
    if (index >= TAS_BRANCH_LIMIT) {
        return TAS_ERROR(TAS_ERROR_LIMIT, "a movie has at most %d branches", TAS_BRANCH_LIMIT);
    }
    if (index != document->current) {
        return shelve(document, index, branch);
    }
    make_current(document, branch);
    return TAS_OK;
}

tas_status tas_document_remove(tas_document *document, size_t index) {
    if (index == document->current) {
        return TAS_ERROR(TAS_ERROR_ARGUMENT,
                         "\"%s\" is the current branch; switch to another first",
                         document->branch.name->bytes);
    }
    TAS_TRY(renew_shelf(document, tas_document_branch_count(document) - 1, index));
    if (index < document->current) {
        document->current--;
    }
    return TAS_OK;
}

tas_status tas_document_switch(tas_document *document, size_t index) {
    shelved *slot = slot_at(document, index);
    if (slot) {
        TAS_TRY(shelve(document, document->current, &document->branch));
        make_current(document, &slot->branch);
        release_slot(memory_of(document), slot);
        document->shelf->slots[index] = NULL;
        document->current = index;
    }
    return TAS_OK;
}

void tas_document_drop_hashes(tas_document *document) {
    for (size_t i = 0; i < tas_document_branch_count(document); i++) {
        tas_hashes_release(&branch_at(document, i)->hashes);
    }
}

void tas_document_move_to(tas_document *document, tas_memory *memory) {
    for (size_t i = 0; i < tas_document_branch_count(document); i++) {
        tas_branch *branch = branch_at(document, i);
        branch->log.memory = memory;
        branch->hashes.entries.memory = memory;
    }
}
