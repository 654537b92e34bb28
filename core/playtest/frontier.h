#pragma once

#include "core/playtest/novelty.h"

#include <unordered_map>

namespace waywright {

/// The inputs of a run so far, the last first. Runs that branch share what came before.
struct Played {
    Input input;
    std::shared_ptr<const Played> before;
};

/// In order of tick.
Inputs inputsOf(const Played* last, std::int64_t after = 0);

/// A moment from which the search can go on.
struct Foothold {
    std::shared_ptr<const JudgedRun> snapshot; ///< Of this tick or, once memory is short, of an earlier one.
    std::int64_t tick = 0;
    std::shared_ptr<const Played> played;
    double miss = 0;
};

/// A run came to a place in a chapter.
struct Footfall {
    Chapter chapter;
    std::uint64_t cell = 0;
    std::shared_ptr<const Foothold> foothold; ///< Null if it brought nothing new.
};

/// Keeps a few footholds for each place in each chapter, and picks those to go on from.
class Frontier {
public:
    /// Footfalls that are at least `ticksApart` count as different timings.
    explicit Frontier(int ticksApart) : m_ticksApart(ticksApart) {}

    /// Whether an footfall would be its first there, of a timing that it lacks, or a nearer miss.
    [[nodiscard]] bool wants(std::uint64_t cell, Chapter::Kind kind, std::int64_t tick, double miss) const;
    void add(const Footfall& footfall);

    /// It must have had an footfall.
    std::vector<std::shared_ptr<const Foothold>> pick(std::size_t count, Random& random);

    [[nodiscard]] bool isEmpty() const { return m_cells.empty(); }
    [[nodiscard]] std::size_t footholdCount() const { return m_footholdCount; }

private:
    struct Cell {
        std::size_t group = 0;
        std::vector<std::shared_ptr<const Foothold>> earliest; ///< One for each timing, in order.
        std::shared_ptr<const Foothold> nearest;
        std::shared_ptr<const Foothold> other; ///< So that no way of getting there is ruled out for good.
        double visits = 0;
        double picks = 0;
    };
    struct Group {
        Chapter::Kind kind = Chapter::Kind::Story;
        double miss = HUGE_VAL;
        double picks = 0;
    };

    [[nodiscard]] bool lacksTiming(const Cell& cell, Chapter::Kind kind, std::int64_t tick) const;
    // Running totals, over the cells.
    [[nodiscard]] std::vector<double> weighByRarity() const;
    [[nodiscard]] std::vector<double> weighByMiss() const;

    int m_ticksApart;
    std::vector<Cell> m_cells;
    std::vector<Group> m_groups;
    std::unordered_map<std::uint64_t, std::size_t> m_cellsByKey;
    std::unordered_map<std::uint64_t, std::size_t> m_groupsByKey;
    double m_leastMiss = HUGE_VAL;
    std::size_t m_footholdCount = 0;
};

} // namespace waywright
