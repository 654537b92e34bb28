#pragma once

#include "widgets/timeline/lane_painter.h"

#include <QAbstractScrollArea>

namespace waywright {

class Document;
class Insights;
class RunController;

/// A plot for each watch and a lane for each actor, over one axis of time. Dragging moves the run.
class TimelineView : public QAbstractScrollArea {
    Q_OBJECT

public:
    TimelineView(Document& document, RunController& runs, const Insights& insights,
                 QWidget* parent = nullptr);

    [[nodiscard]] QSize sizeHint() const override { return {400, 110}; }

    /// Where a happening's mark is, or a transition's seam, in the viewport.
    [[nodiscard]] QPoint pixelOf(const Happening& happening) const;

    /// Shows `factor` times as long a stretch; the tick at `x` stays in place. By default that is the present
    /// one.
    void zoom(double factor, std::optional<double> x = {});

Q_SIGNALS:
    /// The run is already at its tick.
    void transitionPicked();
    void requestPicked(const waywright::Happening& happening);

protected:
    bool viewportEvent(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    [[nodiscard]] double wholeTicks() const;
    [[nodiscard]] TimeAxis axis() const;
    /// From the top of one of an actor's bands to that of the next.
    [[nodiscard]] int bandStride() const;
    [[nodiscard]] int laneHeight(EntityId actor) const;
    [[nodiscard]] int topOfLane(EntityId actor) const;
    [[nodiscard]] EntityId actorAt(int y) const;

    /// The nearest within a few pixels: a transition on the bands, and anything else under them.
    [[nodiscard]] const Happening* happeningAt(const QPoint& pixel) const;
    [[nodiscard]] QString tipAt(const QPoint& pixel) const;

    void paintWatches(QPainter& painter) const;
    void paintLane(QPainter& painter, EntityId actor) const;
    void paintFlags(QPainter& painter) const;
    void refresh();
    void followPlayhead();
    void showWatchedLane();

    Document& m_document;
    RunController& m_runs;
    const Insights& m_insights;
    std::optional<double> m_ticksShown; ///< Nothing shows the whole run.
    bool m_isScrubbing = false;
};

} // namespace waywright
