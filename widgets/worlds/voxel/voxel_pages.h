#pragma once

#include "widgets/panels/kind_pages.h"

namespace waywright {

const KindPages& voxelPages();

} // namespace waywright
