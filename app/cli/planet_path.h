#pragma once

#include "app/cli/command.h"
#include "core/navigation/navigator.h"
#include "core/navigation/planet/planet.h"

namespace waywright {

/// `latitude,longitude`. `option` is for the error.
Result<glm::dvec3> parseDirection(std::string_view option, std::string_view text);

/// For a path that was found by the search in `trace`.
Report reportPathOn(const Planet& planet, const PathResult& path, const std::shared_ptr<const Trace>& trace);

} // namespace waywright
