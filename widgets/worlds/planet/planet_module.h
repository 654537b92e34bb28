#pragma once

#include "widgets/worlds/kind/editor_module.h"

namespace waywright {

EditorModule planetModule();

} // namespace waywright
