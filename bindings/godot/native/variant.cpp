#include "bindings/godot/native/variant.h"

#include <cstring>
#include <stdexcept>

namespace waywright::godot {

GDExtensionInterfaceGetProcAddress findInEngine = nullptr;

Builtin::Builtin(GDExtensionVariantType type, const std::function<void(void*)>& construct) : m_type(type)
{
    construct(pointer());
}

Builtin::~Builtin()
{
    static const auto destructorOf =
        engine<GDExtensionInterfaceVariantGetPtrDestructor>("variant_get_ptr_destructor");
    destructorOf(m_type)(pointer());
}

Builtin Builtin::string(const std::string& text)
{
    static const auto make =
        engine<GDExtensionInterfaceStringNewWithUtf8CharsAndLen2>("string_new_with_utf8_chars_and_len2");
    return {GDEXTENSION_VARIANT_TYPE_STRING,
            [&](void* memory) { make(memory, text.data(), std::ssize(text)); }};
}

Builtin Builtin::name(const char* text)
{
    static const auto make =
        engine<GDExtensionInterfaceStringNameNewWithUtf8Chars>("string_name_new_with_utf8_chars");
    return {GDEXTENSION_VARIANT_TYPE_STRING_NAME, [&](void* memory) { make(memory, text); }};
}

Variant Variant::wrapping(GDExtensionVariantType type, void* value)
{
    static const auto constructorOf =
        engine<GDExtensionInterfaceGetVariantFromTypeConstructor>("get_variant_from_type_constructor");
    Variant made;
    constructorOf(type)(made.pointer(), value);
    return made;
}

Variant Variant::blank(GDExtensionVariantType type)
{
    static const auto construct = engine<GDExtensionInterfaceVariantConstruct>("variant_construct");
    Variant made;
    GDExtensionCallError error{};
    construct(type, made.pointer(), nullptr, 0, &error);
    return made;
}

void Variant::unwrap(GDExtensionVariantType wanted, const char* noun, void* value) const
{
    static const auto constructorOf =
        engine<GDExtensionInterfaceGetVariantToTypeConstructor>("get_variant_to_type_constructor");
    if (type() != wanted)
        throw std::invalid_argument(std::string("a value is not ") + noun);
    constructorOf(wanted)(value, pointer());
}

Variant::Variant(bool truth) : Variant(wrapping(GDEXTENSION_VARIANT_TYPE_BOOL, &truth)) {}

Variant::Variant(std::int64_t number) : Variant(wrapping(GDEXTENSION_VARIANT_TYPE_INT, &number)) {}

Variant::Variant(double number) : Variant(wrapping(GDEXTENSION_VARIANT_TYPE_FLOAT, &number)) {}

Variant::Variant(const std::string& text)
    : Variant(wrapping(GDEXTENSION_VARIANT_TYPE_STRING, Builtin::string(text).pointer()))
{
}

Variant::Variant(const runtime::Vec3& vector)
{
    std::array axes{static_cast<float>(vector.x), static_cast<float>(vector.y), static_cast<float>(vector.z)};
    *this = wrapping(GDEXTENSION_VARIANT_TYPE_VECTOR3, axes.data());
}

Variant::Variant(runtime::Entity entity) : Variant(std::int64_t{entity.id}) {}

Variant::Variant(const runtime::Value& value)
{
    switch (value.type()) {
    case runtime::Value::Type::Nothing: break;
    case runtime::Value::Type::Number: *this = value.number(); break;
    case runtime::Value::Type::Boolean: *this = value.boolean(); break;
    case runtime::Value::Type::Text: *this = value.text(); break;
    case runtime::Value::Type::Position: *this = value.position(); break;
    case runtime::Value::Type::Entity: *this = value.entity(); break;
    }
}

Variant& Variant::operator=(Variant other) noexcept
{
    std::swap(m_memory, other.m_memory);
    return *this;
}

Variant::~Variant()
{
    static const auto destroy = engine<GDExtensionInterfaceVariantDestroy>("variant_destroy");
    destroy(pointer());
}

Variant Variant::copyOf(GDExtensionConstVariantPtr other)
{
    static const auto copy = engine<GDExtensionInterfaceVariantNewCopy>("variant_new_copy");
    Variant made;
    copy(made.pointer(), other);
    return made;
}

Variant Variant::arrayOf(std::span<const Variant> items)
{
    Variant array = blank(GDEXTENSION_VARIANT_TYPE_ARRAY);
    for (const Variant& item : items)
        array.call("append", {item});
    return array;
}

Variant Variant::dictionaryOf(std::span<const std::pair<Variant, Variant>> entries)
{
    Variant dictionary = blank(GDEXTENSION_VARIANT_TYPE_DICTIONARY);
    for (const auto& [key, value] : entries)
        dictionary.call("set", {key, value});
    return dictionary;
}

Variant Variant::bytesOf(std::string_view bytes)
{
    static const auto at =
        engine<GDExtensionInterfacePackedByteArrayOperatorIndex>("packed_byte_array_operator_index");
    const Variant sized = blank(GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY);
    sized.call("resize", {std::int64_t{std::ssize(bytes)}});
    const Builtin array(sized.type(), [&](void* memory) { sized.unwrap(sized.type(), "bytes", memory); });
    if (!bytes.empty())
        std::memcpy(at(array.pointer(), 0), bytes.data(), bytes.size());
    return wrapping(sized.type(), array.pointer());
}

bool Variant::boolean() const
{
    GDExtensionBool truth = 0;
    unwrap(GDEXTENSION_VARIANT_TYPE_BOOL, "a bool", &truth);
    return truth != 0;
}

std::int64_t Variant::integer() const
{
    std::int64_t whole = 0;
    unwrap(GDEXTENSION_VARIANT_TYPE_INT, "an int", &whole);
    return whole;
}

double Variant::number() const
{
    if (type() == GDEXTENSION_VARIANT_TYPE_INT)
        return static_cast<double>(integer());
    double real = 0;
    unwrap(GDEXTENSION_VARIANT_TYPE_FLOAT, "a number", &real);
    return real;
}

std::string Variant::text() const
{
    if (type() != GDEXTENSION_VARIANT_TYPE_STRING && type() != GDEXTENSION_VARIANT_TYPE_STRING_NAME)
        throw std::invalid_argument("a value is not text");
    return call("to_utf8_buffer").bytes();
}

std::string Variant::bytes() const
{
    static const auto at = engine<GDExtensionInterfacePackedByteArrayOperatorIndexConst>(
        "packed_byte_array_operator_index_const");
    constexpr auto packed = GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY;
    const Builtin array(packed, [&](void* memory) { unwrap(packed, "bytes", memory); });
    const std::int64_t size = call("size").integer();
    return size > 0 ? std::string(reinterpret_cast<const char*>(at(array.pointer(), 0)), size)
                    : std::string();
}

runtime::Vec3 Variant::vector() const
{
    std::array<float, 3> axes{};
    unwrap(GDEXTENSION_VARIANT_TYPE_VECTOR3, "a Vector3", axes.data());
    return {axes[0], axes[1], axes[2]};
}

runtime::Value Variant::value(runtime::Value::Type wanted) const
{
    switch (type()) {
    case GDEXTENSION_VARIANT_TYPE_BOOL: return boolean();
    case GDEXTENSION_VARIANT_TYPE_INT:
        return wanted == runtime::Value::Type::Entity ? runtime::Value(entity()) : number();
    case GDEXTENSION_VARIANT_TYPE_FLOAT: return number();
    case GDEXTENSION_VARIANT_TYPE_STRING:
    case GDEXTENSION_VARIANT_TYPE_STRING_NAME: return text();
    case GDEXTENSION_VARIANT_TYPE_VECTOR3: return vector();
    default: return {};
    }
}

GDExtensionVariantType Variant::type() const
{
    static const auto typeOf = engine<GDExtensionInterfaceVariantGetType>("variant_get_type");
    return typeOf(pointer());
}

Variant Variant::call(const char* method, std::initializer_list<Variant> arguments) const
{
    static const auto invoke = engine<GDExtensionInterfaceVariantCall>("variant_call");
    std::vector<GDExtensionConstVariantPtr> pointers;
    pointers.reserve(arguments.size());
    for (const Variant& argument : arguments)
        pointers.push_back(argument.pointer());
    Variant result;
    GDExtensionCallError error{};
    invoke(pointer(), Builtin::name(method).pointer(), pointers.data(), std::ssize(pointers),
           result.pointer(), &error);
    return result;
}

void Variant::moveInto(GDExtensionVariantPtr target) &&
{
    std::memcpy(target, std::exchange(m_memory, {}).data(), sizeof m_memory);
}

} // namespace waywright::godot
