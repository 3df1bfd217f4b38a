/* Keeps a person's work: Ctrl+S, the autosave, and the offer to recover one. */
#ifndef PLAYER_KEEPER_H
#define PLAYER_KEEPER_H

#include "../autosave.h"
#include "../options.h"
#include "../panels/panels.h"
#include "../session.h"

typedef struct keeper {
    session *session;
    autosave autosave;
    const char *path; /* where Ctrl+S saves; null until that is chosen */
    char chosen_path[128];
    char question[200];
    bool asking;
    bool recovered; /* and not saved since */
    bool failing;
    double written_at;
} keeper;

/* The keeper must not move while it is open. */
void keeper_open(keeper *keeper, session *session, panels *panels, const options *options);
/* The journal stays, to be offered next time, unless all of it is saved. */
void keeper_close(keeper *keeper);
void keeper_tick(keeper *keeper);
tas_status keeper_save(keeper *keeper);

#endif
