#pragma once

#include "core/base/problem.h"
#include "core/geometry/box.h"

#include <set>

namespace waywright {

/// One of a level's named things.
struct ThingName {
    Subject::Kind kind = Subject::Kind::None;
    std::string name;

    static ThingName of(const Subject& subject) { return {subject.kind, subject.name}; }
    auto operator<=>(const ThingName&) const = default;
};

using ThingNames = std::set<ThingName>;

/// Things that the outline selects together.
struct ThingGroup {
    std::string name;
    ThingNames members;

    bool operator==(const ThingGroup&) const = default;
};

/// A copy of a stamp that is kept like its other linked copies.
struct StampLink {
    std::string stamp;
    CellBox box;             ///< In voxels. What changes in here changes in the others.
    bool isMirrored = false; ///< Along x, and then
    int turns = 0;           ///< by so many quarters counter-clockwise.

    bool operator==(const StampLink&) const = default;
};

/// How a designer keeps a level in order. No run depends on it, and no game gets it.
struct Arrangement {
    std::vector<ThingGroup> groups;
    ThingNames hidden;
    ThingNames locked;
    std::vector<StampLink> stamps;

    /// Whether the mouse cannot take hold of it.
    [[nodiscard]] bool holdsFast(const ThingName& thing) const
    {
        return hidden.contains(thing) || locked.contains(thing);
    }

    /// With no new name, it forgets the thing. A group goes with its last member.
    void rename(const ThingName& thing, const std::string& name)
    {
        const auto renameIn = [&](ThingNames& names) {
            if (names.erase(thing) > 0 && !name.empty())
                names.insert({thing.kind, name});
        };
        renameIn(hidden);
        renameIn(locked);
        for (ThingGroup& group : groups)
            renameIn(group.members);
        std::erase_if(groups, [](const ThingGroup& group) { return group.members.empty(); });
    }

    bool operator==(const Arrangement&) const = default;
};

} // namespace waywright
