#include "core/exchange/gltf_limits.h"

#include "core/exchange/mesh_source.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <map>
#include <span>

namespace waywright {

namespace {

constexpr int deepestGltfJson = 100;
constexpr int deepestGltfNode = 1000;
constexpr double mostGltfNodes = 1000000;

bool nestsTooDeep(std::string_view json)
{
    int depth = 0;
    bool isInString = false;
    for (std::size_t i = 0; i < json.size() && depth <= deepestGltfJson; ++i) {
        const char letter = json[i];
        if (letter == '"')
            isInString = !isInString;
        else if (isInString)
            i += letter == '\\' ? 1 : 0;
        else
            depth += (letter == '[' || letter == '{' ? 1 : 0) - (letter == ']' || letter == '}' ? 1 : 0);
    }
    return depth > deepestGltfJson;
}

/// What is malformed counts as absent here, and is left for Assimp to name.
class GltfSurvey {
public:
    explicit GltfSurvey(const nlohmann::json& root) : m_root(root) {}

    void check()
    {
        for (const nlohmann::json& accessor : listIn(m_root, "accessors")) {
            if (countOf(accessor) > 3.0 * mostMeshTriangles)
                refuse(fmt::format("an accessor has more than {} values, the limit", 3 * mostMeshTriangles));
        }
        // Skins and animations also lead to nodes, so those in no scene count too.
        for (const nlohmann::json& node : listIn(m_root, "nodes"))
            measure(node, 1);
        const nlohmann::json& chosen = member(m_root, "scene");
        Branch whole;
        for (const nlohmann::json& index :
             listIn(listed("scenes", chosen.is_null() ? nlohmann::json(0U) : chosen), "nodes"))
            include(whole, measure(listed("nodes", index), 1));
        if (whole.triangles > mostMeshTriangles)
            refuse(tooManyTriangles());
    }

private:
    struct Branch {
        double nodes = 0;
        double triangles = 0;
        int depth = 0;
    };

    [[noreturn]] static void refuse(std::string message) { throw Error{{}, std::move(message)}; }

    static const nlohmann::json& member(const nlohmann::json& object, const char* key)
    {
        const auto found = object.find(key);
        return found == object.end() ? absent() : *found;
    }

    static const nlohmann::json& absent()
    {
        static const nlohmann::json null;
        return null;
    }

    static std::span<const nlohmann::json> listIn(const nlohmann::json& object, const char* key)
    {
        const auto* list = member(object, key).get_ptr<const nlohmann::json::array_t*>();
        return list != nullptr ? std::span(*list) : std::span<const nlohmann::json>();
    }

    static double countOf(const nlohmann::json& accessor)
    {
        const nlohmann::json& count = member(accessor, "count");
        return count.is_number_unsigned() ? count.get<double>() : 0;
    }

    static void include(Branch& whole, const Branch& part)
    {
        whole = {whole.nodes + part.nodes, whole.triangles + part.triangles,
                 std::max(whole.depth, part.depth)};
        if (whole.nodes > mostGltfNodes)
            refuse(fmt::format("the scene has more than {} nodes, counting copies", mostGltfNodes));
    }

    [[nodiscard]] const nlohmann::json& listed(const char* key, const nlohmann::json& index) const
    {
        const std::span<const nlohmann::json> list = listIn(m_root, key);
        return index.is_number_unsigned() && index.get<std::size_t>() < list.size()
                   ? list[index.get<std::size_t>()]
                   : absent();
    }

    double trianglesOf(const nlohmann::json& mesh)
    {
        enum Mode { Triangles = 4, Strip, Fan };
        const auto [known, isNew] = m_triangles.try_emplace(&mesh);
        for (const nlohmann::json& part : listIn(isNew ? mesh : absent(), "primitives")) {
            const nlohmann::json& indices = member(part, "indices");
            const double corners = countOf(listed(
                "accessors", indices.is_null() ? member(member(part, "attributes"), "POSITION") : indices));
            const nlohmann::json& given = member(part, "mode");
            const double mode = given.is_number() ? given.get<double>() : double{Triangles};
            if (mode == double{Triangles})
                known->second += corners / 3;
            else if (mode == double{Strip} || mode == double{Fan})
                known->second += std::max(corners - 2, 0.0);
        }
        return known->second;
    }

    Branch measure(const nlohmann::json& node, int depth)
    {
        const auto known = m_branches.find(&node);
        if (depth + (known != m_branches.end() ? known->second.depth - 1 : 0) > deepestGltfNode)
            refuse(fmt::format("the scene's nodes have a loop, or are more than {} deep", deepestGltfNode));
        if (known != m_branches.end())
            return known->second;
        Branch branch{1, trianglesOf(listed("meshes", member(node, "mesh")))};
        for (const nlohmann::json& index : listIn(node, "children"))
            include(branch, measure(listed("nodes", index), depth + 1));
        ++branch.depth;
        return m_branches[&node] = branch;
    }

    const nlohmann::json& m_root;
    std::map<const nlohmann::json*, Branch> m_branches;
    std::map<const nlohmann::json*, double> m_triangles;
};

} // namespace

Result<void> checkGltfJson(const Path& path, std::string_view text)
{
    if (const auto first = text.find_first_not_of("\xef\xbb\xbf \t\r\n");
        first == std::string_view::npos || text[first] != '{')
        return failureIn(path, "this is not a glTF file, which holds a JSON object");
    if (nestsTooDeep(text))
        return failureIn(path, fmt::format("its JSON is nested more than {} deep", deepestGltfJson));
    const auto root = nlohmann::json::parse(text, nullptr, false);
    if (root.is_discarded())
        return failureIn(path, "the file is cut short or damaged: its JSON is not well formed");
    if (!root.contains("asset"))
        return failureIn(path, "this JSON is not a glTF file: it has no 'asset'");
    try {
        GltfSurvey(root).check();
        return {};
    } catch (const Error& error) {
        return failureIn(path, error.message);
    }
}

} // namespace waywright
