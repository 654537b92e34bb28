#pragma once

#include "core/exchange/importers.h"
#include "widgets/document/jobs.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QTreeWidget;

namespace waywright {

/// The part of the import dialog for a Tiled map: the kind of level, and each layer's role with a picture of
/// them all.
class TiledImportRows final : public QWidget {
public:
    /// `react` is told whether the map has been read and can be imported, whenever that changes.
    TiledImportRows(Path file, JobList& jobs, std::function<void(bool)> react);

    void applyTo(ImportSettings& settings) const;

private:
    void read();
    void take(Result<TiledPreview> preview);
    void addRow(const TiledLayerNote& layer);
    void paintPreview();

    Path m_file;
    std::function<void(bool)> m_react;
    std::map<std::string, SideShape::Kind> m_chosen;
    TiledPreview m_preview;
    QComboBox* m_kind;
    QLabel* m_picture;
    QTreeWidget* m_list; ///< The topmost layer comes first.
    QLabel* m_note;
    QLabel* m_refusal;
    JobSlot m_job;
};

} // namespace waywright
