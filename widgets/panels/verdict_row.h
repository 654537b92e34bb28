#pragma once

#include <QWidget>

#include <functional>

class QLabel;

namespace waywright {

/// One part of a condition, with a tick or a cross.
class VerdictRow final : public QWidget {
public:
    struct Part {
        int depth = 0;
        bool holds = false;
        QString text;
        QString value;
        QString reason; ///< A long one is whole only in the tip.
    };

    VerdictRow();

    /// `point` hears when the mouse comes and goes.
    void present(const Part& part, const std::function<void(bool)>& point);

protected:
    bool event(QEvent* event) override;

private:
    QLabel* m_mark;
    QLabel* m_text;
    QLabel* m_value;
    QLabel* m_reason;
    std::function<void(bool)> m_point = [](bool) {
    }; ///< A row that appears under the mouse is entered at once.
    bool m_isPointedAt = false;
};

} // namespace waywright
