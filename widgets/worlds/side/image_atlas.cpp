#include "widgets/worlds/side/image_atlas.h"
#include "widgets/map/plan_images.h"

#include <QPainter>

#include <algorithm>
#include <ranges>
#include <set>

namespace waywright {

namespace {

/// Drivers refuse textures beyond a limit of their own.
constexpr int widestAtlas = 4096;

std::set<std::shared_ptr<const std::string>> imagesOf(std::span<const SideShape> shapes)
{
    std::set<std::shared_ptr<const std::string>> images;
    for (const SideShape& shape : shapes) {
        SideShape::forEachImageOf(shape, [&](const ShapeImage& image) {
            if (image.bytes)
                images.insert(image.bytes);
        });
    }
    return images;
}

struct AtlasEntry {
    QImage image;
    QRect place;
};

/// Lays them out in rows, and gives the size that they take. The tallest must come first.
QSize shelve(std::span<AtlasEntry* const> entries, double scale)
{
    QRect all(0, 0, 1, 1);
    QPoint next(0, 0);
    for (AtlasEntry* entry : entries) {
        const QSize size =
            (entry->image.size() * scale).expandedTo({1, 1}).boundedTo({widestAtlas, widestAtlas});
        if (next.x() + size.width() > widestAtlas)
            next = {0, all.height()};
        entry->place = {next, size};
        all |= entry->place;
        next.rx() += size.width();
    }
    return all.size();
}

} // namespace

ImageAtlas::ImageAtlas(std::span<const SideShape> shapes)
{
    const auto images = imagesOf(shapes);
    // Two shapes may each hold their own copy of one file.
    std::map<std::string_view, AtlasEntry> byContent;
    std::vector<AtlasEntry*> entries;
    for (const auto& bytes : images) {
        const auto [found, isNew] = byContent.try_emplace(*bytes);
        if (isNew)
            found->second.image = decodePicture(*bytes).value_or(QImage());
        if (isNew && !found->second.image.isNull())
            entries.push_back(&found->second);
    }
    std::ranges::stable_sort(entries, {}, [](const AtlasEntry* entry) { return -entry->image.height(); });
    double scale = 1;
    while (shelve(entries, scale).height() > widestAtlas)
        scale *= 0.75;

    m_picture = QImage(shelve(entries, scale), QImage::Format_RGBA8888_Premultiplied);
    m_picture.fill(Qt::transparent);
    QPainter painter(&m_picture);
    for (const AtlasEntry* entry : entries)
        painter.drawImage(entry->place, entry->image.scaled(entry->place.size(), Qt::IgnoreAspectRatio,
                                                            Qt::SmoothTransformation));
    for (const auto& bytes : images)
        m_places[bytes] = {byContent[*bytes].place, byContent[*bytes].image.size()};
}

bool ImageAtlas::isFor(std::span<const SideShape> shapes) const
{
    return std::ranges::equal(imagesOf(shapes), m_places, {}, {},
                              [](const auto& entry) { return entry.first; });
}

QRectF ImageAtlas::placeOf(const ShapeImage& image, const glm::ivec4& part) const
{
    const auto found = m_places.find(image.bytes);
    if (found == m_places.end() || found->second.second.isEmpty())
        return {};
    const auto& [place, size] = found->second;
    if (part == glm::ivec4(0))
        return place;
    return QTransform::fromTranslate(place.x(), place.y())
        .scale(1.0 * place.width() / size.width(), 1.0 * place.height() / size.height())
        .mapRect(QRectF(QRect(part.x, part.y, part.z, part.w) & QRect({0, 0}, size)));
}

} // namespace waywright
