#!/usr/bin/env bash
# usage: cli_describe.sh TOOL. What `tasline describe` prints compiles, and is the types' own layout.
# shellcheck source=tests/support/tap.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/../support/tap.sh"

tool=$(realpath -- "$1")
zoo=$root/tests/names
flags=(-Wall -Wextra -Werror -I "$zoo" -I "$root/include")
cd "$scratch" || exit
"${cc[@]}" -g -shared -fPIC "$zoo/zoo.c" -o zoo.so || exit

tables_for_c_compile_and_list_the_members() {
    "$tool" describe zoo.so level >tables.h 2>notes
    grep -Fx 'left out of player_s_fields: target, a pointer' notes
    cat >list.c <<'END'
#include "zoo.h"
#include "tables.h"
#include <stdio.h>
static void list(const tas_field *fields, size_t count) {
    for (size_t i = 0; i < count; i++) {
        printf("%s:%u ", fields[i].name, fields[i].kind);
        list(fields[i].fields, fields[i].field_count);
    }
}
int main(void) {
    list(level_fields, TAS_COUNT(level_fields));
}
END
    "${cc[@]}" -std=c11 -pedantic "${flags[@]}" list.c -o list
    diff <(./list) <(printf '%s ' boss:13 alive:1 ammo:7 position:13 x:10 y:10 held:8 name:12 \
        fuel:11 pockets:13 item:2 since:5 rgba:4 spawns:13 x:10 y:10 wave:10)
}

tables_for_classes_and_templates_compile() {
    c++ -g -shared -fPIC "$zoo/body.cpp" "$zoo/classes.cpp" -o classes.so
    "$tool" describe classes.so game::Ship >tables.h
    grep -F 'TAS_FIELD(game_Ship_bays_type, items, TAS_U16)' tables.h
    printf '#include "classes.hpp"\n#include "tables.h"\n' |
        c++ "${flags[@]}" -Wno-invalid-offsetof -fsyntax-only -I . -x c++ -
}

# refuses CODE WORDS ARGUMENT...
refuses() {
    local status=0
    "$tool" describe "${@:3}" >printed 2>said || status=$?
    cat said
    ((status == $1))
    grep -qF -- "$2" said
    test ! -s printed
}

a_refusal_has_its_exit_code_and_prints_no_tables() {
    strip zoo.so -o stripped.so
    refuses 2 'at least one type' zoo.so
    refuses 3 'no type "vec3"' zoo.so vec2 vec3
    refuses 3 'is stripped' stripped.so vec2
    refuses 3 'not a linked ELF' "$zoo/zoo.c" vec2
    refuses 4 'absent.so' absent.so vec2
}

check tables_for_c_compile_and_list_the_members
check tables_for_classes_and_templates_compile
check a_refusal_has_its_exit_code_and_prints_no_tables
