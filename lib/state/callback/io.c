#include "state/callback/io.h"

#include "base/bits.h"
#include "state/callback/image.h"
#include "state/state.h"

#include <string.h>

enum {
    PROMISE_LIMIT = 4
};

/* The entries that are yet to be loaded. An image's are sorted only once one is asked for out of
 * turn, since most callbacks load in the order of saving. */
typedef struct queue {
    tas_entries entries;
    size_t next;            /* while they are not sorted, those before this are taken */
    const tas_entry **room; /* for sorting them */
    size_t *taken;          /* once they are: at the first of each name, how many of it are taken */
    size_t ordinal;         /* among its namesakes, of the sorted entry that was last found */
} queue;

struct tas_io {
    tas_state *state;
    tas_block *block;
    tas_status status;
    uint32_t version;
    uint32_t previous_term;
    bool loading;

    tas_image_writer writer;
    size_t zeroed; /* as in tas_block */
    size_t buffers_end;
    /* Names that were counted and are yet to be transferred. Unsaved, they would load as defaults.
     */
    char (*promises)[TAS_NAME_LIMIT + 1];
    size_t promise_count;
    tas_range_fn trace;
    void *trace_user;

    queue saved;
    queue defaults;
};

static queue open_queue(tas_entries entries, size_t *taken, const tas_entry **room) {
    for (size_t i = 0; i < entries.count; i++) {
        taken[i] = 0;
    }
    return (queue){.entries = entries, .room = room, .taken = taken};
}

static const tas_entry *find_sorted(queue *waiting, const char *name, size_t skipped, bool take) {
    tas_span named = tas_entries_named(&waiting->entries, name);
    if (!waiting->entries.by_name || named.begin == named.end ||
        named.begin + waiting->taken[named.begin] + skipped >= named.end) {
        return NULL;
    }
    waiting->ordinal = waiting->taken[named.begin] + skipped;
    waiting->taken[named.begin] += take;
    return waiting->entries.by_name[named.begin + waiting->ordinal];
}

static void sort_queue(queue *waiting) {
    tas_entries_sort_into(&waiting->entries, waiting->room);
    for (size_t i = 0; i < waiting->next; i++) {
        find_sorted(waiting, waiting->entries.items[i].name, 0, true);
    }
}

static const tas_entry *find_queued(queue *waiting, const char *name, bool take) {
    const tas_entries *entries = &waiting->entries;
    if (!entries->by_name && entries->count > 0) {
        const tas_entry *entry = &entries->items[waiting->next];
        if (waiting->next < entries->count && strcmp(entry->name, name) == 0) {
            waiting->next += take;
            return entry;
        }
        sort_queue(waiting);
    }
    return find_sorted(waiting, name, 0, take);
}

/* For a name whose saved entries have run out: the default that has the same place among them. */
static const tas_entry *find_default(tas_io *io, const char *name, bool take) {
    if (!io->defaults.taken) {
        io->defaults = open_queue(io->block->defaults, io->block->defaults_taken, NULL);
    }
    tas_span saved = tas_entries_named(&io->saved.entries, name);
    return find_sorted(&io->defaults, name, saved.end - saved.begin, take);
}

/* Tells whether there was one. */
static bool withdraw_promise(tas_io *io, const char *name) {
    for (size_t i = 0; i < io->promise_count; i++) {
        if (strcmp(io->promises[i], name) == 0) {
            memmove(io->promises[i], io->promises[--io->promise_count], sizeof io->promises[i]);
            return true;
        }
    }
    return false;
}

static void promise(tas_io *io, const char *name) {
    withdraw_promise(io, name);
    if (io->promise_count < PROMISE_LIMIT) {
        memcpy(io->promises[io->promise_count++], name, strlen(name) + 1);
    }
}

/* Makes a failure stick. */
static tas_status conclude(tas_io *io, const char *name, tas_status status) {
    if (status != TAS_OK) {
        io->status = TAS_ERROR_IN(status, "entry \"%s\"", name ? name : "");
    }
    return status;
}

/* The entry's term is left in `previous_term`. */
static tas_status look_up(tas_io *io, const tas_description *description, size_t count,
                          const tas_layout **out) {
    if (!description->name) {
        return TAS_ERROR(TAS_ERROR_ARGUMENT, "it has no name");
    }
    tas_entry_names *entry_names = &io->state->entry_names;
    uint32_t previous = io->previous_term;
    bool first = previous == TAS_NO_TERM;
    uint32_t term = first ? io->block->first_term : entry_names->terms[previous].successor;
    TAS_TRY(tas_entry_names_intern(entry_names, description, term, &term));
    *(first ? &io->block->first_term : &entry_names->terms[previous].successor) = term;
    io->previous_term = term;
    *out = entry_names->terms[term].layout;
    size_t limit = tas_min(UINT32_MAX, SIZE_MAX / 2 / (*out)->size);
    if (count > limit) {
        return TAS_ERROR(TAS_ERROR_LIMIT, "it has %zu elements, and the limit is %zu", count,
                         limit);
    }
    return TAS_OK;
}

static tas_status add_entry(tas_io *io, const char *name, size_t count, size_t size,
                            uint8_t **data) {
    withdraw_promise(io, name);
    return tas_image_add(&io->writer, io->previous_term, (uint32_t)count, size, data);
}

static tas_status load_entry(tas_io *io, const char *name, const tas_layout *layout, void *native,
                             size_t count) {
    bool counted = withdraw_promise(io, name);
    const tas_entry *saved = find_queued(&io->saved, name, true);
    if (saved && tas_entry_fits(saved, layout, count)) {
        tas_layout_unpack(layout, saved->data, count, native);
        return TAS_OK;
    }
    /* What an array held on registration says nothing of its elements now, but a lone struct's
     * added fields have their defaults. */
    const tas_entry *initial = NULL;
    if (!saved) {
        initial = find_default(io, name, true);
    } else if (count == 1 && !counted) {
        initial = tas_entries_find(&io->block->defaults, name, io->saved.ordinal);
    }
    tas_layout_zero(layout, count, native);
    if (initial && initial->layout->schema == layout->schema) {
        tas_layout_unpack(layout, initial->data, tas_min(initial->count, count), native);
    }
    return saved ? tas_entry_migrate(saved, layout, count, TAS_FORM_NATIVE, &io->state->memory,
                                     native)
                 : TAS_OK;
}

static tas_status transfer(tas_io *io, const tas_description *description, void *native,
                           size_t count) {
    const tas_layout *layout = NULL;
    TAS_TRY(look_up(io, description, count, &layout));
    if (!native && count > 0) {
        return TAS_ERROR(TAS_ERROR_ARGUMENT, "its %zu elements are at a null pointer", count);
    }
    if (io->loading) {
        return load_entry(io, description->name, layout, native, count);
    }
    if (io->trace && count > 0) {
        io->trace(io->trace_user, native, count * layout->size);
    }
    uint8_t *data = NULL;
    TAS_TRY(add_entry(io, description->name, count, count * layout->packed_size, &data));
    tas_layout_pack(layout, native, count, data);
    return TAS_OK;
}

static tas_status hand_out_buffer(tas_io *io, const char *name, void **bytes, size_t *size) {
    if (!bytes || !size) {
        return TAS_ERROR(TAS_ERROR_ARGUMENT, "tas_io_buffer needs both bytes and size");
    }
    const tas_layout *layout = NULL;
    tas_description description = {.name = name, .scalar = tas_layout_scalar(TAS_BYTES)};
    TAS_TRY(look_up(io, &description, io->loading ? 0 : *size, &layout));
    if (!io->loading) {
        uint8_t *data = NULL;
        TAS_TRY(add_entry(io, name, *size, *size, &data));
        size_t end = io->writer.buffer->size;
        *bytes = end <= io->zeroed ? data : memset(data, 0, *size);
        io->buffers_end = end;
        return TAS_OK;
    }
    withdraw_promise(io, name);
    const tas_entry *entry = find_queued(&io->saved, name, true);
    entry = entry ? entry : find_default(io, name, true);
    if (entry) {
        if (entry->layout->kind != TAS_BYTES && entry->layout->kind != TAS_U8) {
            return TAS_ERROR(TAS_ERROR_MISMATCH, "it was saved as another kind than bytes");
        }
        *bytes = (void *)entry->data;
        *size = entry->count;
    } else {
        static const uint64_t nothing[2] = {0};
        *bytes = (void *)nothing;
    }
    return TAS_OK;
}

bool tas_io_loading(const tas_io *io) {
    return io && io->loading;
}

uint32_t tas_io_version(const tas_io *io) {
    return io ? io->version : 0;
}

size_t tas_io_count(tas_io *io, const char *name, size_t count) {
    if (!io || io->status != TAS_OK || conclude(io, name, tas_check_name("it", name)) != TAS_OK) {
        return count;
    }
    promise(io, name);
    if (!io->loading) {
        return count;
    }
    const tas_entry *entry = find_queued(&io->saved, name, false);
    entry = entry ? entry : find_default(io, name, false);
    return entry ? entry->count : 0;
}

tas_status tas_io_values(tas_io *io, const char *name, tas_kind kind, void *values, size_t count) {
    TAS_NEED(io);
    TAS_TRY(io->status);
    tas_description description = {.name = name, .scalar = tas_layout_scalar(kind)};
    if (!description.scalar) {
        return conclude(io, name,
                        TAS_ERROR(TAS_ERROR_ARGUMENT, "its kind, %lu, is not that of a value",
                                  (unsigned long)kind));
    }
    return conclude(io, name, transfer(io, &description, values, count));
}

tas_status tas_io_structs(tas_io *io, const char *name, void *structs, size_t count,
                          size_t struct_size, const tas_field *fields, size_t field_count) {
    TAS_NEED(io);
    TAS_TRY(io->status);
    tas_description description = {name, NULL, fields, field_count, struct_size};
    return conclude(io, name, transfer(io, &description, structs, count));
}

tas_status tas_io_buffer(tas_io *io, const char *name, void **bytes, size_t *size) {
    TAS_NEED(io);
    if (bytes) {
        *bytes = NULL;
    }
    if (size && io->loading) {
        *size = 0;
    }
    TAS_TRY(io->status);
    return conclude(io, name, hand_out_buffer(io, name, bytes, size));
}

static tas_status run(tas_io *io, tas_io_fn function) {
    io->previous_term = TAS_NO_TERM;
    unsigned begun = tas_callback_begin(io->state, io->block);
    tas_status status = tas_callback_end(io->state, begun, function(io->block->desc.user, io));
    return io->status != TAS_OK ? io->status : status;
}

tas_status tas_io_save(tas_state *state, tas_block *block, tas_buffer *image, tas_memory *memory) {
    char promises[PROMISE_LIMIT][TAS_NAME_LIMIT + 1];
    tas_io io = {.state = state,
                 .block = block,
                 .version = state->version,
                 .writer = {.buffer = image, .memory = memory},
                 .promises = promises};
    image->size = 0;
    bool is_own = image == &block->image;
    io.zeroed = is_own ? block->zeroed : 0;
    tas_status status = run(&io, block->desc.io);
    if (is_own) {
        block->zeroed = 0;
        block->buffers_end = io.buffers_end;
    }
    TAS_TRY(status);
    if (io.promise_count > 0) {
        return TAS_ERROR(TAS_ERROR_ARGUMENT,
                         "entry \"%s\" was counted but not transferred; transfer it even if empty",
                         promises[0]);
    }
    size_t count = io.writer.entry_count;
    TAS_TRY(TAS_GROW(&state->memory, state->entries, state->entry_capacity, count));
    if (count > state->sorted_capacity) {
        TAS_TRY(tas_grow_array(&state->memory, (void *)&state->sorted_entries,
                               &state->sorted_capacity, count, sizeof(const tas_entry *)));
    }
    return TAS_GROW(&state->memory, state->taken, state->taken_capacity, count);
}

tas_status tas_io_trace(tas_state *state, tas_block *block, tas_range_fn trace, void *user) {
    char promises[PROMISE_LIMIT][TAS_NAME_LIMIT + 1];
    tas_buffer image = {0};
    tas_io io = {.state = state,
                 .block = block,
                 .version = state->version,
                 .writer = {.buffer = &image, .memory = &state->memory},
                 .promises = promises,
                 .trace = trace,
                 .trace_user = user};
    tas_status status = run(&io, block->desc.io);
    tas_buffer_release(&image, &state->memory);
    return status;
}

tas_status tas_io_load(tas_state *state, tas_block *block, tas_io_fn function, tas_entries entries,
                       uint32_t version) {
    TAS_TRY(TAS_GROW(&state->memory, state->taken, state->taken_capacity, entries.count));
    char promises[PROMISE_LIMIT][TAS_NAME_LIMIT + 1];
    tas_io io = {.state = state,
                 .block = block,
                 .version = version,
                 .loading = true,
                 .promises = promises,
                 .saved = open_queue(entries, state->taken, state->sorted_entries)};
    return run(&io, function);
}
