/* A movie's texts and its rerecord count, which undo leaves alone. */
#include "movie/edit.h"

#include <string.h>

/* Whether the key is set. Either way, `index` is its place. */
static bool find(const tas_contents *contents, const char *key, size_t *index) {
    *index = 0;
    for (size_t end = contents->credit_count; *index < end;) {
        size_t middle = *index + (end - *index) / 2;
        if (strcmp(contents->credits[middle].key->bytes, key) < 0) {
            *index = middle + 1;
        } else {
            end = middle;
        }
    }
    return *index < contents->credit_count &&
           strcmp(contents->credits[*index].key->bytes, key) == 0;
}

static void remove_credit(tas_movie *movie, size_t index) {
    tas_contents *contents = &movie->contents;
    tas_credit *credit = &contents->credits[index];
    tas_text_release(&movie->memory, credit->key);
    tas_text_release(&movie->memory, credit->text);
    contents->credit_count--;
    memmove(credit, credit + 1, (contents->credit_count - index) * sizeof *credit);
}

/* Adds a key that has no text yet. */
static tas_status add_credit(tas_movie *movie, size_t index, const char *key) {
    tas_contents *contents = &movie->contents;
    if (contents->credit_count == TAS_CREDIT_LIMIT) {
        return TAS_ERROR(TAS_ERROR_LIMIT, "a movie has at most %d texts", TAS_CREDIT_LIMIT);
    }
    TAS_TRY(TAS_GROW(&movie->memory, contents->credits, contents->credit_capacity,
                     contents->credit_count + 1));
    tas_credit added = {0};
    TAS_TRY(tas_text_make(&movie->memory, key, strlen(key), &added.key));
    tas_credit *credit = &contents->credits[index];
    memmove(credit + 1, credit, (contents->credit_count - index) * sizeof *credit);
    *credit = added;
    contents->credit_count++;
    return TAS_OK;
}

static tas_status put_credit(tas_movie *movie, const char *key, const char *text) {
    size_t length = strlen(text);
    if (length > TAS_CREDIT_TEXT_LIMIT) {
        return TAS_ERROR(TAS_ERROR_LIMIT, "the text of \"%s\" has more than %d bytes", key,
                         TAS_CREDIT_TEXT_LIMIT);
    }
    tas_text *copy = NULL;
    TAS_TRY(tas_text_make(&movie->memory, text, length, &copy));
    size_t index = 0;
    tas_status status =
        find(&movie->contents, key, &index) ? TAS_OK : add_credit(movie, index, key);
    if (status != TAS_OK) {
        tas_text_release(&movie->memory, copy);
        return status;
    }
    tas_text_release(&movie->memory, movie->contents.credits[index].text);
    movie->contents.credits[index].text = copy;
    return TAS_OK;
}

tas_status tas_movie_set_text(tas_movie *movie, const char *key, const char *text) {
    TAS_NEED_EDITABLE(movie);
    TAS_TRY(tas_check_name("a text", key));
    size_t index = 0;
    bool is_set = find(&movie->contents, key, &index);
    if (!text && is_set) {
        remove_credit(movie, index);
        tas_movie_touch(movie);
    } else if (text && (!is_set || strcmp(movie->contents.credits[index].text->bytes, text) != 0)) {
        TAS_TRY(put_credit(movie, key, text));
        tas_movie_touch(movie);
    }
    return TAS_OK;
}

const char *tas_movie_text(const tas_movie *movie, const char *key) {
    size_t index = 0;
    if (!movie || !key || !find(&movie->contents, key, &index)) {
        return NULL;
    }
    return movie->contents.credits[index].text->bytes;
}

const char *tas_movie_text_key(const tas_movie *movie, size_t index) {
    if (!movie || index >= movie->contents.credit_count) {
        return NULL;
    }
    return movie->contents.credits[index].key->bytes;
}

tas_status tas_movie_set_rerecords(tas_movie *movie, uint64_t rerecords) {
    TAS_NEED_EDITABLE(movie);
    if (movie->contents.rerecords != rerecords) {
        movie->contents.rerecords = rerecords;
        tas_movie_touch(movie);
    }
    return TAS_OK;
}
