#pragma once

#include "core/behavior/program.h"

namespace waywright {

/// What a query is asked with.
struct Question {
    Symbol query = Symbol::Empty;
    Value target = Value::ofEntity(nobody); ///< An entity, or a point of the world.
    double range = 0;

    template <typename Archive>
    void fields(Archive& archive)
    {
        archive(query, target, range);
        archive.require(target.type == Type::Entity || target.type == Type::Position,
                        "a query has no target");
    }
};

/// The answer that an actor last had to a question.
struct Pick {
    Question question;
    int state = Program::global; ///< The one that asked last.
    std::optional<glm::dvec3> point;
    EntityId entity = nobody; ///< If the query chooses among actors.
    std::int64_t askedAt = 0;
    bool isClaimed = false;

    template <typename Archive>
    void fields(Archive& archive)
    {
        archive(question, state, point, askedAt, isClaimed);
        archive.id(entity);
        archive.require(!point || std::isfinite(point->x + point->y + point->z), "a pick is out of range");
    }
};

/// An actor's wish for a place, and the place that it has been given.
struct Occupancy {
    int state = Program::global;
    Symbol tag = Symbol::Empty; ///< These two say which places will do.
    Symbol name = Symbol::Empty;
    double pace = 1;
    std::int64_t since = 0;   ///< The one who has waited longest is served first.
    std::int64_t retryAt = 0; ///< After it found no way to any that was free.
    bool hasNoWay = false;    ///< To any that will do.

    Symbol place = Symbol::Empty; ///< Empty while it waits.
    int slot = 0;                 ///< Below the place's capacity.
    glm::dvec3 placeAt{0};        ///< Tells whether an edit has moved the place since.
    glm::dvec3 spot{0};
    bool isThere = false;

    [[nodiscard]] bool waits() const { return place == Symbol::Empty; }

    template <typename Archive>
    void fields(Archive& archive)
    {
        archive(state, tag, name, pace, since, retryAt, hasNoWay, place, slot, placeAt, spot, isThere);
        archive.require(slot >= 0 && std::isfinite(spot.x + spot.y + spot.z), "a place is out of range");
    }
};

/// What an actor has of queries, places and cover.
struct Tactics {
    std::vector<Pick> picks;
    std::optional<Occupancy> occupancy;
    std::optional<int> crouchesIn; ///< The state that told it to.

    /// Ends what lasts only as long as a state.
    void leave(int state)
    {
        if (occupancy && occupancy->state == state)
            occupancy.reset();
        if (crouchesIn == state)
            crouchesIn.reset();
    }

    template <typename Visit>
    void forEachState(Visit visit)
    {
        for (Pick& pick : picks)
            visit(pick.state);
        if (occupancy)
            visit(occupancy->state);
        if (crouchesIn)
            visit(*crouchesIn);
    }

    template <typename Archive>
    void fields(Archive& archive)
    {
        archive(picks, occupancy, crouchesIn);
    }
};

} // namespace waywright
