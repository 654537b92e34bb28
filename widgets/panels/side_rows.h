#pragma once

#include "widgets/panels/page.h"

namespace waywright {

// The rows that the pages of a level, a zone and an agent have for side views.

void presentSideViewRows(const Page& page);
void presentRectangleRows(const Page& page, const Zone& zone);
void presentBodyInSideView(const Page& page, const Agent& agent, const AgentEdit& edit);
void presentGaitAndWits(const Page& page, const Agent& agent, const AgentEdit& edit);

} // namespace waywright
