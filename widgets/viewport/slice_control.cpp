#include "widgets/viewport/slice_control.h"

#include "widgets/viewport/map_view.h"

#include <QCheckBox>
#include <QHBoxLayout>
#include <QSpinBox>

namespace waywright {

SliceControl::SliceControl(Document& document, MapView& map)
    : m_document(document), m_map(map), m_isOn(new QCheckBox("Slice")), m_top(new QSpinBox)
{
    setToolTip(
        "Hides the voxels from this height up, to work inside buildings (H; Page Up and Page Down move it)");
    m_isOn->setFocusPolicy(Qt::TabFocus);
    m_top->setRange(VoxelMap::limits.min.y, VoxelMap::limits.max.y);
    m_top->setFrame(false);
    m_top->setFixedSize(56, fontMetrics().height() + 2);
    m_top->setEnabled(false);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(0, 0, 4, 0);
    layout->addWidget(m_isOn);
    layout->addWidget(m_top);

    connect(m_isOn, &QCheckBox::toggled, this, [this](bool isOn) {
        // Just over the heads of whoever stands lowest, which is where the rooms are.
        if (const Level* level = m_document.level(); isOn && level != nullptr) {
            const auto lowest =
                std::ranges::min_element(level->spawns, {}, [](const Spawn& spawn) { return spawn.at.y; });
            const CellBox& bounds = level->voxels.bounds();
            m_top->setValue(lowest != level->spawns.end()
                                ? cellAt(lowest->at).y + 2
                                : std::max((bounds.min.y + bounds.max.y) / 2, bounds.min.y + 1));
        }
        m_top->setEnabled(isOn);
        apply();
    });
    connect(m_top, &QSpinBox::valueChanged, this, &SliceControl::apply);
    connect(&document, &Document::levelSwitched, this, [this] { m_isOn->setChecked(false); });
}

void SliceControl::toggle()
{
    m_isOn->toggle();
}

void SliceControl::moveBy(int voxels)
{
    if (m_isOn->isChecked())
        m_top->stepBy(voxels);
    m_isOn->setChecked(true);
}

void SliceControl::apply()
{
    m_map.setSlice(m_isOn->isChecked() ? std::optional(m_top->value()) : std::nullopt);
}

} // namespace waywright
