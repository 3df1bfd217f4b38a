#include "screen.h"

#include <criterion/criterion.h>

#include <algorithm>
#include <cmath>

Screen::Screen(std::function<void()> draw) : draw(std::move(draw)) {
    ImGui::CreateContext();
    ImGuiIO &io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.DisplaySize = ImVec2(1000, 800);
    io.DeltaTime = 1.0F / 60;
#if IMGUI_VERSION_NUM < 18700
    for (int key = 0; key < ImGuiKey_COUNT; key++) {
        io.KeyMap[key] = key;
    }
#endif
    unsigned char *pixels;
    int width, height;
    io.Fonts->GetTexDataAsAlpha8(&pixels, &width, &height);
    learn_font();
    wait(3);
}

Screen::~Screen() {
    ImGui::DestroyContext();
}

void Screen::learn_font() {
    ImGui::NewFrame();
    ImDrawList *list = ImGui::GetBackgroundDrawList();
    advance = ImGui::CalcTextSize("0").x;
    for (char letter = '!'; letter <= '~'; letter++) {
        list->AddText(ImVec2(0, 0), IM_COL32_WHITE, &letter, &letter + 1);
        const ImDrawVert &corner = list->VtxBuffer[list->VtxBuffer.Size - 4];
        glyphs[{corner.uv.x, corner.uv.y}] = {letter, corner.pos};
    }
    ImGui::Render();
}

void Screen::read(const ImDrawList &list) {
    ImVec2 first, last(-100, -100);
    for (const ImDrawVert &corner : list.VtxBuffer) {
        auto glyph = glyphs.find({corner.uv.x, corner.uv.y});
        if (glyph == glyphs.end()) {
            continue;
        }
        ImVec2 pen(corner.pos.x - glyph->second.offset.x, corner.pos.y - glyph->second.offset.y);
        float gap = pen.y == last.y ? pen.x - last.x : 0;
        if (gap == 2 * advance) {
            texts.back().letters += ' ';
        } else if (gap != advance) {
            texts.push_back({"", pen, corner.col});
            first = pen;
        }
        texts.back().letters += glyph->second.letter;
        texts.back().middle = ImVec2(std::floor((first.x + pen.x + advance) / 2), pen.y + 6);
        last = pen;
    }
}

void Screen::wait(int frames) {
    for (int frame = 0; frame < frames; frame++) {
        ImGui::NewFrame();
        draw();
        ImGui::Render();
    }
    texts.clear();
    for (int index = 0; index < ImGui::GetDrawData()->CmdListsCount; index++) {
        read(*ImGui::GetDrawData()->CmdLists[index]);
    }
}

Screen::Text Screen::find(const std::string &letters) const {
    auto found = std::find_if(texts.rbegin(), texts.rend(),
                              [&](const Text &text) { return text.letters == letters; });
    cr_assert(found != texts.rend(), "\"%s\" is not on the screen", letters.c_str());
    return *found;
}

bool Screen::shows(const std::string &part) const {
    return std::any_of(texts.begin(), texts.end(), [&](const Text &text) {
        return text.letters.find(part) != std::string::npos;
    });
}

void Screen::move(ImVec2 to) {
    ImGui::GetIO().MousePos = to;
    wait(2);
}

void Screen::hold(ImGuiMouseButton button, bool down) {
    ImGui::GetIO().MouseDown[button] = down;
    wait(1);
}

// The wait keeps the next press from making a double click.
void Screen::drag(ImVec2 from, ImVec2 to, ImGuiMouseButton button) {
    move(from);
    hold(button, true);
    move(to);
    hold(button, false);
    wait(20);
}

void Screen::click(ImVec2 at) {
    drag(at, at);
}

void Screen::click(const std::string &letters) {
    click(find(letters).middle);
}

void Screen::double_click(ImVec2 at) {
    move(at);
    hold(ImGuiMouseButton_Left, true);
    hold(ImGuiMouseButton_Left, false);
    click(at);
}

void Screen::press(ImGuiKey key) {
    for (bool down : {true, false}) {
#if IMGUI_VERSION_NUM < 18700
        ImGui::GetIO().KeysDown[key] = down;
#else
        ImGui::GetIO().AddKeyEvent(key, down);
#endif
        wait(4);
    }
}

void Screen::type(const std::string &text) {
    ImGui::GetIO().AddInputCharactersUTF8(text.c_str());
    wait(2);
}
