#include "core/level/project_edits.h"
#include "core/project/autosave.h"
#include "core/project/game_export.h"
#include "core/worlds/planet/navigation/sculpting.h"
#include "core/worlds/planet/planet_ground.h"
#include "core/worlds/side/side_ground.h"
#include "tests/saving/faulty_disk.h"
#include "tests/saving/projects.h"
#include "tests/support/suite.h"

#include <sys/wait.h>
#include <unistd.h>

#include <thread>

namespace waywright {

namespace {

using Fault = FaultyDisk::Fault;

/// Whether `work`, in a process of its own, was killed at that call.
bool isKilledAt(std::size_t call, const std::function<void()>& work)
{
    const pid_t child = fork();
    if (child == 0) {
        const FaultyDisk disk(Fault::Kill, call);
        work();
        _exit(0);
    }
    int status = 0;
    waitpid(child, &status, 0);
    return WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL;
}

/// It changes, adds, renames and removes files of every kind.
Project editedThroughout(Project project)
{
    project.settings.tickRate = 60;
    renameBehavior(project, "sentry", "warden");
    project.scenarios.erase("in_the_cave");
    setVoxel(project, "yard", {2, 3, 2}, 3);
    setVoxel(project, "yard", {70, 0, 2}, 1);
    renameLevel(project, "yard", "court");
    changeLevel(project, "globe", [](Level& level) {
        level.ground = planetGround(SharedPlanet(sculpted(*planetIn(level), {.radius = 60, .amount = 2})));
    });
    changeLevel(project, "cave", [](Level& level) {
        shapesToEdit(level)[0].image.file = "images/new/moss.png";
        shapesToEdit(level)[0].image.bytes = std::make_shared<std::string>("the bytes of a picture");
    });
    return project;
}

} // namespace

class InterruptedSavesTest : public QObject {
    Q_OBJECT

    Scratch m_scratch;
    const Path m_folder = m_scratch.path("game");
    FolderFiles m_before;
    FolderFiles m_after;
    Project m_edited;
    Project m_unedited;
    std::vector<std::string> m_calls;
    std::size_t m_commitCall = 0; ///< The one that puts the journal in place.

    /// The old files, and a store that has just read them.
    ProjectStore startAgain() { return *openForEditing(writeFolder(m_scratch, m_before)).store; }

    [[nodiscard]] const char* placeOf(std::size_t call) const { return m_calls[call].c_str(); }

private Q_SLOTS:
    void initTestCase()
    {
        m_before = filesUnder(frozenProjectFolder());
        ProjectStore store = startAgain();
        m_unedited = openForEditing(m_folder).project;
        m_edited = editedThroughout(m_unedited);
        {
            const FaultyDisk disk(Fault::None, 0);
            QCOMPARE(errorOf(store.save(m_edited)), "no error");
            m_calls = disk.calls();
        }
        m_after = filesUnder(m_folder);
        QVERIFY(filesOfModel(openForEditing(m_folder).project) == filesOfModel(m_edited));
        for (const char* name : {"open", "write", "fsync", "rename", "remove", "mkdir"})
            QVERIFY2(
                std::ranges::any_of(m_calls, [&](const std::string& call) { return call.starts_with(name); }),
                name);
        m_commitCall =
            std::ranges::find(m_calls, "rename " + textOf(m_folder / ".waywright-journal")) - m_calls.begin();
        QVERIFY(m_commitCall < m_calls.size());
        qInfo("The save makes %zu calls that change the disk", m_calls.size());
    }

    void nothingIsReplacedBeforeItsSuccessorIsOnTheDisk()
    {
        for (std::size_t call = 0; call < m_calls.size(); ++call) {
            if (m_calls[call] == "write")
                QCOMPARE(m_calls[call + 1], "fsync");
            if (call < m_commitCall)
                QVERIFY2(!m_calls[call].starts_with("re"), placeOf(call));
        }
        QCOMPARE(m_calls[m_commitCall - 1], "fsync");
        QCOMPARE(m_calls[m_commitCall + 1], "fsync");
    }

    void aKillAtAnyCallLeavesTheOldProjectOrTheNew()
    {
        for (std::size_t call = 0; call < m_calls.size(); ++call) {
            ProjectStore store = startAgain();
            QVERIFY2(isKilledAt(call, [&] { std::ignore = store.save(m_edited); }), placeOf(call));
            QVERIFY2(openForEditing(m_folder).unreadable.empty(), placeOf(call));
            QVERIFY2(filesUnder(m_folder) == (call <= m_commitCall ? m_before : m_after), placeOf(call));
        }
    }

    void soDoesAKillAtAnyCallOfTheRecovery()
    {
        for (const std::size_t saveCall : {m_commitCall, m_commitCall + 1}) {
            ProjectStore store = startAgain();
            QVERIFY(isKilledAt(saveCall, [&] { std::ignore = store.save(m_edited); }));
            const FolderFiles crashed = filesUnder(m_folder);
            std::size_t call = 0;
            for (; isKilledAt(call, [&] { std::ignore = finishInterruptedCommit(m_folder); }); ++call) {
                QVERIFY(openForEditing(m_folder).unreadable.empty());
                QVERIFY(filesUnder(m_folder) == (saveCall == m_commitCall ? m_before : m_after));
                writeFolder(m_scratch, crashed);
            }
            QVERIFY(call > 10);
        }
    }

    void aKilledSaveReadsWholeFromAReadOnlyDisk()
    {
        for (std::size_t call = m_commitCall - 1; call < m_calls.size(); ++call) {
            ProjectStore store = startAgain();
            QVERIFY(isKilledAt(call, [&] { std::ignore = store.save(m_edited); }));
            const FolderFiles crashed = filesUnder(m_folder);
            const Opened opened = [&] {
                const FaultyDisk disk(Fault::ReadOnly, 0);
                return openForEditing(m_folder);
            }();
            QVERIFY2(opened.unreadable.empty() && opened.store->sources().holesIn(opened.project).empty(),
                     placeOf(call));
            QVERIFY2(filesOfModel(opened.project) ==
                         filesOfModel(call <= m_commitCall ? m_unedited : m_edited),
                     placeOf(call));
            QVERIFY(filesUnder(m_folder) == crashed);
        }
    }

    void aFailureAtAnyCallIsReportedAndLosesNothing_data()
    {
        QTest::addColumn<int>("fault");
        QTest::addColumn<int>("cause");
        QTest::newRow("full") << static_cast<int>(Fault::Full) << ENOSPC;
        QTest::newRow("read-only") << static_cast<int>(Fault::ReadOnly) << EROFS;
        QTest::newRow("once") << static_cast<int>(Fault::FailOnce) << EIO;
    }

    void aFailureAtAnyCallIsReportedAndLosesNothing()
    {
        QFETCH(int, fault);
        QFETCH(int, cause);
        const FolderFiles oldModel = filesOfModel(m_unedited);
        const FolderFiles newModel = filesOfModel(m_edited);
        for (std::size_t call = 0; call < m_calls.size(); ++call) {
            ProjectStore store = startAgain();
            Result<void> saved;
            Project seen;
            {
                const FaultyDisk disk(static_cast<Fault>(fault), call);
                saved = store.save(m_edited);
                // Only a disk that stays as it is keeps this from finishing the save.
                seen = cause == EIO ? m_edited : openForEditing(m_folder).project;
            }
            const bool isCommitted = call > m_commitCall;
            if (saved)
                QVERIFY2(isCommitted && filesUnder(m_folder) == m_after, placeOf(call));
            else
                QVERIFY2(mentions(errorOf(saved), std::generic_category().message(cause)),
                         errorOf(saved).c_str());
            if (cause != EIO)
                QVERIFY2(filesOfModel(seen) == (isCommitted ? newModel : oldModel), placeOf(call));
            if (!isCommitted && cause != EROFS)
                QVERIFY2(filesUnder(m_folder) == m_before, placeOf(call));

            // With the disk well again, the same editor saves its edits, or takes them all back.
            const bool undoes = call % 2 == 1;
            QVERIFY2(store.conflictsIn(store.changesToSave(undoes ? m_unedited : m_edited)).empty(),
                     placeOf(call));
            QCOMPARE(errorOf(store.save(undoes ? m_unedited : m_edited)), "no error");
            FolderFiles files = filesUnder(m_folder);
            if (undoes)
                files.erase("levels/images/new/moss.png"); // A picture is never removed.
            QVERIFY2(files == (undoes ? m_before : m_after), placeOf(call));
        }
    }

    void writesThatComeUpShortAreCarriedOn()
    {
        ProjectStore store = startAgain();
        {
            const FaultyDisk disk(Fault::ShortWrite, 0);
            QCOMPARE(errorOf(store.save(m_edited)), "no error");
            QVERIFY(disk.calls().size() > m_calls.size() + 50);
        }
        QVERIFY(filesUnder(m_folder) == m_after);
    }

    void aKilledAutosaveLeavesTheOneBeforeOrItself()
    {
        const ProjectStore store = startAgain();
        Project first = m_unedited;
        setVoxel(first, "yard", {5, 5, 5}, 1);
        ProjectStore copy(m_scratch.path("autosave"));
        QVERIFY(store.autosave(first, {}, copy));
        const FolderFiles firstFiles = filesUnder(copy.folder());
        std::set<FolderFiles> restored;
        for (std::size_t call = 0;
             isKilledAt(call, [&] { std::ignore = store.autosave(m_edited, {}, copy); }); ++call) {
            restored.insert(filesOfModel(ProjectStore(m_folder).restore(copy.folder()).value().project));
            writeFolder(m_scratch, firstFiles, "autosave");
        }
        QVERIFY(restored == (std::set{filesOfModel(first), filesOfModel(m_edited)}));
        QVERIFY(filesUnder(m_folder) == m_before);
    }

    void aReaderNeverSeesHalfOfAnotherProgramsSave()
    {
        ProjectStore store = startAgain();
        const std::set whole{filesOfModel(m_unedited), filesOfModel(m_edited)};
        std::atomic<int> savesLeft = 20;
        std::string errors;
        std::jthread saver([&] {
            for (; savesLeft > 0; --savesLeft) {
                if (const auto saved = store.save(savesLeft % 2 == 0 ? m_edited : m_unedited); !saved)
                    errors += errorOf(saved);
            }
        });
        while (savesLeft > 0)
            QVERIFY(whole.contains(filesOfModel(openForEditing(m_folder).project)));
        saver.join();
        QCOMPARE(errors, "");
    }
};

const bool hasInterruptedSavesSuite = addSuite<InterruptedSavesTest>("interrupted_saves");

} // namespace waywright

#include "interrupted_saves_test.moc"
