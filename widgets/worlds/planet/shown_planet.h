#pragma once

#include "core/worlds/planet/planet_kind.h"
#include "widgets/document/document.h"

namespace waywright {

inline bool showsPlanet(const Document& document)
{
    return document.level() != nullptr && isPlanet(*document.level());
}

/// Gives the planet that is shown other land, and keeps what stands on it.
inline void editPlanetInBackground(Document& document, const QString& step,
                                   const std::function<Planet(const Planet&)>& work)
{
    document.editGroundInBackground(
        step, [work](const Ground& ground) { return planetGround(SharedPlanet(work(*planetIn(ground)))); });
}

} // namespace waywright
