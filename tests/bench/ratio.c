#include "ratio.h"

#include <stdbool.h>
#include <stdio.h>

void print_ratio(const char *name, double ratio, bound kind, double limit) {
    printf("    %-32s %8.2f", name, ratio);
    if (limit > 0) {
        bool met = kind == AT_LEAST ? ratio >= limit : ratio <= limit;
        printf("   target %s %-4g  %s", kind == AT_LEAST ? ">=" : "<=", limit,
               met ? "met" : "MISSED");
    }
    printf("\n");
}

void print_quotient(const char *name, double time, double other_time, bound kind, double limit) {
    char label[128];
    (void)snprintf(label, sizeof label, "%-14s %8.1f / %8.1f us", name, time, other_time);
    print_ratio(label, time / other_time, kind, limit);
}
