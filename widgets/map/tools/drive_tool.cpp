#include "widgets/map/tools/drive_tool.h"

#include "core/debugger/player_standing.h"
#include "core/simulation/steering.h"
#include "widgets/map/entity_overlay.h"
#include "widgets/map/play_overlay.h"
#include "widgets/map/surface.h"
#include "widgets/map/tools/run_tools.h"
#include "widgets/theme/theme.h"
#include "widgets/timeline/run_controller.h"

#include <QKeyEvent>
#include <glm/geometric.hpp>

namespace waywright {
namespace {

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

} // namespace

DriveTool::DriveTool(Document& document, RunController& runs, const Brush& brush,
                     std::function<bool()> isInHand)
    : m_document(document), m_runs(runs), m_brush(brush), m_isInHand(std::move(isInHand))
{
    QObject::connect(&runs, &RunController::rewritten, &m_receiver, [this] {
        if (m_runs.run() == nullptr)
            startAnotherAttempt();
    });
    QObject::connect(&runs, &RunController::changed, &m_receiver, [this] { followRun(); });
    QObject::connect(&document, &Document::levelSwitched, &m_receiver, [this] { m_earlierEndings.clear(); });
}

void DriveTool::startAnotherAttempt()
{
    // Or letting go of the Shift of Shift+F5 would be an input, and start a new run.
    letGo();
    if (std::exchange(m_hasDriven, false) && m_ended && !m_ended->hasFallen)
        m_earlierEndings.push_back(*m_ended);
    m_ended.reset();
    m_timesGoneBack = 0;
}

void DriveTool::followRun()
{
    const Run* run = m_runs.run();
    if (run == nullptr)
        return;
    const EntityId ender = m_runs.showsGame() ? nobody : whoHasEndedPlay(run->now());
    const bool hadEnded = m_ended.has_value();
    m_ended = ender != nobody ? std::optional(attemptOf(*run, ender, m_timesGoneBack)) : std::nullopt;
    if (m_ended && !hadEnded && m_brush.isPlayView && m_isInHand() && m_runs.isPlaying())
        m_runs.setPlaying(false);
}

const Attempt* DriveTool::ending() const
{
    return m_ended && m_brush.isPlayView && !m_runs.isPlaying() ? &*m_ended : nullptr;
}

bool DriveTool::isSneaking() const
{
    const Run* run = m_runs.run();
    return run != nullptr && m_held.contains(Qt::Key_Shift) &&
           (m_hasWalkedSneaking || run->tick() - m_shiftPressedAt >= run->loaded().ticksIn(1));
}

bool DriveTool::canThrowTo(const glm::dvec3& point) const
{
    const std::optional<glm::dvec3> player = placeOfPlayer(m_document, m_runs.run());
    return !m_brush.isPlayView || !player ||
           distanceBetween(*m_document.level(), *player, point) <= by_hand::farthestThrow;
}

QString DriveTool::hint() const
{
    if (!hasPlayer(m_document))
        return "There is no player to play. Place one with the Player tool.";
    return QString(m_document.traits().hasGaits
                       ? "A D or the arrows run, W S climb, S drops through, Space jumps, X attacks."
                       : "W A S D or the arrows walk, Shift sneaks, Space attacks.") +
           " Click, or T, throws a noise. F5 pauses, Backspace goes back 5 s.";
}

std::unique_ptr<Drag> DriveTool::press(const ToolInput& input)
{
    if (input.ground && ending() == nullptr)
        throwNoise(input.ground);
    return nullptr;
}

void DriveTool::drawPreview(const ToolInput& input, Overlay& overlay) const
{
    if (!input.ground)
        return;
    const bool isInReach = canThrowTo(*input.ground);
    previewGround(input, isInReach ? playerColor : search_colors::rejected, overlay);
    if (!isInReach)
        return;

    if (const Run* run = m_runs.run(); run != nullptr && run->state().isPresent(run->state().player))
        drawHearersOfThrow(overlay, *input.surface, run->now(), *input.ground);
    else
        input.surface->drawCircle(overlay, *input.ground, by_hand::noiseRadius, rgba(playerColor, 0.35F));
}

void DriveTool::give(Input input)
{
    if (!hasPlayer(m_document))
        return;
    input.actor = playerName;
    m_hasDriven = true;
    m_runs.give({std::move(input)});
}

void DriveTool::throwNoise(const std::optional<glm::dvec3>& to)
{
    if (!hasPlayer(m_document))
        return;
    if (to && !canThrowTo(*to)) {
        Q_EMIT m_document.remarked(
            QString("That is too far: in the play view a throw goes up to %1.").arg(by_hand::farthestThrow));
        return;
    }
    m_runs.withRun([this, to] {
        const LoadedLevel& loaded = m_runs.run()->loaded();
        give(inputTo(Input::Kind::Throw, *loaded.level, to ? *to : landingOfThrow(m_runs.run()->now())));
    });
    m_runs.setPlaying(true);
}

bool DriveTool::handleRunKey(const QKeyEvent& event)
{
    constexpr double secondsBack = 5;
    const bool pauses = event.key() == Qt::Key_F5 && isSneaking();
    const bool goesBack = event.key() == Qt::Key_Backspace && m_runs.run() != nullptr;
    const bool restarts =
        (event.key() == Qt::Key_Return || event.key() == Qt::Key_Enter) && ending() != nullptr;
    if (event.type() != QEvent::KeyPress || event.isAutoRepeat())
        return pauses || goesBack || restarts;
    if (pauses) {
        m_runs.setPlaying(!m_runs.isPlaying());
    } else if (goesBack) {
        letGo();
        ++m_timesGoneBack;
        m_runs.seek(
            std::max<std::int64_t>(0, m_runs.run()->tick() - m_runs.run()->loaded().ticksIn(secondsBack)));
        // Or playing on would repeat the walk that went wrong.
        if (!m_runs.showsGame())
            give(m_gait);
    } else if (restarts) {
        m_runs.stop();
        m_runs.setPlaying(true);
    }
    return pauses || goesBack || restarts;
}

bool DriveTool::handleKey(const QKeyEvent& event, const ToolInput& input)
{
    constexpr std::array keys{Qt::Key_W,     Qt::Key_A,     Qt::Key_S,    Qt::Key_D,
                              Qt::Key_Up,    Qt::Key_Left,  Qt::Key_Down, Qt::Key_Right,
                              Qt::Key_Shift, Qt::Key_Space, Qt::Key_T};
    const int attackKey = m_document.traits().hasGaits ? Qt::Key_X : Qt::Key_Space;
    const bool isCommand = event.type() != QEvent::KeyRelease &&
                           event.modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier);
    if (isCommand || !hasPlayer(m_document))
        return false;
    if (std::ranges::count(keys, event.key()) == 0 && event.key() != attackKey)
        return handleRunKey(event);
    const bool isDown = event.type() == QEvent::KeyPress;
    // One who is still pressing keys would not get to read how it ended.
    if (event.type() == QEvent::ShortcutOverride || event.isAutoRepeat() || (isDown && ending() != nullptr))
        return true;
    if (isDown)
        m_held.insert(event.key());
    else if (m_held.erase(event.key()) == 0)
        return true;
    if (event.key() == Qt::Key_Shift) {
        m_shiftPressedAt = m_runs.run() != nullptr ? m_runs.run()->tick() : 0;
        m_hasWalkedSneaking = false;
    } else if (isDown) {
        // Shift alone must not start a paused run: it may be the first half of Shift+F10.
        m_runs.setPlaying(true);
    }
    if (isDown && event.key() == attackKey)
        give({.kind = Input::Kind::Attack});
    else if (isDown && event.key() == Qt::Key_T)
        throwNoise(input.ground && canThrowTo(*input.ground) ? input.ground : std::nullopt);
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
    m_hasWalkedSneaking |= gait.sneaks && (ahead != 0 || across != 0);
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
