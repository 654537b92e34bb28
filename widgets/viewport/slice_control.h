#pragma once

#include <QWidget>

class QCheckBox;
class QDoubleSpinBox;

namespace waywright {

class Document;
class MapView;

/// Cuts the map off above a height, for working inside buildings.
class SliceControl : public QWidget {
public:
    SliceControl(Document& document, MapView& map);

    void toggle();

    /// Turns it on first, if it is off.
    void moveBy(int voxels);

private:
    void apply();

    Document& m_document;
    MapView& m_map;
    QCheckBox* m_isOn;
    QDoubleSpinBox* m_top;
};

} // namespace waywright
