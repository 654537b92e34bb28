#pragma once

#include "app/cli/command.h"

#include "core/exchange/opening.h"
#include "core/navigation/navigator.h"

namespace waywright {

/// The import options.
struct ImportChoices : ImportSettings {
    std::string kind; ///< As `--kind` gives it; empty if it is left out.
};

/// `LEVEL`, and the options that go with it.
struct LevelOptions {
    std::string path;
    std::string level;
    ImportChoices importing;
    std::string projectOfRecording;
    bool prefersProjectOfRecording = false;
    std::uint64_t partOfRecording = 0;

    void addTo(CLI::App& parser, const std::string& positional = "LEVEL");

    /// The result's `level` is one of its levels.
    [[nodiscard]] Result<Opened> open() const;
};

struct SearchOptions {
    std::string agent;
    std::string algorithm{algorithmNames.front()};
    std::string heuristic{heuristicNames.front()};
    double weight = 1;

    void addTo(CLI::App& parser);

    [[nodiscard]] Result<SearchSettings> settings() const;
    [[nodiscard]] Result<Agent> agentIn(const Opened& opened) const;
    [[nodiscard]] Result<std::shared_ptr<const Navigator>> buildNavigator(const Opened& opened) const;
};

/// The place of `name` among `names`, or an error that lists them.
Result<std::size_t> choose(std::string_view what, const std::string& name,
                           std::span<const std::string_view> names);

void addImportOptions(CLI::App& parser, ImportChoices& settings);

/// Fails if the options ask for a kind of level that `level` is not, or for layers that its file does not
/// have.
Result<void> checkKind(const ImportChoices& settings, const Level& level, const ImportNotes& notes,
                       const std::string& path);

/// To standard error.
void printWarnings(const std::vector<Error>& warnings);

/// Says what the importer decided, and what was missing.
void addImportNotes(const ImportNotes& notes, Report& report);

/// `a,b`
std::optional<glm::dvec2> parsePair(std::string_view text);

/// Fails if `--sea-level` is beyond what the kind of level can have.
Result<void> checkSeaLevel(const ImportSettings& settings);

/// `--scale` and the like: CLI11's own range check lets `nan` through.
CLI::Option* addNumberOption(CLI::App& parser, const std::string& name, double lowest, double highest,
                             const std::function<void(double)>& take, const std::string& description);

/// `--ticks` and the like: CLI11 would take -1 for a huge unsigned number, and 010 for 8.
CLI::Option* addCountOption(CLI::App& parser, const std::string& name, std::uint64_t& count,
                            std::uint64_t highest, const std::string& description);

/// A name that is missing because its file could not be read is better explained by that file's error.
Error rootCauseOf(const Error& error, const Opened& opened);

} // namespace waywright
