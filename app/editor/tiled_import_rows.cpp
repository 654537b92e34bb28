#include "app/editor/tiled_import_rows.h"

#include "core/base/text.h"
#include "widgets/theme/theme.h"

#include <QComboBox>
#include <QFormLayout>
#include <QLabel>
#include <QListWidget>

namespace waywright {

TiledImportRows::TiledImportRows(Path file, JobList& jobs, std::function<void(bool)> react)
    : m_file(std::move(file)), m_react(std::move(react)), m_kind(new QComboBox), m_list(new QListWidget),
      m_note(makeLabel({}, "quiet")), m_refusal(makeLabel({}, "error")), m_job(jobs)
{
    constexpr QSize listSize(400, 230);
    m_kind->addItems({"A side view", "Voxels, seen from above"});
    m_list->setFixedSize(listSize);
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_note->setObjectName("layersNote");
    m_note->setFixedSize(listSize.width(), 3 * fontMetrics().lineSpacing() + 2);
    m_refusal->setObjectName("refusal");
    m_refusal->setFixedSize(listSize);
    m_refusal->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_refusal->hide();
    for (QLabel* label : {m_note, m_refusal}) {
        label->setWordWrap(true);
        label->setAlignment(Qt::AlignTop);
    }
    auto* form = new QFormLayout(this);
    form->setContentsMargins({});
    form->addRow("Import &as", m_kind);
    for (QWidget* row :
         std::initializer_list<QWidget*>{makeLabel("Solid layers", "heading"), m_list, m_refusal, m_note})
        form->addRow(row);
    connect(m_kind, &QComboBox::currentIndexChanged, this, &TiledImportRows::read);
    connect(m_list, &QListWidget::itemChanged, this, &TiledImportRows::describeTicks);
    read();
}

void TiledImportRows::applyTo(ImportSettings& settings) const
{
    settings.isTopDown = m_kind->currentIndex() == 1;
    settings.solidLayers = chosenLayers();
}

void TiledImportRows::read()
{
    m_react(false);
    m_list->setEnabled(false);
    m_note->setText("Reading the map…");
    m_job.start(
        "Reading the map",
        [file = m_file, isTopDown = m_kind->currentIndex() == 1](Progress&) {
            return tiledLayersOf(file, isTopDown);
        },
        [this](Result<std::vector<TiledLayerChoice>> layers) { take(std::move(layers)); });
}

void TiledImportRows::take(Result<std::vector<TiledLayerChoice>> layers)
{
    m_list->setVisible(layers.has_value());
    m_refusal->setVisible(!layers);
    if (!layers) {
        m_refusal->setText(qt(layers.error().toString()));
        m_note->setText("This map cannot be imported.");
        return;
    }
    m_layers.assign(layers->rbegin(), layers->rend());
    tickDefaults();
    describeTicks();
    m_list->setEnabled(true);
    m_react(true);
}

void TiledImportRows::tickDefaults()
{
    const QSignalBlocker isNotAChoice(m_list);
    m_list->clear();
    for (const TiledLayerChoice& layer : m_layers) {
        auto* item = new QListWidgetItem(qt(layer.name + "  (" + layer.holds + ")"), m_list);
        item->setCheckState(layer.isSolid ? Qt::Checked : Qt::Unchecked);
    }
}

void TiledImportRows::describeTicks()
{
    std::vector<std::string> usual;
    for (const TiledLayerChoice& layer : m_layers) {
        if (layer.isSolid)
            usual.push_back(layer.name);
    }
    const QString names = fontMetrics().elidedText(usual.empty() ? "none" : qt(joined(usual, ", ")),
                                                   Qt::ElideRight, m_list->width());
    m_note->setText(QString("Solid by default: %1. %2")
                        .arg(names, chosenLayers() ? "Your ticks replace that."
                                                   : "Tick or untick a layer to choose otherwise."));
}

std::optional<std::vector<std::string>> TiledImportRows::chosenLayers() const
{
    std::vector<std::string> names;
    bool differs = false;
    for (int row = 0; row < m_list->count(); ++row) {
        const bool isTicked = m_list->item(row)->checkState() == Qt::Checked;
        differs = differs || isTicked != m_layers[row].isSolid;
        if (isTicked)
            names.push_back(m_layers[row].name);
    }
    return differs ? std::optional(names) : std::nullopt;
}

} // namespace waywright
