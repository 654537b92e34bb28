#pragma once

#include "core/exchange/exporters.h"

#include <QString>

class QWidget;

namespace waywright {

struct ExportChoice {
    QString folder;
    ExportSettings settings;
};

/// Asks where and how to export. It remembers the answer for the project in `home`, but not which part was
/// chosen, lest a later export leave the rest out unnoticed.
std::optional<ExportChoice> askHowToExport(const Project& project, const QString& home, QWidget* parent);

} // namespace waywright
