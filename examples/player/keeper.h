/* Keeps a person's work: the movie's file, its journal, and the questions about them. Unsaved work
 * always has a journal, which goes only when the work is saved or the person discards it. */
#ifndef PLAYER_KEEPER_H
#define PLAYER_KEEPER_H

#include "autosave.h"
#include "options.h"
#include "panels/panels.h"
#include "session.h"

/* What waits for an answer about unsaved work. */
typedef enum keeper_errand {
    ERRAND_NEW,
    ERRAND_OPEN,
    ERRAND_QUIT
} keeper_errand;

typedef struct keeper {
    session *session;
    panels *panels;
    disk_path path;       /* where Save writes; empty until that is chosen */
    int64_t path_changed; /* when that was last written, as far as this run knows */
    bool saves_at_end;    /* the path is that of --save-movie */
    /* Set it when the person presses or clicks anything. What a bot or an idle game records before
     * that is nobody's work. */
    bool touched;
    bool done; /* the window may close */
    /* Optional: takes each saved file further, as a browser must. */
    void (*saved)(session *session, const char *path);

    disk_path stem; /* of the journals; empty if there is nowhere for them */
    autosave journal, offered;
    bool offers_any; /* and not only this movie's */
    bool failing;
    double written_at;

    keeper_errand errand;
    disk_path chosen; /* to open, or to save as */
    char question[600];
} keeper;

/* Offers a journal that was left in `folder`, if there is one for this run. The folder ends with a
 * separator, or is null. The keeper must not move while it is open. */
void keeper_open(keeper *keeper, session *session, panels *panels, const options *options,
                 const char *folder);
/* Saves if --save-movie asks for that. The journal of unsaved work stays, to be offered next time.
 */
tas_status keeper_close(keeper *keeper);
/* Call it before each picture, with a clock's seconds: brings the journal up to date. */
void keeper_update(keeper *keeper, double now);

bool keeper_unsaved(const keeper *keeper);
/* The file, the game, the frame and what is going on. */
void keeper_write_title(const keeper *keeper, char *title, size_t size);
/* New, Open, Save, Save As or Quit. To quit while a question is up is to answer it another day. */
void keeper_run(keeper *keeper, player_command command);
void keeper_open_file(keeper *keeper, const char *path);

#endif
