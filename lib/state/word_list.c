/* XXH3 takes a long input in rounds of 1 KiB. Each adds a sum of its stripes to eight accumulators,
 * and scrambles them. A round's sum depends on nothing before it, so it is kept, and adjusted when
 * a word changes. That takes xxHash's inner steps, and so only releases whose steps are known. */
#include "state/word_list.h"

#include "state/digest.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

enum {
    LANES = 8, /* the words of a stripe */
    ROUND_WORDS = 16 * LANES,
    FEWEST_SUMMED = 8 * ROUND_WORDS
};

static uint64_t *sums_of(const tas_word_list *list, size_t index) {
    return list->words + list->count + index / ROUND_WORDS * LANES;
}

#if XXH_VERSION_NUMBER >= 801 && XXH_VERSION_NUMBER <= 803

/* The last round, even if it is full, is finished in another way. */
static size_t summed_count(size_t count) {
    return count > FEWEST_SUMMED ? (count - 1) / ROUND_WORDS * ROUND_WORDS : 0;
}

/* Adds the share of the word at `index` to its round's sums, `times` times. */
static void add_share(const tas_word_list *list, size_t index, uint64_t *sums, uint64_t times) {
    size_t lane = index % LANES;
    size_t stripe = index % ROUND_WORDS / LANES;
    uint64_t word = XXH_readLE64(&list->words[index]);
    uint64_t keyed = word ^ XXH_readLE64(XXH3_kSecret + (stripe + lane) * sizeof word);
    sums[lane ^ 1] += times * word;
    sums[lane] += times * (keyed & UINT32_MAX) * (keyed >> 32);
}

static uint64_t digest_from_sums(const tas_word_list *list) {
    const uint8_t *last_key = XXH3_kSecret + sizeof XXH3_kSecret - XXH_STRIPE_LEN;
    XXH_ALIGN(XXH_ACC_ALIGN) uint64_t lanes[LANES] = XXH3_INIT_ACC;
    for (size_t index = 0; index < list->summed; index += ROUND_WORDS) {
        const uint64_t *sums = sums_of(list, index);
        for (size_t lane = 0; lane < LANES; lane++) {
            lanes[lane] += sums[lane];
        }
        XXH3_scrambleAcc(lanes, last_key);
    }
    for (size_t index = list->summed; index < (list->count - 1) / LANES * LANES; index++) {
        add_share(list, index, lanes, 1);
    }
    XXH3_accumulate_512(lanes, list->words + list->count - LANES,
                        last_key - XXH_SECRET_LASTACC_START);
    return XXH3_mergeAccs(lanes, XXH3_kSecret + XXH_SECRET_MERGEACCS_START,
                          (uint64_t)list->count * sizeof(uint64_t) * XXH_PRIME64_1);
}

#else

static size_t summed_count(size_t count) {
    (void)count;
    return 0;
}

static void add_share(const tas_word_list *list, size_t index, uint64_t *sums, uint64_t times) {
    (void)list, (void)index, (void)sums, (void)times;
}

static uint64_t digest_from_sums(const tas_word_list *list) {
    return tas_digest_of_words(list->words, list->count);
}

#endif

static size_t allocation_size(size_t count) {
    return (count + summed_count(count) / ROUND_WORDS * LANES) * sizeof(uint64_t);
}

tas_status tas_word_list_init(tas_word_list *list, tas_memory *memory, size_t count) {
    uint64_t *words = tas_allocate_zeroed(memory, allocation_size(count));
    if (!words) {
        return tas_memory_failure(memory);
    }
    *list = (tas_word_list){words, count, summed_count(count)};
    for (size_t index = 0; index < list->summed; index++) {
        add_share(list, index, sums_of(list, index), 1);
    }
    return TAS_OK;
}

void tas_word_list_release(tas_word_list *list, tas_memory *memory) {
    tas_free(memory, list->words, allocation_size(list->count));
    *list = (tas_word_list){0};
}

void tas_word_list_set(tas_word_list *list, size_t index, uint64_t word) {
    if (index >= list->summed) {
        list->words[index] = word;
        return;
    }
    add_share(list, index, sums_of(list, index), UINT64_MAX); /* minus once */
    list->words[index] = word;
    add_share(list, index, sums_of(list, index), 1);
}

uint64_t tas_word_list_digest(const tas_word_list *list) {
    return list->summed > 0 ? digest_from_sums(list)
                            : tas_digest_of_words(list->words, list->count);
}
