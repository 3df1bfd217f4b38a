/* Loads a movie or a journal into a game that is being played, and plays some of it. */
#include "fuzz.h"

#include "timeline/walker.h"

#include <string.h>

static void check_playable(walker *game) {
    FUZZ_CHECK(tas_timeline_frame(game->timeline) == 0);
    walker_world origin = game->world;
    const tas_frame targets[] = {30, 110, 5};
    int desyncs = 0;
    for (size_t i = 0; i < TAS_COUNT(targets); i++) {
        tas_status status = tas_timeline_seek(game->timeline, targets[i]);
        FUZZ_CHECK(status == TAS_OK || (status == TAS_ERROR_DESYNC && ++desyncs == 1));
    }
    FUZZ_CHECK(tas_timeline_seek(game->timeline, 0) == TAS_OK);
    FUZZ_CHECK(memcmp(&origin, &game->world, sizeof origin) == 0);
    FUZZ_CHECK(tas_timeline_record(game->timeline, &(walker_input){.jump = true}) == TAS_OK);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    walker game = {0};
    FUZZ_CHECK(start_walker(&game, (tas_timeline_desc){0}) == TAS_OK);
    FUZZ_CHECK(tas_timeline_record(game.timeline, &(walker_input){.stick = 9}) == TAS_OK);
    walker_world before = game.world;
    if (tas_timeline_load(game.timeline, bytes, size) == TAS_OK) {
        check_playable(&game);
    } else {
        FUZZ_CHECK(tas_timeline_frame(game.timeline) == 1);
        FUZZ_CHECK(tas_timeline_length(game.timeline) == 1);
        FUZZ_CHECK(memcmp(&before, &game.world, sizeof before) == 0);
    }
    stop_walker(&game);
    return 0;
}
