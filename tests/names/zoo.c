#include "zoo.h"

struct item {
    int32_t price;
};

player_t players[2];
struct level level;
struct handle handle;
struct packet *packet;
const int32_t constant = 7;
_Thread_local int32_t per_thread;
static volatile struct item item;

/* An optimiser may scatter this one, and shrink the next to a byte. */
static struct {
    int32_t score;
    int64_t laps[2];
} tally;
static int32_t mode;

int zoo_step(int by) {
    static volatile int32_t calls;
    calls++;
    item.price += by;
    tally.score += by;
    tally.laps[1] += tally.score;
    int before = mode;
    mode = 40;
    return before + (int)tally.laps[1];
}
