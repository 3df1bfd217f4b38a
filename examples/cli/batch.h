/* Moves a movie's inputs in and out from first to last, many frames to a call. */
#ifndef CLI_BATCH_H
#define CLI_BATCH_H

#include <tasline/tasline.h>

/* Zero may be opened or closed. One batch serves either to read or to write. */
typedef struct batch {
    tas_movie *movie;
    uint8_t *inputs;
    size_t input_size;
    tas_frame capacity;
    tas_frame first; /* the frames in `inputs` */
    tas_frame count;
} batch;

tas_status batch_open(batch *frames, tas_movie *movie);
void batch_close(batch *frames);

/* The input of a frame, valid until the next call; zeros past the end. */
tas_status batch_read(batch *frames, tas_frame frame, const uint8_t **input);

/* Hands out the next frame, blank, to fill in. Flush after the last. */
tas_status batch_write(batch *frames, uint8_t **input);
tas_status batch_flush(batch *frames);

/* Refuses more frames, or more bytes of input, than the limits allow. */
tas_status batch_check_length(const batch *frames, uint64_t length);

#endif
