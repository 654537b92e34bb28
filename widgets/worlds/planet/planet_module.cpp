#include "widgets/worlds/planet/planet_module.h"

#include "core/level/place_renaming.h"
#include "core/level/places.h"
#include "core/level/project_edits.h"
#include "widgets/viewport/tool_box.h"
#include "widgets/worlds/planet/globe_surface.h"
#include "widgets/worlds/planet/globe_updater.h"
#include "widgets/worlds/planet/land_overlay.h"
#include "widgets/worlds/planet/land_tool.h"
#include "widgets/worlds/planet/planet_pages.h"
#include "widgets/worlds/planet/sea_slider.h"
#include "widgets/worlds/planet/shown_planet.h"
#include "widgets/worlds/planet/structure_tools.h"

#include <QComboBox>
#include <QSpinBox>

namespace waywright {

namespace {

void moveAside(Structure& structure, const Level& level)
{
    constexpr double gap = 1;
    const glm::dvec3 first = directionAt(structure.points.front());
    const double ahead = structure.points.size() > 1
                             ? headingAt(level, first, directionAt(structure.points[1]) - first)
                             : structure.facing;
    slide(structure.points, ahead - 90, structure.width + gap, *level.ground);
}

LevelList structureList()
{
    LevelList list = plainList(Subject::Kind::Structure, &Level::structures);
    list.rename = renamingBy(renameStructure);
    list.duplicate = [](Level& level, const std::string& original, const std::string& name) {
        moveAside(appendCopy(level.structures, original, name), level);
    };
    list.countPoints = [](const Level& level, const std::string& name) {
        return static_cast<int>(findNamed(level.structures, name)->points.size());
    };
    list.removePoint = [](Level& level, const Subject& point) -> std::optional<int> {
        std::vector<glm::dvec2>& points = findNamed(level.structures, point.name)->points;
        if (points.size() <= 2)
            return std::nullopt;
        points.erase(points.begin() + point.index);
        return std::max(point.index - 1, 0);
    };
    list.pointName = "Point";
    return movable(
        list, &Level::structures,
        [](Structure& structure, const auto& visit) {
            for (glm::dvec2& point : structure.points) {
                glm::dvec3 place(point, 0);
                visit(place);
                point = place;
            }
        },
        [](Structure& structure, const Motion& motion) {
            if (structure.kind == Structure::Kind::Building)
                structure.facing = motion.turned(structure.facing);
        });
}

class PlanetSearchStyle final : public SearchStyle {
public:
    [[nodiscard]] QString waitingNote() const override
    {
        return "Searching… After a change of the land, its navmesh is built first.";
    }

    [[nodiscard]] QString summaryOf(const Searched& searched) const override
    {
        const std::vector<glm::dvec3>& points = searched.result.points;
        double draped = 0;
        for (std::size_t end = 1; end < points.size(); ++end)
            draped += glm::distance(points[end - 1], points[end]);
        return SearchStyle::summaryOf(searched) +
               QString("\nDraped length %1").arg(qt(formatRounded(draped)));
    }

    [[nodiscard]] QString compareTip() const override { return {}; }
};

MeshPicture drawLand(const Navigator& navigator, const MeshView& view, Progress& progress)
{
    const auto land = static_cast<const PlanetNavigator&>(navigator).mesh(&progress);
    return land ? drawLandMesh(*land, view.focus, progress) : MeshPicture();
}

void addLandOptions(ToolOptions& options, Document& document)
{
    constexpr ToolOptions::Page page = ToolOptions::Page::Land;
    Brush& brush = options.brush();
    QComboBox* modes =
        options.addChoice(page, "landMode", "What a stroke does", {"Raise", "Lower", "Flatten"},
                          [&brush](int index) { brush.landMode = static_cast<Brush::LandMode>(index); });
    options.addSize(page, "Size", "The brush's width, in degrees of the globe", brush.landDegrees, 90)
        ->setSuffix("°");
    QSpinBox* strength = options.addSize(
        page, "Strength",
        "How far one stroke raises or lowers its middle, in thousandths of the planet's radius",
        brush.landStrength, 100);
    QObject::connect(modes, &QComboBox::currentIndexChanged, strength, [&brush, strength] {
        strength->setEnabled(brush.landMode != Brush::LandMode::Flatten);
    });
    options.addOption(page, new SeaSlider(document), "seaLevel",
                      "The sea's distance from the centre. Lengths and costs are measured there");
}

class PlanetExtension final : public MapExtension {
public:
    explicit PlanetExtension(const MapParts& parts)
        : m_globe(parts.document, parts.runs, parts.mesh, parts.scene)
    {
        using enum Structure::Kind;
        Document& document = parts.document;
        ToolBox& tools = parts.tools;
        const ToolBox::Applies isShown = [&document] { return showsPlanet(document); };
        addLandOptions(tools.options(), document);
        tools.addTool(ToolBox::ShapeLand, std::make_unique<LandTool>(tools.options().brush(), document),
                      {"Shape the Land and Sea", "Land", "ground", Qt::Key_U}, isShown);
        tools.addTool(ToolBox::PlantTrees, std::make_unique<StructureTool>(document, Tree),
                      {"Plant Trees", "Tree", "tree", Qt::Key_T}, isShown);
        tools.addTool(ToolBox::PlaceBuilding, std::make_unique<StructureTool>(document, Building),
                      {"Place Building", "Building", "building", Qt::Key_B}, isShown);
        tools.addTool(ToolBox::DrawWall, std::make_unique<LineTool>(document, Wall),
                      {"Draw Wall", "Wall", "wall", Qt::Key_E}, isShown);
        tools.addTool(ToolBox::DrawRoad, std::make_unique<LineTool>(document, Road),
                      {"Draw Road", "Road", "road", Qt::Key_O}, isShown);
        tools.addTool(ToolBox::BuildInRun, std::make_unique<RunBuildingTool>(document, parts.runs),
                      {"Build and Remove in the Run", "Build", "door", Qt::Key_K}, isShown);
        QAction* masses = tools.addOverlayToggle({"Land Masses", "Masses", "land_masses"},
                                                 "Give each land mass its own colour", isShown);
        QAction* shores =
            tools.addOverlayToggle({"Shores", "Shores", "shores"},
                                   "Show how near the agent can come to water and structures", isShown);
        masses->setObjectName("landMasses");
        shores->setObjectName("shores");
        connect(masses, &QAction::toggled, &m_globe, &GlobeUpdater::showLandMasses);
        connect(shores, &QAction::toggled, &m_globe, &GlobeUpdater::showShores);
        connect(&document, &Document::levelSwitched, this, [&tools] {
            tools.toolOf(ToolBox::DrawWall).letGo();
            tools.toolOf(ToolBox::DrawRoad).letGo();
        });
    }

private:
    GlobeUpdater m_globe;
};

} // namespace

EditorModule planetModule()
{
    static const LevelList structures = structureList();
    static const PlanetSearchStyle searchStyle;
    return {"planet",
            surfaceOfGlobe,
            planetPages(),
            searchStyle,
            &structures,
            drawLand,
            [](const MapParts& parts) -> std::unique_ptr<MapExtension> {
                return std::make_unique<PlanetExtension>(parts);
            }};
}

} // namespace waywright
