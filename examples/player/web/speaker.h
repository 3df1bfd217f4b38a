/* A game's events, heard through Web Audio. */
#ifndef PLAYER_WEB_SPEAKER_H
#define PLAYER_WEB_SPEAKER_H

#include "../session.h"

/* Becomes the session's listener. */
void speaker_listen(session *played);
/* Returns whether the sound is now on. */
bool speaker_toggle(void);
/* Once for each picture: mixes as much as the browser has room for. */
void speaker_feed(bool tune_playing);

/* The page's. There is no room until the person's first press allows sound. */
size_t browser_sound_room(int rate);
void browser_queue_sound(const float *samples, size_t count);

#endif
