#include "backstage.h"
#include "boss.h"
#include "vector.h"

enum {
    SHOT_INTERVAL = 16, /* about as fast as a person clicks */
    FUTILE_SHOT_INTERVAL = 50
};

/* The spike that will dash soonest, or null. */
static const spike_state *worst_threat(const boss_state *boss) {
    const spike_state *worst = NULL;
    for (int index = 0; index < MOST_SPIKES; index++) {
        const spike_state *each = &boss->spikes[index];
        if (each->phase == SPIKE_WINDING_UP && each->frames_left < 2 * SPIKE_LOCKED_FRAMES &&
            (!worst || each->frames_left < worst->frames_left)) {
            worst = each;
        }
    }
    return worst;
}

static void fight(const boss_state *boss, backstage *bot) {
    const spike_state *threat = worst_threat(boss);
    if (threat) {
        bot_click(bot, threat->position);
    } else if (boss->hand_away == 0) {
        float distance = vec2_distance(boss->contestant.position, boss->hand);
        bot_click(bot, boss_hand_post(bot->show->clock + (int32_t)(distance / 15) - 12));
    }
}

static tas_status play(const void *self, backstage *bot) {
    const boss_state *boss = self;
    const show_state *show = bot->show;
    bool being_rewound = tas_timeline_frame(bot->timeline) < tas_timeline_length(bot->timeline);
    if (backstage_ended(bot)) {
        bot_rewind(bot, BOSS_TAKE_STARTS);
    } else if (show->phase != PHASE_PLAYING || being_rewound) {
        bot_caption(bot, NULL);
    } else if (show->clock > BOSS_TAKE_STARTS && boss->rewinds == 0) {
        /* The first take is thrown, to show the shield and the hand. */
        bot_caption(bot, "No timeline, no tricks. Go for the eye!");
        if (show->clock % FUTILE_SHOT_INTERVAL == 0 && boss->blocked_shots < 3) {
            bot_click(bot, host_eye(&show->host));
        }
    } else if (show->clock > BOSS_SPIKES_START && show->clock % SHOT_INTERVAL == 0) {
        bot_caption(bot, "The hand has no shield.");
        fight(boss, bot);
    }
    return TAS_OK;
}

const scene_bot boss_bot = {.play = play};
