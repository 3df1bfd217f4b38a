#define _POSIX_C_SOURCE 200809L
#include "conversion.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    return fuzz_reader(fm2_read, bytes, size);
}
