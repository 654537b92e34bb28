#pragma once

#include "core/base/random.h"
#include "core/worlds/side/navigation/move_graph.h"
#include "core/worlds/side/navigation/side_plan.h"

namespace waywright {

/// One choice of `Pursuit::Strategy::Closest`: the first move toward the span that comes closest to the goal,
/// of those within its look-ahead, or else a walk to the closest place on its own. That can be where it
/// stands.
SidePlan chooseClosest(const MoveGraph& graph, const SpanPoint& from, const SpanPoint& goal,
                       const Pursuit& pursuit, Random& random);

/// How long it stands before it chooses again, when it has chosen to stay.
constexpr double secondsToRechoose = 0.5;

/// The cheap strategy beside A*, between two places.
struct StrategyComparison {
    struct Attempt {
        bool hasArrived = false;
        double seconds = 0;
        int moves = 0;
        glm::dvec2 end{0};
    };

    std::optional<double> quickestSeconds; ///< Nothing if the goal is out of reach.
    double patience = 0;                   ///< Seconds after which an attempt is given up.
    std::vector<Attempt> attempts;         ///< With the seeds from 1.

    [[nodiscard]] std::size_t arrivals() const;

    /// Of those that arrive.
    [[nodiscard]] std::optional<double> medianSeconds() const;
};

/// `legs`, unless it is null, receives the way.
StrategyComparison::Attempt attemptCheaply(const MoveGraph& graph, SpanPoint from, const SpanPoint& goal,
                                           const Pursuit& pursuit, std::uint64_t seed, double patience,
                                           std::vector<SidePlan::Leg>* legs = nullptr);

StrategyComparison compareStrategies(const MoveGraph& graph, const SpanPoint& from, const SpanPoint& goal,
                                     const Pursuit& pursuit, int seeds);

} // namespace waywright
