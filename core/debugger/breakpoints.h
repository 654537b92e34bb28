#pragma once

#include "core/debugger/run.h"
#include "core/debugger/watch.h"
#include "core/search/trace.h"

namespace waywright {

struct Breakpoint {
    enum class Kind : std::uint8_t {
        Enter,
        Leave,
        Transition,
        Expression,
        FailedPath,
        Stuck,
        SearchCell,
        SearchF
    };
    static constexpr std::array<std::string_view, 8> kindNames{
        "enter", "leave", "transition", "expression", "failed_path", "stuck", "search_cell", "search_f"};

    Kind kind = Kind::Enter;
    bool isEnabled = true;
    std::string npc; ///< Empty for any.
    std::string behavior;
    std::string state; ///< For a transition, its source.
    std::string
        target;       ///< A transition goes by its target, so that adding or reordering others leaves it be,
    int namesake = 0; ///< and by its place among those of its source with that target.
    std::string expression;
    glm::ivec3 cell{0};
    double f = 0;

    [[nodiscard]] bool isInSearch() const { return kind >= Kind::SearchCell; }
    bool operator==(const Breakpoint&) const = default;
};

/// Such as "guard enters combat".
std::string describe(const Breakpoint& breakpoint);

/// For entering a state of `resolved`, or for one of its transitions.
Breakpoint breakpointOn(const Subject& subject, const Behavior& resolved);

/// The state or transition that it is on; nothing if `resolved` no longer has it.
std::optional<Subject> subjectOf(const Breakpoint& breakpoint, const Behavior& resolved);

struct BreakpointHit {
    Breakpoint::Kind kind;
    EntityId actor = nobody;
    std::string text;
};

/// What a run must be given before it starts, for these to be evaluated in it.
Observers observersFor(const std::vector<Watch>& watches, const std::vector<Breakpoint>& breakpoints,
                       const World& world);

/// The enabled breakpoints of a run, compiled for one world.
class ArmedBreakpoints {
public:
    ArmedBreakpoints() = default;

    /// An expression stops the run when it turns true, so it first looks at how things stand in `run`.
    ArmedBreakpoints(const std::vector<Breakpoint>& breakpoints, const Run& run);

    /// Call it after every tick, with what happened on it.
    std::optional<BreakpointHit> check(const Run& run, const Happenings& happenings);

private:
    struct Condition {
        BoundWatch bound;
        bool wasTrue;
    };

    std::vector<Breakpoint> m_onHappenings;
    std::vector<Condition> m_conditions;
};

/// The first step after `from`, through `to`, that a search breakpoint stops at; and why.
std::optional<std::pair<std::size_t, std::string>> findSearchHit(const std::vector<Breakpoint>& breakpoints,
                                                                 const Trace& trace, std::size_t from,
                                                                 std::size_t to);

} // namespace waywright
