#include "core/base/named.h"
#include "core/base/text.h"
#include "core/storage/yaml/yaml_parser.h"
#include "tests/saving/projects.h"
#include "tests/support/suite.h"

#include <QJsonDocument>

namespace waywright {

/// The first release wrote these files, all but `behaviors/by_hand.yaml`. They never change.
class FrozenProjectTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void itOpensWholeAndSavesUnchanged()
    {
        const Opened opened = openPath(frozenProjectFolder(), OpenScope::WholeProject).value();
        QVERIFY(opened.unreadable.empty());
        QCOMPARE(joined(keysOf(opened.project.levels), " "), "cave globe yard");
        const FileChanges changes = opened.store->changesToSave(opened.project);
        QVERIFY(changes.written.empty() && changes.removed.empty());

        FolderFiles frozen = filesUnder(frozenProjectFolder());
        std::erase_if(frozen, [](const auto& file) { return file.first.starts_with("recordings/"); });
        const Scratch scratch;
        QVERIFY(opened.store->movedTo(scratch.path()).save(opened.project));
        QCOMPARE(joined(keysOf(filesUnder(scratch.path())), " "), joined(keysOf(frozen), " "));
        // Written from the model alone, so a key that is read and then dropped shows.
        const FolderFiles anew = filesOfModel(opened.project);
        for (const auto& [name, bytes] : frozen) {
            if (name.ends_with(".yaml") || name.ends_with(".png"))
                QCOMPARE(scratch.read(name), bytes);
            if (name.ends_with(".yaml") && name != "behaviors/by_hand.yaml")
                QVERIFY2(parseYaml(anew.at(name), name).value() == parseYaml(bytes, name).value(),
                         name.c_str());
        }
    }

    void itsShortFormsMeanWhatTheyDid()
    {
        const Project project = openForEditing(frozenProjectFolder()).project;
        const Behavior& behavior = *project.findBehavior("by_hand");
        QVERIFY(behavior.variables[0].value == Literal(true) && behavior.variables[1].value == Literal(3.0));
        const State& sulk = behavior.global.states[1];
        QCOMPARE(sulk.note, "Two lines of a note.\n");
        QCOMPARE(sulk.execute[1].arguments[0].value.text, "[3, 1, 3]");
        QVERIFY(sulk.next.text == "pace" && behavior.layout.at("sulk").at == glm::ivec2(200, 0));
    }

    void itsScenariosPassAndItsRecordingsReplay()
    {
        QVERIFY(mentions(runWaywright({"test", "."}, frozenProjectFolder()).output, "3 passed, 0 failed"));
        for (const Path& file : yamlFilesIn(frozenProjectFolder() / "recordings")) {
            const ProgramOutcome replay =
                runWaywright({"simulate", "--json", file.c_str()}, frozenProjectFolder());
            QVERIFY2(replay.code == 0 && mentions(replay.output, "\"same_as_recorded\":true"),
                     replay.output.c_str());
        }
    }

    void itsExportRunsAsItDoes()
    {
        for (const char* level : {"yard", "globe", "cave"}) {
            const auto hashIn = [&](const char* folder) {
                const ProgramOutcome run =
                    runWaywright({"simulate", folder, "--level", level, "--ticks", "100", "--json"},
                                 sourceFolder() / "tests/frozen");
                return QJsonDocument::fromJson(QByteArray::fromStdString(run.output))["hash"].toString();
            };
            QVERIFY(!hashIn("format1").isEmpty());
            QCOMPARE(hashIn("format1_export"), hashIn("format1"));
        }
    }
};

const bool hasFrozenProjectSuite = addSuite<FrozenProjectTest>("frozen_project");

} // namespace waywright

#include "frozen_project_test.moc"
