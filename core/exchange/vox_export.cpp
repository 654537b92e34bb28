#include "core/exchange/vox_export.h"

#include "core/base/bytes.h"
#include "core/exchange/vox_scene.h"

#include <fmt/core.h>

namespace waywright {
namespace {

std::string voxWords(std::initializer_list<int> words)
{
    std::string bytes;
    for (const int word : words)
        appendWord(bytes, word);
    return bytes;
}

std::string voxText(const std::string& text)
{
    return voxWords({static_cast<int>(text.size())}) + text;
}

void appendVoxChunk(std::string& file, std::string_view id, const std::string& content)
{
    file.append(id).append(voxWords({static_cast<int>(content.size()), 0})).append(content);
}

void appendVoxTransform(std::string& file, int id, int layer, const glm::ivec3& by)
{
    appendVoxChunk(file, "nTRN",
                   voxWords({id, 0, id + 1, -1, layer, 1, 1}) + voxText("_t") +
                       voxText(fmt::format("{} {} {}", by.x, by.y, by.z)));
}

CellBox withZUp(const CellBox& box)
{
    return {{box.min.x, -box.max.z, box.min.y}, {box.max.x, -box.min.z, box.max.y}};
}

/// Boxes that hold all the voxels, none too wide for a model. There is always one.
std::vector<CellBox> voxModelBoxes(const VoxelMap& voxels)
{
    static_assert(widestVoxModel == Chunk::side << 2);
    std::map<ChunkCoord, CellBox> groups;
    for (const auto& [coord, chunk] : voxels.chunks()) {
        CellBox& box = groups[{coord.x >> 2, coord.y >> 2, coord.z >> 2}];
        box = box.united(chunk->bounds().moved(coord.corner()));
    }
    std::vector<CellBox> boxes;
    boxes.reserve(groups.size());
    for (const auto& [group, box] : groups)
        boxes.push_back(box);
    if (boxes.empty())
        boxes.push_back(CellBox::ofCell(glm::ivec3(0)));
    return boxes;
}

void appendVoxModel(std::string& file, const VoxelMap& voxels, const CellBox& box)
{
    const CellBox turned = withZUp(box);
    std::string cells;
    voxels.forEachSolidBox(box, [&](const CellBox& solid, MaterialId material) {
        withZUp(solid).moved(-turned.min).forEachCell([&](const glm::ivec3& v) {
            appendWord(cells, v.x | v.y << 8 | v.z << 16 | std::uint32_t{material} << 24);
        });
    });
    appendVoxChunk(file, "SIZE", voxWords({turned.size().x, turned.size().y, turned.size().z}));
    appendVoxChunk(file, "XYZI", voxWords({static_cast<int>(cells.size() / 4)}) + cells);
}

void appendVoxLayer(std::string& file)
{
    appendVoxChunk(file, "LAYR", voxWords({0, 0, -1}));
}

void appendVoxGraph(std::string& file, const std::vector<CellBox>& boxes)
{
    const int count = static_cast<int>(boxes.size());
    appendVoxTransform(file, 0, -1, glm::ivec3(0));
    std::string group = voxWords({1, 0, count});
    for (int model = 0; model < count; ++model)
        appendWord(group, 2 + 2 * model);
    appendVoxChunk(file, "nGRP", group);
    for (int model = 0; model < count; ++model) {
        const CellBox turned = withZUp(boxes[model]);
        appendVoxTransform(file, 2 + 2 * model, 0, turned.min + turned.size() / 2);
        appendVoxChunk(file, "nSHP", voxWords({3 + 2 * model, 0, 1, model, 0}));
    }
    appendVoxLayer(file);
}

void appendVoxPalette(std::string& file, const Materials& materials)
{
    std::string colors;
    for (int id = 1; id <= mostMaterials + 1; ++id) {
        const Material* material = findMaterial(materials, static_cast<MaterialId>(id));
        const std::uint32_t rgb = material != nullptr ? material->color : Material().color;
        appendWord(colors, rgb >> 16 | (rgb & 0xff00) | (rgb & 0xff) << 16 | 0xff000000);
    }
    appendVoxChunk(file, "RGBA", colors);
}

} // namespace

Result<std::string> writeVox(const Level& level, Progress* progress)
{
    if (level.voxels.solidCount() > mostVoxVoxels)
        return failure({}, fmt::format("{} has {} voxels, and the limit for a .vox file is {}; export a "
                                       "zone at a time",
                                       level.name, level.voxels.solidCount(), mostVoxVoxels));
    constexpr int version = 150;
    constexpr std::size_t headerSize = 20;
    const std::vector<CellBox> boxes = voxModelBoxes(level.voxels);
    std::string file(headerSize, '\0');
    for (std::size_t i = 0; i < boxes.size(); ++i) {
        if (!proceed(progress, i, boxes.size()))
            return failure({}, "cancelled");
        appendVoxModel(file, level.voxels, boxes[i]);
    }
    appendVoxGraph(file, boxes);
    appendVoxPalette(file, level.materials);
    file.replace(0, headerSize,
                 "VOX " + voxWords({version}) + "MAIN" +
                     voxWords({0, static_cast<int>(file.size() - headerSize)}));
    return file;
}

bool isOwnVoxFile(std::string_view bytes)
{
    constexpr int paletteSize = 4 * (mostMaterials + 1);
    std::string beforePalette;
    appendVoxLayer(beforePalette);
    beforePalette += "RGBA" + voxWords({paletteSize, 0});
    return bytes.starts_with("VOX ") && bytes.size() > paletteSize &&
           bytes.substr(0, bytes.size() - paletteSize).ends_with(beforePalette);
}

} // namespace waywright
