#include "floodfill/tiled.h"
#include "floodfill/levels.h"
#include "support/support.h"

#define SIZE "'width':16,'height':16,'tilewidth':32,'tileheight':32"
#define TILESET "'tilesets':[{'firstgid':1,'source':'floodfill.tsj'}]"
#define FLOOR "{'type':'tilelayer','name':'floor','data':[1,1@1]}"
#define OBJECTS(list) "{'type':'objectgroup','name':'figures','objects':[" list "]}"
#define PLAYER "{'type':'player','x':40,'y':8}"
#define MAP(more, layers) "{" SIZE "," TILESET more ",'layers':[" layers "]}"
#define PLAIN_LAYERS FLOOR "," OBJECTS(PLAYER)
#define THREE_HUNTERS "{'type':'hunter'},{'type':'hunter'},{'type':'hunter'},"

static level map;

/* In a sketch, ' stands for ", and @ and a digit for the last 254 tiles of a layer. */
static tas_status read_sketch(const char *sketch) {
    static char text[8192];
    size_t size = 0;
    for (; *sketch; sketch++) {
        if (*sketch != '@') {
            text[size++] = *sketch == '\'' ? '"' : *sketch;
            continue;
        }
        sketch++;
        for (int cell = 2; cell < BOARD_CELLS; cell++) {
            text[size++] = ',';
            text[size++] = *sketch;
        }
    }
    return tiled_read("roof.tmj", text, size, &map);
}

Test(tiled, one_map_saved_in_many_ways_is_one_level) {
    static const char *const sketches[] = {
        "\xEF\xBB\xBF" MAP("", PLAIN_LAYERS),
        "{\r\n'layers':[\r\n" PLAIN_LAYERS "],\r\n" TILESET ",\r\n" SIZE "}\r\n",
        /* flipped every way */
        MAP("", "{'type':'tilelayer','encoding':'csv','data':[2147483649,4026531841@1]}," OBJECTS(
                    PLAYER)),
        /* an upper layer covers a lower one, except where it is empty */
        MAP("", "{'type':'tilelayer','data':[1,2@2]},{'type':'tilelayer','data':[0,1@1]}," OBJECTS(
                    PLAYER)),
        MAP("", PLAIN_LAYERS
            ",{'type':'tilelayer','visible':false,'data':[2,2@2]},{'type':'imagelayer'}"),
        MAP("", "{'type':'group','layers':[{'type':'group','layers':[" PLAIN_LAYERS "]}]}"),
        MAP("", FLOOR ",{'type':'group','offsetx':32,'layers':[" OBJECTS(
                    "{'type':'player','x':8,'y':8}") "]}"),
        MAP("", FLOOR ",{'type':'tilelayer','data':[0,4@0]}"),
        MAP("", "{'type':'tilelayer','data':[1,4@1]}"),
        MAP("", FLOOR "," OBJECTS("{'class':'Player','x':32,'y':0,'width':32,'height':32}")),
        MAP("", FLOOR "," OBJECTS("{'name':'player','type':'','x':33.5,'y':1},{'name':'a note'}")),
        MAP("", FLOOR "," OBJECTS(PLAYER ",{'type':'hunter','visible':false}")),
        /* a tile object hangs up from its position, and turns about it */
        MAP("", FLOOR "," OBJECTS("{'gid':2147483652,'x':32,'y':32,'width':32,'height':32}")),
        MAP("", FLOOR "," OBJECTS("{'gid':4,'x':32,'y':0,'width':32,'height':32,'rotation':90}")),
        "{" SIZE
        ",'tilesets':[{'firstgid':1,'name':'mine','objectalignment':'topleft'}],'layers':[" FLOOR
        "," OBJECTS("{'gid':4,'x':32,'y':0,'width':32,'height':32}") "]}",
        /* scenery from tilesets on both sides of the game's */
        "{" SIZE ",'tilesets':[{'firstgid':1,'source':'../floodfill.d/sky.tsx'},"
        "{'firstgid':5,'source':'../floodfill.tsx'},{'firstgid':12,'name':'birds'}],'layers':["
        "{'type':'tilelayer','data':[5,5@5]},{'type':'tilelayer','data':[12,40@2]}," OBJECTS(
            PLAYER) "]}",
        /* and from those whose names only contain the game's */
        "{" SIZE ",'tilesets':[{'firstgid':1,'source':'decor-floodfill.tsj'},"
        "{'firstgid':2,'source':'floodfill.old.tsj'},{'firstgid':3,'source':'floodfills.tsj'},"
        "{'firstgid':5,'source':'Floodfill.tsj'}],'layers':["
        "{'type':'tilelayer','data':[5,5@5]},{'type':'tilelayer','data':[1,3@2]}," OBJECTS(
            PLAYER) "]}",
    };
    REQUIRE_OK(read_sketch(MAP("", PLAIN_LAYERS)));
    level plain = map;
    cr_assert_eq(flood_count(plain.tiles, TILE_DARK), BOARD_CELLS);
    cr_assert(plain.starts[0] == 1 && plain.starts[1] == 1);
    for (size_t i = 0; i < TAS_COUNT(sketches); i++) {
        cr_assert_eq(read_sketch(sketches[i]), TAS_OK, "sketch %zu: %s", i, tas_last_error());
        cr_assert_arr_eq(&map, &plain, sizeof map, "sketch %zu", i);
    }
}

Test(tiled, properties_are_read_in_both_of_their_forms) {
    REQUIRE_OK(read_sketch(
        MAP(",'properties':[{'name':'Name','value':'Été %s'},{'name':'goal','value':40}]",
            PLAIN_LAYERS)));
    cr_assert_str_eq(map.name, "Été %s");
    cr_assert(map.goal == 40 && map.seconds == 90);
    REQUIRE_OK(read_sketch(MAP(",'properties':{'seconds':12}", PLAIN_LAYERS)));
    cr_assert(map.goal == 75 && map.seconds == 12);
}

Test(tiled, what_cannot_be_played_is_refused_with_file_and_cause) {
    static const char *const refusals[][2] = {
        {"", "empty"},
        {"{\n\n'width':", "line 3 is not JSON"},
        {"{'name':'\xE9t\xE9'}", "not UTF-8"},
        {"\xFF\xFE{", "UTF-16"},
        {"<?xml version='1.0'?>", "TMX"},
        {"[1]", "not a Tiled map"},
        {"{'width':'16'}", "\"width\" is not a number"},
        {MAP("", OBJECTS("{'type':'player','x':'40'}")), "\"x\" is not a number"},
        {"{'type':'tileset'}", "a tileset, not a map"},
        {MAP(",'infinite':true", PLAIN_LAYERS), "infinite"},
        {MAP(",'orientation':'isometric'", PLAIN_LAYERS), "isometric"},
        {"{'width':30,'height':20,'layers':[]}", "30 by 20"},
        {"{'width':16,'height':16,'layers':[]}", "tilewidth"},
        {"{" SIZE ",'layers':[]}", "no tileset"},
        {MAP("", "{'type':'tilelayer','name':'x','encoding':'base64','data':'AQ=='}"),
         "layer \"x\": the encoding base64 is"},
        {MAP("", "{'type':'tilelayer','encoding':'base64','compression':'zstd'}"),
         "base64 with zstd"},
        {MAP("", "{'type':'tilelayer','data':[1@1]}"), "255 tiles"},
        {MAP("", "{'type':'tilelayer','data':[1,-1@1]}"), "not a tile's number"},
        {MAP("", "{'type':'tilelayer','data':[1,8@1]}"), "tile 7"},
        {MAP("", FLOOR), "has a player"},
        {MAP("", FLOOR "," OBJECTS(PLAYER "," PLAYER "," PLAYER)), "more than 2 players"},
        {MAP("", OBJECTS(THREE_HUNTERS THREE_HUNTERS THREE_HUNTERS THREE_HUNTERS "{'gid':5}")),
         "more than 12 enemies"},
        {MAP("", OBJECTS("{'type':'player','x':-1}")), "off the board"},
        {MAP("", OBJECTS("{'type':'plaeyr'}")), "plaeyr"},
        {MAP("", OBJECTS("{'template':'bat.tj'}")), "template bat.tj"},
        {MAP("", "{'type':'tilelayer','data':[1,2@1]}," OBJECTS(PLAYER)), "inside the wall"},
        {MAP("", OBJECTS(PLAYER)), "too few panels"},
        {MAP("", "{'type':'tilelayer','offsetx':1e300,'data':[1,1@1]}"), "off the board"},
        {MAP("", FLOOR "," OBJECTS("{'type':'player'},{'gid':2,'x':40},{'gid':2,'y':40}")),
         "can reach only 1"},
        {MAP(",'properties':[{'name':'goal','value':101}]", PLAIN_LAYERS), "\"goal\""},
        {MAP(",'properties':[{'name':'seconds','value':'ten'}]", PLAIN_LAYERS), "\"seconds\""},
    };
    for (size_t i = 0; i < TAS_COUNT(refusals); i++) {
        REQUIRE_ERROR(read_sketch(refusals[i][0]), TAS_ERROR_CALLBACK, refusals[i][1]);
        cr_assert(strstr(tas_last_error(), "roof.tmj: "));
        cr_assert_eq(map.seconds, 0);
    }
}

Test(tiled, a_file_gives_what_is_built_in) {
    static campaign built_in, loaded;
    REQUIRE_OK(floodfill_load_built_in(&built_in));
    REQUIRE_OK(floodfill_load_file(LEVELS "/2-chimneys.tmj", &loaded));
    cr_assert_eq(loaded.count, 1);
    cr_assert_str_eq(loaded.levels[0].name, "Chimneys");
    cr_assert_arr_eq(&loaded.levels[0], &built_in.levels[1], sizeof(level));
    REQUIRE_ERROR(floodfill_load_file(LEVELS "/none.tmj", &loaded), TAS_ERROR_CALLBACK,
                  "none.tmj: ");
}
