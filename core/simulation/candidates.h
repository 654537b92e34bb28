#pragma once

#include "core/simulation/query_report.h"
#include "core/simulation/sense_context.h"

namespace waywright {

/// A generator that would make more widens its spacing.
constexpr int mostCandidates = 1500;

/// A generator with the values of its parameters. Their positions are points of the world.
class CandidateSource {
public:
    CandidateSource(const SenseContext& context, Generator generator, std::vector<Value> arguments);

    [[nodiscard]] const Spread& spread() const { return m_spread; }
    [[nodiscard]] std::vector<Candidate> generate() const;

    /// Whether an earlier pick is still of the sort that it makes.
    [[nodiscard]] bool couldMake(const Candidate& candidate) const;

private:
    [[nodiscard]] std::vector<glm::dvec3> ringOffsets() const;
    [[nodiscard]] std::vector<glm::dvec3> gridOffsets() const;
    [[nodiscard]] std::vector<glm::dvec3> scatteredOffsets() const;
    [[nodiscard]] std::vector<Candidate> onGround(const std::vector<glm::dvec3>& offsets) const;
    [[nodiscard]] std::vector<Candidate> places() const;
    [[nodiscard]] std::vector<Candidate> cover() const;
    [[nodiscard]] std::vector<Candidate> actors() const;
    [[nodiscard]] std::optional<Cover> wantedCoverAt(const glm::dvec3& point) const;
    [[nodiscard]] bool isInReach(const glm::dvec3& point, double slack = 0) const;

    const SenseContext& m_context;
    Generator m_generator;
    std::vector<Value> m_arguments;
    bool m_fillsSpace; ///< Or else it covers the ground.
    Spread m_spread;
};

} // namespace waywright
