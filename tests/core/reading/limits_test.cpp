#include "core/formats/chunk_format.h"
#include "core/formats/exchange/opening.h"
#include "core/formats/little_endian.h"
#include "core/formats/recording_format.h"
#include "core/formats/yaml/yaml_parser.h"
#include "core/simulation/project_checks.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

#include <fmt/core.h>

namespace waywright {

namespace {

std::string timesOver(std::string_view text, std::size_t count)
{
    std::string all;
    all.reserve(text.size() * count);
    while (count-- > 0)
        all += text;
    return all;
}

/// `{0}` in `pattern` counts from 0, and `{1}` from 1.
std::string numberedOver(std::string_view pattern, int count)
{
    std::string all;
    for (int i = 0; i < count; ++i)
        all += fmt::format(fmt::runtime(pattern), i, i + 1);
    return all;
}

std::string wordsOf(std::initializer_list<std::size_t> words)
{
    std::string bytes;
    for (const std::size_t word : words)
        appendWord(bytes, word);
    return bytes;
}

/// A Zstandard frame that does not say its size, of blocks that each repeat one byte 128 Ki times.
std::string zstdRunOf(char byte, std::size_t blocks)
{
    return std::string("\x28\xb5\x2f\xfd\x00\x38", 6) +
           timesOver(std::string("\x02\x00\x10", 3) + byte, blocks - 1) + std::string("\x03\x00\x10", 3) +
           byte;
}

std::string tiledMapOf(int side, const std::string& compression, const std::string& data)
{
    return fmt::format(R"(<map width="{0}" height="{0}" tilewidth="1" tileheight="1"><tileset firstgid="1"/>
<layer><data encoding="base64" compression="{1}">{2}</data></layer></map>)",
                       side, compression, QByteArray::fromStdString(data).toBase64().toStdString());
}

/// Each level of the scene holds ten copies of the next, and the last a model.
std::string voxOfCopies(std::size_t levels, std::size_t voxels)
{
    const auto chunk = [](const char* id, const std::string& content) {
        return id + wordsOf({content.size(), 0}) + content;
    };
    std::string chunks = chunk("XYZI", wordsOf({voxels}) + timesOver("\1\1\1\1", voxels)) +
                         chunk("nSHP", wordsOf({levels, 0, 1, 0, 0}));
    for (std::size_t i = 0; i < levels; ++i)
        chunks += chunk("nGRP", wordsOf({i, 0, 10}) + timesOver(wordsOf({i + 1}), 10));
    return "VOX " + wordsOf({150}) + "MAIN" + wordsOf({0, chunks.size()}) + chunks;
}

std::string gltfOf(const std::string& nodes, std::size_t corners = 3)
{
    return fmt::format(
        R"({{"asset": {{"version": "2.0"}}, "scenes": [{{"nodes": [0]}}], "nodes": [{}{{"mesh": 0}}],
"meshes": [{{"primitives": [{{"attributes": {{"POSITION": 0}}}}]}}], "accessors": [{{"count": {}}}]}})",
        nodes, corners);
}

std::string behaviorWith(const std::string& criteria)
{
    return "format: 1\ninitial: a\nstates:\n  a: {criteria: \"" + criteria + "\"}\n";
}

} // namespace

/// One refusal for each row of the table in docs/formats.md that another suite does not have.
class LimitsTest : public QObject {
    Q_OBJECT

    /// The first error in opening and checking it.
    static std::string verdictOn(const Path& path, const ImportSettings& settings = {})
    {
        const auto opened = openPath(path, OpenScope::WholeProject, nullptr, settings);
        if (!opened)
            return errorOf(opened);
        Problems problems = checkProject(opened->project);
        addUnreadable(problems, opened->unreadable);
        return firstError(problems) != nullptr ? firstError(problems)->error.toString() : "no error";
    }

    static void expect(const std::string& verdict, const std::string& cause)
    {
        QVERIFY2(verdict.find(cause) != std::string::npos, (cause + " is not in " + verdict).c_str());
    }

    void expectOf(const std::string& name, const std::string& bytes, const std::string& cause)
    {
        expect(verdictOn(m_scratch.write(name, bytes)), cause);
    }

    /// A behavior whose two states each use `s0`, whose two states each use `s1`, and so on.
    Path projectOfUses(const std::string& folder, int depth, const std::string& last)
    {
        const auto usingState = [](int number) {
            return fmt::format("format: 1\ninitial: a\nstates: {{a: {{use: s{0}}}, b: {{use: s{0}}}}}\n",
                               number);
        };
        m_scratch.write(folder + "/behaviors/b.yaml", usingState(0));
        for (int i = 0; i <= depth; ++i)
            m_scratch.write(fmt::format("{}/states/s{}.yaml", folder, i),
                            i < depth ? usingState(i + 1) : "format: 1\n" + last);
        return m_scratch.write(folder + "/waywright.yaml", "format: 1\n");
    }

    Scratch m_scratch;

private Q_SLOTS:
    void aFileThatIsTooLargeIsNotRead()
    {
        const std::map<std::string, std::size_t> limits{
            {"a.yaml", 16 << 20}, {"a.map", 80 << 20},  {"a.tmx", 128 << 20}, {"a.raw", 2 * 8193 * 8193},
            {"a.png", 512 << 20}, {"a.obj", 512 << 20}, {"a.glb", 512 << 20}, {"a.vox", 640 << 20}};
        for (const auto& [name, limit] : limits) {
            std::filesystem::resize_file(m_scratch.write(name, "\x89PNG\r\n\x1a\n"), limit + 1);
            expect(verdictOn(m_scratch.path(name)), fmt::format("the limit for its kind is {}", limit));
        }
    }

    void yamlNestsAndRepeatsOnlySoFar()
    {
        const auto nested = [](int depth) { return std::string(depth, '[') + std::string(depth, ']'); };
        QVERIFY(parseYaml(nested(100), "f"));
        QCOMPARE(errorOf(parseYaml(nested(101), "f")), "f:1:101: lists and maps nest at most 100 deep");
        QCOMPARE(errorOf(parseYaml("a: " + nested(100000), "f")),
                 "f:1:103: lists and maps nest at most 100 deep");
        expect(errorOf(parseYaml(timesOver("- ", 101) + "x", "f")), "nest at most 100 deep");
        QCOMPARE(parseYaml("a: '" + std::string(500, '[') + "'\nb: 1", "f")->children.size(), 2U);
        expect(errorOf(parseYaml("a0: &a0 [1]\n" + numberedOver("a{1}: &a{1} [*a{0}, *a{0}]\n", 20), "f")),
               "at most 200000 values");
        expect(errorOf(parseYaml("[&a " + std::string(100000, 'x') + timesOver(", *a", 400) + "]", "f")),
               "or 33554432 bytes");
    }

    void expressionsAndTheirDefaultsAreBounded()
    {
        expectOf("b.yaml", behaviorWith(timesOver("1+", 2046) + "1>10"), "no error");
        expectOf("b.yaml", behaviorWith(timesOver("1+", 2047) + "1>0"), "at most 4096 characters");
        expectOf("b.yaml", behaviorWith(std::string(64, '(') + "true" + std::string(64, ')')), "no error");
        expectOf("b.yaml", behaviorWith(std::string(65, '(') + "true" + std::string(65, ')')),
                 "at most 64 deep");

        m_scratch.write("p/behaviors/b.yaml", behaviorWith("s0 > 0"));
        const auto sensesWith = [](const std::string& parameters, int count) {
            return fmt::format("format: 1\nsenses:\n  s{}: {{value: 1}}\n", count) +
                   numberedOver("  s{0}:\n    value: 1\n    parameters:\n" + parameters, count);
        };
        const std::string next = "      a: {{default: s{1}}}\n";
        expectOf("p/waywright.yaml", sensesWith(next, 8), "no error");
        expectOf("p/waywright.yaml", sensesWith(next, 9), "through more than 8 other defaults");
        expectOf("p/waywright.yaml", sensesWith("      a: {{default: s{0}}}\n", 1),
                 "b.yaml:4:18: the default of 'a' leads back to itself");
        expectOf("p/waywright.yaml",
                 sensesWith("      a: {{default: " + timesOver("s{1} + ", 50) + "0}}\n", 4),
                 "at most 65536 parts");
    }

    void inheritanceIsBounded()
    {
        expect(verdictOn(projectOfUses("few", 3, "")), "no error");
        expect(verdictOn(projectOfUses("often", 14, "")), "10000 times in one behavior");
        expect(verdictOn(projectOfUses("large", 8, "enter:\n" + timesOver("- stop\n", 200))),
               "at most 50000 states, actions and transitions");
        expect(verdictOn(projectOfUses("long", 0,
                                       "parameters: {p: " + timesOver("1+", 1000) +
                                           "1}\ncriteria: " + timesOver("p+", 1000) + "p>0")),
               "at most 4096 characters");
        for (int i = 0; i < 34; ++i)
            m_scratch.write(fmt::format("chain/b{}.yaml", i),
                            i < 33 ? fmt::format("format: 1\nextends: b{}\n", i + 1) : behaviorWith("true"));
        expect(verdictOn(m_scratch.path("chain/b0.yaml")), "at most 32 deep");
    }

    void aMapEndsSomewhere()
    {
        expectOf("l.yaml", "format: 1\nchunks: [{at: [512, 0, 0], file: a}]", "from -512 to 511");
        expectOf("l.yaml", "format: 1\nkind: platform\nspawns: [{name: a, at: [100001, 0]}]",
                 "from -100000 to 100000");
        expectOf("l.yaml", "format: 1\nkind: planet\nsea_level: 2e12", "up to 1000000000000");
        // The header decides, whatever follows it.
        expectOf("a.map", "type octile\nheight 8193\nwidth 1\nmap\n" + timesOver(".\n", 5000) + "\xff",
                 "a.map:2:1: 'height' needs a whole number from 1 to 8192");
        expectOf("a.tmx", tiledMapOf(8193, "", ""), "more than 67108864 cells");
    }

    void nothingUnpacksPastItsLimit()
    {
        const std::string claim("\x28\xb5\x2f\xfd\xa0\x00\x00\x00\x40", 9);
        expect(errorOf(decodeChunk("WWCK\1" + claim, "f")),
               "claims to hold 1073741824 bytes, and the limit is 299594");
        expect(errorOf(decodeChunk("WWCK\1" + zstdRunOf(0, 3), "f")), "more than 299594 bytes, the limit");
        expect(errorOf(decodeChunk("WWCK\1" + zstdRunOf(0, 2), "f")), "its octree is malformed");
        expect(errorOf(decodeChunk("WWCK\1" + zstdRunOf(0, 2).substr(0, 10), "f")), "cut short");
        m_scratch.write("all.faces", "WWPF\1" + zstdRunOf(0, 2000));
        expectOf("l.yaml", "format: 1\nkind: planet\nsea_level: 1\nterrain: {faces: all.faces, patches: []}",
                 "more than 201326596 bytes");
        expectOf("a.tmx", tiledMapOf(10, "zstd", zstdRunOf(0, 100000)),
                 "call for 100 tiles, but its data has more");
        expectOf("a.tmx", tiledMapOf(8192, "zstd", zstdRunOf(1, 2048)), "more than 8388608 tiles");
    }

    void aHeightmapIsRefusedAtTheRowThatShowsIt()
    {
        const Path cliffs =
            m_scratch.write("a.raw", timesOver(std::string("\0\0\xff\xff", 4), 128 * 128 / 2));
        expect(verdictOn(cliffs, {.heightScale = 32767}), "more than 268435456 voxel faces");
        const Path plateau = m_scratch.write("a.raw", std::string(std::size_t{2} * 8192 * 257, '\xff'));
        expect(verdictOn(plateau, {.heightScale = 32767, .rawWidth = 8192}), "more than 262144 chunks");
        expect(verdictOn(plateau, {.rawWidth = 128}), "the limit is 8193 a side");
    }

    void scenesAreBoundedWithTheirCopies()
    {
        expectOf("a.vox", voxOfCopies(7, 1), "more than 1000000 nodes");
        expectOf("a.vox", voxOfCopies(300, 1), "more than 256 deep");
        expectOf("a.vox", voxOfCopies(5, 2000), "200000000 voxels; the limit is 134217728");
        expectOf("a.gltf", gltfOf(numberedOver(R"({{"children": [{1}]}},)", 1000)), "more than 1000 deep");
        expectOf("a.gltf", gltfOf(R"({"children": [0]},)"), "have a loop");
        expectOf("a.gltf", gltfOf(numberedOver(R"({{"children": [{1}, {1}]}},)", 30)),
                 "more than 1000000 nodes");
        expectOf("a.gltf", gltfOf(numberedOver(R"({{"children": [{1}, {1}]}},)", 10), 60000),
                 "more than 16777216 triangles");
        expectOf("a.gltf", gltfOf("", 1 << 30), "an accessor has more than 50331648 values");
        expectOf("a.gltf", gltfOf(std::string(100000, '[') + std::string(100000, ']') + ","),
                 "nested more than 100 deep");
        expectOf("a.obj", "v 0 0 0\nf" + timesOver(" 1", (1 << 24) + 3), "more than 16777216 triangles");
        expectOf("a.tmx", "<map a='/>'><!-- </a> -->" + timesOver("<a>", 101), "nested more than 100 deep");
        expectOf("a.tmj", timesOver("{\"a\":", 102), "nested more than 100 deep");
    }

    void onlyTheTransitionsOfARecordingMayBeLong()
    {
        const std::string head = "format: 1\nlevel: a\nticks: 9\nhash: \"0000000000000000\"\n";
        const Path longRun = m_scratch.write(
            "r.yaml",
            head + "transitions:\n" +
                timesOver("  - {tick: 5, npc: " + std::string(1000, 'a') + ", from: a, to: b}\n", 41000));
        QCOMPARE(loadRecording(longRun).value().listedThrough, 4);
        expectOf("r.yaml", head + std::string(16 << 20, '#'), "a recording has at most 16 MB");
    }
};

const bool hasLimitsSuite = addSuite<LimitsTest>("limits");

} // namespace waywright

#include "limits_test.moc"
