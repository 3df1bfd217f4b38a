#include "fonts.h"

#include <fontconfig/fontconfig.h>
#include <stdlib.h>

enum {
    OPEN_FONTS = 32
};

/* Fontconfig takes the first of each list that the system has. */
static const char *const wishes[] = {
    [FACE_REGULAR] = "Inter,Noto Sans,DejaVu Sans,sans-serif:medium:scalable=true",
    [FACE_BOLD] = "Inter,Noto Sans,DejaVu Sans,sans-serif:bold:scalable=true",
    [FACE_MONO] = "JetBrains Mono,DejaVu Sans Mono,monospace:regular:scalable=true",
};

typedef struct open_font {
    TTF_Font *font;
    text_face face;
    int pixels;
    uint64_t last_use;
} open_font;

struct fonts {
    char *paths[TAS_COUNT(wishes)];
    int indices[TAS_COUNT(wishes)];
    open_font open[OPEN_FONTS];
    uint64_t uses;
};

static char *find_font(FcConfig *config, const char *wish, int *index) {
    FcPattern *pattern = FcNameParse((const FcChar8 *)wish);
    if (!pattern) {
        return NULL;
    }
    FcConfigSubstitute(config, pattern, FcMatchPattern);
    FcDefaultSubstitute(pattern);
    FcResult result;
    FcPattern *match = FcFontMatch(config, pattern, &result);
    FcPatternDestroy(pattern);
    if (!match) {
        return NULL;
    }
    FcChar8 *file = NULL;
    FcPatternGetString(match, FC_FILE, 0, &file);
    FcPatternGetInteger(match, FC_INDEX, 0, index);
    char *path = file ? SDL_strdup((const char *)file) : NULL;
    FcPatternDestroy(match);
    return path;
}

tas_status fonts_create(fonts **out) {
    fonts *made = calloc(1, sizeof *made);
    if (!made || TTF_Init() != 0) {
        free(made);
        return tas_fail("cannot start SDL_ttf");
    }
    FcConfig *config = FcInitLoadConfigAndFonts();
    bool found = config != NULL;
    for (size_t face = 0; found && face < TAS_COUNT(wishes); face++) {
        made->paths[face] = find_font(config, wishes[face], &made->indices[face]);
        found = made->paths[face] && fonts_get(made, (text_face)face, 16);
    }
    if (config) {
        FcConfigDestroy(config);
    }
    if (!found) {
        fonts_destroy(made);
        return tas_fail("no font is installed; on Debian, install fonts-inter");
    }
    *out = made;
    return TAS_OK;
}

void fonts_destroy(fonts *fonts) {
    if (!fonts) {
        return;
    }
    for (size_t i = 0; i < OPEN_FONTS; i++) {
        TTF_CloseFont(fonts->open[i].font);
    }
    for (size_t face = 0; face < TAS_COUNT(wishes); face++) {
        SDL_free(fonts->paths[face]);
    }
    TTF_Quit();
    free(fonts);
}

TTF_Font *fonts_get(fonts *fonts, text_face face, int pixels) {
    open_font *oldest = &fonts->open[0];
    for (open_font *open = fonts->open; open < fonts->open + OPEN_FONTS; open++) {
        if (open->font && open->face == face && open->pixels == pixels) {
            open->last_use = ++fonts->uses;
            return open->font;
        }
        if (open->last_use < oldest->last_use) {
            oldest = open;
        }
    }
    TTF_CloseFont(oldest->font);
    TTF_Font *font = TTF_OpenFontIndex(fonts->paths[face], pixels, fonts->indices[face]);
    if (font) {
        /* Whole-pixel advances would make a text's width depend on the window's size. */
        TTF_SetFontHinting(font, TTF_HINTING_LIGHT_SUBPIXEL);
    }
    *oldest = (open_font){font, face, pixels, ++fonts->uses};
    return font;
}
