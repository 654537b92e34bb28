#pragma once

#include "core/base/lazy.h"
#include "core/navigation/navmesh/nav_mesh.h"
#include "core/navigation/voxel_frame.h"
#include "core/navigation/walk_surface.h"

namespace waywright {

class NavGrid;

/// Finds paths on a voxel level, over its grid, its navmesh or a flyer's free space. It builds each when that
/// is first needed.
/// Its own questions and answers are in the level's units, while its mesh is in voxels.
class VoxelNavigator final : public Navigator {
public:
    /// It takes over from `earlier`, which may be null, whatever that has built and still holds.
    VoxelNavigator(NavSource source, const VoxelNavigator* earlier);

    [[nodiscard]] PathResult findPath(const PathQuery& query) const override;
    [[nodiscard]] PathCosts findCosts(const CostQuery& query) const override;
    [[nodiscard]] std::optional<glm::dvec3> nearestReachable(const PathQuery& query) const override;
    [[nodiscard]] Result<glm::dvec3> standingPoint(const glm::dvec3& point) const override;
    [[nodiscard]] std::vector<glm::dvec3> standingPointsIn(const CellBox& box) const override;

    [[nodiscard]] std::shared_ptr<const Navigator>
    blockedBy(std::span<const Obstacle> obstacles) const override;

    [[nodiscard]] bool hasLinks() const override { return !m_source.links.empty(); }
    bool prepare(const SearchSettings& settings, Progress* progress) const override;
    [[nodiscard]] const WalkSurface* surface() const override;
    [[nodiscard]] const FreeSpace* freeSpace() const override { return flies() ? builtSpace() : nullptr; }

    [[nodiscard]] const NavSource& source() const { return m_source; }
    [[nodiscard]] const VoxelFrame& frame() const { return *m_frame; }

    /// Null if it is cancelled.
    [[nodiscard]] std::shared_ptr<const NavMesh> mesh(Progress* progress = nullptr) const;

    /// A navigator like `open`, with more obstacles. Its mesh searches start only where the seeds lead to in
    /// `open`.
    static std::shared_ptr<const Navigator> flooded(std::shared_ptr<const VoxelNavigator> open,
                                                    std::span<const Obstacle> obstacles,
                                                    std::vector<glm::dvec3> seeds);

private:
    /// The last grid and mesh that any navigator of one line has built, from which the next ones start.
    struct Latest {
        std::mutex mutex;
        std::shared_ptr<const NavGrid> grid;
        std::shared_ptr<const NavMesh> mesh;
        std::shared_ptr<const FreeSpace> space;
    };

    template <typename Built>
    std::shared_ptr<const Built> buildAfter(std::shared_ptr<const Built>& latest, const NavSource& source,
                                            Progress* progress) const;

    [[nodiscard]] bool flies() const { return m_source.agent.gait.flies; }
    [[nodiscard]] const FreeSpace* builtSpace(Progress* progress = nullptr) const;
    [[nodiscard]] Toll inVoxels(const Toll& toll) const;

    [[nodiscard]] const Navigator* grid(Progress* progress = nullptr) const;
    [[nodiscard]] const NavMesh* builtMesh(Progress* progress = nullptr) const;
    [[nodiscard]] PathQuery inVoxels(PathQuery query) const;
    [[nodiscard]] PathResult findPathInVoxels(const PathQuery& query) const;
    [[nodiscard]] bool isLeftOut(const glm::dvec3& point) const;

    NavSource m_source;
    std::shared_ptr<const VoxelFrame> m_frame;
    NavSource m_inVoxels;
    std::shared_ptr<Latest> m_latest;
    Lazy<Navigator> m_grid;
    Lazy<NavMesh> m_mesh;
    Lazy<WalkSurface> m_surface;
    Lazy<FreeSpace> m_space;

    /// A door that opens and closes all day must not leave a mesh behind each time.
    mutable std::mutex m_blockedMutex;
    mutable std::vector<std::weak_ptr<const VoxelNavigator>> m_blocked;

    std::shared_ptr<const VoxelNavigator> m_open;
    std::vector<glm::dvec3> m_seeds; ///< In voxels.
    Lazy<std::vector<bool>> m_isRegionKept;
};

} // namespace waywright
