/* Makes up well-formed files that stand for far more than their size: vast arrays of empty structs,
 * inputs that double by copying themselves, and many branches. Changing bytes hardly ever gets
 * there, since each step on the way covers no new code. */
#ifndef TESTS_FUZZ_FORGE_H
#define TESTS_FUZZ_FORGE_H

#include "base/container.h"

/* Adds the chunks of a file of this kind to one that has been begun. */
void forge_chunks(tas_container_writer *file, tas_container_kind kind, uint64_t seed);

#endif
