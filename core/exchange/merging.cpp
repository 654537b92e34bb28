#include "core/exchange/merging.h"

#include "core/base/hash.h"
#include "core/base/named.h"
#include "core/exchange/tiled/distinct_names.h"
#include "core/storage/yaml/field.h"
#include "core/worlds/side/shape_format.h"
#include "core/worlds/side/side_ground.h"

#include <fmt/core.h>

namespace waywright {

namespace {

void addToHash(Hasher& hasher, const Data& data)
{
    hasher.addBytes(data.key).addInteger(std::ssize(data.children)).addBytes(data.text);
    for (const Data& child : data.children)
        addToHash(hasher, child);
}

std::string hashOfTrait(const std::string& trait, const Data& value)
{
    Hasher hasher;
    addToHash(hasher.addBytes(trait), value);
    return fmt::format("{:012x}", hasher.value() >> 16);
}

/// A material's id outlasts a change of its name or colour, and so tells what those were.
std::string hashOfName(MaterialId id, const std::string& name)
{
    return hashOfTrait(fmt::format("name {}", id), Data::ofText(name));
}

std::string hashOfColor(const Material& material)
{
    return hashOfTrait(fmt::format("color {}", material.id), Data::ofNumber(material.color));
}

/// Without its name, whose number changes with the shapes before it.
std::string hashOfShape(SideShape shape)
{
    shape.name.clear();
    return hashOfTrait("shape", writeShapes({std::move(shape)}));
}

/// `shape` with what a designer sets without moving anything, from `other`.
SideShape withSettingsOf(const SideShape& other, SideShape shape)
{
    const auto settingsOf = [](auto& of) {
        return std::tie(of.kind, of.color, of.properties, of.isOutlined, of.tileLayer.tint,
                        of.tileLayer.opacity);
    };
    settingsOf(shape) = settingsOf(other);
    return shape;
}

std::string hashOfOutline(const SideShape& shape)
{
    return hashOfTrait("outline", Data::ofText(hashOfShape(withSettingsOf({}, shape))));
}

std::string hashOfName(const std::string& name)
{
    return hashOfTrait("name", Data::ofText(name));
}

std::string hashOfPosition(const glm::dvec3& at)
{
    return hashOfTrait("at", dataOfPoint(at));
}

std::string hashOfProperty(const std::string& owner, const Data& property)
{
    return hashOfTrait("of " + owner, property);
}

/// Which of the designer's things is which of the file's.
struct Pairing {
    Pairing(std::size_t own, std::size_t imported) : partners(imported, -1), isPaired(own) {}

    /// Of those that are still free.
    void pairUp(const std::function<bool(std::size_t mine, std::size_t theirs)>& isSame)
    {
        for (std::size_t theirs = 0; theirs < partners.size(); ++theirs) {
            for (std::size_t mine = 0; mine < isPaired.size() && partners[theirs] < 0; ++mine) {
                if (!isPaired[mine] && isSame(mine, theirs)) {
                    partners[theirs] = static_cast<int>(mine);
                    isPaired[mine] = true;
                }
            }
        }
    }

    std::vector<int> partners; ///< For each of the file's, one of the designer's or -1.
    std::vector<bool> isPaired;
};

template <typename Point>
void followPoint(Point& own, const Point& imported, const ThingHashes& before)
{
    if (before.contains(hashOfPosition(own.at)))
        own.at = imported.at;
    const auto isAsBefore = [&](const Data& property) {
        return before.contains(hashOfProperty(own.name, property));
    };
    if (own.properties.kind != Data::Kind::Map && own.properties.kind != Data::Kind::Null)
        return;
    Data merged = Data::map();
    for (const Data& property : imported.properties.children) {
        const Data* mine = own.properties.find(property.key);
        if (mine != nullptr || !isAsBefore(property))
            merged.children.push_back(mine != nullptr && !isAsBefore(*mine) ? *mine : property);
    }
    std::ranges::copy_if(own.properties.children, std::back_inserter(merged.children), [&](const Data& mine) {
        return !isAsBefore(mine) && imported.properties.find(mine.key) == nullptr;
    });
    own.properties = merged.children.empty() ? Data() : merged;
}

template <typename Point, typename IsInUse>
void mergeList(std::vector<Point>& own, const std::vector<Point>& imported, const ThingHashes& before,
               IsInUse isInUse)
{
    const auto stays = [&](std::size_t mine, std::size_t theirs) {
        return own[mine].at == imported[theirs].at && before.contains(hashOfPosition(own[mine].at));
    };
    const auto isNamesake = [&](std::size_t mine, std::size_t theirs) {
        return own[mine].name == imported[theirs].name;
    };
    const auto isUntouched = [&](const Point& point) {
        return before.contains(hashOfPosition(point.at)) && before.contains(hashOfName(point.name)) &&
               !isInUse(point) && std::ranges::all_of(point.properties.children, [&](const Data& property) {
                   return before.contains(hashOfProperty(point.name, property));
               });
    };
    // By position before name, since the numbers in names shift when a namesake goes.
    Pairing pairing(own.size(), imported.size());
    pairing.pairUp([&](std::size_t mine, std::size_t theirs) {
        return isNamesake(mine, theirs) && stays(mine, theirs);
    });
    pairing.pairUp([&](std::size_t mine, std::size_t theirs) {
        return stays(mine, theirs) && (own[mine].name.starts_with(imported[theirs].name.substr(
                                           0, imported[theirs].name.rfind('_'))) ||
                                       !before.contains(hashOfName(own[mine].name)));
    });
    pairing.pairUp(isNamesake);
    for (std::size_t theirs = 0; theirs < imported.size(); ++theirs) {
        if (pairing.partners[theirs] >= 0)
            followPoint(own[pairing.partners[theirs]], imported[theirs], before);
    }
    std::vector<Point> merged;
    DistinctNames names;
    for (std::size_t mine = 0; mine < own.size(); ++mine) {
        if (pairing.isPaired[mine] || !isUntouched(own[mine]))
            merged.emplace_back(own[mine]).name = names.take(own[mine].name);
    }
    for (std::size_t theirs = 0; theirs < imported.size(); ++theirs) {
        const Point& point = imported[theirs];
        const bool wasDeleted =
            before.contains(hashOfPosition(point.at)) && before.contains(hashOfName(point.name));
        if (pairing.partners[theirs] < 0 && !wasDeleted)
            merged.emplace_back(point).name = names.take(point.name);
    }
    own = std::move(merged);
}

struct KnownShape {
    KnownShape(const SideShape& of, const ThingHashes& before)
        : shape(&of), whole(hashOfShape(of)), outline(hashOfOutline(of)), isAsBefore(before.contains(whole)),
          hasOldOutline(before.contains(outline)), hasOldName(before.contains(hashOfName(of.name)))
    {
    }

    const SideShape* shape;
    std::string whole;
    std::string outline;
    bool isAsBefore;
    bool hasOldOutline;
    bool hasOldName;
};

std::vector<KnownShape> knownShapesOf(const std::vector<SideShape>& shapes, const ThingHashes& before)
{
    std::vector<KnownShape> known;
    known.reserve(shapes.size());
    for (const SideShape& shape : shapes)
        known.emplace_back(shape, before);
    return known;
}

bool boundsMeet(const SideShape& one, const SideShape& other)
{
    const FlatSegment a = one.bounds();
    const FlatSegment b = other.bounds();
    return a.from.x <= b.to.x && b.from.x <= a.to.x && a.from.y <= b.to.y && b.from.y <= a.to.y;
}

} // namespace

ThingHashes hashesOfThingsIn(const Level& imported)
{
    ThingHashes hashes;
    for (const SideShape& shape : shapesIn(imported))
        hashes.insert({hashOfShape(shape), hashOfOutline(shape), hashOfName(shape.name)});
    const auto addPoint = [&](const auto& point) {
        hashes.insert({hashOfPosition(point.at), hashOfName(point.name)});
        for (const Data& property : point.properties.children)
            hashes.insert(hashOfProperty(point.name, property));
    };
    std::ranges::for_each(imported.spawns, addPoint);
    std::ranges::for_each(imported.places, addPoint);
    for (const Material& material : imported.materials)
        hashes.insert({hashOfName(material.id, material.name), hashOfColor(material)});
    return hashes;
}

void mergePoints(Level& own, const Level& imported, const ThingHashes& before)
{
    mergeList(own.spawns, imported.spawns, before, [](const Spawn& spawn) {
        return spawn != Spawn{.name = spawn.name, .at = spawn.at, .properties = spawn.properties};
    });
    mergeList(own.places, imported.places, before, [](const NamedPlace& place) {
        return place.facing || place.capacity != 1 || place.tags.size() > 1;
    });
}

std::vector<SideShape> mergedShapes(const std::vector<SideShape>& own, const std::vector<SideShape>& imported,
                                    const ThingHashes& before, std::vector<Error>& warnings)
{
    const std::vector<KnownShape> mine = knownShapesOf(own, before);
    const std::vector<KnownShape> theirs = knownShapesOf(imported, before);
    Pairing pairing(own.size(), imported.size());
    pairing.pairUp([&](std::size_t a, std::size_t b) { return mine[a].whole == theirs[b].whole; });
    pairing.pairUp([&](std::size_t a, std::size_t b) { return mine[a].outline == theirs[b].outline; });
    pairing.pairUp([&](std::size_t a, std::size_t b) {
        return mine[a].hasOldName && own[a].name == imported[b].name &&
               (boundsMeet(own[a], imported[b]) || (!mine[a].hasOldOutline && theirs[b].hasOldOutline));
    });

    // The file gives the order, and what the designer drew stays over the shape that it lay over.
    std::vector<std::pair<SideShape, bool>> shapes; // And whether it keeps the designer's name.
    const auto addDrawnFrom = [&](std::size_t index) {
        for (; index < own.size() && !pairing.isPaired[index]; ++index) {
            if (!mine[index].isAsBefore)
                shapes.emplace_back(own[index], true);
        }
    };
    const bool hasAnyPartner = std::ranges::count(pairing.isPaired, true) > 0;
    if (hasAnyPartner)
        addDrawnFrom(0);
    for (std::size_t index = 0; index < imported.size(); ++index) {
        const SideShape& shape = imported[index];
        if (pairing.partners[index] < 0) {
            // Or else the designer has deleted it.
            if (!theirs[index].hasOldOutline)
                shapes.emplace_back(shape, false);
            continue;
        }
        const KnownShape& known = mine[pairing.partners[index]];
        if (!known.hasOldOutline && !theirs[index].hasOldOutline && known.outline != theirs[index].outline) {
            warnings.push_back(
                {known.shape->origin,
                 fmt::format("you and the file have both reshaped '{}', so the level now has both; "
                             "delete one",
                             shape.name)});
            shapes.emplace_back(shape, false);
        }
        SideShape merged = known.isAsBefore      ? shape
                           : known.hasOldOutline ? withSettingsOf(*known.shape, shape)
                                                 : *known.shape;
        merged.name = known.hasOldName ? shape.name : known.shape->name;
        shapes.emplace_back(std::move(merged), !known.hasOldName || !known.hasOldOutline);
        addDrawnFrom(pairing.partners[index] + 1);
    }
    if (!hasAnyPartner)
        addDrawnFrom(0);

    DistinctNames names;
    for (const bool isDesigners : {true, false}) {
        for (auto& [shape, keepsName] : shapes)
            shape.name = keepsName == isDesigners ? names.take(shape.name) : shape.name;
    }
    std::vector<SideShape> named;
    std::ranges::transform(shapes, std::back_inserter(named),
                           [](auto& entry) { return std::move(entry.first); });
    return named;
}

void keepTuning(Materials& imported, const Materials& own, const ThingHashes& before)
{
    const auto ownOf = [&](const std::string& name) {
        const auto renamed = std::ranges::find_if(
            own, [&](const Material& each) { return before.contains(hashOfName(each.id, name)); });
        return renamed != own.end() ? &*renamed : findNamed(own, name);
    };
    for (Material& material : imported) {
        const std::string family(familyNameOf(material));
        const Material* same = ownOf(material.name);
        const Material* tuned = same != nullptr ? same : ownOf(family);
        if (tuned == nullptr)
            continue;
        if (same != nullptr && before.contains(hashOfName(same->id, material.name)) &&
            !before.contains(hashOfColor(*same)))
            material.color = same->color;
        const std::string name = tuned->name + (same != nullptr ? "" : material.name.substr(family.size()));
        if (findNamed(imported, name) == nullptr)
            material.name = name;
        material.walkable = tuned->walkable;
        material.cost = tuned->cost;
        material.properties = tuned->properties;
    }
}

} // namespace waywright
