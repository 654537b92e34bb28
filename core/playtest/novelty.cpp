#include "core/playtest/novelty.h"

#include <glm/geometric.hpp>

namespace waywright {
namespace {

/// Visits a key for each of an NPC's innermost states, and for the rough value of each variable.
template <typename Visit>
void forEachFact(const World& world, const Visit& visit)
{
    for (EntityId id = 0; id < std::ssize(world.state().actors); ++id) {
        const std::optional<Machine>& machine = world.state().actors[id].machine;
        if (!machine)
            continue;
        const Program& program = machine->program();
        const std::uint64_t own = mixed(0, id);
        for (int state = Program::global + 1; state < std::ssize(program.states); ++state) {
            if (machine->isActive(state) && program.states[state].end == state + 1)
                visit(id, mixed(own, state));
        }
        for (const CompiledVariable& variable : program.variables) {
            // Whole numbers are counters, up to a point; past that, only their size tells.
            constexpr double mostCounted = 16;
            const Value value = machine->variable(variable);
            const double rough = std::abs(value.number()) <= mostCounted || value.type != Type::Number
                                     ? std::round(value.number())
                                     : mostCounted + std::round(2 * std::sqrt(std::abs(value.number())));
            if (value.type != Type::Position)
                visit(id, mixed(mixed(own, -1 - variable.slot), Hasher().addNumber(rough + 0.0).value()));
        }
    }
}

std::uint64_t storyOf(const JudgedRun& run, const Bearing& bearing)
{
    constexpr double secondsOfAnEpoch = 4;
    const LoadedLevel& loaded = run.world().loaded();
    const WorldState& state = run.world().state();
    const int epoch = loaded.ticksIn(secondsOfAnEpoch);
    std::uint64_t story =
        mixed(static_cast<std::uint64_t>(bearing.miss), (bearing.ticksToWait + epoch - 1) / epoch);
    for (const JudgedRun::Jury& jury : run.juries()) {
        for (const Referee& referee : jury)
            story = referee.expectation().isAwaited() ? mixed(story, referee.eventTick().has_value()) : story;
    }
    for (const bool isOpen : state.isDoorWantedOpen)
        story = mixed(story, isOpen);
    for (EntityId id = 0; id < std::ssize(state.actors); ++id)
        story = healthOf(loaded, state, id) <= 0 ? mixed(story, id) : story;
    return story;
}

} // namespace

Novelty::Novelty(const Quest& quest)
{
    constexpr double secondsAcrossACell = 0.4;
    const LoadedLevel& loaded = quest.start.world().loaded();
    if (loaded.player != nobody) {
        const Agent& agent = loaded.roles[loaded.player].agent;
        m_cellSize = std::max({agent.speed * secondsAcrossACell / (loaded.level->traits().hasGaits ? 2 : 1),
                               agent.radius, 0.01});
    }
}

void Novelty::takeAsUsual(const World& world)
{
    forEachFact(world, [this](EntityId, std::uint64_t fact) { m_usual.insert(fact); });
}

std::vector<Chapter> Novelty::chaptersOf(const JudgedRun& run, const Bearing& bearing) const
{
    constexpr std::size_t mostProvocations = 6;
    const WorldState& state = run.world().state();
    const glm::dvec3& player = state.actors[run.world().loaded().player].walker.position();
    std::vector<std::pair<double, std::uint64_t>> provoked;
    forEachFact(run.world(), [&](EntityId id, std::uint64_t fact) {
        if (!m_usual.contains(fact))
            provoked.emplace_back(glm::distance(player, state.actors[id].walker.position()), fact);
    });
    std::ranges::sort(provoked);
    provoked.resize(std::min(provoked.size(), mostProvocations));

    const std::uint64_t story = storyOf(run, bearing);
    std::vector<Chapter> chapters{{story}};
    std::uint64_t all = 0;
    for (const auto& [distance, fact] : provoked) {
        chapters.push_back({mixed(story, fact), Chapter::Kind::Provocation});
        all += fact;
    }
    if (provoked.size() > 1)
        chapters.push_back({mixed(story, all), Chapter::Kind::Commotion});
    return chapters;
}

std::uint64_t Novelty::placeOf(const glm::dvec3& point, Chapter::Kind kind) const
{
    const glm::i64vec3 cell(glm::floor(point / (kind == Chapter::Kind::Story ? m_cellSize : 2 * m_cellSize)));
    return mixed(mixed(mixed(0, cell.x), cell.y), cell.z);
}

} // namespace waywright
