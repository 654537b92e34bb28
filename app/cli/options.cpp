#include "app/cli/options.h"

#include "app/cli/progress_line.h"
#include "core/base/named.h"
#include "core/base/text.h"
#include "core/formats/recordings/recording_format.h"
#include "core/worlds/navigator_cache.h"
#include "core/worlds/planet/navigation/planet.h"
#include "core/worlds/planet/planet_ground.h"
#include "core/worlds/side/side_ground.h"

#include <fmt/core.h>

#include <iostream>

#include <charconv>

namespace waywright {

namespace {

/// Import options do nothing to a saved level, so those that would mislead are refused.
Result<void> checkFit(const ImportChoices& settings, const Level& level, const ImportNotes& notes,
                      const std::string& path)
{
    if (auto fits = checkKind(settings, level, notes, path); !fits)
        return fits;
    if (planetIn(level) && settings.seaLevel > 0 && settings.seaLevel != planetIn(level)->seaLevel())
        return failure({path}, fmt::format("'{}' is saved with its sea at {}; --sea-level is for importing, "
                                           "so change 'sea_level' in the level's file",
                                           level.name, formatNumber(planetIn(level)->seaLevel())));
    return {};
}

} // namespace

Result<std::size_t> choose(std::string_view what, const std::string& name,
                           std::span<const std::string_view> names)
{
    const auto found = std::ranges::find(names, name);
    if (found == names.end())
        return failure({}, fmt::format("there is no {} '{}'; expected one of: {}", what, name,
                                       joined({names.begin(), names.end()}, ", ")));
    return found - names.begin();
}

void LevelOptions::addTo(CLI::App& parser, const std::string& positional)
{
    parser.add_option(positional, path, "A level, a project, an export, or a file that can be imported")
        ->required();
    parser.add_option("--level", level, "Which level of a project or an export; the start level by default");
    addImportOptions(parser, importing);
}

Result<Opened> LevelOptions::open() const
{
    if (const auto fits = checkSeaLevel(importing); !fits)
        return failure(fits.error());
    ProgressLine line("Reading");
    const RecordingChoice choice{pathOf(projectOfRecording), prefersProjectOfRecording,
                                 static_cast<int>(partOfRecording)};
    auto opened = projectOfRecording.empty() && partOfRecording == 0 && !looksLikeRecording(pathOf(path))
                      ? openPath(pathOf(path), OpenScope::WhatIsNeeded, line.progress(), importing)
                      : openRecording(pathOf(path), choice, line.progress(), importing);
    if (!opened)
        return opened;
    if (!opened->behavior.empty())
        return failure({path, 1, 1}, "this is a behavior; expected a level");
    const Project& project = opened->project;
    // Without this, a start level that is unreadable would silently give way to another.
    const bool isWholeProject = isFolder(pathOf(path)) || pathOf(path).filename() == projectFileName;
    if (!level.empty())
        opened->level = level;
    else if (isWholeProject && !project.settings.startLevel.empty())
        opened->level = project.settings.startLevel;
    printWarnings(opened->importNotes.warnings);
    printWarnings(opened->blanks);
    if (const Level* chosen = project.findLevel(opened->level))
        return checkFit(importing, *chosen, opened->importNotes, path).map([&] {
            return std::move(*opened);
        });
    const std::string message = opened->level.empty()
                                    ? "there is no level here"
                                    : fmt::format("there is no level '{}'{}", opened->level,
                                                  suggestionFor(opened->level, keysOf(project.levels)));
    return failure(rootCauseOf({{path}, message}, *opened));
}

void SearchOptions::addTo(CLI::App& parser)
{
    parser.add_option("--agent", agent, "Who walks; the level's agent by default");
    parser.add_option("--algorithm", algorithm,
                      "astar (the default), dijkstra, greedy or jps on the grid; funnel or anyangle on the "
                      "navmesh; octree in flight");
    parser.add_option("--heuristic", heuristic, "octile (the default) or euclidean");
    parser.add_option("--weight", weight,
                      "Multiplies A*'s heuristic; above 1 the path may not be the shortest");
}

Result<SearchSettings> SearchOptions::settings() const
{
    const auto chosenAlgorithm = choose("algorithm", algorithm, algorithmNames);
    const auto chosenHeuristic = choose("heuristic", heuristic, heuristicNames);
    if (!chosenAlgorithm || !chosenHeuristic)
        return failure((chosenAlgorithm ? chosenHeuristic : chosenAlgorithm).error());
    if (!(weight >= 0 && weight <= SearchSettings::highestWeight))
        return failure({},
                       fmt::format("--weight needs a number from 0 to {}", SearchSettings::highestWeight));
    return SearchSettings{static_cast<Algorithm>(*chosenAlgorithm), static_cast<Heuristic>(*chosenHeuristic),
                          weight};
}

Result<Agent> SearchOptions::agentIn(const Opened& opened) const
{
    const Level& level = *opened.project.findLevel(opened.level);
    auto body = opened.project.settings.findAgent(agent.empty() ? level.agent : agent);
    if (!body)
        return failure(agent.empty() ? level.origin : Origin(), body.error().message);
    if (algorithm == algorithmNames.back() && level.hasVoxels() && !body->gait.flies)
        return failure(
            {},
            fmt::format(
                "--algorithm octree is for an agent that flies, and '{}' walks; name another with --agent",
                body->name));
    return body;
}

Result<std::shared_ptr<const Navigator>> SearchOptions::buildNavigator(const Opened& opened) const
{
    return agentIn(opened).map([&](const Agent& body) {
        ProgressLine line("Finding walkable ground");
        auto navigator = NavigatorCache().navigatorFor(*opened.project.findLevel(opened.level), body);
        navigator->prepare(settings().value_or(SearchSettings()), line.progress());
        return navigator;
    });
}

Result<void> checkSeaLevel(const ImportSettings& settings)
{
    if (!settings.isPlanet && settings.seaLevel > ImportSettings::tallestColumn)
        return failure({}, fmt::format("--sea-level needs a number from 0 to {}, not '{}'",
                                       ImportSettings::tallestColumn, formatNumber(settings.seaLevel)));
    return {};
}

Result<void> checkKind(const ImportChoices& settings, const Level& level, const ImportNotes& notes,
                       const std::string& path)
{

    const auto refuse = [&](std::string_view why) {
        return failure({path}, fmt::format("'{}' is a {}; {}", level.name, level.traits().noun, why));
    };
    if (settings.isPlanet && !planetIn(level))
        return refuse("--kind planet needs a mesh: an .obj, .gltf, .glb or .fbx file");
    if (settings.kind == "platform" && !isSideView(level))
        return refuse("--kind platform needs a Tiled map: a .tmx, .tmj or .json file");
    if (settings.isTopDown && isSideView(level))
        return refuse("--kind voxel is for importing, so give it the Tiled map itself");
    if ((settings.solidLayers || !settings.layerRoles.empty()) && !notes.layers)
        return refuse(fmt::format("{} is for importing a Tiled map: a .tmx, .tmj or .json file",
                                  settings.solidLayers ? "--solid-layers" : "--layer"));
    return {};
}

void printWarnings(const std::vector<Error>& warnings)
{
    for (const Error& warning : warnings)
        std::cerr << Error{warning.where, "warning: " + warning.message}.toString() << '\n';
}

void addImportNotes(const ImportNotes& notes, Report& report)
{
    if (notes.summary.empty() && notes.warnings.empty())
        return;
    report.text += notes.summary;
    if (notes.layers) {
        report.json["solid_layers"] = report.json["layers"] = Json::array();
        for (const TiledLayerNote& layer : *notes.layers) {
            if (layer.isSolid())
                report.json["solid_layers"].push_back(layer.name);
            report.json["layers"].push_back(
                {{"name", layer.name},
                 {"role", SideShape::kindNames[static_cast<std::size_t>(layer.role)]},
                 {"reason", layer.reason},
                 {"guessed", layer.isGuess}});
        }
    }
    report.json["warnings"] = Json::array();
    for (const Error& warning : notes.warnings)
        report.json["warnings"].push_back(warning.toString());
}

std::optional<glm::dvec2> parsePair(std::string_view text)
{
    const std::vector<std::string_view> parts = splitAt(text, ',');
    const auto first = parts.size() == 2 ? parseNumber(trimmed(parts[0])) : std::nullopt;
    const auto second = parts.size() == 2 ? parseNumber(trimmed(parts[1])) : std::nullopt;
    return first && second ? std::optional(glm::dvec2(*first, *second)) : std::nullopt;
}

void addImportOptions(CLI::App& parser, ImportChoices& settings)
{
    const std::string group = "Import options";
    const auto add = [&](const std::string& name, auto& setting, double lowest, double highest,
                         const std::string& description) {
        addNumberOption(
            parser, name, lowest, highest, [&setting](double value) { setting = value; }, description)
            ->group(group);
    };
    constexpr double tallest = ImportSettings::tallestColumn;
    parser
        .add_option_function<std::string>(
            "--kind",
            [&settings](const std::string& kind) {
                settings.isPlanet = kind == "planet";
                settings.isTopDown = kind == "voxel";
                settings.kind = kind;
            },
            "The kind of level to import a file as; platform by default for a Tiled map, and otherwise voxel")
        ->check(CLI::IsMember({"voxel", "planet", "platform"}))
        ->group(group);
    const auto addSolidLayers = [&settings](const std::string& names) {
        if (!settings.solidLayers)
            settings.solidLayers.emplace();
        if (!names.empty())
            settings.solidLayers->push_back(names);
    };
    parser
        .add_option_function<std::string>("--solid-layers,--solid", addSolidLayers,
                                          "Tiled maps: the layers or groups that are solid, with commas "
                                          "between; by default their names and properties decide")
        ->type_name("NAMES")
        ->trigger_on_parse()
        ->group(group);
    const auto addRole = [&settings](const std::string& text) {
        const std::size_t equals = text.rfind('=');
        const auto role = equals == std::string::npos
                              ? failure({}, "it needs a name and a role, as in Bridges=platform")
                              : choose("role", text.substr(equals + 1), SideShape::kindNames);
        if (!role)
            throw CLI::ValidationError("--layer: " + role.error().message);
        settings.layerRoles.emplace_back(text.substr(0, equals), static_cast<SideShape::Kind>(*role));
    };
    parser
        .add_option_function<std::string>(
            "--layer", addRole,
            "Tiled maps: makes one layer or group solid, platform (one-way), ladder, hazard or backdrop")
        ->type_name("NAME=ROLE")
        ->trigger_on_parse()
        ->group(group);
    add("--voxel-size", settings.voxelSize, VoxelScale::finest, VoxelScale::coarsest,
        "Meshes: the side of a voxel; 0.1 by default, or more for a large mesh");
    add("--mesh-scale", settings.meshScale, ImportSettings::smallestScale, ImportSettings::largestScale,
        "Meshes: multiplies the file's lengths, such as 0.01 for one in centimetres");
    add("--height-scale", settings.heightScale, 1, tallest,
        "Heightmaps: the height of white, in voxels; 64 by default");
    add("--sea-level,--water-level", settings.seaLevel, 0, ImportSettings::largestPlanet,
        "Heightmaps: water fills up to this height; none by default. Planets: the sea's radius");
    add("--snow-level", settings.snowLevel, 0, tallest,
        "Heightmaps: snow lies above this height; 85% of the height scale by default");
    add("--rock-slope", settings.rockSlope, 0, 90,
        "Heightmaps: ground steeper than this many degrees is rock; 45 by default");
    parser.add_option("--raw-width", settings.rawWidth, "RAW heightmaps: samples a row, if it is not square")
        ->check(CLI::Range(1, ImportSettings::widestHeightmap))
        ->group(group);
    parser
        .add_option_function<std::string>(
            "--byte-order",
            [&settings](const std::string& name) {
                settings.byteOrder = name == "big" ? ByteOrder::Big : ByteOrder::Little;
            },
            "RAW heightmaps: which byte of a sample comes first; little by default")
        ->check(CLI::IsMember({"little", "big"}))
        ->group(group);
}

CLI::Option* addNumberOption(CLI::App& parser, const std::string& name, double lowest, double highest,
                             const std::function<void(double)>& take, const std::string& description)
{
    const auto read = [=](const std::string& text) {
        const auto number = parseNumber(text);
        if (!number || *number < lowest || *number > highest)
            throw CLI::ValidationError(fmt::format("{} needs a number from {} to {}, not '{}'",
                                                   splitAt(name, ',').front(), formatNumber(lowest),
                                                   formatNumber(highest), text));
        take(*number);
    };
    return parser.add_option_function<std::string>(name, read, description)->type_name("NUMBER");
}

CLI::Option* addCountOption(CLI::App& parser, const std::string& name, std::uint64_t& count,
                            std::uint64_t highest, const std::string& description)
{
    const auto read = [&count, name, highest](const std::string& text) {
        const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), count);
        if (error != std::errc() || end != text.data() + text.size() || count > highest)
            throw CLI::ValidationError(
                fmt::format("{} needs a whole number from 0 to {}, not '{}'", name, highest, text));
    };
    return parser.add_option_function<std::string>(name, read, description)->type_name("N");
}

Error rootCauseOf(const Error& error, const Opened& opened)
{
    for (const Problem& problem : opened.unreadable) {
        if (followsFrom(error, problem) || (opened.project.levels.empty() && opened.behavior.empty()))
            return problem.error;
    }
    return error;
}

} // namespace waywright
