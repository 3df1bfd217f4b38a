/* Collects figures by row, and prints them as the Markdown tables of docs/performance.md. */
#ifndef BENCH_TABLE_H
#define BENCH_TABLE_H

#include <stddef.h>

typedef struct table {
    const char *title;
    const char *heading; /* "a | b | c"; publish.py finds the table by it, so no two are alike */
} table;

enum {
    FIGURE_SIZE = 32
};

void table_add(const table *kind, const char *name, const double *figures, size_t count);

#define TABLE_ADD(kind, name, ...)                                                                 \
    table_add(kind, name, (double[]){__VA_ARGS__}, sizeof((double[]){__VA_ARGS__}) / sizeof(double))

/* Prints and forgets the rows that were added. Returns how many there were. */
size_t table_flush(void);

/* Three significant digits or whole units, with commas between thousands. NAN is a dash. */
const char *table_format(double figure, char text[FIGURE_SIZE]);

#endif
