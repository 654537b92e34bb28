#include "core/runtime/edition.h"

#include "core/base/named.h"
#include "core/base/text.h"
#include "core/behavior/compiler.h"
#include "core/behavior/inheritance.h"
#include "core/behavior/needs.h"
#include "core/formats/engine_space.h"
#include "core/formats/game_export.h"
#include "core/formats/yaml_file.h"
#include "core/simulation/project_checks.h"
#include "core/simulation/standard_vocabulary.h"

#include <fmt/core.h>

namespace waywright {

namespace {

void addFault(runtime::Report& report, const Error& error)
{
    report.message += (report.message.empty() ? "" : "\n") + error.toString();
}

Result<Edition> readEdition(const Path& file)
{
    if (!isFile(file))
        return failureIn(file,
                         "there is no export here; write one with 'waywright export PROJECT -o FOLDER'");
    auto yaml = readYamlFile(file);
    if (!yaml)
        return failure(yaml.error());
    if (!isGameExport(*yaml))
        return failureIn(file, "this is not an export; write one with 'waywright export PROJECT -o FOLDER'");
    auto project = loadGame(*yaml);
    if (!project)
        return failure(project.error());
    // Loading the game has checked these fields.
    const glm::dmat3 toEngine = readEngineSpace(Field(yaml->root, yaml->name)).toWorld();
    std::error_code unknown;
    return Edition{std::filesystem::absolute(file, unknown), std::move(*project), std::move(yaml->root),
                   toEngine};
}

void compilePrograms(Edition& edition, GameNames& names)
{
    edition.vocabulary = vocabularyOf(edition.project.settings);
    for (ActionSpec& action : edition.vocabulary.actions)
        action.memory = runtime::Call::memorySize;
    Problems none;
    for (const auto& [name, behavior] : edition.project.library.behaviors) {
        const auto& program = edition.programs[name] =
            compile(resolve(*behavior, edition.project.library, none), edition.vocabulary,
                    edition.project.settings.tickRate, none);
        for (const auto& [symbol, text] : program->texts)
            names.remember(text);
        for (const std::string& path : program->statePaths)
            names.remember(path);
    }
}

class Binder {
public:
    Binder(Edition& edition, const Registry& registry, GameNames& names, runtime::Report& report)
        : m_edition(edition), m_registry(registry), m_names(names), m_report(report)
    {
    }

    /// False if a sense gives the wrong type.
    bool bindAll()
    {
        m_edition.stateLeft = m_registry.stateLeft;
        m_edition.actions.resize(m_edition.vocabulary.actions.size());
        m_edition.senses.resize(m_edition.vocabulary.senses.size());
        const Needs needs = needsOf(m_edition.programs);
        for (const auto& [index, users] : needs.actions)
            bindAction(index, users);
        bool areTypesRight = true;
        for (const auto& [index, users] : needs.senses)
            areTypesRight &= bindSense(index, users);
        return areTypesRight;
    }

private:
    void bindAction(int index, const std::vector<std::string>& users)
    {
        const std::string& name = m_edition.vocabulary.actions[index].name;
        if (const auto found = m_registry.actions.find(name);
            found != m_registry.actions.end() && found->second) {
            m_edition.actions[index] = found->second;
            return;
        }
        m_report.missingActions.push_back(name);
        reportMissing("action", name, users, keysOf(m_registry.actions));
    }

    bool bindSense(int index, const std::vector<std::string>& users)
    {
        const SenseSpec& spec = m_edition.vocabulary.senses[index];
        const DeclaredSense* declared = findNamed(m_edition.project.settings.senses, spec.name);
        Edition::Sense& sense = m_edition.senses[index];
        sense.value = declared != nullptr ? m_names.fromFile(declared->value) : Value::blank(spec.result);
        if (const auto found = m_registry.senses.find(spec.name);
            found != m_registry.senses.end() && found->second.function) {
            sense.function = found->second.function;
            if (found->second.type == toGame(spec.result))
                return true;
            addFault(m_report, {placeOfNeed("senses", spec.name),
                                fmt::format("the sense '{}' must give {}, and the game's gives another type",
                                            spec.name, describe(spec.result))});
            return false;
        }
        if (declared == nullptr && spec.name == "self") {
            sense.isSelf = true;
        } else if (declared == nullptr && spec.name == playerName) {
            sense.value = Value::ofEntity(m_names.entityNamed(playerName));
        } else {
            m_report.missingSenses.push_back(spec.name);
            reportMissing("sense", spec.name, users, keysOf(m_registry.senses));
        }
        return true;
    }

    void reportMissing(const std::string& noun, const std::string& name,
                       const std::vector<std::string>& users, const std::vector<std::string>& registered)
    {
        const std::string* near = nearlySpelledLike(name, registered);
        addFault(m_report, {placeOfNeed(noun + "s", name),
                            fmt::format("the game has not registered the {} '{}', which {} {}{}", noun, name,
                                        joined(users, ", "), users.size() == 1 ? "uses" : "use",
                                        near != nullptr && *near != name ? "; it has '" + *near + "'" : "")});
    }

    /// An older export lists no needs, and then only the file is known.
    [[nodiscard]] SourceLocation placeOfNeed(std::string_view list, std::string_view name) const
    {
        const Data* entry = &m_edition.config;
        for (const std::string_view key : {std::string_view("needs"), list, name})
            entry = entry != nullptr ? entry->find(key) : nullptr;
        return entry != nullptr
                   ? SourceLocation{textOf(m_edition.file), entry->source.keyLine, entry->source.keyColumn}
                   : SourceLocation{textOf(m_edition.file)};
    }

    Edition& m_edition;
    const Registry& m_registry;
    GameNames& m_names;
    runtime::Report& m_report;
};

} // namespace

std::shared_ptr<const Edition> loadEdition(const Path& file, const Registry& registry,
                                           runtime::Game::Missing missing, GameNames& names,
                                           runtime::Report& report)
{
    auto edition = readEdition(file);
    if (!edition) {
        addFault(report, edition.error());
        return nullptr;
    }
    for (const Problem& problem : checkProject(edition->project)) {
        if (problem.severity == Severity::Error)
            addFault(report, problem.error);
    }
    if (!report.message.empty())
        return nullptr;
    compilePrograms(*edition, names);
    if (!Binder(*edition, registry, names, report).bindAll() ||
        (missing == runtime::Game::Missing::Refuse && !report.message.empty()))
        return nullptr;
    return std::make_shared<const Edition>(std::move(*edition));
}

} // namespace waywright
