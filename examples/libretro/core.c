#include "core.h"

#include <stdio.h>
#include <string.h>

#ifdef _WIN32
#include <windows.h>
#define open_library(path) LoadLibraryA(path)
#define library_error() "Windows could not load it"
#define find_symbol(handle, name) (void *)(uintptr_t)GetProcAddress(handle, name)
#define close_library(handle) FreeLibrary(handle)
#else
#include <dlfcn.h>
#define open_library(path) dlopen(path, RTLD_NOW | RTLD_LOCAL)
#define library_error() dlerror()
#define find_symbol(handle, name) dlsym(handle, name)
#define close_library(handle) dlclose(handle)
#endif

// clang-format off
#define SYMBOL(name) {"retro_" #name, offsetof(core_library, name)}
static const struct {
    const char *name;
    size_t offset;
} symbols[] = {
    SYMBOL(api_version), SYMBOL(init), SYMBOL(deinit),
    SYMBOL(get_system_info), SYMBOL(get_system_av_info),
    SYMBOL(set_environment), SYMBOL(set_video_refresh),
    SYMBOL(set_audio_sample), SYMBOL(set_audio_sample_batch),
    SYMBOL(set_input_poll), SYMBOL(set_input_state), SYMBOL(set_controller_port_device),
    SYMBOL(load_game), SYMBOL(unload_game), SYMBOL(reset), SYMBOL(run),
    SYMBOL(serialize_size), SYMBOL(serialize), SYMBOL(unserialize),
    SYMBOL(get_memory_data), SYMBOL(get_memory_size),
};
// clang-format on

tas_status core_fail(const char *subject, const char *problem) {
    char message[1024];
    snprintf(message, sizeof message, "%s: %s", subject, problem);
    tas_fail(message);
    return TAS_ERROR_CALLBACK;
}

static tas_status load(core_library *core, const char *path, const tas_module_desc *adoption) {
    if (adoption) {
        tas_module_desc desc = *adoption;
        desc.path = path;
        return tas_module_load(&desc, &core->module);
    }
    /* Without a slash, the loader would search the system's folders instead of this one. */
    char file[4096];
    snprintf(file, sizeof file, "%s%s", strpbrk(path, "/\\") ? "" : "./", path);
    core->handle = open_library(file);
    return core->handle ? TAS_OK : core_fail("cannot load the core", library_error());
}

static bool find(const core_library *core, const char *name, void *pointer) {
    if (core->module) {
        return tas_module_find(core->module, name, pointer) == TAS_OK;
    }
    void *function = find_symbol(core->handle, name);
    memcpy(pointer, (const void *)&function, sizeof function);
    return function != NULL;
}

tas_status core_open(core_library *core, const char *path, const tas_module_desc *adoption) {
    *core = (core_library){0};
    tas_status status = load(core, path, adoption);
    for (size_t i = 0; i < TAS_COUNT(symbols) && status == TAS_OK; i++) {
        if (!find(core, symbols[i].name, (char *)core + symbols[i].offset)) {
            status = core_fail(path, "not a libretro core");
        }
    }
    if (status == TAS_OK && (!core->api_version || core->api_version() != RETRO_API_VERSION)) {
        status = core_fail(path, "made for another version of libretro");
    }
    if (status != TAS_OK) {
        core_close(core);
    }
    return status;
}

void core_close(core_library *core) {
    if (core->handle) {
        close_library(core->handle);
    }
    tas_module_destroy(core->module);
    *core = (core_library){0};
}

tas_status core_call(const core_library *core, void (*function)(void *user)) {
    if (core->module) {
        return tas_module_run(core->module, function, NULL);
    }
    function(NULL);
    return TAS_OK;
}
