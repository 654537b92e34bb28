#pragma once

#include "core/storage/files/files.h"

#include <QString>

namespace waywright {

/// Sets the names that settings are kept under, the icon, the font and the theme.
void prepareApplication();

bool prefersDarkTheme();
void chooseTheme(bool isDark);

/// Writes a fresh copy of a sample among the user's data, and gives its folder.
Result<Path> copySample(const QString& name);

} // namespace waywright
