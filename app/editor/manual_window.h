#pragma once

#include <QString>

class QWidget;

namespace waywright {

/// Shows a page of the manual, such as `guides/window.md`, in a window that stays open beside the editor.
void showManual(QWidget& editor, const QString& page);

} // namespace waywright
