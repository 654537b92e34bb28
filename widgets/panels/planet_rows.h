#pragma once

#include "widgets/panels/page.h"

namespace waywright {

/// The land and the sea of the planet that is shown.
void presentPlanetRows(const Page& page);

/// Where a zone on a planet lies.
void presentCircleRows(const Page& page, const Zone& zone);

} // namespace waywright
