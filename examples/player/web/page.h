/* The player in a web page. The page's scripts call the page_ functions, and the browser_ ones are
 * theirs to provide. Lengths from the page are in points, and texts are UTF-8. */
#ifndef PLAYER_PAGE_H
#define PLAYER_PAGE_H

#include "../keeper.h"

/* Emscripten exports what is marked as used. */
#define FOR_PAGE __attribute__((used))

#define JOURNAL_FOLDER "/journals/"

/* A page has one game, for as long as it is open. */
typedef struct page {
    options options;
    session session;
    panels *panels;
    keeper keeper;
    vec2 pointer;
    bool pointer_inside, rewind_held;
} page;

/* main.c. The clock is in seconds. `stirred` says that the person has done something. */
FOR_PAGE void page_resize(page *shown, float width, float height);
FOR_PAGE void page_frame(page *shown, double now, float scale, bool stirred);
FOR_PAGE void page_open_file(page *shown, const char *path);
FOR_PAGE void page_complain(page *shown, const char *message);

/* events.c. Keys have the keymap's names: `place` says where one is, and `letter` what is on it. */
void events_open(page *shown);
/* Returns whether the key was used, so that the browser must not act on it. */
FOR_PAGE bool page_key_down(page *shown, const char *place, const char *letter, const char *typed,
                            unsigned modifiers, bool repeat);
FOR_PAGE void page_key_up(page *shown, const char *place);
/* A button of the page's, for an entry of the keymap. */
FOR_PAGE void page_button(page *shown, size_t entry, bool down);
FOR_PAGE void page_type(page *shown, const char *text);
FOR_PAGE void page_pointer_move(page *shown, float x, float y, bool inside);
FOR_PAGE void page_pointer_down(page *shown, pointer_button which, unsigned modifiers);
FOR_PAGE void page_pointer_up(page *shown);
FOR_PAGE void page_wheel(page *shown, float x, float y, unsigned modifiers);
/* For when the page loses the focus, and will not hear of what comes up. */
FOR_PAGE void page_release_all(page *shown);

/* The page may call the functions above from now on. */
void browser_begin(page *shown);
/* Whether what is written to JOURNAL_FOLDER outlasts the page. */
bool browser_keeps_journals(void);
void browser_show_status(const char *title, const char *hash);
/* A button for fingers. One that is `of_game` is shown only on a touch screen. */
void browser_add_button(size_t entry, const char *label, const char *action, bool of_game);
void browser_choose_file(void);
void browser_download(const char *path);
void browser_toggle_full_screen(void);
void browser_leave(void);

#endif
