#include "view.h"

#define BACKGROUND 0x0E0F16FF

static rect in_game_units(const session *session, const panels *panels, rect area) {
    rect stage = panels_game_area(panels);
    float unit = session->game->size.x / stage.width;
    return (rect){(area.x - stage.x) * unit, (area.y - stage.y) * unit, area.width * unit,
                  area.height * unit};
}

bool view_to_game(const session *session, const panels *panels, vec2 at, vec2 *out) {
    rect place = in_game_units(session, panels, (rect){at.x, at.y, 0, 0});
    vec2 size = session->game->size;
    *out = (vec2){place.x, place.y};
    return place.x >= 0 && place.y >= 0 && place.x < size.x && place.y < size.y;
}

static void push_game_units(canvas *canvas, const session *session, rect stage) {
    float scale = stage.width / session->game->size.x;
    canvas_push(canvas, (vec2){stage.x, stage.y}, 0, (vec2){scale, scale});
}

void view_draw(canvas *canvas, float scale, const session *session, const panels *panels,
               const vec2 *pointer) {
    const game *shown = session->game;
    rect stage = panels_game_area(panels);
    game_view view = session_view(session);
    view.hovering = pointer && view_to_game(session, panels, *pointer, &view.pointer);

    canvas_begin(canvas, scale, BACKGROUND);
    canvas_push_clip(canvas, stage);
    push_game_units(canvas, session, stage);
    shown->draw(session->self, canvas, &view);
    canvas_pop_all(canvas);
    panels_draw(panels, canvas);
    if (shown->director.draw_overlay && !session->covered) {
        push_game_units(canvas, session, stage);
        shown->director.draw_overlay(session->self, canvas, &view,
                                     in_game_units(session, panels, panels_roll_area(panels)),
                                     in_game_units(session, panels, panels_playhead_row(panels)));
        canvas_pop_all(canvas);
    }
}

void view_draw_game(canvas *canvas, float scale, const session *session) {
    game_view view = session_view(session);
    canvas_begin(canvas, scale, BACKGROUND);
    session->game->draw(session->self, canvas, &view);
    canvas_pop_all(canvas);
}
