#include "picture.h"

#include <stdlib.h>
#include <string.h>

#define OPAQUE_BLACK 0xFF000000U

static bool resize(picture *image, unsigned width, unsigned height) {
    if (!image->pixels || width != image->width || height != image->height) {
        uint32_t *pixels = calloc((size_t)width * height + 1, sizeof *pixels);
        if (!pixels) {
            return false;
        }
        free(image->pixels);
        *image = (picture){pixels, width, height};
    }
    return true;
}

/* Stretches a channel to 8 bits by repeating its top ones, so that white stays white. */
static uint32_t widen(uint32_t pixel, unsigned shift, unsigned bits) {
    uint32_t channel = (pixel >> shift) & ((1U << bits) - 1);
    return channel << (8 - bits) | channel >> (2 * bits - 8);
}

static void convert_16_bit_row(uint32_t *out, const uint8_t *row, size_t width,
                               unsigned green_bits) {
    for (size_t x = 0; x < width; x++) {
        uint16_t pixel;
        memcpy(&pixel, row + x * sizeof pixel, sizeof pixel);
        out[x] = OPAQUE_BLACK | widen(pixel, 5 + green_bits, 5) << 16 |
                 widen(pixel, 5, green_bits) << 8 | widen(pixel, 0, 5);
    }
}

static void convert_32_bit_row(uint32_t *out, const uint8_t *row, size_t width) {
    for (size_t x = 0; x < width; x++) {
        uint32_t pixel;
        memcpy(&pixel, row + x * sizeof pixel, sizeof pixel);
        out[x] = OPAQUE_BLACK | pixel;
    }
}

bool picture_blank(picture *image, unsigned width, unsigned height) {
    if (!resize(image, width, height)) {
        return false;
    }
    for (size_t i = 0; i < (size_t)width * height; i++) {
        image->pixels[i] = OPAQUE_BLACK;
    }
    return true;
}

bool picture_convert(picture *image, enum retro_pixel_format format, const void *data,
                     unsigned width, unsigned height, size_t pitch) {
    if (!resize(image, width, height)) {
        return false;
    }
    for (size_t y = 0; y < height; y++) {
        const uint8_t *row = (const uint8_t *)data + y * pitch;
        uint32_t *out = image->pixels + y * width;
        if (format == RETRO_PIXEL_FORMAT_XRGB8888) {
            convert_32_bit_row(out, row, width);
        } else {
            convert_16_bit_row(out, row, width, format == RETRO_PIXEL_FORMAT_RGB565 ? 6 : 5);
        }
    }
    return true;
}

void picture_free(picture *image) {
    free(image->pixels);
    *image = (picture){0};
}
