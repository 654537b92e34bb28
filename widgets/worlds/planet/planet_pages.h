#pragma once

#include "widgets/panels/kind_pages.h"

namespace waywright {

const KindPages& planetPages();
void presentStructure(const Page& page);

} // namespace waywright
