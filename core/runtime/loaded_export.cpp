#include "core/runtime/loaded_export.h"

#include "core/base/named.h"
#include "core/base/text.h"
#include "core/behavior/compiler.h"
#include "core/behavior/inheritance.h"
#include "core/behavior/needs.h"
#include "core/formats/export/engine_space.h"
#include "core/formats/export/export_format.h"
#include "core/simulation/asked_queries.h"
#include "core/simulation/standard_vocabulary.h"
#include "core/storage/yaml/yaml_file.h"
#include "core/storage/yaml/yaml_limits.h"
#include "core/worlds/level_checks.h"

#include <fmt/core.h>

namespace waywright {

namespace {

void addFault(runtime::Report& report, const Error& error)
{
    report.message += (report.message.empty() ? "" : "\n") + error.toString();
}

Result<LoadedExport> readExport(const SourceFolder& folder, const std::string& fileName)
{
    const Path file = folder.pathTo(fileName);
    if (!folder.reader && !isFile(file))
        return failureIn(file,
                         "there is no export here; write one with 'waywright export PROJECT -o FOLDER'");
    auto yaml = folder.read(fileName, largestYamlFile).and_then([&](std::string bytes) {
        return parseYamlFile(std::move(bytes), file);
    });
    if (!yaml)
        return failure(yaml.error());
    if (!isGameExport(*yaml))
        return failureIn(file, "this is not an export; write one with 'waywright export PROJECT -o FOLDER'");
    auto project = loadGame(*yaml, nullptr, folder.reader);
    if (!project)
        return failure(project.error());
    // Loading the game has checked these fields.
    const glm::dmat3 toEngine = readEngineSpace(Field(yaml->root, yaml->name)).toWorld();
    std::error_code unknown;
    return LoadedExport{folder.reader ? Path() : std::filesystem::absolute(file, unknown),
                        std::move(*project), std::move(yaml->root), toEngine};
}

void compilePrograms(LoadedExport& loadedExport, const Registry& registry, GameNames& names,
                     Problems& problems)
{
    loadedExport.vocabulary = vocabularyOf(loadedExport.project);
    for (ActionSpec& action : loadedExport.vocabulary.actions)
        action.memory = runtime::Call::memorySize;
    const auto own = registry.senses.find(playerName);
    if ((own == registry.senses.end() || !own->second.function) &&
        findNamed(loadedExport.project.settings.senses, playerName) == nullptr)
        findNamed(loadedExport.vocabulary.senses, playerName)->fixedAnswer = names.entityNamed(playerName);
    for (const auto& [name, behavior] : loadedExport.project.library.behaviors) {
        const auto& program = loadedExport.programs[name] =
            compile(resolve(*behavior, loadedExport.project.library, problems), loadedExport.vocabulary,
                    loadedExport.project.settings.tickRate, problems);
        if (!program)
            continue;
        for (const auto& [symbol, text] : program->texts)
            names.remember(text);
        for (const std::string& path : program->statePaths)
            names.remember(path);
        const QuerySet queries(loadedExport.project, program.get(), loadedExport.vocabulary);
        for (const Result<CompiledQuery>* query : queries.asked()) {
            if (!*query)
                problems.push_back({Severity::Error, "query", query->error()});
            for (const auto& [symbol, text] : *query ? (*query)->program->texts : SymbolTexts())
                names.remember(text);
        }
    }
}

LoadedExport::BoundProgram bindCalls(const Program& program, const LoadedExport& loadedExport)
{
    LoadedExport::BoundProgram bound;
    bound.arguments.reserve(program.code.operands.size());
    for (const Operand& operand : program.code.operands)
        bound.arguments.push_back({operand.slot, toGame(operand.type)});
    for (const CallSite& site : program.code.calls) {
        LoadedExport::BoundCall& call = bound.calls.emplace_back();
        call.site.arguments = bound.arguments.data() + site.arguments.begin;
        call.site.size = site.arguments.size();
        call.site.data = site.data;
        call.isStep = site.isStep;
        if (site.isAction) {
            const runtime::Game::Action& function = loadedExport.actions[site.callee];
            call.site.describe(loadedExport.vocabulary.actions[site.callee], program.statePaths[site.state]);
            call.action = function ? &function : nullptr;
            call.slot = site.memory.begin;
        } else {
            const runtime::Game::Sense& function = loadedExport.senses[site.callee].function;
            call.site.describe(loadedExport.vocabulary.senses[site.callee],
                               program.statePaths[Program::global]);
            call.sense = function ? &function : nullptr;
            call.slot = site.result.slot;
            call.answerType = toGame(site.result.type);
        }
    }
    return bound;
}

std::vector<std::string> eventsOf(const LoadedExport& loadedExport)
{
    const Project& project = loadedExport.project;
    std::set<std::string> events(project.settings.events.begin(), project.settings.events.end());
    for (const auto& [name, program] : loadedExport.programs) {
        for (const CompiledTransition& transition : program->transitions) {
            if (transition.event != Symbol::Empty)
                events.insert(program->texts.at(transition.event));
        }
    }
    for (const auto& [name, level] : project.levels) {
        for (const Prop& prop : level->props) {
            if (prop.door)
                events.insert({prop.door->opensOn, prop.door->closesOn});
        }
    }
    events.erase("");
    return {events.begin(), events.end()};
}

class Binder {
public:
    Binder(LoadedExport& loadedExport, const Registry& registry, GameNames& names, runtime::Report& report)
        : m_export(loadedExport), m_registry(registry), m_names(names), m_report(report)
    {
    }

    [[nodiscard]] bool lacksDeclared() const { return m_lacksDeclared; }
    /// The lines of the report that are about the project's own actions and senses.
    [[nodiscard]] const runtime::Report& refusal() const { return m_refusal; }

    /// False if a sense gives the wrong type.
    bool bindAll()
    {
        m_export.stateLeft = m_registry.stateLeft;
        m_export.rayCast = m_registry.rayCast;
        bindTeamVariables();
        m_export.actions.resize(m_export.vocabulary.actions.size());
        m_export.senses.resize(m_export.vocabulary.senses.size());
        Needs needs = needsOf(m_export.programs);
        // A world answers the standard senses in a query, unless the game has its own.
        for (const auto& need : sensesOfQueries(m_export.programs, m_export.project, m_export.vocabulary)) {
            if (need.first >= std::ssize(standardSenses()) ||
                m_registry.senses.contains(m_export.vocabulary.senses[need.first].name))
                needs.senses.insert(need);
        }
        for (const auto& [index, users] : needs.actions)
            bindAction(index, users);
        bool areTypesRight = true;
        for (const auto& [index, users] : needs.senses)
            areTypesRight &= bindSense(index, users);
        return areTypesRight;
    }

private:
    void bindTeamVariables()
    {
        m_export.teamVariableSet = m_registry.teamVariableSet;
        for (const auto& [name, program] : m_export.programs) {
            if (!m_registry.teamVariableSet &&
                std::ranges::count(program->code.instructions, Op::Share, &Instruction::op) > 0)
                m_export.unmetNeeds[name] = "onTeamVariable";
        }
    }

    void bindAction(int index, const std::vector<std::string>& users)
    {
        const std::string& name = m_export.vocabulary.actions[index].name;
        if (const auto found = m_registry.actions.find(name);
            found != m_registry.actions.end() && found->second) {
            m_export.actions[index] = found->second;
            return;
        }
        m_report.missingActions.push_back(name);
        reportMissing("action", name, users, keysOf(m_registry.actions),
                      index >= std::ssize(standardActions()));
    }

    bool bindSense(int index, const std::vector<std::string>& users)
    {
        const SenseSpec& spec = m_export.vocabulary.senses[index];
        const DeclaredSense* declared = findNamed(m_export.project.settings.senses, spec.name);
        LoadedExport::Sense& sense = m_export.senses[index];
        sense.value = declared != nullptr ? m_names.fromFile(declared->value) : Value::blank(spec.result);
        if (const auto found = m_registry.senses.find(spec.name);
            found != m_registry.senses.end() && found->second.function) {
            sense.function = found->second.function;
            if (found->second.type == toGame(spec.result))
                return true;
            report({placeOfNeed("senses", spec.name),
                    fmt::format("the sense '{}' must give {}, and the game's gives another type", spec.name,
                                describe(spec.result))},
                   true);
            return false;
        }
        sense.isSelf = declared == nullptr && spec.name == "self";
        if (!sense.isSelf && !spec.fixedAnswer) {
            m_report.missingSenses.push_back(spec.name);
            reportMissing("sense", spec.name, users, keysOf(m_registry.senses), declared != nullptr);
        }
        return true;
    }

    void report(const Error& error, bool refuses)
    {
        addFault(m_report, error);
        if (refuses)
            addFault(m_refusal, error);
    }

    void reportMissing(const std::string& noun, const std::string& name,
                       const std::vector<std::string>& users, const std::vector<std::string>& registered,
                       bool isDeclared)
    {
        m_lacksDeclared |= isDeclared;
        for (const std::string& user : users) {
            std::string& unmet = m_export.unmetNeeds[user];
            unmet += fmt::format("{}the {} '{}'", unmet.empty() ? "" : ", ", noun, name);
        }
        const std::string* near = nearlySpelledLike(name, registered);
        if (near != nullptr && findNamed(m_export.vocabulary.actions, *near) == nullptr &&
            findNamed(m_export.vocabulary.senses, *near) == nullptr)
            m_export.misspellings.push_back(
                fmt::format("the game has registered the {} '{}', which does not exist; did you mean '{}'?",
                            noun, *near, name));
        report({placeOfNeed(noun + "s", name),
                fmt::format("the game has not registered the {} '{}', which {} {}{}", noun, name,
                            joined(users, ", "), users.size() == 1 ? "uses" : "use",
                            near != nullptr && *near != name ? "; it has '" + *near + "'" : "")},
               isDeclared);
    }

    /// An older export lists no needs, and then only the file is known.
    [[nodiscard]] SourceLocation placeOfNeed(std::string_view list, std::string_view name) const
    {
        const Data* entry = &m_export.config;
        for (const std::string_view key : {std::string_view("needs"), list, name})
            entry = entry != nullptr ? entry->find(key) : nullptr;
        return entry != nullptr
                   ? SourceLocation{textOf(m_export.file), entry->source.keyLine, entry->source.keyColumn}
                   : SourceLocation{textOf(m_export.file)};
    }

    LoadedExport& m_export;
    const Registry& m_registry;
    GameNames& m_names;
    runtime::Report& m_report;
    runtime::Report m_refusal;
    bool m_lacksDeclared = false;
};

} // namespace

std::shared_ptr<const LoadedExport> loadExport(const SourceFolder& folder, const std::string& fileName,
                                               const Registry& registry, runtime::Game::Missing missing,
                                               GameNames& names, runtime::Report& report,
                                               const LoadedExport* base)
{
    auto loadedExport = readExport(folder, fileName);
    if (!loadedExport) {
        addFault(report, loadedExport.error());
        return nullptr;
    }
    if (base != nullptr) {
        loadedExport->project.levels.insert(base->project.levels.begin(), base->project.levels.end());
        loadedExport->project.settings.startLevel = base->project.settings.startLevel;
        loadedExport->file = base->file;
        loadedExport->config = base->config;
        loadedExport->toEngine = base->toEngine;
    }
    const Project& project = loadedExport->project;
    Problems problems;
    compilePrograms(*loadedExport, registry, names, problems);
    for (const auto& [name, level] : project.levels)
        checkLevel(*level, project, problems);
    if (const std::string& start = project.settings.startLevel;
        !start.empty() && !project.levels.contains(start))
        addFault(report, {project.settings.startLevelOrigin,
                          fmt::format("there is no level '{}' to start in", start)});
    for (const Problem& problem : problems) {
        if (problem.severity == Severity::Error)
            addFault(report, problem.error);
    }
    if (!report.message.empty())
        return nullptr;
    loadedExport->events = eventsOf(*loadedExport);
    const bool allowsMissing = missing == runtime::Game::Missing::Allow;
    if (Binder binder(*loadedExport, registry, names, report);
        !binder.bindAll() || (binder.lacksDeclared() && !allowsMissing)) {
        report.message = binder.refusal().message;
        return nullptr;
    }
    if (allowsMissing)
        loadedExport->unmetNeeds.clear();
    for (const auto& [name, program] : loadedExport->programs)
        loadedExport->boundPrograms[name] = bindCalls(*program, *loadedExport);
    return std::make_shared<const LoadedExport>(std::move(*loadedExport));
}

} // namespace waywright
