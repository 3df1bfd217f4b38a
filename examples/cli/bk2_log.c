#include "bk2_log.h"

#include "encoding.h"

enum {
    MAX_OTHER_LINES = 100000, /* beyond one for each row */
    MAX_OTHER_BYTES = 16 << 20,
    PADDED_AXIS_SIZE = 6, /* with its comma */
    LONGEST_AXIS_SIZE = 12
};

typedef struct reader {
    member *text;
    import *to;
    const char *nes_switches;
    int64_t rows;
    size_t other_bytes;
} reader;

/* The sizes that an axis is taken to have, in telling axes from buttons. */
typedef struct axis_rule {
    size_t least;
    size_t most;
} axis_rule;

static tas_status read_key(import *to, span key) {
    columns_free(&to->controls);
    TRY(import_decode(to, &key));
    while (key.size > 0) {
        span name;
        span_cut(&key, '|', &name);
        while (span_skip(&name, "#")) {
            /* Each starts a group, which may be empty. */
        }
        if (name.size > 0 && (key.size > 0 || span_trim(name).size > 0)) {
            TRY(columns_add(&to->controls, name, TAS_BOOL));
        }
    }
    return TAS_OK;
}

static bool skip_pipes(span *row) {
    while (row->size > 0 && row->at[0] == '|') {
        *row = span_from(*row, 1);
    }
    return row->size > 0;
}

/* The size of the axis that the row starts with, such as "  -12,"; zero if there is none. */
static size_t measure_axis(span row) {
    size_t size = 0;
    row.size = row.size < 4 * LONGEST_AXIS_SIZE ? row.size : 4 * LONGEST_AXIS_SIZE;
    while (size < row.size && row.at[size] == ' ') {
        size++;
    }
    size += size < row.size && row.at[size] == '-';
    size_t first_digit = size;
    while (size < row.size && is_digit(row.at[size])) {
        size++;
    }
    return size > first_digit && size < row.size && row.at[size] == ',' ? size + 1 : 0;
}

static size_t measure_button(span row) {
    uint32_t code = 0;
    size_t size = (uint8_t)row.at[0] < 0x80 ? 1 : decode_utf8(row, &code);
    return size > 0 ? size : 1;
}

static tas_kind take_control(span *row, axis_rule rule) {
    size_t size = measure_axis(*row);
    bool axis = size >= rule.least && size <= rule.most;
    *row = span_from(*row, axis ? size : measure_button(*row));
    return axis ? TAS_I32 : TAS_BOOL;
}

/* LogKey does not say which controls are axes, and a button may show as a space, a digit or a
 * comma. So this looks for the reading of a row that gives as many controls as there are names. */
static axis_rule choose_rule(span row, size_t names) {
    static const axis_rule rules[] = {
        {PADDED_AXIS_SIZE, SIZE_MAX}, {PADDED_AXIS_SIZE, PADDED_AXIS_SIZE}, {1, 0}, {1, SIZE_MAX}};
    for (size_t i = 0; i < TAS_COUNT(rules); i++) {
        size_t count = 0;
        for (span rest = row; skip_pipes(&rest); count++) {
            take_control(&rest, rules[i]);
        }
        if (count == names) {
            return rules[i];
        }
    }
    return (axis_rule){1, SIZE_MAX};
}

static tas_status learn_kinds(import *to, span row) {
    axis_rule rule = choose_rule(row, to->controls.count);
    for (size_t i = 0; skip_pipes(&row); i++) {
        tas_kind kind = take_control(&row, rule);
        if (i == to->controls.count) {
            char name[32];
            snprintf(name, sizeof name, "%s %zu", kind == TAS_BOOL ? "Button" : "Axis", i + 1);
            TRY(columns_add(&to->controls, span_of(name), kind));
            add_note(to->said, "numbered the controls that its LogKey does not name");
        }
        to->controls.items[i].kind = kind;
    }
    return TAS_OK;
}

/* Only for the usual row: two switches, then up to four pads of eight buttons. */
static tas_status name_nes_controls(import *to, span row, const char *switches) {
    char key[400];
    int size = 0, groups = 0;
    for (span group; skip_pipes(&row); groups++) {
        span_cut(&row, '|', &group);
        if (groups > 4 || group.size != (groups > 0 ? 8 : 2) || memchr(group.at, ',', group.size)) {
            return TAS_OK;
        }
        size += sprintf(key + size, "%s",
                        groups > 0 ? "P? Up|P? Down|P? Left|P? Right|P? Start|P? Select|P? B|P? A|"
                                   : switches);
        for (char *player = NULL; (player = strchr(key, '?')) != NULL;) {
            *player = (char)('0' + groups);
        }
    }
    add_note(to->said, "its LogKey is empty, so its controls got the NES's usual names");
    return read_key(to, (span){key, (size_t)size});
}

static tas_status start_movie(const reader *from, span row) {
    import *to = from->to;
    if (to->controls.count == 0 && from->nes_switches) {
        TRY(name_nes_controls(to, row, from->nes_switches));
    }
    TRY(learn_kinds(to, row));
    if (to->controls.has_twins) {
        add_note(to->said, "numbered the controls that share a name");
    }
    TRY(columns_create_movie(&to->controls, &to->movie));
    TRY(batch_open(&to->frames, to->movie));
    /* Refuses at once a log that is too long even if all its axes grow to their widest. */
    uint64_t longest_row = row.size + 2;
    for (size_t i = 0; i < to->controls.count; i++) {
        longest_row += to->controls.items[i].kind == TAS_BOOL ? 0 : LONGEST_AXIS_SIZE;
    }
    return batch_check_length(&to->frames, from->text->size / longest_row);
}

static tas_status read_axis(span *row, const column *control, uint8_t *input) {
    size_t size = measure_axis(*row);
    span digits = span_trim((span){row->at, size > 0 ? size - 1 : 0});
    number value = {.negative = span_skip(&digits, "-")};
    if (!span_to_unsigned(digits, &value.bits) ||
        !number_store(value, TAS_I32, input + control->offset)) {
        return FAIL(TAS_ERROR_CORRUPT,
                    "the axis \"%s\" needs a 32-bit number and a comma: \"%.*s\"", control->name,
                    SHOWN(*row));
    }
    *row = span_from(*row, size);
    return TAS_OK;
}

static tas_status read_row(import *to, span row) {
    uint8_t *input = NULL;
    TRY(batch_write(&to->frames, &input));
    for (size_t i = 0; i < to->controls.count; i++) {
        const column *control = &to->controls.items[i];
        if (!skip_pipes(&row)) {
            add_note(to->said, "some rows end early; the controls that they lack are zero");
            return TAS_OK;
        }
        if (control->kind == TAS_BOOL) {
            input[control->offset] = row.at[0] != '.';
            row = span_from(row, measure_button(row));
        } else {
            TRY(read_axis(&row, control, input));
        }
    }
    for (span rest = row; skip_pipes(&rest); rest = span_from(rest, 1)) {
        if (rest.at[0] != '.') {
            return FAIL(TAS_ERROR_CORRUPT, "the row has input beyond its %zu controls: \"%.*s\"",
                        to->controls.count, SHOWN(row));
        }
    }
    return TAS_OK;
}

static tas_status read_line(void *user, span line) {
    reader *from = user;
    span row = span_trim(line);
    if (row.size > 0 && row.at[0] == '|') {
        TRY(from->to->movie ? TAS_OK : start_movie(from, row));
        from->rows++;
        return read_row(from->to, row);
    }
    if (from->text->line - from->rows > from->rows + MAX_OTHER_LINES) {
        return FAIL(TAS_ERROR_LIMIT, "more than the limit of %d lines that are not rows",
                    MAX_OTHER_LINES);
    }
    from->other_bytes += line.size;
    if (from->other_bytes > MAX_OTHER_BYTES) {
        return FAIL(TAS_ERROR_LIMIT, "more than the limit of 16 MiB of text that is not rows");
    }
    if (span_skip(&row, "LogKey:")) {
        return from->to->movie ? FAIL(TAS_ERROR_CORRUPT, "a LogKey follows the rows")
                               : read_key(from->to, row);
    }
    if (memchr(row.at, '|', row.size)) {
        return FAIL(TAS_ERROR_CORRUPT, "the row \"%.*s\" does not start with |", SHOWN(row));
    }
    return TAS_OK;
}

tas_status bk2_read_log(import *to, member *text, const char *nes_switches) {
    reader from = {.text = text, .to = to, .nes_switches = nes_switches};
    TRY(to->movie ? batch_open(&to->frames, to->movie) : TAS_OK);
    TRY(member_read_lines(text, read_line, &from));
    TRY(to->movie ? batch_flush(&to->frames) : start_movie(&from, span_of("")));
    tas_frame excess = tas_movie_length(to->movie) - from.rows;
    return excess > 0 ? tas_movie_delete(to->movie, from.rows, excess) : TAS_OK;
}
