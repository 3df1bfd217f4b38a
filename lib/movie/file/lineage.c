#include "movie/file/lineage.h"

#include "movie/rope.h"

typedef struct meeting {
    tas_lineage *lineage;
    size_t branch;
    size_t chunk_size;
    tas_kinship found;
} meeting;

/* Whether the node is met for the first time, and so has yet to be looked into. */
static bool bring_in(meeting *self, const void *node) {
    tas_lineage *lineage = self->lineage;
    const tas_mapping *known = tas_pointer_map_find(&lineage->bringers, node);
    if (known && known->index < self->branch && known->index >= self->found.kin) {
        self->found.has_kin = true;
        self->found.kin = known->index;
    } else if (!known && lineage->status == TAS_OK) {
        lineage->status = tas_pointer_map_add(&lineage->bringers,
                                              (tas_mapping){.key = node, .index = self->branch});
    }
    return !known && lineage->status == TAS_OK;
}

/* A node that reaches past `count` is left for a branch that has all of it. */
static void meet_rope(meeting *self, const tas_rope *node, tas_frame count) {
    if (!node || count <= 0 || (node->length <= count && !bring_in(self, node))) {
        return;
    }
    if (node->left) {
        meet_rope(self, node->left, count);
        meet_rope(self, node->right, count - node->left->length);
    } else if (node->is_chunk) {
        self->found.new_bytes += self->chunk_size;
    }
}

tas_kinship tas_lineage_meet_log(tas_lineage *lineage, size_t branch, const tas_log *log,
                                 tas_frame count) {
    meeting self = {
        .lineage = lineage, .branch = branch, .chunk_size = tas_rope_chunk_size(log->input_size)};
    meet_rope(&self, log->root, count);
    return self.found;
}

static void meet_markers(meeting *self, tas_markers markers) {
    if (markers.root && bring_in(self, markers.root)) {
        meet_markers(self, tas_markers_side(markers, false));
        meet_markers(self, tas_markers_side(markers, true));
    }
}

tas_kinship tas_lineage_meet_markers(tas_lineage *lineage, size_t branch, tas_markers markers) {
    meeting self = {.lineage = lineage, .branch = branch};
    meet_markers(&self, markers);
    return self.found;
}
