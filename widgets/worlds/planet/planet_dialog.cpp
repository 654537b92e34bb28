#include "widgets/worlds/planet/planet_dialog.h"

#include "widgets/panels/number_box.h"
#include "widgets/theme/theme.h"
#include "widgets/worlds/planet/world_map.h"

#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

namespace waywright {

namespace {

constexpr int fewestSplits = 3;
constexpr int mostSplits = 8;
void drawPreview(WorldMap& preview, PlanetSettings settings)
{
    // Finer faces would be smaller than a pixel.
    settings.splits = std::min(settings.splits, 6);
    preview.draw([settings] { return generatePlanet(settings); });
}

void addPlanetRows(QFormLayout& form, PlanetSettings& settings, WorldMap& preview)
{
    drawPreview(preview, settings);
    addNumberRow(form, "&Seed", {static_cast<double>(settings.seed), 0, 1e15, 0, {}}, [&](double seed) {
        settings.seed = static_cast<std::uint64_t>(seed);
        drawPreview(preview, settings);
    });
    auto* detail = new QComboBox;
    for (int splits = fewestSplits; splits <= mostSplits; ++splits)
        detail->addItem(QString("%L1 faces").arg(20 << 2 * splits));
    detail->setCurrentIndex(settings.splits - fewestSplits);
    detail->setToolTip("More faces show the same land more finely");
    QObject::connect(detail, &QComboBox::currentIndexChanged, detail, [&](int index) {
        settings.splits = fewestSplits + index;
        drawPreview(preview, settings);
    });
    form.addRow("&Detail", detail);
    QDoubleSpinBox* radius = addNumberRow(
        form, "&Radius",
        {settings.seaLevel, std::min(10.0, settings.seaLevel), std::max(10000.0, settings.seaLevel), 4, {}},
        [&](double value) { settings.seaLevel = value; });
    radius->setSingleStep(10);
    radius->setToolTip("From the centre to the sea. An NPC is about 2 tall.");
}

} // namespace

int splitsNearest(std::size_t faces)
{
    const auto splits = static_cast<int>(std::lround(std::log2(static_cast<double>(faces) / 20) / 2));
    return std::clamp(splits, fewestSplits, mostSplits);
}

std::optional<PlanetChoice> askForPlanet(const PlanetRequest& request, JobList& jobs, QWidget* parent)
{
    PlanetChoice choice = request.suggestion;
    QDialog dialog(parent);
    dialog.setWindowTitle(request.title);
    auto* form = new QFormLayout;
    auto* preview = new WorldMap(jobs);
    QLabel* fault = makeLabel({}, "error");
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    QPushButton* accept = buttons->addButton("Generate", QDialogButtonBox::AcceptRole);
    if (request.faultInName) {
        auto* name = new QLineEdit(qt(choice.name));
        form->addRow("&Name", name);
        QObject::connect(name, &QLineEdit::textChanged, name, [&](const QString& text) {
            choice.name = text.trimmed().toStdString();
            const auto why = choice.name.empty() ? "it needs a name" : request.faultInName(choice.name);
            fault->setText(why ? asSentence(*why) + "." : QString());
            accept->setEnabled(!why);
        });
    }
    addPlanetRows(*form, choice.settings, *preview);

    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    auto* layout = new QGridLayout(&dialog);
    layout->addWidget(makeLabel(request.explanation, ""), 0, 0, 1, 2);
    layout->addLayout(form, 1, 0);
    layout->addWidget(preview, 1, 1);
    layout->addWidget(fault, 2, 0, 1, 2);
    layout->addWidget(buttons, 3, 0, 1, 2);
    accept->setDefault(true);
    auto* first = dialog.findChild<QLineEdit*>();
    first->setFocus();
    first->selectAll();
    return dialog.exec() == QDialog::Accepted ? std::optional(choice) : std::nullopt;
}

} // namespace waywright
