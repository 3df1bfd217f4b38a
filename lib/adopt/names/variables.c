#include "adopt/names/variables.h"

#include "adopt/names/names.h"
#include "adopt/names/shapes.h"

#include <dwarf.h>

typedef struct reader {
    tas_shapes shapes;
    tas_list globals;
    Dwarf_Die *variable;
    Dwarf_Attribute location;
} reader;

static bool read_address(reader *reading, Dwarf_Op *operation, size_t *out) {
    Dwarf_Addr address = operation->number;
    Dwarf_Attribute indexed;
    bool known = operation->atom == DW_OP_addr ||
                 (operation->atom == DW_OP_addrx &&
                  dwarf_getlocation_attr(&reading->location, operation, &indexed) == 0 &&
                  dwarf_formaddr(&indexed, &address) == 0);
    *out = (size_t)address;
    return known && tas_elf_file_holds(reading->shapes.info->file, *out, 1);
}

static bool covers(const tas_field *field, size_t offset) {
    return offset >= field->offset && offset - field->offset < field->size;
}

/* The member or element of `field` that is `size` bytes at `offset`; of size zero if none is. */
static tas_field narrow(tas_pool *pool, tas_field field, size_t offset, size_t size) {
    static const uint8_t widths[] = {
        [TAS_BOOL] = 1, [TAS_U8] = 1,  [TAS_U16] = 2, [TAS_U32] = 4, [TAS_U64] = 8, [TAS_I8] = 1,
        [TAS_I16] = 2,  [TAS_I32] = 4, [TAS_I64] = 8, [TAS_F32] = 4, [TAS_F64] = 8, [TAS_BYTES] = 1,
    };
    while (offset > 0 || size != field.size) {
        size_t stride = field.kind == TAS_STRUCT ? field.struct_size : widths[field.kind];
        size_t member = 0;
        while (member < field.field_count && !covers(&field.fields[member], offset)) {
            member++;
        }
        if (stride < field.size) {
            field.name = tas_pool_format(pool, "%s[%zu]", field.name, offset / stride);
            field.size = stride;
            offset %= stride;
        } else if (member < field.field_count) {
            const char *outer = field.name;
            field = field.fields[member];
            field.name = tas_pool_format(pool, "%s.%s", outer, field.name);
            offset -= field.offset;
        } else {
            return (tas_field){.name = field.name};
        }
    }
    return field;
}

/* Adds the variable, or the piece of it at `offset`, if the operations place it among the globals.
 */
static void add_piece(reader *reading, Dwarf_Op *operations, size_t count, size_t offset,
                      size_t size) {
    tas_debug_info *info = reading->shapes.info;
    size_t address = 0;
    Dwarf_Die type;
    if (count == 0 || !read_address(reading, operations, &address) ||
        !tas_debug_follow(info, reading->variable, DW_AT_type, &type)) {
        return;
    }
    /* Clang stores a variable that takes only two values as one byte. */
    bool shrunk = count > 1 && operations[1].atom == DW_OP_deref_size && operations[1].number == 1;
    const char *name = tas_debug_full_name(info, reading->variable);
    if (!name || (count > 1 && !shrunk)) {
        return;
    }
    tas_field field = tas_shape_of(&reading->shapes, type).field;
    field.name = name;
    field = size > 0 ? narrow(&info->file->pool, field, offset, size) : field;
    field = shrunk ? (tas_field){.name = field.name, .size = 1, .kind = TAS_U8} : field;
    field.offset = address;
    tas_global global = {field, name, tas_debug_source(info, reading->variable)};
    tas_list_add(&info->file->pool, &reading->globals, &global, sizeof global);
}

/* An optimiser may scatter a static struct or array, and then its location lists the pieces. */
static void add_variable(reader *reading) {
    Dwarf_Op *operations = NULL;
    size_t count = 0;
    dwarf_attr(reading->variable, DW_AT_location, &reading->location);
    if (dwarf_getlocation(&reading->location, &operations, &count) != 0 || count == 0) {
        return; /* a local that moves between registers */
    }
    size_t first = 0;
    size_t offset = 0;
    for (size_t i = 0; i < count; i++) {
        if (operations[i].atom == DW_OP_piece) {
            size_t size = (size_t)operations[i].number;
            add_piece(reading, operations + first, i - first, offset, size);
            offset += size;
            first = i + 1;
        }
    }
    if (first == 0) {
        add_piece(reading, operations, count, 0, 0);
    }
}

tas_list tas_read_variables(tas_debug_info *info) {
    reader reading = {.shapes.info = info};
    for (size_t i = 0; i < info->variables.count; i++) {
        reading.variable = (Dwarf_Die *)info->variables.items + i;
        add_variable(&reading);
    }
    tas_shapes_release(&reading.shapes);
    return reading.globals;
}
