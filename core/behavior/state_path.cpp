#include "core/behavior/state_path.h"

namespace waywright {

constexpr std::string_view levelUp = "../";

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
    if (written.starts_with('/'))
        return std::string(written.substr(1));
    std::string group = parentPath(source);
    for (; written.starts_with(levelUp) && !group.empty(); written.remove_prefix(levelUp.size()))
        group = parentPath(group);
    return childPath(group, written);
}

std::string spellingOfTarget(std::string_view source, std::string_view path)
{
    return parentPath(path) == parentPath(source) ? lastNameOf(path) : "/" + std::string(path);
}

std::string relativeSpellingOf(std::string_view source, std::string_view path)
{
    std::string way;
    std::string group = parentPath(source);
    for (; !isWithin(parentPath(path), group); group = parentPath(group))
        way += levelUp;
    return way + std::string(path.substr(group.empty() ? 0 : group.size() + 1));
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
