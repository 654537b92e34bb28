#include "widgets/worlds/voxel/region_tool.h"

#include "core/base/named.h"
#include "core/base/text.h"
#include "core/level/piece.h"
#include "widgets/document/document.h"
#include "widgets/map/entity_overlay.h"
#include "widgets/theme/theme.h"

#include <QKeyEvent>

namespace waywright {
namespace {

/// So that its voxels start at the origin.
Level trimmedPiece(const Level& piece)
{
    Level trimmed{.scale = piece.scale};
    paste(trimmed, piece, -piece.voxels.bounds().min);
    return trimmed;
}

/// Shows the box while another drag changes it.
class ShownDrag final : public Drag {
public:
    ShownDrag(std::unique_ptr<Drag> drag, std::function<void(Overlay&)> show)
        : m_drag(std::move(drag)), m_show(std::move(show))
    {
    }

    void move(const ToolInput& input) override { m_drag->move(input); }
    void cancel() override { m_drag->cancel(); }
    void draw(Overlay& overlay) const override { m_show(overlay); }

private:
    std::unique_ptr<Drag> m_drag;
    std::function<void(Overlay&)> m_show;
};

} // namespace

class RegionTool::Marquee final : public Drag {
public:
    Marquee(RegionTool& tool, const VoxelHit& first) : m_tool(tool), m_first(first)
    {
        m_tool.setBox({});
        m_tool.m_document.select({}); // Or Delete could mean that.
    }

    void move(const ToolInput& input) override
    {
        if (!input.hit)
            return;
        // An end beside the terrain is as high as the other.
        glm::ivec3 first = m_first.cell;
        glm::ivec3 last = input.hit->cell;
        const VoxelMap& voxels = m_tool.m_document.level()->voxels;
        if (m_first.material == air)
            first.y = input.hit->material == air ? voxels.bounds().min.y : last.y;
        if (input.hit->material == air)
            last.y = first.y;
        const CellBox box = CellBox::spanning(first, last);
        // A drag over the ground means what stands on it, if anything does.
        CellBox above;
        if (m_first.normal.y > 0 && input.hit->normal.y > 0)
            voxels.forEachSolidBox({box.min + glm::ivec3(0, 1, 0), {box.max.x, input.ceiling, box.max.z}},
                                   [&](const CellBox& solid, MaterialId) { above = above.united(solid); });
        m_tool.m_box =
            above.empty() ? box : CellBox{box.min + glm::ivec3(0, 1, 0), {box.max.x, above.max.y, box.max.z}};
    }

    void cancel() override { m_tool.m_box = {}; }
    void draw(Overlay& overlay) const override { m_tool.drawBox(overlay); }

private:
    RegionTool& m_tool;
    VoxelHit m_first;
};

QString RegionTool::hint() const
{
    if (m_floating)
        return "Click to paste, as often as you like. R turns it, X and Z mirror it, and Esc ends.";
    return m_box.empty() ? "Drag over the ground round something, or from one voxel to another."
                         : "Drag it, or an arrow, to move it; with Shift, a copy. Squares size the box. R "
                           "turns, X and Z mirror.";
}

std::optional<glm::ivec3> RegionTool::cornerOfPaste(const ToolInput& input) const
{
    if (!input.hit)
        return std::nullopt;
    const glm::ivec3 size = m_floating->voxels.bounds().max;
    const glm::ivec3& normal = input.hit->normal;
    const glm::ivec3 centred = (size - 1) / 2 * glm::ivec3(1, 0, 1);
    return input.hit->cell + normal -
           glm::mix(centred * (1 - glm::abs(normal)), size - 1, glm::lessThan(normal, glm::ivec3(0)));
}

std::unique_ptr<Drag> RegionTool::press(const ToolInput& input)
{
    if (m_floating) {
        if (const auto corner = cornerOfPaste(input))
            m_document.editLevel("Paste Voxels", [&](Level& level) { paste(level, *m_floating, *corner); });
        return nullptr;
    }
    if (!m_box.empty()) {
        const int gesture = m_document.newGesture();
        const auto change = [this, gesture, copies = input.isShiftDown, held = std::optional<Hold>()](
                                const Placement& placement, Handle::Kind kind) mutable {
            if (placement.cells() == m_box)
                return;
            if (kind != Handle::Kind::Move) {
                setBox(placement.cells());
                return;
            }
            if (!held)
                held = hold();
            put({copies ? "Copy Voxels" : "Move Voxels", gesture},
                {placement.cells(), held->piece, copies ? held->shown : held->under});
        };
        const auto cancel = [this, gesture, from = m_box] {
            m_document.cancelGesture(gesture);
            m_box = from;
        };
        auto drag = gizmo().grab(input, change, cancel);
        if (!drag && input.hit && m_box.contains(input.hit->cell))
            drag = gizmo().grabBody(input, change, cancel);
        if (drag)
            return std::make_unique<ShownDrag>(std::move(drag),
                                               [this](Overlay& overlay) { drawBox(overlay); });
    }
    return input.hit ? std::make_unique<Marquee>(*this, *input.hit) : nullptr;
}

void RegionTool::drawBox(Overlay& overlay) const
{
    if (m_box.empty())
        return;
    overlay.boxes.push_back(
        {glm::vec3(m_box.min) - 0.03F, glm::vec3(m_box.size()) + 0.06F, rgba(currentTheme().accent, 0.16F)});
    outlineBox(overlay, glm::vec3(m_box.min) - 0.03F, glm::vec3(m_box.max) + 0.03F, glm::vec4(1));
    labelSize(m_box, overlay);
}

void RegionTool::drawPreview(const ToolInput& input, Overlay& overlay) const
{
    constexpr std::int64_t mostPreviewed = 2000000;
    if (!m_floating) {
        drawBox(overlay);
        return;
    }
    const auto corner = cornerOfPaste(input);
    if (!corner)
        return;
    const VoxelMap& voxels = m_floating->voxels;
    if (voxels.solidCount() <= mostPreviewed)
        voxels.forEachSolidBox(voxels.bounds(), [&](const CellBox& box, MaterialId id) {
            overlay.boxes.push_back(
                {box.min + *corner, box.size(), rgba(findMaterial(m_floating->materials, id)->color, 0.6F)});
        });
    for (const Prop& prop : m_floating->props) {
        const Aabb bounds = m_floating->scale.toVoxels(prop.box()).bounds();
        outlineBox(overlay, bounds.min + glm::dvec3(*corner), bounds.max + glm::dvec3(*corner),
                   rgba(prop.color));
    }
    outlineBox(overlay, *corner, voxels.bounds().max + *corner, glm::vec4(1));
}

std::vector<Handle> RegionTool::handles(const Camera& camera) const
{
    return m_box.empty() || m_floating ? std::vector<Handle>() : gizmo().handles(camera);
}

bool RegionTool::handleKey(const QKeyEvent& event, const ToolInput& /*input*/)
{
    const bool isPlain = event.modifiers() == Qt::NoModifier && (m_floating || !m_box.empty());
    const std::array<std::pair<bool, std::function<void()>>, 7> commands{
        {{isPlain && event.key() == Qt::Key_R, [this] { turn(); }},
         {isPlain && event.key() == Qt::Key_X, [this] { mirror(0); }},
         {isPlain && event.key() == Qt::Key_Z, [this] { mirror(2); }},
         {isPlain && event.key() == Qt::Key_Delete, [this] { erase(); }},
         {event.matches(QKeySequence::Copy), [this] { copy(); }},
         {event.matches(QKeySequence::Cut), [this] { copy(), erase(); }},
         {event.matches(QKeySequence::Paste), [this] { beginPasting(); }}}};
    const auto command = std::ranges::find_if(commands, [](const auto& each) { return each.first; });
    if (command != commands.end() && event.type() == QEvent::KeyPress)
        command->second();
    return command != commands.end();
}

bool RegionTool::escape()
{
    if (std::exchange(m_floating, std::nullopt))
        return true;
    const bool hadBox = !m_box.empty();
    setBox({});
    return hadBox;
}

bool RegionTool::hasBox() const
{
    if (m_box.empty())
        Q_EMIT m_document.remarked("Drag round some voxels with the Region tool (M) first.");
    return !m_box.empty() && m_document.level() != nullptr;
}

void RegionTool::setBox(const CellBox& box)
{
    m_box = box;
    m_holds.clear();
}

RegionTool::Hold RegionTool::hold()
{
    const Level& level = *m_document.level();
    const auto known = std::find_if(m_holds.rbegin(), m_holds.rend(), [&](const Hold& each) {
        return each.box == m_box && each.isShownIn(level);
    });
    if (known != m_holds.rend())
        return *known;
    Hold& fresh = m_holds.emplace_back(Hold{m_box, pieceOf(level, m_box), level, level});
    removePiece(fresh.under, m_box);
    return fresh;
}

void RegionTool::put(const UndoStep& step, Hold moved)
{
    m_document.editLevel(step, [&](Level& level) {
        const std::vector<std::string> order = namesOf(level.props);
        level.voxels = moved.under.voxels;
        level.props = moved.under.props;
        level.arrangement.stamps = moved.under.arrangement.stamps;
        paste(level, moved.piece, moved.box.min);
        std::ranges::stable_sort(level.props, {},
                                 [&](const Prop& prop) { return std::ranges::find(order, prop.name); });
    });
    if (std::exchange(m_lastGesture, step.gesture) == step.gesture && step.gesture != 0)
        m_holds.pop_back();
    m_box = moved.box;
    moved.shown = *m_document.level();
    m_holds.push_back(std::move(moved));
}

void RegionTool::followUndo()
{
    const Level* level = m_document.level();
    for (const Hold& each : m_holds)
        m_box = level != nullptr && each.isShownIn(*level) ? each.box : m_box;
}

void RegionTool::turn()
{
    if (m_floating) {
        m_floating = turned(*m_floating, m_floating->voxels.bounds().max);
    } else if (hasBox()) {
        // Rounding toward zero makes two turns bring the box back.
        const glm::ivec3 size = m_box.size();
        const glm::ivec3 corner = m_box.min + glm::ivec3(size.x - size.z, 0, size.z - size.x) / 2;
        const Hold held = hold();
        put("Turn Voxels",
            {{corner, corner + glm::ivec3(size.z, size.y, size.x)}, turned(held.piece, size), held.under});
    }
}

void RegionTool::mirror(int axis)
{
    if (m_floating) {
        m_floating = mirrored(*m_floating, m_floating->voxels.bounds().max, axis);
    } else if (hasBox()) {
        const Hold held = hold();
        put("Mirror Voxels", {m_box, mirrored(held.piece, m_box.size(), axis), held.under});
    }
}

void RegionTool::copy()
{
    if (!hasBox())
        return;
    m_copied = trimmedPiece(hold().piece);
    Q_EMIT m_document.remarked(
        QString("Copied %L1 voxels. Ctrl+V pastes them.").arg(m_copied->voxels.solidCount()));
}

void RegionTool::erase()
{
    if (m_floating)
        m_floating.reset();
    else if (hasBox())
        put("Erase Voxels", {m_box, {}, hold().under});
}

void RegionTool::beginPasting()
{
    if (m_copied && m_copied->voxels.solidCount() > 0)
        beginPasting(*m_copied);
    else
        Q_EMIT m_document.remarked("No voxels have been copied.");
}

void RegionTool::saveAsStamp(bool isLinked)
{
    if (!hasBox())
        return;
    const std::string name = unusedName("stamp", keysOf(m_document.project().stamps));
    // With room to build on top.
    const StampLink link{name,
                         CellBox{m_box.min, m_box.max + glm::ivec3(0, 4, 0)}.intersected(VoxelMap::limits)};
    Level piece = hold().piece;
    piece.arrangement.stamps.assign(isLinked ? 1 : 0, {name, link.box.moved(-m_box.min)});
    Level stamp = trimmedPiece(piece);
    if (stamp.voxels.solidCount() == 0) {
        Q_EMIT m_document.remarked("There are no voxels in the box.");
        return;
    }
    m_document.edit("Save as Stamp", [&](Project& project) {
        stamp.name = name;
        if (isLinked) {
            Level level = *m_document.level();
            level.arrangement.stamps.push_back(link);
            project.put(std::move(level));
            m_holds.clear();
        }
        project.stamps[stamp.name] = std::make_shared<Level>(stamp);
        m_document.select({Subject::Kind::Stamp, {}, stamp.name});
    });
}

} // namespace waywright
