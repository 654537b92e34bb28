#include "core/exchange/importers.h"
#include "core/exchange/mesh/mesh_import.h"
#include "core/exchange/mesh/obj_text.h"
#include "core/exchange/moving_ai.h"
#include "core/exchange/voxel_benchmark.h"
#include "core/formats/levels/level_format.h"
#include "core/storage/files/text_file.h"
#include "core/storage/yaml/yaml_parser.h"
#include "core/storage/yaml/yaml_writer.h"
#include "tests/fuzz/targets/fuzz_targets.h"

namespace waywright {

bool fuzzVox(std::string_view input)
{
    return importLevel(writeFuzzFile("fuzzed.vox", input)).has_value();
}

/// A heightmap, a glTF file, or an OBJ file as far as Assimp. The first letter says which kind follows.
bool fuzzSurface(std::string_view input)
{
    const std::string_view rest = input.substr(input.empty() ? 0 : 1);
    const ImportSettings low{.heightScale = 8, .seaLevel = 3};
    switch (input.empty() ? '\0' : input.front()) {
    case 'P': return importLevel(writeFuzzFile("fuzzed.png", rest), low).has_value();
    case 'R': return importLevel(writeFuzzFile("fuzzed.raw", rest), low).has_value();
    case 'W':
        return importLevel(writeFuzzFile("fuzzed.raw", rest), {.heightScale = 8, .rawWidth = 3}).has_value();
    case 'G': return readMesh(writeFuzzFile("fuzzed.gltf", rest)).has_value();
    case 'B': return readMesh(writeFuzzFile("fuzzed.glb", rest)).has_value();
    default: return prepareObj("fuzzed.obj", std::string(rest)).has_value();
    }
}

/// A map and its queries.
bool fuzzMovingAi(std::string_view input)
{
    const std::vector<std::string> files = filesInInput(input, 2);
    if (input.starts_with("voxel"))
        return importLevel(writeFuzzFile("fuzzed.3dmap", files[0])) &&
               readVoxelScenario(writeFuzzFile("fuzzed.3dscen", files[1]), {{0, 0, 0}, {8, 8, 8}});
    const bool isMap = importLevel(writeFuzzFile("fuzzed.map", files[0])).has_value();
    return readMovingAiScenario(writeFuzzFile("fuzzed.scen", files[1]), {{0, 0, 0}, {8, 1, 8}}) && isMap;
}

/// A map in XML or JSON, the tileset `set`, the template `kept`, and the image `picture`.
bool fuzzTiled(std::string_view input)
{
    const std::vector<std::string> files = filesInInput(input, 4);
    writeFuzzFile("set", files[1]);
    writeFuzzFile("kept", files[2]);
    writeFuzzFile("picture", files[3]);
    const auto level =
        importLevel(writeFuzzFile("fuzzed.tmx", files[0]), {.isTopDown = input.size() % 4 == 0});
    if (!level)
        return false;

    const std::string file = "imported.yaml";
    const std::string saved = encodeText(writeYaml(writeLevel({*level}, newDocument())), {});
    const auto again = parseYaml(saved, file).and_then([&](const Data& root) {
        return readFields(root, file, [](const Field& field) { return readLevel(field, {}); });
    });
    promise(again.has_value(), again ? "" : again.error().toString() + " in what was imported:\n" + saved);
    return true;
}

} // namespace waywright
