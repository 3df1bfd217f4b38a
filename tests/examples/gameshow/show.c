#include "gameshow/hoop.h"
#include "gameshow/production.h"
#include "studio.h"

static const char *const minigames[] = {"choice",    "hoop", "typing", "slots",
                                        "megaslots", "duck", "boss",   "duel"};

/* The bot's finished movie, played straight: the hash of each state, and a frame in each scene. */
typedef struct straight_run {
    uint64_t *hashes;
    tas_frame length;
    tas_frame middles[SCENE_COUNT];
} straight_run;

static straight_run play_straight(const studio *recorded, uint64_t seed) {
    straight_run run = {.length = tas_timeline_length(recorded->timeline)};
    run.hashes = calloc((size_t)run.length + 1, sizeof *run.hashes);
    studio set = studio_open(NULL, seed);
    for (tas_frame frame = studio_frame(&set); frame < run.length; frame++) {
        show_input input;
        REQUIRE_OK(tas_timeline_get_input(recorded->timeline, frame, &input));
        REQUIRE_OK(tas_timeline_record(set.timeline, &input));
        run.hashes[frame + 1] = studio_hash(&set);
        run.middles[set.show->scene] = frame + 1 - set.show->clock / 2;
    }
    studio_close(&set);
    return run;
}

Test(show, the_bot_wins_the_whole_show_and_its_movie_replays) {
    for (uint64_t seed = 0; seed < 4; seed++) {
        studio set = studio_open(NULL, seed);
        studio_run_bot(&set);
        cr_assert_eq(set.show->scene, SCENE_PRIZES);
        cr_assert_eq(studio_result(&set), GAME_WON);
        cr_assert(studio_ended(&set));
        studio_require_replay(&set);
        studio_close(&set);
    }
}

Test(show, each_minigame_runs_alone) {
    for (size_t index = 0; index < TAS_COUNT(minigames); index++) {
        studio set = studio_open(minigames[index], 5);
        cr_assert_str_eq(running_order[set.show->scene]->name, minigames[index]);
        int last = set.show->scene == SCENE_BOSS ? SCENE_DUEL : set.show->scene;
        studio_run_bot(&set);
        cr_assert_eq(studio_result(&set), GAME_WON, "%s", minigames[index]);
        cr_assert_eq(set.show->scene, last);
        studio_require_replay(&set);
        studio_close(&set);
    }
}

Test(show, an_unknown_minigame_is_refused_by_name) {
    tas_state *state = NULL;
    void *self = NULL;
    const char *start = "darts";
    REQUIRE_OK(tas_state_create(NULL, &state));
    REQUIRE_ERROR(production_create(&(game_setup){.values = &start}, state, &self),
                  TAS_ERROR_ARGUMENT, "\"darts\"");
    tas_state_destroy(state);
}

Test(show, from_every_scene_seeking_into_every_earlier_one_and_playing_on_equals_a_straight_run) {
    studio set = studio_open(NULL, 9);
    studio_run_bot(&set);
    straight_run run = play_straight(&set, 9);
    for (int from = 1; from < SCENE_COUNT; from++) {
        for (int into = 0; into < from; into++) {
            studio_seek(&set, run.middles[from]);
            REQUIRE(set.show->scene == from, "scene %d was never reached", from);
            studio_seek(&set, run.middles[into]);
            for (tas_frame frame = run.middles[into]; frame < run.middles[from]; frame++) {
                REQUIRE(studio_hash(&set) == run.hashes[frame], "%d into %d", from, into);
                REQUIRE_OK(tas_timeline_play(set.timeline));
            }
        }
    }
    free(run.hashes);
    studio_close(&set);
}

Test(show, rewinding_into_an_earlier_minigame_resets_the_later_ones) {
    studio set = studio_open(NULL, 2);
    while (set.show->scene != SCENE_CHOICE) {
        studio_bot_tick(&set);
    }
    tas_frame in_choice = studio_frame(&set);
    studio_run_bot(&set);
    studio_seek(&set, in_choice);
    for (int scene = SCENE_CHOICE + 1; scene < SCENE_COUNT; scene++) {
        const uint8_t *bytes = studio_block(&set, (scene_id)scene);
        for (size_t at = 0; !running_order[scene]->io && at < running_order[scene]->size; at++) {
            REQUIRE(bytes[at] == 0, "%s is not reset", running_order[scene]->name);
        }
    }
    studio_run_bot(&set);
    cr_assert_eq(studio_result(&set), GAME_WON);
    studio_require_replay(&set);
    studio_close(&set);
}

Test(show, a_failure_ends_the_timeline_until_an_input_changes) {
    studio set = studio_open("hoop", 1);
    studio_await_verdict(&set);
    studio_wait(&set, FAILURE_FRAMES - 1);
    cr_assert_eq(studio_result(&set), GAME_PLAYING);
    studio_wait(&set, 1);
    cr_assert_eq(studio_result(&set), GAME_LOST);
    REQUIRE_ERROR(tas_timeline_record(set.timeline, &(show_input){0}), TAS_ERROR_END, "");

    tas_frame end = studio_frame(&set);
    show_input lob = {.x = 438, .y = 140, .click = true};
    REQUIRE_OK(tas_timeline_set_input(set.timeline, end - FAILURE_FRAMES - 100, &lob));
    studio_seek(&set, end);
    cr_assert_eq(studio_result(&set), GAME_WON);
    studio_close(&set);
}

Test(show, hints_are_there_from_the_first_frame_of_failure_and_escalate) {
    studio set = studio_open("typing", 1);
    const char *seen[HINT_LEVELS + 1];
    for (int failure = 0; failure <= HINT_LEVELS; failure++) {
        studio_seek(&set, CURTAIN_FRAMES);
        cr_assert_null(studio_hint(&set));
        studio_click(&set, (vec2){(float)failure, 0});
        studio_await_verdict(&set);
        cr_assert_eq(set.show->phase_clock, 0);
        cr_assert_not_null(studio_hint(&set));
        studio_hold(&set, 1);
        seen[failure] = studio_hint(&set);
        studio_wait(&set, FAILURE_FRAMES + 5);
        cr_assert_eq(studio_hint(&set), seen[failure]);
    }
    cr_assert(seen[0] != seen[1] && seen[1] != seen[2] && seen[2] != seen[0]);
    cr_assert_eq(seen[HINT_LEVELS], seen[HINT_LEVELS - 1]);
    studio_close(&set);
}

Test(show, the_live_reaction_answers_where_the_timeline_has_ended) {
    studio set = studio_open("hoop", 1);
    studio_wait(&set, HOOP_FRAMES + FAILURE_FRAMES);
    cr_assert(studio_ended(&set));
    const char *first = studio_hint(&set);
    production_claim_click(set.production, area_center(live_reaction));
    cr_assert_str_neq(studio_hint(&set), first);
    studio_close(&set);
}

Test(show, seeing_one_failure_again_does_not_escalate_the_hints) {
    studio set = studio_open("hoop", 1);
    studio_click(&set, (vec2){300, 450});
    studio_await_verdict(&set);
    tas_frame failed = studio_frame(&set);
    studio_wait(&set, 20);
    const char *first = studio_hint(&set);
    for (tas_frame into = 0; into < 20; into += 5) {
        studio_seek(&set, failed - 1);
        studio_hold(&set, 1);
        studio_seek(&set, failed + into);
        cr_assert_eq(studio_hint(&set), first);
        studio_hold(&set, 1);
        cr_assert_eq(studio_hint(&set), first);
    }
    studio_close(&set);
}

Test(show, a_click_on_the_live_reaction_is_never_input_and_makes_the_hint_plainer) {
    for (int scene = 0; scene < SCENE_COUNT; scene++) {
        studio set = studio_open(running_order[scene]->name, 1);
        const char *first = production_hint(set.production, true);
        cr_assert_eq(production_claim_click(set.production, (vec2){400, 300}), CLAIM_NONE);
        cr_assert_eq(production_claim_click(set.production, area_center(live_reaction)),
                     CLAIM_TAKEN);
        cr_assert_str_neq(production_hint(set.production, true), first);
        studio_close(&set);
    }
}

Test(show, a_stored_click_on_the_live_reaction_gives_a_hint_and_the_scene_never_sees_it) {
    for (int scene = 0; scene < SCENE_COUNT; scene++) {
        const scene_rules *rules = running_order[scene];
        studio asked = studio_open(rules->name, 1);
        studio idle = studio_open(rules->name, 1);
        cr_assert_null(studio_hint(&asked));
        const char *previous = "";
        for (int level = 0; level < HINT_LEVELS; level++) {
            studio_click(&asked, area_center(live_reaction));
            studio_wait(&idle, 1);
            const char *hint = studio_hint(&asked);
            REQUIRE(hint && strlen(hint) > 0 && strlen(hint) < 110, "%s", rules->name);
            REQUIRE(level != 1 || strcmp(hint, previous) != 0, "%s repeats itself", rules->name);
            previous = hint;
        }
        const void *block = studio_block(&asked, (scene_id)scene);
        cr_assert_arr_eq(block, studio_block(&idle, (scene_id)scene), rules->size);
        studio_close(&asked);
        studio_close(&idle);
    }
}

Test(show, random_clicks_and_rewinds_in_any_scene_leave_a_movie_that_replays) {
    uint64_t seed = 11;
    for (int scene = 0; scene < SCENE_COUNT; scene++) {
        studio set = studio_open(running_order[scene]->name, seed);
        for (int action = 0; action < 150; action++) {
            vec2 point = {(float)random_below(&seed, STAGE_WIDTH), 0};
            point.y = (float)random_below(&seed, STAGE_HEIGHT);
            studio_click(&set, point);
            studio_wait(&set, (int)random_below(&seed, 12));
            if (random_below(&seed, 20) == 0 && !studio_locked(&set)) {
                studio_seek(&set, (tas_frame)random_below(&seed, (size_t)studio_frame(&set) + 1));
            }
        }
        studio_require_replay(&set);
        studio_close(&set);
    }
}
