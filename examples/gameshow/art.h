/* The drawing side of the show: its palette, what a scene's art is, and the props that they share.
 */
#ifndef GAMESHOW_ART_H
#define GAMESHOW_ART_H

#include "player/game.h"
#include "scene.h"

#define INK 0x1D1233FFU
#define NIGHT 0x2B1A52FFU
#define PLUM 0x4A2A7DFFU
#define VIOLET 0x8A63D2FFU
#define VELVET 0xA81C3FFFU
#define CHERRY 0xF0435AFFU
#define TANGERINE 0xFF8A3CFFU
#define GOLD 0xFFC845FFU
#define BRASS 0xC98A24FFU
#define CREAM 0xFFF4DCFFU
#define WHITE 0xFFFFFFFFU
#define MINT 0x4FDDA0FFU
#define TEAL 0x1FA9A6FFU
#define SKY 0x5CC2FFFFU
#define PINK 0xFF8FB8FFU
#define STEEL 0xA9B2CFFFU
#define WOOD 0xB5703CFFU
#define SHADE 0x12082466U

#define PI 3.14159265F

typedef struct scene_view {
    canvas *canvas;
    const show_state *show;
    const game_view *player;
    const void *director; /* the memory of the scene's director, or null */
    float time;           /* the playhead in seconds, for motion that rewinds */
} scene_view;

/* From back to front: the backdrop and floor, `draw`, the host and his bubble, `draw_front`,
 * confetti, the curtains, the audience, and then `draw_overlay`. Only `draw` is needed. */
typedef struct scene_art {
    void (*draw)(const void *self, const scene_view *view);
    void (*draw_front)(const void *self, const scene_view *view);
    /* Over the whole window, as in game_director. */
    void (*draw_overlay)(const void *self, const scene_view *view, rect piano_roll,
                         rect playhead_row);
} scene_art;

extern const scene_art title_art, intermission_art, choice_art, hoop_art, typing_art, prizes_art;
extern const scene_art slots_art, megaslots_art, duck_art, boss_art, duel_art;

/* How far `value` is from `from` to `to`, held between 0 and 1. */
float progress(float value, float from, float to);
float ease_in_out(float share);
/* Overshoots a little, then settles. */
float ease_pop(float share);
/* A number from 0 to 1 that looks random and depends only on its arguments. */
float scatter(int index, int salt);

typedef enum contestant_mood {
    CONTESTANT_CALM,
    CONTESTANT_THINKING,
    CONTESTANT_HAPPY,
    CONTESTANT_UPSET,
    CONTESTANT_DETERMINED
} contestant_mood;

/* The mood that suits the show's phase. */
contestant_mood contestant_mood_now(const show_state *show);
/* At scale 1 the head has a radius of 30, and the whole contestant is 130 high. */
void draw_contestant_head(const scene_view *view, vec2 center, float scale, contestant_mood mood);
void draw_contestant(const scene_view *view, vec2 feet, float scale, contestant_mood mood);
/* The show draws its own host. This is for a second one. */
void draw_host(const scene_view *view, const host_state *host);

/* A board in a gold frame with chasing bulbs. The frame lies 14 units outside `area`. */
void draw_marquee(const scene_view *view, rect area, color fill);
/* A raised button, which lights up under the pointer. */
void draw_button(const scene_view *view, rect area, color fill, const char *label, bool pressed);
/* A stopwatch with a radius of 34. */
void draw_countdown(const scene_view *view, vec2 center, int32_t frames_left, int32_t frames);
void draw_star(canvas *canvas, vec2 center, float radius, float angle, color fill);
/* The part of a disc that a chord cuts off, clockwise between two angles. */
void draw_segment(canvas *canvas, vec2 center, vec2 radii, float from, float to, color fill);
/* A speech bubble whose tail points at `speaker`. Its text is spelt out as `age` frames pass. */
void draw_bubble(canvas *canvas, rect area, vec2 speaker, color paper, const char *text,
                 int32_t age);
/* Sparks that fly out as `share` goes from 0 to 1. Nothing outside that range. */
void draw_burst(canvas *canvas, vec2 center, float radius, float share, color fill);
/* Bold, centred, with a shadow. */
void draw_label(canvas *canvas, vec2 center, float size, color fill, const char *text);

#endif
