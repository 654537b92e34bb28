#include "app/editor/file_commands.h"

#include "app/editor/import_dialog.h"
#include "core/base/text.h"
#include "core/exchange/importers.h"
#include "core/exchange/replacing.h"
#include "core/exchange/settings/options_format.h"
#include "core/worlds/ground_changes.h"
#include "widgets/theme/theme.h"

#include <QFileDialog>
#include <QRegularExpression>

namespace waywright {
namespace {

constexpr const char* importFilter = "Voxels, heightmaps, meshes and maps (%1);;All files (*)";

} // namespace

QString FileCommands::importPatterns()
{
    QStringList patterns;
    for (const Importer& importer : importers())
        patterns.append("*" + qt(importer.extension));
    return patterns.join(' ');
}

void FileCommands::askAndImport()
{
    import(QFileDialog::getOpenFileNames(m_window, "Import a Level", nearbyFolder(),
                                         QString(importFilter).arg(importPatterns())));
}

void FileCommands::import(const QStringList& paths)
{
    if (const auto waiting = m_waitingImports.lock())
        waiting->append(paths);
    else
        importNext(paths);
}

std::optional<ImportSettings> FileCommands::askForImportSettings(const Path& file)
{
    const Importer* importer = importerFor(file);
    return importer != nullptr ? askHowToImport(*importer, file, m_importSettings, m_document, m_window)
                               : m_importSettings;
}

void FileCommands::importNext(QStringList paths)
{
    if (paths.isEmpty())
        return;
    const Path file = toPath(paths.takeFirst());
    const auto settings = askForImportSettings(file);
    if (!settings)
        return;
    const auto waiting = std::make_shared<QStringList>(std::move(paths));
    m_waitingImports = waiting;
    const auto notes = std::make_shared<ImportNotes>();
    m_job.start(
        "Importing",
        [file, settings, notes](Progress& progress) {
            return importLevel(file, *settings, &progress, notes.get());
        },
        [this, waiting, notes](Result<Level> level) {
            m_waitingImports.reset();
            if (!level) {
                complain("Cannot Import", level.error());
                return;
            }
            addLevel("Import " + qt(level->name), *level);
            report(*notes);
            importNext(*waiting);
        });
}

void FileCommands::listWarnings(const QString& title, const std::vector<Error>& warnings) const
{
    constexpr std::size_t mostListed = 8;
    QStringList lines;
    for (const Error& warning : std::span(warnings).first(std::min(warnings.size(), mostListed)))
        lines.append(qt(warning.toString()));
    if (warnings.size() > mostListed)
        lines.append(QString("And %1 more.").arg(warnings.size() - mostListed));
    if (!lines.isEmpty())
        ask(QMessageBox::Warning, title, lines.join("\n\n"));
}

void FileCommands::report(const ImportNotes& notes) const
{
    listWarnings("Imported With Warnings", notes.warnings);
    if (!notes.summary.empty())
        Q_EMIT m_document.remarked(qt(notes.summary).trimmed().replace(QRegularExpression("\\.?\n"), ". "));
}

void FileCommands::askAndReplaceGround()
{
    if (m_document.level() == nullptr)
        return;
    if (const QString path =
            QFileDialog::getOpenFileName(m_window, "Replace the Ground of " + qt(m_document.level()->name),
                                         nearbyFolder(), QString(importFilter).arg(importPatterns()));
        !path.isEmpty())
        replaceGround(path);
}

void FileCommands::replaceGround(const QString& path)
{
    if (const auto settings = askForImportSettings(toPath(path)))
        takeGround(toPath(path), *settings, false);
}

void FileCommands::importAgain()
{
    if (m_document.level() == nullptr || !m_document.level()->source)
        return;
    const LevelSource source = *m_document.level()->source;
    const auto settings = readImportOptions(source);
    if (!settings) {
        complain("Cannot Import", settings.error());
        return;
    }
    Path file = pathOf(source.file);
    if (!isFile(file))
        file =
            toPath(QFileDialog::getOpenFileName(m_window, "Where Is " + qt(textOf(file.filename())) + " Now?",
                                                nearbyFolder(), QString(importFilter).arg(importPatterns())));
    if (!file.empty())
        takeGround(file, *settings, true);
}

void FileCommands::takeGround(const Path& file, const ImportSettings& settings, bool isAgain)
{
    const auto notes = std::make_shared<ImportNotes>();
    m_terrainJob.start(
        "Importing", [=](Progress& progress) { return importLevel(file, settings, &progress, notes.get()); },
        [this, isAgain, notes, name = m_document.focus().level](Result<Level> imported) {
            const Project before = m_document.project();
            const Level* replaced = before.findLevel(name);
            const auto level = imported.and_then([&](Level& made) {
                return replaced == nullptr ? failure({}, "the level '" + name + "' is gone")
                       : isAgain           ? withLaterSource(*replaced, std::move(made), notes->warnings)
                                           : withGroundOf(*replaced, std::move(made));
            });
            if (!level) {
                complain("Cannot Import", level.error());
                return;
            }
            m_document.edit(isAgain ? "Import Again" : "Replace Ground", [&](Project& project) {
                addAgentOf(*level, project.settings);
                project.put(*level);
            });
            report(*notes);
            std::vector<Error> stranded;
            for (const Problem& problem : thingsWithoutFooting(*level, *replaced, m_document.project()))
                stranded.push_back({{}, problem.error.message});
            listWarnings("Left Without Footing", stranded);
        });
}

} // namespace waywright
