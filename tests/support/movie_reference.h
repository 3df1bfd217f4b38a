/* A movie made of plain arrays, and random edits that are made to it and to a real one alike. */
#ifndef TESTS_MOVIE_REFERENCE_H
#define TESTS_MOVIE_REFERENCE_H

#include <tasline/movie.h>

enum {
    REFERENCE_FRAMES = 700,
    REFERENCE_BRANCHES = 4,
    REFERENCE_STEPS = 300 /* the most edits between clearings of undo */
};

typedef struct reference_input {
    bool jump;
    uint8_t keys[3];
    int32_t stick;
} reference_input;

extern const tas_field reference_fields[3];

typedef struct reference_branch {
    unsigned name; /* each name and note is a number, written out */
    tas_frame length;
    reference_input inputs[REFERENCE_FRAMES]; /* zero past the end */
    uint8_t notes[REFERENCE_FRAMES];          /* 0 for no marker */
} reference_branch;

typedef struct reference_document {
    size_t count;
    size_t current;
    reference_branch branches[REFERENCE_BRANCHES];
} reference_document;

typedef struct reference {
    reference_document now;
    reference_document versions[REFERENCE_STEPS + 1]; /* the one at `position` equals `now` */
    size_t position;
    size_t last; /* the position that redo can reach */
    size_t group_depth;
    bool joins;     /* the next edit joins the latest step */
    bool counted;   /* the latest step has added its rerecord */
    bool recording; /* the latest step is a recording outside any group */
    unsigned names;
    uint64_t rerecords;
    tas_frame played;        /* raise it as frames are played */
    bool unsaved;            /* clear it on saving */
    tas_frame first_changed; /* by the latest call, or TAS_NO_FRAME */
} reference;

/* Mirrors a new movie. Release it with free(). */
reference *reference_create(void);

reference_input reference_random_input(uint64_t *seed);

/* Makes one random call on both. If the movie's call fails, the reference stays as it was. */
tas_status reference_edit(reference *model, tas_movie *movie, uint64_t *seed);

/* Mirror what the caller did to the movie: recorded a frame, or loaded it from its own save. */
void reference_record(reference *model, tas_frame frame, reference_input input);
void reference_clear_undo(reference *model);

/* Fails the test unless all that the public calls tell of the movie agrees. */
void reference_require_equal(const reference *model, const tas_movie *movie);

#endif
