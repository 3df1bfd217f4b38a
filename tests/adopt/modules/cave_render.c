#include "cave.h"

#include <string.h>

uint32_t frames_drawn;
uint8_t screen[4096];

void cave_draw(uint8_t shade) {
    memset(screen, shade, sizeof screen);
    frames_drawn++;
}
