#include "chunkgrid/rules.h"
#include "rules.h"

#include <stdlib.h>

static tas_status create(const game_setup *setup, tas_state *state, void **self) {
    chunkgrid *made = *self = calloc(1, sizeof(chunkgrid));
    tas_status status = made ? chunkgrid_begin(made, setup->seed) : tas_fail("out of memory");
    return status == TAS_OK ? chunkgrid_add_blocks(made, state) : status;
}

static void destroy(void *self) {
    grid_free(&((chunkgrid *)self)->world);
    free(self);
}

game linked_rules(void) {
    return (game){.name = CHUNKGRID_NAME,
                  .version = CHUNKGRID_VERSION,
                  .input_size = sizeof(chunkgrid_input),
                  .input_fields = chunkgrid_input_fields,
                  .input_field_count = TAS_COUNT(chunkgrid_input_fields),
                  .create = create,
                  .destroy = destroy,
                  .step = chunkgrid_step};
}
