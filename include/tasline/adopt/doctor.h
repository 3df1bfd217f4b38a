/** @file
 *  Finds the state that a game has not registered, before a rewind trips over it. It is part of
 *  `tasline-adopt`, and serves any game, adopted or not. */
#ifndef TASLINE_ADOPT_DOCTOR_H
#define TASLINE_ADOPT_DOCTOR_H

#include <tasline/timeline.h>

TAS_BEGIN_DECLS

/** Something that the doctor found. It and its strings are valid during the callback. */
typedef struct tas_finding {
    /** The step that first wrote the global, or the state in which the address was seen. */
    tas_frame frame;
    /** Null for a global that a step wrote outside every block. Otherwise this block seems to hold
     *  an address, and would take it into hashes and files. */
    const char *block;
    /** The global's name, or its address in the file if it has none; or the path in the block. */
    const char *name;
    const char *text;  /**< All of that as a sentence, with the global's source file. */
    void *reserved[5]; /**< Set to null. */
} tas_finding;

/** Receives a finding. */
typedef void (*tas_finding_fn)(void *user, const tas_finding *finding);

/** Options of tas_doctor_run(). */
typedef struct tas_doctor_desc {
    tas_frame frames;              /**< How many steps to run. Zero means 600. */
    const tas_timeline_desc *game; /**< Its state must serve no history, timeline or match. */
    const void *inputs;            /**< One for each step. Null for zeros. */
    tas_finding_fn report;         /**< Is told of each global and each field once. */
    void *user;                    /**< Passed to `report`. */
    void *reserved[8];             /**< Must be null. */
} tas_doctor_desc;

/** Plays the game forwards, until `frames` or its end, and leaves it there. Findings are no
 *  failure. A step that fails ends the run, and is undone as under a timeline.
 *
 *  Around each step it compares the globals of the program and of the libraries that were loaded
 *  before the call, but for those of the C and C++ runtimes; of these it watches the state of
 *  `rand`. It does not see thread-local variables, or memory from malloc. It takes what another
 *  thread writes during a step for the step's. */
TAS_API tas_status tas_doctor_run(const tas_doctor_desc *desc);

TAS_END_DECLS

#endif
