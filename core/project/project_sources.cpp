#include "core/project/project_sources.h"

#include "core/formats/behaviors/behavior_format.h"
#include "core/formats/behaviors/query_format.h"
#include "core/formats/behaviors/settings_format.h"
#include "core/formats/levels/source_format.h"
#include "core/project/damaged_ground.h"
#include "core/project/patching/yaml_patcher.h"
#include "core/project/project_parts.h"
#include "core/project/scenario_format.h"
#include "core/storage/folders/file_names.h"

namespace waywright {

namespace {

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

std::string claimYamlFile(FileNames& names, const std::string& subfolder, const std::string& name)
{
    return subfolder + "/" + names.claim(subfolder + "/", name, ".yaml") + ".yaml";
}

} // namespace

const ProjectSources::Original* ProjectSources::originalOf(const Origin& origin) const
{
    const auto found = originals.find(origin.file);
    return found == originals.end() ? nullptr : &found->second;
}

Problems ProjectSources::holesIn(const Project& project, bool onlyBuiltOver) const
{
    Problems problems;
    const auto add = [&](const Level& level, Severity severity, const Subject& subject) {
        const Original* original = originalOf(level.origin);
        if (original == nullptr || !original->holes)
            return;
        for (const GroundHole& hole : *original->holes) {
            const bool isBuiltOver = hole.isBuiltOver(level, original->level->level);
            if (!hole.isGivenUp && (!onlyBuiltOver || isBuiltOver))
                problems.push_back({severity,
                                    std::string(damagedGroundCode),
                                    {hole.error.where, hole.describe(isBuiltOver)},
                                    subject});
        }
    };
    for (const auto& [name, level] : project.levels)
        add(*level, Severity::Error, {Subject::Kind::Level, name});
    for (const auto& [name, stamp] : project.stamps)
        add(*stamp, Severity::Warning, {Subject::Kind::Stamp, {}, name});
    return problems;
}

void ProjectSources::giveUpHoles(const Project& project, bool onlyBuiltOver)
{
    for (const auto* levels : {&project.levels, &project.stamps}) {
        for (const auto& [name, level] : *levels) {
            const auto found = originals.find(level->origin.file);
            if (found == originals.end() || !found->second.holes)
                continue;
            std::vector<GroundHole> holes = *found->second.holes;
            for (GroundHole& hole : holes)
                hole.isGivenUp =
                    hole.isGivenUp || !onlyBuiltOver || hole.isBuiltOver(*level, found->second.level->level);
            found->second.holes = std::make_shared<std::vector<GroundHole>>(std::move(holes));
        }
    }
}

std::map<std::string, std::string> ProjectSources::namesByFile(const Project& project) const
{
    std::map<std::string, std::string> placed{{std::string(projectFileName), {}}};
    FileNames taken;
    forEachPartFolder([&](const std::string& subfolder, const auto& partsOf) {
        std::vector<std::string> homeless;
        for (const auto& [name, part] : partsOf(project)) {
            const Original* original = originalOf(originOfPart(*part));
            if (original != nullptr && original->name == name && original->relative.starts_with(subfolder)) {
                placed[original->relative] = name;
                taken.reserve(original->relative);
            } else {
                homeless.push_back(name);
            }
        }
        for (const std::string& name : homeless)
            placed[claimYamlFile(taken, subfolder, name)] = name;
    });
    return placed;
}

Data ProjectSources::addLevel(const std::string& relative, const Level& level, Contents& contents) const
{
    const std::string folder = relative.substr(0, relative.find('/') + 1);
    forEachPicture(level, [&](const std::string& name, const auto& bytes) {
        if (bytes)
            contents.images[folder + name] = bytes;
    });
    const Original* original = originalOf(level.origin);
    const std::string prefix = textOf(pathOf(relative).stem()) + ".";
    GroundFiles ground;
    LevelFile file = storeGround(
        level, prefix,
        original != nullptr && original->relative == relative ? original->level.get() : nullptr, ground);
    if (original != nullptr && original->holes)
        keepHolesListed(*original->holes, original->level->level, prefix, file, ground);
    makeSourceRelative(file.level, projectFolder.empty() ? Path() : projectFolder / folder);
    for (auto& [name, encode] : ground)
        contents.ground[folder + name] = std::move(encode);
    return writeLevel(file, newDocument());
}

ProjectSources::Contents ProjectSources::contentsOf(const Project& project) const
{
    Contents contents{.names = namesByFile(project)};
    std::vector<YamlEdit> edits;
    std::vector<const Original*> patched;
    const auto add = [&](const Origin& origin, Data wanted, Canonicalizer canonical) {
        const Original* original = patched.emplace_back(originalOf(origin));
        edits.push_back({original != nullptr ? original->decoded.text : std::string_view(), std::move(wanted),
                         std::move(canonical)});
    };
    const auto readOwnSettings = [](const Field& root, const std::string&) { return readSettings(root); };
    const auto readScenario = [&project](const Field& root, const std::string& name) {
        return readScenarioIn(project, root, name);
    };
    for (const auto& [relative, name] : contents.names) {
        if (relative == projectFileName) {
            add(settingsOrigin, writeSettings(project.settings, newDocument()),
                canonicalizer(readOwnSettings, writeSettings, relative));
        } else if (relative.starts_with("states/")) {
            const LibraryState& shared = *project.library.states.at(name);
            add(shared.state.origin, writeLibraryState(shared, newDocument()),
                canonicalizer(readLibraryState, writeLibraryState, relative));
        } else if (relative.starts_with("behaviors/")) {
            const Behavior& behavior = *project.findBehavior(name);
            add(behavior.global.origin, writeBehavior(behavior, newDocument()),
                canonicalizer(readBehavior, writeBehavior, relative));
        } else if (relative.starts_with("queries/")) {
            const Query& query = *project.queries.at(name);
            add(query.origin, writeQuery(query, newDocument()),
                canonicalizer(readQuery, writeQuery, relative));
        } else if (relative.starts_with("scenarios/")) {
            const Scenario& scenario = *project.findScenario(name);
            add(scenario.origin, writeScenario(scenario, newDocument()),
                canonicalizer(readScenario, writeScenario, relative));
        } else {
            const Level& level =
                *(relative.starts_with("levels/") ? project.levels : project.stamps).at(name);
            add(level.origin, addLevel(relative, level, contents),
                canonicalizer(readLevel, writeLevel, relative));
        }
    }
    const std::vector<std::string> texts = patchYaml(edits);
    std::size_t index = 0;
    for (const auto& [relative, name] : contents.names) {
        const Original* original = patched[index];
        const std::string& text = texts[index++];
        if (original == nullptr)
            contents.yaml[relative] = encodeText(text, {});
        else
            contents.yaml[relative] = text == original->decoded.text
                                          ? original->bytes
                                          : encodeText(text, original->decoded.encoding);
    }
    return contents;
}

} // namespace waywright
