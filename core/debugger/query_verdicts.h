#pragma once

#include "core/simulation/loaded_level.h"
#include "core/simulation/query_report.h"

namespace waywright {

/// Such as "Ann, bench at 3, 1, 4" or "low cover at 3, 1, 4".
std::string nameOf(const Candidate& candidate, const LoadedLevel& loaded);

/// Why it won, lost or was refused, in one sentence.
std::string verdictOn(int candidate, const QueryReport& report, const LoadedLevel& loaded);

/// The winner, and what became of the rest.
std::string summaryOf(const QueryReport& report, const LoadedLevel& loaded);

/// The one that stands for a point, or -1 if none is near.
int candidateNear(const glm::dvec3& point, const QueryReport& report);

/// The verdict on that one; or else why the generator made none there.
std::string whyNotThere(const glm::dvec3& point, const QueryReport& report, const LoadedLevel& loaded);

} // namespace waywright
