#include <tasline/adopt/doctor.h>

#include "adopt/doctor/addresses.h"
#include "adopt/doctor/writes.h"

typedef struct examination {
    const tas_doctor_desc *desc;
    tas_pool pool;
    tas_writes writes;
    tas_addresses addresses;
} examination;

static tas_status watched_step(void *user, const void *input, tas_step *step) {
    examination *self = user;
    tas_writes_before(&self->writes);
    tas_status status = self->desc->game->step(self->desc->game->user, input, step);
    tas_writes_after(&self->writes);
    return status;
}

static tas_status play(examination *self, tas_timeline *timeline) {
    const tas_doctor_desc *desc = self->desc;
    tas_frame frames = desc->frames > 0 ? desc->frames : 600;
    size_t stride = desc->inputs ? desc->game->input_size : 0;
    const char *inputs =
        desc->inputs ? desc->inputs : tas_pool_allocate(&self->pool, desc->game->input_size);
    tas_status status = self->pool.status;
    for (tas_frame frame = 0; status == TAS_OK; frame++) {
        bool last = frame == frames || (tas_timeline_marks(timeline, frame) & TAS_MARK_ENDED);
        /* Reading every value is slow, and an address seldom stays for only a moment. */
        if (last || (frame & (frame - 1)) == 0) {
            status = tas_addresses_report(&self->addresses, desc, frame);
        }
        if (last || status != TAS_OK) {
            break;
        }
        status = tas_timeline_record(timeline, inputs + (size_t)frame * stride);
        status = status == TAS_OK ? tas_writes_report(&self->writes, desc, frame) : status;
    }
    return status;
}

static const char *fault_of(const tas_doctor_desc *desc) {
    if (!desc || !desc->game || !desc->game->step || !desc->report) {
        return "the desc, its game, the game's step or the report function is null";
    }
    for (size_t i = 0; i < TAS_COUNT(desc->reserved); i++) {
        if (desc->reserved[i]) {
            return "a reserved word is set; zero the struct before filling it in";
        }
    }
    if (desc->frames < 0 || (desc->frames == 0 && desc->inputs)) {
        return "frames must be the number of inputs, and cannot be negative";
    }
    return NULL;
}

tas_status tas_doctor_run(const tas_doctor_desc *desc) {
    examination self = {.desc = desc, .writes.pool = &self.pool, .addresses.pool = &self.pool};
    const char *fault = fault_of(desc);
    if (fault) {
        return ADOPT_ERROR(TAS_ERROR_ARGUMENT, "tas_doctor_run: %s", fault);
    }
    tas_timeline_desc watched = *desc->game;
    watched.step = watched_step;
    watched.user = &self;
    tas_timeline *timeline = NULL;
    tas_status status = tas_timeline_create(&watched, &timeline);
    if (status == TAS_OK) {
        tas_writes_start(&self.writes);
        status = play(&self, timeline);
    }
    tas_timeline_destroy(timeline);
    tas_writes_stop(&self.writes);
    tas_pool_release(&self.pool);
    return status;
}
