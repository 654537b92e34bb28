#pragma once

#include "core/base/archive.h"
#include "core/behavior/machine_memory.h"
#include "core/level/input.h"
#include "core/level/level.h"

// What saved worlds and recordings hold of the layers below. `properties` are left out: no run reads them.

namespace waywright {

/// Whether a point is a number, and near enough for its cell to be one.
inline bool isWithinAnyLevel(const glm::dvec3& point)
{
    constexpr double farthest = 1e6;
    return std::abs(point.x) <= farthest && std::abs(point.y) <= farthest && std::abs(point.z) <= farthest;
}

template <typename Archive>
void fields(Archive& archive, Value& value)
{
    archive(value.type);
    archive.require(value.type <= Type::Entity, "a value has no type");
    if (value.type == Type::Entity) {
        EntityId entity = value.entity();
        archive.id(entity);
        if constexpr (Archive::isReading)
            value = Value::ofEntity(entity);
    } else if (value.type == Type::Position) {
        archive(value.data);
    } else {
        archive(value.data.x);
        archive.require(value.type != Type::Text || (value.data.x >= 0 && value.data.x <= 0x1p53),
                        "a name is out of range");
    }
}

template <typename Archive>
void fields(Archive& archive, Datum& datum)
{
    archive(datum.name, datum.value);
}

template <typename Archive>
void fields(Archive& archive, Event& event)
{
    archive(event.name, event.position, event.raisedAt, event.lastSeenAt, event.data, event.keeper);
    archive.id(event.sender);
}

template <typename Archive>
void fields(Archive& archive, MachineMemory::OfVariable& variable)
{
    archive(variable.name, variable.value);
}

template <typename Archive>
void fields(Archive& archive, MachineMemory::OfState& state)
{
    archive(state.path, state.isActive, state.ticks, state.substate, state.left, state.takenEvent);
}

template <typename Archive>
void fields(Archive& archive, MachineMemory::Numbers& numbers)
{
    archive(numbers.owner, numbers.values);
}

template <typename Archive>
void fields(Archive& archive, MachineMemory& memory)
{
    archive(memory.tick, memory.variables, memory.states, memory.numbers, memory.events, memory.takenEvent);
}

template <typename Archive>
void fields(Archive& archive, EntityName& entity)
{
    archive(entity.name);
}

template <typename Archive>
void fields(Archive& archive, Variable& variable)
{
    archive(variable.name, variable.value);
}

template <typename Archive>
void fields(Archive& archive, Spawn& spawn)
{
    archive(spawn.name, spawn.behavior, spawn.agent, spawn.team, spawn.at, spawn.facing, spawn.route,
            spawn.firstWaypoint, spawn.variables);
    archive.require(isWithinAnyLevel(spawn.at) && std::isfinite(spawn.facing) && spawn.firstWaypoint >= 1,
                    "a spawn is out of range");
}

template <typename Archive>
void fields(Archive& archive, CellBox& box)
{
    archive(box.min, box.max);
}

/// As a run puts it up: without its door.
template <typename Archive>
void fields(Archive& archive, Prop& prop)
{
    archive(prop.name, prop.at, prop.size, prop.rotation, prop.color, prop.blocksMovement, prop.blocksSight,
            prop.blocksSound);
}

template <typename Archive>
void fields(Archive& archive, Structure& structure)
{
    archive(structure.name, structure.kind, structure.points, structure.length, structure.width,
            structure.height, structure.facing, structure.cost, structure.color);
    archive.require(structure.kind <= Structure::Kind::Road, "a structure has no kind");
}

template <typename Archive>
void fields(Archive& archive, Input& input)
{
    archive(input.tick, input.kind, input.actor, input.to, input.heading, input.sneaks, input.name,
            input.value, input.from, input.isInDegrees, input.size, input.isFlat, input.run, input.climb,
            input.jumps, input.data);
    archive.require(input.kind <= Input::Kind::Remove && isWithinAnyLevel(input.to) &&
                        isWithinAnyLevel(input.from) && std::isfinite(input.heading),
                    "an input is out of range");
}

} // namespace waywright
