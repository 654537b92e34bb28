#pragma once

namespace waywright {

class MainWindow;

/// Builds the menu bar and the main tool bar. Every key of the editor is set here or on a tool, and is in a
/// menu.
void buildMenus(MainWindow& window);

} // namespace waywright
