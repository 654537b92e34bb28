#pragma once

#include <QWidget>

class QDoubleSpinBox;
class QLabel;
class QSpinBox;

namespace waywright {

class SearchSession;

/// The settings of a trial of the cheap strategy, and how it did beside A*.
class StrategyPanel : public QWidget {
public:
    explicit StrategyPanel(SearchSession& session);

private:
    void refresh();
    [[nodiscard]] QString report() const;

    SearchSession& m_session;
    QSpinBox* m_lookAhead;
    QDoubleSpinBox* m_randomness;
    QSpinBox* m_seeds;
    QLabel* m_report;
};

} // namespace waywright
