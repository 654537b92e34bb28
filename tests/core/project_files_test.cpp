#include "core/base/named.h"
#include "core/base/text.h"
#include "core/exchange/opening.h"
#include "core/level/project_edits.h"
#include "core/project/project_checks.h"
#include "core/worlds/voxel/chunk_format.h"
#include "tests/support/fixtures.h"
#include "tests/support/property.h"
#include "tests/support/suite.h"

namespace waywright {
namespace {

Opened openWhole(const Path& path)
{
    return openPath(path, OpenScope::WholeProject).value();
}

std::vector<std::string> linesOnlyIn(const std::string& text, const std::string& other)
{
    const auto others = splitAt(other, '\n');
    std::vector<std::string> lines;
    for (const std::string_view line : splitAt(text, '\n')) {
        if (std::ranges::count(others, line) == 0)
            lines.emplace_back(line);
    }
    return lines;
}

void raisePillar(Project& project)
{
    Level level = *project.findLevel("castle");
    VoxelEdit edit(level.voxels);
    edit.fill({{30, 1, 5}, {31, 9, 6}}, 8);
    level.voxels = std::move(edit).finish();
    project.put(level);
}

void sharpenSight(Project& project)
{
    editResolved(project, "guard",
                 [](Behavior& guard) { findNamed(guard.variables, "sight")->value = 15.5; });
}

} // namespace

class ProjectFilesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void openingAndSavingChangesNoByte()
    {
        const Scratch scratch;
        const Opened opened = openWhole(castleFolder());
        QVERIFY(opened.unreadable.empty());
        QVERIFY(opened.store->changesToSave(opened.project).written.empty());
        QVERIFY(opened.store->movedTo(scratch.path()).save(opened.project));
        QVERIFY(filesUnder(scratch.path()) == filesUnder(castleFolder()));
    }

    void oneValueChangesOneLineAndUndoingRestoresEveryByte()
    {
        Scratch scratch;
        Opened opened = openWhole(scratch.copySample("castle"));
        const auto before = filesUnder(scratch.path("castle"));
        Project edited = opened.project;
        sharpenSight(edited);
        raisePillar(edited);
        QVERIFY(opened.store->save(edited));
        auto after = filesUnder(scratch.path("castle"));
        QCOMPARE(after.size(), before.size());
        QCOMPARE(joined(linesOnlyIn(after["behaviors/guard.yaml"], before.at("behaviors/guard.yaml")), "\n"),
                 "  sight: 15.5");
        QCOMPARE(linesOnlyIn(after["levels/castle.yaml"], before.at("levels/castle.yaml")).size(), 1U);
        QCOMPARE(openWhole(scratch.path("castle")).project.findLevel("castle")->voxels.at({30, 8, 5}), 8);
        QVERIFY(opened.store->save(opened.project));
        QVERIFY(filesUnder(scratch.path("castle")) == before);
    }

    void renamingMovesTheFileWithItsComments()
    {
        Scratch scratch;
        Opened opened = openWhole(scratch.copySample("castle"));
        renameBehavior(opened.project, "guard", "wächter");
        renameLevel(opened.project, "castle", "no");
        QVERIFY(opened.store->save(opened.project));
        QVERIFY(scratch.read("castle/behaviors/wächter.yaml").find("# Going back") != std::string::npos);
        QVERIFY(!isFile(scratch.path("castle/behaviors/guard.yaml")) &&
                !isFolder(scratch.path("castle/levels/castle.chunks")));
        const Opened again = openWhole(scratch.path("castle"));
        QCOMPARE(again.level, "no");
        QVERIFY(checkProject(again.project).empty());
    }

    void aSaveThatCannotFinishChangesNothing()
    {
        Scratch scratch;
        Opened opened = openWhole(scratch.copySample("castle"));
        const auto before = filesUnder(scratch.path("castle"));
        sharpenSight(opened.project);
        raisePillar(opened.project);
        std::filesystem::create_directories(stagingPathOf(scratch.path("castle/levels/castle.yaml")) /
                                            "in the way");
        QVERIFY(!opened.store->save(opened.project));
        QVERIFY(filesUnder(scratch.path("castle")) == before);
    }

    void aSaveCutShortAfterItsJournalIsFinishedOnOpening()
    {
        Scratch scratch;
        scratch.write("waywright.yaml", "format: 1\nname: old\n");
        scratch.write(".waywright.yaml.saving", "format: 1\nname: new\n");
        scratch.write("behaviors/gone.yaml", "");
        scratch.write(".waywright-journal",
                      "put done.yaml\nput waywright.yaml\nremove behaviors/gone.yaml\n");
        QCOMPARE(openWhole(scratch.path()).project.settings.name, "new");
        QCOMPARE(filesUnder(scratch.path()).size(), 1U);
    }

    void aBrokenFileIsListedAndLeftAlone()
    {
        Scratch scratch;
        const Path castle = scratch.copySample("castle");
        scratch.write("castle/behaviors/bad.yaml", "format: 1\nstate: {}\n");
        Opened opened = openWhole(castle);
        QCOMPARE(opened.unreadable.size(), 1U);
        QVERIFY(opened.unreadable[0].error.toString().ends_with(
            "bad.yaml:2:1: unknown key 'state'; did you mean 'states'?"));
        sharpenSight(opened.project);
        QVERIFY(opened.store->save(opened.project));
        QCOMPARE(scratch.read("castle/behaviors/bad.yaml"), "format: 1\nstate: {}\n");

        scratch.write("castle/behaviors/guard.yaml", "# edited elsewhere");
        editResolved(opened.project, "guard", [](Behavior& guard) { guard.layout.clear(); });
        QCOMPARE(joined(opened.store->conflictsIn(opened.store->changesToSave(opened.project)), " "),
                 "behaviors/guard.yaml");
    }

    void wrongFilesAreRefusedWithLineAndCause()
    {
        Scratch scratch;
        const auto refusal = [&](const std::string& name, const std::string& text) {
            return errorOf(openPath(scratch.write(name, text), OpenScope::WholeProject))
                .substr(textOf(scratch.path()).size());
        };
        QCOMPARE(refusal("a.yaml", "format: 2\nfuture: 1"),
                 "a.yaml:1:9: this file is in format 2, and this Waywright reads up to format 1; update "
                 "Waywright");
        QCOMPARE(refusal("a.yaml", ""), "a.yaml:1:1: a Waywright file starts with 'format: 1'");
        QCOMPARE(refusal("a.yaml", "format: 1\nmaterials:\n  mud: {id: 1, cost: -1}"),
                 "a.yaml:3:22: 'cost' needs a number from 0.01 to 10000, not '-1'");
        QCOMPARE(refusal("a.yaml", "format: 1\nchunks: [{at: [0, 0, 0], file: ../x}]"),
                 "a.yaml:2:32: a chunk's file must be inside the level's folder, named with '/' and no '..'");
        QCOMPARE(refusal("a.yaml", "format: 1\nstates: {a: {criteria: can_see(player, 5)}}"),
                 "a.yaml:2:24: inside { }, a comma ends the value; put this whole expression in quotes");
        const std::string header = "type octile\nheight 2\nwidth 2\nmap\n";
        QCOMPARE(refusal("a.map", header + "..\n.x\n"),
                 "a.map:6:2: unknown terrain 'x'; expected one of . G S @ O T W");
        QCOMPARE(refusal("a.map", header + "..\n.\n"),
                 "a.map:6:1: this row has 1 cell, but the header says width 2");
        QCOMPARE(refusal("a.map", header + "..\n"),
                 "a.map:5:1: the map has 1 row, but its header says height 2");
    }

    void aDamagedChunkIsNeverMisread()
    {
        const ChunkPtr chunk =
            openWhole(castleFolder()).project.findLevel("castle")->voxels.chunks().back().chunk;
        const std::string bytes = encodeChunk(*chunk);
        QVERIFY(holdsForRandom(300, [&](Random& random) {
            std::string damaged = bytes;
            pickFrom(damaged, random) ^= static_cast<char>(1 << random.between(0, 7));
            RC_ASSERT(decodeChunk(damaged, "c").value_or(chunk)->octree().serialize() ==
                      chunk->octree().serialize());
            RC_ASSERT(
                !decodeChunk(bytes.substr(0, random.between(0, static_cast<int>(bytes.size()) - 1)), "c"));
        }));
    }

    void garbledFilesNeverCrash()
    {
        const auto files = filesUnder(castleFolder());
        Scratch scratch;
        const Path castle = scratch.copySample("castle");
        QVERIFY(holdsForRandom(150, [&](Random& random) {
            const std::string name =
                random.between(0, 2) == 0 ? "levels/castle.yaml" : "behaviors/guard.yaml";
            std::string text = files.at(name);
            const std::string_view junk = "{}[]:,-#&*!|>'\"\n 0a.";
            for (int count = random.between(1, 3); count > 0; --count)
                pickFrom(text, random) = pickFrom(junk, random);
            scratch.write("castle/" + name, text);
            const Opened opened = openWhole(castle);
            Problems problems = checkProject(opened.project);
            problems.insert(problems.end(), opened.unreadable.begin(), opened.unreadable.end());
            for (const Problem& problem : problems)
                RC_ASSERT(!problem.error.where.file.empty() && problem.error.where.line > 0);
            RC_ASSERT(opened.store->changesToSave(opened.project).written.empty());
            scratch.write("castle/" + name, files.at(name));
        }));
    }
};

const bool hasProjectFilesSuite = addSuite<ProjectFilesTest>("project_files");

} // namespace waywright

#include "project_files_test.moc"
