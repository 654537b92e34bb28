#include "core/level/linked_stamps.h"

#include "core/base/named.h"
#include "core/level/piece.h"

#include <glm/geometric.hpp>

namespace waywright {
namespace {

/// Whether two props are the same but for their names, and for rounding.
bool looksAlike(Prop a, const Prop& b)
{
    const auto isNear = [](const glm::dvec3& first, const glm::dvec3& second) {
        return glm::distance(first, second) < 1e-6;
    };
    const bool isInPlace = isNear(a.at, b.at) && isNear(a.box().axes[0], b.box().axes[0]);
    std::tie(a.name, a.at, a.rotation) = std::tie(b.name, b.at, b.rotation);
    return isInPlace && a == b;
}

Level contentOf(const StampLink& link, const Level& level)
{
    Level piece = pieceOf(level, link.box);
    piece.arrangement = {};
    return piece;
}

/// The voxels of `piece` that `other` does not have.
VoxelMap voxelsOnlyIn(const Level& piece, const Level& other)
{
    VoxelEdit edit(piece.voxels);
    other.voxels.forEachSolidBox(other.voxels.bounds(), [&](const CellBox& box, MaterialId material) {
        piece.voxels.forEachSolidBox(box, [&](const CellBox& shared, MaterialId own) {
            if (own == material)
                edit.fill(shared, air);
        });
    });
    return std::move(edit).finish();
}

bool differs(const StampLink& link, const Level& a, const Level& b)
{
    const Level first = contentOf(link, a);
    const Level second = contentOf(link, b);
    return first.voxels.solidCount() != second.voxels.solidCount() ||
           voxelsOnlyIn(first, second).solidCount() > 0 ||
           !std::ranges::is_permutation(first.props, second.props, looksAlike);
}

/// From the way that one copy lies to the way that another does.
Level laidLike(Level piece, const StampLink& from, const StampLink& to)
{
    glm::ivec3 size = from.box.size();
    const auto turn = [&](int quarters) {
        for (; quarters > 0; --quarters, std::swap(size.x, size.z))
            piece = turned(std::move(piece), size);
    };
    turn((4 - from.turns) % 4);
    if (from.isMirrored != to.isMirrored)
        piece = mirrored(std::move(piece), size, 0);
    turn(to.turns);
    return piece;
}

/// What only `piece` has.
Level surplusOf(Level piece, const Level& other)
{
    piece.voxels = voxelsOnlyIn(piece, other);
    std::erase_if(piece.props, [&](const Prop& prop) {
        return std::ranges::any_of(other.props, [&](const Prop& each) { return looksAlike(prop, each); });
    });
    return piece;
}

void applyChange(Level& level, const StampLink& link, const Level& removed, Level added)
{
    VoxelEdit edit(level.voxels);
    removed.voxels.forEachSolidBox(removed.voxels.bounds(), [&](const CellBox& box, MaterialId) {
        edit.fill(box.moved(link.box.min), air);
    });
    level.voxels = std::move(edit).finish();
    // A prop that was only changed keeps its own name, by which behaviors know it.
    std::map<std::string, std::string> ownNames;
    for (const Prop& gone : removed.props) {
        const glm::dvec3 at = level.scale.toUnits(removed.scale.toVoxels(gone.at) + glm::dvec3(link.box.min));
        const auto own = std::ranges::find_if(
            level.props, [&](const Prop& prop) { return glm::distance(prop.at, at) < 1e-6; });
        if (own == level.props.end())
            continue;
        ownNames[gone.name] = own->name;
        level.props.erase(own);
    }
    for (Prop& prop : added.props)
        prop.name = ownNames.contains(prop.name) ? ownNames[prop.name] : prop.name;
    paste(level, added, link.box.min);
}

/// Takes back what earlier steps of a drag carried over to a copy.
void restoreCopy(Level& level, const StampLink& link, const Level& start)
{
    const std::vector<StampLink> links = level.arrangement.stamps;
    removePiece(level, link.box);
    paste(level, contentOf(link, start), link.box.min);
    level.arrangement.stamps = links;
}

void carryOver(Project& project, const StampLink& source, const std::string& edited, const Project& start)
{
    const Level before = contentOf(source, *start.findLevel(edited));
    const Level after = contentOf(source, *project.findLevel(edited));
    const Level removed = surplusOf(before, after);
    const Level added = surplusOf(after, before);
    const auto follow = [&](Level level, const Level& atStart, bool isEdited) {
        for (const StampLink& link : atStart.arrangement.stamps) {
            if (link.stamp != source.stamp || (isEdited && !link.box.intersected(source.box).empty()))
                continue;
            if (isEdited && differs(link, level, atStart))
                restoreCopy(level, link, atStart);
            applyChange(level, link, laidLike(removed, source, link), laidLike(added, source, link));
        }
        const std::vector<std::string> order = namesOf(atStart.props);
        std::ranges::stable_sort(level.props, {},
                                 [&](const Prop& prop) { return std::ranges::find(order, prop.name); });
        return level;
    };
    for (const auto& [name, level] : start.levels) {
        if (std::ranges::count(level->arrangement.stamps, source.stamp, &StampLink::stamp) > 0)
            project.put(follow(name == edited ? *project.findLevel(name) : *level, *level, name == edited));
    }
    if (const auto stamp = start.stamps.find(source.stamp); stamp != start.stamps.end()) {
        const Level changed = follow(*stamp->second, *stamp->second, false);
        auto trimmed = std::make_shared<Level>(
            Level{.name = changed.name, .origin = changed.origin, .scale = changed.scale});
        paste(*trimmed, changed, -changed.voxels.bounds().min);
        project.stamps[source.stamp] = std::move(trimmed);
    }
}

} // namespace

void followLinkedStamps(Project& project, const std::string& level, const Project& start,
                        const Project& latest)
{
    if (start.findLevel(level) == nullptr)
        return;
    const Level& before = *start.findLevel(level);
    const Level after = *project.findLevel(level);
    if (before.scale != after.scale || (before.voxels == after.voxels && before.props == after.props))
        return;
    std::map<std::string, std::vector<StampLink>> changed;
    for (const StampLink& link : before.arrangement.stamps) {
        // One that was moved or erased as a whole has taken its link along.
        if (std::ranges::count(after.arrangement.stamps, link) > 0 && differs(link, before, after))
            changed[link.stamp].push_back(link);
    }
    for (auto& [stamp, links] : changed) {
        if (links.size() > 1)
            std::erase_if(links, [&](const StampLink& link) {
                return !differs(link, *latest.findLevel(level), after);
            });
        if (links.size() == 1)
            carryOver(project, links.front(), level, start);
    }
}

void renameStampLinks(Project& project, const std::string& stamp, const std::string& name)
{
    for (SharedByName<Level>* shelf : {&project.levels, &project.stamps}) {
        for (auto& [key, level] : *shelf) {
            if (std::ranges::count(level->arrangement.stamps, stamp, &StampLink::stamp) == 0)
                continue;
            auto edited = std::make_shared<Level>(*level);
            for (StampLink& link : edited->arrangement.stamps)
                link.stamp = link.stamp == stamp ? name : link.stamp;
            std::erase_if(edited->arrangement.stamps,
                          [](const StampLink& link) { return link.stamp.empty(); });
            level = std::move(edited);
        }
    }
}

} // namespace waywright
