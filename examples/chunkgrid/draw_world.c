/* The stones around the stomper, and the latest turn as it plays out. Places are counted from the
 * stomper's cell, so they stay precise however far it goes. */
#include "draw.h"

#define SAFETY 0x1F8A5BFFU

enum {
    HALF_COLUMNS = 10,
    HALF_ROWS = 8,
    HOP_TICKS = 9,
    ANSWER_TICKS = 9,
    CAMERA_TICKS = 18,
    SPARK_TICKS = 40,
    BOUNCE_TICKS = 11,
    FEET = 13 /* below the middle of a stone */
};

color chunkgrid_land_color(spot place) {
    static const color lands[] = {0xCDEB9BFF, 0xF6E7A8FF, 0xF9CBA0FF,
                                  0xF3BCCBFF, 0xCFC2F0FF, 0xDCE4EEFF};
    uint32_t x = place.x < 0 ? 0U - (uint32_t)place.x : (uint32_t)place.x;
    uint32_t y = place.y < 0 ? 0U - (uint32_t)place.y : (uint32_t)place.y;
    uint32_t tier = (x > y ? x : y) / 2;
    return color_mix(lands[tier < TAS_COUNT(lands) ? tier : TAS_COUNT(lands) - 1], 0x5FA878FF,
                     (x + y) % 2 ? 0.2f : 0);
}

static vec2 middle_of(spot offset) {
    return (vec2){(float)(offset.x * CELL_PITCH), (float)(offset.y * CELL_PITCH)};
}

static rect face_of(spot offset) {
    vec2 at = middle_of(offset);
    return (rect){at.x - 25, at.y - 25, 50, 47};
}

static void draw_stone(canvas *canvas, const chunkgrid *self, spot offset) {
    spot at = spot_plus(self->trek.at, offset);
    rect face = face_of(offset);
    uint32_t whim = (uint32_t)at.x * 73 + (uint32_t)at.y * 151;
    if (grid_get(&self->world, at) == THING_GAP) {
        float sway = 4 * tas_sin((float)((self->trek.clock + whim * 9) % 157) * 0.04f);
        for (int wave = 0; wave < 2; wave++) {
            vec2 trough = {face.x + 19 + (float)wave * 12 + sway, face.y + 22};
            canvas_arc(canvas, trough, 7, 0.55f, 2.6f, 2, 0x8FDCF0FF);
        }
        return;
    }
    color land = color_mix(chunkgrid_land_color(grid_chunk_of(at)), CREAM, whim % 2 ? 0.25f : 0);
    canvas_rect(canvas, (rect){face.x, face.y + 8, face.width, face.height - 2}, 10,
                color_mix(land, 0x3A5560FF, 0.5f));
    canvas_rect(canvas, face, 10, land);
    if (whim % 7 == 0) {
        color pebble = color_mix(land, INK, 0.14f);
        canvas_circle(canvas, (vec2){face.x + 11, face.y + 35}, 2.5f, pebble);
        canvas_circle(canvas, (vec2){face.x + 17, face.y + 39}, 1.7f, pebble);
    }
}

static bool is_fatal(const chunkgrid *self, spot at) {
    return moves_threaten(&self->world, at) ||
           (grid_get(&self->world, at) == THING_FLOOR && self->trek.power == 1);
}

/* Where the stomper can go, by any gait. */
static void draw_target(canvas *canvas, const chunkgrid *self, spot offset) {
    spot at = spot_plus(self->trek.at, offset);
    if (grid_get(&self->world, at) == THING_GAP) {
        return;
    }
    bool fatal = is_fatal(self, at);
    canvas_rect(canvas, face_of(offset), 10, fatal ? 0xFF5A6E60 : 0xFFFFFFA0);
    canvas_rect_outline(canvas, face_of(offset), 10, 1.5f, fatal ? DANGER : SAFETY);
    canvas_push(canvas, middle_of(offset), 0, (vec2){1, 1});
    if (fatal) {
        canvas_line(canvas, (vec2){-4, -4}, (vec2){4, 4}, 3, DANGER);
        canvas_line(canvas, (vec2){4, -4}, (vec2){-4, 4}, 3, DANGER);
    } else {
        canvas_circle(canvas, (vec2){0, 0}, 4, SAFETY);
    }
    canvas_pop(canvas);
}

/* Which key hops there. It moves aside for whatever is on the stone. */
static void draw_arrow(canvas *canvas, const chunkgrid *self, int arrow) {
    static const vec2 chevron[] = {{-5, 2}, {0, -3}, {5, 2}};
    spot offset = chunkgrid_gaits[self->trek.gait].moves[arrow],
         at = spot_plus(self->trek.at, offset);
    thing held = grid_get(&self->world, at);
    if (held == THING_GAP) {
        return;
    }
    vec2 middle = middle_of(offset);
    float aside = held == THING_FLOOR ? 0 : 16;
    canvas_push(canvas, (vec2){middle.x + aside, middle.y + aside}, (float)arrow * 1.5708f,
                (vec2){1, 1});
    canvas_rect(canvas, (rect){-11, -11, 22, 22}, 6, is_fatal(self, at) ? DANGER : SAFETY);
    canvas_polyline(canvas, chevron, TAS_COUNT(chevron), 3, CREAM);
    canvas_pop(canvas);
}

/* Draws the shadow of somebody `share` of the way through `move`, and tells where the feet are. */
static vec2 leap(canvas *canvas, spot end, spot move, float share) {
    vec2 to = middle_of(end), way = middle_of(move);
    vec2 ground = {to.x - way.x * (1 - share), to.y - way.y * (1 - share) + FEET};
    canvas_ellipse(canvas, ground, (vec2){17, 5}, 0x23304A38);
    return (vec2){ground.x, ground.y - 110 * share * (1 - share)};
}

static void draw_occupant(canvas *canvas, const chunkgrid *self, spot offset, uint32_t age) {
    const trek *now = &self->trek;
    spot at = spot_plus(now->at, offset), move = {0, 0};
    thing held = grid_get(&self->world, at);
    if (held <= THING_FLOOR) {
        return;
    }
    int arrival = grid_distance(offset) <= STIRRED ? now->arrivals[arrival_index(offset)] : 0;
    if (arrival > 0) {
        move = chunkgrid_breeds[held].moves[arrival - 1];
    }
    bool awake = grid_distance(offset) <= WAKING;
    uint32_t beat = now->clock / BOUNCE_TICKS + (uint32_t)at.x + (uint32_t)at.y;
    vec2 feet =
        leap(canvas, offset, move, arrival > 0 ? progress(age, HOP_TICKS - 2, ANSWER_TICKS) : 1);
    chunkgrid_draw_thing(canvas, held, feet, chunkgrid_bounce(awake && is_enemy(held) ? beat : 0),
                         awake);
}

static void draw_hero(canvas *canvas, const trek *now, uint32_t age) {
    static const spot here = {0, 0};
    vec2 pose = chunkgrid_bounce(now->phase == TREK_FLAT ? 1 : now->clock / BOUNCE_TICKS);
    if (now->landed_on > THING_FLOOR && age < HOP_TICKS) {
        chunkgrid_draw_thing(canvas, (thing)now->landed_on, (vec2){0, FEET}, (vec2){1, 1}, true);
    }
    if (age < HOP_TICKS + 5) {
        pose = age < HOP_TICKS ? (vec2){0.88f, 1.15f} : (vec2){1.25f, 0.75f};
    } else if (now->phase == TREK_CAUGHT) {
        pose = (vec2){1.5f, 0.3f};
    }
    vec2 feet = leap(canvas, here, now->hop, now->turns > 0 ? progress(age, 0, HOP_TICKS) : 1);
    chunkgrid_draw_stomper(canvas, (vec2){feet.x, feet.y + 4}, pose, now);
}

static void draw_sparks(canvas *canvas, const trek *now, uint32_t age) {
    float share = progress(age, HOP_TICKS, SPARK_TICKS), spread = eased(share);
    if (now->turns == 0 || share <= 0 || share >= 1) {
        return;
    }
    bool dust = now->gained == 0;
    for (uint32_t spark = 0; spark < (dust ? 6U : 16U); spark++) {
        float angle = (float)(spark + now->turns % 16) * 2.4f;
        float reach = 18 + spread * (dust ? 16 : (float)(30 + spark % 4 * 15));
        vec2 at = {reach * tas_cos(angle), 8 + 0.6f * reach * tas_sin(angle)};
        canvas_circle(canvas, at, (dust ? 5 : 7) * (1 - share),
                      chunkgrid_thing_color((thing)now->landed_on));
    }
    if (!dust) {
        float opacity = share < 0.75f ? 1 : 4 * (1 - share), y = -50 - 22 * spread;
        float half = now->streak > 1 ? 50.0f : 28.0f;
        text_style style = {18, color_fade(GOLD, opacity), FACE_BOLD, ALIGN_CENTER, 0, 0};
        canvas_rect(canvas, (rect){-half, y - 13, 2 * half, 26}, 13, color_fade(INK, opacity));
        canvas_textf(canvas, (vec2){0, y}, style, now->streak > 1 ? "+%u  ×%d" : "+%u",
                     (unsigned)now->gained, now->streak);
    }
}

/* A hovered enemy shows its moves, and the one that ends nearest to the stomper. */
static void draw_hover(canvas *canvas, const chunkgrid *self, spot offset) {
    spot at = spot_plus(self->trek.at, offset);
    thing held = grid_get(&self->world, at);
    const breed *kind = &chunkgrid_breeds[held];
    vec2 middle = middle_of(offset);
    canvas_rect_outline(canvas, face_of(offset), 10, 2,
                        color_fade(INK, held == THING_GAP ? 0 : 0.7f));
    if (!is_enemy(held)) {
        return;
    }
    color paint = chunkgrid_thing_color(held);
    int chosen = moves_choose(&self->world, at, self->trek.at);
    for (int i = 0; i < kind->move_count; i++) {
        spot end = spot_plus(offset, kind->moves[i]);
        canvas_rect(canvas, face_of(end), 10, color_fade(paint, 0.3f));
        canvas_rect_outline(canvas, face_of(end), 10, 3, paint);
        if (i == chosen) {
            canvas_line(canvas, middle, middle_of(end), 4, INK);
            canvas_circle(canvas, middle_of(end), 8, INK);
        }
    }
    chunkgrid_draw_thing(canvas, held, (vec2){middle.x, middle.y + FEET}, (vec2){1.15f, 1.15f},
                         true);
    canvas_rect(canvas, (rect){middle.x - 52, middle.y + 18, 104, 22}, 11, INK);
    canvas_textf(canvas, (vec2){middle.x, middle.y + 29},
                 (text_style){13, CREAM, FACE_BOLD, ALIGN_CENTER, 0, 0}, "%s  +%u", kind->name,
                 (unsigned)kind->points);
}

void chunkgrid_draw_world(canvas *canvas, const chunkgrid *self, const game_view *view) {
    const trek *now = &self->trek;
    uint32_t age = now->clock - now->turned_at;
    float lag = 1 - eased(progress(age, 0, CAMERA_TICKS));
    float jolt =
        is_enemy((thing)now->landed_on) && age >= HOP_TICKS ? 1 - progress(age, HOP_TICKS, 10) : 0;
    vec2 hop = middle_of(now->hop);
    canvas_gradient(canvas, (rect){0, 0, 800, 600}, 0x3DB4DAFF, 0x2386C0FF);
    canvas_push(canvas,
                (vec2){STOMPER_X + hop.x * lag,
                       STOMPER_Y + hop.y * lag + jolt * (age % 4 < 2 ? 4.0f : -4.0f)},
                0, (vec2){1, 1});
    for (int32_t y = -HALF_ROWS; y <= HALF_ROWS; y++) {
        for (int32_t x = -HALF_COLUMNS; x <= HALF_COLUMNS; x++) {
            draw_stone(canvas, self, (spot){x, y});
        }
    }
    bool choosing = now->phase == TREK_PLAYING && age >= HOP_TICKS;
    for (int i = 0; choosing && i < chunkgrid_gait_count(now->score) * ARROW_COUNT; i++) {
        draw_target(canvas, self, chunkgrid_gaits[i / ARROW_COUNT].moves[i % ARROW_COUNT]);
    }
    for (int32_t y = -HALF_ROWS; y <= HALF_ROWS; y++) {
        if (y == 0) {
            draw_hero(canvas, now, age);
        }
        for (int32_t x = -HALF_COLUMNS; x <= HALF_COLUMNS; x++) {
            draw_occupant(canvas, self, (spot){x, y}, age);
        }
    }
    for (int arrow = 0; choosing && arrow < ARROW_COUNT; arrow++) {
        draw_arrow(canvas, self, arrow);
    }
    if (view->hovering && now->phase == TREK_PLAYING && view->pointer.y < GAIT_BAR_TOP) {
        draw_hover(canvas, self,
                   chunkgrid_cell_under((int32_t)view->pointer.x, (int32_t)view->pointer.y));
    }
    draw_sparks(canvas, now, age);
    canvas_pop(canvas);
}
