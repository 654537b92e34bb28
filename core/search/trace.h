#pragma once

#include "core/search/best_first_search.h"

#include <glm/vec3.hpp>

#include <memory>
#include <span>
#include <string>
#include <variant>

namespace waywright {

struct CellShape {
    glm::ivec3 cell{0};
    float size = 1; ///< In the level's units.
};

/// A node of a search that is not over cells.
struct MeshFigure {
    enum class Kind : std::uint8_t {
        Polygon,
        Interval, ///< A stretch of an edge, all in sight of `root`. Paths pass through it without a bend.
        Point,    ///< The start, the goal, a corner or the end of a link.
        Arc,      ///< The landing of a jump or a drop, which leads along `outline` from `root`.
        Box       ///< A free octant. Its `outline` is its lowest and its highest corner.
    };

    Kind kind = Kind::Point;
    glm::dvec3 anchor{0};
    std::string label;               ///< Such as "corner 3, 1, 4".
    std::vector<glm::dvec3> outline; ///< On the ground: all round a polygon, or along an interval.
    glm::dvec3 root{0};
};

/// Behind a pointer, so that a trace of a million cells does not pay for its size.
using FigureShape = std::shared_ptr<const MeshFigure>;

/// What to draw for a node. Each kind of search space brings its own alternative.
struct Shape : std::variant<CellShape, FigureShape> {
    using variant::variant;
};

/// Such as "corner 3, 1, 4.2".
std::string labelAt(std::string_view what, const glm::dvec3& point);
Shape pointFigure(std::string_view what, const glm::dvec3& point);

/// Null for a cell.
const MeshFigure* figureOf(const Shape& shape);

/// The point that arrows and paths run through.
glm::dvec3 anchorOf(const Shape& shape);

/// How lists and sentences name it.
std::string labelOf(const Shape& shape);

/// Why a move was not made.
enum class Rejection : std::uint8_t {
    None,
    NoBetter,
    Wall,
    TooHigh,
    TooDeep,
    NoGround,
    Unwalkable,
    NoHeadroom,
    NoRoom,
    CornerCut,
    Prop
};

/// A move that a space does not offer, reported only to a search that is being recorded.
struct BlockedMove {
    Shape shape;
    Rejection reason = Rejection::None;
    int size = 0; ///< Of the step, the drop or the headroom; for a prop, its place in `Trace::props`.
};

/// What a blocked move is measured against.
struct MoveLimits {
    int stepUp = 0;
    int drop = 0;
    int height = 0;
    double voxelSize = 1; ///< These and the sizes of blocked moves count voxels.
};

/// An index into `Trace::nodes` or `Trace::events`.
using TraceIndex = std::uint32_t;
constexpr TraceIndex noIndex = std::numeric_limits<TraceIndex>::max();

struct TraceEvent {
    enum class Kind : std::uint8_t { Opened, Improved, Closed, Rejected };

    double g = 0;
    TraceIndex node = noIndex;
    TraceIndex parent = noIndex;
    TraceIndex replaces = noIndex; ///< The node's event before this one, which makes stepping back O(1).
    Kind kind = Kind::Opened;
    Rejection reason = Rejection::None;
    std::uint16_t size = 0; ///< As in `BlockedMove`.
};

struct TraceNode {
    Shape shape;
    double h = 0;
    NodeId id = noNode; ///< In the search space, where it breaks ties; `noNode` for a blocked move.
};

/// Everything that one search did. Step 0 opens the start; each later step closes one node and
/// looks at its neighbours.
struct Trace {
    std::vector<TraceNode> nodes;
    std::vector<TraceEvent> events;
    std::vector<TraceIndex> closings; ///< For each step from 1, its first event.
    Priority priority;
    Shape goal;
    MoveLimits limits;
    std::vector<std::string> props;
    bool found = false;

    [[nodiscard]] std::size_t stepCount() const { return closings.size(); }

    /// The number of events up to the end of `step`.
    [[nodiscard]] std::size_t eventsThrough(std::size_t step) const
    {
        return step < closings.size() ? closings[step] : events.size();
    }

    [[nodiscard]] std::span<const TraceEvent> eventsOf(std::size_t step) const;
    [[nodiscard]] Rank rankOf(const TraceEvent& event) const;

    /// Whether an event is about a cell. A wall or a drop also concerns the cells up or down its face.
    [[nodiscard]] bool concerns(const TraceEvent& event, const glm::ivec3& cell) const;

    /// The voxel in which a node stands.
    [[nodiscard]] glm::ivec3 cellOf(TraceIndex node) const;
};

/// Turns the trace of a search over voxels into the level's units.
void scaleToUnits(Trace& trace, double voxelSize);

/// One sentence on what a step did.
std::string describeStep(const Trace& trace, std::size_t step);

/// Such as "too high to step up".
std::string_view describe(Rejection reason);

} // namespace waywright
