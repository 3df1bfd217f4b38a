/* Films a movie, with its sound, through the ffmpeg program. */
#ifndef PLAYER_VIDEO_H
#define PLAYER_VIDEO_H

#include "../session.h"

/* Plays from frame 0 to the playhead. ffmpeg chooses the format by the path's ending. */
tas_status video_save(session *played, const char *path);

#endif
