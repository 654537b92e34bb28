#include "core/base/named.h"
#include "core/base/text.h"
#include "core/exchange/encoding/bitmap.h"
#include "core/exchange/exporters.h"
#include "core/exchange/opening.h"
#include "core/storage/yaml/yaml_writer.h"
#include "core/worlds/navigator_cache.h"
#include "core/worlds/side/navigation/side_navigator.h"
#include "core/worlds/side/side_ground.h"
#include "core/worlds/side/side_kind.h"
#include "tests/core/importing/importing.h"
#include "tests/support/property.h"
#include "tests/support/suite.h"

#include <fmt/core.h>

#include <QtEndian>

namespace waywright {

namespace {

using ShapeKind = SideShape::Kind;

/// Tile 1 is plain, 2 is a slope that rises to the right, 3 is a ladder and 4 hurts.
const std::string blocksTileset =
    R"(<tileset firstgid="1" name="blocks" tilewidth="10" tileheight="10" columns="2">
<tile id="1"><objectgroup><object x="0" y="10"><polygon points="0,0 10,0 10,-5"/></object></objectgroup></tile>
<tile id="2" type="Ladder"/><tile id="3"><properties><property name="hazard" type="bool" value="true"/></properties></tile></tileset>
)";

/// Its layers start on line 5.
std::string tmxOf(const glm::ivec2& size, const std::string& layers,
                  const std::string& tileset = blocksTileset)
{
    return fmt::format("<map orientation=\"orthogonal\" width=\"{}\" height=\"{}\" tilewidth=\"10\" "
                       "tileheight=\"10\">\n{}{}</map>",
                       size.x, size.y, tileset, layers);
}

std::string csvLayer(const std::string& name, const std::string& tiles, const std::string& attributes = {})
{
    return fmt::format(R"(<layer name="{}" {}><data encoding="csv">{}</data></layer>)", name, attributes,
                       tiles);
}

std::string objectLayer(const std::string& objects)
{
    return R"(<objectgroup name="collision" draworder="index">)" + objects + "</objectgroup>";
}

std::string zlibLayer(const std::vector<std::uint32_t>& ids)
{
    QByteArray bytes(4 * std::ssize(ids), 0);
    qToLittleEndian<std::uint32_t>(ids.data(), std::ssize(ids), bytes.data());
    // Qt puts the length before zlib's own stream.
    return R"(<layer><data encoding="base64" compression="zlib">)" +
           qCompress(bytes).mid(4).toBase64().toStdString() + "</data></layer>";
}

bool covers(const Level& level, ShapeKind kind, const glm::dvec2& point)
{
    return std::ranges::any_of(shapesIn(level), [&](const SideShape& shape) {
        return shape.kind == kind && isInsideRings(shape.rings, point);
    });
}

std::string solidLayersIn(const ImportNotes& notes)
{
    std::vector<std::string> names;
    for (const TiledLayerNote& layer : *notes.layers) {
        if (layer.isSolid())
            names.push_back(layer.name + (layer.isGuess ? "?" : ""));
    }
    return joined(names, " ");
}

bool hasCorners(const SideShape& shape, const Ring& corners)
{
    return shape.rings.size() == 1 && std::ranges::is_permutation(shape.rings[0], corners);
}

} // namespace

class TiledImportTest : public ImportingTest {
    Q_OBJECT

    std::string solidLayersOf(const std::string& map, const ImportSettings& settings = {})
    {
        ImportNotes notes;
        const auto level = importLevel(m_scratch.write("a.tmx", map), settings, nullptr, &notes);
        return level ? solidLayersIn(notes) : level.error().message;
    }

private Q_SLOTS:
    void referenceMapsImportAndTheirEncodingsAgree()
    {
        const Path folder = referenceData() / "tiled";
        if (!isFolder(folder))
            QSKIP("The reference data is missing");
        for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
            if (entry.path().extension() != ".tmx")
                continue;
            QCOMPARE(errorOf(importLevel(entry.path())), "no error");
            QCOMPARE(errorOf(importLevel(entry.path(), {.isTopDown = true})), "no error");
        }
        const Level csv = importLevel(folder / "rs-tiled/tiled_csv.tmx").value();
        QCOMPARE(shapesIn(csv).at(1).tileLayer.cells.size(), 161U);
        const auto withoutBytes = [](Level level) {
            level.ground.changeable()->changeImages([](const std::string&, auto& bytes) { bytes = nullptr; });
            return shapesIn(level);
        };
        for (const std::string encoding :
             {"base64", "base64_zlib", "base64_gzip", "base64_zstandard", "base64_external"})
            QVERIFY2(withoutBytes(importLevel(folder / ("rs-tiled/tiled_" + encoding + ".tmx")).value()) ==
                         withoutBytes(csv),
                     encoding.c_str());
        // This one is another map: a block of 10 by 7 tiles in the top left corner.
        QVERIFY(hasCorners(shapesIn(importLevel(folder / "rs-tiled/tiled_xml.tmx").value()).back(),
                           rectangleRing({0, 93}, {10, 100})));
    }

    void anEnemyCrossesTheSandbox()
    {
        const Path file = referenceData() / "tiled/sticker-knight/map/sandbox.tmx";
        if (!isFile(file))
            QSKIP("The reference data is missing");
        const Opened opened = openPath(file, OpenScope::WholeProject).value();
        QVERIFY(opened.importNotes.warnings.empty());
        QCOMPARE(solidLayersIn(opened.importNotes), "ground bounds");
        const Level& level = *opened.project.findLevel("sandbox");
        NavigatorCache navigators;
        const auto navigator =
            sideNavigatorFor(level, opened.project.settings.findAgent(level.agent).value(), navigators);
        const SidePath path = navigator->findPlan({{2, 15, 0}, {77, 15, 0}});
        QVERIFY2(path.result.found, path.result.reason.c_str());
        const Performance performance = perform(navigator->space(), path.plan);
        QVERIFY(performance.hasArrived && performance.mishap == Mishap::None);
        // The ground's top is 991 pixels down a map of 45 tiles of 32.
        QVERIFY(glm::distance(performance.line.back(), glm::dvec2(77, 45 - 991 / 32.0)) < 0.01);
        const SidePath climb = navigator->findPlan({{2, 15, 0}, {50, 17, 0}});
        QVERIFY2(climb.result.found, climb.result.reason.c_str());
        QVERIFY(std::abs(perform(navigator->space(), climb.plan).line.back().y - (45 - 927 / 32.0)) < 0.01);
    }

    void mergedTilesCoverJustTheirCells()
    {
        QVERIFY(holdsForRandom(60, [this](Random& random) {
            const glm::ivec2 size{random.between(1, 16), random.between(1, 16)};
            const double share = random.unit();
            std::vector<std::uint32_t> ids(static_cast<std::size_t>(size.x) * size.y);
            std::ranges::generate(ids, [&] { return random.unit() < share ? 1 : 0; });
            const Level level = imported("a.tmx", tmxOf(size, zlibLayer(ids))).value();
            for (int i = 0; i < std::ssize(ids); ++i) {
                const glm::ivec2 cell{i % size.x, size.y - 1 - i / size.x};
                const auto isOver = [&](const SideShape& shape) {
                    return isInsideRings(shape.rings, glm::dvec2(cell) + 0.5);
                };
                RC_ASSERT(std::ranges::count_if(shapesIn(level), isOver) == static_cast<long>(ids[i]));
            }
        }));
        const Level room = imported("a.tmx", tmxOf({3, 3}, csvLayer("a", "1,1,1, 1,0,1, 1,1,1"))).value();
        QVERIFY(shapesIn(room).size() == 1 && shapesIn(room)[0].rings.size() == 2 &&
                shapesIn(room)[0].rings[0].size() == 4);
    }

    void collisionShapesFlipWithTheirTiles()
    {
        // By the flags for x, y and the diagonal.
        const std::array<Ring, 8> corners{{{{0, 0}, {1, 0}, {1, 0.5}},
                                           {{1, 1}, {1, 0}, {0.5, 0}},
                                           {{0, 1}, {1, 1}, {1, 0.5}},
                                           {{1, 0}, {1, 1}, {0.5, 1}},
                                           {{1, 0}, {0, 0}, {0, 0.5}},
                                           {{0, 1}, {0, 0}, {0.5, 0}},
                                           {{1, 1}, {0, 1}, {0, 0.5}},
                                           {{0, 0}, {0, 1}, {0.5, 1}}}};
        for (std::uint32_t flags = 0; flags < 8; ++flags) {
            const Level level =
                imported("a.tmx", tmxOf({1, 1}, zlibLayer({flags << 29 | 1U << 28 | 2}))).value();
            QVERIFY2(hasCorners(shapesIn(level).at(0), corners[flags]), std::to_string(flags).c_str());
        }
    }

    void objectsTurnAboutTheirPlaces()
    {
        const Level level = imported("a.tmx", tmxOf({10, 10}, R"(<group offsetx="10"><group offsety="-10">)" +
                                                                  objectLayer(R"(
<object name="a" x="20" y="30" width="40" height="10" rotation="90"/>
<object name="a" x="20" y="30" rotation="180"><polygon points="0,0 10,0 0,20"/></object>
<object name="b" gid="1" x="20" y="30" width="40" height="10" rotation="90"/>
<object name="c" gid="2147483650" x="0" y="110" width="40" height="20"/>
<object name="d" x="50" y="70" width="40" height="20"><ellipse/></object>
<object name="e" x="0" y="10"><polyline points="0,0 20,0 40,10"/></object>
<object name="f" x="5" y="5"><point/></object>)") + "</group></group>"))
                                .value();
        QCOMPARE(joined(namesOf(shapesIn(level)), " "), "a a_2 b c d e");
        QVERIFY(hasCorners(shapesIn(level)[0], rectangleRing({2, 4}, {3, 8})));
        QVERIFY(hasCorners(shapesIn(level)[1], {{3, 8}, {2, 8}, {3, 10}}));
        QVERIFY(hasCorners(shapesIn(level)[2], rectangleRing({3, 4}, {4, 8})));
        QVERIFY(hasCorners(shapesIn(level)[3], {{5, 0}, {1, 0}, {1, 1}}));
        for (const glm::dvec2& point : shapesIn(level)[4].rings[0])
            QVERIFY(std::abs(std::hypot((point.x - 8) / 2, point.y - 3) - 1) < 1e-5);
        QVERIFY(covers(level, ShapeKind::Solid, {4, 9.49}) && !covers(level, ShapeKind::Solid, {4, 9.51}));
    }

    void jsonChunksTemplatesAndXmlAgree()
    {
        m_scratch.write("sets/blocks.tsj",
                        R"({"type": "tileset", "tilewidth": 10, "tileheight": 10, "tiles": [
{"id": 1, "objectgroup": {"objects": [{"x": 0, "y": 10, "polygon": [{"x": 0, "y": 0}, {"x": 10, "y": 0}, {"x": 10, "y": -5}]}]}}]})");
        m_scratch.write("sets/ramp.tj",
                        R"({"type": "template", "tileset": {"firstgid": 7, "source": "blocks.tsj"},
"object": {"name": "ramp", "gid": 8, "width": 20, "height": 10, "properties": [{"name": "grip", "type": "int", "value": 1}]}})");
        const auto json = imported(
            "a.tmj",
            R"({"orientation": "orthogonal", "infinite": true, "width": 2, "height": 2, "tilewidth": 10, "tileheight": 10,
"tilesets": [{"firstgid": 1, "source": "sets/blocks.tsj"}], "layers": [
{"type": "tilelayer", "name": "walls", "chunks": [{"x": 0, "y": 0, "width": 2, "height": 2, "data": [2, 0, 1, 1]}, {"x": -2, "y": 0, "width": 2, "height": 1, "data": [0, 0]}]},
{"type": "objectgroup", "name": "collision", "objects": [{"template": "sets/ramp.tj", "x": 30, "y": 20, "height": 30, "properties": [{"name": "grip", "type": "float", "value": 2.5}]}]}]})");
        QCOMPARE(errorOf(json), "no error");
        const auto xml = imported(
            "a.tmx",
            tmxOf(
                {2, 2},
                R"(<layer name="walls"><data><tile gid="2"/><tile/><tile gid="1"/><tile gid="1"/></data></layer>)" +
                    objectLayer(
                        R"(<object name="ramp" gid="2" x="30" y="20" width="20" height="30"><properties><property name="grip" type="float" value="2.5"/></properties></object>)")));
        QVERIFY(shapesIn(*json) == shapesIn(xml.value()) &&
                hasCorners(shapesIn(*json).back(), {{3, 0}, {5, 0}, {5, 1.5}}));
    }

    void namesAndPropertiesGiveKinds()
    {
        const std::string map = tmxOf(
            {4, 1}, csvLayer("Background walls", "1,1,1,1") + csvLayer("Ground", "1,3,3,4") +
                        csvLayer("Platforms", "1,0,0,0", "offsety=\"-30\"") + csvLayer("trees", "0,1,0,0"));
        const Level level = imported("a.tmx", map).value();
        QVERIFY(covers(level, ShapeKind::Solid, {0.5, 0.5}) && !covers(level, ShapeKind::Solid, {1.5, 0.5}));
        QVERIFY(covers(level, ShapeKind::Hazard, {3.5, 0.5}) &&
                covers(level, ShapeKind::Platform, {0.5, 3.5}));
        QCOMPARE(std::ranges::count(shapesIn(level), ShapeKind::Ladder, &SideShape::kind), 2);
        QCOMPARE(solidLayersOf(map), "Ground Platforms?");
        QCOMPARE(previewTiledMap(m_scratch.path("a.tmx"), {}).value().shapes.size(), 4U);
        const Level chosen = imported("a.tmx", map, {.solidLayers = {{"trees"}}}).value();
        QVERIFY(covers(chosen, ShapeKind::Solid, {1.5, 0.5}) &&
                !covers(chosen, ShapeKind::Solid, {0.5, 0.5}));
        QVERIFY(solidLayersOf(map, {.solidLayers = {{"tres"}}}).ends_with("did you mean 'trees'?"));
        QCOMPARE(solidLayersOf(tmxOf({3, 2}, csvLayer("a", "1,1,1, 1,1,1") + csvLayer("b", "0,0,0, 1,1,0") +
                                                 csvLayer("c", "0,0,0, 1,0,1") +
                                                 csvLayer("d", "0,0,0, 1,1,1", "visible=\"0\""))),
                 "b?");
        QCOMPARE(solidLayersOf(
                     tmxOf({1, 1}, csvLayer("Water", "1") + csvLayer("Boden", "1") +
                                       objectLayer(R"(<object class="one-way" width="5" height="5"/>)"))),
                 "Boden? collision");
        QCOMPARE(solidLayersOf(tmxOf({2, 1}, csvLayer("Ground", "1,1") +
                                                 objectLayer(R"(<object y="5" width="20" height="5"/>)"))),
                 "collision");
        QVERIFY(covers(imported("a.tmx", tmxOf({1, 1}, csvLayer("Platforms", "1"))).value(), ShapeKind::Solid,
                       {0.5, 0.5}));
    }

    void pickupsAreNeverSolidAndChosenLayersAlwaysAre()
    {
        // The first tile has a box to collide with, and the third is a coin with one.
        const std::string tileset = R"(<tileset firstgid="1" tilewidth="10" tileheight="10" columns="3">
<tile id="0"><objectgroup><object width="10" height="10"/></objectgroup></tile>
<tile id="2"><objectgroup><object x="2" y="2" width="6" height="6"/></objectgroup></tile></tileset>)";
        for (const std::string name : {"Coins", "Gems", "stuff"}) {
            const std::string map = tmxOf(
                {3, 2}, csvLayer("Platforms", "0,0,0, 1,2,2") + csvLayer(name, "3,3,0, 0,0,0"), tileset);
            const Level level = imported("a.tmx", map).value();
            QVERIFY(covers(level, ShapeKind::Solid, {2.5, 0.5}) &&
                    !covers(level, ShapeKind::Solid, {0.5, 1.5}));
        }
        QCOMPARE(solidLayersOf(tmxOf({3, 1}, csvLayer("Coins", "3,3,3"), tileset)), "");

        const std::string marked = R"(<tileset firstgid="1" tilewidth="10" tileheight="10" columns="3">
<tile id="0"><properties><property name="collides" type="bool" value="true"/></properties></tile></tileset>)";
        const std::string map =
            tmxOf({2, 2}, csvLayer("Ground", "0,0, 1,2") + csvLayer("Platforms", "1,2, 0,0"), marked);
        QVERIFY(!covers(imported("a.tmx", map).value(), ShapeKind::Solid, {1.5, 0.5}));
        const Level chosen = imported("a.tmx", map, {.solidLayers = {{"Ground,Platforms"}}}).value();
        QVERIFY(covers(chosen, ShapeKind::Solid, {1.5, 0.5}) && covers(chosen, ShapeKind::Solid, {1.5, 1.5}));
        const Level one = imported("a.tmx", map, {.layerRoles = {{"Platforms", ShapeKind::Ladder}}}).value();
        QVERIFY(covers(one, ShapeKind::Ladder, {1.5, 1.5}) && covers(one, ShapeKind::Solid, {0.5, 0.5}));
    }

    void pointsBecomeSpawnsAndPlaces()
    {
        const std::string map = tmxOf({8, 4}, R"(<objectgroup name="things" offsetx="10" draworder="index">
<object name="Start" x="5" y="30"><point/></object><object name="bat" class="Enemy" x="20" y="10"><point/></object>
<object name="chest" class="loot" x="30" y="30"><point/><properties><property name="gold" type="int" value="5"/></properties></object>
<object name="chest" x="40" y="30"/></objectgroup>)");
        const Level level = imported("a.tmx", map).value();
        QCOMPARE(joined(namesOf(level.spawns), " ") + "; " + joined(namesOf(level.places), " "),
                 "player bat; chest chest_2");
        QVERIFY(level.spawns[0].at == glm::dvec3(1.5, 1, 0) && level.places[0].hasTag("loot"));
        QCOMPARE(level.places[0].properties.find("gold")->text, "5");
        QVERIFY(imported("a.tmx", map, {.isTopDown = true}).value().spawns[0].at == glm::dvec3(1.5, 1, 3));
    }

    void propertiesKeepTheirTypesListsAndClasses()
    {
        const Level xml =
            imported("a.tmx", tmxOf({1, 1}, objectLayer(R"(<object width="5" height="5"><properties>
<property name="loot" type="list"><item type="int" value="10"/><item value="7"/><item type="list"><item type="bool" value="true"/></item></property>
<property name="body" type="class" propertytype="Body"><properties><property name="mass" type="float" value="2.5"/>
<property name="fixed" type="bool" value="false"/><property name="code" value="12"/></properties></property></properties></object>)")))
                .value();
        const Level json =
            imported(
                "a.tmj",
                R"({"orientation": "orthogonal", "width": 1, "height": 1, "tilewidth": 10, "tileheight": 10,
"layers": [{"type": "objectgroup", "name": "collision", "objects": [{"width": 5, "height": 5, "properties": [
{"name": "loot", "type": "list", "value": [{"type": "int", "value": 10}, {"type": "string", "value": "7"}, {"type": "list", "value": [{"type": "bool", "value": true}]}]},
{"name": "body", "type": "class", "value": {"mass": 2.5, "fixed": false, "code": "12"}}]}]}]})")
                .value();
        for (const Level* level : {&xml, &json})
            QCOMPARE(
                writeYaml(shapesIn(*level).at(0).properties),
                "loot:\n  - 10\n  - \"7\"\n  - - true\nbody:\n  mass: 2.5\n  fixed: false\n  code: \"12\"\n");
    }

    void tileLayersKeepTheirPicturesThroughAnExport()
    {
        m_scratch.write("two.png", pngOf({{22, 10}, std::vector(220, Bitmap::Pixel(200))}));
        const std::string tileset =
            R"(<tileset firstgid="1" tilewidth="10" tileheight="10" spacing="2" columns="2"><image source="two.png"/></tileset>)";
        const Level level =
            imported("a.tmx",
                     tmxOf({5, 3},
                           csvLayer("Ground", "0,0,0,0,0, 0,0,2147483650,0,0, 0,1,1,1,2", R"(opacity="0.5")"),
                           tileset))
                .value();
        const TileLayer& tiles = shapesIn(level).at(0).tileLayer;
        QVERIFY(tiles.corner == glm::dvec2(1, 1) && tiles.opacity == 0.5 && shapesIn(level).at(1).isOutlined);
        QVERIFY(tiles.cells ==
                (std::vector<TileLayer::Cell>{{1, 0, 0}, {0, 1, 1}, {1, 1, 1}, {2, 1, 1}, {3, 1, 2}}));
        QVERIFY(tiles.tiles[0].part == glm::ivec4(12, 0, 10, 10) &&
                tiles.tiles[0].image.size == glm::dvec2(-1, 1));

        Project project;
        addAgentOf(level, project.settings);
        project.put(level);
        QCOMPARE(errorOf(exportProject(project, m_scratch.path("out"), {})), "no error");
        const Level back =
            *openPath(m_scratch.path("out"), OpenScope::WholeProject).value().project.findLevel("a");
        QVERIFY(shapesIn(back).at(0).tileLayer.cells == tiles.cells);
        QVERIFY(*shapesIn(back).at(0).tileLayer.tiles.at(2).image.bytes == m_scratch.read("two.png"));
    }

    void topDownMapsBecomeFloorsAndWalls()
    {
        const Level level =
            imported("a.tmx",
                     tmxOf({4, 2}, csvLayer("Ground", "1,1,1,1, 1,4,1,1") +
                                       csvLayer("Walls", "1,0,0,0, 0,0,0,0") +
                                       objectLayer(R"(<object x="30" y="0" width="2" height="20"/>)")),
                     {.isTopDown = true})
                .value();
        std::string tops;
        for (int i = 0; i < 8; ++i)
            tops += findMaterial(level.materials, std::max(level.voxels.at({i % 4, 0, i / 4}),
                                                           level.voxels.at({i % 4, 4, i / 4})))
                        ->name[0];
        QCOMPARE(tops, "wggwghgw");
    }

    void tileObjectsKeepTheirPictures()
    {
        const Path sheet = referenceData() / "tiled/rs-tiled/tilesheet.png";
        const std::string map = tmxOf(
            {9, 9},
            R"(<objectgroup name="decor"><object gid="2147483650" x="10" y="90" width="20" height="30"/></objectgroup>)" +
                objectLayer(R"(<object width="5" height="5"/>)"),
            "<tileset firstgid=\"1\" tilewidth=\"32\" tileheight=\"16\" columns=\"14\"><image "
            "source=\"sheet.png\"/></tileset>");
        ImportNotes notes;
        const Level bare = importLevel(m_scratch.write("a.tmx", map), {}, nullptr, &notes).value();
        QVERIFY(shapesIn(bare).at(0).image.file.empty());
        QVERIFY(notes.warnings.size() == 1 && notes.warnings[0].where.line == 2 &&
                notes.warnings[0].message.find("sheet.png is missing") != std::string::npos);
        if (!isFile(sheet))
            QSKIP("The reference data is missing");
        std::filesystem::copy_file(sheet, m_scratch.path("sheet.png"));
        const SideShape shape = shapesIn(imported("a.tmx", map).value())[0];
        QVERIFY(shape.kind == ShapeKind::Backdrop && shape.image.corner == glm::dvec2(3, 0) &&
                shape.image.size == glm::dvec2(-2, 3) && shape.image.angle == 0);
        QCOMPARE(shape.image.bytes->substr(16, 8),
                 std::string("\0\0\0\x20\0\0\0\x10", 8)); // A PNG's width and height.
    }

    void badMapsAreRefusedWithTheirLines()
    {
        for (const std::string orientation : {"isometric", "staggered", "hexagonal"})
            checkRefusal("a.json", "{\"orientation\": \"" + orientation + "\"}",
                         "a.json:1:1: this map is " + orientation);
        checkRefusal("a.json", "{\"name\": 1}", "not a Tiled map");
        checkRefusal("a.json", "{\"type\": \"tileset\"}", "this is a Tiled tileset; expected a map");
        checkRefusal("a.tmj", "{\n\"layers\": [\n,", "a.tmj:3:1: this is not valid JSON");
        checkRefusal("a.tmj",
                     "{\"orientation\": \"orthogonal\", \"width\": 1, \"height\": 1, \"tilewidth\": 1, "
                     "\"tileheight\": 1, \"layers\": [\n\n{\"type\": \"tilelayer\", \"data\": [5]}]}",
                     "a.tmj:3:1: the tile 5 is in none");
        checkRefusal("a.tmx", "<map>\n<layer></map>", "a.tmx:2:");
        checkRefusal("a.tmx", tmxOf({2, 2}, csvLayer("a", "1,1,\n1,x")),
                     "a.tmx:6:1: a tile is a whole number");
        checkRefusal("a.tmx", tmxOf({2, 2}, csvLayer("a", "1,1,1")), "call for 4 tiles, but its data has 3");
        checkRefusal("a.tmx", tmxOf({2, 2}, zlibLayer(std::vector<std::uint32_t>(1000000))),
                     "its data has more");
        checkRefusal("a.tmx", tmxOf({90000, 90000}, zlibLayer({1})), "cells in all, the limit");
        checkRefusal(
            "a.tmx",
            tmxOf({1, 1}, R"(<layer><data encoding="base64" compression="zstd">AAAAAAAA</data></layer>)"),
            "damaged");
        checkRefusal("a.tmx", tmxOf({1, 1}, "", "<tileset firstgid=\"1\" source=\"gone.tsx\"/>"),
                     "gone.tsx is missing");
        checkRefusal("a.tmx", tmxOf({1, 1}, objectLayer("<object x=\"1e9\" width=\"1\" height=\"1\"/>")),
                     "a.tmx:5:1: this reaches");
        std::string deep;
        for (int i = 0; i < 200; ++i)
            deep.insert(0, "<group>").append("</group>");
        checkRefusal("a.tmx", tmxOf({1, 1}, deep), "nested more than 100 deep");
    }
};

const bool hasTiledImportSuite = addSuite<TiledImportTest>("tiled_import");

} // namespace waywright

#include "tiled_import_test.moc"
