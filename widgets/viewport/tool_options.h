#pragma once

#include "widgets/map/brush.h"

#include <QToolBar>

class QComboBox;
class QSpinBox;

namespace waywright {

class Document;
class Palette;

/// The bar under the tools, with the options of the one in hand.
class ToolOptions : public QToolBar {
    Q_OBJECT

public:
    enum class Page { None, Voxels, Erasing, Ground, Region, Props, Links, Land, Shapes, Reach, Driving };

    ToolOptions(Document& document, QWidget* parent);

    [[nodiscard]] const Brush& brush() const { return m_brush; }
    [[nodiscard]] Brush& brush() { return m_brush; }

    void chooseMaterial(MaterialId material);
    void showPage(Page page);
    QAction* addOption(Page page, QWidget* widget, const QString& name, const QString& tip);

    QComboBox* addChoice(Page page, const QString& name, const QString& tip, const QStringList& items,
                         const std::function<void(int)>& choose);
    QSpinBox* addSize(Page page, const QString& name, const QString& tip, int& size, int largest);

    /// Puts a command on a page; on that of the voxels, before the materials.
    void addCommand(Page page, QAction* action);

Q_SIGNALS:
    void brushChanged();

private:
    void addVoxelOptions();

    void enableSizes();
    void listMaterials();

    Document& m_document;
    Brush m_brush;
    std::vector<std::pair<Page, QAction*>> m_options;
    Materials m_listed;
    QSpinBox* m_width = nullptr;
    QSpinBox* m_height = nullptr;
    QComboBox* m_materials = nullptr;
    QAction* m_materialsAction = nullptr;
    Palette* m_palette = nullptr;
};

} // namespace waywright
