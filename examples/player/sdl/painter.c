#include "painter.h"

#include "../view.h"
#include "renderer.h"

#include <math.h>
#include <time.h>

/* After a stir it keeps watch for a moment, and for longer if that set off an animation. */
#define WATCH_SECONDS 0.25
#define LONGEST_ANIMATION 4.0
/* Then it rests between looks, so many times as long as one takes. */
#define REST 50.0
#define SHORTEST_REST 0.1

void painter_forget(painter *artist) {
    artist->fingerprint = 0;
}

void painter_stir(painter *artist, double now) {
    artist->stirred_at = artist->changed_at = now;
}

bool painter_due(const painter *artist, double now) {
    bool watching = artist->looked_at < artist->changed_at + WATCH_SECONDS &&
                    artist->looked_at < artist->stirred_at + LONGEST_ANIMATION;
    return watching || now >= artist->looked_at + fmax(REST * artist->cost, SHORTEST_REST);
}

void painter_look(painter *artist, double now, float scale, const session *shown, panels *ui,
                  const vec2 *pointer) {
    clock_t start = clock();
    panels_update(ui, now - artist->looked_at);
    uint64_t fingerprint = 0;
    if (session_frame(shown) == artist->frame) {
        canvas_begin_rehearsal(artist->canvas);
        view_draw(artist->canvas, scale, shown, ui, pointer);
        fingerprint = canvas_end_rehearsal(artist->canvas);
    }
    if (fingerprint == 0 || fingerprint != artist->fingerprint) {
        view_draw(artist->canvas, scale, shown, ui, pointer);
        SDL_RenderPresent(artist->canvas->renderer);
        artist->frame = session_frame(shown);
        artist->fingerprint = fingerprint;
        artist->changed_at = now;
    }
    artist->looked_at = now;
    artist->cost = (double)(clock() - start) / CLOCKS_PER_SEC;
}
