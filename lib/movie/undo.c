#include "movie/undo.h"

static void free_step(const tas_undo *undo, tas_undo_step *step) {
    tas_document_release(&step->document);
    tas_free(undo->memory, step, sizeof *step);
}

static void free_from(const tas_undo *undo, tas_undo_step *step) {
    while (step) {
        tas_undo_step *newer = step->newer;
        free_step(undo, step);
        step = newer;
    }
}

tas_undo_step *tas_undo_next(const tas_undo *undo) {
    return undo->latest ? undo->latest->newer : undo->oldest;
}

void tas_undo_push(tas_undo *undo, tas_undo_step *step) {
    free_from(undo, tas_undo_next(undo));
    step->older = undo->latest;
    step->newer = NULL;
    *(undo->latest ? &undo->latest->newer : &undo->oldest) = step;
    undo->latest = step;
    undo->count++;
    tas_undo_step *oldest = undo->oldest;
    if (undo->count > TAS_UNDO_LIMIT && oldest->newer) {
        undo->oldest = oldest->newer;
        undo->oldest->older = NULL;
        undo->count--;
        free_step(undo, oldest);
    }
}

static const tas_document *trade(tas_undo_step *step, tas_document *document) {
    tas_document left = *document;
    *document = step->document;
    step->document = left;
    return &step->document;
}

const tas_document *tas_undo_back(tas_undo *undo, tas_document *document) {
    tas_undo_step *step = undo->latest;
    undo->latest = step->older;
    undo->count--;
    return trade(step, document);
}

const tas_document *tas_undo_forward(tas_undo *undo, tas_document *document) {
    undo->latest = tas_undo_next(undo);
    undo->count++;
    return trade(undo->latest, document);
}

void tas_undo_clear(tas_undo *undo) {
    free_from(undo, undo->oldest);
    *undo = (tas_undo){.memory = undo->memory};
}
