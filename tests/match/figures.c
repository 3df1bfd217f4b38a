/* Prints the figures of docs/netplay.md. Those of processor time are the only ones that vary. */
#define _POSIX_C_SOURCE 200809L
#include "match/course.h"

#include <time.h>

enum {
    HOUR = 60 * 60 * 60 /* frames */
};

static void print_course(course plan) {
    plan.seeds = 10;
    course_result result = course_run(&plan);
    printf(
        "%u players, %3d ms, %d%% loss, %s, drift %.0f%%, seconds %d to %2d: %.2f frames a second, "
        "depth %.2f, gap %.2f, a guest sends %.1f KB in %.0f datagrams\n",
        (unsigned)plan.players, plan.ping, plan.loss, plan.direct ? "direct " : "relayed",
        plan.drift * 100.0, plan.warm_up, plan.warm_up + plan.seconds, result.frame_rate,
        result.guest_depth, result.depth_gap, result.guest_bytes / 1000, result.guest_datagrams);
}

typedef struct load {
    double longest; /* milliseconds */
    double total;
    size_t bytes;
    size_t peak;
} load;

static void *resize(void *user, void *memory, size_t old_size, size_t new_size) {
    load *host = user;
    host->bytes += new_size - old_size;
    host->peak = host->bytes > host->peak ? host->bytes : host->peak;
    if (new_size == 0) {
        free(memory);
        return NULL;
    }
    return realloc(memory, new_size);
}

static double processor_time(void) {
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return (double)time.tv_sec * 1e3 + (double)time.tv_nsec / 1e6;
}

static void time_the_host(simulator *sim, uint32_t peer) {
    load *host = sim->user;
    double began = processor_time();
    sim_tick(sim, peer);
    double time = peer == 0 ? processor_time() - began : 0;
    host->longest = time > host->longest ? time : host->longest;
    host->total += time;
}

/* Without the gestures, or the joiners' movies would take 7 GB between them. */
static tas_match_desc light_desc(const simulator *sim, uint32_t peer, uint32_t players) {
    static const tas_field pad_fields[] = {TAS_FIELD(brawl_pad, fire, TAS_BOOL),
                                           TAS_FIELD(brawl_pad, stick, TAS_I16)};
    static const tas_field input_fields[] = {TAS_FIELD(brawl_input, connected, TAS_BOOL),
                                             TAS_NESTED(brawl_input, pads, brawl_pad, pad_fields)};
    tas_match_desc desc = sim_desc(sim, peer, players);
    desc.input_fields = input_fields;
    return desc;
}

static void join_after_an_hour(simulator *sim, uint32_t joiners) {
    load *host = sim->user;
    size_t before = host->bytes;
    int64_t began = sim->now;
    *host = (load){.bytes = before};
    for (uint32_t peer = 1; peer <= joiners; peer++) {
        sim_add(sim, peer, light_desc(sim, peer, 0), NULL);
    }
    sim->around_tick = time_the_host;
    for (uint32_t left = joiners; left > 0;) {
        sim_run(sim, 1);
        for (uint32_t peer = 1; peer <= joiners; peer++) {
            if (sim->peers[peer].match && sim_info(sim, peer).confirmed >= HOUR) {
                SIM_CHECK(sim, tas_match_close_link(sim->peers[0].match, peer) == TAS_OK);
                sim_remove(sim, peer);
                left--;
            }
        }
    }
    printf("%2u join after an hour: in %.1f s; the host's longest tick %.1f ms, all %.0f ms, "
           "%.1f MB more memory\n",
           (unsigned)joiners, (double)(sim->now - began) / 1000, host->longest, host->total,
           (double)(host->peak - before) / 1e6);
    sim->around_tick = NULL;
    sim_run(sim, 100);
}

static void print_joins(void) {
    load host = {0};
    tas_allocator allocator = {.resize = resize, .user = &host};
    simulator sim = {.seed = 1, .player_count = 4, .hold = 10, .latency = 50, .user = &host};
    sim_add(&sim, 0, light_desc(&sim, 0, 15), &(brawl_options){.allocator = &allocator});
    sim_run(&sim, HOUR);
    join_after_an_hour(&sim, 1);
    join_after_an_hour(&sim, 59);
    sim_release(&sim);
}

static void print_report_time(void) {
    simulator sim = {.seed = 1, .player_count = 2, .latency = 100, .loss = 5};
    brawl_options options = {.scenery_size = 16 << 20, .tracks_scenery = true};
    sim_add(&sim, 0, sim_desc(&sim, 0, 1), &options);
    options.bug_at = 30;
    sim_add(&sim, 1, sim_desc(&sim, 1, 2), &options);
    while (sim_info(&sim, 1).frame < options.bug_at) {
        sim_run(&sim, 1);
    }
    load host = {0};
    int64_t began = sim.now;
    sim.user = &host;
    sim.around_tick = time_the_host;
    while (sim.peers[0].desyncs == 0 || sim.peers[1].desyncs == 0) {
        sim_run(&sim, 1);
    }
    printf("a desync in 16 MiB, 200 ms, 5%% loss: reported in %.2f s; the host's longest tick %.0f "
           "ms\n",
           (double)(sim.now - began) / 1000, host.longest);
    sim_release(&sim);
}

int main(void) {
    for (int i = 0; i < 4; i++) {
        print_course((course){.players = 4,
                              .ping = i < 2 ? 100 : 200,
                              .loss = 5,
                              .direct = i % 2,
                              .warm_up = 3,
                              .seconds = 60});
    }
    print_course((course){.players = 2, .ping = 100, .drift = 0.01F, .warm_up = 3, .seconds = 60});
    print_course((course){.players = 2, .ping = 100, .seconds = 3});
    print_report_time();
    print_joins();
    return 0;
}
