#include "app/cli/options.h"
#include "app/cli/progress_line.h"
#include "core/base/text.h"
#include "core/debugger/checks/route_checks.h"
#include "core/exchange/exporters.h"
#include "core/project/navmesh/navmesh_export.h"
#include "core/project/project_checks.h"

#include "core/worlds/side/shape_format.h"

#include <fmt/core.h>

namespace waywright {
namespace {

struct ExportOptions {
    std::string project;
    std::string folder;
    std::string preset{enginePresetNames.front()};
    std::string mesh;
    ExportSettings settings;
    ImportChoices importing;
};

Result<ExportSettings> exportSettingsOf(const ExportOptions& options)
{
    // An engine is no use without something to show.
    const std::string usualMesh = options.preset == enginePresetNames.front() ? "none" : "glb";
    const auto preset = choose("preset", options.preset, enginePresetNames);
    const auto mesh = choose("mesh format", options.mesh.empty() ? usualMesh : options.mesh, meshFormatNames);
    if (!preset || !mesh)
        return failure((preset ? mesh : preset).error());
    ExportSettings settings = options.settings;
    settings.space.preset = static_cast<EnginePreset>(*preset);
    settings.mesh = static_cast<MeshFormat>(*mesh);
    return settings;
}

Report reportExport(const Path& folder, const std::vector<std::string>& files)
{
    Json paths = Json::array();
    std::vector<std::string> named;
    std::size_t chunkCount = 0;
    std::size_t navmeshCount = 0;
    std::size_t terrainCount = 0;
    std::size_t imageCount = 0;
    for (const std::string& file : files) {
        paths.push_back(textOf(folder / pathOf(file)));
        if (file.starts_with("chunks/"))
            ++chunkCount;
        else if (file.starts_with(navmeshFolder))
            ++navmeshCount;
        else if (file.starts_with("terrain/"))
            ++terrainCount;
        else if (file.starts_with(shapeImageFolder))
            ++imageCount;
        else
            named.push_back(textOf(folder / pathOf(file)));
    }
    if (terrainCount > 0)
        named.push_back(counted(terrainCount, "terrain file"));
    if (imageCount > 0 || (terrainCount == 0 && navmeshCount == 0))
        named.push_back(counted(imageCount, "image"));
    if (navmeshCount > 0)
        named.insert(named.end(), {counted(chunkCount, "chunk"), counted(navmeshCount, "navmesh file")});
    return {fmt::format("Wrote {} and {}\n", joined({named.begin(), named.end() - 1}, ", "), named.back()),
            {{"files", paths}}};
}

Result<Report> exportAsAsked(const ExportOptions& options)
{
    const auto settings = exportSettingsOf(options);
    if (!settings)
        return failure(settings.error());
    const auto opened = openPath(pathOf(options.project), OpenScope::WholeProject,
                                 ProgressLine("Reading").progress(), options.importing);
    if (!opened)
        return failure(opened.error());
    if (const Problem* unreadable = firstError(opened->unreadable))
        return failure(unreadable->error);
    const Path folder = pathOf(options.folder);
    std::vector<Error> warnings = opened->importNotes.warnings;
    const auto files =
        exportProject(opened->project, folder, *settings, ProgressLine("Exporting").progress(), &warnings);
    if (!files)
        return failure(files.error());
    Problems problems = checkProject(opened->project);
    addRouteProblems(opened->project, problems);
    addBlanks(problems, opened->blanks);
    for (const Problem& problem : problems)
        warnings.push_back(problem.error);
    printWarnings(warnings);
    Report report = reportExport(folder, *files);
    addImportNotes(opened->importNotes, report);
    return report;
}

} // namespace

Command addExportCommand(CLI::App& app)
{
    auto options = std::make_shared<ExportOptions>();
    ExportSettings& settings = options->settings;
    CLI::App* parser = app.add_subcommand("export", "Write the folder that a game loads");
    parser->add_option("PROJECT", options->project, "The project's folder, or a file that can be imported")
        ->required();
    parser->add_option("-o,--output", options->folder, "Where game.yaml and the other files go")->required();
    parser->add_option("--preset", options->preset,
                       "godot, unity or unreal: game.yaml and the meshes agree in that engine's coordinates");
    addNumberOption(
        *parser, "--scale", EngineSpace::smallestScale, EngineSpace::largestScale,
        [&settings](double scale) { settings.space.metresPerUnit = scale; },
        "Metres a unit, in meshes and, with a preset, in game.yaml; 1 by default");
    parser->add_option("--mesh", options->mesh, "glb (the default with a preset), gltf, obj or none");
    parser->add_flag("--vox", settings.writesVox, "Also write each voxel level as a MagicaVoxel file");
    parser->add_flag("--expressions", settings.parsesExpressions,
                     "Also write expressions.yaml, with every expression parsed, for a runtime of your own");
    parser->add_option("--level", settings.level, "Export only this level");
    parser->add_option("--zone", settings.zone,
                       "Export only this zone, of --level or else of the start level");
    addImportOptions(*parser, options->importing);
    return {parser, [options] { return exportAsAsked(*options); }};
}

} // namespace waywright
