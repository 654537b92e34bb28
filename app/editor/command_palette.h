#pragma once

namespace waywright {

class MainWindow;

/// Finds any command of the menus, and anything in the project, by its name.
void popUpPalette(MainWindow& window);

} // namespace waywright
