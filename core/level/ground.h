#pragma once

#include <functional>
#include <glm/mat3x3.hpp>
#include <glm/vec3.hpp>
#include <memory>
#include <optional>
#include <string>

namespace waywright {

struct Aabb;
struct Structure;
struct Zone;

/// How a place is written: [x, y, z], [latitude, longitude] or [x, y]. A level keeps a pair with 0 for its z.
enum class PlaceStyle { Coordinates, Degrees, Flat };

/// No coordinate of a flat place lies beyond this.
constexpr double farthestFlatPlace = 100000;

/// What a level stands on, and what its places mean. Each kind of level in `core/worlds` derives its own.
/// This one is plain space, with y up, for a level whose ground is its voxels.
class Ground {
public:
    /// What the rest of Waywright may ask, in place of asking which kind it has.
    struct Traits {
        std::string_view key = "voxel"; ///< The `kind` of its file.
        std::string_view noun = "voxel level";
        PlaceStyle placeStyle = PlaceStyle::Coordinates;
        bool hasVoxels = false; ///< And so materials, props, doors, links, seeds and plans.
        bool hasStructures = false;
        /// Bodies run and jump under keys, by their agents' gaits. They face left or right, and their fields
        /// of view open upward.
        bool hasGaits = false;
    };

    using ImageChange = std::function<void(std::string& file, std::shared_ptr<const std::string>& bytes)>;
    using ImageVisitor =
        std::function<void(const std::string& file, const std::shared_ptr<const std::string>& bytes)>;

    virtual ~Ground() = default;

    [[nodiscard]] virtual const Traits& traits() const;
    [[nodiscard]] virtual std::unique_ptr<Ground> copy() const { return nullptr; }

    // `other` is of the same kind. The second may miss that two are equal, if finding out would be slow.
    [[nodiscard]] virtual bool equals(const Ground& /*other*/) const { return true; }

    [[nodiscard]] virtual bool isSurelySameAs(const Ground& other) const { return equals(other); }

    // As in places.h.
    [[nodiscard]] virtual glm::dvec3 pointOf(const glm::dvec3& place) const { return place; }

    [[nodiscard]] virtual glm::dvec3 exactPlaceOf(const glm::dvec3& point) const { return point; }

    [[nodiscard]] virtual glm::dvec3 roundedPlaceOf(const glm::dvec3& point) const { return point; }

    [[nodiscard]] virtual std::string describe(const glm::dvec3& point) const;
    [[nodiscard]] virtual glm::dmat3 axesAt(const glm::dvec3& point, double heading) const;

    [[nodiscard]] virtual glm::dvec3 upAt(const glm::dvec3& /*point*/) const { return {0, 1, 0}; }

    [[nodiscard]] virtual glm::dvec3 directionAlong(const glm::dvec3& point, double heading) const;
    [[nodiscard]] virtual double headingAt(const glm::dvec3& point, const glm::dvec3& direction) const;
    [[nodiscard]] virtual double distanceBetween(const glm::dvec3& from, const glm::dvec3& to) const;
    [[nodiscard]] virtual bool isWithin(const Zone& zone, const glm::dvec3& point) const;
    [[nodiscard]] virtual double distanceOutside(const Zone& zone, const glm::dvec3& point) const;

    /// Whether a short, straight stretch has a part inside a zone.
    [[nodiscard]] virtual bool passesThrough(const Zone& zone, const glm::dvec3& from,
                                             const glm::dvec3& to) const;

    // For an index of zones: a point is in one only if `amongZones` puts it in its bounds.
    [[nodiscard]] virtual Aabb boundsOf(const Zone& zone) const;
    [[nodiscard]] virtual glm::dvec3 amongZones(const glm::dvec3& point) const { return point; }

    /// The nearest place that a level of this kind can have.
    [[nodiscard]] virtual glm::dvec3 clamped(const glm::dvec3& place) const;

    /// One unit along the heading 0.
    [[nodiscard]] virtual glm::dvec3 placeBeside(const glm::dvec3& place) const
    {
        return place + glm::dvec3(1, 0, 0);
    }

    /// Why a building cannot be put up there.
    [[nodiscard]] virtual std::optional<std::string> faultInSite(const glm::dvec3& /*place*/) const
    {
        return std::nullopt;
    }

    /// The image files that it refers to. Their bytes are null if they could not be read.
    virtual void forEachImage(const ImageVisitor& /*visit*/) const {}

    virtual void changeImages(const ImageChange& /*change*/) {}
};

/// A `Ground` of any kind, that copies and compares as a value does.
class AnyGround {
public:
    AnyGround() = default;

    explicit AnyGround(std::unique_ptr<Ground> ground) : m_own(std::move(ground)) {}

    AnyGround(const AnyGround& other) : m_own(other->copy()) {}

    AnyGround(AnyGround&&) noexcept = default;

    AnyGround& operator=(const AnyGround& other) { return *this = AnyGround(other); }

    AnyGround& operator=(AnyGround&&) noexcept = default;
    ~AnyGround() = default;

    const Ground& operator*() const { return m_own ? *m_own : plain(); }

    const Ground* operator->() const { return &**this; }

    /// Null for plain space, which holds nothing.
    [[nodiscard]] Ground* changeable() { return m_own.get(); }

    [[nodiscard]] bool isOfKindOf(const AnyGround& other) const
    {
        return (*this)->traits().key == other->traits().key;
    }

    [[nodiscard]] bool isSurelySameAs(const AnyGround& other) const
    {
        return isOfKindOf(other) && (*this)->isSurelySameAs(*other);
    }

    bool operator==(const AnyGround& other) const { return isOfKindOf(other) && (*this)->equals(*other); }

    static const Ground& plain();

private:
    std::unique_ptr<Ground> m_own;
};

} // namespace waywright
