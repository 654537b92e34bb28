#pragma once

#include "core/simulation/crowd/avoidance.h"
#include "core/simulation/crowd/bodies.h"

namespace waywright {

/// The bodies round one that is about to step, and the steps that they leave it. Two who both move each keep
/// to their half of the gap between them, so no order of moves can make them overlap. Keep the object between
/// steps: it then seldom allocates.
class Surroundings {
public:
    /// `horizon` is in ticks. With 0 it minds only those whom it is about to touch.
    void look(const Bodies& bodies, EntityId id, const Walker& walker, const glm::dvec3& wanted,
              double horizon);

    /// After `look`. It then gets no farther from a point than `length`, or than it is.
    void tether(const glm::dvec3& offset, double length);

    /// Whether nobody gives it cause to do other than it wants.
    [[nodiscard]] bool allowsWanted() const;

    /// The best that walls and bodies allow. `passed` gets the points on the way.
    [[nodiscard]] SurfacePoint bestStep(const WalkSurface& surface, const SurfacePoint& from, double longest,
                                        std::vector<SurfacePoint>& passed);

    [[nodiscard]] bool touchesNobody(const glm::dvec3& step) const { return touchesNobody(onChart(step)); }
    [[nodiscard]] bool hasNoWayRound() const { return m_hasNoWayRound; }
    /// From 0 to 1: how much of a stream comes toward it, or toward those just ahead of it.
    [[nodiscard]] double counterflow() const;

    [[nodiscard]] bool hasMetWall() const { return m_hasMetWall; }

    /// One whose way it has to keep out of, or else one whom it is up against; or nobody.
    [[nodiscard]] EntityId hinderer() const;

private:
    struct Contact {
        glm::dvec2 offset;
        double width;
        HalfPlane plane;
        bool moves;
        EntityId id;
    };

    [[nodiscard]] glm::dvec2 onChart(const glm::dvec3& vector) const
    {
        return {glm::dot(vector, m_ahead), glm::dot(vector, m_left)};
    }

    void keepOutOfClaim(EntityId id, const CrowdBody& other, const glm::dvec2& offset, double width);
    void expect(const CrowdBody& other, const glm::dvec2& offset, double width, double horizon);
    [[nodiscard]] bool touchesNobody(const glm::dvec2& step) const;
    [[nodiscard]] SurfacePoint stepWithinPlanes(const WalkSurface& surface, const SurfacePoint& from,
                                                double longest, bool looksAhead,
                                                std::vector<SurfacePoint>& passed);

    const CrowdBody* m_body = nullptr;
    glm::dvec3 m_ahead{0};
    glm::dvec3 m_left{0};
    glm::dvec2 m_wanted{0};
    std::vector<Contact> m_contacts;
    std::vector<HalfPlane> m_claims;
    std::vector<Encounter> m_encounters;
    std::vector<HalfPlane> m_walls;
    std::vector<HalfPlane> m_planes;
    EntityId m_claimant = nobody;
    int m_oncoming = 0;
    double m_veerAhead = 0;
    bool m_expectsContact = false;
    bool m_hasMetWall = false;
    bool m_hasNoWayRound = false;
};

} // namespace waywright
