#pragma once

#include "core/navigation/navigator.h"
#include "core/search/trace_cursor.h"
#include "widgets/document/document.h"

#include <QElapsedTimer>
#include <QTimer>

namespace waywright {

struct PlacedNode {
    glm::ivec3 cell;
    TraceIndex node;
};

/// The search under the path debugger, and the step that it shows. It searches again, off the UI
/// thread, whenever its ends, its settings or the terrain change.
class SearchSession : public QObject {
    Q_OBJECT

public:
    explicit SearchSession(Document& document);

    [[nodiscard]] const std::optional<glm::dvec3>& start() const { return m_start; }
    [[nodiscard]] const std::optional<glm::dvec3>& goal() const { return m_goal; }
    void setEnds(std::optional<glm::dvec3> start, std::optional<glm::dvec3> goal);
    void clear() { setEnds({}, {}); }

    [[nodiscard]] const SearchSettings& settings() const { return m_settings; }
    void setSettings(const SearchSettings& settings);

    /// The one chosen here, or else the level's.
    [[nodiscard]] Agent agent() const;
    void setAgent(const std::string& name);

    /// Null until a search has ended.
    [[nodiscard]] const PathResult* result() const { return m_outcome ? &m_outcome->result : nullptr; }

    /// Null also if the search never began, as when its start is inside a wall.
    [[nodiscard]] const TraceCursor* cursor() const
    {
        return m_outcome && m_outcome->cursor ? &*m_outcome->cursor : nullptr;
    }

    /// Every cell that the search ever opens, by y, then z, then x.
    [[nodiscard]] std::span<const PlacedNode> cellsInRows() const;

    void seek(std::int64_t step);
    void stepBy(int steps);

    /// Playing from the last step starts over.
    void setPlaying(bool plays);
    [[nodiscard]] bool isPlaying() const { return m_timer.isActive(); }
    void setStepsASecond(double speed) { m_stepsASecond = speed; }

    /// `noIndex` unless it is open or closed at this step.
    [[nodiscard]] TraceIndex selectedNode() const;
    void selectNode(TraceIndex node);

    /// False if the cell is neither open nor closed.
    bool selectCell(const glm::ivec3& cell);

Q_SIGNALS:
    void changed();
    void selectionChanged();

private:
    struct Outcome {
        PathResult result;
        std::optional<TraceCursor> cursor;
        std::vector<PlacedNode> cells;
    };

    static Outcome search(const Navigator& navigator, PathQuery query);
    void searchAgain();
    void advance();

    Document& m_document;
    std::optional<glm::dvec3> m_start;
    std::optional<glm::dvec3> m_goal;
    SearchSettings m_settings;
    std::string m_agentName;
    Agent m_searchedAgent;
    std::optional<Outcome> m_outcome;
    TraceIndex m_selected = noIndex;
    double m_stepsASecond = 30;
    double m_stepsDue = 0;
    QTimer m_timer;
    QElapsedTimer m_clock;
    JobSlot m_job;
};

} // namespace waywright
