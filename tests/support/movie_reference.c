#include "support/movie_reference.h"

#include "support/support.h"

#include <stdio.h>

const tas_field reference_fields[3] = {
    TAS_FIELD(reference_input, jump, TAS_BOOL),
    TAS_FIELD(reference_input, keys, TAS_U8),
    TAS_FIELD(reference_input, stick, TAS_I32),
};

enum {
    LONGEST_RANGE = 300
};

typedef struct label {
    char text[16];
} label;

static const char *name_of(unsigned number, label *out) {
    (void)snprintf(out->text, sizeof out->text, "%u", number);
    return number == 0 ? "main" : out->text;
}

static reference_branch *current(reference *model) {
    return &model->now.branches[model->now.current];
}

static bool same_input(reference_input one, reference_input other) {
    return one.jump == other.jump && one.stick == other.stick &&
           memcmp(one.keys, other.keys, sizeof one.keys) == 0;
}

static tas_frame first_difference(const reference_branch *one, const reference_branch *other) {
    tas_frame frame = 0;
    while (frame < one->length && frame < other->length &&
           same_input(one->inputs[frame], other->inputs[frame])) {
        frame++;
    }
    return frame == one->length && frame == other->length ? TAS_NO_FRAME : frame;
}

static bool same_document(const reference_document *one, const reference_document *other) {
    bool same = one->count == other->count && one->current == other->current;
    for (size_t i = 0; same && i < one->count; i++) {
        const reference_branch *branch = &one->branches[i];
        same = branch->name == other->branches[i].name &&
               first_difference(branch, &other->branches[i]) == TAS_NO_FRAME &&
               memcmp(branch->notes, other->branches[i].notes, sizeof branch->notes) == 0;
    }
    return same;
}

reference *reference_create(void) {
    reference *model = calloc(1, sizeof *model);
    REQUIRE(model, "out of memory");
    model->now.count = model->versions[0].count = 1;
    return model;
}

reference_input reference_random_input(uint64_t *seed) {
    reference_input input = {0};
    if (random_below(seed, 3) == 0) {
        input.jump = random_below(seed, 2) == 0;
        input.keys[random_below(seed, 3)] = (uint8_t)random_below(seed, 3);
        input.stick = (int32_t)random_below(seed, 3) - 1;
    }
    return input;
}

static void note_change(reference *model, const reference_document *before) {
    model->first_changed = first_difference(&before->branches[before->current], current(model));
    model->unsaved = true;
    model->recording = false;
    if (model->first_changed != TAS_NO_FRAME && model->first_changed < model->played) {
        model->played = model->first_changed;
    }
}

/* Makes what was done to `now` an undo step, or part of the latest. */
static bool commit(reference *model, bool joins) {
    const reference_document *before = &model->versions[model->position];
    if (same_document(before, &model->now)) {
        return false;
    }
    tas_frame played = model->played;
    note_change(model, before);
    bool is_rerecord = model->played < played && before->current == model->now.current;
    model->counted = model->counted && joins;
    if (is_rerecord && !model->counted) {
        model->rerecords++;
        model->counted = true;
    }
    model->position += joins ? 0 : 1;
    REQUIRE(model->position <= REFERENCE_STEPS, "too many edits for the reference");
    model->last = model->position;
    model->versions[model->position] = model->now;
    model->joins = model->group_depth > 0;
    return true;
}

void reference_record(reference *model, tas_frame frame, reference_input input) {
    reference_branch *branch = current(model);
    bool goes_on = model->recording && frame == branch->length;
    memset(&branch->inputs[frame], 0, (size_t)(REFERENCE_FRAMES - frame) * sizeof input);
    branch->inputs[frame] = input;
    branch->length = frame + 1;
    if (commit(model, model->group_depth > 0 ? model->joins : goes_on)) {
        model->recording = model->group_depth == 0;
    }
}

void reference_clear_undo(reference *model) {
    model->versions[0] = model->now;
    model->position = model->last = 0;
    model->joins = model->recording = false;
}

static void reach(reference_branch *branch, tas_frame end) {
    branch->length = branch->length > end ? branch->length : end;
}

static void open_gap(reference_branch *branch, tas_frame first, tas_frame count) {
    for (tas_frame frame = REFERENCE_FRAMES - 1; count > 0 && frame >= first; frame--) {
        bool in_gap = frame < first + count;
        branch->inputs[frame] = in_gap ? (reference_input){0} : branch->inputs[frame - count];
        branch->notes[frame] = in_gap ? 0 : branch->notes[frame - count];
    }
    reach(branch, count > 0 ? first : 0);
    branch->length += count;
}

static void close_gap(reference_branch *branch, tas_frame first, tas_frame count) {
    for (tas_frame frame = first; frame < REFERENCE_FRAMES; frame++) {
        bool past = frame + count >= REFERENCE_FRAMES;
        branch->inputs[frame] = past ? (reference_input){0} : branch->inputs[frame + count];
        branch->notes[frame] = past ? 0 : branch->notes[frame + count];
    }
    if (branch->length > first) {
        branch->length = branch->length - count > first ? branch->length - count : first;
    }
}

/* The frame after the last input or marker. */
static tas_frame extent(const reference_branch *branch) {
    tas_frame end = REFERENCE_FRAMES;
    while (end > branch->length && branch->notes[end - 1] == 0) {
        end--;
    }
    return end;
}

typedef struct range {
    tas_frame first;
    tas_frame count;
} range;

static tas_status write_array(reference_branch *branch, tas_movie *movie, range at, bool inserts,
                              uint64_t *seed) {
    reference_input inputs[LONGEST_RANGE] = {0};
    bool blank = random_below(seed, 3) == 0;
    for (tas_frame i = 0; !blank && i < at.count; i++) {
        inputs[i] = reference_random_input(seed);
    }
    open_gap(branch, at.first, inserts ? at.count : 0);
    memcpy(&branch->inputs[at.first], inputs, (size_t)at.count * sizeof *inputs);
    reach(branch, at.count > 0 ? at.first + at.count : 0);
    return (inserts ? tas_movie_insert : tas_movie_paste)(movie, at.first, at.count,
                                                          blank ? NULL : inputs);
}

static tas_status set_control(reference_branch *branch, tas_movie *movie, range at,
                              uint64_t *seed) {
    size_t control = random_below(seed, 5);
    uint8_t byte = (uint8_t)random_below(seed, 3);
    int32_t stick = -byte;
    for (tas_frame frame = at.first; frame < at.first + at.count; frame++) {
        if (control == 0) {
            branch->inputs[frame].jump = byte != 0;
        } else if (control < 4) {
            branch->inputs[frame].keys[control - 1] = byte;
        } else {
            branch->inputs[frame].stick = stick;
        }
        reach(branch, frame + 1);
    }
    return tas_movie_set_control(movie, at.first, at.count, control,
                                 control < 4 ? (void *)&byte : (void *)&stick);
}

static tas_status edit_inputs(reference_branch *branch, tas_movie *movie, uint64_t *seed) {
    range at;
    at.first = (tas_frame)random_below(seed, (size_t)branch->length + 20) % REFERENCE_FRAMES;
    at.count = (tas_frame)random_below(seed, random_below(seed, 2) ? 4 : LONGEST_RANGE);
    tas_frame end = at.first + at.count;
    bool fits = (extent(branch) > end ? extent(branch) : end) + at.count < REFERENCE_FRAMES;
    switch (fits ? random_below(seed, 5) : 4) {
    case 0:
        return write_array(branch, movie, at, false, seed);
    case 1:
        return write_array(branch, movie, at, true, seed);
    case 2:
        return set_control(branch, movie, at, seed);
    case 3:
        open_gap(branch, end, at.count);
        memcpy(&branch->inputs[end], &branch->inputs[at.first],
               (size_t)at.count * sizeof(reference_input));
        return tas_movie_clone(movie, at.first, at.count);
    default:
        close_gap(branch, at.first, at.count);
        return tas_movie_delete(movie, at.first, at.count);
    }
}

static tas_status edit_marker(reference_branch *branch, tas_movie *movie, uint64_t *seed) {
    tas_frame frame = (tas_frame)random_below(seed, (size_t)branch->length + 20) % REFERENCE_FRAMES;
    tas_frame marked = tas_movie_marker_frame(movie, random_below(seed, 20));
    frame = marked != TAS_NO_FRAME && random_below(seed, 2) ? marked : frame;
    uint8_t note = (uint8_t)random_below(seed, 5);
    branch->notes[frame] = note;
    return tas_movie_set_marker(movie, frame, note ? name_of(note, &(label){0}) : NULL);
}

static tas_status edit_branches(reference *model, tas_movie *movie, uint64_t *seed) {
    reference_document *now = &model->now;
    size_t index = random_below(seed, now->count);
    size_t choice = random_below(seed, 6);
    label labels[2];
    const char *name = name_of(now->branches[index].name, &labels[0]);
    const char *new_name = name_of(++model->names, &labels[1]);
    if (choice < 2 && now->count < REFERENCE_BRANCHES) {
        now->branches[now->count] = *current(model);
        now->branches[now->count++].name = model->names;
        return tas_movie_add_branch(movie, new_name);
    }
    if (choice == 2) {
        now->branches[index].name = model->names;
        return tas_movie_rename_branch(movie, name, new_name);
    }
    if (choice == 3 && index != now->current) {
        now->count--;
        now->current -= index < now->current ? 1 : 0;
        for (size_t i = index; i < now->count; i++) {
            now->branches[i] = now->branches[i + 1];
        }
        return tas_movie_remove_branch(movie, name);
    }
    now->current = index;
    return tas_movie_switch_branch(movie, name);
}

static void travel(reference *model, tas_movie *movie, bool back) {
    tas_status status = back ? tas_movie_undo(movie) : tas_movie_redo(movie);
    if (model->position == (back ? 0 : model->last)) {
        REQUIRE_ERROR(status, TAS_ERROR_MISSING, "nothing to");
        return;
    }
    REQUIRE_OK(status);
    const reference_document *before = &model->versions[model->position];
    model->position = back ? model->position - 1 : model->position + 1;
    model->now = model->versions[model->position];
    model->joins = false;
    note_change(model, before);
}

static void change_group(reference *model, tas_movie *movie, uint64_t *seed) {
    if (random_below(seed, 3) == 0) {
        tas_movie_begin_group(movie);
        model->group_depth++;
    } else {
        tas_movie_end_group(movie);
        model->group_depth -= model->group_depth > 0 ? 1 : 0;
        model->joins = model->joins && model->group_depth > 0;
    }
}

tas_status reference_edit(reference *model, tas_movie *movie, uint64_t *seed) {
    model->first_changed = TAS_NO_FRAME;
    tas_status status = TAS_OK;
    size_t choice = random_below(seed, 24);
    if (choice < 8) {
        status = edit_inputs(current(model), movie, seed);
    } else if (choice < 14) {
        status = edit_marker(current(model), movie, seed);
    } else if (choice < 17) {
        status = edit_branches(model, movie, seed);
    } else if (choice < 19) {
        change_group(model, movie, seed);
    } else {
        travel(model, movie, choice < 22);
    }
    if (status == TAS_OK) {
        commit(model, model->joins);
    } else {
        model->now = model->versions[model->position];
    }
    return status;
}

static void require_equal_inputs(const reference_branch *branch, const tas_movie *movie) {
    static reference_input inputs[REFERENCE_FRAMES];
    REQUIRE(tas_movie_length(movie) == branch->length, "the lengths differ");
    REQUIRE_OK(tas_movie_copy(movie, 0, REFERENCE_FRAMES, inputs));
    tas_frame previous = TAS_NO_FRAME;
    for (tas_frame frame = 0; frame < REFERENCE_FRAMES; frame++) {
        REQUIRE(same_input(inputs[frame], branch->inputs[frame]), "input %d differs", (int)frame);
        if (!same_input(inputs[frame], (reference_input){0})) {
            REQUIRE(tas_movie_next_input(movie, previous) == frame, "wrong next input");
            REQUIRE(tas_movie_previous_input(movie, frame) == previous, "wrong previous input");
            previous = frame;
        }
    }
    REQUIRE(tas_movie_next_input(movie, previous) == TAS_NO_FRAME, "an input after the last");
    REQUIRE(tas_movie_previous_input(movie, INT64_MAX) == previous, "wrong last input");
}

/* Returns how many there are. */
static size_t require_equal_markers(const reference_branch *branch, const tas_movie *movie) {
    size_t count = 0;
    for (tas_frame frame = 0; frame < REFERENCE_FRAMES; frame++) {
        const char *note = tas_movie_marker(movie, frame);
        REQUIRE(!note == !branch->notes[frame], "frame %d is marked in only one", (int)frame);
        if (note) {
            REQUIRE(strcmp(note, name_of(branch->notes[frame], &(label){0})) == 0, "wrong note");
            REQUIRE(tas_movie_marker_frame(movie, count++) == frame, "markers are out of order");
        }
    }
    REQUIRE(tas_movie_marker_frame(movie, count) == TAS_NO_FRAME, "a marker after the last");
    return count;
}

void reference_require_equal(const reference *model, const tas_movie *movie) {
    const reference_document *now = &model->now;
    tas_movie_info info;
    tas_movie_get_info(movie, &info);
    REQUIRE(info.branch_count == now->count && info.branch == now->current, "the branches differ");
    for (size_t i = 0; i < now->count; i++) {
        label storage;
        const char *name = name_of(now->branches[i].name, &storage);
        REQUIRE(strcmp(tas_movie_branch_name(movie, i), name) == 0, "branch %s is lost", name);
    }
    REQUIRE(!tas_movie_branch_name(movie, now->count), "a branch after the last");
    const reference_branch *branch = &now->branches[now->current];
    require_equal_inputs(branch, movie);
    REQUIRE(info.marker_count == require_equal_markers(branch, movie), "wrong marker count");
    REQUIRE(info.can_undo == (model->position > 0), "wrong can_undo");
    REQUIRE(info.can_redo == (model->position < model->last), "wrong can_redo");
    REQUIRE(info.unsaved == model->unsaved, "wrong unsaved flag");
    REQUIRE(info.rerecords == model->rerecords, "wrong rerecord count");
}
