#pragma once

#include "core/base/problem.h"
#include "core/debugger/trial.h"

#include <QTimer>
#include <QWidget>

class QAction;
class QLabel;

namespace waywright {

class Document;
class Form;
class RunController;

/// Runs the shown behavior with no level, while the panel is in front. After an edit it plays the
/// same steps again.
class TryPanel : public QWidget {
    Q_OBJECT

public:
    TryPanel(Document& document, RunController& runs, QWidget* parent = nullptr);

    /// Null while it is behind another panel, or the behavior has an error.
    [[nodiscard]] const Machine* machine() const { return m_trial ? &m_trial->machine() : nullptr; }

    /// Among the program's, or -1.
    [[nodiscard]] int lastTransition() const { return m_lastTransition; }

    void setInFront(bool isInFront);

Q_SIGNALS:
    void changed();

private:
    using Move = std::function<void()>;

    void perform(const Move& move);
    void step();
    void replay();
    void present();

    Document& m_document;
    RunController& m_runs;
    Form* m_form;
    QAction* m_play;
    QLabel* m_position;
    bool m_isInFront = false;
    std::string m_behavior;
    std::optional<Trial> m_trial;
    std::vector<Move> m_moves;
    std::vector<std::string> m_raised; ///< Since the last step.
    int m_lastTransition = -1;
    QTimer m_timer;
};

} // namespace waywright
