#include "widgets.h"

#include "theme.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

bool area_holds(rect area, vec2 point) {
    return point.x >= area.x && point.x < area.x + area.width && point.y >= area.y &&
           point.y < area.y + area.height;
}

vec2 area_center(rect area) {
    return (vec2){area.x + area.width / 2, area.y + area.height / 2};
}

vec2 area_left(rect area, float margin) {
    return (vec2){area.x + margin, area.y + area.height / 2};
}

vec2 area_right(rect area, float margin) {
    return (vec2){area.x + area.width - margin, area.y + area.height / 2};
}

rect area_inset(rect area, float across, float down) {
    return (rect){area.x + across, area.y + down, fmaxf(area.width - 2 * across, 0),
                  fmaxf(area.height - 2 * down, 0)};
}

rect area_cut_top(rect *area, float height) {
    rect strip = {area->x, area->y, area->width, fminf(height, area->height)};
    area->y += strip.height;
    area->height -= strip.height;
    return strip;
}

rect area_cut_bottom(rect *area, float height) {
    height = fminf(height, area->height);
    area->height -= height;
    return (rect){area->x, area->y + area->height, area->width, height};
}

rect area_cut_left(rect *area, float width) {
    rect strip = {area->x, area->y, fminf(width, area->width), area->height};
    area->x += strip.width;
    area->width -= strip.width;
    return strip;
}

rect area_cut_right(rect *area, float width) {
    width = fminf(width, area->width);
    area->width -= width;
    return (rect){area->x + area->width, area->y, width, area->height};
}

float length_between(float length, float least, float most) {
    return fmaxf(fminf(length, most), least);
}

int64_t index_between(int64_t index, int64_t least, int64_t most) {
    index = index > most ? most : index;
    return index < least ? least : index;
}

static bool continues_letter(char byte) {
    return ((unsigned char)byte & 0xC0) == 0x80;
}

static size_t letter_start(const char *text, size_t at) {
    while (at > 0 && continues_letter(text[at])) {
        at--;
    }
    return at;
}

size_t label_letters(const char *text) {
    size_t count = 0;
    for (; *text; text++) {
        count += !continues_letter(*text);
    }
    return count;
}

bool label_copy(char *to, size_t capacity, const char *text) {
    size_t length = 0;
    while (length + 1 < capacity && text[length]) {
        length++;
    }
    length = letter_start(text, length);
    memcpy(to, text, length);
    to[length] = '\0';
    return text[length] == '\0';
}

bool label_contains(const char *text, const char *part) {
    do {
        size_t i = 0;
        while (part[i] && tolower((unsigned char)text[i]) == tolower((unsigned char)part[i])) {
            i++;
        }
        if (!part[i]) {
            return true;
        }
    } while (*text++);
    return false;
}

text_style label_style(float size, color ink, text_face face, text_align align) {
    return (text_style){.size = size, .color = ink, .face = face, .align = align};
}

float label_draw(canvas *pen, vec2 at, text_style style, float room, const char *text) {
    static const char ellipsis[] = "…";
    char line[400] = "";
    label_copy(line, sizeof line - sizeof ellipsis, text);
    size_t length = strlen(line);
    for (size_t i = 0; i < length; i++) {
        if ((unsigned char)line[i] < ' ') {
            line[i] = ' ';
        }
    }
    while (length > 0 && room > 0) {
        float width = canvas_text_size(pen, style, line).x;
        if (width <= room) {
            return canvas_text(pen, at, style, line).x;
        }
        length = letter_start(line, (size_t)((float)(length - 1) * room / width));
        memcpy(line + length, ellipsis, sizeof ellipsis);
    }
    return 0;
}

short_text label_count(int64_t count) {
    char digits[24];
    int length = snprintf(digits, sizeof digits, "%" PRId64, count);
    short_text grouped = {{0}};
    char *next = grouped.text;
    for (int i = 0; i < length; i++) {
        if (i > 0 && digits[i - 1] != '-' && (length - i) % 3 == 0) {
            *next++ = ',';
        }
        *next++ = digits[i];
    }
    return grouped;
}

short_text label_bytes(double bytes) {
    static const char *const units[] = {"B", "kB", "MB", "GB"};
    size_t unit = 0;
    for (; bytes >= 999.5 && unit < 3; unit++) {
        bytes /= 1000;
    }
    short_text size;
    snprintf(size.text, sizeof size.text, "%.*f %s", bytes < 99.95, bytes, units[unit]);
    return size;
}

short_text label_time(double seconds) {
    int64_t hundredths = (int64_t)(seconds * 100 + 1e-6);
    int whole = (int)(hundredths / 100);
    short_text time;
    if (whole < 3600) {
        snprintf(time.text, sizeof time.text, "%d:%02d.%02d", whole / 60, whole % 60,
                 (int)(hundredths % 100));
    } else {
        snprintf(time.text, sizeof time.text, "%d:%02d:%02d", whole / 3600, whole / 60 % 60,
                 whole % 60);
    }
    return time;
}

void card_draw(canvas *pen, rect area, color fill) {
    rect shadow = area_inset(area, -2, -2);
    shadow.y += 2;
    canvas_rect(pen, shadow, THEME_CORNER + 2, THEME_SHADOW);
    canvas_rect(pen, area, THEME_CORNER, fill);
    canvas_rect_outline(pen, area, THEME_CORNER, 1, THEME_BORDER);
}

void push_button_draw(canvas *pen, rect area, const char *word, bool lit, vec2 pointer) {
    canvas_rect(pen, area, 6, lit ? THEME_ACCENT : THEME_BORDER);
    if (area_holds(area, pointer)) {
        canvas_rect(pen, area, 6, THEME_HOVER);
    }
    text_style style = label_style(THEME_BODY, lit ? THEME_INK : THEME_TEXT,
                                   lit ? FACE_BOLD : FACE_REGULAR, ALIGN_CENTER);
    label_draw(pen, area_center(area), style, area.width - 12, word);
}

rect drawer_draw(canvas *pen, rect area, const char *title) {
    canvas_rect(pen, area, THEME_CORNER, THEME_PANEL);
    canvas_rect_outline(pen, area, THEME_CORNER, 1, THEME_BORDER);
    rect heading = area_cut_top(&area, DRAWER_HEADING);
    canvas_rect(pen, area_cut_top(&area, 1), 0, THEME_BORDER);
    text_style style = label_style(THEME_BODY, THEME_TEXT, FACE_BOLD, ALIGN_LEFT);
    area_cut_left(&heading,
                  canvas_text(pen, area_left(heading, THEME_GAP), style, title).x + THEME_GAP + 10);
    return heading;
}

/* A scroll bar's lengths, from the start of its track. */
typedef struct thumb {
    bool upright;
    float start, length, travel;
} thumb;

static thumb thumb_of(scroll_bar bar) {
    float track = fmaxf(bar.track.width, bar.track.height);
    double share = bar.visible / fmax(bar.visible + bar.last_position, 1);
    float length = fminf(fmaxf(track * (float)share, 28), track);
    double along = fmin(bar.position / fmax(bar.last_position, 1), 1);
    return (thumb){bar.track.height > bar.track.width, (track - length) * (float)along, length,
                   track - length};
}

static float along_track(scroll_bar bar, vec2 pointer) {
    return thumb_of(bar).upright ? pointer.y - bar.track.y : pointer.x - bar.track.x;
}

void scroll_bar_draw(scroll_bar bar, canvas *pen, bool lit) {
    if (bar.last_position <= 0) {
        return;
    }
    thumb held = thumb_of(bar);
    rect area = bar.track;
    if (held.upright) {
        area = (rect){area.x, area.y + held.start, area.width, held.length};
    } else {
        area = (rect){area.x + held.start, area.y, held.length, area.height};
    }
    canvas_rect(pen, area_inset(area, 3, 3), 3, lit ? THEME_MUTED : THEME_DISABLED);
}

float scroll_bar_grip(scroll_bar bar, vec2 pointer) {
    thumb held = thumb_of(bar);
    float grip = along_track(bar, pointer) - held.start;
    return grip >= 0 && grip <= held.length ? grip : held.length / 2;
}

double scroll_bar_drag(scroll_bar bar, vec2 pointer, float grip) {
    float share = (along_track(bar, pointer) - grip) / fmaxf(thumb_of(bar).travel, 1);
    return round(length_between(share, 0, 1) * bar.last_position);
}

int64_t whole_steps(double *remainder, double steps) {
    double whole = 0;
    *remainder = modf(fmax(fmin(*remainder + steps, 1e9), -1e9), &whole);
    return (int64_t)whole;
}
