#include "widgets/graph/edge_router.h"

#include "widgets/graph/routing_grid.h"

#include <QLineF>

#include <cmath>
#include <numeric>

namespace waywright {
namespace {

QRectF centredOn(const QPointF& point, const QSizeF& size)
{
    return {point - QPointF(size.width(), size.height()) / 2, size};
}

/// Where the line from the middle of `box` to `toward` crosses its border.
QPointF exitOf(const QRectF& box, const QPointF& toward)
{
    const QPointF way = toward - box.center();
    const double scale =
        std::max(std::abs(way.x()) / (box.width() / 2 + 2), std::abs(way.y()) / (box.height() / 2 + 2));
    return box.center() + way / std::max(scale, 1e-9);
}

QPainterPath rounded(const QPolygonF& corners)
{
    constexpr double radius = 9;
    const auto toward = [](const QPointF& corner, const QPointF& other) {
        const QLineF run(corner, other);
        return run.pointAt(std::min(radius / std::max(run.length(), 1e-9), 0.5));
    };
    QPainterPath curve(corners.front());
    for (qsizetype index = 1; index + 1 < corners.size(); ++index) {
        curve.lineTo(toward(corners[index], corners[index - 1]));
        curve.quadTo(corners[index], toward(corners[index], corners[index + 1]));
    }
    curve.lineTo(corners.back());
    return curve;
}

class Router {
public:
    Router(const QRectF& area, const std::vector<QRectF>& obstacles, std::span<const DiagramEdge> drawn,
           bool hurries)
        : m_grid(area, hurries), m_taken(obstacles)
    {
        for (const QRectF& obstacle : obstacles)
            m_grid.block(obstacle);
        for (const DiagramEdge& edge : drawn)
            keep(edge);
    }

    void route(const QRectF& from, const QRectF& to, DiagramEdge& edge)
    {
        if (edge.bend)
            edge.corners = through(from, *edge.bend, to);
        if (edge.corners.isEmpty())
            edge.corners = from == to ? loopOn(from) : m_grid.findWay(from, to);
        if (edge.corners.isEmpty())
            edge.corners = {exitOf(from, to.center()), exitOf(to, from.center())};
        edge.curve = rounded(edge.corners);
        placeLabel(edge);
        keep(edge);
    }

    /// The edges that were routed after it may have run under its label.
    void placeLabelAgain(DiagramEdge& edge)
    {
        std::erase(m_taken, edge.labelRect);
        edge.tether.reset();
        placeLabel(edge);
        m_taken.push_back(edge.labelRect);
    }

private:
    void keep(const DiagramEdge& edge)
    {
        m_grid.addWay(edge.corners);
        m_edges.push_back(&edge);
        m_grid.addLabel(edge.labelRect);
        m_taken.push_back(edge.labelRect);
    }

    QPolygonF through(const QRectF& from, const QPointF& bend, const QRectF& to)
    {
        const QPolygonF first = m_grid.findWay(from, {bend, bend});
        m_grid.addWay(first);
        const QPolygonF second = first.isEmpty() ? first : m_grid.findWay({bend, bend}, to);
        QPolygonF whole = second.isEmpty() ? second : QPolygonF(first + second);
        whole.erase(std::unique(whole.begin(), whole.end()), whole.end());
        return whole;
    }

    /// Off the first side that has room.
    [[nodiscard]] QPolygonF loopOn(const QRectF& box) const
    {
        constexpr double reach = 26;
        QPolygonF loop;
        for (const auto& [foot, out] : {std::pair(QPointF(box.right() - 30, box.top() - 2), QPointF(0, -1)),
                                        {{box.right() - 30, box.bottom() + 2}, {0, 1}},
                                        {{box.left() + 30, box.top() - 2}, {0, -1}},
                                        {{box.left() + 30, box.bottom() + 2}, {0, 1}}}) {
            const QPointF aside(12, 0);
            loop = {foot - aside, foot - aside + out * reach, foot + aside + out * reach, foot + aside};
            if (!m_grid.hasWayThrough(loop.boundingRect()) && isFree(loop.boundingRect(), m_taken, 0))
                break;
        }
        return loop;
    }

    static bool isFree(const QRectF& area, const std::vector<QRectF>& taken, double margin = 3)
    {
        const QRectF padded = area.adjusted(-margin, -margin, margin, margin);
        return std::ranges::none_of(taken, [&](const QRectF& other) { return other.intersects(padded); });
    }

    /// What a label there would hide: a turn of its own edge, or a run or an arrow of another.
    static double costOfCovering(const QRectF& label, const DiagramEdge& edge, std::span<const QRectF> others)
    {
        const QRectF padded = label.adjusted(-6, -4, 6, 4);
        const auto turns =
            std::ranges::count_if(edge.corners, [&](const QPointF& turn) { return padded.contains(turn); });
        const auto runs =
            std::ranges::count_if(others, [&](const QRectF& run) { return run.intersects(padded); });
        return static_cast<double>(70 * turns + 110 * runs);
    }

    [[nodiscard]] std::vector<QRectF> runsIn(const QRectF& area, const DiagramEdge& except) const
    {
        constexpr double arrow = 10;
        std::vector<QRectF> runs;
        for (const DiagramEdge* other : m_edges) {
            for (qsizetype end = 1; other != &except && end < other->corners.size(); ++end) {
                const QRectF run =
                    QRectF(other->corners[end - 1], other->corners[end]).normalized().adjusted(-1, -1, 1, 1);
                if (run.intersects(area))
                    runs.push_back(run);
            }
            if (other != &except && !other->corners.isEmpty() && area.contains(other->corners.back()))
                runs.push_back(centredOn(other->corners.back(), {arrow, arrow}));
        }
        return runs;
    }

    /// On its way if there is room, beside it if not, and else as near as there is.
    void placeLabel(DiagramEdge& edge) const
    {
        constexpr double arrow = 12;
        const QSizeF size = edge.labelRect.size();
        const QRectF around =
            edge.corners.boundingRect().adjusted(-2 * size.width(), -60, 2 * size.width(), 60);
        std::vector<QRectF> near{centredOn(edge.corners.back(), {arrow, arrow})};
        std::ranges::copy_if(m_taken, std::back_inserter(near),
                             [&](const QRectF& other) { return other.intersects(around); });
        const QPointF wanted = edge.bend.value_or(
            edge.curve.pointAtPercent(std::min(0.5, 170 / std::max(edge.curve.length(), 1.0))));
        const std::vector<QRectF> others = runsIn(around, edge);
        double least = HUGE_VAL;
        for (qsizetype end = 1; end < edge.corners.size(); ++end) {
            const QLineF run(edge.corners[end - 1], edge.corners[end]);
            const QPointF aside = std::abs(run.dx()) > std::abs(run.dy()) ? QPointF(0, size.height() / 2)
                                                                          : QPointF(size.width() / 2, 0);
            const int count = std::clamp(static_cast<int>(run.length() / 6), 1, 80);
            for (int step = 0; step <= count; ++step) {
                for (const double shift : {0.0, -0.8, 0.8, -1.05, 1.05}) {
                    const QPointF on = run.pointAt(static_cast<double>(step) / count);
                    const QRectF label = centredOn(on + aside * shift, size);
                    const double cost =
                        QLineF(on, wanted).length() * (edge.bend ? 5 : 0.25) + std::abs(shift) * 40;
                    if (cost >= least || !isFree(label, near))
                        continue;
                    if (const double whole = cost + costOfCovering(label, edge, others); whole < least) {
                        least = whole;
                        edge.labelRect = label;
                    }
                }
            }
        }
        if (!std::isfinite(least))
            placeLabelApart(edge, wanted);
    }

    void placeLabelApart(DiagramEdge& edge, const QPointF& anchor) const
    {
        edge.tether = anchor;
        for (int ring = 1;; ring += 1 + ring / 8) {
            for (int spoke = 0; spoke < 16; ++spoke) {
                edge.labelRect.moveCenter(anchor + QLineF::fromPolar(16.0 * ring, 22.5 * spoke).p2());
                if (isFree(edge.labelRect, m_taken))
                    return;
            }
        }
    }

    RoutingGrid m_grid;
    std::vector<QRectF> m_taken;
    std::vector<const DiagramEdge*> m_edges;
};

} // namespace

void routeEdges(const std::vector<QRectF>& boxes, const std::vector<Link>& links,
                std::vector<DiagramEdge>& edges, const std::vector<QRectF>& obstacles,
                std::span<const DiagramEdge> drawn)
{
    constexpr double margin = 84;
    constexpr std::size_t mostRoutedWithCare = 100;
    if (links.empty())
        return;
    QRectF area;
    for (const QRectF& box : boxes)
        area |= box;
    for (const DiagramEdge& edge : edges)
        area |= edge.bend ? centredOn(*edge.bend, {1, 1}) : QRectF();
    Router router(area.adjusted(-margin, -margin, margin, margin), obstacles, drawn,
                  links.size() > mostRoutedWithCare);
    // Those that the designer has bent go first, and then the short ones, which have the least choice.
    std::vector<std::size_t> order(links.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t index) {
        return edges[index].bend
                   ? -1
                   : QLineF(boxes[links[index].from].center(), boxes[links[index].to].center()).length();
    });
    for (const std::size_t index : order)
        router.route(boxes[links[index].from], boxes[links[index].to], edges[index]);
    if (links.size() <= mostRoutedWithCare) {
        for (const std::size_t index : order)
            router.placeLabelAgain(edges[index]);
    }
}

} // namespace waywright
