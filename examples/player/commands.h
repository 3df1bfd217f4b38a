/* All that a key or a button can ask of the player. */
#ifndef PLAYER_COMMANDS_H
#define PLAYER_COMMANDS_H

#include <stdbool.h>

enum {
    SLOT_COUNT = 8
};

/* In the order of the help. */
typedef enum player_command {
    COMMAND_PAUSE,
    COMMAND_REWIND, /* these two last while their key is held */
    COMMAND_HURRY,
    COMMAND_STEP_BACK,
    COMMAND_STEP,
    COMMAND_PREVIOUS_INPUT,
    COMMAND_NEXT_INPUT,
    COMMAND_PREVIOUS_MARKER,
    COMMAND_NEXT_MARKER,
    COMMAND_START,
    COMMAND_END,
    COMMAND_GO_TO,
    COMMAND_SLOWER,
    COMMAND_FASTER,
    COMMAND_NORMAL_SPEED,
    COMMAND_RECORD,

    /* Edits work on the selection, or on the playhead's frame if there is none. */
    COMMAND_UNDO,
    COMMAND_REDO,
    COMMAND_COPY,
    COMMAND_CUT,
    COMMAND_PASTE,
    COMMAND_SELECT_ALL,
    COMMAND_CLONE,
    COMMAND_INSERT,
    COMMAND_DELETE,
    COMMAND_CLEAR,
    COMMAND_MARKER,
    COMMAND_NEW_BRANCH,
    COMMAND_NEXT_BRANCH,
    COMMAND_RETURN_AFTER_EDIT,
    COMMAND_PAINT_PATTERN,
    COMMAND_SET_PATTERN,
    COMMAND_RELEASE_BUTTONS,

    COMMAND_NEW,
    COMMAND_OPEN,
    COMMAND_SAVE,
    COMMAND_SAVE_AS,
    COMMAND_QUIT,

    COMMAND_INSPECTOR,
    COMMAND_SEARCH,
    COMMAND_MARKERS,
    COMMAND_COSTS,
    COMMAND_HELP,
    COMMAND_SOUND,
    COMMAND_FULL_SCREEN,

    COMMAND_LOAD_SLOT, /* one for each slot */
    COMMAND_SAVE_SLOT = COMMAND_LOAD_SLOT + SLOT_COUNT,
    BOUND_COMMAND_COUNT = COMMAND_SAVE_SLOT + SLOT_COUNT,

    /* These have fixed keys. All but the last work only while typing or asking. */
    COMMAND_CONFIRM = BOUND_COMMAND_COUNT,
    COMMAND_BACKSPACE,
    COMMAND_NEXT_CHOICE,
    COMMAND_PREVIOUS_CHOICE,
    COMMAND_CANCEL, /* ends typing, a prompt, the help, a seek or the selection */
    COMMAND_NONE
} player_command;

typedef struct command_info {
    const char *name; /* in the file of keys */
    const char *group, *action;
    const char *keys; /* until they are rebound */
    bool repeats;     /* while its key is held */
} command_info;

extern const command_info command_infos[BOUND_COMMAND_COUNT];

#endif
