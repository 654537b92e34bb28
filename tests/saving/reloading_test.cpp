#include "core/base/named.h"
#include "core/base/text.h"
#include "core/level/project_edits.h"
#include "core/project/autosave.h"
#include "core/simulation/standard_vocabulary.h"
#include "tests/core/replaced_text.h"
#include "tests/saving/projects.h"
#include "tests/support/suite.h"

namespace waywright {

class ReloadingTest : public QObject {
    Q_OBJECT

    Scratch m_scratch;
    Path m_folder;
    Opened m_open;

    void replaceOutside(const std::string& file, const std::string& old, const std::string& text)
    {
        m_scratch.write("game/" + file, withReplaced(m_scratch.read("game/" + file), old, text));
    }

    /// The files that were contested, a bar, and those that were taken.
    std::string reload(bool keepsEdits = false)
    {
        if (m_open.store->stampsOnDisk() == m_open.store->knownStamps())
            return "unnoticed";
        const Opened fresh = openForEditing(m_folder);
        const std::string contested = joined(m_open.store->contestedBy(*fresh.store, m_open.project), " ");
        return contested + "|" +
               joined(m_open.store->reloadFrom(*fresh.store, fresh, m_open, keepsEdits), " ");
    }

    std::string conflicts()
    {
        return joined(m_open.store->conflictsIn(m_open.store->changesToSave(m_open.project)), " ");
    }

    std::string edited()
    {
        const std::set<std::string> files = m_open.store->editedFiles(m_open.project);
        return joined({files.begin(), files.end()}, " ");
    }

    Path autosave()
    {
        std::filesystem::remove_all(m_scratch.path("autosave"));
        ProjectStore copy(m_scratch.path("autosave"));
        if (const auto written = m_open.store->autosave(m_open.project, {}, copy); !written)
            throw std::runtime_error(errorOf(written));
        return copy.folder();
    }

private Q_SLOTS:
    void init()
    {
        m_folder = writeFolder(m_scratch, filesUnder(frozenProjectFolder()));
        m_open = openForEditing(m_folder);
    }

    void ourOwnSaveIsNoChange()
    {
        QCOMPARE(reload(), "unnoticed");
        setVoxel(m_open.project, "yard", {1, 9, 1}, 3);
        renameBehavior(m_open.project, "sentry", "warden");
        QVERIFY(m_open.store->save(m_open.project));
        QCOMPARE(reload(), "unnoticed");
    }

    void filesThatAreEditedAddedOrDeletedReloadAndOtherEditsStay()
    {
        setNote(m_open.project, "by_hand", "pace", "mine");
        const Level* untouched = m_open.project.findLevel("yard");
        replaceOutside("behaviors/sentry.yaml", "health: 100", "health: 7 # nerfed");
        replaceOutside("waywright.yaml", "tick_rate: 20", "tick_rate: 125");
        m_scratch.write("game/behaviors/new.yaml", "format: 1\nextends: sentry\n");
        m_scratch.write("game/levels/images/rock.png", "repainted");
        std::filesystem::remove(m_folder / "scenarios/in_the_cave.yaml");
        QCOMPARE(reload(), "|behaviors/new.yaml behaviors/sentry.yaml levels/images/rock.png "
                           "scenarios/in_the_cave.yaml waywright.yaml");
        QCOMPARE(reload(), "unnoticed");
        QVERIFY(m_open.project.findLevel("yard") == untouched);
        QCOMPARE(edited(), "behaviors/by_hand.yaml");
        Project expected = openForEditing(m_folder).project;
        setNote(expected, "by_hand", "pace", "mine");
        QVERIFY(filesOfModel(m_open.project) == filesOfModel(expected));

        setNote(m_open.project, "sentry", "watch", "later");
        QCOMPARE(conflicts(), "");
        QVERIFY(m_open.store->save(m_open.project));
        QVERIFY(mentions(m_scratch.read("game/behaviors/sentry.yaml"), "health: 7 # nerfed"));
    }

    void aFileWithEditsOnBothSidesIsContested()
    {
        setNote(m_open.project, "sentry", "watch", "mine");
        replaceOutside("behaviors/sentry.yaml", "On duty.", "theirs");
        QCOMPARE(reload(true), "behaviors/sentry.yaml|");
        QCOMPARE(resolvedIn(m_open.project, "sentry").global.states[0].note, "mine");
        QCOMPARE(conflicts(), "behaviors/sentry.yaml");
        replaceOutside("behaviors/sentry.yaml", "theirs", "theirs again");
        QCOMPARE(reload(false), "behaviors/sentry.yaml|behaviors/sentry.yaml");
        QCOMPARE(resolvedIn(m_open.project, "sentry").global.states[0].note, "theirs again");
        QCOMPARE(edited() + conflicts(), "");
    }

    void aBrokenFileIsListedAndWhatWeHaveStays()
    {
        const Project before = m_open.project;
        const std::string text = m_scratch.read("game/levels/yard.yaml");
        m_scratch.write("game/levels/yard.yaml", text.substr(0, text.find("13.5") + 2));
        m_scratch.write("game/behaviors/sentry.yaml", "");
        QCOMPARE(reload(), "|");
        QVERIFY(m_open.project == before && m_open.unreadable.size() == 2);
        const FolderFiles broken = filesUnder(m_folder);
        QVERIFY(m_open.store->save(m_open.project) && filesUnder(m_folder) == broken);
        setVoxel(m_open.project, "yard", {1, 9, 1}, 3);
        QCOMPARE(conflicts(), "levels/yard.yaml");
        m_scratch.write("game/levels/yard.yaml", text);
        QCOMPARE(reload() + conflicts(), "|");
        QCOMPARE(m_open.unreadable.size(), 1U);
    }

    void aCopyThatStillHasItsOriginalsNameCostsNeitherOfThem()
    {
        const std::string text = m_scratch.read("game/levels/yard.yaml");
        m_scratch.write("game/levels/annex.yaml", text);
        QCOMPARE(reload(), "|");
        setVoxel(m_open.project, "yard", {1, 9, 1}, 3);
        QVERIFY(m_open.store->save(m_open.project));
        QCOMPARE(m_scratch.read("game/levels/annex.yaml"), text);
        replaceOutside("levels/annex.yaml", "name: yard", "name: annex");
        QCOMPARE(reload(), "|levels/annex.yaml");
        QVERIFY(m_open.store->sources().holesIn(m_open.project).empty());
        QVERIFY(m_open.project.findLevel("yard")->voxels.at({1, 9, 1}) == 3 &&
                m_open.project.findLevel("annex")->voxels.at({1, 9, 1}) == air);
    }

    void aRenamedPartKeepsItsCommentsWhenItsOldNameComesBack()
    {
        renameBehavior(m_open.project, "by_hand", "moody");
        QVERIFY(m_open.store->save(m_open.project));
        m_scratch.write("game/behaviors/by_hand.yaml", "format: 1\n");
        QCOMPARE(reload() + edited(), "|behaviors/by_hand.yaml");
        setNote(m_open.project, "moody", "sulk", "mine");
        QVERIFY(m_open.store->save(m_open.project));
        QVERIFY(mentions(m_scratch.read("game/behaviors/moody.yaml"), "# four spaces"));
    }

    void aChunkThatIsPutBackFillsItsHole()
    {
        const std::string chunk = "levels/yard.chunks/0_0_0-a4bdf9493de4f9b3.chunk";
        std::filesystem::rename(m_folder / chunk, m_folder / "kept");
        m_open = openForEditing(m_folder);
        renameSpawn(m_open.project, "yard", "Odo", "Otto", standardVocabulary());
        std::filesystem::rename(m_folder / "kept", m_folder / chunk);
        QCOMPARE(reload(), "|");
        QVERIFY(
            mentions(m_open.store->sources().holesIn(m_open.project).at(0).error.message, "is back; save"));
        QVERIFY(m_open.store->save(m_open.project));
        QCOMPARE(reload(), "|levels/yard.yaml");
        const Level& yard = *m_open.project.findLevel("yard");
        QVERIFY(m_open.store->sources().holesIn(m_open.project).empty() && !yard.voxels.empty() &&
                findNamed(yard.spawns, "Otto"));
    }

    void aHoleThatWasBuiltOverStillNeedsConsentAfterACrash()
    {
        const std::string chunk = "levels/yard.chunks/0_0_0-a4bdf9493de4f9b3.chunk";
        std::filesystem::rename(m_folder / chunk, m_folder / "kept");
        m_open = openForEditing(m_folder);
        setVoxel(m_open.project, "yard", {1, 9, 1}, 3);
        const Path copy = autosave();
        for (const bool isBack : {false, true}) {
            if (isBack)
                std::filesystem::rename(m_folder / "kept", m_folder / chunk);
            m_open.store.emplace(m_folder);
            m_open.project = m_open.store->restore(copy).value().project;
            QCOMPARE(reload(), "|");
            const std::string refusal = errorOf(m_open.store->save(m_open.project));
            QVERIFY2(mentions(refusal, isBack ? "b3.chunk is back, but" : "b3.chunk could not be read"),
                     refusal.c_str());
        }
        m_open.store->sources().giveUpHoles(m_open.project, true);
        QVERIFY(m_open.store->save(m_open.project) && isFile(m_folder / chunk));
        QCOMPARE(openForEditing(m_folder).project.findLevel("yard")->voxels.at({1, 9, 1}), 3);
    }

    void aRestoredAutosaveSavesWhatTheLostEditorWouldHave()
    {
        setVoxel(m_open.project, "yard", {1, 9, 1}, 3);
        renameBehavior(m_open.project, "by_hand", "moody");
        m_open.project.scenarios.erase("in_the_cave");
        const Path copy = autosave();
        QVERIFY(filesUnder(m_folder) == filesUnder(frozenProjectFolder()));
        const FileChanges lost = m_open.store->changesToSave(m_open.project);
        replaceOutside("behaviors/sentry.yaml", "On duty.", "after the crash");

        ProjectStore store(m_folder);
        const Project restored = store.restore(copy).value().project;
        const FileChanges changes = store.changesToSave(restored);
        QVERIFY(changes.written == lost.written && changes.removed == lost.removed &&
                store.conflictsIn(changes).empty());
        QCOMPARE(resolvedIn(restored, "sentry").global.states[0].note, "after the crash");

        replaceOutside("levels/yard.yaml", "music: calm", "music: loud");
        const Project again = store.restore(copy).value().project;
        QCOMPARE(joined(store.conflictsIn(store.changesToSave(again)), " "), "levels/yard.yaml");

        std::filesystem::remove_all(m_folder);
        QVERIFY(store.save(store.restore(copy).value().project));
        QVERIFY(filesOfModel(openForEditing(m_folder).project) == filesOfModel(m_open.project));
        QVERIFY(mentions(m_scratch.read("game/behaviors/moody.yaml"), "# four spaces"));
    }
};

const bool hasReloadingSuite = addSuite<ReloadingTest>("reloading");

} // namespace waywright

#include "reloading_test.moc"
