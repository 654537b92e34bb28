#pragma once

#include "core/simulation/run.h"
#include "widgets/document/document.h"

#include <QElapsedTimer>
#include <QTimer>

namespace waywright {

/// Plays the shown level. After an edit it replays the run, with the same inputs, to the same tick.
class RunController : public QObject {
    Q_OBJECT

public:
    explicit RunController(Document& document);

    /// Null while the NPCs are on their spawns.
    [[nodiscard]] const Run* run() const { return m_run ? &*m_run : nullptr; }

    /// The machine of the NPC that the document focuses on, or null.
    [[nodiscard]] const Machine* watchedMachine() const;

    /// Among the watched machine's transitions, or -1.
    [[nodiscard]] int lastTransitionOfWatched() const;

    [[nodiscard]] bool isPlaying() const { return m_timer.isActive(); }
    void setPlaying(bool plays);
    void setSpeed(double factor) { m_speed = factor; }
    void stepBy(int ticks);
    void seek(std::int64_t tick);
    void stop();
    void sendPlayer(const glm::dvec3& to);

Q_SIGNALS:
    void changed();

    /// The run cannot start or go on until this is mended.
    void refused(const QString& reason);

private:
    /// Starts a run first, if there is none.
    void withRun(std::function<void()> action);
    void rebuild();
    void advance();

    Document& m_document;
    std::optional<Run> m_run;
    bool m_isStale = false; ///< The project has changed since the run was built.
    std::vector<std::function<void()>> m_waiting;
    double m_speed = 1;
    double m_ticksDue = 0;
    QTimer m_timer;
    QElapsedTimer m_clock;
    JobSlot m_job;
};

} // namespace waywright
