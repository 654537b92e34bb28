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
    if (m_drawing.isBusy() || m_document.level() == nullptr || shapesIn(*m_document.shownLevel()) == m_shown)
        return;
    m_shown = shapesIn(*m_document.shownLevel());
    struct Drawing {
        std::shared_ptr<const ImageAtlas> atlas;
        DrawnShapes shapes;
        ShapeArt art;
    };
    m_drawing.start(
        "Drawing shapes",
        [level = m_document.shownLevel(), atlas = m_atlas, shapes = m_drawn](Progress&) {
            Drawing drawing = atlas && atlas->isFor(shapesIn(*level))
                                  ? Drawing{atlas, shapes}
                                  : Drawing{std::make_shared<const ImageAtlas>(shapesIn(*level))};
            drawing.art = artOfShapes(shapesIn(*level), *drawing.atlas, drawing.shapes);
            return drawing;
        },
        [this](Drawing drawn) {
            if (std::exchange(m_atlas, drawn.atlas) != drawn.atlas)
                m_scene.setAtlas(m_atlas->picture());
            m_drawn = std::move(drawn.shapes);
            m_scene.setFlatTriangles(drawn.art.triangles);
            m_marks = std::move(drawn.art.marks);
            Q_EMIT marksChanged();
            redraw();
        });
}

} // namespace waywright
