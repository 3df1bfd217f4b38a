/** @file
 *  The work that a person would hate to lose: inputs, markers and branches, with undo, and their
 *  file. A movie needs no game; a timeline has one of its own (tas_timeline_movie()).
 *
 *  Inputs come and go as the game lays them out. Bytes that the field table does not describe are
 *  ignored on the way in and zero on the way out. Frames past the end read as zero, and writing
 *  there pads with zero inputs. A movie holds up to 100 million frames of up to 65,536 bytes.
 *  Strings are UTF-8; those handed out are valid until the movie next changes. */
#ifndef TASLINE_MOVIE_H
#define TASLINE_MOVIE_H

#include <tasline/base.h>

TAS_BEGIN_DECLS

/** Inputs by frame, in named branches. */
typedef struct tas_movie tas_movie;

/** Options of tas_movie_create(). */
typedef struct tas_movie_desc {
    const char *game;               /**< The game that it is for. Null for any. */
    uint32_t version;               /**< That game's version. */
    size_t input_size;              /**< The bytes of one frame's input; at least 1. */
    const tas_field *input_fields;  /**< Describes the input. Null for opaque bytes. */
    size_t input_field_count;       /**< The table's length. */
    const tas_allocator *allocator; /**< Null for malloc. */
    void *reserved[8];              /**< Must be null. */
} tas_movie_desc;

/** What tas_movie_get_info() tells. */
typedef struct tas_movie_info {
    uint64_t rerecords;   /**< How often frames that had been played were changed. */
    int64_t hash_count;   /**< How many of the current branch's states it has a hash for. */
    const char *game;     /**< Empty for any. */
    size_t input_size;    /**< The bytes of one frame's input. */
    size_t control_count; /**< See tas_movie_control(). */
    size_t marker_count;  /**< In the current branch. */
    size_t branch_count;  /**< At least 1. */
    size_t branch;        /**< The index of the current one. */
    size_t text_count;    /**< See tas_movie_text_key(). */
    const void *origin;   /**< The savestate that it starts from, or null. */
    size_t origin_size;   /**< Its size. */
    /** How many sound keyframes were in the file that it was read from. */
    size_t keyframe_count;
    /** What was wrong with that file, though it could be read: damaged keyframes or a journal's
     *  torn end. Null if nothing was. */
    const char *damage;
    uint32_t version;   /**< The version of the game that made its hashes. */
    bool unsaved;       /**< It changed since it was last opened or saved to a file. */
    bool can_undo;      /**< Whether tas_movie_undo() has something to do. */
    bool can_redo;      /**< Whether tas_movie_redo() has. */
    void *reserved[11]; /**< Set to null. */
} tas_movie_info;

/** One value of the input: a button, an axis, a column of a piano roll. */
typedef struct tas_control {
    const char *name; /**< Its path, such as `jump` or `pads[1].left`. */
    size_t offset;    /**< Where it lies in an input. */
    tas_kind kind;    /**< Any but #TAS_STRUCT. Opaque bytes are one #TAS_U8 each. */
} tas_control;

/** Makes an empty movie with one branch, "main". */
TAS_API tas_status tas_movie_create(const tas_movie_desc *desc, tas_movie **out);

/** Frees a movie that was created or opened. Null is ignored. */
TAS_API void tas_movie_destroy(tas_movie *movie);

/** Fills in `out`, in constant time. */
TAS_API void tas_movie_get_info(const tas_movie *movie, tas_movie_info *out);

/** How many inputs the current branch has. */
TAS_API tas_frame tas_movie_length(const tas_movie *movie);

/** The controls, in table order. Null past the last. */
TAS_API const tas_control *tas_movie_control(const tas_movie *movie, size_t index);

/** @name Inputs
 *  Each call works on `count` frames from `first`, in the current branch.
 *  @{ */

/** Copies inputs out, into an array of `count`. */
TAS_API tas_status tas_movie_copy(const tas_movie *movie, tas_frame first, tas_frame count,
                                  void *inputs);

/** Overwrites frames with an array of inputs, or clears them if that is null. */
TAS_API tas_status tas_movie_paste(tas_movie *movie, tas_frame first, tas_frame count,
                                   const void *inputs);

/** Sets one control to `*value`, which is of the control's kind, and leaves the others. */
TAS_API tas_status tas_movie_set_control(tas_movie *movie, tas_frame first, tas_frame count,
                                         size_t control, const void *value);

/** Inserts an array of inputs, or blank frames if that is null. Later markers move along. */
TAS_API tas_status tas_movie_insert(tas_movie *movie, tas_frame first, tas_frame count,
                                    const void *inputs);

/** Deletes frames with their markers. Later markers move along. */
TAS_API tas_status tas_movie_delete(tas_movie *movie, tas_frame first, tas_frame count);

/** Inserts a copy of the frames right after them. */
TAS_API tas_status tas_movie_clone(tas_movie *movie, tas_frame first, tas_frame count);

/** The first frame after `frame` whose input is not blank, or #TAS_NO_FRAME. */
TAS_API tas_frame tas_movie_next_input(const tas_movie *movie, tas_frame frame);

/** The last such frame before `frame`, or #TAS_NO_FRAME. */
TAS_API tas_frame tas_movie_previous_input(const tas_movie *movie, tas_frame frame);

/** @} */

/** @name Markers
 *  @{ */

/** Marks a frame with a note, which may be empty. A null note removes the marker. */
TAS_API tas_status tas_movie_set_marker(tas_movie *movie, tas_frame frame, const char *note);

/** The note at a frame, or null if it has no marker. */
TAS_API const char *tas_movie_marker(const tas_movie *movie, tas_frame frame);

/** The frame of a marker, counting them in order. #TAS_NO_FRAME past the last. */
TAS_API tas_frame tas_movie_marker_frame(const tas_movie *movie, size_t index);

/** @} */

/** @name Branches
 *  A branch holds inputs and markers. Edits go to the current one. Branches share the inputs that
 *  they have in common, and switching keeps the cached states up to where they part.
 *  @{ */

/** Adds a copy of the current branch under a new name, and stays on the current one. */
TAS_API tas_status tas_movie_add_branch(tas_movie *movie, const char *name);

/** Makes a branch the current one. */
TAS_API tas_status tas_movie_switch_branch(tas_movie *movie, const char *name);

/** Gives a branch a name that no other has. */
TAS_API tas_status tas_movie_rename_branch(tas_movie *movie, const char *name,
                                           const char *new_name);

/** Removes a branch other than the current one. */
TAS_API tas_status tas_movie_remove_branch(tas_movie *movie, const char *name);

/** The name of a branch, oldest first. Null past the last. */
TAS_API const char *tas_movie_branch_name(const tas_movie *movie, size_t index);

/** @} */

/** @name Undo
 *  It covers inputs, markers and branches. An unbroken stretch of recording is one edit.
 *  @{ */

/** Makes the edits up to the matching tas_movie_end_group() undo as one. Groups nest. */
TAS_API void tas_movie_begin_group(tas_movie *movie);

/** Ends the innermost group. */
TAS_API void tas_movie_end_group(tas_movie *movie);

/** Takes back the latest edit. Fails with #TAS_ERROR_MISSING if there is none. */
TAS_API tas_status tas_movie_undo(tas_movie *movie);

/** Makes the edit that was last undone again. Fails with #TAS_ERROR_MISSING if there is none. */
TAS_API tas_status tas_movie_redo(tas_movie *movie);

/** @} */

/** @name Credits
 *  @{ */

/** Sets a text: "author", "comments", or any key of the game's own. Null removes it. */
TAS_API tas_status tas_movie_set_text(tas_movie *movie, const char *key, const char *text);

/** A text, or null if it is not set. */
TAS_API const char *tas_movie_text(const tas_movie *movie, const char *key);

/** The keys that are set, in order. Null past the last. */
TAS_API const char *tas_movie_text_key(const tas_movie *movie, size_t index);

/** Sets the rerecord count, for a movie that comes from another tool. */
TAS_API tas_status tas_movie_set_rerecords(tas_movie *movie, uint64_t rerecords);

/** @} */

/** @name Files
 *  @{ */

/** Opens a movie with no game attached. Its inputs are laid out as tas_movie_control() tells.
 *  `allocator` may be null. */
TAS_API tas_status tas_movie_open_file(const char *path, const tas_allocator *allocator,
                                       tas_movie **out);

/** tas_movie_open_file() from memory. */
TAS_API tas_status tas_movie_open(const void *bytes, size_t size, const tas_allocator *allocator,
                                  tas_movie **out);

/** Replaces the file atomically and durably. On failure the old file stays, unless only the
 *  folder's flush failed: then #TAS_ERROR_IO says that the new one is in place. */
TAS_API tas_status tas_movie_save_file(tas_movie *movie, const char *path);

/** Saves to memory, as tas_state_save() does. */
TAS_API tas_status tas_movie_save(const tas_movie *movie, void *buffer, size_t capacity,
                                  size_t *size);

/** @} */

TAS_END_DECLS

#endif
