#include "widgets/worlds/planet/planet_import_rows.h"

#include "core/base/text.h"
#include "core/exchange/mesh/mesh_import.h"
#include "widgets/panels/number_box.h"
#include "widgets/theme/theme.h"
#include "widgets/worlds/planet/world_map.h"

#include <QFormLayout>

namespace waywright {

PlanetImportRows::PlanetImportRows(Path file, JobList& jobs)
    : m_file(std::move(file)), m_note(makeLabel({}, "quiet")), m_refusal(makeLabel({}, "error")),
      m_map(new WorldMap(jobs)), m_job(jobs)
{
    auto* form = new QFormLayout(this);
    form->setContentsMargins({});
    m_sea = addNumberRow(*form, "&Sea level", {1, 1e-6, ImportSettings::largestPlanet, 6, " from the centre"},
                         [this](double level) { flood(level); });
    m_sea->setObjectName("seaLevel");
    m_sea->setEnabled(false);
    m_scale = addNumberRow(*form, "S&cale", {1, 1e-9, 1e9, 9, " ×"}, [this](double) { describeSize(); });
    m_scale->setObjectName("planetScale");
    m_scale->setToolTip("Multiplies the file's lengths, so that the planet suits its NPCs");
    m_scale->setStepType(QAbstractSpinBox::AdaptiveDecimalStepType);
    m_scale->setEnabled(false);
    m_size = makeLabel({}, "quiet");
    m_size->setObjectName("planetSize");
    // In line with the dialog's own rows.
    form->labelForField(m_sea)->setMinimumWidth(fontMetrics().horizontalAdvance("Import as"));
    m_refusal->setObjectName("refusal");
    m_refusal->setWordWrap(true);
    m_refusal->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_refusal->setAlignment(Qt::AlignTop);
    m_refusal->setFixedSize(m_map->size());
    m_refusal->hide();
    for (QWidget* row : std::initializer_list<QWidget*>{m_note, m_size, m_refusal, m_map})
        form->addRow(row);
}

std::optional<double> PlanetImportRows::seaLevel() const
{
    return m_globe ? std::optional(m_sea->value()) : std::nullopt;
}

double PlanetImportRows::scale() const
{
    return std::min(m_scale->value(), ImportSettings::largestPlanet / m_sea->value());
}

void PlanetImportRows::describeSize()
{
    if (m_globe)
        m_size->setText(QString("Its radius will be %1. An NPC is about 2 tall.")
                            .arg(qt(formatRounded(m_sea->value() * scale()))));
}

void PlanetImportRows::showEvent(QShowEvent* /*event*/)
{
    if (m_globe || m_job.isBusy())
        return;
    m_note->setText("Reading the mesh…");
    m_job.start(
        "Reading the mesh", [file = m_file](Progress&) { return importGlobe(file); },
        [this](Result<Globe> globe) { take(std::move(globe)); });
}

void PlanetImportRows::take(Result<Globe> globe)
{
    m_map->setVisible(globe.has_value());
    m_refusal->setVisible(!globe);
    m_size->setVisible(globe.has_value());
    if (!globe) {
        m_note->setText("It cannot be a planet:");
        m_refusal->setText(qt(globe.error().toString()));
        return;
    }
    m_globe = std::make_shared<Globe>(std::move(*globe));
    std::vector<double> radii;
    for (const Globe::Index corner : m_globe->corners())
        radii.push_back(glm::length(m_globe->vertices()[corner]));
    const auto [lowest, highest] = std::ranges::minmax(radii);
    m_note->setText(QString("%L1 faces. The ground lies from %2 to %3.")
                        .arg(m_globe->faceCount())
                        .arg(qt(formatRounded(lowest, 4)), qt(formatRounded(highest, 4))));

    // It starts with about half of the ground dry, and with some even on a mesh that is all of one height.
    const auto middle = radii.begin() + std::ssize(radii) / 2;
    std::ranges::nth_element(radii, middle);
    const double step = std::pow(10, std::floor(std::log10(std::max(highest - lowest, highest / 100) / 20)));
    m_sea->setSingleStep(step);
    m_sea->setValue(std::floor(*middle / step - 0.5) * step);
    // Modelling programs make a sphere of radius 1, on which an NPC would be a giant.
    constexpr double leastRadius = 10;
    if (highest < leastRadius)
        m_scale->setValue(std::pow(10, std::round(std::log10(100 / highest))));
    m_scale->setEnabled(true);
    m_sea->setEnabled(true);
    m_sea->setFocus();
    m_sea->selectAll();
    flood(m_sea->value());
    m_react();
}

void PlanetImportRows::flood(double level)
{
    describeSize();
    m_map->draw([globe = m_globe, level] { return Planet(*globe, level); });
}

} // namespace waywright
