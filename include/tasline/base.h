/** @file
 *  What every layer shares: statuses, the allocator and field tables.
 *
 *  Objects are opaque, and separate objects work on separate threads. Options come in a `_desc`
 *  struct in which zero means the default; it is read during the call and need not outlive it.
 *  A call that fails changes nothing, unless it says otherwise. Callbacks must not unwind
 *  (longjmp, C++ exceptions) or call into the object that called them.
 *
 *  A null object is never a crash. A call that returns a status fails with #TAS_ERROR_ARGUMENT;
 *  any other does nothing, and tells zero, false, null, an empty string or #TAS_NO_FRAME.
 *
 *  Later releases put new members in the `reserved` words of structs, so zero a struct before
 *  filling it in. A struct that is only handed out by pointer may grow at its end. */
#ifndef TASLINE_BASE_H
#define TASLINE_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/** @cond */
#if defined(_WIN32) && defined(TAS_BUILDING_SHARED)
#define TAS_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define TAS_API __attribute__((visibility("default")))
#else
#define TAS_API
#endif

#ifdef __cplusplus
#define TAS_BEGIN_DECLS extern "C" {
#define TAS_END_DECLS }
#define TAS_MEMBER_SIZE(type, member) sizeof(static_cast<type *>(nullptr)->member)
#else
#define TAS_BEGIN_DECLS
#define TAS_END_DECLS
#define TAS_MEMBER_SIZE(type, member) sizeof(((type *)0)->member)
#endif
/** @endcond */

TAS_BEGIN_DECLS

#define TAS_VERSION_MAJOR 1 /**< Of these headers. Releases with one major are compatible. */
#define TAS_VERSION_MINOR 1 /**< Rises when the API grows. */
#define TAS_VERSION_PATCH 0 /**< Rises when it does not. */

/** The three as one number, for `#if` and to compare with tas_version(): 1.2.3 is 10203. */
#define TAS_VERSION (TAS_VERSION_MAJOR * 10000 + TAS_VERSION_MINOR * 100 + TAS_VERSION_PATCH)

/** The #TAS_VERSION of the library that is running. */
TAS_API uint32_t tas_version(void);

/** #TAS_OK, or the kind of failure; tas_last_error() has the cause. */
typedef int32_t tas_status;

/** The values of #tas_status. Later releases may add more. */
enum {
    TAS_OK = 0,             /**< Success. */
    TAS_ERROR_ARGUMENT = 1, /**< The caller broke the function's contract. */
    TAS_ERROR_MEMORY = 2,   /**< The allocator refused. */
    TAS_ERROR_BUDGET = 3,   /**< The history's budget is too small; the message names the need. */
    TAS_ERROR_CALLBACK = 4, /**< One of the game's callbacks called tas_fail(). */
    TAS_ERROR_BUSY = 5,     /**< The state serves a history, timeline or match that forbids this. */
    TAS_ERROR_MISSING = 6,  /**< No such frame, name or file. */
    TAS_ERROR_END = 7,      /**< The movie or the game ends here. */
    TAS_ERROR_DESYNC = 8,   /**< Two runs that should agree do not. */
    TAS_ERROR_LOST = 9,     /**< A failed load could not be undone; restore the state to go on. */
    TAS_ERROR_LIMIT = 10,   /**< A stated limit was passed. */
    TAS_ERROR_MISMATCH = 11, /**< Sound data, but for another game, schema or format version. */
    TAS_ERROR_CORRUPT = 12,  /**< The data is cut short, damaged, or not of this kind at all. */
    TAS_ERROR_IO = 13        /**< The system refused a read or a write. */
};

/** A frame number. State N is the state before input N is applied. */
typedef int64_t tas_frame;

/** What a search for a frame gives when it finds none. */
#define TAS_NO_FRAME (-INT64_C(1))

/** The cause of this thread's latest failure, in UTF-8. Valid until its next failure. */
TAS_API const char *tas_last_error(void);

/** For callbacks: sets the message and returns #TAS_ERROR_CALLBACK. */
TAS_API tas_status tas_fail(const char *message);

/** Where an object's memory comes from, zstd's contexts aside. */
typedef struct tas_allocator {
    /** Allocates (`memory` is null), resizes, or frees (`new_size` is 0), aligning as malloc does.
     *  On failure it returns null and leaves `memory` as it was. */
    void *(*resize)(void *user, void *memory, size_t old_size, size_t new_size);
    void *user;        /**< Passed to `resize`. */
    void *reserved[2]; /**< Must be null. */
} tas_allocator;

/** What a field holds. */
typedef uint32_t tas_kind;

/** The values of #tas_kind. */
enum {
    TAS_BOOL = 1,   /**< One byte, 0 or 1. */
    TAS_U8 = 2,     /**< uint8_t */
    TAS_U16 = 3,    /**< uint16_t */
    TAS_U32 = 4,    /**< uint32_t */
    TAS_U64 = 5,    /**< uint64_t */
    TAS_I8 = 6,     /**< int8_t */
    TAS_I16 = 7,    /**< int16_t */
    TAS_I32 = 8,    /**< int32_t */
    TAS_I64 = 9,    /**< int64_t */
    TAS_F32 = 10,   /**< float */
    TAS_F64 = 11,   /**< double */
    TAS_BYTES = 12, /**< Opaque bytes: text, unions. */
    TAS_STRUCT = 13 /**< A struct with a table of its own; see #TAS_NESTED. */
};

/** Flags of a #tas_field. A flagged field must not affect the hashed ones. */
enum {
    TAS_KEPT = 1,    /**< Keeps its value across restores; neither hashed nor filed. */
    TAS_UNHASHED = 2 /**< Rewound and filed, but left out of hashes and determinism checks. */
};

/** One member of a struct. A field table is an array of these; the library copies it. */
typedef struct tas_field {
    const char *name;               /**< Unique in its table. Files match fields by it. */
    size_t offset;                  /**< From the start of the struct. */
    size_t size;                    /**< Of the whole member; an array's length follows from it. */
    tas_kind kind;                  /**< Of the member, or of each element of an array. */
    uint32_t flags;                 /**< #TAS_KEPT or #TAS_UNHASHED, or 0. */
    const struct tas_field *fields; /**< For #TAS_STRUCT: the nested table. */
    size_t field_count;             /**< For #TAS_STRUCT: its length. */
    size_t struct_size;             /**< For #TAS_STRUCT: the size of one nested struct. */
    void *reserved[2];              /**< Must be null. */
} tas_field;

/** The length of an array, such as a field table. */
#define TAS_COUNT(array) (sizeof(array) / sizeof((array)[0]))

/** Describes `member` of `type`: a value of `kind`, or an array of them. */
#define TAS_FIELD(type, member, kind) TAS_FIELD_FLAGS(type, member, kind, 0)

// clang-format off
/** #TAS_FIELD with #TAS_KEPT or #TAS_UNHASHED. */
#define TAS_FIELD_FLAGS(type, member, kind, flags) \
    {#member, offsetof(type, member), TAS_MEMBER_SIZE(type, member), kind, flags, NULL, 0, 0, \
     {NULL, NULL}}

/** Describes `member` of `type`: an `inner_type` that `table` describes, or an array of them. */
#define TAS_NESTED(type, member, inner_type, table) \
    {#member, offsetof(type, member), TAS_MEMBER_SIZE(type, member), TAS_STRUCT, 0, \
     table, TAS_COUNT(table), sizeof(inner_type), {NULL, NULL}}
// clang-format on

TAS_END_DECLS

#endif
