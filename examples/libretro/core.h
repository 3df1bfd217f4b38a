/* A libretro core: a shared library, and the functions that a host calls in it. */
#ifndef LIBRETRO_CORE_H
#define LIBRETRO_CORE_H

#include <libretro.h>
#include <tasline/adopt/module.h>

typedef struct core_library {
    void *handle;       /* if it is loaded as usual */
    tas_module *module; /* if it is adopted */
    unsigned (*api_version)(void);
    void (*init)(void);
    void (*deinit)(void);
    void (*get_system_info)(struct retro_system_info *info);
    void (*get_system_av_info)(struct retro_system_av_info *info);
    void (*set_environment)(retro_environment_t callback);
    void (*set_video_refresh)(retro_video_refresh_t callback);
    void (*set_audio_sample)(retro_audio_sample_t callback);
    void (*set_audio_sample_batch)(retro_audio_sample_batch_t callback);
    void (*set_input_poll)(retro_input_poll_t callback);
    void (*set_input_state)(retro_input_state_t callback);
    void (*set_controller_port_device)(unsigned port, unsigned device);
    bool (*load_game)(const struct retro_game_info *game);
    void (*unload_game)(void);
    void (*reset)(void);
    void (*run)(void);
    size_t (*serialize_size)(void);
    bool (*serialize)(void *data, size_t size);
    bool (*unserialize)(const void *data, size_t size);
    void *(*get_memory_data)(unsigned id);
    size_t (*get_memory_size)(unsigned id);
} core_library;

/* `adoption` is null, or the module's options but for its path. */
tas_status core_open(core_library *core, const char *path, const tas_module_desc *adoption);
void core_close(core_library *core);

/* Runs a function that calls the core. It fails if that fills an adopted core's heap. */
tas_status core_call(const core_library *core, void (*function)(void *user));

/* tas_fail() with the message "subject: problem". */
tas_status core_fail(const char *subject, const char *problem);

#endif
