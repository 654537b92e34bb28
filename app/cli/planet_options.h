#pragma once

#include "app/cli/options.h"
#include "core/navigation/planet/planet.h"

namespace waywright {

/// The mesh that `LEVEL` names, with `--kind planet`.
Result<std::shared_ptr<const Planet>> openPlanet(const LevelOptions& options);

/// Of `--agent`; 0 if none is named.
Result<double> radiusOnPlanet(const SearchOptions& options);

/// `latitude,longitude`. `option` is for the error.
Result<glm::dvec3> parseDirection(std::string_view option, std::string_view text);

} // namespace waywright
