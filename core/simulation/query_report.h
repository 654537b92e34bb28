#pragma once

#include "core/behavior/queries/query.h"
#include "core/simulation/tactics.h"

namespace waywright {

/// Something near a point that blocks the sight of one who crouches there.
struct Cover {
    glm::dvec3 direction{0};        ///< That it guards, with a length of 1.
    bool isHigh = false;            ///< It also hides one who stands.
    std::optional<glm::dvec3> peek; ///< Where to stand to see past it.
};

struct Candidate {
    enum class Fate : std::uint8_t {
        Scored,
        Filtered, ///< `cause` is the filter, as they are listed.
        Claimed,  ///< `cause` is the teammate.
        NoPath,
        Untried ///< So many better ones failed a filter with a search of its own that the query gave up.
    };

    glm::dvec3 point{0};
    EntityId entity = nobody;
    int place = -1; ///< Among the loaded level's.
    std::optional<Cover> cover;
    Fate fate = Fate::Scored;
    int cause = -1;
    double score = 0;           ///< From 0 to 1.
    std::vector<double> values; ///< Of its terms. Empty if it was refused before they were worked out.

    [[nodiscard]] bool stands() const { return fate == Fate::Scored; }
};

/// The ground that a generator covers.
struct Spread {
    std::optional<glm::dvec3> middle; ///< Nothing if it was to be round nobody.
    double nearest = 0;
    double farthest = 0;
    double spacing = 1; ///< Between its points, about.
};

/// All that one run of a query found.
struct QueryReport {
    /// The least and the greatest finite value of a term.
    struct Span {
        double low = HUGE_VAL;
        double high = -HUGE_VAL;
        bool hasLower = false;  ///< Whether any value is minus infinity,
        bool hasHigher = false; ///< or plus.
    };

    std::shared_ptr<const Query> query;
    EntityId asker = nobody;
    Question question;
    glm::dvec3 askerAt{0};
    std::optional<glm::dvec3> targetAt;
    Spread spread;
    std::vector<Candidate> candidates;
    std::vector<Span> spans;
    int winner = -1;
    std::size_t work = 0; ///< In nodes of a search, or as long as those take.

    /// What a term's value earns, from 0 for the worst of all to 1 for the best.
    [[nodiscard]] double meritOf(std::size_t term, double value) const
    {
        // An infinite value, such as the time since a visit that never was, lies beyond all others.
        constexpr double beyond = 0.1;
        const auto [low, high, hasLower, hasHigher] = spans[term];
        if (std::isnan(value))
            return 0;
        if (std::isfinite(value) && low == high && hasLower == hasHigher)
            return hasLower ? 0.5 : 1;
        const double share = std::isinf(value) ? (value > 0 ? 1 : 0)
                             : low == high     ? (hasLower ? 1 : 0)
                                               : std::lerp(hasLower ? beyond : 0, hasHigher ? 1 - beyond : 1,
                                                       (value - low) / (high - low));
        return query->terms[term].prefersLow ? 1 - share : share;
    }
};

} // namespace waywright
