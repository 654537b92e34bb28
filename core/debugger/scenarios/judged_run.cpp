#include "core/debugger/scenarios/judged_run.h"

#include "core/base/text.h"

#include <fmt/core.h>

namespace waywright {
namespace {

/// A team may have several behaviors, and a state is of one.
bool concerns(const Expectation& expectation, const Role& role)
{
    if (expectation.namesState())
        return role.program && role.program->findState(expectation.what.text) >= 0;
    return role.program || expectation.kind != Expectation::Kind::NeverFlickers;
}

bool needsOnlyOne(const JudgedRun::Jury& jury)
{
    return !jury.empty() && jury.front().expectation().who == Expectation::Who::Any;
}

/// Of a jury that has failed: the first to fail; or, if one would have done, the last.
Failure failureOf(const JudgedRun::Jury& jury)
{
    std::vector<Failure> failures;
    for (const Referee& referee : jury) {
        if (referee.failure())
            failures.push_back(*referee.failure());
    }
    std::ranges::stable_sort(failures, {}, &Failure::tick);
    Failure& telling = needsOnlyOne(jury) ? failures.back() : failures.front();
    if (failures.size() > 1)
        telling.actual += fmt::format("; it failed for {} too", counted(failures.size() - 1, "other"));
    return telling;
}

} // namespace

JudgedRun::JudgedRun(std::shared_ptr<const Scenario> scenario,
                     const std::shared_ptr<const LoadedLevel>& loaded, std::uint64_t seed)
    : m_scenario(std::move(scenario)), m_world(loaded, seed, m_scenario->inputs),
      m_lastTick(loaded->ticksIn(m_scenario->seconds))
{
    m_juries.reserve(m_scenario->expectations.size());
    for (const Expectation& expectation : m_scenario->expectations) {
        Jury& jury = m_juries.emplace_back();
        for (const Spawn* spawn : spawnsUnder(expectation, *loaded->level)) {
            if (const EntityId actor = loaded->idOf(spawn->name); concerns(expectation, loaded->roles[actor]))
                jury.emplace_back(expectation, actor, *m_scenario, m_world, m_observers);
        }
    }
    judge({});
}

void JudgedRun::give(const Input& input)
{
    m_world.changeState().queuedInputs.push_back({m_world.loaded().player, input});
}

void JudgedRun::step(Happenings& happenings)
{
    happenings.clear();
    m_observers.step(m_world, &happenings);
    judge(happenings);
}

void JudgedRun::judge(const Happenings& happenings)
{
    for (Jury& jury : m_juries) {
        for (Referee& referee : jury)
            referee.look(m_world, m_observers, happenings);
    }
}

bool JudgedRun::hasFailed(const Jury& jury)
{
    const auto failed = [](const Referee& referee) { return referee.failure().has_value(); };
    return needsOnlyOne(jury) ? std::ranges::all_of(jury, failed) : std::ranges::any_of(jury, failed);
}

bool JudgedRun::hasHeld(const Jury& jury) const
{
    const auto held = [this](const Referee& referee) {
        return !referee.failure() && !referee.isOpenAt(tick());
    };
    return needsOnlyOne(jury) ? std::ranges::any_of(jury, held) : std::ranges::all_of(jury, held);
}

bool JudgedRun::hasFailed() const
{
    return std::ranges::any_of(m_juries, [](const Jury& jury) { return hasFailed(jury); });
}

bool JudgedRun::hasPassed() const
{
    return std::ranges::all_of(m_juries, [this](const Jury& jury) { return hasHeld(jury); });
}

std::vector<Failure> JudgedRun::failures() const
{
    std::vector<Failure> failures;
    for (const Jury& jury : m_juries) {
        if (hasFailed(jury))
            failures.push_back(failureOf(jury));
    }
    std::ranges::stable_sort(failures, {}, &Failure::tick);
    return failures;
}

} // namespace waywright
