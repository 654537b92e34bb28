#include "core/formats/game_export.h"

#include "core/base/named.h"
#include "core/behavior/inheritance.h"
#include "core/behavior/state_path.h"
#include "core/formats/behavior_format.h"
#include "core/formats/gait_format.h"
#include "core/formats/level_format.h"
#include "core/formats/navmesh/navmesh_export.h"
#include "core/formats/output_files.h"
#include "core/formats/porting_format.h"
#include "core/formats/settings_format.h"
#include "core/formats/shape_format.h"
#include "core/formats/structure_format.h"
#include "core/formats/world_points.h"
#include "core/formats/yaml/yaml_writer.h"
#include "core/simulation/project_checks.h"
#include "core/simulation/standard_vocabulary.h"
#include "core/simulation/world.h"

namespace waywright {
namespace {

struct GameFile {
    Project project;
    std::vector<LevelFile> levels;
    std::vector<std::string> otherFiles;
};

Result<GameFile> readGameFile(const YamlFile& file)
{
    return readFields(file.root, file.name, [&](const Field& root) {
        GameFile game{{.settings = readSettings(
                           root, {"space", "behaviors", "levels", "navmeshes", "needs", "expressions"})}};
        for (const Field& entry : root["behaviors"].entries())
            game.project.put(readBehavior(entry, entry.key()));
        Data levels = convertFromEngine(root, file.name);
        std::ranges::for_each(levels.children, removeWorldPoints);
        for (const Field& entry : Field(levels, file.name).entries())
            game.levels.push_back(readLevel(entry, entry.key()));
        game.otherFiles = navmeshFilesIn(root["navmeshes"]);
        if (root["expressions"].text() == expressionsFileName)
            game.otherFiles.emplace_back(expressionsFileName);
        return game;
    });
}

/// So that a game need not know the defaults of the editor.
void spellOutAgents(Level& level)
{
    for (Spawn& spawn : level.spawns)
        spawn.agent = level.agentOf(spawn);
}

/// For the same reason, in a game that has a side view.
void spellOutGaits(Data& game, const Project& project)
{
    if (std::ranges::none_of(project.levels, [](const auto& entry) { return entry.second->isSideView; }))
        return;
    for (Data& entry : std::ranges::find(game.children, "agents", &Data::key)->children)
        addGaitAndWits(entry, project.settings.findAgent(entry.key).value(), true);
}

/// An image that could not be read is left out.
void addShapeImages(Level& level, GroundFiles& files)
{
    std::map<std::string, std::string> exported;
    for (SideShape& shape : level.shapes) {
        if (!shape.image.bytes || shape.image.file.empty()) {
            shape.image = {};
            continue;
        }
        std::string& file = exported[shape.image.file];
        if (file.empty())
            file = shapeImageFileFor(shape.image.file, *shape.image.bytes);
        shape.image.file = file;
        files[file] = [bytes = shape.image.bytes] { return *bytes; };
    }
}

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
        for (const std::string& file : level.groundFiles()) {
            if (file.ends_with(".chunk") || file.ends_with(facesExtension) || file.ends_with(patchExtension))
                files.insert(file);
        }
        for (const SideShape& shape : level.level.shapes) {
            if (shape.image.file.starts_with(shapeImageFolder))
                files.insert(shape.image.file);
        }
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

    SharedByName<Program> programs;
    Data behaviors = Data::map();
    for (const auto& [name, behavior] : project.library.behaviors) {
        programs[name] = compileInProject(*behavior, project, problems);
        Behavior resolved = resolve(*behavior, project.library, problems);
        resolved.layout.clear();
        forEachState(resolved.global, [](State& state, const std::string&) { state.note.clear(); });
        behaviors.add(name, writeBehavior(resolved, Data::map()));
    }

    FileChanges changes;
    Data levels = Data::map();
    for (const auto& [name, level] : project.levels) {
        GroundFiles ground;
        LevelFile file = storeGround(*level, {}, nullptr, ground);
        file.level.plans.clear();
        spellOutAgents(file.level);
        addShapeImages(file.level, ground);
        for (const auto& [relative, encode] : ground)
            changes.written[relative] = encode();
        levels.add(name, writeLevel(file, Data::map()));
        spellOutStructures(levels.children.back());
        addWorldPoints(levels.children.back(), *level, space.toWorld());
    }

    auto navmeshes = addNavmeshFiles(changes, project, progress, warnings);
    if (!navmeshes)
        return failure(navmeshes.error());

    ProjectSettings settings = project.settings;
    settings.agents = settings.allAgents();
    settings.startLevel = project.firstLevelName();
    Data game = writeSettings(settings, newDocument());
    spellOutGaits(game, project);
    if (space.preset != EnginePreset::None)
        game.add("space", convertToEngine(levels, space));
    const Vocabulary vocabulary = vocabularyOf(project.settings);
    game.add("needs", writeNeeds(programs, vocabulary));
    if (const std::string file(expressionsFileName); parsesExpressions) {
        game.add("expressions", Data::ofText(file));
        changes.written[file] = writeYaml(writeParsedExpressions(programs, vocabulary));
    }
    game.add("behaviors", std::move(behaviors)).add("levels", std::move(levels));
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

bool isGameExport(const YamlFile& file)
{
    return file.root.find("levels") != nullptr;
}

Result<Project> loadGame(const YamlFile& file, Progress* progress)
{
    auto game = readGameFile(file);
    if (!game)
        return failure(game.error());
    for (const LevelFile& listed : game->levels) {
        auto level = loadGround(listed, pathOf(file.name).parent_path(), progress);
        if (!level)
            return failure(level.error());
        game->project.put(std::move(*level));
    }
    return std::move(game->project);
}

} // namespace waywright
