#include "columns.h"

#include "theme.h"

#include <errno.h>
#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    uint8_t size, letters;
} kinds[TAS_STRUCT] = {
    [TAS_BOOL] = {1, 1}, [TAS_U8] = {1, 3},  [TAS_U16] = {2, 5}, [TAS_U32] = {4, 10},
    [TAS_U64] = {8, 12}, [TAS_I8] = {1, 4},  [TAS_I16] = {2, 6}, [TAS_I32] = {4, 11},
    [TAS_I64] = {8, 12}, [TAS_F32] = {4, 7}, [TAS_F64] = {8, 7}, [TAS_BYTES] = {1, 3},
};

static const game_binding *find_binding(const game *played, const char *control) {
    for (size_t i = 0; i < played->binding_count; i++) {
        if (strcmp(played->bindings[i].control, control) == 0) {
            return &played->bindings[i];
        }
    }
    return NULL;
}

/* Without a binding's label, the end of the path: `left` for `pads[1].left`, and `12` for
 * `letters[12]`. */
static void choose_label(column *made, const char *control) {
    if (made->binding && made->binding->label) {
        label_copy(made->label, sizeof made->label, made->binding->label);
        return;
    }
    const char *dot = strrchr(control, '.');
    const char *name = dot ? dot + 1 : control;
    const char *index = strrchr(name, '[');
    label_copy(made->label, 9, index ? index + 1 : name);
    made->label[strcspn(made->label, "]")] = '\0';
}

static size_t find_control(const tas_movie *movie, const char *name, tas_kind kind) {
    const tas_control *control = NULL;
    for (size_t i = 0; name && (control = tas_movie_control(movie, i)); i++) {
        if (control->kind == kind && strcmp(control->name, name) == 0) {
            return i;
        }
    }
    return NO_COLUMN;
}

bool columns_create(columns *table, const game *played, const tas_movie *movie) {
    tas_movie_info info;
    tas_movie_get_info(movie, &info);
    *table = (columns){
        .items = calloc(info.control_count + 1, sizeof(column)),
        .count = info.control_count,
        .click = find_control(movie, played->pointer.click, TAS_BOOL),
        .x = find_control(movie, played->pointer.x, TAS_I16),
        .y = find_control(movie, played->pointer.y, TAS_I16),
    };
    if (!table->items) {
        return false;
    }
    if (table->click == NO_COLUMN || table->x == NO_COLUMN || table->y == NO_COLUMN) {
        table->click = table->x = table->y = NO_COLUMN;
    }
    for (size_t i = 0; i < table->count; i++) {
        const tas_control *control = tas_movie_control(movie, i);
        column *made = &table->items[i];
        made->binding = find_binding(played, control->name);
        made->kind = control->kind;
        made->offset = control->offset;
        choose_label(made, control->name);
    }
    return true;
}

void columns_destroy(columns *table) {
    free(table->items);
}

bool columns_is_button(const columns *table, size_t index) {
    return index != NO_COLUMN && index != table->click && table->items[index].kind == TAS_BOOL;
}

bool columns_is_position(const columns *table, size_t index) {
    return index != NO_COLUMN && (index == table->x || index == table->y);
}

static void space_columns(columns *table, float padding) {
    table->width = 0;
    for (size_t i = 0; i < table->count; i++) {
        column *placed = &table->items[i];
        float letters = columns_is_position(table, i) ? 4.0F : (float)kinds[placed->kind].letters;
        letters = fmaxf(letters, (float)label_letters(placed->label));
        placed->left = table->width;
        placed->width = ceilf(fmaxf(letters, 1.5F) * THEME_LETTER) + padding;
        table->width += placed->width;
    }
}

void columns_fit(columns *table, float room) {
    space_columns(table, 0);
    float spare = (room - table->width) / fmaxf((float)table->count, 1);
    space_columns(table, length_between(floorf(spare), 5, 16));
}

size_t columns_find(const columns *table, float across) {
    if (across < 0 || across >= table->width) {
        return NO_COLUMN;
    }
    size_t low = 0;
    for (size_t high = table->count; high - low > 1;) {
        size_t middle = low + (high - low) / 2;
        if (table->items[middle].left <= across) {
            low = middle;
        } else {
            high = middle;
        }
    }
    return low;
}

cell cell_read(const column *of, const void *input) {
    cell value = {0};
    memcpy(&value, (const uint8_t *)input + of->offset, kinds[of->kind].size);
    return value;
}

static int64_t add_signed(int64_t value, int64_t steps, int64_t most) {
    if (steps > 0) {
        return value > most - steps ? most : value + steps;
    }
    return value < -most - 1 - steps ? -most - 1 : value + steps;
}

static uint64_t add_unsigned(uint64_t value, int64_t steps, uint64_t most) {
    if (steps > 0) {
        return (uint64_t)steps > most - value ? most : value + (uint64_t)steps;
    }
    return (uint64_t)-steps > value ? 0 : value - (uint64_t)-steps;
}

/* Rounding lets a nudge come back to exactly zero, which is what makes a frame blank. */
static double add_hundredths(double value, int64_t steps) {
    double hundredths = round(value * 100) + (double)steps;
    return hundredths == 0 ? 0 : hundredths / 100;
}

cell cell_nudge(const column *of, cell value, int64_t steps) {
    if (steps == 0) {
        return value;
    }
    switch (of->kind) {
    case TAS_I8:
        value.i8 = (int8_t)add_signed(value.i8, steps, INT8_MAX);
        break;
    case TAS_I16:
        value.i16 = (int16_t)add_signed(value.i16, steps, INT16_MAX);
        break;
    case TAS_I32:
        value.i32 = (int32_t)add_signed(value.i32, steps, INT32_MAX);
        break;
    case TAS_I64:
        value.i64 = add_signed(value.i64, steps, INT64_MAX);
        break;
    case TAS_U16:
        value.u16 = (uint16_t)add_unsigned(value.u16, steps, UINT16_MAX);
        break;
    case TAS_U32:
        value.u32 = (uint32_t)add_unsigned(value.u32, steps, UINT32_MAX);
        break;
    case TAS_U64:
        value.u64 = add_unsigned(value.u64, steps, UINT64_MAX);
        break;
    case TAS_F32:
        value.f32 = (float)add_hundredths(value.f32, steps);
        break;
    case TAS_F64:
        value.f64 = add_hundredths(value.f64, steps);
        break;
    default:
        value.u8 = (uint8_t)add_unsigned(value.u8, steps, UINT8_MAX);
    }
    return value;
}

short_text cell_text(const column *of, cell value) {
    const int64_t signs[] = {value.i8, value.i16, value.i32, value.i64};
    const uint64_t plain[] = {value.u8, value.u16, value.u32, value.u64};
    short_text shown;
    if (of->kind == TAS_F32 || of->kind == TAS_F64) {
        snprintf(shown.text, sizeof shown.text, "%.4g",
                 of->kind == TAS_F32 ? value.f32 : value.f64);
    } else if (of->kind >= TAS_I8 && of->kind <= TAS_I64) {
        snprintf(shown.text, sizeof shown.text, "%" PRId64, signs[of->kind - TAS_I8]);
    } else {
        bool wide = of->kind >= TAS_U16 && of->kind <= TAS_U64;
        snprintf(shown.text, sizeof shown.text, "%" PRIu64, plain[wide ? of->kind - TAS_U8 : 0]);
    }
    return shown;
}

static bool is_all(const char *text, const char *end) {
    return end != text && errno == 0 && end[strspn(end, " ")] == '\0';
}

static tas_status parse_float(const column *of, const char *text, cell *out) {
    char *end;
    double number = strtod(text, &end);
    if (!is_all(text, end) || !(fabs(number) <= (of->kind == TAS_F32 ? FLT_MAX : DBL_MAX))) {
        return tas_fail("This cell takes a number such as -0.25");
    }
    /* Adding zero makes a zero of -0, which would not be blank. */
    if (of->kind == TAS_F32) {
        out->f32 = (float)number + 0.0F;
    } else {
        out->f64 = number + 0.0;
    }
    return TAS_OK;
}

tas_status cell_parse(const column *of, const char *text, cell *out) {
    *out = (cell){0};
    errno = 0;
    if (of->kind == TAS_F32 || of->kind == TAS_F64) {
        return parse_float(of, text, out);
    }
    bool is_signed = of->kind >= TAS_I8 && of->kind <= TAS_I64;
    size_t size = kinds[of->kind].size;
    uint64_t most = UINT64_MAX >> (64 - 8 * size + is_signed), lowest = is_signed ? most + 1 : 0;
    bool negative = text[strspn(text, " ")] == '-';
    char *end;
    uint64_t bits = strtoull(text, &end, strpbrk(text, "xX") ? 16 : 10);
    if (!is_all(text, end) || (negative ? 0 - bits > lowest : bits > most)) {
        char message[128];
        snprintf(message, sizeof message,
                 "This cell takes a whole number from %s%" PRIu64 " to %" PRIu64,
                 is_signed ? "-" : "", lowest, most);
        return tas_fail(message);
    }
    if (size == 1) {
        out->u8 = (uint8_t)bits;
    } else if (size == 2) {
        out->u16 = (uint16_t)bits;
    } else if (size == 4) {
        out->u32 = (uint32_t)bits;
    } else {
        out->u64 = bits;
    }
    return TAS_OK;
}
