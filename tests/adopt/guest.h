/* One of the games in modules/, adopted and under a timeline. */
#ifndef TESTS_ADOPT_GUEST_H
#define TESTS_ADOPT_GUEST_H

#include <tasline/adopt/module.h>
#include <tasline/timeline.h>

typedef struct guest {
    tas_state *state;
    tas_module *module;
    tas_timeline *timeline;
    void (*step)(uint8_t input);
    uint64_t (*digest)(void);
    uint8_t input;
} guest;

/* The options that the game of this file needs. */
tas_module_desc guest_desc(const char *path);

/* Close it even if this fails. */
tas_status guest_open(guest *self, tas_module_desc desc);
void guest_close(guest *self);

/* A hash function for the module's options. Its user is the guest. */
tas_status guest_hash(void *user, uint64_t *out);

#endif
