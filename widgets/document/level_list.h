#pragma once

#include "core/base/named.h"
#include "core/base/problem.h"
#include "core/level/project.h"

namespace waywright {

class Document;

/// How several things are moved or turned together.
struct Motion {
    std::function<glm::dvec3(const glm::dvec3& place)> carry;
    double turn = 0; ///< In degrees, counter-clockwise.

    [[nodiscard]] double turned(double heading) const { return std::remainder(heading + turn, 360) + 0.0; }
};

/// How one list of a level's named things is edited, such as its props.
struct LevelList {
    Subject::Kind kind = Subject::Kind::None;
    std::function<std::vector<std::string>(const Level&)> names;
    /// It also reaches whatever refers to the thing.
    std::function<void(Project&, const Subject&, const std::string& name, const Document&)> rename;
    /// The copy goes beside the original.
    std::function<void(Level&, const std::string& original, const std::string& name)> duplicate;
    std::function<void(Level&, const std::string& name)> remove;

    // These are empty unless its things are made of points, one of which is a subject's `index`.
    std::function<int(const Level&, const std::string& name)> countPoints;
    /// Gives the point to select next. Nothing, with no change, if the thing cannot spare that one.
    std::function<std::optional<int>(Level&, const Subject&)> removePoint;
    const char* pointName = "";

    /// Empty unless its things lie over each other. `place` counts from the back, and may be past the front.
    std::function<void(Level&, const std::string& name, std::size_t place)> restack;

    // These are empty unless its things can be selected together.
    /// Those that a box must hold to select it; none if it cannot.
    std::function<std::vector<glm::dvec3>(const Level&, const std::string& name)> places;
    std::function<void(Level&, const std::string& name, const Motion&)> move;
    /// Adds a copy of what another version of the level has.
    std::function<void(Level&, const Level& other, const std::string& original, const std::string& name)>
        adopt;
};

/// Null if the subject is not in a list that this level has.
const LevelList* listOf(Subject::Kind kind, const Level& level);

/// The list that only this kind of level has, or null. Each kind gives its own in `widgets/worlds`.
const LevelList* ownListOf(const Level& level);

template <typename Item>
Item& appendCopy(std::vector<Item>& items, const std::string& original, const std::string& name)
{
    Item copy = *findNamed(items, original);
    copy.name = name;
    return items.emplace_back(std::move(copy));
}

/// For things that nothing refers to by name.
template <typename Reach>
auto renamingIn(Reach itemsOf)
{
    return [itemsOf](Project& project, const Subject& subject, const std::string& name,
                     const Document& /*document*/) {
        Level level = *project.findLevel(subject.owner);
        findNamed(std::invoke(itemsOf, level), subject.name)->name = name;
        project.put(std::move(level));
    };
}

/// For one of the functions of `project_edits.h`.
template <typename Rename>
auto renamingBy(Rename rename)
{
    return [rename](Project& project, const Subject& subject, const std::string& name,
                    const Document& /*document*/) { rename(project, subject.owner, subject.name, name); };
}

/// Lets its things be selected together. `forEachPlace` visits each place of one as a `glm::dvec3&`, and
/// `turn` does the rest of a motion.
template <typename Item, typename ForEachPlace, typename Turn>
LevelList movable(LevelList list, std::vector<Item> Level::*items, ForEachPlace forEachPlace, Turn turn)
{
    list.places = [=](const Level& level, const std::string& name) {
        std::vector<glm::dvec3> places;
        if (const Item* found = findNamed(level.*items, name)) {
            Item copy = *found;
            forEachPlace(copy, [&](const glm::dvec3& place) { places.push_back(place); });
        }
        return places;
    };
    list.move = [=](Level& level, const std::string& name, const Motion& motion) {
        if (Item* item = findNamed(level.*items, name)) {
            forEachPlace(*item, [&](glm::dvec3& place) { place = motion.carry(place); });
            turn(*item, motion);
        }
    };
    list.adopt = [=](Level& level, const Level& other, const std::string& original, const std::string& name) {
        if (const Item* item = findNamed(other.*items, original))
            (level.*items).emplace_back(*item).name = name;
    };
    return list;
}

/// With the plainest way to do each thing.
template <typename Item>
LevelList plainList(Subject::Kind kind, std::vector<Item> Level::*items)
{
    return {kind, [items](const Level& level) { return namesOf(level.*items); }, renamingIn(items),
            [items](Level& level, const std::string& original, const std::string& name) {
                appendCopy(level.*items, original, name);
            },
            [items](Level& level, const std::string& name) { eraseNamed(level.*items, name); }};
}

} // namespace waywright
