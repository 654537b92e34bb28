#include "app/editor/tiled_import_rows.h"

#include "core/base/text.h"
#include "widgets/theme/theme.h"

#include <QComboBox>
#include <QFormLayout>
#include <QHeaderView>
#include <QLabel>
#include <QPainter>
#include <QPainterPath>
#include <QTreeWidget>

namespace waywright {

namespace {

constexpr int widthOfTiledRows = 680;

// In the order of `SideShape::Kind`.
constexpr std::array roleTitles{"Solid", "One-way", "Ladder", "Hazard", "Only drawn"};
constexpr std::array<QRgb, 5> roleColors{0xffb9b2a4, 0xff56b4e9, 0xfff0d442, 0xffe0603a, 0x40808c9e};

QPainterPath pathOfShape(const SideShape& shape)
{
    QPainterPath path;
    for (const Ring& ring : shape.rings) {
        QPolygonF polygon;
        for (const glm::dvec2& point : ring)
            polygon.append({point.x, -point.y});
        path.addPolygon(polygon);
        path.closeSubpath();
    }
    return path;
}

} // namespace

TiledImportRows::TiledImportRows(Path file, JobList& jobs, std::function<void(bool)> react)
    : m_file(std::move(file)), m_react(std::move(react)), m_kind(new QComboBox), m_picture(new QLabel),
      m_list(new QTreeWidget), m_note(makeLabel({}, "quiet")), m_refusal(makeLabel({}, "error")), m_job(jobs)
{
    constexpr QSize listSize(widthOfTiledRows, 240);
    m_kind->addItems({"A side view", "Voxels, seen from above"});
    m_picture->setFixedSize(widthOfTiledRows, 200);
    m_list->setFixedSize(listSize);
    m_list->setHeaderLabels({"Layer", "Holds", "Role", "Why"});
    m_list->setRootIsDecorated(false);
    for (int column = 0; const int width : {170, 90, 130})
        m_list->setColumnWidth(column++, width);
    m_note->setObjectName("layersNote");
    m_refusal->setObjectName("refusal");
    m_refusal->setFixedSize(listSize);
    m_refusal->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_refusal->setWordWrap(true);
    m_refusal->setAlignment(Qt::AlignTop);
    m_refusal->hide();
    auto* form = new QFormLayout(this);
    form->setContentsMargins({});
    form->addRow("Import &as", m_kind);
    for (QWidget* row : std::initializer_list<QWidget*>{m_picture, m_list, m_refusal, m_note})
        form->addRow(row);
    connect(m_kind, &QComboBox::currentIndexChanged, this, &TiledImportRows::read);
    connect(m_list, &QTreeWidget::itemSelectionChanged, this, &TiledImportRows::paintPreview);
    read();
}

void TiledImportRows::applyTo(ImportSettings& settings) const
{
    settings.isTopDown = m_kind->currentIndex() == 1;
    settings.layerRoles.assign(m_chosen.begin(), m_chosen.end());
}

void TiledImportRows::read()
{
    m_react(false);
    m_note->setText("Reading the map…");
    ImportSettings settings;
    applyTo(settings);
    m_job.start(
        "Reading the map", [file = m_file, settings](Progress&) { return previewTiledMap(file, settings); },
        [this](Result<TiledPreview> preview) { take(std::move(preview)); });
}

void TiledImportRows::take(Result<TiledPreview> preview)
{
    m_list->setVisible(preview.has_value());
    m_refusal->setVisible(!preview);
    if (!preview) {
        m_refusal->setText(qt(preview.error().toString()));
        m_note->setText("This map cannot be imported.");
        return;
    }
    if (std::cmp_not_equal(m_list->topLevelItemCount(), preview->layers.size())) {
        m_list->clear();
        std::for_each(preview->layers.rbegin(), preview->layers.rend(),
                      [this](const TiledLayerNote& layer) { addRow(layer); });
    }
    m_preview = std::move(*preview);
    for (int row = m_list->topLevelItemCount(); const TiledLayerNote& layer : m_preview.layers) {
        QTreeWidgetItem* item = m_list->topLevelItem(--row);
        auto* role = static_cast<QComboBox*>(m_list->itemWidget(item, 2));
        const bool isMixed = role->count() > std::ssize(roleTitles) && !m_chosen.contains(layer.name);
        role->setCurrentIndex(isMixed ? role->count() - 1 : static_cast<int>(layer.role));
        item->setText(3, qt(layer.isGuess ? "A guess, " + layer.reason : layer.reason));
        item->setIcon(3, layer.isGuess ? themedIcon("warning") : QIcon());
    }
    const auto guesses = std::ranges::count(m_preview.layers, true, &TiledLayerNote::isGuess);
    m_note->setText(guesses > 0
                        ? qt("Check the picture: the role of " + counted(guesses, "layer") + " is a guess.")
                        : "Select a layer to see it in the picture.");
    paintPreview();
    m_react(true);
}

void TiledImportRows::addRow(const TiledLayerNote& layer)
{
    auto* item = new QTreeWidgetItem(m_list, {qt(layer.name), qt(layer.holds)});
    auto* role = new QComboBox;
    role->setObjectName(qt(layer.name));
    for (std::size_t kind = 0; kind < roleTitles.size(); ++kind) {
        QPixmap swatch(12, 12);
        swatch.fill(QColor::fromRgba(roleColors[kind]));
        role->addItem(swatch, roleTitles[kind]);
    }
    if (layer.kinds.size() > 1)
        role->addItem("As marked");
    m_list->setItemWidget(item, 2, role);
    connect(role, &QComboBox::activated, this, [this, name = layer.name](int kind) {
        if (kind < std::ssize(roleTitles))
            m_chosen[name] = static_cast<SideShape::Kind>(kind);
        else
            m_chosen.erase(name);
        read();
    });
}

void TiledImportRows::paintPreview()
{
    QRectF all;
    for (const std::vector<SideShape>& shapes : m_preview.shapes) {
        for (const SideShape& shape : shapes)
            all |= pathOfShape(shape).boundingRect();
    }
    QPixmap picture(m_picture->size() * devicePixelRatioF());
    picture.setDevicePixelRatio(devicePixelRatioF());
    picture.fill(0x1b1e24);
    QPainter painter(&picture);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.translate(m_picture->rect().center());
    const double scale = 0.94 * std::min(m_picture->width() / std::max(all.width(), 1.0),
                                         m_picture->height() / std::max(all.height(), 1.0));
    painter.scale(scale, scale);
    painter.translate(-all.center());
    for (const bool isBackdrop : {true, false}) {
        for (int row = m_list->topLevelItemCount(); const std::vector<SideShape>& shapes : m_preview.shapes) {
            const QTreeWidgetItem* item = m_list->topLevelItem(--row);
            painter.setPen(item != nullptr && item->isSelected() ? QPen(Qt::white, 0) : QPen(Qt::NoPen));
            for (const SideShape& shape : shapes) {
                painter.setBrush(QColor::fromRgba(roleColors[static_cast<std::size_t>(shape.kind)]));
                if (isBackdrop == (shape.kind == SideShape::Kind::Backdrop))
                    painter.drawPath(pathOfShape(shape));
            }
        }
    }
    painter.end();
    m_picture->setPixmap(picture);
}

} // namespace waywright
