#pragma once

#include "core/worlds/side/side_kind.h"
#include "widgets/document/document.h"

namespace waywright {

inline bool showsSideView(const Document& document)
{
    return document.level() != nullptr && isSideView(*document.level());
}

} // namespace waywright
