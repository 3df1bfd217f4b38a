#include "movie/file/bases.h"

enum {
    NEIGHBOURS = 8 /* how many of the branches just before it a new one is compared with */
};

/* Comparing can save only the bytes that are new in a branch, and so may take only that long. */
typedef struct choice {
    const tas_document *sources;
    const tas_branch *branch;
    uint64_t new_input_bytes;
    uint64_t new_hash_bytes;
    tas_bases best;
} choice;

static void consider(choice *self, size_t number) {
    const tas_branch *branch = self->branch;
    tas_branch_source candidate = {tas_document_branch(self->sources, number), number};
    if (!candidate.branch) {
        return;
    }
    tas_bases *best = &self->best;
    tas_frame inputs = tas_log_compare(&branch->log, &candidate.branch->log,
                                       tas_log_effort_for(self->new_input_bytes));
    inputs = inputs == TAS_NO_FRAME ? tas_log_length(&branch->log) : inputs;
    if (!best->inputs.branch || inputs > best->equal_inputs) {
        best->inputs = candidate;
        best->equal_inputs = inputs;
    }
    int64_t hashes = tas_hashes_in_common(&branch->hashes, &candidate.branch->hashes,
                                          tas_log_effort_for(self->new_hash_bytes));
    if (!best->hashes.branch || hashes > best->equal_hashes) {
        best->hashes = candidate;
        best->equal_hashes = hashes;
    }
}

tas_bases tas_bases_in_baseline(const tas_document *old, const tas_branch *branch, size_t index) {
    choice self = {.sources = old, .branch = branch};
    size_t namesake = tas_document_find(old, branch->name->bytes);
    consider(&self, namesake);
    tas_branch_source same = self.best.inputs;
    consider(&self, index);
    consider(&self, old->current);
    self.best.markers = same.branch ? same : self.best.inputs;
    return self.best;
}

/* Neighbours may have equal inputs and hashes without sharing them. */
tas_bases tas_bases_among_earlier(tas_lineage *lineage, const tas_document *document,
                                  size_t index) {
    const tas_branch *branch = tas_document_branch(document, index);
    tas_kinship inputs =
        tas_lineage_meet_log(lineage, index, &branch->log, tas_log_length(&branch->log));
    tas_kinship hashes =
        tas_lineage_meet_log(lineage, index, &branch->hashes.entries, branch->hashes.count);
    tas_kinship markers = tas_lineage_meet_markers(lineage, index, branch->markers);
    choice self = {.sources = document,
                   .branch = branch,
                   .new_input_bytes = inputs.new_bytes,
                   .new_hash_bytes = hashes.new_bytes};
    for (size_t back = 1; back <= index && back <= NEIGHBOURS; back++) {
        consider(&self, index - back);
    }
    if (index > NEIGHBOURS) {
        consider(&self, 0);
    }
    if (inputs.has_kin) {
        consider(&self, inputs.kin);
    }
    if (hashes.has_kin) {
        consider(&self, hashes.kin);
    }
    if (markers.has_kin) {
        self.best.markers =
            (tas_branch_source){tas_document_branch(document, markers.kin), markers.kin};
    }
    return self.best;
}
