#include "csv_write.h"

#include "batch.h"
#include "guard.h"
#include "numeral.h"

#include <stdlib.h>

static void note_losses(const tas_movie *movie, const tas_movie_info *info, notes *said) {
    if (info->origin) {
        add_note(said, "dropped the savestate that it starts from");
    }
    if (info->hash_count > 0) {
        add_note(said, "dropped the state hashes");
    }
    if (*info->game) {
        add_note(said, "dropped the game's name and version");
    }
    if (info->branch_count > 1) {
        add_note(said, "dropped every branch but \"%s\"",
                 tas_movie_branch_name(movie, info->branch));
    }
    if (info->marker_count > 0 &&
        tas_movie_marker_frame(movie, info->marker_count - 1) >= tas_movie_length(movie)) {
        add_note(said, "dropped the markers past the last frame");
    }
    if (info->text_count > 0 || info->rerecords > 0) {
        add_note(said, "dropped the credits: author, comments, subtitles, other texts, rerecords");
    }
}

/* `row` has room for the frame's number and each control's. */
static tas_status write_rows(batch *frames, const tas_control *controls, size_t count, char *row,
                             FILE *out) {
    size_t marker = 0;
    tas_frame marked = tas_movie_marker_frame(frames->movie, 0);
    tas_frame length = tas_movie_length(frames->movie);
    TRY(batch_check_length(frames, (uint64_t)length));
    for (tas_frame frame = 0; frame < length && !ferror(out); frame++) {
        const uint8_t *input = NULL;
        TRY(batch_read(frames, frame, &input));
        size_t size = numeral_write((number){.bits = (uint64_t)frame}, row);
        row[size++] = ',';
        for (size_t i = 0; i < count; i++) {
            const uint8_t *place = input + controls[i].offset;
            if (controls[i].kind == TAS_BOOL) {
                row[size++] = *place ? '1' : '0';
            } else {
                size += numeral_write(number_load(controls[i].kind, place), row + size);
            }
            row[size++] = ',';
        }
        fwrite(row, 1, size, out);
        if (frame == marked) {
            guard_write(out, tas_movie_marker(frames->movie, frame), TEXT_NOTE);
            marked = tas_movie_marker_frame(frames->movie, ++marker);
        }
        fputc('\n', out);
    }
    return TAS_OK;
}

tas_status csv_write(tas_movie *movie, notes *said, FILE *out) {
    tas_movie_info info;
    tas_movie_get_info(movie, &info);
    note_losses(movie, &info, said);
    batch frames = {0};
    tas_control *controls = calloc(info.control_count + 1, sizeof *controls);
    char *row = calloc(info.control_count + 1, NUMERAL_SIZE);
    tas_status status = controls && row ? batch_open(&frames, movie) : OUT_OF_MEMORY();
    if (status == TAS_OK) {
        fputs("frame,", out);
        for (size_t i = 0; i < info.control_count; i++) {
            controls[i] = *tas_movie_control(movie, i);
            guard_write(out, controls[i].name, TEXT_NAME);
            fputc(',', out);
        }
        fputs("marker\n", out);
        status = write_rows(&frames, controls, info.control_count, row, out);
    }
    batch_close(&frames);
    free(controls);
    free(row);
    return status;
}
