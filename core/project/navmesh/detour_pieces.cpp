#include "core/project/navmesh/detour_pieces.h"
#include "core/navigation/navmesh/mesh_body.h"
#include "core/navigation/navmesh/round_outlines.h"

#include <glm/geometric.hpp>

#include <algorithm>
#include <deque>

namespace waywright {
namespace {

/// A detail triangle names its corners in a byte each, and the polygon's own come first.
constexpr std::size_t mostDetailCorners = 255 - mostDetourCorners;

/// The ends of the shortest diagonal that cuts off as many corners as Detour allows. One that runs along
/// straight corners would leave a part with no area.
std::pair<std::size_t, std::size_t> bestDiagonalOf(const ConvexShape& shape)
{
    constexpr double leastArea = 1e-8;
    const std::size_t count = shape.size();
    const double area = areaOfShape(shape);
    ConvexShape around = shape;
    around.insert(around.end(), shape.begin(), shape.begin() + mostDetourCorners);
    for (std::size_t sides = mostDetourCorners - 1; sides >= 2; --sides) {
        std::optional<std::size_t> best;
        const auto lengthFrom = [&](std::size_t i) { return glm::distance(around[i], around[i + sides]); };
        for (std::size_t i = 0; i < count; ++i) {
            const double part = areaOfShape(std::span(around).subspan(i, sides + 1));
            if (std::min(part, area - part) > leastArea && (!best || lengthFrom(i) < lengthFrom(*best)))
                best = i;
        }
        if (best)
            return {*best, (*best + sides) % count};
    }
    return {0, mostDetourCorners - 1};
}

/// Where an agent whose feet are at `floor` cannot have its middle while the door is shut.
ConvexShape outlineOfDoor(const Obb& door, int floor, const MeshBody& body)
{
    constexpr double hair = 1e-6;
    std::vector<glm::dvec2> corners = door.cornersBetween(floor + hair, floor + body.stature - hair);
    for (glm::dvec2& corner : corners)
        corner *= latticeUnit;
    ConvexShape outline;
    for (const LatticePoint& corner : roundOutlineOf(corners, body.radius))
        outline.push_back(glm::dvec2(corner) / double{latticeUnit});
    return outline;
}

class PieceCutter {
public:
    explicit PieceCutter(const GameMesh& mesh) : m_mesh(mesh)
    {
        for (PolygonId id = 0; id < mesh.polygons.size(); ++id)
            m_pieces.push_back({mesh.polygons[id], id});
    }

    std::optional<std::vector<DetourPiece>> run(const Progress* progress) &&
    {
        for (std::size_t door = 0; door < m_mesh.doors.size(); ++door) {
            for (auto id = static_cast<PolygonId>(m_pieces.size()); id-- > 0;)
                cutRoundDoor(id, door);
        }
        // Cuts for heights add corners to the neighbours, so they come first.
        for (const bool limitsCorners : {false, true}) {
            for (PolygonId id = 0; id < m_pieces.size(); ++id)
                m_waiting.push_back(id);
            for (; !m_waiting.empty(); m_waiting.pop_front()) {
                if (progress != nullptr && progress->cancelled())
                    return std::nullopt;
                const PolygonId id = m_waiting.front();
                const DetourPiece& piece = m_pieces[id];
                const GroundHeights& ground = m_mesh.polygons[piece.polygon].ground;
                const bool hasManyCorners = piece.shape.size() > mostDetourCorners;
                const auto [first, end] = columnsUnderShape(piece.shape);
                if (limitsCorners && hasManyCorners) {
                    const auto [from, to] = bestDiagonalOf(piece.shape);
                    split(id, from, to);
                } else if (const int axis = end.x - first.x >= end.y - first.y ? 0 : 1;
                           !ground.isFlat() && end[axis] - first[axis] > 3 &&
                           !patchesUnder(piece.shape, ground)) {
                    cutAlong(id, {glm::dvec2(axis == 0, axis == 1),
                                  std::floor((first[axis] + end[axis]) / 2.0), 1e-4});
                }
            }
        }
        return std::move(m_pieces);
    }

private:
    struct Line {
        glm::dvec2 normal;
        double distance;
        double tolerance;

        [[nodiscard]] double beyond(const glm::dvec2& point) const
        {
            return glm::dot(point, normal) - distance;
        }
        [[nodiscard]] int sideOf(const glm::dvec2& point) const
        {
            return beyond(point) > tolerance ? 1 : beyond(point) < -tolerance ? -1 : 0;
        }
    };

    void cutRoundDoor(PolygonId id, std::size_t door)
    {
        // Detour keeps floats, in which a thinner piece could have no area.
        constexpr double thinnest = 0.004;
        const Obb& box = m_mesh.doors[door].box;
        const MeshBody body(m_mesh.agent);
        const CellBox near = box.bounds().grown(body.span).cells();
        if (const auto [first, end] = columnsUnderShape(m_pieces[id].shape);
            first.x >= near.max.x || first.y >= near.max.z || end.x <= near.min.x || end.y <= near.min.z)
            return;
        const int floor = m_mesh.polygons[m_pieces[id].polygon].ground.at(
            glm::floor(glm::dvec2(box.centre.x, box.centre.z)));
        const ConvexShape outline = outlineOfDoor(box, floor, body);
        std::vector<Line> sides;
        for (std::size_t i = 0; i < outline.size(); ++i) {
            const glm::dvec2 along = glm::normalize(outline[(i + 1) % outline.size()] - outline[i]);
            const glm::dvec2 outward(along.y, -along.x);
            sides.push_back({outward, glm::dot(outward, outline[i]), thinnest});
        }
        const auto reaches = [&](const Line& line, int side) {
            return std::ranges::any_of(m_pieces[id].shape,
                                       [&](const glm::dvec2& corner) { return line.sideOf(corner) == side; });
        };
        const auto mayOverlap = [&] {
            return std::ranges::all_of(sides, [&](const Line& line) { return reaches(line, -1); });
        };
        for (const Line& line : sides) {
            if (reaches(line, 1) && mayOverlap()) {
                cutAlong(id, line);
                id = reaches(line, 1) ? static_cast<PolygonId>(m_pieces.size() - 1) : id;
            }
        }
        if (!sides.empty() && mayOverlap())
            m_pieces[id].doors.push_back(door);
    }

    void addCorner(PolygonId id, std::size_t side, const glm::dvec2& point)
    {
        DetourPiece& piece = m_pieces[id];
        const PolygonId neighbour = piece.neighbours[side];
        piece.shape.insert(piece.shape.begin() + static_cast<std::ptrdiff_t>(side) + 1, point);
        piece.neighbours.insert(piece.neighbours.begin() + static_cast<std::ptrdiff_t>(side), neighbour);
    }

    /// The piece must reach well beyond `line` on both sides.
    void cutAlong(PolygonId id, const Line& line)
    {
        const ConvexShape& shape = m_pieces[id].shape;
        const auto sideOf = [&](std::size_t corner) { return line.sideOf(shape[corner % shape.size()]); };
        for (std::size_t i = 0; i < shape.size(); ++i) {
            if (sideOf(i) * sideOf(i + 1) >= 0)
                continue;
            const glm::dvec2 along = shape[(i + 1) % shape.size()] - shape[i];
            glm::dvec2 point = shape[i] - along * (line.beyond(shape[i]) / glm::dot(along, line.normal));
            // Exactly on it, if it runs along an axis.
            point -= line.normal * line.beyond(point);
            if (const PolygonId neighbour = m_pieces[id].neighbours[i]; neighbour != noPolygon) {
                addCorner(neighbour, twinSideOf(m_pieces, id, i), point);
                m_waiting.push_back(neighbour);
            }
            addCorner(id, i, point);
        }
        std::array<std::size_t, 2> ends{};
        for (std::size_t i = 0; i < shape.size(); ++i) {
            if (sideOf(i) == 0 && sideOf(i + 1) != 0)
                ends[sideOf(i + 1) > 0 ? 1 : 0] = i;
        }
        split(id, ends[0], ends[1]);
    }

    /// The corners from `from` round to `to` become a new piece.
    void split(PolygonId id, std::size_t from, std::size_t to)
    {
        const auto added = static_cast<PolygonId>(m_pieces.size());
        const DetourPiece whole = m_pieces[id];
        const auto partBetween = [&](std::size_t first, std::size_t last, PolygonId other) {
            DetourPiece part{{}, whole.polygon, whole.doors};
            for (std::size_t i = first; i != last; i = (i + 1) % whole.shape.size()) {
                part.shape.push_back(whole.shape[i]);
                part.neighbours.push_back(whole.neighbours[i]);
            }
            part.shape.push_back(whole.shape[last]);
            part.neighbours.push_back(other);
            return part;
        };
        for (std::size_t i = from; i != to; i = (i + 1) % whole.shape.size()) {
            if (whole.neighbours[i] != noPolygon)
                m_pieces[whole.neighbours[i]].neighbours[twinSideOf(m_pieces, id, i)] = added;
        }
        m_pieces[id] = partBetween(to, from, added);
        m_pieces.push_back(partBetween(from, to, id));
        m_waiting.insert(m_waiting.end(), {id, added});
    }

    const GameMesh& m_mesh;
    std::vector<DetourPiece> m_pieces;
    std::deque<PolygonId> m_waiting;
};

} // namespace

std::optional<std::vector<GroundPatch>> patchesUnder(const ConvexShape& shape, const GroundHeights& ground)
{
    if (ground.isFlat())
        return {{{shape, ground.lowest}}};
    const ColumnRange range = columnsUnderShape(shape);
    std::vector<GroundPatch> patches;
    std::size_t cornerCount = 0;
    std::vector<int> doneUpTo(range.end.x - range.first.x, range.first.y); // By x, the first z with no patch.
    for (int z = range.first.y; z < range.end.y; ++z) {
        for (int x = range.first.x; x < range.end.x; ++x) {
            const int height = ground.at({x, z});
            const auto isFree = [&](int atX, int atZ) {
                return doneUpTo[atX - range.first.x] <= atZ && ground.at({atX, atZ}) == height;
            };
            if (!isFree(x, z))
                continue;
            glm::ivec2 end(x + 1, z + 1);
            while (end.x < range.end.x && isFree(end.x, z))
                ++end.x;
            for (int atX = x; end.y < range.end.y && isFree(atX, end.y);) {
                if (++atX == end.x) {
                    atX = x;
                    ++end.y;
                }
            }
            std::fill_n(doneUpTo.begin() + (x - range.first.x), end.x - x, end.y);
            ConvexShape part = partOfShape(shape, {x, z}, end);
            if (part.size() < 3)
                continue;
            cornerCount += part.size();
            if (cornerCount > mostDetailCorners)
                return std::nullopt;
            patches.push_back({std::move(part), height});
        }
    }
    if (patches.empty())
        patches.push_back({shape, ground.at(range.first)});
    return patches;
}

std::optional<std::vector<DetourPiece>> cutForDetour(const GameMesh& mesh, const Progress* progress)
{
    return PieceCutter(mesh).run(progress);
}

std::size_t twinSideOf(std::span<const DetourPiece> pieces, PolygonId piece, std::size_t side)
{
    const ConvexShape& shape = pieces[piece].shape;
    const ConvexShape& other = pieces[pieces[piece].neighbours[side]].shape;
    return static_cast<std::size_t>(std::ranges::find(other, shape[(side + 1) % shape.size()]) -
                                    other.begin());
}

} // namespace waywright
