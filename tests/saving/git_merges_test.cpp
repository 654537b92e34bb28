#include "core/behavior/behavior_edits.h"
#include "core/behavior/state_path.h"
#include "core/level/project_edits.h"
#include "core/level/templates.h"
#include "tests/saving/projects.h"
#include "tests/support/suite.h"

namespace waywright {

namespace {

struct BranchEdit {
    std::string name;
    std::string subject; ///< Two edits of one subject are not expected to merge.
    std::function<void(Project&)> apply;
};

void addStateEdits(std::vector<BranchEdit>& edits, const std::string& path)
{
    const auto add = [&](const std::string& name, const std::string& subject,
                         const std::function<void(Behavior&)>& change) {
        edits.push_back({name + " " + path, subject + path,
                         [change](Project& project) { editResolved(project, "guard", change); }});
    };
    // A note is a state's first line, and its properties are its last.
    add("edit", "", [path](Behavior& guard) {
        State& state = *findState(guard.global, path);
        state.note = "Edited.";
        state.properties = Data::map().add("pose", Data::ofText(path));
    });
    add("move", "place of ", [path](Behavior& guard) { guard.layout[path].at += 8; });
}

BranchEdit addingBeside(const std::string& path)
{
    return {"add beside " + path, "beside " + path, [path](Project& project) {
                editResolved(project, "guard", [&](Behavior& guard) {
                    const std::string added =
                        addState(guard, parentPath(path), {.name = lastNameOf(path) + "_more"});
                    placeNewState(guard, added, guard.layout.at(path).at + 30);
                });
            }};
}

BranchEdit settingVoxel(int chunk, MaterialId material)
{
    return {"chunk " + std::to_string(chunk), "chunk " + std::to_string(chunk), [=](Project& project) {
                setVoxel(project, "strip", {64 * chunk + 1, 0, 1}, material);
            }};
}

Project projectWithStrip()
{
    Project project;
    project.put(Level{.name = "strip", .materials = testMaterials()});
    for (const int chunk : {0, 1, 3, 5})
        settingVoxel(chunk, 1).apply(project);
    return project;
}

} // namespace

class GitMergesTest : public QObject {
    Q_OBJECT

    Scratch m_scratch;
    Path m_folder;

    ProgramOutcome git(const QStringList& arguments)
    {
        return runProgram(
            "git", QStringList{"-c", "user.name=Test", "-c", "user.email=test@example.invalid"} + arguments,
            m_folder);
    }

    void commitAll()
    {
        QCOMPARE(git({"add", "-A"}).code, 0);
        QCOMPARE(git({"commit", "-qm", "Edit"}).code, 0);
    }

    /// Each edit is saved on a branch of its own, named by its number.
    void makeBranches(const FolderFiles& files, const std::vector<BranchEdit>& edits)
    {
        m_folder = writeFolder(m_scratch, files);
        QCOMPARE(git({"init", "-q", "-b", "base"}).code, 0);
        commitAll();
        for (std::size_t i = 0; i < edits.size(); ++i) {
            QCOMPARE(git({"checkout", "-q", "-b", QString("b%1").arg(i), "base"}).code, 0);
            Opened opened = openForEditing(m_folder);
            edits[i].apply(opened.project);
            QVERIFY(opened.store->save(opened.project));
            commitAll();
        }
    }

    ProgramOutcome merge(std::size_t ours, std::size_t theirs, const QString& style = "merge")
    {
        git({"checkout", "-qf", "--detach", QString("b%1").arg(ours)});
        return git(
            {"-c", "merge.conflictStyle=" + style, "merge", "-m", "Merge", QString("b%1").arg(theirs)});
    }

    void checkEveryPair(const FolderFiles& files, const std::vector<BranchEdit>& edits)
    {
        const Project base = openForEditing(writeFolder(m_scratch, files)).project;
        makeBranches(files, edits);
        for (std::size_t i = 0; i < edits.size(); ++i) {
            for (std::size_t j = 0; j < i; ++j) {
                const std::string pair = edits[i].name + " with " + edits[j].name;
                if (edits[i].subject == edits[j].subject)
                    continue;
                QVERIFY2(merge(i, j).code == 0, (pair + "\n" + git({"diff"}).output).c_str());
                Project both = base;
                edits[i].apply(both);
                edits[j].apply(both);
                const Opened merged = openForEditing(m_folder);
                QVERIFY2(merged.unreadable.empty() && filesOfModel(merged.project) == filesOfModel(both),
                         pair.c_str());
            }
        }
    }

private Q_SLOTS:
    void initTestCase()
    {
        qputenv("GIT_CONFIG_GLOBAL", "/dev/null");
        qputenv("GIT_CONFIG_NOSYSTEM", "1");
        // Set when the tests run from a git hook, and then they would lead to that repository.
        for (const char* variable : {"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"})
            qunsetenv(variable);
    }

    void editsMovesAndAdditionsOfStatesMerge()
    {
        Project project = openForEditing(castleFolder()).project;
        project = {.library = project.library};
        editResolved(project, "guard", [](Behavior& guard) {
            for (const char* name : {"idle", "idler"})
                guard.layout[addState(guard, {}, {.name = name})].at = {2000, 300 * std::strlen(name)};
        });
        std::vector<BranchEdit> edits;
        for (const char* path :
             {"patrol", "investigate", "combat/chase", "combat/attack", "flee", "idle", "idler"})
            addStateEdits(edits, path);
        for (const char* path : {"patrol", "investigate", "combat/attack", "idler"})
            edits.push_back(addingBeside(path));
        checkEveryPair(filesOfModel(project), edits);
    }

    void soDoEditsAndMovesInAFileWithoutBlankLines()
    {
        std::vector<BranchEdit> edits;
        for (const char* path : {"patrol", "investigate", "combat/chase", "combat/attack"})
            addStateEdits(edits, path);
        FolderFiles files{{"waywright.yaml", "format: 1\n"}};
        files["behaviors/guard.yaml"] =
            QByteArray::fromStdString(filesUnder(castleFolder()).at("behaviors/guard.yaml"))
                .replace("\n\n", "\n")
                .toStdString();
        checkEveryPair(files, edits);
    }

    void editsAndAdditionsOfChunksMerge()
    {
        std::vector<BranchEdit> edits;
        for (int chunk = -1; chunk <= 6; ++chunk)
            edits.push_back(settingVoxel(chunk, 2));
        checkEveryPair(filesOfModel(projectWithStrip()), edits);
        checkEveryPair(filesOfModel(projectWithStrip()),
                       {settingVoxel(0, 2), settingVoxel(1, air), settingVoxel(3, 2), settingVoxel(6, 2)});
    }

    void aRealConflictIsReportedAtItsFirstMarker()
    {
        makeBranches(filesOfModel(projectWithStrip()), {settingVoxel(1, 2), settingVoxel(1, 3)});
        for (const char* style : {"merge", "diff3"}) {
            QCOMPARE(merge(0, 1, style).code, 1);
            const std::string text = m_scratch.read("game/levels/strip.yaml");
            const auto line = std::ranges::count(text.substr(0, text.find("<<<<<<<")), '\n') + 1;
            const ProgramOutcome check = runWaywright({"check", "."}, m_folder);
            QVERIFY2(mentions(check.output, "strip.yaml:" + std::to_string(line) +
                                                ":1: error: this is a marker left by a git conflict"),
                     check.output.c_str());
        }
    }

    void anyOneMarkerIsReportedInEveryKindOfFile()
    {
        const FolderFiles files = filesUnder(sourceFolder() / "tests/frozen");
        writeFolder(m_scratch, files);
        for (const auto& [name, text] : files) {
            if (!name.starts_with("format1") || !name.ends_with(".yaml"))
                continue;
            for (const char* marker :
                 {"<<<<<<< HEAD\n", "||||||| 1a2b3c4\n", "=======\r\n", ">>>>>>> theirs\n"}) {
                const Path file =
                    m_scratch.write("game/" + name, std::string(text).insert(text.find('\n') + 1, marker));
                const auto opened =
                    openPath(name.starts_with("format1/stamps") ? m_scratch.path("game/format1") : file,
                             OpenScope::WholeProject);
                const std::string error =
                    opened ? opened->unreadable.at(0).error.toString() : errorOf(opened);
                QVERIFY2(mentions(error, name + ":2:1: this is a marker left by a git conflict"),
                         error.c_str());
            }
            m_scratch.write("game/" + name, text);
        }
    }
};

const bool hasGitMergesSuite = addSuite<GitMergesTest>("git_merges");

} // namespace waywright

#include "git_merges_test.moc"
