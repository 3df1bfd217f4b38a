/* Who has the pointer and the keyboard. */
#include "internal.h"

bool panels_asking(const panels *ui) {
    return ui->prompt.title != NULL;
}

size_t panels_rebinding(const panels *ui) {
    return ui->rebinding;
}

bool panels_want_keyboard(const panels *ui) {
    return panels_asking(ui) || ui->picker.picking.chosen || ui->rebinding != NO_ENTRY ||
           ui->entry.kind != TYPING_NOTHING;
}

bool drag_edits(drag_kind kind) {
    return kind >= DRAG_NUMBER && kind <= DRAG_GHOST;
}

vec2 pointer_hovering(const panels *ui) {
    bool busy = ui->drag.kind != DRAG_NONE || ui->helping || panels_want_keyboard(ui);
    return busy ? (vec2){-1, -1} : ui->pointer;
}

void pointer_end_drag(panels *ui) {
    if (drag_edits(ui->drag.kind)) {
        tas_movie_end_group(ui->session->movie);
    }
    if (ui->drag.resumes && !ui->session->recording && !session_locked(ui->session)) {
        session_set_paused(ui->session, false);
    }
    ui->drag = (pointer_drag){0};
}
