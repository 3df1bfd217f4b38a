#include "movie/log.h"
#include "movie/rope.h"
#include "support/support.h"

enum {
    LOG_COUNT = 3,
    MOST_BYTES = 40000
};

/* A log, and the plain array that it must equal. */
typedef struct twin {
    tas_log log;
    size_t length;
    uint8_t bytes[MOST_BYTES];
} twin;

static void require_sound_tree(const tas_rope *node, tas_frame capacity,
                               const tas_rope **previous) {
    if (!node->left) {
        const tas_rope *last = *previous;
        REQUIRE(node->length > 0 && (!node->is_chunk || node->length <= capacity), "a bad leaf");
        REQUIRE(!last ||
                    ((last->is_chunk || node->is_chunk) && last->length + node->length > capacity),
                "two leaves would fit in one");
        *previous = node;
        return;
    }
    int left = node->left->height;
    int right = node->right->height;
    REQUIRE(abs(left - right) <= 1 && node->height == (left > right ? left : right) + 1,
            "out of balance");
    REQUIRE(node->length == node->left->length + node->right->length, "a wrong length");
    require_sound_tree(node->left, capacity, previous);
    require_sound_tree(node->right, capacity, previous);
}

static void require_equal(const twin *pair) {
    static const uint8_t zeros[MOST_BYTES];
    size_t size = pair->log.input_size;
    REQUIRE(tas_log_length(&pair->log) == (tas_frame)pair->length, "the lengths differ");
    for (size_t frame = 0; frame < pair->length;) {
        tas_log_span span = tas_log_span_at(&pair->log, (tas_frame)frame);
        REQUIRE(span.start == (tas_frame)frame, "spans overlap");
        REQUIRE(memcmp(span.inputs ? span.inputs : zeros, pair->bytes + frame * size,
                       ((size_t)span.end - frame) * size) == 0,
                "inputs differ from frame %zu", frame);
        frame = (size_t)span.end;
    }
    const tas_rope *previous = NULL;
    if (pair->log.root) {
        require_sound_tree(pair->log.root, tas_rope_chunk_capacity(size), &previous);
    }
}

static tas_frame naive_first_difference(const twin *one, const twin *other) {
    size_t size = one->log.input_size;
    size_t common = one->length < other->length ? one->length : other->length;
    for (size_t i = 0; i < common * size; i++) {
        if (one->bytes[i] != other->bytes[i]) {
            return (tas_frame)(i / size);
        }
    }
    return one->length == other->length ? TAS_NO_FRAME : (tas_frame)common;
}

/* Up to `most`, and small as often as large. */
static size_t random_count(uint64_t *seed, size_t most) {
    return random_below(seed, (most >> random_below(seed, 8)) + 1);
}

static void set_at_random(twin *pair, uint64_t *seed) {
    size_t size = pair->log.input_size;
    size_t most = MOST_BYTES / size;
    size_t frame = random_below(seed, 2) ? pair->length : random_below(seed, most);
    for (size_t count = random_count(seed, 1500 / size + 2); count > 0 && frame < most; count--) {
        uint8_t input[1500] = {0};
        input[random_below(seed, size)] = (uint8_t)random_below(seed, 4);
        bool held = frame < pair->length && memcmp(pair->bytes + frame * size, input, size) == 0;
        REQUIRE(tas_log_holds(&pair->log, (tas_frame)frame, input) == held, "holds is wrong");
        if (tas_log_set(&pair->log, (tas_frame)frame, input) != TAS_OK) {
            return;
        }
        if (frame >= pair->length) {
            memset(pair->bytes + pair->length * size, 0, (frame - pair->length) * size);
            pair->length = frame + 1;
        }
        memcpy(pair->bytes + frame++ * size, input, size);
    }
}

static void splice_at_random(twin *pair, const twin *source, uint64_t *seed) {
    static uint8_t inserted[MOST_BYTES];
    size_t size = pair->log.input_size;
    size_t frame = random_below(seed, pair->length + 1);
    size_t removed = random_count(seed, pair->length - frame);
    size_t count = random_count(seed, MOST_BYTES / size - pair->length + removed);
    size_t from = 0;
    memset(inserted, 0, count * size);
    if (source) {
        count = count < source->length ? count : source->length;
        from = random_below(seed, source->length - count + 1);
        memcpy(inserted, source->bytes + from * size, count * size);
    }
    if (tas_log_splice(&pair->log, (tas_frame)frame, (tas_frame)removed,
                       source ? &source->log : NULL, (tas_frame)from, (tas_frame)count) == TAS_OK) {
        uint8_t *at = pair->bytes + frame * size;
        memmove(at + count * size, at + removed * size, (pair->length - frame - removed) * size);
        memcpy(at, inserted, count * size);
        pair->length += count - removed;
    }
}

static void paint_at_random(twin *pair, uint64_t *seed) {
    size_t size = pair->log.input_size;
    uint8_t value = (uint8_t)random_below(seed, 2);
    size_t offset = random_below(seed, size);
    if (tas_log_paint(&pair->log, (tas_brush){&value, 1, offset}) == TAS_OK) {
        for (size_t frame = 0; frame < pair->length; frame++) {
            pair->bytes[frame * size + offset] = value;
        }
    }
}

static void edit_at_random(twin *pair, const twin *other, uint64_t *seed) {
    size_t choice = random_below(seed, 11);
    if (choice == 10) {
        paint_at_random(pair, seed);
    } else if (choice < 4) {
        set_at_random(pair, seed);
    } else if (choice < 9) {
        splice_at_random(pair, choice < 8 ? other : NULL, seed);
    } else if (pair != other) {
        tas_log_release(&pair->log);
        *pair = *other;
        pair->log = tas_log_copy(&other->log);
    }
}

Test(log, copies_edited_at_random_equal_plain_arrays_even_when_allocations_fail) {
    static const size_t sizes[] = {1, 3, 100, 400, 1500};
    static twin pairs[LOG_COUNT];
    for (uint64_t round = 0; round < TAS_COUNT(sizes) * 2; round++) {
        uint64_t seed = round;
        counter count = {0};
        tas_allocator allocator = counting_allocator(&count);
        tas_memory memory = tas_memory_make(&allocator);
        for (size_t i = 0; i < LOG_COUNT; i++) {
            pairs[i].log = tas_log_make(&memory, sizes[round / 2]);
            pairs[i].length = 0;
        }
        for (int edit = 0; edit < 2000; edit++) {
            twin *pair = &pairs[random_below(&seed, LOG_COUNT)];
            const twin *other = &pairs[random_below(&seed, LOG_COUNT)];
            count.fail_at = round % 2 ? count.calls + 1 + random_below(&seed, 100) : 0;
            edit_at_random(pair, other, &seed);
            for (size_t i = 0; i < LOG_COUNT; i++) {
                require_equal(&pairs[i]);
            }
            REQUIRE(tas_log_first_difference(&pair->log, &other->log) ==
                        naive_first_difference(pair, other),
                    "the first difference is wrong");
            tas_frame hasty = tas_log_compare(&pair->log, &other->log, random_below(&seed, 4000));
            REQUIRE((uint64_t)hasty <= (uint64_t)naive_first_difference(pair, other),
                    "a hasty comparison passes a difference");
        }
        for (size_t i = 0; i < LOG_COUNT; i++) {
            tas_log_release(&pairs[i].log);
        }
        cr_assert_eq(count.bytes, 0);
    }
}

Test(log, ten_million_frames_are_small_and_cheap_to_append_copy_and_edit) {
    const tas_frame frames = 10000000;
    counter count = {0};
    tas_allocator allocator = counting_allocator(&count);
    tas_memory memory = tas_memory_make(&allocator);
    tas_log log = tas_log_make(&memory, 1);
    for (tas_frame frame = 0; frame < frames; frame++) {
        uint8_t input = (uint8_t)(frame % 251);
        REQUIRE_OK(tas_log_set(&log, frame, &input));
    }
    cr_assert_lt(count.bytes, (size_t)frames / 10 * 11);
    cr_assert_lt(count.calls, (size_t)frames / 20);

    size_t before = count.bytes;
    tas_log branch = tas_log_copy(&log);
    cr_assert_eq(count.bytes, before);
    REQUIRE_OK(tas_log_set(&branch, frames - 5, &(uint8_t){255}));
    cr_assert_eq(tas_log_first_difference(&log, &branch), frames - 5);
    REQUIRE_OK(tas_log_splice(&branch, 0, 0, NULL, 0, 2));
    cr_assert_eq(tas_log_first_difference(&log, &branch), 1);
    cr_assert_lt(count.bytes - before, 8192);
    tas_log_release(&branch);
    tas_log_release(&log);
}

Test(log, inserting_again_and_again_at_one_place_keeps_chunks_full) {
    tas_memory memory = tas_memory_make(NULL);
    tas_log log = tas_log_make(&memory, 1);
    for (tas_frame frame = 0; frame < 2048; frame++) {
        REQUIRE_OK(tas_log_set(&log, frame, &(uint8_t){1}));
    }
    for (int i = 0; i < 5000; i++) {
        REQUIRE_OK(tas_log_splice(&log, 1023, 0, &log, 0, 1));
    }
    cr_assert_lt(memory.used, 3 * (size_t)tas_log_length(&log));
    tas_log_release(&log);
}

Test(log, padding_takes_no_room_and_the_limit_is_exact) {
    tas_memory memory = tas_memory_make(NULL);
    tas_log log = tas_log_make(&memory, 1);
    const uint8_t input = 7;
    REQUIRE_ERROR(tas_log_set(&log, INT64_MAX, &input), TAS_ERROR_LIMIT, "100000000 frames");
    REQUIRE_OK(tas_log_set(&log, TAS_LOG_MAX_FRAMES - 1, &input));
    cr_assert_lt(memory.used, 2048);
    REQUIRE_ERROR(tas_log_set(&log, TAS_LOG_MAX_FRAMES, &input), TAS_ERROR_LIMIT, "frames");
    REQUIRE_ERROR(tas_log_splice(&log, 0, 1, NULL, 0, 2), TAS_ERROR_LIMIT, "frames");
    REQUIRE_OK(tas_log_splice(&log, 0, 2, NULL, 0, 2));
    cr_assert_eq(tas_log_length(&log), TAS_LOG_MAX_FRAMES);
    tas_log_release(&log);
}
