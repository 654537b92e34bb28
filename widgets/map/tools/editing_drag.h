#pragma once

#include "widgets/document/document.h"
#include "widgets/map/tool.h"

namespace waywright {

/// A drag whose edits are one undo step, or none if it is cancelled.
class EditingDrag : public Drag {
public:
    EditingDrag(Document& document, Subject subject, UndoStep step)
        : m_document(document), m_subject(std::move(subject)), m_step(std::move(step))
    {
    }

    void cancel() override { m_document.cancelGesture(m_step.gesture); }

protected:
    [[nodiscard]] Document& document() const { return m_document; }
    void edit(const std::function<void(const Subject&, Level&)>& change) const
    {
        m_document.editLevel(m_step, [&](Level& level) { change(m_subject, level); });
    }

private:
    Document& m_document;
    Subject m_subject;
    UndoStep m_step;
};

/// The heading from a point toward the mouse, in steps of 15 degrees. Nothing while the mouse is too near.
std::optional<double> headingToMouse(const Level& level, const glm::dvec3& point, const ToolInput& input);

} // namespace waywright
