#define _GNU_SOURCE
#include "adopt/names/shapes.h"

#include "adopt/names/field_names.h"

#include <dwarf.h>
#include <search.h>
#include <string.h>

enum {
    DEPTH_LIMIT = 400,     /* of types made of types; only a circle gets there */
    HEIGHT_LIMIT = 15,     /* libtasline nests 16 tables, and the globals' own is one */
    WEIGHT_LIMIT = 1 << 16 /* libtasline compiles a table anew wherever it is used */
};

typedef struct cached_record {
    void *entry;
    tas_record record;
} cached_record;

/* Bitfields that follow one another, which become one field. */
typedef struct bit_run {
    const char *names;
    size_t begin;
    size_t end;
    size_t filled;
} bit_run;

static tas_pool *pool_of(const tas_shapes *shapes) {
    return &shapes->info->file->pool;
}

static size_t number(Dwarf_Die *die, unsigned attribute, size_t absent) {
    Dwarf_Attribute value;
    Dwarf_Word word = 0;
    return dwarf_formudata(dwarf_attr(die, attribute, &value), &word) == 0 ? (size_t)word : absent;
}

/* A member's offset, or SIZE_MAX if it is computed at run time. DWARF 2 gives it as an addition. */
static size_t offset_of(Dwarf_Die *member) {
    Dwarf_Attribute location;
    if (!dwarf_attr(member, DW_AT_data_member_location, &location)) {
        return 0;
    }
    Dwarf_Op *operations = NULL;
    size_t count = 0;
    if (dwarf_getlocation(&location, &operations, &count) == 0 && count == 1 &&
        operations->atom == DW_OP_plus_uconst) {
        return (size_t)operations->number;
    }
    return number(member, DW_AT_data_member_location, SIZE_MAX);
}

static tas_shape unhashed(size_t size, const char *obstacle) {
    return (tas_shape){.field = {.size = size, .kind = TAS_BYTES, .flags = TAS_UNHASHED},
                       .obstacle = obstacle};
}

static tas_shape value(size_t size, tas_kind kind) {
    return (tas_shape){.field = {.size = size, .kind = kind}, .solid = true};
}

/* `narrowest` is TAS_U8 or TAS_I8, which the wider kinds follow. */
static tas_shape integer(size_t size, tas_kind narrowest) {
    bool has_kind = size == 1 || size == 2 || size == 4 || size == 8;
    return value(size, has_kind ? narrowest + (tas_kind)__builtin_ctzl(size) : TAS_BYTES);
}

static tas_shape pointer(Dwarf_Die *type, const char *obstacle) {
    Dwarf_Die unit;
    uint8_t size = 0;
    dwarf_diecu(type, &unit, &size, NULL);
    tas_shape shape = unhashed(size, obstacle);
    shape.field.kind = integer(size, TAS_U8).field.kind;
    return shape;
}

static tas_shape floats(size_t size, size_t width) {
    if ((width != 4 && width != 8) || size % width != 0) {
        return unhashed(size, "a float of neither 32 nor 64 bits");
    }
    return value(size, width == 4 ? TAS_F32 : TAS_F64);
}

static tas_shape base_shape(tas_shapes *shapes, Dwarf_Die *type) {
    size_t size = number(type, DW_AT_byte_size, 0);
    const char *name = tas_debug_name(shapes->info, type);
    if (name && strcmp(name, "char") == 0) {
        return value(size, TAS_BYTES); /* text, and its sign varies between platforms */
    }
    switch (number(type, DW_AT_encoding, DW_ATE_unsigned)) {
    case DW_ATE_boolean:
        return size == 1 ? value(size, TAS_BOOL) : integer(size, TAS_U8);
    case DW_ATE_float:
        return floats(size, size);
    case DW_ATE_complex_float:
        return floats(size, size / 2);
    case DW_ATE_signed:
    case DW_ATE_signed_char:
        return integer(size, TAS_I8);
    default:
        return integer(size, TAS_U8);
    }
}

static tas_shape shape_behind(tas_shapes *shapes, Dwarf_Die *die) {
    Dwarf_Die type;
    return tas_debug_follow(shapes->info, die, DW_AT_type, &type) ? tas_shape_of(shapes, type)
                                                                  : unhashed(0, "of no known type");
}

static tas_shape typedef_shape(tas_shapes *shapes, Dwarf_Die *type) {
    const char *name = tas_debug_name(shapes->info, type);
    if (name && (strcmp(name, "uintptr_t") == 0 || strcmp(name, "intptr_t") == 0)) {
        return pointer(type, "an integer for addresses");
    }
    tas_shape shape = shape_behind(shapes, type);
    if (shape.record && !shape.type_name && shape.dimensions == 0) {
        shape.type_name = tas_debug_full_name(shapes->info, type);
    }
    return shape;
}

static tas_shape array_shape(tas_shapes *shapes, Dwarf_Die *type) {
    tas_shape shape = shape_behind(shapes, type);
    Dwarf_Die range;
    for (bool more = tas_debug_child(shapes->info, type, &range); more;
         more = tas_debug_next(shapes->info, &range)) {
        size_t length =
            number(&range, DW_AT_count, number(&range, DW_AT_upper_bound, SIZE_MAX) + 1);
        if (length == 0 || __builtin_mul_overflow(shape.field.size, length, &shape.field.size)) {
            return unhashed(0, "an array of no fixed length");
        }
        shape.dimensions++;
    }
    return shape;
}

static void add_member(tas_shapes *shapes, tas_list *members, const tas_shape *member) {
    tas_list_add(pool_of(shapes), members, member, sizeof *member);
}

static void end_bit_run(tas_shapes *shapes, tas_list *members, bit_run *run) {
    if (run->names) {
        size_t size = (run->end + 7) / 8 - run->begin / 8;
        tas_shape shape = run->filled == 8 * size ? value(size, TAS_BYTES) : unhashed(size, NULL);
        shape.obstacle = strchr(run->names, '+') ? "bitfields" : "a bitfield";
        shape.field.name = run->names;
        shape.field.offset = run->begin / 8;
        add_member(shapes, members, &shape);
    }
    *run = (bit_run){0};
}

static void add_bitfield(tas_shapes *shapes, bit_run *run, Dwarf_Die *member, const char *name) {
    size_t bits = number(member, DW_AT_bit_size, 0);
    size_t begin = number(member, DW_AT_data_bit_offset, SIZE_MAX);
    if (begin == SIZE_MAX) {
        /* The older form counts from the most significant bit of the word that holds it. */
        size_t from_top = number(member, DW_AT_bit_offset, 0);
        bool big_endian = elf_getident(shapes->info->file->elf, NULL)[EI_DATA] == ELFDATA2MSB;
        begin = 8 * offset_of(member) +
                (big_endian ? from_top : 8 * number(member, DW_AT_byte_size, 0) - from_top - bits);
    }
    run->begin = run->names ? run->begin : begin;
    run->names = run->names ? tas_pool_format(pool_of(shapes), "%s+%s", run->names, name) : name;
    run->end = begin + bits;
    run->filled += bits;
}

/* A base or a nameless member adds its own members instead. */
static void add_plain_member(tas_shapes *shapes, tas_list *members, Dwarf_Die *die,
                             const char *name, bool hidden) {
    size_t offset = offset_of(die);
    tas_shape shape =
        offset == SIZE_MAX ? unhashed(0, "a virtual base") : shape_behind(shapes, die);
    const tas_record *inlined = name ? NULL : shape.record;
    shape.field.name = name ? name : shape.field.name;
    for (size_t i = 0; i < (inlined ? inlined->member_count : 1); i++) {
        tas_shape member = inlined ? inlined->members[i] : shape;
        member.field.name = member.field.name ? member.field.name : "(nameless)";
        member.field.offset += offset;
        member.obstacle = hidden && !member.obstacle ? "not public" : member.obstacle;
        add_member(shapes, members, &member);
    }
}

static bool fills(const tas_list *members, size_t size) {
    const tas_shape *items = members->items;
    for (size_t i = 0; i < members->count; i++) {
        size -= items[i].solid ? items[i].field.size : 0;
    }
    return size == 0;
}

/* A union gives the members of its first alternative, and `*plain` tells whether they all fill it.
 */
static tas_list read_members(tas_shapes *shapes, Dwarf_Die *type, size_t size, bool *plain) {
    int tag = dwarf_tag(type);
    size_t access = tag == DW_TAG_class_type ? DW_ACCESS_private : DW_ACCESS_public;
    tas_list members = {0};
    tas_list first = {0};
    bit_run run = {0};
    Dwarf_Die die;
    for (bool more = tas_debug_child(shapes->info, type, &die); more;
         more = tas_debug_next(shapes->info, &die)) {
        if ((dwarf_tag(&die) != DW_TAG_member && dwarf_tag(&die) != DW_TAG_inheritance) ||
            dwarf_hasattr(&die, DW_AT_declaration)) {
            continue;
        }
        const char *name = tas_debug_name(shapes->info, &die);
        if (!dwarf_hasattr(&die, DW_AT_bit_size)) {
            end_bit_run(shapes, &members, &run);
            add_plain_member(shapes, &members, &die, name,
                             number(&die, DW_AT_accessibility, access) != DW_ACCESS_public);
        } else if (name) {
            add_bitfield(shapes, &run, &die, name);
        }
        if (tag == DW_TAG_union_type) {
            end_bit_run(shapes, &members, &run);
            *plain = *plain && fills(&members, size);
            first = first.count > 0 ? first : members;
            members = (tas_list){0};
        }
    }
    end_bit_run(shapes, &members, &run);
    return tag == DW_TAG_union_type ? first : members;
}

static int compare_offsets(const void *left, const void *right) {
    const tas_field *a = left;
    const tas_field *b = right;
    if (a->offset != b->offset) {
        return a->offset < b->offset ? -1 : 1;
    }
    return a->size != b->size ? (a->size < b->size ? -1 : 1) : strcmp(a->name, b->name);
}

static tas_record assemble(tas_shapes *shapes, tas_list members, size_t size) {
    tas_list_sort(&members, sizeof(tas_shape), compare_offsets);
    tas_fields_make_unique(pool_of(shapes), &members, sizeof(tas_shape));
    tas_record record = {members.items, members.count, .height = 1, .weight = members.count};
    tas_list table = {0};
    size_t reached = 0;
    for (size_t i = 0; i < members.count; i++) {
        tas_shape *member = (tas_shape *)members.items + i;
        tas_field *field = &member->field;
        if (field->size == 0) {
            continue;
        }
        if (field->offset < reached || field->offset > size || field->size > size - field->offset) {
            /* C++ may put a member in the padding of another. */
            *member = (tas_shape){.field.name = field->name, .obstacle = "inside another member"};
            continue;
        }
        reached = field->offset + field->size;
        tas_list_add(pool_of(shapes), &table, field, sizeof *field);
        if (member->record) {
            record.weight += member->record->weight;
            record.height =
                member->record->height < record.height ? record.height : member->record->height + 1;
        }
    }
    record.whole.solid = fills(&members, size);
    record.whole.field = (tas_field){.size = table.count > 0 ? size : 0,
                                     .kind = TAS_STRUCT,
                                     .fields = table.items,
                                     .field_count = table.count,
                                     .struct_size = size};
    return record;
}

static void make_record(tas_shapes *shapes, Dwarf_Die *type, tas_record *out) {
    size_t size = number(type, DW_AT_byte_size, 0);
    bool plain = true;
    *out = assemble(shapes, read_members(shapes, type, size, &plain), size);
    if (!plain) {
        out->whole = unhashed(size, "a union");
        out->whole.field.name = out->member_count > 0 ? out->members->field.name : NULL;
    } else if (out->height > HEIGHT_LIMIT || out->weight > WEIGHT_LIMIT) {
        out->whole = unhashed(size, "too deeply nested");
    } else {
        const char *name = tas_debug_full_name(shapes->info, type);
        const char *keyword = dwarf_tag(type) == DW_TAG_union_type ? "union" : "struct";
        out->whole.record = out;
        out->whole.type_name = name && tas_debug_is_c(type)
                                   ? tas_pool_format(pool_of(shapes), "%s %s", keyword, name)
                                   : name;
    }
}

/* A C++ compiler defines a class in one source file, and only declares it in the others. */
static tas_shape declared_shape(tas_shapes *shapes, Dwarf_Die *type) {
    const char *name = tas_debug_name(shapes->info, type);
    tas_list found = {0};
    if (name) {
        found = tas_debug_find_types(shapes->info, tas_debug_full_name(shapes->info, type), name);
    }
    for (size_t i = 0; i < found.count; i++) {
        Dwarf_Die *definition = (Dwarf_Die *)found.items + i;
        if (dwarf_tag(definition) != DW_TAG_typedef) {
            return tas_shape_of(shapes, *definition);
        }
    }
    return unhashed(0, "of a type that the debug information only declares");
}

static int compare_entries(const void *left, const void *right) {
    uintptr_t a = (uintptr_t)((const cached_record *)left)->entry;
    uintptr_t b = (uintptr_t)((const cached_record *)right)->entry;
    return (a > b) - (a < b);
}

static tas_shape record_shape(tas_shapes *shapes, Dwarf_Die *type) {
    cached_record *const *known =
        tfind(&(cached_record){.entry = type->addr}, &shapes->records, compare_entries);
    if (known) {
        return (*known)->record.whole;
    }
    cached_record *made = tas_pool_allocate(pool_of(shapes), sizeof *made);
    if (!made) {
        return unhashed(0, NULL);
    }
    made->entry = type->addr;
    if (dwarf_hasattr(type, DW_AT_declaration)) {
        made->record.whole = declared_shape(shapes, type);
    } else {
        make_record(shapes, type, &made->record);
    }
    if (!tsearch(made, &shapes->records, compare_entries)) {
        POOL_FAIL(pool_of(shapes), TAS_ERROR_MEMORY, "out of memory");
    }
    return made->record.whole;
}

static tas_shape shape_by_tag(tas_shapes *shapes, Dwarf_Die *type) {
    switch (dwarf_tag(type)) {
    case DW_TAG_base_type:
        return base_shape(shapes, type);
    case DW_TAG_enumeration_type:
        return dwarf_hasattr(type, DW_AT_type) ? shape_behind(shapes, type)
                                               : base_shape(shapes, type);
    case DW_TAG_typedef:
        return typedef_shape(shapes, type);
    case DW_TAG_const_type:
    case DW_TAG_volatile_type:
    case DW_TAG_restrict_type:
    case DW_TAG_atomic_type:
        return shape_behind(shapes, type);
    case DW_TAG_pointer_type:
    case DW_TAG_reference_type:
    case DW_TAG_rvalue_reference_type:
    case DW_TAG_ptr_to_member_type:
        return pointer(type, "a pointer");
    case DW_TAG_array_type:
        return array_shape(shapes, type);
    case DW_TAG_structure_type:
    case DW_TAG_class_type:
    case DW_TAG_union_type:
        return record_shape(shapes, type);
    default:
        return unhashed(0, "of no known type");
    }
}

tas_shape tas_shape_of(tas_shapes *shapes, Dwarf_Die type) {
    if (shapes->depth == DEPTH_LIMIT) {
        tas_debug_damaged(shapes->info, "a type contains itself");
        return unhashed(0, NULL);
    }
    tas_debug_follow(shapes->info, &type, DW_AT_signature, &type);
    shapes->depth++;
    tas_shape shape = shape_by_tag(shapes, &type);
    shapes->depth--;
    return shape;
}

static void leave_to_pool(void *record) {
    (void)record;
}

void tas_shapes_release(tas_shapes *shapes) {
    tdestroy(shapes->records, leave_to_pool);
}
