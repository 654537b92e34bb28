#pragma once

#include "widgets/map/tools/prop_tools.h"

namespace waywright {

class Document;
class QuerySession;
class RunController;
class SearchSession;

/// Selects and moves spawns, waypoints, places, props, structures, shapes, zones, seeds and the ends of
/// links, and selects the cells of a search and the candidates of a query.
class SelectTool final : public Tool {
public:
    SelectTool(Document& document, const RunController& runs, SearchSession& search, QuerySession& query,
               const Brush& brush)
        : m_document(document), m_runs(runs), m_search(search), m_query(query), m_brush(brush),
          m_handles(brush, document)
    {
    }

    [[nodiscard]] std::vector<Handle> handles(const Camera& camera) const override
    {
        return m_handles.handles(camera);
    }

    [[nodiscard]] QString hint() const override;
    std::unique_ptr<Drag> press(const ToolInput& input) override;

private:
    Document& m_document;
    const RunController& m_runs;
    SearchSession& m_search;
    QuerySession& m_query;
    const Brush& m_brush;
    SelectionHandles m_handles;
};

/// Places an NPC, or the player.
class SpawnTool final : public Tool {
public:
    SpawnTool(Document& document, bool placesPlayer) : m_document(document), m_placesPlayer(placesPlayer) {}

    [[nodiscard]] QString hint() const override;
    std::unique_ptr<Drag> press(const ToolInput& input) override;
    void drawPreview(const ToolInput& input, Overlay& overlay) const override;

private:
    Document& m_document;
    bool m_placesPlayer;
};

/// Adds a place like the selected one, to the level or to the prop that is clicked.
class PlaceTool final : public Tool {
public:
    explicit PlaceTool(Document& document) : m_document(document) {}

    [[nodiscard]] QString hint() const override;
    std::unique_ptr<Drag> press(const ToolInput& input) override;
    void drawPreview(const ToolInput& input, Overlay& overlay) const override;

private:
    Document& m_document;
};

/// Adds waypoints to the selected route, or starts a new one.
class RouteTool final : public Tool {
public:
    explicit RouteTool(Document& document) : m_document(document) {}

    [[nodiscard]] QString hint() const override;
    std::unique_ptr<Drag> press(const ToolInput& input) override;
    void drawPreview(const ToolInput& input, Overlay& overlay) const override;
    bool escape() override;

private:
    Document& m_document;
};

} // namespace waywright
