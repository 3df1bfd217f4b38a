/* Talk between the rounds. Each intermission is a scene of its own, with these rules. */
#ifndef GAMESHOW_INTERMISSION_H
#define GAMESHOW_INTERMISSION_H

#include "scene.h"

enum {
    MOST_LINES = 4
};

typedef struct script_line {
    bool by_contestant;
    host_mood mood; /* the host's, whoever speaks */
    const char *text;
} script_line;

typedef struct script {
    script_line lines[MOST_LINES]; /* unused ones have no text */
    const char *thought;           /* the live reaction */
} script;

typedef struct intermission {
    uint8_t line;
    int32_t line_began; /* by the scene's clock */
} intermission;

/* By scene. */
extern const script scripts[SCENE_COUNT];

#endif
