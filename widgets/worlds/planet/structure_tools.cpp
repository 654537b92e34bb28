#include "widgets/worlds/planet/structure_tools.h"

#include "core/base/named.h"
#include "core/base/text.h"
#include "core/geometry/orientation.h"
#include "core/worlds/planet/planet_ground.h"
#include "widgets/map/tools/editing_drag.h"
#include "widgets/theme/theme.h"
#include "widgets/timeline/run_controller.h"
#include "widgets/worlds/planet/globe_drags.h"
#include "widgets/worlds/planet/globe_geometry.h"
#include "widgets/worlds/planet/globe_surface.h"
#include "widgets/worlds/planet/structure_art.h"

namespace waywright {

namespace {

std::string_view nameOfKind(Structure::Kind kind)
{
    return Structure::kindNames[static_cast<std::size_t>(kind)];
}

Structure structureOn(Structure::Kind kind, std::vector<glm::dvec2> points)
{
    Structure structure = Structure::ofKind(kind);
    structure.points = std::move(points);
    return structure;
}

Subject addStructure(Level& level, Structure::Kind kind, std::vector<glm::dvec2> points)
{
    Structure structure = structureOn(kind, std::move(points));
    structure.name = unusedName(std::string(nameOfKind(kind)), namesOf(level.structures));
    return {Subject::Kind::Structure, level.name, level.structures.emplace_back(std::move(structure)).name};
}

bool isDryAt(const Level& level, const glm::dvec3& point)
{
    return planetIn(level)->groundAt(point).elevation > 0;
}

/// Says so if it is not.
bool isOnLand(const ToolInput& input, Structure::Kind kind, Document& document)
{
    if (input.ground && !isDryAt(*document.level(), *input.ground))
        Q_EMIT document.remarked(QString("A %1 cannot stand in the water.").arg(qt(nameOfKind(kind))));
    return input.ground && isDryAt(*document.level(), *input.ground);
}

void previewStructure(const ToolInput& input, Structure::Kind kind, Overlay& overlay)
{
    if (!input.ground)
        return;
    const Level& level = input.surface->level();
    outlineStructure(overlay, structureOn(kind, {degreesOf(*input.ground)}), *planetIn(level),
                     isDryAt(level, *input.ground) ? search_colors::path : search_colors::rejected);
}

/// Plants a tree wherever the mouse passes over land that has room for one.
class PlantingDrag final : public EditingDrag {
public:
    PlantingDrag(Document& document, const glm::dvec3& first)
        : EditingDrag(document, {}, {"Plant Trees", document.newGesture()}), m_last(first)
    {
        plant(first);
    }

    void move(const ToolInput& input) override
    {
        if (!input.ground)
            return;
        constexpr double mostSteps = 200;
        const glm::dvec3 from = std::exchange(m_last, *input.ground);
        const double steps =
            std::clamp(std::ceil(angleBetween(from, m_last) * planetIn(*document().level())->seaLevel()), 1.0,
                       mostSteps);
        for (int step = 1; step <= steps; ++step)
            plantIfThereIsRoom(alongArc(from, m_last, step / steps));
    }

private:
    void plantIfThereIsRoom(const glm::dvec3& point)
    {
        const Level& level = *document().level();
        const double room = Structure::ofKind(Structure::Kind::Tree).width;
        const auto crowds = [&](const Structure& other) {
            return !other.isLine() && !other.points.empty() &&
                   angleBetween(directionAt(other.points.front()), point) * planetIn(level)->seaLevel() <
                       room + std::max(other.width, other.length) / 2;
        };
        if (isDryAt(level, point) && std::ranges::none_of(level.structures, crowds))
            plant(point);
    }

    void plant(const glm::dvec3& point)
    {
        edit([&](const Subject&, Level& level) {
            document().select(addStructure(level, Structure::Kind::Tree, {levelPlaceOf(level, point)}));
        });
    }

    glm::dvec3 m_last;
};

} // namespace

QString StructureTool::hint() const
{
    return m_kind == Structure::Kind::Tree
               ? "Click to plant a tree; drag to plant many."
               : "Click to place a building; drag to turn it. Its size is in the inspector.";
}

std::unique_ptr<Drag> StructureTool::press(const ToolInput& input)
{
    if (!isOnLand(input, m_kind, m_document))
        return nullptr;
    if (m_kind == Structure::Kind::Tree)
        return std::make_unique<PlantingDrag>(m_document, *input.ground);
    const UndoStep step("Place Building", m_document.newGesture());
    m_document.editLevel(step, [&](Level& level) {
        m_document.select(addStructure(level, m_kind, {levelPlaceOf(level, *input.ground)}));
    });
    return turnBuilding(m_document, m_document.selection(), step);
}

void StructureTool::drawPreview(const ToolInput& input, Overlay& overlay) const
{
    previewStructure(input, m_kind, overlay);
}

/// A drag from the first point draws a stretch, as a second click would.
class LineTool::FirstStretch final : public Drag {
public:
    explicit FirstStretch(LineTool& tool) : m_tool(tool) {}

    void move(const ToolInput& input) override { m_input = input; }
    void draw(Overlay& overlay) const override { m_tool.drawPreview(m_input, overlay); }
    void finish() override { m_tool.press(m_input); }
    void cancel() override { m_tool.m_first.reset(); }

private:
    LineTool& m_tool;
    ToolInput m_input;
};

const Structure* LineTool::drawn() const
{
    const Subject& selection = m_document.selection();
    const Structure* line = selection.kind == Subject::Kind::Structure && selection.index >= 0
                                ? findNamed(m_document.level()->structures, selection.name)
                                : nullptr;
    return line != nullptr && line->kind == m_kind ? line : nullptr;
}

std::optional<glm::dvec2> LineTool::lastPoint() const
{
    return drawn() != nullptr ? drawn()->points[m_document.selection().index] : m_first;
}

QString LineTool::hint() const
{
    const QString joining = m_kind == Structure::Kind::Road ? " Click on another road to join it." : "";
    return QString(lastPoint() ? "Click the next point of the %1; Esc ends it."
                               : "Click where the %1 starts.")
               .arg(qt(nameOfKind(m_kind))) +
           joining;
}

std::unique_ptr<Drag> LineTool::press(const ToolInput& input)
{
    if (!input.ground)
        return nullptr;
    const glm::dvec2 point = snappedPoint(*m_document.level(), m_kind, input);
    if (!lastPoint()) {
        m_first = point;
        return std::make_unique<FirstStretch>(*this);
    }
    if (point != lastPoint())
        addPoint(point);
    return nullptr;
}

void LineTool::addPoint(const glm::dvec2& point)
{
    const bool isNew = drawn() == nullptr;
    Subject subject = m_document.selection();
    m_document.editLevel(isNew ? "Draw " + asSentence(nameOfKind(m_kind)) : "Add Point", [&](Level& level) {
        if (isNew) {
            joinRoadsAt(level, m_kind, *m_first);
            joinRoadsAt(level, m_kind, point);
            subject = addStructure(level, m_kind, {*m_first, point});
            subject.index = 1;
        } else {
            // From its first point it grows backward.
            subject.index += subject.index > 0 ? 1 : 0;
            std::vector<glm::dvec2>& points = findNamed(level.structures, subject.name)->points;
            points.insert(points.begin() + subject.index, point);
            joinRoadsAt(level, m_kind, point);
        }
        m_document.select(subject);
    });
    m_first.reset();
}

void LineTool::drawPreview(const ToolInput& input, Overlay& overlay) const
{
    if (!input.ground)
        return;
    const Surface& surface = *input.surface;
    const glm::dvec2 point = snappedPoint(surface.level(), m_kind, input);
    const bool isSnapped = point != glm::dvec2(levelPlaceOf(surface.level(), *input.ground));
    if (const auto last = lastPoint())
        surface.drawLine(overlay, directionAt(*last), directionAt(point), rgba(Qt::white, 0.8F), 2);
    drawDot(overlay, surface.settled(directionAt(point)),
            isSnapped ? search_colors::rival : search_colors::path, isSnapped ? 11 : 6);
}

bool LineTool::escape()
{
    const bool wasDrawing = lastPoint().has_value();
    if (drawn() != nullptr)
        m_document.select({});
    m_first.reset();
    return wasDrawing;
}

std::optional<Structure> RunBuildingTool::structureAt(const ToolInput& input) const
{
    if (input.camera == nullptr)
        return std::nullopt;
    const auto structures = structuresShown(m_document, m_runs);
    const Structure* picked =
        pickStructure(*structures, *planetIn(*m_document.level()), input.ray, input.pixelSize);
    // A building can be put up across a road, which is the usual way to make NPCs go round.
    return picked != nullptr && picked->kind != Structure::Kind::Road ? std::optional(*picked) : std::nullopt;
}

std::unique_ptr<Drag> RunBuildingTool::press(const ToolInput& input)
{
    Input change{.kind = Input::Kind::Remove};
    if (const auto structure = structureAt(input))
        change.actor = structure->name;
    else if (isOnLand(input, Structure::Kind::Building, m_document))
        change = {.kind = Input::Kind::Build,
                  .to = levelPlaceOf(*m_document.level(), *input.ground),
                  .isInDegrees = true};
    else
        return nullptr;
    m_runs.withRun([this, change]() mutable {
        std::vector<std::string> taken = namesOf(m_runs.run()->loaded().level->structures);
        std::ranges::transform(m_runs.run()->inputs(), std::back_inserter(taken), &Input::actor);
        if (change.kind == Input::Kind::Build)
            change.actor = unusedName("building", taken);
        m_runs.give({change});
        if (!m_runs.isPlaying())
            m_runs.stepBy(1);
    });
    return nullptr;
}

void RunBuildingTool::drawPreview(const ToolInput& input, Overlay& overlay) const
{
    if (const auto structure = structureAt(input))
        outlineStructure(overlay, *structure, *planetIn(*m_document.level()), search_colors::rejected);
    else
        previewStructure(input, Structure::Kind::Building, overlay);
}

} // namespace waywright
