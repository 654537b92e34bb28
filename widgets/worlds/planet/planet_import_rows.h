#pragma once

#include "core/exchange/settings/import_settings.h"
#include "core/storage/files/files.h"
#include "core/worlds/planet/navigation/globe.h"
#include "widgets/document/jobs.h"

#include <QWidget>

class QDoubleSpinBox;
class QLabel;

namespace waywright {

class WorldMap;

/// The part of the import dialog for a planet. It reads the mesh when it is first shown, so that the sea is
/// chosen on a map, and a mesh that is no planet is refused while the dialog is still open.
class PlanetImportRows final : public QWidget {
public:
    PlanetImportRows(Path file, JobList& jobs);

    /// Nothing until the mesh has been read, or if it is refused.
    [[nodiscard]] std::optional<double> seaLevel() const;

    /// What the file's lengths are multiplied by.
    [[nodiscard]] double scale() const;
    void whenMeshIsRead(std::function<void()> react) { m_react = std::move(react); }

protected:
    void showEvent(QShowEvent* event) override;

private:
    void take(Result<Globe> globe);
    void flood(double level);
    void describeSize();

    Path m_file;
    std::function<void()> m_react;
    std::shared_ptr<const Globe> m_globe;
    QDoubleSpinBox* m_sea;
    QDoubleSpinBox* m_scale;
    QLabel* m_size;
    QLabel* m_note;
    QLabel* m_refusal;
    WorldMap* m_map;
    JobSlot m_job;
};

} // namespace waywright
