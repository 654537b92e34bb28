#pragma once

#include "core/debugger/approaches.h"
#include "core/debugger/sense_fields.h"
#include "widgets/timeline/follower.h"

namespace waywright {

/// What is learnt by replaying the run: reasons, near misses, plots and the heat map. Each is worked out
/// off the UI thread, and only while something shows it.
class Insights : public QObject {
    Q_OBJECT

public:
    struct Shown {
        bool reasons = false;
        bool cones = false;
        bool hearing = false;
        bool heat = false;
    };

    Insights(Document& document, RunController& runs);

    [[nodiscard]] const Shown& shown() const { return m_shown; }
    void show(bool Shown::*what, bool isShown);

    /// Of the watched NPC. While the run moves, it may be a few ticks behind. Null at tick 0.
    [[nodiscard]] const Decision* decision() const { return m_decision ? &*m_decision : nullptr; }
    [[nodiscard]] const Follower<Approaches>& approaches() const { return m_approaches; }
    [[nodiscard]] const Follower<WatchPlots>& plots() const { return m_plots; }
    [[nodiscard]] const HeatMap* heat() const { return m_heat.study(); }

    /// The part of a condition that the mouse is on. The map then shows that alone.
    [[nodiscard]] const std::optional<ConditionPart>& pointedPart() const { return m_pointedPart; }
    void pointAt(const std::optional<ConditionPart>& part)
    {
        if (std::exchange(m_pointedPart, part) != part)
            Q_EMIT pointed();
    }

    /// Of the run, if there is one.
    [[nodiscard]] Inputs inputs() const
    {
        return m_runs.run() != nullptr ? m_runs.run()->inputs() : Inputs();
    }
    /// At the present tick; or why it has none.
    [[nodiscard]] Result<std::string> valueOf(const Watch& watch) const;

Q_SIGNALS:
    void changed();
    void pointed();

private:
    void refresh();
    void explainTick();
    void forgetAfter(qint64 tick);

    RunController& m_runs;
    Shown m_shown;
    EntityId m_explained = nobody;
    std::optional<Decision> m_decision;
    std::optional<ConditionPart> m_pointedPart;
    JobSlot m_decisionJob;
    Follower<Approaches> m_approaches;
    Follower<WatchPlots> m_plots;
    Follower<HeatMap> m_heat;
};

} // namespace waywright
