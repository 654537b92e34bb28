#include "app/editor/file_commands.h"

#include "app/editor/export_dialog.h"

#include "app/editor/folder_watcher.h"
#include "app/editor/start_up.h"
#include "app/editor/terrain_dialog.h"
#include "core/base/named.h"
#include "core/base/text.h"
#include "core/exchange/importers.h"
#include "core/level/templates.h"
#include "widgets/document/autosaver.h"
#include "widgets/document/subjects.h"
#include "widgets/panels/text_field.h"
#include "widgets/theme/theme.h"

#include <QFileDialog>
#include <QMenu>
#include <QMessageBox>
#include <QSettings>

namespace waywright {
namespace {

constexpr const char* recentKey = "recentProjects";

QStringList recentProjects()
{
    QStringList folders = QSettings().value(recentKey).toStringList();
    folders.removeIf([](const QString& folder) { return !projectFolderOf(pathOf(folder.toStdString())); });
    return folders;
}

} // namespace

FileCommands::FileCommands(Document& document, QWidget* window, Resume resume)
    : m_document(document), m_window(window), m_resume(std::move(resume)), m_job(document.jobs()),
      m_exportJob(document.jobs()), m_autosaver(std::make_unique<Autosaver>(document)),
      m_watcher(std::make_unique<FolderWatcher>(document, window))
{
    connect(&document, &Document::levelWanted, this,
            [this](int kind) { askAndAddLevel(*allKindPages()[kind]); });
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
                addLevel("Generate " + qt(level->name), *level);
            else
                complain("Cannot Generate", level.error());
        });
}

void FileCommands::askAndCreateProject(const KindPages& kind)
{
    if (const auto recipe = mayDiscard() ? kind.askForNew(m_document, m_window, true) : std::nullopt)
        follow(*recipe, [this, before = m_document.project()](Level level) {
            if (m_document.project() == before || mayDiscard())
                startProjectWith(std::move(level));
        });
}

bool FileCommands::askAndAddLevel(const KindPages& kind)
{
    const auto recipe = kind.askForNew(m_document, m_window, false);
    if (recipe)
        follow(*recipe, [this, step = recipe->step](Level level) { addLevel(step, std::move(level)); });
    return recipe && recipe->job.isEmpty();
}

void FileCommands::follow(const LevelRecipe& recipe, const std::function<void(Level)>& take)
{
    if (recipe.job.isEmpty()) {
        take(recipe.make());
        return;
    }
    m_terrainJob.start(
        recipe.job,
        [make = recipe.make](Progress& progress) {
            Level level = make();
            return progress.cancelled() ? std::nullopt : std::optional(std::move(level));
        },
        [take](std::optional<Level> level) {
            if (level)
                take(std::move(*level));
        });
}

void FileCommands::addLevel(const QString& step, Level level)
{
    m_document.edit(step, [&](Project& project) {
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
    std::ignore = m_document.files().awaitSave();
    m_document.files().lookForLostGround();
    if (!m_document.isModified())
        return true;
    const int answer = ask(QMessageBox::Question, "Unsaved Changes",
                           QString("Save the changes to %1?").arg(qt(m_document.project().settings.name)),
                           QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel);
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save());
}

void FileCommands::askAndExport()
{
    commitTyping();
    if (const Problem* problem = firstError(m_document.awaitProblems())) {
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

int FileCommands::ask(QMessageBox::Icon icon, const QString& title, const QString& text,
                      QMessageBox::StandardButtons buttons) const
{
    QMessageBox box(icon, title, text, buttons, m_window);
    box.setTextFormat(Qt::PlainText);
    return box.exec();
}

void FileCommands::complain(const QString& title, const Error& error) const
{
    if (error.message != "cancelled")
        ask(QMessageBox::Warning, title, qt(error.toString()));
}

QString FileCommands::nearbyFolder() const
{
    return m_document.files().store() != nullptr ? qt(textOf(m_document.files().store()->folder()))
                                                 : QDir::homePath();
}

} // namespace waywright
