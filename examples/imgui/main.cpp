// The minimal game, in an engine with its own window and loop, under the timeline panel.
// usage: imgui [MOVIE]. The movie is opened if it exists, and saved on quitting.
#include "tasline_panel.h"

#include <SDL.h>
#include <SDL_opengl.h>
#include <imgui.h>
#include <imgui_impl_opengl2.h>
#if __has_include(<imgui_impl_sdl2.h>)
#include <imgui_impl_sdl2.h>
#else
#include <imgui_impl_sdl.h>
#endif

#include <algorithm>
#include <cstdio>

namespace {

struct Game {
    int distance = -400, y = 230, speed = 0;
} game;

struct Input {
    bool climb;
};

// The inspector's rows and the piano roll's columns come from these tables.
const tas_field game_fields[] = {TAS_FIELD(Game, distance, TAS_I32), TAS_FIELD(Game, y, TAS_I32),
                                 TAS_FIELD(Game, speed, TAS_I32)};
const tas_field input_fields[] = {TAS_FIELD(Input, climb, TAS_BOOL)};

SDL_Rect gap(int wall) {
    return {wall * 300 - game.distance, 40 + wall % 97 * 137 % 250, 60, 150};
}

tas_status step(void *, const void *input, tas_step *frame) {
    game.speed += static_cast<const Input *>(input)->climb ? -1 : 1;
    game.speed = std::clamp(game.speed, game.y > 0 ? -20 : 0, game.y < 460 ? 20 : 0);
    game.y = std::clamp(game.y + game.speed / 4, 0, 460);
    game.distance += 3;
    SDL_Rect next = gap(std::max(1, game.distance / 300 + 1));
    if (next.x < 120 && next.x > 40 && (game.y < next.y || game.y + 20 > next.y + next.h)) {
        tas_step_end(frame);
    }
    return TAS_OK;
}

void draw_game() {
    ImDrawList *list = ImGui::GetBackgroundDrawList();
    float scale = ImGui::GetIO().DisplaySize.y / 480;
    auto fill = [&](SDL_Rect area, ImU32 color) {
        auto at = [&](int x, int y) { return ImVec2(float(x) * scale, float(y) * scale); };
        list->AddRectFilled(at(area.x, area.y), at(area.x + area.w, area.y + area.h), color);
    };
    for (int wall = std::max(1, game.distance / 300); gap(wall).x < 1920; wall++) {
        SDL_Rect hole = gap(wall);
        fill({hole.x, 0, hole.w, hole.y}, IM_COL32(56, 183, 100, 255));
        fill({hole.x, hole.y + hole.h, hole.w, 480}, IM_COL32(56, 183, 100, 255));
    }
    fill({100, game.y, 20, 20}, IM_COL32(255, 205, 117, 255));
    list->AddRectFilled(ImVec2(4, 4), ImVec2(346, 56), IM_COL32(0, 0, 0, 200), 4);
    list->AddText(ImVec2(10, 10), IM_COL32_WHITE,
                  "Space climbs, and Backspace rewinds.\n"
                  "P pauses, and comma and period step.\n"
                  "Ctrl+Z undoes, Ctrl+Y redoes, and Ctrl+Q quits.");
}

void press(TaslinePanel &panel, const SDL_KeyboardEvent &event) {
    SDL_Keycode key = event.keysym.sym;
    bool control = (event.keysym.mod & KMOD_CTRL) != 0;
    if (key == SDLK_p && !event.repeat) {
        panel.set_paused(!panel.paused());
    } else if (key == SDLK_COMMA) {
        panel.step_back();
    } else if (key == SDLK_PERIOD) {
        panel.step();
    } else if (control && key == SDLK_z) {
        panel.undo();
    } else if (control && key == SDLK_y) {
        panel.redo();
    }
}

// Returns false to quit.
bool handle_events(TaslinePanel &panel) {
    for (SDL_Event event; SDL_PollEvent(&event);) {
        ImGui_ImplSDL2_ProcessEvent(&event);
        bool pressed = event.type == SDL_KEYDOWN;
        if (event.type == SDL_QUIT ||
            (pressed && event.key.keysym.sym == SDLK_q && (event.key.keysym.mod & KMOD_CTRL))) {
            return false;
        }
        if (pressed && !ImGui::GetIO().WantTextInput) {
            press(panel, event.key);
        }
    }
    return true;
}

void run(SDL_Window *window, tas_timeline *timeline, tas_state *state) {
    TaslinePanel panel(timeline, state);
    panel.set_recording(tas_timeline_length(timeline) == 0);
    const Uint8 *keys = SDL_GetKeyboardState(nullptr);
    for (Uint64 due = 0; handle_events(panel);) {
        ImGui_ImplOpenGL2_NewFrame();
        ImGui_ImplSDL2_NewFrame();
        ImGui::NewFrame();
        ImGui::SetNextWindowPos(ImVec2(590, 8), ImGuiCond_FirstUseEver);
        if (keys[SDL_SCANCODE_BACKSPACE] && !ImGui::GetIO().WantTextInput) {
            panel.rewind(1);
        }
        Input input = {keys[SDL_SCANCODE_SPACE] != 0};
        panel.update(&input);
        draw_game();
        ImGui::Render();

        glClearColor(0.10F, 0.11F, 0.17F, 1);
        glClear(GL_COLOR_BUFFER_BIT);
        ImGui_ImplOpenGL2_RenderDrawData(ImGui::GetDrawData());
        SDL_GL_SwapWindow(window);
        char title[80];
        std::snprintf(title, sizeof title, "Dear ImGui - frame %lld of %lld",
                      static_cast<long long>(tas_timeline_frame(timeline)),
                      static_cast<long long>(tas_timeline_length(timeline)));
        SDL_SetWindowTitle(window, title);
        Uint64 now = SDL_GetTicks64();
        due = std::max(due + 16, now);
        SDL_Delay(static_cast<Uint32>(due - now));
    }
}

tas_status run_in_a_window(tas_timeline *timeline, tas_state *state) {
    SDL_Window *window = nullptr;
    SDL_GLContext context = nullptr;
    if (SDL_Init(SDL_INIT_VIDEO) != 0 ||
        !(window = SDL_CreateWindow("", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, 1092, 640,
                                    SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE)) ||
        !(context = SDL_GL_CreateContext(window))) {
        return tas_fail(SDL_GetError());
    }
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    ImGui_ImplSDL2_InitForOpenGL(window, context);
    ImGui_ImplOpenGL2_Init();
    run(window, timeline, state);
    ImGui_ImplOpenGL2_Shutdown();
    ImGui_ImplSDL2_Shutdown();
    ImGui::DestroyContext();
    SDL_GL_DeleteContext(context);
    SDL_Quit();
    return TAS_OK;
}

tas_status open_timeline(tas_state *state, const char *movie, tas_timeline **timeline) {
    tas_block_desc block = {};
    block.name = "game";
    block.data = &game;
    block.size = sizeof game;
    block.fields = game_fields;
    block.field_count = TAS_COUNT(game_fields);
    tas_timeline_desc desc = {};
    desc.state = state;
    desc.step = step;
    desc.input_size = sizeof(Input);
    desc.input_fields = input_fields;
    desc.input_field_count = TAS_COUNT(input_fields);
    tas_status status = tas_state_add(state, &block);
    if (status == TAS_OK) {
        status = tas_timeline_create(&desc, timeline);
    }
    if (status == TAS_OK && movie) {
        status = tas_timeline_load_file(*timeline, movie);
    }
    // A new movie is saved at once, so that a bad path is refused before any work is done.
    return status == TAS_ERROR_MISSING ? tas_timeline_save_file(*timeline, movie) : status;
}

} // namespace

int main(int argc, char **argv) {
    const char *movie = argc > 1 ? argv[1] : nullptr;
    if (argc > 2 || (movie && *movie == '-')) {
        std::fprintf(stderr, "usage: %s [MOVIE]\n", argv[0]);
        return 2;
    }
    tas_state_desc desc = {};
    desc.game = "minimal";
    tas_state *state = nullptr;
    tas_timeline *timeline = nullptr;
    bool failed = tas_state_create(&desc, &state) || open_timeline(state, movie, &timeline) ||
                  run_in_a_window(timeline, state) ||
                  (movie && tas_timeline_save_file(timeline, movie));
    if (failed) {
        std::fprintf(stderr, "%s\n", tas_last_error());
    }
    tas_timeline_destroy(timeline);
    tas_state_destroy(state);
    return failed ? 1 : 0;
}
