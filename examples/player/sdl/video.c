/* The movie is played twice: once for the sound, which ffmpeg gets as a file, and once for the
 * pictures. One pipe cannot wait on another then. */
#include "video.h"

#include "../synth.h"
#include "../view.h"
#include "easel.h"
#include "ffmpeg.h"

#include <math.h>

enum {
    OVERSAMPLING = 2,
    SAMPLES_AT_ONCE = 1024
};

typedef struct sound_track {
    const game *game;
    FILE *file;
    synth synth;
    int64_t samples; /* written so far, in each channel */
} sound_track;

static void hear(void *user, const tas_event *event) {
    sound_track *track = user;
    const uint8_t *bytes = event->data;
    if (track->game->sample_rate > 0) {
        const size_t pair = 2 * sizeof(int16_t);
        track->samples += (int64_t)fwrite(bytes, pair, event->size / pair, track->file);
    } else if (event->size > 0 && bytes[0] < track->game->sound_count) {
        synth_play(&track->synth, &track->game->sounds[bytes[0]]);
    }
}

static void mix_up_to(sound_track *track, int64_t end) {
    while (track->samples < end) {
        float mixed[SAMPLES_AT_ONCE];
        int16_t whole[SAMPLES_AT_ONCE];
        size_t count = (size_t)SDL_min(end - track->samples, SAMPLES_AT_ONCE);
        synth_mix(&track->synth, mixed, count);
        for (size_t i = 0; i < count; i++) {
            whole[i] = (int16_t)(mixed[i] * INT16_MAX);
        }
        fwrite(whole, sizeof *whole, count, track->file);
        track->samples += (int64_t)count;
    }
}

static tas_status record_sound(session *played, tas_frame last, FILE *file) {
    sound_track track = {.game = played->game, .file = file};
    synth_start(&track.synth, &played->game->tune);
    track.synth.tune_playing = true;
    tas_status status = tas_timeline_seek(played->timeline, 0);
    played->listener = (session_listener){hear, &track};
    for (tas_frame frame = 1; status == TAS_OK && frame <= last; frame++) {
        status = session_play(played);
        if (played->game->sample_rate == 0) {
            mix_up_to(&track, llround((double)frame * SYNTH_RATE / game_frame_rate(played->game)));
        }
    }
    played->listener = (session_listener){0};
    if (status == TAS_OK && (fseek(file, 0, SEEK_SET) != 0 || ferror(file))) {
        status = tas_fail("there is no room for the video's sound in a temporary file");
    }
    return status;
}

static tas_status send_pictures(session *played, tas_frame last, easel *stand, FILE *pipe) {
    tas_status status = tas_timeline_seek(played->timeline, 0);
    for (tas_frame frame = 1; status == TAS_OK && frame <= last && !ferror(pipe); frame++) {
        status = session_play(played);
        played->played_seconds = (double)frame / game_frame_rate(played->game);
        view_draw_game(stand->canvas, (float)stand->surface->w / played->game->size.x, played);
        SDL_Surface *picture = easel_picture(stand);
        if (!picture) {
            return tas_fail("out of memory");
        }
        fwrite(picture->pixels, (size_t)picture->pitch, (size_t)picture->h, pipe);
        SDL_FreeSurface(picture);
    }
    return status;
}

static tas_status film(session *played, tas_frame last, const ffmpeg_job *job) {
    easel stand;
    ffmpeg encoder;
    tas_status status = easel_open(&stand, job->width, job->height, OVERSAMPLING);
    if (status == TAS_OK) {
        status = ffmpeg_start(&encoder, job);
    }
    if (status == TAS_OK) {
        status = send_pictures(played, last, &stand, encoder.pictures);
        if (!ffmpeg_finish(&encoder) && status == TAS_OK) {
            char message[512];
            snprintf(message, sizeof message, "ffmpeg could not write %.400s", job->path);
            status = tas_fail(message);
        }
    }
    easel_close(&stand);
    return status;
}

tas_status video_save(session *played, const char *path) {
    const game *shown = played->game;
    tas_frame last = session_frame(played);
    if (last == 0) {
        return tas_fail("there is nothing to film: --video needs --movie, --demo or --frames");
    }
    bool own_sound = shown->sample_rate > 0;
    ffmpeg_job job = {.path = path,
                      .width = (int)shown->size.x / 2 * 2,
                      .height = (int)shown->size.y / 2 * 2,
                      .frame_rate = game_frame_rate(shown),
                      .sound = tmpfile(),
                      .sample_rate = own_sound ? shown->sample_rate : SYNTH_RATE,
                      .channels = own_sound ? 2 : 1};
    if (!job.sound) {
        return tas_fail("cannot make a temporary file for the video's sound");
    }
    played->demo = played->recording = false;
    tas_status status = record_sound(played, last, job.sound);
    if (status == TAS_OK) {
        status = film(played, last, &job);
    }
    fclose(job.sound);
    return status;
}
