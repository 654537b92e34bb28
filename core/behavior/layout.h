#pragma once

#include <glm/vec2.hpp>

#include <cstdint>
#include <map>
#include <optional>
#include <string>

namespace waywright {

/// How the graph draws one transition.
struct EdgeLook {
    std::string label;              ///< In place of its condition.
    std::optional<glm::ivec2> bend; ///< A point that it passes through, from its state's `at`.

    bool operator==(const EdgeLook&) const = default;
};

/// How the graph draws one state, or a note that stands by itself. No run depends on it.
struct NodeLook {
    glm::ivec2 at{0}; ///< Relative to its parent.
    std::optional<std::uint32_t> color;
    bool isCollapsed = false;
    std::string note;
    /// By the path of the target. A second transition to the same one ends in "/(2)", and so on.
    std::map<std::string, EdgeLook> edges;

    bool operator==(const NodeLook&) const = default;
};

/// By path. Keys in brackets, which no state can have, are the global state and the notes.
using Layout = std::map<std::string, NodeLook>;

/// The key of the global state's node in a behavior's layout. No state can have this name.
constexpr std::string_view globalNodeKey = "(global)";

/// That of a note starts so.
constexpr std::string_view noteKeyOpening = "(note ";

inline std::string layoutKeyOf(const std::string& path)
{
    return path.empty() ? std::string(globalNodeKey) : path;
}

struct State;

/// Of a transition, or `Subject::nextEdge`, among the `edges` of its state's look.
std::string edgeKeyOf(const State& source, const std::string& path, int index);

} // namespace waywright
