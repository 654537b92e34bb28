#include "core/formats/project_store.h"

#include "core/formats/behavior_format.h"
#include "core/formats/level_format.h"
#include "core/formats/scenario_format.h"
#include "core/formats/settings_format.h"
#include "core/formats/yaml/yaml_parser.h"
#include "core/formats/yaml/yaml_writer.h"

#include <fmt/core.h>

namespace waywright {
namespace {

const std::string& nameIn(const Behavior& behavior)
{
    return behavior.name;
}

const std::string& nameIn(const LibraryState& shared)
{
    return shared.state.name;
}

const std::string& nameIn(const LevelFile& file)
{
    return file.level.name;
}

const std::string& nameIn(const Scenario& scenario)
{
    return scenario.name;
}

template <typename Read, typename Write>
Canonicalizer canonicalizer(Read read, Write write, const std::string& relative)
{
    return [=](const Data& parsed) {
        const auto data = readFields(parsed, relative, [&](const Field& root) {
            return write(read(root, textOf(pathOf(relative).stem())), newDocument());
        });
        return data ? std::optional(*data) : std::nullopt;
    };
}

auto scenarioReaderFor(const Project& project)
{
    return [&project](const Field& root, const std::string& name) {
        return readScenarioIn(project, root, name);
    };
}

Path parentFolderOf(const Path& path)
{
    return (path / "..").lexically_normal();
}

} // namespace

std::optional<Path> projectFolderOf(const Path& path)
{
    Path folder = isFolder(path) ? path : parentFolderOf(path);
    if (isFile(folder / projectFileName) && (isFolder(path) || path.filename() == projectFileName))
        return folder;
    std::error_code unknown;
    const Path name = std::filesystem::weakly_canonical(folder, unknown).filename();
    const bool isPart = name == "levels" || name == "behaviors" || name == "states" || name == "scenarios";
    if (isPart && hasYamlExtension(path) && isFile(parentFolderOf(folder) / projectFileName))
        return parentFolderOf(folder);
    return std::nullopt;
}

bool followsFrom(const Error& error, const Problem& unreadable)
{
    const auto missing = error.message.find("there is no ");
    const std::string quotedStem = "'" + textOf(pathOf(unreadable.error.where.file).stem()) + "'";
    return missing != std::string::npos &&
           error.message.find(quotedStem) == error.message.find('\'', missing);
}

void addUnreadable(Problems& problems, const Problems& unreadable)
{
    for (const Problem& cause : unreadable)
        std::erase_if(problems, [&](const Problem& problem) {
            return problem.code == "unknown-name" && followsFrom(problem.error, cause);
        });
    problems.insert(problems.begin(), unreadable.begin(), unreadable.end());
    std::ranges::stable_sort(problems, {}, &Problem::severity);
}

ProjectStore ProjectStore::movedTo(Path folder) const
{
    ProjectStore moved = *this;
    moved.m_folder = std::move(folder);
    moved.m_onDisk = {};
    return moved;
}

ProjectStore::Original& ProjectStore::remember(const YamlFile& file, const std::string& relative,
                                               const std::string& name)
{
    m_onDisk.yaml[relative] = file.bytes;
    return m_originals[file.name] = {relative, name, file.bytes, file.decoded};
}

template <typename Read, typename Accept>
void ProjectStore::loadFolder(std::string_view subfolder, const LevelFilter& wanted, Problems& unreadable,
                              Read read, Accept accept)
{
    std::map<std::string, std::string> filesByName;
    const auto loadOne = [&](const YamlFile& file, const Path& path) -> Result<void> {
        auto model =
            readFields(file.root, file.name, [&](const Field& root) { return read(root, file.stem); });
        if (!model)
            return failure(model.error());
        const std::string name = nameIn(*model);
        const Origin namePlace = Field(file.root, file.name)["name"].origin();
        if (const auto fault = name == file.stem ? std::nullopt : faultInFileName(name))
            return failure(namePlace, *fault);
        if (const auto [first, isNew] = filesByName.try_emplace(name, file.name); !isNew)
            return failure(namePlace, fmt::format("{} also has the name '{}'; give this one another",
                                                  first->second, name));
        const std::string relative = fmt::format("{}/{}", subfolder, textOf(path.filename()));
        return accept(std::move(*model), [&]() -> Original& { return remember(file, relative, name); });
    };
    for (const Path& path : yamlFilesIn((m_folder / subfolder).lexically_normal())) {
        if (wanted && !wanted(path))
            continue;
        if (const auto loaded =
                readYamlFile(path).and_then([&](const YamlFile& file) { return loadOne(file, path); });
            !loaded)
            unreadable.push_back(
                {subfolder == "scenarios" || subfolder == "stamps" ? Severity::Warning : Severity::Error,
                 "unreadable", loaded.error()});
    }
}

void ProjectStore::loadLevels(const std::string& subfolder, const LevelFilter& wanted,
                              SharedByName<Level>& levels, Problems& unreadable, Progress* progress)
{
    loadFolder(subfolder, wanted, unreadable, readLevel,
               [&](LevelFile listed, const auto& keep) -> Result<void> {
                   if (listed.level.isSideView && subfolder == "stamps")
                       return failure(listed.level.origin,
                                      "a stamp is made of voxels; a side view belongs in the levels folder");
                   if (listed.terrain && subfolder == "stamps")
                       return failure(listed.terrain->origin,
                                      "a stamp is made of voxels; a planet belongs in the levels folder");
                   return loadGround(listed, (m_folder / subfolder).lexically_normal(), progress)
                       .map([&](Level level) {
                           // A file that is listed but holds nothing is not in use, and so is neither kept
                           // track of nor removed.
                           listed.level = level;
                           GroundFiles inUse;
                           storeGround(level, {}, &listed, inUse);
                           for (auto& [name, encode] : inUse)
                               m_onDisk.ground[fmt::format("{}/{}", subfolder, name)] = std::move(encode);
                           Original& original = keep();
                           original.level = std::make_shared<LevelFile>(std::move(listed));
                           levels[original.name] = std::make_shared<Level>(std::move(level));
                       });
               });
}

Result<LoadedProject> ProjectStore::load(const LevelFilter& wanted, Progress* progress)
{
    *this = ProjectStore(m_folder);
    const auto file = finishInterruptedCommit(m_folder).and_then(
        [&] { return readYamlFile((m_folder / projectFileName).lexically_normal()); });
    if (!file)
        return failure(file.error());
    auto settings = readFields(file->root, file->name, [](const Field& root) { return readSettings(root); });
    if (!settings)
        return failure(settings.error());
    remember(*file, std::string(projectFileName), {});
    m_settingsOrigin.file = file->name;

    LoadedProject loaded{{.settings = std::move(*settings)}};
    Project& project = loaded.project;
    loadFolder("states", {}, loaded.unreadable, readLibraryState, [&](LibraryState shared, const auto& keep) {
        project.library.states[keep().name] = std::make_shared<LibraryState>(std::move(shared));
        return Result<void>();
    });
    loadFolder("behaviors", {}, loaded.unreadable, readBehavior, [&](Behavior behavior, const auto& keep) {
        keep();
        project.put(std::move(behavior));
        return Result<void>();
    });
    loadLevels("levels", wanted, project.levels, loaded.unreadable, progress);
    loadLevels("stamps", wanted, project.stamps, loaded.unreadable, progress);
    loadFolder("scenarios", wanted, loaded.unreadable, scenarioReaderFor(project),
               [&](Scenario scenario, const auto& keep) {
                   keep();
                   project.put(std::move(scenario));
                   return Result<void>();
               });
    if (progress != nullptr && progress->cancelled())
        return failure({}, "cancelled");
    return loaded;
}

const ProjectStore::Original* ProjectStore::originalOf(const Origin& origin) const
{
    const auto found = m_originals.find(origin.file);
    return found == m_originals.end() ? nullptr : &found->second;
}

std::string ProjectStore::fileOf(std::string_view subfolder, const std::string& name,
                                 const Origin& origin) const
{
    if (const Original* original = originalOf(origin); original != nullptr && original->name == name)
        return original->relative;
    // A file whose `name` differs from its stem may already hold the obvious place.
    for (std::string stem = name;; stem += "_") {
        std::string relative = fmt::format("{}/{}.yaml", subfolder, stem);
        if (std::ranges::none_of(m_originals, [&](const auto& entry) {
                return entry.second.relative == relative && entry.second.name != name;
            }))
            return relative;
    }
}

std::string ProjectStore::fileOf(const Level& level) const
{
    return fileOf("levels", level.name, level.origin);
}

std::string ProjectStore::bytesOf(const Data& wanted, const Origin& origin,
                                  const Canonicalizer& canonical) const
{
    const Original* original = originalOf(origin);
    if (original == nullptr)
        return encodeText(writeYaml(wanted), {});
    const std::string text = patchYaml(original->decoded.text, wanted, canonical);
    return text == original->decoded.text ? original->bytes : encodeText(text, original->decoded.encoding);
}

void ProjectStore::addLevel(const std::string& subfolder, const Level& level, Contents& contents) const
{
    const std::string relative = fileOf(subfolder, level.name, level.origin);
    for (const Plan& plan : level.plans) {
        if (plan.image)
            contents.images[fmt::format("{}/{}", subfolder, plan.file)] = plan.image;
    }
    for (const SideShape& shape : level.shapes) {
        if (shape.image.bytes && !shape.image.file.empty())
            contents.images[fmt::format("{}/{}", subfolder, shape.image.file)] = shape.image.bytes;
    }
    const Original* original = originalOf(level.origin);
    GroundFiles ground;
    const LevelFile file = storeGround(
        level, textOf(pathOf(relative).stem()) + ".",
        original != nullptr && original->relative == relative ? original->level.get() : nullptr, ground);
    for (auto& [name, encode] : ground)
        contents.ground[fmt::format("{}/{}", subfolder, name)] = std::move(encode);
    contents.yaml[relative] = bytesOf(writeLevel(file, newDocument()), level.origin,
                                      canonicalizer(readLevel, writeLevel, relative));
}

ProjectStore::Contents ProjectStore::contentsOf(const Project& project) const
{
    Contents contents;
    const std::string settingsFile(projectFileName);
    const auto readOwnSettings = [](const Field& root, const std::string&) { return readSettings(root); };
    contents.yaml[settingsFile] = bytesOf(writeSettings(project.settings, newDocument()), m_settingsOrigin,
                                          canonicalizer(readOwnSettings, writeSettings, settingsFile));
    for (const auto& [name, shared] : project.library.states) {
        const std::string relative = fileOf("states", name, shared->state.origin);
        contents.yaml[relative] = bytesOf(writeLibraryState(*shared, newDocument()), shared->state.origin,
                                          canonicalizer(readLibraryState, writeLibraryState, relative));
    }
    for (const auto& [name, behavior] : project.library.behaviors) {
        const std::string relative = fileOf("behaviors", name, behavior->global.origin);
        contents.yaml[relative] = bytesOf(writeBehavior(*behavior, newDocument()), behavior->global.origin,
                                          canonicalizer(readBehavior, writeBehavior, relative));
    }
    for (const auto& [name, level] : project.levels)
        addLevel("levels", *level, contents);
    for (const auto& [name, stamp] : project.stamps)
        addLevel("stamps", *stamp, contents);
    for (const auto& [name, scenario] : project.scenarios) {
        const std::string relative = fileOf("scenarios", name, scenario->origin);
        contents.yaml[relative] = bytesOf(writeScenario(*scenario, newDocument()), scenario->origin,
                                          canonicalizer(scenarioReaderFor(project), writeScenario, relative));
    }
    return contents;
}

FileChanges ProjectStore::changesTo(const Contents& wanted) const
{
    FileChanges changes;
    const auto isMissing = [this](const std::string& relative) {
        return !isFile(m_folder / pathOf(relative));
    };
    for (const auto& [relative, bytes] : wanted.yaml) {
        const auto known = m_onDisk.yaml.find(relative);
        if (known == m_onDisk.yaml.end() || known->second != bytes || isMissing(relative))
            changes.written[relative] = bytes;
    }
    for (const auto& [relative, encode] : wanted.ground) {
        if (!m_onDisk.ground.contains(relative) || isMissing(relative))
            changes.written[relative] = encode();
    }
    // A picture is never removed: the designer may have put it there, and use it elsewhere.
    for (const auto& [relative, image] : wanted.images) {
        if (isMissing(relative))
            changes.written[relative] = *image;
    }
    const auto removeUnwanted = [&](const auto& known, const auto& kept) {
        for (const auto& entry : known) {
            if (!kept.contains(entry.first))
                changes.removed.insert(entry.first);
        }
    };
    removeUnwanted(m_onDisk.yaml, wanted.yaml);
    removeUnwanted(m_onDisk.ground, wanted.ground);
    return changes;
}

FileChanges ProjectStore::changesToSave(const Project& project) const
{
    return changesTo(contentsOf(project));
}

std::vector<std::string> ProjectStore::conflictsIn(const FileChanges& changes) const
{
    std::vector<std::string> conflicts;
    const auto check = [&](const std::string& relative) {
        const Path path = m_folder / pathOf(relative);
        if (!hasYamlExtension(path) || !isFile(path))
            return;
        const auto known = m_onDisk.yaml.find(relative);
        if (known == m_onDisk.yaml.end() || readFile(path, largestYamlFile) != known->second)
            conflicts.push_back(relative);
    };
    for (const auto& [relative, bytes] : changes.written)
        check(relative);
    std::ranges::for_each(changes.removed, check);
    return conflicts;
}

Result<void> ProjectStore::save(const Project& project)
{
    Contents wanted = contentsOf(project);
    if (auto committed = commitChanges(m_folder, changesTo(wanted)); !committed)
        return committed;
    m_onDisk = std::move(wanted);
    for (const std::string_view subfolder : {"behaviors", "states", "levels", "scenarios"}) {
        std::error_code notNeeded;
        std::filesystem::create_directory(m_folder / subfolder, notNeeded);
    }
    return {};
}

} // namespace waywright
