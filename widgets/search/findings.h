#pragma once

#include <QWidget>

class QLabel;
class QToolButton;

namespace waywright {

class SearchSession;
class SettingsRow;

/// What a search found, and the two ways to question it: a via point, and a second search beside it.
class Findings : public QWidget {
public:
    explicit Findings(SearchSession& session);

private:
    void refresh();
    void placeVia(bool isWanted);
    [[nodiscard]] QString summary() const;
    [[nodiscard]] QString warnings() const;
    [[nodiscard]] QString comparison() const;

    SearchSession& m_session;
    QLabel* m_origin;
    QLabel* m_summary;
    QLabel* m_legs;
    QLabel* m_warnings;
    QToolButton* m_askVia;
    QToolButton* m_compare;
    QLabel* m_detour;
    SettingsRow* m_rivalSettings;
    QLabel* m_comparison;
};

} // namespace waywright
