#pragma once

#include "core/behavior/machine.h"
#include "core/simulation/followed_path.h"

namespace waywright {

/// Who goes first in a crowd. The older errand does, and those who make room for it share its place.
struct Precedence {
    static constexpr std::int64_t never = std::int64_t{1} << 48;

    std::int64_t since = never;
    std::uint32_t lot = 0; ///< Parts errands of one age.
    int depth = 0;         ///< How many have passed it on. The last to get it goes first.

    [[nodiscard]] bool isOfErrandOf(const Precedence& other) const
    {
        return since == other.since && lot == other.lot;
    }

    [[nodiscard]] bool goesBefore(const Precedence& other) const
    {
        return std::tie(since, lot, other.depth) < std::tie(other.since, other.lot, depth);
    }

    [[nodiscard]] Precedence passedOn() const { return {since, lot, std::min(depth, 1 << 20) + 1}; }

    template <typename Archive>
    void fields(Archive& archive)
    {
        archive(since, lot, depth);
    }
};

/// How an actor is faring among other bodies.
struct CrowdState {
    /// What it does for someone else.
    struct Yield {
        EntityId asker = nobody;
        EntityId leader = nobody; ///< Whose own path is being cleared: the asker, or whom that yields to.
        FollowedPath detour;      ///< To its refuge, until it is there.
        double passedAt = 0;      ///< The leader has passed once less of its path than this is left.
        std::int64_t beganAt = 0;
        std::int64_t endsAt = 0; ///< At the latest.
        bool backsOut = false;   ///< It yields to one whom it had asked to yield.

        template <typename Archive>
        void fields(Archive& archive)
        {
            archive.id(asker);
            archive.id(leader);
            archive(detour, passedAt, beganAt, endsAt, backsOut);
        }
    };

    double headway = 1; ///< The share of its wanted speed that it has lately made good.
    double veer = 0; ///< From 0 to 1: how hard it bears right, to make way for a stream that comes toward it.
    int ticksHeldUp = 0;
    bool isDeflected = false; ///< On the latest tick.
    bool wantsRoom = false;   ///< It is about to be held up.
    EntityId waitsFor = nobody;

    std::int64_t since = 0; ///< Its errand counts as no older than this.
    std::optional<Precedence> borrowed;
    std::int64_t borrowedUntil = 0; ///< Unless it yields.
    std::optional<Yield> yield;

    std::optional<glm::dvec3> post; ///< Where it stood, with nowhere to go, until it made way.
    FollowedPath wayBack;

    // To tell when it is getting nowhere.
    bool isGoingInCircles = false;
    double leastLeft = HUGE_VAL;
    std::int64_t leastLeftAt = 0;
    int asksInVain = 0;
    int refusals = 0;

    /// Notes how much of its own path is left. True if that is less than ever by `margin`.
    bool hasGained(double left, double margin, std::int64_t tick)
    {
        if (left > leastLeft - margin)
            return false;
        leastLeft = left;
        leastLeftAt = tick;
        asksInVain = refusals = 0;
        isGoingInCircles = false;
        return true;
    }

    [[nodiscard]] bool isMakingWay() const { return yield && yield->detour.exists(); }

    template <typename Archive>
    void fields(Archive& archive)
    {
        archive(headway, veer, ticksHeldUp, isDeflected, wantsRoom, since, borrowed, borrowedUntil, yield,
                post, wayBack, isGoingInCircles, leastLeft, leastLeftAt, asksInVain, refusals);
        archive.id(waitsFor);
        constexpr int mostCounted = 1 << 30;
        const auto leadsOn = [](const FollowedPath& path) { return !path.exists() || !path.ahead().empty(); };
        archive.require(std::abs(headway) <= 1 && std::abs(veer) <= 1 &&
                            std::max({ticksHeldUp, asksInVain, refusals}) < mostCounted && leadsOn(wayBack) &&
                            (!post || std::isfinite(glm::length(*post))) &&
                            (!yield || (borrowed && leadsOn(yield->detour) && yield->asker != nobody &&
                                        yield->leader != nobody)),
                        "a body in a crowd is out of range");
    }
};

} // namespace waywright
