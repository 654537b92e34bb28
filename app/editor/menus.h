#pragma once

#include <QAction>

namespace waywright {

class Document;
class MainWindow;

/// Builds the menu bar and the main tool bar. Every key of the editor is set here or on a tool, and is in a
/// menu.
void buildMenus(MainWindow& window);

/// Keeps them disabled while a level of another kind is shown.
void offerOnlyForVoxels(const QList<QAction*>& actions, const Document& document);

} // namespace waywright
