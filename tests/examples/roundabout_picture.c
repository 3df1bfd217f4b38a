#include "easel.h"
#include "roundabout/draw.h"

/* The camera follows the car, so the roads that it can take cross the middle of the picture. */
Test(roundabout, the_clock_keeps_off_the_roads_ahead) {
    tas_state *state = NULL;
    void *self = NULL;
    REQUIRE_OK(tas_state_create(NULL, &state));
    REQUIRE_OK(roundabout_create(&(game_setup){.seed = 1}, state, &self));
    journey *trip = &((roundabout_world *)self)->trip;
    trip->phase = ROUNDABOUT_DRIVING;
    trip->deadline = trip->clock + 1000;
    SDL_Surface *early = easel_paint(roundabout_draw, self, (game_view){0});
    trip->deadline = trip->clock + 100;
    SDL_Surface *late = easel_paint(roundabout_draw, self, (game_view){0});
    int clock_pixels = 0;
    for (int y = 0; y < early->h; y++) {
        for (int x = 0; x < early->w; x++) {
            if (easel_color(early, x, y) != easel_color(late, x, y)) {
                clock_pixels++;
                REQUIRE(abs(x - 400) > 100 && abs(y - 300) > 100, "it covers %d, %d", x, y);
            }
        }
    }
    cr_assert_gt(clock_pixels, 1000);
    SDL_FreeSurface(early);
    SDL_FreeSurface(late);
    tas_state_destroy(state);
    roundabout_destroy(self);
}
