#pragma once

#include "core/debugger/query_trial.h"
#include "widgets/timeline/run_controller.h"

namespace waywright {

/// What the selected query finds. It asks again, off the UI thread, whenever the query, the level, the run or
/// the designer's setting of the scene changes.
class QuerySession : public QObject {
    Q_OBJECT

public:
    /// Who asks about whom. What is left empty is as the level or the run has it.
    struct Setup {
        std::string asker;
        std::string target;
        std::optional<glm::dvec3> askerAt;
        std::optional<glm::dvec3> targetAt;
        std::optional<double> range;

        bool operator==(const Setup&) const = default;
    };

    struct Findings {
        std::shared_ptr<const World> world; ///< The report's entities are of this one.
        std::shared_ptr<const QueryReport> report;
        QString fault; ///< Why there is no report.
    };

    QuerySession(Document& document, RunController& runs);

    [[nodiscard]] bool isShown() const { return m_document.selection().kind == Subject::Kind::Query; }
    [[nodiscard]] const Findings& findings() const { return m_findings; }
    [[nodiscard]] const QueryReport* report() const { return isShown() ? m_findings.report.get() : nullptr; }
    /// It needs a report.
    [[nodiscard]] const LoadedLevel& loaded() const { return m_findings.world->loaded(); }

    [[nodiscard]] const Setup& setup() const { return m_setup; }
    void setSetup(const Setup& setup);

    /// The very query that an actor ran. It is shown until something is changed.
    void open(const Happening& asked);
    /// The tick of that, if it is what is shown.
    [[nodiscard]] const std::optional<std::int64_t>& openedTick() const { return m_openedTick; }

    /// The point that "why not there?" is asked of, and its candidate or -1.
    [[nodiscard]] const std::optional<glm::dvec3>& spot() const { return m_spot; }
    [[nodiscard]] int chosen() const;
    void chooseSpot(const std::optional<glm::dvec3>& point);

Q_SIGNALS:
    void changed();

private:
    void followSelection();
    void askAgain();
    [[nodiscard]] std::string usualAsker() const;

    Document& m_document;
    RunController& m_runs;
    std::string m_query;
    Setup m_setup;
    Findings m_findings;
    std::optional<std::int64_t> m_openedTick;
    std::optional<glm::dvec3> m_spot;
    std::shared_ptr<const World> m_start; ///< The level at tick 0, for when there is no run,
    Project m_startedFrom;                ///< of this project.
    JobSlot m_job;
};

} // namespace waywright
