#pragma once

#include "widgets/worlds/kind/editor_module.h"

namespace waywright {

EditorModule sideViewModule();

} // namespace waywright
