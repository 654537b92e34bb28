#pragma once

#include "widgets/map/tool.h"

namespace waywright {

class Document;
class RunController;

/// Selects what lies in a rectangle of the view; with Shift, as well as what is selected. During a run it
/// takes only NPCs.
std::unique_ptr<Drag> dragSelectionBox(Document& document, const RunController& runs, const ToolInput& input);

/// Moves the selected things; with Shift, turns them.
std::unique_ptr<Drag> dragThings(Document& document, const ToolInput& input);

} // namespace waywright
