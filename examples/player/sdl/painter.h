/* Draws the window only when its picture would change. Neither the game nor the panels have to say
 * when that is: while the playhead stands still, they first draw in rehearsal, which makes only a
 * fingerprint. With nobody at the controls, even rehearsals become rare. */
#ifndef PLAYER_PAINTER_H
#define PLAYER_PAINTER_H

#include "../panels/panels.h"
#include "../session.h"

#include <SDL.h>

/* Times are in a clock's seconds. */
typedef struct painter {
    canvas *canvas;
    tas_frame frame;      /* on the screen */
    uint64_t fingerprint; /* of the screen; 0 if unknown */
    double stirred_at, changed_at, looked_at;
    double cost; /* the processor's time for the last look */
} painter;

/* The screen may have lost the picture. */
void painter_forget(painter *artist);
/* The person or the game has done something. */
void painter_stir(painter *artist, double now);
/* Whether the picture is worth another look yet. */
bool painter_due(const painter *artist, double now);
/* Updates the panels, and draws if need be. `scale` and `pointer` are as for view_draw(). */
void painter_look(painter *artist, double now, float scale, const session *shown, panels *ui,
                  const vec2 *pointer);

#endif
