#include "app/cli/options.h"
#include "core/behavior/state_path.h"
#include "core/debugger/scenarios/scenario_checks.h"
#include "core/debugger/trial.h"
#include "core/simulation/loaded_level.h"

#include <fmt/core.h>

namespace waywright {
namespace {

struct TryOptions {
    std::string file;
    std::uint64_t ticks = 0;
    std::vector<std::string> settings;
    std::vector<std::string> events;
};

/// What follows `TICK:` in each argument, by tick, in the order given.
using Schedule = std::multimap<std::uint64_t, std::string>;

Result<Schedule> readSchedule(const std::vector<std::string>& arguments, std::string_view usage)
{
    Schedule schedule;
    for (const std::string& argument : arguments) {
        const auto colon = argument.find(':');
        const auto tick = colon == std::string::npos ? std::nullopt : parseNumber(argument.substr(0, colon));
        const bool lacksValue =
            usage.find('=') != std::string_view::npos && argument.find('=') == std::string::npos;
        if (!tick || *tick < 1 || *tick > 1e15 || *tick != std::floor(*tick) || lacksValue)
            return failure({},
                           fmt::format("expected {}, with ticks counted from 1, not '{}'", usage, argument));
        schedule.emplace(static_cast<std::uint64_t>(*tick), argument.substr(colon + 1));
    }
    return schedule;
}

Result<void> applySetting(Trial& trial, const std::string& setting)
{
    const auto equals = setting.find('=');
    return trial.set(trimmed(std::string_view(setting).substr(0, equals)), setting.substr(equals + 1))
        .map_error([](const Error& error) {
            return Error{{}, "--set: " + error.message};
        });
}

Json jsonOf(const Literal& literal)
{
    switch (typeOf(literal)) {
    case Type::Boolean: return std::get<bool>(literal);
    case Type::Text: return std::get<std::string>(literal);
    case Type::Position: return waywright::jsonOf(std::get<glm::dvec3>(literal));
    case Type::Entity:
        return std::get<EntityName>(literal).name.empty() ? Json() : Json(formatLiteral(literal));
    case Type::Number: break;
    }
    const double number = std::get<double>(literal);
    return number == std::floor(number) && std::abs(number) < 1e15 ? Json(static_cast<std::int64_t>(number))
                                                                   : Json(number);
}

void reportTick(const Trial& trial, Report& report)
{
    const Machine& machine = trial.machine();
    const Program& program = machine.program();
    Json active = Json::array();
    for (const int state : machine.activeStates()) {
        if (state <= machine.innermostState())
            active.push_back(lastNameOf(program.statePaths[state]));
    }
    Json leaves = Json::array();
    for (const int state : machine.leaves())
        leaves.push_back(program.statePaths[state]);
    Json variables = Json::object();
    report.text += fmt::format("{}\t{}", machine.tickCount(), machine.describeState());
    for (const CompiledVariable& variable : program.variables) {
        const Literal value = trial.valueOf(variable);
        variables[variable.name] = jsonOf(value);
        report.text += "\t" + formatLiteral(value);
    }
    report.text += "\n";
    report.json["ticks"].push_back(
        {{"tick", machine.tickCount()}, {"active", active}, {"leaves", leaves}, {"variables", variables}});
}

Result<Trial> startTrial(const std::string& file)
{
    const auto opened = openPath(pathOf(file), OpenScope::WhatIsNeeded);
    if (!opened)
        return failure(opened.error());
    if (opened->behavior.empty())
        return failure({file, 1, 1}, "this is not a behavior; expected a file with 'initial' and 'states'");
    Problems problems;
    auto program =
        compileInProject(*opened->project.findBehavior(opened->behavior), opened->project, problems);
    if (!program)
        return failure(rootCauseOf(problems.front().error, *opened));
    return Trial(program, opened->project);
}

Result<Report> tryBehavior(const TryOptions& options)
{
    const auto settings = readSchedule(options.settings, "--set TICK:NAME=VALUE");
    const auto events = readSchedule(options.events, "--event TICK:NAME");
    if (!settings || !events)
        return failure((settings ? events : settings).error());
    auto started = startTrial(options.file);
    if (!started)
        return failure(started.error());
    Trial& trial = *started;
    for (const auto& [tick, event] : *events) {
        if (const auto awaited = eventsAwaited(&trial.machine().program(), {});
            std::ranges::count(awaited, event) == 0)
            printWarnings({{{options.file},
                            fmt::format("no transition awaits the event '{}'{}", event,
                                        suggestionFor(event, awaited))}});
    }
    // A mistake in a setting is one even if its tick never comes.
    Trial scratch = trial;
    for (const auto& [tick, setting] : *settings) {
        if (const auto applied = applySetting(scratch, setting); !applied)
            return failure(applied.error());
    }

    std::vector<std::string> columns = namesOf(trial.machine().program().variables);
    columns.insert(columns.begin(), {"tick", "active"});
    Report report{joined(columns, "\t") + "\n", {{"ticks", Json::array()}}};

    for (std::uint64_t tick = 1; tick <= options.ticks; ++tick) {
        for (auto [entry, end] = settings->equal_range(tick); entry != end; ++entry)
            std::ignore = applySetting(trial, entry->second);
        for (auto [entry, end] = events->equal_range(tick); entry != end; ++entry)
            trial.raise(entry->second);
        trial.step();
        reportTick(trial, report);
    }
    return report;
}

} // namespace

Command addTryCommand(CLI::App& app)
{
    constexpr std::uint64_t mostTicks = 1000000;
    auto options = std::make_shared<TryOptions>();
    CLI::App* parser = app.add_subcommand("try", "Run one behavior with no level");
    parser->add_option("BEHAVIOR", options->file, "A behavior's file")->required();
    addCountOption(*parser, "--ticks", options->ticks, mostTicks, "How many ticks to run")->required();
    parser
        ->add_option("--set", options->settings,
                     "TICK:NAME=VALUE sets a variable, a sense or event.NAME before that tick")
        ->allow_extra_args(false);
    parser->add_option("--event", options->events, "TICK:NAME raises an event that is seen on that tick")
        ->allow_extra_args(false);
    return {parser, [options] { return tryBehavior(*options); }};
}

} // namespace waywright
