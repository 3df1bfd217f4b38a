#include "screen.h"
#include "tasline_panel.h"

#include <criterion/criterion.h>
#include <imgui_internal.h>

#include <random>

namespace {

struct Input {
    bool jump, quit;
    int8_t stick;
    float gas;
    uint64_t token;
    bool keys[80];
};

struct World {
    int32_t score, ticks, still;
};

const tas_field input_fields[] = {
    TAS_FIELD(Input, jump, TAS_BOOL), TAS_FIELD(Input, quit, TAS_BOOL),
    TAS_FIELD(Input, stick, TAS_I8),  TAS_FIELD(Input, gas, TAS_F32),
    TAS_FIELD(Input, token, TAS_U64), TAS_FIELD(Input, keys, TAS_BOOL)};
const tas_field world_fields[] = {TAS_FIELD(World, score, TAS_I32),
                                  TAS_FIELD(World, ticks, TAS_I32),
                                  TAS_FIELD(World, still, TAS_I32)};

void require_ok(tas_status status) {
    cr_assert_eq(status, TAS_OK, "%s", tas_last_error());
}

struct Game {
    World world = {};
    tas_state *state = nullptr;
    tas_timeline *timeline = nullptr;
    tas_movie *movie = nullptr;
    bool broken = false;

    explicit Game(size_t input_field_count) {
        tas_block_desc block = {};
        block.name = "world";
        block.data = &world;
        block.size = sizeof world;
        block.fields = world_fields;
        block.field_count = TAS_COUNT(world_fields);
        require_ok(tas_state_create(nullptr, &state));
        require_ok(tas_state_add(state, &block));
        tas_timeline_desc desc = {};
        desc.state = state;
        desc.step = step;
        desc.user = this;
        desc.input_size = sizeof(Input);
        desc.input_fields = input_fields;
        desc.input_field_count = input_field_count;
        require_ok(tas_timeline_create(&desc, &timeline));
        movie = tas_timeline_movie(timeline);
    }

    ~Game() {
        tas_timeline_destroy(timeline);
        tas_state_destroy(state);
    }

    static tas_status step(void *user, const void *bytes, tas_step *frame) {
        Game &game = *static_cast<Game *>(user);
        const Input &input = *static_cast<const Input *>(bytes);
        game.world.score += 100 * input.jump + input.stick;
        game.world.ticks += 1000; // so that the inspector shows no frame's number
        if (input.quit) {
            tas_step_end(frame);
        }
        return game.broken ? tas_fail("the game broke, 100%s") : TAS_OK;
    }
};

// Paused at frame 15 of 15 blank ones, all of them in sight.
struct Desk : Game {
    Input held = {};
    TaslinePanel panel{timeline, state};
    Screen screen{[this] { panel.update(&held); }};

    explicit Desk(size_t input_field_count = 5) : Game(input_field_count) {
        screen.wait(15 - static_cast<int>(frame()));
        panel.set_paused(true);
        screen.wait(1);
    }

    tas_frame frame() const {
        return tas_timeline_frame(timeline);
    }

    tas_frame length() const {
        return tas_timeline_length(timeline);
    }

    Input input(tas_frame at) const {
        Input stored;
        require_ok(tas_timeline_get_input(timeline, at, &stored));
        return stored;
    }

    std::string jumps() const {
        std::string pattern;
        for (tas_frame at = 0; at < length(); at++) {
            pattern += input(at).jump ? 'J' : '.';
        }
        return pattern;
    }

    // Rows are found from frame 13's number, which no test's values show.
    ImVec2 cell(int row, const std::string &column) const {
        float y = screen.find("13").middle.y;
        float pitch = y - screen.find("12").middle.y;
        return {screen.find(column).middle.x, y + pitch * static_cast<float>(row - 13)};
    }

    void enter(const std::string &text) {
        screen.type(text);
        screen.press(ImGuiKey_Enter);
    }

    // The state must be that of a fresh replay.
    void require_the_law() const {
        int score = 0;
        for (tas_frame at = 0; at < frame(); at++) {
            score += 100 * input(at).jump + input(at).stick;
        }
        cr_assert(world.score == score && world.ticks == 1000 * frame());
    }
};

} // namespace

Test(imgui, the_transport_records_pauses_steps_and_plays_back) {
    Desk desk;
    desk.held.jump = true;
    desk.screen.click(">");
    cr_assert(desk.jumps() == "...............J" && desk.world.score == 100);
    desk.screen.click("<");
    cr_assert(desk.frame() == 15 && desk.screen.shows("over what follows"));
    desk.screen.click("|<");
    desk.screen.click("Record");
    desk.screen.click("Play");
    cr_assert(desk.frame() == 16 && desk.panel.paused() && desk.world.score == 100);
    desk.screen.click("Record");
    desk.screen.click("Play");
    desk.screen.click("Pause");
    cr_assert(desk.length() > 30 && desk.frame() == desk.length() && desk.input(30).jump);
}

Test(imgui, a_held_rewind_goes_back_a_frame_each_tick_and_play_goes_on_after_it) {
    Desk desk;
    desk.panel.set_paused(false);
    desk.held.quit = true;
    desk.screen.wait(5);
    cr_assert(desk.frame() == 16 && desk.screen.shows("the game ends here"));
    desk.held.quit = false;
    for (int tick = 0; tick < 6; tick++) {
        desk.panel.rewind(1);
        desk.screen.wait(1);
    }
    cr_assert_eq(desk.frame(), 10);
    desk.screen.wait(2);
    cr_assert(desk.frame() == 12 && desk.length() == 12);
}

Test(imgui, the_scrubber_seeks) {
    Desk desk;
    ImVec2 middle = desk.screen.find("frame 15 of 15").middle;
    desk.screen.drag(middle, ImVec2(0, middle.y));
    cr_assert_eq(desk.frame(), 0);
    desk.screen.click(middle);
    cr_assert(desk.frame() == 7 || desk.frame() == 8);
    desk.require_the_law();
}

Test(imgui, a_stroke_paints_updates_the_game_and_undoes_as_one) {
    Desk desk;
    desk.screen.drag(desk.cell(2, "jump"), desk.cell(6, "stick"));
    cr_assert(desk.jumps() == "..JJJJJ........" && desk.frame() == 15 && desk.world.score == 500);
    desk.screen.drag(desk.cell(4, "jump"), desk.cell(3, "jump"));
    desk.screen.drag(desk.cell(20, "jump"), desk.cell(6, "jump"), ImGuiMouseButton_Right);
    cr_assert(desk.jumps() == "..J..J.........");
    desk.screen.click("Undo");
    desk.screen.click("Undo");
    cr_assert(desk.jumps() == "..JJJJJ........" && desk.world.score == 500);
    desk.screen.click("Undo");
    cr_assert(desk.jumps() == "..............." && desk.world.score == 0);
    desk.screen.click("Redo");
    desk.screen.click("|<");
    desk.screen.click("Play");
    cr_assert(desk.jumps() == "..JJJJJ........", "playing on recorded over the edit");
}

Test(imgui, the_playhead_returns_once_an_edit_no_longer_ends_the_game) {
    Desk desk;
    desk.screen.click(desk.cell(4, "quit"));
    cr_assert_eq(desk.frame(), 5);
    desk.screen.click(desk.cell(4, "quit"));
    cr_assert_eq(desk.frame(), 15);
}

Test(imgui, numbers_are_typed_exactly_and_copied_by_a_stroke) {
    Desk desk;
    desk.screen.double_click(desk.cell(1, "stick"));
    desk.enter(" -128 ");
    desk.screen.drag(desk.cell(1, "stick"), desk.cell(3, "stick"));
    cr_assert(desk.world.score == -384 && desk.screen.shows("-128"));
    desk.screen.double_click(desk.cell(1, "token"));
    desk.enter("18446744073709551615");
    cr_assert_eq(desk.input(1).token, UINT64_MAX);
    desk.screen.double_click(desk.cell(1, "gas"));
    desk.enter("0.123456789");
    desk.screen.double_click(desk.cell(1, "gas"));
    desk.screen.press(ImGuiKey_Enter);
    cr_assert_eq(desk.input(1).gas, 0.123456789F);
}

Test(imgui, a_number_that_does_not_fit_is_refused_with_its_range) {
    const char *refusals[][3] = {{"stick", "128", "from -128 to 127"},
                                 {"stick", "1.5", "not a whole number"},
                                 {"token", "-1", "from 0 to"},
                                 {"gas", "1e99", "not a number"},
                                 {"gas", "0,5", "not a number"}};
    for (const auto &refusal : refusals) {
        Desk desk;
        desk.screen.double_click(desk.cell(1, refusal[0]));
        desk.enter(refusal[1]);
        cr_assert(desk.screen.shows(refusal[2]), "%s", refusal[1]);
        cr_assert_eq(tas_movie_next_input(desk.movie, 0), TAS_NO_FRAME);
        desk.enter("7");
        cr_assert(tas_movie_next_input(desk.movie, 0) == 1 && !desk.screen.shows(refusal[2]));
    }
}

Test(imgui, the_buttons_work_on_the_playheads_frame) {
    Desk desk;
    desk.screen.click(desk.cell(2, "jump"));
    desk.screen.click(desk.cell(2, "frame"));
    cr_assert_eq(desk.frame(), 2);
    desk.screen.click("Clone");
    cr_assert(desk.jumps() == "..JJ............");
    desk.screen.click("Delete");
    cr_assert(desk.jumps() == "..J............");
    desk.screen.click("Insert");
    cr_assert(desk.jumps() == "...J............");
}

Test(imgui, a_stroke_reaches_the_row_where_the_button_came_up) {
    Desk desk;
    desk.screen.move(desk.cell(2, "jump"));
    desk.screen.hold(ImGuiMouseButton_Left, true);
    ImGui::GetIO().MousePos = desk.cell(4, "jump");
    desk.screen.hold(ImGuiMouseButton_Left, false);
    cr_assert(desk.jumps() == "..JJJ..........");
}

Test(imgui, a_stroke_below_the_rows_scrolls_them_and_lengthens_the_movie) {
    Desk desk;
    ImVec2 start = desk.cell(14, "jump");
    desk.screen.move(start);
    desk.screen.hold(ImGuiMouseButton_Left, true);
    desk.screen.move(ImVec2(start.x, 799));
    desk.screen.wait(100);
    cr_assert(desk.length() > 100 && desk.input(desk.length() - 1).jump && desk.frame() == 15);
}

Test(imgui, markers_keep_their_notes_as_typed) {
    Desk desk;
    std::string note = "100%s ##of \xC3\xA9" + std::string(600, 'x');
    desk.screen.click("Markers");
    desk.screen.double_click(desk.cell(4, "note"));
    desk.enter(note);
    cr_assert(note == tas_movie_marker(desk.movie, 4) && desk.screen.shows("4: 100%s ##of"));
    desk.screen.click("Rename");
    desk.enter("boss");
    desk.screen.click("Add marker");
    desk.screen.type("never mind");
    desk.screen.press(ImGuiKey_Escape);
    cr_assert(!tas_movie_marker(desk.movie, 15) && !desk.screen.shows("The note on"));
    desk.screen.click("4: boss");
    cr_assert_eq(desk.frame(), 4);
    desk.screen.click("Remove");
    cr_assert_null(tas_movie_marker(desk.movie, 4));
}

Test(imgui, branches_hold_their_own_inputs) {
    Desk desk;
    desk.screen.click("Branches");
    desk.screen.click("New branch");
    desk.enter("main");
    cr_assert_null(tas_movie_branch_name(desk.movie, 1));
    desk.enter("risky");
    desk.screen.click(desk.cell(2, "jump"));
    desk.screen.click("main");
    cr_assert(desk.world.score == 0 && desk.frame() == 15);
    desk.screen.click("Rename");
    desk.enter("bold");
    desk.screen.click("Remove");
    cr_assert_null(tas_movie_branch_name(desk.movie, 1));
    desk.screen.click("Undo");
    desk.screen.click("bold");
    cr_assert_eq(desk.world.score, 100);
}

Test(imgui, the_inspector_picks_out_what_changed_and_filters) {
    Desk desk;
    desk.screen.click(">");
    // It rests for longer on a busy machine.
    auto settle = [&] {
        ImGui::GetIO().DeltaTime = 100;
        desk.screen.wait(1);
        ImGui::GetIO().DeltaTime = 1.0F / 60;
    };
    settle();
    cr_assert_neq(desk.screen.find("world.ticks").color, desk.screen.find("world.still").color);
    cr_assert_eq(desk.screen.find("world.score").color, desk.screen.find("world.still").color);
    ImVec2 label = desk.screen.find("Filter").middle;
    desk.screen.click(ImVec2(label.x - 60, label.y));
    desk.screen.type("tick");
    settle();
    cr_assert(desk.screen.shows("world.ticks") && !desk.screen.shows("world.score"));
}

Test(imgui, the_meter_counts_rerecords) {
    Desk desk;
    cr_assert(desk.screen.shows("rerecords 0"));
    desk.screen.click(desk.cell(2, "jump"));
    cr_assert(desk.screen.shows("rerecords 1"));
}

Test(imgui, a_failing_step_pauses_and_says_why) {
    Desk desk;
    desk.broken = true;
    desk.screen.click("Play");
    cr_assert(desk.panel.paused() && desk.screen.shows("the game broke, 100%s"));
}

Test(imgui, the_far_corner_of_a_long_and_wide_movie_can_be_painted) {
    Desk desk(TAS_COUNT(input_fields));
    require_ok(tas_movie_insert(desk.movie, 0, 99000000, nullptr));
    ImVec2 columns = desk.screen.find("from column 0").middle;
    const ImGuiWindow &window = *ImGui::FindWindowByName("Timeline");
    ImVec2 bar(window.WorkRect.Max.x - 4, desk.cell(9, "jump").y);
    desk.screen.drag(columns, ImVec2(999, columns.y));
    desk.screen.drag(bar, ImVec2(bar.x, 799));
    cr_assert(desk.screen.shows("99000015"));
    ImVec2 corner(desk.screen.find("keys[79]").middle.x, desk.screen.find("99000016").middle.y);
    desk.screen.click(corner);
    cr_assert(desk.input(99000016).keys[79] && desk.length() == 99000017);
}

Test(imgui, after_any_use_of_the_mouse_and_keys_the_state_equals_a_replay) {
    for (unsigned seed = 0; seed < 4; seed++) {
        Desk desk;
        std::mt19937 random(seed);
        auto below = [&](unsigned limit) { return static_cast<int>(random() % limit); };
        // Inside the window, clear of its title bar and its edges.
        auto point = [&] { return ImVec2(float(70 + below(460)), float(85 + below(570))); };
        const std::function<void()> deeds[] = {
            [&] { desk.screen.move(point()); },
            [&] { desk.screen.move(point()); },
            [&] { desk.screen.hold(below(2), below(2) == 0); },
            [&] { desk.screen.click(point()); },
            [&] { desk.screen.double_click(point()); },
            [&] { desk.enter(std::to_string(below(200))); },
            [&] { ImGui::GetIO().MouseWheel = float(below(9) - 4); },
            [&] { below(2) ? desk.panel.undo() : desk.panel.redo(); },
            [&] { below(2) ? desk.panel.step() : desk.panel.step_back(); },
            [&] { desk.panel.set_paused(below(2) == 0); },
            [&] { desk.panel.set_recording(below(2) == 0); },
        };
        for (int count = 0; count < 250; count++) {
            desk.held.jump = below(2) == 0;
            deeds[below(TAS_COUNT(deeds))]();
            for (int wait = 0; wait < 2 || desk.screen.shows("seeking"); wait++) {
                desk.screen.wait(1);
            }
            desk.require_the_law();
        }
    }
}
