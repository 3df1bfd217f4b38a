#include "match/local_players.h"

#include <string.h>

void tas_local_players_set_delay(tas_local_players *local, uint32_t delay, uint32_t frame_rate) {
    if (delay < local->delay) {
        local->patience = frame_rate;
    }
    local->delay = delay;
}

static void give(const tas_local_players *local, tas_inputs *inputs, uint32_t player,
                 tas_frame frame, const uint8_t *packed) {
    tas_frame target = frame + local->delay;
    tas_cell previous = tas_inputs_cell(inputs, player, inputs->held[player] - 1);
    previous.present = true;
    while (inputs->held[player] < target) {
        if (!tas_inputs_add(inputs, player, previous)) {
            return;
        }
    }
    /* While a delay comes down, an input that differs is too good to skip. */
    if (inputs->held[player] == target ||
        (local->patience > 0 && inputs->held[player] <= frame + TAS_MATCH_MAX_DELAY &&
         memcmp(previous.bytes, packed, inputs->players.cell_size) != 0)) {
        (void)tas_inputs_add(inputs, player, (tas_cell){true, packed});
    }
}

bool tas_local_players_give(tas_local_players *local, tas_inputs *inputs, tas_frame frame,
                            const void *input) {
    if (local->seated == 0 || local->next == frame + 1) {
        return false;
    }
    const tas_player_layout *players = &inputs->players;
    for (uint32_t player = 0; player < players->player_count; player++) {
        if (!tas_has_player(local->seated, player)) {
            continue;
        }
        uint8_t packed[TAS_MATCH_MAX_INPUT];
        if (input) {
            const uint8_t *element =
                (const uint8_t *)input + players->offset + player * players->size;
            tas_layout_pack(players->layout, element, players->element_count, packed);
        }
        give(local, inputs, player, frame, input ? packed : tas_cell_absent().bytes);
    }
    local->next = frame + 1;
    local->patience -= local->patience > 0;
    return true;
}

static bool repeats(const tas_inputs *inputs, uint32_t player, tas_frame frame) {
    return memcmp(tas_inputs_cell(inputs, player, frame).bytes,
                  tas_inputs_cell(inputs, player, frame - 1).bytes, inputs->players.cell_size) == 0;
}

bool tas_local_players_surprise(const tas_local_players *local, const tas_inputs *inputs) {
    for (uint32_t player = 0; player < inputs->players.player_count; player++) {
        tas_frame latest = inputs->held[player] - 1;
        if (tas_has_player(local->seated, player) && latest >= 3 &&
            !repeats(inputs, player, latest) && repeats(inputs, player, latest - 1) &&
            repeats(inputs, player, latest - 2)) {
            return true;
        }
    }
    return false;
}
