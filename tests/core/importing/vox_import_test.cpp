#include "core/base/bytes.h"
#include "tests/core/importing/importing.h"
#include "tests/support/suite.h"

namespace waywright {
namespace {

/// The content of a chunk of a MagicaVoxel file.
struct VoxBytes {
    std::string bytes;

    VoxBytes& words(std::initializer_list<int> numbers)
    {
        for (const int number : numbers)
            appendWord(bytes, number);
        return *this;
    }

    VoxBytes& pairs(std::initializer_list<std::string> keysAndValues)
    {
        appendWord(bytes, keysAndValues.size() / 2);
        for (const std::string& text : keysAndValues)
            words({static_cast<int>(text.size())}).bytes += text;
        return *this;
    }

    [[nodiscard]] std::string as(const std::string& id) const
    {
        return id + VoxBytes().words({static_cast<int>(bytes.size()), 0}).bytes + bytes;
    }
};

/// A corner of colour 1, with arms of colours 2, 37 and 255 along X, Y and Z, and then `graph`.
std::string tripodVox(const std::string& graph)
{
    const std::string chunks =
        VoxBytes().words({2, 2, 2}).as("SIZE") +
        VoxBytes().words({4, 0x01000000, 0x02000001, 0x25000100, static_cast<int>(0xff010000)}).as("XYZI") +
        graph;
    return "VOX " + VoxBytes().words({150}).bytes + "MAIN" +
           VoxBytes().words({0, static_cast<int>(chunks.size())}).bytes + chunks;
}

std::string transformChunk(int id, int child, int layer, std::initializer_list<std::string> frame,
                           const char* hidden = "0")
{
    return VoxBytes()
        .words({id})
        .pairs({"_hidden", hidden})
        .words({child, -1, layer, 1})
        .pairs(frame)
        .as("nTRN");
}

} // namespace

class VoxImportTest : public ImportingTest {
    Q_OBJECT

private Q_SLOTS:
    void voxIsTurnedUprightAndNotMirrored()
    {
        const Level level = imported("tripod.vox", tripodVox({})).value();
        const glm::ivec3 corner(-1, -1, 0);
        QCOMPARE(level.voxels.at(corner), 1);
        QCOMPARE(level.voxels.at(corner + glm::ivec3(1, 0, 0)), 2);
        QCOMPARE(level.voxels.at(corner + glm::ivec3(0, 0, -1)), 37);
        QCOMPARE(level.voxels.at(corner + glm::ivec3(0, 1, 0)), 255);
        std::vector<std::uint32_t> colors;
        for (const Material& material : level.materials)
            colors.push_back(material.color);
        QCOMPARE(colors, (std::vector<std::uint32_t>{0xffffff, 0xffffcc, 0xccffff, 0x111111}));
    }

    void voxGraphTurnsMovesAndHides()
    {
        // Rotation 17 is a quarter turn about Z, which takes X to Y.
        const std::string graph = transformChunk(0, 1, -1, {"_r", "17", "_t", "100 0 0"}) +
                                  VoxBytes().words({1, 0, 3, 2, 3, 4}).as("nGRP") +
                                  transformChunk(2, 5, 0, {"_t", "10 0 5"}) +
                                  transformChunk(3, 5, 0, {}, "1") + transformChunk(4, 5, 7, {}) +
                                  VoxBytes().words({5, 0, 1, 0, 0}).as("nSHP") +
                                  VoxBytes().words({7}).pairs({"_hidden", "1"}).as("LAYR");
        const VoxelMap voxels = imported("graph.vox", tripodVox(graph)).value().voxels;
        QCOMPARE(voxels.solidCount(), 4);
        QCOMPARE(voxels.at({100, 4, -10}), 1);
        QCOMPARE(voxels.at({100, 4, -11}), 2);
        QCOMPARE(voxels.at({99, 4, -10}), 37);
    }

    void badFilesAreRefusedWithTheCause()
    {
        const std::string shape = VoxBytes().words({1, 0, 1, 0, 0}).as("nSHP");
        checkRefusal("a.vox", "some text", "not a MagicaVoxel");
        checkRefusal("a.vox", VoxBytes().words({1, 2, 3}).bytes + std::string(6 + 768, 'x'), "SLAB6");
        checkRefusal("a.vox", tripodVox(transformChunk(0, 0, 0, {})), "loop");
        checkRefusal("a.vox", tripodVox(transformChunk(0, 1, 0, {"_t", "40000 0 0"}) + shape),
                     "outside the limits");
        const std::string whole = tripodVox({});
        for (std::size_t size = 0; size < whole.size(); ++size)
            checkRefusal("a.vox", whole.substr(0, size), "cut short");
    }

    void referenceSlab6FileIsRefusedByName()
    {
        const auto bytes = readFile(referenceData() / "vox/slab6_vox_test.vox", 1 << 20);
        if (!bytes)
            QSKIP("The reference data is missing");
        checkRefusal("a.vox", *bytes, "SLAB6");
    }
};

const bool hasVoxImportSuite = addSuite<VoxImportTest>("vox_import");

} // namespace waywright

#include "vox_import_test.moc"
