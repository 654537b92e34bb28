#pragma once

#include "core/level/project.h"
#include "core/storage/files/files.h"

#include <QTemporaryDir>
#include <QTest>

namespace waywright {

Path sourceFolder();
Path castleFolder();

/// The public reference data, which is not part of the project. Tests skip where it is missing.
Path referenceData();

/// A folder that is removed with the object.
class Scratch {
public:
    [[nodiscard]] Path path(const std::string& relative = {}) const
    {
        return pathOf(m_folder.path().toStdString()) / pathOf(relative);
    }
    [[nodiscard]] std::string read(const std::string& relative) const;
    Path write(const std::string& relative, std::string_view bytes);
    /// To a folder of the same name.
    Path copySample(const std::string& name);

private:
    QTemporaryDir m_folder;
};

/// Every file under a folder, by relative path.
std::map<std::string, std::string> filesUnder(const Path& folder);

/// `yaml` needs no `format`. The file is called `test.yaml` in errors.
Result<Behavior> behaviorFrom(const std::string& yaml);

/// One layer a string, rows split by `/`: `.` is air and a digit is a material.
VoxelMap voxelsFrom(const std::vector<std::string>& layers);

/// 1 is plain, 2 costs 3, 3 costs a half, and 4 is not walkable.
Materials testMaterials();

/// The error as it is printed, or "no error".
template <typename T>
std::string errorOf(const Result<T>& result)
{
    return result ? "no error" : result.error().toString();
}

} // namespace waywright

template <>
inline char* QTest::toString(const std::string& text)
{
    return qstrdup(text.c_str());
}
