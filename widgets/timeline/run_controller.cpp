#include "widgets/timeline/run_controller.h"

#include "core/base/named.h"
#include "widgets/theme/theme.h"

namespace waywright {

RunController::RunController(Document& document) : m_document(document), m_job(document.jobs())
{
    m_timer.setInterval(30);
    connect(&m_timer, &QTimer::timeout, this, &RunController::advance);
    connect(&document, &Document::levelSwitched, this, &RunController::stop);
    connect(&document, &Document::projectChanged, this, [this] {
        if (m_run || m_job.isBusy())
            rebuild();
    });
}

const Machine* RunController::watchedMachine() const
{
    const int id = m_run ? indexOfNamed(m_run->world().level->spawns, m_document.focus().npc) : nobody;
    return id != nobody && m_run->state().actors[id].machine ? &*m_run->state().actors[id].machine : nullptr;
}

void RunController::withRun(std::function<void()> action)
{
    if (m_run && !m_isStale) {
        action();
        Q_EMIT changed();
    } else if (m_document.level() != nullptr) {
        m_waiting.push_back(std::move(action));
        if (!m_job.isBusy())
            rebuild();
    }
}

void RunController::rebuild()
{
    constexpr std::uint64_t seed = 1;
    m_isStale = true;
    m_job.start(
        m_run ? "Replaying" : "Starting the run",
        [project = m_document.project(), level = m_document.focus().level,
         navigators = m_document.navigators(), inputs = m_run ? m_run->inputs() : std::vector<SendInput>(),
         tick = m_run ? m_run->tick() : 0](Progress& progress) {
            return buildWorld(project, level, *navigators, &progress)
                .map([&](const std::shared_ptr<const World>& world) {
                    Run run(world, seed, inputs);
                    run.seek(tick, &progress);
                    return run;
                });
        },
        [this](Result<Run> run) {
            const auto waiting = std::exchange(m_waiting, {});
            if (run) {
                m_run = std::move(*run);
                m_isStale = false;
                for (const auto& action : waiting)
                    action();
            } else {
                m_timer.stop();
                Q_EMIT refused(qt(run.error().message));
            }
            Q_EMIT changed();
        });
}

void RunController::setPlaying(bool plays)
{
    if (plays) {
        withRun([this] {
            m_ticksDue = 0;
            m_clock.start();
            m_timer.start();
        });
        return;
    }
    m_waiting.clear();
    m_timer.stop();
    Q_EMIT changed();
}

void RunController::stepBy(int ticks)
{
    withRun([this, ticks] {
        m_timer.stop();
        m_run->seek(m_run->tick() + ticks);
    });
}

void RunController::seek(std::int64_t tick)
{
    withRun([this, tick] {
        m_timer.stop();
        m_run->seek(tick);
    });
}

void RunController::stop()
{
    m_job.abandon();
    m_run.reset();
    setPlaying(false);
}

void RunController::sendPlayer(const glm::dvec3& to)
{
    withRun([this, to] { m_run->send(std::string(playerName), to); });
    setPlaying(true);
}

void RunController::advance()
{
    // A run that cannot keep up slows down, instead of freezing the window.
    constexpr int mostMilliseconds = 25;
    constexpr double longestCatchUp = 0.25;
    const double seconds = std::min(static_cast<double>(m_clock.restart()) / 1000, longestCatchUp);
    if (m_isStale)
        return;
    m_ticksDue += seconds * m_speed * m_run->world().tickRate;
    if (m_ticksDue < 1)
        return;
    for (; m_ticksDue >= 1 && m_clock.elapsed() < mostMilliseconds; m_ticksDue -= 1)
        m_run->step();
    m_ticksDue = std::fmod(m_ticksDue, 1);
    Q_EMIT changed();
}

int RunController::lastTransitionOfWatched() const
{
    const EntityId watched = indexOfNamed(m_run->world().level->spawns, m_document.focus().npc);
    const auto latest = std::find_if(
        m_run->happenings().rbegin(), m_run->happenings().rend(), [&](const Happening& happening) {
            return happening.tick <= m_run->tick() && happening.actor == watched &&
                   happening.kind == Happening::Kind::Transition;
        });
    return latest == m_run->happenings().rend() ? -1 : latest->transition.transition;
}

} // namespace waywright
