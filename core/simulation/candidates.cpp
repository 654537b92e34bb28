#include "core/simulation/candidates.h"

#include "core/geometry/trigonometry.h"
#include "core/level/places.h"
#include "core/simulation/archived_fields.h"
#include "core/simulation/cover.h"
#include "core/simulation/level_rules.h"
#include "core/simulation/occupying.h"

#include <numbers>
#include <set>

namespace waywright {
namespace {

constexpr double fullTurn = 2 * std::numbers::pi;

/// An expression can give any number, or none.
double boundedNumber(const Value& value, double lowest, double highest)
{
    return std::fmin(std::fmax(value.number(), lowest), highest);
}

} // namespace

CandidateSource::CandidateSource(const SenseContext& context, Generator generator,
                                 std::vector<Value> arguments)
    : m_context(context), m_generator(generator), m_arguments(std::move(arguments)),
      m_fillsSpace(context.actor().walker.flies())
{
    constexpr double widestCover = 48;
    const Value& around = m_arguments[0];
    const auto middle = around.type == Type::Entity && around.entity() != nobody
                            ? context.state().actors[around.entity()].walker.nextFooting()
                            : context.placeOf(around);
    m_spread.middle = middle && isWithinAnyLevel(*middle) ? middle : std::nullopt;
    const std::vector<ParameterSpec>& parameters =
        generatorSpecs()[static_cast<std::size_t>(generator)].parameters;
    const auto numberAt = [&](std::size_t index) {
        return boundedNumber(m_arguments[index], parameters[index].lowest, parameters[index].highest);
    };
    m_spread.farthest = numberAt(generator == Generator::Rings ? 2 : 1);
    if (generator == Generator::Rings)
        std::tie(m_spread.nearest, m_spread.farthest) = std::minmax({numberAt(1), numberAt(2)});
    if (generator == Generator::Cover)
        m_spread.farthest = std::min(m_spread.farthest, widestCover);
    if (generator == Generator::Rings || generator == Generator::Grid)
        m_spread.spacing = numberAt(m_arguments.size() - 1);
    if (generator != Generator::Rings && generator != Generator::Grid &&
        (generator != Generator::Cover || !m_fillsSpace))
        return;
    const auto countWith = [&](double spacing) {
        const double outer = m_spread.farthest / spacing;
        const double band = std::max(1.0, outer - m_spread.nearest / spacing);
        const double inner = std::max(0.0, outer - band);
        return m_fillsSpace ? 2 * fullTurn / 3 * (outer * outer * outer - inner * inner * inner)
                            : fullTurn / 2 * (outer * outer - inner * inner);
    };
    while (countWith(m_spread.spacing) > mostCandidates)
        m_spread.spacing *= 1.125;
}

std::vector<glm::dvec3> CandidateSource::ringOffsets() const
{
    const auto [middle, nearest, farthest, spacing] = m_spread;
    const auto stepsIn = [apart = spacing](double length) {
        return static_cast<int>(std::lround(length / apart));
    };
    std::vector<glm::dvec3> offsets;
    const auto addCircle = [&](double radius, double height) {
        // In eights, so that there is always a point straight along a corridor.
        const int count = 8 * std::max(1, stepsIn(fullTurn * radius / 8));
        for (int index = 0; index < count; ++index)
            offsets.emplace_back(radius * cosineOf(fullTurn * index / count), height,
                                 radius * sineOf(fullTurn * index / count));
    };
    const int rings = std::max(1, stepsIn(farthest - nearest));
    for (int ring = 0; ring < rings; ++ring) {
        const double radius = nearest + (farthest - nearest) * (ring + 0.5) / rings;
        const int tiers = m_fillsSpace ? std::max(2, stepsIn(fullTurn * radius / 4)) : 1;
        for (int tier = 1 - tiers; tier < tiers; ++tier)
            addCircle(radius * cosineOf(fullTurn / 4 * tier / tiers),
                      radius * sineOf(fullTurn / 4 * tier / tiers));
    }
    return offsets;
}

std::vector<glm::dvec3> CandidateSource::gridOffsets() const
{
    const auto steps = static_cast<int>(m_spread.farthest / m_spread.spacing);
    const glm::ivec3 corner(steps, m_fillsSpace ? steps : 0, steps);
    std::vector<glm::dvec3> offsets;
    CellBox::spanning(-corner, corner).forEachCell([&](const glm::ivec3& cell) {
        if (const glm::dvec3 offset = glm::dvec3(cell) * m_spread.spacing;
            glm::length(offset) <= m_spread.farthest)
            offsets.push_back(offset);
    });
    return offsets;
}

std::vector<glm::dvec3> CandidateSource::scatteredOffsets() const
{
    Random& dice = m_context.dice();
    std::vector<glm::dvec3> offsets(
        static_cast<std::size_t>(boundedNumber(m_arguments[2], 1, mostCandidates)));
    for (glm::dvec3& offset : offsets) {
        const double angle = fullTurn * dice.unit();
        const double rise = m_fillsSpace ? 2 * dice.unit() - 1 : 0;
        const double level = std::sqrt(1 - rise * rise);
        offset = glm::dvec3(level * cosineOf(angle), rise, level * sineOf(angle)) *
                 (m_spread.farthest * dice.unit());
    }
    return offsets;
}

bool CandidateSource::isInReach(const glm::dvec3& point, double slack) const
{
    const double distance = distanceBetween(m_context.level(), *m_spread.middle, point);
    return distance >= m_spread.nearest - slack && distance <= m_spread.farthest + slack;
}

std::vector<Candidate> CandidateSource::onGround(const std::vector<glm::dvec3>& offsets) const
{
    // Ground that rises or falls takes a point farther away. So does a middle that is in the air.
    const double slack = m_spread.spacing / 2;
    const glm::dvec3 under =
        m_context.rules().groundNear(m_context, *m_spread.middle, {}).value_or(*m_spread.middle);
    std::vector<Candidate> candidates;
    candidates.reserve(offsets.size());
    std::set<std::array<double, 3>> known;
    for (const glm::dvec3& offset : offsets) {
        const auto point = m_context.rules().groundNear(m_context, *m_spread.middle, offset);
        if (!point || !isInReach(*point, slack + glm::distance(under, *m_spread.middle)))
            continue;
        // Points that fall, or that are held between two heights, land on each other.
        const bool mayCoincide = m_fillsSpace || m_context.level().traits().hasGaits;
        if (const glm::dvec3 cell = glm::round(*point / slack);
            !mayCoincide || known.insert({cell.x, cell.y, cell.z}).second)
            candidates.push_back({*point});
    }
    return candidates;
}

std::vector<Candidate> CandidateSource::places() const
{
    std::vector<Candidate> candidates;
    const std::vector<LoadedPlace>& all = m_context.loaded().places;
    for (int index = 0; index < std::ssize(all); ++index) {
        if (all[index].hasTag(m_arguments[2].symbol()) && isInReach(all[index].point))
            candidates.push_back({.point = footingAt(m_context, all[index]), .place = index});
    }
    return candidates;
}

std::optional<Cover> CandidateSource::wantedCoverAt(const glm::dvec3& point) const
{
    const auto found = coverAt(m_context, point, m_arguments[2]);
    return found && m_arguments[3].symbol() != symbolOf(found->isHigh ? "low" : "high") ? found
                                                                                        : std::nullopt;
}

std::vector<Candidate> CandidateSource::cover() const
{
    std::vector<Candidate> candidates;
    const auto consider = [&](const glm::dvec3& point) {
        if (auto found = isInReach(point) ? wantedCoverAt(point) : std::nullopt)
            candidates.push_back({.point = point, .cover = found});
    };
    if (m_fillsSpace) {
        for (const Candidate& each : onGround(gridOffsets()))
            consider(each.point);
    } else {
        std::ranges::for_each(
            m_context.rules().groundAround(*m_context.navigator(), *m_spread.middle, m_spread.farthest),
            consider);
    }
    return candidates;
}

std::vector<Candidate> CandidateSource::actors() const
{
    const Symbol team = m_arguments[2].symbol();
    std::vector<Candidate> candidates;
    for (EntityId id = 0; id < std::ssize(m_context.state().actors); ++id) {
        const glm::dvec3& point = m_context.state().actors[id].walker.footing();
        if (id != m_context.self() && (team == Symbol::Empty || team == m_context.loaded().roles[id].team) &&
            m_context.healthOf(id) > 0 && isInReach(point))
            candidates.push_back({point, id});
    }
    return candidates;
}

std::vector<Candidate> CandidateSource::generate() const
{
    if (!m_spread.middle)
        return {};
    switch (m_generator) {
    case Generator::Rings: return onGround(ringOffsets());
    case Generator::Grid: return onGround(gridOffsets());
    case Generator::Scatter: return onGround(scatteredOffsets());
    case Generator::Places: return places();
    case Generator::Cover: return cover();
    case Generator::Actors: break;
    }
    return actors();
}

bool CandidateSource::couldMake(const Candidate& candidate) const
{
    // One that is round the asker moves with it, and so says nothing of where it is going.
    const bool isRoundAsker = m_arguments[0] == Value::ofEntity(m_context.self());
    if (!m_spread.middle || (!isRoundAsker && !isInReach(candidate.point, m_spread.spacing)))
        return false;
    if (m_generator == Generator::Actors)
        return m_context.healthOf(candidate.entity) > 0;
    return m_generator != Generator::Cover || wantedCoverAt(candidate.point);
}

} // namespace waywright
