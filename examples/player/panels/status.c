/* What the session is doing, in words and figures: the badge, the clock, the message, the meter. */
#include "internal.h"

#include <math.h>
#include <stdio.h>

#define MESSAGE_SECONDS 5.0
#define ERROR_SECONDS 15.0

typedef struct badge {
    const char *word;
    icon picture;
    color tint;
} badge;

static badge badge_of(const session *shown) {
    if (session_locked(shown) && !shown->paused) {
        return (badge){"LOCKED", ICON_LOCK, THEME_LOCKED};
    }
    if (shown->rewinding && !session_locked(shown)) {
        return (badge){"REWINDING", ICON_START, THEME_ACCENT};
    }
    if (shown->paused) {
        return (badge){"PAUSED", ICON_PAUSE, THEME_PAUSED};
    }
    return shown->recording ? (badge){"RECORDING", ICON_RECORD, THEME_RECORDING}
                            : (badge){"PLAYING", ICON_PLAY, THEME_PLAYING};
}

/* What the badge leaves out, and above all whether going on will overwrite anything. */
static const char *detail_of(const session *shown) {
    if (session_locked(shown)) {
        return shown->paused ? "the game has the timeline, but you can play on" : "";
    }
    if (shown->seeking.active) {
        return "seeking…";
    }
    if (shown->demo) {
        return "the bot has the controls";
    }
    if (session_ended(shown)) {
        return "the game ends here";
    }
    if (!shown->paused) {
        return "";
    }
    if (!shown->recording && session_frame(shown) < session_length(shown)) {
        return "will play back";
    }
    return session_frame(shown) < session_length(shown) ? "will record over what follows"
                                                        : "will record";
}

static void draw_title(const panels *ui, canvas *pen) {
    const session *shown = ui->session;
    badge state = badge_of(shown);
    rect rest = ui->layout.title;
    rect pill = area_inset(area_cut_left(&rest, 122), 0, 4);
    text_style style = label_style(12, THEME_INK, FACE_BOLD, ALIGN_LEFT);
    float width = canvas_text_size(pen, style, state.word).x + 17;
    vec2 at = area_left(pill, floorf((pill.width - width) / 2));
    canvas_rect(pen, pill, pill.height / 2, state.tint);
    icon_draw(pen, state.picture, (vec2){at.x + 5, at.y}, 0.8F, THEME_INK);
    canvas_text(pen, (vec2){at.x + 17, at.y}, style, state.word);
    canvas_rect_outline(pen, area_inset(ui->layout.game, -1, -1), 2, 2,
                        color_mix(THEME_BORDER, state.tint, shown->paused ? 0 : 0.45F));

    area_cut_left(&rest, THEME_GAP);
    area_cut_right(&rest, 10);
    if (ui->unsaved) {
        style = label_style(THEME_SMALL, THEME_CHANGED, FACE_REGULAR, ALIGN_RIGHT);
        area_cut_right(&rest, canvas_text(pen, area_right(rest, 0), style, "unsaved").x + 8);
    }
    style = label_style(THEME_BODY, THEME_MUTED, FACE_REGULAR, ALIGN_LEFT);
    area_cut_left(&rest,
                  label_draw(pen, area_left(rest, 0), style, rest.width - 6, detail_of(shown)));
    const char *title = shown->game->title ? shown->game->title : shown->game->name;
    if (rest.width > 80) {
        label_draw(pen, area_right(rest, 0),
                   label_style(THEME_BODY, THEME_TEXT, FACE_BOLD, ALIGN_RIGHT), rest.width - 20,
                   ui->file_name[0] ? ui->file_name : title);
    }
}

static void draw_speed(const panels *ui, canvas *pen) {
    int speed = ui->session->speed;
    color ink = speed == 0 ? THEME_MUTED : THEME_ACCENT;
    text_style style = label_style(12, ink, FACE_REGULAR, ALIGN_CENTER);
    if (ui->session->hurrying) {
        style.color = THEME_ACCENT;
        canvas_text(pen, area_center(ui->layout.speed), style, "fast");
    } else {
        canvas_textf(pen, area_center(ui->layout.speed), style, speed < 0 ? "1/%d×" : "%d×",
                     1 << (speed < 0 ? -speed : speed));
    }
}

static void draw_clock(const panels *ui, canvas *pen) {
    tas_frame frame = roll_playhead(ui);
    vec2 at = area_right(ui->layout.clock, 6);
    text_style style = label_style(12, THEME_TEXT, FACE_MONO, ALIGN_RIGHT);
    canvas_textf(pen, (vec2){at.x, at.y - 8}, style, "%s / %s", label_count(frame).text,
                 label_count(session_length(ui->session)).text);
    style = label_style(THEME_SMALL, THEME_FAINT, FACE_MONO, ALIGN_RIGHT);
    at.y += 9;
    canvas_text(pen, at, style,
                label_time((double)frame / game_frame_rate(ui->session->game)).text);
}

/* A reading has a fixed width, so that its neighbours keep still as its figure changes. */
static void draw_reading(canvas *pen, rect *line, const char *name, const char *figure,
                         float letters) {
    rect value = area_cut_right(line, ceilf(letters * THEME_LETTER));
    canvas_text(pen, area_left(value, 0),
                label_style(THEME_SMALL, THEME_TEXT, FACE_MONO, ALIGN_LEFT), figure);
    text_style style = label_style(THEME_SMALL, THEME_FAINT, FACE_MONO, ALIGN_RIGHT);
    area_cut_right(line, canvas_text(pen, area_right(*line, 6), style, name).x + 18);
}

/* Bytes a frame leaves out the working buffers, which do not grow with the movie. */
static void draw_meter(const panels *ui, canvas *pen, rect *line) {
    tas_history_stats stats;
    tas_timeline_get_stats(ui->session->timeline, &stats);
    double frames = (double)stats.sealed_bytes + (double)stats.recent_bytes;
    double total = frames + (double)stats.working_bytes + (double)stats.zstd_bytes;
    double seek = ui->session->last_seek_seconds;
    char time[32] = "–";
    if (seek >= 1) {
        snprintf(time, sizeof time, "%.1f s", seek);
    } else if (seek >= 0) {
        snprintf(time, sizeof time, "%.*f ms", seek < 0.01 ? 2 : 0, seek * 1000);
    }
    draw_reading(pen, line, "last seek", time, 7);
    draw_reading(pen, line, "per frame",
                 stats.frames ? label_bytes(frames / (double)stats.frames).text : "–", 7);
    draw_reading(pen, line, "history", label_bytes(total).text, 7);
    if (line->width > 640) {
        short_text count = label_count((int64_t)(edit_movie_info(ui).rerecords & INT64_MAX));
        draw_reading(pen, line, "rerecords", count.text,
                     fmaxf((float)label_letters(count.text), 2));
    }
}

/* A message that needs the whole line takes the meter's place while it lasts. */
static void draw_line(const panels *ui, canvas *pen) {
    const session_message *message = &ui->session->message;
    rect line = area_inset(ui->layout.status, 4, 0);
    double left = message->since + (message->is_error ? ERROR_SECONDS : MESSAGE_SECONDS) -
                  ui->session->seconds;
    bool shows = message->text[0] && left > 0;
    color ink = message->is_error ? THEME_ERROR : THEME_TEXT;
    text_style style = label_style(12, shows ? ink : THEME_FAINT, FACE_REGULAR, ALIGN_LEFT);
    const char *hint =
        session_locked(ui->session) ? "" : "Click a frame to go there, or a cell to change it";
    const char *text = shows ? message->text : hint;
    if (!shows ||
        canvas_text_size(pen, style, text).x < line.width - (line.width > 1000 ? 500 : 380)) {
        draw_meter(ui, pen, &line);
    }
    label_draw(pen, area_left(line, 0), style, line.width, text);
}

void status_draw(const panels *ui, canvas *pen) {
    draw_title(ui, pen);
    draw_speed(ui, pen);
    draw_clock(ui, pen);
    draw_line(ui, pen);
}
