#pragma once

#include "core/level/level.h"
#include "widgets/map/tools/gizmo.h"

namespace waywright {

class Document;
struct UndoStep;

/// Selects a box of voxels and props, and moves, turns, mirrors, copies and pastes what is in it.
class RegionTool final : public Tool {
public:
    explicit RegionTool(Document& document) : m_document(document) {}

    [[nodiscard]] const CellBox& box() const { return m_box; }

    [[nodiscard]] bool worksInVoxels() const override { return true; }
    [[nodiscard]] QString hint() const override;
    std::unique_ptr<Drag> press(const ToolInput& input) override;
    void drawPreview(const ToolInput& input, Overlay& overlay) const override;
    [[nodiscard]] std::vector<Handle> handles(const Camera& camera) const override;
    bool handleKey(const QKeyEvent& event, const ToolInput& input) override;
    bool escape() override;

    // The first two work on what is being pasted, if anything is.
    void turn();
    void mirror(int axis);
    void copy();
    void erase();
    void beginPasting();
    void beginPasting(const Level& piece) { m_floating = piece; }
    /// What is in the box becomes the first copy of a linked one.
    void saveAsStamp(bool isLinked);

    /// Call it when the project has changed, so that the box goes with an undo or a redo.
    void followUndo();

private:
    class Marquee;

    /// What the box holds, kept apart from what it covers, so that moving it again leaves that whole.
    struct Hold {
        CellBox box;
        Level piece;
        Level under;
        Level shown; ///< The two together.

        [[nodiscard]] bool isShownIn(const Level& level) const
        {
            return shown.voxels == level.voxels && shown.props == level.props;
        }
    };

    Hold hold();
    void put(const UndoStep& step, Hold moved);
    void setBox(const CellBox& box);

    /// False, with a remark, if no box is selected.
    [[nodiscard]] bool hasBox() const;
    [[nodiscard]] Gizmo gizmo() const { return {.placement = Placement::of(m_box), .largest = 65536}; }
    [[nodiscard]] std::optional<glm::ivec3> cornerOfPaste(const ToolInput& input) const;
    void drawBox(Overlay& overlay) const;

    Document& m_document;
    CellBox m_box;
    std::vector<Hold> m_holds; ///< Those of this box, the latest last.
    int m_lastGesture = 0;
    std::optional<Level> m_copied;
    std::optional<Level> m_floating;
};

} // namespace waywright
