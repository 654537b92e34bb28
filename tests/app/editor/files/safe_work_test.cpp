#include "core/base/named.h"
#include "core/behavior/state_path.h"
#include "core/level/project_edits.h"
#include "tests/app/editor/designer.h"
#include "tests/core/replaced_text.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"
#include "widgets/document/autosaver.h"
#include "widgets/theme/theme.h"

#include <QAbstractButton>
#include <QApplication>
#include <QLineEdit>
#include <QMessageBox>
#include <QProcess>
#include <QUndoStack>

namespace waywright {

namespace {

constexpr int patience = 30000;
constexpr const char* noChildProcesses = "the thread sanitizer cannot follow how Qt starts a process";
constexpr const char* doomedHome = "WAYWRIGHT_DOOMED_HOME";
constexpr const char* doomedProject = "WAYWRIGHT_DOOMED_PROJECT";

/// Answers dialogs in turn, also those that come before there is a window to work, and notes what they said.
class Answers : public QObject {
public:
    explicit Answers(QStringList buttons, const QString& typed = {}) : m_buttons(std::move(buttons))
    {
        connect(&m_timer, &QTimer::timeout, this, [this, typed] {
            QWidget* dialog = QApplication::activeModalWidget();
            if (dialog == nullptr)
                return;
            if (auto* box = qobject_cast<QMessageBox*>(dialog))
                m_said += box->text();
            else if (auto* line = dialog->findChild<QLineEdit*>())
                line->setText(typed);
            const QString wanted = m_buttons.isEmpty() ? "none" : m_buttons.takeFirst();
            for (QAbstractButton* button : dialog->findChildren<QAbstractButton*>()) {
                if (button->text().remove('&') == wanted)
                    button->click();
            }
            if (dialog->isVisible()) {
                QTest::qFail(qPrintable("No answer to: " + dialog->windowTitle()), __FILE__, __LINE__);
                dialog->close();
            }
        });
        m_timer.start(30);
    }

    [[nodiscard]] bool areGiven() const { return m_buttons.isEmpty(); }
    [[nodiscard]] const QString& said() const { return m_said; }

private:
    QStringList m_buttons;
    QString m_said;
    QTimer m_timer;
};

void buildAt(Document& document, const glm::ivec3& cell)
{
    document.editLevel("Build", [&](Level& level) {
        VoxelEdit edit(level.voxels);
        edit.set(cell, 1);
        level.voxels = std::move(edit).finish();
    });
}

void noteFirstState(Document& document, const std::string& behavior, const std::string& note)
{
    document.edit("Note", [&](Project& project) {
        editResolved(project, behavior, [&](Behavior& edited) { edited.global.states[0].note = note; });
    });
}

std::string firstNoteOf(const Document& document, const std::string& behavior)
{
    return resolvedIn(document.project(), behavior).global.states[0].note;
}

std::size_t autosaveCount()
{
    const QDir folder(qt(textOf(autosaveFolder())));
    return std::ranges::count_if(folder.entryList(QDir::Dirs | QDir::NoDotAndDotDot),
                                 [&](const QString& name) { return folder.exists(name + "/autosave.yaml"); });
}

} // namespace

class SafeWorkTest : public QObject {
    Q_OBJECT

    std::unique_ptr<Scratch> m_scratch;
    QString m_castle;

    /// Starts another editor, which edits `project`, or with none a new one, and waits for its autosave.
    void startDoomedEditor(QProcess& editor, const QString& project)
    {
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert(doomedHome, qEnvironmentVariable("XDG_DATA_HOME"));
        environment.insert(doomedProject, project);
        environment.insert("TMPDIR", qt(textOf(m_scratch->path())));
        editor.setProcessEnvironment(environment);
        const std::size_t before = autosaveCount();
        editor.start(QCoreApplication::applicationFilePath(), {"safe_work", "editUntilKilled"});
        QTRY_COMPARE_WITH_TIMEOUT(autosaveCount(), before + 1, 4 * patience);
    }

    static void killEditor(QProcess& editor)
    {
        editor.kill();
        QVERIFY(editor.waitForFinished() && editor.exitStatus() == QProcess::CrashExit);
    }

    void replaceOutside(const std::string& file, const std::string& old, const std::string& text)
    {
        m_scratch->write("castle/" + file, withReplaced(m_scratch->read("castle/" + file), old, text));
    }

private Q_SLOTS:
    void init()
    {
        m_scratch = std::make_unique<Scratch>();
        m_castle = qt(textOf(m_scratch->copySample("castle")));
    }

    /// The other editor's part. It does nothing in a run of the tests.
    void editUntilKilled()
    {
        if (!qEnvironmentVariableIsSet(doomedHome))
            return;
        Designer designer(qEnvironmentVariable(doomedProject));
        qputenv("XDG_DATA_HOME", qgetenv(doomedHome));
        if (qEnvironmentVariableIsEmpty(doomedProject))
            designer.window().files().createProject();
        buildAt(designer.document(), {3, 20, 3});
        noteFirstState(designer.document(), designer.document().project().library.behaviors.begin()->first,
                       "unsaved");
        QTest::qWait(8 * patience);
    }

    void anAutosaveFollowsTheEditsAndGoesWithASave()
    {
        Designer designer(m_castle);
        for (const char* note : {"draft one", "draft two"}) {
            noteFirstState(designer.document(), "guard", note);
            const auto isAutosaved = [&] {
                const QFileInfoList copies =
                    QDir(qt(textOf(autosaveFolder()))).entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot);
                return copies.size() == 1 &&
                       readFile(copies[0].filesystemFilePath() / "behaviors/guard.yaml", 1 << 20)
                               .value_or("")
                               .find(note) != std::string::npos;
            };
            QTRY_VERIFY_WITH_TIMEOUT(isAutosaved(), patience);
        }
        QVERIFY(filesUnder(m_scratch->path("castle")) == filesUnder(castleFolder()));
        QVERIFY(designer.window().files().save());
        QTRY_VERIFY_WITH_TIMEOUT(QDir(qt(textOf(autosaveFolder()))).isEmpty(), patience);
    }

    void aKilledEditorsWorkIsOfferedAndRestored()
    {
        if (qEnvironmentVariableIsSet("TSAN_OPTIONS"))
            QSKIP(noChildProcesses);
        QProcess editor;
        startDoomedEditor(editor, m_castle);
        {
            // A second editor neither offers nor clears the autosave of one that runs.
            const Answers none({});
            Designer second(m_castle);
            noteFirstState(second.document(), "villager", "the second's");
            QTRY_COMPARE_WITH_TIMEOUT(autosaveCount(), 2U, patience);
            second.document().undoStack().undo();
            QTRY_COMPARE_WITH_TIMEOUT(autosaveCount(), 1U, patience);
        }
        killEditor(editor);
        QVERIFY(filesUnder(m_scratch->path("castle")) == filesUnder(castleFolder()));

        const Answers answers({"Later", "Restore"});
        Designer designer(m_castle);
        QVERIFY(answers.said().contains("behaviors/guard.yaml") && !designer.document().isModified());
        designer.chooseInMenu("Recover Unsaved Work…");
        QVERIFY(answers.areGiven() && designer.document().isModified() &&
                designer.level().voxels.at({3, 20, 3}) == 1);
        QVERIFY(filesUnder(m_scratch->path("castle")) == filesUnder(castleFolder()));
        QVERIFY(designer.window().files().save());
        QCOMPARE(m_scratch->read("castle/behaviors/guard.yaml"),
                 withReplaced(filesUnder(castleFolder()).at("behaviors/guard.yaml"), "  patrol:\n",
                              "  patrol:\n    note: unsaved\n"));
        QTRY_VERIFY_WITH_TIMEOUT(QDir(qt(textOf(autosaveFolder()))).isEmpty(), patience);
    }

    void soIsAProjectThatWasNeverSaved()
    {
        if (qEnvironmentVariableIsSet("TSAN_OPTIONS"))
            QSKIP(noChildProcesses);
        for (const char* choice : {"Discard", "Restore"}) {
            QProcess editor;
            startDoomedEditor(editor, {});
            killEditor(editor);
            const Answers answers({choice, "Discard"});
            Designer designer(m_castle);
            QVERIFY(answers.said().contains("never been saved"));
            if (choice == QString("Restore")) {
                QVERIFY(designer.document().files().store() == nullptr &&
                        designer.level().voxels.at({3, 20, 3}) == 1);
                designer.window().files().createProject();
                QVERIFY(answers.areGiven());
            }
            QTRY_VERIFY_WITH_TIMEOUT(QDir(qt(textOf(autosaveFolder()))).isEmpty(), patience);
        }
    }

    void aFailedSaveKeepsTheEditsAndOffersAnotherFolder()
    {
        Designer designer(m_castle);
        noteFirstState(designer.document(), "guard", "mine");
        m_scratch->write("castle/behaviors/.guard.yaml.saving/in the way", "");
        const Answers answers({"Try Again", "Cancel", "Save As…", "Save"},
                              qt(textOf(m_scratch->path("elsewhere"))));
        QVERIFY(!designer.window().files().save() && designer.document().isModified());
        QVERIFY(answers.said().contains("guard.yaml") &&
                answers.said().contains("Your edits are still here"));
        QVERIFY(designer.window().files().save() && !designer.document().isModified());
        QVERIFY(qt(m_scratch->read("elsewhere/behaviors/guard.yaml")).contains("note: mine"));
    }

    void aChangeOutsideReloadsOrAsks()
    {
        Designer designer(m_castle);
        Document& document = designer.document();
        const Answers answers({"Keep My Edits", "Cancel", "Reload", "Cancel"});
        replaceOutside("behaviors/guard.yaml", "  patrol:\n", "  patrol:\n    note: one\n");
        QTRY_COMPARE_WITH_TIMEOUT(firstNoteOf(document, "guard"), "one", patience);
        QVERIFY(!document.isModified() && answers.said().isEmpty());

        buildAt(document, {3, 20, 3});
        noteFirstState(document, "guard", "mine");
        replaceOutside("behaviors/guard.yaml", "note: one", "note: second");
        QTRY_VERIFY_WITH_TIMEOUT(answers.said().contains("behaviors/guard.yaml"), patience);
        designer.settle();
        QCOMPARE(firstNoteOf(document, "guard"), "mine");
        QVERIFY(!designer.window().files().save());

        replaceOutside("behaviors/guard.yaml", "note: second", "note: third");
        QTRY_COMPARE_WITH_TIMEOUT(firstNoteOf(document, "guard"), "third", patience);
        QVERIFY(document.isModified() && designer.level().voxels.at({3, 20, 3}) == 1);
        document.undoStack().undo();
        QCOMPARE(firstNoteOf(document, "guard"), "mine");
        QVERIFY(!designer.window().files().save() && answers.areGiven());
    }

    void aBrokenProjectFileIsAProblemUntilItIsMended()
    {
        Designer designer(m_castle);
        const Project before = designer.document().project();
        replaceOutside("waywright.yaml", "name:", "=======\nname:");
        QTRY_COMPARE_WITH_TIMEOUT(designer.document().problems().size(), 1U, patience);
        replaceOutside("waywright.yaml", "=======\n", "");
        QTRY_VERIFY_WITH_TIMEOUT(designer.document().problems().empty(), patience);
        QVERIFY(designer.document().project() == before && !designer.document().isModified());
    }

    void aChunkThatIsDeletedWhileOpenCountsAsUnsaved()
    {
        Designer designer(m_castle);
        const std::string chunk = filesUnder(castleFolder()).lower_bound("levels/castle.chunks/0_0_0")->first;
        std::filesystem::remove(m_scratch->path("castle/" + chunk));
        QTRY_VERIFY_WITH_TIMEOUT(designer.document().isModified(), patience);
        QVERIFY(designer.window().files().save());
        QVERIFY(filesUnder(m_scratch->path("castle")) == filesUnder(castleFolder()));
    }

    void aLevelWithAMissingChunkOpensButDoesNotRunAndAsksBeforeLosingIt()
    {
        const std::string chunk = filesUnder(castleFolder()).lower_bound("levels/castle.chunks/0_0_0")->first;
        std::filesystem::remove(m_scratch->path("castle/" + chunk));
        Designer designer(m_castle);
        Document& document = designer.document();
        QVERIFY(!designer.level().voxels.empty());
        QVERIFY(qt(document.problems().at(0).error.message).contains(qt(textOf(pathOf(chunk).filename()))));
        designer.press(Qt::Key_F5);
        QVERIFY(designer.window().runs().run() == nullptr);

        const Answers answers({"Cancel", "Give It Up and Save"});
        buildAt(document, {3, 20, 3});
        QVERIFY(!designer.window().files().save());
        QCOMPARE(m_scratch->read("castle/levels/castle.yaml"),
                 filesUnder(castleFolder()).at("levels/castle.yaml"));
        QVERIFY(designer.window().files().save() && document.files().checkGround());
        QVERIFY(openPath(m_scratch->path("castle"), OpenScope::WholeProject)->unreadable.empty());
    }
};

const bool hasSafeWorkSuite = addSuite<SafeWorkTest>("safe_work");

} // namespace waywright

#include "safe_work_test.moc"
