#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace waywright {

/// A tree of scalars, lists and ordered maps: the content of a YAML file, or a game's `properties`.
struct Data {
    enum class Kind : std::uint8_t { Null, Scalar, List, Map };

    /// Where a parsed node stands in its text. Offsets are in bytes.
    struct Source {
        int line = 0;
        int column = 0;
        int keyLine = 0;
        int keyColumn = 0;
        std::uint32_t entryBegin = 0; ///< The node's key, or its dash in a list.
        std::uint32_t keyEnd = 0;
        std::uint32_t begin = 0;
        std::uint32_t end = 0;
        bool isAlias = false;
    };

    Kind kind = Kind::Null;
    bool isText = false; ///< A scalar that stays a string even if it looks like a number or a boolean.
    bool isFlow = false; ///< Written on one line, in brackets or braces.
    std::string key;     ///< Set on the children of a map.
    std::string text;
    std::vector<Data> children;
    Source source;

    static Data ofText(std::string value);
    static Data ofNumber(double value);
    static Data ofBoolean(bool value);
    static Data list() { return {.kind = Kind::List}; }
    static Data map() { return {.kind = Kind::Map}; }
    static Data flowList() { return {.kind = Kind::List, .isFlow = true}; }
    static Data flowMap() { return {.kind = Kind::Map, .isFlow = true}; }

    [[nodiscard]] bool isCollection() const { return kind == Kind::List || kind == Kind::Map; }
    [[nodiscard]] const Data* find(std::string_view childKey) const;

    Data& append(Data item);
    Data& add(std::string childKey, Data value);

    /// Like `add`, but leaves out empty text and empty collections.
    Data& addUnlessEmpty(std::string childKey, Data value);

    /// Compares content and order, not the node's own key, style or source.
    bool operator==(const Data& other) const;
};

} // namespace waywright
