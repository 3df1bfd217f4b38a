#define _GNU_SOURCE

#include "adopt/loader/copy.h"

#include "adopt/failure.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

/* The linker defines it: the header of the file that this code is in. */
extern const Elf64_Ehdr own_header __asm__("__ehdr_start") __attribute__((visibility("hidden")));

static tas_status damaged(const char *how) {
    return ADOPT_ERROR(TAS_ERROR_CORRUPT, "the file is damaged: %s", how);
}

static tas_status refused(void) {
    return ADOPT_ERROR(errno == ENOENT ? TAS_ERROR_MISSING : TAS_ERROR_IO, "%s", strerror(errno));
}

static tas_status check_kind(const Elf64_Ehdr *header) {
    if (memcmp(header->e_ident, ELFMAG, SELFMAG) != 0) {
        return ADOPT_ERROR(TAS_ERROR_CORRUPT, "it is not an ELF shared object");
    }
    if (memcmp(header->e_ident, own_header.e_ident, EI_VERSION) != 0 ||
        header->e_machine != own_header.e_machine) {
        return ADOPT_ERROR(TAS_ERROR_MISMATCH, "it was built for another kind of processor");
    }
    if (header->e_type != ET_DYN) {
        return ADOPT_ERROR(TAS_ERROR_MISMATCH, "it is not a shared object; link it with -shared");
    }
    return TAS_OK;
}

static tas_status fill(tas_copy *copy, int source, const char *name) {
    struct stat facts;
    Elf64_Ehdr header = {0};
    if (fstat(source, &facts) != 0 || pread(source, &header, sizeof header, 0) < 0) {
        return refused();
    }
    ADOPT_TRY(check_kind(&header));
    size_t size = (size_t)facts.st_size;
    copy->file = memfd_create(name, MFD_CLOEXEC);
    if (copy->file < 0) {
        return refused();
    }
    for (off_t copied = 0; (size_t)copied < size;) {
        ssize_t count = sendfile(copy->file, source, &copied, size - (size_t)copied);
        if (count <= 0) {
            return count < 0 ? refused() : damaged("it shrank while it was read");
        }
    }
    void *bytes = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, copy->file, 0);
    if (bytes == MAP_FAILED) { // NOLINT(performance-no-int-to-ptr)
        return refused();
    }
    copy->bytes = bytes;
    copy->size = size;
    return TAS_OK;
}

static bool fits(size_t offset, size_t size, size_t limit) {
    return offset <= limit && size <= limit - offset;
}

static const Elf64_Phdr *segment_of(const tas_copy *copy, size_t address, size_t size) {
    for (size_t i = 0; i < copy->segment_count; i++) {
        const Elf64_Phdr *segment = &copy->segments[i];
        if (segment->p_type == PT_LOAD &&
            fits(address - segment->p_vaddr, size, segment->p_filesz)) {
            return segment;
        }
    }
    return NULL;
}

/* Null unless the file holds all of it. */
static void *locate(const tas_copy *copy, size_t address, size_t size, size_t alignment) {
    const Elf64_Phdr *segment = segment_of(copy, address, size);
    size_t offset = segment ? segment->p_offset + (address - segment->p_vaddr) : 0;
    return segment && offset % alignment == 0 ? copy->bytes + offset : NULL;
}

static tas_status read_segments(tas_copy *copy) {
    const Elf64_Ehdr *header = (const void *)copy->bytes;
    if (header->e_phentsize != sizeof(Elf64_Phdr) || header->e_phoff % sizeof(size_t) != 0 ||
        !fits(header->e_phoff, header->e_phnum * sizeof(Elf64_Phdr), copy->size)) {
        return damaged("its list of segments is cut short");
    }
    copy->segments = (const void *)(copy->bytes + header->e_phoff);
    copy->segment_count = header->e_phnum;
    Elf64_Phdr dynamic = {0};
    for (size_t i = 0; i < copy->segment_count; i++) {
        const Elf64_Phdr *segment = &copy->segments[i];
        tas_stretch stretch = {segment->p_vaddr, segment->p_vaddr + segment->p_memsz};
        if (segment->p_type == PT_LOAD) {
            if (!fits(segment->p_offset, segment->p_filesz, copy->size)) {
                return damaged("it is cut short");
            }
            copy->end = stretch.end;
        } else if (segment->p_type == PT_GNU_RELRO) {
            copy->sealed = stretch;
        } else if (segment->p_type == PT_DYNAMIC) {
            dynamic = *segment;
        } else if (segment->p_type == PT_TLS) {
            copy->has_thread_locals = true;
        }
    }
    copy->tags = locate(copy, dynamic.p_vaddr, dynamic.p_filesz, sizeof(size_t));
    for (size_t i = 0; copy->tags && i < dynamic.p_filesz / sizeof(Elf64_Dyn); i++) {
        if (copy->tags[i].d_tag == DT_NULL) {
            copy->tag_count = i;
            return TAS_OK;
        }
    }
    return damaged("it has no table for the loader");
}

static size_t value_of(const tas_copy *copy, Elf64_Sxword tag) {
    for (size_t i = 0; i < copy->tag_count; i++) {
        if (copy->tags[i].d_tag == tag) {
            return copy->tags[i].d_un.d_val;
        }
    }
    return 0;
}

static tas_status read_relocations(tas_copy *copy, Elf64_Sxword table, Elf64_Sxword size_tag,
                                   tas_relocations *out) {
    size_t size = value_of(copy, size_tag);
    out->items = locate(copy, value_of(copy, table), size, sizeof(size_t));
    out->count = size / sizeof(Elf64_Rela);
    if (size > 0 && !out->items) {
        return damaged("its relocations lie outside it");
    }
    size_t symbols = value_of(copy, DT_SYMTAB);
    for (size_t i = 0; i < out->count; i++) {
        size_t index = ELF64_R_SYM(out->items[i].r_info);
        if (index == 0) {
            continue;
        }
        const Elf64_Phdr *place = segment_of(copy, out->items[i].r_offset, sizeof(size_t));
        if (!place || !locate(copy, symbols, (index + 1) * sizeof(Elf64_Sym), sizeof(size_t)) ||
            copy->symbols[index].st_name >= copy->strings_size) {
            return damaged("a relocation lies outside it");
        }
        if (!(place->p_flags & PF_W)) {
            return ADOPT_ERROR(TAS_ERROR_MISMATCH, "its code is relocated; compile it with -fPIC");
        }
        /* A unique symbol, such as an inline function's static, is one for the whole process. */
        Elf64_Sym *symbol = &copy->symbols[index];
        if (ELF64_ST_BIND(symbol->st_info) == STB_GNU_UNIQUE) {
            symbol->st_info = (uint8_t)ELF64_ST_INFO(STB_WEAK, ELF64_ST_TYPE(symbol->st_info));
        }
    }
    return TAS_OK;
}

static tas_status read_tables(tas_copy *copy) {
    if (value_of(copy, DT_FLAGS_1) & DF_1_PIE) {
        return ADOPT_ERROR(TAS_ERROR_MISMATCH, "it is a program; link it with -shared");
    }
    copy->strings_size = value_of(copy, DT_STRSZ);
    copy->strings = locate(copy, value_of(copy, DT_STRTAB), copy->strings_size, 1);
    copy->symbols = locate(copy, value_of(copy, DT_SYMTAB), sizeof(Elf64_Sym), sizeof(size_t));
    if (!copy->symbols || !copy->strings || copy->strings_size == 0 ||
        copy->strings[copy->strings_size - 1] != '\0') {
        return damaged("its symbols lie outside it");
    }
    size_t array = value_of(copy, DT_INIT_ARRAY);
    size_t array_size = value_of(copy, DT_INIT_ARRAYSZ);
    copy->constructors = (tas_stretch){array, array + array_size};
    copy->init = value_of(copy, DT_INIT);
    if ((array_size > 0 && !locate(copy, array, array_size, sizeof(size_t))) ||
        (copy->init && !locate(copy, copy->init, 1, 1))) {
        return damaged("its constructors lie outside it");
    }
    ADOPT_TRY(read_relocations(copy, DT_RELA, DT_RELASZ, &copy->relocations[0]));
    return read_relocations(copy, DT_JMPREL, DT_PLTRELSZ, &copy->relocations[1]);
}

/* Takes out the tags that run code, and the name by which others could link to the copy.
 * DT_SYMBOLIC fills their places, and makes the copy prefer its own symbols to the process's. */
static void disarm(tas_copy *copy) {
    for (Elf64_Dyn *tag = copy->tags; tag < copy->tags + copy->tag_count; tag++) {
        if (tag->d_tag == DT_INIT || tag->d_tag == DT_INIT_ARRAY || tag->d_tag == DT_FINI ||
            tag->d_tag == DT_FINI_ARRAY || tag->d_tag == DT_SONAME) {
            *tag = (Elf64_Dyn){.d_tag = DT_SYMBOLIC};
        } else if (tag->d_tag == DT_FLAGS_1) {
            tag->d_un.d_val &= ~(Elf64_Xword)DF_1_NODELETE;
        }
    }
}

tas_status tas_copy_open(tas_copy *copy, const char *path) {
    *copy = (tas_copy){.file = -1};
    int source = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (source < 0) {
        return refused();
    }
    /* Debuggers and the doctor show the copy's name, which has less room than a file's. */
    char name[128];
    snprintf(name, sizeof name, "%s", basename(path));
    tas_status status = fill(copy, source, name);
    close(source);
    ADOPT_TRY(status);
    ADOPT_TRY(read_segments(copy));
    ADOPT_TRY(read_tables(copy));
    disarm(copy);
    return TAS_OK;
}

void tas_copy_close(tas_copy *copy) {
    if (copy->bytes) {
        munmap(copy->bytes, copy->size);
    }
    if (copy->file >= 0) {
        close(copy->file);
    }
}

const char *tas_copy_next_string(const tas_copy *copy, Elf64_Sxword tag, size_t *index) {
    while (*index < copy->tag_count) {
        const Elf64_Dyn *next = &copy->tags[(*index)++];
        if (next->d_tag == tag && next->d_un.d_val < copy->strings_size) {
            return copy->strings + next->d_un.d_val;
        }
    }
    return NULL;
}

tas_stretch tas_copy_writable(const tas_copy *copy, size_t segment) {
    const Elf64_Phdr *header = &copy->segments[segment];
    if (header->p_type != PT_LOAD || !(header->p_flags & PF_W)) {
        return (tas_stretch){0, 0};
    }
    tas_stretch stretch = {header->p_vaddr, header->p_vaddr + header->p_memsz};
    if (copy->sealed.begin <= stretch.begin && stretch.begin < copy->sealed.end) {
        stretch.begin = copy->sealed.end < stretch.end ? copy->sealed.end : stretch.end;
    }
    return stretch;
}
