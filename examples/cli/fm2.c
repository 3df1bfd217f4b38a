/* FCEUX's movies: `key value` lines, then one row of text or one binary record for each frame. A
 * TAS Editor project is the same, with a `length` and more after its log. */
#include "import.h"

enum {
    PORTS = 4,
    BITS = 8,
    ZAPPER_VALUES = 5,
    ZAPPER_RECORD_SIZE = 12
};

/* As `port0` and `port1` number them. FCEUX logs nothing for other devices. */
enum {
    DEVICE_NONE = 0,
    DEVICE_PAD = 1,
    DEVICE_ZAPPER = 2
};

/* Names are BizHawk's, where it has the control. Commands are in the order of their bits. */
static const char *const command_names[BITS] = {
    "Reset",          "Power",          "FDS Insert",     "FDS Select",
    "Insert Coin P1", "Insert Coin P2", "Service Switch", "Command 128",
};
static const struct {
    const char *name;
    unsigned bit;
} buttons[BITS] = {
    {"Up", 4},    {"Down", 5},   {"Left", 6}, {"Right", 7},
    {"Start", 3}, {"Select", 2}, {"B", 1},    {"A", 0},
};
static const char *const zapper_names[ZAPPER_VALUES] = {"Zapper X", "Zapper Y", "Fire",
                                                        "Zapper Delay", "Zapper Hit"};

typedef struct record {
    uint64_t commands;
    uint64_t ports[PORTS][ZAPPER_VALUES]; /* a pad's bits are its first value */
} record;

typedef struct reader {
    span rest;
    int64_t line;
    import *to;
    uint64_t devices[PORTS];
    uint64_t fourscore;
    uint64_t binary;
    uint64_t length;
    bool has_length;
    uint64_t commands; /* those that get a column */
} reader;

static tas_status read_setting(span key, span value, uint64_t *out) {
    return span_to_unsigned(value, out) ? TAS_OK
                                        : FAIL(TAS_ERROR_CORRUPT, "%.*s is \"%.*s\", not a number",
                                               SHOWN(key), SHOWN(value));
}

static span take_key(span *line) {
    *line = span_trim(*line);
    span key = {line->at, 0};
    while (key.size < line->size && !starts_with_blank(span_from(*line, key.size))) {
        key.size++;
    }
    *line = span_trim(span_from(*line, key.size));
    return key;
}

/* Any line but a row or a setting. FCEUX takes these between rows too. */
static tas_status read_remark(reader *from, span line) {
    span value = line;
    span key = take_key(&value);
    if (span_is(key, "comment")) {
        span name = value;
        return span_is(take_key(&name), "author") ? import_credit(from->to, CREDIT_AUTHOR, name)
                                                  : import_credit(from->to, CREDIT_COMMENTS, value);
    }
    if (span_is(key, "subtitle")) {
        return import_credit(from->to, CREDIT_SUBTITLES, value);
    }
    if (span_is(key, "savestate")) {
        add_note(from->to->said, "dropped the savestate that it starts from");
    } else if (span_is(key, "saveram")) {
        add_note(from->to->said, "dropped the SaveRAM that it starts from");
    } else if (span_is(key, "rerecordCount")) {
        import_rerecords(from->to, value);
    } else if (memchr(key.at, '|', key.size)) {
        return FAIL(TAS_ERROR_CORRUPT, "the row \"%.*s\" does not start with |", SHOWN(line));
    } else {
        return import_credit(from->to, CREDIT_SOURCE, line);
    }
    return TAS_OK;
}

static tas_status read_header_line(reader *from, span line) {
    span value = line;
    span key = take_key(&value);
    if (span_is(key, "port0") || span_is(key, "port1")) {
        return read_setting(key, value, &from->devices[key.at[4] - '0']);
    }
    if (span_is(key, "fourscore")) {
        return read_setting(key, value, &from->fourscore);
    }
    if (span_is(key, "binary")) {
        return read_setting(key, value, &from->binary);
    }
    if (span_is(key, "length")) {
        from->has_length = !span_is(value, "-1");
        return from->has_length ? read_setting(key, value, &from->length) : TAS_OK;
    }
    return read_remark(from, line);
}

static bool at_row(reader *from) {
    while (from->rest.size > 0 && is_one_of(from->rest.at[0], " \t")) {
        from->rest = span_from(from->rest, 1);
    }
    return from->rest.size > 0 && from->rest.at[0] == '|';
}

static span next_line(reader *from) {
    from->line++;
    return span_take_line(&from->rest);
}

static tas_status read_header(reader *from) {
    bool has_version = false;
    while (from->rest.size > 0 && !at_row(from)) {
        span line = next_line(from);
        span value = line;
        if (span_is(take_key(&value), "version")) {
            has_version = true;
            if (!span_is(value, "3")) {
                return at_line(from->line,
                               FAIL(TAS_ERROR_MISMATCH,
                                    ".fm2 version \"%.*s\" is not the known one, 3", SHOWN(value)));
            }
        } else if (has_version || !memchr(line.at, '\0', line.size)) {
            TRY(at_line(from->line, read_header_line(from, line)));
        } else {
            break;
        }
    }
    for (size_t port = 0; port < PORTS && from->fourscore; port++) {
        from->devices[port] = DEVICE_PAD;
    }
    return has_version ? TAS_OK
                       : FAIL(TAS_ERROR_CORRUPT, "not an .fm2 movie: it lacks \"version 3\"");
}

static bool is_released(char letter) {
    return letter == '.' || letter == ' ';
}

static tas_status read_port(uint64_t device, span field, uint64_t *values) {
    span rest = field;
    if (device == DEVICE_PAD) {
        if (field.size != BITS) {
            return FAIL(TAS_ERROR_CORRUPT, "the pad \"%.*s\" is not 8 buttons", SHOWN(field));
        }
        for (size_t i = 0; i < BITS; i++) {
            values[0] = values[0] << 1 | !is_released(field.at[i]);
        }
        return TAS_OK;
    }
    for (size_t i = 0; i < ZAPPER_VALUES && device == DEVICE_ZAPPER; i++) {
        span digits = take_key(&rest);
        bool last = i == ZAPPER_VALUES - 1;
        /* Early versions logged three values. */
        if ((i < 3 || digits.size > 0) &&
            (!span_to_unsigned(digits, &values[i]) || (!last && values[i] > UINT16_MAX))) {
            return FAIL(TAS_ERROR_CORRUPT, "\"%.*s\" is not a zapper's numbers", SHOWN(field));
        }
    }
    for (size_t i = 0; i < rest.size; i++) {
        if (!is_released(rest.at[i])) {
            return FAIL(TAS_ERROR_CORRUPT, "the header names no device for the input \"%.*s\"",
                        SHOWN(rest));
        }
    }
    return TAS_OK;
}

static tas_status read_row(const reader *from, span row, record *out) {
    span field;
    row = span_from(row, 1);
    if (!span_cut(&row, '|', &field) || !span_to_unsigned(span_trim(field), &out->commands) ||
        out->commands > UINT8_MAX) {
        return FAIL(TAS_ERROR_CORRUPT, "the row does not start with a command from |0| to |255|");
    }
    for (size_t port = 0; port < PORTS; port++) {
        if (memchr(row.at, '|', row.size)) {
            span_cut(&row, '|', &field);
            TRY(read_port(from->devices[port], field, out->ports[port]));
        } else if (from->devices[port] == DEVICE_PAD || from->devices[port] == DEVICE_ZAPPER) {
            return FAIL(TAS_ERROR_CORRUPT, "the row is cut short at player %zu", port + 1);
        }
    }
    /* What follows the last | is a remark, unless two rows have run together. */
    if (memchr(row.at, '|', row.size)) {
        span_cut(&row, '|', &field);
        if (field.size > 0 || memchr(row.at, '|', row.size)) {
            return FAIL(TAS_ERROR_CORRUPT, "the row has too many fields");
        }
    }
    if (span_trim(row).size > 0) {
        add_note(from->to->said, "dropped the remarks at the ends of its rows");
    }
    return TAS_OK;
}

static tas_status read_binary_record(reader *from, record *out) {
    const uint8_t *bytes = (const uint8_t *)from->rest.at;
    size_t at = 1;
    out->commands = bytes[0];
    for (size_t port = 0; port < PORTS; port++) {
        uint64_t device = from->devices[port];
        size_t size = device == DEVICE_ZAPPER ? ZAPPER_RECORD_SIZE : device == DEVICE_PAD;
        if (size > from->rest.size - at) {
            return FAIL(TAS_ERROR_CORRUPT, "its binary input log is cut short");
        }
        /* Four single bytes, then 64 bits from the lowest up. */
        for (size_t i = 0; i < size; i++) {
            size_t value = i < ZAPPER_VALUES ? i : ZAPPER_VALUES - 1;
            out->ports[port][value] |= (uint64_t)bytes[at++] << 8 * (i - value);
        }
    }
    from->rest = span_from(from->rest, at);
    return TAS_OK;
}

static tas_status write_record(reader *from, const record *frame) {
    uint8_t *input = NULL;
    TRY(batch_write(&from->to->frames, &input));
    const column *control = from->to->controls.items;
    for (size_t bit = 0; bit < BITS; bit++) {
        if (from->commands >> bit & 1) {
            input[control++->offset] = frame->commands >> bit & 1;
        }
    }
    for (size_t port = 0; port < PORTS; port++) {
        const uint64_t *values = frame->ports[port];
        for (size_t i = 0; i < BITS && from->devices[port] == DEVICE_PAD; i++) {
            input[control++->offset] = values[0] >> buttons[i].bit & 1;
        }
        for (size_t i = 0; i < ZAPPER_VALUES && from->devices[port] == DEVICE_ZAPPER; i++) {
            number_store((number){.bits = values[i]}, control->kind, input + control->offset);
            control++;
        }
    }
    return TAS_OK;
}

/* Before there is a movie, it only checks the log and finds the commands in use. */
static tas_status read_log(reader *from) {
    uint64_t count = 0;
    while (from->rest.size > 0 && !(from->has_length && count == from->length)) {
        record frame = {0};
        if (from->binary) {
            TRY(read_binary_record(from, &frame));
        } else if (at_row(from)) {
            span row = next_line(from);
            TRY(at_line(from->line, read_row(from, row, &frame)));
        } else {
            span line = next_line(from);
            TRY(from->to->frames.movie ? TAS_OK : at_line(from->line, read_remark(from, line)));
            continue;
        }
        from->commands |= frame.commands;
        TRY(batch_check_length(&from->to->frames, ++count));
        TRY(from->to->frames.movie ? write_record(from, &frame) : TAS_OK);
    }
    if (from->has_length && count < from->length) {
        return FAIL(TAS_ERROR_CORRUPT,
                    "it is cut short: its length is %llu frames, but it has %llu",
                    (unsigned long long)from->length, (unsigned long long)count);
    }
    while (from->rest.size > 0) {
        if (span_trim(span_take_line(&from->rest)).size > 0) {
            add_note(
                from->to->said,
                "dropped what follows its %llu frames, such as a project's markers and bookmarks",
                (unsigned long long)count);
            break;
        }
    }
    return TAS_OK;
}

static tas_status add_player_control(import *to, size_t port, const char *name, tas_kind kind) {
    char full[32];
    snprintf(full, sizeof full, "P%zu %s", port + 1, name);
    return columns_add(&to->controls, span_of(full), kind);
}

static tas_status add_controls(reader *from) {
    for (size_t bit = 0; bit < BITS; bit++) {
        if (from->commands >> bit & 1) {
            TRY(columns_add(&from->to->controls, span_of(command_names[bit]), TAS_BOOL));
        }
    }
    for (size_t port = 0; port < PORTS; port++) {
        for (size_t i = 0; i < BITS && from->devices[port] == DEVICE_PAD; i++) {
            TRY(add_player_control(from->to, port, buttons[i].name, TAS_BOOL));
        }
        for (size_t i = 0; i < ZAPPER_VALUES && from->devices[port] == DEVICE_ZAPPER; i++) {
            tas_kind kind = i == ZAPPER_VALUES - 1 ? TAS_U64 : TAS_U16;
            TRY(add_player_control(from->to, port, zapper_names[i], kind));
        }
    }
    return TAS_OK;
}

tas_status fm2_read(import *to, span file) {
    reader from = {.rest = file, .to = to, .commands = 3 /* Reset and Power */};
    TRY(import_unwrap(to, &from.rest));
    TRY(read_header(&from));
    TRY(batch_check_length(&to->frames, from.length));
    if (from.binary) {
        span_skip(&from.rest, "|");
    }
    span log = from.rest;
    TRY(read_log(&from));
    TRY(add_controls(&from));
    TRY(columns_create_movie(&to->controls, &to->movie));
    TRY(batch_open(&to->frames, to->movie));
    from.rest = log;
    TRY(read_log(&from));
    return batch_flush(&to->frames);
}
