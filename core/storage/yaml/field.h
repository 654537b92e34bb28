#pragma once

#include "core/base/data.h"
#include "core/base/result.h"

#include <glm/vec3.hpp>

#include <span>

namespace waywright {

/// A node of a parsed file, read as what the format expects there. A mismatch throws an `Error` that
/// names its place, which `readFields` turns into a result. A key that is absent or empty gives the
/// fallback.
class Field {
public:
    /// `blanks` receives a warning for each key that is written with no value, and so gives its fallback.
    Field(const Data& data, const std::string& file, std::vector<Error>* blanks = nullptr)
        : m_data(&data), m_file(&file), m_name(data.key), m_blanks(blanks)
    {
    }

    /// For a key whose blank means something.
    [[nodiscard]] Field allowingBlank() const { return {*m_data, *m_file}; }

    [[nodiscard]] const Data& data() const { return *m_data; }
    [[nodiscard]] const std::string& key() const { return m_data->key; }
    [[nodiscard]] bool isEmpty() const { return m_data->kind == Data::Kind::Null; }
    [[nodiscard]] bool has(std::string_view childKey) const { return m_data->find(childKey) != nullptr; }

    /// Of the value's first character, inside any quotes.
    [[nodiscard]] Origin origin() const;
    [[nodiscard]] Origin keyOrigin() const;
    [[noreturn]] void fail(std::string message) const;
    [[noreturn]] void failAsNot(std::string_view expected) const;

    /// Requires a map with no other keys.
    void allowKeys(const std::vector<std::string>& keys) const;

    [[nodiscard]] Field operator[](std::string_view childKey) const;
    [[nodiscard]] Field required(std::string_view childKey) const;
    [[nodiscard]] std::vector<Field> items() const;
    [[nodiscard]] std::vector<Field> entries() const;

    [[nodiscard]] std::string text(const std::string& fallback = {}) const;
    [[nodiscard]] bool boolean(bool fallback = false) const;
    [[nodiscard]] double number(double fallback, double lowest, double highest) const;
    [[nodiscard]] int integer(int fallback, int lowest, int highest) const;
    [[nodiscard]] glm::dvec3 point() const;

    /// The place of its text among `names`; 0 if it is empty.
    [[nodiscard]] std::size_t choice(std::span<const std::string_view> names) const;

private:
    void noteIfBlank(const std::string& fallback) const;
    [[nodiscard]] std::vector<Field> childrenAs(Data::Kind kind, std::string_view expected) const;

    const Data* m_data;
    const std::string* m_file;
    std::string_view m_name; ///< For messages: its key, or for a list's item the list's.
    std::vector<Error>* m_blanks;
};

/// The version that this release writes, and the newest that it reads.
constexpr int formatVersion = 1;

/// A map that starts with `format`.
Data newDocument();
void checkFormatVersion(const Field& root);

template <typename Read>
auto readFields(const Data& root, const std::string& file, Read read, std::vector<Error>* blanks = nullptr)
    -> Result<decltype(read(Field(root, file)))>
{
    try {
        checkFormatVersion(Field(root, file));
        return read(Field(root, file, blanks));
    } catch (const Error& error) {
        return failure(error);
    }
}

Data dataOfPoint(const glm::dvec3& point);

} // namespace waywright
