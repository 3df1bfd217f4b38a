/* A library that keeps its world in globals, as some physics engines do. */
#ifndef TESTS_ADOPT_SPRINGS_H
#define TESTS_ADOPT_SPRINGS_H

#include <stdint.h>

extern uint32_t springs_pushes;

void springs_push(uint32_t force);
uint64_t springs_digest(void);

#endif
