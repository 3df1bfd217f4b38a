// A game in C++: containers, virtual calls, statics, exceptions, and constructors that allocate.
#include "game.h"

#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <new>
#include <sstream>
#include <stdexcept>
#include <string>
#include <unordered_map>
#include <vector>

struct Citizen {
    virtual ~Citizen() = default;
    virtual void live(uint8_t input) = 0;
    virtual uint64_t digest() const = 0;
};

static uint64_t digest_of(const std::string &text) {
    return std::hash<std::string>{}(text);
}

struct Poet : Citizen {
    std::string poem = "a first line that is too long to lie inside the string";
    void live(uint8_t input) override {
        std::ostringstream line;
        line << ", " << input * 0.5;
        poem += line.str();
    }
    uint64_t digest() const override {
        return digest_of(poem);
    }
};

struct alignas(128) Banker : Citizen {
    std::deque<int> debts;
    void live(uint8_t input) override {
        debts.push_back(input);
    }
    uint64_t digest() const override {
        uint64_t sum = reinterpret_cast<uintptr_t>(this) % alignof(Banker);
        for (int debt : debts) {
            sum = mix(sum, static_cast<uint64_t>(debt));
        }
        return sum;
    }
};

struct Town {
    std::vector<std::unique_ptr<Citizen>> citizens;
    std::map<std::string, int> taxes{{"the tax on windows and on doors", 1}};
    std::unordered_map<int, std::shared_ptr<std::string>> signs;
    Town() {
        citizens.push_back(std::make_unique<Poet>());
    }
};

static Town town;
static std::vector<std::string> *chronicle;
uint32_t riots;

// These statics are made in the middle of a game, and the system would share them between copies.
inline std::vector<std::string> &open_chronicle() {
    static std::vector<std::string> pages{"in the beginning there was a long string"};
    static std::once_flag once;
    std::call_once(once, [] { pages.emplace_back("once"); });
    return pages;
}

void game_step(uint8_t input) {
    if (input % 4 == 0) {
        town.citizens.emplace_back(input % 8 ? static_cast<Citizen *>(new (std::nothrow) Poet)
                                             : new Banker);
    }
    if (town.citizens.size() > 6) {
        town.citizens.erase(town.citizens.begin() + input % 6);
    }
    for (const auto &citizen : town.citizens) {
        citizen->live(input);
        riots += dynamic_cast<Banker *>(citizen.get()) != nullptr;
    }
    town.taxes["a tax on the number " + std::to_string(input % 7)] += input;
    town.signs[input % 9] = std::make_shared<std::string>(input, 's');
    try {
        (void)town.citizens.at(input / 8);
    } catch (const std::out_of_range &error) {
        if (input > 240) {
            chronicle = &open_chronicle();
            chronicle->emplace_back(error.what());
        }
    }
}

uint64_t game_digest() {
    uint64_t digest = riots;
    for (const auto &citizen : town.citizens) {
        digest = mix(digest, citizen->digest());
    }
    for (const auto &[name, tax] : town.taxes) {
        digest = mix(digest, digest_of(name) + static_cast<uint64_t>(tax));
    }
    for (const auto &sign : town.signs) {
        digest = mix(digest, digest_of(*sign.second));
    }
    for (size_t i = 0; chronicle && i < chronicle->size(); i++) {
        digest = mix(digest, digest_of((*chronicle)[i]));
    }
    return digest;
}
