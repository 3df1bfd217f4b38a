#include "gameshow/reels.h"
#include "gameshow/production.h"
#include "studio.h"

static const vec2 button = {480, 460};

static const slot_machine *machine_of(const studio *set) {
    return studio_block(set, (scene_id)set->show->scene);
}

static void stop_on(studio *set, reel_symbol symbol) {
    const slot_machine *machine = machine_of(set);
    for (int waited = 0; reel_showing(&machine->reels[machine->stopped]) != symbol; waited++) {
        REQUIRE(waited < STRIP_LENGTH, "reel %d has no symbol %d", machine->stopped, symbol);
        studio_wait(set, 1);
    }
    studio_click(set, button);
}

Test(slots, three_of_any_kind_win) {
    for (int symbol = 0; symbol < SYMBOL_COUNT; symbol++) {
        studio set = studio_open("slots", (uint64_t)symbol);
        for (int reel = 0; reel < 3; reel++) {
            stop_on(&set, (reel_symbol)symbol);
        }
        cr_assert_eq(studio_await_verdict(&set), PHASE_WON);
        cr_assert(studio_heard(&set, SOUND_JACKPOT));
        studio_close(&set);
    }
}

Test(slots, one_odd_reel_fails_wherever_it_is) {
    for (int odd = 0; odd < 3; odd++) {
        studio set = studio_open("slots", 1);
        for (int reel = 0; reel < 3; reel++) {
            stop_on(&set, reel == odd ? SYMBOL_GEM : SYMBOL_BELL);
        }
        cr_assert_eq(studio_await_verdict(&set), PHASE_FAILED);
        cr_assert(studio_says(&set, "Two out of three"));
        cr_assert_not(studio_heard(&set, SOUND_JACKPOT));
        studio_close(&set);
    }
}

Test(slots, three_different_symbols_get_their_own_line) {
    studio set = studio_open("slots", 1);
    stop_on(&set, SYMBOL_STAR);
    stop_on(&set, SYMBOL_SOCK);
    stop_on(&set, SYMBOL_GEM);
    cr_assert_eq(studio_await_verdict(&set), PHASE_FAILED);
    cr_assert(studio_says(&set, "assortment"));
    studio_close(&set);
}

Test(slots, clicks_after_the_last_reel_change_nothing) {
    studio set = studio_open("slots", 1);
    for (int reel = 0; reel < 3; reel++) {
        stop_on(&set, SYMBOL_STAR);
    }
    for (int click = 0; click < REELS_VERDICT_FRAMES; click++) {
        studio_click(&set, button);
    }
    cr_assert_eq(machine_of(&set)->stopped, 3);
    cr_assert_eq(set.show->phase, PHASE_WON);
    studio_close(&set);
}

/* Steps a fresh show, which has only a savestate to go by, with a click. */
static reel_symbol judged_after_load(const char *scene, const void *savestate, size_t size) {
    tas_state *state = NULL;
    void *self = NULL;
    tas_timeline *timeline = NULL;
    REQUIRE_OK(
        tas_state_create(&(tas_state_desc){.game = "gameshow", .version = SHOW_VERSION}, &state));
    REQUIRE_OK(production_create(&(game_setup){.seed = 99, .values = &scene}, state, &self));
    REQUIRE_OK(tas_state_load(state, savestate, size));
    tas_timeline_desc desc = {
        .state = state, .step = production_step, .user = self, .input_size = sizeof(show_input)};
    REQUIRE_OK(tas_timeline_create(&desc, &timeline));
    REQUIRE_OK(tas_timeline_record(timeline, &(show_input){.x = 480, .y = 460, .click = true}));

    const gameshow *show = &((const production *)self)->show;
    const slot_machine *machine = show->blocks[show->state.scene];
    cr_assert_eq(machine->stopped, 1);
    reel_symbol judged = reel_showing(&machine->reels[0]);
    tas_timeline_destroy(timeline);
    tas_state_destroy(state);
    production_destroy(self);
    return judged;
}

Test(slots, the_judged_symbol_is_the_one_on_the_line_after_any_load_or_seek) {
    static const char *const scenes[] = {"slots", "megaslots"};
    for (size_t scene = 0; scene < TAS_COUNT(scenes); scene++) {
        studio set = studio_open(scenes[scene], 4);
        const reel_state *first = &machine_of(&set)->reels[0];
        for (int frame = 0; frame < STRIP_LENGTH / machine_of(&set)->speed; frame++) {
            int32_t offset = first->position - reel_cell(first) * SYMBOL_PITCH;
            cr_assert_lt(2 * abs(offset), SYMBOL_PITCH, "the line is between two symbols");
            reel_symbol seen = reel_showing(first);

            char savestate[16384];
            size_t size = 0;
            REQUIRE_OK(tas_state_save(set.state, savestate, sizeof savestate, &size));
            cr_assert_eq(judged_after_load(scenes[scene], savestate, size), seen);

            tas_frame here = studio_frame(&set);
            studio_wait(&set, 7);
            studio_seek(&set, here);
            studio_click(&set, button);
            cr_assert_eq(reel_showing(first), seen);
            studio_seek(&set, here);
            studio_wait(&set, 1);
        }
        studio_close(&set);
    }
}

static show_phase play_megaslots(studio *set, reel_symbol first, reel_symbol middle) {
    stop_on(set, first);
    for (int reel = 1; reel < MOST_REELS - 1; reel++) {
        stop_on(set, middle);
    }
    stop_on(set, SYMBOL_SOCK);
    return studio_await_verdict(set);
}

Test(megaslots, only_the_last_reels_symbol_can_win) {
    studio set = studio_open("megaslots", 2);
    tas_frame start = studio_frame(&set);
    for (int symbol = 0; symbol < SYMBOL_COUNT; symbol++) {
        studio_seek(&set, start);
        show_phase verdict = play_megaslots(&set, (reel_symbol)symbol, (reel_symbol)symbol);
        cr_assert_eq(verdict, symbol == SYMBOL_SOCK ? PHASE_WON : PHASE_FAILED);
        cr_assert(studio_says(&set, symbol == SYMBOL_SOCK ? "Thirteen socks" : "Twelve in a row"));
    }
    studio_close(&set);
}

Test(megaslots, the_last_reel_shows_a_sock_on_every_frame) {
    studio set = studio_open("megaslots", 2);
    for (int frame = 0; frame < 60; frame++) {
        cr_assert_eq(reel_showing(&machine_of(&set)->reels[MOST_REELS - 1]), SYMBOL_SOCK);
        studio_wait(&set, 1);
    }
    studio_close(&set);
}

Test(megaslots, an_early_mismatch_fails_only_once_the_last_reel_has_been_seen) {
    studio set = studio_open("megaslots", 2);
    cr_assert_eq(play_megaslots(&set, SYMBOL_STAR, SYMBOL_SOCK), PHASE_FAILED);
    cr_assert_eq(machine_of(&set)->stopped, MOST_REELS);
    cr_assert(studio_says(&set, "jumble"));
    cr_assert_not_null(strstr(studio_hint(&set), "last reel"));
    studio_close(&set);
}
