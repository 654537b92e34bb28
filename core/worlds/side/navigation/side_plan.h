#pragma once

#include "core/navigation/navigator.h"
#include "core/worlds/side/navigation/side_move.h"

namespace waywright {

/// What a body is to do: walk or climb to each move and make it, and then go to the goal. One that flies has
/// only the points that it flies to.
struct SidePlan {
    SpanPoint start;
    std::vector<SideMove> moves;
    SpanPoint goal;
    std::vector<glm::dvec2> flight;

    /// A part of the way, as a designer would name it.
    struct Leg {
        std::string_view kind; ///< One of `SideMove::kindNames`, or "fly".
        std::vector<glm::dvec2> line;
        double seconds = 0;
    };
    [[nodiscard]] std::vector<Leg> legsIn(const BodySpace& space) const;
};

/// Its cost is in seconds, and its points are x, y and 0.
struct SidePath {
    PathResult result;
    std::shared_ptr<const SidePlan> plan; ///< Null if none is found.

    static SidePath of(SidePlan plan, const BodySpace& space, std::size_t expanded);
};

/// Presses the buttons that carry out a plan. It is a value, so that a snapshot can hold it.
class SidePilot {
public:
    SidePilot() = default;
    explicit SidePilot(std::shared_ptr<const SidePlan> plan) : m_plan(std::move(plan)) {}

    /// For one step of a body that has followed it so far. Nothing once it has arrived, or has no plan, or is
    /// not where the plan has it. `pace`, up to 1, slows walking and climbing, but no move.
    std::optional<Buttons> next(const BodySpace& space, const SideBody& body, double pace = 1);

    [[nodiscard]] bool hasArrived(const BodySpace& space, const SideBody& body) const;

    /// A new plan must wait until it is not, or start at this move's landing.
    [[nodiscard]] const SideMove* moveUnderWay() const
    {
        return m_step > 0 ? &m_plan->moves[m_done] : nullptr;
    }

    [[nodiscard]] const std::shared_ptr<const SidePlan>& plan() const { return m_plan; }

    /// Moves that are made, or points that are passed, and steps into the next move.
    [[nodiscard]] std::pair<std::size_t, int> progress() const { return {m_done, m_step}; }

    template <typename Archive>
    void fields(Archive& archive)
    {
        archive(m_plan, m_done, m_step);
    }

private:
    std::optional<Buttons> nextInFlight(const BodySpace& space, const SideBody& body, double pace);

    std::shared_ptr<const SidePlan> m_plan;
    std::size_t m_done = 0;
    int m_step = 0;
};

/// How a plan went under the physics.
struct Performance {
    bool hasArrived = false;
    Mishap mishap = Mishap::None;
    double seconds = 0;
    std::vector<glm::dvec2> line; ///< Before it and after each step.
};

Performance perform(const BodySpace& space, const std::shared_ptr<const SidePlan>& plan);

} // namespace waywright
