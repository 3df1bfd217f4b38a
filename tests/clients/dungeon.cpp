// A C++17 game whose entities live in a std::vector, and whose levels load inside the step. It
// rewinds across a level change, quicksaves, and writes and reads a savestate and a movie.
#include <cstdio>
#include <exception>
#include <memory>
#include <stdexcept>
#include <string>
#include <tasline/tasline.h>
#include <vector>

namespace {

struct Pad {
    bool attack;
};

struct Monster {
    int32_t health;
    float x;
};

const tas_field pad_fields[] = {TAS_FIELD(Pad, attack, TAS_BOOL)};
const tas_field monster_fields[] = {
    TAS_FIELD(Monster, health, TAS_I32),
    TAS_FIELD(Monster, x, TAS_F32),
};

struct Dungeon {
    uint32_t level = 0;
    tas_random random{};
    std::string title;
    std::vector<Monster> monsters;
    uint32_t level_on_screen = 0; // derived from the state, as textures would be

    void enter(uint32_t next) {
        level = level_on_screen = next;
        title = "Cellar " + std::string(level, 'I');
        tas_random_seed(&random, level, 0);
        monsters.assign(size_t{4} * level, Monster{3, 0});
    }

    void step(const Pad &pad) {
        for (Monster &monster : monsters) {
            monster.x += tas_random_float(&random);
        }
        if (pad.attack && --monsters.back().health == 0) {
            monsters.pop_back();
        }
        if (monsters.empty()) {
            enter(level + 1);
        }
    }

    void transfer(tas_io *io) {
        tas_io_values(io, "level", TAS_U32, &level, 1);
        tas_io_values(io, "random", TAS_U64, &random, 2);
        title.resize(tas_io_count(io, "title", title.size()));
        tas_io_values(io, "title", TAS_BYTES, title.data(), title.size());
        monsters.resize(tas_io_count(io, "monsters", monsters.size()));
        tas_io_structs(io, "monsters", monsters.data(), monsters.size(), sizeof(Monster),
                       monster_fields, TAS_COUNT(monster_fields));
    }
};

// No exception may cross the library.
template <typename Body> tas_status guarded(Body body) noexcept {
    try {
        body();
        return TAS_OK;
    } catch (const std::exception &error) {
        return tas_fail(error.what());
    }
}

void must(tas_status status) {
    if (status != TAS_OK) {
        throw std::runtime_error(tas_last_error());
    }
}

template <typename Object> using Owned = std::unique_ptr<Object, void (*)(Object *)>;

Owned<tas_state> make_state(Dungeon &dungeon) {
    tas_state_desc desc{};
    desc.game = "dungeon";
    tas_state *made = nullptr;
    must(tas_state_create(&desc, &made));
    Owned<tas_state> state(made, tas_state_destroy);

    dungeon.enter(1);
    tas_block_desc block{};
    block.name = "dungeon";
    block.user = &dungeon;
    block.io = [](void *user, tas_io *io) {
        return guarded([&] { static_cast<Dungeon *>(user)->transfer(io); });
    };
    block.restored = [](void *user) {
        auto *restored = static_cast<Dungeon *>(user);
        restored->level_on_screen = restored->level;
    };
    must(tas_state_add(state.get(), &block));
    return state;
}

Owned<tas_timeline> make_timeline(tas_state *state, Dungeon &dungeon) {
    tas_timeline_desc desc{};
    desc.state = state;
    desc.user = &dungeon;
    desc.step = [](void *user, const void *input, tas_step *) {
        const Pad &pad = *static_cast<const Pad *>(input);
        return guarded([&] { static_cast<Dungeon *>(user)->step(pad); });
    };
    desc.input_size = sizeof(Pad);
    desc.input_fields = pad_fields;
    desc.input_field_count = TAS_COUNT(pad_fields);
    tas_timeline *timeline = nullptr;
    must(tas_timeline_create(&desc, &timeline));
    return {timeline, tas_timeline_destroy};
}

std::vector<char> save_state(tas_state *state) {
    size_t size = 0;
    must(tas_state_save(state, nullptr, 0, &size));
    std::vector<char> bytes(size);
    must(tas_state_save(state, bytes.data(), bytes.size(), &size));
    return bytes;
}

std::vector<char> save_movie(tas_timeline *timeline) {
    size_t size = 0;
    must(tas_timeline_save(timeline, nullptr, 0, &size));
    std::vector<char> bytes(size);
    must(tas_timeline_save(timeline, bytes.data(), bytes.size(), &size));
    return bytes;
}

// What follows checks the game against one that never met the library.
constexpr int frames = 100;

Pad pad_at(tas_frame frame) {
    return {frame % 2 == 0};
}

void expect(bool holds, const std::string &what) {
    if (!holds) {
        throw std::runtime_error("expected " + what);
    }
}

void expect_frame(const Dungeon &dungeon, tas_frame frame) {
    Dungeon plain;
    plain.enter(1);
    for (tas_frame i = 0; i < frame; i++) {
        plain.step(pad_at(i));
    }
    bool same = dungeon.level == plain.level && dungeon.level_on_screen == plain.level &&
                dungeon.title == plain.title && dungeon.random.state == plain.random.state &&
                dungeon.monsters.size() == plain.monsters.size();
    for (size_t i = 0; same && i < plain.monsters.size(); i++) {
        same = dungeon.monsters[i].health == plain.monsters[i].health &&
               dungeon.monsters[i].x == plain.monsters[i].x;
    }
    expect(same, "the state of frame " + std::to_string(frame));
}

struct Saves {
    std::vector<char> savestate, movie;
};

Saves play_and_rewind_across_levels() {
    Dungeon dungeon;
    auto state = make_state(dungeon);
    auto timeline = make_timeline(state.get(), dungeon);
    for (int frame = 0; frame < frames; frame++) {
        Pad pad = pad_at(frame);
        must(tas_timeline_record(timeline.get(), &pad));
    }
    expect(dungeon.level == 3, "to reach the third level");
    must(tas_timeline_check(timeline.get(), frames, nullptr));
    Saves saves{save_state(state.get()), save_movie(timeline.get())};
    for (int frame = frames - 1; frame >= 0; frame--) {
        must(tas_timeline_seek(timeline.get(), frame));
        expect_frame(dungeon, frame);
    }
    return saves;
}

void load_a_savestate_and_then_a_quicksave(const std::vector<char> &savestate) {
    Dungeon dungeon;
    auto state = make_state(dungeon);
    tas_snapshot *taken = nullptr;
    must(tas_snapshot_take(state.get(), &taken));
    Owned<tas_snapshot> quicksave(taken, tas_snapshot_destroy);

    must(tas_state_load(state.get(), savestate.data(), savestate.size()));
    expect_frame(dungeon, frames);
    must(tas_state_restore(state.get(), quicksave.get()));
    expect_frame(dungeon, 0);
}

void replay_a_movie(const std::vector<char> &movie) {
    Dungeon dungeon;
    auto state = make_state(dungeon);
    auto timeline = make_timeline(state.get(), dungeon);
    const std::vector<char> empty;
    expect(tas_timeline_load(timeline.get(), empty.data(), empty.size()) == TAS_ERROR_CORRUPT,
           "an empty file to be no movie");
    must(tas_timeline_load(timeline.get(), movie.data(), movie.size()));
    expect(tas_timeline_caveats(timeline.get(), nullptr) == 0, "no caveats");
    must(tas_timeline_verify(timeline.get(), nullptr, nullptr));
    must(tas_timeline_seek(timeline.get(), tas_timeline_length(timeline.get())));
    expect_frame(dungeon, frames);
}

} // namespace

int main() {
    try {
        Saves saves = play_and_rewind_across_levels();
        load_a_savestate_and_then_a_quicksave(saves.savestate);
        replay_a_movie(saves.movie);
    } catch (const std::exception &error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
}
