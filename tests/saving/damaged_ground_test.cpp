#include "core/level/project_edits.h"
#include "core/level/templates.h"
#include "core/worlds/planet/navigation/sculpting.h"
#include "core/worlds/planet/planet_generator.h"
#include "core/worlds/planet/planet_kind.h"
#include "tests/saving/projects.h"
#include "tests/support/suite.h"

namespace waywright {

namespace {

std::string fileStartingWith(const FolderFiles& files, const std::string& start)
{
    return files.lower_bound(start)->first;
}

} // namespace

class DamagedGroundTest : public QObject {
    Q_OBJECT

    Scratch m_scratch;
    FolderFiles m_whole;
    Path m_folder;
    std::string m_cut;
    std::string m_missing;

private Q_SLOTS:
    void init()
    {
        Project project = openForEditing(frozenProjectFolder()).project;
        for (const int x : {70, 140})
            setVoxel(project, "yard", {x, 0, 2}, 1);
        m_whole = filesOfModel(project);
        m_cut = fileStartingWith(m_whole, "levels/yard.chunks/1_");
        m_missing = fileStartingWith(m_whole, "levels/yard.chunks/2_");
        FolderFiles damaged = m_whole;
        damaged[m_cut].resize(12);
        damaged.erase(m_missing);
        m_folder = writeFolder(m_scratch, damaged);
    }

    void eachIsNamedAndTheRestOpens()
    {
        const Opened opened = openForEditing(m_folder);
        QVERIFY(opened.unreadable.empty());
        QCOMPARE(opened.project.findLevel("yard")->voxels.chunks().size(), 1U);
        const Problems holes = opened.store->sources().holesIn(opened.project);
        QCOMPARE(holes.size(), 2U);
        QVERIFY2(mentions(holes[0].error.message,
                          textOf(pathOf(m_cut).filename()) +
                              " is damaged, so the chunk from [64, 0, 0] to [127, 63, 63] is empty"),
                 holes[0].error.message.c_str());
        QVERIFY(mentions(holes[1].error.message, textOf(pathOf(m_missing).filename()) + " is missing") &&
                holes[1].error.where.line > 0);
        const FileChanges changes = opened.store->changesToSave(opened.project);
        QVERIFY(changes.written.empty() && changes.removed.empty());
    }

    void noCommandGoesOnWithoutThem()
    {
        const ProgramOutcome check = runWaywright({"check", "."}, m_folder);
        QVERIFY2(check.code == 1 && mentions(check.output, m_cut) && mentions(check.output, m_missing),
                 check.output.c_str());
        QVERIFY2(!mentions(check.output, "there is no level"), check.output.c_str());
        for (const QStringList& command : {QStringList{"export", ".", "-o", "../out"},
                                           {"simulate", ".", "--ticks", "1"},
                                           {"simulate", "scenarios/in_the_yard.yaml"},
                                           {"test", "."},
                                           {"info", "levels/yard.yaml"}}) {
            const ProgramOutcome outcome = runWaywright(command, m_folder);
            QVERIFY2(outcome.code > 0 && mentions(outcome.output, m_cut), outcome.output.c_str());
        }
    }

    void savingKeepsThemListedEvenUnderAnotherName()
    {
        Opened opened = openForEditing(m_folder);
        setVoxel(opened.project, "yard", {1, 9, 1}, 3);
        renameLevel(opened.project, "yard", "court");
        QCOMPARE(errorOf(opened.store->save(opened.project)), "no error");
        QCOMPARE(m_scratch.read("game/" + m_cut), m_whole[m_cut].substr(0, 12));
        for (const std::string& file : {m_cut, m_missing})
            m_scratch.write("game/" + file, m_whole[file]);
        const VoxelMap voxels =
            openPath(m_folder, OpenScope::WholeProject).value().project.levels.at("court")->voxels;
        QVERIFY(voxels.at({1, 9, 1}) == 3 && voxels.at({70, 0, 2}) == 1 && voxels.at({140, 0, 2}) == 1);
    }

    void buildingOverOneNeedsConsentAndSparesTheOther()
    {
        Opened opened = openForEditing(m_folder);
        const FolderFiles before = filesUnder(m_folder);
        setVoxel(opened.project, "yard", {80, 0, 2}, 1);
        QVERIFY(mentions(errorOf(opened.store->save(opened.project)),
                         "saving would replace ground that could not be read"));
        QVERIFY(filesUnder(m_folder) == before);
        opened.store->sources().giveUpHoles(opened.project, true);
        QVERIFY(opened.store->save(opened.project) && isFile(m_folder / m_cut));
        Opened again = openForEditing(m_folder);
        QCOMPARE(again.store->sources().holesIn(again.project).size(), 1U);
        again.store->sources().giveUpHoles(again.project);
        QVERIFY(again.store->save(again.project));
        QCOMPARE(runWaywright({"check", "."}, m_folder).code, 0);
    }

    void aChunkDamagedWhileTheProjectIsOpenIsWrittenAgain()
    {
        Opened opened = openForEditing(writeFolder(m_scratch, m_whole));
        m_scratch.write("game/" + m_cut, "garbage");
        std::filesystem::remove(m_folder / m_missing);
        QVERIFY(opened.store->findLostGround() == std::vector({m_cut, m_missing}));
        QVERIFY(opened.store->save(opened.project) && opened.store->findLostGround().empty());
        QVERIFY(filesUnder(m_folder) == m_whole);
    }

    void anyOnePatchOfAPlanetIsGuessedAndStaysListed()
    {
        Project project;
        project.put(starterPlanet("world", {.splits = 5}));
        const FolderFiles whole = filesOfModel(project);
        for (std::size_t patch = 0; patch < 6; ++patch) {
            FolderFiles damaged = whole;
            const std::string lost =
                fileStartingWith(whole, "levels/world.terrain/" + std::to_string(patch) + "-");
            damaged.erase(lost);
            Opened opened = openForEditing(writeFolder(m_scratch, damaged));
            QVERIFY2(opened.unreadable.empty(), lost.c_str());
            QVERIFY(mentions(opened.store->sources().holesIn(opened.project).at(0).error.message,
                             textOf(pathOf(lost).filename())));
            renameLevel(opened.project, "world", "earth");
            QVERIFY(opened.store->save(opened.project) && !isFile(m_folder / lost));
            m_scratch.write("game/" + lost, whole.at(lost));
            QVERIFY(planetIn(*openForEditing(m_folder).project.findLevel("earth")) ==
                    planetIn(*project.findLevel("world")));

            std::filesystem::remove(m_folder / lost);
            Opened again = openForEditing(m_folder);
            Project sculptedThere = again.project;
            changeLevel(sculptedThere, "earth", [&](Level& level) {
                const glm::dvec3 at = glm::normalize(planetIn(level)->globe().vertices()[patch * 2048]);
                level.ground = planetGround(
                    SharedPlanet(sculpted(*planetIn(level), {.at = at, .radius = 5, .amount = 1})));
            });
            QVERIFY(!again.store->save(sculptedThere));
            again.store->sources().giveUpHoles(again.project);
            QVERIFY(again.store->save(again.project) && !isFile(m_folder / lost));
            QVERIFY(openPath(m_folder, OpenScope::WholeProject)->unreadable.empty());
        }
    }
};

const bool hasDamagedGroundSuite = addSuite<DamagedGroundTest>("damaged_ground");

} // namespace waywright

#include "damaged_ground_test.moc"
