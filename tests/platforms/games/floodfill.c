#include "floodfill/rules.h"
#include "rules.h"

#include <stdlib.h>

/* The levels come with the movie, so this needs no JSON. */
static tas_status create(const game_setup *setup, tas_state *state, void **self) {
    floodfill *made = *self = calloc(1, sizeof(floodfill));
    if (!made) {
        return tas_fail("out of memory");
    }
    floodfill_begin(made, setup->seed);
    return floodfill_add_blocks(made, state);
}

game linked_rules(void) {
    return (game){.name = FLOODFILL_NAME,
                  .version = FLOODFILL_VERSION,
                  .input_size = sizeof(floodfill_input),
                  .input_fields = floodfill_input_fields,
                  .input_field_count = TAS_COUNT(floodfill_input_fields),
                  .create = create,
                  .destroy = free,
                  .step = floodfill_step};
}
