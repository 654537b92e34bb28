#include "tests/support/limit_cases.h"

#include "core/base/bytes.h"
#include "core/exchange/opening.h"
#include "core/project/project_checks.h"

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

class LimitCaseWriter {
public:
    explicit LimitCaseWriter(Scratch& scratch) : m_scratch(scratch) {}

    std::vector<LimitCase> writeAll() &&
    {
        addLargeFiles();
        addYaml();
        addExpressions();
        addInheritance();
        addExtents();
        addCompressedData();
        addHeightmaps();
        addScenes();
        return std::move(m_cases);
    }

private:
    /// In the folder of the case that is added next.
    Path write(const std::string& name, const std::string& bytes)
    {
        return m_scratch.write(fmt::format("{}/{}", m_cases.size(), name), bytes);
    }

    void add(const std::string& name, const std::string& bytes, std::string cause,
             ImportSettings settings = {})
    {
        m_cases.push_back({write(name, bytes), std::move(cause), std::move(settings)});
    }

    void addLargeFiles()
    {
        const std::map<std::string, std::size_t> limits{
            {"a.yaml", 16 << 20},       {"a.map", 80 << 20},  {"a.tmx", 128 << 20},
            {"a.raw", 2 * 8193 * 8193}, {"a.png", 512 << 20}, {"a.obj", 512 << 20},
            {"a.glb", 512 << 20},       {"a.vox", 640 << 20}, {"a.wwrun", 256 << 20}};
        for (const auto& [name, limit] : limits) {
            add(name, "\x89PNG\r\n\x1a\n", fmt::format("the limit for its kind is {}", limit));
            std::filesystem::resize_file(m_cases.back().path, limit + 1);
        }
        add("r.yaml",
            "format: 1\nlevel: a\nticks: 9\nhash: \"0000000000000000\"\n" + std::string(16 << 20, '#'),
            "a recording has at most 16 MB");
    }

    void addYaml()
    {
        add("a.yaml", "a: " + std::string(4000000, '[') + std::string(4000000, ']'),
            "a.yaml:1:103: lists and maps nest at most 100 deep");
        add("a.yaml", timesOver("- ", 101) + "x", "nest at most 100 deep");
        add("a.yaml", "a0: &a0 [1]\n" + numberedOver("a{1}: &a{1} [*a{0}, *a{0}]\n", 60),
            "at most 200000 values");
        add("a.yaml", "[&a " + std::string(100000, 'x') + timesOver(", *a", 400) + "]", "or 33554432 bytes");
        addLateYamlLimits();
    }

    /// At the end of files that are nearly as large as may be.
    void addLateYamlLimits()
    {
        const std::string lines = timesOver("- {to: a, when: b}\n", 870000);
        add("a.yaml", lines + timesOver("- ", 101) + "x", "a.yaml:870001:201: lists and maps nest at most");
        add("a.yaml", lines + "- &a0 [1]\n" + numberedOver("- &a{1} [*a{0}, *a{0}]\n", 60),
            "at most 200000 values");
        add("a.yaml", "[" + timesOver("1,", 8300000) + std::string(100, '[') + std::string(101, ']'),
            "a.yaml:1:16600101: lists and maps nest at most");
    }

    /// Senses whose defaults each call the next.
    void addSenses(const std::string& parameters, int count, std::string cause)
    {
        write("behaviors/b.yaml", behaviorWith("s0 > 0"));
        add("waywright.yaml",
            fmt::format("format: 1\nsenses:\n  s{}: {{value: 1}}\n", count) +
                numberedOver("  s{0}:\n    value: 1\n    parameters:\n" + parameters, count),
            std::move(cause));
    }

    void addExpressions()
    {
        add("b.yaml", behaviorWith(timesOver("1+", 2046) + "1>10"), "");
        add("b.yaml", behaviorWith(timesOver("1+", 2047) + "1>0"), "at most 4096 characters");
        add("b.yaml", behaviorWith(std::string(64, '(') + "true" + std::string(64, ')')), "");
        add("b.yaml", behaviorWith(std::string(65, '(') + "true" + std::string(65, ')')), "at most 64 deep");
        const std::string next = "      a: {{default: s{1}}}\n";
        addSenses(next, 8, "");
        addSenses(next, 9, "through more than 8 others");
        addSenses("      a: {{default: s{0}}}\n", 1, "b.yaml:4:18: the default of 'a' leads back to itself");
        addSenses("      a: {{default: " + timesOver("s{1} + ", 50) + "0}}\n", 4, "at most 65536 parts");
    }

    /// A behavior whose two states each use `s0`, whose two states each use `s1`, and so on.
    void addUses(int depth, const std::string& last, std::string cause)
    {
        const auto usingState = [](int number) {
            return fmt::format("format: 1\ninitial: a\nstates: {{a: {{use: s{0}}}, b: {{use: s{0}}}}}\n",
                               number);
        };
        write("behaviors/b.yaml", usingState(0));
        for (int i = 0; i <= depth; ++i)
            write(fmt::format("states/s{}.yaml", i), i < depth ? usingState(i + 1) : "format: 1\n" + last);
        add("waywright.yaml", "format: 1\n", std::move(cause));
    }

    void addInheritance()
    {
        addUses(3, "", "");
        addUses(14, "", "10000 times in one behavior");
        addUses(8, "enter:\n" + timesOver("- stop\n", 200), "at most 50000 states, actions and transitions");
        addUses(0,
                "parameters: {p: " + timesOver("1+", 1000) + "1}\ncriteria: " + timesOver("p+", 1000) + "p>0",
                "at most 4096 characters");
        for (int i = 1; i < 34; ++i)
            write(fmt::format("b{}.yaml", i),
                  i < 33 ? fmt::format("format: 1\nextends: b{}\n", i + 1) : behaviorWith("true"));
        add("b0.yaml", "format: 1\nextends: b1\n", "at most 32 deep");
    }

    void addExtents()
    {
        add("l.yaml", "format: 1\nchunks: [{at: [512, 0, 0], file: a}]", "from -512 to 511");
        add("l.yaml", "format: 1\nkind: platform\nspawns: [{name: a, at: [100001, 0]}]",
            "from -100000 to 100000");
        add("l.yaml", "format: 1\nkind: planet\nsea_level: 2e12", "up to 1000000000000");
        // The header decides, whatever follows it.
        add("a.map", "type octile\nheight 8193\nwidth 1\nmap\n" + timesOver(".\n", 5000) + "\xff",
            "a.map:2:1: 'height' needs a whole number from 1 to 8192");
        add("a.tmx", tiledMapOf(8193, "", ""), "more than 67108864 cells");
    }

    void addChunk(const std::string& frame, std::string cause)
    {
        write("a.chunk", "WWCK\1" + frame);
        add("l.yaml", "format: 1\nchunks: [{at: [0, 0, 0], file: a.chunk}]", std::move(cause));
    }

    void addCompressedData()
    {
        addChunk(std::string("\x28\xb5\x2f\xfd\xa0\x00\x00\x00\x40", 9),
                 "claims to hold 1073741824 bytes, and the limit is 299594");
        addChunk(zstdRunOf(0, 3), "more than 299594 bytes, the limit");
        addChunk(zstdRunOf(0, 2), "its octree is malformed");
        addChunk(zstdRunOf(0, 2).substr(0, 10), "cut short");
        write("all.faces", "WWPF\1" + zstdRunOf(0, 2000));
        add("l.yaml", "format: 1\nkind: planet\nsea_level: 1\nterrain: {faces: all.faces, patches: []}",
            "more than 201326596 bytes");
        add("a.wwrun", "WWRN\1" + zstdRunOf(0, 100000), "more than 268435456 bytes");
        add("a.tmx", tiledMapOf(10, "zstd", zstdRunOf(0, 100000)),
            "call for 100 tiles, but its data has more");
        add("a.tmx", tiledMapOf(8192, "zstd", zstdRunOf(1, 2048)), "more than 8388608 tiles");
    }

    void addHeightmaps()
    {
        add("a.raw", timesOver(std::string("\0\0\xff\xff", 4), 128 * 128 / 2),
            "more than 268435456 voxel faces", {.heightScale = 32767});
        const std::string plateau(std::size_t{2} * 8192 * 257, '\xff');
        add("a.raw", plateau, "more than 262144 chunks", {.heightScale = 32767, .rawWidth = 8192});
        add("a.raw", plateau, "the limit is 8193 a side", {.rawWidth = 128});
    }

    void addScenes()
    {
        add("a.vox", voxOfCopies(7, 1), "more than 1000000 nodes");
        add("a.vox", voxOfCopies(300, 1), "more than 256 deep");
        add("a.vox", voxOfCopies(5, 2000), "200000000 voxels; the limit is 134217728");
        add("a.gltf", gltfOf(numberedOver(R"({{"children": [{1}]}},)", 1000)), "more than 1000 deep");
        add("a.gltf", gltfOf(R"({"children": [0]},)"), "have a loop");
        add("a.gltf", gltfOf(numberedOver(R"({{"children": [{1}, {1}]}},)", 30)), "more than 1000000 nodes");
        add("a.gltf", gltfOf(numberedOver(R"({{"children": [{1}, {1}]}},)", 10), 60000),
            "more than 16777216 triangles");
        add("a.gltf", gltfOf("", 1 << 30), "more than 16777216 triangles");
        add("a.gltf", gltfOf(std::string(100000, '[') + std::string(100000, ']') + ","),
            "nested more than 100 deep");
        add("a.obj", "v 0 0 0\nf" + timesOver(" 1", (1 << 24) + 3), "more than 16777216 triangles");
        add("a.tmx", "<map a='/>'><!-- </a> -->" + timesOver("<a>", 101), "nested more than 100 deep");
        add("a.tmj", timesOver("{\"a\":", 102), "nested more than 100 deep");
    }

    Scratch& m_scratch;
    std::vector<LimitCase> m_cases;
};

} // namespace

std::string LimitCase::verdict() const
{
    const auto opened = openPath(path, OpenScope::WholeProject, nullptr, settings);
    if (!opened)
        return errorOf(opened);
    Problems problems = checkProject(opened->project);
    addUnreadable(problems, opened->unreadable);
    return firstError(problems) != nullptr ? firstError(problems)->error.toString() : "";
}

std::vector<LimitCase> writeLimitCases(Scratch& scratch)
{
    return LimitCaseWriter(scratch).writeAll();
}

} // namespace waywright
