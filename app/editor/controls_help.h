#pragma once

class QWidget;

namespace waywright {

/// A dialog that lists what the mouse does, and the keys that no menu shows.
void showControls(QWidget& window);

} // namespace waywright
