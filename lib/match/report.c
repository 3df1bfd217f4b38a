#include "match/report.h"

#include "base/error.h"
#include "state/attach.h"

#include <inttypes.h>

static void release(const tas_desync *desync) {
    tas_snapshot_destroy((tas_snapshot *)desync->ours);
    tas_snapshot_destroy((tas_snapshot *)desync->theirs);
}

void tas_reports_release(tas_reports *reports) {
    release(&reports->first);
    release(&reports->later);
}

void tas_reports_add(tas_reports *reports, uint32_t link, tas_frame frame, tas_snapshot *ours,
                     tas_snapshot *theirs) {
    tas_desync *desync = reports->latest ? &reports->later : &reports->first;
    release(desync);
    *desync = (tas_desync){.link = link, .ours = ours, .theirs = theirs};
    if (ours && theirs) {
        tas_snapshot_find_fault(ours, theirs, &desync->difference);
    }
    desync->difference.frame = frame;
    desync->difference.hashed = true;
    reports->latest = desync;
    reports->is_due = true;
}

void tas_describe_difference(const tas_difference *found, const char *first_place,
                             const char *second_place) {
    tas_message_set("block \"%s\"%s%s is %s %s and %s %s", found->block, found->path[0] ? ", " : "",
                    found->path, found->before, first_place, found->after, second_place);
}

tas_status tas_reports_tell(tas_reports *reports) {
    if (!reports->is_due) {
        return TAS_OK;
    }
    reports->is_due = false;
    const tas_desync *desync = reports->latest;
    if (desync->difference.block[0]) {
        tas_describe_difference(&desync->difference, "here", "there");
    } else {
        tas_message_set("the hashes differ, and %s",
                        !desync->ours     ? "this peer no longer has that state"
                        : !desync->theirs ? "the other peer's state could not be had"
                                          : "no field does");
    }
    return TAS_ERROR_IN(TAS_ERROR_DESYNC, "desync with link %u at frame %" PRId64,
                        (unsigned)desync->link, desync->difference.frame);
}
