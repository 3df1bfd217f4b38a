#include "lettering.h"

#include "fonts.h"

#include <stdlib.h>
#include <string.h>

enum {
    BUCKETS = 1024,
    PICTURES_KEPT = 30,
    MOST_LINES = 64
};

typedef struct entry {
    struct entry *next;
    label_style style;
    label label;
    bool drawn;
    uint64_t last_picture;
    char *text;
} entry;

struct lettering {
    SDL_Renderer *renderer;
    fonts *fonts;
    entry *buckets[BUCKETS];
    uint64_t picture;
};

typedef struct line {
    const char *text;
    int width;
} line;

tas_status lettering_create(SDL_Renderer *renderer, lettering **out) {
    lettering *made = calloc(1, sizeof *made);
    tas_status status = made ? fonts_create(&made->fonts) : tas_fail("out of memory");
    if (!made || status != TAS_OK) {
        free(made);
        return status;
    }
    made->renderer = renderer;
    *out = made;
    return TAS_OK;
}

void lettering_sweep(lettering *lettering) {
    lettering->picture++;
    for (size_t i = 0; i < BUCKETS; i++) {
        for (entry **link = &lettering->buckets[i]; *link;) {
            entry *held = *link;
            if (held->last_picture + PICTURES_KEPT >= lettering->picture) {
                link = &held->next;
                continue;
            }
            *link = held->next;
            SDL_DestroyTexture(held->label.texture);
            SDL_free(held->text);
            free(held);
        }
    }
}

void lettering_destroy(lettering *lettering) {
    if (lettering) {
        lettering->picture += PICTURES_KEPT;
        lettering_sweep(lettering);
        fonts_destroy(lettering->fonts);
        free(lettering);
    }
}

static int width_up_to(TTF_Font *font, char *text, char *end) {
    char kept = *end;
    int width = 0;
    *end = '\0';
    TTF_SizeUTF8(font, text, &width, NULL);
    *end = kept;
    return width;
}

/* After the last word that fits, or the first if none does. */
static char *line_end(TTF_Font *font, char *text, int wrap_width) {
    if (wrap_width == 0) {
        return text + strcspn(text, "\n");
    }
    char *end = text + strcspn(text, " \n");
    while (*end == ' ') {
        char *further = end + 1 + strcspn(end + 1, " \n");
        if (width_up_to(font, text, further) > wrap_width) {
            break;
        }
        end = further;
    }
    return end;
}

static int cut_into_lines(TTF_Font *font, char *text, int wrap_width, line *lines) {
    int count = 0;
    for (bool more = true; more && count < MOST_LINES;) {
        char *end = line_end(font, text, wrap_width);
        more = *end != '\0';
        *end = '\0';
        lines[count++] = (line){text, width_up_to(font, text, end)};
        text = end + 1;
    }
    return count;
}

static SDL_Texture *paint(SDL_Renderer *renderer, TTF_Font *font, const line *lines, int count,
                          text_align align, const label *size) {
    SDL_Surface *page =
        SDL_CreateRGBSurfaceWithFormat(0, size->width, size->height, 32, SDL_PIXELFORMAT_ARGB8888);
    if (!page) {
        return NULL;
    }
    SDL_FillRect(page, NULL, 0x00FFFFFF);
    for (int i = 0; i < count; i++) {
        SDL_Surface *row =
            TTF_RenderUTF8_Blended(font, lines[i].text, (SDL_Color){255, 255, 255, 255});
        if (row) {
            SDL_Rect at = {(size->width - lines[i].width) * (int)align / 2,
                           i * size->line_height + (size->line_height - TTF_FontHeight(font)) / 2,
                           0, 0};
            SDL_SetSurfaceBlendMode(row, SDL_BLENDMODE_NONE);
            SDL_BlitSurface(row, NULL, page, &at);
            SDL_FreeSurface(row);
        }
    }
    SDL_Texture *texture = SDL_CreateTextureFromSurface(renderer, page);
    SDL_SetTextureScaleMode(texture, SDL_ScaleModeLinear);
    SDL_FreeSurface(page);
    return texture;
}

static label typeset(lettering *lettering, label_style style, const char *text, bool drawn) {
    label made = {0};
    TTF_Font *font = fonts_get(lettering->fonts, style.face, style.size);
    char *copy = SDL_strdup(text);
    if (font && copy) {
        line lines[MOST_LINES];
        int count = cut_into_lines(font, copy, style.wrap_width, lines);
        made.line_height = SDL_max(TTF_FontHeight(font), style.size * 5 / 4);
        made.height = count * made.line_height;
        for (int i = 0; i < count; i++) {
            made.width = SDL_max(made.width, lines[i].width);
        }
        if (drawn && made.width > 0) {
            made.texture = paint(lettering->renderer, font, lines, count, style.align, &made);
        }
    }
    SDL_free(copy);
    return made;
}

static entry *find_or_add(lettering *lettering, label_style style, const char *text) {
    uint32_t hash = (uint32_t)style.size;
    for (const char *letter = text; *letter; letter++) {
        hash = hash * 31 + (uint8_t)*letter;
    }
    entry **bucket = &lettering->buckets[hash % BUCKETS];
    for (entry *held = *bucket; held; held = held->next) {
        if (memcmp(&held->style, &style, sizeof style) == 0 && strcmp(held->text, text) == 0) {
            return held;
        }
    }
    entry *added = malloc(sizeof *added);
    char *copy = SDL_strdup(text);
    if (!added || !copy) {
        free(added);
        SDL_free(copy);
        return NULL;
    }
    *added = (entry){.next = *bucket, .style = style, .text = copy};
    return *bucket = added;
}

label lettering_get(lettering *lettering, label_style style, const char *text, bool drawn) {
    entry *held = find_or_add(lettering, style, text);
    if (!held) {
        return (label){0};
    }
    if (held->label.height == 0 || (drawn && !held->drawn)) {
        held->label = typeset(lettering, style, text, drawn);
        held->drawn = drawn;
    }
    held->last_picture = lettering->picture;
    return held->label;
}
