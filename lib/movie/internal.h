/* What a movie is made of, for its editing, its file, its journal and its timeline. */
#ifndef TAS_MOVIE_INTERNAL_H
#define TAS_MOVIE_INTERNAL_H

#include "movie/controls.h"
#include "movie/movie.h"
#include "movie/undo.h"

enum {
    TAS_CREDIT_LIMIT = 1000,        /* keys */
    TAS_CREDIT_TEXT_LIMIT = 1 << 24 /* bytes in one text */
};

typedef struct tas_credit {
    tas_text *key;
    tas_text *text;
} tas_credit;

/* The state at frame 0. */
typedef struct tas_origin {
    uint8_t *bytes; /* a savestate, or null for the game's fresh state */
    size_t size;
    bool has_hash;
    uint64_t hash;
    uint64_t schema; /* of the state that this hash and the branches' were taken from */
} tas_origin;

/* What was found in the file that a movie was read from. */
typedef struct tas_source_facts {
    size_t keyframe_count;
    const char *damage; /* static, or null */
} tas_source_facts;

/* All that is filed, but the layout. */
typedef struct tas_contents {
    tas_text *game; /* never null */
    uint32_t version;
    tas_origin origin;
    tas_document document;
    tas_credit *credits; /* in order of key */
    size_t credit_count;
    size_t credit_capacity;
    uint64_t rerecords;
    tas_source_facts source;
} tas_contents;

/* What lies between tas_movie_begin_record() and tas_movie_end_record(). */
typedef struct tas_recording {
    tas_log log;         /* as recording will leave it; empty to append in place */
    tas_undo_step *step; /* null if it joins the latest */
    bool unbroken;       /* the latest step is a recording's, and may take in more frames */
} tas_recording;

struct tas_movie {
    tas_memory memory;
    tas_arena arena; /* holds the layout and the controls */
    tas_controls controls;
    tas_contents contents;

    uint64_t revision; /* goes up with every change, but for the noting of a hash */
    bool unsaved;
    tas_undo undo;
    size_t group_depth;
    bool group_has_step; /* later edits in this group join the latest step */
    bool step_counted;   /* the latest step has added its rerecord */
    tas_recording recording;

    tas_log_span cursor; /* where the latest read was */
    uint8_t *unpacked;   /* what it gave */
    uint8_t *packed;     /* the input that is being recorded */

    bool owned;       /* tas_movie_destroy() does nothing */
    bool read_only;   /* it is a match's: every edit is refused as busy */
    bool locked;      /* a game's callback may be on the stack: every edit is refused as busy */
    tas_frame played; /* the inputs before this have been played; a change to them lowers it */
    tas_movie_observer observer;
    void *observer_user;
};

/* tas_movie_create() with a compiled layout, which is cloned, in place of the desc's table. It is
 * a struct's, of `desc->input_size` bytes, or that of TAS_BYTES.
 *
 * Until the movie is handed out, `contents.document` may be built directly, which makes no undo
 * steps: tas_branch_make(), tas_log_append(), tas_markers_set(), tas_hashes_note(),
 * tas_document_put() and tas_document_switch(). */
tas_status tas_movie_create_with(const tas_movie_desc *desc, const tas_layout *layout,
                                 tas_movie **out);

/* Gives `movie` the contents and the unsaved flag of `source`, and destroys that. Both have the
 * same allocator and pack alike, and no copy of the source's document is left. Undo is cleared,
 * nothing counts as played, and the observer is told frame 0. */
void tas_movie_replace(tas_movie *movie, tas_movie *source);

/* Makes it a movie of the game and the version that `like` is of. */
tas_status tas_movie_take_game(tas_movie *movie, const tas_movie *like);

/* Copies the savestate, or with null removes it. */
tas_status tas_movie_set_origin(tas_movie *movie, const void *bytes, size_t size);
void tas_movie_set_origin_hash(tas_movie *movie, uint64_t hash, uint64_t schema);

/* Of the current branch's states. Noting is no edit, and works while the movie is locked. The
 * state that a recorded input leads to is noted after tas_movie_end_record(). */
tas_status tas_movie_note_hash(tas_movie *movie, tas_frame frame, uint64_t hash);
bool tas_movie_find_hash(const tas_movie *movie, tas_frame frame, uint64_t *hash);

/* From every branch, and from what undo and redo lead to. The origin's stays. */
void tas_movie_drop_hashes(tas_movie *movie);

/* The inputs before `frame` have been played, so that changing one is a rerecord. */
void tas_movie_note_played(tas_movie *movie, tas_frame frame);

void tas_movie_mark_saved(tas_movie *movie);

#endif
