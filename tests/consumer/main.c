/* A program from outside the tree. It reaches the library's uses of both xxHash and zstd. */
#include <stdio.h>
#include <tasline/tasline.h>

int main(void) {
    static int score;
    tas_block_desc block = {.name = "score", .data = &score, .size = sizeof score};
    tas_history_desc desc = {0};
    tas_history *history = NULL;
    bool failed = tas_state_create(NULL, &desc.state) || tas_state_add(desc.state, &block) ||
                  tas_history_create(&desc, &history);
    for (int frame = 0; frame < 100 && !failed; frame++) {
        score = frame * frame;
        failed = tas_history_capture(history, frame);
    }
    failed = failed || tas_history_compact(history) || tas_history_restore(history, 7, NULL);
    if (failed) {
        fprintf(stderr, "%s\n", tas_last_error());
    }
    tas_history_destroy(history);
    tas_state_destroy(desc.state);
    return failed || score != 49;
}
