#pragma once

#include "waywright/runtime.h"

#include <gdextension_interface.h>

#include <array>
#include <span>
#include <utility>

namespace waywright::godot {

extern GDExtensionInterfaceGetProcAddress findInEngine;

/// A function of Godot's, by its name in gdextension_interface.h.
template <typename Function>
Function engine(const char* name)
{
    return reinterpret_cast<Function>(findInEngine(name));
}

/// A String, a StringName or a packed array, for as long as Godot needs it.
class Builtin {
public:
    /// `construct` is given the memory to fill.
    Builtin(GDExtensionVariantType type, const std::function<void(void*)>& construct);
    Builtin(const Builtin&) = delete;
    Builtin& operator=(const Builtin&) = delete;
    ~Builtin();

    static Builtin string(const std::string& text);
    static Builtin name(const char* text);

    [[nodiscard]] void* pointer() const { return m_memory.data(); }

private:
    GDExtensionVariantType m_type;
    mutable std::array<std::uint64_t, 2> m_memory{};
};

/// Godot's own, of a build with single precision.
class Variant {
public:
    Variant() = default;
    Variant(bool truth);
    Variant(std::int64_t number);
    Variant(double number);
    Variant(const std::string& text);
    Variant(const char*) = delete; // Or it would become a boolean.
    Variant(const runtime::Vec3& vector);
    /// An entity is an int, and any other number a float.
    Variant(runtime::Entity entity);
    Variant(const runtime::Value& value);

    Variant(const Variant& other) : Variant(copyOf(other.pointer())) {}
    Variant(Variant&& other) noexcept : m_memory(std::exchange(other.m_memory, {})) {}
    Variant& operator=(Variant other) noexcept;
    ~Variant();

    static Variant copyOf(GDExtensionConstVariantPtr other);
    static Variant arrayOf(std::span<const Variant> items);
    static Variant dictionaryOf(std::span<const std::pair<Variant, Variant>> entries);
    static Variant bytesOf(std::string_view bytes);

    // These throw a `std::invalid_argument` if it is of another type.
    [[nodiscard]] bool boolean() const;
    [[nodiscard]] std::int64_t integer() const;
    [[nodiscard]] double number() const;
    [[nodiscard]] std::string text() const;
    [[nodiscard]] std::string bytes() const;
    [[nodiscard]] runtime::Vec3 vector() const;
    [[nodiscard]] runtime::Entity entity() const { return {static_cast<int>(integer())}; }

    /// By its own type, but an int is an entity if that is `wanted`.
    [[nodiscard]] runtime::Value value(runtime::Value::Type wanted) const;

    [[nodiscard]] GDExtensionVariantType type() const;
    Variant call(const char* method, std::initializer_list<Variant> arguments = {}) const;

    /// Into one that Godot holds, which is null.
    void moveInto(GDExtensionVariantPtr target) &&;

private:
    static Variant wrapping(GDExtensionVariantType type, void* value);
    static Variant blank(GDExtensionVariantType type);
    void unwrap(GDExtensionVariantType wanted, const char* noun, void* value) const;
    [[nodiscard]] void* pointer() const { return m_memory.data(); }

    mutable std::array<std::uint64_t, 3> m_memory{}; ///< All zeros is null.
};

} // namespace waywright::godot
