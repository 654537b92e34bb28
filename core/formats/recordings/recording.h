#pragma once

#include "core/simulation/snapshot.h"

#include <deque>
#include <mutex>

namespace waywright {

struct Tape;

/// What a game did before one tick, and what its functions did during it.
struct GameFrame {
    struct OfActor {
        EntityId actor = nobody;
        GameCalls calls;

        template <typename Archive>
        void fields(Archive& archive)
        {
            archive.id(actor);
            archive.require(actor != nobody, "a call is nobody's");
            archive(calls);
        }
    };

    std::vector<GameCommand> commands;
    std::vector<OfActor> calls;

    template <typename Archive>
    void fields(Archive& archive)
    {
        archive(commands, calls);
    }
};

/// From tick 1. They stay encoded, which takes a fraction of the memory. While a game is attached, more are
/// added as other threads read.
class GameFrames {
public:
    /// `castSize` is how many the game has had by then.
    void add(std::string encoded, std::size_t castSize);

    /// Empty past the end, and from when the game has had more than `castSize`.
    [[nodiscard]] GameFrame at(std::int64_t tick, std::size_t castSize) const;

private:
    mutable std::mutex m_mutex;
    std::deque<std::pair<std::string, std::size_t>> m_frames;
};

/// A game's part in a run of its world.
struct GameLog {
    Snapshot start;
    Replacements replacements;
    bool isFromLevelsStart = false; ///< Nothing had been done to the world yet.
    std::vector<Spawn> arrivals;    ///< Their ids follow those of the snapshot's actors.
    std::map<EntityId, std::int64_t> arrivalTicks;
    std::map<EntityId, std::int64_t> departureTicks;
    std::vector<std::string> texts;
    std::shared_ptr<GameFrames> frames = std::make_shared<GameFrames>();

    [[nodiscard]] std::size_t castSize() const { return start.actors.size() + arrivals.size(); }
    [[nodiscard]] GameFrame frameOf(std::int64_t tick) const { return frames->at(tick, castSize()); }
};

/// What it takes to replay a run, and to tell whether the replay is the same.
struct Recording {
    struct Step {
        std::int64_t tick = 0;
        std::string npc;
        std::string from;
        std::string to;

        bool operator==(const Step&) const = default;

        template <typename Archive>
        void fields(Archive& archive)
        {
            archive(tick, npc, from, to);
        }
    };

    /// How things stood on one tick.
    struct Sample {
        std::int64_t tick = 0;
        std::uint64_t hash = 0;
        std::vector<std::pair<std::string, glm::dvec3>> positions;

        template <typename Archive>
        void fields(Archive& archive)
        {
            archive(tick, hash, positions);
        }
    };

    std::string project; ///< Its path from the recording's folder; may be empty.
    Phrase level;
    std::uint64_t seed = 1;
    std::int64_t ticks = 0;
    Inputs inputs;

    std::vector<Step> transitions;
    std::int64_t listedFrom = 0; ///< The ticks for which `transitions` is complete.
    std::int64_t listedThrough = lastTick;
    std::vector<Sample> samples; ///< In order.
    int revision = simulationRevision;

    std::shared_ptr<const Project> exported; ///< What it ran. Null in format 1.
    std::shared_ptr<const GameLog> game;     ///< If a game's world made it.
    std::shared_ptr<const Tape> tape;        ///< If a game's bare machines did.

    /// A game starts a new part when it reloads or restores, and when one has grown large. They count from 1.
    int part = 1;
    int partCount = 1;

    [[nodiscard]] bool isOfGame() const { return game || tape; }
};

Recording::Sample sampleOf(const LoadedLevel& loaded, const WorldState& state, std::int64_t tick);

std::string encodeFrame(const GameFrame& frame);
/// It throws `MalformedBytes`.
GameFrame decodeFrame(std::string_view encoded, std::size_t castSize);

} // namespace waywright
