/* A whole afternoon with the library, as a list of acts: one person makes a movie, then two play a
 * match from its savestate, and watch the match's movie. An act that failed can be done again. */
#ifndef TESTS_FAULTS_SCENARIO_H
#define TESTS_FAULTS_SCENARIO_H

#include "support/game.h"

#include <tasline/match.h>

enum {
    SAVESTATE_FILE,
    MOVIE_FILE,
    JOURNAL_FILE,
    MATCH_FILE,
    FILE_COUNT
};

typedef struct scene {
    test_game *games[2]; /* the first has the timeline, and later hosts */
    tas_match *matches[2];
    int64_t now;
    int64_t sealed_frames; /* when the first seek began */
} scene;

typedef struct act {
    const char *name;
    tas_status (*run)(scene *stage, int argument);
    int argument;
    int times;
} act;

extern const char *const scene_files[FILE_COUNT];
extern const act acts[];
extern const size_t act_count;

bool act_seeks(const act *deed);
bool act_autosaves(const act *deed);

scene scene_open(void);

/* Requires that nothing is left allocated. */
void scene_close(scene *stage);

#endif
