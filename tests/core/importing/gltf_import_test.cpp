#include "core/base/bytes.h"
#include "core/exchange/encoding/base64.h"
#include "core/exchange/encoding/bitmap.h"
#include "tests/core/importing/importing.h"
#include "tests/support/suite.h"

#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <nlohmann/json.hpp>

namespace waywright {

namespace {

/// A floor of 4 by 4 as a strip of two triangles, with more accessors as a test adds them.
struct GltfFloor {
    GltfFloor()
    {
        ByteWriter corners;
        corners.putFloats(0, 0, 0, 0, 0, 4, 4, 0, 0, 4, 0, 4);
        addAccessor(corners.bytes, {{"componentType", 5126}, {"count", 4}, {"type", "VEC3"}});
    }

    std::size_t addView(const std::string& bytes)
    {
        root["buffers"].push_back({{"uri", "data:application/octet-stream;base64," + base64Of(bytes)}});
        root["bufferViews"].push_back({{"buffer", root["buffers"].size() - 1}, {"byteLength", bytes.size()}});
        return root["bufferViews"].size() - 1;
    }

    std::size_t addAccessor(const std::string& bytes, nlohmann::json accessor)
    {
        accessor["bufferView"] = addView(bytes);
        root["accessors"].push_back(accessor);
        return root["accessors"].size() - 1;
    }

    nlohmann::json& primitive() { return root["meshes"][0]["primitives"][0]; }

    nlohmann::json root = nlohmann::json::parse(
        R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "mode": 5}]}]})");
};

} // namespace

class GltfImportTest : public ImportingTest {
    Q_OBJECT

    void checkFloor(const GltfFloor& floor, const CellBox& bounds = {{0, -1, 0}, {4, 0, 4}}, int voxels = 16)
    {
        const auto level = imported("floor.gltf", floor.root.dump(), {.voxelSize = 1});
        QCOMPARE(errorOf(level), "no error");
        QVERIFY(level->voxels.bounds() == bounds);
        QCOMPARE(level->voxels.solidCount(), voxels);
    }

private Q_SLOTS:
    void nodesPlaceTheirMeshes()
    {
        GltfFloor floor;
        floor.root["nodes"] = nlohmann::json::parse(
            R"([{"translation": [5, 1, 0], "rotation": [0, 0.70710678, 0, 0.70710678], "children": [1]},
            {"matrix": [-2, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 1, 1], "mesh": 0}])");
        checkFloor(floor, {{6, 0, 0}, {10, 1, 8}}, 32);
    }

    void fileNamesAreDecoded()
    {
        GltfFloor floor;
        const std::string uri = floor.root["buffers"][0]["uri"];
        m_scratch.write("ma côte 100%.bin", bytesOfBase64(uri.substr(uri.find(',') + 1)).value());
        for (const char* name : {"ma%20c%C3%B4te%20100%25.bin", "ma côte 100%.bin"}) {
            floor.root["buffers"][0]["uri"] = name;
            checkFloor(floor);
        }
        floor.root["buffers"][0]["uri"] = "lost%20one.bin";
        checkRefusal("a.gltf", floor.root.dump(), "lost one.bin");
    }

    void quantizedAndSparseCornersAreRead()
    {
        GltfFloor floor;
        ByteWriter corners;
        corners.put16(0, 0, 0, 9, 0, 0, 32767, 9, 32767, 0, 0, 9, 0, 0, 0, 9);
        ByteWriter last;
        last.put16(32767, 0, 32767);
        const nlohmann::json sparse{
            {"count", 1},
            {"indices", {{"bufferView", floor.addView("\3")}, {"componentType", 5121}}},
            {"values", {{"bufferView", floor.addView(last.bytes)}}}};
        floor.primitive()["attributes"]["POSITION"] =
            floor.addAccessor(corners.bytes, {{"componentType", 5122},
                                              {"normalized", true},
                                              {"count", 4},
                                              {"type", "VEC3"},
                                              {"sparse", sparse}});
        floor.root["bufferViews"].back()["byteStride"] = 8;
        floor.root["nodes"][0]["scale"] = {4, 4, 4};
        floor.root["extensionsRequired"] = {"KHR_mesh_quantization"};
        checkFloor(floor);
    }

    void instancesAreEachPlaced()
    {
        GltfFloor floor;
        ByteWriter places;
        places.putFloats(10, 0, 0, 14, 0, 0, 18, 0, 0);
        floor.root["nodes"][0]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"]["TRANSLATION"] =
            floor.addAccessor(places.bytes, {{"componentType", 5126}, {"count", 3}, {"type", "VEC3"}});
        checkFloor(floor, {{10, -1, 0}, {22, 0, 4}}, 48);
    }

    void dracoIsUnpacked()
    {
        draco::TriangleSoupMeshBuilder builder;
        builder.Start(2);
        const int positions = builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
        const std::array<glm::vec3, 4> corners{{{0, 0, 0}, {0, 0, 4}, {4, 0, 4}, {4, 0, 0}}};
        for (unsigned face = 0; face < 2; ++face)
            builder.SetAttributeValuesForFace(positions, draco::FaceIndex(face), corners.data(),
                                              &corners[1 + face], &corners[2 + face]);
        draco::EncoderBuffer packed;
        QVERIFY(draco::Encoder().EncodeMeshToBuffer(*builder.Finalize(), &packed).ok());
        GltfFloor floor;
        floor.root["accessors"][0].erase("bufferView");
        floor.primitive()["extensions"]["KHR_draco_mesh_compression"] = {
            {"bufferView", floor.addView({packed.data(), packed.size()})}, {"attributes", {{"POSITION", 0}}}};
        checkFloor(floor);
    }

    void lightsDoNotMatterAndUnknownNeedsAreNamed()
    {
        GltfFloor floor;
        const auto lamp =
            nlohmann::json::parse(R"({"name": "Lamp", "extensions": {"KHR_lights_punctual": {"light": 0}}})");
        floor.root["nodes"].insert(floor.root["nodes"].end(), {lamp, lamp});
        floor.root["scenes"][0]["nodes"] = {0, 1, 2};
        floor.root["extensionsUsed"] = {"KHR_lights_punctual", "ACME_fog"};
        checkFloor(floor);
        floor.root["extensionsRequired"] = {"KHR_lights_punctual", "EXT_meshopt_compression"};
        checkRefusal("a.gltf", floor.root.dump(), "requires the extension EXT_meshopt_compression");
    }

    void coloursAreLinearAndTexturesTransformed()
    {
        GltfFloor floor;
        ByteWriter uvs;
        uvs.putFloats(0, 0, 0, 1, 1, 0, 1, 1);
        floor.primitive()["attributes"]["TEXCOORD_1"] =
            floor.addAccessor(uvs.bytes, {{"componentType", 5126}, {"count", 4}, {"type", "VEC2"}});
        floor.primitive()["material"] = 0;
        floor.root["images"] = {
            {{"bufferView", floor.addView(pngOf({{2, 1}, {{255, 255, 0, 255}, {255, 0, 255, 255}}}))}}};
        floor.root["textures"] = {{{"source", 0}}};
        floor.root["materials"] = nlohmann::json::parse(
            R"([{"name": "rug", "pbrMetallicRoughness": {"baseColorFactor": [0.2159, 1, 1, 1],
            "baseColorTexture": {"index": 0, "texCoord": 1, "extensions": {"KHR_texture_transform": {"offset": [0.5, 0]}}}}}])");
        const Level level = imported("rug.gltf", floor.root.dump()).value();
        QCOMPARE(materialAt(level, {1, -0.05, 1}).color, 0x8000ffU);
        QCOMPARE(materialAt(level, {3, -0.05, 1}).color, 0x80ff00U);
    }

    void damageIsNamed()
    {
        const auto checkDamage = [this](const char* pointer, const nlohmann::json& value,
                                        const std::string& cause) {
            GltfFloor floor;
            floor.root[nlohmann::json::json_pointer(pointer)] = value;
            checkRefusal("a.gltf", floor.root.dump(1), cause);
        };
        checkDamage("/accessors/0/count", 5, "reaches beyond its buffer view");
        checkDamage("/bufferViews/0/byteOffset", 4, "needs 52 bytes and has 48");
        checkDamage("/nodes/0/mesh", 3, "number 3 of its meshes, and has 1");
        checkDamage("/nodes/0/scale", "wide", "damaged");
        checkRefusal("a.gltf", "{\n\"asset\": {\n,", "a.gltf:3:1:");
    }
};

const bool hasGltfImportSuite = addSuite<GltfImportTest>("gltf_import");

} // namespace waywright

#include "gltf_import_test.moc"
