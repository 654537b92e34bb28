#pragma once

#include "core/behavior/machine.h"
#include "core/navigation/navigator.h"

namespace waywright {

struct LoadedLevel;
struct QueryReport;

/// One search that an actor asked for.
struct PathRequest {
    glm::dvec3 from{0};
    glm::dvec3 to{0};
    bool found = false;
    std::shared_ptr<const Navigator> navigator; ///< With the doors and walls of that tick.
    Algorithm algorithm = Algorithm::AStar;
    Toll toll;
};

struct QueryAnswer {
    Symbol query = Symbol::Empty;
    std::optional<glm::dvec3> point;
    int candidates = 0;
    std::shared_ptr<const QueryReport> report; ///< A history drops it, and a replay gives it again.
};

struct Hit {
    EntityId target = nobody;
    double damage = 0;
    double healthLeft = 0;
};

/// An event as its sender raised it, whoever got it.
struct Raising {
    /// `One` is its target alone. `Earshot` is halved by a wall. `Listeners` are all who await it.
    enum class Audience : std::uint8_t { One, Team, Nearby, Earshot, Listeners };

    Audience audience = Audience::One;
    EntityId target = nobody;
    double radius = 0;
    Symbol name = Symbol::Empty;
    glm::dvec3 place{0};
};

struct FailedStep {
    int state = 0;
    int step = 0;
    std::string reason; ///< May be empty.
};

/// Something that a designer would want to know happened.
struct Happening {
    enum class Kind : std::uint8_t {
        Transition,
        PathSought,
        QueryAsked,
        EventRaised,
        EventReceived,
        EventExpired,    ///< It waited, and no transition took it.
        EventIgnored,    ///< No transition could ever take it.
        EventSuperseded, ///< It would have undone a newer one.
        EventPushedOut,  ///< Too many of its name were waiting.
        Attack,
        StepFailed,
        // These have only text.
        Message,
        Logged,     ///< By its behavior's own `log`.
        PathFailed, ///< Noted once, however often the search is tried again.
        Stuck,
        Input,
    };

    std::int64_t tick = 0;
    EntityId actor = nobody; ///< Nobody for a door or a structure.
    Kind kind = Kind::Message;
    std::variant<std::string, TakenTransition, PathRequest, Event, Hit, Raising, FailedStep, QueryAnswer>
        detail;

    /// Null for any other kind.
    [[nodiscard]] const TakenTransition* transition() const { return std::get_if<TakenTransition>(&detail); }
    [[nodiscard]] const PathRequest* request() const { return std::get_if<PathRequest>(&detail); }

    [[nodiscard]] const QueryAnswer* answer() const { return std::get_if<QueryAnswer>(&detail); }

    /// Whether a log lists it. The others are so many that only the timeline marks them.
    [[nodiscard]] bool isNews() const
    {
        return kind != Kind::PathSought && kind != Kind::QueryAsked && kind != Kind::EventReceived &&
               kind != Kind::EventIgnored && kind != Kind::EventRaised;
    }
};

using Happenings = std::vector<Happening>;

/// Adds a line for the log about a door or a structure, unless `happenings` is null.
void noteOfLevel(Happenings* happenings, std::int64_t tick, std::string text);

/// Whom an event was raised to, such as "to the team guards".
std::string describeAudience(const Raising& raising, EntityId sender, const LoadedLevel& loaded);

/// What happened, without who or when: "patrol → combat/chase: can_see(player)".
std::string describe(const Happening& happening, const LoadedLevel& loaded);

} // namespace waywright
