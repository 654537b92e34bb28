#include "core/playtest/variable_sweep.h"

#include "core/base/named.h"
#include "core/base/text.h"
#include "core/base/workers.h"
#include "core/debugger/scenarios/scenario_run.h"

#include <fmt/core.h>

#include <numeric>

namespace waywright {
namespace {

template <typename Item>
Item& namedOrAdded(std::vector<Item>& items, const std::string& name)
{
    Item* known = findNamed(items, name);
    return known != nullptr ? *known : items.emplace_back(Item{name});
}

/// One number that can be swept.
struct Dial {
    std::string owner;
    std::string key;
    enum class Kind : std::uint8_t { OfSpawn, OfBehavior, OfPerception } kind = Kind::OfSpawn;
    double value = 0;

    [[nodiscard]] std::string name() const { return owner + "." + key; }
};

std::vector<Dial> dialsIn(const Project& project, const Level& level)
{
    const SharedByName<Program> programs = compileAll(project);
    std::vector<Dial> dials;
    std::vector<Dial> ofSpawns;
    std::set<std::string> listed;
    for (const Spawn& spawn : level.spawns) {
        const auto program = programs.find(spawn.behavior);
        if (program == programs.end())
            continue;
        const bool isFirst = listed.insert(spawn.behavior).second;
        for (const CompiledVariable& variable : program->second->variables) {
            const Variable* own = findNamed(spawn.variables, variable.name);
            if (typeOf(variable.initial) != Type::Number ||
                (own != nullptr && typeOf(own->value) != Type::Number))
                continue;
            if (isFirst)
                dials.push_back({spawn.behavior, variable.name, Dial::Kind::OfBehavior,
                                 std::get<double>(variable.initial)});
            ofSpawns.push_back({spawn.name, variable.name, Dial::Kind::OfSpawn,
                                std::get<double>(own != nullptr ? own->value : variable.initial)});
        }
        for (const Argument& setting : program->second->perception) {
            if (const auto number = parseNumber(setting.value.text); number && isFirst)
                dials.push_back({spawn.behavior, setting.name, Dial::Kind::OfPerception, *number});
        }
    }
    dials.insert(dials.end(), ofSpawns.begin(), ofSpawns.end());
    return dials;
}

void turn(const Dial& dial, double value, const std::string& levelName, Project& project)
{
    if (dial.kind == Dial::Kind::OfSpawn) {
        Level level = *project.findLevel(levelName);
        namedOrAdded(findNamed(level.spawns, dial.owner)->variables, dial.key).value = value;
        project.put(std::move(level));
        return;
    }
    Behavior behavior = *project.findBehavior(dial.owner);
    if (dial.kind == Dial::Kind::OfBehavior)
        namedOrAdded(behavior.variables, dial.key).value = value;
    else
        namedOrAdded(behavior.perception, dial.key).value.text = formatNumber(value);
    project.put(std::move(behavior));
}

class Sweeper {
public:
    Sweeper(const Project& project, const Scenario& scenario, const SweepOptions& options,
            NavigatorCache& navigators, Progress* progress)
        : m_project(project), m_scenario(scenario), m_options(options), m_navigators(navigators),
          m_progress(progress)
    {
    }

    Result<SweepResult> run() &&
    {
        const auto steps = static_cast<std::size_t>(m_options.steps);
        const std::size_t count = m_options.variables.size() == 1 ? steps : steps * steps;
        for (std::size_t index = 0; index < count; ++index) {
            std::vector values{valueAt(0, index % steps)};
            if (m_options.variables.size() > 1)
                values.push_back(valueAt(1, index / steps));
            auto point = tryAt(values);
            if (!proceed(m_progress, index + 1, count + 1))
                return std::move(m_result);
            if (!point)
                return failure(point.error());
            m_result.points.push_back(*std::move(point));
        }
        for (std::size_t index = 0; index < count; ++index) {
            const bool endsRow = index % steps == steps - 1;
            if (const auto narrowed = narrow(0, index, endsRow ? count : index + 1); !narrowed)
                return failure(narrowed.error());
        }
        // The second is narrowed only where the first makes no difference, and so cannot show the edge.
        for (std::size_t index = 0, rows = m_result.flips.empty() ? count : 0; index < rows; index += steps) {
            if (const auto narrowed = narrow(1, index, index + steps); !narrowed)
                return failure(narrowed.error());
        }
        return std::move(m_result);
    }

private:
    [[nodiscard]] double valueAt(std::size_t variable, std::size_t step) const
    {
        const SweptVariable& swept = m_options.variables[variable];
        return tidied(std::lerp(swept.low, swept.high, static_cast<double>(step) / (m_options.steps - 1)),
                      swept);
    }

    /// So that what is printed is what was tried.
    static double tidied(double value, const SweptVariable& range)
    {
        return parseNumber(fmt::format("{:.{}g}", value,
                                       6 + static_cast<int>(
                                               std::log10(1 + std::abs(value) / (range.high - range.low)))))
            .value_or(value);
    }

    [[nodiscard]] bool isCancelled() const { return m_progress != nullptr && m_progress->cancelled(); }

    Result<void> narrow(std::size_t variable, std::size_t below, std::size_t above)
    {
        if (above >= m_result.points.size() || m_result.points[below].holds == m_result.points[above].holds)
            return {};
        SweepFlip flip{variable, m_result.points[below], m_result.points[above]};
        for (int halvings = m_options.playtest ? 4 : 8; halvings > 0; --halvings) {
            std::vector<double> values = flip.values();
            values[variable] = tidied(values[variable], m_options.variables[variable]);
            auto middle = tryAt(values);
            if (isCancelled())
                break;
            if (!middle)
                return failure(middle.error());
            (middle->holds == flip.below.holds ? flip.below : flip.above) = *middle;
        }
        m_result.flips.push_back(std::move(flip));
        return {};
    }

    Result<SweepPoint> tryAt(const std::vector<double>& values)
    {
        return withValues(m_project, m_scenario.level.text, m_options.variables, values)
            .and_then([&](const Project& project) {
                return m_options.playtest ? playtestAt(project, {values}) : replayAt(project, {values});
            });
    }

    [[nodiscard]] Scenario onSeed(std::size_t index) const
    {
        Scenario scenario = m_scenario;
        scenario.seed += index;
        return scenario;
    }

    Result<SweepPoint> replayAt(const Project& project, SweepPoint point) const
    {
        const auto loaded = loadForScenario(project, m_scenario, m_navigators, m_progress);
        if (!loaded)
            return failure(loaded.error());
        point.runs = m_options.seeds.value_or(m_scenario.seeds);
        std::vector<std::uint8_t> passes(point.runs);
        shareOut(passes.size(), m_options.threads, [&](std::size_t index) {
            Coverage unused;
            passes[index] =
                runScenario(m_scenario, *loaded, m_scenario.seed + index, unused, m_progress).failures.empty()
                    ? 1
                    : 0;
        });
        point.passed = static_cast<int>(std::ranges::count(passes, 1));
        point.holds = point.passed == point.runs;
        if (!isCancelled())
            point.find = findOf(onSeed(std::ranges::min_element(passes) - passes.begin()), {}, *loaded);
        return point;
    }

    Result<SweepPoint> playtestAt(const Project& project, SweepPoint point)
    {
        constexpr std::size_t mostHints = 8;
        PlaytestOptions options = *m_options.playtest;
        options.effort.threads = m_options.threads;
        point.runs = m_options.seeds.value_or(1);
        int found = 0;
        for (int index = 0; index < point.runs && !isCancelled(); ++index) {
            // Its own progress would run from 0 to 1 at each point.
            Progress own;
            options.effort.hints = m_hints;
            options.effort.onTracks = [&](const Tracks& tracks) {
                if (isCancelled())
                    own.cancel();
                else if (m_options.playtest->effort.onTracks)
                    m_options.playtest->effort.onTracks(tracks);
            };
            const auto result = playtest(project, onSeed(index), options, m_navigators, &own);
            if (!result)
                return failure(result.error());
            if (!result->find)
                continue;
            ++found;
            point.find = point.find.value_or(*result->find);
            if (std::ranges::count(m_hints, result->find->added) == 0)
                m_hints.insert(m_hints.begin(), result->find->added);
            m_hints.resize(std::min(m_hints.size(), mostHints));
        }
        point.passed = options.aim == Aim::Pass ? found : point.runs - found;
        point.holds = (found > 0) == (options.aim == Aim::Pass);
        return point;
    }

    const Project& m_project;
    const Scenario& m_scenario;
    const SweepOptions& m_options;
    NavigatorCache& m_navigators;
    Progress* m_progress;
    std::vector<Inputs> m_hints; ///< What worked at one point often does at the next.
    SweepResult m_result;
};

/// The stretches of the first variable that have one outcome, such as "up to 13.5".
std::string stretchesWhere(bool holds, std::span<const SweepPoint> row, const std::vector<SweepFlip>& flips)
{
    std::vector<std::string> stretches;
    std::optional<double> from;
    bool now = row.front().holds;
    for (const SweepFlip& flip : flips) {
        if (flip.variable != 0 || !std::equal(flip.below.values.begin() + 1, flip.below.values.end(),
                                              row.front().values.begin() + 1))
            continue;
        if (const std::string to = formatNumber(flip.below.values[0]); now == holds)
            stretches.push_back(from ? fmt::format("from {} to {}", formatNumber(*from), to) : "up to " + to);
        now = flip.above.holds;
        from = flip.above.values[0];
    }
    if (now == holds)
        stretches.push_back(from ? fmt::format("from {} up", formatNumber(*from)) : "at every value tried");
    return joined(stretches, " and ");
}

std::string describeRow(std::span<const SweepPoint> row, const SweepResult& result,
                        const SweepOptions& options)
{
    const std::string& name = options.variables.front().name;
    const bool isGood = !options.playtest || options.playtest->aim == Aim::Pass;
    const std::string some = stretchesWhere(isGood, row, result.flips);
    const std::string others = stretchesWhere(!isGood, row, result.flips);
    if (!options.playtest)
        return some.empty() ? fmt::format("it fails for {} {}.", name, others)
                            : fmt::format("it passes for {} {}{}.", name, some,
                                          others.empty() ? "" : ", and fails " + others);
    const std::string_view outcome = aimNames.at(static_cast<std::size_t>(options.playtest->aim));
    return some.empty() ? fmt::format("no way to {} was found for any {} tried.", outcome, name)
                        : fmt::format("a way to {} was found for {} {}{}.", outcome, name, some,
                                      others.empty() ? "" : ", and none " + others);
}

} // namespace

std::vector<double> SweepFlip::values() const
{
    std::vector<double> middle = below.values;
    middle[variable] = std::midpoint(below.values[variable], above.values[variable]);
    return middle;
}

std::vector<std::pair<std::string, double>> sweepableIn(const Project& project, const Level& level)
{
    std::vector<std::pair<std::string, double>> names;
    std::ranges::transform(dialsIn(project, level), std::back_inserter(names),
                           [](const Dial& dial) { return std::pair(dial.name(), dial.value); });
    return names;
}

Result<Project> withValues(Project project, const std::string& level,
                           std::span<const SweptVariable> variables, std::span<const double> values)
{
    if (project.findLevel(level) == nullptr)
        return failure({}, fmt::format("there is no level '{}'", level));
    const std::vector<Dial> dials = dialsIn(project, *project.findLevel(level));
    for (std::size_t index = 0; index < variables.size(); ++index) {
        const std::string& name = variables[index].name;
        const auto dial = std::ranges::find(dials, name, &Dial::name);
        if (dial == dials.end()) {
            std::vector<std::string> known;
            std::ranges::transform(dials, std::back_inserter(known), &Dial::name);
            return failure({}, fmt::format("the level '{}' has no number '{}'{}", level, name,
                                           suggestionFor(name, known)));
        }
        turn(*dial, values[index], level, project);
    }
    return project;
}

Result<SweepResult> sweepScenario(const Project& project, const Scenario& scenario,
                                  const SweepOptions& options, NavigatorCache& navigators, Progress* progress)
{
    if (options.variables.empty() || options.variables.size() > 2)
        return failure({}, "a sweep takes one or two variables");
    if (options.variables.size() == 2 && options.variables[0].name == options.variables[1].name)
        return failure({}, fmt::format("'{}' is swept twice", options.variables[0].name));
    if (options.steps < 2 || options.seeds == 0)
        return failure({}, "a sweep needs at least 2 steps and 1 seed");
    for (const SweptVariable& variable : options.variables) {
        if (!(variable.low < variable.high))
            return failure(
                {}, fmt::format("the range of '{}' must go from a lower number to a higher", variable.name));
    }
    return loadForScenario(project, scenario, navigators, progress).and_then([&](const auto&) {
        return Sweeper(project, scenario, options, navigators, progress).run();
    });
}

std::string describe(const SweepResult& result, const SweepOptions& options)
{
    const auto steps = static_cast<std::size_t>(options.steps);
    if (result.points.size() < (options.variables.size() == 1 ? steps : steps * steps))
        return fmt::format("Cancelled after {}.", counted(result.points.size(), "point"));
    std::vector<std::string> lines;
    for (std::size_t first = 0; first < result.points.size(); first += steps) {
        const auto row = std::span(result.points).subspan(first, steps);
        std::string line = describeRow(row, result, options);
        if (options.variables.size() > 1)
            line = fmt::format("With {} at {}, {}", options.variables[1].name,
                               formatNumber(row.front().values[1]), line);
        line[0] = static_cast<char>(std::toupper(line[0]));
        lines.push_back(line);
    }
    for (const SweepFlip& flip : result.flips) {
        if (flip.variable == 1)
            lines.push_back(fmt::format("It flips between {} at {} and at {}.", options.variables[1].name,
                                        formatNumber(flip.below.values[1]),
                                        formatNumber(flip.above.values[1])));
    }
    return joined(lines, "\n");
}

} // namespace waywright
