/* The program that docs/emulators.md walks through: rewind for a console that saves itself. */
#include <stdio.h>
#include <string.h>
#include <tasline/tasline.h>

typedef struct console {
    uint8_t ram[2048];
} console;

static void console_run_frame(console *machine) {
    machine->ram[0]++;
}

static size_t console_save_size(const console *machine) {
    return sizeof machine->ram;
}

static bool console_save(const console *machine, void *bytes, size_t size) {
    memcpy(bytes, machine->ram, size);
    return true;
}

static bool console_load(console *machine, const void *bytes, size_t size) {
    if (size != sizeof machine->ram) {
        return false;
    }
    memcpy(machine->ram, bytes, size);
    return true;
}

static tas_status transfer(void *machine, tas_io *io) {
    size_t size = console_save_size(machine);
    void *bytes = NULL;
    tas_status status = tas_io_buffer(io, "savestate", &bytes, &size);
    if (status != TAS_OK) {
        return status;
    }
    bool done = tas_io_loading(io) ? console_load(machine, bytes, size)
                                   : console_save(machine, bytes, size);
    return done ? TAS_OK : tas_fail("the console refused its savestate");
}

static bool start(console *machine, tas_state **state, tas_history **history) {
    tas_block_desc block = {.name = "console", .io = transfer, .user = machine};
    return !tas_state_create(NULL, state) && !tas_state_add(*state, &block) &&
           !tas_history_create(&(tas_history_desc){.state = *state}, history) &&
           !tas_history_capture(*history, 0);
}

static tas_status tick(console *machine, tas_history *history, tas_frame *frame, bool rewinding) {
    if (rewinding) {
        return tas_history_restore(history, *frame > 0 ? *frame - 1 : 0, frame);
    }
    console_run_frame(machine);
    return tas_history_capture(history, ++*frame);
}

int main(void) {
    static console machine;
    tas_state *state = NULL;
    tas_history *history = NULL;
    tas_frame frame = 0;
    bool played = start(&machine, &state, &history);
    for (int i = 0; played && i < 130; i++) {
        played = tick(&machine, history, &frame, i >= 100) == TAS_OK;
    }
    if (!played) {
        fprintf(stderr, "%s\n", tas_last_error());
    }
    tas_history_destroy(history);
    tas_state_destroy(state);
    return !played || frame != 70 || machine.ram[0] != 70;
}
