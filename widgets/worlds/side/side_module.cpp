#include "widgets/worlds/side/side_module.h"

#include "widgets/map/flat_marks.h"
#include "widgets/map/label_painter.h"
#include "widgets/viewport/tool_box.h"
#include "widgets/worlds/side/jump_slider.h"
#include "widgets/worlds/side/move_overlay.h"
#include "widgets/worlds/side/reach_session.h"
#include "widgets/worlds/side/reach_tool.h"
#include "widgets/worlds/side/shape_tool.h"
#include "widgets/worlds/side/shape_updater.h"
#include "widgets/worlds/side/shape_vertices.h"
#include "widgets/worlds/side/shown_side_view.h"
#include "widgets/worlds/side/side_grid.h"
#include "widgets/worlds/side/side_pages.h"
#include "widgets/worlds/side/side_search_style.h"
#include "widgets/worlds/side/side_surface.h"
#include "widgets/worlds/side/trial_session.h"

namespace waywright {

namespace {

/// Whether it shows no more than one copy of its image, as a sprite does.
bool isOnePicture(const SideShape& shape)
{
    const ShapeImage& image = shape.image;
    const glm::dvec2 right{std::cos(glm::radians(image.angle)), std::sin(glm::radians(image.angle))};
    return !image.file.empty() && std::ranges::all_of(shape.rings.front(), [&](const glm::dvec2& point) {
        const glm::dvec2 within =
            (point - image.corner) * glm::dmat2(right, {-right.y, right.x}) / image.size;
        return std::min(within.x, within.y) > -0.01 && std::max(within.x, within.y) < 1.01;
    });
}

/// To the right. A sprite takes its picture along; an image that repeats stays, so that there is no seam.
void moveAside(SideShape& shape)
{
    const auto [low, high] = shape.bounds();
    const double width = std::ceil(high.x - low.x);
    const double shift =
        std::min(width, std::floor(SideShape::farthest - std::max(high.x, shape.image.corner.x)));
    if (isOnePicture(shape))
        shape.image.corner.x += shift;
    if (shape.hasTiles())
        shape.tileLayer.corner.x += shift;
    for (Ring& ring : shape.rings) {
        for (glm::dvec2& point : ring)
            point.x += shift;
    }
}

LevelList withMovableShapes(LevelList list)
{
    using Name = const std::string&;
    list.places = [](const Level& level, Name name) {
        const auto [low, high] = findNamed(shapesIn(level), name)->bounds();
        return std::vector{glm::dvec3(low, 0), glm::dvec3(high, 0)};
    };
    list.move = [](Level& level, Name name, const Motion& motion) {
        SideShape& shape = *findNamed(shapesToEdit(level), name);
        const auto carry = [&](glm::dvec2& point) { point = motion.carry({point, 0}); };
        // Tiles keep to the axes.
        if (shape.hasTiles() && motion.turn != 0)
            return;
        if (shape.hasTiles())
            carry(shape.tileLayer.corner);
        if (isOnePicture(shape)) {
            carry(shape.image.corner);
            shape.image.angle = motion.turned(shape.image.angle);
        }
        for (Ring& ring : shape.rings)
            std::ranges::for_each(ring, carry);
    };
    list.adopt = [](Level& level, const Level& other, Name original, Name name) {
        shapesToEdit(level).emplace_back(*findNamed(shapesIn(other), original)).name = name;
    };
    return list;
}

LevelList shapeList()
{
    using Name = const std::string&;
    return {Subject::Kind::Shape,
            [](const Level& level) { return namesOf(shapesIn(level)); },
            renamingIn(shapesToEdit),
            [](Level& level, Name original, Name name) {
                moveAside(appendCopy(shapesToEdit(level), original, name));
            },
            [](Level& level, Name name) { eraseNamed(shapesToEdit(level), name); },
            [](const Level& level, Name name) { return vertexCountIn(*findNamed(shapesIn(level), name)); },
            [](Level& level, const Subject& vertex) -> std::optional<int> {
                SideShape& shape = *findNamed(shapesToEdit(level), vertex.name);
                if (shape.rings.front().size() <= 3 && placeOfVertex(shape, vertex.index).ring == 0)
                    return std::nullopt;
                return eraseVertex(shape, vertex.index);
            },
            "Vertex",
            [](Level& level, Name name, std::size_t place) {
                std::vector<SideShape>& shapes = shapesToEdit(level);
                SideShape moved = *findNamed(shapes, name);
                eraseNamed(shapes, name);
                shapes.insert(shapes.begin() + static_cast<std::ptrdiff_t>(std::min(place, shapes.size())),
                              std::move(moved));
            }};
}

class SideViewExtension final : public MapExtension {
public:
    explicit SideViewExtension(const MapParts& parts)
        : m_document(parts.document), m_shapes(parts.document, parts.scene),
          m_reach(new ReachSession(parts.document, parts.search, &parts.tools))
    {
        new TrialSession(parts.search);
        addTools(parts);
        connect(&m_shapes, &ShapeUpdater::marksChanged, this, [this] {
            m_areMarksStale = true;
            Q_EMIT changed();
        });
        connect(m_reach, &ReachSession::changed, this, [this] {
            m_isReachStale = true;
            Q_EMIT changed();
        });
    }

    void redraw(const Camera& camera, bool hasCameraMoved, const Show& show) override
    {
        if (hasCameraMoved)
            show(Scene::Layer::Grid, showsSideView(m_document) ? drawSideGrid(camera) : Overlay());
        if (std::exchange(m_areMarksStale, false))
            show(Scene::Layer::Shapes, m_shapes.marks());
        if (std::exchange(m_isReachStale, false))
            show(Scene::Layer::Reach, m_reach->picture());
    }

    [[nodiscard]] bool paints() const override { return showsSideView(m_document); }

    void paint(QPainter& painter, const Camera& camera, const QSize& size) const override
    {
        paintRulers(painter, camera);
        if (const Reach* reach = m_reach->reach())
            paintLegend(painter, size, reach->legend());
    }

private:
    void addTools(const MapParts& parts)
    {
        constexpr std::array keys{Qt::Key_B, Qt::Key_O, Qt::Key_J, Qt::Key_X, Qt::Key_C};
        ToolBox& tools = parts.tools;
        const Brush& brush = tools.options().brush();
        const ToolBox::Applies isShown = [&document = m_document] { return showsSideView(document); };
        for (int kind = 0; kind < std::ssize(keys); ++kind) {
            const QString name = asSentence(SideShape::kindNames[kind]);
            tools.addTool(static_cast<ToolBox::ToolId>(ToolBox::DrawSolid + kind),
                          std::make_unique<ShapeTool>(m_document, brush, static_cast<SideShape::Kind>(kind)),
                          {"Draw " + name, name, name.toLower(), keys[kind]}, isShown);
        }
        tools.addTool(ToolBox::CutHole, std::make_unique<ShapeTool>(m_document, brush, std::nullopt),
                      {"Cut Hole", "Hole", "hole", Qt::Key_E}, isShown);
        tools.addTool(ToolBox::ShowReach, std::make_unique<ReachTool>(*m_reach),
                      {"Show Reach", "Reach", "reach", Qt::Key_M}, isShown);
        tools.options().addOption(ToolOptions::Page::Reach, new JumpSlider(m_document, parts.search),
                                  "jumpHeight", {});
        // Every tool has a bar, so that the map does not jump from one to the next.
        tools.addPageChooser(isShown, [](ToolBox::ToolId tool) {
            return tool <= ToolBox::CutHole ? ToolOptions::Page::Shapes : ToolOptions::Page::Reach;
        });

        const auto dropHalfDrawn = [&tools] {
            for (int tool = ToolBox::DrawSolid; tool <= ToolBox::CutHole; ++tool)
                tools.toolOf(static_cast<ToolBox::ToolId>(tool)).escape();
        };
        connect(&tools, &ToolBox::toolChanged, this, dropHalfDrawn);
        connect(&m_document, &Document::levelSwitched, this, dropHalfDrawn);
    }

    Document& m_document;
    ShapeUpdater m_shapes;
    ReachSession* m_reach;
    bool m_areMarksStale = false;
    bool m_isReachStale = false;
};

} // namespace

EditorModule sideViewModule()
{
    static const LevelList shapes = withMovableShapes(shapeList());
    return {"platform",
            surfaceOfSideView,
            sideViewPages(),
            sideViewSearchStyle(),
            &shapes,
            [](const Navigator& navigator, const MeshView& view, Progress& progress) {
                return drawMoves(static_cast<const SideNavigator&>(navigator), view, progress);
            },
            [](const MapParts& parts) -> std::unique_ptr<MapExtension> {
                return std::make_unique<SideViewExtension>(parts);
            }};
}

} // namespace waywright
