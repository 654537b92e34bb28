#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

namespace waywright {

/// The item whose `name` is `name`, or null.
template <typename Items>
auto* findNamed(Items& items, std::string_view name)
{
    const auto found = std::ranges::find_if(items, [&](const auto& item) { return item.name == name; });
    return found == items.end() ? nullptr : &*found;
}

/// The place of the item whose `name` is `name`, or -1.
template <typename Items>
int indexOfNamed(const Items& items, std::string_view name)
{
    const auto* found = findNamed(items, name);
    return found ? static_cast<int>(found - items.data()) : -1;
}

template <typename Items>
void eraseNamed(Items& items, const std::string& name)
{
    std::erase_if(items, [&](const auto& item) { return item.name == name; });
}

/// Replaces the item that has the name of `item`, or appends it.
template <typename Item>
void putNamed(std::vector<Item>& items, Item item)
{
    if (Item* existing = findNamed(items, item.name))
        *existing = std::move(item);
    else
        items.push_back(std::move(item));
}

template <typename Items>
std::vector<std::string> namesOf(const Items& items)
{
    std::vector<std::string> names;
    names.reserve(items.size());
    for (const auto& item : items)
        names.emplace_back(item.name);
    return names;
}

template <typename Map>
std::vector<std::string> keysOf(const Map& map)
{
    std::vector<std::string> keys;
    keys.reserve(map.size());
    for (const auto& entry : map)
        keys.push_back(entry.first);
    return keys;
}

} // namespace waywright
