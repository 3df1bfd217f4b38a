/* Reverse runs of changed 16-bit words: RetroArch's scheme. The game saves into a buffer, which is
 * compared with the save before it; a frame's record turns that frame back into the one before. */
#include "failure.h"
#include "store.h"

#include <stdlib.h>
#include <string.h>

#if defined(__SSE2__) || defined(_M_X64)
#include <emmintrin.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#endif

/* A record is a series of runs: the words to skip, the words to write, and those words. */
enum {
    RUN_HEADER = 2,
    LONGEST_RUN = UINT16_MAX - 1,
    VECTOR_WORDS = 8,
    LINE_WORDS = 32
};

typedef struct runs {
    contender base;
    workload *game;
    store records;
    size_t *sizes;    /* of each frame's state */
    uint16_t *newest; /* the state at `newest_frame` */
    size_t newest_frame;
    uint16_t *spare;    /* the next save, or the state that a seek has reached */
    size_t spare_frame; /* SIZE_MAX unless a seek has */
} runs;

#if defined(__SSE2__) || defined(_M_X64)
static inline __m128i compare(const uint16_t *a, const uint16_t *b) {
    return _mm_cmpeq_epi16(_mm_loadu_si128((const __m128i *)a),
                           _mm_loadu_si128((const __m128i *)b));
}

/* How many of the next VECTOR_WORDS are equal, before the first that is not. */
static inline size_t count_equal(const uint16_t *a, const uint16_t *b) {
    unsigned differing = ~(unsigned)_mm_movemask_epi8(compare(a, b));
#ifdef _MSC_VER
    return _tzcnt_u32(differing) / 2;
#else
    return (size_t)__builtin_ctz(differing) / 2;
#endif
}

static inline bool lines_equal(const uint16_t *a, const uint16_t *b) {
    __m128i low = _mm_and_si128(compare(a, b), compare(a + 8, b + 8));
    __m128i high = _mm_and_si128(compare(a + 16, b + 16), compare(a + 24, b + 24));
    return _mm_movemask_epi8(_mm_and_si128(low, high)) == 0xFFFF;
}
#else
static inline size_t count_equal(const uint16_t *a, const uint16_t *b) {
    size_t count = 0;
    while (count < VECTOR_WORDS && a[count] == b[count]) {
        count++;
    }
    return count;
}

static inline bool lines_equal(const uint16_t *a, const uint16_t *b) {
#ifdef __aarch64__
    uint16x8_t differing = vdupq_n_u16(0);
    for (size_t at = 0; at < LINE_WORDS; at += VECTOR_WORDS) {
        differing = vorrq_u16(differing, veorq_u16(vld1q_u16(a + at), vld1q_u16(b + at)));
    }
    return vmaxvq_u16(differing) == 0;
#else
    return memcmp(a, b, LINE_WORDS * sizeof *a) == 0;
#endif
}
#endif

/* The next changed word, or `end` or more if there is none. Reads up to two lines past `end`. */
static inline size_t find_change(const uint16_t *a, const uint16_t *b, size_t at, size_t end) {
    while (at < end) {
        for (size_t line_end = at + LINE_WORDS; at < line_end; at += VECTOR_WORDS) {
            size_t equal = count_equal(a + at, b + at);
            if (equal < VECTOR_WORDS) {
                return at + equal;
            }
        }
        at -= at % VECTOR_WORDS;
        while (at < end && lines_equal(a + at, b + at)) {
            at += LINE_WORDS;
        }
    }
    return at;
}

static size_t words_in(size_t size) {
    return (size + 1) / 2;
}

/* Writes what turns `after` into `before`, and returns how many words that took. A run ends at a
 * pair of equal words, since a lone one costs less than a header. */
static size_t encode(const uint16_t *before, const uint16_t *after, size_t end, uint16_t *record) {
    uint16_t *out = record;
    size_t done = 0;
    for (size_t at = find_change(before, after, 0, end); at < end;
         at = find_change(before, after, at, end)) {
        for (; at - done > UINT16_MAX; done += UINT16_MAX) {
            *out++ = UINT16_MAX;
            *out++ = 0;
        }
        size_t first = at;
        size_t limit = end - at < LONGEST_RUN ? end : at + LONGEST_RUN;
        do {
            memcpy(out + RUN_HEADER + (at - first), before + at, 2 * sizeof *out);
            at += 2;
        } while (at < limit && memcmp(before + at, after + at, 2 * sizeof *out) != 0);
        at -= at > limit || before[at - 1] == after[at - 1];
        out[0] = (uint16_t)(first - done);
        out[1] = (uint16_t)(at - first);
        out += RUN_HEADER + (at - first);
        done = at;
    }
    return (size_t)(out - record);
}

/* A state that has shrunk is compared as if it went on in zeros. */
static void pad(uint16_t *state, size_t size, size_t words) {
    if (size < 2 * words) {
        memset((uint8_t *)state + size, 0, 2 * words - size);
    }
}

static void step_back(const runs *keeper, uint16_t *state, size_t frame) {
    pad(state, keeper->sizes[frame], words_in(keeper->sizes[frame - 1]));
    const uint16_t *run = (const uint16_t *)store_find(&keeper->records, frame);
    const uint16_t *end = run + keeper->records.records[frame].size / 2;
    while (run < end) {
        size_t count = run[1];
        state += run[0];
        run += RUN_HEADER;
        /* Most runs are too short to pay for a call to memcpy. */
        if (count < LINE_WORDS) {
            for (size_t word = 0; word < count; word++) {
                state[word] = run[word];
            }
        } else {
            memcpy(state, run, count * sizeof *run);
        }
        state += count;
        run += count;
    }
}

static tas_status capture(contender *self, size_t frame) {
    runs *keeper = (runs *)self;
    uint16_t *saved = keeper->spare;
    size_t size = keeper->game->save(keeper->game, (uint8_t *)saved);
    size_t words = frame > 0 ? words_in(keeper->sizes[frame - 1]) : 0;
    pad(saved, size, words);
    uint16_t *record = (uint16_t *)store_place(&keeper->records, frame);
    keeper->records.records[frame].size = 2 * encode(keeper->newest, saved, words, record);
    keeper->sizes[frame] = size;
    keeper->spare = keeper->newest;
    keeper->spare_frame = SIZE_MAX;
    keeper->newest = saved;
    keeper->newest_frame = frame;
    return TAS_OK;
}

/* Records lead only backwards, so a seek forwards begins again from the newest state. */
static tas_status restore(contender *self, size_t frame) {
    runs *keeper = (runs *)self;
    if (keeper->spare_frame < frame || keeper->spare_frame > keeper->newest_frame) {
        memcpy(keeper->spare, keeper->newest, keeper->sizes[keeper->newest_frame]);
        keeper->spare_frame = keeper->newest_frame;
    }
    for (; keeper->spare_frame > frame; keeper->spare_frame--) {
        step_back(keeper, keeper->spare, keeper->spare_frame);
    }
    keeper->game->load(keeper->game, (const uint8_t *)keeper->spare, keeper->sizes[frame]);
    return TAS_OK;
}

static tas_status memory(contender *self, footprint *out) {
    const runs *keeper = (runs *)self;
    *out = store_footprint(&keeper->records, 2 * keeper->game->max_size);
    return TAS_OK;
}

static void destroy(contender *self) {
    runs *keeper = (runs *)self;
    store_release(&keeper->records);
    free(keeper->sizes);
    free(keeper->newest);
    free(keeper->spare);
    free(keeper);
}

contender *contender_runs(const reference *truth) {
    workload *game = truth->game;
    size_t words = words_in(game->max_size) + (size_t)2 * LINE_WORDS;
    runs *keeper = bench_allocate(1, sizeof *keeper);
    keeper->base = (contender){capture, restore, memory, destroy, NULL};
    keeper->game = game;
    /* Skipped words pay for every header but the first and those that split long runs. */
    size_t max_words = words + RUN_HEADER * (words / LONGEST_RUN + 1);
    keeper->records = store_make(game->frames, 2 * max_words);
    keeper->sizes = bench_allocate(game->frames, sizeof(size_t));
    keeper->newest = bench_allocate(words, sizeof(uint16_t));
    keeper->spare = bench_allocate(words, sizeof(uint16_t));
    return &keeper->base;
}
