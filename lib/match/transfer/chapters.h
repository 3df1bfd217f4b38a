/* The confirmed inputs and their hashes, in messages that each take little time to make. */
#ifndef TAS_MATCH_CHAPTERS_H
#define TAS_MATCH_CHAPTERS_H

#include "match/inputs.h"
#include "match/transfer/parcel.h"
#include "match/wire/channel.h"

/* The first whole chapters of the movie, which serve every guest that joins. Zero is empty. */
typedef struct tas_chapters {
    tas_buffer *messages;
    size_t count;
    size_t capacity;
} tas_chapters;

void tas_chapters_release(tas_chapters *chapters, tas_memory *memory);

/* Posts the chapter that starts at `*frame` and ends by `end`. Moves `*frame` past it, and adds its
 * size to `*sent`. */
tas_status tas_chapters_post(tas_chapters *chapters, const tas_inputs *inputs,
                             tas_allowance *allowance, tas_frame *frame, tas_frame end,
                             tas_outbox *outbox, size_t *sent);

typedef struct tas_chapter {
    tas_frame first;
    tas_frame end;
    tas_reader batch;
} tas_chapter;

tas_status tas_chapter_read(tas_reader message, tas_chapter *out);

/* Takes a chapter that starts no later than the movie ends. Frames that the movie has keep their
 * inputs and get the chapter's hashes; the others are confirmed. It can be tried again. */
tas_status tas_chapter_apply(const tas_chapter *chapter, tas_inputs *inputs, tas_memory *memory);

#endif
