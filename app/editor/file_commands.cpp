#include "app/editor/file_commands.h"

#include "app/editor/export_dialog.h"

#include "app/editor/folder_watcher.h"
#include "app/editor/import_dialog.h"
#include "app/editor/planet_dialog.h"
#include "app/editor/start_up.h"
#include "app/editor/terrain_dialog.h"
#include "core/base/named.h"
#include "core/base/text.h"
#include "core/level/templates.h"
#include "widgets/document/autosaver.h"
#include "widgets/document/subjects.h"
#include "widgets/panels/text_field.h"
#include "widgets/theme/theme.h"

#include <QFileDialog>
#include <QMenu>
#include <QMessageBox>
#include <QRegularExpression>
#include <QSettings>

namespace waywright {
namespace {

constexpr const char* recentKey = "recentProjects";

Path toPath(const QString& text)
{
    return pathOf(text.toStdString());
}

QString importPatterns()
{
    QStringList patterns;
    for (const Importer& importer : importers())
        patterns.append("*" + qt(importer.extension));
    return patterns.join(' ');
}

QStringList recentProjects()
{
    QStringList folders = QSettings().value(recentKey).toStringList();
    folders.removeIf([](const QString& folder) { return !projectFolderOf(toPath(folder)); });
    return folders;
}

int ask(QWidget* parent, QMessageBox::Icon icon, const QString& title, const QString& text,
        QMessageBox::StandardButtons buttons)
{
    QMessageBox box(icon, title, text, buttons, parent);
    box.setTextFormat(Qt::PlainText);
    return box.exec();
}

} // namespace

FileCommands::FileCommands(Document& document, QWidget* window, Resume resume)
    : m_document(document), m_window(window), m_resume(std::move(resume)), m_job(document.jobs()),
      m_exportJob(document.jobs()), m_autosaver(std::make_unique<Autosaver>(document)),
      m_watcher(std::make_unique<FolderWatcher>(document, window))
{
    connect(&document, &Document::planetWanted, this, &FileCommands::askAndAddPlanet);
    connect(&document, &Document::newLandWanted, this, &FileCommands::askAndRegeneratePlanet);
    connect(&document, &Document::opened, this, [this] { m_terrainJob.abandon(); });
}

FileCommands::~FileCommands() = default;

void FileCommands::openAtStart(const QString& path)
{
    m_document.reset({});
    if (offerAutosaves())
        return;
    if (const QString wanted = path.isEmpty() ? recentProjects().value(0) : path; !wanted.isEmpty())
        load(wanted);
    else
        loadSample("castle");
}

void FileCommands::createProject()
{
    if (!mayDiscard())
        return;
    m_job.abandon();
    m_document.reset({{starterProject(untitled)}});
}

void FileCommands::createSideViewProject()
{
    if (mayDiscard())
        startProjectWith(starterSideView("main"));
}

void FileCommands::startProjectWith(Level level)
{
    Project project = starterProject(untitled);
    addAgentOf(level, project.settings);
    project.levels.clear();
    project.put(std::move(level));
    m_job.abandon();
    m_document.reset({{std::move(project)}});
}

void FileCommands::askAndOpen()
{
    const QString filter =
        QString("Projects, their files, recordings and maps (*.yaml *.yml *.wwrun %1);;All files (*)")
            .arg(importPatterns());
    if (const QString path = QFileDialog::getOpenFileName(
            m_window, "Open a Project's waywright.yaml, or Any of Its Files", nearbyFolder(), filter);
        !path.isEmpty())
        open(path);
}

void FileCommands::open(const QString& path)
{
    if (mayDiscard())
        load(path);
}

void FileCommands::openSample(const QString& name)
{
    if (mayDiscard())
        loadSample(name);
}

void FileCommands::loadSample(const QString& name)
{
    if (const auto folder = copySample(name))
        load(qt(textOf(*folder)));
    else
        complain("Cannot Copy the Sample", folder.error());
}

void FileCommands::load(const QString& path)
{
    m_job.start(
        "Opening",
        [file = toPath(QFileInfo(path).absoluteFilePath())](Progress& progress) {
            return openPath(file, OpenScope::ForEditing, &progress);
        },
        [this, before = m_document.project()](Result<Opened> opened) {
            if (!opened) {
                complain("Cannot Open", opened.error());
                return;
            }
            // The window stays live while a large project loads.
            if (m_document.project() != before && !mayDiscard())
                return;
            if (opened->store)
                remember(opened->store->folder());
            const std::optional<Recording> recording = std::exchange(opened->recording, std::nullopt);
            const std::string scenario = opened->scenario;
            const ImportNotes notes = opened->importNotes;
            m_document.reset(std::move(*opened));
            m_resume(recording, scenario);
            report(notes);
        });
}

void FileCommands::askAndImport()
{
    const QString filter =
        QString("Voxels, heightmaps, meshes and maps (%1);;All files (*)").arg(importPatterns());
    import(QFileDialog::getOpenFileNames(m_window, "Import a Level", nearbyFolder(), filter));
}

void FileCommands::import(const QStringList& paths)
{
    if (const auto waiting = m_waitingImports.lock())
        waiting->append(paths);
    else
        importNext(paths);
}

void FileCommands::importNext(QStringList paths)
{
    if (paths.isEmpty())
        return;
    const Path file = toPath(paths.takeFirst());
    ImportSettings settings = m_importSettings;
    settings.rawWidth = 0; // Another file's width could fit, and shear this one.
    if (const Importer* importer = importerFor(file)) {
        settings.isPlanet = m_document.showsPlanet();
        const auto chosen = askHowToImport(*importer, file, settings, m_document.jobs(), m_window);
        if (!chosen)
            return;
        settings = *chosen;
        // A planet's sea level would drown the next heightmap, and a map's layers are its own.
        if (!settings.isPlanet && importer->kind != Importer::Kind::Tiled)
            m_importSettings = settings;
    }
    const auto waiting = std::make_shared<QStringList>(std::move(paths));
    m_waitingImports = waiting;
    const auto notes = std::make_shared<ImportNotes>();
    m_job.start(
        "Importing",
        [file, settings, notes](Progress& progress) {
            return importLevel(file, settings, &progress, notes.get());
        },
        [this, waiting, notes](Result<Level> level) {
            m_waitingImports.reset();
            if (!level) {
                complain("Cannot Import", level.error());
                return;
            }
            addLevel("Import", std::move(*level));
            report(*notes);
            importNext(*waiting);
        });
}

void FileCommands::report(const ImportNotes& notes) const
{
    constexpr std::size_t mostListed = 8;
    if (!notes.warnings.empty()) {
        QStringList lines;
        for (const Error& warning :
             std::span(notes.warnings).first(std::min(notes.warnings.size(), mostListed)))
            lines.append(qt(warning.toString()));
        if (notes.warnings.size() > mostListed)
            lines.append(QString("And %1 more.").arg(notes.warnings.size() - mostListed));
        ask(m_window, QMessageBox::Warning, "Imported With Warnings", lines.join("\n\n"), QMessageBox::Ok);
    }
    if (!notes.summary.empty())
        Q_EMIT m_document.remarked(qt(notes.summary).trimmed().replace(QRegularExpression("\\.?\n"), ". "));
}

void FileCommands::askAndGenerate()
{
    const auto settings = askForTerrain(m_terrainSettings, m_window);
    if (!settings)
        return;
    m_terrainSettings = *settings;
    m_terrainJob.start(
        "Generating terrain",
        [settings](Progress& progress) { return generateTerrain(*settings, &progress); },
        [this](Result<Level> level) {
            if (level)
                addLevel("Generate", std::move(*level));
            else
                complain("Cannot Generate", level.error());
        });
}

void FileCommands::askAndCreatePlanetProject()
{
    if (!mayDiscard())
        return;
    const auto choice = askForPlanet({"New Planet Project",
                                      "The project starts with this planet.",
                                      {"planet", m_planetSettings},
                                      faultInFileName},
                                     m_document.jobs(), m_window);
    if (!choice)
        return;
    m_planetSettings = choice->settings;
    startPlanet(choice->name, [this, before = m_document.project()](Level level) {
        if (m_document.project() == before || mayDiscard())
            startProjectWith(std::move(level));
    });
}

void FileCommands::askAndAddPlanet()
{
    const auto choice = askForPlanet(
        {"New Planet",
         "The planet becomes a new level.",
         {unusedName("planet", keysOf(m_document.project().levels)), m_planetSettings},
         [this](const std::string& name) { return faultInName({Subject::Kind::Level}, name, m_document); }},
        m_document.jobs(), m_window);
    if (!choice)
        return;
    m_planetSettings = choice->settings;
    startPlanet(choice->name, [this](Level level) { addLevel("Generate", std::move(level)); });
}

void FileCommands::askAndRegeneratePlanet()
{
    const SharedPlanet before = m_document.level()->planet;
    const auto choice = askForPlanet(
        {"Generate the Land Again",
         "The land is replaced. All that stands on it keeps its latitude and longitude.",
         {{}, {m_planetSettings.seed + 1, splitsNearest(before->globe().faceCount()), before->seaLevel()}}},
        m_document.jobs(), m_window);
    if (!choice || !m_document.showsPlanet())
        return;
    m_planetSettings = choice->settings;
    m_document.editPlanetInBackground(
        "Generate Land", [settings = m_planetSettings](const Planet&) { return generatePlanet(settings); });
}

void FileCommands::startPlanet(const std::string& name, const std::function<void(Level)>& take)
{
    m_terrainJob.start(
        "Generating the planet",
        [name, settings = m_planetSettings](Progress& progress) {
            Level level = starterPlanet(name, settings);
            return progress.cancelled() ? std::nullopt : std::optional(std::move(level));
        },
        [take](std::optional<Level> level) {
            if (level)
                take(std::move(*level));
        });
}

void FileCommands::addLevel(const QString& verb, Level level)
{
    m_document.edit(verb + " " + qt(level.name), [&](Project& project) {
        level.name = unusedName(level.name, keysOf(project.levels));
        m_document.select({Subject::Kind::Level, level.name});
        addAgentOf(level, project.settings);
        project.addLevel(std::move(level));
    });
}

void FileCommands::takeDropped(const QStringList& paths)
{
    if (const Path first = toPath(paths.value(0)); isFolder(first) || hasYamlExtension(first))
        open(paths.value(0));
    else
        import(paths);
}

bool FileCommands::mayDiscard()
{
    commitTyping();
    m_document.lookForLostGround();
    if (!m_document.isModified())
        return true;
    const int answer = ask(m_window, QMessageBox::Question, "Unsaved Changes",
                           QString("Save the changes to %1?").arg(qt(m_document.project().settings.name)),
                           QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel);
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save());
}

void FileCommands::askAndExport()
{
    commitTyping();
    if (const Problem* problem = firstError(m_document.problems())) {
        complain("Mend the Errors in Problems First", problem->error);
        return;
    }
    const auto choice = askHowToExport(m_document.project(), nearbyFolder(), m_window);
    if (!choice)
        return;
    const auto warnings = std::make_shared<std::vector<Error>>();
    m_exportJob.start(
        "Exporting",
        [project = m_document.project(), choice, warnings](Progress& progress) {
            return exportProject(project, toPath(choice->folder), choice->settings, &progress,
                                 warnings.get());
        },
        [this, folder = choice->folder, warnings](const Result<std::vector<std::string>>& files) {
            if (!files) {
                complain("Not Exported", files.error());
                return;
            }
            Q_EMIT m_document.remarked(
                QString("Exported %1 to %2").arg(qt(counted(files->size(), "file")), folder));
            for (const Error& warning : *warnings)
                complain("Exported With a Warning", warning);
        });
}

void FileCommands::listRecent(QMenu& menu)
{
    menu.clear();
    for (const QString& folder : recentProjects())
        menu.addAction(QDir::toNativeSeparators(folder).replace('&', "&&"), this,
                       [this, folder] { open(folder); });
    if (menu.isEmpty())
        menu.addAction("No recent projects")->setEnabled(false);
}

void FileCommands::remember(const Path& folder)
{
    constexpr int mostRecent = 8;
    QStringList folders = recentProjects();
    folders.prepend(QDir::cleanPath(qt(textOf(folder))));
    folders.removeDuplicates();
    QSettings().setValue(recentKey, folders.mid(0, mostRecent));
}

void FileCommands::complain(const QString& title, const Error& error) const
{
    if (error.message != "cancelled")
        ask(m_window, QMessageBox::Warning, title, qt(error.toString()), QMessageBox::Ok);
}

QString FileCommands::nearbyFolder() const
{
    return m_document.store() != nullptr ? qt(textOf(m_document.store()->folder())) : QDir::homePath();
}

} // namespace waywright
