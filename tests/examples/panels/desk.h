/* A toy game under the panels, a hand to work them, and a canvas that only notes what is written.
 */
#ifndef TESTS_PANELS_DESK_H
#define TESTS_PANELS_DESK_H

#include "player/panels/internal.h"
#include "support/support.h"
#include "toy.h"

extern session desk;
extern panels *desk_panels;

/* Records `frames` blank frames, and pauses at `playhead`, playing back. */
void desk_open(const game *played, tas_frame frames, tas_frame playhead);
void desk_close(void);
toy *desk_toy(void);
/* Lets seeks arrive, and the panels catch up. */
void desk_settle(void);
toy_input input_at(tas_frame frame);

/* Places to point at. The row must be in sight. */
vec2 on_cell(tas_frame frame, size_t control);
vec2 on_number(tas_frame frame);

void press(vec2 at);
void release(void);
void click_with(vec2 at, pointer_button button, unsigned modifiers);
void click(vec2 at);
void click_button(button_id which);
void drag(vec2 from, vec2 to);
void run(player_command command);

/* Draws the panels, and returns whether one of the texts drawn contains `words`. */
bool shows(const char *words);
/* How many calls drawing takes. */
size_t drawing_cost(void);

#endif
