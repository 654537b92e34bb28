#include "widgets/timeline/insights.h"

namespace waywright {

Insights::Insights(Document& document, RunController& runs)
    : m_runs(runs), m_decisionJob(document.jobs()),
      m_approaches(
          runs, document.jobs(), "Looking for near misses",
          [this] {
              if (m_explained == nobody)
                  return std::optional<Approaches>();
              const std::deque<Happening>& all = m_runs.run()->history().all();
              const Happenings atStart(all.begin(), std::ranges::upper_bound(all, 0, {}, &Happening::tick));
              return std::optional(Approaches(m_runs.run()->replayFrom(0), m_explained, atStart));
          },
          [this] { Q_EMIT changed(); }),
      m_plots(
          runs, document.jobs(), "Plotting watches",
          [this, &watches = document.debugging().watches()] {
              return watches.empty() ? std::nullopt : std::optional(WatchPlots(m_runs.run()->now(), watches));
          },
          [this] { Q_EMIT changed(); }),
      m_heat(
          runs, document.jobs(), "Mapping what was watched",
          [this] { return m_shown.heat ? std::optional(HeatMap()) : std::nullopt; },
          [this] { Q_EMIT changed(); })
{
    connect(&runs, &RunController::rewritten, this, &Insights::forgetAfter);
    connect(&runs, &RunController::changed, this, &Insights::refresh);
    connect(&document, &Document::selectionChanged, this, &Insights::refresh);
    connect(&document.debugging(), &DebugSetup::changed, this, [this] {
        m_plots.forgetAfter(-1);
        refresh();
    });
}

void Insights::show(bool Shown::*what, bool isShown)
{
    m_shown.*what = isShown;
    if (!m_shown.heat)
        m_heat.forgetAfter(-1);
    refresh();
}

void Insights::forgetAfter(qint64 tick)
{
    m_decisionJob.abandon();
    if (m_decision && m_decision->tick > tick)
        m_decision.reset();
    m_approaches.forgetAfter(tick);
    m_plots.forgetAfter(tick);
    m_heat.forgetAfter(tick);
}

void Insights::refresh()
{
    const EntityId watched = m_runs.watched();
    const EntityId explained =
        m_shown.reasons && watched != nobody && m_runs.run()->loaded().roles[watched].program ? watched
                                                                                              : nobody;
    if (std::exchange(m_explained, explained) != explained) {
        m_decisionJob.abandon();
        m_decision.reset();
        m_approaches.forgetAfter(-1);
    }
    explainTick();
    m_approaches.catchUp();
    m_plots.catchUp();
    m_heat.catchUp();
    Q_EMIT changed();
}

void Insights::explainTick()
{
    if (m_explained == nobody || m_decisionJob.isBusy())
        return;
    const std::int64_t tick = m_runs.run()->tick();
    if (tick == 0)
        m_decision.reset();
    if (tick == 0 || (m_decision && m_decision->tick == tick))
        return;
    m_decisionJob.start(
        "Asking why",
        [start = m_runs.run()->replayFrom(tick - 1), tick, npc = m_explained](Progress& progress) {
            World world = start;
            return world.runTo(tick - 1, &progress) ? std::optional(stepAndExplain(world, npc))
                                                    : std::nullopt;
        },
        [this](std::optional<Decision> decision) {
            m_decision = std::move(decision);
            if (m_decision)
                explainTick();
            Q_EMIT changed();
        });
}

Result<std::string> Insights::valueOf(const Watch& watch) const
{
    const Run* run = m_runs.run();
    if (run == nullptr)
        return std::string();
    return bindWatch(watch, run->now()).map([&](const BoundWatch& bound) {
        // A new watch with a memory has no value until the run has been replayed for it.
        return run->observers().canEvaluate(bound.probe, bound.actor)
                   ? formatValue(run->observers().valueOf(bound.probe, bound.actor, run->now()),
                                 run->loaded())
                   : std::string();
    });
}

} // namespace waywright
