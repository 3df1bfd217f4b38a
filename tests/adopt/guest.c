#include "guest.h"

#include <string.h>

tas_module_desc guest_desc(const char *path) {
    static const char *const springs[] = {"libsprings", NULL};
    const char *slash = strrchr(path, '/');
    return (tas_module_desc){.path = path,
                             .libraries = slash && strstr(slash, "cave") ? springs : NULL};
}

static void call_step(void *user) {
    const guest *self = user;
    self->step(self->input);
}

static tas_status step_guest(void *user, const void *input, tas_step *step) {
    guest *self = user;
    (void)step;
    self->input = *(const uint8_t *)input;
    return tas_module_run(self->module, call_step, self);
}

tas_status guest_hash(void *user, uint64_t *out) {
    *out = ((const guest *)user)->digest();
    return TAS_OK;
}

tas_status guest_open(guest *self, tas_module_desc desc) {
    *self = (guest){0};
    tas_status status = tas_state_create(NULL, &self->state);
    desc.state = self->state;
    desc.user = self;
    tas_timeline_desc timeline = {
        .state = self->state, .step = step_guest, .user = self, .input_size = 1};
    status = status ? status : tas_module_load(&desc, &self->module);
    status = status ? status : tas_module_find(self->module, "game_step", (void *)&self->step);
    status = status ? status : tas_module_find(self->module, "game_digest", (void *)&self->digest);
    return status ? status : tas_timeline_create(&timeline, &self->timeline);
}

void guest_close(guest *self) {
    tas_timeline_destroy(self->timeline);
    tas_state_destroy(self->state);
    tas_module_destroy(self->module);
}
