#pragma once

#include "core/base/prefetch.h"
#include "core/navigation/navigator.h"

namespace waywright {

/// A path, and how far along it a body has got. Copies share the points, so snapshots stay small.
class FollowedPath {
public:
    enum class Lines : std::uint8_t {
        Draped,  ///< They lie on the ground, so a body that is on one needs no other test.
        Sketched ///< They only show the way.
    };

    FollowedPath() = default;

    /// The body is at the first point.
    explicit FollowedPath(std::vector<glm::dvec3> points, std::vector<Crossing> crossings = {},
                          Lines lines = Lines::Draped);

    [[nodiscard]] bool exists() const { return m_shared != nullptr; }
    [[nodiscard]] bool isSketched() const { return m_shared->lines == Lines::Sketched; }
    [[nodiscard]] bool hasCrossings() const { return m_shared && !m_shared->crossings.empty(); }

    [[nodiscard]] std::span<const glm::dvec3> points() const
    {
        return m_shared ? std::span(m_shared->points) : std::span<const glm::dvec3>();
    }

    /// The place among the points of the one that the body walks to.
    [[nodiscard]] std::size_t target() const { return m_target; }
    [[nodiscard]] std::span<const glm::dvec3> ahead() const { return points().subspan(m_target); }

    /// Whether the body is on the line that leads to its target.
    [[nodiscard]] bool isOnLine() const { return m_isOnLine; }

    // Each starts to load what the next one reads.
    [[gnu::always_inline]] void prefetchHeader() const { prefetch(m_shared.get()); }
    [[gnu::always_inline]] void prefetchTarget() const { prefetch(ahead().data()); }

    /// Nothing if that point is reached on foot.
    [[nodiscard]] std::optional<NavLink::Kind> leapTo(std::size_t index) const;

    /// Whether a walk cannot go on past that point, as the path ends there or takes a leap.
    [[nodiscard]] bool stopsAt(std::size_t index) const
    {
        return index + 1 >= points().size() || (hasCrossings() && leapTo(index + 1));
    }

    void aimAt(std::size_t target, bool isOnLine)
    {
        m_target = target;
        m_isOnLine = isOnLine && !isSketched();
    }

    void stray() { m_isOnLine = false; }

    /// Takes `way` in place of all before the point at `index`, where it ends.
    void rejoinBy(PathResult way, std::size_t index);

    template <typename Archive>
    void fields(Archive& archive)
    {
        archive(m_shared, m_target, m_isOnLine);
        if constexpr (Archive::isReading)
            archive.require(isSound(), "a path is out of range");
    }

private:
    struct Shared {
        std::vector<glm::dvec3> points;
        std::vector<Crossing> crossings;
        Lines lines = Lines::Draped;

        template <typename Archive>
        void fields(Archive& archive)
        {
            archive(points, crossings, lines);
        }
    };

    [[nodiscard]] bool isSound() const;

    std::shared_ptr<const Shared> m_shared;
    std::size_t m_target = 0;
    bool m_isOnLine = false;
};

} // namespace waywright
