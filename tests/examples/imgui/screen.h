// Dear ImGui with no window: an eye that reads the text that it draws, and a hand to work it.
#ifndef TESTS_IMGUI_SCREEN_H
#define TESTS_IMGUI_SCREEN_H

#include <imgui.h>

#include <functional>
#include <map>
#include <string>
#include <vector>

class Screen {
  public:
    // A run of letters on one line, with at most one space between any two.
    struct Text {
        std::string letters;
        ImVec2 middle;
        ImU32 color;
    };

    // `draw` is called once in each frame.
    explicit Screen(std::function<void()> draw);
    ~Screen();

    void wait(int frames);
    // The last text to be drawn with exactly these letters. It must be there.
    Text find(const std::string &letters) const;
    bool shows(const std::string &part) const;

    void move(ImVec2 to);
    void hold(ImGuiMouseButton button, bool down);
    void drag(ImVec2 from, ImVec2 to, ImGuiMouseButton button = ImGuiMouseButton_Left);
    void click(ImVec2 at);
    void click(const std::string &letters);
    void double_click(ImVec2 at);
    void press(ImGuiKey key);
    void type(const std::string &text);

  private:
    struct Glyph {
        char letter;
        ImVec2 offset;
    };

    std::function<void()> draw;
    std::map<std::pair<float, float>, Glyph> glyphs; // by their place in the font's texture
    float advance = 0;
    std::vector<Text> texts;

    void learn_font();
    void read(const ImDrawList &list);
};

#endif
