#include "gameshow/production.h"
#include "rules.h"

game linked_rules(void) {
    return (game){.name = "gameshow",
                  .version = SHOW_VERSION,
                  .input_size = sizeof(show_input),
                  .input_fields = show_input_fields,
                  .input_field_count = SHOW_INPUT_FIELD_COUNT,
                  .create = production_create,
                  .destroy = production_destroy,
                  .step = production_step};
}
