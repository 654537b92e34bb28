#include "core/project/game_export.h"

#include "core/base/named.h"
#include "core/behavior/inheritance.h"
#include "core/behavior/state_path.h"
#include "core/formats/behaviors/behavior_format.h"
#include "core/formats/behaviors/query_format.h"
#include "core/formats/export/world_points.h"
#include "core/formats/levels/level_format.h"
#include "core/project/navmesh/navmesh_export.h"
#include "core/project/porting_format.h"
#include "core/project/project_checks.h"
#include "core/simulation/asked_queries.h"
#include "core/simulation/loaded_level.h"
#include "core/simulation/standard_vocabulary.h"
#include "core/storage/files/output_files.h"
#include "core/storage/yaml/yaml_writer.h"
#include "core/worlds/worlds.h"

namespace waywright {
namespace {

/// Only files that an earlier export listed are replaced or removed; anything else in the folder is the
/// user's.
std::set<std::string> filesOfEarlierExport(const Path& folder)
{
    const auto yaml = readYamlFile(folder / gameFileName);
    if (!yaml || !isGameExport(*yaml))
        return {};
    const auto earlier = readGameFile(*yaml);
    if (!earlier)
        return {};
    std::set<std::string> files(earlier->otherFiles.begin(), earlier->otherFiles.end());
    files.emplace(gameFileName);
    for (const LevelFile& level : earlier->levels) {
        for (std::string& file : kindOf(level.level).format().exportedFilesOf(level))
            files.insert(std::move(file));
    }
    return files;
}

} // namespace

Result<std::vector<std::string>> exportGame(const Project& project, const Path& folder)
{
    return changesToExportGame(project, folder, {}).and_then([&](const FileChanges& changes) {
        return commitChanges(folder, changes).map([&] { return keysOf(changes.written); });
    });
}

Result<FileChanges> changesToExportGame(const Project& project, const Path& folder, const EngineSpace& space,
                                        Progress* progress, std::vector<Error>* warnings,
                                        bool parsesExpressions)
{
    Problems problems = checkProject(project);
    if (const Problem* problem = firstError(problems))
        return failure(problem->error);

    const SharedByName<Program> programs = compileAll(project);
    Data behaviors = Data::map();
    for (const auto& [name, behavior] : project.library.behaviors) {
        Behavior resolved = resolve(*behavior, project.library, problems);
        resolved.layout.clear();
        forEachState(resolved.global, [](State& state, const std::string&) { state.note.clear(); });
        behaviors.add(name, writeBehavior(resolved, Data::map()));
    }

    FileChanges changes;
    Data levels = Data::map();
    for (const auto& [name, level] : project.levels) {
        levels.add(name, exportedLevel(*level, changes.written));
        addWorldPoints(levels.children.back(), *level, space.toWorld());
    }

    auto navmeshes = addNavmeshFiles(changes, project, progress, warnings);
    if (!navmeshes)
        return failure(navmeshes.error());

    Data game = exportedSettings(project);
    if (space.preset != EnginePreset::None)
        game.add("space", convertToEngine(levels, space));
    const Vocabulary vocabulary = vocabularyOf(project.settings);
    game.add("needs", writeNeeds(programs, sensesOfQueries(programs, project, vocabulary), vocabulary));
    if (const std::string file(expressionsFileName); parsesExpressions) {
        game.add("expressions", Data::ofText(file));
        changes.written[file] = writeYaml(writeParsedExpressions(programs, vocabulary));
    }
    game.add("behaviors", std::move(behaviors))
        .addUnlessEmpty("queries", writeQueries(project.queries))
        .add("levels", std::move(levels));
    game.addUnlessEmpty("navmeshes", std::move(*navmeshes));
    spellPortably(game);
    const std::string& text = changes.written[std::string(gameFileName)] = writeYaml(game);
    const auto read = [](const YamlFile& file) { return readGameFile(file).map([](const GameFile&) {}); };
    if (const auto loads = checkLoadsAgain(text, folder / gameFileName, read); !loads)
        return failure(loads.error());

    changes.removed = filesOfEarlierExport(folder);
    for (const auto& [relative, bytes] : changes.written) {
        const bool wasListed = changes.removed.erase(relative) > 0;
        if (const auto free = checkOutput(folder / pathOf(relative), bytes,
                                          {"part of an export", [&](const Path&) { return wasListed; }});
            !free)
            return failure(free.error());
    }
    return changes;
}

} // namespace waywright
