#include "core/debugger/query_verdicts.h"

#include "core/base/text.h"
#include "core/level/places.h"

#include <fmt/core.h>
#include <glm/geometric.hpp>

namespace waywright {
namespace {

std::string whyItLost(const Candidate& candidate, const QueryReport& report)
{
    if (report.winner < 0)
        return "It was not picked";
    const Candidate& winner = report.candidates[report.winner];
    if (candidate.score >= winner.score)
        return report.query->terms.empty() ? "It would do, but with no score the first that passes wins"
                                           : "It scored the same as the winner, which was made first";
    const auto lossAt = [&](std::size_t term) {
        return report.query->terms[term].weight *
               (report.meritOf(term, winner.values[term]) - report.meritOf(term, candidate.values[term]));
    };
    std::size_t worst = 0;
    for (std::size_t term = 1; term < candidate.values.size(); ++term)
        worst = lossAt(term) > lossAt(worst) ? term : worst;
    return fmt::format("It scored {} against the winner's {}, and lost most on {}: {} against {}",
                       formatRounded(candidate.score, 3), formatRounded(winner.score, 3),
                       report.query->terms[worst].value.text, formatRounded(candidate.values[worst]),
                       formatRounded(winner.values[worst]));
}

} // namespace

std::string nameOf(const Candidate& candidate, const LoadedLevel& loaded)
{
    const std::string what = candidate.entity != nobody ? loaded.nameOf(candidate.entity)
                             : candidate.place >= 0     ? loaded.places[candidate.place].source.name
                             : !candidate.cover         ? ""
                             : candidate.cover->isHigh  ? "high cover"
                                                        : "low cover";
    return (what.empty() ? "" : what + " at ") + describePoint(*loaded.level, candidate.point);
}

std::string verdictOn(int candidate, const QueryReport& report, const LoadedLevel& loaded)
{
    const Candidate& judged = report.candidates[candidate];
    switch (judged.fate) {
    case Candidate::Fate::Filtered:
        return fmt::format("Filter {} refused it: {}", judged.cause + 1,
                           report.query->filters[judged.cause].text);
    case Candidate::Fate::Claimed:
        return fmt::format("{} had claimed it, or a spot within {} of it", loaded.nameOf(judged.cause),
                           formatRounded(report.query->claim));
    case Candidate::Fate::NoPath: return loaded.nameOf(report.asker) + " had no path to it";
    case Candidate::Fate::Untried:
        return "It was not tried: the query gave up after eight better ones failed a filter that searches";
    case Candidate::Fate::Scored: break;
    }
    return candidate == report.winner ? "It won, with a score of " + formatRounded(judged.score, 3)
                                      : whyItLost(judged, report);
}

std::string summaryOf(const QueryReport& report, const LoadedLevel& loaded)
{
    if (report.candidates.empty())
        return report.spread.middle ? "The generator made no candidates round " +
                                          describePoint(*loaded.level, *report.spread.middle)
                                    : "The generator made no candidates, as they were to be round nobody";
    std::vector<std::string> refusals;
    const auto addCount = [&](Candidate::Fate fate, int cause, const std::string& why) {
        const auto count = std::ranges::count_if(report.candidates, [&](const Candidate& each) {
            return each.fate == fate && (cause < 0 || each.cause == cause);
        });
        if (count > 0)
            refusals.push_back(fmt::format("{} {}", count, why));
    };
    for (int filter = 0; filter < std::ssize(report.query->filters); ++filter)
        addCount(Candidate::Fate::Filtered, filter, fmt::format("refused by filter {}", filter + 1));
    addCount(Candidate::Fate::Claimed, -1, "claimed");
    addCount(Candidate::Fate::NoPath, -1, "with no path");
    addCount(Candidate::Fate::Untried, -1, "not tried");
    const std::string all = counted(report.candidates.size(), "candidate");
    return (report.winner >= 0
                ? fmt::format("The best of {} is {}", all, nameOf(report.candidates[report.winner], loaded))
                : "No winner among " + all) +
           (refusals.empty() ? "" : " (" + joined(refusals, ", ") + ")");
}

int candidateNear(const glm::dvec3& point, const QueryReport& report)
{
    const auto distanceOf = [&](const Candidate& each) { return glm::distance(each.point, point); };
    const auto nearest = std::ranges::min_element(report.candidates, {}, distanceOf);
    return nearest != report.candidates.end() && distanceOf(*nearest) <= 0.75 * report.spread.spacing
               ? static_cast<int>(nearest - report.candidates.begin())
               : -1;
}

std::string whyNotThere(const glm::dvec3& point, const QueryReport& report, const LoadedLevel& loaded)
{
    if (const int candidate = candidateNear(point, report); candidate >= 0)
        return verdictOn(candidate, report, loaded);
    const Spread& spread = report.spread;
    if (!spread.middle)
        return summaryOf(report, loaded);
    const std::string& generator = report.query->generator.name;
    if (const double distance = distanceBetween(*loaded.level, *spread.middle, point);
        distance < spread.nearest || distance > spread.farthest)
        return fmt::format("It is {} from the middle, and the generator {} {}", formatRounded(distance),
                           distance < spread.nearest ? "begins at" : "reaches",
                           formatRounded(std::clamp(distance, spread.nearest, spread.farthest)));
    if (generator == "cover")
        return "There is no cover of that sort there";
    if (generator == "places" || generator == "actors")
        return fmt::format("None of the {} that it chooses among is there", generator);
    return generator == "scatter" ? "None of its random points fell there"
                                  : "The generator found nowhere to stand there, on the level of its middle";
}

} // namespace waywright
