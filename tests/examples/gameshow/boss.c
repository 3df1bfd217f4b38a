#include "gameshow/boss.h"
#include "gameshow/production.h"
#include "studio.h"

enum {
    PATIENCE = 5000
};

static const boss_state *boss_of(const studio *set) {
    return studio_block(set, SCENE_BOSS);
}

static studio open_fight(uint64_t seed) {
    studio set = studio_open("boss", seed);
    studio_wait(&set, BOSS_SPIKES_START);
    return set;
}

static void die_and_be_rewound(studio *set) {
    int rewinds = boss_of(set)->rewinds;
    cr_assert_eq(studio_await_verdict(set), PHASE_FAILED);
    for (int tick = 0; set->show->phase == PHASE_FAILED || boss_of(set)->rewinds <= rewinds;
         tick++) {
        REQUIRE(tick < PATIENCE, "the hand never came");
        REQUIRE(studio_locked(set), "the lock slipped at tick %d", tick);
        studio_wait(set, 1);
    }
}

static void bot_plays_until_wounds(studio *set, int wounds) {
    for (int tick = 0; boss_of(set)->wounds < wounds; tick++) {
        REQUIRE(tick < PATIENCE && studio_bot_tick(set), "the bot gave up");
    }
}

static bool has_spark(const boss_state *boss, spark_kind kind) {
    for (int index = 0; index < MOST_SPARKS; index++) {
        if (boss->sparks[index].frames_left > 0 && boss->sparks[index].kind == kind) {
            return true;
        }
    }
    return false;
}

Test(boss, the_bot_is_rewound_and_then_wins_by_shooting_the_hand) {
    for (uint64_t seed = 0; seed < 20; seed++) {
        studio set = studio_open("boss", seed);
        bot_plays_until_wounds(&set, HAND_WOUNDS);
        cr_assert_eq(set.show->phase, PHASE_WON);
        cr_assert_eq(boss_of(&set)->rewinds, 1, "seed %d", (int)seed);
        studio_require_replay(&set);
        studio_close(&set);
    }
}

Test(boss, he_locks_the_timeline_from_his_grab_until_the_duel_is_decided) {
    studio set = studio_open("boss", 1);
    studio_wait(&set, BOSS_GRABS);
    cr_assert_not(studio_locked(&set));
    studio_wait(&set, 1);
    while (studio_result(&set) == GAME_PLAYING) {
        REQUIRE(studio_locked(&set), "free at frame %d", (int)studio_frame(&set));
        cr_assert(studio_bot_tick(&set));
    }
    cr_assert_eq(set.show->scene, SCENE_DUEL);
    cr_assert_not(studio_locked(&set));
    studio_close(&set);
}

Test(boss, recoil_pushes_away_from_the_shot_and_walls_hold) {
    studio set = open_fight(1);
    vec2 before = boss_of(&set)->contestant.position;
    studio_click(&set, (vec2){before.x + 100, before.y - 100});
    studio_wait(&set, 10);
    const vec2 *now = &boss_of(&set)->contestant.position;
    cr_assert(now->x < before.x - 15 && now->y > before.y + 15);
    for (int click = 0; click < 200; click++) {
        studio_click(&set, (vec2){STAGE_WIDTH, 0});
        cr_assert(now->x >= ARENA_LEFT + CONTESTANT_RADIUS);
        cr_assert(now->y <= ARENA_BOTTOM - CONTESTANT_RADIUS);
    }
    studio_close(&set);
}

Test(boss, shots_at_the_shielded_eye_say_blocked_with_a_sound) {
    studio set = open_fight(1);
    studio_click(&set, host_eye(&set.show->host));
    studio_wait(&set, 25);
    cr_assert(studio_heard(&set, SOUND_BLOCKED));
    cr_assert(has_spark(boss_of(&set), SPARK_BLOCKED));
    cr_assert(studio_says(&set, "Blocked"));
    cr_assert_eq(boss_of(&set)->wounds, 0);
    studio_close(&set);
}

Test(boss, a_click_on_the_hand_over_the_piano_roll_wounds_it_unless_it_is_clenched) {
    studio set = studio_open("boss", 1);
    const boss_state *boss = boss_of(&set);
    cr_assert_eq(production_claim_click(set.production, boss->hand), CLAIM_NONE);
    studio_wait(&set, 100);
    cr_assert_gt(boss->hand.x, STAGE_WIDTH + HAND_RADIUS);
    cr_assert_eq(production_claim_click(set.production, boss->hand), CLAIM_INPUT);
    studio_click(&set, boss->hand);
    studio_wait(&set, 25);
    cr_assert(boss->wounds == 1 && !studio_heard(&set, SOUND_BLOCKED));
    studio_click(&set, boss->hand);
    studio_wait(&set, 25);
    cr_assert(boss->wounds == 1 && studio_heard(&set, SOUND_BLOCKED));
    studio_require_replay(&set);
    studio_close(&set);
}

Test(boss, a_spike_fixes_its_aim_in_time_for_one_shot_to_dodge_it) {
    for (int dodging = 0; dodging <= 1; dodging++) {
        studio set = open_fight(1);
        const boss_state *boss = boss_of(&set);
        const spike_state *spike = &boss->spikes[0];
        /* A quarter of a second late, as a person would be. */
        while (spike->phase != SPIKE_WINDING_UP || spike->frames_left > SPIKE_LOCKED_FRAMES - 15) {
            studio_wait(&set, 1);
        }
        cr_assert(studio_heard(&set, SOUND_WIND_UP));
        vec2 at = boss->contestant.position;
        if (dodging) {
            studio_click(&set, (vec2){at.x + 99 * spike->heading.y, at.y - 99 * spike->heading.x});
        }
        while (spike->phase != SPIKE_STUCK) {
            studio_wait(&set, 1);
        }
        cr_assert_eq(set.show->phase, dodging ? PHASE_PLAYING : PHASE_FAILED);
        studio_close(&set);
    }
}

Test(boss, a_shot_pops_a_spike) {
    studio set = open_fight(1);
    studio_wait(&set, SPIKE_ARRIVAL_FRAMES + 5);
    studio_click(&set, boss_of(&set)->spikes[0].position);
    studio_wait(&set, 24);
    cr_assert_eq(boss_of(&set)->spikes[0].phase, SPIKE_AWAY);
    cr_assert(has_spark(boss_of(&set), SPARK_SPIKE));
    studio_close(&set);
}

Test(boss, the_hands_rewind_erases_the_take_and_leaves_a_movie_that_replays) {
    studio set = open_fight(2);
    tas_movie *movie = tas_timeline_movie(set.timeline);
    tas_frame take_start = CURTAIN_FRAMES + BOSS_TAKE_STARTS;
    for (int take = 1; take <= 3; take++) {
        studio_click(&set, (vec2){400, 200});
        die_and_be_rewound(&set);
        cr_assert_eq(tas_movie_length(movie), take_start + 1);
        cr_assert_eq(tas_movie_next_input(movie, 0), take_start);
        show_input note;
        REQUIRE_OK(tas_timeline_get_input(set.timeline, take_start, &note));
        cr_assert(note.host == take && !note.click);
        cr_assert_eq(boss_of(&set)->rewinds, take);
        studio_require_replay(&set);
    }
    studio_close(&set);
}

Test(boss, the_hands_wounds_outlast_a_rewind_through_the_hosts_column) {
    studio set = studio_open("boss", 3);
    bot_plays_until_wounds(&set, 2);
    die_and_be_rewound(&set);
    cr_assert_eq(boss_of(&set)->wounds, 2);
    cr_assert_eq(boss_of(&set)->rewinds, 2);
    studio_require_replay(&set);
    studio_close(&set);
}

Test(boss, any_note_in_the_hosts_column_leaves_a_fight_to_win) {
    studio set = studio_open("boss", 3);
    studio_wait(&set, BOSS_TAKE_STARTS);
    tas_frame take_start = studio_frame(&set);
    for (int note = 1; note <= UINT8_MAX; note++) {
        studio_seek(&set, take_start);
        studio_tick(&set, (show_input){.host = (uint8_t)note});
        cr_assert_lt(boss_of(&set)->wounds, HAND_WOUNDS);
        cr_assert_neq(boss_note(boss_of(&set)), 0);
    }
    studio_run_bot(&set);
    cr_assert_eq(studio_result(&set), GAME_WON);
    studio_close(&set);
}

static void play_back_with_director(studio *set) {
    while (studio_frame(set) < tas_timeline_length(set->timeline)) {
        studio_hold(set, 1);
        REQUIRE(!studio_locked(set), "locked at frame %d", (int)studio_frame(set));
        REQUIRE_OK(tas_timeline_play(set->timeline));
    }
}

Test(boss, a_saved_death_is_never_edited_by_playing_it_back_or_seeking_in_it) {
    studio recorded = open_fight(2);
    studio_await_verdict(&recorded);
    studio_wait(&recorded, BOSS_GLOAT_FRAMES);
    tas_frame length = studio_frame(&recorded);
    static char file[1 << 16];
    size_t size = 0;
    REQUIRE_OK(tas_timeline_save(recorded.timeline, file, sizeof file, &size));

    studio set = studio_open("boss", 2);
    REQUIRE_OK(tas_timeline_load(set.timeline, file, size));
    play_back_with_director(&set);
    const tas_frame stops[] = {length, length - 1, length, 400, length};
    for (size_t index = 0; index < TAS_COUNT(stops); index++) {
        studio_seek(&set, stops[index]);
        studio_hold(&set, 300);
        cr_assert_not(studio_locked(&set));
        cr_assert_eq(studio_frame(&set), stops[index]);
        cr_assert_eq(tas_timeline_length(set.timeline), length);
    }
    cr_assert_eq(studio_hash(&set), studio_hash(&recorded));

    /* The player turns to recording at a movie's end. */
    studio_wait(&set, 500);
    cr_assert_eq(studio_result(&set), GAME_LOST);
    cr_assert_not(studio_locked(&set));
    studio_run_bot(&set);
    cr_assert_eq(studio_result(&set), GAME_WON);
    studio_close(&set);
    studio_close(&recorded);
}

Test(boss, a_won_show_can_be_rewound_and_played_back_freely) {
    studio set = studio_open("boss", 2);
    studio_run_bot(&set);
    uint64_t won = studio_hash(&set);
    /* Holding the rewind key gives the director no tick. */
    for (tas_frame frame = studio_frame(&set); frame > 0; frame -= 7) {
        studio_seek(&set, frame);
        REQUIRE(!studio_locked(&set), "locked at frame %d", (int)frame);
    }
    play_back_with_director(&set);
    cr_assert_eq(studio_hash(&set), won);
    studio_close(&set);
}

Test(boss, the_hint_button_gives_a_hint_and_fires_nothing) {
    studio set = open_fight(1);
    studio_click(&set, area_center(live_reaction));
    cr_assert_not_null(strstr(studio_hint(&set), "shielded"));
    cr_assert_not(studio_heard(&set, SOUND_SHOT));
    studio_close(&set);
}
