#pragma once

#include "core/base/data.h"
#include "core/storage/files/files.h"

#include <algorithm>
#include <map>
#include <memory>
#include <optional>
#include <vector>

namespace waywright {

/// The name of a layer in JSON whose type is none of Tiled's.
constexpr std::string_view unknownTiledLayer = "unknown layer";

/// An element of one of Tiled's files, the same whether that is XML or JSON. It has the XML's name, and the
/// JSON's attributes: an image, a layer's data and a polygon's points are attributes, and properties are
/// direct children. What cannot be read throws an `Error`.
struct TiledNode {
    std::string name;
    std::map<std::string, std::string, std::less<>> attributes;
    std::vector<TiledNode> children;
    std::shared_ptr<const std::string> file;
    int line = 0;
    Data typedValue; ///< Of a property in JSON, where a member's only type is that of its value.

    [[nodiscard]] SourceLocation place() const { return {*file, line, 1}; }
    [[noreturn]] void fail(std::string message) const { throw Error{place(), std::move(message)}; }

    [[nodiscard]] bool has(std::string_view key) const { return attributes.contains(key); }
    [[nodiscard]] std::string_view text(std::string_view key, std::string_view fallback = {}) const;
    [[nodiscard]] bool flag(std::string_view key, bool fallback = false) const;
    [[nodiscard]] double number(std::string_view key, double fallback = 0) const;

    /// With no fallback, it is required.
    [[nodiscard]] std::int64_t whole(std::string_view key, std::int64_t lowest, std::int64_t highest,
                                     std::optional<std::int64_t> fallback = {}) const;

    /// The file that an attribute names, from the folder of this one.
    [[nodiscard]] Path pathIn(std::string_view key) const;
    [[nodiscard]] const TiledNode* child(std::string_view childName) const;
};

/// `kind` is what its root must be: "map", "tileset" or "template". Its text says whether it is XML or JSON.
TiledNode readTiledFile(const Path& path, std::string_view kind);

} // namespace waywright
