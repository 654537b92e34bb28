#include "widgets/map/plan_images.h"

#include "core/base/hash.h"
#include "core/base/named.h"
#include "core/base/text.h"
#include "core/storage/files/files.h"
#include "core/voxel/sculpting/ground_stroke.h"

#include <QBuffer>
#include <QImageReader>
#include <QPainter>
#include <fmt/core.h>

namespace waywright {
namespace {

constexpr int widestPlan = 8192;

QRectF areaOf(const Plan& plan)
{
    return {plan.corner.x, plan.corner.y, plan.size.x, plan.size.y};
}

/// 0 for what is dark, and 255 for what is light or clear.
QImage inkOf(const QImage& picture)
{
    QImage onPaper(picture.size(), QImage::Format_RGB32);
    onPaper.fill(Qt::white);
    QPainter(&onPaper).drawImage(0, 0, picture);
    QImage ink = onPaper.convertToFormat(QImage::Format_Grayscale8);
    for (int y = 0; y < ink.height(); ++y)
        std::ranges::transform(std::span(ink.scanLine(y), ink.width()), ink.scanLine(y),
                               [](uchar grey) { return grey < 128 ? 0 : 255; });
    return ink;
}

/// Inks all the paper that cannot be reached from the picture's edge.
void fillOutlines(QImage& ink)
{
    constexpr uchar outside = 254;
    std::vector<QPoint> pending;
    const auto reach = [&](int x, int y) {
        if (ink.valid(x, y) && ink.scanLine(y)[x] == 255) {
            ink.scanLine(y)[x] = outside;
            pending.emplace_back(x, y);
        }
    };
    for (int i = 0; i < std::max(ink.width(), ink.height()); ++i) {
        for (const QPoint& edge :
             {QPoint(i, 0), QPoint(i, ink.height() - 1), QPoint(0, i), QPoint(ink.width() - 1, i)})
            reach(edge.x(), edge.y());
    }
    while (!pending.empty()) {
        const QPoint at = pending.back();
        pending.pop_back();
        for (const QPoint& step : {QPoint(1, 0), QPoint(-1, 0), QPoint(0, 1), QPoint(0, -1)})
            reach(at.x() + step.x(), at.y() + step.y());
    }
    for (int y = 0; y < ink.height(); ++y)
        std::ranges::replace(std::span(ink.scanLine(y), ink.width()), 255, 0);
}

} // namespace

Result<QImage> decodePicture(const std::string& bytes)
{
    // In MiB. Qt's own limit is less than the largest plan needs.
    constexpr int mostDecoded = 8 * (widestPlan >> 10) * (widestPlan >> 10) + 1;
    QImageReader::setAllocationLimit(mostDecoded);
    QByteArray data = QByteArray::fromRawData(bytes.data(), std::ssize(bytes));
    QBuffer buffer(&data);
    QImageReader reader(&buffer);
    reader.setAutoTransform(true);
    QImage picture = reader.read();
    if (picture.isNull())
        return failure({}, "this is no picture that Waywright can read, or it is cut short; use PNG or JPEG");
    return picture;
}

Result<QImage> decodePlan(const std::string& bytes)
{
    QByteArray data = QByteArray::fromRawData(bytes.data(), std::ssize(bytes));
    QBuffer buffer(&data);
    if (const QSize size = QImageReader(&buffer).size(); std::max(size.width(), size.height()) > widestPlan)
        return failure({}, fmt::format("this picture is {} by {}; a plan has at most {} pixels a side",
                                       size.width(), size.height(), widestPlan));
    return decodePicture(bytes);
}

Result<Plan> planFromFile(const QString& file, const Level& level)
{
    const Path path = pathOf(file.toStdString());
    auto bytes = readFile(path, Plan::largestImage);
    if (!bytes)
        return failure(bytes.error());
    const auto picture = decodePlan(*bytes);
    if (!picture)
        return failureIn(path, picture.error().message);
    const CellBox bounds = level.voxels.bounds().empty() ? CellBox{{-32, 0, -32}, {32, 1, 32}}
                                                         : level.scale.unitsRound(level.voxels.bounds());
    const QSizeF size = QSizeF(picture->size()).scaled(bounds.size().x, bounds.size().z, Qt::KeepAspectRatio);
    // Named by content, so that two pictures never share a file and one used twice is stored once.
    const std::string stored = fmt::format("plans/{:016x}{}", Hasher().addBytes(*bytes).value(),
                                           lowerCased(textOf(path.extension())));
    return Plan{.name = unusedName(textOf(path.stem()), namesOf(level.plans)),
                .file = stored,
                .image = std::make_shared<std::string>(std::move(*bytes)),
                .corner = {bounds.min.x, bounds.min.z},
                .size = glm::max(glm::round(glm::dvec2(size.width(), size.height()) * 100.0) / 100.0, 1.0)};
}

Drape drapeOf(const std::vector<Plan>& plans)
{
    constexpr double longestSide = 2048;
    std::vector<std::pair<const Plan*, QImage>> layers;
    Drape drape;
    for (const Plan& plan : plans) {
        if (const QImage picture =
                plan.isShown && plan.image ? decodePlan(*plan.image).value_or(QImage()) : QImage();
            !picture.isNull()) {
            layers.emplace_back(&plan, picture);
            drape.area |= areaOf(plan);
        }
    }
    if (layers.empty())
        return drape;
    drape.picture = QImage(
        drape.area.size().scaled(longestSide, longestSide, Qt::KeepAspectRatio).toSize().expandedTo({1, 1}),
        QImage::Format_RGBA8888_Premultiplied);
    drape.picture.fill(Qt::transparent);
    QPainter painter(&drape.picture);
    painter.scale(drape.picture.width() / drape.area.width(), drape.picture.height() / drape.area.height());
    painter.translate(-drape.area.topLeft());
    for (const auto& [plan, picture] : layers) {
        painter.setRenderHint(QPainter::SmoothPixmapTransform, picture.width() > 2 * plan->size.x);
        painter.setOpacity(plan->opacity);
        // Drawing samples only four pixels, and would drop the thin lines of a large picture.
        const QSize onDrape = painter.transform().mapRect(areaOf(*plan)).size().toSize().expandedTo({1, 1});
        painter.drawImage(areaOf(*plan), picture.scaled(picture.size().boundedTo(onDrape),
                                                        Qt::IgnoreAspectRatio, Qt::SmoothTransformation));
    }
    painter.end();
    return drape;
}

Result<VoxelMap> shapeGroundBy(const Plan& plan, const VoxelMap& voxels, bool fillsOutlines, int amount,
                               Progress* progress)
{
    if (!plan.image)
        return failure({}, "this plan's picture is missing");
    return decodePlan(*plan.image).map([&](const QImage& picture) {
        QImage ink = inkOf(picture);
        if (fillsOutlines)
            fillOutlines(ink);
        const glm::dvec2 pixelsInCell = glm::dvec2(ink.width(), ink.height()) / plan.size;
        // Any ink on the two lines through a cell's middle marks it, so that a thin stroke leaves no gaps.
        const auto isMarked = [&](int x, int z) {
            const glm::dvec2 middle = (glm::dvec2(x, z) + 0.5 - plan.corner) * pixelsInCell;
            const auto isInk = [&](const glm::ivec2& pixel) {
                return ink.valid(pixel.x, pixel.y) && ink.constScanLine(pixel.y)[pixel.x] == 0;
            };
            bool isInked = false;
            for (int axis = 0; axis < 2; ++axis) {
                const int reach = fillsOutlines ? 0 : static_cast<int>(pixelsInCell[axis] / 2);
                glm::ivec2 pixel = glm::floor(middle);
                pixel[axis] -= reach;
                for (int i = 0; i < std::max(2 * reach, 1); ++i, ++pixel[axis])
                    isInked |= isInk(pixel);
            }
            return isInked;
        };
        const Aabb area{{plan.corner.x, 0, plan.corner.y},
                        {plan.corner.x + plan.size.x, 0, plan.corner.y + plan.size.y}};
        return shiftGround(voxels, area.cells(), isMarked, amount, progress);
    });
}

} // namespace waywright
