#include "widgets/worlds/side/shape_updater.h"

#include "core/worlds/side/side_ground.h"
#include "widgets/map/scene/scene.h"

namespace waywright {

ShapeUpdater::ShapeUpdater(Document& document, Scene& scene)
    : m_document(document), m_scene(scene), m_drawing(document.jobs())
{
    connect(&document, &Document::levelSwitched, this, [this] {
        m_drawing.abandon();
        m_shown.clear();
        m_marks = {};
        m_scene.setFlatTriangles({});
        Q_EMIT marksChanged();
        redraw();
    });
    connect(&document, &Document::projectChanged, this, &ShapeUpdater::redraw);
}

// Each job runs to its end and the next catches up, so that a drag shows something however slow they are.
void ShapeUpdater::redraw()
{
    if (m_drawing.isBusy() || m_document.level() == nullptr || shapesIn(*m_document.level()) == m_shown)
        return;
    m_shown = shapesIn(*m_document.level());
    m_drawing.start(
        "Drawing shapes",
        [level = m_document.project().levels.at(m_document.focus().level), old = m_atlas](Progress&) {
            const auto atlas = old && old->isFor(shapesIn(*level))
                                   ? old
                                   : std::make_shared<const ImageAtlas>(shapesIn(*level));
            return std::pair(atlas, artOfShapes(shapesIn(*level), *atlas));
        },
        [this](std::pair<std::shared_ptr<const ImageAtlas>, ShapeArt> drawn) {
            if (std::exchange(m_atlas, drawn.first) != drawn.first)
                m_scene.setAtlas(m_atlas->picture());
            m_scene.setFlatTriangles(drawn.second.triangles);
            m_marks = std::move(drawn.second.marks);
            Q_EMIT marksChanged();
            redraw();
        });
}

} // namespace waywright
