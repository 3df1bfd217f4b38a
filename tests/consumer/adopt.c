/* Prints why a module that is not there cannot be adopted. */
#include <stdio.h>
#include <tasline/adopt/module.h>

int main(void) {
    tas_module *module = NULL;
    tas_status status = tas_module_load(&(tas_module_desc){.path = "absent.so"}, &module);
    puts(tas_last_error());
    return status == TAS_OK;
}
