#include "core/storage/yaml/yaml_parser.h"
#include "tests/fuzz/targets/fuzz_targets.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

namespace waywright {

class FuzzFindingsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    /// From a seed that is refused, a fuzzer would hardly get past that check.
    void everySeedIsAccepted()
    {
        for (const FuzzTarget& target : fuzzTargets()) {
            const auto seeds = filesUnder(sourceFolder() / "tests/fuzz/seeds" / target.name);
            QVERIFY(!seeds.empty());
            for (const auto& [name, bytes] : seeds)
                QVERIFY2(target.run(bytes), name.c_str());
        }
    }

    void whatWasFoundStaysMended_data()
    {
        QTest::addColumn<QByteArray>("input");
        for (const auto& [relative, bytes] : filesUnder(sourceFolder() / "tests/fuzz/findings"))
            QTest::newRow(relative.c_str()) << QByteArray::fromStdString(bytes);
    }

    /// A finding's folder names its target, and its own name ends in `.accepted` or `.refused`.
    void whatWasFoundStaysMended()
    {
        QFETCH(const QByteArray, input);
        const Path relative = pathOf(QTest::currentDataTag());
        const std::span<const FuzzTarget> targets = fuzzTargets();
        const auto target = std::ranges::find(targets, textOf(relative.parent_path()), &FuzzTarget::name);
        QVERIFY(target != targets.end());
        QCOMPARE(target->run(input.toStdString()) ? ".accepted" : ".refused",
                 textOf(relative.extension()).c_str());
    }
};

const bool hasFuzzFindingsSuite = addSuite<FuzzFindingsTest>("fuzz_findings");

} // namespace waywright

#include "fuzz_findings_test.moc"
