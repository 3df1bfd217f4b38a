/* The ffmpeg program, running with a pipe for its pictures. No shell is involved. */
#ifndef PLAYER_FFMPEG_H
#define PLAYER_FFMPEG_H

#include <stdio.h>
#include <tasline/base.h>

typedef struct ffmpeg_job {
    const char *path;
    int width, height; /* even; a pixel is 0x00RRGGBB */
    double frame_rate;
    FILE *sound; /* all of it, as int16_t samples */
    int sample_rate, channels;
} ffmpeg_job;

typedef struct ffmpeg {
    FILE *pictures;
    long process;
} ffmpeg;

tas_status ffmpeg_start(ffmpeg *out, const ffmpeg_job *job);
/* Waits for it. Returns whether it wrote the file. If not, it has said why on the standard error.
 */
bool ffmpeg_finish(ffmpeg *running);

#endif
