#include "core/simulation/crowd/refuge.h"

#include "core/simulation/crowd/surface_flood.h"

namespace waywright {

namespace {

class RefugeSearch {
public:
    RefugeSearch(const Bodies& bodies, const RefugeQuery& query)
        : m_bodies(bodies), m_query(query), m_body(bodies[query.id]), m_surface(bodies.surfaceOf(query.id)),
          m_width(m_body.radius + std::max(m_body.radius, bodies[query.askers.front()].radius)),
          m_flood(m_surface, query.start, query.axes, 0.55 * m_width, m_body.height)
    {
    }

    Refuge run()
    {
        constexpr int mostNodes = 3000;
        constexpr int mostNodesForAFreePlace = 200;
        const SurfaceFlood::Toll toll = [this](const glm::dvec3& from, const glm::dvec3& to) {
            return tollOf(from, to);
        };
        int chosen = SurfaceFlood::none;
        int lastNode = mostNodes;
        std::pair widest(clearanceAt(m_query.start.point) + 0.1, SurfaceFlood::none);
        for (int node = m_flood.next(toll); node != SurfaceFlood::none && m_flood.size() < lastNode;
             node = m_flood.next(toll)) {
            const glm::dvec3 point = m_flood[node].at.point;
            if (isPastAskers(node)) {
                if (const int place = passingPlaceBeside(node); place != SurfaceFlood::none)
                    return {straightened(m_flood.wayTo(place)), m_flood.size()};
                continue;
            }
            if (const double clearance = clearanceAt(point); clearance < leastClearance) {
                widest = clearance > widest.first ? std::pair(clearance, node) : widest;
                continue;
            }
            const Occupant occupant = occupantAt(point);
            if (occupant == Occupant::Nobody) {
                chosen = node;
                break;
            }
            if (chosen == SurfaceFlood::none && occupant < Occupant::Asker) {
                chosen = node;
                lastNode = m_flood.size() + mostNodesForAFreePlace;
            }
        }
        // Where there is no room to get right out of the way, they may still squeeze by.
        chosen = chosen != SurfaceFlood::none ? chosen : widest.second;
        if (chosen == SurfaceFlood::none)
            return {{}, m_flood.size()};
        std::vector<SurfacePoint> way = m_flood.wayTo(chosen);
        const auto end = std::ranges::find_if(way.begin(), way.end() - 1, [this](const SurfacePoint& place) {
            return clearanceAt(place.point) >= leastClearance && occupantAt(place.point) <= Occupant::Yielder;
        });
        way.erase(end + 1, way.end());
        return {straightened(way), m_flood.size()};
    }

private:
    enum class Occupant : std::uint8_t { Nobody, Yielder, Senior, Asker, Fixed };

    static constexpr double leastClearance = 1.001;

    /// Whether the way to a node leads through one who asks. Its parent must have been asked about before.
    bool isPastAskers(int node)
    {
        const SurfaceFlood::Node& reached = m_flood[node];
        m_isPastAskers.resize(m_flood.size());
        if (reached.parent != SurfaceFlood::none && m_query.mayPassAskers) {
            m_isPastAskers[node] =
                m_isPastAskers[reached.parent] || std::ranges::any_of(m_query.askers, [&](EntityId id) {
                    return runsInto(m_bodies[id], m_bodies[id].position, m_flood[reached.parent].at.point,
                                    reached.at.point);
                });
        }
        return m_isPastAskers[node];
    }

    /// Behind an asker it is not enough to be out of its claim, as it will back out ahead and come in again.
    /// There must be two places, each clear of the way to the other. Gives the earlier of such a pair.
    int passingPlaceBeside(int node)
    {
        constexpr std::size_t mostCompared = 24;
        if (clearanceAt(m_flood[node].at.point) < leastClearance ||
            occupantAt(m_flood[node].at.point) > Occupant::Yielder)
            return SurfaceFlood::none;
        const auto isClearOfWay = [this](int place, int end) {
            constexpr int nodesLookedBack = 8;
            for (int count = 0; count < nodesLookedBack && end != SurfaceFlood::none;
                 ++count, end = m_flood[end].parent) {
                if (glm::distance(m_flood[place].at.point, m_flood[end].at.point) < 1.05 * m_width)
                    return false;
            }
            return true;
        };
        const std::span recent =
            std::span(m_placesPastAskers).last(std::min(mostCompared, m_placesPastAskers.size()));
        const auto other = std::ranges::find_if(
            recent, [&](int each) { return isClearOfWay(each, node) && isClearOfWay(node, each); });
        const int place = other != recent.end() ? *other : SurfaceFlood::none;
        m_placesPastAskers.push_back(node);
        return place;
    }

    [[nodiscard]] double clearanceAt(const glm::dvec3& point) const
    {
        double least = HUGE_VAL;
        for (const Claim& claim : m_query.claims)
            least = std::min(least, claim.gapTo(m_body, point).widths);
        return least;
    }

    [[nodiscard]] Occupant occupantOf(EntityId id) const
    {
        const CrowdBody& other = m_bodies[id];
        if (other.kind == CrowdBody::Kind::Fixed || other.kind == CrowdBody::Kind::Driven)
            return Occupant::Fixed;
        if (std::ranges::count(m_query.askers, id) > 0)
            return m_query.mayPassAskers ? Occupant::Asker : Occupant::Fixed;
        const bool isSenior = other.precedence.goesBefore(m_query.precedence) &&
                              !other.precedence.isOfErrandOf(m_query.precedence);
        return isSenior || other.kind == CrowdBody::Kind::Leaping ? Occupant::Senior : Occupant::Yielder;
    }

    [[nodiscard]] glm::dvec3 flat(const glm::dvec3& vector) const
    {
        return vector - m_query.axes[1] * glm::dot(vector, m_query.axes[1]);
    }

    /// A walk can slide round a body that it only brushes, but a place must be clear of it.
    [[nodiscard]] bool runsInto(const CrowdBody& other, const glm::dvec3& position, const glm::dvec3& from,
                                const glm::dvec3& to) const
    {
        const glm::dvec3 step = flat(to - from);
        const glm::dvec3 offset = flat(position - from);
        const double ahead = glm::dot(offset, step);
        const bool isPlace = from == to;
        if (!isPlace && ahead <= 0)
            return false;
        const double width = (m_body.radius + other.radius) * (isPlace ? 1 : 0.9);
        const glm::dvec3 miss =
            isPlace ? offset : offset - step * std::min(1.0, ahead / glm::dot(step, step));
        return glm::dot(miss, miss) < width * width &&
               m_bodies.areLevel(m_body, other, glm::dot(position - to, m_query.axes[1]));
    }

    /// The hardest to move of those whom a walk from one point to the other would run into.
    [[nodiscard]] Occupant occupantBetween(const glm::dvec3& from, const glm::dvec3& to) const
    {
        Occupant hardest = Occupant::Nobody;
        m_bodies.forEachNear((from + to) / 2.0, m_body.radius + glm::distance(from, to) / 2,
                             [&](EntityId id, const glm::dvec3& position) {
                                 if (id != m_query.id && runsInto(m_bodies[id], position, from, to))
                                     hardest = std::max(hardest, occupantOf(id));
                             });
        return hardest;
    }

    [[nodiscard]] Occupant occupantAt(const glm::dvec3& point) const { return occupantBetween(point, point); }

    [[nodiscard]] std::optional<double> tollOf(const glm::dvec3& from, const glm::dvec3& to) const
    {
        // In widths, and in the order of `Occupant`.
        constexpr std::array tolls{0.0, 0.5, 4.0, 10.0};
        if (const auto& tether = m_query.tether;
            tether &&
            glm::distance(to, tether->home) > std::max(tether->length, glm::distance(from, tether->home)))
            return std::nullopt;
        if (m_query.closedGoal) {
            const double width = m_body.radius + m_bodies[m_query.askers.front()].radius;
            if (glm::distance(from, *m_query.closedGoal) < width &&
                m_query.claims.front().gapTo(m_body, to).widths >= 1)
                return std::nullopt;
        }
        const Occupant occupant = occupantBetween(from, to);
        return occupant == Occupant::Fixed
                   ? std::nullopt
                   : std::optional(tolls[static_cast<std::size_t>(occupant)] * m_width);
    }

    /// It runs into nobody worse for that.
    [[nodiscard]] std::vector<glm::dvec3> straightened(std::span<const SurfacePoint> way) const
    {
        constexpr std::size_t mostSkipped = 8;
        std::vector<glm::dvec3> points{way.front().point};
        for (std::size_t from = 0; from + 1 < way.size();) {
            std::size_t to = from + 1;
            Occupant worst = occupantBetween(way[from].point, way[to].point);
            for (; to + 1 < way.size() && to < from + mostSkipped; ++to) {
                worst = std::max(worst, occupantBetween(way[to].point, way[to + 1].point));
                if (!m_surface.isClear(way[from], way[to + 1].point) ||
                    occupantBetween(way[from].point, way[to + 1].point) > worst)
                    break;
            }
            points.push_back(way[from = to].point);
        }
        return points;
    }

    const Bodies& m_bodies;
    const RefugeQuery& m_query;
    const CrowdBody& m_body;
    const WalkSurface& m_surface;
    double m_width;
    SurfaceFlood m_flood;
    std::vector<bool> m_isPastAskers; ///< By node.
    std::vector<int> m_placesPastAskers;
};

} // namespace

Refuge findRefuge(const Bodies& bodies, const RefugeQuery& query)
{
    return RefugeSearch(bodies, query).run();
}

} // namespace waywright
