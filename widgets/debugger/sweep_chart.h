#pragma once

#include "core/playtest/variable_sweep.h"

#include <QWidget>

namespace waywright {

/// A sweep's points, by their values and their outcome. A click on one picks it.
class SweepChart : public QWidget {
    Q_OBJECT

public:
    explicit SweepChart(QWidget* parent = nullptr);

    void present(const SweepResult& result, const SweepOptions& options);

    /// Those of the grid, and then the two on either side of each flip.
    [[nodiscard]] const std::vector<SweepPoint>& points() const { return m_points; }
    [[nodiscard]] QPointF pixelOf(const SweepPoint& point) const;

Q_SIGNALS:
    void picked(const waywright::SweepPoint& point);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;

private:
    [[nodiscard]] QRectF plot() const;
    [[nodiscard]] QPointF pixelAt(double x, double share) const;
    /// -1 if none is near.
    [[nodiscard]] int pointAt(const QPointF& pixel) const;
    [[nodiscard]] QString outcomeName(bool holds) const;
    void paintAxes(QPainter& painter) const;

    SweepOptions m_options;
    std::vector<SweepPoint> m_points;
    std::vector<SweepFlip> m_flips;
    int m_picked = -1;
};

/// Such as "guard.sight at 13.5".
QString describeValues(const SweepPoint& point, const SweepOptions& options);

} // namespace waywright
