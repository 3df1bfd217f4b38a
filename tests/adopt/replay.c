/* Verifies a movie in a process of its own, and prints the game's last digest and its address:
 * replay MODULE MOVIE */
#include "guest.h"

#include <inttypes.h>
#include <stdio.h>

static tas_status replay(guest *self, const char *module, const char *movie) {
    const char *why = NULL;
    tas_status status = guest_open(self, guest_desc(module));
    status = status ? status : tas_timeline_load_file(self->timeline, movie);
    if (status == TAS_OK && tas_timeline_caveats(self->timeline, &why) != 0) {
        tas_fail(why);
        return TAS_ERROR_MISMATCH;
    }
    status = status ? status : tas_timeline_verify(self->timeline, NULL, NULL);
    return status ? status : tas_timeline_seek(self->timeline, INT32_MAX);
}

int main(int argc, char **argv) {
    guest self = {0};
    tas_status status = argc == 3 ? replay(&self, argv[1], argv[2]) : TAS_ERROR_ARGUMENT;
    if (status == TAS_OK) {
        printf("%" PRIu64 " %" PRIuPTR "\n", self.digest(), (uintptr_t)self.step);
    } else {
        puts(tas_last_error());
    }
    guest_close(&self);
    return status != TAS_OK;
}
