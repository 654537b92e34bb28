#include "widgets/map/tools/path_tool.h"

#include "widgets/map/surface.h"
#include "widgets/search/search_session.h"

#include <glm/geometric.hpp>

namespace waywright {
namespace {

class EndDrag final : public Drag {
public:
    EndDrag(SearchSession& search, bool isGoal) : m_search(search), m_isGoal(isGoal) {}

    void move(const ToolInput& input) override
    {
        if (input.ground)
            m_search.setEnds(m_isGoal ? m_search.start() : input.ground,
                             m_isGoal ? input.ground : m_search.goal());
    }

private:
    SearchSession& m_search;
    bool m_isGoal;
};

class ViaDrag final : public Drag {
public:
    explicit ViaDrag(SearchSession& search) : m_search(search) {}

    void move(const ToolInput& input) override
    {
        if (input.ground)
            m_search.setVia(input.ground);
    }

private:
    SearchSession& m_search;
};

bool pointsAtPin(const ToolInput& input, const std::optional<glm::dvec3>& foot)
{
    if (!foot)
        return false;
    const glm::dvec3 toHead = input.surface->raised(input.surface->settled(*foot), 0.7) - input.ray.origin;
    return input.ground == foot ||
           glm::length(glm::cross(toHead, input.ray.direction)) < std::max(0.35, 6 * input.pixelSize);
}

} // namespace

bool selectNodeAt(const ToolInput& input, SearchSession& search)
{
    if (search.cursor() != nullptr && search.searched()->flies)
        return search.selectInAir(input.ray);
    if (!input.ground)
        return false;
    return search.searched() != nullptr && search.searched()->isOnMesh()
               ? search.selectFigure(input.pointed.value_or(*input.ground), 8 * input.pixelSize)
               : search.selectCell(input.surface->level().scale.voxelAt(*input.ground));
}

QString PathTool::hint() const
{
    if (!m_search.start())
        return "Click where the path starts.";
    if (!m_search.goal())
        return "Click the goal.";
    if (!m_search.hasSettings())
        return "F10 steps, Shift+F10 steps back. Click a dot to find it in the lists. Drag Start or Goal; "
               "Shift+drag asks why not this way. Esc clears.";
    if (m_search.settings().usesMesh())
        return "F10 steps, Shift+F10 steps back. Click a coloured shape to find it in the lists. Drag Start "
               "or Goal. Esc clears.";
    return "F10 steps, Shift+F10 steps back. Hover a cell for its history. Drag Start or Goal; Shift+drag "
           "asks why not this way. Esc clears.";
}

std::unique_ptr<Drag> PathTool::press(const ToolInput& input)
{
    if (m_search.result() != nullptr && (input.isShiftDown || pointsAtPin(input, m_search.via()))) {
        if (input.isShiftDown && input.ground)
            m_search.setVia(input.ground);
        return std::make_unique<ViaDrag>(m_search);
    }
    if (m_search.goal()) {
        const bool isOnGoal = pointsAtPin(input, m_search.goal());
        const bool isOnEnd = isOnGoal || pointsAtPin(input, m_search.start());
        const bool hasSelected = selectNodeAt(input, m_search);
        if (isOnEnd)
            return std::make_unique<EndDrag>(m_search, isOnGoal);
        if (m_search.via() && input.ground)
            m_search.setVia(input.ground);
        if (hasSelected || m_search.via()) // Dragging on from there pulls the path aside.
            return std::make_unique<ViaDrag>(m_search);
    }
    if (!input.ground)
        return nullptr;
    const bool setsGoal = m_search.start() && !m_search.goal();
    m_search.setEnds(setsGoal ? m_search.start() : input.ground, setsGoal ? input.ground : std::nullopt);
    return std::make_unique<EndDrag>(m_search, setsGoal);
}

void PathTool::drawPreview(const ToolInput& input, Overlay& overlay) const
{
    previewGround(input, Qt::white, overlay);
}

bool PathTool::escape()
{
    const bool hadSearch = m_search.start().has_value();
    if (m_search.via())
        m_search.setVia({});
    else
        m_search.clear();
    return hadSearch;
}

} // namespace waywright
