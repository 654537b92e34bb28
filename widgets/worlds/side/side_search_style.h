#pragma once

#include "widgets/search/search_style.h"

namespace waywright {

const SearchStyle& sideViewSearchStyle();

} // namespace waywright
