/* A bare layout, for a tree in which panels/ has no sources. */
#include "panels/panels.h"
#include "session.h"

#include <stdlib.h>

struct panels {
    const session *session;
};

panels *panels_create(struct session *session) {
    panels *made = malloc(sizeof *made);
    if (made) {
        made->session = session;
    }
    return made;
}

void panels_destroy(panels *panels) {
    free(panels);
}

rect panels_game_area(const panels *panels) {
    vec2 size = panels->session->game->size;
    float scale = 920 / size.x < 700 / size.y ? 920 / size.x : 700 / size.y;
    return (rect){12, 12, size.x * scale, size.y * scale};
}

rect panels_roll_area(const panels *panels) {
    (void)panels;
    return (rect){944, 12, 324, 700};
}

rect panels_playhead_row(const panels *panels) {
    (void)panels;
    return (rect){944, 350, 324, 18};
}

void panels_update(panels *panels, double seconds) {
    (void)panels;
    (void)seconds;
}

void panels_draw(const panels *panels, canvas *canvas) {
    canvas_rect(canvas, panels_roll_area(panels), 8, 0x1C1E2AFF);
    canvas_textf(canvas, (vec2){12, 760}, (text_style){.size = 16, .color = 0xFFFFFFFF},
                 "frame %ld  %s", (long)session_frame(panels->session),
                 panels->session->message.text);
}
