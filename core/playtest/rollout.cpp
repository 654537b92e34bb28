#include "core/playtest/rollout.h"

namespace waywright {

Rollout::Rollout(const Setting& setting, const Foothold& from, std::uint64_t seed)
    : m_setting(setting), m_origin(from.snapshot), m_run(*from.snapshot), m_played(from.played),
      m_random(seed), m_ticksBetweenLooks(m_run.world().loaded().ticksIn(
                          m_run.world().loaded().level->traits().hasGaits ? 0.1 : 0.3))
{
    const Inputs since = inputsOf(from.played.get(), m_run.tick());
    for (auto next = since.begin(); m_run.tick() < from.tick; ++m_result.ticks) {
        for (; next != since.end() && next->tick == m_run.tick() + 1; ++next)
            m_run.give(*next);
        m_run.step(m_happenings);
    }
}

Rollout::Result Rollout::playMoves(int count) &&
{
    // Some faults take a while to show.
    constexpr double lingeringSeconds = 30;
    constexpr double shareThatLingers = 0.01;
    const LoadedLevel& loaded = m_run.world().loaded();
    for (; count > 0 && !isOver(); --count) {
        if (m_setting.quest.aim == Aim::Pass) {
            if (m_setting.compass.read(m_run).awaitsNothing && m_random.unit() < 0.3)
                hold(m_setting.repertoire.rest(m_run.world(), static_cast<int>(m_run.lastTick())));
        } else if (m_random.unit() < shareThatLingers) {
            hold(m_setting.repertoire.rest(m_run.world(), loaded.ticksIn(lingeringSeconds)));
        }
        if (!isOver())
            hold(m_setting.repertoire.draw(m_run.world(), m_random));
    }
    // A jump is judged by where it lands.
    for (int left = loaded.ticksIn(3); left > 0 && !isOver() && player().walker.isInMidLeap(); --left)
        step();
    return finish();
}

Rollout::Result Rollout::playInputs(const Inputs& inputs) &&
{
    arrive();
    m_setting.quest.lookout(m_run, m_happenings, m_clues);
    for (const Clue& clue : m_clues)
        m_result.finds.push_back({clue, m_run.tick()});
    for (auto next = inputs.begin(); !isOver(); step()) {
        for (; next != inputs.end() && next->tick == m_run.tick() + 1; ++next)
            give(*next);
    }
    return finish();
}

bool Rollout::isOver() const
{
    return m_setting.quest.isOver(m_run) ||
           (m_setting.progress != nullptr && m_setting.progress->cancelled());
}

const Actor& Rollout::player() const
{
    return m_run.world().state().actors[m_run.world().loaded().player];
}

void Rollout::give(const Input& input)
{
    m_run.give(input);
    m_played = std::make_shared<const Played>(Played{input, m_played});
}

void Rollout::hold(const PlayerMove& move)
{
    if (move.input)
        give(*move.input);
    const bool endsOnArriving = move.input && move.input->kind == Input::Kind::Send;
    for (int left = move.ticks; left > 0 && !isOver(); --left) {
        step();
        if (endsOnArriving && player().walker.status() != Walker::Status::Walking &&
            !player().order.awaitsSearch)
            break;
    }
}

void Rollout::step()
{
    m_run.step(m_happenings);
    ++m_result.ticks;
    m_clues.clear();
    m_setting.quest.lookout(m_run, m_happenings, m_clues);
    for (const Clue& clue : m_clues) {
        if (std::ranges::count(m_result.finds, clue, &Find::clue) == 0)
            m_result.finds.push_back({clue, m_run.tick(), m_played});
    }
    if (m_run.tick() % m_ticksBetweenLooks == 0)
        arrive();
}

void Rollout::arrive()
{
    constexpr double shareKeptAnyway = 0.05;
    const Frontier* frontier = m_setting.frontier;
    if (frontier == nullptr || isOver() || player().walker.isInMidLeap())
        return;
    const glm::dvec3& point = player().walker.position();
    m_result.steps.push_back(point);
    const Bearing bearing = m_setting.compass.read(m_run);
    std::shared_ptr<const Foothold> foothold;
    const bool isKeptAnyway = m_random.unit() < shareKeptAnyway;
    for (const Chapter& chapter : m_setting.novelty.chaptersOf(m_run, bearing)) {
        const std::uint64_t cell = mixed(chapter.key, m_setting.novelty.placeOf(point, chapter.kind));
        const auto [arrived, isFirst] = m_arrivedAt.try_emplace(cell, m_run.tick());
        if (!isFirst && m_run.tick() < arrived->second + m_run.world().loaded().ticksIn(1))
            continue;
        arrived->second = m_run.tick();
        const bool isKept = isKeptAnyway || frontier->wants(cell, chapter.kind, m_run.tick(), bearing.miss);
        if (isKept && !foothold)
            foothold = std::make_shared<const Foothold>(Foothold{
                frontier->footholdCount() < m_setting.mostSnapshots ? std::make_shared<const JudgedRun>(m_run)
                                                                    : m_origin,
                m_run.tick(), m_played, bearing.miss});
        if (isKept || isFirst)
            m_result.footfalls.push_back({chapter, cell, isKept ? foothold : nullptr});
    }
}

Rollout::Result Rollout::finish()
{
    const auto hasBroken = [](const JudgedRun::Jury& jury) {
        return JudgedRun::hasFailed(jury) && !jury.front().expectation().isAwaited();
    };
    if (m_setting.quest.aim == Aim::Pass && std::ranges::any_of(m_run.juries(), hasBroken))
        m_result.caughtAt = player().walker.footing();
    return std::move(m_result);
}

} // namespace waywright
