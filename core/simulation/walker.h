#pragma once

#include "core/navigation/navigator.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <memory>
#include <span>

namespace waywright {

/// A body on its way along paths. It always finishes the move that it is in before it takes a new
/// path, so it never leaves the moves that the navigator allows. On a globe there are no moves: it can stop
/// or turn anywhere, and its footing is where it is. In an upright plane the physics carries it, and it faces
/// left or right.
class Walker {
public:
    enum class Status : std::uint8_t { Idle, Walking, Arrived, Failed };

    /// A move along a designer's link.
    struct Leap {
        glm::dvec3 from{0};
        glm::dvec3 to{0};
        NavLink::Kind kind = NavLink::Kind::Jump;

        template <typename Archive>
        void fields(Archive& archive)
        {
            archive(from, to, kind);
        }
    };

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

    Walker() = default;
    Walker(const glm::dvec3& position, const glm::dvec3& facing);

    /// Its up is away from the origin.
    static Walker onGlobe(const glm::dvec3& position, const glm::dvec3& facing);
    static Walker inPlane(const glm::dvec2& position, const glm::dvec3& facing);

    /// Drops its path and the move that it is in. If it was walking, it needs another path before it walks
    /// on.
    void moveTo(const glm::dvec3& position);

    [[nodiscard]] const std::optional<Pose>& gamesPose() const { return m_gamesPose; }
    void setGamesPose(const std::optional<Pose>& pose) { m_gamesPose = pose; }

    /// Where steering has it, whatever the game's pose.
    [[nodiscard]] Pose steeredPose() const { return {steeredPosition(), m_facing}; }

    /// Takes a path that starts at `nextFooting()`.
    void follow(std::vector<glm::dvec3> path);

    /// Says which moves are leaps, on this path and on any detour from it.
    void expectLeaps(std::vector<Leap> leaps);

    /// Nothing for a walk.
    [[nodiscard]] std::optional<NavLink::Kind> leapBetween(const glm::dvec3& from,
                                                           const glm::dvec3& to) const;

    /// Drops the path and stands still, for the given reason.
    void halt(Status status);

    using Gate = std::function<bool(const glm::dvec3& from, const glm::dvec3& to)>;

    /// Goes up to `distance` along the path, measured in plan, and turns toward where it goes. It waits
    /// before any move that `mayMove` refuses. A teleport is put to that as a move from its end to its end.
    void advance(double distance, const Gate& mayMove);

    /// Goes up to `distance` along a path that lies on the ground, slopes included.
    void advanceOnGlobe(double distance, const std::function<void(const glm::dvec3&)>& passes);
    /// It keeps its path, and its facing as nearly as the new up allows.
    void placeOnGlobe(const glm::dvec3& position);

    /// In an upright plane: where its body now is.
    void carry(const glm::dvec2& position, const glm::dvec2& footing, const glm::dvec2& nextFooting,
               bool isInMidLeap);
    void passPoints(std::size_t count) { m_target += count; }

    /// A move that is on no path. It must be standing at `nextFooting()`.
    void beginMove(const glm::dvec3& to);

    /// Goes on with the move that it is in, and no farther. True once it has ended.
    bool finishMove(double distance);

    /// Turns by at most the angle whose cosine is given, toward where it walks or was told to look.
    void turn(double leastCosine);
    void lookAlong(const glm::dvec3& direction);

    [[nodiscard]] bool isInMidLeap() const { return m_leap && m_fraction < 1; }
    [[nodiscard]] Status status() const { return m_status; }
    [[nodiscard]] std::optional<NavLink::Kind> leapUnderWay() const
    {
        return isInMidLeap() ? m_leap : std::nullopt;
    }
    [[nodiscard]] const glm::dvec3& facing() const { return m_gamesPose ? m_gamesPose->facing : m_facing; }
    [[nodiscard]] glm::dvec3 position() const
    {
        return m_gamesPose ? m_gamesPose->position : steeredPosition();
    }
    [[nodiscard]] glm::dvec3 up() const;
    /// In an upright plane, the only other way that it can face.
    [[nodiscard]] glm::dvec3 left() const;
    /// A vector as seen from above. In an upright plane it keeps its height, as fields of view open upward
    /// there.
    [[nodiscard]] glm::dvec3 alongGround(const glm::dvec3& vector) const;
    /// A unit direction along the ground of a place nearby, brought here without turning.
    [[nodiscard]] glm::dvec3 carried(const glm::dvec3& direction) const;

    /// The nearer end of the move that it is in: always a place to stand.
    [[nodiscard]] const glm::dvec3& footing() const { return m_fraction < 0.5 ? m_from : m_to; }
    [[nodiscard]] const glm::dvec3& nextFooting() const { return m_to; }

    /// The points still ahead.
    [[nodiscard]] std::span<const glm::dvec3> pathAhead() const;

    template <typename Archive>
    void fields(Archive& archive)
    {
        archive(m_from, m_to, m_fraction, m_facing, m_wantedFacing, m_path, m_target, m_leaps, m_leap,
                m_status, m_gamesPose);
        if (m_inPlane)
            archive(*m_inPlane);
        if constexpr (Archive::isReading)
            archive.require(isSound(), "a body is out of range");
    }

private:
    [[nodiscard]] bool isSound() const;
    [[nodiscard]] glm::dvec3 steeredPosition() const;
    [[nodiscard]] double lengthOfMove() const;

    glm::dvec3 m_from{0};
    glm::dvec3 m_to{0};
    double m_fraction = 1; ///< Of the move from `m_from` to `m_to`.
    glm::dvec3 m_facing{1, 0, 0};
    glm::dvec3 m_wantedFacing{1, 0, 0};
    std::shared_ptr<const std::vector<glm::dvec3>> m_path; ///< Shared, so that snapshots stay small.
    std::size_t m_target = 0; ///< The place in the path of the point that it walks to.
    std::shared_ptr<const std::vector<Leap>> m_leaps; ///< Null if there are none.
    std::optional<NavLink::Kind> m_leap;              ///< Of the move that it is in.
    std::optional<glm::dvec2> m_inPlane; ///< Its position there; `m_from` and `m_to` are its footings.
    std::optional<Pose> m_gamesPose;
    Status m_status = Status::Idle;
    bool m_isOnGlobe = false;
};

} // namespace waywright
