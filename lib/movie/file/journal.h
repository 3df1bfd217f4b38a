/* A movie's file that is kept up to date by appending to it. */
#ifndef TAS_MOVIE_FILE_JOURNAL_H
#define TAS_MOVIE_FILE_JOURNAL_H

#include "base/file.h"
#include "movie/file/file.h"

/* Zero it, and set `movie`, which must outlive it. */
typedef struct tas_journal {
    tas_movie *movie;
    tas_text *path; /* null while there is no file to keep */

    bool written; /* the file holds the movie as of `revision` */
    uint64_t revision;
    bool rewrite_failed; /* the latest try at writing it whole did */

    tas_baseline baseline; /* what the file ends with; empty if it cannot be appended to */
    uint64_t chain;
    uint64_t weight;
    uint64_t size;
    uint64_t first_size;  /* when it was last written whole */
    tas_file_stamp stamp; /* as the latest write left it */
} tas_journal;

/* Names the file that the next flush writes, or with null, none. */
tas_status tas_journal_set_path(tas_journal *journal, const char *path);

/* Brings the file up to date, if there is one. It writes the whole movie only where there is
 * nothing to append to; once that has failed for a large one, it leaves the file to the call below.
 */
tas_status tas_journal_flush(tas_journal *journal);

/* Brings the file up to date whatever it costs, and compacts it if that is cheap or long overdue.
 */
tas_status tas_journal_maintain(tas_journal *journal);

/* Writes the file afresh if it has doubled, which costs as much as a save. If that fails, the old
 * file serves on. */
void tas_journal_compact(tas_journal *journal);

/* Makes the next flush write the whole file, as it must once the game or the origin changes. */
void tas_journal_restart(tas_journal *journal);

#endif
