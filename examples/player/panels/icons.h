/* Small drawn pictures, about 14 points across. */
#ifndef PANELS_ICONS_H
#define PANELS_ICONS_H

#include "../canvas.h"

typedef enum icon {
    ICON_UNDO,
    ICON_REDO,
    ICON_INSERT,
    ICON_CLONE,
    ICON_DELETE,
    ICON_CLEAR,
    ICON_SELECT,
    ICON_CUT,
    ICON_COPY,
    ICON_PASTE,
    ICON_FLAG,
    ICON_RETURN,
    ICON_START,
    ICON_END,
    ICON_PREVIOUS_INPUT,
    ICON_NEXT_INPUT,
    ICON_LEFT,
    ICON_RIGHT,
    ICON_UP,
    ICON_DOWN,
    ICON_PLAY,
    ICON_PAUSE,
    ICON_RECORD,
    ICON_MINUS,
    ICON_PLUS,
    ICON_CLOSE,
    ICON_LIST,
    ICON_HELP,
    ICON_LOCK,
    ICON_BRANCH,
    ICON_PATTERN,
    ICON_PENCIL,
    ICON_SEARCH,
    ICON_PIN,
    ICON_FILE,
    ICON_FOLDER,
    ICON_SAVE,
    ICON_SAVE_AS,
    ICON_COUNT
} icon;

void icon_draw(canvas *pen, icon which, vec2 center, float scale, color ink);

#endif
