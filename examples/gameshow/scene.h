/* The rules' side of the show: its input, the state that all scenes share, and what a scene is.
 * Of the player it takes only plain types, so that the rules link without it. */
#ifndef GAMESHOW_SCENE_H
#define GAMESHOW_SCENE_H

#include "player/canvas.h"

#include <tasline/tasline.h>

typedef struct show_input {
    int16_t x, y; /* zero without a click */
    bool click;
    /* The host's column. What he knows from before a rewind reaches the rules only through here,
     * so every movie replays. Each scene gives it its own meaning; zero is "nothing". */
    uint8_t host;
} show_input;

/* The stage, in canvas units. The host stands to the left of the play area, his speech bubble
 * hangs above it, and the audience and the contestant's live reaction sit below it. */
enum {
    STAGE_WIDTH = 800,
    STAGE_HEIGHT = 600,
    STAGE_FLOOR = 480, /* where feet stand */
    PLAY_LEFT = 210,
    PLAY_RIGHT = 760,
    PLAY_TOP = 150,
    PLAY_BOTTOM = 490,
    HOST_X = 112, /* the middle of his head, unless a scene moves him */
    HOST_Y = 272,
    HOST_HEIGHT = STAGE_FLOOR - HOST_Y, /* from there to his soles, at scale 1 */
    HOST_HEAD_RADIUS = 62,
    HOST_EYE_RADIUS = 32
};

/* Lengths, in frames. */
enum {
    FRAMES_PER_SECOND = 60,
    CURTAIN_FRAMES = 30,
    WIN_FRAMES = 150, /* the curtain closes over the last of them */
    FAILURE_FRAMES = 150
};

/* The running order. */
typedef enum scene_id {
    SCENE_TITLE,
    SCENE_WELCOME,
    SCENE_CHOICE,
    SCENE_AFTER_CHOICE,
    SCENE_HOOP,
    SCENE_AFTER_HOOP,
    SCENE_TYPING,
    SCENE_AFTER_TYPING,
    SCENE_SLOTS,
    SCENE_AFTER_SLOTS,
    SCENE_MEGASLOTS,
    SCENE_AFTER_MEGASLOTS,
    SCENE_DUCK,
    SCENE_AFTER_DUCK,
    SCENE_BOSS,
    SCENE_DUEL,
    SCENE_PRIZES,
    SCENE_COUNT
} scene_id;

typedef enum show_phase {
    PHASE_OPENING, /* the curtain opens, and the scene waits */
    PHASE_PLAYING,
    PHASE_WON,
    PHASE_FAILED,
    PHASE_COUNT
} show_phase;

typedef enum host_mood {
    MOOD_CHEERY,
    MOOD_SMUG,
    MOOD_LAUGHING,
    MOOD_SHOCKED,
    MOOD_WORRIED,
    MOOD_ANGRY,
    MOOD_DAZED,
    MOOD_COUNT
} host_mood;

typedef enum sound_id {
    SOUND_CLICK,
    SOUND_TALK,
    SOUND_HINT,
    SOUND_CURTAIN,
    SOUND_WIN,
    SOUND_FAIL,
    SOUND_LAUGH,
    SOUND_APPLAUSE,
    SOUND_FANFARE,
    SOUND_TICK,
    SOUND_THROW,
    SOUND_BOUNCE,
    SOUND_RIM,
    SOUND_KEY,
    SOUND_ERASE,
    SOUND_REEL_STOP,
    SOUND_JACKPOT,
    SOUND_SHOT,
    SOUND_EMPTY, /* no bullet, or nothing to erase */
    SOUND_QUACK,
    SOUND_BLOCKED,
    SOUND_HIT,
    SOUND_WIND_UP,
    SOUND_DASH,
    SOUND_EXPLOSION,
    SOUND_REWIND,
    SOUND_COUNT
} sound_id;

/* Each scene starts with him cheery and silent at HOST_X, HOST_Y, and may change any of it. */
typedef struct host_state {
    float x, y, scale; /* at scale 0 he is not drawn */
    uint8_t mood;
    bool eye_shut;
    int32_t line_clock; /* frames since he began the line */
    char line[128];     /* two rows of the bubble hold about 100 letters */
} host_state;

typedef struct show_state {
    uint8_t scene, last_scene;
    uint8_t phase;
    int32_t clock;       /* how often the scene has stepped; 0 during its first step */
    int32_t phase_clock; /* frames since the phase began */
    bool cheering;
    host_state host;
    uint8_t hints_asked; /* stored clicks on the live reaction in this scene */
    int32_t hint_frames; /* how much longer the hint that was asked for stays up */
    uint32_t sounds;     /* a bit for each that the last step made */
    tas_random random;
} show_state;

enum {
    HINT_LEVELS = 3
};

/* In each call `self` is the scene's block, which is all zeros until the scene is entered. */
typedef struct scene_rules {
    const char *name;  /* of its block, and for --start */
    const char *title; /* on the sign over the stage; null for the show's own */
    size_t size;
    const tas_field *fields;
    size_t field_count;
    /* Optional: refuses a block from a file whose values would index out of bounds. */
    bool (*is_sound)(const void *self);
    /* In place of `fields`, for a block that grows; `release` frees what it grew. */
    tas_io_fn io;
    void (*release)(void *self);

    bool seamless; /* follows the scene before it with no curtain, and --start includes it */
    void (*enter)(void *self, show_state *show);
    /* Runs on after a win or a failure, until the scene is over. It never sees a click on the live
     * reaction. */
    tas_status (*step)(void *self, const show_input *input, show_state *show);
    /* What the contestant thinks, in under 110 letters: from a nudge at 0 to the whole answer. */
    const char *(*hint)(const void *self, const show_state *show, int level);
} scene_rules;

extern const scene_rules title_rules, choice_rules, hoop_rules, typing_rules, prizes_rules;
extern const scene_rules welcome_rules, after_choice_rules, after_hoop_rules, after_typing_rules,
    after_slots_rules, after_megaslots_rules, after_duck_rules;
extern const scene_rules slots_rules, megaslots_rules, duck_rules, boss_rules, duel_rules;

/* The host starts a line; "" takes his bubble away. His eye shuts if he laughs, and else opens. */
void show_say(show_state *show, host_mood mood, const char *line);
void show_sound(show_state *show, sound_id sound);
/* The next scene follows in WIN_FRAMES. A failure can still be turned into a win. */
void show_win(show_state *show, host_mood mood, const char *line);
/* Hints show at once, and the timeline ends in FAILURE_FRAMES. Failing again only changes the line.
 */
void show_fail(show_state *show, host_mood mood, const char *line);
/* Closes the curtain at once and moves on, with no celebration. */
void show_move_on(show_state *show);

vec2 host_eye(const host_state *host);
/* Whether a point is on his head or his body. */
bool host_covers(const host_state *host, vec2 point);

/* The button that holds the contestant's face. */
extern const rect live_reaction;

vec2 input_point(const show_input *input);

static inline bool area_holds(rect area, vec2 point) {
    return point.x >= area.x && point.x < area.x + area.width && point.y >= area.y &&
           point.y < area.y + area.height;
}

static inline vec2 area_center(rect area) {
    return (vec2){area.x + area.width / 2, area.y + area.height / 2};
}

#endif
