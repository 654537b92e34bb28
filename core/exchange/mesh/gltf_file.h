#pragma once

#include "core/storage/files/files.h"

#include <glm/vec4.hpp>
#include <nlohmann/json.hpp>

#include <map>
#include <span>

namespace waywright {

/// One attribute of a mesh's vertices, or its indices. Components that it lacks are 0.
struct GltfValues {
    std::size_t count = 0;
    std::function<glm::dvec4(std::size_t)> at; ///< Below `count`.
};

/// The JSON and the buffers of a glTF or GLB file. What is wrong throws an `Error`, or the JSON library's own
/// exception.
class GltfFile {
public:
    using Json = nlohmann::json;

    explicit GltfFile(Path path);

    [[nodiscard]] const Json& root() const { return m_root; }
    [[noreturn]] void fail(std::string message) const { throw Error{{textOf(m_path)}, std::move(message)}; }

    /// Null if it is left out.
    static const Json& member(const Json& object, const char* key);
    static const Json& extension(const Json& object, const char* name)
    {
        return member(member(object, "extensions"), name);
    }
    static std::span<const Json> listIn(const Json& object, const char* key);

    /// An item of one of the file's lists.
    [[nodiscard]] const Json& item(const char* list, const Json& index) const;
    /// A whole number from 0.
    [[nodiscard]] std::size_t size(const Json& object, const char* key,
                                   std::optional<std::size_t> fallback = {}) const;

    /// What a URI holds, or the file that it names.
    Result<std::string> bytesAt(const std::string& uri);
    std::string_view bytesOfView(const Json& index);
    GltfValues valuesOf(const Json& accessorIndex);

    /// The others that have been asked for.
    [[nodiscard]] const std::vector<Path>& files() const { return m_files; }

private:
    std::string_view jsonOfGlb();
    void parse(std::string_view text);
    std::string_view bytesOfBuffer(const Json& index);
    /// `holder` has the view and the offset, and `kind` the component type.
    GltfValues valuesIn(const Json& holder, const Json& kind, int width, std::size_t count);

    Path m_path;
    std::string m_bytes;
    std::string_view m_binary; ///< A GLB's own buffer.
    Json m_root;
    std::map<const Json*, std::string> m_buffers;
    std::vector<Path> m_files;
};

} // namespace waywright
