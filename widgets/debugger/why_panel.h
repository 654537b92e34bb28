#pragma once

#include "core/simulation/happening.h"

#include <QScrollArea>

namespace waywright {

class Document;
class Form;
struct ConditionPart;
struct Decision;
class Insights;
class RunController;

/// Why each transition of the watched NPC fired on the present tick, or why not.
class WhyPanel : public QScrollArea {
    Q_OBJECT

public:
    WhyPanel(Document& document, RunController& runs, Insights& insights, QWidget* parent = nullptr);

    /// Nothing is replayed for it while another tab covers it.
    void setInFront(bool isInFront);

Q_SIGNALS:
    /// The run has gone to a tick that the map should show.
    void momentPicked();
    void requestPicked(const waywright::Happening& happening);

private:
    void present();
    void presentDecision();
    void presentNotes(const Program& program, const Decision& decision);
    void presentTransition(const Program& program, const Decision& decision, int index);
    void presentParts(const std::vector<ConditionPart>& parts, int depth);
    void presentWaits(EntityId actor);
    void presentRequests(EntityId actor);

    Document& m_document;
    RunController& m_runs;
    Insights& m_insights;
    Form* m_form;
    bool m_listsUntested = false;
};

} // namespace waywright
