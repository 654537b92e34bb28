#pragma once

#include "core/level/project.h"

#include <set>

namespace waywright {

// For the edits that reach across files.

/// Replaces only the items that `edit` changes, so that the others stay shared.
template <typename T, typename Edit>
void editEach(SharedByName<T>& items, Edit edit)
{
    for (auto& [name, item] : items) {
        T edited = *item;
        edit(edited);
        if (edited != *item)
            item = std::make_shared<T>(std::move(edited));
    }
}

/// The library states that these behaviors use, directly or not.
std::set<std::string> libraryStatesOf(const Project& project, const std::vector<std::string>& behaviors);

} // namespace waywright
