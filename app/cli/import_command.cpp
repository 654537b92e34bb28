#include "app/cli/options.h"
#include "app/cli/progress_line.h"
#include "core/base/named.h"
#include "core/base/text.h"
#include "core/exchange/importers.h"
#include "core/exchange/replacing.h"
#include "core/level/templates.h"
#include "core/level/terrain_generator.h"
#include "core/worlds/ground_changes.h"
#include "core/worlds/planet/planet_kind.h"

#include <fmt/core.h>

namespace waywright {
namespace {

struct ImportOptions {
    std::string file;
    std::string project;
    std::string name;
    ImportChoices settings;
    bool replaces = false;
    bool importsAgain = false;
    bool generates = false;
    TerrainSettings terrain;
    std::uint64_t detail = PlanetSettings().splits;
};

void addTerrainOptions(CLI::App& parser, ImportOptions& options)
{
    TerrainSettings& terrain = options.terrain;
    const std::string group = "Generator options";
    CLI::Option* generate =
        parser
            .add_flag("--generate", options.generates,
                      "Generate hills, or with --kind planet a planet, in place of FILE; --sea-level applies")
            ->group(group)
            ->excludes("FILE");
    const auto add = [&](const std::string& name, double& setting, double lowest, double highest,
                         const std::string& description) {
        addNumberOption(
            parser, name, lowest, highest, [&setting](double value) { setting = value; },
            fmt::format("{}; {} by default", description, setting))
            ->group(group)
            ->needs(generate);
    };
    addCountOption(parser, "--seed", terrain.seed, std::numeric_limits<std::uint64_t>::max(),
                   "Decides the land; 1 by default")
        ->group(group)
        ->needs(generate);
    const auto readSize = [&terrain](const std::string& text) {
        const auto size = parsePoint(text);
        if (!size || glm::dvec3(cellAt(*size)) != *size)
            throw CLI::ValidationError("--size needs three whole numbers, as in 256,64,256");
        terrain.size = cellAt(*size);
    };
    parser.add_option_function<std::string>("--size", readSize, "x,y,z in voxels; 128,48,128 by default")
        ->group(group)
        ->needs(generate);
    add("--relief", terrain.relief, 0, 1, "The share of the height between valley and peak");
    add("--steepness", terrain.steepness, TerrainSettings::lowestSteepness, TerrainSettings::highestSteepness,
        "A usual hillside's rise for each voxel across");
    add("--roughness", terrain.roughness, 0, 1, "How much small bumps break up the hills");
    constexpr std::uint64_t finestDetail = 8;
    addCountOption(parser, "--detail", options.detail, finestDetail,
                   "Planets: 20 faces times 4 to this power, up to 8; 6 by default, which gives 81,920")
        ->group(group)
        ->needs(generate);
}

Result<Level> generateLevel(const ImportOptions& options, const CLI::App& parser, Progress* progress)
{
    const double seaLevel = options.settings.seaLevel;
    if (options.settings.kind == "platform")
        return failure(
            {}, "--generate makes hills or a planet; draw a side view in the editor, or import a Tiled map");
    if (!options.settings.isPlanet) {
        if (parser.count("--detail") > 0)
            return failure({}, "--detail is for planets; add --kind planet");
        TerrainSettings terrain = options.terrain;
        terrain.waterLevel = static_cast<int>(seaLevel);
        return generateTerrain(terrain, progress);
    }
    for (const char* option : {"--size", "--relief", "--steepness", "--roughness"}) {
        if (parser.count(option) > 0)
            return failure(
                {}, fmt::format("{} is for voxel hills; a planet takes --seed, --detail and --sea-level",
                                option));
    }
    PlanetSettings planet{.seed = options.terrain.seed, .splits = static_cast<int>(options.detail)};
    if (parser.count("--sea-level") > 0)
        planet.seaLevel = seaLevel;
    if (planet.seaLevel < Structure::smallest)
        return failure({}, fmt::format("--sea-level is the radius of a planet, so it must be at least {}",
                                       Structure::smallest));
    return starterPlanet("planet", planet);
}

Result<Project> loadOrStartProject(ProjectStore& store)
{
    if (isFile(store.folder() / projectFileName))
        return store.load().map([](LoadedProject loaded) { return std::move(loaded.project); });
    std::error_code unknown;
    const Path folder = std::filesystem::weakly_canonical(store.folder() / "levels", unknown).parent_path();
    return Project{.settings = {.name = textOf(folder.filename())}};
}

/// Gives the level as it is to be saved.
Result<Level> placeLevel(Level level, bool replaces, const Project& project, const Path& folder)
{
    if (const Level* replaced = replaces ? project.findLevel(level.name) : nullptr)
        return withGroundOf(*replaced, std::move(level));
    std::vector<std::string> taken = keysOf(project.levels);
    for (const Path& file : yamlFilesIn(folder / "levels"))
        taken.push_back(textOf(file.stem()));
    if (!replaces)
        level.name = unusedName(level.name, taken);
    return level;
}

Report reportImport(const std::string& file, const Problems& stranded)
{
    Report report{fmt::format("Wrote {}\n", file), {{"level", file}, {"without_footing", Json::array()}}};
    if (!stranded.empty())
        report.text += fmt::format("{} left without footing:\n", counted(stranded.size(), "thing"));
    for (const Problem& problem : stranded) {
        report.text += "  " + problem.error.message + "\n";
        report.json["without_footing"].push_back(
            {{"name", problem.subject.name}, {"message", problem.error.message}});
    }
    return report;
}

/// If another program saves the project between the load and the save, this starts over from what that wrote.
Result<Report> addToProject(const ImportOptions& options,
                            const std::function<Result<Level>(const Project&)>& levelFor)
{
    for (;;) {
        ProjectStore store(pathOf(options.project));
        const FileStamps before = store.stampsOnDisk();
        auto project = loadOrStartProject(store);
        auto level = project.and_then(levelFor);
        if (!level)
            return failure(level.error());
        const Level* replaced = project->findLevel(level->name);
        const Problems stranded =
            replaced != nullptr ? thingsWithoutFooting(*level, *replaced, *project) : Problems();
        const std::string file = textOf(store.folder() / pathOf(store.fileOf(*level)));
        addAgentOf(*level, project->settings);
        project->addLevel(std::move(*level));
        const auto conflicts = store.saveUnlessInConflict(*project);
        if (!conflicts)
            return failure(conflicts.error());
        if (conflicts->empty())
            return reportImport(file, stranded);
        if (ProjectStore(store.folder()).stampsOnDisk() == before)
            return failureIn(
                store.folder() / pathOf(conflicts->front()),
                "this file cannot be read as part of the project, so what it holds would be lost; "
                "mend it, or import under another --name");
    }
}

Result<Report> importSourceAgain(const ImportOptions& options)
{
    ProgressLine line("Importing");
    ImportNotes notes;
    const auto levelFor = [&](const Project& project) -> Result<Level> {
        const std::string name = options.name.empty() ? project.firstLevelName() : options.name;
        if (project.findLevel(name) == nullptr) {
            const auto loaded = ProjectStore(pathOf(options.project)).load();
            if (const Problem* unreadable = loaded ? firstError(loaded->unreadable) : nullptr)
                return failure(unreadable->error);
            return failure({options.project}, fmt::format("there is no level '{}'{}", name,
                                                          suggestionFor(name, keysOf(project.levels))));
        }
        Level level = *project.findLevel(name);
        if (std::error_code unknown; level.source && !options.file.empty())
            level.source->file = textOf(std::filesystem::absolute(pathOf(options.file), unknown));
        return importAgain(level, line.progress(), &(notes = {}));
    };
    return addToProject(options, levelFor).map([&](Report report) {
        printWarnings(notes.warnings);
        addImportNotes(notes, report);
        return report;
    });
}

Result<Report> importIntoProject(const ImportOptions& options, const CLI::App& parser)
{
    if (const auto fault = options.name.empty() ? std::nullopt : faultInFileName(options.name))
        return failure({}, "--name: " + *fault);
    if (options.importsAgain)
        return importSourceAgain(options);
    if (options.file.empty() && !options.generates)
        return failure({}, "FILE is required, or else --generate; see --help");
    if (const auto fits = checkSeaLevel(options.settings); !fits)
        return failure(fits.error());
    ProgressLine line("Importing");
    ImportNotes notes;
    auto level = options.generates
                     ? generateLevel(options, parser, line.progress())
                     : importLevel(pathOf(options.file), options.settings, line.progress(), &notes);
    if (!level)
        return failure(level.error());
    if (const auto fits = checkKind(options.settings, *level, notes, options.file); !fits)
        return failure(fits.error());
    printWarnings(notes.warnings);

    if (!options.name.empty())
        level->name = options.name;
    const auto levelFor = [&](const Project& project) {
        return placeLevel(*level, options.replaces, project, pathOf(options.project));
    };
    return addToProject(options, levelFor).map([&](Report report) {
        addImportNotes(notes, report);
        return report;
    });
}

} // namespace

Command addImportCommand(CLI::App& app)
{
    auto options = std::make_shared<ImportOptions>();
    CLI::App* parser = app.add_subcommand("import", "Add another tool's file to a project, as a level");
    parser->add_option(
        "FILE", options->file,
        "A MagicaVoxel .vox, a heightmap (.png, .raw, .r16), a mesh (.obj, .gltf, .glb, .fbx), a "
        "Moving AI .map or a Tiled map (.tmx, .tmj, .json)");
    parser->add_option("-o,--output", options->project, "The project's folder; it is created if it is new")
        ->required();
    parser->add_option("--name", options->name, "The level's name; the file's by default");
    parser->add_flag("--replace", options->replaces,
                     "Replace the ground of the level of that name, and keep all that stands on it. To keep "
                     "your edits of the ground too, use --again");
    addImportOptions(*parser, options->settings);
    addTerrainOptions(*parser, *options);
    CLI::Option* again =
        parser->add_flag("--again", options->importsAgain,
                         "Import the source of the level of that name again, as before, and keep all that "
                         "was done to the level. FILE says where the source has moved");
    for (CLI::Option* other : parser->get_options()) {
        if (other->get_group() == "Import options" || other->check_lname("replace") ||
            other->check_lname("generate"))
            again->excludes(other);
    }
    return {parser, [options, parser] { return importIntoProject(*options, *parser); }};
}

} // namespace waywright
