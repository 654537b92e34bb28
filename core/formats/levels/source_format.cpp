#include "core/formats/levels/source_format.h"

#include "core/base/text.h"

namespace waywright {

namespace {

Path absoluteFolder(const Path& folder)
{
    std::error_code unknown;
    return std::filesystem::absolute(folder / ".", unknown).lexically_normal();
}

} // namespace

std::optional<LevelSource> readSource(const Field& map)
{
    if (map.isEmpty())
        return std::nullopt;
    map.allowKeys({"file", "uses", "hash", "options", "voxel_size", "things"});
    LevelSource source;
    source.file = map.required("file").text();
    source.origin = map["file"].origin();
    for (const Field& file : map["uses"].items())
        source.uses.push_back(file.text());
    source.hash = map["hash"].text();
    if (!map["options"].entries().empty())
        source.options = map["options"].data();
    source.voxelSize = map["voxel_size"].number(1, VoxelScale::finest, VoxelScale::coarsest);
    const std::string things = map["things"].text();
    for (const std::string_view hash : splitIntoWords(things))
        source.things.emplace(hash);
    return source;
}

Data writeSource(const LevelSource& source)
{
    Data uses = Data::list();
    for (const std::string& file : source.uses)
        uses.append(Data::ofText(file));
    Data map = Data::map();
    map.add("file", Data::ofText(source.file))
        .addUnlessEmpty("uses", std::move(uses))
        .addUnlessEmpty("hash", Data::ofText(source.hash))
        .addUnlessEmpty("options", source.options);
    if (source.voxelSize != 1)
        map.add("voxel_size", Data::ofNumber(source.voxelSize));
    return map.addUnlessEmpty("things",
                              Data::ofText(joined({source.things.begin(), source.things.end()}, " ")));
}

void makeSourceAbsolute(Level& level, const Path& folder)
{
    if (level.source)
        level.source->file = textOf((absoluteFolder(folder) / pathOf(level.source->file)).lexically_normal());
}

void makeSourceRelative(Level& level, const Path& folder)
{
    if (level.source && !folder.empty())
        level.source->file = textOf(pathOf(level.source->file).lexically_proximate(absoluteFolder(folder)));
}

} // namespace waywright
