#include "app/editor/export_dialog.h"

#include "app/editor/folder_dialog.h"
#include "widgets/panels/number_box.h"
#include "widgets/theme/theme.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDir>
#include <QFormLayout>
#include <QSettings>

namespace waywright {
namespace {

template <typename Enum>
QComboBox* addEnumRow(QFormLayout& form, const QString& label, const QStringList& names, Enum& value)
{
    auto* box = new QComboBox;
    box->addItems(names);
    box->setCurrentIndex(static_cast<int>(value));
    QObject::connect(box, &QComboBox::currentIndexChanged, box,
                     [&value](int index) { value = static_cast<Enum>(index); });
    form.addRow(label, box);
    return box;
}

QComboBox* addPartRow(QFormLayout& form, const Project& project, ExportSettings& settings)
{
    auto* box = new QComboBox;
    box->addItem("The whole project", QStringList{"", ""});
    for (const auto& [name, level] : project.levels) {
        box->addItem("Level " + qt(name), QStringList{qt(name), ""});
        if (!level->hasVoxels())
            continue;
        for (const Zone& zone : level->zones)
            box->addItem(QString("Zone %1 of %2").arg(qt(zone.name), qt(name)),
                         QStringList{qt(name), qt(zone.name)});
    }
    QObject::connect(box, &QComboBox::currentIndexChanged, box, [box, &settings] {
        const QStringList part = box->currentData().toStringList();
        settings.level = part.front().toStdString();
        settings.zone = part.back().toStdString();
    });
    form.addRow("&Part", box);
    return box;
}

bool exportsVoxels(const Project& project, const ExportSettings& settings)
{
    return std::ranges::any_of(project.levels, [&](const auto& entry) {
        return entry.second->hasVoxels() && (settings.level.empty() || settings.level == entry.first);
    });
}

void addExportRows(QFormLayout& form, const Project& project, ExportSettings& settings)
{
    QComboBox* part = addPartRow(form, project, settings);
    QComboBox* engine =
        addEnumRow(form, "E&ngine", {"None: game.yaml keeps the editor's units", "Godot", "Unity", "Unreal"},
                   settings.space.preset);
    QComboBox* mesh = addEnumRow(
        form, "&Mesh", {"None", "glTF, binary (.glb)", "glTF, text (.gltf)", "OBJ with MTL"}, settings.mesh);
    QDoubleSpinBox* scale = addNumberRow(
        form, "&Scale",
        {settings.space.metresPerUnit, EngineSpace::smallestScale, EngineSpace::largestScale, 6, " m a unit"},
        [&settings](double value) { settings.space.metresPerUnit = value; });
    auto* vox = new QCheckBox("Also write MagicaVoxel .&vox files");
    vox->setChecked(settings.writesVox);
    form.addRow("", vox);
    auto* parsed = new QCheckBox("Also write parsed e&xpressions");
    parsed->setToolTip(
        "For a game that runs behaviors with code of its own, and not with Waywright's library.");
    parsed->setChecked(settings.parsesExpressions);
    QObject::connect(parsed, &QCheckBox::toggled, parsed,
                     [&settings](bool is) { settings.parsesExpressions = is; });
    form.addRow("", parsed);

    const auto refresh = [=, &project, &settings] {
        const bool hasVoxels = exportsVoxels(project, settings);
        scale->setEnabled(engine->currentIndex() > 0 || mesh->currentIndex() > 0);

        vox->setEnabled(hasVoxels);
        settings.writesVox = hasVoxels && vox->isChecked();
    };
    refresh();
    QObject::connect(part, &QComboBox::currentIndexChanged, scale, refresh);
    QObject::connect(mesh, &QComboBox::currentIndexChanged, scale, refresh);
    QObject::connect(engine, &QComboBox::currentIndexChanged, scale, [=](int index) {
        if (index > 0 && mesh->currentIndex() == 0)
            mesh->setCurrentIndex(static_cast<int>(MeshFormat::Glb));
        refresh();
    });
    QObject::connect(vox, &QCheckBox::toggled, scale, refresh);
}

ExportSettings exportSettingsFrom(const QVariantMap& kept)
{
    const auto choice = [&](const char* key, std::size_t count) {
        return std::clamp(kept.value(key).toInt(), 0, static_cast<int>(count) - 1);
    };
    return {{static_cast<EnginePreset>(choice("preset", enginePresetNames.size())),
             std::clamp(kept.value("scale", 1).toDouble(), EngineSpace::smallestScale,
                        EngineSpace::largestScale)},
            static_cast<MeshFormat>(choice("mesh", meshFormatNames.size())),
            kept.value("vox").toBool(),
            {},
            {},
            kept.value("expressions").toBool()};
}

} // namespace

std::optional<ExportChoice> askHowToExport(const Project& project, const QString& home, QWidget* parent)
{
    const QString key = QString::fromLatin1(QDir::cleanPath(home).toUtf8().toHex());
    ExportSettings settings = exportSettingsFrom(QSettings().value("exportSettings/" + key).toMap());
    const auto folder = askForFolder(
        {"Export for the Game", "Writes game.yaml, the levels' ground and any meshes into this folder:",
         QSettings().value("exportFolders/" + key, QDir(home).filePath("export")).toString(), "Export",
         [](const QString&) { return QString(); },
         [&](QFormLayout& form) { addExportRows(form, project, settings); }},
        parent);
    if (!folder)
        return std::nullopt;
    QSettings().setValue("exportFolders/" + key, *folder);
    QSettings().setValue("exportSettings/" + key,
                         QVariantMap{{"preset", static_cast<int>(settings.space.preset)},
                                     {"scale", settings.space.metresPerUnit},
                                     {"mesh", static_cast<int>(settings.mesh)},
                                     {"vox", settings.writesVox},
                                     {"expressions", settings.parsesExpressions}});
    return ExportChoice{*folder, settings};
}

} // namespace waywright
