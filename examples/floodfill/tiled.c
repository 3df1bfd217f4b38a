#include "tiled.h"

#include <ctype.h>
#include <jansson.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* The top four bits of a tile's number flip and turn it. */
#define TILE_NUMBER_BITS 0x0FFFFFFF

enum {
    DEFAULT_SECONDS = 90,
    MOST_SECONDS = 999,
    DEFAULT_GOAL = 75
};

/* In the order of the tileset. */
typedef enum piece {
    PIECE_PANEL,
    PIECE_WALL,
    PIECE_CATWALK,
    PIECE_PLAYER,
    PIECE_CRAWLER,
    PIECE_MUNCHER,
    PIECE_HUNTER,
    PIECE_COUNT
} piece;

static const char *const piece_names[PIECE_COUNT] = {"panel",   "wall",    "catwalk", "player",
                                                     "crawler", "muncher", "hunter"};

typedef struct point {
    double x, y;
} point;

typedef struct reader {
    const char *name;
    const char *layer; /* the one being read, for messages */
    point tile_size;
    json_int_t first_tile, end_tile; /* the numbers of the game's tileset; others are scenery */
    point anchor;                    /* of its tile objects, as a share of their size */
    int players, enemies;
    level level;
} reader;

static tas_status refuse(const reader *map, const char *format, ...) {
    char cause[300], message[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    if (map->layer) {
        snprintf(message, sizeof message, "%s: layer \"%s\": %s", map->name, map->layer, cause);
    } else {
        snprintf(message, sizeof message, "%s: %s", map->name, cause);
    }
    return tas_fail(message);
}

/* "" if there is none. */
static const char *text_of(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

/* 0 if there is none. */
static double number_of(const json_t *object, const char *key) {
    return json_number_value(json_object_get(object, key));
}

/* So that number_of() never takes "16" for 0. */
static tas_status check_numbers(const reader *map, const json_t *object) {
    static const char *const keys[] = {"x",       "y",       "width",     "height",    "rotation",
                                       "offsetx", "offsety", "tilewidth", "tileheight"};
    for (size_t i = 0; i < TAS_COUNT(keys); i++) {
        const json_t *value = json_object_get(object, keys[i]);
        if (value && !json_is_number(value)) {
            return refuse(map, "\"%s\" is not a number", keys[i]);
        }
    }
    return TAS_OK;
}

static bool is_hidden(const json_t *object) {
    return json_is_false(json_object_get(object, "visible"));
}

/* `word` is in lower case; `text` may be in any. */
static bool is_word(const char *text, const char *word) {
    while (*word && tolower((unsigned char)*text) == *word) {
        text++, word++;
    }
    return !*text && !*word;
}

static bool read_whole(const json_t *value, double least, double most, json_int_t *out) {
    double number = json_number_value(value);
    if (!json_is_number(value) || number < least || number > most) {
        return false;
    }
    *out = (json_int_t)number;
    return (double)*out == number;
}

/* `at` is in pixels. */
static tas_status place(reader *map, piece placed, point at) {
    static const uint8_t tiles[] = {TILE_DARK, TILE_WALL, TILE_CATWALK};
    double x = at.x / map->tile_size.x, y = at.y / map->tile_size.y;
    if (!(x >= 0 && x < BOARD_SIDE && y >= 0 && y < BOARD_SIDE)) {
        return refuse(map, "a %s is off the board, at pixel %g, %g", piece_names[placed], at.x,
                      at.y);
    }
    uint8_t cell = (uint8_t)((int)y * BOARD_SIDE + (int)x);
    if (placed < PIECE_PLAYER) {
        map->level.tiles[cell] = tiles[placed];
        return TAS_OK;
    }
    if (placed == PIECE_PLAYER) {
        if (map->players == FLOODFILL_PLAYERS) {
            return refuse(map, "there are more than %d players", FLOODFILL_PLAYERS);
        }
        map->level.starts[map->players++] = cell;
        return TAS_OK;
    }
    if (map->enemies == MOST_ENEMIES) {
        return refuse(map, "there are more than %d enemies", MOST_ENEMIES);
    }
    map->level.enemy_kinds[map->enemies] = (uint8_t)(placed - PIECE_CRAWLER + ENEMY_CRAWLER);
    map->level.enemy_cells[map->enemies++] = cell;
    return TAS_OK;
}

static tas_status place_tile(reader *map, const json_t *value, point at) {
    json_int_t number;
    if (!read_whole(value, 0, UINT32_MAX, &number)) {
        return refuse(map, "the tile at pixel %g, %g is not a tile's number", at.x, at.y);
    }
    number &= TILE_NUMBER_BITS;
    if (number < map->first_tile || number >= map->end_tile) {
        return TAS_OK;
    }
    if (number - map->first_tile >= PIECE_COUNT) {
        return refuse(map, "tile %d is used, but the game has only tiles 0 to %d",
                      (int)(number - map->first_tile), PIECE_COUNT - 1);
    }
    return place(map, (piece)(number - map->first_tile), at);
}

static tas_status read_tiles(reader *map, const json_t *layer, point offset) {
    const json_t *data = json_object_get(layer, "data");
    const char *encoding = text_of(layer, "encoding"), *compression = text_of(layer, "compression");
    if (*encoding && strcmp(encoding, "csv") != 0) {
        return refuse(map,
                      "the encoding %.20s%s%.20s is not read; in Map Properties, set Tile Layer "
                      "Format to CSV",
                      encoding, *compression ? " with " : "", compression);
    }
    if (json_array_size(data) != BOARD_CELLS) {
        return refuse(map, "its data has %d tiles, not %d", (int)json_array_size(data),
                      BOARD_CELLS);
    }
    tas_status status = TAS_OK;
    for (int cell = 0; cell < BOARD_CELLS && status == TAS_OK; cell++) {
        int column = cell % BOARD_SIDE, row = cell / BOARD_SIDE;
        point at = {offset.x + (column + 0.5) * map->tile_size.x,
                    offset.y + (row + 0.5) * map->tile_size.y};
        status = place_tile(map, json_array_get(data, (size_t)cell), at);
    }
    return status;
}

/* An object turns about its position, which is `anchor` of the way across it. */
static point middle_of(const json_t *object, point anchor, point offset) {
    double x = number_of(object, "width") * (0.5 - anchor.x);
    double y = number_of(object, "height") * (0.5 - anchor.y);
    double degrees = number_of(object, "rotation");
    float angle = degrees > -1e6 && degrees < 1e6 ? (float)(degrees * 0.017453292519943295) : 0;
    double sine = tas_sin(angle), cosine = tas_cos(angle);
    return (point){offset.x + number_of(object, "x") + x * cosine - y * sine,
                   offset.y + number_of(object, "y") + x * sine + y * cosine};
}

static tas_status read_object(reader *map, const json_t *object, point offset) {
    const json_t *number = json_object_get(object, "gid");
    if (number) {
        return place_tile(map, number, middle_of(object, map->anchor, offset));
    }
    if (*text_of(object, "template")) {
        return refuse(map, "the template %.100s is not read; export with Detach Templates",
                      text_of(object, "template"));
    }
    /* Tiled 1.9 saves an object's class as "class"; the versions around it, as "type". */
    const char *kind =
        *text_of(object, "class") ? text_of(object, "class") : text_of(object, "type");
    for (int each = PIECE_PLAYER; each < PIECE_COUNT; each++) {
        if (is_word(*kind ? kind : text_of(object, "name"), piece_names[each])) {
            return place(map, (piece)each, middle_of(object, (point){0, 0}, offset));
        }
    }
    return *kind
               ? refuse(map, "the class \"%.100s\" is not player, crawler, muncher or hunter", kind)
               : TAS_OK;
}

static tas_status read_objects(reader *map, const json_t *objects, point offset) {
    tas_status status = TAS_OK;
    for (size_t i = 0; i < json_array_size(objects) && status == TAS_OK; i++) {
        const json_t *object = json_array_get(objects, i);
        status = check_numbers(map, object);
        if (status == TAS_OK && !is_hidden(object)) {
            status = read_object(map, object, offset);
        }
    }
    return status;
}

/* Bottom to top. Jansson limits how deep groups can nest. */
static tas_status read_layers(reader *map, const json_t *parent, point origin) {
    const json_t *layers = json_object_get(parent, "layers");
    tas_status status = TAS_OK;
    for (size_t i = 0; i < json_array_size(layers) && status == TAS_OK; i++) {
        const json_t *layer = json_array_get(layers, i);
        const char *type = text_of(layer, "type");
        point offset = {origin.x + number_of(layer, "offsetx"),
                        origin.y + number_of(layer, "offsety")};
        map->layer = text_of(layer, "name");
        status = check_numbers(map, layer);
        if (status != TAS_OK || is_hidden(layer) || strcmp(type, "imagelayer") == 0) {
            continue;
        }
        if (strcmp(type, "tilelayer") == 0) {
            status = read_tiles(map, layer, offset);
        } else if (strcmp(type, "objectgroup") == 0) {
            status = read_objects(map, json_object_get(layer, "objects"), offset);
        } else if (strcmp(type, "group") == 0) {
            status = read_layers(map, layer, offset);
        } else {
            status = refuse(map, "its type \"%.40s\" is unknown", type);
        }
    }
    map->layer = NULL;
    return status;
}

/* An embedded tileset has a name. An external one goes by its file's, less the extension. */
static bool is_the_games(const json_t *tileset) {
    const char *file = text_of(tileset, "source"), *slash = strrchr(file, '/');
    file = slash ? slash + 1 : file;
    const char *dot = strrchr(file, '.');
    char stem[sizeof FLOODFILL_NAME + 1];
    snprintf(stem, sizeof stem, "%.*s", dot ? (int)(dot - file) : -1, file);
    return is_word(text_of(tileset, "name"), FLOODFILL_NAME) || is_word(stem, FLOODFILL_NAME);
}

static point anchor_of(const char *alignment) {
    if (!*alignment || strcmp(alignment, "unspecified") == 0) {
        return (point){0, 1};
    }
    return (point){strstr(alignment, "left")    ? 0
                   : strstr(alignment, "right") ? 1
                                                : 0.5,
                   strstr(alignment, "top")      ? 0
                   : strstr(alignment, "bottom") ? 1
                                                 : 0.5};
}

static tas_status find_tileset(reader *map, const json_t *tilesets) {
    size_t count = json_array_size(tilesets), index = 0;
    while (count > 1 && index < count && !is_the_games(json_array_get(tilesets, index))) {
        index++;
    }
    const json_t *ours = json_array_get(tilesets, index);
    if (!ours) {
        return refuse(map, "it has no tileset called " FLOODFILL_NAME);
    }
    if (!read_whole(json_object_get(ours, "firstgid"), 1, TILE_NUMBER_BITS, &map->first_tile)) {
        return refuse(map, "its tileset has no usable \"firstgid\"");
    }
    map->anchor = anchor_of(text_of(ours, "objectalignment"));
    map->end_tile = TILE_NUMBER_BITS + 1;
    for (size_t i = 0; i < count; i++) {
        double first = number_of(json_array_get(tilesets, i), "firstgid");
        if (first > (double)map->first_tile && first < (double)map->end_tile) {
            map->end_tile = (json_int_t)first;
        }
    }
    return TAS_OK;
}

static tas_status read_shape(reader *map, const json_t *root) {
    const char *orientation = text_of(root, "orientation");
    double width = number_of(root, "width"), height = number_of(root, "height");
    map->tile_size = (point){number_of(root, "tilewidth"), number_of(root, "tileheight")};
    if (!json_is_array(json_object_get(root, "layers"))) {
        return refuse(map, strcmp(text_of(root, "type"), "tileset") == 0
                               ? "it is a tileset, not a map"
                               : "it is not a Tiled map: it has no \"layers\"");
    }
    if (json_is_true(json_object_get(root, "infinite"))) {
        return refuse(map, "the map is infinite; in Map Properties, turn Infinite off");
    }
    if (*orientation && strcmp(orientation, "orthogonal") != 0) {
        return refuse(map, "the map is %.40s, not orthogonal", orientation);
    }
    if (width != BOARD_SIDE || height != BOARD_SIDE) {
        return refuse(map, "the map is %g by %g tiles, not %d by %d", width, height, BOARD_SIDE,
                      BOARD_SIDE);
    }
    if (map->tile_size.x < 1 || map->tile_size.y < 1) {
        return refuse(map, "it has no usable \"tilewidth\" and \"tileheight\"");
    }
    return find_tileset(map, json_object_get(root, "tilesets"));
}

/* Before Tiled 1.2, the properties were one object. */
static const json_t *property_of(const json_t *root, const char *name) {
    const json_t *properties = json_object_get(root, "properties");
    for (size_t i = 0; i < json_array_size(properties); i++) {
        if (is_word(text_of(json_array_get(properties, i), "name"), name)) {
            return json_object_get(json_array_get(properties, i), "value");
        }
    }
    return json_object_get(properties, name);
}

static tas_status read_properties(reader *map, const json_t *root) {
    const json_t *name = property_of(root, "name");
    const json_t *time = property_of(root, "seconds"), *share = property_of(root, "goal");
    json_int_t seconds = DEFAULT_SECONDS, goal = DEFAULT_GOAL;
    if (time && !read_whole(time, 1, MOST_SECONDS, &seconds)) {
        return refuse(map, "the property \"seconds\" must be an int from 1 to %d", MOST_SECONDS);
    }
    if (share && !read_whole(share, 1, 100, &goal)) {
        return refuse(map, "the property \"goal\" must be an int from 1 to 100");
    }
    if (name && (!json_is_string(name) || json_string_length(name) >= LEVEL_NAME_SIZE)) {
        return refuse(map, "the property \"name\" must be a string of up to %d bytes",
                      LEVEL_NAME_SIZE - 1);
    }
    snprintf(map->level.name, LEVEL_NAME_SIZE, "%s", name ? json_string_value(name) : "Your level");
    map->level.seconds = (uint16_t)seconds;
    map->level.goal = (uint8_t)goal;
    return TAS_OK;
}

/* Somebody painted into the floor's own layer has replaced a panel, and gets it back. */
static tas_status stand(reader *map, int cell) {
    if (map->level.tiles[cell] == TILE_WALL) {
        return refuse(map, "a player or an enemy is inside the wall at tile %d, %d",
                      cell % BOARD_SIDE, cell / BOARD_SIDE);
    }
    if (map->level.tiles[cell] == TILE_HOLE) {
        map->level.tiles[cell] = TILE_DARK;
    }
    return TAS_OK;
}

static tas_status make_playable(reader *map) {
    level *made = &map->level;
    if (map->players == 0) {
        return refuse(map, "no visible layer has a player");
    }
    made->starts[1] = made->starts[map->players - 1];
    tas_status status = TAS_OK;
    for (int i = 0; i < map->enemies && status == TAS_OK; i++) {
        status = stand(map, made->enemy_cells[i]);
    }
    for (int i = 0; i < map->players && status == TAS_OK; i++) {
        status = stand(map, made->starts[i]);
    }
    int goal = floodfill_goal(made);
    if (status == TAS_OK && goal < 2) {
        return refuse(map, "it has too few panels to light");
    }
    for (int i = 0; i < map->players && status == TAS_OK; i++) {
        int reached = flood_count_lightable(made->tiles, made->starts[i]);
        if (reached < goal) {
            status = refuse(map, "the goal is %d panels, but player %d can reach only %d", goal,
                            i + 1, reached);
        }
    }
    return status;
}

static tas_status parse(const reader *map, const char *text, size_t size, json_t **root) {
    if (size >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0) {
        text += 3, size -= 3;
    }
    if (size == 0) {
        return refuse(map, "the file is empty");
    }
    if (size >= 2 && (memcmp(text, "\xFF\xFE", 2) == 0 || memcmp(text, "\xFE\xFF", 2) == 0)) {
        return refuse(map, "the encoding UTF-16 is not read; save it as UTF-8");
    }
    if (text[0] == '<') {
        return refuse(map, "it is XML (TMX), not JSON; in Tiled, save it as a JSON map (.tmj)");
    }
    json_error_t error;
    *root = json_loadb(text, size, JSON_DECODE_INT_AS_REAL, &error);
    if (!*root) {
        bool misencoded = json_error_code(&error) == json_error_invalid_utf8;
        return refuse(map, "line %d is not %s: %s", error.line, misencoded ? "UTF-8" : "JSON",
                      error.text);
    }
    return TAS_OK;
}

tas_status tiled_read(const char *name, const void *bytes, size_t size, level *out) {
    reader map = {.name = name};
    json_t *root = NULL;
    tas_status status = parse(&map, bytes, size, &root);
    if (status == TAS_OK) {
        status = check_numbers(&map, root);
    }
    if (status == TAS_OK) {
        status = read_shape(&map, root);
    }
    if (status == TAS_OK) {
        status = read_properties(&map, root);
    }
    if (status == TAS_OK) {
        status = read_layers(&map, root, (point){0, 0});
    }
    if (status == TAS_OK) {
        status = make_playable(&map);
    }
    if (status == TAS_OK) {
        *out = map.level;
    }
    json_decref(root);
    return status;
}
