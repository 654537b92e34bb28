#include "widgets/graph/routing_grid.h"

#include <QLineF>

#include <cmath>
#include <queue>

namespace waywright {
namespace {

constexpr double clearance = 11;
constexpr float costOfTurn = 5;

QRectF withClearance(const QRectF& box)
{
    return box.isNull() ? box : box.adjusted(-clearance, -clearance, clearance, clearance);
}

template <typename Visit>
void forEachSquare(const QRect& squares, const Visit& visit)
{
    for (int y = squares.top(); y <= squares.bottom(); ++y) {
        for (int x = squares.left(); x <= squares.right(); ++x)
            visit(QPoint(x, y));
    }
}

} // namespace

// A stray node far away makes the squares larger, and not more.
RoutingGrid::RoutingGrid(const QRectF& area, bool hurries)
    : m_side(std::max(
          {12.0, std::sqrt(area.width() * area.height()) / 500, (area.width() + area.height()) / 2000})),
      m_origin((area.topLeft() / m_side).toPoint() * m_side),
      m_size(static_cast<int>(area.width() / m_side) + 2, static_cast<int>(area.height() / m_side) + 2),
      m_haste(hurries ? 3 : 1.2F), m_squares(static_cast<std::size_t>(m_size.width()) * m_size.height()),
      m_visits(2 * m_squares.size())
{
}

/// Those whose middles are in it.
QRect RoutingGrid::squaresOf(const QRectF& area) const
{
    const QPointF low = (area.topLeft() - m_origin) / m_side;
    const QPointF high = (area.bottomRight() - m_origin) / m_side;
    return {QPoint(std::max(static_cast<int>(std::ceil(low.x())), 0),
                   std::max(static_cast<int>(std::ceil(low.y())), 0)),
            QPoint(std::min(static_cast<int>(std::floor(high.x())), m_size.width() - 1),
                   std::min(static_cast<int>(std::floor(high.y())), m_size.height() - 1))};
}

void RoutingGrid::block(const QRectF& box)
{
    forEachSquare(squaresOf(withClearance(box)),
                  [this](const QPoint& square) { m_squares[indexOf(square)].isBlocked = true; });
}

void RoutingGrid::addLabel(const QRectF& label)
{
    forEachSquare(squaresOf(label.adjusted(-4, -4, 4, 4)),
                  [this](const QPoint& square) { m_squares[indexOf(square)].isUnderLabel = true; });
}

void RoutingGrid::addWay(const QPolygonF& corners)
{
    for (qsizetype end = 1; end < corners.size(); ++end) {
        const QRectF run = QRectF(corners[end - 1], corners[end]).normalized();
        const double half = m_side * 0.49;
        forEachSquare(squaresOf(run.adjusted(-half, -half, half, half)), [&](const QPoint& square) {
            m_squares[indexOf(square)].isUsed[run.height() > run.width() ? 1 : 0] = true;
        });
    }
}

bool RoutingGrid::hasWayThrough(const QRectF& area) const
{
    bool hasWay = false;
    forEachSquare(squaresOf(area), [&](const QPoint& square) {
        hasWay |= m_squares[indexOf(square)].isUsed != std::array{false, false};
    });
    return hasWay;
}

float RoutingGrid::costOf(const QPoint& square, int axis) const
{
    const Square& here = m_squares[indexOf(square)];
    float cost = 1 + (here.isUsed[axis] ? 12.0F : 0) + (here.isUsed[1 - axis] ? 7.0F : 0) +
                 (here.isUnderLabel ? 14.0F : 0);
    // Room beside a way is where its label goes.
    for (const int aside : {-1, 1}) {
        const QPoint next = square + (axis == 0 ? QPoint(0, aside) : QPoint(aside, 0));
        cost += QRect({}, m_size).contains(next) && m_squares[indexOf(next)].isUsed[axis] ? 0.5F : 0;
    }
    return cost;
}

std::vector<RoutingGrid::Gate> RoutingGrid::gatesOf(const QRectF& box) const
{
    std::vector<Gate> gates;
    if (box.isNull()) {
        const QPoint square = ((box.topLeft() - m_origin) / m_side).toPoint();
        for (const int axis : {0, 1})
            gates.push_back({2 * indexOf(square) + axis, middleOf(square)});
        return gates;
    }
    constexpr double corner = 7;
    const QRect round = squaresOf(withClearance(box));
    const auto add = [&](const QPoint& square, int axis, const QPointF& onBorder) {
        if (!QRect({}, m_size).contains(square) || m_squares[indexOf(square)].isBlocked)
            return;
        const double offCentre =
            axis == 0 ? onBorder.y() - box.center().y() : onBorder.x() - box.center().x();
        // A state has its handle, and its mark as the first, at the ends of its title.
        const bool isAtTitle = axis == 0 && std::abs(onBorder.y() - box.top() - 16) < 6;
        gates.push_back({2 * indexOf(square) + axis, onBorder,
                         static_cast<float>(std::min(std::abs(offCentre) / m_side * 0.3, 3.0)) +
                             (isAtTitle ? 3.0F : 0) + costOf(square, axis)});
    };
    const QRect along = squaresOf(box.adjusted(corner, corner, -corner, -corner));
    for (int x = along.left(); x <= along.right(); ++x) {
        add({x, round.top() - 1}, 1, {middleOf({x, 0}).x(), box.top() - 2});
        add({x, round.bottom() + 1}, 1, {middleOf({x, 0}).x(), box.bottom() + 2});
    }
    for (int y = along.top(); y <= along.bottom(); ++y) {
        add({round.left() - 1, y}, 0, {box.left() - 2, middleOf({0, y}).y()});
        add({round.right() + 1, y}, 0, {box.right() + 2, middleOf({0, y}).y()});
    }
    return gates;
}

QPolygonF RoutingGrid::cornersTo(const Gate& goal, const std::vector<Gate>& starts) const
{
    QPolygonF corners{goal.onBorder};
    int state = goal.state;
    for (; m_visits[state].before >= 0; state = m_visits[state].before) {
        if (state % 2 != m_visits[state].before % 2)
            corners.append(middleOf(squareOf(state)));
    }
    corners.append(std::ranges::find(starts, state, &Gate::state)->onBorder);
    std::ranges::reverse(corners);
    return corners;
}

QPolygonF RoutingGrid::findWay(const QRectF& from, const QRectF& to)
{
    const std::vector<Gate> starts = gatesOf(from);
    const std::vector<Gate> goals = gatesOf(to);
    // The inside of a state with substates is free for other edges, but not for its own.
    const std::array closed{from.isNull() ? QRect() : squaresOf(withClearance(from)),
                            to.isNull() ? QRect() : squaresOf(withClearance(to))};
    QRect target;
    for (const Gate& goal : goals)
        target |= QRect(squareOf(goal.state), QSize(1, 1));
    ++m_search;
    std::priority_queue<std::pair<float, int>, std::vector<std::pair<float, int>>, std::greater<>> open;
    const auto estimateOf = [&](int state) {
        const QPoint square = squareOf(state);
        return m_visits[state].cost +
               m_haste *
                   static_cast<float>(std::max({target.left() - square.x(), square.x() - target.right(), 0}) +
                                      std::max({target.top() - square.y(), square.y() - target.bottom(), 0}));
    };
    const auto reach = [&](int state, int before, float cost) {
        if (Visit& visit = m_visits[state]; visit.search != m_search || cost < visit.cost - 1) {
            visit = {m_search, before, cost};
            open.emplace(estimateOf(state), state);
        }
    };
    for (const Gate& start : goals.empty() ? std::span<const Gate>() : starts)
        reach(start.state, -1, start.cost);

    const Gate* best = nullptr;
    for (float least = HUGE_VALF; !open.empty() && open.top().first < least;) {
        const auto [estimate, state] = open.top();
        open.pop();
        if (estimate > estimateOf(state))
            continue;
        const float cost = m_visits[state].cost;
        const QPoint square = squareOf(state);
        if (const auto goal =
                target.contains(square) ? std::ranges::find(goals, state, &Gate::state) : goals.end();
            goal != goals.end() && cost + goal->cost < least) {
            least = cost + goal->cost;
            best = &*goal;
        }
        reach(state ^ 1, state, cost + costOfTurn + (costOf(square, 1 - state % 2) - 1));
        for (const int step : {-1, 1}) {
            const QPoint next = square + (state % 2 == 0 ? QPoint(step, 0) : QPoint(0, step));
            if (QRect({}, m_size).contains(next) && !m_squares[indexOf(next)].isBlocked &&
                !closed[0].contains(next) && !closed[1].contains(next))
                reach(2 * indexOf(next) + state % 2, state, cost + costOf(next, state % 2));
        }
    }
    return best != nullptr ? cornersTo(*best, starts) : QPolygonF();
}

} // namespace waywright
