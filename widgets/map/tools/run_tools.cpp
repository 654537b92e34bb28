#include "widgets/map/tools/run_tools.h"

#include "core/base/named.h"
#include "core/base/text.h"
#include "core/level/places.h"
#include "core/simulation/steering.h"
#include "widgets/map/entity_overlay.h"
#include "widgets/map/prop_overlay.h"
#include "widgets/map/surface.h"
#include "widgets/theme/theme.h"
#include "widgets/timeline/run_controller.h"

#include <QKeyEvent>
#include <glm/geometric.hpp>

namespace waywright {
namespace {

bool hasPlayer(const Document& document)
{
    return document.level() != nullptr && findNamed(document.level()->spawns, playerName) != nullptr;
}

/// With the point as the level would keep it.
Input inputTo(Input::Kind kind, const Level& level, const glm::dvec3& point)
{
    Input input{.kind = kind, .to = levelPlaceOf(level, point)};
    input.spellPlaceAs(level.traits().placeStyle);
    return input;
}

/// Ahead of the player; on voxels, short of any wall.
glm::dvec3 landingOfThrow(const World& world)
{
    constexpr int ahead = 8;
    const EntityId id = world.loaded().player;
    const Walker& player = world.state().actors[id].walker;
    if (!world.loaded().level->hasVoxels() || player.flies())
        return player.footing() + player.facing() * double{ahead};
    const WalkSurface& surface = *world.previewOf(id).navigator()->surface();
    std::optional<SurfacePoint> landing = surface.nearestTo(player.footing());
    for (int move = 0; landing && move < 4 * ahead; ++move)
        landing = surface.slide(*landing, player.facing() / 4.0);
    return landing ? glm::round(landing->point * 1000.0) / 1000.0 : player.footing();
}

class WallDrag final : public Drag {
public:
    WallDrag(RunController& runs, const glm::ivec3& first) : m_runs(runs), m_first(first), m_last(first) {}

    void move(const ToolInput& input) override
    {
        const glm::ivec3 cell = input.ground ? cellAt(*input.ground) : m_last;
        m_last = std::abs(cell.x - m_first.x) > std::abs(cell.z - m_first.z)
                     ? glm::ivec3(cell.x, cell.y, m_first.z)
                     : glm::ivec3(m_first.x, cell.y, cell.z);
    }

    void draw(Overlay& overlay) const override { previewBoxes({box()}, Qt::white, overlay); }

    void finish() override
    {
        m_runs.withRun([&runs = m_runs, wall = box()] {
            std::vector<std::string> taken = namesOf(runs.run()->state().scenery->doors);
            std::ranges::transform(runs.run()->inputs(), std::back_inserter(taken), &Input::actor);
            runs.give({{.kind = Input::Kind::Wall,
                        .actor = unusedName("wall", taken),
                        .to = wall.max - 1,
                        .from = wall.min}});
            if (!runs.isPlaying())
                runs.stepBy(1);
        });
    }

private:
    [[nodiscard]] CellBox box() const
    {
        return {glm::min(m_first, m_last), glm::max(m_first, m_last) + glm::ivec3(1, 3, 1)};
    }

    RunController& m_runs;
    glm::ivec3 m_first;
    glm::ivec3 m_last;
};

} // namespace

const Prop* DoorTool::doorAt(const ToolInput& input) const
{
    if (input.camera == nullptr || m_document.level() == nullptr)
        return nullptr;
    const Prop* prop =
        pickProp(m_runs.run() != nullptr ? m_runs.run()->state().scenery->doors : m_document.level()->props,
                 input.ray, input.hit ? input.hit->distance : std::numeric_limits<double>::infinity());
    return prop != nullptr && prop->door ? prop : nullptr;
}

std::unique_ptr<Drag> DoorTool::press(const ToolInput& input)
{
    const Prop* door = doorAt(input);
    if (door == nullptr)
        return input.ground ? std::make_unique<WallDrag>(m_runs, cellAt(*input.ground)) : nullptr;
    m_runs.withRun([this, name = door->name] {
        const WorldState& state = m_runs.run()->state();
        const int index = indexOfNamed(state.scenery->doors, name);
        m_runs.give(
            {{.kind = index >= 0 && state.isDoorWantedOpen[index] ? Input::Kind::Close : Input::Kind::Open,
              .actor = name}});
        if (!m_runs.isPlaying())
            m_runs.stepBy(1);
    });
    return nullptr;
}

void DoorTool::drawPreview(const ToolInput& input, Overlay& overlay) const
{
    if (const Prop* door = doorAt(input))
        drawProp(overlay, *door, true, true);
    else
        previewGround(input, Qt::white, overlay);
}

std::vector<std::string> SendTool::travellers() const
{
    if (m_document.selection().kind == Subject::Kind::Spawn)
        return {m_document.selection().name};
    return m_document.group().empty() && hasPlayer(m_document) ? std::vector{std::string(playerName)}
                                                               : m_document.group();
}

QString SendTool::hint() const
{
    const std::vector<std::string> names = travellers();
    if (names.empty())
        return "There is nobody to send. Select NPCs first, or place a player.";
    return QString("Click to send %1 there. An NPC goes on deciding as it walks, and takes up its behavior "
                   "again on arrival.")
        .arg(names.size() == 1 ? qt(names.front()) : QString("the %1 selected").arg(names.size()));
}

std::unique_ptr<Drag> SendTool::press(const ToolInput& input)
{
    if (!input.ground || travellers().empty())
        return nullptr;
    m_runs.withRun([this, names = travellers(), centre = *input.ground, surface = input.surface] {
        const LoadedLevel& loaded = m_runs.run()->loaded();
        const EntityId first = loaded.idOf(names.front());
        if (first == nobody)
            return;
        const auto places = surface->placesRound(centre, names.size(), *loaded.roles[first].navigator);
        Inputs inputs;
        for (std::size_t i = 0; i < names.size(); ++i)
            inputs.emplace_back(inputTo(Input::Kind::Send, *loaded.level, places[i])).actor = names[i];
        m_runs.give(std::move(inputs));
    });
    m_runs.setPlaying(true);
    return nullptr;
}

void SendTool::drawPreview(const ToolInput& input, Overlay& overlay) const
{
    previewGround(input, playerColor, overlay);
}

QString DriveTool::hint() const
{
    if (hasPlayer(m_document) && m_document.traits().hasGaits)
        return "A D or the arrows run, W S climb, S drops through, Space jumps, X attacks. Click, or T, "
               "throws a noise. F5 pauses.";
    return hasPlayer(m_document) ? "W A S D or the arrows walk, Shift sneaks, Space attacks. Click, or T, "
                                   "throws a noise. F5 pauses."
                                 : "There is no player to play. Place one with the Player tool.";
}

std::unique_ptr<Drag> DriveTool::press(const ToolInput& input)
{
    if (input.ground)
        throwNoise(input.ground);
    return nullptr;
}

void DriveTool::drawPreview(const ToolInput& input, Overlay& overlay) const
{
    previewGround(input, playerColor, overlay);
    if (input.ground)
        input.surface->drawCircle(overlay, *input.ground, by_hand::noiseRadius, rgba(playerColor, 0.35F));
}

void DriveTool::give(Input input)
{
    if (!hasPlayer(m_document))
        return;
    input.actor = playerName;
    m_runs.give({std::move(input)});
}

void DriveTool::throwNoise(const std::optional<glm::dvec3>& to)
{
    if (!hasPlayer(m_document))
        return;
    m_runs.withRun([this, to] {
        const LoadedLevel& loaded = m_runs.run()->loaded();
        give(inputTo(Input::Kind::Throw, *loaded.level, to ? *to : landingOfThrow(m_runs.run()->now())));
    });
    m_runs.setPlaying(true);
}

bool DriveTool::handleKey(const QKeyEvent& event, const ToolInput& input)
{
    constexpr std::array keys{Qt::Key_W,     Qt::Key_A,     Qt::Key_S,    Qt::Key_D,
                              Qt::Key_Up,    Qt::Key_Left,  Qt::Key_Down, Qt::Key_Right,
                              Qt::Key_Shift, Qt::Key_Space, Qt::Key_T};
    const int attackKey = m_document.traits().hasGaits ? Qt::Key_X : Qt::Key_Space;
    const bool isCommand = event.type() != QEvent::KeyRelease &&
                           event.modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier);
    if ((std::ranges::count(keys, event.key()) == 0 && event.key() != attackKey) || isCommand ||
        !hasPlayer(m_document))
        return false;
    if (event.type() == QEvent::ShortcutOverride || event.isAutoRepeat())
        return true;
    const bool isDown = event.type() == QEvent::KeyPress;
    if (isDown)
        m_held.insert(event.key());
    else if (m_held.erase(event.key()) == 0)
        return true;
    // Shift alone must not start a paused run: it may be the first half of Shift+F10.
    if (isDown && event.key() != Qt::Key_Shift)
        m_runs.setPlaying(true);
    if (isDown && event.key() == attackKey)
        give({.kind = Input::Kind::Attack});
    else if (isDown && event.key() == Qt::Key_T)
        throwNoise(input.ground);
    else if (event.key() != Qt::Key_Shift || m_runs.isPlaying() || m_gait.sneaks)
        steer(*input.camera);
    return true;
}

void DriveTool::steer(const Camera& camera)
{

    const auto holds = [this](int key, int other) {
        return m_held.contains(key) || m_held.contains(other) ? 1.0 : 0.0;
    };
    const double ahead = holds(Qt::Key_W, Qt::Key_Up) - holds(Qt::Key_S, Qt::Key_Down);
    const double across = holds(Qt::Key_D, Qt::Key_Right) - holds(Qt::Key_A, Qt::Key_Left);
    Input gait{.kind = Input::Kind::Stand, .sneaks = m_held.contains(Qt::Key_Shift)};
    if (m_document.traits().hasGaits) {
        gait.kind = Input::Kind::Hold;
        gait.run = static_cast<int>(across);
        gait.climb = static_cast<int>(ahead);
        gait.jumps = m_held.contains(Qt::Key_Space);
    } else if (ahead != 0 || across != 0) {
        const double heading = headingAt(*m_document.level(), camera.target, camera.right()) +
                               glm::degrees(std::atan2(ahead, across));
        gait.kind = Input::Kind::Walk;
        gait.heading = std::fmod(std::round(heading) + 720, 360);
    }
    if (std::exchange(m_gait, gait) != gait)
        give(gait);
}

void DriveTool::letGo()
{
    m_held.clear();
    const Input standing{.kind = m_gait.kind == Input::Kind::Hold ? Input::Kind::Hold : Input::Kind::Stand};
    if (std::exchange(m_gait, {.kind = Input::Kind::Stand}) != standing && m_runs.run() != nullptr)
        give(standing);
}

} // namespace waywright
