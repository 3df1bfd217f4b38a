/* Makes the Nth allocation or file call fail. The linker sends them all through here. */
#ifndef TESTS_FAULTS_INJECTOR_H
#define TESTS_FAULTS_INJECTOR_H

#include <stdbool.h>
#include <stddef.h>

typedef enum fault_kind {
    FAULT_ALLOCATION,
    FAULT_WRITE,
    FAULT_FSYNC,
    FAULT_RENAME
} fault_kind;

typedef struct fault {
    fault_kind kind;
    size_t nth;   /* the call of that kind that fails, counting from 1; 0 for none */
    bool lasts;   /* so does each later one, until it is disarmed */
    size_t calls; /* of that kind, while armed */
    bool struck;  /* since it was last armed */
} fault;

/* Null disarms. */
void fault_arm(fault *plan);

#endif
