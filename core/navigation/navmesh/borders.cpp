#include "core/navigation/navmesh/borders.h"

#include <glm/geometric.hpp>

#include <map>
#include <numbers>

namespace waywright {
namespace {

class BorderTracer {
public:
    BorderTracer(const TileGround& ground, int inset) : m_ground(ground), m_inset(inset) {}

    /// Floors must come a sheet at a time, in the ground's order.
    void trace(const TileGround::Floor& floor, std::vector<Border>& borders)
    {
        for (int side = 0; side < 4; ++side) {
            const int lowSide = side % 2 == 0 ? 3 : 2;
            const int highSide = lowSide - 2;
            const auto isOpen = [&](int way) { return floor.beside[way] != TileGround::none; };
            const auto isClosedToward = [&](int way) {
                return m_ground.isClosed(floor, way == (side + 1) % 4 ? side : way);
            };
            const auto add = [&](Border::Kind kind, int start, int end, bool mayMerge) {
                if (start < end)
                    addPiece(floor, side, {.cost = m_ground.costOf(floor), .kind = kind}, {start, end},
                             mayMerge, borders);
            };
            const int farInset = latticeUnit - m_inset;
            if (!isOpen(side)) {
                add(Border::Kind::Wall, isOpen(lowSide) ? 0 : m_inset,
                    isOpen(highSide) ? latticeUnit : farInset, true);
                continue;
            }
            const bool isLowClosed = isClosedToward(lowSide);
            const bool isHighClosed = isClosedToward(highSide);
            if (isOpen(lowSide) && !isLowClosed)
                add(Border::Kind::Wall, 0, m_inset, true);
            if (isOpen(highSide) && !isHighClosed)
                add(Border::Kind::Wall, farInset, latticeUnit, true);
            // A seam ends at the axis of a spiral stair, beyond which it would face another storey.
            if (const TileGround::Floor& other = m_ground.floors()[floor.beside[side]];
                other.sheet != floor.sheet || other.price != floor.price)
                add(other.sheet != floor.sheet ? Border::Kind::Seam : Border::Kind::Price,
                    isLowClosed ? 0 : m_inset, isHighClosed ? latticeUnit : farInset, isLowClosed);
        }
    }

private:
    void addPiece(const TileGround::Floor& floor, int side, Border piece, const glm::ivec2& stretch,
                  bool mayMerge, std::vector<Border>& borders)
    {
        const bool isWall = piece.kind == Border::Kind::Wall;
        const int across = side % 2;
        const int inset = isWall ? m_inset : 0;
        LatticePoint low = LatticePoint(floor.x, floor.z) * latticeUnit;
        low[across] += side < 2 ? latticeUnit - inset : inset;
        LatticePoint high = low;
        low[1 - across] += stretch.x;
        high[1 - across] += stretch.y;

        const bool runsUp = side == 0 || side == 3;
        auto& [sheet, index] = m_lastOnLine[side][across == 0 ? floor.x : floor.z][isWall ? 1 : 0];
        if (mayMerge && sheet == floor.sheet) {
            Border& last = borders[index];
            if (LatticePoint& end = runsUp ? last.to : last.from;
                end == low && last.kind == piece.kind && last.cost == piece.cost) {
                end = high;
                return;
            }
        }
        sheet = floor.sheet;
        index = borders.size();
        piece.from = runsUp ? low : high;
        piece.to = runsUp ? high : low;
        borders.push_back(piece);
    }

    struct Last {
        int sheet = TileGround::none;
        std::size_t index = 0;
    };

    const TileGround& m_ground;
    int m_inset;
    std::array<std::array<std::array<Last, 2>, tileSide>, 4> m_lastOnLine{};
};

bool isInside(const TileGround& ground, const TileGround::Floor& floor)
{
    if (std::min({floor.beside[0], floor.beside[1], floor.beside[2], floor.beside[3]}) == TileGround::none)
        return false;
    const auto goesOnToward = [&](int side) {
        const TileGround::Floor& one = ground.floors()[floor.beside[side]];
        const int diagonal = one.beside[(side + 1) % 4];
        return one.sheet == floor.sheet && one.price == floor.price && diagonal != TileGround::none &&
               diagonal == ground.floors()[floor.beside[(side + 1) % 4]].beside[side];
    };
    return goesOnToward(0) && goesOnToward(1) && goesOnToward(2) && goesOnToward(3);
}

/// An ear is a triangle whose corners turn left. Its edge counts.
bool isInEar(const std::array<LatticePoint, 3>& ear, const LatticePoint& point)
{
    return turnOf(ear[2], ear[0], point) >= 0 && turnOf(ear[0], ear[1], point) >= 0 &&
           turnOf(ear[1], ear[2], point) >= 0 &&
           glm::clamp(point, glm::min(ear[0], glm::min(ear[1], ear[2])),
                      glm::max(ear[0], glm::max(ear[1], ear[2]))) == point;
}

/// Whether it holds nothing but ground.
bool isEarFree(const std::array<LatticePoint, 3>& ear, std::span<const Border> borders,
               std::span<const Cutout> cutouts)
{
    const LatticePoint low = glm::min(ear[0], glm::min(ear[1], ear[2]));
    const LatticePoint high = glm::max(ear[0], glm::max(ear[1], ear[2]));
    const auto holds = [&](const LatticePoint& point) {
        return isInEar(ear, point) && std::ranges::count(ear, point) == 0;
    };
    // Then the ear is all the ground there is.
    const auto runsBackAlongCut = [&](const Border& border) {
        const glm::dvec2 cut = ear[2] - ear[0];
        return turnOf(ear[0], ear[2], border.from) == 0 && turnOf(ear[0], ear[2], border.to) == 0 &&
               glm::dot(glm::dvec2(border.from - ear[2]), cut) >= 0 &&
               glm::dot(glm::dvec2(border.to - ear[0]), cut) <= 0;
    };
    const auto intrudes = [&](const Border& border) {
        return border.from != border.to &&
               (holds(border.from) || holds(border.to) || runsBackAlongCut(border));
    };
    const auto isNear = [&](const Cutout& cutout) {
        const auto [west, east] = std::ranges::minmax(cutout, {}, [](const LatticePoint& p) { return p.x; });
        const auto [north, south] =
            std::ranges::minmax(cutout, {}, [](const LatticePoint& p) { return p.y; });
        return west.x <= high.x && east.x >= low.x && north.y <= high.y && south.y >= low.y;
    };
    return std::ranges::none_of(borders, intrudes) && std::ranges::none_of(cutouts, isNear);
}

/// For each wall, the wall that follows it, if nothing else meets them there; or -1.
std::vector<int> wallsAfter(std::span<const Border> borders)
{
    struct Meeting {
        int ends = 0;
        int leaving = -1;
    };
    std::map<std::pair<int, int>, Meeting> meetings;
    for (int i = 0; i < std::ssize(borders); ++i) {
        ++meetings[{borders[i].to.x, borders[i].to.y}].ends;
        Meeting& start = meetings[{borders[i].from.x, borders[i].from.y}];
        start = {start.ends + 1, borders[i].kind == Border::Kind::Wall ? i : -1};
    }
    std::vector<int> after;
    for (const Border& border : borders) {
        const Meeting& end = meetings[{border.to.x, border.to.y}];
        after.push_back(border.kind == Border::Kind::Wall && end.ends == 2 ? end.leaving : -1);
    }
    return after;
}

} // namespace

std::vector<std::vector<Border>> traceBorders(const TileGround& ground, int inset)
{
    std::vector<std::vector<const TileGround::Floor*>> rims(ground.sheetCount());
    for (const TileGround::Floor& floor : ground.floors()) {
        if (floor.sheet != TileGround::none && !isInside(ground, floor))
            rims[floor.sheet].push_back(&floor);
    }
    std::vector<std::vector<Border>> borders(rims.size());
    BorderTracer tracer(ground, inset);
    for (std::size_t sheet = 0; sheet < rims.size(); ++sheet) {
        for (const TileGround::Floor* floor : rims[sheet])
            tracer.trace(*floor, borders[sheet]);
    }
    return borders;
}

void bevelCorners(std::vector<Border>& borders, int inset)
{
    const auto bevel = static_cast<int>(inset * (2 - std::numbers::sqrt2));
    if (bevel == 0)
        return;
    const auto keyOfPoint = [](const LatticePoint& point) { return std::pair(point.x, point.y); };
    std::vector<std::pair<std::pair<int, int>, std::size_t>> starts;
    for (std::size_t i = 0; i < borders.size(); ++i) {
        if (borders[i].kind == Border::Kind::Wall)
            starts.emplace_back(keyOfPoint(borders[i].from), i);
    }
    std::ranges::sort(starts);
    for (const auto& [start, i] : starts) {
        const std::pair<std::pair<int, int>, std::size_t> end{keyOfPoint(borders[i].to), 0};
        const auto next = std::ranges::lower_bound(starts, end);
        if (next == starts.end() || next->first != end.first)
            continue;
        Border& first = borders[i];
        Border& second = borders[next->second];
        if (turnOf(first.from, first.to, second.to) >= 0)
            continue;
        first.to -= glm::sign(first.to - first.from) * bevel;
        second.from += glm::sign(second.to - second.from) * bevel;
        const Border across{first.to, second.from, first.cost};
        borders.push_back(across);
    }
}

void simplifyWalls(std::vector<Border>& borders, std::span<const Cutout> cutouts,
                   std::span<const LatticePoint> kept, double tolerance)
{
    std::vector<int> after = wallsAfter(borders);
    std::vector<std::vector<LatticePoint>> cutOff(borders.size());
    for (bool hasCut = true; std::exchange(hasCut, false);) {
        for (std::size_t i = 0; i < borders.size(); ++i) {
            if (after[i] < 0)
                continue;
            Border& following = borders[after[i]];
            const std::array ear{borders[i].from, borders[i].to, following.to};
            if (!isConvex(ear[0], ear[1], ear[2]))
                continue;
            std::vector<LatticePoint> left = cutOff[i];
            left.push_back(ear[1]);
            left.insert(left.end(), cutOff[after[i]].begin(), cutOff[after[i]].end());
            const auto isNearEnough = [&](const glm::dvec2& point) {
                return glm::distance(nearestOnSegment(ear[0], ear[2], point), point) <= tolerance;
            };
            if (!std::ranges::all_of(left, isNearEnough) || !isEarFree(ear, borders, cutouts) ||
                std::ranges::any_of(kept, [&](const LatticePoint& point) { return isInEar(ear, point); }))
                continue;
            borders[i].to = std::exchange(following.to, following.from);
            after[i] = std::exchange(after[after[i]], -1);
            cutOff[i] = std::move(left);
            hasCut = true;
        }
    }
    std::erase_if(borders, [](const Border& border) { return border.from == border.to; });
}

} // namespace waywright
