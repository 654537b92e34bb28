#include "core/formats/export/export_format.h"

#include "core/base/hash.h"
#include "core/behavior/inheritance.h"
#include "core/behavior/state_path.h"
#include "core/formats/behaviors/behavior_format.h"
#include "core/formats/behaviors/gait_format.h"
#include "core/formats/behaviors/query_format.h"
#include "core/formats/behaviors/settings_format.h"
#include "core/formats/export/engine_space.h"
#include "core/formats/export/world_points.h"
#include "core/level/level_places.h"
#include "core/storage/fields/structure_format.h"
#include "core/storage/yaml/yaml_writer.h"
#include "core/worlds/worlds.h"

namespace waywright {

namespace {

std::vector<std::string> navmeshFilesIn(const Field& navmeshes)
{
    std::vector<std::string> files;
    for (const Field& level : navmeshes.entries()) {
        for (const Field& entry : level.entries()) {
            entry.allowKeys({"file", "detour", "area_costs", "doors", "warning"});
            for (const std::string& file : {entry["file"].text(), entry["detour"].text()}) {
                if (file.starts_with(navmeshFolder) && staysInside(file) &&
                    (file.ends_with(navExtension) || file.ends_with(detourExtension)))
                    files.push_back(file);
            }
        }
    }
    return files;
}

/// So that a game need not know the defaults of the editor.
void spellOutAgents(Level& level)
{
    for (Spawn& spawn : level.spawns)
        spawn.agent = level.agentOf(spawn);
}

/// For the same reason, in a game that has a level with gaits.
void spellOutGaits(Data& game, const Project& project)
{
    if (std::ranges::none_of(project.levels,
                             [](const auto& entry) { return entry.second->traits().hasGaits; }))
        return;
    for (Data& entry : std::ranges::find(game.children, "agents", &Data::key)->children)
        addGaitAndPursuit(entry, project.settings.findAgent(entry.key).value(), true);
}

void removeKeys(Data& data, std::span<const std::string_view> keys)
{
    std::erase_if(data.children, [&](const Data& child) { return std::ranges::count(keys, child.key) > 0; });
    for (Data& child : data.children)
        removeKeys(child, keys);
}

} // namespace

Data exportedSettings(const Project& project)
{
    ProjectSettings settings = project.settings;
    settings.agents = settings.allAgents();
    settings.startLevel = project.firstLevelName();
    Data game = writeSettings(settings, newDocument());
    spellOutGaits(game, project);
    return game;
}

Data exportedLevel(Level level, ExportFiles& files)
{
    level.source.reset();
    level.arrangement = {};
    GroundFiles ground;
    LevelFile file = storeGround(level, {}, nullptr, ground);
    file.level.plans.clear();
    spellOutAgents(file.level);
    flattenPlaces(file.level);
    kindOf(level).format().exportImages(file.level, ground);
    for (const auto& [relative, encode] : ground)
        files[relative] = encode();
    Data written = writeLevel(file, Data::map());
    spellOutStructures(written);
    return written;
}

Result<ExportFiles> exportForRecording(Project project, const std::string& level)
{
    project.levels = {{level, project.levels.at(level)}};
    project.settings.startLevel = level;
    Data behaviors = Data::map();
    for (const auto& [name, behavior] : project.library.behaviors) {
        Problems problems;
        if (const Behavior resolved = resolve(*behavior, project.library, problems); problems.empty())
            behaviors.add(name, writeBehavior(resolved, Data::map()));
    }
    ExportFiles files;
    Data game = exportedSettings(project);
    game.add("behaviors", std::move(behaviors))
        .addUnlessEmpty("queries", writeQueries(project.queries))
        .add("levels", Data::map().add(level, exportedLevel(*project.findLevel(level), files)));
    const std::string& text = files[std::string(gameFileName)] = writeYaml(game);
    const auto read = [](const YamlFile& file) { return readGameFile(file).map([](const GameFile&) {}); };
    return checkLoadsAgain(text, gameFileName, read).map([&] { return std::move(files); });
}

std::uint64_t groundPrintOf(Level level, const ProjectSettings& settings)
{
    constexpr std::array<std::string_view, 10> ofNoMatter{"spawns",     "places",     "routes", "plans",
                                                          "seeds",      "properties", "image",  "color",
                                                          "tile_layer", "outlined"};
    level.source.reset();
    GroundFiles unwritten;
    Data data = writeLevel(
        storeGround(level, {}, nullptr, unwritten),
        writeSettings({.tickRate = settings.tickRate, .agents = settings.allAgents()}, Data::map()));
    removeKeys(data, ofNoMatter);
    return Hasher().addBytes(writeYaml(data)).value();
}

Result<GameFile> readGameFile(const YamlFile& file)
{
    return readFields(file.root, file.name, [&](const Field& root) {
        GameFile game{{.settings = readSettings(root, {"space", "behaviors", "queries", "levels", "navmeshes",
                                                       "needs", "expressions"})}};
        for (const Field& entry : root["behaviors"].entries())
            game.project.put(readBehavior(entry, entry.key()));
        for (const Field& entry : root["queries"].entries())
            game.project.put(readQuery(entry, entry.key()));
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

bool isGameExport(const YamlFile& file)
{
    return file.root.find("levels") != nullptr;
}

Result<Project> loadGame(const YamlFile& file, Progress* progress, const SourceFolder::Reader& reader)
{
    auto game = readGameFile(file);
    if (!game)
        return failure(game.error());
    for (const LevelFile& listed : game->levels) {
        auto level = loadGround(listed, {pathOf(file.name).parent_path(), reader}, progress);
        if (!level)
            return failure(level.error());
        game->project.put(std::move(*level));
    }
    return std::move(game->project);
}

} // namespace waywright
