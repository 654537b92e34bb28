#include "core/project/damaged_ground.h"

#include "core/base/text.h"
#include "core/formats/levels/chunk_format.h"

#include <fmt/core.h>

namespace waywright {

namespace {

/// Each file that the view has elsewhere gets that whole path as its name.
LevelFile asSeenThrough(LevelFile file, const FolderView& view, const std::string& subfolder)
{
    const auto redirect = [&](std::string& name) {
        if (const auto found = view.elsewhere.find(subfolder + "/" + name); found != view.elsewhere.end())
            name = textOf(found->second);
    };
    for (ChunkReference& chunk : file.chunks)
        redirect(chunk.file);
    if (file.terrain) {
        redirect(file.terrain->faces.file);
        for (TerrainReference& patch : file.terrain->patches)
            redirect(patch.file);
    }
    forEachPicture(file.level, [&](std::string& name, const auto&) { redirect(name); });
    return file;
}

Result<Level> loadReadableChunks(const LevelFile& listed, LevelFile seen, const Path& folder,
                                 std::vector<GroundHole>& holes, Progress* progress)
{
    const std::vector<ChunkReference> all = std::exchange(seen.chunks, {});
    for (std::size_t i = 0; i < all.size(); ++i) {
        if (!proceed(progress, i, all.size()))
            return failure({}, "cancelled");
        const Path path = folder / pathOf(all[i].file);
        const auto chunk = readFile(path, largestChunkFile).and_then([&](const std::string& bytes) {
            return decodeChunk(bytes, textOf(path));
        });
        if (chunk)
            seen.chunks.push_back(all[i]);
        else
            holes.push_back({listed.chunks[i].file, {all[i].origin, chunk.error().toString()}, all[i].coord});
    }
    return loadGround(seen, folder, progress);
}

Result<Level> loadReadablePatches(const LevelFile& listed, const LevelFile& seen, const Path& folder,
                                  std::vector<GroundHole>& holes, Progress* progress)
{
    std::map<std::size_t, Error> lost;
    const auto planet = loadTerrain(*seen.terrain, folder, progress, &lost);
    for (const auto& [patch, error] : lost)
        holes.push_back({.file = listed.terrain->patches[patch].file, .error = error, .patch = patch});
    return planet.map([&](const SharedPlanet& mended) {
        Level level = listed.level;
        level.planet = mended;
        return level;
    });
}

} // namespace

std::string GroundHole::describe(bool isBuiltOver) const
{
    if (isBack)
        return isBuiltOver ? file + " is back, but you have built in its place; undo that, or choose File > "
                                    "Give Up Damaged Ground"
                           : file + " is back; save, and the level reloads with it";
    if (isRestored)
        return file + " could not be read when you built in its place; choose File > Give Up Damaged Ground "
                      "to keep what you built";
    const std::string place =
        patch ? fmt::format("patch {} of the land is only a guess", *patch)
              : fmt::format("the chunk from [{}] to [{}] is empty", formatPoint(coord.corner()),
                            formatPoint(coord.corner() + (Chunk::side - 1)));
    const bool isUnread = error.message.find(": cannot read it: ") != std::string::npos;
    return fmt::format("{} is {}, so {}; put the file back, or choose File > Give Up Damaged Ground", file,
                       isUnread ? "missing or unreadable" : "damaged", place);
}

bool GroundHole::isBuiltOver(const Level& level, const Level& opened) const
{
    if (patch)
        return isRestored || !level.planet || !haveSamePatch(*level.planet, *opened.planet, *patch);
    return !level.hasVoxels() || level.voxels.chunkAt(coord) != nullptr;
}

Result<Level> loadGroundWithHoles(const LevelFile& listed, const FolderView& view,
                                  const std::string& subfolder, std::vector<GroundHole>& holes,
                                  Progress* progress)
{
    const Path folder = view.locate(subfolder);
    const LevelFile seen = asSeenThrough(listed, view, subfolder);
    auto level = loadGround(seen, folder, progress);
    if (!level)
        level = listed.terrain ? loadReadablePatches(listed, seen, folder, holes, progress)
                               : loadReadableChunks(listed, seen, folder, holes, progress);
    if (level) {
        std::vector<std::string> names;
        forEachPicture(listed.level, [&](const std::string& name, const auto&) { names.push_back(name); });
        auto next = names.begin();
        forEachPicture(*level, [&](std::string& name, const auto&) { name = *next++; });
    }
    return level;
}

void keepHolesListed(std::span<const GroundHole> holes, const Level& opened, const std::string& prefix,
                     LevelFile& file, GroundFiles& files)
{
    for (const GroundHole& hole : holes) {
        if (hole.isBuiltOver(file.level, opened))
            continue;
        if (!hole.patch) {
            if (!hole.isGivenUp)
                file.chunks.insert(
                    std::ranges::lower_bound(file.chunks, hole.coord, {}, &ChunkReference::coord),
                    {hole.coord, hole.file});
            continue;
        }
        std::string& name = file.terrain->patches[*hole.patch].file;
        auto guess = files.extract(name);
        name =
            hole.isGivenUp ? prefix + "terrain/" + patchFileName(*file.level.planet, *hole.patch) : hole.file;
        if (hole.isGivenUp && guess)
            files[name] = std::move(guess.mapped());
    }
}

} // namespace waywright
