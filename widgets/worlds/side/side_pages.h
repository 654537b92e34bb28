#pragma once

#include "widgets/panels/kind_pages.h"

namespace waywright {

const KindPages& sideViewPages();
void presentShape(const Page& page);

} // namespace waywright
