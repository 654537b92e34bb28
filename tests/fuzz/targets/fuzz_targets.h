#pragma once

#include "core/storage/files/files.h"
#include "waywright/runtime.h"

#include <span>
#include <vector>

namespace waywright {

/// Gives any bytes to a family of parsers.
struct FuzzTarget {
    std::string_view name;
    /// Whether the input was accepted. A broken promise, such as a round trip that differs, throws.
    bool (*run)(std::string_view input);
};

std::span<const FuzzTarget> fuzzTargets();

bool fuzzYaml(std::string_view input);
bool fuzzBehavior(std::string_view input);
bool fuzzLevel(std::string_view input);
bool fuzzRun(std::string_view input);
bool fuzzExpression(std::string_view input);
bool fuzzStored(std::string_view input);
bool fuzzTape(std::string_view input);
bool fuzzSavedNpc(std::string_view input);
bool fuzzSavedWorld(std::string_view input);
bool fuzzLink(std::string_view input);
bool fuzzVox(std::string_view input);
bool fuzzSurface(std::string_view input);
bool fuzzMovingAi(std::string_view input);
bool fuzzTiled(std::string_view input);

/// Of a lawn.
runtime::World worldForFuzzing(bool changesGame);

/// One input holds several files, with a line of `===` between them. Those that it lacks are empty.
std::vector<std::string> filesInInput(std::string_view input, std::size_t count);

/// Writes into a temporary folder, which goes when the process ends.
Path writeFuzzFile(std::string_view relative, std::string_view bytes);

void promise(bool isKept, const std::string& what);

} // namespace waywright
