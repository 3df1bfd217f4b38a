#include "console.h"

#include "environment.h"
#include "host.h"
#include "import.h"
#include "output.h"

#include <string.h>

enum {
    HEIGHT = 600,
    BOT_HOLD_FRAMES = 12,
    NES_BINDINGS = HOST_PADS * HOST_NES_BUTTONS
};

/* A gamepad's buttons go by their places: its bottom one, "a", is libretro's B. */
static const game_binding bindings[] = {
    {"pads[0].up", "↑", "Up,W", "dpup,-lefty", 0, false, "Pad 1: up"},
    {"pads[0].down", "↓", "Down,S", "dpdown,+lefty", 0, false, "Pad 1: down"},
    {"pads[0].left", "←", "Left,A", "dpleft,-leftx", 0, false, "Pad 1: left"},
    {"pads[0].right", "→", "Right,D", "dpright,+leftx", 0, false, "Pad 1: right"},
    {"pads[0].select", "s", "Right Shift,Space", "back", 0, false, "Pad 1: select"},
    {"pads[0].start", "S", "Return", "start", 0, false, "Pad 1: start"},
    {"pads[0].b", "B", "Z", "a", 0, false, "Pad 1: B"},
    {"pads[0].a", "A", "X", "b", 0, false, "Pad 1: A"},
    {"pads[1].up", "↑", NULL, "dpup,-lefty", 1, false, "Pad 2: up"},
    {"pads[1].down", "↓", NULL, "dpdown,+lefty", 1, false, "Pad 2: down"},
    {"pads[1].left", "←", NULL, "dpleft,-leftx", 1, false, "Pad 2: left"},
    {"pads[1].right", "→", NULL, "dpright,+leftx", 1, false, "Pad 2: right"},
    {"pads[1].select", "s", NULL, "back", 1, false, "Pad 2: select"},
    {"pads[1].start", "S", NULL, "start", 1, false, "Pad 2: start"},
    {"pads[1].b", "B", NULL, "a", 1, false, "Pad 2: B"},
    {"pads[1].a", "A", NULL, "b", 1, false, "Pad 2: A"},
    [NES_BINDINGS] = {"pads[0].y", "Y", "C", "x", 0, false, "Pad 1: Y"},
    {"pads[0].x", "X", "V", "y", 0, false, "Pad 1: X"},
    {"pads[0].l", "L", "Q", "lefttrigger", 0, false, "Pad 1: L"},
    {"pads[0].r", "R", "E", "righttrigger", 0, false, "Pad 1: R"},
    {"pads[1].y", "Y", NULL, "x", 1, false, "Pad 2: Y"},
    {"pads[1].x", "X", NULL, "y", 1, false, "Pad 2: X"},
    {"pads[1].l", "L", NULL, "lefttrigger", 1, false, "Pad 2: L"},
    {"pads[1].r", "R", NULL, "righttrigger", 1, false, "Pad 2: R"},
};

/* The host is one to a process, and so are these. */
static uint64_t bot_seed;
static vec2 canvas_size;

static tas_status create(const game_setup *setup, tas_state *state, void **self) {
    (void)self;
    bot_seed = setup->seed;
    return host_add_blocks(state);
}

static tas_status step(void *self, const void *input, tas_step *frame) {
    tas_status status = host_timeline_desc(NULL).step(self, input, frame);
    size_t pairs;
    const int16_t *samples = output_audio(&pairs);
    return status == TAS_OK && pairs > 0
               ? tas_step_emit(frame, samples, 2 * pairs * sizeof *samples)
               : status;
}

static float aspect_ratio(void) {
    const picture *screen = output_picture();
    float told = environment_facts()->geometry.aspect_ratio;
    return told > 0 ? told : screen->height > 0 ? (float)screen->width / (float)screen->height : 1;
}

/* The canvas keeps its first shape, and a picture of another lies between black bars. */
static void draw(const void *self, canvas *canvas, const game_view *view) {
    (void)self;
    (void)view;
    const picture *screen = output_picture();
    float width = HEIGHT * aspect_ratio() < canvas_size.x ? HEIGHT * aspect_ratio() : canvas_size.x;
    float height = width / aspect_ratio();
    canvas_rect(canvas, (rect){0, 0, canvas_size.x, HEIGHT}, 0, 0x000000FF);
    canvas_picture(canvas,
                   (rect){(canvas_size.x - width) / 2, (HEIGHT - height) / 2, width, height},
                   screen->pixels, (int)screen->width, (int)screen->height);
}

/* It knows no game, so it holds a direction at random, and now and then A or B. */
static tas_status mash(void *self, tas_timeline *timeline, void *input, game_turn *turn) {
    (void)self;
    (void)turn;
    tas_random random;
    tas_random_seed(&random, bot_seed, (uint64_t)(tas_timeline_frame(timeline) / BOT_HOLD_FRAMES));
    bool *held = ((host_input *)input)->pads[0].held;
    held[tas_random_range(&random, RETRO_DEVICE_ID_JOYPAD_UP, RETRO_DEVICE_ID_JOYPAD_RIGHT)] = true;
    held[RETRO_DEVICE_ID_JOYPAD_A] = tas_random_range(&random, 0, 3) == 0;
    held[RETRO_DEVICE_ID_JOYPAD_B] = tas_random_range(&random, 0, 3) == 0;
    return TAS_OK;
}

game console_game(const char *rom_path) {
    const host_info *info = host_get_info();
    tas_timeline_desc desc = host_timeline_desc(NULL);
    const char *slash = strrchr(rom_path, '/');
    const char *rom_name = slash ? slash + 1 : rom_path;
    canvas_size = (vec2){HEIGHT * aspect_ratio(), HEIGHT};
    return (game){
        .name = "libretro",
        .title = rom_name,
        .size = canvas_size,
        .input_size = desc.input_size,
        .input_fields = desc.input_fields,
        .input_field_count = desc.input_field_count,
        .bindings = bindings,
        .binding_count = info->nes_buttons_only ? NES_BINDINGS : TAS_COUNT(bindings),
        .frame_rate = info->frame_rate,
        .sample_rate = (int)info->sample_rate,
        .create = create,
        .step = step,
        .seek_shows_step = desc.seek_shows_step,
        .draw = draw,
        .bot = mash,
        .movie_name = info->core_name,
        .autosave_name = rom_name,
        .sign_movie = host_sign_movie,
        .load_movie = import_load,
    };
}
