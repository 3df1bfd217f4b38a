/* What the library aims for. A miss is printed and fails nothing: timings are noisy. */
#ifndef BENCH_TARGETS_H
#define BENCH_TARGETS_H

typedef enum target_id {
    TARGET_BYTES,
    TARGET_BYTES_DEFERRED,
    TARGET_BYTES_BOX2D,
    TARGET_MEMORY,
    TARGET_MEMORY_TIMELINE,
    TARGET_CAPTURE_DEFERRED,
    TARGET_CAPTURE,
    TARGET_CAPTURE_ALL_WORK,
    TARGET_STEP_BACK,
    TARGET_SEEK_LUA,
    TARGET_SEEK_BOX2D,
    TARGET_SPIKE,
    TARGET_PHYSICS_RECORD,
    TARGET_PHYSICS_REWIND,
    TARGET_WINDOW,
    TARGET_CLIFF,
    TARGET_MATCH_SPARSE,
    TARGET_MATCH_DENSE,
    TARGET_FULL_BUDGET,
    TARGET_TRACKING,
    TARGET_TRACKING_SCALE,
    TARGET_COUNT
} target_id;

/* One workload's figure. NAN, for what was not measured, is ignored. */
void targets_note(target_id id, const char *name, double figure);

/* Prints a row for each target that has figures. */
void targets_report(void);

#endif
