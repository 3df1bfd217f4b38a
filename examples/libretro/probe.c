#define _DEFAULT_SOURCE

#include "probe.h"

#include <stdio.h>

enum {
    FAULT_SIZE = 256
};

#ifdef __linux__

#include "trial.h"

#include <signal.h>
#include <string.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

/* Most cores fail in the first round, so the probe takes its time only over one that passes. */
enum {
    ROUNDS = 20,
    ROUND_FRAMES = 30,
    ROUND_SEEKS = 4,
    ROUND_SECONDS = 5 /* of processor time */
};

static void start_round(void) {
    setitimer(ITIMER_VIRTUAL, &(struct itimerval){.it_value.tv_sec = ROUND_SECONDS}, NULL);
}

/* It frees nothing, since its process ends with it. */
static tas_status play_and_seek(const host_desc *desc) {
    static trial run;
    start_round();
    tas_status status = host_open(desc);
    status = status == TAS_OK ? trial_open(&run) : status;
    for (int round = 0; round < ROUNDS && status == TAS_OK; round++) {
        start_round();
        status = trial_play(&run, ROUND_FRAMES);
        for (int i = 0; i < ROUND_SEEKS && status == TAS_OK; i++) {
            status = trial_seek(&run, true, &(double){0});
        }
    }
    return status == TAS_OK && run.heard == 0 ? tas_fail("there was no sound to compare") : status;
}

/* Leaves `fault` empty if the savestates pass. They are tried in a process of their own, since a
 * core may crash on them or, as bsnes now and then does, never return. */
static tas_status probe(const host_desc *desc, char *fault) {
    int ends[2];
    fflush(NULL);
    if (pipe(ends) != 0) {
        return tas_fail("cannot make a pipe for the probe");
    }
    pid_t child = fork();
    if (child == 0) {
        bool quiet = freopen("/dev/null", "w", stdout) && freopen("/dev/null", "w", stderr);
        const char *cause = play_and_seek(desc) == TAS_OK ? "" : tas_last_error();
        _exit(write(ends[1], cause, strlen(cause)) < 0 || !quiet);
    }
    close(ends[1]);
    int ending = 0;
    bool ran = child > 0 && read(ends[0], fault, FAULT_SIZE - 1) >= 0 &&
               waitpid(child, &ending, 0) == child;
    close(ends[0]);
    if (ending != 0) {
        bool hung = WIFSIGNALED(ending) && WTERMSIG(ending) == SIGVTALRM;
        snprintf(fault, FAULT_SIZE, "the core %s", hung ? "hung" : "crashed");
    }
    return ran ? TAS_OK : tas_fail("cannot run the probe's process");
}

#else

static tas_status probe(const host_desc *desc, char *fault) {
    (void)desc;
    snprintf(fault, FAULT_SIZE, "it runs only on Linux");
    return TAS_OK;
}

#endif

tas_status probe_open(host_desc desc, bool savestates) {
    if (desc.adopt && savestates) {
        return tas_fail("give --adopt or --savestates, not both");
    }
    if (desc.adopt || savestates) {
        return host_open(&desc);
    }
    char fault[FAULT_SIZE] = "";
    tas_status status = probe(&desc, fault);
    if (status != TAS_OK) {
        return status;
    }
    desc.adopt = fault[0] != '\0';
    status = host_open(&desc);
    /* Where nothing can be adopted, savestates that are not exact are better than none. */
    if (status == TAS_ERROR_MISMATCH) {
        desc.adopt = false;
        status = host_open(&desc);
    }
    if (status == TAS_OK) {
        printf("Probe         the core's savestates %s%s\n", fault[0] ? "did not pass: " : "passed",
               fault);
    }
    return status;
}
