/* A private copy of a shared object's file, in memory, which the system's loader takes for a new
 * one. It is edited so that loading it runs none of its code, and shares none of its variables.
 *
 * Addresses here are as linked. All that is handed out has been checked to lie inside the file. */
#ifndef TAS_ADOPT_COPY_H
#define TAS_ADOPT_COPY_H

#include <elf.h>
#include <tasline/base.h>

typedef struct tas_stretch {
    size_t begin;
    size_t end;
} tas_stretch;

typedef struct tas_relocations {
    const Elf64_Rela *items;
    size_t count;
} tas_relocations;

typedef struct tas_copy {
    int file;
    uint8_t *bytes;
    size_t size;

    const Elf64_Phdr *segments;
    size_t segment_count;
    Elf64_Dyn *tags;
    size_t tag_count;
    const char *strings;
    size_t strings_size;
    Elf64_Sym *symbols;
    tas_relocations relocations[2];

    size_t end;               /* of its last segment */
    tas_stretch sealed;       /* written by the loader, and then made read-only */
    size_t init;              /* the first constructor, or 0 */
    tas_stretch constructors; /* the array of the others */
    bool has_thread_locals;
} tas_copy;

/* Close it even if this fails. */
tas_status tas_copy_open(tas_copy *copy, const char *path);
void tas_copy_close(tas_copy *copy);

/* The string of the first `tag` from `*index` on, such as DT_NEEDED, or null. Moves past it. */
const char *tas_copy_next_string(const tas_copy *copy, Elf64_Sxword tag, size_t *index);

/* The part of a segment that the running code can write. It may be empty. */
tas_stretch tas_copy_writable(const tas_copy *copy, size_t segment);

#endif
