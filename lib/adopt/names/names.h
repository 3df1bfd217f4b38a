/* The globals of an ELF file: their names, source files and field tables.
 *
 * Only the file itself is read, so the tables do not depend on which debug packages a machine has.
 * A global that the debug information describes is hashed, but for what may hold an address or
 * padding. One that only a symbol names is opaque bytes, and unhashed. */
#ifndef TAS_ADOPT_NAMES_H
#define TAS_ADOPT_NAMES_H

#include <tasline/base.h>

typedef struct tas_names tas_names;

/* Its strings and tables last until tas_names_close(). */
typedef struct tas_global {
    /* The offset is the address as linked: add the module's load bias. The name is unique in the
     * file: `players`, `physics::gravity`, `tick::count`, or `menu.c:count` among namesakes. */
    tas_field field;
    const char *plain_name; /* the same without its file */
    const char *source;     /* the file that was compiled, or "" */
} tas_global;

/* Fails, naming the path and the cause, for a file that is missing, no ELF program or library, or
 * damaged. A stripped file opens, and has the globals that it exports. */
tas_status tas_names_open(const char *path, tas_names **out);
void tas_names_close(tas_names *names);

/* The writable globals in order of address. They do not overlap. */
const tas_global *tas_names_globals(const tas_names *names, size_t *count);

/* Whether the file has no symbol table, so that most of its globals have no name. */
bool tas_names_stripped(const tas_names *names);

/* Whether a global may lie at this linked address, named or not. */
bool tas_names_cover(const tas_names *names, size_t address);

/* Whether a shell pattern matches the global's name, its source file, or that file's last folders:
 * `players`, `r_*.c`, `render/sky.c`. */
bool tas_global_matches(const tas_global *global, const char *pattern);

/* Refuses a pattern that matches no global, and says so if stripping may be the cause. */
tas_status tas_names_require(const tas_names *names, const char *pattern);

/* The table for a block that spans the linked addresses [begin, end): the globals wholly inside it.
 * Those that match one of `unhashed`, a null-ended list of patterns that may be null, are flagged
 * so. With no global there, `*fields` is null. The table lasts until tas_names_close(). */
tas_status tas_names_fields(tas_names *names, size_t begin, size_t end, const char *const *unhashed,
                            const tas_field **fields, size_t *count);

#endif
