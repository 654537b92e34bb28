#include "widgets/graph/edge_router.h"

#include <QLineF>

#include <array>
#include <cmath>
#include <set>
#include <unordered_map>

namespace waywright {
namespace {

/// Finds the rectangles near a place without looking at all of them.
class RectGrid {
public:
    void add(const QRectF& rect)
    {
        forEachSquare(rect, [&](std::int64_t square) { m_squares[square].push_back(rect); });
    }

    [[nodiscard]] bool touches(const QRectF& area) const
    {
        bool found = false;
        forEachSquare(area, [&](std::int64_t square) {
            const auto near = found ? m_squares.end() : m_squares.find(square);
            if (near != m_squares.end())
                found = std::ranges::any_of(near->second,
                                            [&](const QRectF& rect) { return rect.intersects(area); });
        });
        return found;
    }

private:
    template <typename Visit>
    static void forEachSquare(const QRectF& rect, Visit visit)
    {
        constexpr int sideBits = 8;
        constexpr std::int64_t mostSquares = 64; // Bounds the work for a group that a stray node made huge.
        const auto squareOf = [](double coordinate) {
            return static_cast<std::int64_t>(std::floor(coordinate)) >> sideBits;
        };
        const std::int64_t left = squareOf(rect.left());
        const std::int64_t top = squareOf(rect.top());
        for (std::int64_t y = top; y <= std::min(squareOf(rect.bottom()), top + mostSquares); ++y) {
            for (std::int64_t x = left; x <= std::min(squareOf(rect.right()), left + mostSquares); ++x)
                visit(y * 1000003 + x);
        }
    }

    std::unordered_map<std::int64_t, std::vector<QRectF>> m_squares;
};

struct Arc {
    QPointF from;
    QPointF leaving;
    QPointF arriving;
    QPointF to;
    QPointF outward; ///< The side that it bulges to, of length 1.

    [[nodiscard]] QPointF at(double t) const
    {
        const double s = 1 - t;
        return from * (s * s * s) + leaving * (3 * s * s * t) + arriving * (3 * s * t * t) + to * (t * t * t);
    }
};

/// Where the line from the middle of `box` to `toward` crosses its border, a little outside.
QPointF exitOf(const QRectF& box, const QPointF& toward)
{
    constexpr double clearance = 3;
    const QPointF way = toward - box.center();
    const double scale = std::max(std::abs(way.x()) / (box.width() / 2 + clearance),
                                  std::abs(way.y()) / (box.height() / 2 + clearance));
    return box.center() + way / std::max(scale, 1e-9);
}

Arc arcBetween(const QRectF& from, const QRectF& to, double bend)
{
    const QLineF gap(exitOf(from, to.center()), exitOf(to, from.center()));
    const QPointF way = to.center() - from.center();
    const QPointF aside = QPointF(way.y(), -way.x()) / std::max(std::hypot(way.x(), way.y()), 1e-9);
    // A wide bend is a detour: it sets off sideways, to get round whatever lies between.
    const bool isDetour = std::abs(bend) > 100;
    const QPointF leaving = (isDetour ? from.center() : gap.pointAt(0.3)) + aside * (bend * 4 / 3);
    const QPointF arriving = (isDetour ? to.center() : gap.pointAt(0.7)) + aside * (bend * 4 / 3);
    return {exitOf(from, leaving), leaving, arriving, exitOf(to, arriving), bend < 0 ? -aside : aside};
}

QRectF centredOn(const QPointF& point, const QSizeF& size)
{
    return {point - QPointF(size.width(), size.height()) / 2, size};
}

class Router {
public:
    explicit Router(const std::vector<QRectF>& boxes)
    {
        for (const QRectF& box : boxes)
            m_boxes.add(box);
    }

    void route(const QRectF& from, const QRectF& to, bool hasTwin, DiagramEdge& edge)
    {
        constexpr std::array bends{0.0,    16.0,  -16.0,  34.0,  -34.0,  56.0,  -56.0,  84.0,  -84.0, 120.0,
                                   -120.0, 170.0, -170.0, 230.0, -230.0, 310.0, -310.0, 440.0, -440.0};
        double lowest = std::numeric_limits<double>::max();
        Arc best;
        for (const double bend : bends) {
            // Twins that both bend to their own left end up on opposite sides.
            const double baseCost = std::abs(bend) + (hasTwin && bend <= 0 ? 400 : 0);
            if (baseCost >= lowest)
                continue;
            const Arc arc = arcBetween(from, to, bend);
            const double arcCost = baseCost + crossingCost(arc, lowest - baseCost);
            const QSizeF size = edge.labelRect.size();
            // A twin's label hangs on the outside of its arc, so that the two arcs can stay close.
            const double hang =
                hasTwin
                    ? (std::abs(arc.outward.x()) * size.width() + std::abs(arc.outward.y()) * size.height()) /
                              2 -
                          8
                    : 0;
            for (const double share : {0.5, 0.35, 0.65}) {
                const QRectF label = centredOn(arc.at(share) + arc.outward * hang, size);
                const double cost =
                    arcCost >= lowest ? arcCost : arcCost + (share == 0.5 ? 0 : 20) + coveringCost(label);
                if (cost < lowest) {
                    lowest = cost;
                    best = arc;
                    edge.labelRect = label;
                }
            }
        }
        edge.curve.moveTo(best.from);
        edge.curve.cubicTo(best.leaving, best.arriving, best.to);
        m_labels.add(edge.labelRect);
    }

    void routeLoop(const QRectF& box, DiagramEdge& edge)
    {
        double rise = 26;
        const QPointF foot(box.center().x(), box.top() - 2);
        while (m_labels.touches(centredOn(foot - QPointF(0, rise + 12), edge.labelRect.size())))
            rise += 24;
        edge.curve.moveTo(foot - QPointF(16, 0));
        edge.curve.cubicTo(foot + QPointF(-30, -rise * 1.4), foot + QPointF(30, -rise * 1.4),
                           foot + QPointF(16, 0));
        edge.labelRect = centredOn(foot - QPointF(0, rise + 12), edge.labelRect.size());
        m_labels.add(edge.labelRect);
    }

private:
    [[nodiscard]] double crossingCost(const Arc& arc, double enough) const
    {
        const int samples = static_cast<int>(std::clamp(QLineF(arc.from, arc.to).length() / 22, 4.0, 48.0));
        double cost = 0;
        for (int i = 1; i < samples && cost < enough; ++i) {
            const QRectF spot = centredOn(arc.at(static_cast<double>(i) / samples), {2, 2});
            cost += (m_boxes.touches(spot) ? 700 : 0) + (m_labels.touches(spot) ? 40 : 0);
        }
        return cost;
    }

    [[nodiscard]] double coveringCost(const QRectF& label) const
    {
        return (m_boxes.touches(label.adjusted(-8, -8, 8, 8)) ? 500 : 0) +
               (m_labels.touches(label.adjusted(-3, -2, 3, 2)) ? 600 : 0);
    }

    RectGrid m_boxes;
    RectGrid m_labels;
};

} // namespace

void routeEdges(const std::vector<QRectF>& boxes, const std::vector<Link>& links,
                std::vector<DiagramEdge>& edges, const std::vector<QRectF>& obstacles)
{
    std::set<std::pair<std::size_t, std::size_t>> pairs;
    for (const Link& link : links)
        pairs.emplace(link.from, link.to);
    Router router(obstacles);
    for (std::size_t i = 0; i < links.size(); ++i) {
        const Link& link = links[i];
        if (link.from == link.to)
            router.routeLoop(boxes[link.from], edges[i]);
        else
            router.route(boxes[link.from], boxes[link.to], pairs.contains({link.to, link.from}), edges[i]);
    }
}

} // namespace waywright
