#pragma once

#include <QAbstractScrollArea>

namespace waywright {

class Document;
class RunController;

/// A lane for each NPC, with its states as bands. Dragging moves the run to that moment.
class TimelineView : public QAbstractScrollArea {
public:
    TimelineView(Document& document, RunController& runs, QWidget* parent = nullptr);

    [[nodiscard]] QSize sizeHint() const override { return {400, 110}; }

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    [[nodiscard]] double ticksShown() const;
    [[nodiscard]] double xOf(std::int64_t tick) const;
    [[nodiscard]] int topOfLane(int actor) const;
    void paintRuler(QPainter& painter) const;
    void paintLane(QPainter& painter, int actor) const;
    void refresh();

    Document& m_document;
    RunController& m_runs;
};

} // namespace waywright
