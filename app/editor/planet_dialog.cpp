#include "app/editor/planet_dialog.h"

#include "app/editor/number_box.h"
#include "widgets/document/jobs.h"
#include "widgets/theme/theme.h"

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
constexpr QSize worldMapSize{400, 200};

QImage worldMapOf(PlanetSettings settings)
{
    // Finer faces would be smaller than a pixel.
    settings.splits = std::min(settings.splits, 6);
    const Planet planet = generatePlanet(settings);
    QImage picture(worldMapSize, QImage::Format_RGB32);
    for (int y = 0; y < picture.height(); ++y) {
        for (int x = 0; x < picture.width(); ++x) {
            const glm::dvec2 place{90 - 180 * (y + 0.5) / picture.height(),
                                   360 * (x + 0.5) / picture.width() - 180};
            const double share = planet.groundAt(directionAt(place)).elevation / planet.seaLevel();
            const QColor color(share > 0 ? 0x5f9048 : 0x3f86b8);
            picture.setPixelColor(x, y, color.lighter(static_cast<int>(100 + 700 * share)));
        }
    }
    return picture;
}

/// Draws one map at a time, off the UI thread, until it has caught up with the settings.
class WorldMapPreview final : public QLabel {
public:
    WorldMapPreview(const PlanetSettings& settings, JobList& jobs) : m_settings(settings), m_job(jobs)
    {
        setObjectName("worldMap");
        setFixedSize(worldMapSize);
        setToolTip("The whole planet, with north at the top and longitude 0 in the middle");
        redraw();
    }

    void redraw()
    {
        if (m_job.isBusy())
            return;
        m_job.start(
            "Drawing a map", [settings = m_settings](Progress&) { return worldMapOf(settings); },
            [this, drawn = m_settings](const QImage& picture) {
                setPixmap(QPixmap::fromImage(picture));
                if (drawn.seed != m_settings.seed || drawn.splits != m_settings.splits)
                    redraw();
            });
    }

private:
    const PlanetSettings& m_settings;
    JobSlot m_job;
};

void addPlanetRows(QFormLayout& form, PlanetSettings& settings, WorldMapPreview& preview)
{
    addNumberRow(form, "&Seed", {static_cast<double>(settings.seed), 0, 1e15, 0, {}}, [&](double seed) {
        settings.seed = static_cast<std::uint64_t>(seed);
        preview.redraw();
    });
    auto* detail = new QComboBox;
    for (int splits = fewestSplits; splits <= mostSplits; ++splits)
        detail->addItem(QString("%L1 faces").arg(20 << 2 * splits));
    detail->setCurrentIndex(settings.splits - fewestSplits);
    detail->setToolTip("More faces show the same land more finely");
    QObject::connect(detail, &QComboBox::currentIndexChanged, detail, [&](int index) {
        settings.splits = fewestSplits + index;
        preview.redraw();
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
    auto* preview = new WorldMapPreview(choice.settings, jobs);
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
