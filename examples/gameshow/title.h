#ifndef GAMESHOW_TITLE_H
#define GAMESHOW_TITLE_H

#include "scene.h"

typedef struct title_screen {
    bool started;
} title_screen;

#endif
