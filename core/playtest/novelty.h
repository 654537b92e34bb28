#pragma once

#include "core/playtest/compass.h"

#include <unordered_set>

namespace waywright {

/// A stage of the play, in which every place is worth reaching anew.
struct Chapter {
    /// What lasts, such as doors and goals met; that with one thing that the player has provoked; or with
    /// all.
    enum class Kind : std::uint8_t { Story, Provocation, Commotion };
    static constexpr std::size_t kindCount = 3;

    std::uint64_t key = 0;
    Kind kind = Kind::Story;
};

/// Tells the moments of runs apart, coarsely enough that a search can try them all.
class Novelty {
public:
    explicit Novelty(const Quest& quest);

    /// Of the run in which the player does nothing: what happens there is not provoked.
    void takeAsUsual(const World& world);

    [[nodiscard]] std::vector<Chapter> chaptersOf(const JudgedRun& run, const Bearing& bearing) const;

    /// The same for points that are near each other.
    [[nodiscard]] std::uint64_t placeOf(const glm::dvec3& point, Chapter::Kind kind) const;

private:
    std::unordered_set<std::uint64_t> m_usual;
    double m_cellSize = 1;
};

/// The order matters.
inline std::uint64_t mixed(std::uint64_t key, std::integral auto more)
{
    return Random(key ^ Random(static_cast<std::uint64_t>(more)).next()).next();
}

} // namespace waywright
