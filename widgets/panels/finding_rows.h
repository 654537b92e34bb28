#pragma once

#include "widgets/panels/page.h"

namespace waywright {

/// What the selected query has found, and the verdict on the spot that was clicked.
void presentFindings(const Page& page, QuerySession& session);

/// Who asks it on the map, and about whom.
void presentSetup(const Page& page, QuerySession& session);

} // namespace waywright
