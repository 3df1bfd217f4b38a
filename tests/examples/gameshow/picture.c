#include "gameshow/picture.h"
#include "examples/easel.h"
#include "gameshow/art.h"
#include "studio.h"

static color color_at(const studio *set, game_view view, vec2 point) {
    SDL_Surface *picture = easel_paint(picture_draw, set->production, view);
    color found = easel_color(picture, (int)point.x, (int)point.y);
    SDL_FreeSurface(picture);
    return found;
}

Test(picture, the_hoops_aim_shows_over_the_hosts_bubble) {
    const vec2 on_bubble = {720, 74};
    studio set = studio_open("hoop", 1);
    cr_assert_eq(color_at(&set, (game_view){0}, on_bubble), CREAM);
    game_view aiming = {.hovering = true, .pointer = on_bubble};
    cr_assert_eq(color_at(&set, aiming, on_bubble), SKY);
    studio_click(&set, on_bubble);
    cr_assert_eq(color_at(&set, (game_view){0}, on_bubble), GOLD);
    studio_close(&set);
}

Test(picture, a_paused_boss_fight_carries_a_notice) {
    const vec2 on_notice = {400, 497};
    studio set = studio_open("boss", 1);
    studio_wait(&set, 100);
    cr_assert(studio_locked(&set));
    cr_assert_neq(color_at(&set, (game_view){0}, on_notice), GOLD);
    cr_assert_eq(color_at(&set, (game_view){.paused = true}, on_notice), GOLD);
    studio_close(&set);
}
