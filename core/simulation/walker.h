#pragma once

#include "core/navigation/walk_surface.h"
#include "core/simulation/followed_path.h"
#include "core/simulation/leap.h"

#include <cmath>

namespace waywright {

class Sweep;

/// A body, and the path of its order. It walks on voxels or on a globe, or flies among voxels. In an upright
/// plane the physics carries it, and it faces left or right.
class Walker {
public:
    enum class Status : std::uint8_t { Idle, Walking, Arrived, Failed };

    /// Where a game has a body that it owns. Senses go by this, while the walker goes ahead and shows the
    /// way.
    struct Pose {
        glm::dvec3 position{0};
        glm::dvec3 facing{1, 0, 0};

        template <typename Archive>
        void fields(Archive& archive)
        {
            archive(position, facing);
        }
    };

    /// Where a walk along a path would end.
    struct Stride {
        glm::dvec3 point{0};
        std::size_t target = 0;
        double spare = 0; ///< Of the distance, if the path stops first.
        bool hasStopped = false;
    };

    Walker() = default;
    Walker(const glm::dvec3& position, const glm::dvec3& facing, double voxelSize = 1);

    /// Its up is away from the origin.
    static Walker onGlobe(const glm::dvec3& position, const glm::dvec3& facing);
    static Walker inAir(const glm::dvec3& position, const glm::dvec3& facing);
    static Walker inPlane(const glm::dvec2& position, const glm::dvec3& facing);

    /// Drops its path and any leap. If it was walking, it needs another path before it walks on.
    void moveTo(const glm::dvec3& position);

    [[nodiscard]] const std::optional<Pose>& gamesPose() const { return m_gamesPose; }
    void setGamesPose(const std::optional<Pose>& pose) { m_gamesPose = pose; }

    /// Where steering has it, whatever the game's pose.
    [[nodiscard]] Pose steeredPose() const { return {m_position, m_facing}; }

    /// Takes a path that starts at `nextFooting()`.
    void follow(std::vector<glm::dvec3> points, std::vector<Crossing> crossings = {});

    /// Drops the path and stands still, for the given reason.
    void halt(Status status);

    [[nodiscard]] FollowedPath& path() { return m_path; }
    [[nodiscard]] const FollowedPath& path() const { return m_path; }
    [[nodiscard]] std::span<const glm::dvec3> pathAhead() const { return m_path.ahead(); }

    /// In plan on voxels, and with the slope on a globe or in the air.
    [[nodiscard]] double lengthOfWalk(const glm::dvec3& from, const glm::dvec3& to) const
    {
        return glm::length(m_space == Space::Globe || flies() ? to - from : flattened(to - from));
    }

    /// To the end of a path, or at least `enough`.
    [[nodiscard]] double lengthLeftOn(const FollowedPath& path, double enough = HUGE_VAL) const;

    [[nodiscard]] Stride strideAlong(const FollowedPath& path, double distance) const;

    // Each of the moves below adds to `sweep`, unless that is null.

    /// It must be on the path's line.
    void take(const Stride& stride, FollowedPath& path, Sweep* sweep);

    /// Off any line. Over a step its feet rise and sink smoothly, toward `lift` above the ground.
    void glideTo(const SurfacePoint& footing, double lift, double mostSink, Sweep* sweep);

    void flyTo(const glm::dvec3& point, Sweep* sweep);

    /// It must go on by at least `runUp` before it is asked where it is.
    void beginLeap(const Leap& leap, double runUp, Sweep* sweep);

    /// Gives the distance that is left over once it has landed.
    double leapOn(double distance, Sweep* sweep);

    /// In an upright plane: where its body now is.
    void carry(const glm::dvec2& position, const glm::dvec2& footing, const glm::dvec2& nextFooting,
               bool isInMidLeap);

    /// Turns by at most the angle whose cosine is given, toward `direction` or else where it was told to
    /// look.
    void turn(double leastCosine, const std::optional<glm::dvec3>& direction = {});
    void lookAlong(const glm::dvec3& direction);
    /// Until it is let go, it keeps looking where it was last told to, wherever it walks.
    void holdGaze(bool holds) { m_holdsGaze = holds; }

    [[nodiscard]] Status status() const { return m_status; }
    [[nodiscard]] bool isInMidLeap() const { return m_leap.has_value(); }
    [[nodiscard]] const std::optional<Leap>& leapUnderWay() const { return m_leap; }
    [[nodiscard]] double shareOfLeap() const { return m_shareOfLeap; }
    [[nodiscard]] bool flies() const { return m_space == Space::Air; }
    [[nodiscard]] bool isOnGlobe() const { return m_space == Space::Globe; }
    [[nodiscard]] const glm::dvec3& facing() const { return m_gamesPose ? m_gamesPose->facing : m_facing; }
    [[nodiscard]] const glm::dvec3& position() const
    {
        return m_gamesPose ? m_gamesPose->position : m_position;
    }

    /// Over the latest tick, in units a second.
    [[nodiscard]] const glm::dvec3& velocity() const { return m_velocity; }
    void setVelocity(const glm::dvec3& velocity) { m_velocity = velocity; }

    [[nodiscard]] glm::dvec3 up() const
    {
        return isOnGlobe() ? glm::normalize(m_position) : glm::dvec3(0, 1, 0);
    }

    /// In an upright plane, the only other way that it can face.
    [[nodiscard]] glm::dvec3 left() const;

    /// A vector as seen from above. In an upright plane it keeps its height, as fields of view open upward
    /// there.
    [[nodiscard]] glm::dvec3 alongGround(const glm::dvec3& vector) const
    {
        if (m_space <= Space::Air)
            return flattened(vector);
        return isOnGlobe()
                   ? vector - m_position * (glm::dot(vector, m_position) / glm::dot(m_position, m_position))
                   : vector;
    }

    /// A unit direction along the ground of a place nearby, brought here without turning.
    [[nodiscard]] glm::dvec3 carried(const glm::dvec3& direction) const;

    /// The ground under it, or the nearer end of its leap: always a place to stand.
    [[nodiscard]] const glm::dvec3& footing() const { return m_footing.point; }
    [[nodiscard]] const glm::dvec3& nextFooting() const { return m_nextFooting; }

    /// Its polygon is the last that was known, and may be out of date.
    [[nodiscard]] const SurfacePoint& footingOnSurface() const { return m_footing; }

    template <typename Archive>
    void fields(Archive& archive)
    {
        archive(m_position, m_footing.point, m_footing.polygon, m_nextFooting, m_velocity, m_facing,
                m_wantedFacing, m_path, m_leap, m_shareOfLeap, m_status, m_gamesPose);
        if constexpr (Archive::isReading)
            archive.require(isSound(), "a body is out of range");
    }

private:
    enum class Space : std::uint8_t { Voxels, Air, Globe, Plane };

    [[nodiscard]] bool isSound() const;
    /// The height that keeps its feet on an even slope over the steps ahead. `path` has been aimed from
    /// there.
    [[nodiscard]] double evenHeightAt(const glm::dvec3& footing, const FollowedPath& path) const;
    void standAt(const glm::dvec3& footing, double height);
    void addToSweep(const glm::dvec3& point, Sweep* sweep) const;

    glm::dvec3 m_position{0};
    SurfacePoint m_footing;
    glm::dvec3 m_nextFooting{0};
    glm::dvec3 m_velocity{0};
    glm::dvec3 m_facing{1, 0, 0};
    glm::dvec3 m_wantedFacing{1, 0, 0};
    Status m_status = Status::Idle;
    Space m_space = Space::Voxels;
    bool m_holdsGaze = false; ///< Each tick says anew, so it is not saved.
    FollowedPath m_path;
    double m_voxelSize = 1;
    double m_shareOfLeap = 0;
    std::optional<Leap> m_leap;
    std::optional<Pose> m_gamesPose;
};

} // namespace waywright
