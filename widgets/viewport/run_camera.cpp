#include "widgets/viewport/run_camera.h"

#include "core/base/named.h"
#include "widgets/map/entity_overlay.h"
#include "widgets/map/surface.h"
#include "widgets/timeline/run_controller.h"

namespace waywright {

bool RunCamera::follow(const Wish& wish)
{
    const Run* run = m_runs.run();
    const std::optional<glm::dvec3> player = wish.isDriving ? placeOfPlayer(m_document, run) : std::nullopt;
    if (m_viewBeforePlay && (!wish.isPlayView || (!wish.isDriving && run == nullptr))) {
        m_viewBeforePlay->viewport = m_camera.viewport;
        m_camera = *std::exchange(m_viewBeforePlay, std::nullopt);
        return true;
    }
    // A jump would shake a camera that stays centred.
    if (player && wish.isPlayView && !m_document.traits().hasGaits)
        return centreOnPlayer(*player);
    if (player)
        return m_runs.isPlaying() && keepInView(*player);
    if (wish.npc == nobody || wish.isDriving)
        return false;
    const glm::dvec3& point = run->state().actors[wish.npc].walker.position();
    lookAt(m_runs.isPlaying() && m_camera.shows(point, 0.2) ? glm::mix(m_camera.target, point, 0.15) : point);
    return true;
}

bool RunCamera::centreOnPlayer(const glm::dvec3& player)
{
    constexpr double secondsToCatchUp = 0.15;
    const std::int64_t tick = m_runs.run() != nullptr ? m_runs.run()->tick() : 0;
    const std::int64_t ticks = tick - std::exchange(m_centredAt, tick);
    if (!m_viewBeforePlay) {
        m_viewBeforePlay = m_camera;
        const Spawn* spawn = findNamed(m_document.level()->spawns, playerName);
        surfaceOf(m_document)
            ->rigFor(m_camera)
            ->closeInOn(player, m_document.agentOrLevels(spawn != nullptr ? spawn->agent : "").height);
        lookAt(aimFor(player));
        return true;
    }
    // While the run stands still, the designer may look round.
    if (ticks == 0)
        return false;
    const double seconds = static_cast<double>(ticks) / m_document.project().settings.tickRate;
    const glm::dvec3 aim = aimFor(player);
    lookAt(ticks < 0 ? aim : glm::mix(aim, m_camera.target, std::exp(-seconds / secondsToCatchUp)));
    return true;
}

glm::dvec3 RunCamera::aimFor(const glm::dvec3& player) const
{
    const Level& level = *m_document.level();
    if (!level.hasVoxels() || level.voxels.empty())
        return player;
    const double margin = 0.22 * m_camera.distance;
    glm::dvec3 aim = player;
    for (const int axis : {0, 2}) {
        const double low = level.scale.toUnits(level.voxels.bounds().min[axis]) + margin;
        const double high = level.scale.toUnits(level.voxels.bounds().max[axis]) - margin;
        if (low < high)
            aim[axis] += std::clamp(std::clamp(player[axis], low, high) - player[axis], -margin, margin);
    }
    return aim;
}

bool RunCamera::keepInView(const glm::dvec3& player)
{
    // One who can fall needs a quicker camera.
    const bool canFall = m_document.traits().hasGaits;
    if (m_camera.shows(player, canFall ? 0.25 : 0.15))
        return false;
    lookAt(glm::mix(m_camera.target, player, !canFall ? 0.05 : m_camera.shows(player, 0.1) ? 0.08 : 0.3));
    return true;
}

void RunCamera::lookAt(const glm::dvec3& point)
{
    surfaceOf(m_document)->rigFor(m_camera)->lookAt(point);
}

} // namespace waywright
