#include "match/inputs.h"

#include "base/error.h"
#include "base/schema.h"
#include "state/attach.h"

#include <string.h>

static size_t row_size(const tas_inputs *inputs) {
    return inputs->movie->controls.packed_size;
}

static uint8_t *row_at(const tas_inputs *inputs, tas_frame frame) {
    return inputs->rows + tas_slot(frame) * row_size(inputs);
}

static size_t cell_offset(const tas_inputs *inputs, uint32_t player) {
    return inputs->players.packed_offset + player * inputs->players.cell_size;
}

static const tas_log *log_of(const tas_inputs *inputs) {
    return &inputs->movie->contents.document.branch.log;
}

static void clear_ring(tas_inputs *inputs) {
    memset(inputs->rows, 0, TAS_RING * row_size(inputs));
    inputs->present[tas_slot(-1)] = (uint8_t)tas_everyone(&inputs->players);
}

tas_status tas_inputs_init(tas_inputs *inputs, const tas_match_desc *desc) {
    *inputs = (tas_inputs){.wrong = TAS_NEVER};
    tas_movie_desc movie = {
        .input_size = desc->input_size,
        .input_fields = desc->input_fields,
        .input_field_count = desc->input_field_count,
        .allocator = tas_state_allocator(desc->state),
    };
    movie.game = tas_state_game(desc->state, &movie.version);
    TAS_TRY(tas_movie_create(&movie, &inputs->movie));
    tas_movie_own(inputs->movie, true);
    inputs->memory = tas_memory_make(movie.allocator);
    inputs->arena.memory = &inputs->memory;
    inputs->absences = tas_log_make(&inputs->memory, 1);
    TAS_TRY(tas_player_layout_make(desc, &inputs->movie->controls, &inputs->players));

    inputs->rows = tas_arena_allocate(&inputs->arena, TAS_RING * row_size(inputs));
    inputs->element = tas_arena_allocate(&inputs->arena, inputs->players.size);
    if (!inputs->rows || !inputs->element) {
        return tas_memory_failure(&inputs->memory);
    }
    clear_ring(inputs);
    return TAS_OK;
}

void tas_inputs_release(tas_inputs *inputs) {
    if (inputs->movie) {
        tas_log_release(&inputs->absences);
        tas_arena_release(&inputs->arena);
        tas_movie_destroy_owned(inputs->movie);
    }
}

static tas_frame earliest(const tas_inputs *inputs, const tas_frame *frames) {
    tas_frame found = TAS_NEVER;
    for (uint32_t player = 0; player < inputs->players.player_count; player++) {
        found = tas_earlier(found, frames[player]);
    }
    return found;
}

tas_frame tas_inputs_settled(const tas_inputs *inputs) {
    return earliest(inputs, inputs->held);
}

tas_frame tas_inputs_known(const tas_inputs *inputs) {
    return earliest(inputs, inputs->known);
}

static tas_cell cell_in_ring(const tas_inputs *inputs, uint32_t player, tas_frame frame) {
    return (tas_cell){
        .present = tas_has_player(inputs->present[tas_slot(frame)], player),
        .bytes = row_at(inputs, frame) + cell_offset(inputs, player),
    };
}

static void put(tas_inputs *inputs, uint32_t player, tas_frame frame, tas_cell cell) {
    uint8_t *row = row_at(inputs, frame);
    uint8_t *present = &inputs->present[tas_slot(frame)];
    memcpy(row + cell_offset(inputs, player), cell.bytes, inputs->players.cell_size);
    unsigned bit = 1U << player;
    *present = (uint8_t)(cell.present ? *present | bit : *present & ~bit);
    if (inputs->players.connected) {
        row[inputs->players.connected->packed_offset + player] = cell.present;
    }
}

/* Puts a cell in place of a guess, and tells whether that was right. */
static bool correct(tas_inputs *inputs, uint32_t player, tas_frame frame, tas_cell cell) {
    const tas_player_layout *players = &inputs->players;
    uint8_t clean[TAS_MATCH_MAX_INPUT];
    memcpy(clean, cell.bytes, players->cell_size);
    tas_schema_clean_bools(players->layout, clean, players->element_count);
    tas_cell guess = cell_in_ring(inputs, player, frame);
    bool was_right =
        guess.present == cell.present && memcmp(guess.bytes, clean, players->cell_size) == 0;
    if (!was_right && frame < inputs->used) {
        inputs->wrong = tas_earlier(inputs->wrong, frame);
    }
    put(inputs, player, frame, (tas_cell){cell.present, clean});
    return was_right;
}

bool tas_inputs_add(tas_inputs *inputs, uint32_t player, tas_cell cell) {
    tas_frame frame = inputs->held[player];
    if (frame >= tas_inputs_limit(inputs)) {
        return false;
    }
    bool was_right = correct(inputs, player, frame, cell);
    inputs->held[player] = frame + 1;
    inputs->known[player] = was_right ? tas_later(inputs->known[player], frame + 1) : frame + 1;
    return true;
}

bool tas_inputs_hint(tas_inputs *inputs, uint32_t player, tas_cell cell) {
    if (inputs->known[player] >= tas_inputs_limit(inputs)) {
        return false;
    }
    (void)correct(inputs, player, inputs->known[player]++, cell);
    return true;
}

/* Null for zeros. */
static const uint8_t *logged(const tas_log *log, tas_frame frame) {
    tas_log_span span = tas_log_span_at(log, frame);
    return span.inputs ? span.inputs + (size_t)(frame - span.start) * log->input_size : NULL;
}

tas_cell tas_inputs_cell(const tas_inputs *inputs, uint32_t player, tas_frame frame) {
    bool is_in_ring = frame + TAS_RING >= tas_later(inputs->known[player], inputs->used);
    if (is_in_ring) {
        return cell_in_ring(inputs, player, frame);
    }
    const uint8_t *row = logged(log_of(inputs), frame);
    const uint8_t *absent = logged(&inputs->absences, frame);
    return (tas_cell){
        .present = !absent || !tas_has_player(*absent, player),
        .bytes = row ? row + cell_offset(inputs, player) : tas_cell_absent().bytes,
    };
}

static void predict(tas_inputs *inputs, uint32_t player, tas_frame frame,
                    const tas_match_desc *desc) {
    const tas_player_layout *players = &inputs->players;
    tas_cell cell = cell_in_ring(inputs, player, frame - 1);
    uint8_t packed[TAS_MATCH_MAX_INPUT];
    if (desc->predict && cell.present) {
        memset(inputs->element, 0, players->size);
        tas_layout_unpack(players->layout, cell.bytes, players->element_count, inputs->element);
        desc->predict(desc->user, player, frame, inputs->element);
        tas_layout_pack(players->layout, inputs->element, players->element_count, packed);
        tas_schema_clean_bools(players->layout, packed, players->element_count);
        cell.bytes = packed;
    }
    put(inputs, player, frame, cell);
}

const void *tas_inputs_use(tas_inputs *inputs, tas_frame frame, const tas_match_desc *desc) {
    if (frame < inputs->confirmed) {
        return tas_movie_read(inputs->movie, frame);
    }
    for (uint32_t player = 0; player < inputs->players.player_count; player++) {
        if (frame >= inputs->known[player]) {
            predict(inputs, player, frame, desc);
        }
    }
    inputs->used = tas_later(inputs->used, frame + 1);
    return tas_movie_unpack(inputs->movie, row_at(inputs, frame));
}

tas_status tas_inputs_confirm(tas_inputs *inputs, const uint64_t *hash) {
    /* Each of these can be done again, if a later one fails. */
    tas_frame frame = inputs->confirmed;
    uint8_t absent =
        (uint8_t)(tas_everyone(&inputs->players) & ~(unsigned)inputs->present[tas_slot(frame)]);
    if (absent != 0) {
        TAS_TRY(tas_log_set(&inputs->absences, frame, &absent));
    }
    TAS_TRY(tas_movie_confirm(inputs->movie, frame, row_at(inputs, frame)));
    if (hash) {
        TAS_TRY(tas_movie_note_hash(inputs->movie, frame + 1, *hash));
    }
    inputs->confirmed++;
    return TAS_OK;
}

const tas_hashes *tas_inputs_hashes(const tas_inputs *inputs) {
    return &inputs->movie->contents.document.branch.hashes;
}

void tas_inputs_clear(tas_inputs *inputs) {
    tas_movie_unconfirm_all(inputs->movie);
    tas_log_release(&inputs->absences);
    clear_ring(inputs);
    memset(inputs->held, 0, sizeof inputs->held);
    memset(inputs->known, 0, sizeof inputs->known);
    inputs->confirmed = 0;
}
