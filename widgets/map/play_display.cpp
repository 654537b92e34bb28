#include "widgets/map/play_display.h"

#include "core/base/text.h"

#include "widgets/map/marks.h"
#include "widgets/map/surface.h"
#include "widgets/theme/theme.h"

#include "widgets/map/flat_marks.h"
#include "widgets/map/play_overlay.h"

#include <QPainter>
#include <glm/geometric.hpp>

namespace waywright {
namespace {

constexpr QRgb displayText = 0xffeef0f4;
constexpr QRgb displayQuiet = 0xffaab0bc;
constexpr QRgb mainGoalColor = 0xff6dff9a;
constexpr QRgb otherGoalColor = 0xff8fe0ff;
constexpr QRgb alarmColor = 0xffff5a4a;
constexpr int displayMargin = 10;

class PlayDisplay {
    using Goal = PlayerStanding::Goal;

public:
    PlayDisplay(QPainter& painter, const Camera& camera, const Surface& surface, const Run& run,
                const PlayerStanding& standing)
        : m_painter(painter), m_camera(camera), m_surface(surface), m_run(run), m_standing(standing),
          m_view(0, 0, static_cast<int>(camera.viewport.x), static_cast<int>(camera.viewport.y))
    {
    }

    void paintGoals() const
    {
        constexpr std::size_t mostMarked = 40;
        std::vector<QRectF> names;
        // The first to be named are the last to be crowded out.
        for (const bool isMain : {true, false}) {
            for (const Goal& goal : m_standing.goals) {
                if (goal.isAwaitedByAlly == isMain && names.size() < mostMarked)
                    paintGoal(goal, names);
            }
        }
    }

    void paintBriefing() const
    {
        std::vector<Row> rows = briefingRows();
        addGoalRows(rows);
        if (const QString states = statesOfBriefer(); !states.isEmpty())
            rows.push_back({states, displayQuiet});
        paintCard(rows, Spot::TopLeft, widthOfBriefing());
    }

    /// For what happens out of view, too.
    void paintNews() const
    {
        constexpr std::size_t mostLines = 3;
        std::vector<Row> rows;
        for (const PlayerStanding::Line& line :
             std::span(m_standing.overheard).last(std::min(mostLines, m_standing.overheard.size())))
            rows.push_back(isAllyOfPlayer(m_run.now(), line.speaker) ? Row{spoken(line), otherGoalColor, 14}
                                                                     : Row{spoken(line), displayText});
        for (const std::string& zone : m_standing.zonesEntered)
            rows.push_back({"✓ " + inPlayersWords(zone), mainGoalColor, 16});
        paintCard(rows, Spot::Bottom, m_view.width() * 3 / 5);
    }

    void paintCondition() const
    {
        constexpr QSize size(150, 66);
        const QRect card(QPoint(m_view.width() - size.width() - displayMargin, displayMargin), size);
        const auto exposure = static_cast<std::size_t>(m_standing.exposure());
        const double health = m_standing.health / std::max({m_standing.fullHealth, m_standing.health, 1.0});
        beginCard(m_painter, card);
        useCardFont(m_painter, false, 13);
        m_painter.drawText(card.adjusted(10, 5, -10, 0), Qt::AlignRight | Qt::AlignTop,
                           asClock(static_cast<double>(m_run.tick()) / m_run.loaded().tickRate));
        paintMeter(card.adjusted(10, 5, -10, 0), std::array{"Hidden", "Noticed", "Seen"}[exposure],
                   m_standing.alertness,
                   exposure == 0 ? displayText : colorOfAlertness(m_standing.alertness));
        paintMeter(card.adjusted(10, 34, -10, 0), qt("Health " + formatRounded(m_standing.health, 0)), health,
                   health < 0.35 ? alarmColor : displayText);
    }

    void paintEnding(const Attempt& attempt, std::span<const Attempt> earlierEndings) const
    {
        constexpr std::size_t mostEarlier = 3;
        std::vector<Row> rows = attempt.hasFallen ? std::vector<Row>() : briefingRows();
        rows.insert(rows.begin(), {attempt.ending, attempt.hasFallen ? alarmColor : playerColor, 26});
        rows.push_back({describe(attempt), displayText, 14});
        if (const QString missed = namesOfGoals(&Goal::movesDoor); !missed.isEmpty())
            rows.push_back({"Left behind: " + missed, otherGoalColor});
        for (const Attempt& earlier : earlierEndings.last(std::min(mostEarlier, earlierEndings.size())))
            rows.push_back({"Earlier: " + earlier.ending + ", " + describe(earlier), displayQuiet});
        rows.push_back({"Enter starts again. Backspace goes back 5 s. F5 plays on.", displayQuiet});
        m_painter.fillRect(m_view, QColor(0, 0, 0, 70));
        paintCard(rows, Spot::Middle, std::min(460, m_view.width() - 4 * displayMargin));
    }

private:
    struct Row {
        QString text;
        QColor color;
        int pixels = 12;
    };

    enum class Spot : std::uint8_t { TopLeft, Middle, Bottom };

    [[nodiscard]] int widthOfBriefing() const { return std::min(m_view.width() * 2 / 5, 440); }

    [[nodiscard]] QString spoken(const PlayerStanding::Line& line) const
    {
        return qt(m_run.loaded().nameOf(line.speaker) + ": " + line.text);
    }

    [[nodiscard]] std::vector<Row> briefingRows() const
    {
        return m_standing.briefing ? std::vector<Row>{{spoken(*m_standing.briefing), displayText, 14}}
                                   : std::vector<Row>();
    }

    /// Its first region is its task, which the briefing tells. The others are free to keep a score.
    [[nodiscard]] QString statesOfBriefer() const
    {
        const Actor* ally =
            m_standing.briefing ? &m_run.state().actors[m_standing.briefing->speaker] : nullptr;
        if (ally == nullptr || !ally->machine)
            return {};
        QStringList names;
        for (const int leaf : ally->machine->leaves())
            names.append(inPlayersWords(ally->machine->program().statePaths[leaf]));
        return names.mid(1).join(" · ");
    }

    void addGoalRows(std::vector<Row>& rows) const
    {
        if (const QString names = namesOfGoals(&Goal::isAwaitedByAlly); !names.isEmpty())
            rows.push_back({"◆ Next: " + names, mainGoalColor});
        for (const bool movesDoor : {true, false}) {
            const auto isNamed = [&](const Goal& goal) {
                return !goal.isAwaitedByAlly && goal.movesDoor == movesDoor;
            };
            if (const QString names = namesOfGoals(isNamed); !names.isEmpty())
                rows.push_back({(movesDoor ? "◆ Optional: " : "◆ Of use: ") + names,
                                movesDoor ? otherGoalColor : displayText});
        }
    }

    [[nodiscard]] QString namesOfGoals(const std::function<bool(const Goal&)>& isNamed) const
    {
        constexpr int mostNamed = 8;
        QStringList names;
        for (const Goal& goal : m_standing.goals) {
            if (isNamed(goal))
                names.append(inPlayersWords(goal.zone.name));
        }
        return names.mid(0, mostNamed).join(", ") +
               (names.size() > mostNamed ? QString(" and %1 more").arg(names.size() - mostNamed) : "");
    }

    void paintCard(const std::vector<Row>& rows, Spot spot, int widest) const
    {
        constexpr int gap = 5;
        if (rows.empty())
            return;
        const int flags =
            static_cast<int>(spot == Spot::TopLeft ? Qt::AlignLeft : Qt::AlignHCenter) | Qt::TextWordWrap;
        std::vector<int> heights;
        QSize size(0, -gap);
        for (const Row& row : rows) {
            useCardFont(m_painter, row.pixels > 20, row.pixels);
            const QSize own = m_painter.boundingRect(QRect(0, 0, widest, 0), flags, row.text).size();
            size = {std::max(size.width(), own.width()),
                    size.height() + gap + heights.emplace_back(own.height())};
        }
        QRect inside(QPoint(2 * displayMargin, 2 * displayMargin), size);
        if (spot == Spot::Middle) // Over the player, who is in the very middle.
            inside.moveCenter({m_view.center().x(), std::max(m_view.height() / 4, inside.center().y())});
        else if (spot == Spot::Bottom)
            inside.moveCenter({m_view.center().x(), m_view.height() - 6 * displayMargin - size.height() / 2});
        beginCard(m_painter, inside.adjusted(-displayMargin, -displayMargin, displayMargin, displayMargin));
        for (std::size_t index = 0; index < rows.size(); ++index) {
            useCardFont(m_painter, rows[index].pixels > 20, rows[index].pixels);
            m_painter.setPen(rows[index].color);
            m_painter.drawText(inside.adjusted(0, 0, 1, 0), flags, rows[index].text);
            inside.setTop(inside.top() + heights[index] + gap);
        }
    }

    void paintMeter(const QRect& area, const QString& name, double share, const QColor& color) const
    {
        useCardFont(m_painter, true, 13);
        m_painter.setPen(color);
        m_painter.drawText(area, Qt::AlignLeft | Qt::AlignTop, name);
        const QRectF bar(area.left(), area.top() + 18, area.width(), 5);
        m_painter.fillRect(bar, QColor(0x555b68));
        m_painter.fillRect(
            QRectF(bar.topLeft(), QSizeF(bar.width() * std::clamp(share, 0.0, 1.0), bar.height())), color);
    }

    /// One that is out of view is pointed to from the edge, unless it is one of many optional ones.
    void paintGoal(const Goal& goal, std::vector<QRectF>& names) const
    {
        const Aabb bounds = Aabb::of(m_surface.boundsOf(goal.zone));
        glm::dvec3 point = m_surface.settled(bounds.centre());
        const int floor = floorFromPlayer(m_run.now(), {point.x, bounds.min.y + 0.5, point.z});
        // On the player's floor, the map reads as a plan.
        if (floor != 0)
            point.y = m_run.state().actors[m_run.state().player].walker.position().y;
        const bool isInView = m_camera.shows(point, 0.02);
        constexpr std::size_t mostArrows = 8;
        if (!isInView && !goal.isAwaitedByAlly && m_standing.goals.size() > mostArrows)
            return;
        const glm::dvec3 offset = point - m_camera.target;
        const glm::dvec2 middle = m_camera.viewport / 2.0;
        const glm::dvec2 way =
            m_camera.pixelOf(point).value_or(
                middle + glm::dvec2(glm::dot(offset, m_camera.right()), -glm::dot(offset, m_camera.up()))) -
            middle;
        const auto atEdge = [&](double shareUp) {
            const glm::dvec2 shares = glm::abs(way) / (middle * glm::dvec2(0.94, way.y < 0 ? shareUp : 0.92));
            return middle + way / std::max({shares.x, shares.y, 1e-9});
        };
        // Clear of the cards in the top corners.
        const double across = atEdge(0.92).x;
        const bool isUnderCard =
            across < widthOfBriefing() + 5 * displayMargin || across > m_view.width() - 190;
        const glm::dvec2 at = isInView ? middle + way : atEdge(isUnderCard ? 0.55 : 0.92);

        const QColor color = goal.isAwaitedByAlly ? mainGoalColor
                             : goal.movesDoor     ? otherGoalColor
                                                  : displayText;
        const double size = goal.isAwaitedByAlly ? 10 : 6;
        const QPolygonF shape(isInView ? QList<QPointF>{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}
                                       : QList<QPointF>{{1.4, 0}, {-0.8, 1}, {-0.3, 0}, {-0.8, -1}});
        m_painter.setPen(QPen(QColor(dotBorderColor), 2));
        m_painter.setBrush(color);
        m_painter.drawPolygon(QTransform()
                                  .translate(at.x, at.y)
                                  .rotateRadians(isInView ? 0 : std::atan2(way.y, way.x))
                                  .scale(size, size)
                                  .map(shape));

        useCardFont(m_painter, goal.isAwaitedByAlly);
        const QString name = (floor > 0 ? "▲ " : floor < 0 ? "▼ " : "") + inPlayersWords(goal.zone.name);
        QRectF plate(0, 0, m_painter.fontMetrics().horizontalAdvance(name) + 10, 16);
        plate.moveCenter({std::max(std::min(at.x, m_view.width() - plate.width() / 2), plate.width() / 2),
                          at.y + (at.y > middle.y ? -1 : 1) * (size + 12)});
        if (std::ranges::any_of(names, [&](const QRectF& other) { return other.intersects(plate); }))
            return;
        beginCard(m_painter, names.emplace_back(plate).toRect());
        m_painter.setPen(color);
        m_painter.drawText(plate, Qt::AlignCenter, name);
    }

    QPainter& m_painter;
    const Camera& m_camera;
    const Surface& m_surface;
    const Run& m_run;
    const PlayerStanding& m_standing;
    QRect m_view;
};

} // namespace

void paintPlayGoals(QPainter& painter, const Camera& camera, const Surface& surface, const Run& run,
                    const PlayerStanding& standing)
{
    PlayDisplay(painter, camera, surface, run, standing).paintGoals();
}

void paintPlayDisplay(QPainter& painter, const Camera& camera, const Surface& surface, const Run& run,
                      const PlayerStanding& standing, const Attempt* ending,
                      std::span<const Attempt> earlierEndings)
{
    const PlayDisplay display(painter, camera, surface, run, standing);
    if (ending != nullptr) {
        display.paintEnding(*ending, earlierEndings);
        return;
    }

    display.paintBriefing();
    display.paintNews();
    display.paintCondition();
}

} // namespace waywright
