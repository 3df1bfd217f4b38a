#include <tasline/base.h>

uint32_t tas_version(void) {
    return TAS_VERSION;
}
