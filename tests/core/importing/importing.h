#pragma once

#include "core/exchange/importers.h"
#include "tests/support/fixtures.h"

namespace waywright {

/// What the importers' suites share.
class ImportingTest : public QObject {
protected:
    Result<Level> imported(const std::string& name, const std::string& bytes,
                           const ImportSettings& settings = {})
    {
        return importLevel(m_scratch.write(name, bytes), settings);
    }

    void checkRefusal(const std::string& name, const std::string& bytes, const std::string& cause)
    {
        const std::string error = errorOf(imported(name, bytes));
        QVERIFY2(error.find(cause) != std::string::npos, (cause + " is not in " + error).c_str());
    }

    /// Of the voxel that holds a point.
    static const Material& materialAt(const Level& level, const glm::dvec3& point)
    {
        static const Material none{.name = "air", .id = air, .color = 0};
        const Material* found = findMaterial(level.materials, level.voxels.at(level.scale.voxelAt(point)));
        return found != nullptr ? *found : none;
    }

    Scratch m_scratch;
};

} // namespace waywright
