#pragma once

#include "core/storage/yaml/field.h"

#include <glm/mat3x3.hpp>

#include <array>

namespace waywright {

enum class EnginePreset { None, Godot, Unity, Unreal };
constexpr std::array<std::string_view, 4> enginePresetNames{"none", "godot", "unity", "unreal"};

/// The coordinates of a game engine's world. Each engine converts a mesh as it imports it, so mesh files keep
/// their formats' own axes, and `game.yaml` is converted to where the mesh ends up.
struct EngineSpace {
    static constexpr double smallestScale = 0.001;
    static constexpr double largestScale = 100;

    EnginePreset preset = EnginePreset::None;
    double metresPerUnit = 1;

    // From the level's units.
    [[nodiscard]] glm::dmat3 toEngine() const;
    /// The same with a preset. Without one, `game.yaml` keeps the editor's units.
    [[nodiscard]] glm::dmat3 toWorld() const
    {
        return preset == EnginePreset::None ? glm::dmat3(1) : toEngine();
    }
    [[nodiscard]] glm::dmat3 toGltf() const;
    [[nodiscard]] glm::dmat3 toObj() const;
};

/// Converts the spawns, waypoints, zones, props, links and seeds in a game's `levels`, and gives its `space`.
/// Places of two numbers stay as they are; see world_points.h.
Data convertToEngine(Data& levels, const EngineSpace& space);

/// It throws as a `Field` does.
EngineSpace readEngineSpace(const Field& game);
/// The `levels` of a game, with that conversion undone exactly. It throws as a `Field` does.
Data convertFromEngine(const Field& game, const std::string& file);

} // namespace waywright
