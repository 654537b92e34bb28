#include "core/exchange/tiled/tiled_labels.h"

#include "core/base/text.h"

#include <fmt/core.h>

namespace waywright {

namespace {

/// In JSON a list's item is a map of its `type` and `value`, and a class's member is its plain value.
Data valueInJson(Data value)
{
    for (Data& child : value.children) {
        const Data* inner = value.kind == Data::Kind::List ? child.find("value") : nullptr;
        std::string key = value.kind == Data::Kind::List ? "" : child.key;
        child = valueInJson(inner != nullptr ? *inner : child);
        child.key = std::move(key);
    }
    return value;
}

/// Also of a list's item.
Data valueOfProperty(const TiledNode& property)
{
    if (property.typedValue.kind != Data::Kind::Null && !property.typedValue.isText)
        return valueInJson(property.typedValue);
    const std::string_view type = property.text("type");
    if (type == "class" || type == "list") {
        Data collection = type == "class" ? Data::map() : Data::list();
        for (const TiledNode& child : property.children) {
            if (type == "list")
                collection.append(valueOfProperty(child));
            else if (collection.find(child.text("name")) == nullptr)
                collection.add(std::string(child.text("name")), valueOfProperty(child));
        }
        return collection;
    }
    if (type == "bool")
        return Data::ofBoolean(property.flag("value"));
    const auto number = parseNumber(property.text("value"));
    return number && (type == "int" || type == "float" || type == "object")
               ? Data::ofNumber(*number)
               : Data::ofText(std::string(property.text("value")));
}

/// In small letters, with a space before and after each.
std::string spacedWordsOf(std::string_view name)
{
    const auto isSmall = [](char letter) { return letter >= 'a' && letter <= 'z'; };
    const auto isCapital = [](char letter) { return letter >= 'A' && letter <= 'Z'; };
    std::string words = " ";
    for (const char letter : name) {
        const bool isLetter = isSmall(letter) || isCapital(letter);
        if (words.back() != ' ' && (!isLetter || (isCapital(letter) && isSmall(words.back()))))
            words += ' ';
        if (isLetter)
            words += letter;
    }
    return lowerCased(words) + ' ';
}

} // namespace

void readLabels(const TiledNode& node, TiledLabels& labels)
{
    labels.name = std::string(node.text("name", labels.name));
    // Only objects and tiles call their class `type`; in JSON, that says what kind of thing any other is.
    const bool hasType = node.name == "object" || node.name == "tile";
    if (const std::string_view type = node.text("class", hasType ? node.text("type") : ""); !type.empty())
        labels.type = type;
    // The last of each name counts.
    std::vector<Data>& properties = labels.properties.children;
    std::map<std::string, int> uses;
    for (const TiledNode& property : node.children) {
        if (property.name == "property")
            labels.properties.add(std::string(property.text("name")), valueOfProperty(property));
    }
    for (const Data& property : properties)
        ++uses[property.key];
    std::erase_if(properties, [&](const Data& property) { return --uses[property.key] > 0; });
}

void inheritLabels(TiledLabels& labels, const TiledLabels& from)
{
    if (labels.type.empty())
        labels.type = from.type;
    for (const Data& property : from.properties.children) {
        if (labels.properties.find(property.key) == nullptr)
            labels.properties.children.push_back(property);
    }
}

Data propertiesOf(const TiledLabels& labels)
{
    Data properties = labels.properties;
    if (properties.find("class") == nullptr)
        properties.addUnlessEmpty("class", Data::ofText(labels.type));
    return properties.children.empty() ? Data() : properties;
}

bool hasWordOf(std::string_view name, std::string_view words)
{
    if (name.empty())
        return false;
    const std::string spaced = spacedWordsOf(name);
    return std::ranges::any_of(splitAt(words, ','), [&](std::string_view word) {
        return spaced.find(fmt::format(" {} ", word)) != std::string::npos ||
               spaced.find(fmt::format(" {}s ", word)) != std::string::npos;
    });
}

} // namespace waywright
