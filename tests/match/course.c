#include "match/course.h"

typedef struct tally {
    double frames;
    double rollbacks;
    double resimulated;
    double bytes;
    double datagrams;
} tally;

static void add_up(const simulator *sim, tally *tallies, double sign) {
    for (uint32_t peer = 0; peer < sim->peer_count; peer++) {
        tas_match_info info = sim_info(sim, peer);
        tallies[peer].frames += sign * (double)info.frame;
        tallies[peer].rollbacks += sign * (double)sim->peers[peer].game.rewinds;
        tallies[peer].resimulated += sign * (double)info.resimulated;
        tallies[peer].bytes += sign * (double)sim->peers[peer].bytes_sent;
        tallies[peer].datagrams += sign * (double)sim->peers[peer].datagrams_sent;
    }
}

static double depth_of(const tally *counts) {
    return counts->rollbacks > 0 ? counts->resimulated / counts->rollbacks : 0;
}

static void run_seed(const course *plan, uint64_t seed, course_result *sums) {
    simulator sim = {.seed = seed,
                     .player_count = plan->players,
                     .hold = 10,
                     .latency = plan->ping / 2,
                     .loss = plan->loss,
                     .tick_time = 16667};
    uint32_t first = plan->idle_host;
    for (uint32_t peer = 0; peer < first + plan->players; peer++) {
        tas_match_desc desc = sim_desc(&sim, peer, (1U << peer) >> first);
        desc.delay = 1;
        sim_add(&sim, peer, desc, NULL);
        sim.peers[peer].obeys_pace = true;
    }
    sim.peers[1].clock_error = plan->drift;
    if (plan->direct) {
        sim_link_guests(&sim);
    }
    while (sim_info(&sim, 0).frame == 0) {
        sim_run(&sim, 1);
    }
    sim_run(&sim, plan->warm_up * 1000 / SIM_TICK);
    tally tallies[TAS_MATCH_MAX_PLAYERS + 1] = {0};
    int ticks = plan->seconds * 1000 / SIM_TICK;
    add_up(&sim, tallies, -1);
    sim_run(&sim, ticks);
    add_up(&sim, tallies, 1);

    double seconds = ticks * SIM_TICK / 1000.0;
    double guests = sim.peer_count - 1;
    double fewest = tallies[0].frames;
    for (uint32_t peer = 1; peer < sim.peer_count; peer++) {
        fewest = tallies[peer].frames < fewest ? tallies[peer].frames : fewest;
        sums->guest_depth += depth_of(&tallies[peer]) / guests;
        sums->guest_bytes += tallies[peer].bytes / seconds / guests;
        sums->guest_datagrams += tallies[peer].datagrams / seconds / guests;
    }
    double gap = depth_of(&tallies[first]) - depth_of(&tallies[first + 1]);
    sums->depth_gap += gap < 0 ? -gap : gap;
    sums->frame_rate += fewest / seconds;
    sim_finish(&sim);
    sim_check_against_offline(&sim);
    sim_release(&sim);
}

course_result course_run(const course *plan) {
    course_result sums = {0};
    for (uint64_t seed = 1; seed <= plan->seeds; seed++) {
        run_seed(plan, seed, &sums);
    }
    double seeds = plan->seeds;
    return (course_result){sums.frame_rate / seeds, sums.guest_depth / seeds,
                           sums.depth_gap / seeds, sums.guest_bytes / seeds,
                           sums.guest_datagrams / seeds};
}
