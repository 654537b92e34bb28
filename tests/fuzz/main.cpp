#include "core/base/named.h"
#include "core/base/text.h"
#include "tests/fuzz/targets/fuzz_targets.h"

#include <cstdint>
#include <cstdlib>
#include <iostream>

namespace {

const waywright::FuzzTarget* chosenTarget = nullptr;

} // namespace

// libFuzzer leaves options with two dashes to the program, and passes them on to the processes that it
// starts. NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv)
{
    using namespace waywright;
    constexpr std::string_view option = "--target=";
    const std::span<const FuzzTarget> targets = fuzzTargets();
    for (const std::string_view argument : std::span(*argv, *argc)) {
        if (argument.starts_with(option))
            chosenTarget = findNamed(targets, argument.substr(option.size()));
    }
    if (chosenTarget == nullptr) {
        std::cerr << "waywright-fuzz needs " << option << "NAME, one of: " << joined(namesOf(targets), ", ")
                  << '\n';
        std::exit(2);
    }
    return 0;
}

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    chosenTarget->run({reinterpret_cast<const char*>(data), size});
    return 0;
}
