#include "shooting_art.h"

#include "vector.h"

void draw_popgun(canvas *pen, vec2 grip, float angle, float scale, float kick) {
    float flip = cosf(angle) < 0 ? -1.0F : 1.0F;
    canvas_push(pen, grip, angle - flip * 0.35F * kick, (vec2){scale, scale * flip});
    canvas_line(pen, (vec2){2, 0}, (vec2){-4, 15}, 15, INK);
    canvas_rect(pen, (rect){-8, -11, 48, 19}, 8, INK);
    canvas_rect(pen, (rect){32, -14, 14, 25}, 6, INK);
    canvas_line(pen, (vec2){2, 0}, (vec2){-4, 15}, 11, CHERRY);
    canvas_rect(pen, (rect){-6, -9, 44, 15}, 6, TEAL);
    canvas_line(pen, (vec2){2, -5}, (vec2){30, -5}, 2.5F, color_fade(WHITE, 0.5F));
    canvas_rect(pen, (rect){34, -12, 10, 21}, 4, GOLD);
    canvas_circle(pen, (vec2){4, -1}, 3, GOLD);
    if (kick > 0.4F) {
        draw_star(pen, (vec2){56, -2}, 20 * kick, kick * 3, GOLD);
        draw_star(pen, (vec2){56, -2}, 11 * kick, kick * 3, WHITE);
    }
    canvas_pop(pen);
}

void draw_cork(canvas *pen, vec2 center, float angle, float scale) {
    static const vec2 sides[] = {{-8, -6.5F}, {8, -4.5F}, {8, 4.5F}, {-8, 6.5F}};
    color tan = color_mix(WOOD, CREAM, 0.5F);
    canvas_push(pen, center, angle, (vec2){scale, scale});
    canvas_polygon(pen, sides, TAS_COUNT(sides), tan);
    canvas_ellipse(pen, (vec2){8, 0}, (vec2){2, 4.5F}, tan);
    canvas_ellipse(pen, (vec2){-8, 0}, (vec2){2.5F, 6.5F}, WOOD);
    canvas_circle(pen, (vec2){-1, -2}, 1, WOOD);
    canvas_circle(pen, (vec2){4, 2}, 1, WOOD);
    canvas_pop(pen);
}

void draw_shot(canvas *pen, vec2 from, vec2 to, float age) {
    float gone = progress(age, 0, 14);
    if (age < 0) {
        return;
    }
    if (gone < 1) {
        canvas_line(pen, vec2_mix(from, to, gone), to, 7 * (1 - gone), color_fade(CREAM, 0.8F));
        draw_star(pen, to, 34 * (1 - gone), gone, GOLD);
    }
    draw_burst(pen, to, 60, age / 24, GOLD);
    vec2 bounce = {to.x + 1.4F * age, to.y - 4 * age + 0.22F * age * age};
    if (bounce.y < STAGE_FLOOR) {
        draw_cork(pen, bounce, age * 0.4F, 1.2F);
    }
}

void draw_crosshair(const scene_view *view) {
    vec2 at = view->player->pointer;
    if (!view->player->hovering || area_holds(live_reaction, at)) {
        return;
    }
    for (int layer = 0; layer < 2; layer++) {
        color stroke = layer ? WHITE : SHADE;
        float width = layer ? 2.5F : 5.5F;
        canvas_arc(view->canvas, at, 14, 0, 2 * PI, width, stroke);
        for (int arm = 0; arm < 4; arm++) {
            vec2 out = {cosf((float)arm * PI / 2), sinf((float)arm * PI / 2)};
            canvas_line(view->canvas, vec2_along(at, out, 8), vec2_along(at, out, 21), width,
                        stroke);
        }
    }
}

void draw_shield(const scene_view *view, vec2 center, float radius, float flash) {
    canvas *pen = view->canvas;
    color tint = color_mix(SKY, WHITE, flash);
    radius += 2 * sinf(view->time * 4) + 5 * flash;
    canvas_circle(pen, center, radius, color_fade(tint, 0.14F + 0.3F * flash));
    canvas_arc(pen, center, radius, 0, 2 * PI, 3, color_fade(tint, 0.85F));
    canvas_arc(pen, center, radius * 0.86F, PI + 0.5F, PI + 1.2F, 5, color_fade(WHITE, 0.55F));
    for (int plate = 0; plate < 6; plate++) {
        float angle = view->time * 0.8F + (float)plate * PI / 3;
        canvas_arc(pen, center, radius + 6, angle, angle + 0.5F, 4, color_fade(tint, 0.6F));
    }
}

void draw_exclamation(canvas *pen, vec2 at, float share, color fill, const char *word) {
    if (share < 0 || share >= 1) {
        return;
    }
    float scale = 0.6F + 0.4F * ease_pop(progress(share, 0, 0.25F));
    float opacity = 1 - progress(share, 0.75F, 1);
    text_style style = {.size = 26,
                        .color = color_fade(fill, opacity),
                        .face = FACE_BOLD,
                        .align = ALIGN_CENTER,
                        .shadow = color_fade(INK, opacity)};
    canvas_push(pen, (vec2){at.x, at.y - 26 - 30 * share}, -0.1F, (vec2){scale, scale});
    float width = canvas_text_size(pen, style, word).x + 22;
    canvas_rect(pen, (rect){-width / 2, -18, width, 36}, 18, color_fade(INK, 0.85F * opacity));
    canvas_text(pen, (vec2){0, 0}, style, word);
    canvas_pop(pen);
}
