#include "commands.h"

#define SLOT(n)                                                                                    \
    [COMMAND_LOAD_SLOT - 1 + n] = {"load_slot_" #n, "Slots", "Load slot " #n, "F" #n, false},      \
                             [COMMAND_SAVE_SLOT - 1 + n] = {"save_slot_" #n, "Slots",              \
                                                            "Save to slot " #n, "Shift+F" #n,      \
                                                            false}

const command_info command_infos[BOUND_COMMAND_COUNT] = {
    [COMMAND_PAUSE] = {"pause", "Time", "Pause or go on", "P,Pause", false},
    [COMMAND_REWIND] = {"rewind", "Time", "Hold to rewind", "Backspace", false},
    [COMMAND_HURRY] = {"hurry", "Time", "Hold to hurry", "Tab", false},
    [COMMAND_STEP_BACK] = {"step_back", "Time", "Back one frame", "Comma", true},
    [COMMAND_STEP] = {"step", "Time", "Forward one frame", "Period", true},
    [COMMAND_PREVIOUS_INPUT] = {"previous_input", "Time", "Previous input", "[,PageUp", true},
    [COMMAND_NEXT_INPUT] = {"next_input", "Time", "Next input", "],PageDown", true},
    [COMMAND_PREVIOUS_MARKER] = {"previous_marker", "Time", "Previous marker",
                                 "Shift+[,Shift+PageUp", true},
    [COMMAND_NEXT_MARKER] = {"next_marker", "Time", "Next marker", "Shift+],Shift+PageDown", true},
    [COMMAND_START] = {"start", "Time", "Go to the start", "Home", false},
    [COMMAND_END] = {"end", "Time", "Go to the end", "End", false},
    [COMMAND_GO_TO] = {"go_to", "Time", "Go to a frame", "G,Ctrl+G", false},
    [COMMAND_SLOWER] = {"slower", "Time", "Slower", "-,Keypad -", false},
    [COMMAND_FASTER] = {"faster", "Time", "Faster", "=,+,Keypad +", false},
    [COMMAND_NORMAL_SPEED] = {"normal_speed", "Time", "Normal speed", "0", false},
    [COMMAND_RECORD] = {"record", "Time", "Record or play back", "R", false},

    [COMMAND_UNDO] = {"undo", "Editing", "Undo", "Ctrl+Z", true},
    [COMMAND_REDO] = {"redo", "Editing", "Redo", "Ctrl+Y,Ctrl+Shift+Z", true},
    [COMMAND_COPY] = {"copy", "Editing", "Copy inputs", "Ctrl+C", false},
    [COMMAND_CUT] = {"cut", "Editing", "Cut inputs", "Ctrl+X", false},
    [COMMAND_PASTE] = {"paste", "Editing", "Paste over frames", "Ctrl+V", false},
    [COMMAND_SELECT_ALL] = {"select_all", "Editing", "Select all", "Ctrl+A", false},
    [COMMAND_CLONE] = {"clone", "Editing", "Clone frames", "Ctrl+D", false},
    [COMMAND_INSERT] = {"insert", "Editing", "Insert blank frames", "Insert", false},
    [COMMAND_DELETE] = {"delete", "Editing", "Delete frames", "Delete", false},
    [COMMAND_CLEAR] = {"clear", "Editing", "Clear inputs, keep frames", "Ctrl+Delete", false},
    [COMMAND_MARKER] = {"marker", "Editing", "Add a marker", "M", false},
    [COMMAND_NEW_BRANCH] = {"new_branch", "Editing", "New branch", "B", false},
    [COMMAND_NEXT_BRANCH] = {"next_branch", "Editing", "Next branch", "N", false},
    [COMMAND_RETURN_AFTER_EDIT] = {"return_after_edit", "Editing", "Return after an edit, or not",
                                   "L", false},
    [COMMAND_PAINT_PATTERN] = {"paint_pattern", "Editing", "Paint the pattern, or not", "T", false},
    [COMMAND_SET_PATTERN] = {"set_pattern", "Editing", "Type the pattern", "Shift+T", false},
    [COMMAND_RELEASE_BUTTONS] = {"release_buttons", "Editing", "End every hold and autofire", "U",
                                 false},

    [COMMAND_NEW] = {"new", "Files", "New movie", "Ctrl+N", false},
    [COMMAND_OPEN] = {"open", "Files", "Open a movie", "Ctrl+O", false},
    [COMMAND_SAVE] = {"save", "Files", "Save", "Ctrl+S", false},
    [COMMAND_SAVE_AS] = {"save_as", "Files", "Save as", "Ctrl+Shift+S", false},
    [COMMAND_QUIT] = {"quit", "Files", "Quit", "Ctrl+Q", false},

    [COMMAND_INSPECTOR] = {"inspector", "Window", "State inspector", "I", false},
    [COMMAND_SEARCH] = {"search", "Window", "Search the state", "Ctrl+F", false},
    [COMMAND_MARKERS] = {"markers", "Window", "List of markers", "K", false},
    [COMMAND_COSTS] = {"costs", "Window", "Where the history's bytes go", "O", false},
    [COMMAND_HELP] = {"help", "Window", "Help, and changing keys", "H,/", false},
    [COMMAND_SOUND] = {"sound", "Window", "Sound on or off", "F9", false},
    [COMMAND_FULL_SCREEN] = {"full_screen", "Window", "Full screen", "F11", false},

    SLOT(1),
    SLOT(2),
    SLOT(3),
    SLOT(4),
    SLOT(5),
    SLOT(6),
    SLOT(7),
    SLOT(8),
};
