#pragma once

#include <memory>

namespace waywright {

class Planet;

/// A planet that copies of a level share. Two are equal if their planets are alike.
class SharedPlanet : public std::shared_ptr<const Planet> {
public:
    SharedPlanet() = default;
    explicit SharedPlanet(Planet planet);

    bool operator==(const SharedPlanet& other) const;
};

} // namespace waywright
