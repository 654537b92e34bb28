#pragma once

#include "core/level/structure.h"
#include "core/storage/yaml/field.h"

namespace waywright {

/// A level's keys, in the order of `Structure::Kind`.
constexpr std::array<std::string_view, 4> structureListNames{"buildings", "trees", "walls", "roads"};

/// Those of all four lists of a level, one kind after another.
std::vector<Structure> readStructures(const Field& level);
/// Adds the lists that are not empty. What is usual for a kind is left out.
void addStructures(Data& level, const std::vector<Structure>& structures);

/// Adds to those lists what was left out, so that a game need not know the defaults of the editor.
void spellOutStructures(Data& level);

/// The lengths, facing and cost that a structure's kind has, where they are not the usual ones.
void readMeasures(const Field& item, Structure& structure);
void addMeasures(Data& item, const Structure& structure);

} // namespace waywright
