#include "hud.h"

#include "../panels/theme.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

#define CARD_WIDTH 560.0f

enum {
    NEWS_MILLISECONDS = 5000,
    STALL_MILLISECONDS = 500
};

static text_style wrapped(float size, color ink) {
    return (text_style){size, ink, FACE_REGULAR, ALIGN_CENTER, CARD_WIDTH - 60, 0};
}

static void draw_card(canvas *pen, vec2 stage, const char *headline, color ink, const char *text) {
    char sentence[800];
    snprintf(sentence, sizeof sentence, "%c%s", toupper((unsigned char)*text),
             *text ? text + 1 : "");
    float height = 140 + canvas_text_size(pen, wrapped(17, THEME_TEXT), sentence).y;
    rect card = {(stage.x - CARD_WIDTH) / 2, (stage.y - height) / 2, CARD_WIDTH, height};
    canvas_rect(pen, (rect){0, 0, stage.x, stage.y + HUD_BAR_HEIGHT}, 0, THEME_VEIL);
    canvas_rect(pen, card, 18, THEME_PANEL);
    canvas_rect_outline(pen, card, 18, 2, ink);
    canvas_text(pen, (vec2){stage.x / 2, card.y + 46},
                (text_style){28, ink, FACE_BOLD, ALIGN_CENTER, 0, 0}, headline);
    canvas_text(pen, (vec2){stage.x / 2, card.y + 94}, wrapped(17, THEME_TEXT), sentence);
    canvas_text(pen, (vec2){stage.x / 2, card.y + height - 28}, wrapped(13, THEME_MUTED),
                "Esc quits");
}

static tas_player_info player_info(const netplay *play, int player) {
    tas_player_info info = {0};
    tas_match_get_player(play->match, (uint32_t)player, &info);
    return info;
}

static void draw_lobby(canvas *pen, const referee *judge, vec2 stage) {
    const netplay *play = judge->play;
    const char *address = line_address(play->line);
    int missing = player_info(play, 0).connected ? 2 : 1;
    char headline[40], text[200];
    snprintf(headline, sizeof headline, "Waiting for player %d", missing);
    if (play->given->role == ROLE_HOST) {
        snprintf(text, sizeof text, "Listening on %s. To join:\ntasline-%s --join %s%s", address,
                 play->net->game->name, strncmp(address, "0.0.0.0", 7) ? address : "ADDRESS:PORT",
                 missing == 1 ? " --seat 1" : "");
    } else if (line_reached(play->line)) {
        snprintf(headline, sizeof headline, "Joining");
        snprintf(text, sizeof text, "Reached %s. Waiting for the match.", address);
    } else {
        int64_t left =
            (int64_t)play->given->timeout_seconds - (judge->now - judge->progress_at) / 1000;
        snprintf(headline, sizeof headline, "Calling the host");
        snprintf(text, sizeof text, "Trying %s for another %" PRId64 " s.", address,
                 left > 0 ? left : 0);
    }
    draw_card(pen, stage, headline, THEME_PAUSED, text);
}

static void draw_stall(canvas *pen, const referee *judge, vec2 stage) {
    const netplay *play = judge->play;
    tas_link_info host = {0};
    if (play->given->role != ROLE_HOST) {
        tas_match_get_link(play->match, LINK_TO_HOST, &host);
    }
    char headline[40] = "Waiting for the host", text[200];
    tas_reason reason = host.silence >= STALL_MILLISECONDS ? TAS_REASON_SILENT : TAS_REASON_NONE;
    for (int player = 0; player < NET_PLAYERS; player++) {
        if (judge->interruptions[player] != TAS_REASON_NONE && player_info(play, player).waiting) {
            reason = judge->interruptions[player];
            snprintf(headline, sizeof headline, "Waiting for player %d", player + 1);
        }
    }
    if (reason != TAS_REASON_NONE) {
        snprintf(
            text, sizeof text, "%s for %" PRId64 " s. The limit is %u s.",
            reason == TAS_REASON_SILENT ? "Nothing has come" : "Connected, but giving no input",
            (judge->now - judge->progress_at + 500) / 1000, (unsigned)play->given->timeout_seconds);
        draw_card(pen, stage, headline, THEME_PAUSED, text);
    }
}

static void draw_news(canvas *pen, const referee *judge, vec2 stage) {
    if (!judge->news[0] || judge->now - judge->news_at > NEWS_MILLISECONDS) {
        return;
    }
    text_style style = wrapped(14, THEME_TEXT);
    vec2 size = canvas_text_size(pen, style, judge->news);
    rect pill = {(stage.x - size.x) / 2 - 16, 4, size.x + 32, size.y + 10};
    canvas_rect(pen, pill, 12, THEME_RAISED);
    canvas_text(pen, (vec2){stage.x / 2, 17}, style, judge->news);
}

static float draw_seat(canvas *pen, const referee *judge, int player, vec2 at) {
    const netplay *play = judge->play;
    bool yours = player == play->player;
    bool started = play->info.phase != TAS_MATCH_JOINING || play->given->role == ROLE_HOST;
    bool here = yours || (started && (play->info.connected >> player & 1));
    text_style style = {14, here ? THEME_TEXT : THEME_FAINT, FACE_BOLD, ALIGN_LEFT, 0, 0};
    canvas_circle(pen, (vec2){at.x + 6, at.y}, 6,
                  here ? play->net->player_color(player) : THEME_DISABLED);
    tas_player_info info = player_info(play, player);
    const char *note = yours ? " (you)" : !here ? " (away)" : info.direct ? " (direct)" : "";
    return canvas_textf(pen, (vec2){at.x + 18, at.y}, style, "Player %d%s", player + 1, note).x +
           38;
}

static void draw_bar(canvas *pen, const referee *judge, vec2 stage) {
    const netplay *play = judge->play;
    vec2 at = {16, stage.y + HUD_BAR_HEIGHT / 2};
    canvas_rect(pen, (rect){0, stage.y, stage.x, HUD_BAR_HEIGHT}, 0, THEME_PANEL);
    for (int player = 0; player < NET_PLAYERS; player++) {
        at.x += draw_seat(pen, judge, player, at);
    }
    text_style style = {14, THEME_MUTED, FACE_REGULAR, ALIGN_LEFT, 0, 0};
    if (play->given->role == ROLE_SPECTATOR) {
        canvas_text(pen, at, style, "You are watching");
    } else if (judge->spectators > 0) {
        canvas_textf(pen, at, style, "%u watching", (unsigned)judge->spectators);
    }
    if (play->info.ping > 0) {
        style = (text_style){13, THEME_MUTED, FACE_MONO, ALIGN_RIGHT, 0, 0};
        canvas_textf(pen, (vec2){stage.x - 16, at.y}, style,
                     "ping %3u ms  rollbacks %" PRIu64 "  longest %u", (unsigned)play->info.ping,
                     play->info.rollbacks, (unsigned)play->info.longest_rollback);
    }
}

void hud_draw(canvas *pen, const referee *judge) {
    const netplay *play = judge->play;
    const game *shown = play->net->game;
    game_view view = {.frame = play->info.frame,
                      .length = play->info.frame,
                      .recording = true,
                      .in_match = true,
                      .seconds = (double)play->info.frame / game_frame_rate(shown)};
    /* Before the start, a title screen would ask for keys that do nothing. */
    if (play->info.frame > 0) {
        canvas_push_clip(pen, (rect){0, 0, shown->size.x, shown->size.y});
        shown->draw(play->self, pen, &view);
        canvas_pop(pen);
    }
    if (judge->verdict) {
        draw_card(pen, shown->size, judge->verdict, judge->failed ? THEME_ERROR : THEME_ACCENT,
                  judge->reason);
    } else {
        (play->info.phase == TAS_MATCH_JOINING ? draw_lobby : draw_stall)(pen, judge, shown->size);
        draw_news(pen, judge, shown->size);
        draw_bar(pen, judge, shown->size);
    }
}
