#pragma once

#include <QPolygonF>
#include <QRectF>

#include <vector>

namespace waywright {

/// The canvas as squares, over which edges find their way.
class RoutingGrid {
public:
    /// A search that `hurries` takes a worse way sooner.
    RoutingGrid(const QRectF& area, bool hurries);

    void block(const QRectF& box);
    /// Later ways keep off these if they can.
    void addLabel(const QRectF& label);
    void addWay(const QPolygonF& corners);

    [[nodiscard]] bool hasWayThrough(const QRectF& area) const;

    /// The corners of a way from the border of one box to that of another. An empty box is a point to pass
    /// through. It is empty if there is no way.
    QPolygonF findWay(const QRectF& from, const QRectF& to);

private:
    struct Square {
        bool isBlocked = false;
        bool isUnderLabel = false;
        std::array<bool, 2> isUsed{}; ///< Across, and down.
    };
    /// Of a square and an axis.
    struct Visit {
        int search = 0;
        int before = -1;
        float cost = 0;
    };
    /// Where a way may leave a box.
    struct Gate {
        int state = 0;
        QPointF onBorder;
        float cost = 0;
    };

    [[nodiscard]] QRect squaresOf(const QRectF& area) const;
    [[nodiscard]] QPoint squareOf(int state) const
    {
        return {state / 2 % m_size.width(), state / 2 / m_size.width()};
    }
    [[nodiscard]] int indexOf(const QPoint& square) const { return square.y() * m_size.width() + square.x(); }
    [[nodiscard]] QPointF middleOf(const QPoint& square) const { return m_origin + QPointF(square) * m_side; }
    [[nodiscard]] std::vector<Gate> gatesOf(const QRectF& box) const;
    [[nodiscard]] float costOf(const QPoint& square, int axis) const;
    [[nodiscard]] QPolygonF cornersTo(const Gate& goal, const std::vector<Gate>& starts) const;

    double m_side;
    QPointF m_origin;
    QSize m_size;
    float m_haste;
    std::vector<Square> m_squares;
    std::vector<Visit> m_visits;
    int m_search = 0;
};

} // namespace waywright
