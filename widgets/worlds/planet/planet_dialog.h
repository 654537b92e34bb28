#pragma once

#include "core/worlds/planet/planet_generator.h"

#include <QString>

class QWidget;

namespace waywright {

class JobList;

struct PlanetChoice {
    std::string name;
    PlanetSettings settings;
};

struct PlanetRequest {
    QString title;
    QString explanation;
    PlanetChoice suggestion;
    /// Why a name will not do, or nothing. Without this, no name is asked for.
    std::function<std::optional<std::string>(const std::string&)> faultInName;
};

/// Asks for the settings, and shows a map of what they give. Nothing if cancelled.
std::optional<PlanetChoice> askForPlanet(const PlanetRequest& request, JobList& jobs, QWidget* parent);

/// Of the details that are offered, the one with about so many faces.
int splitsNearest(std::size_t faces);

} // namespace waywright
