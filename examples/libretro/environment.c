#include "environment.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    MAX_OPTIONS = 512
};

typedef struct option {
    char key[96];
    char value[96];
} option;

static struct {
    char folder[4096];
    option options[MAX_OPTIONS];
    size_t option_count;
} environment;

static core_facts facts;

void environment_reset(const char *rom_path) {
    const char *slash = strrchr(rom_path, '/');
    snprintf(environment.folder, sizeof environment.folder, "%.*s",
             slash ? (int)(slash - rom_path) + 1 : 1, slash ? rom_path : ".");
    facts = (core_facts){.pixel_format = RETRO_PIXEL_FORMAT_0RGB1555};
    environment.option_count = 0;
}

const core_facts *environment_facts(void) {
    return &facts;
}

tas_status environment_add_block(tas_state *state) {
    tas_block_desc block = {.name = "facts", .data = &facts, .size = sizeof facts, .local = true};
    return tas_state_add(state, &block);
}

static void keep_ram(const struct retro_memory_map *map) {
    facts.ram_count = 0;
    for (size_t i = 0; i < map->num_descriptors && facts.ram_count < TAS_COUNT(facts.ram); i++) {
        const struct retro_memory_descriptor *area = &map->descriptors[i];
        if (area->ptr && area->len > 0 && !(area->flags & RETRO_MEMDESC_CONST)) {
            facts.ram[facts.ram_count++] = (region){(char *)area->ptr + area->offset, area->len};
        }
    }
}

/* Each value reads "Description; default|second|third". */
static void keep_defaults(const struct retro_variable *variable) {
    environment.option_count = 0;
    for (; variable && variable->key && environment.option_count < MAX_OPTIONS; variable++) {
        const char *choices = variable->value ? strstr(variable->value, "; ") : NULL;
        if (choices) {
            option *kept = &environment.options[environment.option_count++];
            snprintf(kept->key, sizeof kept->key, "%s", variable->key);
            snprintf(kept->value, sizeof kept->value, "%.*s", (int)strcspn(choices + 2, "|"),
                     choices + 2);
        }
    }
}

static bool look_up(struct retro_variable *variable) {
    variable->value = NULL;
    for (size_t i = 0; variable->key && i < environment.option_count; i++) {
        if (strcmp(environment.options[i].key, variable->key) == 0) {
            variable->value = environment.options[i].value;
        }
    }
    return variable->value != NULL;
}

static bool set_pixel_format(enum retro_pixel_format format) {
    bool known = format == RETRO_PIXEL_FORMAT_0RGB1555 || format == RETRO_PIXEL_FORMAT_RGB565 ||
                 format == RETRO_PIXEL_FORMAT_XRGB8888;
    if (known) {
        facts.pixel_format = format;
    }
    return known;
}

static void log_errors(enum retro_log_level level, const char *format, ...) {
    if (level == RETRO_LOG_ERROR) {
        va_list arguments;
        va_start(arguments, format);
        vfprintf(stderr, format, arguments);
        va_end(arguments);
    }
}

bool environment_answer(unsigned command, void *data) {
    switch (command) {
    case RETRO_ENVIRONMENT_GET_CAN_DUPE:
        *(bool *)data = true;
        return true;
    case RETRO_ENVIRONMENT_GET_SYSTEM_DIRECTORY:
    case RETRO_ENVIRONMENT_GET_SAVE_DIRECTORY:
        *(const char **)data = environment.folder;
        return true;
    case RETRO_ENVIRONMENT_SET_PIXEL_FORMAT:
        return set_pixel_format(*(const enum retro_pixel_format *)data);
    case RETRO_ENVIRONMENT_SET_GEOMETRY:
        facts.geometry = *(const struct retro_game_geometry *)data;
        return true;
    case RETRO_ENVIRONMENT_SET_SYSTEM_AV_INFO:
        facts.geometry = ((const struct retro_system_av_info *)data)->geometry;
        return true;
    case RETRO_ENVIRONMENT_SET_MEMORY_MAPS:
        keep_ram(data);
        return true;
    case RETRO_ENVIRONMENT_SET_VARIABLES:
        keep_defaults(data);
        return true;
    case RETRO_ENVIRONMENT_GET_VARIABLE:
        return data && look_up(data);
    case RETRO_ENVIRONMENT_GET_VARIABLE_UPDATE:
        *(bool *)data = false;
        return true;
    case RETRO_ENVIRONMENT_GET_LOG_INTERFACE:
        ((struct retro_log_callback *)data)->log = log_errors;
        return true;
    default:
        return false;
    }
}
