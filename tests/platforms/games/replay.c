/* Plays a game's golden movie on its rules alone: replay MOVIE PIN. The pin is a file with the last
 * line that the whole game printed when it recorded the movie. */
#include "platforms/check.h"
#include "rules.h"

static void require_pinned(const char *path, tas_frame frame, uint64_t hash) {
    char reached[64];
    char pinned[128];
    snprintf(reached, sizeof reached, "frame=%" PRId64 " hash=%016" PRIx64 " ", frame, hash);
    FILE *file = fopen(path, "r");
    REQUIRE(file && fgets(pinned, sizeof pinned, file));
    fclose(file);
    printf("# reached %s\n# pinned  %s", reached, pinned);
    REQUIRE(strncmp(pinned, reached, strlen(reached)) == 0);
}

int main(int argc, char **argv) {
    static const char *const no_flags[16];
    REQUIRE(argc == 3);
    game rules = linked_rules();
    tas_timeline_desc desc = {.step = rules.step,
                              .input_size = rules.input_size,
                              .input_fields = rules.input_fields,
                              .input_field_count = rules.input_field_count};
    tas_timeline *timeline = NULL;
    REQUIRE_OK(
        tas_state_create(&(tas_state_desc){rules.name, .version = rules.version}, &desc.state));
    REQUIRE_OK(rules.create(&(game_setup){.values = no_flags}, desc.state, &desc.user));
    REQUIRE_OK(tas_timeline_create(&desc, &timeline));

    /* With no caveats the movie's hashes apply, and a step that disagrees with one fails. */
    REQUIRE_OK(tas_timeline_load_file(timeline, argv[1]));
    REQUIRE(tas_timeline_caveats(timeline, NULL) == 0);
    tas_frame length = tas_timeline_length(timeline);
    for (tas_frame frame = 0; frame < length; frame++) {
        REQUIRE_OK(tas_timeline_play(timeline));
    }
    require_pinned(argv[2], length, hash_of(desc.state));
    REQUIRE_OK(tas_timeline_verify(timeline, NULL, NULL));

    REQUIRE_OK(tas_timeline_seek(timeline, length / 3));
    REQUIRE_OK(tas_timeline_check(timeline, 60, NULL));
    printf("ok - the_golden_movie_replays_to_its_pinned_hash %s\n", rules.name);
    tas_timeline_destroy(timeline);
    tas_state_destroy(desc.state);
    rules.destroy(desc.user);
    return 0;
}
