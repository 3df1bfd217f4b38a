#include "session.h"

const key_help session_keys[] = {
    {"Time", "P", "Pause or go on"},
    {"Time", "Backspace", "Hold to rewind"},
    {"Time", "Tab", "Hold to hurry"},
    {"Time", "Comma  Period", "One frame back, or on"},
    {"Time", "[  ]", "Previous or next input"},
    {"Time", "Home  End", "The movie's start or end"},
    {"Time", "-  =  0", "Slower, faster, normal"},
    {"Time", "R", "Record or play back"},
    {"Time", "F1 to F8", "Load a slot; with Shift, save"},
    {"Editing", "Ctrl+Z  Ctrl+Y", "Undo, redo"},
    {"Editing", "Ctrl+C  X  V", "Copy, cut, paste"},
    {"Editing", "Ctrl+A", "Select all"},
    {"Editing", "Ctrl+D", "Clone frames"},
    {"Editing", "Insert", "Insert frames"},
    {"Editing", "Delete", "Delete frames; with Ctrl, clear"},
    {"Editing", "M", "Set a marker"},
    {"Editing", "B  N", "New branch, next branch"},
    {"Editing", "L", "Return after an edit, or not"},
    {"Window", "Ctrl+S", "Save the movie"},
    {"Window", "I", "State inspector"},
    {"Window", "H", "This help"},
    {"Window", "F9", "Sound on or off"},
    {"Window", "F11", "Full screen"},
    {"Window", "Escape", "Cancel"},
    {"Window", "Ctrl+Q", "Quit"},
    {"Gamepad", "LB  RB", "Hold to rewind, or to hurry"},
    {"Gamepad", "Start", "Pause, unless the game uses it"},
};

const size_t session_key_count = TAS_COUNT(session_keys);
