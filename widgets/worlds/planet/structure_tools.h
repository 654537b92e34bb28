#pragma once

#include "core/worlds/planet/navigation/structure_shapes.h"
#include "widgets/map/tool.h"

namespace waywright {

class Document;
class RunController;

/// Places a building, or plants trees.
class StructureTool final : public Tool {
public:
    StructureTool(Document& document, Structure::Kind kind) : m_document(document), m_kind(kind) {}

    [[nodiscard]] QString hint() const override;
    std::unique_ptr<Drag> press(const ToolInput& input) override;
    void drawPreview(const ToolInput& input, Overlay& overlay) const override;

private:
    Document& m_document;
    Structure::Kind m_kind;
};

/// Draws a wall or a road, point by point.
class LineTool final : public Tool {
public:
    LineTool(Document& document, Structure::Kind kind) : m_document(document), m_kind(kind) {}

    [[nodiscard]] QString hint() const override;
    std::unique_ptr<Drag> press(const ToolInput& input) override;
    void drawPreview(const ToolInput& input, Overlay& overlay) const override;
    bool escape() override;
    void letGo() override { m_first.reset(); }

private:
    class FirstStretch;

    /// The selected one, if one of its points is selected and it is of this tool's kind.
    [[nodiscard]] const Structure* drawn() const;
    /// The point that the next stretch starts from.
    [[nodiscard]] std::optional<glm::dvec2> lastPoint() const;
    void addPoint(const glm::dvec2& point);

    Document& m_document;
    Structure::Kind m_kind;
    std::optional<glm::dvec2> m_first; ///< Until a second point makes a line.
};

/// Puts up buildings during a run, and takes structures away. Each is an input of the run; the level does not
/// change.
class RunBuildingTool final : public Tool {
public:
    RunBuildingTool(Document& document, RunController& runs) : m_document(document), m_runs(runs) {}

    [[nodiscard]] QString hint() const override
    {
        return "In the run: click to put up a building, or click a structure to remove it. The level does "
               "not change.";
    }
    std::unique_ptr<Drag> press(const ToolInput& input) override;
    void drawPreview(const ToolInput& input, Overlay& overlay) const override;

private:
    [[nodiscard]] std::optional<Structure> structureAt(const ToolInput& input) const;

    Document& m_document;
    RunController& m_runs;
};

} // namespace waywright
