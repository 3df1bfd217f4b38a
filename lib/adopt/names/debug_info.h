/* A file's DWARF entries, indexed for what libdw cannot look up: an entry's scope, and a type by
 * its name. Damage that is met on the way fails the file's pool. */
#ifndef TAS_ADOPT_DEBUG_INFO_H
#define TAS_ADOPT_DEBUG_INFO_H

#include "adopt/names/elf_file.h"

#include <elfutils/libdw.h>

typedef struct tas_debug_info {
    tas_elf_file *file;
    Dwarf *dwarf;
    tas_list variables; /* Dwarf_Die: those that have a location */
    tas_list scopes;
    tas_list types;
} tas_debug_info;

/* A file that has no debug information gives an empty index. Close it even if this fails. */
tas_status tas_debug_info_open(tas_debug_info *info, tas_elf_file *file);
void tas_debug_info_close(tas_debug_info *info);

/* Fails the pool, with libdw's last error if `cause` is null. Returns false. */
bool tas_debug_damaged(tas_debug_info *info, const char *cause);

/* Each tells whether there is such an entry. A loop over children takes the first two. */
bool tas_debug_child(tas_debug_info *info, Dwarf_Die *parent, Dwarf_Die *out);
bool tas_debug_next(tas_debug_info *info, Dwarf_Die *die);
bool tas_debug_follow(tas_debug_info *info, Dwarf_Die *die, unsigned attribute, Dwarf_Die *out);

/* The entry's own name, or null. */
const char *tas_debug_name(tas_debug_info *info, Dwarf_Die *die);

/* The same after those of its namespaces, classes and function: `physics::step::count`. */
const char *tas_debug_full_name(tas_debug_info *info, Dwarf_Die *die);

/* The source file whose compiling made the entry, or "". */
const char *tas_debug_source(tas_debug_info *info, Dwarf_Die *die);

bool tas_debug_is_c(Dwarf_Die *die);

/* The typedefs and the definitions of structs, classes and unions that have this full name, as a
 * list of Dwarf_Die in the file's order. */
tas_list tas_debug_find_types(tas_debug_info *info, const char *full_name, const char *name);

#endif
