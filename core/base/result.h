#pragma once

#include <tl/expected.hpp>

#include <string>

namespace waywright {

/// A place in a file. Lines and columns count from 1; 0 means unknown.
struct SourceLocation {
    std::string file;
    int line = 0;
    int column = 0;
};

/// Where a model value was read. It is no part of the value, so any two compare equal.
struct Origin : SourceLocation {
    bool operator==(const Origin& /*other*/) const { return true; }
};

struct Error {
    SourceLocation where;
    std::string message;

    /// `file:line:column: message`, without the parts that are unknown.
    [[nodiscard]] std::string toString() const;
};

template <typename T>
using Result = tl::expected<T, Error>;

inline tl::unexpected<Error> failure(SourceLocation where, std::string message)
{
    return tl::unexpected(Error{std::move(where), std::move(message)});
}

inline tl::unexpected<Error> failure(Error error)
{
    return tl::unexpected(std::move(error));
}

} // namespace waywright
