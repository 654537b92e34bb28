#pragma once

#include "core/behavior/machine_memory.h"

#include <set>
#include <variant>

namespace waywright {

// A game with bare machines has no world to run again, so its recording keeps what it told each machine.
// The editor runs the machines again on that, and so can explain them.

struct TapePose {
    glm::dvec3 at{0}; ///< A place, as in places.h.
    double facing = 0;

    bool operator==(const TapePose&) const = default;
};

/// The game sets a variable. With none, an action reports, and the value is the number of its status.
struct TapeSetting {
    Symbol variable = Symbol::Empty;
    Value value;
    int afterActions = 0; ///< Within a beat: how many actions had been called, and states left.
};

/// The start of a machine, or one of its ticks.
struct RecordedTick {
    struct Answer {
        Symbol sense = Symbol::Empty;
        std::vector<Value> arguments;
        Value value;
    };

    bool isStart = false;
    std::vector<Answer> answers; ///< In the order asked.
    std::vector<TapeSetting> settings;
    std::vector<std::pair<Symbol, Symbol>> transitions; ///< The innermost states before and after each.
};

using TapeCue = std::variant<TapePose, TapeSetting, Event, MachineMemory, RecordedTick>;

/// What befell one entity. The cues stay encoded, which takes a sixth of the memory.
struct TapeTrack {
    struct Frame {
        std::int32_t tick = 0;
        std::uint32_t end = 0; ///< In `cues`.
    };

    EntityId number = nobody; ///< The game's own, which is the one in cues.
    std::string name;
    std::string behavior;
    std::int64_t lastTick = 0; ///< It is there from its first frame through this.
    std::vector<Frame> frames;
    std::string cues;

    /// To the last frame or a later one. `mentioned` receives the entities that the cue refers to.
    void append(std::int64_t tick, const TapeCue& cue, std::set<EntityId>& mentioned);

    [[nodiscard]] std::int64_t firstTick() const
    {
        return frames.empty() ? lastTick + 1 : frames.front().tick;
    }
};

struct Tape {
    struct DoorChange {
        std::int64_t tick = 0;
        std::string door;
        bool isOpen = false;
    };

    std::int64_t ticks = 0;
    std::int64_t lastReload = 0;   ///< Through this tick the game ran an older export.
    std::vector<TapeTrack> tracks; ///< In order of number.
    std::vector<DoorChange> doorChanges;
    SymbolTexts texts;

    /// With each entity as the place of its track. Throws `MalformedBytes`, but never once it has loaded.
    [[nodiscard]] std::vector<TapeCue> cuesAt(const TapeTrack& track, std::int64_t tick) const;
};

} // namespace waywright
