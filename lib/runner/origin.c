#include "runner/origin.h"

#include "base/error.h"
#include "movie/internal.h"
#include "state/attach.h"

tas_status tas_origin_file(tas_movie *movie, const tas_snapshot *origin) {
    tas_writer savestate = {.memory = &movie->memory};
    tas_status status = tas_snapshot_write(origin, &savestate);
    if (status == TAS_OK) {
        status = tas_movie_set_origin(movie, savestate.buffer.bytes, savestate.buffer.size);
    } else if (status == TAS_ERROR_MISMATCH || status == TAS_ERROR_LIMIT) {
        status = tas_movie_set_origin(movie, NULL, 0);
    }
    tas_writer_release(&savestate);
    TAS_TRY(status);
    tas_movie_set_origin_hash(movie, tas_snapshot_hash(origin), tas_snapshot_schema(origin));
    return TAS_OK;
}
