#include "core/base/bytes.h"
#include "core/base/random.h"
#include "core/base/text.h"
#include "tests/core/importing/importing.h"
#include "tests/support/suite.h"

#include <set>

namespace waywright {
namespace {

std::string rawOf(const std::vector<int>& samples)
{
    std::string bytes;
    for (const int sample : samples)
        bytes += {static_cast<char>(sample), static_cast<char>(sample >> 8)};
    return bytes;
}

std::string bigEndian(std::uint32_t number)
{
    std::string bytes;
    appendWord(bytes, number);
    return {bytes.rbegin(), bytes.rend()};
}

std::string pngChunk(const std::string& typeAndData)
{
    std::uint32_t crc = ~0U;
    for (const char byte : typeAndData) {
        crc ^= static_cast<std::uint8_t>(byte);
        for (int bit = 0; bit < 8; ++bit)
            crc = crc >> 1 ^ (crc & 1) * 0xedb88320;
    }
    return bigEndian(static_cast<std::uint32_t>(typeAndData.size() - 4)) + typeAndData + bigEndian(~crc);
}

/// One row of grey samples, whatever `side` claims.
std::string greyPng(std::uint32_t side, char bits, const std::string& row)
{
    const QByteArray packed = qCompress(QByteArray::fromStdString('\0' + row)).mid(4);
    return "\x89PNG\r\n\x1a\n" +
           pngChunk("IHDR" + bigEndian(side) + bigEndian(1) + bits + std::string(4, '\0')) +
           pngChunk("IDAT" + packed.toStdString()) + pngChunk("IEND");
}

int columnHeight(const Level& level, int x, int z)
{
    return level.voxels.solidAtOrBelow({x, 32767, z}).value().y + 1;
}

std::string coverOf(const Level& level, int x, int z)
{
    return findMaterial(level.materials, level.voxels.at({x, columnHeight(level, x, z) - 1, z}))->name;
}

} // namespace

class HeightmapImportTest : public ImportingTest {
    Q_OBJECT

private Q_SLOTS:
    void theWrongByteOrderIsNoticed()
    {
        std::string little;
        std::string big;
        std::string ofEightBits;
        for (int i = 0; i < 40 * 40; ++i) {
            const auto height =
                static_cast<int>(30000 + 20000 * std::sin(i % 40 / 7.0) * std::cos(std::floor(i / 40.0) / 9));
            little += {static_cast<char>(height), static_cast<char>(height >> 8)};
            big += {static_cast<char>(height >> 8), static_cast<char>(height)};
            ofEightBits += {'\0', static_cast<char>(height >> 8)};
        }
        const VoxelMap hills = imported("a.raw", little).value().voxels;
        QVERIFY(changedBoxes(imported("a.raw", big, {.byteOrder = ByteOrder::Big}).value().voxels, hills)
                    .empty());
        checkRefusal("a.raw", big, "--byte-order big");
        QCOMPARE(errorOf(imported("a.raw", ofEightBits)), "no error");
        checkRefusal("a.raw", ofEightBits.substr(1) + '\0', "--byte-order big");
        ImportNotes notes;
        QVERIFY(
            importLevel(m_scratch.write("a.raw", little), {.byteOrder = ByteOrder::Big}, nullptr, &notes));
        QVERIFY(notes.warnings.at(0).message.ends_with("--byte-order little"));
    }

    void heightmapsKeepEveryBit()
    {
        const ImportSettings tall{.heightScale = 32767, .rawWidth = 3};
        for (const auto& level : {imported("fine.png", greyPng(3, 16, {0, 0, 0x10, 0, 0x10, 2}), tall),
                                  imported("fine.r16", rawOf({0, 0x1000, 0x1002}), tall)}) {
            QCOMPARE(errorOf(level), "no error");
            QCOMPARE(columnHeight(*level, 0, 0), 1);
            QCOMPARE(columnHeight(*level, 1, 0), 2048);
            QCOMPARE(columnHeight(*level, 2, 0), 2049);
        }
        const Level coarse = imported("coarse.png", greyPng(2, 8, "\x80\xff"), {.heightScale = 255}).value();
        QCOMPARE(coarse.voxels.solidCount(), 128 + 255);
    }

    void roughHeightmapHasSolidColumns()
    {
        constexpr int width = 70;
        Random random(3);
        std::vector<int> samples;
        std::int64_t volume = 0;
        for (int i = 0; i < width * 67; ++i) {
            const int height = i < width * 20 ? 100 : random.between(60, 140);
            samples.push_back(height * 257);
            volume += height;
        }
        const Level level =
            imported("rough.raw", rawOf(samples), {.heightScale = 255, .rawWidth = width}).value();
        QCOMPARE(level.voxels.solidCount(), volume);
        for (int i = 0; i < width * 67; ++i)
            QCOMPARE(columnHeight(level, i % width, i / width), samples[i] / 257);
    }

    void heightmapIsCoveredByHeightAndSlope()
    {
        std::vector<int> samples;
        for (const int height : {2, 2, 6, 6, 6, 20, 20, 20, 240, 240})
            samples.push_back(height * 257);
        const Level level =
            imported("coast.raw", rawOf(samples), {.heightScale = 255, .seaLevel = 5, .rawWidth = 10})
                .value();
        QCOMPARE(joined({coverOf(level, 0, 0), coverOf(level, 3, 0), coverOf(level, 6, 0),
                         coverOf(level, 7, 0), coverOf(level, 9, 0)},
                        " "),
                 "water sand grass rock snow");
        QCOMPARE(columnHeight(level, 0, 0), 5);
    }

    void badFilesAreRefusedWithTheCause()
    {
        const std::string png = greyPng(2, 8, "ab");
        checkRefusal("a.png", "some text", "not a PNG");
        checkRefusal("a.png", png.substr(0, png.size() - 14), "cut short");
        checkRefusal("a.png", greyPng(100000, 8, "ab"), "the limit is 8193");
        checkRefusal("a.png", greyPng(100, 8, "ab"), "damaged");
        checkRefusal("a.raw", "123456", "cut short");
        checkRefusal("a.raw", png, "not RAW");
    }

    void referenceHeightmapsImport()
    {
        if (!isFolder(referenceData() / "heightmap"))
            QSKIP("The reference data is missing");
        QCOMPARE(
            importLevel(referenceData() / "heightmap/raylib_heightmap.png").value().voxels.bounds().size().x,
            128);
        const Level fine =
            importLevel(referenceData() / "heightmap/heightmap_16bit.png", {.heightScale = 1000}).value();
        std::set<int> heights;
        for (int i = 0; i < 253 * 253; i += 7)
            heights.insert(columnHeight(fine, i % 253, i / 253));
        QVERIFY(heights.size() > 256);
    }
};

const bool hasHeightmapImportSuite = addSuite<HeightmapImportTest>("heightmap_import");

} // namespace waywright

#include "heightmap_import_test.moc"
