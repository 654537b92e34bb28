#include "core/worlds/planet/planet_kind.h"

#include "core/worlds/planet/planet_audit.h"
#include "core/worlds/planet/planet_checks.h"
#include "core/worlds/planet/planet_format.h"
#include "core/worlds/planet/planet_rules.h"

namespace waywright {

namespace {

Roaming roamingOver(const std::shared_ptr<const LandMesh>& mesh)
{
    const auto leadsBetween = [mesh](const glm::dvec3& from, const glm::dvec3& to) {
        const auto start = mesh->place(from);
        const auto goal = mesh->place(to);
        return start && goal &&
               mesh->graph().islandOf(start->polygon) == mesh->graph().islandOf(goal->polygon);
    };
    return {[mesh](const glm::dvec3& point) { return mesh->place(point).map([](const LandMesh::Place&) {}); },
            leadsBetween};
}

class PlanetKind final : public LevelKind {
public:
    [[nodiscard]] AnyGround blankGround() const override { return planetGround({}); }

    [[nodiscard]] const LevelRules& rules() const override { return planetRules(); }

    [[nodiscard]] const LevelFormat& format() const override { return planetFormat(); }

    [[nodiscard]] std::unique_ptr<GroundChecker> checkerOf(const Level& level) const override
    {
        return std::make_unique<PlanetChecker>(level);
    }

    std::shared_ptr<const Navigator> doorlessNavigatorFor(const Level& level, const Agent& agent,
                                                          KeptNavigators& kept) const override
    {
        return planetNavigatorFor(level, agent, kept);
    }

    std::shared_ptr<const Navigator> navigatorLike(const Navigator& other, const Level& level,
                                                   const Agent& agent, KeptNavigators& kept) const override
    {
        return std::make_shared<PlanetNavigator>(
            LandSource{planetIn(level), static_cast<const PlanetNavigator&>(other).source().structures,
                       agent.radius},
            planetNavigatorFor(level, agent, kept).get());
    }

    [[nodiscard]] MovePath findMoves(const Navigator& navigator, const Agent& /*agent*/,
                                     const glm::dvec3& from, const glm::dvec3& to) const override
    {
        return MovePath::of(navigator.findPath({from, to, {Algorithm::AnyAngle}}));
    }

    std::optional<Roaming> roamingOf(const Level& level, const Agent& agent, KeptNavigators& kept,
                                     Progress* progress) const override
    {
        const auto mesh = planetNavigatorFor(level, agent, kept)->mesh(progress);
        return mesh ? std::optional(roamingOver(mesh)) : std::nullopt;
    }

    std::optional<AuditReport> audit(const Level& level, const Agent& agent, const AuditOptions& options,
                                     KeptNavigators& kept, Progress* progress) const override
    {
        return auditPlanet(*planetNavigatorFor(level, agent, kept), options, progress);
    }
};

} // namespace

const LevelKind& planetKind()
{
    static const PlanetKind kind;
    return kind;
}

std::shared_ptr<const PlanetNavigator> planetNavigatorFor(const Level& level, const Agent& agent,
                                                          KeptNavigators& kept)
{
    LandSource source{planetIn(level), level.structures, agent.radius};
    return kept.renewed<PlanetNavigator>(
        [&](const PlanetNavigator& each) { return each.source().radius == agent.radius; },
        [&](const std::shared_ptr<const PlanetNavigator>& earlier) {
            return earlier && earlier->source() == source
                       ? earlier
                       : std::make_shared<const PlanetNavigator>(std::move(source), earlier.get());
        });
}

Level starterPlanet(std::string name, const PlanetSettings& settings)
{
    return {.name = std::move(name), .ground = planetGround(SharedPlanet(generatePlanet(settings)))};
}

} // namespace waywright
