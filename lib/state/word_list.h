/* A list of words, and its XXH3. A large block has so many leaves that hashing all their digests
 * would cost more than the few that changed; here a long list is rehashed in a fraction of that. */
#ifndef TAS_STATE_WORD_LIST_H
#define TAS_STATE_WORD_LIST_H

#include "base/memory.h"

typedef struct tas_word_list {
    uint64_t *words; /* null until it is made */
    size_t count;
    size_t summed; /* how many of the words have sums, which follow the list */
} tas_word_list;

/* The words start as zero. Releasing a zeroed list does nothing. */
tas_status tas_word_list_init(tas_word_list *list, tas_memory *memory, size_t count);
void tas_word_list_release(tas_word_list *list, tas_memory *memory);

void tas_word_list_set(tas_word_list *list, size_t index, uint64_t word);

/* Equal to tas_digest_of_words(). */
uint64_t tas_word_list_digest(const tas_word_list *list);

#endif
