#pragma once

#include "core/worlds/side/navigation/side_shape.h"

#include <QImage>

#include <map>

namespace waywright {

/// All the images of a side view in one picture, so that one draw can lay its shapes over each other in
/// order.
class ImageAtlas {
public:
    /// Images that do not fit are all made smaller.
    explicit ImageAtlas(std::span<const SideShape> shapes);

    /// Whether it was made from the same images.
    [[nodiscard]] bool isFor(std::span<const SideShape> shapes) const;
    /// Premultiplied RGBA.
    [[nodiscard]] const QImage& picture() const { return m_picture; }
    /// Empty if it has no bytes, or they are not an image. `part` is as a `TileLayer::Tile` has it.
    [[nodiscard]] QRectF placeOf(const ShapeImage& image, const glm::ivec4& part = {}) const;

private:
    /// Each with the size of the image itself.
    std::map<std::shared_ptr<const std::string>, std::pair<QRect, QSize>> m_places;
    QImage m_picture;
};

} // namespace waywright
