#pragma once

#include "widgets/document/document.h"
#include "widgets/worlds/side/shape_art.h"

namespace waywright {

class Scene;

/// Keeps the scene's picture of a side view's shapes up to date, off the UI thread.
class ShapeUpdater : public QObject {
    Q_OBJECT

public:
    ShapeUpdater(Document& document, Scene& scene);

    [[nodiscard]] const Overlay& marks() const { return m_marks; }

Q_SIGNALS:
    void marksChanged();

private:
    void redraw();

    Document& m_document;
    Scene& m_scene;
    std::vector<SideShape> m_shown;
    std::shared_ptr<const ImageAtlas> m_atlas;
    DrawnShapes m_drawn;
    Overlay m_marks;
    JobSlot m_drawing;
};

} // namespace waywright
