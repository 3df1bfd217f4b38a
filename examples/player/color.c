#include "canvas.h"

static float clamp_share(float share) {
    return share > 1 ? 1 : share > 0 ? share : 0;
}

color color_mix(color from, color to, float share) {
    share = clamp_share(share);
    color mixed = 0;
    for (int shift = 0; shift < 32; shift += 8) {
        float start = (float)(from >> shift & 0xFF);
        float end = (float)(to >> shift & 0xFF);
        mixed |= (color)(start + (end - start) * share + 0.5f) << shift;
    }
    return mixed;
}

color color_fade(color solid, float opacity) {
    return color_mix(solid & 0xFFFFFF00, solid, opacity);
}
