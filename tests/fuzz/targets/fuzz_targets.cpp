#include "tests/fuzz/targets/fuzz_targets.h"

#include <array>
#include <fstream>
#include <random>

namespace waywright {

namespace {

class FuzzFolder {
public:
    FuzzFolder() = default;
    FuzzFolder(const FuzzFolder&) = delete;
    FuzzFolder& operator=(const FuzzFolder&) = delete;

    ~FuzzFolder()
    {
        std::error_code ignored;
        std::filesystem::remove_all(path, ignored);
    }

    const Path path =
        std::filesystem::temp_directory_path() / ("waywright-fuzz-" + std::to_string(std::random_device()()));
};

} // namespace

std::span<const FuzzTarget> fuzzTargets()
{
    static constexpr std::array<FuzzTarget, 14> all{{{"yaml", fuzzYaml},
                                                     {"behavior", fuzzBehavior},
                                                     {"level", fuzzLevel},
                                                     {"run", fuzzRun},
                                                     {"expression", fuzzExpression},
                                                     {"stored", fuzzStored},
                                                     {"tape", fuzzTape},
                                                     {"saved_npc", fuzzSavedNpc},
                                                     {"saved_world", fuzzSavedWorld},
                                                     {"link", fuzzLink},
                                                     {"vox", fuzzVox},
                                                     {"surface", fuzzSurface},
                                                     {"moving_ai", fuzzMovingAi},
                                                     {"tiled", fuzzTiled}}};
    return all;
}

std::vector<std::string> filesInInput(std::string_view input, std::size_t count)
{
    constexpr std::string_view divider = "\n===\n";
    std::vector<std::string> files(count);
    for (std::string& file : files) {
        const std::size_t end = &file == &files.back() ? std::string_view::npos : input.find(divider);
        file = input.substr(0, end);
        input = end == std::string_view::npos ? "" : input.substr(end + divider.size());
    }
    return files;
}

Path writeFuzzFile(std::string_view relative, std::string_view bytes)
{
    static const FuzzFolder folder;
    Path path = folder.path / pathOf(relative);
    std::filesystem::create_directories(path.parent_path());
    // Not `replaceFile`, which waits for the disk.
    std::ofstream(path, std::ios::binary) << bytes;
    return path;
}

void promise(bool isKept, const std::string& what)
{
    if (!isKept)
        throw std::logic_error(what);
}

} // namespace waywright
