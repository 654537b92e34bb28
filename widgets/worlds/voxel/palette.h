#pragma once

#include "core/voxel/material.h"

#include <QWidget>

#include <functional>

namespace waywright {

/// A level's materials as swatches, in as many rows as it takes to fit them.
class Palette : public QWidget {
public:
    /// A click chooses one, and a double click opens it.
    Palette(std::function<void(MaterialId)> choose, std::function<void(MaterialId)> open);

    void present(const Materials& materials, MaterialId chosen);
    [[nodiscard]] QRect swatchAt(int index) const;
    [[nodiscard]] QSize sizeHint() const override { return {120, 26}; }

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    [[nodiscard]] const Material* materialAt(const QPoint& pixel) const;

    std::function<void(MaterialId)> m_choose;
    std::function<void(MaterialId)> m_open;
    Materials m_materials;
    MaterialId m_chosen = air;
};

} // namespace waywright
