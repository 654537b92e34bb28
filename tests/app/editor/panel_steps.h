#pragma once

#include "tests/app/editor/designer.h"

class QPushButton;

namespace waywright {

// What a designer does in the outline, the menus and dialogs, on any kind of level.

void pickInOutline(Designer& designer, const Subject& subject);
QStringList outlineGroupsOf(Designer& designer);
QStringList reachableCommandNames(Designer& designer);

/// Works the next dialog, and cancels it if that leaves it open.
void workNextDialog(Designer& designer, const std::function<void(QWidget&)>& work);
QPushButton* dialogButtonNamed(const QWidget& dialog, const QString& text);

/// With each subject selected, and every dialog cancelled. After each command their level must have nothing
/// of a voxel level's and keep its kind, and undoing must bring the project back.
void tryEveryCommand(Designer& designer, const std::vector<Subject>& subjects,
                     const std::function<bool(const Level&)>& hasKeptItsKind);

} // namespace waywright
