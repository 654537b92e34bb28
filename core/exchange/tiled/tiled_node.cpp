#include "core/exchange/tiled/tiled_node.h"

#include "core/base/text.h"
#include "core/storage/files/text_file.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>
#include <pugixml.hpp>

#include <sstream>

namespace waywright {

namespace {

constexpr std::size_t largestTiledFile = 128 << 20;
constexpr std::size_t deepestTiledNode = 100;

class TiledText {
public:
    TiledText(std::string_view text, const std::string& file) : m_file(std::make_shared<std::string>(file))
    {
        for (std::size_t end = text.find('\n'); end != std::string_view::npos; end = text.find('\n', end + 1))
            m_lineStarts.push_back(end + 1);
    }

    [[noreturn]] void failAt(std::size_t offset, std::string message) const
    {
        const int line = lineAt(offset);
        throw Error{{*m_file, line, static_cast<int>(offset - m_lineStarts[line - 1]) + 1},
                    std::move(message)};
    }

    void checkDepth(std::size_t offset, std::size_t depth) const
    {
        if (depth > deepestTiledNode)
            failAt(offset, fmt::format("this is nested more than {} deep", deepestTiledNode));
    }

    [[nodiscard]] TiledNode nodeAt(std::size_t offset, std::string name, std::size_t depth) const
    {
        checkDepth(offset, depth);
        return {.name = std::move(name), .file = m_file, .line = lineAt(offset)};
    }

private:
    [[nodiscard]] int lineAt(std::size_t offset) const
    {
        return static_cast<int>(std::ranges::upper_bound(m_lineStarts, offset) - m_lineStarts.begin());
    }

    std::shared_ptr<const std::string> m_file;
    std::vector<std::size_t> m_lineStarts{0};
};

void appendListed(std::string& list, std::string_view item, char separator)
{
    if (!list.empty())
        list += separator;
    list += item;
}

void adoptXmlChild(TiledNode& parent, TiledNode child)
{
    auto& attributes = parent.attributes;
    if (child.name == "properties" || child.name == "data") {
        if (child.name == "data")
            parent.line = child.line;
        attributes.merge(child.attributes);
        std::ranges::move(child.children, std::back_inserter(parent.children));
    } else if (child.name == "image") {
        for (const auto& [from, to] : {std::pair{"source", "image"},
                                       {"width", "imagewidth"},
                                       {"height", "imageheight"},
                                       {"trans", "transparentcolor"}}) {
            if (child.has(from))
                attributes[to] = child.text(from);
        }
    } else if (child.name == "polygon" || child.name == "polyline") {
        attributes[child.name] = child.text("points");
    } else if (child.name == "ellipse" || child.name == "capsule" || child.name == "point") {
        attributes[child.name] = "true";
    } else {
        parent.children.push_back(std::move(child));
    }
}

TiledNode nodeOfXml(const pugi::xml_node& element, const TiledText& text, std::size_t depth)
{
    TiledNode node = text.nodeAt(element.offset_debug(), element.name(), depth);
    for (const pugi::xml_attribute& attribute : element.attributes())
        node.attributes[attribute.name()] = attribute.value();
    const bool holdsTiles = node.name == "data" || node.name == "chunk";
    for (const pugi::xml_node& child : element.children()) {
        if (child.type() != pugi::node_element)
            node.attributes[holdsTiles ? "data" : "value"] += child.value();
        else if (holdsTiles && std::string_view(child.name()) == "tile")
            appendListed(node.attributes["data"], child.attribute("gid").as_string("0"), ',');
        else
            adoptXmlChild(node, nodeOfXml(child, text, depth + 1));
    }
    return node;
}

/// pugixml would first build the whole tree, at up to 20 times the size of the file.
void checkXmlDepth(std::string_view xml, const TiledText& text)
{
    std::size_t depth = 0;
    for (std::size_t at = xml.find('<'); at != std::string_view::npos; at = xml.find('<', at)) {
        const std::string_view tag = xml.substr(at);
        if (tag.starts_with("<!--") || tag.starts_with("<![CDATA[")) {
            at = xml.find(tag[2] == '-' ? "-->" : "]]>", at);
        } else if (tag.starts_with("</") || tag.starts_with("<?") || tag.starts_with("<!")) {
            depth -= tag[1] == '/' && depth > 0 ? 1 : 0;
            ++at;
        } else {
            text.checkDepth(at, depth);
            // A '>' in quotes ends nothing.
            for (char quote = 0; at < xml.size() && (xml[at] != '>' || quote != 0); ++at) {
                if (quote == 0 ? xml[at] == '"' || xml[at] == '\'' : xml[at] == quote)
                    quote = quote == 0 ? xml[at] : '\0';
            }
            depth += xml[at - 1] == '/' ? 0 : 1;
        }
    }
}

TiledNode parseTiledXml(const std::string& content, const TiledText& text)
{
    checkXmlDepth(content, text);
    pugi::xml_document document;
    if (const auto parsed =
            document.load_buffer(content.data(), content.size(), pugi::parse_default, pugi::encoding_utf8);
        !parsed)
        text.failAt(parsed.offset, "this is not valid XML: " + lowerCased(parsed.description()));
    return nodeOfXml(document.document_element(), text, 0);
}

/// Takes the events of the JSON parser, whose own tree would lose the lines.
class TiledJsonReader final : public nlohmann::json_sax<nlohmann::json> {
public:
    TiledJsonReader(const std::string& content, const TiledText& text) : m_stream(content), m_text(text) {}

    TiledNode read()
    {
        nlohmann::json::sax_parse(m_stream, this);
        return std::move(m_root);
    }

    bool null() override { return true; }
    bool boolean(bool value) override { return take(Data::ofBoolean(value)); }
    bool number_integer(number_integer_t value) override
    {
        return take(numberSpelled(std::to_string(value)));
    }
    bool number_unsigned(number_unsigned_t value) override
    {
        return take(numberSpelled(std::to_string(value)));
    }
    bool number_float(number_float_t value, const string_t& /*spelled*/) override
    {
        return take(Data::ofNumber(value));
    }
    bool string(string_t& value) override { return take(Data::ofText(value)); }
    bool binary(binary_t& /*value*/) override { return true; }

    bool key(string_t& name) override
    {
        (m_values.empty() ? m_open.back().key : m_values.back().nextKey) = name;
        return true;
    }

    bool start_array(std::size_t /*size*/) override
    {
        if (isInValue())
            return openValue(Data::list());
        ++m_open.back().lists;
        return true;
    }

    bool end_array() override
    {
        if (!m_values.empty())
            return closeValue();
        --m_open.back().lists;
        return true;
    }

    bool start_object(std::size_t /*size*/) override
    {
        if (isInValue())
            return openValue(Data::map());
        m_open.push_back({m_text.nodeAt(offset(), m_open.empty() ? "" : m_open.back().key, m_open.size())});
        return true;
    }

    bool end_object() override
    {
        if (!m_values.empty())
            return closeValue();
        TiledNode node = std::move(m_open.back().node);
        m_open.pop_back();
        if (m_open.empty())
            m_root = std::move(node);
        else if (m_open.back().lists > 0)
            adoptItem(m_open.back().node, std::move(node));
        else
            adoptMap(m_open.back().node, std::move(node));
        return true;
    }

    bool parse_error(std::size_t position, const std::string& /*token*/,
                     const nlohmann::json::exception& error) override
    {
        constexpr std::size_t longestShown = 120;
        const std::string_view what = error.what();
        const std::size_t cause = what.find(" - ");
        m_text.failAt(
            position > 0 ? position - 1 : 0,
            fmt::format("this is not valid JSON: {}",
                        what.substr(cause == std::string_view::npos ? what.find("] ") + 2 : cause + 3,
                                    longestShown)));
    }

private:
    struct OpenObject {
        TiledNode node;
        std::string key;
        int lists = 0; ///< How many lists deep the parser is under `key`.
    };

    struct OpenValue {
        Data data;
        std::string nextKey;
    };

    static Data numberSpelled(std::string digits)
    {
        return {.kind = Data::Kind::Scalar, .text = std::move(digits)};
    }

    std::size_t offset()
    {
        return static_cast<std::size_t>(m_stream.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in)) - 1;
    }

    /// Whether what comes next is a property's value, or a part of one.
    [[nodiscard]] bool isInValue() const
    {
        return !m_values.empty() ||
               (!m_open.empty() && m_open.back().node.name == "properties" && m_open.back().key == "value");
    }

    bool openValue(Data collection)
    {
        m_text.checkDepth(offset(), m_open.size() + m_values.size());
        m_values.push_back({std::move(collection)});
        return true;
    }

    bool closeValue()
    {
        Data whole = std::move(m_values.back().data);
        m_values.pop_back();
        return take(std::move(whole));
    }

    bool take(Data value)
    {
        if (!m_values.empty()) {
            m_values.back().data.add(m_values.back().nextKey, std::move(value));
            return true;
        }
        OpenObject& open = m_open.back();
        std::string& attribute = open.node.attributes[open.key];
        if (open.lists > 0)
            appendListed(attribute, value.text, ',');
        else
            attribute = value.text;
        // An old file has its properties by name.
        if (open.node.name == "properties")
            open.node.typedValue.add(open.key, std::move(value));
        return true;
    }

    static std::string_view layerNameOf(std::string_view type)
    {
        if (type == "tilelayer")
            return "layer";
        return type == "objectgroup" || type == "imagelayer" || type == "group" ? type : unknownTiledLayer;
    }

    static void adoptItem(TiledNode& parent, TiledNode item)
    {
        if (item.name == "polygon" || item.name == "polyline") {
            appendListed(parent.attributes[item.name], fmt::format("{},{}", item.text("x"), item.text("y")),
                         ' ');
            return;
        }
        if (item.name == "layers")
            item.name = layerNameOf(item.text("type"));
        else if (item.name == "properties")
            item.name = "property";
        else if (item.name.ends_with('s'))
            item.name.pop_back();
        const Data* value = item.typedValue.find("value");
        item.typedValue = value != nullptr ? Data(*value) : Data();
        parent.children.push_back(std::move(item));
    }

    /// Before version 1.2, Tiled wrote properties by their names and tiles by their ids, and not in lists.
    static void adoptMap(TiledNode& parent, TiledNode map)
    {
        if (map.name == "properties") {
            for (const auto& [name, text] : map.attributes) {
                const Data* value = map.typedValue.find(name);
                parent.children.push_back({"property",
                                           {{"name", name}, {"value", text}},
                                           {},
                                           map.file,
                                           map.line,
                                           value != nullptr ? *value : Data()});
            }
        } else if (map.name == "tiles" || map.name == "tileproperties") {
            for (TiledNode& entry : map.children) {
                TiledNode tile{"tile", {{"id", entry.name}}, {}, entry.file, entry.line};
                if (map.name == "tiles") {
                    tile.attributes.merge(entry.attributes);
                    tile.children = std::move(entry.children);
                } else {
                    entry.name = "properties";
                    adoptMap(tile, std::move(entry));
                }
                parent.children.push_back(std::move(tile));
            }
        } else {
            parent.children.push_back(std::move(map));
        }
    }

    std::istringstream m_stream;
    const TiledText& m_text;
    std::vector<OpenObject> m_open;
    std::vector<OpenValue> m_values;
    TiledNode m_root;
};

/// Old files have no `type`.
std::string kindOfJsonRoot(const TiledNode& root)
{
    if (root.has("type"))
        return std::string(root.text("type"));
    if (root.has("orientation"))
        return "map";
    return root.has("tilewidth") ? "tileset" : "";
}

} // namespace

std::string_view TiledNode::text(std::string_view key, std::string_view fallback) const
{
    const auto found = attributes.find(key);
    return found == attributes.end() ? fallback : found->second;
}

bool TiledNode::flag(std::string_view key, bool fallback) const
{
    const std::string_view value = text(key);
    return value.empty() ? fallback : parseBoolean(value).value_or(value != "0");
}

double TiledNode::number(std::string_view key, double fallback) const
{
    constexpr double largest = 1e12;
    const auto value = has(key) ? parseNumber(trimmed(text(key))) : fallback;
    if (!value || std::abs(*value) > largest)
        fail(fmt::format("'{}' needs a number, not '{:.40}'", key, text(key)));
    return *value;
}

std::int64_t TiledNode::whole(std::string_view key, std::int64_t lowest, std::int64_t highest,
                              std::optional<std::int64_t> fallback) const
{
    if (!has(key) && !fallback)
        fail(fmt::format("this {} has no '{}'", name, key));
    if (!has(key))
        return *fallback;
    const double value = number(key);
    const auto rounded = static_cast<std::int64_t>(value);
    if (value != std::floor(value) || rounded < lowest || rounded > highest)
        fail(fmt::format("'{}' needs a whole number from {} to {}, not '{:.40}'", key, lowest, highest,
                         text(key)));
    return rounded;
}

Path TiledNode::pathIn(std::string_view key) const
{
    std::string relative(text(key));
    std::ranges::replace(relative, '\\', '/');
    return (pathOf(*file).parent_path() / pathOf(relative)).lexically_normal();
}

const TiledNode* TiledNode::child(std::string_view childName) const
{
    const auto found = std::ranges::find(children, childName, &TiledNode::name);
    return found == children.end() ? nullptr : &*found;
}

TiledNode readTiledFile(const Path& path, std::string_view kind)
{
    const auto decoded = readTextFile(path, largestTiledFile);
    if (!decoded)
        throw Error(decoded.error());
    const std::string& content = decoded->text;
    const TiledText text(content, textOf(path));
    const std::size_t first = content.find_first_not_of(" \t\n");
    if (first == std::string::npos || (content[first] != '<' && content[first] != '{'))
        text.failAt(0, fmt::format("this is not a Tiled {}, which starts with '<' or '{{'", kind));
    TiledNode root =
        content[first] == '<' ? parseTiledXml(content, text) : TiledJsonReader(content, text).read();
    if (content[first] == '{')
        root.name = kindOfJsonRoot(root);
    if (root.name == kind)
        return root;
    if (root.name == "map" || root.name == "tileset" || root.name == "template" || root.name == "world")
        root.fail(fmt::format("this is a Tiled {}; expected a {}", root.name, kind));
    root.fail(fmt::format("this is not a Tiled {}", kind));
}

} // namespace waywright
