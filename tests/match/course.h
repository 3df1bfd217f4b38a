/* Measures steady play between players who are all equally far apart, at 60 frames a second. */
#ifndef TESTS_MATCH_COURSE_H
#define TESTS_MATCH_COURSE_H

#include "match/simulator.h"

typedef struct course {
    uint32_t players;
    int ping; /* milliseconds */
    int loss;
    bool direct;
    bool idle_host; /* it has no player */
    float drift;    /* of the first guest's clock */
    int warm_up;    /* seconds */
    int seconds;
    uint32_t seeds;
} course;

/* Means over the seeds. */
typedef struct course_result {
    double frame_rate;  /* of the slowest peer */
    double guest_depth; /* steps taken again, each time that the game is taken back */
    double depth_gap;   /* between the first two players */
    double guest_bytes; /* a second, on all its links */
    double guest_datagrams;
} course_result;

/* With a window of 8, a delay of 1, and inputs that change every 10 frames. */
course_result course_run(const course *plan);

#endif
