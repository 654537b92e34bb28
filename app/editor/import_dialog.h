#pragma once

#include "core/exchange/importers.h"

class QString;
class QWidget;

namespace waywright {

class JobList;

/// Asks for the settings that `importer` reads, starting from `settings`. If it reads none, nothing is asked.
std::optional<ImportSettings> askHowToImport(const Importer& importer, const Path& file,
                                             ImportSettings settings, JobList& jobs, QWidget* parent);

} // namespace waywright
