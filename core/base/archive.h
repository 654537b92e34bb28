#pragma once

#include "core/base/bytes.h"

#include <array>
#include <cmath>
#include <limits>
#include <memory>
#include <optional>
#include <type_traits>
#include <variant>
#include <vector>

// A type lists its fields once, in a function `fields(archive, value)` or a member `fields(archive)`. That
// one list writes it, reads it and hashes it. Stored files rely on the order of each list.

namespace waywright {

template <typename Value, template <typename...> typename Template>
constexpr bool isInstanceOf = false;
template <template <typename...> typename Template, typename... Arguments>
constexpr bool isInstanceOf<Template<Arguments...>, Template> = true;

class ArchiveWriter : public ByteWriter {
public:
    static constexpr bool isReading = false;

    template <typename... Values>
    void operator()(const Values&... values)
    {
        (put(values), ...);
    }

    /// An index into a list that the reader knows the length of, or -1.
    void id(int index) { put(index); }

    /// The reader refuses bytes for which this is false.
    static void require(bool /*holds*/, std::string_view /*otherwise*/) {}

private:
    template <typename Value>
    void put(const Value& value)
    {
        if constexpr (std::is_same_v<Value, std::uint64_t>) {
            put64(value);
        } else if constexpr (std::is_enum_v<Value>) {
            put(static_cast<std::underlying_type_t<Value>>(value));
        } else if constexpr (std::is_integral_v<Value>) {
            const auto wide = static_cast<std::int64_t>(value);
            putCount(wide < 0 ? 2 * static_cast<std::uint64_t>(-wide) - 1
                              : 2 * static_cast<std::uint64_t>(wide));
        } else if constexpr (std::is_same_v<Value, double>) {
            // Processors disagree on the bits of a NaN.
            putNumber(std::isnan(value) ? std::numeric_limits<double>::quiet_NaN() : value);
        } else if constexpr (std::is_same_v<Value, std::string>) {
            putText(value);
        } else if constexpr (isInstanceOf<Value, std::vector>) {
            putCount(value.size());
            for (const auto& item : value)
                put(item);
        } else if constexpr (isInstanceOf<Value, std::optional> || isInstanceOf<Value, std::shared_ptr>) {
            put(static_cast<bool>(value));
            if (value)
                put(*value);
        } else if constexpr (isInstanceOf<Value, std::variant>) {
            putCount(value.index());
            std::visit([this](const auto& held) { this->put(held); }, value);
        } else if constexpr (requires { std::tuple_size<Value>::value; }) {
            std::apply([this](const auto&... parts) { (*this)(parts...); }, value);
        } else if constexpr (requires { Value::length(); }) {
            for (int axis = 0; axis < Value::length(); ++axis)
                put(value[axis]);
        } else if constexpr (requires(Value & changeable) { changeable.fields(*this); }) {
            const_cast<Value&>(value).fields(*this);
        } else {
            fields(*this, const_cast<Value&>(value));
        }
    }
};

/// It throws `MalformedBytes`.
class ArchiveReader : public ByteReader {
public:
    static constexpr bool isReading = true;

    explicit ArchiveReader(std::string_view from, int ids = std::numeric_limits<int>::max())
        : ByteReader{from}, m_idCount(ids)
    {
    }

    template <typename... Values>
    void operator()(Values&... values)
    {
        (fill(values), ...);
    }

    void id(int& index)
    {
        fill(index);
        require(index >= -1 && index < m_idCount, "it refers to someone who is not in it");
    }

    void setIdCount(int count) { m_idCount = count; }

    static void require(bool holds, std::string_view otherwise)
    {
        if (!holds)
            throw MalformedBytes{otherwise};
    }

    /// The bytes must end with it.
    template <typename Value>
    Value takeLast()
    {
        Value value{};
        fill(value);
        require(bytes.empty(), "it goes on after its end");
        return value;
    }

private:
    template <typename Value>
    void fill(Value& value)
    {
        if constexpr (std::is_same_v<Value, std::uint64_t>) {
            value = take64();
        } else if constexpr (std::is_enum_v<Value>) {
            std::underlying_type_t<Value> number{};
            fill(number);
            value = static_cast<Value>(number);
        } else if constexpr (std::is_integral_v<Value>) {
            // Far enough from overflow for any sum that a run makes of them.
            const auto folded = static_cast<std::int64_t>(takeCount(std::uint64_t{1} << 52));
            const std::int64_t wide = folded % 2 == 0 ? folded / 2 : -(folded + 1) / 2;
            value = static_cast<Value>(wide);
            require(static_cast<std::int64_t>(value) == wide, "a number is out of range");
        } else if constexpr (std::is_same_v<Value, double>) {
            value = takeNumber();
        } else if constexpr (std::is_same_v<Value, std::string>) {
            value = takeText();
        } else if constexpr (isInstanceOf<Value, std::vector>) {
            value.clear();
            for (std::size_t left = takeLength(); left > 0; --left)
                fill(value.emplace_back());
        } else if constexpr (isInstanceOf<Value, std::optional>) {
            value.reset();
            if (takeFlag())
                fill(value.emplace(typename Value::value_type()));
        } else if constexpr (isInstanceOf<Value, std::shared_ptr>) {
            std::optional<std::remove_const_t<typename Value::element_type>> held;
            fill(held);
            value = held ? std::make_shared<typename Value::element_type>(std::move(*held)) : nullptr;
        } else if constexpr (isInstanceOf<Value, std::variant>) {
            fillAlternative(value, takeCount(std::variant_size_v<Value> - 1));
        } else if constexpr (requires { std::tuple_size<Value>::value; }) {
            std::apply([this](auto&... parts) { (*this)(parts...); }, value);
        } else if constexpr (requires { Value::length(); }) {
            for (int axis = 0; axis < Value::length(); ++axis)
                fill(value[axis]);
        } else if constexpr (requires { value.fields(*this); }) {
            value.fields(*this);
        } else {
            fields(*this, value);
        }
    }

    template <std::size_t Index = 0, typename Variant>
    void fillAlternative(Variant& value, std::size_t index)
    {
        if (index == Index)
            fill(value.template emplace<Index>());
        else if constexpr (Index + 1 < std::variant_size_v<Variant>)
            fillAlternative<Index + 1>(value, index);
    }

    bool takeFlag()
    {
        bool flag = false;
        fill(flag);
        return flag;
    }

    int m_idCount;
};

template <typename... Values>
std::string archived(const Values&... values)
{
    ArchiveWriter writer;
    writer(values...);
    return std::move(writer.bytes);
}

} // namespace waywright
