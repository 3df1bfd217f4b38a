/* Stands in for libFuzzer: runs a target once on each file that is named. */
#include "fuzz.h"

#include "base/file.h"

int main(int count, char **paths) {
    tas_memory memory = tas_memory_make(NULL);
    for (int i = 1; i < count; i++) {
        tas_buffer file = {0};
        FUZZ_CHECK(tas_file_read(paths[i], &(tas_file_rules){.limit = SIZE_MAX}, &memory, &file) ==
                   TAS_OK);
        LLVMFuzzerTestOneInput(file.bytes, file.size);
        tas_buffer_release(&file, &memory);
    }
    return 0;
}
