#pragma once

#include "core/base/progress.h"
#include "core/level/level.h"

#include <QImage>

namespace waywright {

/// Turned as its EXIF data says. Fails, saying why, if the bytes are no picture or too large a one.
Result<QImage> decodePicture(const std::string& bytes);

/// The same, within a plan's limit.
Result<QImage> decodePlan(const std::string& bytes);

/// A plan of a picture's file, as large as fits over `level` without being stretched.
Result<Plan> planFromFile(const QString& file, const Level& level);

struct Drape {
    QImage picture; ///< Null if no plan is shown.
    QRectF area;
};

/// All the plans that are shown, as one picture.
Drape drapeOf(const std::vector<Plan>& plans);

/// Moves the ground under a plan's dark parts, or else under all that its dark lines enclose.
Result<VoxelMap> shapeGroundBy(const Plan& plan, const VoxelMap& voxels, bool fillsOutlines, int amount,
                               Progress* progress = nullptr);

} // namespace waywright
