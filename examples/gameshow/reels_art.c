/* The cabinets of slots and megaslots. */
#include "symbols_art.h"

#include <math.h>

enum {
    CENTER_X = 466,
    PAY_LINE = 312,
    WINDOW_HEIGHT = 144,
    WINDOW_TOP = PAY_LINE - WINDOW_HEIGHT / 2,
    SETTLE_FRAMES = 12,
    REEL_GAP = 8
};

typedef struct cabinet {
    const char *name;
    color paint;
    float window_width, reel_width;
} cabinet;

static float frames_since_stop(const slot_machine *machine, int index, const scene_view *view) {
    return (float)view->show->clock - (float)machine->reels[index].stopped_at;
}

/* 1 just after a click, dying away. */
static float jolt(const slot_machine *machine, const scene_view *view) {
    if (machine->stopped == 0) {
        return 0;
    }
    return 1 - progress(frames_since_stop(machine, machine->stopped - 1, view), 0, SETTLE_FRAMES);
}

static void draw_reel(const slot_machine *machine, int index, rect area, const scene_view *view) {
    canvas *pen = view->canvas;
    const reel_state *reel = &machine->reels[index];
    bool stopped = index < machine->stopped;
    int32_t cell = reel_cell(reel);
    float offset = (float)(reel->position - cell * SYMBOL_PITCH);
    float cheer = 0;
    if (stopped) {
        float settled = progress(frames_since_stop(machine, index, view), 0, SETTLE_FRAMES);
        offset = offset * (1 - ease_pop(settled)) + 9 * sinf(2 * PI * settled) * (1 - settled);
    }
    if (view->show->phase == PHASE_WON) {
        cheer = 0.25F * fabsf(sinf(view->time * 8 - (float)index));
    }

    canvas_rect(pen, area, 4, CREAM);
    color band = !stopped ? GOLD : index < reels_matching(machine) ? MINT : CHERRY;
    bool is_next = index == machine->stopped;
    canvas_rect(pen, (rect){area.x, PAY_LINE - 30, area.width, 60}, 0,
                color_fade(band, stopped || is_next ? 0.35F : 0.1F));
    for (int row = -2; row <= 2; row++) {
        vec2 at = {area_center(area).x, PAY_LINE + offset - (float)(row * SYMBOL_PITCH)};
        draw_symbol(pen, reel_symbol_in(reel, cell + row + SYMBOL_COUNT), at,
                    row == 0 ? 1.05F + cheer : 0.8F);
    }
    /* The drum curves away into shadow. */
    canvas_gradient(pen, (rect){area.x, area.y, area.width, 44}, color_fade(INK, 0.75F),
                    color_fade(INK, 0));
    canvas_gradient(pen, (rect){area.x, area.y + area.height - 44, area.width, 44},
                    color_fade(INK, 0), color_fade(INK, 0.75F));
    if (is_next) {
        canvas_rect_outline(pen, (rect){area.x + 2, PAY_LINE - 30, area.width - 4, 60}, 6, 4,
                            TANGERINE);
    }
}

/* It keeps the rigged reel's secret until the reels before it have stopped. */
static void draw_shutter(const slot_machine *machine, rect area, const scene_view *view) {
    int key = MOST_REELS - 3;
    if (machine->stopped > key) {
        area.y -= area.height * ease_in_out(progress(frames_since_stop(machine, key, view), 0, 16));
    }
    canvas_rect(view->canvas, area, 4, STEEL);
    for (int slat = 1; slat < 8; slat++) {
        canvas_rect(view->canvas, (rect){area.x, area.y + 18 * (float)slat, area.width, 2}, 0,
                    SHADE);
    }
    draw_label(view->canvas, area_center(area), 48, CHERRY, "?");
}

static void draw_window(const slot_machine *machine, const cabinet *style, const scene_view *view) {
    canvas *pen = view->canvas;
    rect window = {CENTER_X - style->window_width / 2, WINDOW_TOP, style->window_width,
                   WINDOW_HEIGHT};
    float pitch = style->reel_width + REEL_GAP;
    float passed = -2;
    for (int index = 0; index < machine->stopped; index++) {
        passed += ease_in_out(progress(frames_since_stop(machine, index, view), 0, 18));
    }
    float hidden = pitch * (float)machine->count - REEL_GAP - window.width;
    float scroll = fmaxf(0, fminf(passed * pitch, hidden));

    canvas_rect(pen, (rect){window.x - 11, window.y - 11, window.width + 22, window.height + 22},
                14, GOLD);
    canvas_rect(pen, (rect){window.x - 6, window.y - 6, window.width + 12, window.height + 12}, 10,
                INK);
    canvas_push_clip(pen, window);
    for (int index = 0; index < machine->count; index++) {
        rect area = {window.x + pitch * (float)index - scroll, window.y, style->reel_width,
                     window.height};
        if (area.x + area.width < window.x || area.x > window.x + window.width) {
            continue;
        }
        draw_reel(machine, index, area, view);
        if (machine->reels[index].all_socks) {
            draw_shutter(machine, area, view);
        }
    }
    canvas_pop(pen);
    for (int side = -1; side <= 1; side += 2) {
        float tip = CENTER_X + (float)side * (window.width / 2 - 5);
        float base = tip + (float)side * 20;
        const vec2 arrow[] = {{tip, PAY_LINE}, {base, PAY_LINE - 12}, {base, PAY_LINE + 12}};
        canvas_polygon(pen, arrow, TAS_COUNT(arrow), WHITE);
    }
}

static void draw_lever(canvas *pen, float x, float pull) {
    vec2 pivot = {x + 18, 350};
    vec2 knob = {x + 26, 236 + 150 * pull};
    canvas_rect(pen, (rect){x - 4, 326, 26, 48}, 8, BRASS);
    canvas_line(pen, pivot, knob, 9, STEEL);
    canvas_circle(pen, pivot, 8, GOLD);
    canvas_circle(pen, knob, 16 + 3 * pull, CHERRY);
    canvas_circle(pen, (vec2){knob.x - 5, knob.y - 6}, 4.5F, CREAM);
}

/* A lamp for each reel, which keeps its symbol in sight. */
static void draw_tally(const slot_machine *machine, const scene_view *view) {
    for (int index = 0; index < machine->count; index++) {
        vec2 at = {CENTER_X + 34 * ((float)index - (float)(machine->count - 1) / 2), 415};
        canvas_circle(view->canvas, at, 15, index == machine->stopped ? GOLD : SHADE);
        canvas_circle(view->canvas, at, 13, index < machine->stopped ? CREAM : INK);
        if (index < machine->stopped) {
            draw_symbol(view->canvas, reel_showing(&machine->reels[index]), at, 0.45F);
        }
    }
}

static void draw_coins(const scene_view *view) {
    for (int coin = 0; coin < 60; coin++) {
        float age = (float)(view->show->phase_clock - 2 * coin);
        vec2 at = {CENTER_X + (scatter(coin, 1) - 0.5F) * 11 * age,
                   455 - (7 + 6 * scatter(coin, 2)) * age + 0.17F * age * age};
        if (age > 0 && at.y < STAGE_FLOOR + 20) {
            float width = 2 + 9 * fabsf(sinf(age * 0.2F + (float)coin));
            canvas_ellipse(view->canvas, at, (vec2){width, 11}, BRASS);
            canvas_ellipse(view->canvas, at, (vec2){width * 0.75F, 8.5F}, GOLD);
        }
    }
}

static void draw_cabinet(const slot_machine *machine, const cabinet *style,
                         const scene_view *view) {
    canvas *pen = view->canvas;
    float width = style->window_width + 52;
    float left = CENTER_X - width / 2;
    float kick = jolt(machine, view);
    color dark = color_mix(style->paint, INK, 0.45F);
    canvas_ellipse(pen, (vec2){CENTER_X, STAGE_FLOOR + 6}, (vec2){width / 2 + 30, 14}, SHADE);
    draw_lever(pen, left + width, sinf(PI * progress((float)view->show->clock, 0, 30)));
    canvas_rect(pen, (rect){left - 10, 436, width + 20, 50}, 10, dark);

    canvas_push(pen, (vec2){0, 3 * kick}, 0, (vec2){1, 1});
    canvas_rect(pen, (rect){left, 186, width, 256}, 30, dark);
    canvas_rect(pen, (rect){left + 5, 186, width - 10, 250}, 28, style->paint);
    canvas_line(pen, (vec2){left + 11, 222}, (vec2){left + 11, 284}, 4, color_fade(WHITE, 0.3F));
    draw_marquee(view, (rect){left + 52, 166, width - 104, 42}, INK);
    bool won = view->show->phase == PHASE_WON;
    draw_label(pen, (vec2){CENTER_X, 187}, 28, won && fmodf(view->time, 0.4F) < 0.2F ? WHITE : GOLD,
               won ? "JACKPOT!" : style->name);
    draw_window(machine, style, view);
    draw_tally(machine, view);
    canvas_pop(pen);

    draw_button(view, (rect){CENTER_X - 62, 442, 124, 34}, TANGERINE, "STOP", kick > 0.4F);
    canvas_rect(pen, (rect){left + 14, 450, 66, 24}, 8, INK);
    canvas_rect(pen, (rect){left + 10, 466, 74, 10}, 4, STEEL);
    canvas_circle(pen, (vec2){left + width - 42, 461}, 15, STEEL);
    canvas_rect(pen, (rect){left + width - 44.5F, 451, 5, 20}, 2, INK);
    if (won) {
        draw_coins(view);
    }
}

static void draw_slots(const void *self, const scene_view *view) {
    static const cabinet style = {"LUCKY THREE", CHERRY, 3 * 88 + 2 * REEL_GAP, 88};
    draw_cabinet(self, &style, view);
}

static void draw_megaslots(const void *self, const scene_view *view) {
    static const cabinet style = {"UNLUCKY THIRTEEN", TEAL, 450, 62};
    draw_cabinet(self, &style, view);
}

const scene_art slots_art = {.draw = draw_slots};
const scene_art megaslots_art = {.draw = draw_megaslots};
