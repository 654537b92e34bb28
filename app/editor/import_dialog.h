#pragma once

#include "core/exchange/importers.h"

class QString;
class QWidget;

namespace waywright {

class Document;

/// Asks for the settings that `importer` reads; if it reads none, nothing is asked. A heightmap's start from
/// those `remembered`, which it updates.
std::optional<ImportSettings> askHowToImport(const Importer& importer, const Path& file,
                                             ImportSettings& remembered, Document& document, QWidget* parent);

} // namespace waywright
