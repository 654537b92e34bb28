#include "core/base/named.h"
#include "core/base/text.h"
#include "core/exchange/exporters.h"
#include "core/level/project_edits.h"
#include "core/level/templates.h"
#include "tests/core/replaced_text.h"
#include "tests/saving/projects.h"
#include "tests/support/suite.h"

namespace waywright {

class StayingInsideTest : public QObject {
    Q_OBJECT

    Scratch m_scratch;
    Path m_folder;

    /// Everything in the scratch folder but the project.
    [[nodiscard]] FolderFiles neighbours() const
    {
        FolderFiles files = filesUnder(m_scratch.path());
        std::erase_if(files, [](const auto& file) { return file.first.starts_with("deep/down/game/"); });
        return files;
    }

    const FolderFiles m_neighbours{{"deep/other/keep.txt", "precious"}};

private Q_SLOTS:
    void init()
    {
        writeFolder(m_scratch, {{"other/keep.txt", "precious"}}, "deep");
        m_folder = writeFolder(m_scratch, filesUnder(frozenProjectFolder()), "deep/down/game");
    }

    void cleanup() { QVERIFY(neighbours() == m_neighbours); }

    void aFileThatNamesAPlaceOutsideIsRefused()
    {
        const FolderFiles files = filesUnder(frozenProjectFolder());
        const std::array<std::array<std::string, 3>, 9> places{
            {{"levels/yard.yaml", "name: ", "yard"},
             {"behaviors/heir.yaml", "name: ", "heir"},
             {"states/nap.yaml", "name: ", "nap"},
             {"stamps/crate.yaml", "name: ", "crate"},
             {"scenarios/in_the_cave.yaml", "name: ", "in_the_cave"},
             {"levels/yard.yaml", "image: ", "plans/sketch.png"},
             {"levels/cave.yaml", "file: ", "images/rock.png"},
             {"levels/yard.yaml", "file: ", "yard.chunks/0_0_0-a4bdf9493de4f9b3.chunk"},
             {"levels/globe.yaml", "faces: ", "globe.terrain/all-3372383fb1b3e29d.faces"}}};
        for (const auto& [file, key, value] : places) {
            for (const std::string& way :
                 {std::string("'../../../other/x'"), std::string("'a/../../../x'"),
                  std::string("'..\\..\\x'"), std::string("'C:x'"), std::string("'.. /x'"),
                  std::string(R"("..\0/x")"), textOf(m_scratch.path("deep/other/x"))}) {
                m_scratch.write("deep/down/game/" + file,
                                withReplaced(files.at(file), key + value, key + way));
                Opened opened = openForEditing(m_folder);
                QVERIFY2(!opened.unreadable.empty() && opened.unreadable[0].error.where.file.ends_with(file),
                         (key + way).c_str());
                QVERIFY(opened.store->save(opened.project));
            }
            m_scratch.write("deep/down/game/" + file, files.at(file));
        }
    }

    void soIsANameThatGetsIntoTheModel()
    {
        Opened opened = openForEditing(m_folder);
        opened.project.put(starterBehavior("../../../other/x"));
        QVERIFY(mentions(errorOf(opened.store->save(opened.project)), "leads out of"));
        QVERIFY(filesUnder(m_folder) == filesUnder(frozenProjectFolder()));
    }

    void noSymbolicLinkCarriesAWriteOrARemovalOut()
    {
        const Path other = m_scratch.path("deep/other");
        std::filesystem::create_directory_symlink(other, m_folder / "levels/court.chunks");
        std::filesystem::create_directory_symlink(other, m_folder / "meshes");
        std::filesystem::create_symlink(other / "keep.txt", m_folder / "behaviors/.sentry.yaml.saving");
        std::filesystem::create_symlink(other / "made.txt", m_folder / "..waywright-journal.saving");
        m_scratch.write("deep/down/game/.waywright-journal",
                        "remove meshes/keep.txt\nremove ../../other/keep.txt\nremove " +
                            textOf(other / "keep.txt") + "\n");
        Opened opened = openForEditing(m_folder);
        setNote(opened.project, "sentry", "watch", "mine");
        QCOMPARE(errorOf(opened.store->save(opened.project)), "no error");
        QVERIFY(mentions(errorOf(exportProject(opened.project, m_folder, {.mesh = MeshFormat::Obj})),
                         "leads out of"));
        renameLevel(opened.project, "yard", "court");
        QVERIFY(mentions(errorOf(opened.store->save(opened.project)), "a symbolic link leads out of"));
    }

    void aProjectMayItselfBeBehindALink()
    {
        std::filesystem::create_directory_symlink(m_folder, m_scratch.path("deep/link"));
        Opened opened = openForEditing(m_scratch.path("deep/link"));
        renameLevel(opened.project, "yard", "court");
        QCOMPARE(errorOf(opened.store->save(opened.project)), "no error");
    }

    void namesThatSomeSystemsForbidOrConfuseGetFilesOfTheirOwn()
    {
        Project project;
        for (const char* name : {"con", "Aux.old", "LPT1", "Gate", "gate", "Öde", "öde"})
            project.put(starterLevel(name));
        const Path folder = m_folder / "another";
        QCOMPARE(errorOf(ProjectStore(folder).save(project)), "no error");
        std::vector<std::string> stems;
        for (const Path& file : yamlFilesIn(folder / "levels"))
            stems.push_back(textOf(file.stem()));
        QCOMPARE(joined(stems, " "), "Gate _Aux.old _LPT1 _con gate_ Öde öde_");
        const Opened opened = openForEditing(folder);
        QVERIFY(keysOf(opened.project.levels) == keysOf(project.levels) &&
                opened.store->editedFiles(opened.project).empty());

        QCOMPARE(errorOf(exportProject(project, folder / "out", {.mesh = MeshFormat::Glb})), "no error");
        QCOMPARE(joined(keysOf(filesUnder(folder / "out/meshes")), " "),
                 "Gate.glb _Aux.old.glb _LPT1.glb _con.glb gate_.glb Öde.glb öde_.glb");
    }

    void aRenameThatOnlyChangesCaseKeepsTheFileWhereCaseDoesNotCount()
    {
        // With this link, both spellings are one folder, as they are on Windows.
        std::filesystem::create_directory_symlink("states", m_folder / "States");
        QVERIFY(commitChanges(m_folder, {{{"States/nap.yaml", "new"}}, {"states/nap.yaml"}}));
        QCOMPARE(m_scratch.read("deep/down/game/states/nap.yaml"), "new");
    }
};

const bool hasStayingInsideSuite = addSuite<StayingInsideTest>("staying_inside");

} // namespace waywright

#include "staying_inside_test.moc"
