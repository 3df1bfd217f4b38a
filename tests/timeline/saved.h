/* The test game's movies in memory, for the tests of files. */
#ifndef TESTS_TIMELINE_SAVED_H
#define TESTS_TIMELINE_SAVED_H

#include "support/game.h"

/* The caller frees `bytes`. */
typedef struct saved {
    uint8_t *bytes;
    size_t size;
} saved;

static inline void game_attach(test_game *game, tas_timeline_desc desc) {
    REQUIRE_OK(tas_timeline_create(&desc, &game->timeline));
}

static inline saved save_timeline(tas_timeline *timeline) {
    saved file = {0};
    REQUIRE_OK(tas_timeline_save(timeline, NULL, 0, &file.size));
    file.bytes = malloc(file.size);
    REQUIRE(file.bytes, "out of memory");
    REQUIRE_OK(tas_timeline_save(timeline, file.bytes, file.size, &file.size));
    return file;
}

static inline saved save(test_game *game) {
    return save_timeline(game->timeline);
}

static inline void load(test_game *game, saved file) {
    REQUIRE_OK(tas_timeline_load(game->timeline, file.bytes, file.size));
}

static inline tas_movie_info info_of(test_game *game) {
    tas_movie_info info;
    tas_movie_get_info(tas_timeline_movie(game->timeline), &info);
    return info;
}

#endif
