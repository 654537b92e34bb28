#pragma once

#include "core/exchange/importers.h"
#include "widgets/document/jobs.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QListWidget;

namespace waywright {

/// The part of the import dialog for a Tiled map: the kind of level, and which layers are solid.
class TiledImportRows final : public QWidget {
public:
    /// `react` is told whether the map has been read and can be imported, whenever that changes.
    TiledImportRows(Path file, JobList& jobs, std::function<void(bool)> react);

    void applyTo(ImportSettings& settings) const;

private:
    void read();
    void take(Result<std::vector<TiledLayerChoice>> layers);
    void tickDefaults();
    void describeTicks();

    /// Nothing while they are the importer's own, which can leave a part of a layer open.
    [[nodiscard]] std::optional<std::vector<std::string>> chosenLayers() const;

    Path m_file;
    std::function<void(bool)> m_react;
    std::vector<TiledLayerChoice> m_layers; ///< As they are listed, the topmost first.
    QComboBox* m_kind;
    QListWidget* m_list;
    QLabel* m_note;
    QLabel* m_refusal;
    JobSlot m_job;
};

} // namespace waywright
