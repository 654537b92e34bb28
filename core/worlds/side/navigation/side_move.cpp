#include "core/worlds/side/navigation/side_move.h"

#include "core/worlds/side/navigation/take_offs.h"

#include <algorithm>

namespace waywright {

namespace {

/// Flies many bodies at once from a span, steering each every way. Those that come close together have the
/// same future, so all but the outermost of them are dropped.
class MoveFinder {
public:
    MoveFinder(const BodySpace& space, int span) : m_space(space), m_span(span), m_gait(space.mover().gait) {}

    std::vector<SideMove> find()
    {
        constexpr double longestSlide = 15;
        const double longestFlight = (secondsInAir(m_gait) + longestSlide) * sideStepsASecond;
        for (const TakeOff& takeOff : takeOffsFrom(m_space, m_span))
            start(takeOff.along, takeOff.buttons);
        std::vector<Flight> flights;
        for (int step = 1; step < longestFlight && !m_flights.empty(); step += stepsATurn) {
            flights.swap(m_flights);
            m_flights.clear();
            for (const Flight& flight : flights) {
                const double run = m_choices[flight.choice].buttons.run;
                flyOn(flight, run, step);
                for (const double other : {-1.0, 0.0, 1.0}) {
                    if (other != run && m_gait.airControl > 0)
                        flyOn(flight, other, step);
                }
            }
            if (m_gait.airControl > 0)
                thinOut();
        }
        return bestMoves();
    }

    [[nodiscard]] FlatSegment reach() const
    {
        const double step = stride() + (m_fastestFall + jumpSpeedOf(m_gait) + m_gait.climbSpeed) * sideStep;
        // A step feels ahead, and what it meets can turn it aside.
        const double margin = 2 * (step + m_gait.gravity * sideStep * sideStep + highestLip);
        return {m_visited.from - margin, m_visited.to + margin};
    }

private:
    static constexpr int stepsATurn = 3;

    /// Buttons that are held from one step on.
    struct Choice {
        Buttons buttons;
        int step = 0;
        int before = BodySpace::none;
    };

    struct Flight {
        SideBody body;
        double takeOff = 0;
        int choice = 0;
        int turns = 0; ///< How often its steering has changed. Fewer look better.
        std::array<int, 4> cell{};
    };

    struct Landing {
        SpanPoint to;
        double takeOff = 0;
        int choice = 0;
        int turns = 0;
        int steps = 0;
    };

    int choose(const Buttons& buttons, int step, int before)
    {
        m_choices.push_back({buttons, step, before});
        return static_cast<int>(m_choices.size()) - 1;
    }

    [[nodiscard]] double stride() const { return m_space.mover().speed * sideStep; }

    void start(double along, const Buttons& buttons)
    {
        Flight flight{SideBody::on(m_space, {m_span, along}), along, choose(buttons, 0, BodySpace::none)};
        if (!takeStep(flight, 0))
            return;
        flight.choice = choose({.run = buttons.run}, 1, flight.choice);
        m_flights.push_back(flight);
    }

    /// False once it has landed or come to harm.
    bool takeStep(Flight& flight, int step)
    {
        m_visited = {glm::min(m_visited.from, flight.body.at), glm::max(m_visited.to, flight.body.at)};
        m_fastestFall = std::max(m_fastestFall, -flight.body.rise);
        if (stepBody(m_space, flight.body, m_choices[flight.choice].buttons) != Mishap::None)
            return false;
        if (flight.body.isInAir())
            return flight.body.peak - flight.body.at.y <= m_gait.safeFall;
        if (const auto spanPoint = flight.body.spanPointIn(m_space); spanPoint && spanPoint->span != m_span)
            m_landings.push_back({*spanPoint, flight.takeOff, flight.choice, flight.turns, step + 1});
        return false;
    }

    void flyOn(Flight flight, double run, int firstStep)
    {
        const glm::dvec2 before = flight.body.at;
        const double riseBefore = flight.body.rise;
        if (run != m_choices[flight.choice].buttons.run) {
            flight.choice = choose({.run = run}, firstStep, flight.choice);
            ++flight.turns;
        }
        for (int step = firstStep; step < firstStep + stepsATurn; ++step) {
            if (m_space.ladderAt(flight.body.at, stride()) != BodySpace::none) {
                Flight reaching = flight;
                reaching.choice = choose({.climb = 1}, step, flight.choice);
                takeStep(reaching, step);
            }
            if (!takeStep(flight, step))
                return;
        }
        if (flight.body.at == before && riseBefore <= 0)
            return;
        const auto cellOf = [](double value, double size) {
            return static_cast<int>(std::floor(value / size));
        };
        flight.cell = {cellOf(flight.body.at.x, 0.75), cellOf(flight.body.at.y, 0.4),
                       cellOf(flight.body.rise, 0.08 * m_gait.gravity),
                       m_gait.airControl < 1 ? cellOf(flight.body.launch, 0.25) : 0};
        m_flights.push_back(flight);
    }

    void thinOut()
    {
        std::ranges::sort(m_flights, [](const Flight& a, const Flight& b) {
            return std::tie(a.cell, a.turns, a.choice) < std::tie(b.cell, b.turns, b.choice);
        });
        m_kept.clear();
        for (std::size_t first = 0, end = 0; first < m_flights.size(); first = end) {
            constexpr double hair = 1e-4;
            std::size_t left = first;
            std::size_t right = first;
            std::size_t top = first;
            for (; end < m_flights.size() && m_flights[end].cell == m_flights[first].cell; ++end) {
                const glm::dvec2& at = m_flights[end].body.at;
                left = at.x < m_flights[left].body.at.x - hair ? end : left;
                right = at.x > m_flights[right].body.at.x + hair ? end : right;
                top = at.y > m_flights[top].body.at.y + hair ? end : top;
            }
            for (std::size_t i = first; i < end; ++i) {
                if (i == first || i == left || i == right || i == top || m_flights[i].turns == 0)
                    m_kept.push_back(m_flights[i]);
            }
        }
        m_flights.swap(m_kept);
    }

    std::vector<SideMove> bestMoves()
    {
        constexpr double leastSaving = 0.1;
        std::ranges::sort(m_landings, [](const Landing& a, const Landing& b) {
            return std::tie(a.to.span, a.turns, a.steps, a.choice) <
                   std::tie(b.to.span, b.turns, b.steps, b.choice);
        });
        std::vector<SideMove> moves;
        std::size_t firstToSpan = 0;
        for (const Landing& landing : m_landings) {
            if (!moves.empty() && moves.back().to.span != landing.to.span)
                firstToSpan = moves.size();
            const auto isAsGood = [&](const SideMove& move) {
                return secondsAlong(m_space, move.from, {m_span, landing.takeOff}) + move.seconds() +
                           secondsAlong(m_space, move.to, landing.to) <
                       landing.steps * sideStep + leastSaving;
            };
            if (std::ranges::none_of(std::span(moves).subspan(firstToSpan), isAsGood))
                moves.push_back(moveOf(landing));
        }
        std::ranges::stable_sort(moves, {}, &SideMove::from);
        return moves;
    }

    [[nodiscard]] SideMove moveOf(const Landing& landing) const
    {
        SideMove move{.from = {m_span, landing.takeOff}, .to = landing.to};
        for (int choice = landing.choice, until = landing.steps; choice != BodySpace::none;
             choice = m_choices[choice].before) {
            if (m_choices[choice].step < until)
                move.presses.push_back(
                    {m_choices[choice].buttons, std::exchange(until, m_choices[choice].step)});
        }
        std::ranges::reverse(move.presses);

        constexpr int longestStepOver = 3;
        const Buttons& first = move.presses.front().buttons;
        const Support::Kind left = m_space.supportOf(m_span).kind;
        const bool isLevel =
            std::abs(m_space.pointOf(move.from).y - m_space.pointOf(move.to).y) < 1.01 * highestLip;
        if (first.jump)
            move.kind = SideMove::Kind::Jump;
        else if (landing.steps <= longestStepOver &&
                 (left == Support::Kind::Ladder ||
                  m_space.supportOf(move.to.span).kind == Support::Kind::Ladder))
            move.kind = SideMove::Kind::Climb;
        else if (first.climb < 0 && left == Support::Kind::Platform && !isLevel)
            move.kind = SideMove::Kind::DropThrough;
        else
            move.kind = isLevel ? SideMove::Kind::Walk : SideMove::Kind::Drop;
        return move;
    }

    const BodySpace& m_space;
    int m_span;
    const Gait& m_gait;
    std::vector<Choice> m_choices;
    std::vector<Flight> m_flights;
    std::vector<Flight> m_kept;
    std::vector<Landing> m_landings;
    FlatSegment m_visited{glm::dvec2(HUGE_VAL), glm::dvec2(-HUGE_VAL)};
    double m_fastestFall = 0;
};

} // namespace

const Buttons& SideMove::buttonsAt(int step) const
{
    return std::ranges::upper_bound(presses, step, {}, &Press::untilStep)->buttons;
}

std::vector<glm::dvec2> SideMove::arcIn(const BodySpace& space) const
{
    SideBody body = SideBody::on(space, from);
    std::vector arc{body.at};
    for (int step = 0; step < steps(); ++step) {
        stepBody(space, body, buttonsAt(step));
        arc.push_back(body.at);
    }
    return arc;
}

std::vector<SideMove> findMovesFrom(const BodySpace& space, int span, FlatSegment* reach)
{
    if (space.mover().speed <= 0 || space.mover().gait.flies)
        return {};
    MoveFinder finder(space, span);
    std::vector<SideMove> moves = finder.find();
    if (reach != nullptr)
        *reach = finder.reach();
    return moves;
}

double secondsAlong(const BodySpace& space, const SpanPoint& from, const SpanPoint& to)
{
    return from.along == to.along ? 0 : std::abs(to.along - from.along) / space.speedOn(from.span);
}

} // namespace waywright
