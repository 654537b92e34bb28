#pragma once

#include "core/debugger/observers.h"

namespace waywright {

struct Watch {
    std::string npc;
    std::string expression;

    bool operator==(const Watch&) const = default;
};

/// A watch, compiled for one world.
struct BoundWatch {
    EntityId actor = nobody;
    Probe probe;
};

Result<BoundWatch> bindWatch(const Watch& watch, const World& world);

/// A number over time, in bounded memory: each bucket keeps the lowest and the highest of its ticks.
class Series {
public:
    struct Bucket {
        double lowest = std::numeric_limits<double>::infinity();
        double highest = -std::numeric_limits<double>::infinity();

        [[nodiscard]] bool empty() const { return lowest > highest; }
        void include(const Bucket& other)
        {
            *this = {std::min(lowest, other.lowest), std::max(highest, other.highest)};
        }
    };

    /// Ticks come in order. A value that is not finite leaves a gap.
    void add(std::int64_t tick, double value);

    /// Of the buckets that hold the ticks from one through the other.
    [[nodiscard]] Bucket over(std::int64_t from, std::int64_t through) const;
    [[nodiscard]] const Bucket& overall() const { return m_overall; }

private:
    std::vector<Bucket> m_buckets;
    std::int64_t m_ticksInBucket = 1;
    Bucket m_overall;
};

/// The course of each watch that is a number, or true or false.
class WatchPlots {
public:
    WatchPlots(const World& world, const std::vector<Watch>& watches);

    /// Runs the next tick, and takes note of it.
    void follow(World& world);

    /// Null if it is not plotted.
    [[nodiscard]] const Series* of(const Watch& watch) const;

private:
    struct Plot {
        Watch watch;
        BoundWatch bound;
        Series series;
    };

    std::vector<Plot> m_plots;
    Observers m_observers;
};

} // namespace waywright
