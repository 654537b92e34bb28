#pragma once

#include "core/behavior/program.h"

namespace waywright {

/// What the members of each team know together. It outlasts any one of them.
class TeamKnowledge {
public:
    struct Variable {
        Symbol team = Symbol::Empty;
        Symbol name = Symbol::Empty;
        Value value;
        bool wasSet = false; ///< Or else it is as the first member to declare it had it.

        [[nodiscard]] auto key() const { return std::tuple(team, name, value.type); }

        template <typename Archive>
        void fields(Archive& archive)
        {
            archive(team, name, value, wasSet);
        }
    };

    /// The latest that any member has had of an entity.
    struct Sighting {
        Symbol team = Symbol::Empty;
        EntityId entity = nobody;
        glm::dvec3 position{0};
        std::int64_t knownAt = 0;

        [[nodiscard]] auto key() const { return std::pair(team, entity); }

        template <typename Archive>
        void fields(Archive& archive)
        {
            archive.id(entity);
            archive(team, position, knownAt);
        }
    };

    /// When a member was last at one of its picks.
    struct Visit {
        Symbol team = Symbol::Empty;
        glm::dvec3 point{0};
        std::int64_t tick = 0;

        template <typename Archive>
        void fields(Archive& archive)
        {
            archive(team, point, tick);
        }
    };

    /// `own` becomes the team's value if it has none yet.
    Value valueOf(Symbol team, const CompiledVariable& variable, const Value& own);
    void set(Symbol team, const CompiledVariable& variable, const Value& value);
    [[nodiscard]] std::span<const Variable> variables() const { return m_variables; }

    /// Keeps it unless the team has a later one.
    void learn(const Sighting& sighting);
    /// Null if no member has seen or heard it.
    [[nodiscard]] const Sighting* sightingOf(Symbol team, EntityId entity) const;

    /// The oldest are forgotten once there are many.
    void noteVisit(const Visit& visit);
    [[nodiscard]] std::optional<std::int64_t> lastVisitNear(Symbol team, const glm::dvec3& point,
                                                            double reach) const;

    /// The replacements must keep the order of those who stay.
    void mapEntities(const std::function<EntityId(EntityId)>& replacementOf);

    /// Without starting values, which an edit may change.
    [[nodiscard]] TeamKnowledge learnt() const;

    template <typename Archive>
    void fields(Archive& archive)
    {
        archive(m_variables, m_sightings, m_visits);
        if constexpr (Archive::isReading)
            archive.require(isInOrder(), "a team's knowledge is out of order");
    }

private:
    [[nodiscard]] bool isInOrder() const;

    std::vector<Variable> m_variables; ///< Both are in order of their keys.
    std::vector<Sighting> m_sightings;
    std::vector<Visit> m_visits;
};

} // namespace waywright
