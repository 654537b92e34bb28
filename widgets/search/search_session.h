#pragma once

#include "core/navigation/alternatives.h"
#include "core/simulation/happening.h"
#include "widgets/document/document.h"
#include "widgets/document/play_clock.h"
#include "widgets/map/scene/drawables.h"
#include "widgets/search/search_style.h"
#include "widgets/search/searched.h"

namespace waywright {

/// The search under the path debugger, and the step that it shows. It searches again, off the UI
/// thread, whenever its ends, its settings or the level change.
class SearchSession : public QObject {
    Q_OBJECT

public:
    explicit SearchSession(Document& document);

    [[nodiscard]] const std::optional<glm::dvec3>& start() const { return m_start; }
    [[nodiscard]] const std::optional<glm::dvec3>& goal() const { return m_goal; }
    void setEnds(std::optional<glm::dvec3> start, std::optional<glm::dvec3> goal);
    void clear() { setEnds({}, {}); }

    /// The very search that an actor made: its ends, its settings, and the navigation that it had then.
    void openRequest(const Happening& happening, const LoadedLevel& loaded);

    /// A query of the audit, which has every door open.
    void openAudited(const PathQuery& query, const std::string& agent);

    [[nodiscard]] Document& document() const { return m_document; }

    [[nodiscard]] const SearchStyle& style() const { return searchStyleOf(m_document.traits()); }

    /// Other kinds of level have one search each, so the settings and the rival play no part there.
    [[nodiscard]] bool hasSettings() const { return m_document.traits().hasVoxels; }

    /// Whose search it is, or whose doors it still has; empty for one in the level as it starts.
    [[nodiscard]] QString origin() const;

    [[nodiscard]] const SearchSettings& settings() const { return m_settings; }
    void setSettings(const SearchSettings& settings);

    /// A second search on the same query, stepped beside the first.
    [[nodiscard]] const std::optional<SearchSettings>& rivalSettings() const { return m_rivalSettings; }
    void setRival(const std::optional<SearchSettings>& settings);

    [[nodiscard]] const std::optional<glm::dvec3>& via() const { return m_via; }
    void setVia(const std::optional<glm::dvec3>& via);

    /// The one chosen here, or else the level's.
    [[nodiscard]] Agent agent() const { return m_document.agentOrLevels(m_agentName); }
    void setAgent(const std::string& name);

    /// These are null until they have been worked out.
    [[nodiscard]] const Searched* searched() const { return m_outcome ? &m_outcome->first : nullptr; }
    [[nodiscard]] const Searched* rival() const
    {
        return m_outcome && m_outcome->second ? &*m_outcome->second : nullptr;
    }
    [[nodiscard]] const Detour* detour() const { return m_detour ? &*m_detour : nullptr; }
    [[nodiscard]] const PathResult* result() const { return m_outcome ? &searched()->result : nullptr; }

    /// What it searched with, if that is of the kind of the level that is shown.
    [[nodiscard]] std::shared_ptr<const Navigator> navigator() const
    {
        return m_outcome && m_outcome->style == &style() ? m_outcome->navigator : nullptr;
    }
    /// The result's reason, or the fuller one that follows it. It needs a result.
    [[nodiscard]] const std::string& whyNoPath() const
    {
        return m_outcome->why.empty() ? result()->reason : m_outcome->why;
    }
    /// As `SearchStyle::listMoves`. It needs a result.
    [[nodiscard]] const QString& moves() const { return m_outcome->moves; }
    /// What it searched over: the terrain, and the outlines of the navmesh if it used that. They need a
    /// result.
    [[nodiscard]] const VoxelMap& voxels() const { return m_outcome->voxels; }
    [[nodiscard]] const std::vector<Line>& meshLines() const { return m_outcome->meshLines; }

    /// Null also if the search never began.
    [[nodiscard]] const TraceCursor* cursor() const
    {
        return m_outcome && searched()->cursor ? &*searched()->cursor : nullptr;
    }

    /// They count up to the end of the longer of the two searches.
    [[nodiscard]] std::size_t step() const { return m_step; }
    [[nodiscard]] std::size_t lastStep() const;
    void seek(std::int64_t step);
    void stepBy(int steps);

    /// Like `seek`, but it stops at a breakpoint on the way.
    void runTo(std::size_t step);

    /// Playing from the last step starts over.
    void setPlaying(bool plays);
    [[nodiscard]] bool isPlaying() const { return m_clock.isRunning(); }
    void setStepsASecond(double speed) { m_clock.setStepsASecond(speed); }

    /// `noIndex` unless it is open or closed at this step.
    [[nodiscard]] TraceIndex selectedNode() const;
    void selectNode(TraceIndex node);

    /// False if the cell is neither open nor closed.
    bool selectCell(const glm::ivec3& cell);

    /// Likewise for the figure of a mesh search that is at a point, or within `slack` of it.
    bool selectFigure(const glm::dvec3& point, double slack);
    /// Likewise for the first box of a flyer's search that a ray meets, or the first of its cells.
    bool selectInAir(const Ray& ray);

Q_SIGNALS:
    void changed();
    void selectionChanged();
    void agentChosen();
    /// There is a new result, or none any more.
    void outcomeChanged();

private:
    struct Outcome {
        Searched first;
        std::optional<Searched> second;
        VoxelMap voxels;
        std::vector<Line> meshLines;
        const SearchStyle* style = nullptr;
        std::shared_ptr<const Navigator> navigator;
        QString moves;
        std::string why;
    };

    /// Where a search that was opened comes from. It lasts until a new search is begun or the level is
    /// edited.
    struct Request {
        QString title;
        QString titleOnceChanged;
        std::shared_ptr<const Navigator> navigator; ///< Null for the audit's, which has every door open.
        std::string agent;
        PathQuery query;
    };
    using NavigatorSource = std::function<std::shared_ptr<const Navigator>(Progress&)>;

    [[nodiscard]] NavigatorSource navigatorSource() const;
    void leaveRequest();
    void searchAgain();
    void tryVia();

    void findOutWhy();

    Document& m_document;
    std::optional<glm::dvec3> m_start;
    std::optional<glm::dvec3> m_goal;
    std::optional<glm::dvec3> m_via;
    SearchSettings m_settings;
    std::optional<SearchSettings> m_rivalSettings;

    std::string m_agentName;
    Agent m_searchedAgent;
    std::optional<Request> m_request;
    std::optional<Outcome> m_outcome;
    std::optional<Detour> m_detour;

    std::size_t m_step = 0;
    TraceIndex m_selected = noIndex;
    PlayClock m_clock;
    JobSlot m_job;
    JobSlot m_detourJob;

    JobSlot m_whyJob;
};

} // namespace waywright
