#pragma once

#include "core/base/progress.h"
#include "core/worlds/side/navigation/side_move.h"

namespace waywright {

/// All the moves of one mover in a side view.
class MoveGraph {
public:
    /// It takes from `earlier`, which is null or for the same mover, the moves that an edit did not bear on.
    /// Gives null if it is cancelled.
    static std::shared_ptr<const MoveGraph> build(std::shared_ptr<const BodySpace> space,
                                                  const MoveGraph* earlier, Progress* progress = nullptr);

    /// The spans whose moves were not taken from the earlier graph.
    [[nodiscard]] int spansTried() const { return m_spansTried; }

    [[nodiscard]] const BodySpace& space() const { return *m_space; }

    /// In order of their take-offs.
    [[nodiscard]] std::span<const SideMove> moves() const { return m_moves; }

    [[nodiscard]] std::span<const SideMove> movesFrom(int span) const
    {
        return moves().first(m_firstMoves[span + 1]).subspan(m_firstMoves[span]);
    }

    /// The spans that can be reached from one, itself first, each with the fewest moves that it takes.
    struct Reached {
        int span = 0;
        int moves = 0;
        int before = BodySpace::none; ///< The place in the list of the one that it is reached from.
    };
    [[nodiscard]] std::vector<Reached> reachFrom(int span,
                                                 int mostMoves = std::numeric_limits<int>::max()) const;

    /// Of the moves from the span of `from` to another, the one that gets there soonest. Null if there is
    /// none.
    [[nodiscard]] const SideMove* soonestMove(const SpanPoint& from, int toSpan) const;

private:
    [[nodiscard]] std::optional<std::vector<SideMove>> movesCarriedOver(int span, const BodySpace& edited,
                                                                        int editedSpan) const;

    std::shared_ptr<const BodySpace> m_space;
    std::vector<SideMove> m_moves;
    std::vector<std::size_t> m_firstMoves{0}; ///< By span.
    std::vector<FlatSegment> m_reaches;       ///< By span.
    int m_spansTried = 0;
};

/// The points of a span from one place to another, both included.
std::vector<glm::dvec2> lineAlong(const BodySpace& space, const SpanPoint& from, const SpanPoint& to);

} // namespace waywright
