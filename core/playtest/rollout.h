#pragma once

#include "core/playtest/frontier.h"
#include "core/playtest/repertoire.h"

namespace waywright {

/// One run of a search: from a foothold, for a few moves. It changes nothing but itself.
class Rollout {
public:
    /// What all the runs of a search share.
    struct Setting {
        const Quest& quest;
        const Repertoire& repertoire;
        const Compass& compass;
        const Novelty& novelty;
        const Frontier* frontier = nullptr; ///< Null where nothing is gone on from.
        std::size_t mostSnapshots = 0;
        const Progress* progress = nullptr;
    };

    struct Find {
        Clue clue;
        std::int64_t tick = 0;
        std::shared_ptr<const Played> played;
    };

    struct Result {
        std::vector<Footfall> footfalls;
        std::vector<Find> finds; ///< The first of each clue.
        std::vector<glm::dvec3> steps;
        std::optional<glm::dvec3> caughtAt; ///< Where the player was when what must never happen did.
        std::int64_t ticks = 0;
    };

    Rollout(const Setting& setting, const Foothold& from, std::uint64_t seed);

    /// At most so many, at random.
    Result playMoves(int count) &&;
    /// These, and then nothing until the run is over.
    Result playInputs(const Inputs& inputs) &&;

private:
    [[nodiscard]] bool isOver() const;
    [[nodiscard]] const Actor& player() const;
    void give(const Input& input);
    void hold(const PlayerMove& move);
    void step();
    void arrive();
    Result finish();

    const Setting& m_setting;
    std::shared_ptr<const JudgedRun> m_origin;
    JudgedRun m_run;
    std::shared_ptr<const Played> m_played;
    Random m_random;
    int m_ticksBetweenLooks;
    Happenings m_happenings;
    std::vector<Clue> m_clues;
    std::unordered_map<std::uint64_t, std::int64_t> m_arrivedAt; ///< By cell.
    Result m_result;
};

} // namespace waywright
