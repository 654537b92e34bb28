#include "widgets/map/tools/prop_tools.h"

#include "core/base/named.h"
#include "core/base/text.h"
#include "widgets/document/document.h"
#include "widgets/map/prop_overlay.h"
#include "widgets/theme/theme.h"

namespace waywright {
namespace {

/// Standing on the squares of one unit, from that of `foot` to `last`.
Prop propOver(const glm::dvec3& foot, const glm::ivec3& last, Brush::PropKind kind)
{
    const glm::ivec3 first = cellAt(foot);
    using enum Brush::PropKind;
    const CellBox floor = CellBox::spanning(first, {last.x, first.y, last.z});
    const std::array<Prop, 4> kinds{
        {{.name = "crate"},
         {.name = "glass", .color = 0x9fd8ff, .blocksSight = false},
         {.name = "bush", .color = 0x3f8f4a, .blocksMovement = false, .blocksSound = false},
         {.name = "door", .color = 0x7a4a2b, .door = waywright::Door()}}};
    Prop prop = kinds[static_cast<std::size_t>(kind)];
    prop.size = glm::min(glm::dvec3(floor.size()), Prop::largest);
    prop.size.y = kind == Crate && first == last ? 1 : kind == Glass || kind == Door ? 3 : 2;
    if (kind == Glass || kind == Door)
        prop.size[prop.size.x < prop.size.z ? 0 : 2] = 0.25;
    prop.at = Aabb::of(floor).centre();
    prop.at.y = foot.y + prop.size.y / 2;
    return prop;
}

/// Between the nearest two walls that face each other across `foot`, and up to the lintel.
void fitToDoorway(Prop& door, const Level& level, const glm::dvec3& foot)
{
    constexpr double widest = 6;
    const glm::dvec3 inside = level.scale.toUnits(
        glm::dvec3(level.scale.voxelAt(foot + glm::dvec3(0, level.scale.size / 2, 0))) + 0.5);
    const auto room = [&](int axis, double sign) {
        glm::dvec3 way(0);
        way[axis] = sign * widest;
        const auto hit = castRay(level.voxels, level.scale.toVoxels(Ray{inside, way}), 1);
        return hit ? level.scale.toUnits(hit->cell[axis] + (sign < 0 ? 1 : 0)) : sign * HUGE_VAL;
    };
    const glm::dvec3 low(room(0, -1), foot.y, room(2, -1));
    const glm::dvec3 gap = glm::dvec3(room(0, 1), room(1, 1), room(2, 1)) - low;
    const int across = gap.x <= gap.z ? 0 : 2;
    if (gap[across] > widest)
        return;
    door.size[across] = gap[across];
    door.size[2 - across] = 0.25;
    door.size.y = std::isfinite(gap.y) ? gap.y : door.size.y;
    door.at = {inside.x, foot.y + door.size.y / 2, inside.z};
    door.at[across] = low[across] + gap[across] / 2;
}

class NewPropDrag final : public Drag {
public:
    NewPropDrag(Document& document, Brush::PropKind kind, const glm::dvec3& first)
        : m_document(document), m_kind(kind), m_first(first), m_last(cellAt(first))
    {
    }

    void move(const ToolInput& input) override { m_last = input.ground ? cellAt(*input.ground) : m_last; }
    void draw(Overlay& overlay) const override
    {
        drawProp(overlay, propOver(m_first, m_last, m_kind), false, true);
    }

    void finish() override
    {
        m_document.editLevel("Add Prop", [this](Level& level) {
            Prop prop = propOver(m_first, m_last, m_kind);
            if (prop.door && m_last == cellAt(m_first))
                fitToDoorway(prop, level, m_first);
            prop.name = unusedName(prop.name, namesOf(level.props));
            // So that it cuts no route. One who has no team can be let through only by leaving it open.
            if (prop.door)
                prop.door = {.startsOpen = std::ranges::any_of(level.spawns,
                                                               [](const Spawn& spawn) {
                                                                   return spawn.team.empty() &&
                                                                          !spawn.route.empty();
                                                               }),
                             .admits = level.teams()};
            m_document.select({Subject::Kind::Prop, level.name, prop.name});
            level.props.push_back(std::move(prop));
        });
    }

private:
    Document& m_document;
    Brush::PropKind m_kind;
    glm::dvec3 m_first;
    glm::ivec3 m_last;
};

} // namespace

std::optional<Gizmo> SelectionHandles::gizmo() const
{
    const Subject& selection = m_document.selection();
    if (m_document.shownLevel()->arrangement.holdsFast(ThingName::of(selection)))
        return std::nullopt;
    if (selection.kind == Subject::Kind::Zone && m_document.traits().placeStyle != PlaceStyle::Degrees)
        return Gizmo{.placement = Placement::of(findNamed(m_document.level()->zones, selection.name)->box),
                     .largest = 65536};
    if (selection.kind != Subject::Kind::Prop)
        return std::nullopt;
    const Prop& prop = *findNamed(m_document.level()->props, selection.name);
    return Gizmo{.placement = {prop.at, prop.size, prop.rotation},
                 .snap = m_brush.snap,
                 .thinnest = std::min({0.25, prop.size.x, prop.size.y, prop.size.z}),
                 .turns = true};
}

std::vector<Handle> SelectionHandles::handles(const Camera& camera) const
{
    const auto shown = gizmo();
    return shown ? shown->handles(camera) : std::vector<Handle>();
}

std::unique_ptr<Drag> SelectionHandles::grab(const ToolInput& input) const
{
    Document& document = m_document;
    const int gesture = document.newGesture();
    const auto change = [&document, gesture](const Placement& placement, Handle::Kind kind) {
        const Subject subject = document.selection();
        const QString verb = std::array{"Move ", "Resize ", "Turn "}[static_cast<std::size_t>(kind)];
        document.editLevel({verb + qt(subject.name), gesture}, [&](Level& level) {
            if (Prop* prop =
                    subject.kind == Subject::Kind::Prop ? findNamed(level.props, subject.name) : nullptr)
                std::tie(prop->at, prop->size, prop->rotation) =
                    std::tie(placement.at, placement.size, placement.rotation);
            else if (Zone* zone =
                         subject.kind == Subject::Kind::Zone ? findNamed(level.zones, subject.name) : nullptr)
                zone->box = placement.cells();
        });
    };
    const auto cancel = [&document, gesture] { document.cancelGesture(gesture); };
    if (auto drag = gizmo() ? gizmo()->grab(input, change, cancel) : nullptr)
        return drag;
    if (input.entity.kind != Subject::Kind::Prop)
        return nullptr;
    document.select(input.entity);
    return gizmo()->grabBody(input, change, cancel);
}

std::unique_ptr<Drag> PropTool::press(const ToolInput& input)
{
    if (auto drag = m_handles.grab(input))
        return drag;
    return input.ground ? std::make_unique<NewPropDrag>(m_document, m_brush.propKind, *input.ground)
                        : nullptr;
}

void PropTool::drawPreview(const ToolInput& input, Overlay& overlay) const
{
    if (input.entity.kind != Subject::Kind::Prop)
        previewGround(input, Qt::white, overlay);
}

} // namespace waywright
