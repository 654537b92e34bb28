#pragma once

#include "core/simulation/sense_context.h"

namespace waywright {

// The standard senses that are about many. Their parameters are in senses.cpp.

Value nearestOfTeam(SenseContext& context, std::span<const Value> arguments);
Value countOfTeam(SenseContext& context, std::span<const Value> arguments);
Value nearestEnemy(SenseContext& context, std::span<const Value> arguments);
Value countOfEnemies(SenseContext& context, std::span<const Value> arguments);
Value nearestSeen(SenseContext& context, std::span<const Value> arguments);
Value countOfSeen(SenseContext& context, std::span<const Value> arguments);
Value teamsLastKnownPosition(SenseContext& context, std::span<const Value> arguments);
Value ageOfTeamsSighting(SenseContext& context, std::span<const Value> arguments);

} // namespace waywright
