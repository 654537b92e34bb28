#include "app/editor/terrain_dialog.h"

#include "widgets/panels/number_box.h"
#include "widgets/theme/theme.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QPushButton>

namespace waywright {
namespace {

constexpr int previewSide = 160;

/// A wider terrain continues a narrower one, so this is its true corner.
QImage cornerFromAbove(TerrainSettings settings)
{
    settings.size = glm::min(settings.size, {previewSide, settings.size.y, previewSide});
    const Level level = generateTerrain(settings).value_or(Level());
    QImage picture(settings.size.x, settings.size.z, QImage::Format_RGB32);
    picture.fill(Qt::black);
    for (int z = 0; z < picture.height(); ++z) {
        for (int x = 0, west = -1; x < picture.width(); ++x) {
            if (const auto top = level.voxels.solidAtOrBelow({x, settings.size.y, z})) {
                const int slope = x == 0 ? 0 : top->y - west;
                const QColor color(findMaterial(level.materials, level.voxels.at(*top))->color);
                picture.setPixelColor(
                    x, z,
                    color.lighter(std::clamp(70 + 60 * top->y / settings.size.y + 12 * slope, 40, 170)));
                west = top->y;
            }
        }
    }
    return picture;
}

} // namespace

std::optional<TerrainSettings> askForTerrain(TerrainSettings settings, QWidget* parent)
{
    QDialog dialog(parent);
    dialog.setWindowTitle("Generate Terrain");
    auto* form = new QFormLayout;
    auto* preview = new QLabel;
    preview->setFixedSize(2 * previewSide, 2 * previewSide);
    preview->setAlignment(Qt::AlignCenter);
    preview->setToolTip(QString("The first %1 voxels each way, from above").arg(previewSide));
    const auto refresh = [&] {
        settings.waterLevel = std::min(settings.waterLevel, settings.size.y);
        preview->setPixmap(
            QPixmap::fromImage(cornerFromAbove(settings).scaled(preview->size(), Qt::KeepAspectRatio)));
    };
    const auto add = [&]<typename Number>(const QString& label, Number& setting, double lowest,
                                          double highest, const QString& unit) {
        constexpr bool isWhole = std::is_integral_v<Number>;
        QDoubleSpinBox* box =
            addNumberRow(*form, label, {static_cast<double>(setting), lowest, highest, isWhole ? 0 : 2, unit},
                         [&](double value) {
                             setting = static_cast<Number>(value);
                             refresh();
                         });
        box->setSingleStep(isWhole ? 1 : 0.05);
    };
    using Limits = TerrainSettings;
    add("&Seed", settings.seed, 0, 1e15, {});
    add("&Width", settings.size.x, Limits::smallest.x, Limits::largest.x, " voxels");
    add("&Depth", settings.size.z, Limits::smallest.z, Limits::largest.z, " voxels");
    add("&Height", settings.size.y, Limits::smallest.y, Limits::largest.y, " voxels");
    add("&Relief", settings.relief, 0, 1, " of the height");
    add("S&teepness", settings.steepness, Limits::lowestSteepness, Limits::highestSteepness,
        " up for 1 across");
    add("R&oughness", settings.roughness, 0, 1, {});
    add("W&ater level", settings.waterLevel, 0, Limits::largest.y, " voxels");
    refresh();

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    buttons->addButton("Generate", QDialogButtonBox::AcceptRole)->setDefault(true);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    auto* layout = new QGridLayout(&dialog);
    layout->addWidget(makeLabel("The hills become a new level.", ""), 0, 0, 1, 2);
    layout->addLayout(form, 1, 0);
    layout->addWidget(preview, 1, 1);
    layout->addWidget(buttons, 2, 0, 1, 2);
    return dialog.exec() == QDialog::Accepted ? std::optional(settings) : std::nullopt;
}

} // namespace waywright
