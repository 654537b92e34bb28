#include "core/level/piece.h"

#include "core/base/named.h"
#include "core/base/text.h"
#include "core/level/project_edits.h"

namespace waywright {
namespace {

template <typename Move>
VoxelMap rearranged(const VoxelMap& voxels, const CellBox& within, Move move)
{
    VoxelEdit edit;
    voxels.forEachSolidBox(within, [&](const CellBox& box, MaterialId material) {
        edit.fill(CellBox::spanning(move(box.min), move(box.max - 1)), material);
    });
    return std::move(edit).finish();
}

bool holdsAllOf(const CellBox& box, const StampLink& link, const VoxelMap& voxels)
{
    CellBox solids;
    voxels.forEachSolidBox(link.box,
                           [&](const CellBox& solid, MaterialId) { solids = solids.united(solid); });
    return !solids.empty() && box.intersected(solids) == solids;
}

int colorDistance(std::uint32_t a, std::uint32_t b)
{
    int sum = 0;
    for (const int shift : {0, 8, 16})
        sum += std::abs(static_cast<int>(a >> shift & 0xff) - static_cast<int>(b >> shift & 0xff));
    return sum;
}

} // namespace

Level pieceOf(const Level& level, const CellBox& box)
{
    Level piece{.materials = level.materials,
                .voxels =
                    rearranged(level.voxels, box, [&](const glm::ivec3& cell) { return cell - box.min; }),
                .scale = level.scale};
    std::erase_if(piece.materials, [&](const Material& material) {
        return std::ranges::none_of(piece.voxels.chunks(), [&](const VoxelMap::Entry& entry) {
            return entry.chunk->materials()[material.id];
        });
    });
    for (Prop prop : level.props) {
        if (!box.contains(level.scale.voxelAt(prop.at)))
            continue;
        prop.at -= level.scale.toUnits(glm::dvec3(box.min));
        piece.props.push_back(std::move(prop));
    }
    for (StampLink link : level.arrangement.stamps) {
        if (!holdsAllOf(box, link, level.voxels))
            continue;
        link.box = link.box.moved(-box.min);
        piece.arrangement.stamps.push_back(std::move(link));
    }
    return piece;
}

void removePiece(Level& level, const CellBox& box)
{
    std::erase_if(level.arrangement.stamps,
                  [&](const StampLink& link) { return holdsAllOf(box, link, level.voxels); });
    VoxelEdit edit(level.voxels);
    edit.fill(box.intersected(level.voxels.bounds()), air);
    level.voxels = std::move(edit).finish();
    std::erase_if(level.props, [&](const Prop& prop) { return box.contains(level.scale.voxelAt(prop.at)); });
}

Level turned(Level piece, const glm::ivec3& size)
{
    const auto move = [&](const glm::ivec3& cell) { return glm::ivec3(cell.z, cell.y, size.x - 1 - cell.x); };
    piece.voxels = rearranged(piece.voxels, piece.voxels.bounds(), move);
    for (StampLink& link : piece.arrangement.stamps) {
        link.box = CellBox::spanning(move(link.box.min), move(link.box.max - 1));
        link.turns = (link.turns + 1) % 4;
    }
    for (Prop& prop : piece.props) {
        prop.at = {prop.at.z, prop.at.y, piece.scale.toUnits(size.x) - prop.at.x};
        prop.rotation.y = std::fmod(prop.rotation.y + 90, 360);
    }
    return piece;
}

Level mirrored(Level piece, const glm::ivec3& size, int axis)
{
    const auto move = [&](glm::ivec3 cell) {
        cell[axis] = size[axis] - 1 - cell[axis];
        return cell;
    };
    piece.voxels = rearranged(piece.voxels, piece.voxels.bounds(), move);
    for (StampLink& link : piece.arrangement.stamps) {
        link.box = CellBox::spanning(move(link.box.min), move(link.box.max - 1));
        link.isMirrored = !link.isMirrored;
        link.turns = (4 + axis - link.turns) % 4;
    }
    for (Prop& prop : piece.props) {
        prop.at[axis] = piece.scale.toUnits(size[axis]) - prop.at[axis];
        for (const int other : {1, 2 - axis})
            prop.rotation[other] = 0 - prop.rotation[other]; // Negating would write -0.
        for (NamedPlace& place : prop.places) {
            place.at[axis] = 0 - place.at[axis];
            if (place.facing)
                place.facing = std::remainder((axis == 0 ? 180 : 0) - *place.facing, 360);
        }
    }
    return piece;
}

void paste(Level& level, const Level& piece, const glm::ivec3& corner)
{
    std::array<MaterialId, mostMaterials + 1> ids{};
    for (const Material& material : piece.materials) {
        const Material* own = findNamed(level.materials, material.name);
        own = own != nullptr ? own : addMaterial(level, material);
        ids[material.id] =
            own != nullptr ? own->id : std::ranges::min(level.materials, {}, [&](const Material& other) {
                                           return colorDistance(other.color, material.color);
                                       }).id;
    }
    VoxelEdit edit(level.voxels);
    piece.voxels.forEachSolidBox(piece.voxels.bounds(), [&](const CellBox& box, MaterialId material) {
        edit.fill(box.moved(corner), ids[material]);
    });
    level.voxels = std::move(edit).finish();
    for (Prop prop : piece.props) {
        prop.name = unusedName(prop.name, namesOf(level.props));
        const double growth = level.scale.size / piece.scale.size;
        prop.at = prop.at * growth + level.scale.toUnits(glm::dvec3(corner));
        prop.size = glm::clamp(prop.size * growth, Prop::thinnest, Prop::largest);
        for (NamedPlace& place : prop.places)
            place.at *= growth;
        level.props.push_back(std::move(prop));
    }
    for (StampLink link : piece.arrangement.stamps) {
        link.box = link.box.moved(corner);
        if (VoxelMap::limits.intersected(link.box) == link.box &&
            std::ranges::count(level.arrangement.stamps, link) == 0)
            level.arrangement.stamps.push_back(std::move(link));
    }
}

} // namespace waywright
