// A timeline editor for Dear ImGui. Copy this header and tasline_panel.cpp into your engine.
#ifndef TASLINE_PANEL_H
#define TASLINE_PANEL_H

#include <tasline/tasline.h>

#include <memory>

// It takes the place of your calls to tas_timeline_record(), and starts out recording. It reads no
// keys, and shows whatever fails in its own window.
class TaslinePanel {
  public:
    // `state` is the timeline's. Both must outlive the panel.
    TaslinePanel(tas_timeline *timeline, tas_state *state);
    ~TaslinePanel();

    // The one call of a frame, between ImGui::NewFrame() and ImGui::Render(). `input` is what the
    // player is pressing. Afterwards, poll the timeline's events and draw the game.
    void update(const void *input) {
        draw();
        tick(input);
    }

    // Its two halves, for an engine that steps and draws at different rates, or hides the panel.
    // Only tick() runs the game: it records or plays one frame, or gives a seek a few milliseconds.
    void draw(const char *title = "Timeline");
    void tick(const void *input);

    // For your own keys. The game moves at the next tick.
    bool paused() const;
    void set_paused(bool paused);
    void set_recording(bool recording);
    void rewind(tas_frame frames); // does not pause, so that it can be held during play
    void step_back();
    void step();
    void undo();
    void redo();

  private:
    struct Parts;
    std::unique_ptr<Parts> parts;
};

#endif
