#pragma once

#include "core/exchange/tiled/tiled_node.h"

namespace waywright {

/// What a designer calls a layer, a tile or an object.
struct TiledLabels {
    std::string name;
    std::string type; ///< Its class.
    Data properties = Data::map();
};

/// Over those that it has, which may be a template's.
void readLabels(const TiledNode& node, TiledLabels& labels);

/// Gives it the class and the properties that it does not have itself.
void inheritLabels(TiledLabels& labels, const TiledLabels& from);

/// As a level keeps them: with its class as `class`, and null if there are none.
Data propertiesOf(const TiledLabels& labels);

/// Whether a name has one of these words, which are listed with commas. Capitals, plurals and what stands
/// between words do not matter, so "OneWay_2" has "one way".
bool hasWordOf(std::string_view name, std::string_view words);

} // namespace waywright
