#include "app/editor/import_dialog.h"

#include "app/editor/tiled_import_rows.h"
#include "widgets/panels/number_box.h"
#include "widgets/theme/theme.h"
#include "widgets/worlds/planet/planet_import_rows.h"
#include "widgets/worlds/planet/shown_planet.h"

#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QPushButton>

namespace waywright {
namespace {

void addHeightmapRows(QFormLayout& form, ImportSettings& settings, bool isRaw)
{
    constexpr double tallest = ImportSettings::tallestColumn;
    addNumberRow(form, "&Height of white", {settings.heightScale, 1, tallest, 0, " voxels"},
                 [&](double value) { settings.heightScale = value; });
    addNumberRow(form, "&Water level", {settings.seaLevel, 0, tallest, 0, " voxels"}, [&](double value) {
        settings.seaLevel = value;
    })->setSpecialValueText("No water");
    addNumberRow(form, "&Snow above", {settings.snowLevel.value_or(-1), -1, tallest, 0, " voxels"},
                 [&](double value) { settings.snowLevel = value < 0 ? std::nullopt : std::optional(value); })
        ->setSpecialValueText("85% of the height");
    addNumberRow(form, "&Rock steeper than", {settings.rockSlope, 0, 90, 0, "°"},
                 [&](double value) { settings.rockSlope = value; });
    if (!isRaw)
        return;
    addNumberRow(form, "Wi&dth", {1.0 * settings.rawWidth, 0, ImportSettings::widestHeightmap, 0, " pixels"},
                 [&](double value) { settings.rawWidth = static_cast<int>(value); })
        ->setSpecialValueText("Square");
    auto* order = new QComboBox;
    order->addItems({"Little-endian, if it looks so", "Little-endian (Windows)", "Big-endian (Mac)"});
    form.addRow("&Byte order", order);
    QObject::connect(order, &QComboBox::currentIndexChanged, order, [&](int index) {
        settings.byteOrder = index > 0 ? std::optional(static_cast<ByteOrder>(index - 1)) : std::nullopt;
    });
}

void addMeshRows(QFormLayout& form, ImportSettings& settings, PlanetImportRows& planet, QPushButton& accept)
{
    auto* kind = new QComboBox;
    kind->addItems({"Voxels, along its surface", "A planet, round its origin"});
    kind->setCurrentIndex(static_cast<int>(settings.isPlanet));
    form.addRow("Import &as", kind);
    QDoubleSpinBox* size =
        addNumberRow(form, "&Voxel size", {0, 0, VoxelScale::coarsest, 3, " m"}, [&](double value) {
            settings.voxelSize =
                value > 0 ? std::optional(std::max(value, VoxelScale::finest)) : std::nullopt;
        });
    size->setSpecialValueText("Fine enough for a person");
    size->setSingleStep(0.05);
    QDoubleSpinBox* scale = addNumberRow(
        form, "The file's &unit", {1, ImportSettings::smallestScale, ImportSettings::largestScale, 6, " m"},
        [&](double value) { settings.meshScale = value; });
    form.addRow(&planet);
    const auto refresh = [&, kind, size, scale] {
        settings.isPlanet = kind->currentIndex() == 1;
        form.setRowVisible(size, !settings.isPlanet);
        form.setRowVisible(scale, !settings.isPlanet);
        planet.setVisible(settings.isPlanet);
        accept.setEnabled(!settings.isPlanet || planet.seaLevel());
    };
    refresh();
    QObject::connect(kind, &QComboBox::currentIndexChanged, kind, refresh);
    // The planet's rows make it three times as tall, and it would grow off the bottom of a small screen.
    QObject::connect(kind, &QComboBox::currentIndexChanged, kind, [&form] {
        QWidget* dialog = form.parentWidget();
        const int height = dialog->height();
        form.activate();
        dialog->move(dialog->x(), std::max(dialog->y() - (dialog->height() - height) / 2, 0));
    });
    planet.whenMeshIsRead(refresh);
}

} // namespace

std::optional<ImportSettings> askHowToImport(const Importer& importer, const Path& file,
                                             ImportSettings& remembered, Document& document, QWidget* parent)
{
    const bool isMesh = importer.kind == Importer::Kind::Mesh;
    JobList& jobs = document.jobs();
    const bool isHeightmap =
        importer.kind == Importer::Kind::Heightmap || importer.kind == Importer::Kind::RawHeightmap;
    ImportSettings settings = isHeightmap ? remembered : ImportSettings();
    // Another file's width could fit, and shear this one.
    settings.rawWidth = 0;
    settings.byteOrder.reset();
    settings.isPlanet = isMesh && showsPlanet(document);
    if (importer.kind == Importer::Kind::Plain)
        return settings;
    QDialog dialog(parent);
    dialog.setWindowTitle("Import " + qt(textOf(file.filename())));
    auto* form = new QFormLayout(&dialog);
    form->setSizeConstraint(QLayout::SetFixedSize);
    auto* introduction = makeLabel("Each pixel becomes a column of voxels in a new level.", "");
    form->addRow(introduction);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    QPushButton* accept = buttons->addButton("Import", QDialogButtonBox::AcceptRole);
    auto* planet = isMesh ? new PlanetImportRows(file, jobs) : nullptr;
    TiledImportRows* tiled = nullptr;
    if (isMesh) {
        introduction->setText("The mesh becomes a new level, at its own size.");
        addMeshRows(*form, settings, *planet, *accept);
    } else if (importer.kind == Importer::Kind::Tiled) {
        introduction->setText("The map becomes a new level. One tile is one unit.");
        tiled = new TiledImportRows(file, jobs, [accept](bool isRead) { accept->setEnabled(isRead); });
        form->addRow(tiled);
    } else {
        addHeightmapRows(*form, settings, importer.kind == Importer::Kind::RawHeightmap);
    }
    form->addRow(buttons);
    accept->setDefault(true);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    if (auto* first = dialog.findChild<QDoubleSpinBox*>()) {
        first->setFocus();
        first->selectAll();
    }
    if (dialog.exec() != QDialog::Accepted)
        return std::nullopt;
    if (isMesh && settings.isPlanet) {
        settings.seaLevel = planet->seaLevel().value_or(0);
        settings.meshScale = planet->scale();
    }
    if (tiled != nullptr)
        tiled->applyTo(settings);
    if (isHeightmap)
        remembered = settings;
    return settings;
}

} // namespace waywright
