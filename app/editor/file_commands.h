#pragma once

#include "core/exchange/settings/import_settings.h"
#include "core/level/terrain_generator.h"
#include "widgets/document/document.h"
#include "widgets/panels/kind_pages.h"

#include <QMessageBox>

class QMenu;
class QWidget;

namespace waywright {

class Autosaver;
class FolderWatcher;

/// The File menu's work: new, open, import, save and export, with the questions that each must ask.
class FileCommands : public QObject {
public:
    /// Called after a project has opened, with the recording or the scenario that was pointed at, if any.
    using Resume = std::function<void(const std::optional<Recording>&, const std::string& scenario)>;

    FileCommands(Document& document, QWidget* window, Resume resume);
    ~FileCommands() override;

    /// Offers what a crash left unsaved. Unless that is restored it opens `path`; if that is empty, the
    /// project opened last, or else a copy of the sample.
    void openAtStart(const QString& path);

    /// Offers each autosave that a crash left. True if one is being restored.
    bool offerAutosaves();
    void askAndGiveUpGround();

    void createProject();
    void askAndCreateProject(const KindPages& kind);
    void askAndOpen();
    void open(const QString& path);
    /// A copy of `samples/NAME`.
    void openSample(const QString& name);
    void askAndImport();
    /// Gives the level that is shown the ground of a file, and keeps what stands on it.
    void askAndReplaceGround();
    void replaceGround(const QString& path);
    /// From the source of the level that is shown. If that has moved, it asks where to.
    void importAgain();
    void askAndGenerate();
    /// True if the level is there at once, under a name that the designer was not asked for.
    bool askAndAddLevel(const KindPages& kind);
    void askAndExport();

    /// Adds a level for each file, one after another, asking for any settings that it needs.
    void import(const QStringList& paths);

    /// Opens a project or one of its files, and imports anything else.
    void takeDropped(const QStringList& paths);

    // These are false if the designer cancelled or it failed.
    bool save();
    /// The same without waiting for the disk.
    void startSaving();
    bool saveAs();

    /// Offers to save any unsaved changes.
    bool mayDiscard();

    void listRecent(QMenu& menu);

    void complain(const QString& title, const Error& error) const;
    [[nodiscard]] QString nearbyFolder() const;

private:
    static constexpr const char* untitled = "Untitled";

    static Path toPath(const QString& text) { return pathOf(text.toStdString()); }
    int ask(QMessageBox::Icon icon, const QString& title, const QString& text,
            QMessageBox::StandardButtons buttons = QMessageBox::Ok) const;
    void load(const QString& path);
    void loadSample(const QString& name);
    bool mayReplaceHoles();

    bool concludeSave(const Result<void>& saved);
    bool saveIn(const QString& folder);
    void startProjectWith(Level level);
    static QString importPatterns();
    std::optional<ImportSettings> askForImportSettings(const Path& file);
    void importNext(QStringList paths);
    /// Imports in the background, for the level that is shown.
    void takeGround(const Path& file, const ImportSettings& settings, bool isAgain);
    void listWarnings(const QString& title, const std::vector<Error>& warnings) const;
    void follow(const LevelRecipe& recipe, const std::function<void(Level)>& take);
    void addLevel(const QString& step, Level level);
    void report(const ImportNotes& notes) const;
    void remember(const Path& folder);

    Document& m_document;
    QWidget* m_window;
    Resume m_resume;
    ImportSettings m_importSettings;             ///< The last that were used.
    std::weak_ptr<QStringList> m_waitingImports; ///< Owned by the import that is under way, if one is.
    JobSlot m_saving{m_document.jobs()};
    JobSlot m_job;
    JobSlot m_exportJob;
    TerrainSettings m_terrainSettings;

    JobSlot m_terrainJob{m_document.jobs()};
    std::unique_ptr<Autosaver> m_autosaver;
    std::unique_ptr<FolderWatcher> m_watcher;
};

} // namespace waywright
