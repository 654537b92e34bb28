#include "tests/app/editor/designer.h"
#include "tests/support/crowds.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"
#include "tests/support/worlds.h"
#include "widgets/search/search_session.h"
#include "widgets/theme/theme.h"
#include "widgets/timeline/run_controller.h"

namespace waywright {

class MovementTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void everyToolWorksAtAnotherVoxelSize()
    {
        const Scratch scratch;
        QVERIFY(ProjectStore(scratch.path()).save(lawnWith(goerBehavior)));
        Designer designer(qt(textOf(scratch.path())));
        designer.document().select({Subject::Kind::Level, "lawn", "lawn"});
        designer.fillIn("Voxel size", "0.5");
        QVERIFY(designer.level().scale.size == 0.5 &&
                designer.level().spawns[0].at == glm::dvec3(5.25, 0.5, 5.25));
        designer.window().map().frameLevel();
        designer.clickMap({20.25, 0.5, 2.25});

        designer.press(Qt::Key_B);
        designer.clickMap({12.25, 0.5, 12.25});
        QVERIFY(designer.level().voxels.at({24, 1, 24}) != air);
        designer.press(Qt::Key_N);
        designer.clickMap({16.25, 0.5, 8.25});
        QVERIFY(designer.level().spawns.back().at == glm::dvec3(16.25, 0.5, 8.25));
        designer.press(Qt::Key_O);
        designer.clickMap({18.25, 0.5, 18.25});
        QVERIFY(designer.level().props.at(0).at == glm::dvec3(18.5, 1, 18.5));
        designer.press(Qt::Key_Z);
        designer.dragMap({2.25, 0.5, 14.25}, {5.25, 0.5, 16.25});
        QVERIFY(designer.level().zones.at(0).box == (CellBox{{2, 0, 14}, {6, 3, 17}}));

        designer.press(Qt::Key_P);
        designer.clickMap({4.25, 0.5, 20.25});
        designer.clickMap({14.25, 0.5, 20.25});
        designer.settle();
        QCOMPARE(designer.window().search().result()->cost, 10.0);
        QVERIFY(looksLike(designer.colorAt({9.25, 0.55, 20.75}), search_colors::open));
    }

    void whySaysWhoIsInTheWay()
    {
        const Scratch scratch;
        QVERIFY(ProjectStore(scratch.path()).save(lawnWith(goerBehavior, [](Level& level) {
            VoxelEdit edit(level.voxels);
            edit.fill({{15, 1, 0}, {16, 4, 48}}, 1);
            edit.fill({{15, 1, 10}, {16, 4, 11}}, air);
            level.voxels = std::move(edit).finish();
            level.spawns = {goerFrom({12.5, 1, 10.5}, {20.5, 1, 10.5}),
                            {.name = "player", .at = {15.5, 1, 10.5}}};
        })));
        Designer designer(qt(textOf(scratch.path())));
        designer.document().select({Subject::Kind::Spawn, "lawn", "npc 12.5 10.5"});
        designer.press(Qt::Key_F10);
        designer.settle();
        designer.window().runs().seek(90);
        designer.press(Qt::Key_F7);
        designer.settle();
        QVERIFY2(designer.shownIn("why").contains("has no path past player, who will not move"),
                 qPrintable(designer.shownIn("why")));
        designer.followLink("player stands where it was put");
        QCOMPARE(designer.document().selection().name, "player");
    }
};

const bool hasMovementSuite = addSuite<MovementTest>("movement");

} // namespace waywright

#include "movement_test.moc"
