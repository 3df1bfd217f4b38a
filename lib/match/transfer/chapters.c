#include "match/transfer/chapters.h"

#include "base/bits.h"
#include "base/error.h"
#include "match/wire/message.h"

enum {
    HASH_ENTRY_SIZE = 10, /* a u16 and a u64 */
    WORK_PER_CELL = 100
};

/* The most bytes of a cell's code. */
static size_t code_size(const tas_player_layout *players) {
    return 1 + tas_divide_up(players->cell_size, 8) + players->cell_size;
}

static tas_frame chapter_length(const tas_player_layout *players) {
    size_t room = TAS_BATCH_SIZE - sizeof(uint16_t) * players->player_count;
    return (tas_frame)(room / (players->player_count * code_size(players) + HASH_ENTRY_SIZE));
}

void tas_chapters_release(tas_chapters *chapters, tas_memory *memory) {
    for (size_t i = 0; i < chapters->count; i++) {
        tas_buffer_release(&chapters->messages[i], memory);
    }
    tas_free(memory, chapters->messages, chapters->capacity * sizeof *chapters->messages);
    *chapters = (tas_chapters){0};
}

static void write_cells(tas_writer *batch, const tas_inputs *inputs, uint32_t player,
                        tas_frame first, tas_frame end) {
    size_t most = (size_t)(end - first) * code_size(&inputs->players);
    uint8_t *room = tas_write_room(batch, sizeof(uint16_t) + most);
    if (!room) {
        return;
    }
    tas_run_writer runs = {
        .out = room + sizeof(uint16_t), .capacity = most, .cell_size = inputs->players.cell_size};
    for (tas_frame frame = first; frame < end; frame++) {
        (void)tas_runs_write(&runs, tas_inputs_cell(inputs, player, frame));
    }
    tas_store_little(room, sizeof(uint16_t), runs.size);
    batch->buffer.size -= most - runs.size;
}

static tas_writer write_chapter(const tas_inputs *inputs, tas_allowance *allowance, tas_frame first,
                                tas_frame end) {
    const tas_player_layout *players = &inputs->players;
    tas_writer batch = {.memory = allowance->memory};
    for (uint32_t player = 0; player < players->player_count; player++) {
        write_cells(&batch, inputs, player, first, end);
    }
    const tas_hashes *hashes = tas_inputs_hashes(inputs);
    int64_t last = tas_hashes_before(hashes, end + 1);
    tas_frame previous = first;
    for (int64_t i = tas_hashes_before(hashes, first + 1); i < last; i++) {
        tas_frame_hash entry = tas_hashes_at(hashes, i);
        tas_write_u16(&batch, (uint16_t)(entry.frame - previous));
        tas_write_u64(&batch, entry.hash);
        previous = entry.frame;
    }
    tas_writer message = tas_message_begin(allowance->memory, TAS_MESSAGE_CHAPTER);
    tas_write_varint(&message, (uint64_t)first);
    tas_write_varint(&message, (uint64_t)end);
    tas_batch_write(&message, &batch);
    tas_writer_release(&batch);
    size_t cells = (size_t)(end - first) * (players->player_count + 1);
    tas_allowance_spend(allowance, cells * (WORK_PER_CELL + players->cell_size));
    return message;
}

static tas_status keep_next(tas_chapters *chapters, const tas_inputs *inputs,
                            tas_allowance *allowance, tas_frame first, tas_frame end) {
    TAS_TRY(
        TAS_GROW(allowance->memory, chapters->messages, chapters->capacity, chapters->count + 1));
    tas_writer message = write_chapter(inputs, allowance, first, end);
    tas_buffer kept = {0};
    tas_status status = message.status;
    if (status == TAS_OK) {
        status =
            tas_buffer_append(&kept, message.memory, message.buffer.bytes, message.buffer.size);
    }
    if (status == TAS_OK) {
        chapters->messages[chapters->count++] = kept;
    }
    tas_writer_release(&message);
    return status;
}

tas_status tas_chapters_post(tas_chapters *chapters, const tas_inputs *inputs,
                             tas_allowance *allowance, tas_frame *frame, tas_frame end,
                             tas_outbox *outbox, size_t *sent) {
    tas_frame first = *frame;
    tas_frame length = chapter_length(&inputs->players);
    size_t index = (size_t)(first / length);
    end = tas_earlier(end, first + length);
    tas_writer message = {.memory = allowance->memory};
    if (first % length == 0 && end - first == length && index <= chapters->count) {
        TAS_TRY(index == chapters->count ? keep_next(chapters, inputs, allowance, first, end)
                                         : TAS_OK);
        tas_write_bytes(&message, chapters->messages[index].bytes, chapters->messages[index].size);
        tas_allowance_spend(allowance, message.buffer.size);
    } else {
        message = write_chapter(inputs, allowance, first, end);
    }
    size_t size = message.buffer.size;
    TAS_TRY(tas_outbox_post(outbox, &message));
    *frame = end;
    *sent += size;
    return TAS_OK;
}

tas_status tas_chapter_read(tas_reader message, tas_chapter *out) {
    out->first = tas_wire_frame(&message);
    out->end = tas_wire_frame(&message);
    tas_wire_require(&message, out->end > out->first && out->end - out->first <= TAS_BATCH_SIZE,
                     "chapter");
    out->batch = message;
    return message.status;
}

static tas_status take_row(tas_reader *in, tas_run_reader *runs, tas_inputs *inputs,
                           tas_frame frame) {
    for (uint32_t player = 0; player < inputs->players.player_count; player++) {
        tas_wire_require(in, tas_runs_next(&runs[player]), "chapter");
        TAS_TRY(in->status);
        if (inputs->held[player] == frame) {
            (void)tas_inputs_add(inputs, player,
                                 (tas_cell){runs[player].present, runs[player].bytes});
        }
    }
    return inputs->confirmed == frame ? tas_inputs_confirm(inputs, NULL) : TAS_OK;
}

static tas_status apply(const tas_chapter *chapter, tas_reader in, tas_inputs *inputs) {
    tas_run_reader runs[TAS_MATCH_MAX_PLAYERS];
    for (uint32_t player = 0; player < inputs->players.player_count; player++) {
        size_t size = tas_read_u16(&in);
        const uint8_t *codes = tas_read_bytes(&in, size);
        TAS_TRY(in.status);
        tas_runs_open(&runs[player], codes, size, inputs->players.cell_size);
    }
    for (tas_frame frame = chapter->first; frame < chapter->end; frame++) {
        TAS_TRY(take_row(&in, runs, inputs, frame));
    }
    for (tas_frame frame = chapter->first; in.left > 0;) {
        uint16_t distance = tas_read_u16(&in);
        uint64_t hash = tas_read_u64(&in);
        frame += distance;
        tas_wire_require(&in, distance > 0 && frame <= chapter->end, "hash");
        TAS_TRY(in.status);
        TAS_TRY(tas_movie_note_hash(inputs->movie, frame, hash));
    }
    return TAS_OK;
}

tas_status tas_chapter_apply(const tas_chapter *chapter, tas_inputs *inputs, tas_memory *memory) {
    tas_reader message = chapter->batch;
    tas_buffer batch = {0};
    tas_status status = tas_batch_read(&message, memory, &batch);
    if (status == TAS_OK) {
        status = apply(chapter, tas_reader_open(batch.bytes, batch.size), inputs);
    }
    tas_buffer_release(&batch, memory);
    return status;
}
