#include "core/behavior/state_path.h"

namespace waywright {

std::string childPath(std::string_view parent, std::string_view name)
{
    return parent.empty() ? std::string(name) : std::string(parent) + "/" + std::string(name);
}

std::string parentPath(std::string_view path)
{
    const auto slash = path.rfind('/');
    return slash == std::string_view::npos ? std::string() : std::string(path.substr(0, slash));
}

std::string lastNameOf(std::string_view path)
{
    return std::string(splitAt(path, '/').back());
}

bool isWithin(std::string_view path, std::string_view ancestor)
{
    return ancestor.empty() ||
           (path.starts_with(ancestor) && (path.size() == ancestor.size() || path[ancestor.size()] == '/'));
}

std::string pathAfterMove(const std::string& path, std::string_view from, const std::string& to)
{
    return isWithin(path, from) ? to + path.substr(from.size()) : path;
}

std::string pathOfTarget(std::string_view source, std::string_view written)
{
    return written.starts_with('/') ? std::string(written.substr(1)) : childPath(parentPath(source), written);
}

std::string spellingOfTarget(std::string_view source, std::string_view path)
{
    return parentPath(path) == parentPath(source) ? lastNameOf(path) : "/" + std::string(path);
}

std::optional<std::string> faultInStateName(std::string_view name)
{
    if (trimmed(name).empty())
        return "a state needs a name";
    if (name == previousTarget)
        return "'previous' means the state left last; choose another name";
    if (name.find('/') != std::string_view::npos || name.front() == '(')
        return "a state's name cannot hold '/' or start with '('";
    return std::nullopt;
}

} // namespace waywright
