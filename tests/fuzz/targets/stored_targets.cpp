#include "core/storage/files/packed_file.h"
#include "core/storage/folders/file_transaction.h"
#include "core/worlds/planet/terrain_format.h"
#include "core/worlds/voxel/chunk_format.h"
#include "tests/fuzz/targets/fuzz_targets.h"

#include <algorithm>

namespace waywright {

namespace {

/// A checksum would stop nearly every mutation, so the input is what the frame holds.
std::string packedAs(std::string_view magic, std::string_view content)
{
    return PackedFormat{magic, {}, content.size()}.pack(content);
}

bool fuzzChunk(std::string_view bytes)
{
    const auto chunk = decodeChunk(bytes, "fuzzed.chunk");
    if (chunk) {
        const std::string saved = encodeChunk(**chunk);
        const auto again = decodeChunk(saved, "fuzzed.chunk");
        promise(again && encodeChunk(**again) == saved, "the chunk reads back as another");
    }
    return chunk.has_value();
}

bool fuzzTerrain(std::string_view input)
{
    const std::vector<std::string> files = filesInInput(input, 2);
    writeFuzzFile("all.faces", packedAs("WWPF", files[0]));
    const Path patch = writeFuzzFile("0.vertices", packedAs("WWPV", files[1]));
    return loadTerrain({.seaLevel = 1, .faces = {"all.faces"}, .patches = {{"0.vertices"}}},
                       patch.parent_path(), nullptr)
        .has_value();
}

bool fuzzJournal(std::string_view journal)
{
    // A journal removes files. Even with its guard broken, none that gets past here leaves the temporary
    // folder.
    const auto dotPairs = std::ranges::count_if(journal, [&](const char& letter) {
        return journal.substr(&letter - journal.data()).starts_with("..");
    });
    if (dotPairs > 2 || journal.starts_with('/') || journal.find(" /") != std::string_view::npos ||
        journal.find("\n/") != std::string_view::npos)
        return false;
    const Path outside = writeFuzzFile("a/b/outside", "kept");
    writeFuzzFile("a/b/project/levels/.yard.yaml.saving", "new");
    writeFuzzFile("a/b/project/levels/yard.chunks/old.chunk", "old");
    const Path folder = writeFuzzFile("a/b/project/.waywright-journal", journal).parent_path();
    const bool isFinished = finishInterruptedCommit(folder).has_value();
    promise(isFile(outside), "a journal removed a file outside its folder");
    return isFinished;
}

} // namespace

/// The first letter says what follows: the content of a chunk, that of a planet's two files, a journal, or
/// else a whole chunk file.
bool fuzzStored(std::string_view input)
{
    switch (input.empty() ? '\0' : input.front()) {
    case 'C': return fuzzChunk(packedAs("WWCK", input.substr(1)));
    case 'T': return fuzzTerrain(input.substr(1));
    case 'J': return fuzzJournal(input.substr(1));
    default: return fuzzChunk(input);
    }
}

} // namespace waywright
