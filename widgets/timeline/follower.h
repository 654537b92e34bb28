#pragma once

#include "widgets/timeline/run_controller.h"

namespace waywright {

/// Replays a run in the background for a study of it, and keeps up as the run grows.
/// A study is a value with `void follow(Simulation&)`.
template <typename Study>
class Follower {
public:
    /// `begin` gives a study that has seen nothing yet, or none if it is not wanted.
    Follower(const RunController& runs, JobList& jobs, QString title,
             std::function<std::optional<Study>()> begin, std::function<void()> advanced)
        : m_runs(runs), m_title(std::move(title)), m_begin(std::move(begin)), m_advanced(std::move(advanced)),
          m_job(jobs)
    {
    }

    /// As far as it has got; null if it is not wanted.
    [[nodiscard]] const Study* study() const { return m_reached ? &m_reached->study : nullptr; }
    [[nodiscard]] std::int64_t tick() const { return m_reached ? m_reached->world.tick() : 0; }

    /// It starts over if it has looked beyond `tick`; -1 always makes it.
    void forgetAfter(std::int64_t tick)
    {
        if (m_target <= tick)
            return;
        m_job.abandon();
        m_reached.reset();
        m_target = 0;
    }

    void catchUp()
    {
        if (!m_runs.isCurrent() || m_job.isBusy())
            return;
        const Run& run = *m_runs.run();
        if (auto fresh = m_reached ? std::nullopt : m_begin())
            m_reached = std::make_shared<Reached>(Reached{run.replayFrom(0), std::move(*fresh)});
        if (!m_reached || m_reached->wasCancelled || tick() >= run.farthestTick())
            return;
        m_target = run.farthestTick();
        m_job.start(
            m_title,
            [from = m_reached, latest = run.replayFrom(0), target = m_target](Progress& progress) {
                constexpr int millisecondsBetweenResults = 400;
                auto reached = std::make_shared<Reached>(*from);
                reached->world.takeFutureOf(latest);
                QElapsedTimer clock;
                clock.start();
                while (reached->world.tick() < target && clock.elapsed() < millisecondsBetweenResults &&
                       proceed(&progress, reached->world.tick(), target))
                    reached->study.follow(reached->world);
                reached->wasCancelled = progress.cancelled();
                return reached;
            },
            [this](std::shared_ptr<Reached> reached) {
                m_reached = std::move(reached);
                catchUp();
                m_advanced();
            });
    }

private:
    struct Reached {
        World world;
        Study study;
        bool wasCancelled = false;
    };

    const RunController& m_runs;
    QString m_title;
    std::function<std::optional<Study>()> m_begin;
    std::function<void()> m_advanced;
    std::shared_ptr<const Reached> m_reached;
    std::int64_t m_target = 0;
    JobSlot m_job;
};

} // namespace waywright
