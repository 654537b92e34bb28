#include "widgets/viewport/tool_options.h"

#include "core/base/named.h"
#include "widgets/document/document.h"
#include "widgets/theme/theme.h"
#include "widgets/worlds/voxel/palette.h"

#include <QAbstractItemView>
#include <QComboBox>
#include <QSpinBox>
#include <QToolButton>

namespace waywright {

ToolOptions::ToolOptions(Document& document, QWidget* parent) : QToolBar(parent), m_document(document)
{
    setIconSize({18, 18});
    // The same for every tool, or the map would jump.
    setFixedHeight(fontMetrics().height() + 18);
    addVoxelOptions();

    addChoice(Page::Ground, "groundMode", "What a stroke does", {"Raise", "Lower", "Smooth"},
              [this](int index) { m_brush.groundMode = static_cast<GroundStroke::Mode>(index); });
    addSize(Page::Ground, "Size", "The brush's width", m_brush.groundWidth, 128);
    addSize(Page::Ground, "Strength", "How many voxels one stroke raises or lowers its middle",
            m_brush.strength, 64);
    addChoice(Page::Props, "propKind", "What a new prop blocks. Change any of it afterwards in the inspector",
              {"Crate", "Glass", "Bush", "Door"},
              [this](int index) { m_brush.propKind = static_cast<Brush::PropKind>(index); });
    const auto addSnap = [this](Page page, const QString& name, const QString& tip, double& snap) {
        static constexpr std::array snaps{0.0, 0.25, 0.5, 1.0};
        addChoice(page, name, tip, {"No snapping", "Snap to ¼", "Snap to ½", "Snap to 1"},
                  [&snap](int index) { snap = snaps[index]; })
            ->setCurrentIndex(2);
    };
    addSnap(Page::Props, "snap", "The steps in which a prop's handles move. With any, it turns by 15 degrees",
            m_brush.snap);
    addSnap(Page::Shapes, "shapeSnap",
            "The grid that vertices keep to. They also snap to each other, unless Shift is down",
            m_brush.shapeSnap);
    QComboBox* linkKinds =
        addChoice(Page::Links, "linkKind", "What a new link is", {"Jump", "Ladder", "Teleport"},
                  [this](int index) { m_brush.linkKind = index; });
    for (int kind = 0; kind < linkKinds->count(); ++kind)
        linkKinds->setItemIcon(kind, themedIcon(qt(NavLink::kindNames[kind])));
    addChoice(Page::Links, "linkWays", "Whether it also leads back from the second click to the first",
              {"Both ways", "One way"}, [this](int index) { m_brush.isLinkTwoWay = index == 0; });

    connect(&document, &Document::terrainChanged, this, &ToolOptions::listMaterials);
    connect(&document, &Document::selectionChanged, this, [this] {
        if (const Subject& selection = m_document.selection(); selection.kind == Subject::Kind::Material)
            chooseMaterial(findNamed(m_document.level()->materials, selection.name)->id);
    });
}

QAction* ToolOptions::addOption(Page page, QWidget* widget, const QString& name, const QString& tip)
{
    widget->setObjectName(name);
    widget->setToolTip(tip);
    return m_options.emplace_back(page, addWidget(widget)).second;
}

QComboBox* ToolOptions::addChoice(Page page, const QString& name, const QString& tip,
                                  const QStringList& items, const std::function<void(int)>& choose)
{
    auto* box = new QComboBox;
    box->addItems(items);
    box->setFocusPolicy(Qt::TabFocus);
    box->setMaxVisibleItems(24);
    connect(box, &QComboBox::currentIndexChanged, this, choose);
    connect(box, &QComboBox::currentIndexChanged, this, &ToolOptions::brushChanged);
    addOption(page, box, name, tip);
    return box;
}

QSpinBox* ToolOptions::addSize(Page page, const QString& name, const QString& tip, int& size, int largest)
{
    auto* box = new QSpinBox;
    box->setPrefix(name + " ");
    box->setRange(1, largest);
    box->setValue(size);
    connect(box, &QSpinBox::valueChanged, this, [this, &size](int value) {
        size = value;
        Q_EMIT brushChanged();
    });
    // Or the keys that choose tools would go on being typed into it.
    connect(box, &QSpinBox::editingFinished, box, &QWidget::clearFocus);
    addOption(page, box, (page == Page::Land ? "land" : "brush") + name, tip);
    return box;
}

void ToolOptions::addVoxelOptions()
{
    using enum Brush::Shape;
    QComboBox* shapes =
        addChoice(Page::Voxels, "brushShape", "The shape that it adds, erases or paints",
                  {"Brush", "Cube", "Sphere", "Box", "Hollow box", "Line", "Stairs", "Face", "Fill"},
                  [this](int index) { m_brush.shape = static_cast<Brush::Shape>(index); });
    m_width = addSize(Page::Voxels, "Width", "The brush's size across the face under it", m_brush.width, 64);
    m_height =
        addSize(Page::Voxels, "Height",
                "How many voxels it adds out from that face, or erases or paints into it", m_brush.depth, 64);
    connect(shapes, &QComboBox::currentIndexChanged, this, [this] {
        const Brush::Shape shape = m_brush.shape;
        enableSizes();
        // At these sizes they would look just like the shape before.
        if ((shape == Cube || shape == Sphere) && m_width->value() == 1)
            m_width->setValue(5);
        if (shape == HollowBox && m_height->value() < 3)
            m_height->setValue(5);
    });
    m_materials = addChoice(Page::Voxels, "brushMaterial", "Material", {}, [this](int) {
        m_brush.material = static_cast<MaterialId>(m_materials->currentData().toInt());
        m_palette->present(m_listed, m_brush.material);
    });
    m_materialsAction = m_options.back().second;
    m_materials->setMinimumContentsLength(5);
    m_materials->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_materials->view()->setMinimumWidth(160);
    m_palette = new Palette([this](MaterialId id) { chooseMaterial(id); },
                            [this](MaterialId id) {
                                m_document.select({Subject::Kind::Material, m_document.focus().level,
                                                   findMaterial(m_listed, id)->name});
                            });
    addOption(Page::Voxels, m_palette, "palette", {});
}

void ToolOptions::enableSizes()
{
    using enum Brush::Shape;
    const Brush::Shape shape = m_brush.shape;
    m_width->setEnabled(shape <= Sphere || shape == Line || shape == Stairs);
    m_height->setEnabled(shape != Cube && shape != Sphere && shape != Stairs && shape != Fill);
}

void ToolOptions::addCommand(Page page, QAction* action)
{
    // A button of its own, since hiding the action would hide it in the menus too.
    auto* button = new QToolButton;
    button->setDefaultAction(action);
    button->setIconSize(iconSize());
    button->setToolButtonStyle(action->iconText() == action->text() ? Qt::ToolButtonIconOnly
                                                                    : Qt::ToolButtonTextBesideIcon);
    m_options.emplace_back(page, insertWidget(page == Page::Voxels ? m_materialsAction : nullptr, button));
}

void ToolOptions::showPage(Page page)
{
    for (const auto& [own, action] : m_options)
        action->setVisible(own == (page == Page::Erasing ? Page::Voxels : page));
    enableSizes();
    m_materials->setEnabled(page != Page::Erasing);
    m_palette->setEnabled(page != Page::Erasing);
}

void ToolOptions::chooseMaterial(MaterialId material)
{
    m_materials->setCurrentIndex(m_materials->findData(int{material}));
}

void ToolOptions::listMaterials()
{
    const Materials& materials = m_document.level() != nullptr ? m_document.level()->materials : Materials();
    if (materials == m_listed)
        return;
    m_listed = materials;
    const int chosen = m_materials->count() > 0 ? m_brush.material : air;
    m_materials->clear();
    for (const Material& material : materials)
        m_materials->addItem(swatchIcon(material.color), qt(material.name), int{material.id});
    const int usual = std::max(m_materials->findText("stone"), 0);
    m_materials->setCurrentIndex(m_materials->findData(chosen) >= 0 ? m_materials->findData(chosen) : usual);
}

} // namespace waywright
