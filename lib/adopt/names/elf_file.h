/* An ELF program or library on disk: where its globals lie, and what its symbols call them. */
#ifndef TAS_ADOPT_ELF_FILE_H
#define TAS_ADOPT_ELF_FILE_H

#include "adopt/names/pool.h"

#include <gelf.h>

/* Linked addresses, from `begin` up to `end`. */
typedef struct tas_extent {
    size_t begin;
    size_t end;
} tas_extent;

typedef struct tas_elf_file {
    tas_pool pool;
    const char *path;
    Elf *elf;
    Elf_Scn *symbols; /* the full table, or else the exported ones, or null */
    bool stripped;
    bool has_debug_info;
    tas_list data; /* tas_extent: the sections that hold writable globals */
} tas_elf_file;

typedef struct tas_symbol {
    const char *name;
    const char *source; /* known for statics alone; else "" */
    size_t address;
    size_t size;
} tas_symbol;

/* Close the file even if this fails. */
tas_status tas_elf_file_open(tas_elf_file *file, const char *path);
void tas_elf_file_close(tas_elf_file *file);

/* Whether these bytes lie in one section of writable globals. */
bool tas_elf_file_holds(const tas_elf_file *file, size_t address, size_t size);

/* The symbols of data, as a list of tas_symbol. */
tas_list tas_elf_file_symbols(tas_elf_file *file);

#endif
