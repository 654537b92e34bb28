#include "core/exchange/importers.h"
#include "core/exchange/moving_ai.h"
#include "core/exchange/opening.h"
#include "core/formats/levels/level_format.h"
#include "core/storage/files/file_start.h"
#include "core/storage/yaml/yaml_parser.h"
#include "core/storage/yaml/yaml_writer.h"
#include "tests/fuzz/targets/fuzz_targets.h"
#include "tests/support/comma_locale.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QStringEncoder>
#include <QXmlStreamReader>

namespace waywright {

namespace {

using TextFiles = std::map<std::string, std::string>;

struct SavedForm {
    QStringConverter::Encoding encoding = QStringConverter::Utf8;
    bool hasMark = false;
    const char* lineEnd = "\n";
    std::string folder = "clean/";

    [[nodiscard]] std::string of(const std::string& text) const
    {
        QStringEncoder encoder(encoding,
                               hasMark ? QStringEncoder::Flag::WriteBom : QStringEncoder::Flag::Default);
        return QByteArray(encoder(QString::fromStdString(text).replace('\n', lineEnd))).toStdString();
    }
};

std::vector<SavedForm> savedForms()
{
    return {{QStringConverter::Utf8, true, "\n", "marked/"},
            {QStringConverter::Utf8, false, "\r\n", "Zoë's níveis 2/"},
            {QStringConverter::Utf8, false, "\r", "уровни & co/"},
            {QStringConverter::Utf16LE, true, "\r\n", "little/"},
            {QStringConverter::Utf16BE, true, "\n", "big/"}};
}

QByteArray outputOf(const QString& program, const QStringList& arguments, const Path& folder)
{
    QProcess process;
    process.setWorkingDirectory(QString::fromStdString(textOf(folder)));
    process.start(program, arguments);
    process.waitForFinished(120000);
    return process.exitCode() == 0
               ? process.readAllStandardOutput()
               : "failed: " + process.readAllStandardError() + process.readAllStandardOutput();
}

QByteArray jsonFrom(const QString& command, const Path& folder)
{
    return outputOf(QCoreApplication::applicationDirPath() + "/waywright", command.split(' ') << "--json",
                    folder);
}

/// The names of its chunks are hashes, so this covers the voxels too.
std::string describedLevel(Result<Level> level)
{
    if (!level)
        return errorOf(level);
    // Where the file lies and what its bytes are is just what differs.
    level->source.reset();
    GroundFiles ground;
    return writeYaml(writeLevel(storeGround(*level, {}, nullptr, ground), newDocument()));
}

/// One file of each text format that is imported, and those that they name.
TextFiles importableFiles()
{
    const TextFiles seeds = filesUnder(sourceFolder() / "tests/fuzz/seeds");
    const auto tiled = filesInInput(seeds.at("tiled/xml"), 4);
    return {
        {"la côte.map", "type octile\nheight 2\nwidth 3\nmap\n.S@\n..T\n"},
        {"la côte.scen", "version 1\n0\tla côte.map\t3\t2\t0\t0\t1\t1\t1.41421\n"},
        {"la côte.tmx", tiled[0]},
        {"set", tiled[1]},
        {"kept", tiled[2]},
        {"la côte.tmj", "{\"orientation\": \"orthogonal\", \"width\": 4, \"height\": 4, \"tilewidth\": 1,\n"
                        "\"tileheight\": 1, \"layers\": [{\"type\": \"objectgroup\", \"objects\":\n"
                        "[{\"name\": \"île\", \"x\": 0.5, \"y\": 1.25, \"width\": 2.5, \"height\": 1}]}]}\n"},
        {"la côte.obj", "# côte\nmtllib la côte.mtl\nv 0 0 0\nv 2.5 0 0\nv 0 1.5 2\nusemtl béton\nf 1 3 2\n"},
        {"la côte.mtl", "newmtl béton\nKd 0.2 0.4 0.6\n"},
        {"la côte.gltf",
         R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "scene": 0,
"nodes": [{"mesh": 0, "scale": [2.5, 1.5, 1]}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
"accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
"bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"byteLength": 36,
"uri": "data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA"}]})"}};
}

/// Names that YAML 1.1, JSON, XML or a shell might take for something else.
QStringList awkwardNames()
{
    return {"no", "Y",    "010",  "0x1F", "1e3",      "1_000",    "1:30",    "2024-01-02", ".inf",
            "~",  "null", "true", "=",    "<<",       "<b>x<b>",  "a&b",     "*a",         "a: b",
            "#1", "'a\"", "a\\n", "Zoë",  "a\u0085b", "a\u009fb", "a\u00a0", "a\u2028b"};
}

QString quotedAsJson(const QString& text)
{
    return QString::fromUtf8(QJsonDocument(QJsonArray{text}).toJson(QJsonDocument::Compact))
        .chopped(1)
        .mid(1);
}

} // namespace

class SavedFormsTest : public QObject {
    Q_OBJECT

    TextFiles importsFrom(const SavedForm& form)
    {
        const TextFiles files = importableFiles();
        for (const auto& [name, text] : files)
            m_scratch.write(form.folder + name, form.of(text));
        TextFiles results;
        for (const std::string extension : {"map", "tmx", "tmj", "obj", "gltf"})
            results[extension] =
                describedLevel(importLevel(m_scratch.path(form.folder + "la côte." + extension)));
        const auto queries =
            readMovingAiScenario(m_scratch.path(form.folder + "la côte.scen"), {{0, 0, 0}, {3, 1, 2}});
        results["scen"] =
            queries && queries->at(0).publishedLength == 1.41421 ? "format: 1" : errorOf(queries);
        return results;
    }

    /// What the command line makes of a project, its scenario, its recording and its export.
    std::string outcomeOfYard(const SavedForm& form)
    {
        for (const auto& [relative, bytes] : filesUnder(sourceFolder() / "tests/frozen/yard"))
            m_scratch.write(form.folder + relative, relative.ends_with(".yaml") ? form.of(bytes) : bytes);
        const Path folder = m_scratch.path(form.folder);
        std::string outcome = jsonFrom("export . -o out", folder).toStdString();
        const std::string game = m_scratch.read(form.folder + "out/game.yaml");
        m_scratch.write(form.folder + "out/game.yaml", form.of(game));
        for (const char* command : {"simulate recordings/navmesh.yaml", "simulate scenarios/played.yaml",
                                    "simulate out --ticks 90"})
            outcome += jsonFrom(command, folder).toStdString();
        return outcome + game;
    }

    std::string levelIn(const std::string& yaml)
    {
        return describedLevel(
            openPath(m_scratch.write("l.yaml", yaml), OpenScope::WholeProject).map([](const Opened& opened) {
                return *opened.project.findLevel("l");
            }));
    }

    Scratch m_scratch;

private Q_SLOTS:
    void aProjectIsTheSameInEveryEncodingAndFolder()
    {
        const std::string clean = outcomeOfYard({});
        // The recording is of an earlier release, so it may play out differently.
        QVERIFY2(clean.find("\"error\":") == std::string::npos &&
                     clean.find("\"same_as_recorded\":") != std::string::npos,
                 clean.c_str());
        for (const SavedForm& form : savedForms())
            QCOMPARE(outcomeOfYard(form), clean);
    }

    void anImportIsTheSameInEveryEncodingAndFolder()
    {
        const TextFiles clean = importsFrom({});
        QVERIFY2(clean.at("obj").find("béton:\n    id: 1\n    color: \"#336699\"") != std::string::npos,
                 clean.at("obj").c_str());
        for (const SavedForm& form : savedForms()) {
            for (const auto& [extension, result] : importsFrom(form)) {
                QVERIFY2(result.starts_with("format: 1"), result.c_str());
                QCOMPARE(result, clean.at(extension));
            }
        }
    }

    void aDecimalCommaChangesNothing()
    {
        const std::string outcome = outcomeOfYard({});
        const TextFiles imports = importsFrom({});
        const std::string level = "format: 1\nspawns: [{name: a, at: [0.5, 1e-7, 2.25]}]\n";
        const std::string saved = levelIn(level);

        const CommaLocale german;
        QVERIFY(CommaLocale::isInForce());
        QCOMPARE(outcomeOfYard({.folder = "german/"}), outcome);
        QVERIFY(importsFrom({}) == imports);
        QCOMPARE(levelIn(level), saved);
        QVERIFY(saved.find("[0.5, 1.0e-07, 2.25]") != std::string::npos);
    }

    void otherSpellingsMeanTheSame()
    {
        const std::string clean = levelIn(R"(format: 1
materials:
  mud: {id: 1, walkable: true, cost: 2.5}
  bog: {id: 2, walkable: false, cost: 2.5}
spawns:
  - {name: a, team: red, at: [1, 2, 3], variables: {sight: 20, awake: true}}
  - {name: b, team: red, at: [1, 2, 3], variables: {sight: 20, awake: false}}
)");
        QVERIFY2(clean.starts_with("format: 1"), clean.c_str());
        QCOMPARE(levelIn(R"(---
format: "1"
materials:
  mud: &soft {id: '1', walkable: True, cost: "2.50"}
  bog: {<<: *soft, id: 2.0, walkable: no}
spawns:
  - &first
    name: a
    team: red
    at: &place ["1", +2, 3e0]
    variables: &usual {sight: "20", awake: yes}
  - <<: [{name: b}, *first]
    at: *place
    variables: {<<: *usual, awake: OFF}
...
)"),
                 clean);
        // PyYAML writes a no-break space so.
        QCOMPARE(parseYaml(R"("a\_é\N")", "f")->text, "a\u00a0é\u0085");
    }

    void textMayHoldWhatIsAMistakeElsewhere()
    {
        const auto tree = parseYaml(
            "a: |- # why\n  if x:\n\n  \tgo()\n  Garde:\u00a0halte\nb:\n  - \"Garde:\u00a0halte\"\n", "f");
        QCOMPARE(errorOf(tree), "no error");
        QCOMPARE(tree->find("a")->text, "if x:\n\n\tgo()\nGarde:\u00a0halte");
        QVERIFY(parseYaml(writeYaml(*tree), "f") == *tree);
        QCOMPARE(errorOf(parseYaml("a: |\n  x\nb:\n \tc: 1\n", "f")),
                 "f:4:2: this line is indented with a tab; YAML needs spaces");
        QCOMPARE(errorOf(parseYaml("say: {line: Who goes there?}\n", "f")),
                 "f:1:27: inside brackets, text with a '?' needs quotes");
    }

    void aMistakeIsNamedWithItsLine()
    {
        const auto errorIn = [&](const std::string& yaml) {
            const std::string error =
                levelIn(SavedForm{QStringConverter::Utf16LE, true, "\r\n"}.of("format: 1\n" + yaml));
            return error.substr(error.find("l.yaml") + 7);
        };
        QCOMPARE(errorIn("spawns:\n\t- {name: a}\n"),
                 "3:1: this line is indented with a tab; YAML needs spaces");
        QCOMPARE(errorIn("spawns: []\n\nspawns: []\n"),
                 "4:1: the key 'spawns' is already on line 2; keep one of the two");
        QCOMPARE(errorIn("spawns:\n  - name: a\n    facng: 1\n"),
                 "4:5: unknown key 'facng'; did you mean 'facing'?");
        QCOMPARE(errorIn("spawns:\n  - name: a\n    at: [0, 0, 0]\n    facing: 1,5\n"),
                 "5:13: 'facing' needs a number, with a point for decimals, not '1,5'");
        const std::string tiled = errorOf(
            importLevel(m_scratch.write("a.tmj", "{\"orientation\": \"orthogonal\", \"width\": 1, "
                                                 "\"height\": 1, \"tilewidth\": 1, \"tileheight\": 1,\n"
                                                 "\"layers\": [{\"type\": \"Tilelayer\"}]}")));
        QVERIFY2(
            tiled.ends_with(
                "a.tmj:2:1: a layer's type is tilelayer, objectgroup, imagelayer or group, not 'Tilelayer'"),
            tiled.c_str());
    }

    void theStartOfAFileEndsBetweenCharacters()
    {
        for (const SavedForm& form : savedForms()) {
            const std::string text = "a😀é😀b";
            const Path file = m_scratch.write("start.txt", form.of(text));
            for (std::size_t count = 4; count < 20; count += 2)
                QVERIFY(text.starts_with(readTextStart(file, count).value().text));
            QCOMPARE(readTextStart(file, 20)->text, text);
        }
    }

    void namesStayTextForOtherParsers()
    {
        QString states;
        QString spawns;
        QString expectations;
        const QStringList names = awkwardNames() << "<b>x</b>";
        for (const QString& name : awkwardNames())
            states += QString("  %1: {}\n").arg(quotedAsJson(name));
        for (const QString& name : names) {
            spawns += QString("- {name: %1, behavior: \"no\", at: [0, 0], properties: {%1: %1}}\n")
                          .arg(quotedAsJson(name));
            expectations += QString("- {npc: %1, enters: a&b}\n").arg(quotedAsJson(name));
        }
        m_scratch.write("names/waywright.yaml", "format: 1\nname: <b>x</b>\n");
        m_scratch.write("names/behaviors/no.yaml",
                        "format: 1\ninitial: \"010\"\nstates:\n" + states.toStdString());
        m_scratch.write("names/levels/1e3.yaml",
                        "format: 1\nkind: platform\nspawns:\n" + spawns.toStdString());
        m_scratch.write("names/scenarios/a&b.yaml",
                        "format: 1\nlevel: 1e3\nseconds: 0.1\nexpect:\n" + expectations.toStdString());
        const Path folder = m_scratch.path("names");

        QVERIFY(jsonFrom("export . -o out", folder).startsWith('{'));
        const QByteArray printed = outputOf("/usr/bin/python3", {"-c", R"(import json, yaml
game = yaml.safe_load(open("out/game.yaml", encoding="utf-8"))
spawns = game["levels"]["1e3"]["spawns"]
print(json.dumps([list(game["behaviors"]["no"]["states"]), [spawn["name"] for spawn in spawns],
                  [spawn["properties"][spawn["name"]] for spawn in spawns]])))"},
                                            folder);
        const QJsonArray all = QJsonArray::fromStringList(names);
        QVERIFY2(QJsonDocument::fromJson(printed).array() ==
                     (QJsonArray{QJsonArray::fromStringList(awkwardNames()), all, all}),
                 printed);

        QJsonArray actors;
        const QJsonArray simulated =
            QJsonDocument::fromJson(jsonFrom("simulate out --ticks 1", folder))["actors"].toArray();
        for (const auto& actor : simulated) {
            actors.append(actor.toObject().value("name"));
            QCOMPARE(actor.toObject().value("state"), "010");
        }
        QCOMPARE(actors, all);

        jsonFrom("test . --junit report.xml", folder);
        QXmlStreamReader report(QByteArray::fromStdString(m_scratch.read("names/report.xml")));
        QStringList elements;
        QString details;
        while (report.readNext() != QXmlStreamReader::Invalid) {
            if (report.isStartElement())
                elements << report.name().toString() + " " + report.attributes().value("name").toString();
            details += report.text();
        }
        QCOMPARE(elements, (QStringList{"testsuites <b>x</b>", "testsuite <b>x</b>", "testcase a&b",
                                        "failure ", "system-out "}));
        QVERIFY2(details.contains("<b>x</b> enters"), qPrintable(details));
    }
};

const bool hasSavedFormsSuite = addSuite<SavedFormsTest>("saved_forms");

} // namespace waywright

#include "saved_forms_test.moc"
