/* A core's video frame, in one pixel format whichever the core draws in. */
#ifndef LIBRETRO_PICTURE_H
#define LIBRETRO_PICTURE_H

#include <libretro.h>

typedef struct picture {
    uint32_t *pixels; /* 0xFFRRGGBB, in rows without padding */
    unsigned width;
    unsigned height;
} picture;

/* These two return false when out of memory, and leave the picture as it was. */
bool picture_blank(picture *image, unsigned width, unsigned height);
bool picture_convert(picture *image, enum retro_pixel_format format, const void *data,
                     unsigned width, unsigned height, size_t pitch);

void picture_free(picture *image);

#endif
