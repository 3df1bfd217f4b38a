#include "tasline_panel.h"

#include <imgui.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstring>
#include <functional>
#include <limits>
#include <sstream>
#include <string>
#include <utility>
#include <vector>

namespace {

using Clock = std::chrono::steady_clock;

constexpr auto seek_time_per_tick = std::chrono::milliseconds(8);
constexpr int64_t steps_per_slice = 4;
constexpr size_t most_inspected_values = 10000;

constexpr ImU32 cached_color = IM_COL32(60, 185, 120, 50);
constexpr ImU32 lag_color = IM_COL32(240, 80, 90, 70);
constexpr ImU32 ended_color = IM_COL32(160, 110, 230, 70);
constexpr ImU32 notice_color = IM_COL32(255, 200, 70, 255);
constexpr ImU32 alarm_color = IM_COL32(255, 100, 110, 255);

template <class Number> Number clamp(Number value, Number low, Number high) {
    return std::max(low, std::min(value, high));
}

tas_movie_info info_of(const tas_movie *movie) {
    tas_movie_info info;
    tas_movie_get_info(movie, &info);
    return info;
}

// ---- Cells: the value of one control on one frame ----

// The control's bytes, and then zeros. Zero is blank for every kind.
using Cell = uint64_t;

// Calls `use` with a zero of the kind's type.
template <class Use> auto with_type(tas_kind kind, Use use) {
    // clang-format off
    switch (kind) {
    case TAS_U16: return use(uint16_t{});
    case TAS_U32: return use(uint32_t{});
    case TAS_U64: return use(uint64_t{});
    case TAS_I8:  return use(int8_t{});
    case TAS_I16: return use(int16_t{});
    case TAS_I32: return use(int32_t{});
    case TAS_I64: return use(int64_t{});
    case TAS_F32: return use(float{});
    case TAS_F64: return use(double{});
    default:      return use(uint8_t{});
    }
    // clang-format on
}

Cell cell_of(tas_kind kind, const void *value) {
    Cell cell = 0;
    std::memcpy(&cell, value, with_type(kind, [](auto zero) { return sizeof zero; }));
    return cell;
}

std::string print_cell(tas_kind kind, Cell cell, bool exactly) {
    return with_type(kind, [&](auto value) {
        std::memcpy(&value, &cell, sizeof value);
        std::ostringstream text;
        text.precision(exactly ? std::numeric_limits<decltype(value)>::max_digits10 : 4);
        text << +value;
        return text.str();
    });
}

tas_status parse_cell(tas_kind kind, const std::string &text, Cell *cell) {
    return with_type(kind, [&](auto value) -> tas_status {
        using Limits = std::numeric_limits<decltype(value)>;
        auto wide = +value; // or a stream would take a byte for a letter
        std::istringstream stream(text);
        std::string rest;
        if (!(stream >> wide) || stream >> rest || wide < Limits::lowest() ||
            wide > Limits::max() || (!Limits::is_signed && text.find('-') != std::string::npos)) {
            std::ostringstream why;
            why << '"' << text << "\" is not a " << (Limits::is_integer ? "whole " : "")
                << "number from " << +Limits::lowest() << " to " << +Limits::max();
            return tas_fail(why.str().c_str());
        }
        value = static_cast<decltype(value)>(wide);
        *cell = cell_of(kind, &value);
        return TAS_OK;
    });
}

// ---- The transport: all that moves the game ----

class Transport {
  public:
    explicit Transport(tas_timeline *timeline)
        : timeline(timeline), movie(tas_timeline_movie(timeline)) {
    }

    tas_timeline *const timeline;
    tas_movie *const movie;
    bool paused = false;
    bool recording = true;
    std::string error;
    Clock::duration seek_time{};

    tas_frame length() const {
        return tas_timeline_length(timeline);
    }

    // Where the game is, or is on its way to.
    tas_frame playhead() const {
        return seeking ? std::min(wanted, length()) : tas_timeline_frame(timeline);
    }

    // Where the person last put the playhead. An edit may end the game before that, and the next
    // edit may let it get there again.
    tas_frame destination() const {
        return seeking || tas_timeline_frame(timeline) == reached ? wanted
                                                                  : tas_timeline_frame(timeline);
    }

    void seek(tas_frame frame) {
        wanted = std::max<tas_frame>(frame, 0);
        seeking = true;
        seek_time = {};
    }

    void go_to(tas_frame frame) {
        paused = true;
        seek(std::min(frame, length()));
    }

    void step() {
        paused = stepping = true;
    }

    // Runs a call that changes the movie, and then brings the game up to date. Recording stops,
    // since it would wipe the change out.
    template <class Change, class... Arguments> bool edit(Change change, Arguments... arguments) {
        seek(destination());
        paused = true;
        recording = false;
        error.clear();
        return succeeded(change(movie, arguments...));
    }

    bool succeeded(tas_status status) {
        if (status != TAS_OK) {
            error = tas_last_error();
            paused = true;
        }
        return status == TAS_OK;
    }

    void tick(const void *input) {
        if (seeking) {
            continue_seek();
        } else if (!paused || stepping) {
            stepping = false;
            advance(input);
        }
    }

  private:
    bool seeking = false;
    bool stepping = false;
    tas_frame wanted = 0;
    tas_frame reached = TAS_NO_FRAME;

    void continue_seek() {
        Clock::time_point start = Clock::now();
        bool arrived = false;
        do {
            seeking =
                succeeded(tas_timeline_seek_slice(timeline, wanted, steps_per_slice, &arrived)) &&
                !arrived;
        } while (seeking && Clock::now() - start < seek_time_per_tick);
        seek_time += Clock::now() - start;
        reached = tas_timeline_frame(timeline);
    }

    void advance(const void *input) {
        tas_status status =
            recording ? tas_timeline_record(timeline, input) : tas_timeline_play(timeline);
        reached = TAS_NO_FRAME;
        if (status == TAS_ERROR_END) {
            // Recording waits, so that play goes on after a rewind.
            paused = paused || !recording;
        } else if (succeeded(status)) {
            error.clear();
        }
    }
};

bool repeating_button(const char *label) {
    ImGui::Button(label);
    return ImGui::IsItemActive() && ImGui::IsMouseClicked(ImGuiMouseButton_Left, true);
}

void draw_transport(Transport &transport) {
    if (ImGui::Button("|<")) {
        transport.go_to(0);
    }
    ImGui::SameLine();
    if (repeating_button("<")) {
        transport.go_to(transport.playhead() - 1);
    }
    ImGui::SameLine();
    if (ImGui::Button(transport.paused ? "Play###play" : "Pause###play",
                      ImVec2(4 * ImGui::GetFontSize(), 0))) {
        transport.paused = !transport.paused;
    }
    ImGui::SameLine();
    if (repeating_button(">")) {
        transport.step();
    }
    ImGui::SameLine();
    if (ImGui::Button(">|")) {
        transport.go_to(transport.length());
    }
    ImGui::SameLine();
    ImGui::PushStyleColor(ImGuiCol_CheckMark, alarm_color);
    ImGui::Checkbox("Record", &transport.recording);
    ImGui::PopStyleColor();

    ImS64 frame = transport.playhead(), first = 0, last = transport.length();
    bool ended = (tas_timeline_marks(transport.timeline, frame) & TAS_MARK_ENDED) != 0;
    ImGui::SameLine();
    ImGui::TextDisabled("%s", frame != tas_timeline_frame(transport.timeline) ? "seeking"
                              : ended                                         ? "the game ends here"
                              : transport.recording && frame < last           ? "over what follows"
                                                                              : "");
    std::string format = "frame %lld of " + std::to_string(last);
    ImGui::SetNextItemWidth(-1);
    if (ImGui::SliderScalar("##scrubber", ImGuiDataType_S64, &frame, &first, &last,
                            format.c_str())) {
        transport.go_to(frame);
    }
}

// ---- The prompt: a line of text, for a note, a name or a number ----

class Prompt {
  public:
    using Answer = std::function<tas_status(tas_movie *, const std::string &)>;

    void ask(std::string new_question, std::string suggestion, Answer on_answer) {
        question = std::move(new_question);
        text = std::move(suggestion);
        answer = std::move(on_answer);
        opening = true;
    }

    void draw(Transport &transport) {
        if (opening) {
            transport.paused = true;
            ImGui::OpenPopup("prompt");
        }
        if (!ImGui::BeginPopup("prompt")) {
            return;
        }
        ImGui::TextUnformatted(question.c_str());
        if (opening) {
            ImGui::SetKeyboardFocusHere();
            opening = false;
        }
        ImGuiInputTextFlags flags = ImGuiInputTextFlags_EnterReturnsTrue |
                                    ImGuiInputTextFlags_AutoSelectAll |
                                    ImGuiInputTextFlags_CallbackResize;
        if (ImGui::InputText("##text", &text[0], text.size() + 1, flags, resize, &text)) {
            // A refused answer stays, to be corrected.
            opening = !transport.edit(answer, text);
        }
        if (ImGui::IsItemDeactivated() && !opening) {
            ImGui::CloseCurrentPopup();
        }
        ImGui::EndPopup();
    }

  private:
    std::string question, text;
    Answer answer;
    bool opening = false;

    static int resize(ImGuiInputTextCallbackData *field) {
        std::string &text = *static_cast<std::string *>(field->UserData);
        text.resize(static_cast<size_t>(field->BufTextLen));
        field->Buf = &text[0];
        return 0;
    }
};

void ask_for_note(Prompt &prompt, const tas_movie *movie, tas_frame frame) {
    const char *note = tas_movie_marker(movie, frame);
    prompt.ask("The note on frame " + std::to_string(frame), note ? note : "",
               [frame](tas_movie *edited, const std::string &text) {
                   return tas_movie_set_marker(edited, frame, text.c_str());
               });
}

// ---- The piano roll ----

// From one frame to another, in either order. Blanks past the movie's end must not lengthen it.
tas_status write_cells(tas_movie *movie, tas_frame from, tas_frame to, size_t control, Cell value) {
    tas_frame first = std::min(from, to), end = std::max(from, to) + 1;
    end = value == 0 ? std::min(end, tas_movie_length(movie)) : end;
    return end > first ? tas_movie_set_control(movie, first, end - first, control, &value) : TAS_OK;
}

// It scrolls by whole rows of its own, as ImGui's float positions fail within a few hours of movie.
class Roll {
  public:
    Roll(Transport &transport, Prompt &prompt)
        : transport(transport), prompt(prompt), movie(transport.movie),
          input(info_of(movie).input_size) {
    }

    ~Roll() {
        end_stroke();
    }

    void end_stroke() {
        if (std::exchange(painting, false)) {
            tas_movie_end_group(movie);
        }
    }

    void draw(float height) {
        float bar = ImGui::GetStyle().ScrollbarSize;
        ImVec2 size(std::max(ImGui::GetContentRegionAvail().x - bar, 1.0F), height);
        bool all_fit = lay_out(size);
        if (!all_fit || first_control > 0) {
            int last = static_cast<int>(info_of(movie).control_count) - 1;
            ImGui::SetNextItemWidth(-1);
            ImGui::SliderInt("##columns", &first_control, 0, last, "from column %d",
                             ImGuiSliderFlags_NoInput);
            size.y -= ImGui::GetFrameHeightWithSpacing();
        }
        size.y = std::max(size.y, 2 * row_height);
        rows = static_cast<tas_frame>(size.y / row_height) - 1;
        origin = ImGui::GetCursorScreenPos();
        ImGui::InvisibleButton(
            "roll", size, ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight);
        use_mouse();
        follow_playhead();
        ImS64 highest = 0, lowest = std::max(transport.length(), rows);
        top = clamp(top, highest, lowest);
        draw_grid(size);
        ImGui::SameLine(0, 0);
        ImGui::VSliderScalar("##rows", ImVec2(bar, size.y), ImGuiDataType_S64, &top, &lowest,
                             &highest, "");
    }

  private:
    struct Column {
        size_t index;
        const tas_control *control;
        float left, right;
    };

    Transport &transport;
    Prompt &prompt;
    tas_movie *const movie;
    std::vector<unsigned char> input;

    ImS64 top = 0;
    int first_control = 0;
    float wheel = 0; // rows that a touchpad has yet to scroll
    tas_frame followed = TAS_NO_FRAME;

    ImVec2 origin;
    float row_height = 0, numbers_width = 0, notes_left = 0;
    tas_frame rows = 0;
    std::vector<Column> columns; // those in sight

    bool painting = false;
    tas_frame brush_frame = 0;
    size_t brush_control = 0;
    Cell brush = 0;

    // Returns whether the last control is in sight.
    bool lay_out(ImVec2 size) {
        float letter = ImGui::CalcTextSize("0").x;
        row_height = ImGui::GetTextLineHeight() + 3;
        numbers_width = notes_left = 11 * letter;
        columns.clear();
        size_t index = static_cast<size_t>(first_control);
        for (const tas_control *control; (control = tas_movie_control(movie, index)); index++) {
            float cell = control->kind == TAS_BOOL ? letter : 7 * letter;
            float right =
                notes_left + std::max(ImGui::CalcTextSize(control->name).x, cell) + 2 * letter;
            columns.push_back({index, control, notes_left, right});
            notes_left = right;
            if (right > size.x) {
                return false;
            }
        }
        return true;
    }

    Cell read(tas_frame frame, const tas_control &control) {
        tas_timeline_get_input(transport.timeline, frame, input.data());
        return cell_of(control.kind, &input[control.offset]);
    }

    void follow_playhead() {
        if (transport.destination() != followed) {
            followed = transport.destination();
            top = clamp<ImS64>(top, followed - rows * 3 / 4, followed - rows / 4);
        }
    }

    void use_mouse() {
        const ImGuiIO &io = ImGui::GetIO();
        if (ImGui::IsItemHovered()) {
            float whole_rows = 0;
            wheel = std::modf(wheel - 3 * io.MouseWheel, &whole_rows);
            top += static_cast<ImS64>(whole_rows);
        }
        // A stroke beyond the rows scrolls them, by one each frame.
        float down = std::floor((io.MousePos.y - origin.y) / row_height) - 1;
        auto row = static_cast<tas_frame>(clamp(down, -1.0F, static_cast<float>(rows)));
        tas_frame frame = std::max<tas_frame>(top + row, 0);
        if (ImGui::IsItemActivated() && row >= 0 && row < rows) {
            press(frame, io.MousePos.x - origin.x);
        } else if (painting && frame != brush_frame && ImGui::IsMousePosValid()) {
            top = clamp<ImS64>(top, frame - rows + 1, frame);
            paint_to(frame);
        }
    }

    void press(tas_frame frame, float across) {
        end_stroke();
        bool twice = ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
        auto column = std::find_if(columns.begin(), columns.end(),
                                   [&](const Column &each) { return across < each.right; });
        if (across < numbers_width) {
            transport.go_to(frame);
            followed = transport.destination();
        } else if (column == columns.end()) {
            if (twice) {
                ask_for_note(prompt, movie, frame);
            }
        } else if (twice && column->control->kind != TAS_BOOL) {
            ask_for_number(frame, column->index, *column->control);
        } else {
            begin_stroke(frame, column->index, *column->control);
        }
    }

    void ask_for_number(tas_frame frame, size_t index, const tas_control &control) {
        prompt.ask(control.name, print_cell(control.kind, read(frame, control), true),
                   [frame, index, kind = control.kind](tas_movie *edited, const std::string &text) {
                       Cell cell = 0;
                       tas_status status = parse_cell(kind, text, &cell);
                       return status ? status : write_cells(edited, frame, frame, index, cell);
                   });
    }

    // A stroke turns a button over, or copies a number along. The right button erases.
    void begin_stroke(tas_frame frame, size_t index, const tas_control &control) {
        Cell under = read(frame, control);
        bool opposite = under == 0;
        brush = control.kind == TAS_BOOL ? cell_of(TAS_BOOL, &opposite) : under;
        brush = ImGui::IsMouseClicked(ImGuiMouseButton_Right) ? 0 : brush;
        brush_control = index;
        brush_frame = frame;
        painting = transport.paused = true;
        tas_movie_begin_group(movie);
        paint_to(frame);
    }

    void paint_to(tas_frame frame) {
        transport.edit(write_cells, std::exchange(brush_frame, frame), frame, brush_control, brush);
    }

    ImVec2 at(float across, tas_frame row) const {
        return {origin.x + across, origin.y + static_cast<float>(row + 1) * row_height};
    }

    void write(float left, float right, tas_frame row, ImU32 color, const char *text) const {
        ImVec2 corner = at(left, row);
        float spare = std::max(right - left - ImGui::CalcTextSize(text).x, 4.0F);
        ImVec4 clip(corner.x, corner.y, origin.x + right, corner.y + row_height);
        ImGui::GetWindowDrawList()->AddText(nullptr, 0, ImVec2(corner.x + spare / 2, corner.y + 1),
                                            color, text, nullptr, 0, &clip);
    }

    void draw_row(tas_frame row, float width) {
        ImDrawList *list = ImGui::GetWindowDrawList();
        tas_frame frame = top + row;
        uint32_t marks = tas_timeline_marks(transport.timeline, frame);
        ImU32 ink = ImGui::GetColorU32(ImGuiCol_Text);
        ImU32 shade = marks & TAS_MARK_ENDED    ? ended_color
                      : marks & TAS_MARK_LAG    ? lag_color
                      : marks & TAS_MARK_CACHED ? cached_color
                                                : 0;
        list->AddRectFilled(at(0, row), at(width, row + 1), shade);
        write(0, numbers_width, row,
              marks & TAS_MARK_MARKER     ? notice_color
              : marks & TAS_MARK_PAST_END ? ImGui::GetColorU32(ImGuiCol_TextDisabled)
                                          : ink,
              std::to_string(frame).c_str());
        for (const Column &column : columns) {
            tas_kind kind = column.control->kind;
            if (Cell cell = read(frame, *column.control)) {
                ImVec2 end = at(column.right - 1, row + 1);
                list->AddRectFilled(at(column.left + 2, row), ImVec2(end.x, end.y - 1),
                                    ImGui::GetColorU32(ImGuiCol_ButtonHovered, 0.7F), 2);
                write(column.left, column.right, row, ink,
                      kind == TAS_BOOL ? "" : print_cell(kind, cell, false).c_str());
            }
        }
        if (const char *note = tas_movie_marker(movie, frame)) {
            list->AddText(at(notes_left + 6, row), notice_color, note,
                          note + std::strcspn(note, "\n"));
        }
        if (frame == transport.playhead()) {
            list->AddRect(at(0, row), at(width, row + 1), transport.recording ? alarm_color : ink);
        }
    }

    void draw_grid(ImVec2 size) {
        ImDrawList *list = ImGui::GetWindowDrawList();
        ImU32 ink = ImGui::GetColorU32(ImGuiCol_Text);
        ImU32 rule = ImGui::GetColorU32(ImGuiCol_TableBorderLight);
        list->PushClipRect(origin, at(size.x, rows), true);
        list->AddRectFilled(origin, at(size.x, 0), ImGui::GetColorU32(ImGuiCol_TableHeaderBg));
        write(0, numbers_width, -1, ink, "frame");
        for (const Column &column : columns) {
            write(column.left, column.right, -1, ink, column.control->name);
            list->AddLine(at(column.left, -1), at(column.left, rows), rule);
        }
        list->AddLine(at(notes_left, -1), at(notes_left, rows), rule);
        write(notes_left, notes_left + 3 * row_height, -1, ink, "note");
        for (tas_frame row = 0; row < rows; row++) {
            draw_row(row, size.x);
        }
        list->PopClipRect();
    }
};

void draw_edit_buttons(Transport &transport) {
    tas_movie_info info = info_of(transport.movie);
    tas_frame frame = transport.playhead();
    auto offer = [&](bool enabled, const char *label, auto... change) {
        ImGui::BeginDisabled(!enabled);
        if (ImGui::Button(label)) {
            transport.edit(change...);
        }
        ImGui::EndDisabled();
        ImGui::SameLine();
    };
    offer(info.can_undo, "Undo", tas_movie_undo);
    offer(info.can_redo, "Redo", tas_movie_redo);
    offer(true, "Insert", tas_movie_insert, frame, 1, nullptr);
    offer(frame < transport.length(), "Clone", tas_movie_clone, frame, 1);
    offer(frame < transport.length(), "Delete", tas_movie_delete, frame, 1);
    ImGui::TextDisabled("%s", info.unsaved ? "unsaved" : "");
}

// ---- Markers and branches ----

// Calls `draw_line` for those of `count` lines that are in sight.
template <class DrawLine> void draw_lines(size_t count, DrawLine draw_line) {
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(count));
    while (clipper.Step()) {
        for (int line = clipper.DisplayStart; line < clipper.DisplayEnd; line++) {
            ImGui::PushID(line);
            draw_line(static_cast<size_t>(line));
            ImGui::PopID();
        }
    }
}

// The line on which each thing was clicked.
constexpr size_t no_line = SIZE_MAX;
struct ListClicks {
    size_t rename = no_line, remove = no_line, choose = no_line;
};

// The lines' texts are the person's, so they are kept out of labels and formats.
template <class TextOf> ListClicks draw_list(size_t count, size_t current, TextOf text_of) {
    ListClicks clicks;
    ImGui::BeginChild("list");
    draw_lines(count, [&](size_t line) {
        clicks.rename = ImGui::SmallButton("Rename") ? line : clicks.rename;
        ImGui::SameLine();
        clicks.remove = ImGui::SmallButton("Remove") ? line : clicks.remove;
        ImGui::SameLine();
        float left = ImGui::GetCursorPosX();
        clicks.choose = ImGui::Selectable("##line", line == current) ? line : clicks.choose;
        ImGui::SameLine(left);
        std::string text = text_of(line);
        ImGui::TextUnformatted(text.substr(0, text.find('\n')).c_str());
    });
    ImGui::EndChild();
    return clicks;
}

void draw_markers(Transport &transport, Prompt &prompt) {
    tas_movie *movie = transport.movie;
    if (ImGui::Button("Add marker")) {
        ask_for_note(prompt, movie, transport.playhead());
    }
    auto frame_of = [&](size_t line) { return tas_movie_marker_frame(movie, line); };
    ListClicks clicks = draw_list(info_of(movie).marker_count, no_line, [&](size_t line) {
        return std::to_string(frame_of(line)) + ": " + tas_movie_marker(movie, frame_of(line));
    });
    if (clicks.rename != no_line) {
        ask_for_note(prompt, movie, frame_of(clicks.rename));
    } else if (clicks.remove != no_line) {
        transport.edit(tas_movie_set_marker, frame_of(clicks.remove), nullptr);
    } else if (clicks.choose != no_line) {
        transport.go_to(frame_of(clicks.choose));
    }
}

tas_status fork_branch(tas_movie *movie, const std::string &name) {
    tas_movie_begin_group(movie);
    tas_status status = tas_movie_add_branch(movie, name.c_str());
    if (status == TAS_OK) {
        status = tas_movie_switch_branch(movie, name.c_str());
    }
    tas_movie_end_group(movie);
    return status;
}

void draw_branches(Transport &transport, Prompt &prompt) {
    tas_movie_info info = info_of(transport.movie);
    if (ImGui::Button("New branch")) {
        prompt.ask("A name for the copy", "take " + std::to_string(info.branch_count + 1),
                   fork_branch);
    }
    auto name_of = [&](size_t line) -> std::string {
        return tas_movie_branch_name(transport.movie, line);
    };
    ListClicks clicks = draw_list(info.branch_count, info.branch, name_of);
    if (clicks.rename != no_line) {
        std::string name = name_of(clicks.rename);
        prompt.ask("A new name", name, [name](tas_movie *movie, const std::string &text) {
            return tas_movie_rename_branch(movie, name.c_str(), text.c_str());
        });
    } else if (clicks.remove != no_line) {
        transport.edit(tas_movie_remove_branch, name_of(clicks.remove).c_str());
    } else if (clicks.choose != no_line) {
        transport.edit(tas_movie_switch_branch, name_of(clicks.choose).c_str());
    }
}

// ---- The inspector ----

class Inspector {
  public:
    explicit Inspector(tas_state *state) : state(state) {
    }

    void draw(tas_frame frame) {
        if (filter.Draw("Filter", 14 * ImGui::GetFontSize())) {
            shown_frame = TAS_NO_FRAME;
        }
        // A large state is looked at less often, so that this takes a tenth of the time at most.
        credit += ImGui::GetIO().DeltaTime / 10;
        if (credit > 0) {
            Clock::time_point start = Clock::now();
            problem = refresh(frame) == TAS_OK ? "" : tas_last_error();
            credit = -std::chrono::duration<float>(Clock::now() - start).count();
        }
        ImGui::SameLine();
        ImGui::TextDisabled("%s", values.size() == most_inspected_values ? "Filter to see the rest"
                                                                         : problem.c_str());
        if (ImGui::BeginTable("values", 2, ImGuiTableFlags_ScrollY | ImGuiTableFlags_Resizable)) {
            draw_lines(values.size(), [&](size_t index) { draw_value(values[index]); });
            ImGui::EndTable();
        }
    }

  private:
    struct Value {
        std::string name, text;
        bool changed;
    };

    tas_state *const state;
    ImGuiTextFilter filter;
    std::vector<Value> values, earlier;
    std::string problem;
    tas_frame shown_frame = TAS_NO_FRAME;
    uint64_t shown_hash = 0;
    float credit = 0; // in seconds

    tas_status refresh(tas_frame frame) {
        uint64_t hash = 0;
        tas_status status = tas_state_hash(state, &hash);
        if (status != TAS_OK || (frame == shown_frame && hash == shown_hash)) {
            return status;
        }
        tas_snapshot *snapshot = nullptr;
        status = tas_snapshot_take(state, &snapshot);
        if (status == TAS_OK) {
            shown_frame = frame;
            shown_hash = hash;
            earlier.swap(values);
            values.clear();
            tas_snapshot_visit(snapshot, collect, this);
            tas_snapshot_destroy(snapshot);
        }
        return status;
    }

    static bool collect(void *user, const tas_value *value) {
        Inspector &self = *static_cast<Inspector *>(user);
        bool is_member = *value->path && *value->path != '[';
        std::string name = value->block + std::string(is_member ? "." : "") + value->path;
        if (self.filter.PassFilter(name.c_str())) {
            size_t index = self.values.size();
            bool changed = index < self.earlier.size() && self.earlier[index].name == name &&
                           self.earlier[index].text != value->text;
            self.values.push_back({name, value->text, changed});
        }
        return self.values.size() < most_inspected_values;
    }

    static void draw_value(const Value &value) {
        ImGui::TableNextRow();
        ImGui::PushStyleColor(ImGuiCol_Text,
                              value.changed ? notice_color : ImGui::GetColorU32(ImGuiCol_Text));
        for (const std::string *text : {&value.name, &value.text}) {
            ImGui::TableNextColumn();
            ImGui::TextUnformatted(text->c_str());
        }
        ImGui::PopStyleColor();
    }
};

// ---- The meter ----

void draw_meter(const Transport &transport) {
    tas_history_stats stats;
    tas_timeline_get_stats(transport.timeline, &stats);
    double frame_bytes = static_cast<double>(stats.sealed_bytes + stats.recent_bytes);
    double bytes = frame_bytes + static_cast<double>(stats.working_bytes + stats.zstd_bytes);
    ImGui::TextDisabled("%.1f of %.0f MB, %.0f B a frame, seek %.2f ms, rerecords %llu",
                        bytes / 1e6, static_cast<double>(stats.budget) / 1e6,
                        frame_bytes / static_cast<double>(std::max<int64_t>(stats.frames, 1)),
                        std::chrono::duration<double, std::milli>(transport.seek_time).count(),
                        static_cast<unsigned long long>(info_of(transport.movie).rerecords));
}

} // namespace

// ---- The window ----

struct TaslinePanel::Parts {
    Parts(tas_timeline *timeline, tas_state *state) : transport(timeline), inspector(state) {
    }

    Transport transport;
    Prompt prompt;
    Roll roll{transport, prompt};
    Inspector inspector;

    void draw_tabs() {
        if (!ImGui::BeginTabBar("tabs")) {
            return;
        }
        if (ImGui::BeginTabItem("Inspector")) {
            inspector.draw(tas_timeline_frame(transport.timeline));
            ImGui::EndTabItem();
        }
        if (ImGui::BeginTabItem("Markers")) {
            draw_markers(transport, prompt);
            ImGui::EndTabItem();
        }
        if (ImGui::BeginTabItem("Branches")) {
            draw_branches(transport, prompt);
            ImGui::EndTabItem();
        }
        ImGui::EndTabBar();
    }

    void draw() {
        draw_transport(transport);
        draw_edit_buttons(transport);
        roll.draw(0.68F * ImGui::GetContentRegionAvail().y);
        if (transport.error.empty()) {
            draw_meter(transport);
        } else {
            ImGui::PushStyleColor(ImGuiCol_Text, alarm_color);
            ImGui::TextWrapped("%s", transport.error.c_str());
            ImGui::PopStyleColor();
        }
        draw_tabs();
        prompt.draw(transport);
    }
};

TaslinePanel::TaslinePanel(tas_timeline *timeline, tas_state *state)
    : parts(std::make_unique<Parts>(timeline, state)) {
}

TaslinePanel::~TaslinePanel() = default;

void TaslinePanel::draw(const char *title) {
    float unit = ImGui::GetFontSize();
    ImGui::SetNextWindowSize(ImVec2(38 * unit, 48 * unit), ImGuiCond_FirstUseEver);
    if (ImGui::Begin(title, nullptr,
                     ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse)) {
        parts->draw();
    }
    ImGui::End();
    if (!ImGui::IsAnyMouseDown()) {
        parts->roll.end_stroke();
    }
}

void TaslinePanel::tick(const void *input) {
    // Frames that are recorded must not join a stroke's undo group.
    if (!parts->transport.paused) {
        parts->roll.end_stroke();
    }
    parts->transport.tick(input);
}

bool TaslinePanel::paused() const {
    return parts->transport.paused;
}

void TaslinePanel::set_paused(bool paused) {
    parts->transport.paused = paused;
}

void TaslinePanel::set_recording(bool recording) {
    parts->transport.recording = recording;
}

void TaslinePanel::rewind(tas_frame frames) {
    parts->transport.seek(parts->transport.playhead() - frames);
}

void TaslinePanel::step_back() {
    parts->transport.go_to(parts->transport.playhead() - 1);
}

void TaslinePanel::step() {
    parts->transport.step();
}

void TaslinePanel::undo() {
    parts->roll.end_stroke();
    parts->transport.edit(tas_movie_undo);
}

void TaslinePanel::redo() {
    parts->roll.end_stroke();
    parts->transport.edit(tas_movie_redo);
}
