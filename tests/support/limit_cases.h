#pragma once

#include "core/exchange/settings/import_settings.h"
#include "tests/support/fixtures.h"

namespace waywright {

/// A file at or past one of the limits in docs/formats.md.
struct LimitCase {
    Path path;
    std::string cause; ///< Part of its refusal; empty if it is within the limit.
    ImportSettings settings;

    /// The first error in opening and checking it; empty if there is none.
    [[nodiscard]] std::string verdict() const;
};

std::vector<LimitCase> writeLimitCases(Scratch& scratch);

} // namespace waywright
