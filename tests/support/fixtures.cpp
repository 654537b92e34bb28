#include "tests/support/fixtures.h"

#include "core/base/text.h"
#include "core/formats/behaviors/behavior_format.h"
#include "core/storage/yaml/yaml_parser.h"

namespace waywright {

Path sourceFolder()
{
    return std::filesystem::absolute(pathOf(qEnvironmentVariable("WAYWRIGHT_SOURCE", ".").toStdString()));
}

Path castleFolder()
{
    return sourceFolder() / "samples" / "castle";
}

Path referenceData()
{
    return sourceFolder() / ".." / "shared" / "data";
}

std::string Scratch::read(const std::string& relative) const
{
    return readFile(path(relative), largestYamlFile).value_or("");
}

Path Scratch::write(const std::string& relative, std::string_view bytes)
{
    if (const auto written = replaceFile(path(relative), bytes); !written)
        qFatal("%s", written.error().toString().c_str());
    return path(relative);
}

Path Scratch::copySample(const std::string& name)
{
    for (const auto& [relative, bytes] : filesUnder(sourceFolder() / "samples" / name))
        write(textOf(pathOf(name) / pathOf(relative)), bytes);
    return path(name);
}

std::map<std::string, std::string> filesUnder(const Path& folder)
{
    std::map<std::string, std::string> files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
        if (entry.is_regular_file())
            files[textOf(entry.path().lexically_relative(folder))] =
                readFile(entry.path(), largestYamlFile).value();
    }
    return files;
}

Result<Behavior> behaviorFrom(const std::string& yaml)
{
    const std::string file = "test.yaml";
    return parseYaml(yaml + "\nformat: 1\n", file).and_then([&](const Data& root) {
        return readFields(root, file, [](const Field& field) { return readBehavior(field, "test"); });
    });
}

VoxelMap voxelsFrom(const std::vector<std::string>& layers)
{
    VoxelEdit edit;
    for (std::size_t y = 0; y < layers.size(); ++y) {
        const auto rows = splitAt(layers[y], '/');
        for (std::size_t z = 0; z < rows.size(); ++z) {
            for (std::size_t x = 0; x < rows[z].size(); ++x)
                edit.set({x, y, z}, rows[z][x] == '.' ? air : static_cast<MaterialId>(rows[z][x] - '0'));
        }
    }
    return std::move(edit).finish();
}

Materials testMaterials()
{
    return {{.name = "stone", .id = 1},
            {.name = "mud", .id = 2, .cost = 3},
            {.name = "road", .id = 3, .cost = 0.5},
            {.name = "water", .id = 4, .walkable = false}};
}

} // namespace waywright
