#include "core/exchange/vox_scene.h"

#include "core/base/bytes.h"
#include "core/base/text.h"

#include <fmt/core.h>

#include <cmath>
#include <functional>
#include <map>
#include <set>

namespace waywright {
namespace {

constexpr int deepestVoxGraph = 256;
constexpr int mostVoxVisits = 1000000;

[[noreturn]] void refuseVox(std::string message)
{
    throw Error{{}, std::move(message)};
}

using VoxAttributes = std::map<std::string_view, std::string_view>;

class VoxCursor {
public:
    explicit VoxCursor(std::string_view bytes) : m_rest(bytes) {}

    [[nodiscard]] bool atEnd() const { return m_rest.empty(); }

    std::string_view take(std::uint64_t count)
    {
        if (count > m_rest.size())
            refuseVox(fmt::format("the file is cut short or damaged: a part of it needs {} and has {}",
                                  counted(count, "byte"), m_rest.size()));
        const std::string_view taken = m_rest.substr(0, count);
        m_rest.remove_prefix(count);
        return taken;
    }

    std::uint32_t count() { return wordAt(take(4), 0); }
    int integer() { return static_cast<int>(count()); }

    VoxAttributes attributes()
    {
        VoxAttributes read;
        for (std::uint32_t left = count(); left > 0; --left) {
            const std::string_view key = take(count());
            read[key] = take(count());
        }
        return read;
    }

private:
    std::string_view m_rest;
};

/// A transform, a group or a shape.
struct VoxNode {
    bool isHidden = false;
    int layer = -1;
    glm::dmat3 rotation{1};
    glm::dvec3 translation{0};
    std::vector<int> children;
    std::optional<std::uint32_t> model;
};

/// A cube of six shades a side without its black, then ten shades each of red, green, blue and grey.
std::array<std::uint32_t, 256> defaultVoxPalette()
{
    std::array<std::uint32_t, 256> palette{};
    std::size_t place = 1;
    for (std::uint32_t i = 215; i > 0; --i)
        palette[place++] = 0x33 * (i / 36 << 16 | i / 6 % 6 << 8 | i % 6);
    for (const std::uint32_t hue : {0x110000, 0x001100, 0x000011, 0x111111}) {
        for (std::uint32_t shade = 14; shade > 0; --shade) {
            if (shade % 3 != 0)
                palette[place++] = hue * shade;
        }
    }
    return palette;
}

double wholeNumberInVox(std::string_view text)
{
    const auto number = parseNumber(trimmed(text));
    if (!number || *number != std::floor(*number) || std::abs(*number) > 1e9)
        refuseVox("the file is damaged: its scene graph has something else in place of a whole number");
    return *number;
}

/// Two bits each give the column of the first two rows' entries, and three more the rows' signs.
glm::dmat3 unpackVoxRotation(int bits)
{
    const int first = bits & 3;
    const int second = bits >> 2 & 3;
    if (first == 3 || second == 3 || first == second)
        refuseVox(fmt::format("the file is damaged: {} is not a rotation", bits));
    const std::array columns{first, second, 3 - first - second};
    glm::dmat3 rotation(0);
    for (int row = 0; row < 3; ++row)
        rotation[columns[row]][row] = (bits >> (4 + row) & 1) != 0 ? -1 : 1;
    return rotation;
}

class VoxParser {
public:
    VoxScene parse(std::string_view bytes)
    {
        VoxCursor file(bytes);
        file.take(8);
        if (file.take(4) != "MAIN")
            refuseVox("the file is damaged: its first chunk is not MAIN");
        const std::uint32_t ownSize = file.count();
        const std::uint32_t childrenSize = file.count();
        file.take(ownSize);
        for (VoxCursor chunks(file.take(childrenSize)); !chunks.atEnd();) {
            const std::string_view id = chunks.take(4);
            const std::uint32_t size = chunks.count();
            const std::uint32_t skipped = chunks.count();
            readChunk(id, VoxCursor(chunks.take(size)));
            chunks.take(skipped);
        }
        // With no scene graph, further models are the frames of an animation.
        const auto forEachInstance = [this](const Visit& visit) {
            m_visits = 0;
            if (!m_nodes.empty())
                place(0, {}, 0, visit);
            else if (!m_models.empty())
                visit({m_models.front()});
        };
        // Counted first, so that a scene that is too large takes no memory.
        forEachInstance(
            [this](const VoxInstance& instance) { m_scene.voxelCount += instance.model.voxels.size() / 4; });
        if (m_scene.voxelCount > mostVoxVoxels)
            refuseVox(
                fmt::format("the scene has {} voxels; the limit is {}", m_scene.voxelCount, mostVoxVoxels));
        forEachInstance([this](const VoxInstance& instance) { m_scene.instances.push_back(instance); });
        return std::move(m_scene);
    }

private:
    using Visit = std::function<void(const VoxInstance&)>;

    void readChunk(std::string_view id, VoxCursor content)
    {
        if (id == "SIZE") {
            for (int axis = 0; axis < 3; ++axis) {
                m_size[axis] = content.integer();
                if (m_size[axis] < 0 || m_size[axis] > widestVoxModel)
                    refuseVox(fmt::format("a model is {} voxels wide; the limit is {}", m_size[axis],
                                          widestVoxModel));
            }
        } else if (id == "XYZI") {
            m_models.push_back({m_size, content.take(std::uint64_t{4} * content.count())});
        } else if (id == "RGBA") {
            for (std::size_t i = 1; i < m_scene.palette.size(); ++i) {
                const std::uint32_t abgr = content.count();
                m_scene.palette[i] = (abgr & 0xff) << 16 | (abgr & 0xff00) | (abgr >> 16 & 0xff);
            }
        } else if (id == "LAYR") {
            const int layer = content.integer();
            if (content.attributes()["_hidden"] == "1")
                m_hiddenLayers.insert(layer);
        } else if (id == "nTRN" || id == "nGRP" || id == "nSHP") {
            VoxNode& node = m_nodes[content.integer()];
            node = {.isHidden = content.attributes()["_hidden"] == "1"};
            if (id == "nTRN")
                readTransform(content, node);
            else if (id == "nSHP")
                readShape(content, node);
            for (std::uint32_t left = id == "nGRP" ? content.count() : 0; left > 0; --left)
                node.children.push_back(content.integer());
        }
    }

    static bool isEarliest(VoxAttributes& frame, double& earliest)
    {
        const double number = frame["_f"].empty() ? 0 : wholeNumberInVox(frame["_f"]);
        const bool isEarlier = number < earliest;
        earliest = std::min(earliest, number);
        return isEarlier;
    }

    static void readTransform(VoxCursor& content, VoxNode& node)
    {
        node.children = {content.integer()};
        content.take(4);
        node.layer = content.integer();
        VoxAttributes first;
        double earliest = HUGE_VAL;
        for (std::uint32_t left = content.count(); left > 0; --left) {
            if (VoxAttributes frame = content.attributes(); isEarliest(frame, earliest))
                first = std::move(frame);
        }
        if (!first["_r"].empty())
            node.rotation = unpackVoxRotation(static_cast<int>(wholeNumberInVox(first["_r"])));
        if (auto words = splitIntoWords(first["_t"]); !words.empty()) {
            words.resize(3);
            node.translation = {wholeNumberInVox(words[0]), wholeNumberInVox(words[1]),
                                wholeNumberInVox(words[2])};
        }
    }

    static void readShape(VoxCursor& content, VoxNode& node)
    {
        double earliest = HUGE_VAL;
        for (std::uint32_t left = content.count(); left > 0; --left) {
            const std::uint32_t model = content.count();
            if (VoxAttributes frame = content.attributes(); isEarliest(frame, earliest))
                node.model = model;
        }
    }

    void place(int id, const VoxInstance& parent, int depth, const Visit& visit)
    {
        if (depth > deepestVoxGraph)
            refuseVox(fmt::format("the scene graph has a loop, or is more than {} deep", deepestVoxGraph));
        if (++m_visits > mostVoxVisits)
            refuseVox(fmt::format("the scene graph has more than {} nodes, counting copies", mostVoxVisits));
        const auto found = m_nodes.find(id);
        if (found == m_nodes.end())
            refuseVox(fmt::format("the file is damaged: its scene graph has no node {}", id));
        const VoxNode& node = found->second;
        if (node.isHidden || m_hiddenLayers.contains(node.layer))
            return;
        VoxInstance here{.rotation = parent.rotation * node.rotation,
                         .translation = parent.rotation * node.translation + parent.translation};
        for (const int child : node.children)
            place(child, here, depth + 1, visit);
        if (!node.model)
            return;
        if (*node.model >= m_models.size())
            refuseVox(fmt::format("the file is damaged: it has no model {}", *node.model));
        here.model = m_models[*node.model];
        visit(here);
    }

    VoxScene m_scene{.palette = defaultVoxPalette()};
    glm::ivec3 m_size{0};
    std::vector<VoxModel> m_models;
    std::map<int, VoxNode> m_nodes;
    std::set<int> m_hiddenLayers;
    int m_visits = 0;
};

/// It has no signature: three sizes, a byte a voxel, and a palette.
bool isSlab6(std::string_view bytes)
{
    constexpr std::size_t headerAndPalette = 12 + 768;
    return bytes.size() > headerAndPalette && 1.0 * wordAt(bytes, 0) * wordAt(bytes, 4) * wordAt(bytes, 8) ==
                                                  static_cast<double>(bytes.size() - headerAndPalette);
}

} // namespace

Result<VoxScene> readVoxScene(std::string_view bytes, const Path& path)
{
    if (isSlab6(bytes))
        return failureIn(path, "this is a SLAB6 file, another format with the same extension; expected a "
                               "MagicaVoxel file");
    if (!std::string_view("VOX ").starts_with(bytes.substr(0, 4)))
        return failureIn(path, "this is not a MagicaVoxel file, which starts with 'VOX '");
    try {
        return VoxParser().parse(bytes);
    } catch (const Error& error) {
        return failureIn(path, error.message);
    }
}

} // namespace waywright
