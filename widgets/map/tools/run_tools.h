#pragma once

#include "core/level/input.h"
#include "widgets/map/tool.h"

namespace waywright {

class Document;
class RunController;
struct Level;
struct Prop;

bool hasPlayer(const Document& document);

/// With the point as the level would keep it.
Input inputTo(Input::Kind kind, const Level& level, const glm::dvec3& point);

/// Sends the selected NPCs, or else the player, somewhere during a run.
class SendTool final : public Tool {
public:
    SendTool(Document& document, RunController& runs) : m_document(document), m_runs(runs) {}

    [[nodiscard]] QString hint() const override;
    std::unique_ptr<Drag> press(const ToolInput& input) override;
    void drawPreview(const ToolInput& input, Overlay& overlay) const override;

private:
    [[nodiscard]] std::vector<std::string> travellers() const;

    Document& m_document;
    RunController& m_runs;
};

/// Opens and closes doors during a run, and puts up walls. Each is an input of the run; the level does not
/// change.
class DoorTool final : public Tool {
public:
    DoorTool(Document& document, RunController& runs) : m_document(document), m_runs(runs) {}

    [[nodiscard]] QString hint() const override
    {
        return "In the run: drag to put up a wall; click a door or such a wall to open or close it. The "
               "level does not change.";
    }
    std::unique_ptr<Drag> press(const ToolInput& input) override;
    void drawPreview(const ToolInput& input, Overlay& overlay) const override;

private:
    [[nodiscard]] const Prop* doorAt(const ToolInput& input) const;

    Document& m_document;
    RunController& m_runs;
};

} // namespace waywright
