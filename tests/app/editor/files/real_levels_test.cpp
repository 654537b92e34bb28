#include "core/exchange/encoding/bitmap.h"
#include "core/exchange/importers.h"
#include "tests/app/editor/panel_steps.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"
#include "widgets/map/plan_images.h"
#include "widgets/theme/theme.h"

#include <QBuffer>
#include <QPainter>
#include <QPushButton>

namespace waywright {

namespace {

/// Red on the left and blue on the right.
std::string pngOfHalves()
{
    Bitmap bitmap{{16, 16}};
    for (int i = 0; i < 256; ++i)
        bitmap.pixels.push_back(i % 16 < 8 ? Bitmap::Pixel(255, 0, 0, 255) : Bitmap::Pixel(0, 0, 255, 255));
    return pngOf(bitmap);
}

std::string stripedFloorObj(int length)
{
    const std::string far = std::to_string(length);
    return "mtllib floor.mtl\nusemtl rug\nv 0 0 0\nv 0 0 8\nv " + far + " 0 8\nv " + far +
           " 0 0\nvt 0 0\nvt 2 0\nf 1/1 2/1 3/2 4/2\n";
}

std::string bytesOfPicture(const QImage& picture, const char* format)
{
    QBuffer buffer;
    picture.save(&buffer, format);
    return buffer.data().toStdString();
}

bool isReddish(const QColor& color)
{
    return color.red() > 150 && color.blue() < 60;
}

bool isBluish(const QColor& color)
{
    return color.blue() > 150 && color.red() < 60;
}

} // namespace

class RealLevelsTest : public QObject {
    Q_OBJECT

    Scratch m_scratch;

    void importStripedFloor(Designer& designer)
    {
        m_scratch.write("halves.png", pngOfHalves());
        m_scratch.write("floor.mtl", "newmtl rug\nmap_Kd halves.png\n");
        // One voxel is too coarse to show a stripe.
        designer.answerNextDialog("Import", "8");
        designer.window().files().import({qt(textOf(m_scratch.write("floor.obj", stripedFloorObj(8))))});
        designer.settle();
    }

private Q_SLOTS:
    void theSourceMeshShowsWithItsTexture()
    {
        Designer designer;
        importStripedFloor(designer);
        QVERIFY(!isReddish(designer.colorAt({5, 0, 4})) && !isBluish(designer.colorAt({7, 0, 4})));
        designer.chooseInMenu("Source Mesh");
        designer.settle();
        QVERIFY(isReddish(designer.colorAt({5, 0, 4})) && isBluish(designer.colorAt({7, 0, 4})));
        designer.window().map().tools().actionOf(ToolBox::AddVoxels)->trigger();
        designer.settle();
        QVERIFY(!isReddish(designer.colorAt({5, 0, 4})));
    }

    void importAgainIsOfferedWhenTheFileChanges()
    {
        Designer designer;
        importStripedFloor(designer);
        designer.document().editLevel("Place", [](Level& level) {
            level.spawns.push_back({.name = "guard", .at = {4, 0, 4}});
        });
        auto* banner = designer.window().findChild<QWidget*>("sourceBanner");
        QVERIFY(banner->isHidden());
        m_scratch.write("floor.obj", stripedFloorObj(16));
        QTRY_VERIFY_WITH_TIMEOUT(banner->isVisible(), 30000);
        dialogButtonNamed(*banner, "Import Again")->click();
        designer.settle();
        QVERIFY(designer.level().voxels.solidCount() == 2 && designer.level().spawns.size() == 1);
        QTRY_VERIFY_WITH_TIMEOUT(banner->isHidden(), 30000);
        designer.chooseInMenu("Undo Import Again");
        QCOMPARE(designer.level().voxels.solidCount(), 1);
    }

    void tilesAreDrawnFlippedAndInOrder()
    {
        m_scratch.write("halves.png", pngOfHalves());
        Designer designer(qt(
            textOf(m_scratch.write("tiles.tmx", R"(<map width="3" height="1" tilewidth="16" tileheight="16">
<tileset firstgid="1" tilewidth="16" tileheight="16" columns="1"><image source="halves.png"/></tileset>
<layer name="Ground"><data encoding="csv">1,2147483649,1</data></layer>
<layer name="Decor"><data encoding="csv">0,0,536870913</data></layer></map>)"))));
        QVERIFY(isReddish(designer.colorAt({0.25, 0.4, 0})) && isBluish(designer.colorAt({0.75, 0.4, 0})));
        QVERIFY(isBluish(designer.colorAt({1.25, 0.4, 0})) && isReddish(designer.colorAt({1.75, 0.4, 0})));
        QVERIFY(isReddish(designer.colorAt({2.75, 0.75, 0})) && isBluish(designer.colorAt({2.25, 0.25, 0})));
    }

    void aLargePlanKeepsItsThinLines()
    {
        QImage picture(8000, 6000, QImage::Format_RGB32);
        picture.fill(Qt::white);
        QPainter(&picture).fillRect(4002, 0, 1, 6000, Qt::black);
        const Plan plan{.image = std::make_shared<std::string>(bytesOfPicture(picture, "jpg")),
                        .size = {80, 60},
                        .opacity = 1};
        const QImage drape = drapeOf({plan}).picture;
        QVERIFY(!drape.isNull() && qGray(drape.pixel(drape.width() * 4002 / 8000, 100)) < 220);
    }

    void aPhotoIsTurnedAsItsCameraWas()
    {
        QImage picture(40, 20, QImage::Format_RGB32);
        picture.fill(Qt::blue);
        QPainter(&picture).fillRect(0, 0, 20, 20, Qt::red);
        // EXIF with one entry: the orientation 6, a quarter turn to the right.
        const std::string exif("\xff\xe1\0\x22"
                               "Exif\0\0MM\0*\0\0\0\x08\0\1\1\x12\0\3\0\0\0\1\0\6\0\0\0\0\0\0",
                               36);
        const QImage upright = decodePlan(bytesOfPicture(picture, "jpg").insert(2, exif)).value();
        QVERIFY(upright.size() == QSize(20, 40) && isReddish(upright.pixelColor(10, 5)));
    }
};

const bool hasRealLevelsSuite = addSuite<RealLevelsTest>("real_levels");

} // namespace waywright

#include "real_levels_test.moc"
