#define _POSIX_C_SOURCE 200809L
#include "adopt/names/elf_file.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static tas_status damaged(tas_elf_file *file, const char *part) {
    return POOL_FAIL(&file->pool, TAS_ERROR_CORRUPT,
                     "\"%s\" is damaged or cut short: its %s cannot be read", file->path, part);
}

static tas_status map(tas_elf_file *file) {
    int descriptor = open(file->path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0) {
        return POOL_FAIL(&file->pool, errno == ENOENT ? TAS_ERROR_MISSING : TAS_ERROR_IO,
                         "cannot open \"%s\": %s", file->path, strerror(errno));
    }
    struct stat facts;
    if (fstat(descriptor, &facts) == 0 && S_ISREG(facts.st_mode)) {
        elf_version(EV_CURRENT);
        file->elf = elf_begin(descriptor, ELF_C_READ_MMAP, NULL);
        elf_cntl(file->elf, ELF_C_FDREAD);
    }
    close(descriptor);
    return TAS_OK;
}

/* The linker's tables are writable too, as are relocated constants and the compiler's counters. */
static bool holds_globals(const GElf_Shdr *header, const char *name) {
    return (header->sh_type == SHT_PROGBITS || header->sh_type == SHT_NOBITS) &&
           (header->sh_flags & (SHF_ALLOC | SHF_WRITE | SHF_TLS)) == (SHF_ALLOC | SHF_WRITE) &&
           !strstr(name, ".got") && !strstr(name, ".plt") && !strstr(name, ".rel.ro") &&
           strncmp(name, "__", 2) != 0;
}

static tas_status read_sections(tas_elf_file *file, size_t strings) {
    for (Elf_Scn *section = NULL; (section = elf_nextscn(file->elf, section));) {
        GElf_Shdr header;
        const char *name =
            gelf_getshdr(section, &header) ? elf_strptr(file->elf, strings, header.sh_name) : NULL;
        if (!name) {
            return damaged(file, "sections");
        }
        if (header.sh_type == SHT_SYMTAB || (header.sh_type == SHT_DYNSYM && file->stripped)) {
            file->symbols = section;
            file->stripped = header.sh_type == SHT_DYNSYM;
        } else if (holds_globals(&header, name)) {
            tas_extent extent = {(size_t)header.sh_addr, (size_t)(header.sh_addr + header.sh_size)};
            tas_list_add(&file->pool, &file->data, &extent, sizeof extent);
        } else if (strcmp(name, ".debug_info") == 0 || strcmp(name, ".zdebug_info") == 0) {
            file->has_debug_info = true;
        }
    }
    return file->pool.status;
}

tas_status tas_elf_file_open(tas_elf_file *file, const char *path) {
    *file = (tas_elf_file){.stripped = true};
    file->path = tas_pool_format(&file->pool, "%s", path);
    if (file->pool.status != TAS_OK || map(file) != TAS_OK) {
        return file->pool.status;
    }
    GElf_Ehdr header;
    if (!gelf_getehdr(file->elf, &header) ||
        (header.e_type != ET_DYN && header.e_type != ET_EXEC)) {
        return POOL_FAIL(&file->pool, TAS_ERROR_CORRUPT,
                         "\"%s\" is not a linked ELF program or library", path);
    }
    if (header.e_shoff == 0) {
        return TAS_OK;
    }
    size_t strings = 0;
    if (!elf_nextscn(file->elf, NULL) || elf_getshdrstrndx(file->elf, &strings) != 0) {
        return damaged(file, "sections");
    }
    return read_sections(file, strings);
}

void tas_elf_file_close(tas_elf_file *file) {
    elf_end(file->elf);
    tas_pool_release(&file->pool);
}

bool tas_elf_file_holds(const tas_elf_file *file, size_t address, size_t size) {
    const tas_extent *data = file->data.items;
    for (size_t i = 0; i < file->data.count; i++) {
        if (address >= data[i].begin && address < data[i].end && size <= data[i].end - address) {
            return true;
        }
    }
    return false;
}

tas_list tas_elf_file_symbols(tas_elf_file *file) {
    tas_list list = {0};
    if (!file->symbols) {
        return list;
    }
    GElf_Shdr header;
    Elf_Data *table = elf_getdata(file->symbols, NULL);
    if (!table || !gelf_getshdr(file->symbols, &header)) {
        damaged(file, "symbols");
        return list;
    }
    const char *source = "";
    GElf_Sym entry;
    for (int i = 0; gelf_getsym(table, i, &entry); i++) {
        const char *name = elf_strptr(file->elf, header.sh_link, entry.st_name);
        if (!name) {
            damaged(file, "symbols");
        } else if (GELF_ST_TYPE(entry.st_info) == STT_FILE) {
            source = name;
        } else if (GELF_ST_TYPE(entry.st_info) == STT_OBJECT && *name) {
            bool local = GELF_ST_BIND(entry.st_info) == STB_LOCAL;
            tas_symbol symbol = {name, local ? source : "", (size_t)entry.st_value,
                                 (size_t)entry.st_size};
            tas_list_add(&file->pool, &list, &symbol, sizeof symbol);
        }
    }
    return list;
}
