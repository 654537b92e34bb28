#include "widgets/viewport/slice_control.h"

#include "widgets/viewport/map_view.h"

#include <QCheckBox>
#include <QDoubleSpinBox>
#include <QHBoxLayout>

namespace waywright {

SliceControl::SliceControl(Document& document, MapView& map)
    : m_document(document), m_map(map), m_isOn(new QCheckBox("Slice")), m_top(new QDoubleSpinBox)
{
    setToolTip(
        "Hides the voxels from this height up, to work inside buildings (H; Page Up and Page Down move it)");
    m_isOn->setFocusPolicy(Qt::TabFocus);
    m_top->setDecimals(0);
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
            const VoxelScale& scale = level->scale;
            m_top->setDecimals(scale.size == std::floor(scale.size) ? 0 : 2);
            m_top->setSingleStep(scale.size);
            m_top->setRange(scale.toUnits(VoxelMap::limits.min.y), scale.toUnits(VoxelMap::limits.max.y));
            m_top->setValue(
                scale.toUnits(lowest != level->spawns.end()
                                  ? scale.voxelAt(lowest->at + glm::dvec3(0, std::max(2.0, scale.size), 0)).y
                                  : std::max((bounds.min.y + bounds.max.y) / 2, bounds.min.y + 1)));
        }
        m_top->setEnabled(isOn);
        apply();
    });
    connect(m_top, &QDoubleSpinBox::valueChanged, this, &SliceControl::apply);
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
    const auto top = static_cast<int>(std::lround(m_top->value() / m_document.scale().size));
    m_map.setSlice(m_isOn->isChecked() ? std::optional(top) : std::nullopt);
}

} // namespace waywright
