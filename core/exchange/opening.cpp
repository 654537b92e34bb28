#include "core/exchange/opening.h"

#include "core/base/named.h"
#include "core/base/text.h"
#include "core/exchange/importers.h"
#include "core/formats/behaviors/behavior_format.h"
#include "core/formats/behaviors/query_format.h"
#include "core/formats/levels/level_format.h"
#include "core/formats/recordings/recording_format.h"
#include "core/project/game_export.h"

namespace waywright {
namespace {

bool isSameFile(const Path& a, const Path& b)
{
    std::error_code missing;
    return std::filesystem::equivalent(a, b, missing);
}

Opened withOneLevel(Level level)
{
    Opened opened;
    opened.project.settings.name = opened.level = level.name;
    addAgentOf(level, opened.project.settings);
    opened.project.put(std::move(level));
    return opened;
}

Result<Opened> openInProject(const Path& folder, const Path& path, OpenScope scope, Progress* progress)
{
    const bool isWhole = scope != OpenScope::WhatIsNeeded || isFolder(path) ||
                         path.filename() == projectFileName ||
                         isSameFile((path / "..").lexically_normal(), folder / "scenarios");
    ProjectStore store(folder);
    auto loaded = store.load([&](const Path& level) { return isWhole || isSameFile(level, path); }, progress,
                             scope == OpenScope::ForEditing ? ProjectStore::OnDamage::LeaveHoles
                                                            : ProjectStore::OnDamage::LeaveLevelOut);
    if (!loaded)
        return failure(loaded.error());
    const auto isPointedAt = [&](const SourceLocation& place) {
        return isSameFile(pathOf(place.file), path);
    };
    for (const Problem& problem : loaded->unreadable) {
        if (isPointedAt(problem.error.where))
            return failure(problem.error);
    }
    Opened opened{std::move(*loaded), std::move(store)};
    opened.blanks = opened.store->blanks();
    opened.level = opened.project.firstLevelName();
    for (const auto& [name, level] : opened.project.levels)
        opened.level = isPointedAt(level->origin) ? name : opened.level;
    for (const auto& [name, behavior] : opened.project.library.behaviors)
        opened.behavior = isPointedAt(behavior->global.origin) ? name : opened.behavior;
    for (const auto& [name, scenario] : opened.project.scenarios) {
        if (isPointedAt(scenario->origin)) {
            opened.scenario = name;
            opened.level = scenario->level.text;
        }
    }
    return opened;
}

template <typename Read>
auto readWith(const YamlFile& file, Read read, std::vector<Error>* blanks = nullptr)
{
    return readFields(
        file.root, file.name, [&](const Field& root) { return read(root, file.stem); }, blanks);
}

/// With no project, what a behavior extends is looked for beside it, library states in `states/`, and queries
/// in `queries/`.
Result<Opened> openLoneBehavior(const YamlFile& file, const Path& folder)
{
    Opened opened;
    auto behavior = readWith(file, readBehavior, &opened.blanks);
    if (!behavior)
        return failure(behavior.error());
    opened.project.settings.name = opened.behavior = behavior->name;
    std::string parent = behavior->extends.text;
    opened.project.put(std::move(*behavior));
    while (!faultInFileName(parent) && !opened.project.findBehavior(parent) &&
           isFile(folder / pathOf(parent + ".yaml"))) {
        behavior = readYamlFile(folder / pathOf(parent + ".yaml")).and_then([](const YamlFile& other) {
            return readWith(other, readBehavior);
        });
        if (!behavior)
            return failure(behavior.error());
        behavior->name = std::exchange(parent, behavior->extends.text);
        opened.project.put(std::move(*behavior));
    }
    const auto readAllIn = [&](std::string_view subfolder, auto read, auto keep) {
        for (const Path& library : {folder / ".." / subfolder, folder / subfolder}) {
            for (const Path& path : yamlFilesIn(library.lexically_normal())) {
                if (const auto part = readYamlFile(path).and_then(
                        [&](const YamlFile& other) { return readWith(other, read); }))
                    keep(*part);
                else
                    opened.unreadable.push_back({Severity::Error, "unreadable", part.error()});
            }
        }
    };
    readAllIn("states", readLibraryState, [&](const LibraryState& shared) {
        opened.project.library.states[shared.state.name] = std::make_shared<LibraryState>(shared);
    });
    readAllIn("queries", readQuery, [&](const Query& query) { opened.project.put(query); });
    return opened;
}

Result<Opened> openLoneYaml(const Path& path, Progress* progress)
{
    const auto file = readYamlFile(path);
    if (!file)
        return failure(file.error());
    if (isGameExport(*file)) {
        return loadGame(*file, progress).map([](Project project) {
            std::string level = project.firstLevelName();
            return Opened{{std::move(project)}, std::nullopt, std::move(level)};
        });
    }
    const auto hasKey = [&](std::string_view key) { return file->root.find(key) != nullptr; };
    if (hasKey("level") && hasKey("seconds"))
        return failureIn(
            path,
            "this is a scenario, which needs its project: put it directly in the project's scenarios folder");
    if (!std::ranges::any_of(
            std::array{"kind", "materials", "chunks", "terrain", "shapes", "spawns", "routes"}, hasKey))
        return openLoneBehavior(*file, path.parent_path());
    std::vector<Error> blanks;
    auto opened = readWith(*file, readLevel, &blanks)
                      .and_then([&](const LevelFile& listed) {
                          return loadGround(listed, path.parent_path(), progress);
                      })
                      .map(withOneLevel);
    if (opened)
        opened->blanks = std::move(blanks);
    return opened;
}

Result<Opened> openAnyButRecording(const Path& path, OpenScope scope, Progress* progress,
                                   const ImportSettings& settings)
{
    if (std::error_code unknown; !std::filesystem::exists(path, unknown))
        return failureIn(path, "there is no such file or folder");
    if (const auto folder = projectFolderOf(path))
        return openInProject(*folder, path, scope, progress);
    if (isFolder(path) && !isFile(path / gameFileName))
        return failureIn(path, "this folder is not a project: it has no " + std::string(projectFileName));
    if (isFolder(path) || hasYamlExtension(path))
        return openLoneYaml(isFolder(path) ? path / gameFileName : path, progress);
    ImportNotes notes;
    auto opened = importLevel(path, settings, progress, &notes).map(withOneLevel);
    if (opened)
        opened->importNotes = std::move(notes);
    return opened;
}

Result<Opened> openSource(const Path& path, OpenScope scope, Progress* progress,
                          const ImportSettings& settings)
{
    auto opened = openAnyButRecording(path, scope, progress, settings);
    if (opened)
        opened->source = opened->store ? opened->store->folder() / "." : path;
    return opened;
}

std::optional<Path> projectAround(const Path& path)
{
    std::error_code unknown;
    for (Path folder = std::filesystem::absolute(path, unknown).lexically_normal();
         folder.has_relative_path();) {
        folder = folder.parent_path();
        if (isFile(folder / projectFileName))
            return folder;
    }
    return std::nullopt;
}

} // namespace

Result<Opened> openPath(const Path& path, OpenScope scope, Progress* progress, const ImportSettings& settings)
{
    return looksLikeRecording(path) ? openRecording(path, {}, progress, settings)
                                    : openSource(path, scope, progress, settings);
}

Result<Opened> openRecording(const Path& path, const RecordingChoice& choice, Progress* progress,
                             const ImportSettings& settings)
{
    auto recording = loadRecording(path, choice.part);
    if (!recording)
        return failure(recording.error());
    std::error_code unknown;
    const Path named = std::filesystem::proximate(path.parent_path() / pathOf(recording->project), unknown);
    const bool isNamedThere =
        !recording->project.empty() && (isFile(named) || isFolder(named)) && !looksLikeRecording(named);
    Path project = choice.project;
    if (project.empty() && isNamedThere && (choice.prefersProject || !recording->exported))
        project = named;
    else if (project.empty() && (choice.prefersProject || !recording->exported))
        project = projectAround(path).value_or(Path());
    if (project.empty() && recording->exported)
        return Opened{
            {*recording->exported}, std::nullopt, recording->level.text, {}, {}, *recording, true, path};
    if (project.empty())
        return failureIn(
            path, "this recording's project is not to be found; open the project and choose Debug > Open "
                  "Recording, or name it with --project");
    auto opened = openSource(project, OpenScope::WholeProject, progress, settings);
    if (!opened)
        return opened;
    const Phrase& level = recording->level;
    if (!opened->project.levels.contains(level.text))
        return failure(level.origin, "there is no level '" + level.text + "'" +
                                         suggestionFor(level.text, keysOf(opened->project.levels)));
    opened->level = level.text;
    opened->recording = std::move(*recording);
    return opened;
}

} // namespace waywright
