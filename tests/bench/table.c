#include "table.h"

#include "failure.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_FIGURES = 12,
    NAME_WIDTH = 14,
    FIGURE_WIDTH = 7
};

typedef struct row {
    const table *kind; /* null once it is printed */
    char name[64];
    double figures[MAX_FIGURES];
    size_t count;
} row;

static row *rows;
static size_t row_count;

void table_add(const table *kind, const char *name, const double *figures, size_t count) {
    rows = bench_resize(rows, (row_count + 1) * sizeof *rows);
    row *added = &rows[row_count++];
    *added = (row){.kind = kind, .count = count < MAX_FIGURES ? count : MAX_FIGURES};
    (void)snprintf(added->name, sizeof added->name, "%s", name);
    memcpy(added->figures, figures, added->count * sizeof *figures);
}

const char *table_format(double figure, char text[FIGURE_SIZE]) {
    if (!(figure < 1e15)) {
        return "-";
    }
    char digits[FIGURE_SIZE];
    int decimals = figure < 9.995 ? 2 : figure < 99.95 ? 1 : 0;
    int length = snprintf(digits, sizeof digits, "%.*f", decimals, figure);
    char *out = text;
    for (int at = 0; at < length; at++) {
        if (decimals == 0 && at > 0 && (length - at) % 3 == 0) {
            *out++ = ',';
        }
        *out++ = digits[at];
    }
    *out = '\0';
    return text;
}

/* Without `figures`, it prints the heading. Either way a column is as wide as its label. */
static void print_line(const table *kind, const row *figures, int name_width) {
    const char *label = kind->heading;
    for (size_t column = 0; *label; column++) {
        int length = (int)strcspn(label, "|");
        const char *next = label[length] ? label + length + 2 : label + length;
        length -= label[length] != '\0';
        char text[FIGURE_SIZE];
        int width = column == 0 ? -name_width : length > FIGURE_WIDTH ? length : FIGURE_WIDTH;
        if (!figures) {
            printf("| %*.*s ", width, length, label);
        } else {
            printf("| %*s ", width,
                   column ? table_format(figures->figures[column - 1], text) : figures->name);
        }
        label = next;
    }
    printf("|\n");
}

static void print_table(const table *kind, size_t columns) {
    int name_width = NAME_WIDTH;
    for (const row *at = rows; at < rows + row_count; at++) {
        int length = at->kind == kind ? (int)strlen(at->name) : 0;
        name_width = length > name_width ? length : name_width;
    }
    printf("\n%s:\n\n", kind->title);
    print_line(kind, NULL, name_width);
    printf("|---|");
    for (size_t column = 0; column < columns; column++) {
        printf("--:|");
    }
    printf("\n");
    for (row *at = rows; at < rows + row_count; at++) {
        if (at->kind == kind) {
            print_line(kind, at, name_width);
            at->kind = NULL;
        }
    }
}

size_t table_flush(void) {
    size_t printed = row_count;
    for (size_t index = 0; index < row_count; index++) {
        if (rows[index].kind) {
            print_table(rows[index].kind, rows[index].count);
        }
    }
    (void)fflush(stdout);
    free(rows);
    rows = NULL;
    row_count = 0;
    return printed;
}
