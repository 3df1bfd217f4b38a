#define _POSIX_C_SOURCE 200809L

#include "ffmpeg.h"

#ifdef _WIN32
tas_status ffmpeg_start(ffmpeg *out, const ffmpeg_job *job) {
    (void)out;
    (void)job;
    return tas_fail("--video does not work on Windows");
}

bool ffmpeg_finish(ffmpeg *running) {
    (void)running;
    return false;
}
#else
#include "../disk.h"

#include <SDL_endian.h>
#include <errno.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define LITTLE (SDL_BYTEORDER == SDL_LIL_ENDIAN)

extern char **environ;

static int spawn(const ffmpeg_job *job, const int ends[2], pid_t *process) {
    char size[32], frame_rate[32], sample_rate[16], channels[16], sound[32];
    snprintf(size, sizeof size, "%dx%d", job->width, job->height);
    snprintf(frame_rate, sizeof frame_rate, "%.0f/10000", job->frame_rate * 10000);
    snprintf(sample_rate, sizeof sample_rate, "%d", job->sample_rate);
    snprintf(channels, sizeof channels, "%d", job->channels);
    snprintf(sound, sizeof sound, "pipe:%d", fileno(job->sound));
    /* The prefix keeps a name from being read as an option or an address. */
    disk_path output = disk_format("file:%s", job->path);
    /* clang-format off */
    char *arguments[] = {
        "ffmpeg", "-loglevel", "error", "-y",
        "-f", "rawvideo", "-pixel_format", LITTLE ? "bgr0" : "0rgb", "-video_size", size,
        "-framerate", frame_rate, "-i", "pipe:0",
        "-f", LITTLE ? "s16le" : "s16be", "-ar", sample_rate, "-ac", channels, "-i", sound,
        "-pix_fmt", "yuv420p", output.text, NULL};
    /* clang-format on */
    posix_spawn_file_actions_t actions;
    int error = posix_spawn_file_actions_init(&actions);
    if (error == 0) {
        posix_spawn_file_actions_adddup2(&actions, ends[0], STDIN_FILENO);
        posix_spawn_file_actions_addclose(&actions, ends[1]);
        error = posix_spawnp(process, "ffmpeg", &actions, NULL, arguments, environ);
        posix_spawn_file_actions_destroy(&actions);
    }
    return error;
}

static tas_status fail_to_start(int error) {
    char message[200];
    snprintf(message, sizeof message, "--video needs ffmpeg on the PATH, and cannot start it: %s",
             strerror(error));
    return tas_fail(message);
}

tas_status ffmpeg_start(ffmpeg *out, const ffmpeg_job *job) {
    int ends[2];
    if (pipe(ends) != 0) {
        return fail_to_start(errno);
    }
    /* If it gives up, writing to it must fail, and not end this program. */
    signal(SIGPIPE, SIG_IGN);
    pid_t process = 0;
    FILE *pictures = fdopen(ends[1], "wb");
    int error = pictures ? spawn(job, ends, &process) : errno;
    close(ends[0]);
    if (error == 0) {
        *out = (ffmpeg){pictures, process};
        return TAS_OK;
    }
    if (pictures) {
        fclose(pictures);
    } else {
        close(ends[1]);
    }
    return fail_to_start(error);
}

bool ffmpeg_finish(ffmpeg *running) {
    bool sent = !ferror(running->pictures);
    sent &= fclose(running->pictures) == 0;
    int status = 0;
    return waitpid((pid_t)running->process, &status, 0) > 0 && WIFEXITED(status) &&
           WEXITSTATUS(status) == 0 && sent;
}
#endif
